/* What a scenario played, reduced to a fixed number of columns and lanes however long it is. */
#ifndef DRAW_TIMELINE_DATA_H
#define DRAW_TIMELINE_DATA_H

#include "common/scenario/scenario.h"

enum { COLUMN_COUNT = 720, MOST_VARIABLE_LANES = 16, MOST_LANES = 96, MOST_SHOWN_LAYERS = 12 };

typedef enum lane_kind { LANE_VARIABLE, LANE_WEIGHT, LANE_WINDOW, LANE_EVENT, LANE_FINISH } lane_kind;

typedef struct lane_key {
    lane_kind kind;
    ag_layer layer; /* AG_NONE for a variable */
    uint32_t id;    /* by `kind`: the variable, the node that plays the clip, or the name of the window or event */
    ag_clip clip;   /* of a weight; otherwise AG_NONE */
} lane_key;

/* The values of a window's lane. */
enum { WINDOW_CLOSED, WINDOW_OPENS, WINDOW_STAYS_OPEN };

typedef struct timeline_lane {
    lane_key key;
    float values[COLUMN_COUNT]; /* for an event or a trigger: 1 where it happens, and otherwise 0 */
    uint32_t open_count;        /* of a window, while collecting: the playbacks that have it open */
    double opened_at;           /* the column at which the first of those opened it */
} timeline_lane;

/* For each column, the number of the current step, the variant, or the current node of a layer. */
typedef struct id_lane {
    uint32_t ids[COLUMN_COUNT];
    bool restarts[COLUMN_COUNT]; /* a node is entered here, even if it was the current one already */
} id_lane;

typedef struct timeline_data {
    double seconds;
    id_lane steps, variants, nodes[MOST_SHOWN_LAYERS];
    ag_layer first_layer;
    uint32_t layer_count;
    timeline_lane lanes[MOST_LANES]; /* sorted by layer, kind and id, so those of variables come last */
    uint32_t lane_count;
    bool is_cut;         /* there are more layers or lanes than are kept */
    bool is_over_budget; /* playing stopped at MOST_COST, and the data is incomplete */
    uint32_t overflow;   /* the ag_overflow_flag values of all updates */
} timeline_data;

/* Plays the scenario. `into` must be zeroed. `layer` is the one to collect, or AG_NONE for all. */
void collect_timeline(timeline_data *into, const ag_graph *graph, ag_layer layer, const scenario *script);

#endif
