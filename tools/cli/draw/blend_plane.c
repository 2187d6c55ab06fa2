/* Draws a 2D tree: the plane of its arguments in the colour of the heaviest motion, deeper where that weighs more. */
#include "base/maths.h"
#include "panel.h"

enum { PLOT_HEIGHT = 420 };

/* A motion's colour is painted once more above each of these weights. The first band covers all that it wins. */
static const float band_weights[] = {0, 0.5F, 0.7F, 0.9F};
#define BAND_OPACITY "fill-opacity=\".2\""
/* A motion must lead by this much, so that rounding does not decide a tie. */
#define LEAST_LEAD 1e-5F

typedef struct blend_plane {
    blend_panel *owner;
    argument_axis x_axis, y_axis;
    rectangle plot;
    labelled_point points[MOST_LABELLED_POINTS];
    uint32_t colours[MOST_LABELLED_POINTS];         /* each motion's index in the palette */
    float heaviest[FIELD_SIZE], second[FIELD_SIZE]; /* the two largest weights at each point of the field */
    float field[FIELD_SIZE];                        /* above 0 within the band that is being drawn */
    float weights[];                                /* the weight of every motion, for one point after another */
} blend_plane;

static void lay_out(blend_plane *plane) {
    const double top = plane->owner->y;
    plane->y_axis = axis_of_thresholds(plane->owner, 1, top + PLOT_HEIGHT, top);
    const double left = PAGE_MARGIN + LINE_HEIGHT + left_ticks_width(&plane->y_axis.line);
    plane->plot = (rectangle){left, top, MAP_WIDTH - PAGE_MARGIN, top + PLOT_HEIGHT};
    plane->x_axis = axis_of_thresholds(plane->owner, 0, left, plane->plot.right);
    for (uint32_t i = 0; i < plane->owner->tree.motion_count; i++) {
        const float *at = plane->owner->tree.motions[i].threshold;
        plane->points[i] =
            (labelled_point){{axis_place(&plane->x_axis.line, at[0]), axis_place(&plane->y_axis.line, at[1])},
                             plane->owner->names[i].text,
                             FORMAT_LABEL("%s, %s", ag_format_float(at[0]).text, ag_format_float(at[1]).text)};
    }
}

/* Once the palette runs out, a motion gets the colour whose nearest use is furthest away. */
static uint32_t choose_colour(const blend_plane *plane, uint32_t motion) {
    if (motion < COLOUR_COUNT) return motion;
    double nearest[COLOUR_COUNT];
    for (uint32_t i = 0; i < motion; i++) {
        const point gap = {plane->points[i].dot.x - plane->points[motion].dot.x,
                           plane->points[i].dot.y - plane->points[motion].dot.y};
        const double distance = gap.x * gap.x + gap.y * gap.y;
        nearest[plane->colours[i]] = i < COLOUR_COUNT ? distance : ag_min(nearest[plane->colours[i]], distance);
    }
    uint32_t best = 0;
    for (uint32_t colour = 1; colour < COLOUR_COUNT; colour++)
        if (nearest[colour] > nearest[best]) best = colour;
    return best;
}

static void sample_weights(blend_plane *plane, int index) {
    const uint32_t count = plane->owner->tree.motion_count;
    const point at = field_point(plane->plot, index % FIELD_SIDE, index / FIELD_SIDE);
    float *weights = plane->weights + (size_t)index * count;
    evaluator_set(&plane->owner->evaluator, 0, argument_at(&plane->x_axis, at.x));
    evaluator_set(&plane->owner->evaluator, 1, argument_at(&plane->y_axis, at.y));
    evaluator_get_weights(&plane->owner->evaluator, weights);
    for (uint32_t i = 0; i < count; i++) {
        plane->second[index] = ag_max_float(plane->second[index], ag_min_float(plane->heaviest[index], weights[i]));
        plane->heaviest[index] = ag_max_float(plane->heaviest[index], weights[i]);
    }
}

/* Paints the region in which the motion weighs more than `least`, and more than every other. */
static void add_band(blend_plane *plane, uint32_t motion, float least) {
    for (size_t i = 0; i < FIELD_SIZE; i++) {
        const float weight = plane->weights[i * plane->owner->tree.motion_count + motion];
        const float best_other = weight == plane->heaviest[i] ? plane->second[i] : plane->heaviest[i];
        plane->field[i] = weight - ag_max_float(best_other, least) - LEAST_LEAD;
    }
    ag_text data = console_text();
    add_contour(&data, plane->field, plane->plot);
    svg_path(plane->owner->shapes, &data, "%sfill=\"%s\" " BAND_OPACITY, least > 0 ? "" : "class=\"edged\" ",
             palette_colour(plane->colours[motion]));
}

