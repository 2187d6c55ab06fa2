/* A graph as boxes, groups and arrows, which dot.c and mermaid.c each write in their own syntax. */
#ifndef DRAW_DIAGRAM_H
#define DRAW_DIAGRAM_H

#include "label.h"

enum { MOST_CAPTION_LINES = 22 };

typedef struct diagram_caption {
    label lines[MOST_CAPTION_LINES];
    uint32_t line_count;
    uint32_t title_count; /* the lines in the usual type; the rest are details, in smaller type */
} diagram_caption;

void caption_layer(diagram_caption *caption, const ag_graph *graph, ag_variant variant, ag_layer layer);
void caption_node(diagram_caption *caption, const ag_graph *graph, ag_variant variant, ag_node node);
/* `number` is the transition's place in the order in which they are tried, or 0 to leave that out. */
void caption_transition(diagram_caption *caption, const ag_graph *graph, ag_transition id, uint32_t number);

typedef enum box_kind {
    BOX_LOOP,
    BOX_ONE_SHOT,
    BOX_BLEND,
    BOX_EMPTY, /* a plain node with no motion */
    BOX_SLOT,
    BOX_ENTRY,
    BOX_EXIT,
    BOX_ANY,
    BOX_CAPTION, /* a transition's caption, in the middle of its arrow */
    BOX_LAYER,
    BOX_SUB_GRAPH,
    BOX_ADDED, /* this and the rest are for `diff` */
    BOX_REMOVED,
    BOX_CHANGED,
    BOX_UNCHANGED,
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

/* An id such as "node3". It never holds a user's text, so it needs no escaping. */
typedef struct box_id {
    char text[24];
} box_id;

box_id make_box_id(const char *kind, uint32_t number);

typedef struct diagram_arrow {
    box_id from, to;
    bool has_head;  /* false if it ends at a caption */
    bool dashed;    /* it has no condition, and waits for time alone */
    bool runs_back; /* it leads to an earlier box; with these reversed, the diagram has no cycle */
} diagram_arrow;

/* Each function writes a line, which is indented already. An arrow is written after its boxes, in the innermost group
 * that holds both. */
typedef struct diagram_syntax {
    /* This one also writes a second line, within the group, which starts with `indent` spaces. */
    void (*open_group)(ag_text *text, int indent, box_id id, box_kind kind, const diagram_caption *words);
    const char *group_end;
    void (*add_box)(ag_text *text, box_id id, box_kind kind, const diagram_caption *words);
    void (*add_arrow)(ag_text *text, const diagram_arrow *arrow,
                      const diagram_caption *words); /* `words` may be NULL */
    bool has_arrow_labels;                           /* otherwise every caption becomes a box */
} diagram_syntax;

extern const diagram_syntax mermaid_syntax;
/* Opens a group, and leaves its direction to the caller. */
void open_mermaid_group(ag_text *text, box_id id, const diagram_caption *words);
/* Defines the styles of the kinds from `first` to `last`. */
void add_mermaid_classes(ag_text *text, box_kind first, box_kind last);

/* `layer` and `variant` are as in draw.h. */
void add_diagram(ag_text *text, const diagram_syntax *syntax, const ag_graph *graph, ag_layer layer,
                 ag_variant variant);

enum { MOST_SEPARATE_SOURCES = 4 };

/* Whether the transition has one caption for all its sources, and so one number. */
static inline bool shares_caption(const ag_transition_info *transition) {
    return transition->source_count > (transition->tag_count ? 1 : MOST_SEPARATE_SOURCES);
}

static inline bool waits_for_time(const ag_transition_info *transition) {
    return transition->exit_time >= 0 || transition->after[0] >= 0;
}

/* Of two arrows that a node may take, the one with the lower number is tried first. An arrow has 0, for no number, if
 * it is its node's only one and nothing is tried after it. */
typedef struct arrow_numbers {
    uint32_t of_source[MOST_SEPARATE_SOURCES];
} arrow_numbers;

/* Returns the index in `of_source` of a source's number. */
static inline uint32_t place_of_source(const ag_transition_info *transition, uint32_t source) {
    return shares_caption(transition) ? 0 : source;
}

/* Returns the numbers of every transition, or NULL if memory runs out. */
const arrow_numbers *number_arrows(const ag_graph *graph);

#endif
