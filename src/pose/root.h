/* The arithmetic of root motion. Call it in the default floating-point mode. */
#ifndef AG_POSE_ROOT_H
#define AG_POSE_ROOT_H

#include "eval/interval.h"
#include "pose/rig.h"

/* ---- root_motion.c ---- */

ag_vector ag_turned(const ag_root *root, ag_vector move, double turn);
ag_stride ag_then(const ag_root *root, ag_stride first, ag_stride second);
ag_stride ag_undone(const ag_root *root, ag_stride stride);
ag_stride ag_mirrored_stride(const ag_root *root, ag_stride stride);
/* What takes the pose that stays in place to the clip's own, at a time within it. It is not mirrored. */
ag_stride ag_stride_up_to(const ag_root *root, const ag_rig_clip *clip, double seconds);
ag_root_motion ag_motion_of(const ag_root *root, ag_stride stride);

/* Weights that change, and clips that turn differently, are blended in pieces so short that the frame rate hardly
 * matters. */
uint32_t ag_pieces_in(double seconds);
uint32_t ag_count_pieces(const ag_rig *rig, const ag_sample *samples, size_t count);

/* A piece of the time that some samples cover. */
typedef struct ag_piece {
    double from, to;        /* as shares of it that are still to come */
    const ag_interval *all; /* or else all of it, within an update */
} ag_piece;

ag_stride ag_stride_of_piece(const ag_rig *rig, const ag_sample *samples, size_t count, const ag_piece *part);

/* ---- root_joins.c ---- */

/* Sets the `lead_in` of every clip that carries on from another. The rest of their paths must be known. */
void ag_join_clips(ag_rig *rig, ag_memory *memory, const ag_graph *graph);
/* How far a whole change from one motion to the other moves the character. Its turn is within half a circle. */
ag_stride ag_stride_of_handover(const ag_rig *rig, const ag_handover *handover);

#endif
