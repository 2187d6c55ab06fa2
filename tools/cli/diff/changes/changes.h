/* The changes from one graph to another, each with its words and its places. */
#ifndef DIFF_CHANGES_H
#define DIFF_CHANGES_H

#include "pairing.h"

typedef enum change_kind { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_CHANGED, CHANGE_RENAMED, CHANGE_REORDERED } change_kind;
/* The word for each kind. It starts the change's sentence, and is its code in a report. */
extern const char *const change_words[];

typedef struct graph_change {
    change_kind kind;
    /* What changed in each graph. In the graph that lacks it, this is the nearest part around it. */
    const graph_part *old, *new;
    const graph_part *rival; /* of a reordering: a part of the new graph that it has passed, or NULL */
    const char *subject;     /* such as "transition any -> die" */
    const char *detail;      /* such as "fade from 0.1 s to 0.2 s"; or empty */
} graph_change;

/* Returns an array of graph_change, in the order of the new file. */
ag_array find_changes(graph_outline *old, graph_outline *new);
/* Such as "changed transition any -> die: fade from 0.1 s to 0.2 s". */
const char *sentence_of(const graph_change *change);

/* ---- order.c ---- */

/* Appends a change for each child that has moved. The children of the two containers are paired. */
void find_moves(ag_array *changes, part_pairing *pairing, const ag_graph *new_graph, const graph_part *new);

/* ---- wording.c: all texts are in the lasting arena ---- */

/* Such as "layer 'upper', node 'combo/slash'". */
const char *subject_of(const graph_part *part);
/* The last item of that alone, with a transition's condition. */
const char *short_subject_of(const graph_part *part);
/* The path of a node from its layer, by the names in its own graph or by the latest ones. */
const char *path_of_node(const graph_part *node, bool is_latest);
/* The keys of a part that was added or removed, as in "motion 'roll', priority 1". */
const char *summary_of(const graph_part *part);

typedef struct key_value {
    const graph_part *object; /* which has the key */
    const cJSON *value;       /* NULL if it is not set */
} key_value;

/* Says how a key's value changed. For a whole part, `key` and both objects are NULL. */
const char *detail_of(const graph_part *key, key_value old, key_value new);

#endif
