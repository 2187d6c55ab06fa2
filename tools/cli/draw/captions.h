/* What a diagram says about a layer, a node or a transition. */
#ifndef DRAW_CAPTIONS_H
#define DRAW_CAPTIONS_H

#include "label.h"

enum { MOST_CAPTION_LINES = 12 };

typedef struct caption {
    label lines[MOST_CAPTION_LINES];
    uint32_t line_count;
    uint32_t title_count; /* the lines after these are details, in smaller type */
} caption;

void caption_layer(caption *it, const ag_graph *graph, ag_layer layer);
void caption_node(caption *it, const ag_graph *graph, ag_node node);
/* `number` is its place in the order of trying, or 0 to leave that out. */
void caption_transition(caption *it, const ag_transition_info *transition, uint32_t number);

#endif
