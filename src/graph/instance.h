/* The layout of an instance, which is one flat block:
 *
 *   ag_instance, which ends in the slots of the variables
 *   for each layer: ag_layer_instance, room for the graph's `max_playbacks`, and if need be as many opacity timers */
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
};

/* Whole cycles are taken off a position or a played count that gets this large, so that a double stays precise. */
#define AG_FOLD_AT 1048576.0

/* One visit to a node, from entering it until it has faded out. */
typedef struct ag_playback {
    double position; /* cycles; it moves at the node's rate, which may be negative */
    double played;   /* cycles gone by in either direction, which exit times are compared with */
    /* For the fast path: while `played` stays below this, the playback reaches no event, end or exit time. 0 forces the
     * full path. */
    float fast_until_played;
    float weight; /* as it was when the layer's fade started; 1 if there is no fade */
    uint32_t id;  /* as samples and events report it */
    uint16_t node;
    uint8_t flags; /* AG_PLAYBACK_ values */
} ag_playback;

/* Seconds from which the opacity of a playback's sprites follows. Each stops at its node's `fade_in` or `fade_out`. */
typedef struct ag_opacity_timer {
    double age;  /* since the playback started */
    double away; /* grows while the playback is not the current one, and shrinks while it is */
} ag_opacity_timer;

/* A request to play. Saved states hold these values too. */
enum { AG_REQUESTED = 1, AG_REQUEST_RESTART = 2, AG_REQUEST_FORCE = 4, AG_REQUEST_INERTIAL = 8 };

/* An instance's `dirty` word says what the game has changed since the last update. Variables that conditions name have
 * a bit each, and share them if there are more than this. The last bit says that some layer may have a request. */
enum { AG_VARIABLE_DIRTY_BITS = 31 };
#define AG_DIRTY_REQUEST (1U << AG_VARIABLE_DIRTY_BITS)

typedef struct ag_layer_instance {
    uint8_t count;            /* of playbacks: at least 1, and more only during a fade */
    uint8_t current;          /* the index of the playback that was entered last */
    uint8_t request;          /* AG_REQUEST values; 0 if the game has not asked for a node */
    bool is_fading_or_driven; /* the fast path then cannot use its short cut for one timed playback */
    uint8_t interruptible;    /* an ag_interruption: which transitions the running fade lets through */
    bool smooth;              /* the fade's curve */
    uint16_t requested_node;
    float requested_fade; /* seconds */

    /* The full path leaves these three for the fast path. */
    uint32_t dirty_mask; /* the dirty bits that concern this layer at all */
    /* Dirty bits that force the full path: such a variable can change a route through a sub-graph, or the condition of
     * a candidate that has no bit in `condition_bits`. */
    uint32_t recheck_mask;
    uint32_t condition_bits; /* bit n says that the condition of the current node's nth candidate holds */

    double elapsed, duration; /* of the fade, in seconds; both 0 if there is none */
    ag_playback playbacks[];  /* oldest first */
} ag_layer_instance;

/* The values of a trigger's first slot. AG_TRIGGER_USED + n says that layer n has used it at this instant, during which
 * the other layers still see it. */
enum { AG_TRIGGER_IDLE, AG_TRIGGER_WAITING, AG_TRIGGER_USED };

struct ag_instance {
    union {
        const ag_graph *graph;
        uint64_t padding; /* gives an instance the same size on every platform */
    } of;
    uint32_t dirty;
    uint32_t next_playback; /* the id that the next playback gets */
    bool has_triggers;      /* a trigger may be waiting */
    bool in_batch;          /* true only during ag_update_many, which so finds an instance that is listed twice */
    ag_slot slots[];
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

AG_INLINE uint16_t ag_current_node_of(const ag_layer_instance *layer) {
    AG_ASSERT(layer->current < layer->count);
    return layer->playbacks[layer->current].node;
}

#endif
