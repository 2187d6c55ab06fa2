/* Decides which part of the old graph is which part of the new one. */
#ifndef DIFF_PAIRING_H
#define DIFF_PAIRING_H

#include "outline.h"

typedef struct part_pairing {
    ag_names identities; /* from a description of some contents to their number */
    uint32_t identity_count;
    uint64_t steps_left; /* for comparing each part with each. Without any, unlike parts count as removed and added */
} part_pairing;

/* Pairs all that has a name, recognises renames, and then gives each part its identity. */
part_pairing pair_graphs(graph_part *old_root, graph_part *new_root);
/* Pairs the children of two lists or maps, unless that is done. Either may be NULL. */
void pair_children(part_pairing *pairing, const graph_part *old, const graph_part *new);
void pairing_free(part_pairing *pairing);

/* The name that the part has in the new graph, or its own if it is not there. */
const char *latest_name(const graph_part *part);
/* Returns false, and takes nothing, if there are not that many steps left. */
bool spend_steps(part_pairing *pairing, uint64_t steps);

/* ---- similarity.c ---- */

/* Notes for each part where the others name it. */
void note_uses(graph_part *part);
/* Pairs those children without a partner that have much in common. */
void pair_similar(part_pairing *pairing, const graph_part *old, const graph_part *new);

static inline void pair_parts(graph_part *old, graph_part *new) {
    old->partner = new;
    new->partner = old;
}

#endif
