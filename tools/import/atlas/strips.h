/* Neighbouring frames whose names differ only in their numbers. */
#ifndef IMPORT_ATLAS_STRIPS_H
#define IMPORT_ATLAS_STRIPS_H

#include "atlas.h"

typedef struct strip {
    uint32_t first, length;
    bool is_claimed;
} strip;

typedef struct strips {
    const atlas_page *page;
    strip *items;
    uint32_t count;
    bool are_sprites; /* there are several, and the numbers start anew in each */
} strips;

strips find_strips(import_job *job, const atlas_page *page);
/* The first strip from this frame on that has this length, is named after the tag, and was not claimed; or NULL. */
const strip *claim_strip(import_job *job, strips *all, const char *tag, uint32_t from, uint32_t length);

#endif
