/* Sets the keys that make a graph follow Unity's rules, where those differ from the format's defaults. */
#include "unity.h"

/* Whether its condition can hold in update after update. */
static bool can_keep_holding(const machine_transition *transition) {
    return transition->exit_time < 0 && !has_trigger(transition);
}

static bool would_block_a_later(const machine_transition *transition) {
    if (!job_spend(transition->origin.at, transition->from->out_count / COMPARISONS_IN_A_STEP)) return false;
    for (const machine_transition *later = transition->next_out; later; later = later->next_out)
        if ((later->to != transition->to || later->self) && may_hold_together(transition, later)) return true;
    return false;
}

static void apply_rules_of_any(machine_transition *transition) {
    /* With Ordered Interruption, only an earlier transition or the same one may interrupt it. */
    const bool is_first_of_several = transition->rank == 0 && transition->from->out_count > 1;
    if (is_first_of_several && transition->is_ordered && !transition->self &&
        transition->interruption == AG_INTERRUPTED_FROM_ANY)
        transition->interruption = AG_INTERRUPTED_BY_NONE;
    if (!can_keep_holding(transition)) return;
    /* In a graph it would interrupt itself in every update. */
    if (transition->self && transition->is_ordered && transition->interruption == AG_INTERRUPTED_FROM_ANY) {
        transition->interruption = AG_INTERRUPTED_BY_NONE;
        if (transition->rank && transition->duration > 0)
            part_changed(
                transition->origin,
                "nothing interrupts it, not even an earlier one from Any State, or it would restart itself in every "
                "update");
    }
    /* If the layer is in the destination already, Unity tries the next one. A graph does so only with an exit time. */
    if (!transition->self && would_block_a_later(transition)) transition->exit_time = 0;
}

void apply_unity_rules(machine_layer *layer) {
    FOR_EACH (machine_transition, transition, layer->transitions) {
        const machine_node *from = transition->from;
        if (from->kind == AG_NODE_ANY) apply_rules_of_any(transition);
        if (from->kind == AG_NODE_ANY && !transition->self && transition->to->kind == AG_NODE_SUB_GRAPH) {
            const machine_routes routes = find_routes(transition);
            lead_back_into_sub_graph(transition, &routes);
        }
        warn_of_interruption(transition);
    }
}

/* A state that has no length of its own lasts a second. */
static double length_of(const machine_node *node) { return node->clips.mean > 0 ? node->clips.mean : 1; }

static bool is_uneven(const machine_node *node) {
    return node->clips.longest > node->clips.shortest * (1 + NEGLIGIBLE);
}

static void follow_leader(machine_node *node, machine_node *leader, bool affects_timing) {
    node->sets_timing = leader->sets_timing = true;
    const bool is_shared = node->motion && leader->motion;
    const bool differs =
        is_uneven(node) || is_uneven(leader) || fabs(node->clips.mean / length_of(leader) - 1) > NEGLIGIBLE;
    if (differs) node->cycle = length_of(leader);
    if (is_uneven(leader))
        part_lost(
            node->origin,
            "the length of the blend that it is synced with varies, and it keeps to the mean, so the two may drift");
    else if (differs && is_shared && affects_timing)
        part_lost(node->origin,
                  "it takes the length of the state that it is synced with, and does not affect that in turn");
}

/* A synced layer is read from the same state machine as its leader, so their nodes come in the same order. */
void set_cycles(const unity_layer *own) {
    const machine_layer *layer = own->layer, *leader = own->leader ? own->leader->layer : NULL;
    const bool affects_timing = flag_at(own->fields, "m_SyncedLayerAffectsTiming");
    machine_node *other = leader ? leader->root : NULL;
    for (machine_node *node = layer->root; (node = next_node(layer->root, node));) {
        if (other) other = next_node(leader->root, other);
        const bool is_timed = node->is_timed || layer->root->any->is_timed;
        if (node->kind != AG_NODE_PLAIN || (!is_timed && node->clips.longest == 0)) continue;
        if (other)
            follow_leader(node, other, affects_timing);
        else if (node->clips.longest == 0)
            node->cycle = 1;
        if (is_timed && node->cycle == 0 && node->motion && node->motion->algorithm == BLEND_DIRECT)
            part_changed(
                node->origin,
                "while no motion of its direct tree has weight, it has no length, and its exit times hold at once");
    }
}
