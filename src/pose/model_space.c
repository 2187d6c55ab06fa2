/* Blends a layer's rotations in model space. An orientation here is a joint's rotation together with all its
 * ancestors'. Orientations are blended, and then turned back into local rotations from the top down. */
#include "pose/model_space.h"

#include "pose/spins.h"

static ag_turn *orientations(const ag_pose *pose, ag_orientation_set set) {
    return (ag_turn *)(void *)pose->orientations + (size_t)set * ag_lane_count(pose->model);
}

static float mask_weight(const ag_model_space_layer *layer, ag_joint joint) {
    return layer->mask ? layer->mask->joints[joint] : 1;
}

static ag_quad scale_of(const ag_joint_block *pose, ag_joint joint) {
    return ag_read_lane(pose[joint / AG_BLOCK_JOINTS].scale, joint, 1);
}

static ag_turn parent_of(const ag_turn *found, ag_joint_link link) {
    return link.parent == AG_NONE ? AG_NO_TURN : found[link.parent];
}

static ag_turn orientation_of(const ag_turn *found, const ag_joint_block *pose, ag_joint_link link) {
    return ag_after(parent_of(found, link),
                    ag_with_turn_of_scale(ag_read_rotation(pose, link.joint), scale_of(pose, link.joint)));
}

void ag_find_orientations(const ag_model_space_layer *layer, ag_orientation_set set, const ag_joint_block *from) {
    ag_turn *found = orientations(layer->pose, set);
    for (const ag_joint_link *link = layer->joints.links; link < layer->joints.links + layer->joints.count; link++)
        found[link->joint] = orientation_of(found, from, *link);
}

static bool is_top_of_mask(const ag_model_space_layer *layer, ag_joint_link link) {
    return link.parent == AG_NONE || mask_weight(layer, link.parent) == 0;
}

static float local_dot_of(const ag_joint_block *a, const ag_joint_block *b, ag_joint joint) {
    return ag_dot4(ag_read_rotation(a, joint), ag_read_rotation(b, joint));
}

/* Whether to negate one of the joint's two orientations, whose dot product is `dot`, and so go the other way round. At
 * the top of the mask a joint goes the short way. Further down it goes the way that it would in local space, so that an
 * arm does not jump as the two poses pass half a turn apart. */
static bool goes_other_way(const ag_model_space_layer *layer, ag_joint_link link, const ag_joint_block *below,
                           const ag_joint_block *own, float dot) {
    if (is_top_of_mask(layer, link)) return dot < 0;
    const bool is_flipped = local_dot_of(below, own, link.joint) < layer->pose->model->flip_limits[link.joint];
    return (is_flipped ? -dot : dot) < AG_DEFAULT_FLIP_LIMIT ? !is_flipped : is_flipped;
}

/* A joint changes its way round together with the top of the mask, and with any joint between them that spins. So its
 * nearness, as in spins.h, is the least of theirs. */
static float find_nearness(const ag_model_space_layer *layer, ag_joint_link link, const ag_joint_block *below,
                           const ag_joint_block *own, float dot) {
    float *found = (float *)orientations(layer->pose, AG_ORIENTATIONS_REFERENCE); /* only additive layers use those */
    if (is_top_of_mask(layer, link))
        found[link.joint] = ag_nearness_of(dot);
    else if (layer->pose->model->flip_limits[link.joint] == 0)
        found[link.joint] = ag_min_float(found[link.parent], ag_nearness_of(local_dot_of(below, own, link.joint)));
    else
        found[link.joint] = found[link.parent];
    return found[link.joint];
}

void ag_override_orientations(const ag_model_space_layer *layer, const ag_joint_block *below, const ag_joint_block *own,
                              float weight) {
    ag_turn *result = orientations(layer->pose, AG_ORIENTATIONS_RESULT),
            *sampled = orientations(layer->pose, AG_ORIENTATIONS_SAMPLE);
    for (const ag_joint_link *link = layer->joints.links; link < layer->joints.links + layer->joints.count; link++) {
        const ag_joint joint = link->joint;
        sampled[joint] = orientation_of(sampled, own, *link);
        if (mask_weight(layer, joint) == 0) continue;
        const float dot = ag_dot4(result[joint], sampled[joint]);
        const float share =
            ag_share_near_half_turn(weight, mask_weight(layer, joint), find_nearness(layer, *link, below, own, dot));
        if (goes_other_way(layer, *link, below, own, dot)) sampled[joint] = ag_times(sampled[joint], -1);
        result[joint] = ag_unit_turn(ag_lerp(result[joint], sampled[joint], share));
    }
}

void ag_add_orientations(const ag_model_space_layer *layer, const ag_joint_block *sample,
                         const ag_joint_block *reference, float weight) {
    ag_find_orientations(layer, AG_ORIENTATIONS_SAMPLE, sample);
    ag_turn *result = orientations(layer->pose, AG_ORIENTATIONS_RESULT),
            *references = orientations(layer->pose, AG_ORIENTATIONS_REFERENCE);
    const ag_turn *sampled = orientations(layer->pose, AG_ORIENTATIONS_SAMPLE);
    for (const ag_joint_link *link = layer->joints.links; link < layer->joints.links + layer->joints.count; link++) {
        const ag_joint joint = link->joint;
        references[joint] = orientation_of(references, reference, *link);
        if (goes_other_way(layer, *link, reference, sample, ag_dot4(references[joint], sampled[joint])))
            references[joint] = ag_times(references[joint], -1);
        const ag_turn difference = ag_after(sampled[joint], ag_undone(references[joint]));
        result[joint] = ag_after(ag_part_of_turn(difference, weight * mask_weight(layer, joint)), result[joint]);
    }
}

void ag_store_orientations(const ag_model_space_layer *layer, ag_joint_block *into) {
    ag_turn *result = orientations(layer->pose, AG_ORIENTATIONS_RESULT);
    for (const ag_joint_link *link = layer->joints.links; link < layer->joints.links + layer->joints.count; link++) {
        const ag_joint joint = link->joint;
        if (mask_weight(layer, joint) == 0) {
            result[joint] = orientation_of(result, into, *link);
            continue;
        }
        /* A half turn is its own inverse, so this takes that of the scale out again. */
        const ag_turn local =
            ag_with_turn_of_scale(ag_after(ag_undone(parent_of(result, *link)), result[joint]), scale_of(into, joint));
        /* The sign stays that of the local blend, on which the layers above rely. */
        const float sign = ag_dot4(ag_read_rotation(into, joint), local) < 0 ? -1 : 1;
        ag_write_rotation(into, joint, ag_times(ag_unit_turn(local), sign));
    }
}
