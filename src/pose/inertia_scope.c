/* Finds the targets that a layer's transition changes. Only those get an offset. On any other it would do harm, since
 * the speeds of a quick movement before and after the transition never cancel exactly. */
#include "pose/inertia.h"
#include "pose/joint_path.h"

/* As a share of their size: two values that differ by less than this differ only by rounding. */
#define SAME_VALUE 1e-5F

static float weight_of(const ag_rig *rig, ag_layer layer, uint32_t target) {
    const ag_mask *mask = ag_mask_of(rig, layer);
    const uint32_t joints = ag_joint_count(rig->model);
    return !mask ? 1 : target < joints ? mask->joints[target] : mask->curves[target - joints];
}

static bool is_blended_in_model_space(const ag_rig *rig, ag_joint joint) {
    for (ag_layer id = 0; id < rig->graph->layers.count; id++)
        if (ag_graph_layers(rig->graph)[id].model_space && weight_of(rig, id, joint) > 0) return true;
    return false;
}

/* In model space, a joint's local rotation follows from its ancestors' too. */
static bool can_change(const ag_rig *rig, ag_layer layer, uint32_t target) {
    const ag_model *model = rig->model;
    if (weight_of(rig, layer, target) > 0) return true;
    if (!rig->has_model_space || target >= ag_joint_count(model)) return false;
    for (ag_joint above = model->joints[target].parent; above != AG_NONE; above = model->joints[above].parent)
        if (weight_of(rig, layer, above) > 0) return is_blended_in_model_space(rig, target);
    return false;
}

/* ---- Joints that a higher layer hides ---- */

static bool all_have_track(const ag_rig *rig, const ag_layer_samples *layer, ag_joint joint, ag_track_kind kind) {
    for (const ag_sample *sample = layer->first; sample < layer->end; sample++) {
        const ag_animation_def *animation = rig->clips[sample->clip].animation;
        if (!animation) continue;
        if (!ag_has_track(animation->track_blocks, sample->mirror ? rig->mirror->joints[joint].partner : joint, kind))
            return false;
    }
    return true;
}

static bool is_same(ag_quad a, ag_quad b) {
    return ag_square(ag_quad_sub(a, b)) <= SAME_VALUE * SAME_VALUE * ag_square(a);
}

/* Where the layer has no track, those below show. That does not matter for a part that stays as it was. */
static bool sets_joint(const ag_inertial_update *update, const ag_joint_block *now, const ag_layer_samples *layer,
                       ag_joint joint) {
    const ag_rig *rig = update->rig;
    const ag_path_link before = ag_read_link(update->old.pose, joint), after = ag_read_link(now, joint);
    return (is_same(before.translation, after.translation) ||
            all_have_track(rig, layer, joint, AG_TRACK_TRANSLATION)) &&
           (is_same(before.rotation, after.rotation) || all_have_track(rig, layer, joint, AG_TRACK_ROTATION)) &&
           (is_same(before.scale, after.scale) || all_have_track(rig, layer, joint, AG_TRACK_SCALE));
}

/* Whether the orientation that the layer gives to an anchor owes nothing to the layers below. */
static bool sets_ancestors(const ag_rig *rig, const ag_layer_samples *layer, ag_joint anchor) {
    if (!ag_graph_layers(rig->graph)[layer->layer].model_space) return false;
    const ag_joint_def *joints = rig->model->joints;
    for (ag_joint above = joints[anchor].parent; above != AG_NONE; above = joints[above].parent)
        if (weight_of(rig, layer->layer, above) > 0 && !all_have_track(rig, layer, above, AG_TRACK_ROTATION))
            return false;
    return true;
}

static bool is_hidden(const ag_inertial_update *update, const ag_joint_block *now, ag_layer below, ag_joint joint) {
    const ag_rig *rig = update->rig;
    const bool is_anchor = ag_is_anchor(rig, joint);
    bool hidden = false;
    for (ag_layer_samples layer = {.end = update->samples};
         ag_next_layer(rig, update->samples + update->count, &layer);) {
        const ag_layer_def *def = &ag_graph_layers(rig->graph)[layer.layer];
        if (layer.layer <= below || !can_change(rig, layer.layer, joint)) continue;
        const bool is_whole =
            !def->additive && layer.weight == 1 && layer.gain == 1 && weight_of(rig, layer.layer, joint) == 1;
        if (is_whole && sets_joint(update, now, &layer, joint) && (!is_anchor || sets_ancestors(rig, &layer, joint)))
            hidden = true;
        else if (is_anchor || def->model_space)
            hidden = false; /* this layer lets the ancestors in again */
    }
    return hidden;
}

bool ag_transition_changes(const ag_inertial_update *update, const ag_joint_block *now, ag_layer layer,
                           uint32_t target) {
    if (!can_change(update->rig, layer, target)) return false;
    return !now || target >= ag_joint_count(update->rig->model) || !is_hidden(update, now, layer, target);
}
