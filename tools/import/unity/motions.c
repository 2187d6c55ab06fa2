/* A state's motion: a clip or a blend tree. */
#include "unity.h"

typedef struct walk {
    unity_reader *reader;
    const machine_node *state;
    uint32_t clips; /* so far, to number the stand-ins */
} walk;

static machine_motion *read_at(walk *it, unity_value reference, uint32_t depth);

static void read_child(walk *it, machine_motion *tree, unity_value fields, uint32_t depth) {
    machine_motion *child = read_at(it, field_of(fields, "m_Motion"), depth + 1);
    child->speed = number_at(fields, "m_TimeScale", 1);
    child->offset = number_at(fields, "m_CycleOffset", 0);
    child->mirror = flag_at(fields, "m_Mirror");
    if (tree->algorithm == AG_BLEND_1D) {
        child->threshold[0] = number_at(fields, "m_Threshold", 0);
    } else if (tree->algorithm != AG_BLEND_DIRECT) {
        child->threshold[0] = number_at(field_of(fields, "m_Position"), "x", 0);
        child->threshold[1] = number_at(field_of(fields, "m_Position"), "y", 0);
    } else if (!is_empty(child) || tree->normalize) {
        child->weight = use_number(it->reader->machine, child->origin, text_at(fields, "m_DirectBlendParameter"), true);
    }
    if (child->origin.at.offset == AG_NOWHERE) child->origin.at = place_of_value(fields);
    LIST_ADD(tree->children, child);
}

static machine_variable *read_argument(const walk *it, const machine_motion *tree, unity_value fields, const char *key,
                                       const char *old_key) {
    const char *name = text_at(fields, field_of(fields, key).json ? key : old_key);
    return use_number(it->reader->machine, tree->origin, name, true);
}

static void read_tree(walk *it, machine_motion *tree, unity_value fields, uint32_t depth) {
    static const ag_algorithm algorithms[] = {AG_BLEND_1D, AG_BLEND_SIMPLE, AG_BLEND_DIRECTIONAL, AG_BLEND_CARTESIAN,
                                              AG_BLEND_DIRECT};
    const unsigned type = choice_at(fields, "m_BlendType", AG_COUNT(algorithms));
    tree->algorithm = algorithms[type];
    tree->normalize = flag_at(fields, "m_NormalizedBlendValues");
    FOR_ITEMS (child, field_of(fields, "m_Childs")) read_child(it, tree, child, depth);
    mend_tree(it->reader->machine, tree);
    if (is_empty(tree)) return;
    if (tree->algorithm != AG_BLEND_DIRECT)
        tree->arguments[0] = read_argument(it, tree, fields, "m_BlendParameter", "m_BlendEvent");
    if (tree->algorithm != AG_BLEND_DIRECT && tree->algorithm != AG_BLEND_1D)
        tree->arguments[1] = read_argument(it, tree, fields, "m_BlendParameterY", "m_BlendEventY");
}

/* A model is never opened for a tree, and neither is a clip that an override may replace. */
static unity_object *find_tree(unity_reader *reader, unity_value reference) {
    const bool is_elsewhere = *text_at(reference, "guid");
    if (is_elsewhere && (number_at(reference, "type", 2) == 3 || number_at(reference, "fileID", 0) == 7400000))
        return NULL;
    unity_object *object = follow(reader, reference);
    return object && object->class_id == CLASS_TREE ? object : NULL;
}

static machine_motion *read_at(walk *it, unity_value reference, uint32_t depth) {
    unity_reader *reader = it->reader;
    machine_motion *motion = new_motion(reader->machine, (origin){place_of_value(reference), it->state->origin.what});
    if (reader->job->failed || !job_spend(reader->job, motion->origin.at, 4) || is_null(reference)) return motion;
    unity_object *tree = find_tree(reader, reference);
    if (!tree) {
        const char *name = name_stand_in(reader->machine, it->state, depth > 0, &it->clips);
        motion->clip = use_clip(reader, reference, motion->origin, name);
    } else if (open_object(reference, tree)) {
        motion->origin.at = tree->at;
        if (check_tree_depth(reader->machine, motion->origin, depth)) read_tree(it, motion, tree->fields, depth);
        tree->is_open = false;
    }
    return motion;
}

machine_motion *read_motion(unity_reader *reader, unity_value reference, const machine_node *state) {
    return read_at(&(walk){reader, state, 0}, reference, 0);
}
