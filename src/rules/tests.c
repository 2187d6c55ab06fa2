/* What a run knows of the single tests of a condition, and deciding those that are open. */
#include "rules/conditions.h"

static ag_truth truth_of(bool value) { return value ? AG_TRUE : AG_FALSE; }

static uint32_t trigger_of(const ag_proof *proof, const ag_term *test) {
    return proof->subject.variables[test->left.variable].trigger;
}

/* ---- What is known ---- */

/* `by_variant` receives whether the answer depends on a variant that has not been decided. */
static ag_truth is_window_open(ag_proof *proof, uint32_t layer, ag_event_name name, bool *by_variant) {
    *by_variant = false;
    if (ag_open_windows_in(proof, layer)[name]) return (ag_truth)ag_open_windows_in(proof, layer)[name];
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    const uint32_t section = proof->state.layers[layer].section, decided = proof->state.header.variant_number;
    const ag_choice_def *choice = &ag_graph_choices(proof->graph)[timeline->choice];
    const bool may_differ = decided == AG_NO_ID && choice->by_variant != AG_NONE;
    const ag_truth result =
        ag_is_window_open_in(proof->graph, timeline, section, decided == AG_NO_ID ? 0 : decided, name);
    proof->solver.steps += (uint64_t)choice->windows.count * (may_differ ? 1 + proof->graph->variants.count : 1);
    for (uint32_t number = 1; may_differ && number <= proof->graph->variants.count; number++)
        *by_variant |= ag_is_window_open_in(proof->graph, timeline, section, number, name) != result;
    return *by_variant ? AG_EITHER : result;
}

static ag_truth result_of_call(ag_proof *proof, const ag_reading *reading, const ag_call *call) {
    bool by_variant;
    if (call->function == AG_FUNCTION_WINDOW)
        return reading->is_elsewhere ? AG_EITHER
                                     : is_window_open(proof, reading->layer, call->arguments[0], &by_variant);
    const uint32_t node = ag_node_in(proof, proof->subject.layer_indices[call->arguments[0]]),
                   asked = call->arguments[1];
    if (call->function == AG_FUNCTION_TAGGED) return truth_of(ag_node_has_tag(proof->graph, node, asked));
    return truth_of(node == asked || ag_contains_node(ag_graph_nodes(proof->graph), asked, node));
}

/* A clause is about the time at which it was made, when its open triggers had not been used. */
static ag_truth result_of_trigger(const ag_proof *proof, const ag_reading *reading, uint32_t trigger) {
    const ag_truth waits = (ag_truth)proof->state.triggers[trigger];
    if (!reading->clause && proof->trigger_users[trigger] == reading->layer) return AG_FALSE;
    return reading->has_no_triggers && waits == AG_EITHER ? AG_FALSE : waits;
}

ag_truth ag_result_of_test(ag_proof *proof, const ag_reading *reading, uint32_t id) {
    const ag_clause *clause = reading->clause;
    if (clause && clause->fixed >> (id - clause->terms.first) & 1)
        return truth_of(clause->results >> (id - clause->terms.first) & 1);
    const ag_term *test = ag_term_at(proof, id);
    if (test->kind == AG_TERM_TRIGGER) return result_of_trigger(proof, reading, trigger_of(proof, test));
    const ag_call *call = ag_state_call_of(proof->graph, test);
    if (call) {
        const ag_truth result = result_of_call(proof, reading, call);
        return result == AG_EITHER ? result : truth_of(ag_call_test_holds(test, result == AG_TRUE));
    }
    const unsigned possible = ag_possible_outcomes(&proof->solver, id), good = possible & test->relation;
    return good && good != possible ? AG_EITHER : truth_of(good);
}

static ag_test_plan plan_at(const ag_proof *proof, uint32_t jump) {
    return jump < AG_HOLDS ? proof->plans[jump] : (ag_test_plan){truth_of(jump == AG_HOLDS), AG_NONE};
}

static ag_test_plan plan_from(ag_proof *proof, const ag_reading *reading, uint32_t id) {
    const ag_term *test = ag_term_at(proof, id);
    const ag_test_plan yes = plan_at(proof, test->yes), no = plan_at(proof, test->no);
    if (yes.result == no.result && yes.result != AG_EITHER) return yes;
    const ag_truth result = ag_result_of_test(proof, reading, id);
    return result == AG_EITHER ? (ag_test_plan){AG_EITHER, id} : result == AG_TRUE ? yes : no;
}

