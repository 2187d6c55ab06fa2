/* The layout of an instance, which is one flat block:
 *
 *   ag_instance, which ends in the cells of the variables
 *   ag_variant_fade, if the graph has variants
 *   for each layer:
 *     ag_layer_instance, which ends in room for the graph's `max_playbacks`
 *     as many opacity timers, if the graph has sprites that fade
 *     ag_layer_counters, if the graph has an `after` or a `random`
 *     a list of open windows for each playback, if the graph has windows */
#ifndef AG_GRAPH_INSTANCE_H
#define AG_GRAPH_INSTANCE_H

#include "graph/graph.h"

/* Saved states hold these values, so they must not change. */
enum {
    AG_PLAYBACK_BACKWARD = 1,   /* its last rate other than 0 was negative */
    AG_PLAYBACK_NO_CYCLE = 2,   /* its cycle has no length, so all its exit times hold */
    AG_PLAYBACK_OVER = 4,       /* a one-shot that has played to its end */
    AG_PLAYBACK_CANCELLED = 8,  /* it reports no events while it fades out */
    AG_PLAYBACK_UNSTARTED = 16, /* a layer's entry, before the first update */
    /* A restore found its node gone. It comes after the layer's other playbacks, weighs nothing, and is there only
     * for the next update to close its windows. */
    AG_PLAYBACK_DROPPED = 128,
};

/* Whole cycles are taken off a position or a played count that gets this large, so that a double stays precise. */
#define AG_FOLD_AT 1048576.0

/* One visit to a node, from entering it until it has faded out. */
typedef struct ag_playback {
    double position; /* cycles; it moves at the node's rate, which may be negative */
    double played;   /* cycles gone by in either direction, which exit times are compared with */
    union {
        /* For the fast path: while `played` stays below this, the playback reaches no event, end or exit time. 0 forces
         * the full path. */
        float fast_until_played;
        /* In its place if the playback has a speed of its own: minus the size of that speed. Being negative, it always
         * forces the full path. So neither the fast path nor the size of an instance pays for such speeds. */
        float minus_speed;
    };
    float weight; /* as it was when the layer's fade started; 1 if there is no fade */
    uint32_t id;  /* as samples and events report it */
    uint16_t choice;
    uint8_t flags;     /* AG_PLAYBACK_ values */
    int8_t speed_sign; /* 1 or -1 if it has a speed of its own, or else 0 */
} ag_playback;

/* What the request to play multiplies its rate by. */
AG_INLINE float ag_playback_speed(const ag_playback *playback) {
    return playback->speed_sign ? -playback->minus_speed * (float)playback->speed_sign : 1;
}

/* This also forces the full path. The speed must not be 0. */
AG_INLINE void ag_set_playback_speed(ag_playback *playback, float speed) {
    playback->speed_sign = (int8_t)(speed == 1 ? 0 : speed < 0 ? -1 : 1);
    playback->minus_speed = speed == 1 ? 0 : -fabsf(speed);
}

/* Seconds from which the opacity of a playback's sprites follows. Each stops at its node's `fade_in` or `fade_out`. */
typedef struct ag_opacity_timer {
    double age;  /* since the playback started */
    double away; /* grows while the playback is not the current one, and shrinks while it is */
} ag_opacity_timer;

/* A request to play. Saved states hold these values too. */
enum {
    AG_REQUESTED = 1,
    AG_REQUEST_RESTART = 2,
    AG_REQUEST_FORCE = 4,
    AG_REQUEST_INERTIAL = 8,
    AG_REQUEST_TIMED = 16, /* it has an offset or a speed */
};

/* An instance's `dirty` word says what the game has changed since the last update. Variables that conditions name have
 * a bit each, and share them if there are more than this. The last bit says that some layer may have a request. */
enum { AG_VARIABLE_DIRTY_BITS = 31 };
#define AG_DIRTY_REQUEST (1U << AG_VARIABLE_DIRTY_BITS)

typedef struct ag_layer_instance {
    uint8_t count;             /* of playbacks: at least 1, and more only during a fade */
    uint8_t current;           /* the index of the playback that was entered last */
    uint8_t request;           /* AG_REQUEST values; 0 if the game has not asked for a node */
    bool needs_long_way;       /* it or the variant fades, or it is driven, has paces or waits for an `after` */
    uint8_t interruptible;     /* an ag_interruption: which transitions the running fade lets through */
    bool smooth;               /* the fade's curve */
    uint16_t requested_choice; /* as in a choice's `requested_as` */
    float requested_fade;      /* seconds */

    /* The full path leaves these three for the fast path. */
    uint32_t dirty_mask; /* the dirty bits that concern this layer at all */
    union {
        struct {
            /* Dirty bits that force the full path: such a variable can change a route through a sub-graph, or the
             * condition of a candidate that has no bit in `condition_bits`. */
            uint32_t recheck_mask;
            uint32_t condition_bits; /* bit n says that the condition of the current node's nth candidate holds */
        };
        /* With AG_REQUEST_TIMED. Such a request forces the full path, which does not read those two. */
        struct {
            float requested_offset, requested_speed;
        };
    };

    double elapsed, duration; /* of the fade, in seconds; both 0 if there is none */
    ag_playback playbacks[];  /* oldest first */
} ag_layer_instance;

typedef struct ag_layer_counters {
    double waited; /* seconds for which the current node has been current; it stops at that node's `longest_wait` */
    /* For the fast path: while `waited` stays below this, no `after` comes. 0 if `waited` has stopped. */
    double fast_until_waited;
    uint32_t entries; /* how often the layer has entered a node. Each random draw follows from this and the seed */
} ag_layer_counters;

