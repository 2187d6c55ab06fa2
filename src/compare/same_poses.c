/* Whether two graphs turn the same samples into the same pose, given the same model. */
#include "compare/pair.h"

bool ag_same_movement(const ag_pair *pair, ag_clip old_id, ag_clip new_id) {
    const ag_root_parts a = ag_graph_clips(pair->graphs[AG_OLD])[old_id].root;
    const ag_root_parts b = ag_graph_clips(pair->graphs[AG_NEW])[new_id].root;
    if (pair->changed_clips && pair->changed_clips[old_id]) return false;
    return a.travel == b.travel && a.turn == b.turn && a.vertical == b.vertical;
}

/* ---- Layers ---- */

static const char *listed_name(const ag_graph *graph, ag_span names, uint32_t index) {
    return ag_graph_text(graph, ag_graph_indices(graph)[names.first + index]);
}

/* The last place of a name in the list, or AG_NONE. It looks first at `likely`, where an unchanged list has it. */
static uint32_t find_listed(const ag_graph *graph, ag_span names, const char *name, uint32_t likely) {
    if (likely < names.count && !strcmp(listed_name(graph, names, likely), name)) return likely;
    for (uint32_t i = names.count; i-- > 0;)
        if (!strcmp(listed_name(graph, names, i), name)) return i;
    return AG_NONE;
}

/* Whether the other version lists each joint that this one does, with the same weight. */
static bool has_joints_of(const ag_pair *pair, unsigned version, ag_layer layer) {
    const ag_graph *graph = pair->graphs[version], *other_graph = pair->graphs[!version];
    const ag_layer_def *own = &ag_graph_layers(graph)[layer], *other = &ag_graph_layers(other_graph)[layer];
    for (uint32_t i = 0; i < own->mask.count; i++) {
        const uint32_t found = find_listed(other_graph, other->mask, listed_name(graph, own->mask, i), i);
        if (found == AG_NONE || ag_mask_weight(graph, layer, i) != ag_mask_weight(other_graph, layer, found))
            return false;
    }
    for (uint32_t i = 0; i < own->excluded.count; i++)
        if (find_listed(other_graph, other->excluded, listed_name(graph, own->excluded, i), i) == AG_NONE) return false;
    return true;
}

bool ag_same_joints(const ag_pair *pair, ag_layer layer) {
    const ag_layer_def *a = &ag_graph_layers(pair->graphs[AG_OLD])[layer],
                       *b = &ag_graph_layers(pair->graphs[AG_NEW])[layer];
    return a->additive == b->additive && a->model_space == b->model_space && a->masked == b->masked &&
           has_joints_of(pair, AG_OLD, layer) && has_joints_of(pair, AG_NEW, layer);
}

static const char *reference_name(const ag_graph *graph, ag_layer layer, const char *variant_name) {
    const ag_clip clip = ag_widen_id(ag_graph_layers(graph)[layer].reference_clip);
    const ag_variant variant = ag_find_variant(graph, variant_name);
    return ag_clip_name(graph, variant == AG_NONE || clip == AG_NONE ? clip : ag_variant_clip(graph, variant, clip));
}

bool ag_same_reference(const ag_pair *pair, ag_layer layer) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    const ag_layer_def *a = &ag_graph_layers(old_graph)[layer], *b = &ag_graph_layers(new_graph)[layer];
    if (!a->additive && !b->additive) return true;
    /* The variant past the last has no name, and stands for none. */
    for (ag_variant variant = 0; variant <= old_graph->variants.count; variant++) {
        const char *name = ag_variant_name(old_graph, variant);
        if (!ag_same_text(reference_name(old_graph, layer, name), reference_name(new_graph, layer, name))) return false;
    }
    return a->from_rest == b->from_rest && a->reference_time == b->reference_time;
}

/* ---- IK ---- */

static bool same_numbers(const ag_pair *pair, const ag_ik_number *a, const ag_ik_number *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t old_id = a[i].cell == AG_CELL_OF_ONE ? AG_NONE : a[i].variable;
        const uint32_t new_id = b[i].cell == AG_CELL_OF_ONE ? AG_NONE : b[i].variable;
        if (a[i].factor != b[i].factor || !ag_same_variable(pair, old_id, new_id)) return false;
    }
    return true;
}

static bool same_ik(const ag_pair *pair, uint32_t id) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    const ag_ik_def *a = &ag_graph_iks(old_graph)[id], *b = &ag_graph_iks(new_graph)[id];
    if (a->type != b->type || a->has_pole != b->has_pole || a->is_level != b->is_level ||
        a->joints.count != b->joints.count || a->legs.count != b->legs.count)
        return false;
    for (uint32_t i = 0; i < a->joints.count; i++)
        if (!ag_same_text(ag_ik_joint(old_graph, id, i), ag_ik_joint(new_graph, id, i))) return false;
    for (uint32_t i = 0; i < a->legs.count; i++) {
        const ag_leg_def *own = &ag_graph_ik_legs(old_graph)[a->legs.first + i];
        const ag_leg_def *other = &ag_graph_ik_legs(new_graph)[b->legs.first + i];
        if (!same_numbers(pair, &own->ground, &other->ground, 1) || !same_numbers(pair, own->normal, other->normal, 3))
            return false;
    }
    return same_numbers(pair, &a->weight, &b->weight, 1) && same_numbers(pair, &a->limit, &b->limit, 1) &&
           same_numbers(pair, a->target, b->target, 3) && same_numbers(pair, a->pole, b->pole, 3) &&
           same_numbers(pair, a->axis, b->axis, 3) && same_numbers(pair, a->up, b->up, 3);
}

static bool same_iks(const ag_pair *pair) {
    const uint32_t count = pair->graphs[AG_OLD]->iks.count;
    if (count != pair->graphs[AG_NEW]->iks.count) return false;
    for (uint32_t id = 0; id < count; id++)
        if (!same_ik(pair, id)) return false;
    return true;
}

/* ---- The root and the mirror ---- */

static bool same_vector(const float a[3], const float b[3]) { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2]; }

/* Its parts are laid under each clip's own, and compared there. */
static bool same_root(const ag_graph *a, const ag_graph *b) {
    return ag_same_text(ag_graph_text(a, a->root.joint), ag_graph_text(b, b->root.joint)) &&
           same_vector(a->root.up, b->root.up);
}

/* Neither the order of the pairs matters, nor that within one. */
static bool has_mirror_pairs_of(const ag_graph *graph, const ag_graph *other) {
    const ag_span own = graph->mirror.joints, others = other->mirror.joints;
    for (uint32_t i = 0; i < own.count; i++) {
        const uint32_t found = find_listed(other, others, listed_name(graph, own, i), i);
        if (found == AG_NONE || !ag_same_text(listed_name(graph, own, i ^ 1), listed_name(other, others, found ^ 1)))
            return false;
    }
    return true;
}

const char *ag_differing_pose_key(const ag_pair *pair) {
    const ag_graph *a = pair->graphs[AG_OLD], *b = pair->graphs[AG_NEW];
    if (!same_iks(pair)) return "ik";
    if (!same_root(a, b)) return "root";
    const bool has_same_mirror =
        same_vector(a->mirror.axis, b->mirror.axis) && has_mirror_pairs_of(a, b) && has_mirror_pairs_of(b, a);
    return has_same_mirror ? NULL : "mirror";
}
