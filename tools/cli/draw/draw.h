/* The four kinds of drawing. Each depends on its arguments alone, so it is the same on every machine. */
#ifndef DRAW_DRAW_H
#define DRAW_DRAW_H

#include "common/console.h"
#include "common/scenario/scenario.h"

/* `layer` is the one to draw, or AG_NONE for all. `variant` is the one whose clips are named, or AG_NO_VARIANT. */
void draw_dot(ag_text *text, const ag_graph *graph, ag_layer layer, ag_variant variant);
void draw_mermaid(ag_text *text, const ag_graph *graph, ag_layer layer, ag_variant variant);
/* Returns false, and draws nothing, if playing the scenario costs more than MOST_COST. */
bool draw_timeline(ag_text *text, const ag_graph *graph, ag_layer layer, const scenario *script);
/* The node must have a blend tree, which may be one of its options. */
void draw_blend_map(ag_text *text, const ag_graph *graph, ag_node node, ag_variant variant);

#endif
