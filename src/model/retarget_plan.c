/* Plans once for each library how every joint of the body follows its source. */
#include "model/retarget.h"

/* A fraction of a leg's length. A shorter bone has no direction. */
#define MIN_BONE_LENGTH 1e-4

typedef struct joint_notes {
    ag_quaternion bend; /* in model space, from its rest to its reference */
    /* Of the bones whose nearest matched ancestor it is: how many there are, and one of them. */
    uint32_t child_count;
    ag_joint child;
    ag_joint limb_end;  /* where the limb's bone ends that it starts or lies within; or AG_NONE */
    bool is_structural; /* it has a role, or is above a joint that has one */
    bool is_trunk;      /* it lies on the way from the hips to the head */
    bool is_placed;     /* it is in the order */
} joint_notes;

typedef struct planner {
    ag_retargeter *result;
    const ag_matches *matches;
    const ag_survey *body, *library;
    joint_notes *notes;
    uint32_t placed_count;
} planner;

static ag_joint source_of(const planner *job, ag_joint joint) { return job->matches->of_body[joint].source; }

static bool is_above_hips(const planner *job, ag_joint joint) {
    return ag_is_below(job->body, job->body->roles[AG_ROLE_HIPS], joint);
}

static void take_notes(planner *job) {
    const ag_joint *roles = job->body->roles;
    for (uint32_t n = job->body->count; n--;) {
        const ag_joint id = ag_nth_joint(job->body, n), above = job->matches->of_body[id].above;
        const ag_surveyed_joint *joint = &job->body->joints[id];
        joint_notes *notes = &job->notes[id];
        notes->is_structural |= joint->role != AG_NONE;
        notes->is_trunk |= joint->role >= AG_ROLE_HIPS && joint->role <= AG_ROLE_HEAD;
        if (joint->parent == AG_NONE) continue;
        job->notes[joint->parent].is_structural |= notes->is_structural;
        job->notes[joint->parent].is_trunk |= notes->is_trunk && ag_is_below(job->body, id, roles[AG_ROLE_HIPS]);
        if (above == AG_NONE || source_of(job, id) == AG_NONE || !joint->is_bone) continue;
        job->notes[above].child_count++;
        job->notes[above].child = id;
    }
}

/* ---- Rotations ---- */

/* A direction in the body's rest pose, and the one in the library's that it stands for. Both are 0 for none. */
typedef struct direction_pair {
    ag_vector own, other;
} direction_pair;

static direction_pair between_roles(const planner *job, uint32_t from, uint32_t to) {
    if (!ag_both_have(job->matches, from) || !ag_both_have(job->matches, to)) return (direction_pair){0};
    return (direction_pair){ag_rest_offset(job->body, job->body->roles[from], job->body->roles[to]),
                            ag_rest_offset(job->library, job->library->roles[from], job->library->roles[to])};
}

static direction_pair across(const planner *job, ag_limb_part part) {
    return between_roles(job, ag_role_of(AG_SIDE_RIGHT, part), ag_role_of(AG_SIDE_LEFT, part));
}

/* These two add to a bend: so that a bone points the same way in both, and so that it is rolled the same way. */
static ag_quaternion point_along(ag_quaternion bend, direction_pair bone) {
    return ag_product(ag_swing(ag_rotate(bend, bone.own), bone.other), bend);
}

static ag_quaternion roll_about(ag_quaternion bend, ag_vector axis, direction_pair sideways) {
    return ag_product(ag_twist(axis, ag_rotate(bend, sideways.own), sideways.other), bend);
}

static ag_vector direction_up_trunk(const ag_survey *survey, ag_joint joint) {
    const ag_joint next = survey->joints[joint].next_up;
    return next == AG_NONE ? (ag_vector){0} : ag_direction_or(ag_rest_offset(survey, joint, next), (ag_vector){0});
}

static ag_quaternion bend_trunk(const planner *job, ag_joint joint, ag_quaternion bend) {
    const ag_body_match *match = &job->matches->of_body[joint];
    const uint32_t role = job->body->joints[joint].role;
    direction_pair bone = {direction_up_trunk(job->body, joint), direction_up_trunk(job->library, match->source)};
    if (match->blend > 0)
        bone.other = ag_plus_scaled(ag_scaled(bone.other, 1 - match->blend),
                                    direction_up_trunk(job->library, match->next_source), match->blend);
    bend = point_along(bend, bone);
    if (role != AG_ROLE_HIPS && role != AG_ROLE_CHEST) return bend;
    return roll_about(bend, bone.other, across(job, role == AG_ROLE_HIPS ? AG_PART_UPPER_LEG : AG_PART_UPPER_ARM));
}

