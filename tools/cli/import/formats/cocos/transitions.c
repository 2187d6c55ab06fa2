/* Reads the transitions of one state machine, with their conditions. */
#include "cocos.h"

static unsigned swap_sides(unsigned relation) {
    return (relation & AG_EQUAL) | (relation & AG_LESS ? AG_GREATER : 0) | (relation & AG_GREATER ? AG_LESS : 0);
}

static void compare(state_machine *machine, machine_transition *transition, origin of, bindable left, unsigned relation,
                    bindable right) {
    if (!*left.name && !*right.name) {
        transition->never |= !relation_holds(relation, left.number, right.number);
    } else if (!*left.name) {
        compare(machine, transition, of, right, swap_sides(relation), left);
    } else if (!*right.name) {
        const machine_term term = {
            .left = use_variable(machine, of, left.name, AG_TYPE_FLOAT), .relation = relation, .number = right.number};
        add_term(transition, term, false);
    } else {
        machine_term term = {.left = use_number(machine, of, left.name, true), .relation = relation};
        term.right = use_number(machine, of, right.name, true);
        add_term(transition, term, false);
    }
}

/* Turns a comparison of the source's motion time into `exitTime` or `until`. Returns false if that cannot be done, as
 * with == and !=. */
static bool limit_time(machine_transition *transition, unsigned relation, double cycles) {
    if (!has_timing(transition->from) || relation == swap_sides(relation)) return false;
    if (plays_backwards(transition->from)) {
        relation = swap_sides(relation);
        cycles = -cycles;
    }
    if (relation & AG_GREATER)
        transition->exit_time = ag_max(transition->exit_time, ag_max(cycles, 0));
    else
        transition->until = ag_max(transition->until < 0 ? cycles : ag_min(transition->until, cycles), 0);
    return true;
}

static bool read_binary(state_machine *machine, cocos_object condition, machine_transition *transition, origin of) {
    static const unsigned relations[] = {AG_EQUAL,           AG_LESS | AG_GREATER, AG_LESS,
                                         AG_LESS | AG_EQUAL, AG_GREATER,           AG_GREATER | AG_EQUAL};
    const unsigned relation = relations[choice_in(condition, "operator", AG_COUNT(relations))];
    const cocos_object binding = object_at(condition, "lhsBinding");
    bindable left = bindable_in(condition, "lhs", 0);
    const bindable right = bindable_in(condition, "rhs", 0);
    if (is_a(binding, "TCVariableBinding")) {
        left.name = text_in(binding, "variableName");
    } else if (binding.json) {
        if (is_a(binding, "TCStateMotionTimeBinding") && limit_time(transition, relation, right.number)) return true;
        part_lost(of, "it is left out, since a condition cannot test a %.255s in that way", type_of(binding));
        return false;
    }
    compare(machine, transition, of, left, relation, right);
    return true;
}

enum { UNARY_TRUTHY, UNARY_FALSY, UNARY_COUNT };

/* Returns false, after a warning or an error, if the condition cannot be imported. */
static bool read_condition(state_machine *machine, cocos_object condition, machine_transition *transition) {
    const origin of = origin_of_object(condition, transition->origin.what);
    if (!condition.json) return true;
    if (is_a(condition, "BinaryCondition")) return read_binary(machine, condition, transition, of);
    const bool is_trigger = is_a(condition, "TriggerCondition");
    if (!is_trigger && !is_a(condition, "UnaryCondition")) return refuse_type(condition, "a condition");
    const cocos_object operand = object_at(condition, "operand");
    const char *name = is_trigger ? text_in(condition, "trigger") : text_in(operand, "variable");
    const bool is_negated = !is_trigger && choice_in(condition, "operator", UNARY_COUNT) == UNARY_FALSY;
    if (!*name) {
        transition->never |= flag_in(operand, "value", false) == is_negated;
        return true;
    }
    const machine_term term = {.left = use_variable(machine, of, name, is_trigger ? AG_TYPE_TRIGGER : AG_TYPE_BOOL),
                               .relation = is_negated ? AG_EQUAL : AG_LESS | AG_GREATER};
    add_term(transition, term, true);
    return true;
}

/* In seconds: Cocos's own, for a transition that gives none. */
#define DEFAULT_DURATION 0.3

static machine_node *node_at(cocos_object transition, const char *key, const machine_node *parent) {
    const cocos_entry *entry = object_at(transition, key).entry;
    if (entry && entry->listed_by == parent) return entry->node;
    refuse(AG_CODE_BAD_REFERENCE, place_of_object(transition),
           "%s: a transition's '%s' must be a state of its own state machine", parent->origin.what, key);
    return NULL;
}

static bool has_uneven_speeds(const machine_node *top) {
    for (const machine_node *node = top; (node = next_node(top, node));)
        if (node->motion && (node->multiplier || fabs(node->speed) != 1)) return true;
    return false;
}

