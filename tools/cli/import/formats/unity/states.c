/* Reads a layer's state machines and states, with their behaviours. */
#include "import/formats/naming.h"
#include "unity.h"

#include <string.h>

/* Deeper settings are dropped, so that the graph stays within the depth that JSON may have. */
enum { MOST_SETTING_DEPTH = 8 };

/* Unity gives every behaviour these fields. */
#define OWN_FIELDS                                                                                       \
    "m_ObjectHideFlags|m_CorrespondingSourceObject|m_PrefabInstance|m_PrefabAsset|m_PrefabParentObject|" \
    "m_PrefabInternal|m_GameObject|m_Enabled|m_EditorHideFlags|m_Script|m_Name|m_EditorClassIdentifier"

static cJSON *copy_setting(import_job *job, const cJSON *value, uint32_t depth) {
    const bool is_id = value->string && ag_is_listed(value->string, "guid|fileID");
    if (cJSON_IsString(value)) return (is_id ? new_text : new_number_or_text)(job, value->valuestring);
    cJSON *copy = cJSON_IsArray(value) ? new_list(job) : new_object(job);
    for (const cJSON *item = value->child; item && depth < MOST_SETTING_DEPTH; item = item->next)
        if (depth || !ag_is_listed(item->string, OWN_FIELDS))
            put(copy, item->string, copy_setting(job, item, depth + 1));
    return copy;
}

/* Behaviours are C#, so only their names and settings can be kept. */
static void keep_scripts(unity_reader *reader, unity_value references, machine_node *node) {
    import_job *job = reader->job;
    FOR_ITEMS (reference, references) {
        const unity_object *object = follow_to(reader, reference, CLASS_SCRIPT);
        if (!object)
            part_lost((origin){place_of_value(reference), node->origin.what}, "one of its scripts is not in the file");
        if (!object || !job_spend(object->at, object->size / COPIED_BYTES_IN_A_STEP)) continue;
        const unity_value script = field_of(object->fields, "m_Script");
        const char *path = find_asset(reader, text_at(script, "guid"))->path;
        const bool has_name = path && strrchr(path, '.') && !strcmp(strrchr(path, '.'), ".cs");
        const char *name = has_name ? stem_of(job, path) : reference_key(script);
        keep_script(node, place_of_value(reference), name, copy_setting(job, object->fields.json, 0));
    }
}

static const char *active_parameter(unity_value state, const char *key) {
    return flag_at(state, job_printf(state.file->job, "%sActive", key)) ? text_at(state, key) : NULL;
}

static origin origin_in(const machine_node *node, unity_value state, const char *key) {
    return (origin){place_of_value(field_of(state, key)), node->origin.what};
}

static machine_variable *read_float_parameter(state_machine *machine, const machine_node *node, unity_value state,
                                              const char *key) {
    const char *name = active_parameter(state, key);
    return name ? use_number(machine, origin_in(node, state, key), name, false) : NULL;
}

static double read_cycle_offset(state_machine *machine, machine_node *node, unity_value state) {
    const machine_variable *parameter = read_float_parameter(machine, node, state, "m_CycleOffsetParameter");
    if (!parameter) return number_at(state, "m_CycleOffset", 0);
    part_lost(origin_in(node, state, "m_CycleOffsetParameter"),
              "its cycle offset keeps the first value of the parameter '%.255s', which is noted in 'meta'",
              parameter->engine_name);
    put_text(node->meta, "cycleOffset", parameter->engine_name);
    return parameter->value;
}

/* If a parameter decides whether to mirror, the motion becomes a blend from itself to its mirror image. */
static void read_mirror(state_machine *machine, const machine_node *node, unity_value state, machine_motion *motion) {
    const char *name = active_parameter(state, "m_MirrorParameter");
    motion->mirror = !name && flag_at(state, "m_Mirror");
    if (!name || is_empty(motion)) return;
    machine_motion *plain = copy_motion(motion), *mirrored = copy_motion(motion);
    mirrored->mirror = true;
    mirrored->threshold[0] = 1;
    *motion = (machine_motion){.origin = motion->origin, .algorithm = BLEND_1D, .speed = 1};
    motion->arguments[0] = use_number(machine, origin_in(node, state, "m_MirrorParameter"), name, true);
    LIST_ADD(motion->children, plain);
    LIST_ADD(motion->children, mirrored);
}

static void warn_of_lost_settings(machine_node *node, unity_value state) {
    if (node->motion && flag_at(state, "m_IKOnFeet")) {
        warn_lost(origin_in(node, state, "m_IKOnFeet").at, "", "%s: foot IK is only noted in 'meta'",
                  node->origin.what);
        put_bool(node->meta, "footIK", true);
    }
    if (number_at(state, "m_WriteDefaultValues", 1) == 0)
        warn_lost(origin_in(node, state, "m_WriteDefaultValues").at, "",
                  "%s: Write Defaults is off, but here nothing keeps the values that an earlier state left",
                  node->origin.what);
}

