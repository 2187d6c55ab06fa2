/* Reads a state's motion: a clip or a blend tree. */
#include "unity.h"

static void read_child(unity_reader *reader, machine_node *state, machine_motion *tree, unity_value fields,
                       uint32_t depth) {
    machine_motion *child = read_motion(reader, state, field_of(fields, "m_Motion"), depth + 1);
    child->speed = number_at(fields, "m_TimeScale", 1);
    child->offset = number_at(fields, "m_CycleOffset", 0);
    child->mirror = flag_at(fields, "m_Mirror");
    if (tree->algorithm == BLEND_1D) {
        child->threshold[0] = number_at(fields, "m_Threshold", 0);
    } else if (tree->algorithm != BLEND_DIRECT) {
        child->threshold[0] = number_at(field_of(fields, "m_Position"), "x", 0);
        child->threshold[1] = number_at(field_of(fields, "m_Position"), "y", 0);
    } else if (!is_empty(child) || tree->normalize) {
        child->weight = use_number(reader->machine, child->origin, text_at(fields, "m_DirectBlendParameter"), true);
    }
    if (child->origin.at.offset == AG_NOWHERE) child->origin.at = place_of_value(fields);
    LIST_ADD(tree->children, child);
}

static machine_variable *read_argument(state_machine *machine, const machine_motion *tree, unity_value fields,
                                       const char *key, const char *old_key) {
    return use_number(machine, tree->origin, text_at(fields, field_of(fields, key).json ? key : old_key), true);
}

static void read_tree(unity_reader *reader, machine_node *state, machine_motion *tree, unity_value fields,
                      uint32_t depth) {
    static const blend_kind algorithms[] = {BLEND_1D, BLEND_SIMPLE, BLEND_DIRECTIONAL, BLEND_CARTESIAN, BLEND_DIRECT};
    tree->algorithm = algorithms[choice_at(fields, "m_BlendType", AG_COUNT(algorithms))];
    tree->normalize = flag_at(fields, "m_NormalizedBlendValues");
    FOR_ITEMS (child, field_of(fields, "m_Childs")) read_child(reader, state, tree, child, depth);
    repair_tree(reader->machine, tree);
    if (is_empty(tree) || tree->algorithm == BLEND_DIRECT) return;
    tree->arguments[0] = read_argument(reader->machine, tree, fields, "m_BlendParameter", "m_BlendEvent");
    if (tree->algorithm != BLEND_1D)
        tree->arguments[1] = read_argument(reader->machine, tree, fields, "m_BlendParameterY", "m_BlendEventY");
}

/* Returns NULL if the reference is not to a tree. It opens no model, and no clip, which an override may replace. */
static unity_object *find_tree(unity_reader *reader, unity_value reference) {
    const bool is_elsewhere = *text_at(reference, "guid");
    if (is_elsewhere && (number_at(reference, "type", 0) == REFERENCE_INTO_MODEL ||
                         number_at(reference, "fileID", 0) == ID_OF_ANIM_CLIP))
        return NULL;
    unity_object *object = follow(reader, reference);
    return object && object->class_id == CLASS_TREE ? object : NULL;
}

machine_motion *read_motion(unity_reader *reader, machine_node *state, unity_value reference, uint32_t depth) {
    machine_motion *motion = new_motion((origin){place_of_value(reference), state->origin.what});
    if (reader->job->failed || !job_spend(motion->origin.at, STEPS_OF_A_VALUE) || is_null(reference)) return motion;
    unity_object *tree = find_tree(reader, reference);
    if (!tree) {
        motion->clip = use_clip(reader, reference, motion->origin, name_stand_in(state, depth > 0));
    } else if (open_object(reference, tree)) {
        motion->origin.at = tree->at;
        if (check_tree_depth(motion->origin, depth)) read_tree(reader, state, motion, tree->fields, depth);
        tree->is_open = false;
    }
    return motion;
}