/* Cocos counts a relative duration in cycles of the motion at speed 1, and a graph at the state's speed. */
static void undo_speed(machine_transition *transition) {
    const machine_node *from = transition->from;
    if (from->kind == AG_NODE_PLAIN && !from->multiplier && from->speed != 0) {
        transition->duration *= fabs(from->speed);
    } else if (from->kind == AG_NODE_PLAIN && from->clips.longest == from->clips.shortest) {
        transition->duration *= from->clips.mean;
        transition->relative = false;
        transition->from->sets_timing = true;
    } else if (from->kind == AG_NODE_PLAIN ||
               (job_spend(transition->origin.at, from->parent->children.count / COMPARISONS_IN_A_STEP) &&
                has_uneven_speeds(from->parent))) {
        part_changed(transition->origin, "its relative duration now depends on the speed of the state that it leaves");
    }
}

static void read_timing(const cocos_reader *reader, cocos_object object, machine_transition *transition) {
    const bool is_full = is_a(object, "AnimationTransition");
    if (is_full && flag_in(object, "exitConditionEnabled", true))
        transition->exit_time = ag_max(number_in(object, "_exitCondition", 1), 0);
    transition->duration = is_a(object, "Transition") ? 0 : number_in(object, "duration", DEFAULT_DURATION);
    transition->relative = is_full && flag_in(object, "relativeDuration", false);
    if (transition->relative && transition->duration > 0) undo_speed(transition);
    if (flag_in(object, "relativeDestinationStart", false))
        transition->offset = number_in(object, "destinationStart", 0);
    else
        transition->offset_seconds = number_in(object, "destinationStart", 0);
    if (!reader->is_old) return;
    const unsigned by = choice_in(object, "interruptionSource", BY_COUNT);
    transition->interruption = by >= BY_DESTINATION ? AG_INTERRUPTED_BY_ALL
                               : by == BY_SOURCE    ? AG_INTERRUPTED_FROM_ANY
                                                    : AG_INTERRUPTED_BY_NONE;
    transition->yields_to_source = by != BY_NONE && by != BY_DESTINATION;
    transition->self = true;
}

static const char *why_never(cocos_object object, const machine_transition *transition) {
    const ag_node_kind from = transition->from->kind, to = transition->to->kind;
    if (from == AG_NODE_EXIT || to == AG_NODE_ENTRY || to == AG_NODE_ANY) return "no transition can go that way";
    if (has_timing(transition->from) && transition->exit_time < 0 && !first_at(object, "conditions"))
        return "Cocos ignores one with neither a condition nor an exit time";
    return NULL;
}

/* In cycles: a window that closes before any second update. */
#define FIRST_INSTANT 1e-4

/* 3.8 stops trying a state's transitions at the first whose exit time has not come, so each also waits for the exit
 * times of those before it. Returns why the transition is never taken, or NULL. */
static const char *wait_for_exit_times(const cocos_reader *reader, cocos_entry *source,
                                       machine_transition *transition) {
    const machine_node *from = transition->from;
    const double exit_time = ag_max(transition->exit_time, source->latest_exit_time);
    if (!reader->is_old) source->latest_exit_time = exit_time;
    if (exit_time < 0) return NULL;
    if (plays_backwards(from) && exit_time > 0)
        return transition->exit_time > 0
                   ? "its state plays backwards, and in Cocos never comes to the exit time"
                   : "its state plays backwards, and in Cocos never comes to the exit time of an earlier one";
    if (plays_backwards(from)) transition->until = FIRST_INSTANT;
    if (exit_time > 0) transition->exit_time = exit_time;
    if (from->multiplier && from->speed * from->multiplier->value < 0)
        part_changed(transition->origin,
                     "its exit time comes even while the state plays backwards, which in Cocos it does not");
    return NULL;
}

static void read_transition(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *from) {
    machine_node *to = node_at(object, "to", from->parent);
    if (!to || !job_spend(place_of_object(object), STEPS_OF_A_PART)) return;
    machine_transition *transition = new_transition(place_of_object(object), from, to);
    if (has_timing(from)) read_timing(reader, object, transition);
    const char *why = why_never(object, transition);
    if (!why) why = wait_for_exit_times(reader, object_at(object, "from").entry, transition);
    if (why) {
        leave_transition_out(transition, why);
        return;
    }
    FOR_VALUES (item, object, "conditions")
        if (!read_condition(reader->machine, object_in(object, item), transition)) return;
    keep_binding(object, "startEventBinding", transition->origin.what, transition->meta);
    keep_binding(object, "endEventBinding", transition->origin.what, transition->meta);
    add_transition(layer, transition);
}

/* Transitions are read in passes, by their sources. */
enum { PASS_OF_ENTRY, PASS_OF_STATES, PASS_OF_ANY, PASS_COUNT };

static unsigned pass_of(const machine_node *from) {
    return from->kind == AG_NODE_ENTRY ? PASS_OF_ENTRY : from->kind == AG_NODE_ANY ? PASS_OF_ANY : PASS_OF_STATES;
}

void read_cocos_transitions(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *node) {
    for (unsigned pass = 0; pass < PASS_COUNT; pass++) {
        FOR_VALUES (item, object, "_transitions") {
            const cocos_object transition = object_in(object, item);
            machine_node *from = transition.json ? node_at(transition, "from", node) : NULL;
            if (from && pass_of(from) == pass) read_transition(reader, layer, transition, from);
        }
    }
    if (!node->entry->out_count && node->children.count)
        part_changed(node->origin, "nothing leaves its entry, so as in Cocos none of its states is reached");
}