/* Finds where the bone ends in both skeletons. A joint without a role has a bone if just one joint hangs on it. */
static bool find_ends(const planner *job, ag_joint joint, ag_joint *end, ag_joint *source_end) {
    const ag_joint source = source_of(job, joint);
    *end = ag_bone_end(job->body, joint);
    *source_end = ag_bone_end(job->library, source);
    if (*end != AG_NONE && *source_end != AG_NONE) return true;
    if (job->notes[joint].child_count != 1 || job->body->joints[joint].role != AG_NONE || is_above_hips(job, joint))
        return false;
    *end = job->notes[joint].child;
    *source_end = source_of(job, *end);
    return ag_is_below(job->library, *source_end, source) &&
           !job->library->joints[*source_end].changes[AG_TRACK_TRANSLATION];
}

/* Also plans to aim the bone in every pose, since joints between the source and its end may move. */
static ag_quaternion bend_limb(const planner *job, ag_joint joint, ag_quaternion bend) {
    ag_joint end, source_end;
    if (!find_ends(job, joint, &end, &source_end)) return bend;
    const direction_pair bone = {ag_rest_offset(job->body, joint, end),
                                 ag_rest_offset(job->library, source_of(job, joint), source_end)};
    if (!(ag_min(ag_length(bone.own), ag_length(bone.other)) > MIN_BONE_LENGTH * job->result->stance.leg_length))
        return bend;
    ag_joint_plan *plan = &job->result->plans[joint];
    plan->source_end = source_end;
    plan->bone = ag_rotate(ag_conjugate(job->body->joints[joint].rest.rotation), bone.own);
    bend = point_along(bend, bone);
    const uint32_t role = job->body->joints[joint].role, side = ag_side_of(role);
    if (ag_part_of(role) != AG_PART_HAND) return bend;
    const uint32_t index = ag_role_of(side, ag_finger_base(AG_WORD_INDEX)),
                   little = ag_role_of(side, ag_finger_base(AG_WORD_LITTLE));
    return roll_about(bend, bone.other, between_roles(job, index, little));
}

/* A twist joint must not bend the bone that it lies within. */
static ag_quaternion keep_bone_straight(const planner *job, ag_joint joint, ag_quaternion bend) {
    ag_joint_plan *plan = &job->result->plans[joint];
    plan->only_twists = true;
    plan->bone = ag_rotate(ag_conjugate(job->body->joints[joint].rest.rotation),
                           ag_rest_offset(job->body, joint, job->notes[joint].limb_end));
    return bend;
}

static ag_joint find_limb_end(const planner *job, ag_joint joint) {
    const ag_surveyed_joint *surveyed = &job->body->joints[joint];
    if (surveyed->role != AG_NONE) return ag_bone_end(job->body, joint);
    const ag_joint end = surveyed->parent == AG_NONE ? AG_NONE : job->notes[surveyed->parent].limb_end;
    return ag_is_below(job->body, end, joint) ? end : AG_NONE;
}

/* `bend` is that of the joint that it hangs on. A flat sole stays flat, however high the ankle is above it. */
static ag_quaternion find_bend(const planner *job, ag_joint joint, ag_quaternion bend) {
    const ag_stance *stance = &job->result->stance;
    const uint32_t role = job->body->joints[joint].role, part = ag_part_of(role);
    const ag_quaternion none = {.w = 1};
    if (job->notes[joint].is_trunk) return stance->is_neutral ? none : bend_trunk(job, joint, bend);
    if (role == AG_NONE && job->notes[joint].limb_end != AG_NONE && !job->matches->of_body[joint].is_given)
        return keep_bone_straight(job, joint, bend);
    if (stance->is_neutral && part == AG_PART_CLAVICLE) return none;
    if (stance->has_flat_soles && part == AG_PART_FOOT)
        return roll_about(none, stance->up, between_roles(job, role, role + 1));
    return bend_limb(job, joint, bend);
}

