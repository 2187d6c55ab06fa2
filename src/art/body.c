/* Chooses the joints that the checks on the motion judge. A model also has nodes that nobody sees move, such as IK
 * targets and cameras, and those must raise no warning. */
#include "art/motion.h"

/* A humanoid's body is its hips and what hangs on them. It ends at the hands, since fingers are too small to matter,
 * and a prop may be thrown. Returns whether the model is one. */
static bool mark_humanoid(const ag_model *model, bool *is_judged) {
    const ag_joint hips = ag_find_joint(model, "@hips");
    const ag_joint left_hand = ag_find_joint(model, "@leftHand"), right_hand = ag_find_joint(model, "@rightHand");
    if (hips == AG_NONE) return false;
    for (const ag_joint_link *link = model->links; link < model->links + ag_joint_count(model); link++) {
        const bool carries = link->parent != AG_NONE && link->parent != left_hand && link->parent != right_hand;
        is_judged[link->joint] = link->joint == hips || (carries && is_judged[link->parent]);
    }
    /* Some rigs hang the feet on the root, as their own IK targets. */
    static const char *const ends[] = {"@leftFoot", "@rightFoot", "@leftHand", "@rightHand"};
    for (size_t i = 0; i < AG_COUNT(ends); i++)
        if (ag_find_joint(model, ends[i]) != AG_NONE) is_judged[ag_find_joint(model, ends[i])] = true;
    return true;
}

/* Returns whether the model has a skin. */
static bool mark_skinned(const ag_model *model, bool *is_judged) {
    for (const ag_skin_source *skin = model->skins; skin < model->skins + ag_skin_count(model); skin++)
        for (uint32_t i = 0; i < skin->joint_count; i++) is_judged[skin->joints[i]] = true;
    return ag_skin_count(model) > 0;
}

static bool is_animated(const ag_model *model, ag_joint joint) {
    for (uint32_t i = 0; i < ag_animation_count(model); i++)
        for (unsigned kind = 0; kind < AG_JOINT_TRACK_KINDS; kind++)
            if (ag_has_track(model->animations[i].track_blocks, joint, (ag_track_kind)kind)) return true;
    return false;
}

static void mark_moved(const ag_model *model, bool *is_judged) {
    for (const ag_joint_link *link = model->links; link < model->links + ag_joint_count(model); link++)
        is_judged[link->joint] =
            (link->parent != AG_NONE && is_judged[link->parent]) || is_animated(model, link->joint);
}

static double measure_body(const ag_body *body, const ag_matrix *rest) {
    double size = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double low = (double)INFINITY, high = -(double)INFINITY;
        for (uint32_t i = 0; i < body->count; i++) {
            const double along = ag_dot(ag_position_of(&rest[body->joints[i]]), ag_unit_axis(axis));
            low = ag_min(low, along);
            high = ag_max(high, along);
        }
        size = ag_max(size, high - low);
    }
    return isfinite(size) ? size : 0;
}

ag_body ag_find_body(const ag_rig *rig, ag_memory *memory, ag_arena *arena) {
    const ag_model *model = rig->model;
    ag_body body = {.joints = AG_TAKE(memory, arena, ag_joint, ag_joint_count(model)),
                    .carrier = ag_find_joint(model, "@hips"),
                    .feet = {ag_find_joint(model, "@leftFoot"), ag_find_joint(model, "@rightFoot")},
                    .up = rig->root.joint == AG_NONE ? ag_unit_axis(1) : rig->root.up};
    bool *is_judged = AG_TAKE(memory, arena, bool, ag_joint_count(model));
    const ag_matrix *rest = ag_find_rest_matrices(model, memory, arena);
    if (memory->failed) return body;
    if (!mark_humanoid(model, is_judged) && !mark_skinned(model, is_judged)) mark_moved(model, is_judged);
    for (const ag_joint_link *link = model->links; link < model->links + ag_joint_count(model); link++)
        if (is_judged[link->joint]) body.joints[body.count++] = link->joint;
    if (body.carrier == AG_NONE && body.count) body.carrier = body.joints[0];
    body.size = measure_body(&body, rest);
    return body;
}
