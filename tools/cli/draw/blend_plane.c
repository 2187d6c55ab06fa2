/* A 2D tree: the plane of its arguments, in the colour of the heaviest motion, and deeper the more that weighs. */
#include "base/maths.h"
#include "contour.h"
#include "panel.h"
#include "tags.h"

enum { PLOT_HEIGHT = 420 };

/* Each band is a further coat of the colour. The first covers all that the motion wins. */
static const float band_weights[] = {0, 0.5F, 0.7F, 0.9F};
#define COAT "fill-opacity=\".2\""

typedef struct plane {
    panel *owner;
    argument_axis across, up;
    rectangle plot;
    tag tags[MOST_TAGS];
    uint32_t colours[MOST_TAGS];
    float heaviest[FIELD_SIZE], second[FIELD_SIZE], field[FIELD_SIZE];
    float weights[]; /* for each point, each motion's */
} plane;

static void lay_out(plane *it) {
    it->across = axis_of_thresholds(it->owner, 0);
    it->up = axis_of_thresholds(it->owner, 1);
    it->up.line.end = it->plot.top = it->owner->y;
    it->up.line.start = it->plot.bottom = it->plot.top + PLOT_HEIGHT;
    it->across.line.start = it->plot.left = PAGE_MARGIN + LINE_HEIGHT + left_ticks_width(&it->up.line);
    it->across.line.end = it->plot.right = MAP_WIDTH - PAGE_MARGIN;
    for (uint32_t i = 0; i < it->owner->tree.motion_count; i++) {
        const float *at = it->owner->tree.motions[i].threshold;
        it->tags[i] =
            (tag){{axis_place(&it->across.line, at[0]), axis_place(&it->up.line, at[1])},
                  it->owner->names[i].text,
                  make_label(WIDEST_LABEL, "%s, %s", ag_format_float(at[0]).text, ag_format_float(at[1]).text)};
    }
}

/* Once the colours run out, the one whose nearest use is furthest away. */
static uint32_t choose_colour(const plane *it, uint32_t motion) {
    if (motion < COLOUR_COUNT) return motion;
    double nearest[COLOUR_COUNT];
    for (uint32_t i = 0; i < motion; i++) {
        const point gap = {it->tags[i].dot.x - it->tags[motion].dot.x, it->tags[i].dot.y - it->tags[motion].dot.y};
        const double distance = gap.x * gap.x + gap.y * gap.y;
        nearest[it->colours[i]] = i < COLOUR_COUNT ? distance : ag_min(nearest[it->colours[i]], distance);
    }
    uint32_t best = 0;
    for (uint32_t colour = 1; colour < COLOUR_COUNT; colour++)
        if (nearest[colour] > nearest[best]) best = colour;
    return best;
}

static void measure(plane *it, int index) {
    const uint32_t count = it->owner->tree.motion_count;
    const point at = field_point(it->plot, index % FIELD_SIDE, index / FIELD_SIDE);
    float *weights = it->weights + (size_t)index * count;
    probe_set(&it->owner->scales, 0, argument_at(&it->across, at.x));
    probe_set(&it->owner->scales, 1, argument_at(&it->up, at.y));
    probe_weigh(&it->owner->scales, weights);
    for (uint32_t i = 0; i < count; i++) {
        it->second[index] = ag_max_float(it->second[index], ag_min_float(it->heaviest[index], weights[i]));
        it->heaviest[index] = ag_max_float(it->heaviest[index], weights[i]);
    }
}

/* Where the motion outweighs both `least` and every other. */
static void add_band(plane *it, uint32_t motion, float least) {
    for (size_t i = 0; i < FIELD_SIZE; i++) {
        const float weight = it->weights[i * it->owner->tree.motion_count + motion];
        const float rival = weight == it->heaviest[i] ? it->second[i] : it->heaviest[i];
        it->field[i] = weight - ag_max_float(rival, least) - 1e-5F; /* rounding must not decide a tie */
    }
    ag_text data = console_text();
    add_contour(&data, it->field, it->plot);
    svg_path(it->owner->shapes, &data, "%sfill=\"%s\" " COAT, least > 0 ? "" : "class=\"edged\" ",
             palette_colour(it->colours[motion]));
}

