/* A panel is the part of a blend map that shows one tree. */
#ifndef DRAW_PANEL_H
#define DRAW_PANEL_H

#include "blend_tree.h"
#include "plot.h"

enum { MAP_WIDTH = 600, WIDEST_MOTION_NAME = 170 };

typedef struct blend_panel {
    ag_text *shapes;
    const ag_graph *graph;
    blend_tree tree;
    label names[MOST_TREE_MOTIONS]; /* of the tree's motions */
    tree_evaluator evaluator;
    double y; /* the pixel down to which the map is filled */
} blend_panel;

void add_curves_panel(blend_panel *panel);
void add_plane_panel(blend_panel *panel);
void add_direct_panel(blend_panel *panel);

/* Adds a line of small text below the panel. */
void add_remark(blend_panel *panel, const char *remark);

/* The axis of a variable that is an argument of the tree. */
typedef struct argument_axis {
    plot_axis line;
    ag_variable_info variable;
} argument_axis;

/* Covers `low` to `high`, and a margin where the variable can go further. */
argument_axis axis_around(const ag_graph *graph, ag_variable variable, double low, double high, double start,
                          double end);
/* Covers the thresholds' x if `dimension` is 0, or their y if it is 1. */
argument_axis axis_of_thresholds(const blend_panel *panel, int dimension, double start, double end);
/* Returns the value at a pixel, which is rounded for an int but not clamped to `min` and `max`. */
double argument_at(const argument_axis *axis, double place);
/* Makes pale what `min` and `max` rule out, and returns whether there is any such part. */
bool add_limits(ag_text *shapes, const argument_axis *axis, rectangle plot, bool is_vertical);
label argument_label(const argument_axis *axis, double width);
/* Names both axes of a plot that spans the map, and moves the panel's `y` below it. */
void add_axis_titles(blend_panel *panel, rectangle plot, const argument_axis *x_axis, const char *y_title);

#define LIMITS_REMARK "The pale part lies outside the variable's min and max."

#endif
