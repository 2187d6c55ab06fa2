/* Keeps a proof from following every chain of transitions that one instant can take.
 *
 * With ten triggers that each lead from any to a node of its own, a thousand chains start at every node. But once a
 * node has been entered, the earlier ones matter only if the layer could come back to one of them, which would defer
 * that transition. If it cannot, a rough proof breaks the chain there: it forgets the inputs, and stores a state in the
 * middle of the instant. All chains through that node then share the rest. */
#include "rules/conditions.h"

#include "eval/playback.h"

/* Whether a transition's exit time and `after` may let it through as soon as `source` is entered. */
static bool may_be_due_at_once(const ag_proof *proof, uint32_t source, const ag_transition_def *transition) {
    const ag_node_def *node = &ag_graph_nodes(proof->graph)[source];
    if (transition->after[1] > AG_SAME_INSTANT_SECONDS) return false;
    return transition->exit_time <= AG_WIDEST_TOLERANCE || node->kind == AG_NODE_ANY || node->may_loop ||
           node->may_lack_cycle || !node->may_play_clips || proof->subject.may_start_late[source];
}

/* Returns the new number of nodes in the queue. */
static uint32_t enqueue(ag_proof *proof, uint32_t count, uint32_t node) {
    if (node == AG_NO_ID || proof->gateway_marks[node] == proof->gateway_stamp) return count;
    proof->gateway_marks[node] = proof->gateway_stamp;
    proof->queue[count] = node;
    return count + 1;
}

/* Follows all transitions that are not known to fail, in any order, from the current node. */
static bool may_come_back(ag_proof *proof, uint32_t layer) {
    const ag_node_def *nodes = ag_graph_nodes(proof->graph);
    proof->gateway_stamp++;
    uint32_t count = enqueue(proof, 0, ag_node_in(proof, layer));
    for (uint32_t done = 0; done < count; done++) {
        const uint32_t source = proof->queue[done];
        count = enqueue(proof, count, nodes[source].any);
        for (uint32_t i = 0; i < nodes[source].outgoing.count; i++) {
            const uint32_t id = ag_graph_indices(proof->graph)[nodes[source].outgoing.first + i];
            const ag_transition_def *transition = &ag_graph_transitions(proof->graph)[id];
            const ag_reading reading = {.terms = transition->terms, .layer = layer, .is_elsewhere = true};
            proof->solver.steps++;
            if (!may_be_due_at_once(proof, source, transition) || ag_plan_condition(proof, &reading).result == AG_FALSE)
                continue;
            const ag_node_def *to = &nodes[transition->to];
            if (proof->entered_marks[transition->to] == proof->entered_stamp) return true;
            count = enqueue(proof, count, ag_can_be_current(to) ? transition->to : ag_gateway_of(to));
        }
    }
    return false;
}

/* The player may need the inputs to lead through a node with no motion, which often only picks the next one. */
static bool can_break_chain(ag_proof *proof, uint32_t layer) {
    if (proof->is_exact || proof->state.header.mode == AG_INPUTS_FROZEN || proof->run.wants_rest) return false;
    return ag_graph_nodes(proof->graph)[ag_node_in(proof, layer)].may_play_clips && !ag_must_hold_inputs(proof) &&
           !may_come_back(proof, layer);
}

/* The player of contest.h cannot really change the inputs there. So it may instead keep them, and stop at this node. */
void ag_maybe_break_chain(ag_proof *proof, uint32_t layer) {
    if (proof->run.has_ended || !can_break_chain(proof, layer)) return;
    const bool needs_way_on = ag_is_contest(proof) && !proof->run.has_arrived;
    proof->run.wants_rest = needs_way_on && ag_decide_truth(proof, AG_PLAYER, AG_EITHER);
    proof->run.has_wanted_rest |= proof->run.wants_rest;
    if (proof->run.wants_rest || !ag_confirm_inputs(proof)) return;
    proof->run.move.is_unsure |= needs_way_on;
    ag_forget_inputs(proof);
    proof->state.header.mode = AG_WITHIN_INSTANT;
    proof->state.header.next_layer = (uint16_t)layer;
    proof->run.is_broken_off = true;
    ag_forget_idle_clocks(proof);
}
