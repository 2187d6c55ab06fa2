/* Asks the processor for the columns of a block that a crowd will soon update. A large crowd does not stay in the
 * nearest caches, and a block's columns are too short for the processor to foresee. It can fetch only a few lines at
 * once, so the requests are spread over the update of an earlier block. */
#ifndef AG_BATCH_PREFETCH_H
#define AG_BATCH_PREFETCH_H

#include "eval/block.h"

enum {
    AG_PREFETCH_BLOCKS =
        4,                /* how far ahead. A game sets the variables of a few hundred members before it updates them */
    AG_PIECE_BYTES = 256, /* a column of floats */
    AG_PIECES_AT_ONCE = 3,
    AG_MOST_PIECES = 192
};

typedef struct ag_prefetcher {
    const char *pieces[AG_MOST_PIECES];
    uint32_t count, done;
} ag_prefetcher;

AG_INLINE void ag_prefetch_pieces(ag_prefetcher *self, uint32_t most) {
    const uint32_t end = self->count - self->done < most ? self->count : self->done + most;
    for (uint32_t i = self->done; i < end; i++)
        for (size_t at = 0; at < AG_PIECE_BYTES; at += AG_CACHE_LINE) AG_PREFETCH_FOR_LATER(self->pieces[i] + at);
    self->done = end;
}

/* Call this before a stretch of work that needs no new memory. */
AG_INLINE void ag_prefetch_some(ag_prefetcher *self) { ag_prefetch_pieces(self, AG_PIECES_AT_ONCE); }

#endif