/* Jumps lead forwards, so the plans are made from the last test on. */
ag_test_plan ag_plan_condition(ag_proof *proof, const ag_reading *reading) {
    const ag_span terms = reading->terms;
    for (uint32_t id = terms.first + terms.count; id-- > terms.first;)
        if (ag_is_test(ag_term_at(proof, id))) proof->plans[id] = plan_from(proof, reading, id);
    proof->solver.steps += 1 + terms.count;
    return plan_at(proof, terms.first);
}

ag_truth ag_useful_results(const ag_proof *proof, ag_test_plan plan, bool wanted) {
    const ag_term *test = ag_term_at(proof, plan.next);
    return (ag_truth)((plan_at(proof, test->yes).result & truth_of(wanted) ? AG_TRUE : 0) |
                      (plan_at(proof, test->no).result & truth_of(wanted) ? AG_FALSE : 0));
}

static void add_alternatives(ag_alternatives *alternatives, unsigned outcomes) {
    if (outcomes == (AG_LESS | AG_GREATER)) {
        alternatives->outcomes[alternatives->count++] = AG_LESS;
        outcomes = AG_GREATER;
    }
    alternatives->outcomes[alternatives->count++] = outcomes;
}

ag_alternatives ag_alternatives_of(const ag_proof *proof, uint32_t test, ag_truth results) {
    const unsigned possible = ag_possible_outcomes(&proof->solver, test), relation = ag_term_at(proof, test)->relation;
    ag_alternatives alternatives = {{0}, 0};
    if (results & AG_FALSE) add_alternatives(&alternatives, possible & ~relation);
    if (results & AG_TRUE) add_alternatives(&alternatives, possible & relation);
    return alternatives;
}

/* ---- Deciding ---- */

/* The player cannot count on a trigger that a layer outside the subject may have used up by now. */
ag_side ag_side_of_test(const ag_proof *proof, uint32_t id) {
    const ag_term *test = ag_term_at(proof, id);
    const ag_state_header *header = &proof->state.header;
    if (ag_state_call_of(proof->graph, test)) return AG_OPPONENT;
    uint32_t variables[4];
    for (uint32_t i = ag_variables_of_term(proof->graph, test, variables); i-- > 0;) {
        const ag_subject_variable *variable = &proof->subject.variables[variables[i]];
        if (variable->steers_motion && header->has_seen_motion) return AG_OPPONENT;
        if (variable->is_tested_outside && header->mode == AG_INPUTS_HELD) return AG_OPPONENT;
    }
    return AG_PLAYER;
}

uint32_t ag_decide_variant(ag_proof *proof) {
    ag_state_header *header = &proof->state.header;
    const ag_side side = header->has_seen_motion ? AG_OPPONENT : AG_PLAYER;
    if (header->variant_number == AG_NO_ID)
        header->variant_number = (uint16_t)ag_decide(proof, side, proof->graph->variants.count + 1);
    return header->variant_number;
}

static void decide_window(ag_proof *proof, uint32_t layer, ag_event_name name) {
    bool by_variant;
    is_window_open(proof, layer, name, &by_variant);
    if (by_variant) {
        ag_decide_variant(proof);
        return;
    }
    ag_open_windows_in(proof, layer)[name] = (uint8_t)truth_of(ag_decide_truth(proof, AG_OPPONENT, AG_EITHER));
    proof->state.header.has_seen_motion = true;
}

static void add_fact(ag_proof *proof, ag_fact fact) {
    if (!AG_PUSH(&proof->memory, &proof->state.facts, fact)) {
        ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
        return;
    }
    ag_fact *facts = proof->state.facts.items;
    uint32_t at = proof->state.facts.count - 1;
    for (; at > 0 && facts[at - 1].term > fact.term; at--) facts[at] = facts[at - 1];
    facts[at] = fact;
    proof->run.has_ended |= !ag_assume_outcomes(&proof->solver, fact.term, fact.outcomes);
}

void ag_decide_test(ag_proof *proof, uint32_t layer, uint32_t id, ag_truth results) {
    const ag_term *test = ag_term_at(proof, id);
    const ag_call *call = ag_state_call_of(proof->graph, test);
    const ag_side side = ag_side_of_test(proof, id);
    if (test->kind == AG_TERM_TRIGGER) {
        proof->state.triggers[trigger_of(proof, test)] = (uint8_t)truth_of(ag_decide_truth(proof, side, results));
    } else if (call) {
        decide_window(proof, layer, call->arguments[0]);
    } else {
        const ag_alternatives alternatives = ag_alternatives_of(proof, id, results);
        const unsigned outcomes = alternatives.outcomes[ag_decide(proof, side, alternatives.count)];
        add_fact(proof, (ag_fact){id, (uint16_t)outcomes, proof->run.is_in_premise});
    }
}
