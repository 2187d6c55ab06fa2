/* Makes random blend trees, and writes them as text. */
#include "support/random_tree.h"

static bool clashes(const tree *made, unsigned count, point added) {
    for (unsigned i = 0; i < count; i++) {
        const point other = made->thresholds[i];
        if (other.x == added.x && other.y == added.y) return true;
        const bool same_direction = other.x * added.y == other.y * added.x && other.x * added.x + other.y * added.y > 0;
        if (made->algorithm == BLEND_SIMPLE && same_direction) return true;
    }
    return false;
}

static double on_grid(dice *random, unsigned reach, double step) {
    return ((double)roll_below(random, 2 * reach + 1) - reach) * step;
}

/* A coarse grid gives the awkward layouts: motions that are opposite, in line, or on an axis. */
static point random_threshold(dice *random, const tree *made, bool coarse) {
    if (made->algorithm == BLEND_1D) return (point){on_grid(random, made->count + 8, 0.125), 0};
    const double x = coarse ? on_grid(random, 2, 1) : on_grid(random, 16, 0.125);
    const double y = coarse ? on_grid(random, 2, 1) : on_grid(random, 16, 0.125);
    return (point){x, y};
}

static void place_thresholds(dice *random, tree *made) {
    const bool coarse = made->count <= 10 && roll_percent(random, 50);
    const bool has_centre = roll_percent(random, 60);
    for (unsigned placed = has_centre; placed < made->count;) {
        const point added = random_threshold(random, made, coarse);
        if (!clashes(made, placed, added)) made->thresholds[placed++] = added;
    }
}

tree random_tree(dice *random, blend_algorithm algorithm, unsigned count) {
    static const double angle_scales[] = {1, 1, 0.5, 2};
    tree made = {.algorithm = algorithm, .count = count, .angle_scale = 1};
    for (unsigned i = 0; i < MAX_TREE_MOTIONS; i++) made.arguments[i] = roll_below(random, TREE_VARIABLES);
    if (algorithm == BLEND_DIRECT) {
        made.normalize = roll_percent(random, 40);
        return made;
    }
    if (made.arguments[1] == made.arguments[0]) made.arguments[1] = (made.arguments[0] + 1) % TREE_VARIABLES;
    if (algorithm == BLEND_DIRECTIONAL) made.angle_scale = ROLL_ONE_OF(random, angle_scales);
    place_thresholds(random, &made);
    return made;
}

unsigned random_motion_count(dice *random, bool wide) {
    static const unsigned wide_counts[] = {8, 9, 15, 16, 17, 24, 31, 32, 33, 47, 63, 64};
    return wide && roll_percent(random, 25) ? ROLL_ONE_OF(random, wide_counts) : 1 + roll_below(random, 7);
}

static void write_arguments(buffer *text, const tree *written, const unsigned *order) {
    if (written->algorithm == BLEND_1D) {
        buffer_printf(text, "argument: 'f%u', ", written->arguments[0]);
    } else if (written->algorithm == BLEND_DIRECT) {
        buffer_printf(text, "argument: [");
        for (unsigned i = 0; i < written->count; i++) buffer_printf(text, "'f%u', ", written->arguments[order[i]]);
        buffer_printf(text, "], ");
    } else {
        buffer_printf(text, "argument: ['f%u', 'f%u'], ", written->arguments[0], written->arguments[1]);
    }
}

static void write_thresholds(buffer *text, const tree *written, const unsigned *order) {
    buffer_printf(text, "thresholds: [");
    for (unsigned i = 0; i < written->count; i++) {
        const point threshold = written->thresholds[order[i]];
        if (written->algorithm == BLEND_1D)
            buffer_printf(text, "%g, ", threshold.x);
        else
            buffer_printf(text, "[%g, %g], ", threshold.x, threshold.y);
    }
    buffer_printf(text, "], ");
}

void write_tree_keys(buffer *text, const tree *written, const unsigned *order) {
    static const char *const names[] = {"1d", "direct", "freeform-cartesian", "freeform-directional",
                                        "simple-directional"};
    buffer_printf(text, "algorithm: '%s', ", names[written->algorithm]);
    write_arguments(text, written, order);
    if (written->algorithm != BLEND_DIRECT) write_thresholds(text, written, order);
    if (written->angle_scale != 1) buffer_printf(text, "angleScale: %g, ", written->angle_scale);
    if (written->normalize) buffer_printf(text, "normalize: true, ");
}

void order_motions(unsigned *order, unsigned count, dice *random) {
    for (unsigned i = 0; i < count; i++) {
        const unsigned place = random ? roll_below(random, i + 1) : i;
        order[i] = place == i ? i : order[place];
        order[place] = i;
    }
}
