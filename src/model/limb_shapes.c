/* Finds a humanoid's limbs and head from the shape of its rest pose, where its names say nothing. The figure must stand
 * along +Y, as in glTF, and be wider along X or Z than it is deep.
 *
 * The tips of the legs are the lowest bones on each side, and those of the arms are the outermost. A limb runs from
 * its tip to where it meets the other side's, and its two long bones are the longest two that follow each other. */
#include "model/survey.h"

/* A limb's two long bones make up at least this share of its length. */
#define LEAST_SHARE_OF_LIMB 0.4
/* The search for a foot goes steeply down, but enough to one side to tell the two apart. */
#define DROP_TO_FOOT 4

typedef struct limb_shape {
    ag_joint tip, upper, lower, end; /* as in toes, thigh, shin and foot */
} limb_shape;

typedef struct limb_shapes {
    limb_shape on_side[2]; /* along the sideways axis, and against it */
    ag_joint fork;
} limb_shapes;

static const ag_joint no_joints[2] = {AG_NONE, AG_NONE};

static ag_joint parent_of(const ag_survey *survey, ag_joint joint) { return survey->joints[joint].parent; }

/* The child of `ancestor` on the way to `joint`, or AG_NONE. */
static ag_joint step_towards(const ag_survey *survey, ag_joint ancestor, ag_joint joint) {
    if (!ag_is_below(survey, joint, ancestor)) return AG_NONE;
    while (parent_of(survey, joint) != ancestor) joint = parent_of(survey, joint);
    return joint;
}

/* The last bone of a branch that lies farthest in `direction`. It is below `top`, if that is given, and not below
 * `skipped`. */
static ag_joint farthest_tip(const ag_survey *survey, ag_joint top, const ag_joint skipped[2], ag_vector direction) {
    ag_joint best = AG_NONE;
    for (ag_joint id = 0; id < survey->count; id++) {
        if (!survey->joints[id].is_skinned || survey->joints[id].has_bone_below) continue;
        if (top != AG_NONE && !ag_is_below(survey, id, top)) continue;
        if (ag_is_below(survey, id, skipped[0]) || ag_is_below(survey, id, skipped[1])) continue;
        if (best == AG_NONE || ag_dot(ag_rest_offset(survey, best, id), direction) > 0) best = id;
    }
    return best;
}

/* Returns whether the way from the fork to the tip looks like a limb. */
static bool find_long_bones(const ag_survey *survey, ag_joint fork, limb_shape *limb) {
    if (!ag_is_below(survey, limb->tip, fork)) return false;
    double whole = 0, longest = 0;
    for (ag_joint end = limb->tip; parent_of(survey, end) != fork; end = parent_of(survey, end)) {
        const ag_joint lower = parent_of(survey, end), upper = parent_of(survey, lower);
        const double bone = ag_length(ag_rest_offset(survey, lower, end));
        const double pair = bone + ag_length(ag_rest_offset(survey, upper, lower));
        whole += bone;
        if (upper == fork || !(pair > longest)) continue;
        longest = pair;
        *limb = (limb_shape){limb->tip, upper, lower, end};
    }
    return longest > LEAST_SHARE_OF_LIMB * whole;
}

/* Looks for a tip on each side, going down by `drop` for each step sideways. */
static bool find_pair(const ag_survey *survey, const ag_joint skipped[2], ag_vector sideways, double drop,
                      limb_shapes *pair) {
    const ag_vector down = {0, -drop, 0};
    pair->on_side[0].tip = farthest_tip(survey, AG_NONE, skipped, ag_plus(down, sideways));
    pair->on_side[1].tip = farthest_tip(survey, AG_NONE, skipped, ag_minus(down, sideways));
    pair->fork = ag_common_ancestor(survey, pair->on_side[0].tip, pair->on_side[1].tip);
    return find_long_bones(survey, pair->fork, &pair->on_side[0]) &&
           find_long_bones(survey, pair->fork, &pair->on_side[1]);
}

