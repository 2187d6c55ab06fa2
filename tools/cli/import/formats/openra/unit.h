/* One unit, from its resolved tree to its graph. */
#ifndef IMPORT_OPENRA_UNIT_H
#define IMPORT_OPENRA_UNIT_H

#include "fields.h"
#include "import/formats/sprite_graph.h"

typedef struct unit_builder {
    flipbook book;
    const yaml *unit, *defaults;
    ag_names files;  /* to their places in `sheets` */
    ag_array sheets; /* of cJSON * */
    bool is_new;
    bool has_tileset; /* the one that the options name was met */
} unit_builder;

typedef struct sprite_file {
    const char *name; /* NULL if the sequence names none */
    place at;
    const cJSON *sheet; /* once a frame of it is used */
} sprite_file;

typedef struct sprite {
    sprite_file *file;
    uint32_t number;
} sprite;

/* How a sequence is drawn. */
typedef struct look {
    double offset[2];
    bool flip_x, flip_y;
} look;

typedef struct sprite_list {
    ag_array listed;        /* of sprite */
    sprite_file *whole;     /* if nothing is listed: every frame of this file */
    sprite_file *uncounted; /* a file that is joined whole, and whose length the options do not give */
    look look;
    cJSON *meta; /* what the parts of a `Combine` say beyond that, or NULL */
} sprite_list;

/* files.c */
sprite_file *new_file(import_job *job, const char *name, place at);
/* The line of a table by tileset that stands in for the plain field, or else that. With no tileset chosen, the table is
 * left for `meta`. */
const yaml *take_for_tileset(unit_builder *unit, fields *all, const char *table_key, const char *plain_key);
/* `unnamed` is what a file of the old style means by naming none. */
sprite_file *take_file(unit_builder *unit, fields *all, sprite_file *unnamed);
/* AG_NONE if the options do not say. */
uint32_t frames_in(const import_job *job, const sprite_file *file);
/* The file's sheet is added when it is first asked for. */
sprite_frame frame_of(unit_builder *unit, sprite it);

/* sprites.c */
sprite_list take_sprites(unit_builder *unit, fields *all);

/* sequence.c. Returns false if the sequence gives no clip. */
bool add_sequence(unit_builder *unit, const yaml *sequence);

#endif
