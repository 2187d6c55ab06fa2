/* A scenario's play, boiled down to a fixed number of columns and lanes however long it is. */
#ifndef DRAW_RECORDING_H
#define DRAW_RECORDING_H

#include "common/scenario/scenario.h"

enum { COLUMN_COUNT = 720, MOST_VARIABLE_LANES = 16, MOST_LANES = 96, MOST_BANDS = 12 };

typedef enum lane_kind { LANE_VARIABLE, LANE_WEIGHT, LANE_EVENT, LANE_FINISH } lane_kind;

typedef struct lane_key {
    lane_kind kind;
    ag_layer layer; /* AG_NONE for a variable */
    uint32_t id;    /* the variable, the node whose clip has the weight, or the event's name */
    ag_clip clip;
} lane_key;

typedef struct lane {
    lane_key key;
    float values[COLUMN_COUNT]; /* 1 where an event is reported or a trigger is fired */
} lane;

/* Which step, or which node of a layer, is the current one. */
typedef struct band {
    uint32_t ids[COLUMN_COUNT];
    bool restarts[COLUMN_COUNT]; /* a node is entered, which may be the one that was current */
} band;

typedef struct recording {
    double seconds;
    band steps, nodes[MOST_BANDS];
    ag_layer first_layer;
    uint32_t layer_count;
    lane lanes[MOST_LANES]; /* by layer, kind and id; the variables' come last */
    uint32_t lane_count;
    bool is_cut;       /* there are more layers or lanes than are kept */
    bool is_spent;     /* it stopped at MOST_COST */
    uint32_t overflow; /* the ag_overflow_flag values of all updates */
} recording;

/* `into` is zeroed. `layer` is the one to record, or AG_NONE for all. */
void record_scenario(recording *into, const ag_graph *graph, ag_layer layer, const scenario *script);

#endif
