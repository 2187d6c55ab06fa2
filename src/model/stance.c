/* Finds how two skeletons stand: which way is up and forward, how long their legs are, and where the ground is. */
#include "model/retarget.h"

/* How well a turn must bring a skeleton that is no humanoid onto the other, as a cosine; and by how much it must beat
 * the next best. Otherwise the two are taken to stand the same way. */
#define MIN_TURN_FIT 0.9
#define MIN_TURN_LEAD 0.02
/* These three are fractions of a leg's length. A joint of a neutral pose may lie this far to one side. */
#define SYMMETRY_TOLERANCE 0.03
/* A leg counts as bent if that makes it shorter by this much. */
#define MIN_LEG_SLACK 0.03
/* A foot may reach this far below the ground. */
#define GROUND_TOLERANCE 0.005
/* The cosine of 20 degrees. */
#define MIN_UPRIGHT_COSINE 0.94

static bool both_have_pair(const ag_matches *matches, ag_limb_part part) {
    return ag_both_have(matches, ag_role_of(AG_SIDE_LEFT, part)) &&
           ag_both_have(matches, ag_role_of(AG_SIDE_RIGHT, part));
}

static bool has_legs(const ag_matches *matches) {
    return ag_both_have(matches, AG_ROLE_HIPS) && both_have_pair(matches, AG_PART_UPPER_LEG) &&
           both_have_pair(matches, AG_PART_LOWER_LEG);
}

static ag_vector middle_of(const ag_survey *survey, ag_joint a, ag_joint b) {
    return ag_scaled(ag_plus(ag_rest_position(survey, a), ag_rest_position(survey, b)), 0.5);
}

static ag_vector middle_of_part(const ag_survey *survey, ag_limb_part part) {
    return middle_of(survey, ag_limb_joint(survey, AG_SIDE_LEFT, part), ag_limb_joint(survey, AG_SIDE_RIGHT, part));
}

/* ---- Up and forward ---- */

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
    return ag_direction_or(ag_minus(middle_of_part(survey, top), middle_of_part(survey, AG_PART_LOWER_LEG)),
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
    const ag_limb_part top = both_have_pair(matches, AG_PART_UPPER_ARM) ? AG_PART_UPPER_ARM : AG_PART_UPPER_LEG;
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

/* Conventions differ by quarter turns. Anything less is a part of the pose, and must not tilt the ground. */
static ag_quaternion find_turn(const ag_matches *matches) {
    const covariance sum = has_legs(matches) ? compare_humanoids(matches) : compare_bones(matches);
    double best_fit = -1, second_fit = -1;
    uint32_t best = 0;
    for (uint32_t index = 0; index < AG_CUBE_ROTATIONS; index++) {
        const double fit = fit_of(&sum, ag_cube_rotation(index));
        second_fit = ag_max(second_fit, ag_min(fit, best_fit));
        if (fit > best_fit) best = index;
        best_fit = ag_max(fit, best_fit);
    }
    const bool is_clear = has_legs(matches) || (best_fit >= MIN_TURN_FIT && best_fit - second_fit >= MIN_TURN_LEAD);
    return ag_cube_rotation(is_clear ? best : 0);
}

/* ---- Legs ---- */

typedef struct leg_joints {
    ag_joint hip, knee, ankle; /* the ankle is the knee if the skeleton ends there */
} leg_joints;

static leg_joints leg_of(const ag_survey *survey, uint32_t side) {
    const ag_joint knee = ag_limb_joint(survey, side, AG_PART_LOWER_LEG), ankle = ag_bone_end(survey, knee);
    return (leg_joints){ag_limb_joint(survey, side, AG_PART_UPPER_LEG), knee, ankle == AG_NONE ? knee : ankle};
}

static bool has_ankles(const ag_survey *survey) {
    const leg_joints left = leg_of(survey, AG_SIDE_LEFT), right = leg_of(survey, AG_SIDE_RIGHT);
    return left.ankle != left.knee && right.ankle != right.knee;
}

static double mean_leg_length(const ag_survey *survey, bool with_shins) {
    double sum = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const leg_joints leg = leg_of(survey, side);
        sum += ag_length(ag_rest_offset(survey, leg.hip, leg.knee));
        if (with_shins) sum += ag_length(ag_rest_offset(survey, leg.knee, leg.ankle));
    }
    return sum / 2;
}

