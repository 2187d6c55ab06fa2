/* What one layer does at an instant of a run. It mirrors transition_scan.c, route.c and transitions.c in src/eval. */
#include "rules/conditions.h"

#include "eval/candidates.h"
#include "eval/playback.h"

/* One pass through the current node's candidates. */
typedef struct candidate_scan {
    ag_proof *proof;
    uint32_t layer, node;
    uint32_t blocked_list; /* the `list` whose transitions from any are passed over, or AG_NONE */
    bool met_just_entered;

    /* The candidate in hand. */
    const ag_transition_def *transition;
    bool is_from_any;
    uint32_t to, hop_count; /* its route */
    bool holds_back;        /* its own fade runs, and is not interruptible by all */
} candidate_scan;

static ag_proof_layer *layer_of(const candidate_scan *scan) { return &scan->proof->state.layers[scan->layer]; }

/* ---- Timing ---- */

/* The candidate's bit among the waits, or 0 if it has none. */
static uint32_t bit_of_wait(const candidate_scan *scan) {
    const ag_timeline *timeline = ag_timeline_in(scan->proof, scan->layer);
    const uint32_t id = (uint32_t)(scan->transition - ag_graph_transitions(scan->proof->graph));
    for (uint32_t i = 0; i < timeline->wait_count; i++)
        if (timeline->waits[i] == id) return 1U << i;
    return 0;
}

static bool has_exit_time_come(const candidate_scan *scan) {
    const ag_timeline *timeline = ag_timeline_in(scan->proof, scan->layer);
    const uint32_t section = layer_of(scan)->section;
    const double exit_time = scan->transition->exit_time;
    const bool has_come = scan->transition->every_loop
                              ? layer_of(scan)->fired.section && ag_starts_at_loop_exit(timeline, section, exit_time)
                              : ag_has_played(timeline, section, exit_time);
    return has_come || !ag_has_cycle(scan->proof, scan->layer);
}

static bool is_due(const candidate_scan *scan) {
    const ag_proof_layer *layer = layer_of(scan);
    return !ag_has_played(ag_timeline_in(scan->proof, scan->layer), layer->section, scan->transition->until) &&
           !(bit_of_wait(scan) & ~layer->waits_over) && has_exit_time_come(scan);
}

/* Whether one of the candidate's own timers has come at this instant. */
static bool has_timer_fired(const candidate_scan *scan) {
    const ag_fired_timers *fired = &layer_of(scan)->fired;
    const ag_timeline *timeline = ag_timeline_in(scan->proof, scan->layer);
    const uint32_t section = layer_of(scan)->section;
    if (fired->waits & bit_of_wait(scan)) return true;
    return fired->section &&
           (scan->transition->every_loop || !ag_has_played(timeline, section - 1, scan->transition->exit_time));
}

static bool leaves_empty_entry(const ag_proof *proof, uint32_t layer) {
    const ag_choice_def *choice = &ag_graph_choices(proof->graph)[proof->state.layers[layer].choice];
    return !choice->motions.count && ag_graph_nodes(proof->graph)[choice->node].kind == AG_NODE_ENTRY;
}

/* Seconds. A relative fade from a node that stands still is a cut, which `may_be_cut` tells. */
static ag_value_range fade_of(const candidate_scan *scan, bool *may_be_cut) {
    ag_value_range seconds = {scan->transition->duration, scan->transition->duration};
    *may_be_cut = false;
    if (scan->transition->relative && seconds.high > 0) {
        const ag_value_range rate = ag_rate_in(scan->proof, scan->layer);
        *may_be_cut = rate.low == 0;
        if (rate.high == 0) return (ag_value_range){0, 0};
        seconds = (ag_value_range){seconds.low / rate.high, rate.low > 0 ? seconds.high / rate.low : (double)INFINITY};
    }
    *may_be_cut |= seconds.low <= AG_SAME_INSTANT_SECONDS;
    return seconds;
}

static bool decide_holding_back(const candidate_scan *scan) {
    bool may_be_cut;
    if (scan->transition->interruptible == AG_INTERRUPTED_BY_ALL) return false;
    if (fade_of(scan, &may_be_cut).high <= AG_SAME_INSTANT_SECONDS) return false;
    if (!may_be_cut) return true;
    scan->proof->state.header.has_seen_motion = true;
    return ag_decide_truth(scan->proof, AG_OPPONENT, AG_EITHER);
}

/* ---- Routes ---- */

static void hop_through(candidate_scan *scan, uint32_t to) {
    ag_proof *proof = scan->proof;
    const ag_node_def *nodes = ag_graph_nodes(proof->graph);
    if (proof->gateway_marks[to] == proof->gateway_stamp) return;
    proof->gateway_marks[to] = proof->gateway_stamp;
    proof->hops[scan->hop_count++].left = nodes[ag_gateway_of(&nodes[to])].outgoing;
}

