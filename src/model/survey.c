/* Surveys a skeleton's rest pose, its hierarchy and its motion. */
#include "model/survey.h"

/* The cosine of a quarter of a degree, and so the dot product of rotations that are half a degree apart. */
#define AT_REST_DOT 0.99999
/* A fraction of the rest scale. */
#define AT_REST_SCALE 1e-3

static void mark_skinned(ag_survey *survey) {
    for (const ag_skin_source *skin = survey->model->skins; skin < survey->model->skins + ag_skin_count(survey->model);
         skin++)
        for (uint32_t i = 0; i < skin->joint_count; i++) survey->joints[skin->joints[i]].is_skinned = true;
}

static void sum_up_trees(ag_survey *survey) {
    for (uint32_t n = survey->count; n--;) {
        const ag_joint_link link = survey->model->links[n];
        ag_surveyed_joint *joint = &survey->joints[link.joint];
        joint->tree_size++;
        joint->is_bone = joint->is_skinned || joint->has_bone_below || !ag_skin_count(survey->model);
        if (link.parent == AG_NONE) continue;
        survey->joints[link.parent].tree_size += joint->tree_size;
        survey->joints[link.parent].has_bone_below |= joint->is_bone;
    }
}

/* Siblings are adjacent in the links, so each starts where the tree of the one before ends. */
static void place_joints(ag_survey *survey) {
    uint32_t rank = 0;
    for (uint32_t n = 0; n < survey->count; n++) {
        const ag_joint_link link = survey->model->links[n];
        ag_surveyed_joint *joint = &survey->joints[link.joint];
        if (n && link.parent != survey->model->links[n - 1].parent) rank = survey->joints[link.parent].rank + 1;
        joint->rank = rank;
        rank += joint->tree_size;
        joint->parent = link.parent;
        joint->role = joint->next_up = AG_NONE;
        joint->name = ag_read_joint_name(ag_model_name(survey->model, AG_MODEL_JOINTS, link.joint));
        joint->rest = ag_placement_of(&survey->model->joints[link.joint].rest);
        if (link.parent != AG_NONE) joint->rest = ag_compose(&survey->joints[link.parent].rest, &joint->rest);
    }
}

ag_survey ag_survey_model(ag_pool *pool, const ag_model *model) {
    ag_survey survey = {.model = model, .count = ag_joint_count(model)};
    for (uint32_t role = 0; role < AG_ROLE_COUNT; role++) survey.roles[role] = AG_NONE;
    survey.joints = AG_POOL_TAKE(pool, ag_surveyed_joint, survey.count);
    if (!survey.joints) return survey;
    mark_skinned(&survey);
    sum_up_trees(&survey);
    place_joints(&survey);
    return survey;
}

/* A translation that is constant does not count: it is only the length of a bone. */
static bool leaves_rest(const ag_track_source *track, const ag_transform *rest) {
    if (ag_track_moves(track, ag_joint_track_width(track->kind))) return true;
    const ag_quaternion value = ag_joint_track_value(track, 0, AG_AFTER_JUMP),
                        at_rest = ag_transform_part(rest, track->kind);
    if (track->kind == AG_TRACK_ROTATION) return fabs(ag_quaternion_dot(value, at_rest)) < AT_REST_DOT;
    return track->kind == AG_TRACK_SCALE &&
           ag_distance(value.xyz, at_rest.xyz) > AT_REST_SCALE * ag_length(at_rest.xyz);
}

void ag_survey_motion(ag_combiner *job, ag_survey *library) {
    for (ag_animation id = 0; id < ag_animation_count(library->model) && !ag_combiner_stopped(job); id++) {
        const ag_animation_source animation = ag_unpack_animation(&job->per_animation, library->model, id);
        for (uint32_t i = 0; i < animation.track_count; i++) {
            const ag_track_source *track = &animation.tracks[i];
            if (track->kind == AG_TRACK_CURVE || ag_is_filler(track)) continue;
            ag_surveyed_joint *joint = &library->joints[track->target];
            joint->has_track = true;
            if (leaves_rest(track, &library->model->joints[track->target].rest))
                joint->moves = joint->changes[track->kind] = true;
        }
        ag_pool_clear(&job->per_animation);
    }
}

bool ag_is_below(const ag_survey *survey, ag_joint joint, ag_joint ancestor) {
    if (joint == AG_NONE || ancestor == AG_NONE) return false;
    const uint32_t rank = survey->joints[joint].rank, first = survey->joints[ancestor].rank;
    return rank > first && rank < first + survey->joints[ancestor].tree_size;
}

ag_joint ag_common_ancestor(const ag_survey *survey, ag_joint a, ag_joint b) {
    while (a != AG_NONE && a != b && !ag_is_below(survey, b, a)) a = survey->joints[a].parent;
    return a;
}
