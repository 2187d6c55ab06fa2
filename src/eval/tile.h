/* The layout of a tile: what the fast path needs of 64 instances, in columns. An instance has the same lane in every
 * column, so that a vector holds one field of several instances. src/batch fills tiles and updates them. */
#ifndef AG_EVAL_TILE_H
#define AG_EVAL_TILE_H

#include "graph/instance.h"

enum {
    AG_CACHE_LINE = 64, /* bytes */
    AG_TILE_LANES = 64,
    AG_MOST_WIDE_SEGMENTS = 8, /* between sync points. With more, choosing among them in vectors does not pay */
    AG_TILE_PLAYBACKS = 4      /* of a layer. One that has more is in a fade that was interrupted again and again */
};

/* A set of a tile's lanes, with a bit for each. */
typedef uint64_t ag_lanes;
#define AG_ALL_LANES UINT64_MAX

/* A playback's traits. The first three are its own, and the others come with its choice. */
enum {
    AG_TRAIT_BACKWARD = 1 << 16,
    AG_TRAIT_NO_CYCLE = 1 << 17,
    AG_TRAIT_CURRENT = 1 << 18,
    AG_TRAIT_CHOICE = 0xFFFF, /* these bits are the choice's index */
    AG_TRAIT_LOOPS = 1 << 19,
    AG_TRAIT_ONE_CLIP = 1 << 20,
    AG_TRAIT_TREES = 1 << 21,
    AG_TRAIT_SYNCED_TREES = 1 << 22, /* trees that batch/wide_synced.h takes */
    AG_TRAIT_OWN_PHASES = 1 << 23,   /* its sampler is not AG_SAMPLER_IN_PHASE */
    AG_TRAIT_MULTIPLIER = 1 << 24,
    AG_TRAIT_DRIVEN = 1 << 25,
    /* The vector path does not take it: it has paces, or so many motions that it fills a vector by itself. */
    AG_TRAIT_UNFIT = 1 << 26,
};

AG_INLINE uint32_t ag_trait_if(bool condition, uint32_t trait) { return (uint32_t)condition * trait; }

/* A choice keeps its traits in a byte. */
enum { AG_FIRST_CHOICE_TRAIT = AG_TRAIT_LOOPS };
AG_INLINE uint32_t ag_choice_traits(const ag_choice_def *choice) {
    return choice->traits * (uint32_t)AG_FIRST_CHOICE_TRAIT;
}

static inline uint32_t ag_find_traits(const ag_choice_def *choice) {
    return ag_trait_if(choice->loops, AG_TRAIT_LOOPS) |
           ag_trait_if(choice->clip_mask && !choice->trees.count, AG_TRAIT_ONE_CLIP) |
           ag_trait_if(choice->trees.count, AG_TRAIT_TREES) |
           ag_trait_if(choice->sampler == AG_SAMPLER_SYNCED && choice->trees.count &&
                           choice->sync_points.count <= AG_MOST_WIDE_SEGMENTS + 1,
                       AG_TRAIT_SYNCED_TREES) |
           ag_trait_if(choice->sampler != AG_SAMPLER_IN_PHASE, AG_TRAIT_OWN_PHASES) |
           ag_trait_if(choice->multiplier_cell != AG_CELL_OF_ONE, AG_TRAIT_MULTIPLIER) |
           ag_trait_if(ag_is_driven(choice), AG_TRAIT_DRIVEN) |
           ag_trait_if(choice->has_paces || choice->motions.count > AG_MASK_MOTIONS, AG_TRAIT_UNFIT);
}

/* A layer's traits. The lowest 4 bits count its playbacks. */
enum {
    AG_LAYER_TRAIT_COUNT = 0xF,
    AG_LAYER_TRAIT_GENERAL = 1 << 4, /* it needs the general path in the next update, whatever the game does */
    AG_LAYER_TRAIT_FADING = 1 << 5,
    AG_LAYER_TRAIT_SMOOTH = 1 << 6,
    AG_LAYER_TRAIT_WAITING = 1 << 7,      /* for an `after` */
    AG_LAYER_TRAIT_ENDS_QUIETLY = 1 << 8, /* its fade does: see ag_fade_can_end_quietly */
    AG_LAYER_TRAIT_HAS_PLAYBACK = 1 << 9, /* shifted left by n: it has a playback n */
};

/* Unless they say otherwise, these columns and the next are the fields of the same name in graph/instance.h. Those
 * that every update needs come first, so that batch/prefetch.c can ask for them as one span. */
typedef struct ag_playback_columns {
    uint32_t traits[AG_TILE_LANES];
    uint32_t id[AG_TILE_LANES];
    float fast_until_played[AG_TILE_LANES];
    double rate[AG_TILE_LANES]; /* its choice's `rate` times that choice's `frequency` */
    double position[AG_TILE_LANES], played[AG_TILE_LANES];
    float weight[AG_TILE_LANES]; /* if its layer is fading */
} ag_playback_columns;

typedef struct ag_layer_columns {
    uint32_t traits[AG_TILE_LANES];
    ag_playback_columns playbacks[AG_TILE_PLAYBACKS];
    uint32_t dirty_mask[AG_TILE_LANES];
    double elapsed[AG_TILE_LANES], duration[AG_TILE_LANES];         /* if it is fading */
    double waited[AG_TILE_LANES], fast_until_waited[AG_TILE_LANES]; /* if it is waiting */
} ag_layer_columns;

typedef struct ag_tile {
    uint32_t has_triggers[AG_TILE_LANES], dirty[AG_TILE_LANES];
    ag_layer_columns layers[];
} ag_tile;

AG_INLINE size_t ag_tile_size(const ag_graph *graph) {
    return sizeof(ag_tile) + graph->layers.count * sizeof(ag_layer_columns);
}

/* One cell of all the lanes' instances. Only a crowd has these. */
typedef struct ag_cell_column {
    ag_cell lanes[AG_TILE_LANES];
} ag_cell_column;

/* ---- What an update works out for a tile. This is in the output. ---- */

typedef struct ag_playback_work {
    /* If it has trees: its lane of its group's first row, and copies of two of the other rows. */
    const float *weights[AG_TILE_LANES];
    float frequency[AG_TILE_LANES], sample_count[AG_TILE_LANES];
    float multiplier[AG_TILE_LANES]; /* if it has one */
    double driven_to[AG_TILE_LANES]; /* its position, if it is driven */
    double cycles[AG_TILE_LANES];    /* that its rate gives it in this update, with a sign */
    double from[AG_TILE_LANES];      /* its position before the update */
    /* For its samples, as ag_write_sample takes them. */
    float weight[AG_TILE_LANES], phase[AG_TILE_LANES], moved[AG_TILE_LANES];

    ag_lanes lanes; /* whose layer has this playback */
    ag_lanes with_trees, with_multiplier, driven;
    ag_lanes awaits_blend; /* whose group is blended only once all groups are filled */
    ag_lanes with_samples;
    char padding[16]; /* to whole cache lines */
} ag_playback_work;

typedef struct ag_layer_work {
    ag_playback_work playbacks[AG_TILE_PLAYBACKS];
    float fade_share[AG_TILE_LANES]; /* if it is fading */
    ag_lanes fading, waiting;
    ag_lanes ending;         /* whose fade ends quietly in this update */
    uint64_t playback_count; /* the most that any lane has */
    char padding[32];
} ag_layer_work;

#endif