/* The variants that are fading out. Each weighs its `weights` entry times the share of the fade that is left, and the
 * instance's own variant has the rest. */
typedef struct ag_variant_fade {
    double elapsed, duration; /* seconds; both 0 if there is no fade */
    float weights[AG_MAX_FADING_VARIANTS];
    uint16_t variant_numbers[AG_MAX_FADING_VARIANTS];
    uint8_t count; /* above 0 exactly during a fade */
} ag_variant_fade;

/* The values of a trigger's first cell. AG_TRIGGER_USED + n says that layer n has used it at this instant, during which
 * the other layers still see it. */
enum { AG_TRIGGER_IDLE, AG_TRIGGER_WAITING, AG_TRIGGER_USED };

struct ag_instance {
    union {
        const ag_graph *graph;
        uint64_t padding; /* gives an instance the same size on every platform */
    } of;
    uint32_t dirty;
    uint32_t next_playback; /* the id that the next playback gets */
    uint32_t seed;
    uint16_t variant_number; /* of the variant that was set last, whose choices the playbacks have */
    bool has_triggers;       /* a trigger may be waiting */
    bool in_batch;           /* true only during ag_update_many, which so finds an instance that is listed twice */
    ag_cell cells[];
};

AG_INLINE ag_layer_instance *ag_edit_layer(ag_instance *instance, uint32_t layer) {
    const ag_graph *graph = instance->of.graph;
    AG_ASSERT(layer < graph->layers.count);
    return (void *)((char *)instance + graph->layers_offset + (size_t)layer * graph->layer_size);
}

AG_INLINE const ag_layer_instance *ag_read_layer(const ag_instance *instance, uint32_t layer) {
    const ag_graph *graph = instance->of.graph;
    AG_ASSERT(layer < graph->layers.count);
    return (const void *)((const char *)instance + graph->layers_offset + (size_t)layer * graph->layer_size);
}

AG_INLINE ag_opacity_timer ag_read_opacity_timer(const ag_graph *graph, const ag_layer_instance *layer,
                                                 uint32_t index) {
    const ag_opacity_timer *timers = (const void *)(layer->playbacks + graph->max_playbacks);
    return graph->has_opacity_timers ? timers[index] : (ag_opacity_timer){0, 0};
}

AG_INLINE void ag_write_opacity_timer(const ag_graph *graph, ag_layer_instance *layer, uint32_t index,
                                      ag_opacity_timer timer) {
    AG_ASSERT(index < graph->max_playbacks);
    ag_opacity_timer *timers = (void *)(layer->playbacks + graph->max_playbacks);
    if (graph->has_opacity_timers) timers[index] = timer;
}

/* These two return NULL if the graph has no variants. */
AG_INLINE ag_variant_fade *ag_edit_variant_fade(ag_instance *instance) {
    const uint32_t offset = instance->of.graph->variant_fade_offset;
    return offset ? (void *)((char *)instance + offset) : NULL;
}

AG_INLINE const ag_variant_fade *ag_read_variant_fade(const ag_instance *instance) {
    const uint32_t offset = instance->of.graph->variant_fade_offset;
    return offset ? (const void *)((const char *)instance + offset) : NULL;
}

AG_INLINE bool ag_variants_fade(const ag_instance *instance) {
    const ag_variant_fade *fade = ag_read_variant_fade(instance);
    return fade && fade->count;
}

AG_INLINE ag_layer_counters ag_read_counters(const ag_graph *graph, const ag_layer_instance *layer) {
    if (!graph->counters_offset) return (ag_layer_counters){0};
    return *(const ag_layer_counters *)(const void *)((const char *)layer + graph->counters_offset);
}

/* NULL if the graph keeps none. */
AG_INLINE ag_layer_counters *ag_edit_counters(const ag_graph *graph, ag_layer_instance *layer) {
    return graph->counters_offset ? (void *)((char *)layer + graph->counters_offset) : NULL;
}

/* The windows that a playback has reported as open, in the order in which they opened. No two have the same name. After
 * a change of variant, they may belong to another choice until the next update. */
typedef struct ag_open_windows {
    uint32_t count;
    uint32_t windows[]; /* of the graph's `windows`; there is room for its `most_open_windows` */
} ag_open_windows;

AG_INLINE size_t ag_open_windows_size(const ag_graph *graph) {
    return sizeof(ag_open_windows) + graph->most_open_windows * sizeof(uint32_t);
}

/* The graph must have windows. */
AG_INLINE ag_open_windows *ag_edit_open_windows(const ag_graph *graph, ag_layer_instance *layer, uint32_t index) {
    AG_ASSERT(graph->open_windows_offset && index < graph->max_playbacks);
    return (void *)((char *)layer + graph->open_windows_offset + index * ag_open_windows_size(graph));
}

AG_INLINE const ag_open_windows *ag_read_open_windows(const ag_graph *graph, const ag_layer_instance *layer,
                                                      uint32_t index) {
    static const ag_open_windows none = {0};
    if (!graph->open_windows_offset) return &none;
    return (const void *)((const char *)layer + graph->open_windows_offset + index * ag_open_windows_size(graph));
}

/* This holds during an update too. */
AG_INLINE uint16_t ag_current_node_of(const ag_graph *graph, const ag_layer_instance *layer) {
    AG_ASSERT(layer->current < layer->count);
    return ag_graph_choices(graph)[layer->playbacks[layer->current].choice].node;
}

/* Makes the layer take the full path in the next update. */
AG_INLINE void ag_force_full_path(ag_layer_instance *layer) {
    if (!layer->playbacks[0].speed_sign) layer->playbacks[0].fast_until_played = 0;
}

#endif
