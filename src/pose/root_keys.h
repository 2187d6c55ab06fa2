/* The root joint's keys in one animation, as loading reads them. An update uses only the table that is made of them. */
#ifndef AG_POSE_ROOT_KEYS_H
#define AG_POSE_ROOT_KEYS_H

#include "model/joint_keys.h"
#include "pose/root.h"

/* The root joint's parent in the rest pose. "Local" means in its axes. */
typedef struct ag_root_parent {
    ag_vector axes[3], origin; /* in ground axes */
    ag_vector local_up;        /* of length 1 */
    double handedness;         /* -1 if its axes are reflected, or else 1 */
} ag_root_parent;

typedef struct ag_root_keys {
    ag_joint joint; /* the root joint, or an ancestor that is to be held in place too */
    const ag_root_parent *parent;
    uint32_t moved_ancestors;              /* as ag_count_moved_ancestors gives it */
    ag_joint_keys translations, rotations; /* relative to `parent`, so they include the motion of those ancestors */
    ag_root_parts parts;                   /* those that move the character */
    float duration;                        /* the animation's, in seconds */
    ag_vector start;                       /* the joint's position at time 0 */
    /* These are in radians about the local up. */
    double *turns;     /* for each frame, the turn since the first; NULL if no turn is taken */
    double drift;      /* is added for each second, so that the turns end at the true heading */
    double start_turn; /* the turn at time 0, which is not 0 if there are earlier keys */
} ag_root_keys;

/* ---- root_keys.c ---- */

ag_vector ag_in_ground_axes(const ag_root *root, ag_vector a);
ag_root_parent ag_measure_root_parent(const ag_rig *rig, ag_joint child);
/* Fills in `keys`, which comes with its `joint`, `parent`, `moved_ancestors` and `parts`. Its arrays are taken from
 * `arena`. */
void ag_read_root_keys(ag_root_keys *keys, ag_memory *memory, ag_arena *arena, ag_rig *rig,
                       const ag_animation_def *animation);
/* Takes a local translation to ground axes. */
ag_vector ag_root_position(const ag_root_parent *parent, ag_vector translation);
/* The parts of a change in position that move the character. */
ag_vector ag_taken_travel(ag_root_parts parts, ag_vector change);
/* A rotation's angle about the local up, plus as many whole turns as bring it nearest to `expected`. */
double ag_twist_of(const ag_root_parent *parent, ag_quaternion rotation, double expected);
/* Radians about the local up from time 0 to one frame of the rotations; 0 if no turn is taken. */
double ag_turn_at_frame(const ag_root_keys *keys, size_t frame);
/* The taken parts of the joint's travel and turn from time 0 up to `time`. */
ag_root_delta ag_taken_motion(const ag_root_keys *keys, float time, ag_jump_side side);
/* Those parts of the way from the joint's rest pose to where it is at `time`. */
ag_root_delta ag_offset_from_rest(const ag_rig *rig, const ag_root_keys *keys, ag_root_parts parts, float time);

/* ---- root_ancestors.c ---- */

/* Counts from the root joint's parent up to the highest ancestor that the tracks take from its rest pose. */
uint32_t ag_count_moved_ancestors(const ag_rig *rig, const ag_track_block *tracks);
bool ag_leaves_rest(const ag_rig *rig, const ag_track_block *tracks, ag_joint joint);
/* Replaces the joint's own keys in `keys`. The new ones have a timeline in the rig's arena. */
void ag_add_motion_of_ancestors(ag_root_keys *keys, ag_memory *memory, ag_arena *arena, ag_rig *rig,
                                const ag_track_block *tracks);
/* The opposite, for `frames` on that timeline: it makes them relative to the parent as `tracks` move that. */
void ag_remove_motion_of_ancestors(const ag_root_keys *keys, ag_memory *memory, const ag_model *model,
                                   const ag_track_block *tracks, const ag_joint_keys *frames);

/* ---- root_table.c ---- */

/* The first key after `time`, or `limit` if that comes sooner. `timeline` may be NULL. */
float ag_next_key_time(const ag_timeline *timeline, float time, float limit);
/* Its arrays are taken from `arena`. It is empty if nothing moves, or if memory runs out. */
ag_root_table ag_make_root_table(ag_memory *memory, ag_arena *arena, const ag_root_keys *keys);

/* ---- root_hold.c ---- */

/* Gives the clip track blocks in which the joint lacks the taken motion and `lead_in`. `centre` is the point that the
 * character turns about. Both are as in the animation, and so not mirrored. */
void ag_hold_root_in_place(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip, const ag_root_keys *keys,
                           ag_vector centre, ag_root_delta lead_in);

#endif
