/* Reads a state machine and its states. */
#include "cocos.h"

#include <string.h>

/* Keeps only the plain settings, since the others refer to objects in the file. */
static void keep_component(cocos_object component, machine_node *node) {
    import_job *job = component.file->source->job;
    cJSON *settings = new_object(job);
    const place at = place_of_object(component);
    for (const cJSON *field = component.json->child; field && job_spend(at, 1); field = field->next) {
        const bool is_simple = !field->child && strncmp(field->string, "__", 2) != 0 && isfinite(field->valuedouble);
        if (is_simple) put(settings, field->string, new_copy(job, field));
    }
    keep_script(node, at, type_of(component), settings);
}

/* In 3.4 the speed itself may be a variable. */
static void read_motion_state(cocos_reader *reader, cocos_object state, machine_node *node) {
    read_cocos_motion(reader, node, object_at(state, "motion"));
    const bindable speed = bindable_in(state, "speed", 1);
    const char *multiplier = flag_in(state, "speedMultiplierEnabled", false) && !*speed.name
                                 ? text_in(state, "speedMultiplier")
                                 : speed.name;
    node->speed = *speed.name ? 1 : speed.number;
    if (*multiplier) node->multiplier = use_number(reader->machine, node->origin, multiplier, false);
}

static void read_state(cocos_reader *reader, machine_layer *layer, cocos_object state, machine_node *node) {
    if (node->kind == AG_NODE_SUB_GRAPH) {
        read_state_machine(reader, layer, object_at(state, "_stateMachine"), node);
    } else if (is_a(state, "Motion")) {
        read_motion_state(reader, state, node);
    } else if (is_a(state, "ProceduralPoseState")) {
        part_lost(node->origin, "its pose graph is left out, so it plays nothing");
        put_bool(node->meta, "poseGraph", true);
    } else if (is_a(state, "EmptyState")) {
        node->priority = 1; /* see is_left_by_any */
    } else {
        refuse_type(state, "a state");
    }
    keep_binding(state, "transitionInEventBinding", node->origin.what, node->meta);
    keep_binding(state, "transitionOutEventBinding", node->origin.what, node->meta);
    FOR_VALUES (item, state, "_components") {
        const cocos_object component = object_in(state, item);
        if (component.json) keep_component(component, node);
    }
}

static void place_state(cocos_object state, machine_node *node) {
    if (!state.entry) return;
    state.entry->listed_by = node->parent;
    state.entry->node = node;
    state.entry->latest_exit_time = -1;
}

static void read_states(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *parent) {
    place_state(object_at(object, "_entryState"), parent->entry);
    place_state(object_at(object, "_exitState"), parent->exit);
    place_state(object_at(object, "_anyState"), parent->any);
    FOR_VALUES (item, object, "_states") {
        const cocos_object state = object_in(object, item);
        if (!state.json || (state.entry && state.entry->listed_by == parent)) continue;
        const ag_node_kind kind = is_a(state, "SubStateMachine") ? AG_NODE_SUB_GRAPH : AG_NODE_PLAIN;
        machine_node *node = add_node(parent, kind, place_of_object(state), text_in(state, "name"));
        if (!node || !job_spend(node->origin.at, STEPS_OF_A_PART)) return;
        read_state(reader, layer, state, node);
        place_state(state, node);
    }
}

void read_state_machine(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *node) {
    if (!object.json || (!is_a(object, "StateMachine") && !refuse_type(object, "a state machine")) ||
        !enter_object(object))
        return;
    read_states(reader, layer, object, node);
    if (!reader->job->failed) read_cocos_transitions(reader, layer, object, node);
    leave_object(object);
}
