/* Retargets one pose by the plan. */
#include "model/retarget.h"

/* Fractions of a leg's length. Up to the first, the lowest foot is kept exactly as high as the source's. From the
 * second on, the character is in the air, and its hips go where the source's do. */
#define GROUNDED_CLEARANCE 0.1
#define AIRBORNE_CLEARANCE 0.4

static const ag_placement model_space = {.rotation.w = 1, .scale = {1, 1, 1}};

static const ag_placement *parent_placement(const ag_retargeter *retargeter, ag_joint joint) {
    const ag_joint parent = retargeter->matches->body.joints[joint].parent;
    return parent == AG_NONE ? &model_space : &retargeter->joints[parent];
}

static const ag_placement *source_parent_placement(const ag_retargeter *retargeter, ag_joint source) {
    const ag_joint parent = retargeter->matches->library.joints[source].parent;
    return parent == AG_NONE ? &retargeter->stance.alignment : &retargeter->sources[parent];
}

/* In model space. */
static ag_quaternion turn_from_rest(const ag_retargeter *retargeter, ag_joint source) {
    return ag_product(retargeter->sources[source].rotation,
                      ag_conjugate(retargeter->matches->library.joints[source].rest.rotation));
}

/* `resting` is the rotation that it would have at rest on its parent. */
static ag_quaternion find_rotation(const ag_retargeter *retargeter, ag_joint joint, ag_quaternion resting) {
    const ag_body_match *match = &retargeter->matches->of_body[joint];
    const ag_joint_plan *plan = &retargeter->plans[joint];
    ag_quaternion turn = turn_from_rest(retargeter, match->source);
    if (match->blend > 0) turn = ag_slerp(turn, turn_from_rest(retargeter, match->next_source), match->blend);
    const ag_quaternion rotation = ag_product(turn, plan->reference);
    if (plan->source_end == AG_NONE && !plan->only_twists) return rotation;
    const ag_vector wanted = plan->only_twists ? ag_rotate(resting, plan->bone)
                                               : ag_minus(retargeter->sources[plan->source_end].position,
                                                          retargeter->sources[match->source].position);
    return ag_product(ag_swing(ag_rotate(rotation, plan->bone), wanted), rotation);
}

/* `resting` is where it would be if its translation were at rest. */
static ag_vector find_position(const ag_retargeter *retargeter, ag_joint joint, ag_vector resting) {
    const ag_survey *body = &retargeter->matches->body, *library = &retargeter->matches->library;
    const ag_joint_plan *plan = &retargeter->plans[joint];
    const ag_joint source = retargeter->matches->of_body[joint].source;
    if (plan->rule == AG_TRANSLATION_TRAVELS)
        return ag_plus(ag_rest_position(body, joint),
                       ag_minus(retargeter->sources[source].position, ag_rest_position(library, source)));
    if (plan->rule == AG_TRANSLATION_SHADOWS) {
        const ag_joint hips = library->roles[AG_ROLE_HIPS];
        const ag_vector up = retargeter->stance.up,
                        travel = ag_minus(retargeter->sources[hips].position, ag_rest_position(library, hips));
        return ag_plus(resting, ag_plus_scaled(travel, up, -ag_dot(travel, up)));
    }
    if (plan->rule == AG_TRANSLATION_SLIDES) {
        const ag_vector slide = ag_minus(retargeter->source_locals[source].position,
                                         ag_vector_of(library->model->joints[source].rest.translation));
        return ag_plus(resting, ag_offset_from(source_parent_placement(retargeter, source), slide));
    }
    const ag_placement *carrier = &retargeter->joints[plan->carrier];
    const ag_vector offset =
        ag_offset_into(&body->joints[plan->carrier].rest, ag_rest_offset(body, plan->carrier, joint));
    return ag_plus(carrier->position, ag_offset_from(carrier, offset));
}

static double growth(double scale, double rest) { return rest != 0 ? fabs(scale / rest) : 1; }

/* Each of the joint's axes grows as those of its source do that lie along it. */
static ag_vector find_growth(const ag_retargeter *retargeter, ag_joint joint) {
    const ag_joint source = retargeter->matches->of_body[joint].source;
    const ag_vector scale = retargeter->source_locals[source].scale,
                    rest = ag_vector_of(retargeter->matches->library.model->joints[source].rest.scale);
    const ag_quaternion to_source = ag_product(ag_conjugate(retargeter->matches->library.joints[source].rest.rotation),
                                               retargeter->plans[joint].reference);
    double parts[3];
    for (size_t i = 0; i < 3; i++) {
        const ag_vector axis = ag_rotate(to_source, ag_unit_axis(i));
        parts[i] = axis.x * axis.x * growth(scale.x, rest.x) + axis.y * axis.y * growth(scale.y, rest.y) +
                   axis.z * axis.z * growth(scale.z, rest.z);
    }
    return (ag_vector){parts[0], parts[1], parts[2]};
}

