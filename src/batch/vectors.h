/* Goes through a tile a vector at a time, and skips the vectors that have none of the wanted lanes:
 *
 *     for (vector at = {.left = lanes}; next_vector(&at);)
 *         ... wide_load(column + at.first) ... */
#ifndef AG_BATCH_VECTORS_H
#define AG_BATCH_VECTORS_H

#include "base/wide_lanes.h"
#include "batch/batch.h"

typedef struct vector {
    ag_lanes left;  /* the wanted lanes of later vectors */
    size_t first;   /* this one's first lane in the tile */
    uint32_t lanes; /* its wanted ones, counted from `first` */
} vector;

/* These two convert between sets of the tile's lanes and sets of the vector's. */
AG_INLINE uint32_t in_vector(vector at, ag_lanes lanes) { return (uint32_t)(lanes >> at.first) & WIDE_ALL_LANES; }
AG_INLINE ag_lanes in_tile(vector at, uint32_t lanes) { return (ag_lanes)(lanes & at.lanes) << at.first; }

AG_INLINE bool next_vector(vector *at) {
    if (!at->left) return false;
    at->first = ag_lowest_bit_of_64(at->left) / WIDE_LANES * WIDE_LANES;
    at->lanes = in_vector(*at, at->left);
    at->left &= ~((ag_lanes)WIDE_ALL_LANES << at->first);
    return true;
}

/* Those of the update's lanes whose word in the column has any of the flags. Most updates have a whole tile, for
 * which this needs no branch. */
AG_INLINE ag_lanes lanes_with(const ag_batch_update *update, const uint32_t *column, uint32_t flags) {
    ag_lanes found = 0;
    if (AG_LIKELY(update->lanes == AG_ALL_LANES)) {
        for (size_t first = 0; first < AG_TILE_LANES; first += WIDE_LANES)
            found |= (ag_lanes)words_have(words_load(column + first), flags) << first;
        return found;
    }
    for (size_t first = update->first; first < update->end; first += WIDE_LANES)
        found |= (ag_lanes)words_have(words_load(column + first), flags) << first;
    return found & update->lanes;
}

/* The same for a trait that comes with a playback's choice. Many graphs have no choice with it. */
AG_INLINE ag_lanes lanes_that_play(const ag_batch_update *update, const ag_playback_columns *columns, uint32_t trait) {
    return update->batch.graph->choice_traits & trait ? lanes_with(update, columns->traits, trait) : 0;
}

#endif