/* For a skeleton that is no humanoid, the limb that reaches lowest stands in for a leg, up to where it branches off. */
static void measure_lowest_limb(const ag_matches *matches, double *own, double *other) {
    const ag_survey *body = &matches->body;
    uint32_t *children = AG_POOL_TAKE(&matches->job->per_library, uint32_t, body->count);
    if (!children) return;
    ag_joint lowest = AG_NONE;
    for (uint32_t n = body->count; n--;) {
        const ag_joint id = ag_nth_joint(body, n), above = matches->of_body[id].above;
        if (matches->of_body[id].source == AG_NONE || !body->joints[id].is_bone || above == AG_NONE) continue;
        children[above]++;
        if (!children[id] && (lowest == AG_NONE || ag_rest_position(body, id).y < ag_rest_position(body, lowest).y))
            lowest = id;
    }
    for (ag_joint id = lowest, above; id != AG_NONE && (above = matches->of_body[id].above) != AG_NONE; id = above) {
        const ag_joint source = matches->of_body[id].source;
        if (*own > 0 && (children[above] > 1 || matches->library.joints[source].changes[AG_TRACK_TRANSLATION])) break;
        *own += ag_length(ag_rest_offset(body, above, id));
        *other += ag_length(ag_rest_offset(&matches->library, matches->of_body[above].source, source));
    }
}

/* ---- The rest poses ---- */

/* The forearms and hands may do as they like. */
static bool is_symmetric(const ag_survey *survey, double leg_length) {
    const leg_joints left = leg_of(survey, AG_SIDE_LEFT), right = leg_of(survey, AG_SIDE_RIGHT);
    const ag_vector centre = middle_of(survey, left.hip, right.hip),
                    across = ag_nearest_axis(ag_rest_offset(survey, right.hip, left.hip));
    for (uint32_t role = AG_ROLE_HIPS; role <= ag_role_of(AG_SIDE_LEFT, AG_PART_UPPER_ARM); role++) {
        const ag_joint joint = survey->roles[role],
                       partner = survey->roles[role < AG_TRUNK_ROLES ? role : role + AG_PART_COUNT];
        if (joint == AG_NONE || partner == AG_NONE) continue;
        const ag_vector mirrored =
            ag_plus(centre, ag_reflected(ag_minus(ag_rest_position(survey, partner), centre), across));
        if (!(ag_distance(mirrored, ag_rest_position(survey, joint)) <= 2 * SYMMETRY_TOLERANCE * leg_length))
            return false;
    }
    return true;
}

static ag_vector trunk_direction(const ag_survey *survey) {
    return ag_direction_or(
        ag_minus(middle_of_part(survey, AG_PART_UPPER_ARM), middle_of_part(survey, AG_PART_UPPER_LEG)), (ag_vector){0});
}

static bool are_neutral(const ag_matches *matches, double leg_length) {
    if (!is_symmetric(&matches->body, leg_length) || !is_symmetric(&matches->library, leg_length)) return false;
    return !both_have_pair(matches, AG_PART_UPPER_ARM) ||
           ag_dot(trunk_direction(&matches->body), trunk_direction(&matches->library)) >= MIN_UPRIGHT_COSINE;
}

static double height_of(const ag_survey *survey, ag_joint joint, ag_vector up) {
    return ag_dot(ag_rest_position(survey, joint), up);
}

static double lower_ankle_height(const ag_survey *survey, ag_vector up) {
    return ag_min(height_of(survey, leg_of(survey, AG_SIDE_LEFT).ankle, up),
                  height_of(survey, leg_of(survey, AG_SIDE_RIGHT).ankle, up));
}

static ag_vector up_of(const ag_survey *survey) {
    const leg_joints left = leg_of(survey, AG_SIDE_LEFT), right = leg_of(survey, AG_SIDE_RIGHT);
    return ag_nearest_axis(
        ag_minus(middle_of(survey, left.hip, right.hip), middle_of(survey, left.ankle, right.ankle)));
}

