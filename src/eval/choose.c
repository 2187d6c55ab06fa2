/* Takes the request to play and the transitions that hold at an instant, and finds when one next will. */
#include "eval/run.h"

/* Instants at which nothing is taken are few, unless times are so large that rounding hides a whole cycle. */
enum { MOST_CHOICES = 8192 };

static bool outranks_request(const ag_layer_update *update, uint32_t node, unsigned request) {
    const ag_node_def *nodes = ag_graph_nodes(update->graph);
    return nodes[update->layer->requested_node].priority < nodes[node].priority && !(request & AG_REQUEST_FORCE);
}

static ag_step request_step(ag_layer_update *update, ag_step_kind kind) {
    return (ag_step){.kind = kind,
                     .transition = AG_NONE,
                     .from = ag_current_playback(update)->playback.node,
                     .to = update->layer->requested_node};
}

static void serve_request(ag_layer_update *update, unsigned request) {
    static const ag_transition_def fading = {.cancels = true}, inertial = {.cancels = true, .inertial = true};
    const ag_transition_def *how = request & AG_REQUEST_INERTIAL ? &inertial : &fading;
    ag_step step = request_step(update, AG_STEP_PLAY);
    step.fade = (float)ag_enter(update, (ag_entrance){step.to, update->layer->requested_fade, how});
    ag_record_step(update, step);
    update->idle_request = 0;
}

void ag_take_request(ag_layer_update *update) {
    const uint32_t current = ag_current_playback(update)->playback.node;
    const uint8_t request = update->idle_request = update->layer->request;
    update->layer->request = 0;
    if (!request || (update->layer->requested_node == current && !(request & AG_REQUEST_RESTART))) return;
    if (outranks_request(update, current, request))
        ag_record_step(update, request_step(update, AG_STEP_PLAY_REFUSED));
    else
        serve_request(update, request);
}

/* A game that asks in every frame would get its node one update after a `next`, and show the destination until then. */
static bool yields_to_request(const ag_layer_update *update, const ag_transition_def *transition, uint32_t to) {
    const bool is_next = transition->exit_time >= 0 && transition->terms.first == AG_HOLDS;
    return update->idle_request && is_next && to != update->layer->requested_node &&
           !outranks_request(update, to, update->idle_request);
}

static void use_triggers(const ag_layer_update *update, const ag_transition_def *transition) {
    for (uint32_t i = 0; transition->has_trigger && i < transition->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(update->graph)[transition->terms.first + i];
        ag_slot *state = &update->instance->slots[term->left.slot];
        if (term->kind == AG_TERM_TRIGGER && state->bits != AG_TRIGGER_IDLE)
            state->bits = AG_TRIGGER_USED + update->index;
    }
}

/* The router still holds its route. */
static void take(ag_layer_update *update, uint32_t id, uint32_t to) {
    const ag_transition_def *transitions = ag_graph_transitions(update->graph), *transition = &transitions[id];
    const ag_active_playback *source = ag_current_playback(update);
    const double fade = ag_fade_of(source, transition);
    ag_step step = {.kind = AG_STEP_TRANSITION, .transition = id, .from = source->playback.node, .to = to};
    step.fade = (float)ag_enter(update, (ag_entrance){to, fade, transition});
    use_triggers(update, transition);
    ag_record_step(update, step);
    step.kind = AG_STEP_HOP;
    for (uint32_t i = 0; i < update->output->router.length; i++) {
        step.transition = update->output->router.hops[i].transition;
        use_triggers(update, &transitions[step.transition]);
        ag_record_step(update, step);
    }
}

/* Once such a trigger is gone the route may end elsewhere, and no longer be passed over. */
static bool route_has_trigger(const ag_layer_update *update, const ag_transition_scan *scan) {
    const ag_router *router = &update->output->router;
    for (uint32_t i = 0; !(scan->reasons & AG_REASON_CONDITION) && i < router->length; i++)
        if (ag_graph_transitions(update->graph)[router->hops[i].transition].has_trigger) return true;
    return false;
}

static bool awaits_exit_time(const ag_transition_scan *scan) {
    return (scan->reasons & (AG_REASON_EXIT_TIME | AG_REASON_WINDOW_CLOSED)) == AG_REASON_EXIT_TIME;
}

/* Returns whether one holds; if none does, sets the instant of the next choice. */
static bool find_transition(ag_layer_update *update, ag_transition_scan *scan) {
    double first_to_hold = AG_NEVER, first_exit_time = AG_NEVER;
    bool may_reroute = false;
    update->restless = false;
    ag_begin_scan(update, scan, false);
    while (ag_scan_next(update, scan)) {
        if (!scan->reasons) return true;
        update->restless |= scan->reasons == AG_REASON_JUST_ENTERED;
        may_reroute |= route_has_trigger(update, scan);
        if (awaits_exit_time(scan)) first_exit_time = ag_min(first_exit_time, scan->due);
        if (scan->reasons == AG_REASON_EXIT_TIME) first_to_hold = ag_min(first_to_hold, scan->due);
    }
    update->next_choice = update->restless || may_reroute ? first_exit_time : first_to_hold;
    return false;
}

bool ag_exit_time_comes(ag_layer_update *update) {
    if (update->next_choice > update->horizon) return false;
    if (!update->restless) return true; /* if it does not, choosing finds nothing either */
    ag_transition_scan scan;
    ag_begin_scan(update, &scan, false);
    update->next_choice = AG_NEVER;
    while (ag_scan_next(update, &scan)) {
        if (scan.reasons & AG_REASON_CONDITION) continue;
        if (awaits_exit_time(&scan)) update->next_choice = ag_min(update->next_choice, scan.due);
        if (scan.due <= update->horizon && scan.due >= update->now - AG_SAME_INSTANT_SECONDS &&
            scan.due > ag_current_playback(update)->start)
            return true;
    }
    return false;
}

static void halt(ag_layer_update *update) {
    update->halted = update->restless = true;
    update->next_choice = AG_NEVER;
    update->ends->overflow |= AG_OVERFLOW_TRANSITIONS;
}

void ag_choose(ag_layer_update *update) {
    if (++update->choices > MOST_CHOICES) halt(update);
    ag_transition_scan scan;
    while (!update->halted && find_transition(update, &scan)) {
        if (update->taken++ == AG_MAX_TAKEN)
            halt(update);
        else if (yields_to_request(update, &ag_graph_transitions(update->graph)[scan.candidates.transition], scan.to))
            serve_request(update, update->idle_request);
        else
            take(update, scan.candidates.transition, scan.to);
    }
    update->judged =
        ag_max(update->judged, ag_played_at(ag_current_playback(update), update->horizon) + AG_ROUNDING_CYCLES);
}
