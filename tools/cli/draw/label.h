/* Makes a user's text fit to show: on one line, and with nothing in it that is invisible or that XML forbids. */
#ifndef DRAW_LABEL_H
#define DRAW_LABEL_H

#include "common/console.h"

#include <animgraph/debug.h>

enum { LABEL_BYTES = 512, LINE_HEIGHT = 15, WIDEST_LABEL = 600 };

/* The size of small type, as a share of the usual size. */
#define SMALL_TYPE (10.0 / 12)

typedef struct label {
    char text[LABEL_BYTES];
} label;

/* A text that is wider than `width` pixels loses its middle, since exported names often differ only at their ends. */
label make_label(double width, const char *format, ...) AG_PRINTF(2, 3);
#define FORMAT_LABEL(...) make_label(WIDEST_LABEL, __VA_ARGS__)
/* An empty name shows as "". */
label name_label(double width, const char *name);
/* Names the clip that a motion plays in the variant, with a sign if it is mirrored, and its speed unless that is 1. */
label clip_label(double width, const ag_graph *graph, ag_variant variant, const ag_motion_info *motion);

/* Estimates the pixels at a font size of 12. The reader's font is unknown, so this errs on the wide side. */
double label_width(const char *text);

#endif
