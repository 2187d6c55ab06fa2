/* Draws a 1D tree: each motion's weight as a curve over the argument, with its name above its threshold. */
#include "base/maths.h"
#include "base/sort.h"
#include "panel.h"

enum { PLOT_LEFT = 58, RIGHT_MARGIN = 30, PLOT_WIDTH = MAP_WIDTH - PLOT_LEFT - RIGHT_MARGIN, PLOT_HEIGHT = 150 };
/* A name stands NAME_RISE above its threshold's label, from which a pointer leads down to the plot. */
enum { NAME_RISE = 12, NAMES_HEIGHT = 26, POINTER_HEIGHT = 16, POINTER_GAP = 3 };
/* A curve has a point at every half pixel, and one at each threshold, where it has a corner. */
enum { MOST_POINTS = 2 * PLOT_WIDTH + 1 + MOST_TREE_MOTIONS };

/* Where a motion has all the weight. The lengths are pixels. */
typedef struct weight_peak {
    double x;
    double name_x, name_width; /* the middle of its name, and the room that the name takes */
    uint32_t motion;           /* its index in the tree */
} weight_peak;

typedef struct weight_curves {
    blend_panel *owner;
    argument_axis x_axis;
    rectangle plot;
    weight_peak peaks[MOST_TREE_MOTIONS]; /* from left to right */
    point points[MOST_POINTS];
    uint32_t point_count;
    float weights[]; /* the weight of every motion, for one point after another */
} weight_curves;

/* This sorts peaks as well as points, since both start with their x. */
static bool is_further_left(const void *a, const void *b) { return *(const double *)a < *(const double *)b; }

static void find_peaks(weight_curves *curves) {
    const blend_tree *tree = &curves->owner->tree;
    for (uint32_t i = 0; i < tree->motion_count; i++)
        curves->peaks[i] =
            (weight_peak){.x = axis_place(&curves->x_axis.line, tree->motions[i].threshold[0]), .motion = i};
    ag_sort(curves->peaks, tree->motion_count, sizeof(weight_peak), is_further_left);
}

static void sample_weights(weight_curves *curves) {
    const uint32_t count = curves->owner->tree.motion_count;
    for (int i = 0; i <= 2 * PLOT_WIDTH; i++) curves->points[curves->point_count++].x = PLOT_LEFT + i / 2.0;
    for (uint32_t i = 0; i < count; i++) curves->points[curves->point_count++].x = curves->peaks[i].x;
    ag_sort(curves->points, curves->point_count, sizeof(point), is_further_left);
    for (uint32_t i = 0; i < curves->point_count; i++) {
        evaluator_set(&curves->owner->evaluator, 0, argument_at(&curves->x_axis, curves->points[i].x));
        evaluator_get_weights(&curves->owner->evaluator, curves->weights + i * count);
    }
}

static void add_weight_curve(weight_curves *curves, const plot_axis *y_axis, uint32_t rank) {
    const uint32_t count = curves->owner->tree.motion_count, motion = curves->peaks[rank].motion;
    for (uint32_t i = 0; i < curves->point_count; i++)
        curves->points[i].y = axis_place(y_axis, curves->weights[i * count + motion]);
    ag_text data = console_text();
    add_curve(&data, curves->points, curves->point_count, y_axis->start, AS_AREA);
    svg_path(curves->owner->shapes, &data, "fill=\"%s\" fill-opacity=\".2\"", palette_colour(rank));
    add_curve(&data, curves->points, curves->point_count, y_axis->start, AS_LINE);
    svg_path(curves->owner->shapes, &data, "fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-linejoin=\"round\"",
             palette_colour(rank));
}

/* Moves every `stride`th name sideways until none overlaps. It averages a pass from each side, to favour neither. */
static void spread_names(weight_peak *peaks, int count, int stride) {
    double total = 0, before = 0, edge = PAGE_MARGIN;
    int i = 0;
    for (; i < count; i += stride) total += peaks[i].name_width;
    for (i = 0; i < count; i += stride) {
        weight_peak *peak = &peaks[i];
        const double left = ag_clamp(peak->x - peak->name_width / 2, edge, MAP_WIDTH - PAGE_MARGIN - (total - before));
        peak->name_x = left + peak->name_width / 2;
        edge = left + peak->name_width;
        before += peak->name_width;
    }
    edge = MAP_WIDTH - PAGE_MARGIN;
    while ((i -= stride) >= 0) {
        weight_peak *peak = &peaks[i];
        const double right = ag_clamp(peak->x + peak->name_width / 2, PAGE_MARGIN + before, edge);
        peak->name_x = (peak->name_x + right - peak->name_width / 2) / 2;
        edge = right - peak->name_width;
        before -= peak->name_width;
    }
}

