/* The few shapes that the pictures are made of. Lengths are in pixels, and y counts down. */
#ifndef DRAW_SVG_H
#define DRAW_SVG_H

#include "label.h"

typedef struct point {
    double x, y;
} point;

typedef struct rectangle {
    double left, top, right, bottom;
} rectangle;

enum { PAGE_MARGIN = 16, COLOUR_COUNT = 10 };

/* They start again after the last. */
const char *palette_colour(uint32_t index);

/* Wraps the shapes in a document with a background of its own, and frees them. */
void svg_finish(ag_text *text, ag_text *shapes, point size, const char *title);

/* The classes are those of the style sheet in svg.c. `at` is on the baseline. */
void svg_text(ag_text *shapes, point at, const char *classes, const char *text);
/* Reads upwards. */
void svg_upright_text(ag_text *shapes, point at, const char *classes, const char *text);
void svg_line(ag_text *shapes, point from, point to, const char *classes);
void svg_rectangle(ag_text *shapes, rectangle it, const char *classes);
void svg_dot(ag_text *shapes, point at, const char *colour, const char *tooltip);
/* Empties `data`, and adds nothing if that was empty. The format gives the path's other attributes. */
void svg_path(ag_text *shapes, ag_text *data, const char *format, ...) AG_PRINTF(3, 4);

/* To a tenth of a pixel, which is finer than the eye and keeps files small. */
double svg_round(double length);

#endif
