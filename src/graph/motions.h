/* Motions: the clips and blend trees that a node plays.
 *
 * Within a choice they are numbered from 0, which is the outermost one. The children of one tree are consecutive,
 * and sorted by threshold, so that not even rounding depends on their order in the file. */
#ifndef AG_GRAPH_MOTIONS_H
#define AG_GRAPH_MOTIONS_H

#include "graph/common.h"

/* A choice with at most this many motions has a bit for each in a mask. The blend kernels add such bits up as floats,
 * which is exact for this many. */
enum { AG_MASK_MOTIONS = 24 };

typedef enum ag_motion_kind { AG_MOTION_CLIP, AG_MOTION_TREE } ag_motion_kind;

enum { AG_SYNC_PHASE_BITS = 28, AG_NO_SYNC_PHASES = (1 << AG_SYNC_PHASE_BITS) - 1 };

/* What an update needs of a motion, in one cache line. */
typedef struct ag_motion_def {
    /* A clip's sample is this one, with `per_unit` times four numbers added to its four floats in one vector operation.
     * Those are the playback's weight, its phase, the cycles that it moved, and the layer's weight. */
    ag_sample sample;
    float per_unit[4];
    float cycle; /* seconds that the clip takes at the motion's speed */
    float bit;   /* of a clip in a choice that has a mask: 2 to the power of the motion's index */
    /* Its first in `sync_phases`, which has the clip's phase at each of the choice's sync points. AG_NO_SYNC_PHASES if
     * its phase simply follows the node's position. */
    uint32_t sync_phases : AG_SYNC_PHASE_BITS;
    uint32_t kind : 32 - AG_SYNC_PHASE_BITS; /* an ag_motion_kind */
    float offset;                            /* cycles by which its phase is ahead of the node's position */
} ag_motion_def;

/* Whether the motion's speed is negative. */
AG_INLINE bool ag_is_reversed(const ag_motion_def *motion) { return signbit(motion->per_unit[1]); }

/* What the file says of the motion with the same index, for loading, descriptions and warnings. */
typedef struct ag_motion_detail {
    ag_metadata metadata; /* its name is a tree's algorithm */
    double speed;
    ag_span events, markers; /* of `clip_events`: its clip's, or those that a replacement has taken over */
    float cycle_offset, threshold[2], angle_scale;
    uint16_t arguments[2], weight_variable; /* variables, or AG_NO_ID */
    bool normalize, adds_up;
    uint32_t parent; /* the index that its tree would have, if trees kept the file's order */
    uint32_t listed; /* the index of the motion that would have this one's index in the file's order */
} ag_motion_detail;

typedef enum ag_algorithm {
    AG_BLEND_1D,
    AG_BLEND_DIRECTIONAL,
    AG_BLEND_CARTESIAN,
    AG_BLEND_SIMPLE,
    AG_BLEND_DIRECT
} ag_algorithm;

/* A blend tree, as the kernels in blend/ need it. */
typedef struct ag_tree_def {
    uint32_t motion; /* its own index in the choice */
    ag_span motions; /* its children's indices in the choice */
    uint32_t rows;   /* its first in `floats`: see blend/rows.h */
    uint32_t stride; /* floats in a row */
    uint32_t
        indices; /* its first in `indices`: each child's number of bands, or in a direct tree its variable's cell */
    uint32_t most_bands;     /* of any child */
    uint32_t clip_mask;      /* a bit for each child that is a clip, in a choice that has a mask */
    float centre_cycle;      /* seconds: the mean cycle of the children that make up its centre */
    float floor;             /* if the weights sum to less than this, the centre gets the shortfall */
    float angle_squared;     /* `angleScale` squared */
    uint16_t x_cell, y_cell; /* of its arguments */
    uint8_t algorithm;       /* an ag_algorithm */
    bool has_origin;         /* a child has the threshold (0, 0) */
    bool adds_up;            /* a direct tree whose weights are never scaled, so that their sum may exceed 1 */
} ag_tree_def;

#endif