static void add_legend(blend_panel *panel) {
    enum { FIRST_SWATCH_X = 170, SWATCH_SPACING = 80, SWATCH_RISE = 9, WORDS_INDENT = 21, GAP_ABOVE = 6 };
    panel->y += LINE_HEIGHT + GAP_ABOVE;
    svg_text(panel->shapes, (point){PAGE_MARGIN, panel->y}, "small dim", "Weight of the heaviest motion:");
    for (size_t band = 0; band < AG_COUNT(band_weights); band++) {
        const double left = FIRST_SWATCH_X + SWATCH_SPACING * (double)band;
        for (size_t pass = 0; pass <= band; pass++)
            ag_text_printf(panel->shapes, "<path fill=\"#6f83a3\" " BAND_OPACITY " d=\"M%g %gh16v11h-16z\"/>\n", left,
                           panel->y - SWATCH_RISE);
        const label words = FORMAT_LABEL(band ? "over %g" : "up to %g", (double)band_weights[band ? band : 1]);
        svg_text(panel->shapes, (point){left + WORDS_INDENT, panel->y}, "small dim", words.text);
    }
    svg_text(panel->shapes, (point){MAP_WIDTH - PAGE_MARGIN, panel->y}, "small dim end", "blank: a tie");
}

static void add_numbered_names(const blend_plane *plane) {
    enum { COLUMNS = 3, COLUMN_WIDTH = (MAP_WIDTH - 2 * PAGE_MARGIN) / COLUMNS, NUMBER_WIDTH = 18 };
    enum { NUMBER_GAP = 5, GAP_ABOVE = 7 };
    blend_panel *owner = plane->owner;
    const uint32_t rows = (owner->tree.motion_count + COLUMNS - 1) / COLUMNS;
    for (uint32_t i = 0; i < owner->tree.motion_count; i++) {
        const uint32_t column = i / rows;
        const point at = {PAGE_MARGIN + NUMBER_WIDTH + column * COLUMN_WIDTH,
                          owner->y + GAP_ABOVE + (i % rows + 1) * LINE_HEIGHT};
        const label entry = make_label((COLUMN_WIDTH - NUMBER_WIDTH) / SMALL_TYPE, "%s (%s)", plane->points[i].name,
                                       plane->points[i].detail.text);
        svg_text(owner->shapes, (point){at.x - NUMBER_GAP, at.y}, "small dim end",
                 FORMAT_LABEL("%u", (unsigned)i + 1).text);
        svg_text(owner->shapes, at, "small", entry.text);
    }
    owner->y += GAP_ABOVE + rows * LINE_HEIGHT;
}

static void add_plot(blend_plane *plane) {
    blend_panel *owner = plane->owner;
    const uint32_t count = owner->tree.motion_count;
    add_left_ticks(owner->shapes, &plane->y_axis.line, plane->plot);
    add_bottom_ticks(owner->shapes, &plane->x_axis.line, plane->plot, "");
    add_axis_titles(owner, plane->plot, &plane->x_axis, argument_label(&plane->y_axis, PLOT_HEIGHT).text);
    svg_rectangle(owner->shapes, plane->plot, "veil");
    for (uint32_t motion = 0; motion < count; motion++) {
        plane->colours[motion] = choose_colour(plane, motion);
        for (size_t band = 0; band < AG_COUNT(band_weights); band++) add_band(plane, motion, band_weights[band]);
    }
    const bool is_narrowed = add_limits(owner->shapes, &plane->x_axis, plane->plot, false);
    const bool is_lowered = add_limits(owner->shapes, &plane->y_axis, plane->plot, true);
    svg_rectangle(owner->shapes, plane->plot, "grid");
    const bool is_numbered = add_point_labels(owner->shapes, plane->points, count, plane->plot);
    for (uint32_t i = 0; i < count; i++)
        svg_dot(owner->shapes, plane->points[i].dot, palette_colour(plane->colours[i]),
                FORMAT_LABEL("%s at %s", plane->points[i].name, plane->points[i].detail.text).text);
    add_legend(owner);
    if (is_narrowed || is_lowered) add_remark(owner, LIMITS_REMARK);
    if (is_numbered) add_numbered_names(plane);
}

void add_plane_panel(blend_panel *panel) {
    ag_arena arena = {0};
    const size_t weight_count = (size_t)FIELD_SIZE * panel->tree.motion_count;
    blend_plane *map = ag_arena_take(console_memory(), &arena, sizeof *map + weight_count * sizeof(float));
    if (!map) return;
    map->owner = panel;
    lay_out(map);
    for (int i = 0; i < FIELD_SIZE; i++) sample_weights(map, i);
    add_plot(map);
    ag_arena_free(console_memory(), &arena);
}
