/* Finds how two skeletons stand: how long their legs are, whether their poses are neutral, and where the ground is. */
#include "model/retarget.h"

/* These three are fractions of a leg's length. A joint of a neutral pose may lie this far to one side. */
#define SYMMETRY_TOLERANCE 0.03
/* A leg counts as bent if that makes it shorter by this much. */
#define MIN_LEG_SLACK 0.03
/* A foot may reach this far below the ground. */
#define GROUND_TOLERANCE 0.005
/* The cosine of 20 degrees. */
#define MIN_UPRIGHT_COSINE 0.94
/* A foot stands flat if its toes' height is between these fractions of its ankle's, below a shin that is within 15
 * degrees of upright. */
#define LOWEST_FLAT_TOES (-0.15)
#define HIGHEST_FLAT_TOES 0.5
#define MIN_SHIN_COSINE 0.966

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
    const ag_vector centre = ag_rest_middle(survey, left.hip, right.hip),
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
        ag_minus(ag_middle_of_pair(survey, AG_PART_UPPER_ARM), ag_middle_of_pair(survey, AG_PART_UPPER_LEG)),
        (ag_vector){0});
}

static bool are_neutral(const ag_matches *matches, double leg_length) {
    if (!is_symmetric(&matches->body, leg_length) || !is_symmetric(&matches->library, leg_length)) return false;
    return !ag_both_have_pair(matches, AG_PART_UPPER_ARM) ||
           ag_dot(trunk_direction(&matches->body), trunk_direction(&matches->library)) >= MIN_UPRIGHT_COSINE;
}

static double height_of(const ag_survey *survey, ag_joint joint, ag_vector up) {
    return ag_dot(ag_rest_position(survey, joint), up);
}

/* The ground is the plane through the origin. */
static bool stands_flat(const ag_survey *survey, ag_vector up, double min_shin_cosine) {
    const leg_joints leg = leg_of(survey, AG_SIDE_LEFT);
    const ag_joint toes = ag_limb_joint(survey, AG_SIDE_LEFT, AG_PART_TOES);
    if (toes == AG_NONE) return true;
    const ag_vector shin = ag_rest_offset(survey, leg.ankle, leg.knee);
    const double ankle = height_of(survey, leg.ankle, up), height = height_of(survey, toes, up);
    return ag_dot(shin, up) >= min_shin_cosine * ag_length(shin) && height >= LOWEST_FLAT_TOES * ankle &&
           height <= HIGHEST_FLAT_TOES * ankle;
}

/* A slanting shin leaves it in doubt whether a foot is flat. Only toes in both skeletons give a better guide. */
static bool have_flat_soles(const ag_matches *matches, ag_vector up) {
    const double min_shin_cosine = ag_both_have_pair(matches, AG_PART_TOES) ? MIN_SHIN_COSINE : 0;
    return stands_flat(&matches->body, up, min_shin_cosine) && stands_flat(&matches->library, up, min_shin_cosine);
}

static double lower_ankle_height(const ag_survey *survey, ag_vector up) {
    return ag_min(height_of(survey, leg_of(survey, AG_SIDE_LEFT).ankle, up),
                  height_of(survey, leg_of(survey, AG_SIDE_RIGHT).ankle, up));
}

static ag_vector up_of(const ag_survey *survey) {
    const leg_joints left = leg_of(survey, AG_SIDE_LEFT), right = leg_of(survey, AG_SIDE_RIGHT);
    return ag_nearest_axis(
        ag_minus(ag_rest_middle(survey, left.hip, right.hip), ag_rest_middle(survey, left.ankle, right.ankle)));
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
    const double slack =
        ankle - (ag_dot(ag_middle_of_pair(survey, AG_PART_UPPER_LEG), stance->up) - stance->leg_length);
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
        if (!stance->has_flat_soles || !ag_both_have(matches, ag_role_of(side, AG_PART_TOES))) continue;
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
    const ag_placement alignment = {.rotation = ag_find_turn(matches), .scale = {ratio, ratio, ratio}};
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
    stance.has_flat_soles = stance.is_neutral && have_flat_soles(matches, stance.up);
    if (with_shins && stance.leg_length > 0) find_foot_points(matches, &stance);
    return stance;
}

ag_stance ag_align_skeletons(ag_matches *matches) {
    if (ag_both_have_legs(matches)) return align_humanoids(matches);
    double length = 0, source_length = 0;
    measure_lowest_limb(matches, &length, &source_length);
    return align_library(matches, length, source_length);
}
