/* What can happen next to a state of a proof.
 *
 * Between two updates the game may set every variable, so a state most often knows nothing of them. Its only step is
 * then the first instant of an update. If no layer does anything at that instant, the facts that were decided for it
 * are held while time passes, since the variables that a timer finds are those that the layers had come to rest with.
 *
 * A `reaches` adds the steps after its premise, in which the facts are held for good. */
#include "rules/conditions.h"

#include <string.h>

static bool has_unsettled_layer(const ag_proof *proof) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        if (proof->state.layers[layer].is_unsettled) return true;
    return false;
}

static bool has_waiting_request(const ag_proof *proof) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        if (proof->state.layers[layer].request != AG_NO_ID) return true;
    return false;
}

bool ag_must_hold_inputs(const ag_proof *proof) { return has_unsettled_layer(proof) || has_waiting_request(proof); }

/* Whether a layer may choose at a time for which it has no timer. */
static bool has_loose_instants(const ag_proof *proof) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        if (ag_timeline_in(proof, layer)->has_loose_windows) return true;
    return has_unsettled_layer(proof);
}

static bool is_at_premise(const ag_proof *proof) {
    return proof->subject.is_from[ag_node_in(proof, proof->rule_layer)];
}

static ag_clock_limit deadline_limit(double seconds, unsigned relation) {
    return (ag_clock_limit){AG_DEADLINE_CLOCK, relation, ag_ticks_of(seconds)};
}

/* ---- Inputs ---- */

static void forget_cycles(ag_proof *proof) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        proof->state.layers[layer].has_cycle = AG_EITHER;
}

static void drop_requests(ag_proof *proof) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) proof->state.layers[layer].request = AG_NO_ID;
}

void ag_forget_inputs(ag_proof *proof) {
    proof->state.header = (ag_state_header){.mode = AG_INPUTS_OPEN, .variant_number = AG_NO_ID};
    proof->state.facts.count = proof->state.clauses.count = 0;
    memset(proof->state.triggers, AG_EITHER, proof->subject.trigger_count);
    forget_cycles(proof);
    drop_requests(proof);
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        proof->state.layers[layer].is_unsettled = false;
}

static bool is_damped(const ag_proof *proof, const ag_term *term) {
    return ag_tests_damped_variable(proof->graph, term);
}

static bool is_damped_or_in_premise(const ag_proof *proof, const ag_term *term) {
    uint32_t variables[4];
    for (uint32_t i = ag_variables_of_term(proof->graph, term, variables); i-- > 0;)
        if (proof->subject.variables[variables[i]].is_in_rule) return true;
    return is_damped(proof, term);
}

bool ag_trigger_ends_now(const ag_proof *proof, uint32_t trigger) {
    return proof->trigger_users[trigger] != AG_NONE ||
           ag_variable_at(proof->graph, proof->subject.triggers[trigger])->lifetime == 0;
}

/* A trigger that waits may be gone by the next instant, unless the premise has just fired it and nothing else can use
 * it. One that the rule does not name was fired at some earlier time. */
static void age_triggers(ag_proof *proof) {
    const bool is_frozen = proof->state.header.mode == AG_INPUTS_FROZEN;
    for (uint32_t i = 0; i < proof->subject.trigger_count; i++) {
        const ag_subject_variable *variable = &proof->subject.variables[proof->subject.triggers[i]];
        uint8_t *waits = &proof->state.triggers[i];
        if (ag_trigger_ends_now(proof, i))
            *waits = AG_FALSE;
        else if (!is_frozen || !variable->is_in_rule || variable->is_tested_outside)
            *waits |= AG_FALSE;
        proof->trigger_users[i] = AG_NONE;
    }
}

