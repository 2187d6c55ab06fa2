/* Variants: named sets of clip replacements. A variant number is 1 more than a variant's id, and 0 for no variant. */
#ifndef AG_GRAPH_VARIANTS_H
#define AG_GRAPH_VARIANTS_H

#include "graph/common.h"

/* A clip as it is played in another's place, with the details that it has or takes over. */
typedef struct ag_replacement_def {
    ag_span events, markers; /* of `clip_events` */
    uint32_t place;          /* the byte of the file at which its name stands */
    uint16_t original, clip;
    bool loop;
    bool is_redirected; /* the file names another clip, which the load options replace with `original` */
} ag_replacement_def;

typedef struct ag_variant_def {
    ag_span replacements; /* sorted by `original` */
    ag_metadata metadata;
} ag_variant_def;

/* NULL if the variant leaves the clip alone. `all` is the whole table of replacements. */
static inline const ag_replacement_def *ag_find_replacement(const ag_replacement_def *all,
                                                            const ag_variant_def *variant, uint32_t clip) {
    uint32_t low = variant->replacements.first, high = low + variant->replacements.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (all[middle].original == clip) return &all[middle];
        if (all[middle].original < clip)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

#endif
