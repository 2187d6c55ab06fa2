/* The arithmetic of root motion, in root_motion.c. Call it in the default floating-point mode. */
#ifndef AG_POSE_STRIDES_H
#define AG_POSE_STRIDES_H

#include "pose/rig.h"

/* A move, and then a turn about up. */
typedef struct ag_stride {
    ag_vector move;
    double turn;
} ag_stride;

ag_stride ag_then(const ag_root *root, ag_stride first, ag_stride second);
ag_root_motion ag_motion_of(const ag_root *root, ag_stride stride);

/* Weights that change, and clips that turn differently, are blended in pieces so short that the frame rate hardly
 * matters. */
uint32_t ag_pieces_in(double seconds);
uint32_t ag_count_pieces(const ag_rig *rig, const ag_sample *samples, size_t count);

/* A piece of the time that some samples cover. */
typedef struct ag_piece {
    double from, to;     /* as shares of it that are still to come */
    const float *starts; /* or all of it, with each sample's time at its start */
} ag_piece;

ag_stride ag_stride_of_piece(const ag_rig *rig, const ag_sample *samples, size_t count, const ag_piece *part);

#endif