/* Once the inputs are frozen, no trigger outlives its lifetime. */
static void expire_triggers(ag_proof *proof) {
    for (uint32_t i = 0; i < proof->subject.trigger_count; i++) {
        if (proof->state.triggers[i] == AG_FALSE) continue;
        const double lifetime = ag_variable_at(proof->graph, proof->subject.triggers[i])->lifetime;
        const ag_clock_limit lives = deadline_limit(lifetime, AG_LESS | AG_EQUAL),
                             is_gone = deadline_limit(lifetime, AG_GREATER);
        if (!ag_narrow_either_way(proof, lives, is_gone)) proof->state.triggers[i] = AG_FALSE;
    }
}

/* ---- Instants ---- */

void ag_try_breach(ag_proof *proof) {
    const ag_reading reading = {.terms = proof->rule->terms, .layer = proof->rule_layer};
    if (ag_plan_condition(proof, &reading).result != AG_FALSE && ag_decide_truth(proof, AG_PLAYER, AG_EITHER) &&
        ag_require_condition(proof, reading.layer, reading.terms))
        ag_stop_proof(proof, AG_PROOF_SUSPECTS);
}

/* Any instant may be an update's last. */
static void check_update_end(ag_proof *proof) {
    if (proof->rule->kind == AG_RULE_NEVER && proof->subject.is_target[ag_node_in(proof, proof->rule_layer)])
        ag_try_breach(proof);
}

/* Layers that have come to rest would do so again if the game gave the same inputs in a further update. So their facts
 * need to be held only after an instant at which nothing happened, which is what `is_quiet` says. */
static void end_instant(ag_proof *proof, bool is_quiet) {
    if (proof->run.is_broken_off || !ag_confirm_inputs(proof)) return;
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        proof->state.layers[layer].fired = (ag_fired_timers){0};
    ag_fix_triggers_in_clauses(proof);
    age_triggers(proof);
    check_update_end(proof);
    if (proof->state.header.mode == AG_INPUTS_FROZEN) {
        ag_let_time_pass(proof);
        if (!proof->run.has_ended && ag_zone_allows(proof->state.zone, deadline_limit(proof->rule->within, AG_GREATER)))
            ag_stop_proof(proof, AG_PROOF_SUSPECTS);
        return;
    }
    const bool has_use_for_facts = ag_has_timers(proof) || has_loose_instants(proof) || is_at_premise(proof);
    if (ag_must_hold_inputs(proof) || (is_quiet && has_use_for_facts))
        proof->state.header.mode = AG_INPUTS_HELD;
    else
        ag_forget_inputs(proof);
    ag_let_time_pass(proof);
}

static bool goes_on(const ag_proof *proof, uint32_t layer) {
    return layer < proof->subject.layer_count && !proof->run.has_ended && !proof->run.is_broken_off;
}

static void maybe_rewind_layers(ag_proof *proof, bool has_new_inputs) {
    for (uint32_t layer = 0; goes_on(proof, layer); layer++) ag_maybe_rewind(proof, layer, has_new_inputs);
}

static void run_first_instant(ag_proof *proof) {
    const bool may_request = proof->state.header.mode != AG_INPUTS_FROZEN;
    for (uint32_t layer = 0; goes_on(proof, layer); layer++) ag_choose_transitions(proof, layer, may_request);
}

static void start_layers(ag_proof *proof) {
    static const ag_transition_def from_start = {0};
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        ag_start_playing(proof, layer, proof->state.layers[layer].choice, &from_start, false);
    proof->run.has_entered = true;
}

/* ---- The steps ---- */

static void start_update(ag_proof *proof) {
    if (proof->state.header.mode == AG_BEFORE_START) start_layers(proof);
    maybe_rewind_layers(proof, true);
    run_first_instant(proof);
    end_instant(proof, !proof->run.has_entered);
}

/* The layer whose chain was broken off has had its request. It may also have used triggers that later layers still see,
 * so what it finds out about them does not hold for those. */
