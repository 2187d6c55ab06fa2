/* A graph as boxes, groups and arrows, which a notation then spells. */
#ifndef DRAW_DIAGRAM_H
#define DRAW_DIAGRAM_H

#include "captions.h"

typedef enum box_kind {
    BOX_LOOP,
    BOX_ONE_SHOT,
    BOX_BLEND,
    BOX_EMPTY, /* a plain node with no motion */
    BOX_ENTRY,
    BOX_EXIT,
    BOX_ANY,
    BOX_CAPTION, /* of a transition, in the middle of its arrow */
    BOX_LAYER,
    BOX_SUB_GRAPH,
    BOX_KIND_COUNT
} box_kind;

typedef struct box_style {
    const char *name, *fill, *line;
    bool dashed;
} box_style;

extern const box_style box_styles[BOX_KIND_COUNT];

#define TITLE_COLOUR "#1f2328"
#define DETAIL_COLOUR "#59636e"
#define ARROW_COLOUR "#6e7781"

/* Users' text never is part of one. */
typedef struct box_id {
    char text[24];
} box_id;

typedef struct arrow {
    box_id from, to;
    bool has_head;  /* it does not end at a caption */
    bool dashed;    /* it has no condition, and waits for time alone */
    bool runs_back; /* to a box that the file lists earlier. Turned round, these leave no cycle */
} arrow;

/* `depth` counts the groups around. An arrow comes after its boxes, in the innermost group that holds both. */
typedef struct notation {
    void (*open_group)(ag_text *text, int depth, box_id id, box_kind kind, const caption *words);
    void (*close_group)(ag_text *text, int depth);
    void (*add_box)(ag_text *text, int depth, box_id id, box_kind kind, const caption *words);
    void (*add_arrow)(ag_text *text, int depth, const arrow *it);
    /* NULL if captions are always to be boxes. */
    void (*add_captioned_arrow)(ag_text *text, int depth, const arrow *it, const caption *words);
} notation;

static inline void add_indent(ag_text *text, int depth) { ag_text_printf(text, "%*s", 2 * (depth + 1), ""); }

/* `layer` is the one to draw, or AG_NONE for all. */
void add_diagram(ag_text *text, const notation *spelling, const ag_graph *graph, ag_layer layer);

#endif
