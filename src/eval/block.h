/* The layout of a block: what the fast path needs of 64 instances, in columns. An instance has the same lane in every
 * column, so that a vector holds one field of several instances. src/batch fills blocks and updates them. */
#ifndef AG_EVAL_BLOCK_H
#define AG_EVAL_BLOCK_H

#include "graph/instance.h"

enum {
    AG_BLOCK_LANES = 64,
    AG_BLOCK_PLAYBACKS = 4 /* of a layer. One that has more is in a fade that was interrupted again and again */
};

/* A set of a block's lanes, with a bit for each. */
typedef uint64_t ag_lanes;

/* A playback's traits. The lowest 16 bits are its choice. */
enum {
    AG_TRAIT_CHOICE = 0xFFFF,
    AG_TRAIT_BACKWARD = 1 << 16,
    AG_TRAIT_NO_CYCLE = 1 << 17,
    AG_TRAIT_CURRENT = 1 << 18,
    AG_TRAIT_LOOPS = 1 << 19,
    AG_TRAIT_TREES = 1 << 20,
    AG_TRAIT_MULTIPLIER = 1 << 21,
    AG_TRAIT_DRIVEN = 1 << 22,
};

/* A layer's traits. The lowest 4 bits count its playbacks. */
enum {
    AG_TRAIT_COUNT = 0xF,
    AG_TRAIT_GENERAL = 1 << 4, /* it needs the general path in the next update, whatever the game does */
    AG_TRAIT_FADING = 1 << 5,
    AG_TRAIT_SMOOTH = 1 << 6,
    AG_TRAIT_WAITING = 1 << 7,      /* for an `after` */
    AG_TRAIT_HAS_PLAYBACK = 1 << 8, /* shifted left by n: it has a playback n */
};

/* Unless they say otherwise, these columns and the next are the fields of the same name in graph/instance.h. */
typedef struct ag_playback_columns {
    uint32_t traits[AG_BLOCK_LANES];
    uint32_t id[AG_BLOCK_LANES];
    float fast_until_played[AG_BLOCK_LANES];
    double rate[AG_BLOCK_LANES]; /* its choice's `rate` times that choice's `frequency` */
    double position[AG_BLOCK_LANES], played[AG_BLOCK_LANES];
    float weight[AG_BLOCK_LANES];
} ag_playback_columns;

typedef struct ag_layer_columns {
    uint32_t traits[AG_BLOCK_LANES];
    ag_playback_columns playbacks[AG_BLOCK_PLAYBACKS];
    uint32_t dirty_mask[AG_BLOCK_LANES];
    double elapsed[AG_BLOCK_LANES], duration[AG_BLOCK_LANES];         /* if it is fading */
    double waited[AG_BLOCK_LANES], fast_until_waited[AG_BLOCK_LANES]; /* if it is waiting */
} ag_layer_columns;

typedef struct ag_block {
    uint32_t has_triggers[AG_BLOCK_LANES], dirty[AG_BLOCK_LANES];
    ag_layer_columns layers[];
} ag_block;

AG_INLINE size_t ag_block_size(const ag_graph *graph) {
    return sizeof(ag_block) + graph->layers.count * sizeof(ag_layer_columns);
}

/* One cell of all the lanes' instances. Only a crowd has these. */
typedef struct ag_cell_column {
    ag_cell lanes[AG_BLOCK_LANES];
} ag_cell_column;

/* ---- What an update works out for a block. This is in the output. ---- */

typedef struct ag_playback_work {
    /* Where its blend is: its group times AG_GROUP_LANES, plus its lane in the group. 0 if it has no trees. */
    uint16_t blend[AG_BLOCK_LANES];
    float frequency[AG_BLOCK_LANES];  /* of its blend, if it has trees */
    float multiplier[AG_BLOCK_LANES]; /* if it has one */
    double driven_to[AG_BLOCK_LANES]; /* its position, if it is driven */
    double cycles[AG_BLOCK_LANES];    /* that its rate gives it in this update, with a sign */
    double from[AG_BLOCK_LANES];      /* its position before the update */
    /* For its samples, as ag_write_sample takes them. */
    float weight[AG_BLOCK_LANES], phase[AG_BLOCK_LANES], moved[AG_BLOCK_LANES];
    ag_lanes lanes; /* whose layer has this playback */
    ag_lanes with_trees, with_multiplier, driven;
    ag_lanes awaits_blend; /* whose group is blended only once all groups are filled */
    char padding[24];      /* to whole cache lines */
} ag_playback_work;

typedef struct ag_layer_work {
    ag_playback_work playbacks[AG_BLOCK_PLAYBACKS];
    float fade_share[AG_BLOCK_LANES]; /* if it is fading */
    ag_lanes fading, waiting;
    char padding[48];
} ag_layer_work;

#endif