static void plan_rotation(planner *job, ag_joint joint) {
    ag_joint_plan *plan = &job->result->plans[joint];
    const ag_joint above = plan->rule == AG_TRANSLATION_CARRIED ? plan->carrier : job->body->joints[joint].parent;
    ag_quaternion bend = above == AG_NONE ? (ag_quaternion){.w = 1} : job->notes[above].bend;
    plan->source_end = AG_NONE;
    job->notes[joint].limb_end = find_limb_end(job, joint);
    if (source_of(job, joint) != AG_NONE) bend = find_bend(job, joint, bend);
    job->notes[joint].bend = bend;
    plan->reference = ag_normalized(ag_product(bend, job->body->joints[joint].rest.rotation));
}

/* ---- Translations ---- */

static void plan_translation(planner *job, ag_joint joint) {
    ag_joint_plan *plan = &job->result->plans[joint];
    const ag_joint hips = job->body->roles[AG_ROLE_HIPS], source = source_of(job, joint),
                   carrier = ag_carrier_of(job->body, joint);
    plan->local = ag_placement_of(&job->body->model->joints[joint].rest);
    if (carrier != AG_NONE && !ag_is_below(job->body, joint, carrier) && !ag_is_below(job->body, joint, hips) &&
        job->notes[carrier].is_placed) {
        plan->rule = AG_TRANSLATION_CARRIED;
        plan->carrier = carrier;
    } else if (joint == job->result->shadow) {
        plan->rule = AG_TRANSLATION_SHADOWS;
    } else if (source != AG_NONE) {
        const bool *changes = job->library->joints[source].changes, is_free = !job->notes[joint].is_structural;
        if (joint == hips || is_above_hips(job, joint) || job->matches->of_body[joint].above == AG_NONE)
            plan->rule = AG_TRANSLATION_TRAVELS;
        else if (is_free && changes[AG_TRACK_TRANSLATION])
            plan->rule = AG_TRANSLATION_SLIDES;
        plan->takes_scale = is_free && changes[AG_TRACK_SCALE];
    }
    const ag_joint above = plan->rule == AG_TRANSLATION_CARRIED ? carrier : job->body->joints[joint].parent;
    plan->is_lifted = joint == hips || (above != AG_NONE && job->result->plans[above].is_lifted);
}

/* Plans a joint, after those of its ancestors that have no plan yet. They wait at the unused end of the order. */
static void plan_joint(planner *job, ag_joint joint) {
    ag_joint *order = job->result->order;
    uint32_t waiting = job->body->count;
    for (ag_joint id = joint; id != AG_NONE && !job->notes[id].is_placed; id = job->body->joints[id].parent)
        order[--waiting] = id;
    while (waiting < job->body->count) {
        const ag_joint id = order[waiting++];
        plan_translation(job, id);
        plan_rotation(job, id);
        job->notes[id].is_placed = true;
        order[job->placed_count++] = id;
    }
}

bool ag_plan_retargeting(ag_matches *matches, ag_retargeter *retargeter) {
    ag_pool *pool = &matches->job->per_library;
    *retargeter = (ag_retargeter){.matches = matches, .stance = ag_align_skeletons(matches), .shadow_turn.w = 1};
    retargeter->shadow = ag_match_chosen_root(matches);
    planner job = {.result = retargeter, .matches = matches, .body = &matches->body, .library = &matches->library};
    job.notes = AG_POOL_TAKE(pool, joint_notes, job.body->count);
    retargeter->plans = AG_POOL_TAKE(pool, ag_joint_plan, job.body->count);
    retargeter->order = AG_POOL_TAKE(pool, ag_joint, job.body->count);
    retargeter->joints = AG_POOL_TAKE(pool, ag_placement, job.body->count);
    retargeter->sources = AG_POOL_TAKE(pool, ag_placement, job.library->count);
    retargeter->source_locals = AG_POOL_TAKE(pool, ag_placement, job.library->count);
    if (ag_combiner_stopped(matches->job)) return false;
    take_notes(&job);
    /* A carrier's role comes before the role of the joint that it carries. */
    for (uint32_t role = 0; role < AG_ROLE_COUNT; role++) plan_joint(&job, job.body->roles[role]);
    for (ag_joint id = 0; id < job.body->count; id++) plan_joint(&job, id);
    ag_find_lift(retargeter);
    return true;
}
