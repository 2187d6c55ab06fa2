/* Users' text, made fit to show: on one line, with nothing in it that is invisible or that XML forbids. */
#ifndef DRAW_LABEL_H
#define DRAW_LABEL_H

#include "common/console.h"

#include <animgraph/debug.h>

enum { LABEL_BYTES = 512, LINE_HEIGHT = 15, WIDEST_LABEL = 600 };

/* Small type, as a share of the usual. */
#define SMALL_TYPE (10.0 / 12)

typedef struct label {
    char text[LABEL_BYTES];
} label;

/* What is wider than `width` loses its middle, since exported names often differ only at their ends. */
label make_label(double width, const char *format, ...) AG_PRINTF(2, 3);
/* An empty name shows as "". */
label name_label(double width, const char *name);
/* A state motion's clip, and its speed unless that is 1. */
label clip_label(double width, const ag_graph *graph, const ag_motion_info *motion);

/* In pixels, at the pictures' font size of 12. The reader's font is unknown, so this errs on the wide side. */
double label_width(const char *text);

/* For a label's text, as an element's content. */
void add_xml(ag_text *text, const char *string);

#endif
