/* Draws a 1D tree: each motion's weight as a curve over the argument, with its name above its threshold. */
#include "base/maths.h"
#include "base/sort.h"
#include "panel.h"

enum { PLOT_LEFT = 58, PLOT_WIDTH = MAP_WIDTH - PLOT_LEFT - 30, PLOT_HEIGHT = 150, POINTER_HEIGHT = 16 };
/* A curve has a point at every half pixel, and one at each threshold, where it has a corner. */
enum { MOST_POINTS = 2 * PLOT_WIDTH + 1 + MOST_TREE_MOTIONS };

/* Where a motion has all the weight. The lengths are pixels. */
typedef struct peak {
    double x;
    double name_x, name_width; /* the middle of its name, and the room that the name takes */
    uint32_t motion;           /* its index in the tree */
} peak;

typedef struct curves {
    panel *owner;
    argument_axis x_axis;
    rectangle plot;
    peak peaks[MOST_TREE_MOTIONS]; /* from left to right */
    point points[MOST_POINTS];
    uint32_t point_count;
    float weights[]; /* the weight of every motion, for one point after another */
} curves;

/* This sorts peaks as well as points, since both start with their x. */
static bool is_further_left(const void *a, const void *b) { return *(const double *)a < *(const double *)b; }

static void find_peaks(curves *it) {
    const blend_tree *tree = &it->owner->tree;
    for (uint32_t i = 0; i < tree->motion_count; i++)
        it->peaks[i] = (peak){.x = axis_place(&it->x_axis.line, tree->motions[i].threshold[0]), .motion = i};
    ag_sort(it->peaks, tree->motion_count, sizeof(peak), is_further_left);
}

static void sample_weights(curves *it) {
    const uint32_t count = it->owner->tree.motion_count;
    for (int i = 0; i <= 2 * PLOT_WIDTH; i++) it->points[it->point_count++].x = PLOT_LEFT + i / 2.0;
    for (uint32_t i = 0; i < count; i++) it->points[it->point_count++].x = it->peaks[i].x;
    ag_sort(it->points, it->point_count, sizeof(point), is_further_left);
    for (uint32_t i = 0; i < it->point_count; i++) {
        evaluator_set(&it->owner->evaluator, 0, argument_at(&it->x_axis, it->points[i].x));
        evaluator_get_weights(&it->owner->evaluator, it->weights + i * count);
    }
}

static void add_weight_curve(curves *it, const axis *y_axis, uint32_t rank) {
    const uint32_t count = it->owner->tree.motion_count, motion = it->peaks[rank].motion;
    for (uint32_t i = 0; i < it->point_count; i++)
        it->points[i].y = axis_place(y_axis, it->weights[i * count + motion]);
    ag_text data = console_text();
    add_curve(&data, it->points, it->point_count, y_axis->start, AS_AREA);
    svg_path(it->owner->shapes, &data, "fill=\"%s\" fill-opacity=\".2\"", palette_colour(rank));
    add_curve(&data, it->points, it->point_count, y_axis->start, AS_LINE);
    svg_path(it->owner->shapes, &data, "fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-linejoin=\"round\"",
             palette_colour(rank));
}

/* Moves every `stride`th name sideways until none overlaps. It averages a pass from each side, to favour neither. */
static void spread_names(peak *peaks, int count, int stride) {
    double total = 0, before = 0, edge = PAGE_MARGIN;
    int i = 0;
    for (; i < count; i += stride) total += peaks[i].name_width;
    for (i = 0; i < count; i += stride) {
        peak *it = &peaks[i];
        const double left = ag_clamp(it->x - it->name_width / 2, edge, MAP_WIDTH - PAGE_MARGIN - (total - before));
        it->name_x = left + it->name_width / 2;
        edge = left + it->name_width;
        before += it->name_width;
    }
    edge = MAP_WIDTH - PAGE_MARGIN;
    while ((i -= stride) >= 0) {
        peak *it = &peaks[i];
        const double right = ag_clamp(it->x + it->name_width / 2, PAGE_MARGIN + before, edge);
        it->name_x = (it->name_x + right - it->name_width / 2) / 2;
        edge = right - it->name_width;
        before -= it->name_width;
    }
}

