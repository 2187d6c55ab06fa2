/* Reads a layer's transitions, in the order in which Unity tries them. */
#include "unity.h"

enum { MODE_IF = 1, MODE_IF_NOT, MODE_GREATER, MODE_LESS, MODE_EXIT_TIME, MODE_EQUALS, MODE_NOT_EQUAL, MODE_COUNT };

/* In cycles. A smaller exit time above 0 is raised to this, so that it stays distinct from the state's start. */
#define SOONEST 1e-4

/* Unity's exit time holds only as it is passed: in every loop, or just once if it lies beyond the first. */
static void set_exit_time(machine_transition *transition, double time) {
    if (time < -SOONEST) part_changed(transition->origin, "its exit time is below 0, and is taken as 0");
    transition->exit_time = time > 0 ? ag_max(time, SOONEST) : 0;
    transition->every_loop = true;
    if (time > 1) transition->until = floor(time) + 1;
}

static void read_condition(state_machine *machine, unity_value fields, unsigned mode, machine_transition *transition) {
    static const unsigned relations[MODE_COUNT] = {
        [MODE_IF] = AG_LESS | AG_GREATER, [MODE_IF_NOT] = AG_EQUAL,
        [MODE_GREATER] = AG_GREATER,      [MODE_LESS] = AG_LESS,
        [MODE_EQUALS] = AG_EQUAL,         [MODE_NOT_EQUAL] = AG_LESS | AG_GREATER};
    if (!mode) {
        refuse(AG_CODE_OUT_OF_RANGE, place_of_value(fields), "a condition needs an 'm_ConditionMode' from 1 to 7");
        return;
    }
    const bool as_flag = mode <= MODE_IF_NOT;
    const ag_type type = as_flag ? AG_TYPE_BOOL : mode >= MODE_EQUALS ? AG_TYPE_INT : AG_TYPE_FLOAT;
    const unity_value name = field_of(fields, "m_ConditionEvent");
    const origin of = {place_of_value(name.json ? name : fields), transition->origin.what};
    const machine_term term = {.left = use_variable(machine, of, text_at(fields, "m_ConditionEvent"), type),
                               .relation = relations[mode],
                               .number = as_flag ? 0 : number_at(fields, "m_EventTreshold", 0)};
    add_term(transition, term, as_flag);
}

/* Old files have no interruption source. In them, a transition that is not atomic yields to its source's others. */
static void read_interruption(unity_value fields, machine_transition *transition) {
    const bool is_old = !field_of(fields, "m_InterruptionSource").json;
    const unsigned by = !is_old                                 ? choice_at(fields, "m_InterruptionSource", BY_COUNT)
                        : number_at(fields, "m_Atomic", 1) == 0 ? BY_SOURCE
                                                                : BY_NONE;
    transition->interruption = by >= BY_DESTINATION ? AG_INTERRUPTED_BY_ALL : AG_INTERRUPTED_FROM_ANY;
    transition->yields_to_source = by != BY_NONE && by != BY_DESTINATION;
    transition->is_ordered = number_at(fields, "m_OrderedInterruption", 1) != 0;
}

static void read_condition_and_timing(state_machine *machine, unity_value fields, machine_transition *transition) {
    bool has_exit_time = flag_at(fields, "m_HasExitTime");
    double exit_time = has_exit_time ? number_at(fields, "m_ExitTime", 1) : 0;
    FOR_ITEMS (condition, field_of(fields, "m_Conditions")) {
        const unsigned mode = choice_at(condition, "m_ConditionMode", MODE_COUNT);
        has_exit_time |= mode == MODE_EXIT_TIME;
        if (mode == MODE_EXIT_TIME)
            exit_time = number_at(condition, "m_ExitTime", 1);
        else
            read_condition(machine, condition, mode, transition);
    }
    if (!has_timing(transition->from)) return;
    if (has_exit_time) set_exit_time(transition, exit_time);
    transition->duration = number_at(fields, "m_TransitionDuration", 0);
    transition->relative = !flag_at(fields, "m_HasFixedDuration");
    transition->offset = number_at(fields, "m_TransitionOffset", 0);
    transition->self = number_at(fields, "m_CanTransitionToSelf", 1) != 0;
    read_interruption(fields, transition);
}

/* A layer never ends in Unity: its exit leads through its entry again. So the transition is copied for each of those
 * from the entry. */
static void start_again(const unity_layer *layer, const machine_transition *transition) {
    const machine_node *entry = layer->layer->root->entry;
    if (!entry->out_count || transition->from == entry) {
        part_lost(transition->origin, "it leads to no state, so it is left out");
        return;
    }
    for (machine_transition *start = entry->first_out; start && !layer->reader->job->exhausted;
         start = start->next_out) {
        machine_transition *copy = copy_transition(transition);
        copy_terms(copy, start);
        copy->to = start->to;
        copy->is_alternative = start != entry->first_out;
        add_transition(layer->layer, copy);
    }
}

static void add_or_restart(const unity_layer *layer, machine_transition *transition) {
    const machine_node *root = layer->layer->root;
    if (transition->to == root || transition->to == root->exit)
        start_again(layer, transition);
    else
        add_transition(layer->layer, transition);
}

