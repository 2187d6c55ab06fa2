/* A state's motion: a clip or a blend. */
#include "cocos.h"

typedef struct walk {
    cocos_reader *reader;
    const machine_node *state;
    uint32_t clips; /* so far, to number the stand-ins */
} walk;

static machine_motion *read_at(walk *it, cocos_object object, origin of, uint32_t depth);

/* A number, or an object that has a variable or else a number. */
static machine_variable *read_bindable(const walk *it, cocos_object owner, const char *key, origin of) {
    machine *graph = it->reader->machine;
    if (cJSON_IsNumber(member_of(owner.json, key))) return use_constant(graph, of, number_in(owner, key, 0));
    const cocos_object bindable = object_at(owner, key);
    const char *name = text_in(bindable, "variable");
    return *name ? use_number(graph, of, name, true) : use_constant(graph, of, number_in(bindable, "value", 0));
}

static void read_item(walk *it, machine_motion *tree, cocos_object item, uint32_t depth) {
    const origin of = origin_of_object(item, tree->origin.what);
    machine_motion *child = read_at(it, object_at(item, "motion"), of, depth + 1);
    if (tree->algorithm == AG_BLEND_1D) {
        child->threshold[0] = number_in(item, "threshold", 0);
    } else if (tree->algorithm != AG_BLEND_DIRECT) {
        child->threshold[0] = number_in(object_at(item, "threshold"), "x", 0);
        child->threshold[1] = number_in(object_at(item, "threshold"), "y", 0);
    } else if (!is_empty(child)) {
        child->weight = read_bindable(it, item, "weight", of);
    }
    LIST_ADD(tree->children, child);
}

static void read_blend(walk *it, machine_motion *tree, cocos_object object, uint32_t depth) {
    static const ag_algorithm planar[] = {AG_BLEND_SIMPLE, AG_BLEND_CARTESIAN, AG_BLEND_DIRECTIONAL};
    const char *key = member_of(object.json, "_algorithm") ? "_algorithm" : "algorithm";
    const bool is_2d = is_a(object, "AnimationBlend2D");
    tree->algorithm = is_2d                              ? planar[choice_in(object, key, AG_COUNT(planar))]
                      : is_a(object, "AnimationBlend1D") ? AG_BLEND_1D
                                                         : AG_BLEND_DIRECT;
    tree->normalize = true;
    FOR_VALUES (item, object, "_items") read_item(it, tree, object_in(object, item), depth);
    mend_tree(it->reader->machine, tree);
    if (is_empty(tree) || tree->algorithm == AG_BLEND_DIRECT) return;
    tree->arguments[0] = read_bindable(it, object, is_2d ? "paramX" : "param", tree->origin);
    if (is_2d) tree->arguments[1] = read_bindable(it, object, "paramY", tree->origin);
}

static machine_motion *read_at(walk *it, cocos_object object, origin of, uint32_t depth) {
    cocos_reader *reader = it->reader;
    machine_motion *motion = new_motion(reader->machine, object.json ? origin_of_object(object, of.what) : of);
    if (!object.json) return motion;
    if (is_a(object, "ClipMotion")) {
        const char *uuid = uuid_in(object, "clip");
        const char *name = name_stand_in(reader->machine, it->state, depth > 0, &it->clips);
        if (*uuid) motion->clip = use_cocos_clip(reader, uuid, motion->origin, name);
    } else if (!is_a(object, "AnimationBlend1D") && !is_a(object, "AnimationBlend2D") &&
               !is_a(object, "AnimationBlendDirect")) {
        refuse_type(object, "a motion");
    } else if (enter_object(object)) {
        if (check_tree_depth(reader->machine, motion->origin, depth)) read_blend(it, motion, object, depth);
        leave_object(object);
    }
    return motion;
}

machine_motion *read_cocos_motion(cocos_reader *reader, cocos_object motion, const machine_node *state) {
    return read_at(&(walk){reader, state, 0}, motion, state->origin, 0);
}
