/* The blend algorithms. Each stores a raw weight for every motion of a tree, which kernel.h then scales. rows.h has
 * the formulas. */
#ifndef AG_BLEND_ALGORITHMS_H
#define AG_BLEND_ALGORITHMS_H

#include "blend/lanes.h"
#include "blend/polar.h"

/* The most that one motion can weigh in a tree that adds up. */
#define AG_LARGEST_WEIGHT 1000.0F
#define AG_ABOVE_ANY_WEIGHT 1e38F
/* Radians. It is a little short of pi, so that rounding leaves no weight to a motion straight behind the input. */
#define AG_STRAIGHT_BEHIND (AG_PI_FLOAT - 1e-6F)

AG_INLINE wide without_noise(wide weight) { return wide_above(weight, wide_set(AG_LEAST_BLEND)); }

AG_INLINE wide band_value(lanes view, size_t band, size_t column, wide u, wide v) {
    const size_t row = AG_ROW_BANDS + 2 * band;
    return wide_mul_add(u, lanes_row(view, row, column), wide_mul(v, lanes_row(view, row + 1, column)));
}

AG_INLINE wide weight_from_bands(lanes view, size_t column, wide u, wide v) {
    const size_t bands = view.is_group ? view.indices[column] : view.tree.most_bands;
    wide largest = band_value(view, 0, column, u, v);
    for (size_t band = 1; band < bands; band++) largest = wide_max(largest, band_value(view, band, column, u, v));
    return wide_sub(wide_set(1), largest);
}

/* A 1d tree is a cartesian one whose thresholds lie on a line. */
AG_INLINE void weigh_cartesian(lanes view) {
    const wide x = lanes_argument(view, view.tree.x_cell);
    const wide y = view.tree.algorithm == AG_BLEND_1D ? wide_set(0) : lanes_argument(view, view.tree.y_cell);
    for (size_t column = 0; column < view.tree.motions.count; column += lanes_step(view)) {
        const wide u = wide_sub(x, lanes_row(view, AG_ROW_U, column)),
                   v = wide_sub(y, lanes_row(view, AG_ROW_V, column));
        wide_store(lanes_column(view, column), without_noise(weight_from_bands(view, column, u, v)));
    }
}

typedef struct polar_input {
    wide x, y, length, angle; /* the angle is in radians */
    wide_mask at_origin;
    wide noise; /* a weight up to this becomes 0. At the origin every weight does */
} polar_input;

AG_INLINE polar_input read_polar_input(lanes view) {
    const wide x = lanes_argument(view, view.tree.x_cell), y = lanes_argument(view, view.tree.y_cell);
    const wide length = polar_length(x, y);
    const wide_mask at_origin = wide_less(length, wide_set(AG_LEAST_LENGTH));
    return (polar_input){x,         y,
                         length,    polar_angle(x, y),
                         at_origin, wide_select(at_origin, wide_set(AG_ABOVE_ANY_WEIGHT), wide_set(AG_LEAST_BLEND))};
}

/* Returns the raw weight of the centre. */
AG_INLINE wide weigh_directional(lanes view) {
    const polar_input input = read_polar_input(view);
    const wide zero = wide_set(0), one = wide_set(1), four = wide_set(4);
    wide from_origin = zero;
    /* The origin is the first motion, and gets its weight as the centre. */
    if (view.tree.has_origin) wide_store(lanes_column(view, 0), zero);
    for (size_t column = view.tree.has_origin; column < view.tree.motions.count; column += lanes_step(view)) {
        const wide turn = polar_turn(lanes_row(view, AG_ROW_V, column), input.angle);
        wide weight = weight_from_bands(view, column, wide_sub(input.length, lanes_row(view, AG_ROW_U, column)), turn);
        if (view.tree.has_origin) {
            /* The band from the origin to this motion. Lengths count relative to the pair's mean, so these two are
             * 2 apart, which gives the 4. The origin has no angle, so the input's stands in for it. */
            const wide spread = wide_mul_add(wide_mul(turn, turn), wide_set(view.tree.angle_squared), four);
            const wide along = wide_div(wide_mul(input.length, lanes_row(view, AG_ROW_REACH, column)), spread);
            from_origin = wide_max(from_origin, along);
            weight = wide_min(weight, along);
        }
        /* The weight fades to 0 over the last eighth of a turn, so that it does not jump where `turn` changes sign. */
        const wide behind = wide_max(wide_sub(wide_set(AG_STRAIGHT_BEHIND), wide_abs(turn)), zero);
        weight = wide_mul(weight, wide_min(wide_mul(behind, wide_set(4 / AG_PI_FLOAT)), one));
        wide_store(lanes_column(view, column), wide_above(weight, input.noise));
    }
    if (!view.tree.has_origin) return zero;
    return wide_select(input.at_origin, one, without_noise(wide_sub(one, lanes_largest(view, from_origin))));
}

AG_INLINE wide weight_in_sector(lanes view, uint32_t side, size_t column, const polar_input *input, wide alone) {
    const wide solved = wide_mul_add(input->x, lanes_row(view, side + AG_SIDE_X, column),
                                     wide_mul(input->y, lanes_row(view, side + AG_SIDE_Y, column)));
    return wide_mul_add(alone, lanes_row(view, side + AG_SIDE_ALONE, column), solved);
}

/* Outside its two sectors a motion's formulas go below 0, so there is no need to find the input's sector. */
AG_INLINE void weigh_simple(lanes view) {
    const polar_input input = read_polar_input(view);
    const wide zero = wide_set(0);
    for (size_t column = 0; column < view.tree.motions.count; column += lanes_step(view)) {
        const wide turn = polar_turn(lanes_row(view, AG_ROW_ANGLE, column), input.angle);
        const wide fade = wide_mul_add(wide_abs(turn), wide_set(-2 / AG_PI_FLOAT), wide_set(1));
        const wide alone = wide_mul(input.length, fade);
        const wide weight =
            wide_select(wide_less(turn, zero), weight_in_sector(view, AG_ROW_RIGHT, column, &input, alone),
                        weight_in_sector(view, AG_ROW_LEFT, column, &input, alone));
        wide_store(lanes_column(view, column), wide_above(weight, input.noise));
    }
}

/* It goes a motion at a time in both uses. For one instance, each store fills a whole vector with one weight, and the
 * next store overwrites all but the first lane of that. */
AG_INLINE void weigh_direct(lanes view) {
    wide largest = wide_set(1 / AG_LEAST_WEIGHT);
    /* The weights of nested trees multiply, so the bound allows for the tree's own weight. */
    if (view.tree.adds_up)
        largest = wide_div(wide_set(AG_LARGEST_WEIGHT), wide_max(lanes_weight(view, view.tree.motion), wide_set(1)));
    for (size_t column = 0; column < view.tree.motions.count; column++) {
        const wide weight = wide_min(lanes_variable(view, view.indices[column]), largest);
        wide_store(lanes_column(view, column), wide_above(weight, wide_set(AG_LEAST_WEIGHT)));
    }
}

#endif
