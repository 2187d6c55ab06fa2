/* Gathers the tags of an atlas whose names differ only in a direction, such as "walk_E" and "walk_NE". */
#ifndef IMPORT_ATLAS_DIRECTIONS_H
#define IMPORT_ATLAS_DIRECTIONS_H

#include "atlas/atlas.h"
#include "import/formats/job.h"

enum { DIRECTIONS = 16 };

/* The tags of one animation. Both lists go anticlockwise from east, and have NULL for a direction that is not drawn. */
typedef struct tag_group {
    const char *name;    /* without the direction, which may leave it empty */
    const char *pattern; /* with "{}" in the direction's place */
    const ag_atlas_tag *tags[DIRECTIONS];
    const char *words[DIRECTIONS];
    const ag_atlas_tag *first; /* in the atlas's order */
    bool is_unclear;           /* two tags have the same direction, or only some of them loop */
} tag_group;

/* Returns each tag's group, or NULL for a tag that stands alone. */
const tag_group **group_by_direction(import_job *job, const ag_atlas *atlas);
/* Gives a clip its `tag` and its facings. A side that is not drawn mirrors the other. */
void put_directions(const tag_group *group, cJSON *clip);

#endif
