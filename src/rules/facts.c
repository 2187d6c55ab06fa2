/* Finds out whether a condition holds in a run, and decides the tests that are still open. */
#include "rules/proof.h"

static ag_truth truth_of(bool value) { return value ? AG_TRUE : AG_FALSE; }
static const ag_term *term_at(const ag_proof *proof, uint32_t id) { return &ag_graph_terms(proof->graph)[id]; }

/* ---- What is known of a test ---- */

static uint32_t trigger_of(const ag_proof *proof, const ag_term *test) {
    return proof->subject.variables[test->left.variable].trigger;
}

/* `by_variant` receives whether the answer depends on a variant that has not been decided. */
static ag_truth is_window_open(ag_proof *proof, uint32_t layer, ag_event_name name, bool *by_variant) {
    *by_variant = false;
    if (proof->window_marks[name] == proof->window_stamp) return truth_of(proof->open_windows[name]);
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    const uint32_t section = proof->state.layers[layer].section, decided = proof->state.header.variant_number;
    const ag_choice_def *choice = &ag_graph_choices(proof->graph)[timeline->choice];
    const bool may_differ = decided == AG_NO_ID && choice->by_variant != AG_NONE;
    const ag_truth result = ag_is_window_open_in(proof->graph, timeline, section, decided == AG_NO_ID ? 0 : decided, name);
    proof->solver.steps += (uint64_t)choice->windows.count * (may_differ ? 1 + proof->graph->variants.count : 1);
    for (uint32_t number = 1; may_differ && number <= proof->graph->variants.count; number++)
        *by_variant |= ag_is_window_open_in(proof->graph, timeline, section, number, name) != result;
    return *by_variant ? AG_EITHER : result;
}

static ag_truth result_of_call(ag_proof *proof, uint32_t layer, const ag_call *call) {
    bool by_variant;
    if (call->function == AG_FUNCTION_WINDOW) return is_window_open(proof, layer, call->arguments[0], &by_variant);
    const uint32_t node = ag_node_in(proof, proof->subject.layer_indices[call->arguments[0]]), asked = call->arguments[1];
    if (call->function == AG_FUNCTION_TAGGED) return truth_of(ag_node_has_tag(proof->graph, node, asked));
    return truth_of(node == asked || ag_contains_node(ag_graph_nodes(proof->graph), asked, node));
}

static ag_truth result_of_test(ag_proof *proof, uint32_t layer, uint32_t id) {
    const ag_term *test = term_at(proof, id);
    if (test->kind == AG_TERM_TRIGGER) {
        const uint32_t trigger = trigger_of(proof, test);
        return proof->trigger_users[trigger] == layer ? AG_FALSE : (ag_truth)proof->state.triggers[trigger];
    }
    const ag_call *call = ag_state_call_of(proof->graph, test);
    if (call) {
        const ag_truth result = result_of_call(proof, layer, call);
        return result == AG_EITHER ? result : truth_of(ag_call_test_holds(test, result == AG_TRUE));
    }
    const unsigned possible = ag_possible_outcomes(&proof->solver, id), good = possible & test->relation;
    return good && good != possible ? AG_EITHER : truth_of(good);
}

/* ---- Deciding a test ---- */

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
    proof->open_windows[name] = ag_decide_truth(proof, AG_OPPONENT, AG_EITHER);
    proof->window_marks[name] = proof->window_stamp;
    proof->state.header.has_seen_motion = true;
}

/* The player cannot count on a trigger that a layer outside the subject may have used up. */
static void decide_trigger(ag_proof *proof, const ag_term *test) {
    const bool may_be_taken_away =
        proof->subject.variables[test->left.variable].is_tested_outside && proof->state.header.mode == AG_INPUTS_HELD;
    const bool waits = ag_decide_truth(proof, may_be_taken_away ? AG_OPPONENT : AG_PLAYER, AG_EITHER);
    proof->state.triggers[trigger_of(proof, test)] = (uint8_t)truth_of(waits);
}

