/* The outputs of `animgraph run`: a table for people, JSON lines for scripts, and a recording. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "common/graph_info.h"
#include "common/input/input.h"
#include "common/scenario/poser.h"

/* The layout of the table. Widths are in terminal columns. */
typedef struct table {
    const scenario_player *player;
    size_t time_width, node_width, clip_width;
    size_t layer_width; /* 0 for a graph with one layer, which gets no such column */
    bool has_frames;    /* the graph has sprite clips, so there is a column for the frame */
} table;

#define NO_TIME (-1.0)

table table_for(const scenario_player *player, const scenario *script);
void write_table_head(const table *layout, const scenario *script);
/* Writes a heading with the step's description and with what it sets and plays, if it has any of those. */
void write_table_step(const table *layout);
void write_table_update(const table *layout);
/* Starts a row with its time and layer. NO_TIME, or the layer AG_NONE, leaves that cell empty. */
void start_row(ag_text *text, const table *layout, double time, ag_layer layer);

/* Prints the pose for --pose and --root. A zeroed one prints nothing. */
typedef struct pose_printer {
    scenario_poser poser;
    scenario_player *player;
    const ag_root_motion *motion; /* the player's, or NULL without a root joint */
} pose_printer;

/* Returns false if memory runs out. */
bool pose_printer_start(pose_printer *printer, scenario_player *source, const input *file);
void add_json_pose(ag_text *json, pose_printer *printer);
void write_table_pose(const table *layout, pose_printer *printer);

/* These add nothing without --explain. */
void add_json_ik(ag_text *json, scenario_player *player);
void add_ik_rows(ag_text *text, const table *layout, scenario_player *player);

void write_json_update(const scenario_player *player, pose_printer *pose);

extern const cli_option record_option;
/* Plays the script, which is the file's own or a single step for its graph, and writes the file of --record. */
exit_status record(const command_line *line, const input *file, const scenario *script);

/* Adds nothing unless the sample is of a sprite clip. */
void add_sprite_keys(ag_text *json, const ag_instance *instance, const ag_graph *graph, const ag_sample *sample);

#endif
