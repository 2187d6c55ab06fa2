/* Gathers a layer's transitions in the order in which Unity tries them, and finds where each leads. */
#include "unity.h"

/* A layer never ends in Unity: its exit leads through its entry again. Those transitions are the first of the list. */
static void start_again(const unity_layer *it, const machine_transition *transition) {
    const machine *graph = it->reader->machine;
    const machine_node *entry = it->layer->root->entry;
    if (!entry->ways_out || transition->from == entry) {
        lose(graph, transition->origin, "it leads to no state, so it is left out");
        return;
    }
    const machine_transition *start = it->layer->transitions.first;
    for (uint32_t i = 0; i < entry->ways_out && !graph->job->exhausted; i++, start = start->next) {
        machine_transition *copy = copy_transition(graph, transition);
        copy_tests(graph, copy, start);
        copy->to = start->to;
        copy->is_alternative = i > 0;
        add_transition(graph, it->layer, copy);
    }
}

static void add_way(const unity_layer *it, machine_transition *transition) {
    const machine_node *root = it->layer->root;
    if (transition->to == root || transition->to == root->exit)
        start_again(it, transition);
    else
        add_transition(it->reader->machine, it->layer, transition);
}

static machine_node *find_destination(const unity_layer *it, unity_value fields, const machine_node *from) {
    if (flag_at(fields, "m_IsExit")) return from->parent->exit;
    const unity_value state = field_of(fields, "m_DstState");
    return node_of(it, is_null(state) ? field_of(fields, "m_DstStateMachine") : state);
}

static void read_transition(const unity_layer *it, const unity_object *object, machine_node *from, bool has_solo) {
    machine *graph = it->reader->machine;
    const unity_value fields = object->fields;
    machine_transition *transition = new_transition(graph, object->at, from, find_destination(it, fields, from));
    const bool needs_a_reason = from->kind == AG_NODE_PLAIN || from->kind == AG_NODE_ANY;
    const char *why =
        flag_at(fields, "m_Mute")                ? "it is muted"
        : has_solo && !flag_at(fields, "m_Solo") ? "another from its source is solo"
        : !transition->to                        ? "it leads to no state of its layer"
        : needs_a_reason && !flag_at(fields, "m_HasExitTime") && !first_item(field_of(fields, "m_Conditions")).json
            ? "Unity ignores one with neither a condition nor an exit time"
            : NULL;
    if (why) {
        lose(graph, transition->origin, "it is left out, since %s", why);
        return;
    }
    read_condition_and_timing(graph, fields, transition);
    add_way(it, transition);
}

static void read_list(const unity_layer *it, unity_value references, machine_node *from) {
    bool has_solo = false;
    FOR_ITEMS (reference, references) {
        const unity_object *object = follow_to(it->reader, reference, CLASS_TRANSITION);
        has_solo |= object && flag_at(object->fields, "m_Solo") && !flag_at(object->fields, "m_Mute");
    }
    FOR_ITEMS (reference, references) {
        const unity_object *object = follow_to(it->reader, reference, CLASS_TRANSITION);
        if (object)
            read_transition(it, object, from, has_solo);
        else
            lose(it->reader->machine, (origin){place_of_value(reference), from->origin.what},
                 "it lists a transition that is not in the file");
    }
}

static void read_entry(const unity_layer *it, const unity_object *object) {
    const machine *graph = it->reader->machine;
    machine_node *node = object->node;
    read_list(it, field_of(object->fields, "m_EntryTransitions"), node->entry);
    const unity_value reference = field_of(object->fields, "m_DefaultState");
    machine_node *first = node_of(it, reference);
    if (node->entry->has_sure_way || (!first && !node->children.count)) return;
    if (!first || first->kind != AG_NODE_PLAIN) {
        for (first = node; (first = next_node(node, first)) && first->kind != AG_NODE_PLAIN;) continue;
        if (!first) return;
        change(graph, node->origin, "it has no default state, so it starts in '%s'", first->wanted_path);
    }
    add_transition(graph, it->layer,
                   new_transition(graph, reference.json ? place_of_value(reference) : object->at, node->entry, first));
}

/* A list of `first` and `second`. Unity 4 writes it as a map whose every key is `data`. */
static unity_value first_pair(unity_value pairs) {
    return cJSON_IsObject(pairs.json) ? (unity_value){pairs.file, pairs.json->child} : first_item(pairs);
}

static void read_pairs(const unity_layer *it, unity_value pairs, bool of_any) {
    for (unity_value pair = first_pair(pairs); pair.json && !it->reader->job->exhausted; pair.json = pair.json->next) {
        const unity_value source = field_of(pair, "first"), list = field_of(pair, "second");
        if (is_null(source) != of_any) continue;
        machine_node *from = of_any ? it->layer->root->any : node_of(it, source);
        if (from && from->parent)
            read_list(it, list, from);
        else if (first_item(list).json)
            lose(it->reader->machine, (origin){place_of_value(pair), it->layer->origin.what},
                 "these transitions leave no state of the layer, and are left out");
    }
}

/* Where none of a state machine's ways out holds, Unity goes on through the entry of the one around it. */
static void lead_on_from_exits(const unity_layer *it) {
    for (uint32_t i = 1; i < it->members.count; i++) {
        machine_node *node = AG_ITEMS(it->members, unity_object *)[i]->node;
        if (node->kind == AG_NODE_SUB_GRAPH && node->exit->is_reached && !node->has_sure_way)
            add_way(it, new_transition(it->reader->machine, node->origin.at, node, node->parent));
    }
}

void read_transitions(unity_layer *it) {
    unity_object *const *members = it->members.items;
    if (!it->members.count) return;
    it->layer->any_goes_first = true;
    read_entry(it, members[0]);
    for (uint32_t i = 0; i < it->members.count; i++) {
        read_list(it, field_of(members[i]->fields, "m_AnyStateTransitions"), it->layer->root->any);
        read_pairs(it, field_of(members[i]->fields, "m_OrderedTransitions"), true);
    }
    for (uint32_t i = 0; i < it->members.count; i++) {
        const unity_value fields = members[i]->fields;
        if (members[i]->class_id == CLASS_STATE) {
            read_list(it, field_of(fields, "m_Transitions"), members[i]->node);
            continue;
        }
        if (i) read_entry(it, members[i]);
        read_pairs(it, field_of(fields, "m_OrderedTransitions"), false);
        read_pairs(it, field_of(fields, "m_StateMachineTransitions"), false);
    }
    lead_on_from_exits(it);
}
