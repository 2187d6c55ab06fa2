/* Finds the turn that makes a library's skeleton stand and face as the body does. Conventions differ by quarter turns,
 * so it is the best of those. Anything less is a part of the pose, and must not tilt the ground. */
#include "model/retarget.h"

/* How well a turn must bring a skeleton that is no humanoid onto the other, as a cosine; and by how much it must beat
 * the next best. Otherwise the two are taken to stand the same way. */
#define MIN_TURN_FIT 0.9
#define MIN_TURN_LEAD 0.02

/* The covariance of pairs of vectors, one from each skeleton. Row `i` goes with the library's axis `i`. */
typedef struct covariance {
    ag_vector rows[3];
    double own_spread, other_spread; /* sums of squared lengths */
} covariance;

static void add_vectors(covariance *sum, ag_vector own, ag_vector other) {
    for (size_t i = 0; i < 3; i++) sum->rows[i] = ag_plus_scaled(sum->rows[i], own, ag_dot(other, ag_unit_axis(i)));
    sum->own_spread += ag_dot(own, own);
    sum->other_spread += ag_dot(other, other);
}

/* `top` is the highest pair of limbs that both skeletons have. */
static ag_vector upwards(const ag_survey *survey, ag_limb_part top) {
    return ag_direction_or(ag_minus(ag_middle_of_pair(survey, top), ag_middle_of_pair(survey, AG_PART_LOWER_LEG)),
                           (ag_vector){0});
}

static ag_vector leftwards(const ag_survey *survey, ag_limb_part top) {
    const ag_vector hips = ag_rest_offset(survey, ag_limb_joint(survey, AG_SIDE_RIGHT, AG_PART_UPPER_LEG),
                                          ag_limb_joint(survey, AG_SIDE_LEFT, AG_PART_UPPER_LEG));
    const ag_vector higher =
        ag_rest_offset(survey, ag_limb_joint(survey, AG_SIDE_RIGHT, top), ag_limb_joint(survey, AG_SIDE_LEFT, top));
    return ag_direction_or(ag_plus(hips, higher), (ag_vector){0});
}

static covariance compare_humanoids(const ag_matches *matches) {
    const ag_limb_part top = ag_both_have_pair(matches, AG_PART_UPPER_ARM) ? AG_PART_UPPER_ARM : AG_PART_UPPER_LEG;
    covariance sum = {0};
    add_vectors(&sum, upwards(&matches->body, top), upwards(&matches->library, top));
    add_vectors(&sum, leftwards(&matches->body, top), leftwards(&matches->library, top));
    return sum;
}

static covariance compare_bones(const ag_matches *matches) {
    covariance sum = {0};
    for (ag_joint id = 0; id < matches->body.count; id++) {
        const ag_body_match *match = &matches->of_body[id];
        if (match->source == AG_NONE || match->above == AG_NONE || !matches->body.joints[id].is_bone) continue;
        add_vectors(&sum, ag_rest_offset(&matches->body, match->above, id),
                    ag_rest_offset(&matches->library, matches->of_body[match->above].source, match->source));
    }
    return sum;
}

/* It is 1 for a turn that brings the library's vectors exactly onto the body's. */
static double fit_of(const covariance *sum, ag_quaternion turn) {
    const double spread = sqrt(sum->own_spread * sum->other_spread);
    double fit = 0;
    for (size_t i = 0; i < 3; i++) fit += ag_dot(sum->rows[i], ag_rotate(turn, ag_unit_axis(i)));
    return spread > 0 ? fit / spread : 0;
}

ag_quaternion ag_find_turn(const ag_matches *matches) {
    const covariance sum = ag_both_have_legs(matches) ? compare_humanoids(matches) : compare_bones(matches);
    double best_fit = -1, second_fit = -1;
    uint32_t best = 0;
    for (uint32_t index = 0; index < AG_CUBE_ROTATIONS; index++) {
        const double fit = fit_of(&sum, ag_cube_rotation(index));
        second_fit = ag_max(second_fit, ag_min(fit, best_fit));
        if (fit > best_fit) best = index;
        best_fit = ag_max(fit, best_fit);
    }
    const bool is_clear =
        ag_both_have_legs(matches) || (best_fit >= MIN_TURN_FIT && best_fit - second_fit >= MIN_TURN_LEAD);
    return ag_cube_rotation(is_clear ? best : 0);
}
