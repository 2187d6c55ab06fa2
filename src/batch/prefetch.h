/* Asks the processor for the columns of a tile that a crowd will soon update. A large crowd does not stay in the
 * nearest caches, and a tile's columns are too short for the processor to foresee. It can fetch only a few lines at
 * once, so the requests are spread over the update of an earlier tile. */
#ifndef AG_BATCH_PREFETCH_H
#define AG_BATCH_PREFETCH_H

#include "eval/tile.h"

enum {
    /* How far ahead. A game sets the variables of a few hundred members before it updates them. */
    AG_PREFETCH_TILES = 4,
    AG_COLUMNS_AT_ONCE = 3,
    AG_COLUMN_BYTES = AG_TILE_LANES * sizeof(float), /* every column is a multiple of this */
    AG_MOST_SPANS = 48
};

/* A list of what is still wanted, which is worked off from its end. */
typedef struct ag_prefetcher {
    struct ag_wanted_span {
        const char *next, *end;
    } spans[AG_MOST_SPANS];
    size_t count;
} ag_prefetcher;

/* Call one of these before a stretch of work that needs no new memory: the first for a short one. */
AG_INLINE void ag_prefetch_column(ag_prefetcher *self) {
    if (!self->count) return;
    struct ag_wanted_span *span = &self->spans[self->count - 1];
    for (size_t at = 0; at < AG_COLUMN_BYTES; at += AG_CACHE_LINE) AG_PREFETCH_FOR_LATER(span->next + at);
    span->next += AG_COLUMN_BYTES;
    self->count -= span->next == span->end;
}

AG_INLINE void ag_prefetch_some(ag_prefetcher *self) {
    for (size_t i = 0; i < AG_COLUMNS_AT_ONCE; i++) ag_prefetch_column(self);
}

#endif
