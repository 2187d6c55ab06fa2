/* A layer's state machines and states. */
#include "unity.h"

static const char *active_parameter(unity_value state, const char *key) {
    return flag_at(state, job_printf(state.file->job, "%sActive", key)) ? text_at(state, key) : NULL;
}

static origin origin_in(const machine_node *node, unity_value state, const char *key) {
    return (origin){place_of_value(field_of(state, key)), node->origin.what};
}

static machine_variable *read_float_parameter(machine *it, const machine_node *node, unity_value state,
                                              const char *key) {
    const char *name = active_parameter(state, key);
    return name ? use_number(it, origin_in(node, state, key), name, false) : NULL;
}

static double read_cycle_offset(machine *it, machine_node *node, unity_value state) {
    const machine_variable *parameter = read_float_parameter(it, node, state, "m_CycleOffsetParameter");
    if (!parameter) return number_at(state, "m_CycleOffset", 0);
    lose(it, origin_in(node, state, "m_CycleOffsetParameter"),
         "its cycle offset keeps the first value of the parameter '%.255s', which is noted in 'meta'",
         parameter->wanted);
    keep_in(it, &node->meta, "cycleOffset", new_text(it->job, parameter->wanted));
    return parameter->value;
}

/* Where a parameter decides, the motion becomes a blend from itself to its mirror image. */
static void read_mirror(machine *it, const machine_node *node, unity_value state, machine_motion *motion) {
    const char *name = active_parameter(state, "m_MirrorParameter");
    motion->mirror = !name && flag_at(state, "m_Mirror");
    if (!name || is_empty(motion)) return;
    machine_motion *plain = copy_motion(it, motion), *mirrored = copy_motion(it, motion);
    mirrored->mirror = true;
    mirrored->threshold[0] = 1;
    *motion = (machine_motion){.origin = motion->origin, .algorithm = AG_BLEND_1D, .speed = 1};
    motion->arguments[0] = use_number(it, origin_in(node, state, "m_MirrorParameter"), name, true);
    LIST_ADD(motion->children, plain);
    LIST_ADD(motion->children, mirrored);
}

static void keep_the_rest(const machine *it, machine_node *node, unity_value state) {
    if (node->motion && flag_at(state, "m_IKOnFeet")) {
        leave_out(it->job, origin_in(node, state, "m_IKOnFeet").at, "", "%s: foot IK is only noted in 'meta'",
                  node->origin.what);
        keep_in(it, &node->meta, "footIK", new_bool(it->job, true));
    }
    if (number_at(state, "m_WriteDefaultValues", 1) == 0)
        leave_out(it->job, origin_in(node, state, "m_WriteDefaultValues").at, "",
                  "%s: Write Defaults is off, but here nothing keeps the values that an earlier state left",
                  node->origin.what);
}

/* Unity 4 gives a state a motion for each layer that shares its state machine. */
static unity_value motion_reference(const unity_layer *it, const unity_object *state) {
    const unity_value sets = field_of(state->fields, "m_Motions"), none = {sets.file, NULL};
    if (!sets.json && it->is_synced) return state->replaced_in == it->layer ? state->replacement : none;
    if (!sets.json) return field_of(state->fields, "m_Motion");
    double index = number_at(it->fields, "m_StateMachineMotionSetIndex", 0);
    FOR_ITEMS (reference, sets)
        if (index-- == 0) return reference;
    return none;
}

static void read_state(const unity_layer *it, const unity_object *state) {
    machine *graph = it->reader->machine;
    machine_node *node = state->node;
    const unity_value fields = state->fields;
    machine_motion *motion = read_motion(it->reader, motion_reference(it, state), node);
    motion->offset = read_cycle_offset(graph, node, fields);
    read_mirror(graph, node, fields, motion);
    set_motion(node, motion);
    node->tag = text_at(fields, "m_Tag");
    node->speed = number_at(fields, "m_Speed", 1);
    node->multiplier = read_float_parameter(graph, node, fields, "m_SpeedParameter");
    node->position = read_float_parameter(graph, node, fields, "m_TimeParameter");
    keep_the_rest(graph, node, fields);
}

