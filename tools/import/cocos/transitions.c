/* The transitions of one state machine, by the rules of its version. */
#include "base/maths.h"
#include "cocos.h"

enum { BY_NONE, BY_SOURCE, BY_TARGET, BY_SOURCE_FIRST, BY_TARGET_FIRST, BY_COUNT };

static machine_node *node_at(cocos_object transition, const char *key, const machine_node *parent) {
    const cocos_entry *entry = object_at(transition, key).entry;
    if (entry && entry->listed_by == parent) return entry->node;
    refuse(transition.file->job, AG_CODE_BAD_REFERENCE, place_of_object(transition),
           "%s: a transition's '%s' must be a state of its own state machine", parent->origin.what, key);
    return NULL;
}

static bool has_uneven_speeds(const machine_node *top) {
    for (const machine_node *node = top; (node = next_node(top, node));)
        if (node->motion && (node->multiplier || fabs(node->speed) != 1)) return true;
    return false;
}

/* Cocos counts cycles of the motion, whatever the state's speed, and a graph counts them at that speed. */
static void undo_speed(const machine *it, machine_transition *transition) {
    const machine_node *from = transition->from;
    if (from->kind == AG_NODE_PLAIN && !from->multiplier && from->speed != 0) {
        transition->duration *= fabs(from->speed);
    } else if (from->kind == AG_NODE_PLAIN && from->clips.longest == from->clips.shortest) {
        transition->duration *= from->clips.mean;
        transition->relative = false;
    } else if (from->kind == AG_NODE_PLAIN ||
               (job_spend(it->job, transition->origin.at, from->parent->children.count / 16) &&
                has_uneven_speeds(from->parent))) {
        change(it, transition->origin, "its relative duration now depends on the speed of the state that it leaves");
    }
}

static void read_timing(const cocos_reader *reader, cocos_object object, machine_transition *transition) {
    const machine *it = reader->machine;
    const bool is_full = is_a(object, "AnimationTransition");
    if (is_full && flag_in(object, "exitConditionEnabled", true))
        transition->exit_time = ag_max(number_in(object, "_exitCondition", 1), 0);
    transition->duration = is_a(object, "Transition") ? 0 : number_in(object, "duration", 0.3);
    transition->relative = is_full && flag_in(object, "relativeDuration", false);
    if (transition->relative && transition->duration > 0) undo_speed(it, transition);
    if (flag_in(object, "relativeDestinationStart", false))
        transition->offset = number_in(object, "destinationStart", 0);
    else
        transition->offset_seconds = number_in(object, "destinationStart", 0);
    if (!reader->is_old) return;
    const unsigned by = choice_in(object, "interruptionSource", BY_COUNT);
    transition->gate = by >= BY_TARGET   ? AG_INTERRUPTED_BY_ALL
                       : by == BY_SOURCE ? AG_INTERRUPTED_FROM_ANY
                                         : AG_INTERRUPTED_BY_NONE;
    transition->yields_to_source = by != BY_NONE && by != BY_TARGET;
    transition->self = true;
}

static const char *why_never(cocos_object object, const machine_transition *it) {
    const ag_node_kind from = it->from->kind, to = it->to->kind;
    if (from == AG_NODE_EXIT || to == AG_NODE_ENTRY || to == AG_NODE_ANY) return "no transition can go that way";
    if ((from == AG_NODE_PLAIN || from == AG_NODE_ANY) && it->exit_time < 0 && !first_at(object, "conditions"))
        return "Cocos ignores one with neither a condition nor an exit time";
    return NULL;
}

/* In cycles: a window that closes before any second update. */
#define FIRST_INSTANT 1e-4

/* 3.8 stops trying a state's transitions at the first whose exit time has not come, so each waits for the exit times of
 * those before it too. Returns why that never ends, or NULL. */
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
        change(reader->machine, transition->origin,
               "its exit time comes even while the state plays backwards, which in Cocos it does not");
    return NULL;
}

static void read_transition(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *from) {
    machine *it = reader->machine;
    machine_node *to = node_at(object, "to", from->parent);
    if (!to || !job_spend(it->job, place_of_object(object), 16)) return;
    machine_transition *transition = new_transition(it, place_of_object(object), from, to);
    if (from->kind == AG_NODE_PLAIN || from->kind == AG_NODE_ANY) read_timing(reader, object, transition);
    const char *why = why_never(object, transition);
    if (!why) why = wait_for_exit_times(reader, object_at(object, "from").entry, transition);
    if (why) {
        lose(it, transition->origin, "it is left out, since %s", why);
        return;
    }
    FOR_VALUES (item, object, "conditions")
        if (!read_cocos_condition(it, object_in(object, item), transition)) return;
    keep_binding(it, object, "startEventBinding", transition->origin.what, &transition->meta);
    keep_binding(it, object, "endEventBinding", transition->origin.what, &transition->meta);
    add_transition(it, layer, transition);
}

/* Those from entry come first, and those from any last. */
static unsigned turn_of(const machine_node *from) {
    return from->kind == AG_NODE_ENTRY ? 0 : from->kind == AG_NODE_ANY ? 2 : 1;
}

void read_cocos_transitions(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *node) {
    const machine_transition *before = layer->transitions.last;
    for (unsigned turn = 0; turn <= 2; turn++) {
        FOR_VALUES (item, object, "_transitions") {
            const cocos_object transition = object_in(object, item);
            machine_node *from = transition.json ? node_at(transition, "from", node) : NULL;
            if (from && turn_of(from) == turn) read_transition(reader, layer, transition, from);
        }
    }
    for (const machine_transition *it = before ? before->next : layer->transitions.first; it; it = it->next)
        if (it->yields_to_source && it->duration > 0 && (it->from->ways_out > 1 || it->from->kind == AG_NODE_ANY))
            lose_interruption(reader->machine, it);
    if (!node->entry->ways_out && node->children.count)
        change(reader->machine, node->origin, "nothing leaves its entry, so as in Cocos none of its states is reached");
}
