/* One joint's values: what they may be, and their lane in blocks and in frames. */
#ifndef AG_MODEL_LANES_H
#define AG_MODEL_LANES_H

#include "model/geometry.h"
#include "model/model.h"

/* Within 1e15 of 0: far beyond use, and low enough that a float holds the product of two. */
bool ag_are_numbers(const float *values, size_t count);
bool ag_has_numbers(const ag_transform *transform);
bool ag_has_length(const float rotation[4]);

/* matrix.c. Returns false if the matrix is more than a transform can hold. It then gives one that is near. */
bool ag_decompose(const ag_matrix *matrix, ag_transform *transform);

ag_transform ag_get_lane(const ag_block *blocks, ag_joint joint);
void ag_set_lane(ag_block *blocks, ag_joint joint, const ag_transform *transform);

size_t ag_frame_bytes(ag_track_kind kind, bool cubic);
/* A translation or a scale is in a quaternion's `axis`. */
ag_quaternion ag_get_in_frame(const void *frames, ag_track_kind kind, bool cubic, size_t frame, uint32_t lane);
void ag_set_in_frame(void *frames, ag_track_kind kind, bool cubic, size_t frame, uint32_t lane, ag_quaternion value);

#endif