static ag_side side_of_comparison(const ag_proof *proof, const ag_term *test) {
    uint32_t variables[4];
    if (!proof->state.header.has_seen_motion) return AG_PLAYER;
    for (uint32_t i = ag_variables_of_term(proof->graph, test, variables); i-- > 0;)
        if (proof->subject.variables[variables[i]].steers_motion) return AG_OPPONENT;
    return AG_PLAYER;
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

/* A domain has no holes, so "unequal" makes two alternatives. */
static uint32_t add_alternatives(unsigned outcomes, unsigned *alternatives, uint32_t count) {
    if (outcomes == (AG_LESS | AG_GREATER)) {
        alternatives[count++] = AG_LESS;
        outcomes = AG_GREATER;
    }
    alternatives[count] = outcomes;
    return count + 1;
}

static void decide_comparison(ag_proof *proof, uint32_t id) {
    const ag_term *test = term_at(proof, id);
    const unsigned possible = ag_possible_outcomes(&proof->solver, id);
    unsigned alternatives[3];
    uint32_t count = add_alternatives(possible & ~(unsigned)test->relation, alternatives, 0);
    count = add_alternatives(possible & test->relation, alternatives, count);
    const unsigned outcomes = alternatives[ag_decide(proof, side_of_comparison(proof, test), count)];
    add_fact(proof, (ag_fact){id, (uint16_t)outcomes, proof->run.is_in_premise});
}

static void decide_test(ag_proof *proof, uint32_t layer, uint32_t id) {
    const ag_term *test = term_at(proof, id);
    const ag_call *call = ag_state_call_of(proof->graph, test);
    if (test->kind == AG_TERM_TRIGGER)
        decide_trigger(proof, test);
    else if (call)
        decide_window(proof, layer, call->arguments[0]);
    else
        decide_comparison(proof, id);
}

/* ---- Whole conditions ---- */

static ag_test_plan plan_at(const ag_proof *proof, uint32_t jump) {
    return jump < AG_HOLDS ? proof->plans[jump] : (ag_test_plan){truth_of(jump == AG_HOLDS), AG_NONE};
}

/* Many transitions pair a trigger of their own with a test that they share. To decide that one first saves runs. */
static ag_test_plan plan_test(ag_proof *proof, uint32_t layer, uint32_t id) {
    const ag_term *test = term_at(proof, id);
    const ag_test_plan yes = plan_at(proof, test->yes), no = plan_at(proof, test->no);
    if (yes.result == no.result && yes.result != AG_EITHER) return yes;
    const ag_truth result = result_of_test(proof, layer, id);
    if (result != AG_EITHER) return result == AG_TRUE ? yes : no;
    return test->kind == AG_TERM_TRIGGER && yes.result == AG_EITHER ? yes : (ag_test_plan){AG_EITHER, id};
}

bool ag_decide_condition(ag_proof *proof, uint32_t layer, ag_span terms) {
    while (!proof->run.has_ended) {
        /* Jumps lead forwards, so the plans are made from the last test on. */
        for (uint32_t i = terms.count; i-- > 0;) {
            const uint32_t id = terms.first + i, kind = term_at(proof, id)->kind;
            if (kind == AG_TERM_COMPARE || kind == AG_TERM_TRIGGER) proof->plans[id] = plan_test(proof, layer, id);
        }
        proof->solver.steps += 1 + terms.count;
        const ag_test_plan plan = plan_at(proof, terms.first);
        if (plan.result != AG_EITHER) return plan.result == AG_TRUE;
        decide_test(proof, layer, plan.next);
    }
    return false;
}

void ag_assume_facts(ag_proof *proof) {
    const ag_fact *facts = proof->state.facts.items;
    for (uint32_t i = 0; i < proof->state.facts.count && !proof->run.has_ended; i++)
        proof->run.has_ended = !ag_assume_outcomes(&proof->solver, facts[i].term, facts[i].outcomes);
}
