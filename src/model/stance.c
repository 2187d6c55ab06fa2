/* Finds how two skeletons stand: which way is up and forward, how long their legs are, and where the ground is. */
#include "model/retarget.h"

/* How well a turn must bring a skeleton that is no humanoid onto the other, as a cosine; and by how much it must beat
 * the next best. Otherwise the two are taken to stand the same way. */
#define MIN_TURN_FIT 0.9
#define MIN_TURN_LEAD 0.02
/* Fractions of a leg's length: how lopsided a neutral pose may be, and how far a bent leg must lift a foot to count. */
#define SYMMETRY_TOLERANCE 0.03
#define MIN_LEG_SLACK 0.03
/* The cosine of 20 degrees. */
#define MIN_UPRIGHT_COSINE 0.94

enum { QUARTER_TURNS = 4, CUBE_FACES = 6 };

static bool both_have_pair(const ag_matches *matches, ag_limb_part part) {
    return ag_both_have(matches, ag_role_of(AG_SIDE_LEFT, part)) &&
           ag_both_have(matches, ag_role_of(AG_SIDE_RIGHT, part));
}

static bool has_legs(const ag_matches *matches) {
    return ag_both_have(matches, AG_ROLE_HIPS) && both_have_pair(matches, AG_PART_UPPER_LEG) &&
           both_have_pair(matches, AG_PART_LOWER_LEG);
}

/* ---- Up and forward ---- */

/* The library's joint that should lie where this one does, or AG_NONE. Of a humanoid, only the joints count that
 * any rest pose leaves about in place. */
static ag_joint landmark_of(const ag_matches *matches, ag_joint joint) {
    const uint32_t role = matches->body.joints[joint].role, part = ag_part_of(role);
    if (!has_legs(matches)) return matches->body.joints[joint].is_bone ? matches->of_body[joint].source : AG_NONE;
    const bool is_landmark = role == AG_ROLE_HIPS || role == AG_ROLE_CHEST || role == AG_ROLE_HEAD ||
                             part == AG_PART_UPPER_LEG || part == AG_PART_LOWER_LEG || part == AG_PART_UPPER_ARM;
    return is_landmark ? matches->library.roles[role] : AG_NONE;
}

/* Fills in the covariance of the landmarks, scaled so that the best that a turn can score is 1. Row `i` goes with the
 * library's axis `i`. */
static void correlate(const ag_matches *matches, ag_vector rows[3]) {
    ag_vector own_sum = {0}, other_sum = {0};
    double count = 0, own_spread = 0, other_spread = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (ag_joint id = 0; id < matches->body.count; id++) {
            const ag_joint source = landmark_of(matches, id);
            if (source == AG_NONE) continue;
            const ag_vector position = ag_rest_position(&matches->body, id),
                            source_position = ag_rest_position(&matches->library, source);
            if (pass == 0) {
                own_sum = ag_plus(own_sum, position);
                other_sum = ag_plus(other_sum, source_position);
                count++;
                continue;
            }
            const ag_vector own = ag_plus_scaled(position, own_sum, -1 / count),
                            other = ag_plus_scaled(source_position, other_sum, -1 / count);
            for (size_t i = 0; i < 3; i++) rows[i] = ag_plus_scaled(rows[i], own, ag_dot(other, ag_unit_axis(i)));
            own_spread += ag_dot(own, own);
            other_spread += ag_dot(other, other);
        }
    }
    const double spread = sqrt(own_spread * other_spread);
    for (size_t i = 0; i < 3; i++) rows[i] = ag_scaled(rows[i], spread > 0 ? 1 / spread : 0);
}

/* One of the 24 rotations that take axes to axes. The first is the identity. */
static ag_quaternion cube_rotation(uint32_t index) {
    const uint32_t face = index / QUARTER_TURNS;
    const ag_quaternion tilt = face < QUARTER_TURNS
                                   ? ag_axis_angle(ag_unit_axis(0), face * AG_PI / 2)
                                   : ag_axis_angle(ag_unit_axis(2), face == QUARTER_TURNS ? AG_PI / 2 : -AG_PI / 2);
    return ag_product(tilt, ag_axis_angle(ag_unit_axis(1), index % QUARTER_TURNS * AG_PI / 2));
}