static void finish_instant(ag_proof *proof) {
    const uint32_t first = proof->state.header.next_layer;
    ag_forget_inputs(proof);
    ag_choose_transitions(proof, first, false);
    proof->state.clauses.count = 0;
    memset(proof->state.triggers, AG_EITHER, proof->subject.trigger_count);
    for (uint32_t layer = first + 1; goes_on(proof, layer); layer++) ag_choose_transitions(proof, layer, true);
    end_instant(proof, false);
}

/* An unsettled layer need not have a reason of its own to choose at this instant. */
static void pass_time(ag_proof *proof) {
    ag_assume_facts(proof);
    proof->run.move.is_unsure = has_unsettled_layer(proof);
    const bool needs_timer = !has_loose_instants(proof), has_timer = ag_fire_timers(proof);
    proof->run.has_ended |= needs_timer && !has_timer;
    if (proof->state.header.mode == AG_INPUTS_FROZEN) expire_triggers(proof);
    for (uint32_t layer = 0; goes_on(proof, layer); layer++)
        if (!proof->state.layers[layer].is_unsettled || ag_must_choose(proof, layer) ||
            ag_decide_truth(proof, AG_OPPONENT, AG_EITHER))
            ag_choose_transitions(proof, layer, false);
    proof->run.has_ended |= !has_timer && !proof->run.has_entered;
    end_instant(proof, false);
}

/* The game sets the variables that the rule's `when` names, and leaves the others as the layers came to rest with. */
static void meet_premise(ag_proof *proof) {
    ag_proof_state *state = &proof->state;
    if (state->header.mode == AG_BEFORE_START) start_layers(proof);
    ag_forget_tests(proof, is_damped_or_in_premise);
    if (proof->run.has_ended) return;
    forget_cycles(proof);
    drop_requests(proof);
    for (uint32_t i = 0; i < proof->subject.trigger_count; i++)
        if (proof->subject.variables[proof->subject.triggers[i]].is_in_rule) state->triggers[i] = AG_EITHER;
    /* From here on the rates are narrower than those at which the section has been played so far. */
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) {
        const ag_value_range rate = ag_rate_in(proof, layer);
        if (rate.low < rate.high) ag_forget_clock(state->zone, ag_section_clock(layer));
    }
    ag_decide_variant(proof);
    state->header.mode = AG_INPUTS_FROZEN;
    ag_set_clock(state->zone, AG_DEADLINE_CLOCK, (ag_tick_range){0, 0});

    maybe_rewind_layers(proof, true);
    proof->run.is_in_premise = true;
    proof->has_met_premise |= ag_require_condition(proof, proof->rule_layer, proof->rule->terms);
    proof->run.is_in_premise = false;
    run_first_instant(proof);
    end_instant(proof, false);
}

/* Even with no input, a new update moves the damped variables, and takes what was deferred. */
static void start_frozen_update(ag_proof *proof) {
    ag_forget_tests(proof, is_damped);
    if (proof->graph->damped.count) forget_cycles(proof);
    expire_triggers(proof);
    maybe_rewind_layers(proof, false);
    run_first_instant(proof);
    end_instant(proof, false);
}

uint32_t ag_list_steps(const ag_proof *proof, ag_proof_step *steps[AG_MOST_STEP_KINDS]) {
    const ag_input_mode mode = (ag_input_mode)proof->state.header.mode;
    uint32_t count = 0;
    if (mode == AG_BEFORE_START || mode == AG_INPUTS_OPEN) steps[count++] = start_update;
    if (mode == AG_WITHIN_INSTANT) steps[count++] = finish_instant;
    if (mode == AG_INPUTS_HELD) steps[count++] = ag_forget_inputs;
    if (mode == AG_INPUTS_HELD || mode == AG_INPUTS_FROZEN) steps[count++] = pass_time;
    if ((mode == AG_BEFORE_START || mode == AG_INPUTS_HELD) && is_at_premise(proof)) steps[count++] = meet_premise;
    if (mode == AG_INPUTS_FROZEN && (proof->graph->damped.count || has_unsettled_layer(proof)))
        steps[count++] = start_frozen_update;
    return count;
}