static machine_node *find_destination(const unity_layer *layer, unity_value fields, const machine_node *from) {
    if (flag_at(fields, "m_IsExit")) return from->parent->exit;
    const unity_value state = field_of(fields, "m_DstState");
    return node_of(layer, is_null(state) ? field_of(fields, "m_DstStateMachine") : state);
}

static void read_transition(const unity_layer *layer, const unity_object *object, machine_node *from, bool has_solo) {
    const unity_value fields = object->fields;
    machine_transition *transition = new_transition(object->at, from, find_destination(layer, fields, from));
    const char *why =
        flag_at(fields, "m_Mute")                ? "it is muted"
        : has_solo && !flag_at(fields, "m_Solo") ? "another from its source is solo"
        : !transition->to                        ? "it leads to no state of its layer"
        : has_timing(from) && !flag_at(fields, "m_HasExitTime") && !first_item(field_of(fields, "m_Conditions")).json
            ? "Unity ignores one with neither a condition nor an exit time"
            : NULL;
    if (why) {
        leave_transition_out(transition, why);
        return;
    }
    read_condition_and_timing(layer->reader->machine, fields, transition);
    add_or_restart(layer, transition);
}

static void read_list(const unity_layer *layer, unity_value references, machine_node *from) {
    bool has_solo = false;
    FOR_ITEMS (reference, references) {
        const unity_object *object = follow_to(layer->reader, reference, CLASS_TRANSITION);
        has_solo |= object && flag_at(object->fields, "m_Solo") && !flag_at(object->fields, "m_Mute");
    }
    FOR_ITEMS (reference, references) {
        const unity_object *object = follow_to(layer->reader, reference, CLASS_TRANSITION);
        if (object)
            read_transition(layer, object, from, has_solo);
        else
            part_lost((origin){place_of_value(reference), from->origin.what},
                      "it lists a transition that is not in the file");
    }
}

static void read_entry(const unity_layer *layer, const unity_object *object) {
    machine_node *node = object->node;
    read_list(layer, field_of(object->fields, "m_EntryTransitions"), node->entry);
    const unity_value reference = field_of(object->fields, "m_DefaultState");
    machine_node *first = node_of(layer, reference);
    if (node->entry->has_unconditional || (!first && !node->children.count)) return;
    if (!first || first->kind != AG_NODE_PLAIN) {
        for (first = node; (first = next_node(node, first)) && first->kind != AG_NODE_PLAIN;) continue;
        if (!first) return;
        part_changed(node->origin, "it has no default state, so it starts in '%s'", first->engine_path);
    }
    add_transition(layer->layer,
                   new_transition(reference.json ? place_of_value(reference) : object->at, node->entry, first));
}

/* Each pair has the fields `first` and `second`. Unity 4 writes the list as a map in which every key is `data`. */
static unity_value first_pair(unity_value pairs) {
    return cJSON_IsObject(pairs.json) ? (unity_value){pairs.file, pairs.json->child} : first_item(pairs);
}

static void read_pairs(const unity_layer *layer, unity_value pairs, bool of_any) {
    for (unity_value pair = first_pair(pairs); pair.json && !layer->reader->job->exhausted;
         pair.json = pair.json->next) {
        const unity_value source = field_of(pair, "first"), list = field_of(pair, "second");
        if (is_null(source) != of_any) continue;
        machine_node *from = of_any ? layer->layer->root->any : node_of(layer, source);
        if (from && from->parent)
            read_list(layer, list, from);
        else if (first_item(list).json)
            part_lost((origin){place_of_value(pair), layer->layer->origin.what},
                      "these transitions leave no state of the layer, and are left out");
    }
}

/* If no transition from a state machine holds at its exit, Unity goes on through the entry of the one around it. */
static void lead_on_from_exits(const unity_layer *layer) {
    for (uint32_t i = 1; i < layer->members.count; i++) {
        machine_node *node = AG_ITEMS(layer->members, unity_object *)[i]->node;
        if (node->kind == AG_NODE_SUB_GRAPH && node->exit->is_reached && !node->has_unconditional)
            add_or_restart(layer, new_transition(node->origin.at, node, node->parent));
    }
}

void read_transitions(unity_layer *layer) {
    unity_object *const *members = layer->members.items;
    if (!layer->members.count) return;
    layer->layer->any_goes_first = true;
    read_entry(layer, members[0]);
    for (uint32_t i = 0; i < layer->members.count; i++) {
        read_list(layer, field_of(members[i]->fields, "m_AnyStateTransitions"), layer->layer->root->any);
        read_pairs(layer, field_of(members[i]->fields, "m_OrderedTransitions"), true);
    }
    for (uint32_t i = 0; i < layer->members.count; i++) {
        const unity_value fields = members[i]->fields;
        if (members[i]->class_id == CLASS_STATE) {
            read_list(layer, field_of(fields, "m_Transitions"), members[i]->node);
            continue;
        }
        if (i) read_entry(layer, members[i]);
        read_pairs(layer, field_of(fields, "m_OrderedTransitions"), false);
        read_pairs(layer, field_of(fields, "m_StateMachineTransitions"), false);
    }
    lead_on_from_exits(layer);
}