static void add_key(panel *it) {
    it->y += LINE_HEIGHT + 6;
    svg_text(it->shapes, (point){PAGE_MARGIN, it->y}, "small dim", "Weight of the heaviest motion:");
    for (size_t band = 0; band < AG_COUNT(band_weights); band++) {
        const double left = 170 + 80 * (double)band;
        for (size_t coat = 0; coat <= band; coat++)
            ag_text_printf(it->shapes, "<path fill=\"#6f83a3\" " COAT " d=\"M%g %gh16v11h-16z\"/>\n", left, it->y - 9);
        const label words =
            make_label(WIDEST_LABEL, band ? "over %g" : "up to %g", (double)band_weights[band ? band : 1]);
        svg_text(it->shapes, (point){left + 21, it->y}, "small dim", words.text);
    }
    svg_text(it->shapes, (point){MAP_WIDTH - PAGE_MARGIN, it->y}, "small dim end", "blank: a tie");
}

static void add_numbered_names(const plane *it) {
    enum { COLUMNS = 3, COLUMN_WIDTH = (MAP_WIDTH - 2 * PAGE_MARGIN) / COLUMNS, NUMBER_WIDTH = 18 };
    panel *owner = it->owner;
    const uint32_t rows = (owner->tree.motion_count + COLUMNS - 1) / COLUMNS;
    for (uint32_t i = 0; i < owner->tree.motion_count; i++) {
        const uint32_t column = i / rows;
        const point at = {PAGE_MARGIN + NUMBER_WIDTH + column * COLUMN_WIDTH, owner->y + 22 + i % rows * LINE_HEIGHT};
        const label entry = make_label((COLUMN_WIDTH - NUMBER_WIDTH) / SMALL_TYPE, "%s (%s)", it->tags[i].name,
                                       it->tags[i].detail.text);
        svg_text(owner->shapes, (point){at.x - 5, at.y}, "small dim end",
                 make_label(WIDEST_LABEL, "%u", (unsigned)i + 1).text);
        svg_text(owner->shapes, at, "small", entry.text);
    }
    owner->y += 7 + rows * LINE_HEIGHT;
}

static void add_axes(const plane *it) {
    ag_text *shapes = it->owner->shapes;
    const rectangle plot = it->plot;
    add_left_ticks(shapes, &it->up.line, plot);
    add_bottom_ticks(shapes, &it->across.line, plot, "");
    svg_upright_text(shapes, (point){PAGE_MARGIN + 10, (plot.top + plot.bottom) / 2}, "middle",
                     argument_label(&it->up, PLOT_HEIGHT).text);
    it->owner->y = plot.bottom + 2 * LINE_HEIGHT + 2;
    svg_text(shapes, (point){(plot.left + plot.right) / 2, it->owner->y}, "middle",
             argument_label(&it->across, plot.right - plot.left).text);
}

static void add_plot(plane *it) {
    panel *owner = it->owner;
    const uint32_t count = owner->tree.motion_count;
    add_axes(it);
    svg_rectangle(owner->shapes, it->plot, "veil");
    for (uint32_t motion = 0; motion < count; motion++) {
        it->colours[motion] = choose_colour(it, motion);
        for (size_t band = 0; band < AG_COUNT(band_weights); band++) add_band(it, motion, band_weights[band]);
    }
    const bool is_narrowed = add_limits(owner->shapes, &it->across, it->plot, false);
    const bool is_lowered = add_limits(owner->shapes, &it->up, it->plot, true);
    svg_rectangle(owner->shapes, it->plot, "grid");
    const bool is_numbered = add_tags(owner->shapes, it->tags, count, it->plot);
    for (uint32_t i = 0; i < count; i++)
        svg_dot(owner->shapes, it->tags[i].dot, palette_colour(it->colours[i]),
                make_label(WIDEST_LABEL, "%s at %s", it->tags[i].name, it->tags[i].detail.text).text);
    add_key(owner);
    if (is_narrowed || is_lowered) add_remark(owner, LIMITS_REMARK);
    if (is_numbered) add_numbered_names(it);
}

void add_plane_panel(panel *it) {
    ag_arena arena = {0};
    const size_t weight_count = (size_t)FIELD_SIZE * it->tree.motion_count;
    plane *map = ag_arena_take(console_memory(), &arena, sizeof *map + weight_count * sizeof(float));
    if (!map) return;
    map->owner = it;
    lay_out(map);
    for (int i = 0; i < FIELD_SIZE; i++) measure(map, i);
    add_plot(map);
    ag_arena_free(console_memory(), &arena);
}