static label threshold_label(const weight_curves *curves, const weight_peak *of) {
    return FORMAT_LABEL("%s", ag_format_float(curves->owner->tree.motions[of->motion].threshold[0]).text);
}

/* Names are horizontal if they all fit, and otherwise vertical. Returns their height. */
static double size_names(weight_curves *curves, bool *is_vertical) {
    const uint32_t count = curves->owner->tree.motion_count;
    double total = 0, widest = 0;
    for (weight_peak *at = curves->peaks; at < curves->peaks + count; at++) {
        const double width = label_width(curves->owner->names[at->motion].text);
        total += at->name_width = ag_max(width, label_width(threshold_label(curves, at).text)) + TEXT_GAP;
        widest = ag_max(widest, width);
    }
    *is_vertical = total > MAP_WIDTH - 2 * PAGE_MARGIN;
    for (uint32_t i = 0; i < count && *is_vertical; i++) curves->peaks[i].name_width = LINE_HEIGHT;
    return *is_vertical ? ceil(widest) : NAMES_HEIGHT;
}

static void add_name(const weight_curves *curves, uint32_t rank, bool is_vertical) {
    ag_text *shapes = curves->owner->shapes;
    const weight_peak *of = &curves->peaks[rank];
    const char *name = curves->owner->names[of->motion].text;
    const label threshold = threshold_label(curves, of);
    const double y = curves->plot.top - POINTER_HEIGHT;
    if (is_vertical) {
        svg_vertical_text(shapes, (point){of->name_x + BASELINE, y}, "", name);
    } else {
        svg_text(shapes, (point){of->name_x, y - NAME_RISE}, "middle", name);
        svg_text(shapes, (point){of->name_x, y}, "small dim middle", threshold.text);
    }
    svg_line(shapes, (point){of->name_x, y + POINTER_GAP}, (point){of->x, curves->plot.top}, "pointer");
    svg_dot(shapes, (point){of->x, curves->plot.top}, palette_colour(rank),
            FORMAT_LABEL("%s at %s", name, threshold.text).text);
}

static void add_plot(weight_curves *curves) {
    blend_panel *owner = curves->owner;
    const uint32_t count = owner->tree.motion_count, room = (MAP_WIDTH - 2 * PAGE_MARGIN) / LINE_HEIGHT;
    bool is_vertical;
    const double top = owner->y + size_names(curves, &is_vertical) + POINTER_HEIGHT;
    const uint32_t stride = is_vertical ? 1 + (count - 1) / room : 1;
    spread_names(curves->peaks, (int)count, (int)stride);

    curves->plot = (rectangle){PLOT_LEFT, top, PLOT_LEFT + PLOT_WIDTH, top + PLOT_HEIGHT};
    const plot_axis y_axis = {0, 1, curves->plot.bottom, curves->plot.top, false};
    add_left_ticks(owner->shapes, &y_axis, curves->plot);
    add_bottom_ticks(owner->shapes, &curves->x_axis.line, curves->plot, "");
    for (uint32_t rank = 0; rank < count; rank++) add_weight_curve(curves, &y_axis, rank);
    const bool is_limited = add_limits(owner->shapes, &curves->x_axis, curves->plot, false);
    for (uint32_t rank = 0; rank < count; rank += stride) add_name(curves, rank, is_vertical);

    add_axis_titles(owner, curves->plot, &curves->x_axis, "weight");
    if (is_limited) add_remark(owner, LIMITS_REMARK);
    if (stride > 1) add_remark(owner, FORMAT_LABEL("One motion in %u is named.", (unsigned)stride).text);
}

void add_curves_panel(blend_panel *panel) {
    ag_arena arena = {0};
    const size_t weight_count = (size_t)MOST_POINTS * panel->tree.motion_count;
    weight_curves *plot = ag_arena_take(console_memory(), &arena, sizeof *plot + weight_count * sizeof(float));
    if (!plot) return;
    plot->owner = panel;
    plot->x_axis = axis_of_thresholds(panel, 0, PLOT_LEFT, PLOT_LEFT + PLOT_WIDTH);
    find_peaks(plot);
    sample_weights(plot);
    add_plot(plot);
    ag_arena_free(console_memory(), &arena);
}