/* This tells a humanoid from an animal on four legs. */
static bool is_above(const ag_survey *survey, ag_joint joint, ag_joint other) {
    const ag_vector offset = ag_rest_offset(survey, other, joint);
    return offset.y > 2 * fabs(offset.x) && offset.y > 2 * fabs(offset.z);
}

/* On the way from the chest to the highest bone, the head is the second joint, or else the only one. */
static ag_joint find_head(const ag_survey *survey, const limb_shapes *arms) {
    const ag_joint skipped[2] = {step_towards(survey, arms->fork, arms->on_side[0].tip),
                                 step_towards(survey, arms->fork, arms->on_side[1].tip)};
    const ag_joint top = farthest_tip(survey, arms->fork, skipped, ag_unit_axis(1));
    if (top == AG_NONE || top == skipped[0] || top == skipped[1]) return AG_NONE;
    const ag_joint neck = step_towards(survey, arms->fork, top);
    return neck == top ? top : step_towards(survey, neck, top);
}

/* `first` is the part of its upper bone. */
static void give_limb_roles(ag_survey *survey, uint32_t side, ag_limb_part first, const limb_shape *limb) {
    ag_give_role(survey, ag_role_of(side, first), limb->upper);
    ag_give_role(survey, ag_role_of(side, first + 1), limb->lower);
    ag_give_role(survey, ag_role_of(side, first + 2), limb->end);
}

/* `sideways` is the figure's left, unless its toes say otherwise. */
static void give_roles(ag_survey *survey, ag_vector sideways, const limb_shapes *legs, const limb_shapes *arms) {
    const ag_vector foot = ag_rest_offset(survey, legs->on_side[0].end, legs->on_side[0].tip);
    const bool faces_back = ag_dot(foot, ag_cross(sideways, ag_unit_axis(1))) < 0;
    for (uint32_t side = AG_SIDE_LEFT; side <= AG_SIDE_RIGHT; side++) {
        const limb_shape *leg = &legs->on_side[side ^ faces_back], *arm = &arms->on_side[side ^ faces_back];
        give_limb_roles(survey, side, AG_PART_UPPER_LEG, leg);
        give_limb_roles(survey, side, AG_PART_UPPER_ARM, arm);
        ag_give_role(survey, ag_role_of(side, AG_PART_TOES), step_towards(survey, leg->end, leg->tip));
        if (parent_of(survey, arm->upper) != arms->fork)
            ag_give_role(survey, ag_role_of(side, AG_PART_CLAVICLE), parent_of(survey, arm->upper));
    }
    if (survey->roles[AG_ROLE_HEAD] == AG_NONE) ag_give_role(survey, AG_ROLE_HEAD, find_head(survey, arms));
}

static double width_along(const ag_survey *survey, ag_vector axis) {
    const ag_joint one = farthest_tip(survey, AG_NONE, no_joints, axis),
                   other = farthest_tip(survey, AG_NONE, no_joints, ag_scaled(axis, -1));
    return one == AG_NONE ? 0 : ag_dot(ag_rest_offset(survey, other, one), axis);
}

void ag_find_limbs_by_shape(ag_survey *survey) {
    for (uint32_t role = AG_TRUNK_ROLES; role < AG_ROLE_COUNT; role++)
        if (survey->roles[role] != AG_NONE) return;
    const ag_vector x = ag_unit_axis(0), z = ag_unit_axis(2);
    const ag_vector sideways = width_along(survey, x) >= width_along(survey, z) ? x : z;
    limb_shapes legs, arms;
    if (!find_pair(survey, no_joints, sideways, DROP_TO_FOOT, &legs)) return;
    if (!find_pair(survey, (const ag_joint[]){legs.on_side[0].upper, legs.on_side[1].upper}, sideways, 0, &arms))
        return;
    if (ag_is_below(survey, arms.fork, legs.fork) && is_above(survey, arms.fork, legs.fork))
        give_roles(survey, sideways, &legs, &arms);
}
