/* Where Unity's habits differ from ours, keys say so. */
#include "unity.h"

static bool is_lasting(const machine_transition *it) { return it->exit_time < 0 && !has_trigger(it); }

static bool would_bar_a_later(const machine *it, const machine_transition *transition) {
    if (!job_spend(it->job, transition->origin.at, transition->from->ways_out / 32)) return false;
    for (const machine_transition *later = transition->next; later && later->from == transition->from;
         later = later->next)
        if ((later->to != transition->to || later->self) && may_hold_together(it, transition, later)) return true;
    return false;
}

static void keep_rules_of_any(const machine *it, machine_transition *transition) {
    /* With ordered interruption only an earlier one, or itself, may interrupt it. */
    const bool is_first_of_several = transition->rank == 0 && transition->from->ways_out > 1;
    if (is_first_of_several && transition->is_ordered && !transition->self &&
        transition->gate == AG_INTERRUPTED_FROM_ANY)
        transition->gate = AG_INTERRUPTED_BY_NONE;
    if (!is_lasting(transition)) return;
    /* Ours would interrupt itself in every update. */
    if (transition->self && transition->is_ordered && transition->gate == AG_INTERRUPTED_FROM_ANY) {
        transition->gate = AG_INTERRUPTED_BY_NONE;
        if (transition->rank && transition->duration > 0)
            change(it, transition->origin,
                   "nothing interrupts it, not even an earlier one from Any State, or it would restart itself in every "
                   "update");
    }
    /* Unity goes on to the next where the layer is there already, and so does a graph if there is an exit time. */
    if (!transition->self && would_bar_a_later(it, transition)) transition->exit_time = 0;
}

void keep_rules(machine *it, machine_layer *layer) {
    FOR_EACH (machine_transition, transition, layer->transitions) {
        const machine_node *from = transition->from;
        if (from->kind == AG_NODE_ANY) keep_rules_of_any(it, transition);
        if (from->kind == AG_NODE_ANY && !transition->self && transition->to->kind == AG_NODE_SUB_GRAPH) {
            const machine_routes routes = find_routes(it, transition);
            lead_back_into_sub_graph(it, transition, &routes);
        }
        const bool has_rivals = from->kind == AG_NODE_ANY ? !transition->is_ordered
                                : transition->is_ordered  ? transition->rank > 0
                                                          : from->ways_out > 1;
        if (transition->yields_to_source && transition->duration > 0 && has_rivals) lose_interruption(it, transition);
    }
}

/* A state that has no length of its own lasts a second. */
static double length_of(const machine_node *node) { return node->clips.mean > 0 ? node->clips.mean : 1; }

static bool is_uneven(const machine_node *node) { return node->clips.longest > node->clips.shortest * (1 + 1e-6); }

static void follow_leader(const machine *it, machine_node *node, const machine_node *leader, bool affects_timing) {
    const bool is_shared = node->motion && leader->motion;
    const bool differs = is_uneven(node) || is_uneven(leader) || fabs(node->clips.mean / length_of(leader) - 1) > 1e-6;
    if (differs) node->cycle = length_of(leader);
    if (is_uneven(leader))
        lose(it, node->origin,
             "the length of the blend that it is synced with varies, and it keeps to the mean, so the two may drift");
    else if (differs && is_shared && affects_timing)
        lose(it, node->origin,
             "it takes the length of the state that it is synced with, and does not affect that in turn");
}

/* A synced layer is read from the same state machine as its leader, so their nodes come in the same order. */
void set_cycles(const machine *it, machine_layer *layer, const machine_layer *leader, bool affects_timing) {
    const machine_node *other = leader ? leader->root : NULL;
    for (machine_node *node = layer->root; (node = next_node(layer->root, node));) {
        if (other) other = next_node(leader->root, other);
        const bool is_timed = node->is_timed || layer->root->any->is_timed;
        if (node->kind != AG_NODE_PLAIN || (!is_timed && node->clips.longest == 0)) continue;
        if (other)
            follow_leader(it, node, other, affects_timing);
        else if (node->clips.longest == 0)
            node->cycle = 1;
        if (is_timed && node->cycle == 0 && node->motion && node->motion->algorithm == AG_BLEND_DIRECT)
            change(it, node->origin,
                   "while no motion of its direct tree has weight, it has no length, and its exit times hold at once");
    }
}
