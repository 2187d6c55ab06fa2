/* The few SVG shapes that blend maps and timelines are made of. Lengths are pixels, and y counts downwards. */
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
/* The baseline of small text lies this far below its middle. */
#define SMALL_BASELINE 3.5
enum {
    BASELINE = 4,      /* the same for text of the usual size */
    ASCENT = 10,       /* how far such text rises above its baseline */
    LARGE_ASCENT = 12, /* the same for large text */
    TEXT_GAP = 8       /* between a text and its neighbour */
};

/* After COLOUR_COUNT the colours repeat. */
const char *palette_colour(uint32_t index);

/* Wraps the shapes in a document with a background of its own, and frees them. */
void svg_finish(ag_text *text, ag_text *shapes, point size, const char *title);

/* The classes are those of the style sheet in svg.c. `at` is on the baseline. */
void svg_text(ag_text *shapes, point at, const char *classes, const char *text);
/* This text reads from bottom to top. */
void svg_vertical_text(ag_text *shapes, point at, const char *classes, const char *text);
void svg_line(ag_text *shapes, point from, point to, const char *classes);
void svg_rectangle(ag_text *shapes, rectangle box, const char *classes);
void svg_dot(ag_text *shapes, point at, const char *colour, const char *tooltip);
/* Adds a path unless its data is empty, and then empties the data. The format gives the path's other attributes. */
void svg_path(ag_text *shapes, ag_text *data, const char *format, ...) AG_PRINTF(3, 4);

/* These two add to a path's data, and leave out the points that make no visible difference. */
void add_polyline(ag_text *data, const point *points, size_t count);
/* Adds the parts of a curve that are not at the height `base`, as lines or as the areas between them and the base. The
 * points run from left to right. */
typedef enum curve_style { AS_LINE, AS_AREA } curve_style;
void add_curve(ag_text *data, const point *points, size_t count, double base, curve_style style);

#endif