static void read_machine(unity_layer *it, unity_object *object);

static void join_layer(unity_layer *it, unity_value reference, unity_object *object, machine_node *node) {
    object->layer = it->layer;
    object->node = node;
    JOB_PUSH(it->reader->job, &it->members, unity_object *) = object;
    if (!it->is_synced)
        keep_scripts(it->reader, either_field(object->fields, "m_StateMachineBehaviours", "m_Behaviours"), node);
    if (object->class_id == CLASS_STATE) {
        read_state(it, object);
    } else if (open_object(reference, object)) {
        read_machine(it, object);
        object->is_open = false;
    }
}

/* The editor leaves a null reference for what it has deleted, and never one that leads nowhere. */
static void report_missing(const unity_layer *it, unity_value reference, origin of) {
    if (is_null(reference) || *text_at(reference, "guid"))
        lose(it->reader->machine, of, "a state or a state machine of its own is not to be found, and is left out");
    else if (!it->reader->job->failed)
        refuse(it->reader->job, AG_CODE_BAD_REFERENCE, place_of_value(reference),
               "%s: no object has this id: the file may be cut short, or merged wrongly", of.what);
}

static void read_child(unity_layer *it, machine_node *parent, unity_value reference, uint32_t class_id) {
    const machine *graph = it->reader->machine;
    const origin of = {place_of_value(reference), parent->origin.what};
    unity_object *object = follow_to(it->reader, reference, class_id);
    if (!object) {
        report_missing(it, reference, of);
    } else if (object->is_open) {
        open_object(reference, object);
    } else if (object->layer == it->layer) {
        lose(graph, of, "'%s' is listed again, and only its first place counts", object->node->wanted_path);
    } else {
        const ag_node_kind kind = class_id == CLASS_STATE ? AG_NODE_PLAIN : AG_NODE_SUB_GRAPH;
        machine_node *node = add_node(graph, parent, kind, object->at, text_at(object->fields, "m_Name"));
        if (node) join_layer(it, reference, object, node);
    }
}

static void read_machine(unity_layer *it, unity_object *object) {
    const unity_value fields = object->fields;
    machine_node *node = object->node;
    FOR_ITEMS (child, field_of(fields, "m_ChildStates")) read_child(it, node, field_of(child, "m_State"), CLASS_STATE);
    FOR_ITEMS (child, field_of(fields, "m_States")) read_child(it, node, child, CLASS_STATE);
    FOR_ITEMS (child, field_of(fields, "m_ChildStateMachines"))
        read_child(it, node, field_of(child, "m_StateMachine"), CLASS_MACHINE);
    FOR_ITEMS (child, field_of(fields, "m_ChildStateMachine")) read_child(it, node, child, CLASS_MACHINE);
}

machine_node *node_of(const unity_layer *it, unity_value reference) {
    const unity_object *object = follow(it->reader, reference);
    return object && object->layer == it->layer ? object->node : NULL;
}

void read_states(unity_layer *it, unity_value machine_reference) {
    FOR_ITEMS (pair, field_of(it->fields, "m_Motions")) {
        unity_object *state = it->is_synced ? follow_to(it->reader, field_of(pair, "m_State"), CLASS_STATE) : NULL;
        if (!state) continue;
        state->replaced_in = it->layer;
        state->replacement = field_of(pair, "m_Motion");
    }
    unity_object *root = follow_to(it->reader, machine_reference, CLASS_MACHINE);
    if (root)
        join_layer(it, machine_reference, root, it->layer->root);
    else
        report_missing(it, machine_reference, it->layer->origin);
    FOR_ITEMS (pair, field_of(it->fields, "m_Behaviours")) {
        machine_node *node = it->is_synced ? node_of(it, field_of(pair, "m_State")) : NULL;
        if (node) keep_scripts(it->reader, field_of(pair, "m_StateMachineBehaviours"), node);
    }
}
