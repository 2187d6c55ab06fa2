/* A range of values laid along one side of a plot. */
#ifndef DRAW_AXIS_H
#define DRAW_AXIS_H

#include "svg.h"

typedef struct axis {
    double low, high;  /* low is below high */
    double start, end; /* their places in the picture */
    bool whole;        /* only whole numbers get a tick */
} axis;

static inline double axis_place(const axis *it, double value) {
    return it->start + (it->end - it->start) * ((value - it->low) / (it->high - it->low));
}
static inline double axis_value(const axis *it, double place) {
    return it->low + (it->high - it->low) * ((place - it->start) / (it->end - it->start));
}

/* Round numbers below the plot or to its left, each with a line across it. */
void add_bottom_ticks(ag_text *shapes, const axis *it, rectangle plot, const char *unit);
void add_left_ticks(ag_text *shapes, const axis *it, rectangle plot);
/* The room that the left ones take. */
double left_ticks_width(const axis *it);

#endif
