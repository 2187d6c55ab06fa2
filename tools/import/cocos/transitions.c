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

static double read_offset(const machine *it, cocos_object object, const machine_transition *transition) {
    const double start = number_in(object, "destinationStart", 0);
    const motion_summary *clips = &transition->to->clips;
    if (start == 0 || flag_in(object, "relativeDestinationStart", false)) return start;
    if (transition->to->kind == AG_NODE_SUB_GRAPH || transition->to->kind == AG_NODE_EXIT)
        lose(it, transition->origin, "its start in seconds is left out, since its destination's length is not known");
    else if (clips->longest != clips->shortest)
        change(it, transition->origin, "its start in seconds is taken as a share of the mean of the blended clips");
    return clips->mean > 0 ? start / clips->mean : 0;
}

static void read_timing(const cocos_reader *reader, cocos_object object, machine_transition *transition) {
    const machine *it = reader->machine;
    const bool is_full = is_a(object, "AnimationTransition");
    if (is_full && flag_in(object, "exitConditionEnabled", true))
        transition->exit_time = ag_max(number_in(object, "_exitCondition", 1), 0);
    transition->duration = is_a(object, "Transition") ? 0 : number_in(object, "duration", 0.3);
    transition->relative = is_full && flag_in(object, "relativeDuration", false);
    if (transition->relative && transition->duration > 0) undo_speed(it, transition);
    transition->offset = read_offset(it, object, transition);
    if (!reader->is_old) return;
    const unsigned by = choice_in(object, "interruptionSource", BY_COUNT);
    transition->gate = by >= BY_TARGET   ? AG_INTERRUPTED_BY_ALL
                       : by == BY_SOURCE ? AG_INTERRUPTED_FROM_ANY
                                         : AG_INTERRUPTED_BY_NONE;
    transition->yields_to_source = by != BY_NONE && by != BY_TARGET;
    transition->self = true;
}

static const char *why_never(const cocos_reader *reader, cocos_object object, const machine_transition *it) {
    const ag_node_kind from = it->from->kind, to = it->to->kind;
    if (from == AG_NODE_EXIT || to == AG_NODE_ENTRY || to == AG_NODE_ANY) return "no transition can go that way";
    if ((from == AG_NODE_PLAIN || from == AG_NODE_ANY) && it->exit_time < 0 && !first_at(object, "conditions"))
        return "Cocos ignores one with neither a condition nor an exit time";
    if (reader->is_old) return NULL;
    if (to == AG_NODE_EXIT && !it->to->parent->parent) return "Cocos 3.8 never takes one to a layer's own exit";
    return it->from == it->to && from == AG_NODE_PLAIN ? "Cocos 3.8 never takes one from a state to itself" : NULL;
}

static void read_transition(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *from) {
    machine *it = reader->machine;
    machine_node *to = node_at(object, "to", from->parent);
    if (!to || !job_spend(it->job, place_of_object(object), 16)) return;
    machine_transition *transition = new_transition(it, place_of_object(object), from, to);
    if (from->kind == AG_NODE_PLAIN || from->kind == AG_NODE_ANY) read_timing(reader, object, transition);
    const char *why = why_never(reader, object, transition);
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
    node->entry->shuns_any =
        !node->parent && node->any->ways_out && node->entry->ways_out && !node->entry->has_sure_way;
    if (!node->entry->ways_out && node->children.count)
        change(reader->machine, node->origin, "nothing leaves its entry, so it starts in '%s'",
               node->children.first->wanted_path);
}
