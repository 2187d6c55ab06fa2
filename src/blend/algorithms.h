/* Each algorithm's weights before they are scaled. One returns what it gives to the centre besides. */
#ifndef AG_BLEND_ALGORITHMS_H
#define AG_BLEND_ALGORITHMS_H

#include "blend/lanes.h"
#include "blend/polar.h"

/* Of one motion in a tree that adds up. */
#define AG_LARGEST_WEIGHT 1000.0F

AG_INLINE wide without_noise(wide weight) { return wide_above(weight, wide_set(AG_LEAST_BLEND)); }

AG_INLINE wide along_band(lanes it, size_t band, size_t column, wide u, wide v) {
    const size_t row = AG_ROW_BANDS + 2 * band;
    return wide_mul_add(u, lanes_row(it, row, column), wide_mul(v, lanes_row(it, row + 1, column)));
}

AG_INLINE wide within_bands(lanes it, size_t column, wide u, wide v) {
    const size_t bands = it.across ? it.indices[column] : it.tree.most_bands;
    wide furthest = along_band(it, 0, column, u, v);
    for (size_t band = 1; band < bands; band++) furthest = wide_max(furthest, along_band(it, band, column, u, v));
    return wide_sub(wide_set(1), furthest);
}

/* A 1d tree is one of these, with its thresholds on a line. */
AG_INLINE void weigh_cartesian(lanes it) {
    const wide x = lanes_argument(it, it.tree.x_slot);
    const wide y = it.tree.algorithm == AG_BLEND_1D ? wide_set(0) : lanes_argument(it, it.tree.y_slot);
    for (size_t column = 0; column < it.tree.motions.count; column += lanes_step(it)) {
        const wide u = wide_sub(x, lanes_row(it, AG_ROW_U, column)), v = wide_sub(y, lanes_row(it, AG_ROW_V, column));
        wide_store(lanes_column(it, column), without_noise(within_bands(it, column, u, v)));
    }
}

typedef struct polar_input {
    wide x, y, length, angle;
    wide_mask at_origin;
    wide noise; /* a weight up to this counts as 0: at the origin, any */
} polar_input;

AG_INLINE polar_input read_polar_input(lanes it) {
    const wide x = lanes_argument(it, it.tree.x_slot), y = lanes_argument(it, it.tree.y_slot);
    const wide length = polar_length(x, y);
    const wide_mask at_origin = wide_less(length, wide_set(AG_LEAST_LENGTH));
    return (polar_input){
        x, y, length, polar_angle(x, y), at_origin, wide_select(at_origin, wide_set(1e38F), wide_set(AG_LEAST_BLEND))};
}

AG_INLINE wide weigh_directional(lanes it) {
    const polar_input input = read_polar_input(it);
    const wide zero = wide_set(0), one = wide_set(1), four = wide_set(4);
    wide from_origin = zero;
    /* The origin is the first motion, and gets its weight as the centre. */
    if (it.tree.has_origin) wide_store(lanes_column(it, 0), zero);
    for (size_t column = it.tree.has_origin; column < it.tree.motions.count; column += lanes_step(it)) {
        const wide turn = polar_turn(lanes_row(it, AG_ROW_V, column), input.angle);
        wide weight = within_bands(it, column, wide_sub(input.length, lanes_row(it, AG_ROW_U, column)), turn);
        if (it.tree.has_origin) {
            /* How far the input is along the band from the origin to this motion. */
            const wide spread = wide_mul_add(wide_mul(turn, turn), wide_set(it.tree.angle_squared), four);
            const wide along = wide_div(wide_mul(input.length, lanes_row(it, AG_ROW_REACH, column)), spread);
            from_origin = wide_max(from_origin, along);
            weight = wide_min(weight, along);
        }
        /* A little short of pi, so that rounding leaves no weight to a motion straight behind. */
        const wide behind = wide_max(wide_sub(wide_set(AG_PI_FLOAT - 1e-6F), wide_abs(turn)), zero);
        weight = wide_mul(weight, wide_min(wide_mul(behind, wide_set(4 / AG_PI_FLOAT)), one));
        wide_store(lanes_column(it, column), wide_above(weight, input.noise));
    }
    if (!it.tree.has_origin) return zero;
    return wide_select(input.at_origin, one, without_noise(wide_sub(one, lanes_largest(it, from_origin))));
}

AG_INLINE wide within_sector(lanes it, uint32_t side, size_t column, const polar_input *input, wide alone) {
    const wide solved = wide_mul_add(input->x, lanes_row(it, side + AG_SIDE_X, column),
                                     wide_mul(input->y, lanes_row(it, side + AG_SIDE_Y, column)));
    return wide_mul_add(alone, lanes_row(it, side + AG_SIDE_ALONE, column), solved);
}

/* Beyond a motion's two sectors its formulas go below 0, so there is no need to find the input's sector. */
AG_INLINE void weigh_simple(lanes it) {
    const polar_input input = read_polar_input(it);
    const wide zero = wide_set(0);
    for (size_t column = 0; column < it.tree.motions.count; column += lanes_step(it)) {
        const wide turn = polar_turn(lanes_row(it, AG_ROW_ANGLE, column), input.angle);
        const wide fade = wide_mul_add(wide_abs(turn), wide_set(-2 / AG_PI_FLOAT), wide_set(1));
        const wide alone = wide_mul(input.length, fade);
        const wide weight = wide_select(wide_less(turn, zero), within_sector(it, AG_ROW_RIGHT, column, &input, alone),
                                        within_sector(it, AG_ROW_LEFT, column, &input, alone));
        wide_store(lanes_column(it, column), wide_above(weight, input.noise));
    }
}

/* A motion at a time in both uses: where motions are in the lanes, each store overwrites the last one's spill. */
AG_INLINE void weigh_direct(lanes it) {
    wide largest = wide_set(1 / AG_LEAST_WEIGHT);
    /* The weights of nested trees multiply, so the bound allows for the tree's own weight. */
    if (it.tree.adds_up)
        largest = wide_div(wide_set(AG_LARGEST_WEIGHT), wide_max(lanes_weight(it, it.tree.motion), wide_set(1)));
    for (size_t column = 0; column < it.tree.motions.count; column++) {
        const wide weight = wide_min(lanes_variable(it, it.indices[column]), largest);
        wide_store(lanes_column(it, column), wide_above(weight, wide_set(AG_LEAST_WEIGHT)));
    }
}

#endif
