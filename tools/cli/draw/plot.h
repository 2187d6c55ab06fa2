/* The parts of a plot: its axes, the outlines of regions in it, and the labels of its points. */
#ifndef DRAW_PLOT_H
#define DRAW_PLOT_H

#include "svg.h"

/* Maps a range of values to one side of a plot. */
typedef struct plot_axis {
    double low, high;  /* the values at its ends; `low` is less than `high` */
    double start, end; /* the pixels at which those values lie */
    bool whole;        /* only whole numbers get a tick */
} plot_axis;

static inline double axis_place(const plot_axis *axis, double value) {
    return axis->start + (axis->end - axis->start) * ((value - axis->low) / (axis->high - axis->low));
}

/* These two write round numbers below the plot or to its left, each with a grid line across it. */
void add_bottom_ticks(ag_text *shapes, const plot_axis *axis, rectangle plot, const char *unit);
void add_left_ticks(ag_text *shapes, const plot_axis *axis, rectangle plot);
/* Returns the pixels that add_left_ticks needs beside the plot. */
double left_ticks_width(const plot_axis *axis);

/* A field is a square of values, row by row from the top left corner of its rectangle to the bottom right. */
enum { FIELD_SIDE = 181, FIELD_SIZE = FIELD_SIDE * FIELD_SIDE };

point field_point(rectangle area, int column, int row);
/* Adds the outlines of where the field is above 0 to a path's data. That of a hole runs the other way round. */
void add_contour(ag_text *data, const float *field, rectangle area);

/* This is the format's limit on the motions of a 2D tree. */
enum { MOST_LABELLED_POINTS = 64 };

typedef struct labelled_point {
    point dot;
    const char *name;
    label detail;
} labelled_point;

/* Writes the most that all points have room for within `area`: the name and the detail, the name alone, or the point's
 * number from 1. No label covers a point or another label. Returns whether it wrote numbers. */
bool add_point_labels(ag_text *shapes, const labelled_point *points, uint32_t count, rectangle area);

#endif