static label threshold_label(const curves *it, const peak *of) {
    return FORMAT_LABEL("%s", ag_format_float(it->owner->tree.motions[of->motion].threshold[0]).text);
}

/* Names are horizontal if they all fit, and otherwise vertical. Returns their height. */
static double size_names(curves *it, bool *is_vertical) {
    const uint32_t count = it->owner->tree.motion_count;
    double total = 0, widest = 0;
    for (peak *at = it->peaks; at < it->peaks + count; at++) {
        const double width = label_width(it->owner->names[at->motion].text);
        total += at->name_width = ag_max(width, label_width(threshold_label(it, at).text)) + 8;
        widest = ag_max(widest, width);
    }
    *is_vertical = total > MAP_WIDTH - 2 * PAGE_MARGIN;
    for (uint32_t i = 0; i < count && *is_vertical; i++) it->peaks[i].name_width = LINE_HEIGHT;
    return *is_vertical ? ceil(widest) : 2 * LINE_HEIGHT - 4;
}

static void add_name(const curves *it, uint32_t rank, bool is_vertical) {
    ag_text *shapes = it->owner->shapes;
    const peak *of = &it->peaks[rank];
    const char *name = it->owner->names[of->motion].text;
    const label threshold = threshold_label(it, of);
    const double y = it->plot.top - POINTER_HEIGHT;
    if (is_vertical) {
        svg_vertical_text(shapes, (point){of->name_x + 4, y}, "", name);
    } else {
        svg_text(shapes, (point){of->name_x, y - 12}, "middle", name);
        svg_text(shapes, (point){of->name_x, y}, "small dim middle", threshold.text);
    }
    svg_line(shapes, (point){of->name_x, y + 3}, (point){of->x, it->plot.top}, "pointer");
    svg_dot(shapes, (point){of->x, it->plot.top}, palette_colour(rank),
            FORMAT_LABEL("%s at %s", name, threshold.text).text);
}

static void add_plot(curves *it) {
    panel *owner = it->owner;
    const uint32_t count = owner->tree.motion_count, room = (MAP_WIDTH - 2 * PAGE_MARGIN) / LINE_HEIGHT;
    bool is_vertical;
    const double top = owner->y + size_names(it, &is_vertical) + POINTER_HEIGHT;
    const uint32_t stride = is_vertical ? 1 + (count - 1) / room : 1;
    spread_names(it->peaks, (int)count, (int)stride);

    it->plot = (rectangle){PLOT_LEFT, top, PLOT_LEFT + PLOT_WIDTH, top + PLOT_HEIGHT};
    const axis y_axis = {0, 1, it->plot.bottom, it->plot.top, false};
    add_left_ticks(owner->shapes, &y_axis, it->plot);
    add_bottom_ticks(owner->shapes, &it->x_axis.line, it->plot, "");
    for (uint32_t rank = 0; rank < count; rank++) add_weight_curve(it, &y_axis, rank);
    const bool is_limited = add_limits(owner->shapes, &it->x_axis, it->plot, false);
    for (uint32_t rank = 0; rank < count; rank += stride) add_name(it, rank, is_vertical);

    svg_vertical_text(owner->shapes, (point){PAGE_MARGIN + 10, top + PLOT_HEIGHT / 2.0}, "middle", "weight");
    owner->y = it->plot.bottom + 2 * LINE_HEIGHT + 2;
    svg_text(owner->shapes, (point){PLOT_LEFT + PLOT_WIDTH / 2.0, owner->y}, "middle",
             argument_label(&it->x_axis, PLOT_WIDTH).text);
    if (is_limited) add_remark(owner, LIMITS_REMARK);
    if (stride > 1) add_remark(owner, FORMAT_LABEL("One motion in %u is named.", (unsigned)stride).text);
}

void add_curves_panel(panel *it) {
    ag_arena arena = {0};
    const size_t weight_count = (size_t)MOST_POINTS * it->tree.motion_count;
    curves *plot = ag_arena_take(console_memory(), &arena, sizeof *plot + weight_count * sizeof(float));
    if (!plot) return;
    plot->owner = it;
    plot->x_axis = axis_of_thresholds(it, 0, PLOT_LEFT, PLOT_LEFT + PLOT_WIDTH);
    find_peaks(plot);
    sample_weights(plot);
    add_plot(plot);
    ag_arena_free(console_memory(), &arena);
}
