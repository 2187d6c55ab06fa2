/* The output of `run` for people: a row for each sample, with the events between them. */
#ifndef CLI_RUNNING_TABLE_H
#define CLI_RUNNING_TABLE_H

#include "common/player.h"

typedef struct table {
    const player *player;
    size_t time_width, node_width, clip_width;
    size_t layer_width; /* 0 for a graph of one layer, which gets no such column */
    bool has_frames;    /* some clip has, so there is a column for them */
} table;

table table_for(const player *it, const scenario *script);
void write_table_head(const table *layout, const scenario *script);
/* A heading with what the step sets and plays, if there is anything to say. */
void write_table_step(const table *layout);
void write_table_update(const table *layout);

/* Starts a row with its time and layer. A negative time, or the layer AG_NONE, leaves that cell empty. */
void start_row(ag_text *text, const table *layout, double time, ag_layer layer);
#define NO_TIME (-1.0)

/* The rows that are not samples: what happened during the update, and what --explain says after it. */
void add_history_rows(ag_text *text, const table *layout);
void add_explanation_rows(ag_text *text, const table *layout, ag_layer layer);

#endif
