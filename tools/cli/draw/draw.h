/* Pictures of graphs and scenarios. Each follows from its arguments alone, so it is the same on every machine. */
#ifndef DRAW_DRAW_H
#define DRAW_DRAW_H

#include "common/console.h"
#include "common/scenario/scenario.h"

/* Far more than any tool can lay out. Each node in a `from` makes one. */
enum { MOST_ARROWS = 131072 };

/* `layer` is the one to draw, or AG_NONE for all. */
void draw_dot(ag_text *text, const ag_graph *graph, ag_layer layer);
void draw_mermaid(ag_text *text, const ag_graph *graph, ag_layer layer);
/* Returns false, and draws nothing, if the scenario is past MOST_COST. */
bool draw_timeline(ag_text *text, const ag_graph *graph, ag_layer layer, const scenario *script);

bool has_blend_tree(const ag_graph *graph, ag_node node);
/* The node has a blend tree. */
void draw_blend_map(ag_text *text, const ag_graph *graph, ag_node node);

#endif