/* Sets `to` and the hops, and returns whether there is a route. */
static bool find_route(candidate_scan *scan) {
    ag_proof *proof = scan->proof;
    const ag_node_def *nodes = ag_graph_nodes(proof->graph);
    scan->hop_count = 0;
    scan->to = scan->transition->to;
    if (ag_can_be_current(&nodes[scan->to])) return true;
    proof->gateway_stamp++;
    hop_through(scan, scan->to);
    while (scan->hop_count && !proof->run.has_ended) {
        ag_hop *hop = &proof->hops[scan->hop_count - 1];
        if (!hop->left.count) {
            scan->hop_count--;
            continue;
        }
        hop->left.count--;
        hop->transition = ag_graph_indices(proof->graph)[hop->left.first++];
        const ag_transition_def *transition = &ag_graph_transitions(proof->graph)[hop->transition];
        if (!ag_decide_condition(proof, scan->layer, transition->terms)) continue;
        scan->to = transition->to;
        if (ag_can_be_current(&nodes[scan->to])) return true;
        hop_through(scan, scan->to);
    }
    return false;
}

static const ag_transition_def *hop_at(const candidate_scan *scan, uint32_t index) {
    return &ag_graph_transitions(scan->proof->graph)[scan->proof->hops[index].transition];
}

/* ---- One candidate ---- */

/* Whether the layer is already where a transition from any leads, if its route ends at `to`. */
static bool is_already_there(const candidate_scan *scan, uint32_t to) {
    const ag_node_def *nodes = ag_graph_nodes(scan->proof->graph);
    return !scan->transition->self && (to == scan->node || ag_contains_node(nodes, scan->transition->to, scan->node));
}

static bool is_outranked(const candidate_scan *scan, uint32_t to) {
    const ag_node_def *nodes = ag_graph_nodes(scan->proof->graph);
    return nodes[to].priority < nodes[scan->node].priority;
}

/* What is ruled out here needs no decision about its condition. */
static bool may_matter_from_any(const candidate_scan *scan) {
    const uint32_t to = scan->transition->to;
    if (scan->transition->list == scan->blocked_list) return false;
    if (is_already_there(scan, to)) return ag_is_lasting(scan->transition);
    return !ag_can_be_current(&ag_graph_nodes(scan->proof->graph)[to]) || !is_outranked(scan, to);
}

/* The candidate's condition holds. */
static bool is_passed_over_from_any(candidate_scan *scan, bool has_route) {
    const bool is_there = is_already_there(scan, has_route ? scan->to : AG_NONE);
    if (is_there && ag_is_lasting(scan->transition)) scan->blocked_list = scan->transition->list;
    if (!is_there && !(has_route && is_outranked(scan, scan->to))) return false;
    for (uint32_t i = 0; i < scan->hop_count; i++) layer_of(scan)->is_unsettled |= hop_at(scan, i)->has_trigger;
    return true;
}

static bool is_deferred(candidate_scan *scan) {
    if (scan->proof->entered_marks[scan->to] != scan->proof->entered_stamp) return false;
    const bool cannot_loop = scan->holds_back && ag_fade_holds_back(scan->transition->interruptible, scan->is_from_any);
    if (cannot_loop && !scan->met_just_entered) return false;
    scan->met_just_entered = true;
    layer_of(scan)->is_unsettled = true;
    return true;
}

static bool can_be_taken(candidate_scan *scan) {
    if (scan->is_from_any && !may_matter_from_any(scan)) return false;
    if (ag_fade_holds_back(layer_of(scan)->interruptible, scan->is_from_any)) return false;
    if (!is_due(scan) || !ag_decide_condition(scan->proof, scan->layer, scan->transition->terms)) return false;
    const bool has_route = find_route(scan);
    if ((scan->is_from_any && is_passed_over_from_any(scan, has_route)) || !has_route) return false;
    scan->holds_back = decide_holding_back(scan);
    return !is_deferred(scan);
}

static bool find_transition(candidate_scan *scan) {
    ag_proof *proof = scan->proof;
    ag_ordered_candidates candidates;
    ag_order_candidates(&candidates, proof->graph, scan->node);
    layer_of(scan)->is_unsettled = false;
    uint32_t limit;
    for (ag_candidate_list *list; !proof->run.has_ended && (list = ag_first_list(&candidates, &limit));) {
        proof->solver.steps += 2;
        scan->transition = &ag_graph_transitions(proof->graph)[*list->next++];
        scan->is_from_any = list->from != scan->node;
        if (can_be_taken(scan)) return true;
    }
    return false;
}

/* ---- Entering a node ---- */

