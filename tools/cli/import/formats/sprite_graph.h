/* Builds a graph of sprite clips, with one clip and one node of the same name for each animation. */
#ifndef IMPORT_SPRITE_GRAPH_H
#define IMPORT_SPRITE_GRAPH_H

#include "naming.h"
#include "tree.h"

typedef struct sprite_graph {
    import_job *job;
    cJSON *sheets, *meta;
    job_map shared_sheets; /* for an importer whose clips share sheets, by keys of its own choice */
    ag_array animations;
    ag_array paths;  /* as in imported_graph */
    ag_array layers; /* of const char *: the names of those above the base */
    scope_namer sheet_names;
    bool has_facings;
} sprite_graph;

typedef struct sprite_frame {
    const cJSON *sheet; /* or NULL */
    uint32_t number;
} sprite_frame;

sprite_graph start_sprite_graph(import_job *job);
/* Each returns an empty object for the importer to fill. */
cJSON *add_sheet(sprite_graph *graph, const char *name);
cJSON *add_clip(sprite_graph *graph, const char *name, place at);
/* Adds the clip that the last animation shows on its next layer up. The first animation to reach a layer names it. */
cJSON *add_upper_clip(sprite_graph *graph, const char *layer_name);
/* `path` is relative to the current folder. The command later makes it relative to the graph's file. */
void put_path(sprite_graph *graph, cJSON *container, const char *key, const char *path);
/* Names the animations, and adds the graph to the job's result. */
void finish_sprite_graph(sprite_graph *graph, const char *file_name);

/* These write their keys in the shortest form that says the same. */
void put_frames(sprite_graph *graph, cJSON *clip, const sprite_frame *frames, uint32_t length);
/* `frames` holds `length` frames for each facing, anticlockwise. Call put_frames with the first facing's first. */
void put_facings(sprite_graph *graph, cJSON *clip, const sprite_frame *frames, uint32_t length, uint32_t facings);

/* images.c */
typedef struct sheet_image {
    const char *path; /* relative to the current folder */
    uint32_t size[2]; /* in pixels: from a PNG's header, or else from the options, or else 0 */
    bool exists, is_lfs_pointer;
} sheet_image;

/* Makes a path that the source holds relative to the current folder. A backslash counts as a slash. */
const char *path_in(import_job *job, const import_source *source, const char *written);
sheet_image look_at_image(import_job *job, const char *path);
/* Does both. An absolute path that leads nowhere is from another machine, so it then looks beside the source. */
sheet_image find_image(import_job *job, place at, const char *written);

#endif
