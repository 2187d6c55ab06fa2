/* Reads and writes one joint's lane of a pose, and says what values it may hold. */
#ifndef AG_MODEL_LANES_H
#define AG_MODEL_LANES_H

#include "model/geometry.h"
#include "model/model.h"

/* Whether all are within 1e15 of 0: far beyond any use, and low enough that a float holds the product of two. */
bool ag_are_in_range(const float *values, size_t count);
bool ag_transform_is_in_range(const ag_transform *transform);
bool ag_has_length(const float rotation[4]);

/* Returns false if the matrix has shear or perspective. `transform` is then an approximation. */
bool ag_decompose(const ag_matrix *matrix, ag_transform *transform);

ag_transform ag_get_lane(const ag_joint_block *blocks, ag_joint joint);
void ag_set_lane(ag_joint_block *blocks, ag_joint joint, const ag_transform *transform);

/* A transform's translation, rotation or scale, in the form of a frame's value. */
ag_quaternion ag_transform_part(const ag_transform *transform, ag_track_kind kind);
/* Writes such a value as a key of 3 or 4 floats. */
void ag_store_key(float *key, ag_track_kind kind, ag_quaternion value);

/* As ag_arena_take, at a multiple of `alignment`. */
void *ag_take_aligned(ag_memory *memory, ag_arena *arena, size_t size, size_t alignment);

#endif