static void enter(ag_proof *proof, uint32_t layer, uint32_t requested, const ag_transition_def *how) {
    const ag_choice_def *choices = ag_graph_choices(proof->graph);
    const uint32_t node = choices[requested].node;
    if (proof->subject.is_target[node]) {
        proof->run.has_arrived = true;
        if (proof->rule->kind == AG_RULE_NEVER) ag_try_breach(proof);
        proof->run.has_ended |= proof->state.header.mode == AG_INPUTS_FROZEN;
    }
    const bool keeps_playbacks = how->duration > 0 && !how->inertial && !leaves_empty_entry(proof, layer);
    const bool is_other = requested != choices[proof->state.layers[layer].choice].requested_as;
    ag_start_playing(proof, layer, requested, how, keeps_playbacks && is_other && !how->has_offset && !how->sync);
    proof->entered_marks[node] = proof->entered_stamp;
    proof->run.has_entered = true;
}

static void use_triggers(const candidate_scan *scan, const ag_transition_def *transition) {
    ag_proof *proof = scan->proof;
    for (uint32_t i = 0; transition->has_trigger && i < transition->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(proof->graph)[transition->terms.first + i];
        if (term->kind == AG_TERM_TRIGGER)
            proof->trigger_users[proof->subject.variables[term->left.variable].trigger] = scan->layer;
    }
}

static void take_candidate(const candidate_scan *scan) {
    ag_proof *proof = scan->proof;
    bool may_be_cut;
    const bool holds_back = scan->holds_back && !leaves_empty_entry(proof, scan->layer);
    const ag_value_range fade = holds_back ? fade_of(scan, &may_be_cut) : (ag_value_range){0, 0};
    enter(proof, scan->layer, ag_graph_nodes(proof->graph)[scan->to].choices.first, scan->transition);
    if (holds_back) {
        layer_of(scan)->interruptible = scan->transition->interruptible;
        layer_of(scan)->fade = (ag_tick_range){ag_ticks_of(fade.low), ag_ticks_of(fade.high)};
    }
    use_triggers(scan, scan->transition);
    for (uint32_t i = 0; i < scan->hop_count; i++) use_triggers(scan, hop_at(scan, i));
}

/* ---- Requests to play ---- */

static void serve_request(ag_proof *proof, uint32_t layer) {
    static const ag_transition_def any_fade = {.duration = 1};
    const uint32_t requested = proof->state.layers[layer].request;
    proof->state.layers[layer].request = AG_NO_ID;
    enter(proof, layer, requested, &any_fade);
}

static bool outranks_request(const ag_proof *proof, uint32_t layer, uint32_t node) {
    return ag_graph_choices(proof->graph)[proof->state.layers[layer].request].priority <
           ag_graph_nodes(proof->graph)[node].priority;
}

static void maybe_request(ag_proof *proof, uint32_t layer) {
    const ag_subject_layer *subject = &proof->subject.layers[layer];
    const uint32_t pick = ag_decide(proof, AG_PLAYER, subject->request_count + 1);
    if (!pick) return;
    ag_proof_layer *state = &proof->state.layers[layer];
    state->request = (uint16_t)subject->requests[pick - 1];
    if (outranks_request(proof, layer, ag_node_in(proof, layer))) return;
    const bool needs_restart = state->request == ag_graph_choices(proof->graph)[state->choice].requested_as;
    if (!needs_restart || ag_decide_truth(proof, AG_PLAYER, AG_EITHER)) serve_request(proof, layer);
}

static bool yields_to_request(const candidate_scan *scan) {
    const uint32_t request = layer_of(scan)->request;
    return request != AG_NO_ID && ag_waits(scan->transition) && scan->transition->terms.first == AG_HOLDS &&
           scan->to != ag_graph_choices(scan->proof->graph)[request].node &&
           !outranks_request(scan->proof, scan->layer, scan->to);
}

void ag_choose_transitions(ag_proof *proof, uint32_t layer, bool may_request) {
    proof->entered_stamp++;
    if (may_request) maybe_request(proof, layer);
    for (;;) {
        if (proof->entered_marks[ag_node_in(proof, layer)] == proof->entered_stamp) ag_maybe_break_chain(proof, layer);
        candidate_scan scan = {
            .proof = proof, .layer = layer, .node = ag_node_in(proof, layer), .blocked_list = AG_NONE};
        if (proof->run.is_broken_off || !find_transition(&scan)) break;
        if (yields_to_request(&scan))
            serve_request(proof, layer);
        else
            take_candidate(&scan);
    }
    proof->run.wants_rest = false;
}

bool ag_must_choose(ag_proof *proof, uint32_t layer) {
    candidate_scan scan = {.proof = proof, .layer = layer};
    ag_candidate_iterator candidates = {proof->graph, &ag_graph_nodes(proof->graph)[ag_node_in(proof, layer)], 0};
    if (layer_of(&scan)->fired.fade) return true;
    while ((scan.transition = ag_next_candidate(&candidates))) {
        proof->solver.steps++;
        if (has_timer_fired(&scan) && is_due(&scan) && ag_decide_condition(proof, layer, scan.transition->terms))
            return true;
    }
    return false;
}
