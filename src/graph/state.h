/* The layout of an instance: a header, the slots, and then each layer's state followed by its playbacks. */
#ifndef AG_GRAPH_STATE_H
#define AG_GRAPH_STATE_H

#include "graph/graph.h"

enum {
    AG_BACKWARD = 1, /* the sign of its last rate other than 0 */
    AG_NO_CYCLE = 2,
    AG_OVER = 4,
    AG_CANCELLED = 8,
    AG_UNSTARTED = 16, /* an entry before the first update */
};

/* Whole cycles are taken off a position or a played count that gets this large, so that steps stay exact. */
#define AG_FOLD_AT 1048576.0

typedef struct ag_playback {
    double position, played;
    float wake;   /* nothing happens to it while played stays below this */
    float weight; /* as frozen when the fade started */
    uint32_t id;
    uint16_t node;
    uint8_t flags;
} ag_playback;

/* Seconds, for the opacity of sprites. Each stops at what its node can use. In a graph that has any use for them, they
 * follow the layer's playbacks. */
typedef struct ag_ramp {
    double age;  /* since the playback started */
    double away; /* grows while it is not the current one, and shrinks while it is */
} ag_ramp;

enum { AG_REQUESTED = 1, AG_REQUEST_RESTART = 2, AG_REQUEST_FORCE = 4, AG_REQUEST_INERTIAL = 8 };

/* The last of an instance's `dirty` bits says that a layer may have a request. Variables share the others. */
enum { AG_WATCH_BITS = 31 };
#define AG_DIRTY_REQUEST (1U << AG_WATCH_BITS)

typedef struct ag_layer_now {
    uint8_t count, current; /* of the playbacks */
    uint8_t request;
    bool involved; /* it fades, or a variable drives its node, so a quiet update takes the longer way */
    uint8_t gate;
    bool smooth;
    uint16_t requested_node;
    float requested_fade;
    uint32_t watch;           /* the `dirty` bits that may concern it */
    uint32_t doubts;          /* those for which `truths` cannot tell */
    uint32_t truths;          /* a bit for each of the current node's first candidates: its condition holds */
    double elapsed, duration; /* of the fade; both 0 if there is none */
    ag_playback playbacks[];  /* oldest first */
} ag_layer_now;

/* A trigger's slot. While an instant lasts, AG_TRIGGER_USED + n says that layer n has used it. */
enum { AG_TRIGGER_IDLE, AG_TRIGGER_WAITING, AG_TRIGGER_USED };

struct ag_instance {
    union {
        const ag_graph *graph;
        uint64_t room; /* the same size on every platform */
    } of;
    uint32_t dirty; /* the `watch` bits of variables that changed since the last update began */
    uint32_t next_playback;
    bool has_triggers; /* one may be waiting */
    bool in_batch;     /* only during a call, to find an instance that is listed twice */
    ag_slot slots[];
};

AG_INLINE ag_layer_now *ag_layer_of(ag_instance *instance, uint32_t layer) {
    const ag_graph *graph = instance->of.graph;
    return (void *)((char *)instance + graph->layers_offset + (size_t)layer * graph->layer_size);
}

AG_INLINE const ag_layer_now *ag_read_layer(const ag_instance *instance, uint32_t layer) {
    const ag_graph *graph = instance->of.graph;
    return (const void *)((const char *)instance + graph->layers_offset + (size_t)layer * graph->layer_size);
}

AG_INLINE ag_ramp ag_read_ramp(const ag_graph *graph, const ag_layer_now *layer, uint32_t index) {
    const ag_ramp *ramps = (const void *)(layer->playbacks + graph->max_playbacks);
    return graph->has_ramps ? ramps[index] : (ag_ramp){0, 0};
}

AG_INLINE void ag_write_ramp(const ag_graph *graph, ag_layer_now *layer, uint32_t index, ag_ramp ramp) {
    ag_ramp *ramps = (void *)(layer->playbacks + graph->max_playbacks);
    if (graph->has_ramps) ramps[index] = ramp;
}

AG_INLINE uint16_t ag_current_of(const ag_layer_now *layer) { return layer->playbacks[layer->current].node; }

#endif