/* A symmetric bind pose stands in for a lopsided rest pose, with its feet as low as those were. */
static void prefer_symmetric_pose(const ag_matches *matches, ag_survey *survey) {
    const double leg_length = mean_leg_length(survey, true);
    if (is_symmetric(survey, leg_length)) return;
    const ag_survey bound = ag_survey_bind_pose(matches, survey);
    if (!is_symmetric(&bound, leg_length)) return;
    const ag_vector up = up_of(&bound);
    const double rise = lower_ankle_height(survey, up) - lower_ankle_height(&bound, up);
    const ag_joint hips = survey->roles[AG_ROLE_HIPS];
    for (ag_joint id = 0; id < survey->count; id++)
        if (id == hips || ag_is_below(survey, id, hips))
            bound.joints[id].rest.position = ag_plus_scaled(ag_rest_position(&bound, id), up, rise);
    *survey = bound;
}

/* The lower ankle is taken to stand on the ground, unless bent legs hold the feet above the plane through the origin.
 */
static double standing_ankle_height(const ag_survey *survey, const ag_stance *stance) {
    const double ankle = lower_ankle_height(survey, stance->up);
    const double slack = ankle - (ag_dot(middle_of_part(survey, AG_PART_UPPER_LEG), stance->up) - stance->leg_length);
    double lowest = ankle;
    for (uint32_t side = 0; side < 2; side++) {
        const ag_joint toes = ag_limb_joint(survey, side, AG_PART_TOES);
        if (toes != AG_NONE) lowest = ag_min(lowest, height_of(survey, toes, stance->up));
    }
    const bool hovers =
        slack > MIN_LEG_SLACK * stance->leg_length && lowest - slack > -GROUND_TOLERANCE * stance->leg_length;
    return hovers ? ankle - slack : ankle;
}

static void find_foot_points(const ag_matches *matches, ag_stance *stance) {
    const ag_survey *body = &matches->body, *library = &matches->library;
    const double height = standing_ankle_height(body, stance), source_height = standing_ankle_height(library, stance);
    for (uint32_t side = 0; side < 2; side++) {
        const ag_joint ankle = leg_of(body, side).ankle, source_ankle = leg_of(library, side).ankle;
        stance->feet[stance->foot_count++] = (ag_foot_point){ankle, source_ankle, height, source_height};
        if (!stance->is_neutral || !ag_both_have(matches, ag_role_of(side, AG_PART_TOES))) continue;
        const ag_joint toes = ag_limb_joint(body, side, AG_PART_TOES),
                       source_toes = ag_limb_joint(library, side, AG_PART_TOES);
        stance->feet[stance->foot_count++] =
            (ag_foot_point){toes, source_toes, height + ag_dot(ag_rest_offset(body, ankle, toes), stance->up),
                            source_height + ag_dot(ag_rest_offset(library, source_ankle, source_toes), stance->up)};
    }
}

static double ratio_of(double length, double source_length) {
    return length > 0 && source_length > 0 && isfinite(length / source_length) ? length / source_length : 1;
}

static ag_stance align_library(ag_matches *matches, double length, double source_length) {
    const double ratio = ratio_of(length, source_length);
    const ag_placement alignment = {.rotation = find_turn(matches), .scale = {ratio, ratio, ratio}};
    for (ag_joint id = 0; id < matches->library.count; id++)
        matches->library.joints[id].rest = ag_compose(&alignment, &matches->library.joints[id].rest);
    return (ag_stance){.alignment = alignment, .leg_length = length};
}

static ag_stance align_humanoids(ag_matches *matches) {
    ag_survey *body = &matches->body, *library = &matches->library;
    prefer_symmetric_pose(matches, body);
    prefer_symmetric_pose(matches, library);
    const bool with_shins = has_ankles(body) && has_ankles(library);
    ag_stance stance = align_library(matches, mean_leg_length(body, with_shins), mean_leg_length(library, with_shins));
    stance.up = up_of(body);
    stance.is_neutral = are_neutral(matches, stance.leg_length);
    if (with_shins && stance.leg_length > 0) find_foot_points(matches, &stance);
    return stance;
}

ag_stance ag_align_skeletons(ag_matches *matches) {
    if (has_legs(matches)) return align_humanoids(matches);
    double length = 0, source_length = 0;
    measure_lowest_limb(matches, &length, &source_length);
    return align_library(matches, length, source_length);
}
