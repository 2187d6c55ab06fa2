/* Reads one joint's keys out of an animation, and replaces them, whatever form the animation is stored in. */
#ifndef AG_MODEL_JOINT_KEYS_H
#define AG_MODEL_JOINT_KEYS_H

#include "model/tracks.h"

/* A joint's translations, rotations or scales. Between frames, a vector moves in a line and a rotation by a slerp of
 * at most a quarter turn. On a cubic timeline, both follow the cubic through the four frames from key to key. */
typedef struct ag_joint_keys {
    const ag_timeline *timeline; /* NULL if there is only one frame */
    ag_quaternion *frames;       /* ag_frame_count of them; a vector is in `xyz` */
    ag_track_kind kind;
} ag_joint_keys;

/* A value between keys. */
typedef struct ag_key_sample {
    ag_quaternion value;
    size_t frame;    /* of the key at or before the time */
    double fraction; /* of the way to the next key */
} ag_key_sample;

/* A joint that has no track gives one frame, its rest pose, as all do if `track_blocks` is NULL. `frames` is taken from
 * `arena`, and is NULL if memory runs out. */
ag_joint_keys ag_read_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                 const ag_track_block *track_blocks, ag_joint joint, ag_track_kind kind);
ag_key_sample ag_sample_joint_keys(const ag_joint_keys *keys, float time, ag_jump_side side);

/* Returns a copy of `track_blocks`, in `arena`, in which the joint has other keys. They must have a timeline if the
 * old ones do, and that must last as long as the copy. NULL if memory runs out. */
const ag_track_block *ag_replace_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                            const ag_track_block *track_blocks, ag_joint joint,
                                            const ag_joint_keys *keys);

#endif
