/* Draws a direct tree: for each motion, a small plot of its weight over its own variable. */
#include "base/maths.h"
#include "common/graph_info.h"
#include "panel.h"

enum { PLOTS_IN_A_ROW = 3, MOST_PLOTS = 24, CELL_WIDTH = (MAP_WIDTH - 2 * PAGE_MARGIN) / PLOTS_IN_A_ROW };
/* A cell has this much room to the left of its plot, to the right, above and below. */
enum { TICKS_WIDTH = 26, CELL_GAP = 14, NAME_HEIGHT = 24, AXIS_HEIGHT = 40 };
enum { PLOT_WIDTH = CELL_WIDTH - TICKS_WIDTH - CELL_GAP, PLOT_HEIGHT = 70 };
enum { CELL_HEIGHT = NAME_HEIGHT + PLOT_HEIGHT + AXIS_HEIGHT };

/* Sets every variable to its first value, or as near to 1 as it can go. */
static void reset_variables(const blend_panel *panel, bool at_one) {
    for (uint32_t i = 0; i < panel->tree.motion_count; i++) {
        const ag_variable_info variable = variable_info(panel->graph, panel->tree.motions[i].weight_variable);
        evaluator_set(&panel->evaluator, i, at_one ? ag_clamp(1, variable.min, variable.max) : variable.value);
    }
}

static void sample_weight(const blend_panel *panel, uint32_t motion, const argument_axis *x_axis,
                          const plot_axis *y_axis, point *points) {
    float weights[MOST_TREE_MOTIONS];
    for (int i = 0; i <= PLOT_WIDTH; i++) {
        const double x = x_axis->line.start + i;
        for (uint32_t k = 0; k < panel->tree.motion_count; k++) /* Other motions may share the variable. */
            if (panel->tree.motions[k].weight_variable == panel->tree.motions[motion].weight_variable)
                evaluator_set(&panel->evaluator, k, argument_at(x_axis, x));
        evaluator_get_weights(&panel->evaluator, weights);
        points[i] = (point){x, axis_place(y_axis, ag_min(weights[motion], 1))};
    }
}

static void add_weight_curves(const blend_panel *panel, uint32_t motion, const argument_axis *x_axis,
                              const plot_axis *y_axis) {
    point points[PLOT_WIDTH + 1];
    ag_text data = console_text();
    for (int at_one = 0; at_one <= 1; at_one++) {
        reset_variables(panel, at_one);
        sample_weight(panel, motion, x_axis, y_axis, points);
        if (!at_one) add_curve(&data, points, AG_COUNT(points), y_axis->start, AS_AREA);
        svg_path(panel->shapes, &data, "fill=\"%s\" fill-opacity=\".2\"", palette_colour(motion));
        add_curve(&data, points, AG_COUNT(points), y_axis->start, AS_LINE);
        svg_path(panel->shapes, &data, "fill=\"none\" stroke=\"%s\" stroke-width=\"2\"%s", palette_colour(motion),
                 at_one ? " stroke-dasharray=\"4 3\"" : "");
    }
}

/* Returns whether the variable's `min` or `max` rules out a part of the plot. */
static bool add_plot(const blend_panel *panel, uint32_t motion, point corner) {
    const rectangle plot = {corner.x, corner.y, corner.x + PLOT_WIDTH, corner.y + PLOT_HEIGHT};
    const plot_axis y_axis = {0, 1, plot.bottom, plot.top, false};
    const argument_axis x_axis =
        axis_around(panel->graph, panel->tree.motions[motion].weight_variable, 0, 1, plot.left, plot.right);
    add_left_ticks(panel->shapes, &y_axis, plot);
    add_bottom_ticks(panel->shapes, &x_axis.line, plot, "");
    add_weight_curves(panel, motion, &x_axis, &y_axis);

    const double middle = plot.left + PLOT_WIDTH / 2.0;
    svg_text(panel->shapes, (point){middle, plot.top - TEXT_GAP}, "bold middle", panel->names[motion].text);
    svg_text(panel->shapes, (point){middle, plot.bottom + 2 * LINE_HEIGHT}, "middle",
             argument_label(&x_axis, PLOT_WIDTH).text);
    return add_limits(panel->shapes, &x_axis, plot, false);
}

void add_direct_panel(blend_panel *panel) {
    const uint32_t count = panel->tree.motion_count;
    bool is_limited = false;
    for (uint32_t i = 0; i < count && i < MOST_PLOTS; i++) {
        if (i % PLOTS_IN_A_ROW == 0) panel->y += CELL_HEIGHT;
        const point corner = {PAGE_MARGIN + TICKS_WIDTH + i % PLOTS_IN_A_ROW * CELL_WIDTH,
                              panel->y - CELL_HEIGHT + NAME_HEIGHT};
        is_limited |= add_plot(panel, i, corner);
    }
    add_remark(panel,
               "Each motion's weight, with the other variables at their first values (solid) and at 1 (dashed).");
    if (is_limited) add_remark(panel, LIMITS_REMARK);
    if (count > MOST_PLOTS)
        add_remark(panel, FORMAT_LABEL("The first %d of %u motions are shown.", MOST_PLOTS, (unsigned)count).text);
}
