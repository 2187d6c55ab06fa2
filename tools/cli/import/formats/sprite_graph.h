/* A graph of sprite clips while it is built: one clip, and one node of the same name, for each animation. */
#ifndef IMPORT_FLIPBOOK_H
#define IMPORT_FLIPBOOK_H

#include "naming.h"
#include "tree.h"

typedef struct flipbook {
    import_job *job;
    cJSON *sheets, *meta;
    ag_array animations, paths;
    ag_array layers; /* of const char *: the names of those above the base */
    namer sheet_names;
    bool has_facings;
} flipbook;

typedef struct sprite_frame {
    const cJSON *sheet; /* or NULL */
    uint32_t number;
} sprite_frame;

flipbook start_flipbook(import_job *job);
/* These give an empty object to fill. */
cJSON *add_sheet(flipbook *book, const char *name);
cJSON *add_clip(flipbook *book, const char *name, place at);
/* The clip that the last animation shows on its next layer up. The first to reach a layer gives it its name. */
cJSON *add_upper_clip(flipbook *book, const char *layer_name);
/* `path` leads from the current folder, and is later made to lead from the graph's. */
void put_image(flipbook *book, cJSON *sheet, const char *path);
/* Names the animations, and adds the graph to the job's result. */
void finish_flipbook(flipbook *book, const char *file_name);

/* These write their keys in the shortest form that says the same. */
void put_frames(flipbook *book, cJSON *clip, const sprite_frame *frames, uint32_t length);
/* `frames` has `length` for each facing, anticlockwise, and the first of them were given to put_frames. */
void put_facings(flipbook *book, cJSON *clip, const sprite_frame *frames, uint32_t length, uint32_t facings);

#endif
