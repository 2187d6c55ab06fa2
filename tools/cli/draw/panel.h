/* The part of a blend map that shows one tree. */
#ifndef DRAW_PANEL_H
#define DRAW_PANEL_H

#include "axis.h"
#include "probe.h"

enum { MAP_WIDTH = 600, WIDEST_MOTION_NAME = 170 };

typedef struct panel {
    ag_text *shapes;
    const ag_graph *graph;
    blend_tree tree;
    label names[MOST_TREE_MOTIONS];
    probe scales;
    double y; /* down to which the picture is filled */
} panel;

void add_curves_panel(panel *it);
void add_plane_panel(panel *it);
void add_direct_panel(panel *it);

/* A line of small text below what is there. */
void add_remark(panel *it, label remark);

/* A variable along a side of a plot. */
typedef struct argument_axis {
    axis line;
    ag_variable_info variable;
} argument_axis;

/* Holds `low` and `high`, and some more where the variable can go further. Its places are left to the caller. */
argument_axis axis_around(const ag_graph *graph, ag_variable variable, double low, double high);
/* Holds the thresholds' x (0) or y (1). */
argument_axis axis_of_thresholds(const panel *it, int dimension);
/* What the tree gets where the game asks for the value at this place, but for min and max. */
double argument_at(const argument_axis *it, double place);
/* Pales what min and max rule out, and returns whether there is any. */
bool add_limits(ag_text *shapes, const argument_axis *it, rectangle plot, bool upright);
label argument_label(const argument_axis *it, double width);

#define LIMITS_REMARK ((label){"The pale part lies outside the variable's min and max."})

#endif
