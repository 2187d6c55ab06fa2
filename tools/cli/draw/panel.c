/* The axes and remarks that all kinds of panel share. */
#include "panel.h"

#include "base/maths.h"

#include <string.h>

/* An axis goes past the outermost thresholds by this share of their span. */
#define MARGIN_SHARE 0.15
/* An int's axis shows all but a sliver of the step at each end, so that its last pixel does not round to the next. */
#define INT_OVERHANG 0.49

void add_remark(blend_panel *panel, const char *remark) {
    panel->y += LINE_HEIGHT;
    svg_text(panel->shapes, (point){PAGE_MARGIN, panel->y}, "small dim", remark);
}

/* Returns how far an axis goes past its outermost threshold. It stops at the variable's limit if that is near. */
static double overhang(double to_limit, double span, double margin) {
    return to_limit < 0 ? 0 : to_limit <= ag_max(span / 2, margin) ? to_limit : margin;
}

argument_axis axis_around(const ag_graph *graph, ag_variable variable, double low, double high, double start,
                          double end) {
    argument_axis axis;
    ag_describe_variable(graph, variable, &axis.variable);
    const bool whole = axis.variable.type == AG_TYPE_INT;
    const double span = high - low, single_margin = ag_max(1, fabs(low) / 2);
    const double margin = ag_max(span > 0 ? span * MARGIN_SHARE : single_margin, whole ? 1 : 0);
    axis.line = (plot_axis){low - overhang(low - axis.variable.min, span, margin) - (whole ? INT_OVERHANG : 0),
                            high + overhang(axis.variable.max - high, span, margin) + (whole ? INT_OVERHANG : 0), start,
                            end, whole};
    if (axis.line.low == axis.line.high)
        axis.line = (plot_axis){low - single_margin, high + single_margin, start, end, whole};
    return axis;
}

argument_axis axis_of_thresholds(const blend_panel *panel, int dimension, double start, double end) {
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < panel->tree.motion_count; i++) {
        low = ag_min(low, panel->tree.motions[i].threshold[dimension]);
        high = ag_max(high, panel->tree.motions[i].threshold[dimension]);
    }
    if (strstr(panel->tree.info.algorithm, "directional")) { /* Directions are measured from the origin. */
        low = ag_min(low, 0);
        high = ag_max(high, 0);
    }
    return axis_around(panel->graph, panel->tree.info.arguments[dimension], low, high, start, end);
}

double argument_at(const argument_axis *axis, double place) {
    const plot_axis *line = &axis->line;
    const double value = line->low + (line->high - line->low) * ((place - line->start) / (line->end - line->start));
    return line->whole ? floor(value + 0.5) : value;
}

static bool shade_past_limit(ag_text *shapes, rectangle plot, bool is_vertical, double limit, double edge) {
    if (fabs(limit - edge) < 0.5) return false;
    const point from = is_vertical ? (point){plot.left, limit} : (point){limit, plot.top};
    const point to = is_vertical ? (point){plot.right, limit} : (point){limit, plot.bottom};
    svg_rectangle(shapes, (rectangle){from.x, from.y, is_vertical ? to.x : edge, is_vertical ? edge : to.y}, "veil");
    svg_line(shapes, from, to, "limit");
    return true;
}

bool add_limits(ag_text *shapes, const argument_axis *axis, rectangle plot, bool is_vertical) {
    const plot_axis *line = &axis->line;
    const double reach = line->whole ? 0.5 : 0;
    const double min = axis_place(line, ag_clamp(axis->variable.min - reach, line->low, line->high));
    const double max = axis_place(line, ag_clamp(axis->variable.max + reach, line->low, line->high));
    const bool has_min = shade_past_limit(shapes, plot, is_vertical, min, line->start);
    return shade_past_limit(shapes, plot, is_vertical, max, line->end) || has_min;
}

void add_axis_titles(blend_panel *panel, rectangle plot, const argument_axis *x_axis, const char *y_title) {
    enum { GAP_BELOW_TICKS = 2 };
    svg_vertical_text(panel->shapes, (point){PAGE_MARGIN + ASCENT, (plot.top + plot.bottom) / 2}, "middle", y_title);
    panel->y = plot.bottom + 2 * LINE_HEIGHT + GAP_BELOW_TICKS;
    svg_text(panel->shapes, (point){(plot.left + plot.right) / 2, panel->y}, "middle",
             argument_label(x_axis, plot.right - plot.left).text);
}

label argument_label(const argument_axis *axis, double width) {
    return make_label(width, "%s%s", name_label(width, axis->variable.name).text, axis->line.whole ? " (int)" : "");
}