static void place_joints_by_plan(ag_retargeter *retargeter) {
    const ag_matches *matches = retargeter->matches;
    for (uint32_t n = 0; n < matches->library.count; n++) {
        const ag_joint id = ag_nth_joint(&matches->library, n);
        retargeter->sources[id] = ag_compose(source_parent_placement(retargeter, id), &retargeter->source_locals[id]);
    }
    for (uint32_t n = 0; n < matches->body.count; n++) {
        const ag_joint id = retargeter->order[n];
        const ag_joint_plan *plan = &retargeter->plans[id];
        ag_placement *joint = &retargeter->joints[id];
        *joint = ag_compose(parent_placement(retargeter, id), &plan->local);
        if (matches->of_body[id].source != AG_NONE) joint->rotation = find_rotation(retargeter, id, joint->rotation);
        if (id == retargeter->shadow) joint->rotation = ag_product(retargeter->shadow_turn, joint->rotation);
        if (plan->rule != AG_TRANSLATION_RESTS) joint->position = find_position(retargeter, id, joint->position);
        if (plan->takes_scale) joint->scale = ag_times_each(joint->scale, find_growth(retargeter, id));
    }
}

ag_vector ag_across_source_hips(const ag_retargeter *retargeter) {
    const ag_survey *library = &retargeter->matches->library;
    return ag_minus(retargeter->sources[ag_limb_joint(library, AG_SIDE_LEFT, AG_PART_UPPER_LEG)].position,
                    retargeter->sources[ag_limb_joint(library, AG_SIDE_RIGHT, AG_PART_UPPER_LEG)].position);
}

/* How far the lowest point of the feet is above the ground. */
typedef struct clearances {
    double own, source;
} clearances;

static clearances measure_clearances(const ag_retargeter *retargeter) {
    const ag_stance *stance = &retargeter->stance;
    clearances lowest = {HUGE_VAL, HUGE_VAL};
    for (const ag_foot_point *point = stance->feet; point < stance->feet + stance->foot_count; point++) {
        lowest.own = ag_min(lowest.own, ag_dot(retargeter->joints[point->joint].position, stance->up) - point->height);
        lowest.source = ag_min(lowest.source,
                               ag_dot(retargeter->sources[point->source].position, stance->up) - point->source_height);
    }
    return lowest;
}

void ag_find_lift(ag_retargeter *retargeter) {
    const ag_model *library = retargeter->matches->library.model;
    if (!retargeter->stance.foot_count) return;
    for (ag_joint id = 0; id < ag_joint_count(library); id++)
        retargeter->source_locals[id] = ag_placement_of(&library->joints[id].rest);
    place_joints_by_plan(retargeter);
    const clearances lowest = measure_clearances(retargeter);
    retargeter->lift = lowest.source - lowest.own;
}

/* Legs of one length still reach the ground differently if thighs, shins, feet and hips have other proportions. */
static void keep_feet_on_ground(ag_retargeter *retargeter) {
    const ag_stance *stance = &retargeter->stance;
    const clearances lowest = measure_clearances(retargeter);
    const double airborne = ag_clamp((fabs(lowest.source) / stance->leg_length - GROUNDED_CLEARANCE) /
                                         (AIRBORNE_CLEARANCE - GROUNDED_CLEARANCE),
                                     0, 1);
    const double lift = (lowest.source - lowest.own) * (1 - airborne) + retargeter->lift * airborne;
    for (ag_joint id = 0; id < retargeter->matches->body.count; id++)
        if (retargeter->plans[id].is_lifted)
            retargeter->joints[id].position = ag_plus_scaled(retargeter->joints[id].position, stance->up, lift);
}

void ag_retarget_pose(ag_retargeter *retargeter) {
    place_joints_by_plan(retargeter);
    if (retargeter->stance.foot_count) keep_feet_on_ground(retargeter);
}

ag_quaternion ag_retargeted_value(const ag_retargeter *retargeter, ag_joint joint, ag_track_kind kind) {
    const ag_placement *parent = parent_placement(retargeter, joint), *placed = &retargeter->joints[joint];
    if (kind == AG_TRACK_TRANSLATION)
        return (ag_quaternion){ag_offset_into(parent, ag_minus(placed->position, parent->position)), 0};
    const ag_vector rest_scale = ag_vector_of(retargeter->matches->body.model->joints[joint].rest.scale);
    if (kind == AG_TRACK_SCALE) return (ag_quaternion){ag_times_each(rest_scale, find_growth(retargeter, joint)), 0};
    const ag_quaternion rotation = ag_product(ag_conjugate(parent->rotation), placed->rotation);
    return ag_normalized(ag_product(rotation, ag_conjugate(ag_turn_of_scale(rest_scale))));
}
