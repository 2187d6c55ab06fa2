/* How a saved state names a choice and a window, and how they are found again in a graph that may have been edited. */
#ifndef AG_STATE_NAMES_H
#define AG_STATE_NAMES_H

#include "graph/graph.h"

typedef struct ag_saved_choice {
    const char *path;
    const char *clip; /* a slot's, or an option's first; otherwise "" */
    uint32_t kind;    /* an ag_saved_choice_kind */
    uint32_t number;  /* the option's index, or the id of the slot's clip */
} ag_saved_choice;

typedef struct ag_saved_window {
    const char *name, *clip;
    uint32_t id; /* of the graph's `windows` */
    ag_cell value;
    uint32_t text_checksum;
} ag_saved_window;

/* The choice must not be a variant's copy. A random node's first choice stands for the node itself until it has drawn.
 */
ag_saved_choice ag_name_choice(const ag_graph *graph, uint32_t id, bool has_drawn);
/* Returns AG_NONE if `node` has no such option, or cannot play that clip. */
uint32_t ag_find_saved_choice(const ag_graph *graph, ag_node node, const ag_saved_choice *saved);

ag_saved_window ag_name_window(const ag_graph *graph, uint32_t id);
/* Returns the window of that name which is most like the saved one, or AG_NONE if none has the name. */
uint32_t ag_find_saved_window(const ag_graph *graph, const ag_saved_window *saved);

#endif