/* Conventions differ by quarter turns. Anything less is a part of the pose, and must not tilt the ground. */
static ag_quaternion find_turn(const ag_matches *matches) {
    ag_vector rows[3] = {0};
    correlate(matches, rows);
    double best_fit = -1, second_fit = -1;
    uint32_t best = 0;
    for (uint32_t index = 0; index < CUBE_FACES * QUARTER_TURNS; index++) {
        double fit = 0;
        for (size_t i = 0; i < 3; i++) fit += ag_dot(rows[i], ag_rotate(cube_rotation(index), ag_unit_axis(i)));
        second_fit = ag_max(second_fit, ag_min(fit, best_fit));
        if (fit > best_fit) best = index;
        best_fit = ag_max(fit, best_fit);
    }
    const bool is_clear = has_legs(matches) || (best_fit >= MIN_TURN_FIT && best_fit - second_fit >= MIN_TURN_LEAD);
    return cube_rotation(is_clear ? best : 0);
}

static ag_vector nearest_axis(ag_vector direction) {
    const double x = fabs(direction.x), y = fabs(direction.y), z = fabs(direction.z);
    const ag_vector axis = ag_unit_axis(y >= x && y >= z ? 1 : x > z ? 0 : 2);
    return ag_scaled(axis, ag_dot(direction, axis) < 0 ? -1 : 1);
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

static ag_vector middle_of(const ag_survey *survey, ag_joint a, ag_joint b) {
    return ag_scaled(ag_plus(ag_rest_position(survey, a), ag_rest_position(survey, b)), 0.5);
}

static ag_vector middle_of_part(const ag_survey *survey, ag_limb_part part) {
    return middle_of(survey, ag_limb_joint(survey, AG_SIDE_LEFT, part), ag_limb_joint(survey, AG_SIDE_RIGHT, part));
}

/* The forearms and hands may do as they like. */
static bool is_symmetric(const ag_survey *survey, double leg_length) {
    const leg_joints left = leg_of(survey, AG_SIDE_LEFT), right = leg_of(survey, AG_SIDE_RIGHT);
    const ag_vector centre = middle_of(survey, left.hip, right.hip),
                    across = nearest_axis(ag_rest_offset(survey, right.hip, left.hip));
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

/* The lower ankle is taken to stand on the ground, unless bent legs hold the feet above the plane through the origin.
 */
static double standing_ankle_height(const ag_survey *survey, const ag_stance *stance) {
    const leg_joints left = leg_of(survey, AG_SIDE_LEFT), right = leg_of(survey, AG_SIDE_RIGHT);
    const double ankle = ag_min(height_of(survey, left.ankle, stance->up), height_of(survey, right.ankle, stance->up));
    const double slack = ankle - (ag_dot(middle_of(survey, left.hip, right.hip), stance->up) - stance->leg_length);
    double lowest = ankle;
    for (uint32_t side = 0; side < 2; side++) {
        const ag_joint toes = ag_limb_joint(survey, side, AG_PART_TOES);
        if (toes != AG_NONE) lowest = ag_min(lowest, height_of(survey, toes, stance->up));
    }
    const double least = MIN_LEG_SLACK * stance->leg_length;
    return slack > least && lowest - slack > -least ? ankle - slack : ankle;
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

ag_stance ag_align_skeletons(ag_matches *matches) {
    const bool is_humanoid = has_legs(matches),
               with_shins = is_humanoid && has_ankles(&matches->body) && has_ankles(&matches->library);
    double length = is_humanoid ? mean_leg_length(&matches->body, with_shins) : 0,
           source_length = is_humanoid ? mean_leg_length(&matches->library, with_shins) : 0;
    if (!is_humanoid) measure_lowest_limb(matches, &length, &source_length);
    const double ratio =
        length > 0 && source_length > 0 && isfinite(length / source_length) ? length / source_length : 1;
    ag_stance stance = {.alignment = {.rotation = find_turn(matches), .scale = {ratio, ratio, ratio}},
                        .leg_length = length};
    for (ag_joint id = 0; id < matches->library.count; id++)
        matches->library.joints[id].rest = ag_compose(&stance.alignment, &matches->library.joints[id].rest);
    if (!is_humanoid) return stance;
    const leg_joints left = leg_of(&matches->body, AG_SIDE_LEFT), right = leg_of(&matches->body, AG_SIDE_RIGHT);
    stance.up = nearest_axis(
        ag_minus(middle_of(&matches->body, left.hip, right.hip), middle_of(&matches->body, left.ankle, right.ankle)));
    stance.is_neutral = are_neutral(matches, length);
    if (with_shins && length > 0) find_foot_points(matches, &stance);
    return stance;
}