/* Unity 4 gives a state a motion for each layer that shares its state machine. */
static unity_value motion_reference(const unity_layer *layer, const unity_object *state) {
    const unity_value sets = field_of(state->fields, "m_Motions"), none = {sets.file, NULL};
    if (!sets.json && layer->leader) return state->replaced_in == layer->layer ? state->replacement : none;
    if (!sets.json) return field_of(state->fields, "m_Motion");
    double index = number_at(layer->fields, "m_StateMachineMotionSetIndex", 0);
    FOR_ITEMS (reference, sets)
        if (index-- == 0) return reference;
    return none;
}

static void read_state(const unity_layer *layer, const unity_object *state) {
    state_machine *machine = layer->reader->machine;
    machine_node *node = state->node;
    const unity_value fields = state->fields;
    machine_motion *motion = read_motion(layer->reader, node, motion_reference(layer, state), 0);
    motion->offset = read_cycle_offset(machine, node, fields);
    read_mirror(machine, node, fields, motion);
    set_motion(node, motion);
    node->tag = text_at(fields, "m_Tag");
    node->speed = number_at(fields, "m_Speed", 1);
    node->multiplier = read_float_parameter(machine, node, fields, "m_SpeedParameter");
    node->position = read_float_parameter(machine, node, fields, "m_TimeParameter");
    warn_of_lost_settings(node, fields);
}

static void read_machine(unity_layer *layer, unity_object *object);

static void add_member(unity_layer *layer, unity_value reference, unity_object *object, machine_node *node) {
    object->layer = layer->layer;
    object->node = node;
    JOB_PUSH(layer->reader->job, &layer->members, unity_object *) = object;
    if (!layer->leader)
        keep_scripts(layer->reader, either_field(object->fields, "m_StateMachineBehaviours", "m_Behaviours"), node);
    if (object->class_id == CLASS_STATE) {
        read_state(layer, object);
    } else if (open_object(reference, object)) {
        read_machine(layer, object);
        object->is_open = false;
    }
}

/* The editor leaves a null reference where it has deleted something. One that leads nowhere means a damaged file. */
static void report_missing(const unity_layer *layer, unity_value reference, origin of) {
    if (is_null(reference) || *text_at(reference, "guid"))
        part_lost(of, "a state or a state machine of its own is not to be found, and is left out");
    else if (!layer->reader->job->failed)
        refuse(AG_CODE_BAD_REFERENCE, place_of_value(reference),
               "%s: no object has this id: the file may be cut short, or merged wrongly", of.what);
}

static void read_child(unity_layer *layer, machine_node *parent, unity_value reference, uint32_t class_id) {
    const origin of = {place_of_value(reference), parent->origin.what};
    unity_object *object = follow_to(layer->reader, reference, class_id);
    if (!object) {
        report_missing(layer, reference, of);
    } else if (object->is_open) {
        open_object(reference, object);
    } else if (object->layer == layer->layer) {
        part_lost(of, "'%s' is listed again, and only its first place counts", object->node->engine_path);
    } else {
        const ag_node_kind kind = class_id == CLASS_STATE ? AG_NODE_PLAIN : AG_NODE_SUB_GRAPH;
        machine_node *node = add_node(parent, kind, object->at, text_at(object->fields, "m_Name"));
        if (node) add_member(layer, reference, object, node);
    }
}

static void read_machine(unity_layer *layer, unity_object *object) {
    const unity_value fields = object->fields;
    machine_node *node = object->node;
    FOR_ITEMS (child, field_of(fields, "m_ChildStates"))
        read_child(layer, node, field_of(child, "m_State"), CLASS_STATE);
    FOR_ITEMS (child, field_of(fields, "m_States")) read_child(layer, node, child, CLASS_STATE);
    FOR_ITEMS (child, field_of(fields, "m_ChildStateMachines"))
        read_child(layer, node, field_of(child, "m_StateMachine"), CLASS_MACHINE);
    FOR_ITEMS (child, field_of(fields, "m_ChildStateMachine")) read_child(layer, node, child, CLASS_MACHINE);
}

machine_node *node_of(const unity_layer *layer, unity_value reference) {
    const unity_object *object = follow(layer->reader, reference);
    return object && object->layer == layer->layer ? object->node : NULL;
}

void read_states(unity_layer *layer) {
    FOR_ITEMS (pair, field_of(layer->fields, "m_Motions")) {
        unity_object *state = layer->leader ? follow_to(layer->reader, field_of(pair, "m_State"), CLASS_STATE) : NULL;
        if (!state) continue;
        state->replaced_in = layer->layer;
        state->replacement = field_of(pair, "m_Motion");
    }
    const unity_value machine_reference = field_of((layer->leader ? layer->leader : layer)->fields, "m_StateMachine");
    unity_object *root = follow_to(layer->reader, machine_reference, CLASS_MACHINE);
    if (root)
        add_member(layer, machine_reference, root, layer->layer->root);
    else
        report_missing(layer, machine_reference, layer->layer->origin);
    FOR_ITEMS (pair, field_of(layer->fields, "m_Behaviours")) {
        machine_node *node = layer->leader ? node_of(layer, field_of(pair, "m_State")) : NULL;
        if (node) keep_scripts(layer->reader, field_of(pair, "m_StateMachineBehaviours"), node);
    }
}
