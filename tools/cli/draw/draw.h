/* The four kinds of drawing. Each depends on its arguments alone, so it is the same on every machine. */
#ifndef DRAW_DRAW_H
#define DRAW_DRAW_H

#include "common/console.h"
#include "common/scenario/scenario.h"

/* In these three, `layer` is the one to draw, or AG_NONE for all. */
void draw_dot(ag_text *text, const ag_graph *graph, ag_layer layer);
void draw_mermaid(ag_text *text, const ag_graph *graph, ag_layer layer);
/* Returns false, and draws nothing, if playing the scenario costs more than MOST_COST. */
bool draw_timeline(ag_text *text, const ag_graph *graph, ag_layer layer, const scenario *script);
/* The node must have a blend tree. */
void draw_blend_map(ag_text *text, const ag_graph *graph, ag_node node);

#endif
