/* For each node, all that a playback of it can play: its motion or each option that can be drawn, a slot's clips, and
 * each of those in every variant. */
#ifndef AG_CHECK_CHOICE_LISTS_H
#define AG_CHECK_CHOICE_LISTS_H

#include "graph/graph.h"

/* Linked lists of choice ids, in rising order. Each ends with AG_NONE. */
typedef struct ag_choice_lists {
    uint32_t *first; /* for each node */
    uint32_t *next;  /* for each choice */
} ag_choice_lists;

#define AG_EACH_CHOICE(id, lists, node) \
    for (uint32_t id = (lists).first[node]; (id) != AG_NONE; (id) = (lists).next[id])

/* The caller must check `memory->failed`. */
ag_choice_lists ag_list_choices(const ag_graph *graph, ag_memory *memory, ag_arena *arena);

/* Whether a transition can start it. A slot's clips come only with a request. */
static inline bool ag_is_own_choice(const ag_choice_def *choice) { return choice->slot_clip == AG_NO_ID; }

#endif
