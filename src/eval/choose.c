/* Takes the request to play and the transitions that hold at an instant, and finds when one next will. */
#include "eval/run.h"

/* Instants at which nothing is taken are few, unless times are so large that rounding hides a whole cycle. */
enum { MOST_CHOICES = 8192 };

static bool outranks_request(const ag_run *run, uint32_t node, unsigned request) {
    const ag_node_def *nodes = ag_graph_nodes(run->graph);
    return nodes[run->layer->requested_node].priority < nodes[node].priority && !(request & AG_REQUEST_FORCE);
}

static ag_step request_step(ag_run *run, ag_step_kind kind) {
    return (ag_step){.kind = kind,
                     .transition = AG_NONE,
                     .from = ag_current_track(run)->playback.node,
                     .to = run->layer->requested_node};
}

static void serve_request(ag_run *run, unsigned request) {
    static const ag_transition_def fading = {.cancels = true}, inertial = {.cancels = true, .inertial = true};
    const ag_transition_def *how = request & AG_REQUEST_INERTIAL ? &inertial : &fading;
    ag_step step = request_step(run, AG_STEP_PLAY);
    step.fade = (float)ag_enter(run, (ag_entrance){step.to, run->layer->requested_fade, how});
    ag_record_step(run, step);
    run->idle_request = 0;
}

void ag_take_request(ag_run *run) {
    const uint32_t current = ag_current_track(run)->playback.node;
    const uint8_t request = run->idle_request = run->layer->request;
    run->layer->request = 0;
    if (!request || (run->layer->requested_node == current && !(request & AG_REQUEST_RESTART))) return;
    if (outranks_request(run, current, request))
        ag_record_step(run, request_step(run, AG_STEP_PLAY_REFUSED));
    else
        serve_request(run, request);
}

/* A game that asks in every frame would get its node one update after a `next`, and show the destination until then. */
static bool yields_to_request(const ag_run *run, const ag_transition_def *transition, uint32_t to) {
    const bool is_next = transition->exit_time >= 0 && transition->terms.first == AG_HOLDS;
    return run->idle_request && is_next && to != run->layer->requested_node &&
           !outranks_request(run, to, run->idle_request);
}

static void use_triggers(const ag_run *run, const ag_transition_def *transition) {
    for (uint32_t i = 0; transition->has_trigger && i < transition->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(run->graph)[transition->terms.first + i];
        ag_slot *state = &run->instance->slots[term->left.slot];
        if (term->kind == AG_TERM_TRIGGER && state->bits != AG_TRIGGER_IDLE) state->bits = AG_TRIGGER_USED + run->index;
    }
}

/* The router still holds its route. */
static void take(ag_run *run, uint32_t id, uint32_t to) {
    const ag_transition_def *transitions = ag_graph_transitions(run->graph), *transition = &transitions[id];
    const ag_track *source = ag_current_track(run);
    const double fade = ag_fade_of(source, transition);
    ag_step step = {.kind = AG_STEP_TRANSITION, .transition = id, .from = source->playback.node, .to = to};
    step.fade = (float)ag_enter(run, (ag_entrance){to, fade, transition});
    use_triggers(run, transition);
    ag_record_step(run, step);
    step.kind = AG_STEP_HOP;
    for (uint32_t i = 0; i < run->output->router.length; i++) {
        step.transition = run->output->router.hops[i].transition;
        use_triggers(run, &transitions[step.transition]);
        ag_record_step(run, step);
    }
}

/* Once such a trigger is gone the route may end elsewhere, and no longer be passed over. */
static bool route_has_trigger(const ag_run *run, const ag_hearing *hearing) {
    const ag_router *router = &run->output->router;
    for (uint32_t i = 0; !(hearing->reasons & AG_REASON_CONDITION) && i < router->length; i++)
        if (ag_graph_transitions(run->graph)[router->hops[i].transition].has_trigger) return true;
    return false;
}

static bool awaits_exit_time(const ag_hearing *hearing) {
    return (hearing->reasons & (AG_REASON_EXIT_TIME | AG_REASON_WINDOW_CLOSED)) == AG_REASON_EXIT_TIME;
}

/* Returns whether one holds; if none does, sets the instant of the next choice. */
static bool find_transition(ag_run *run, ag_hearing *hearing) {
    double first_to_hold = AG_NEVER, first_exit_time = AG_NEVER;
    bool may_reroute = false;
    run->restless = false;
    ag_open_hearing(run, hearing, false);
    while (ag_judge_next(run, hearing)) {
        if (!hearing->reasons) return true;
        run->restless |= hearing->reasons == AG_REASON_JUST_ENTERED;
        may_reroute |= route_has_trigger(run, hearing);
        if (awaits_exit_time(hearing)) first_exit_time = ag_min(first_exit_time, hearing->due);
        if (hearing->reasons == AG_REASON_EXIT_TIME) first_to_hold = ag_min(first_to_hold, hearing->due);
    }
    run->next_choice = run->restless || may_reroute ? first_exit_time : first_to_hold;
    return false;
}

bool ag_exit_time_comes(ag_run *run) {
    if (run->next_choice > run->horizon) return false;
    if (!run->restless) return true; /* if it does not, choosing finds nothing either */
    ag_hearing hearing;
    ag_open_hearing(run, &hearing, false);
    run->next_choice = AG_NEVER;
    while (ag_judge_next(run, &hearing)) {
        if (hearing.reasons & AG_REASON_CONDITION) continue;
        if (awaits_exit_time(&hearing)) run->next_choice = ag_min(run->next_choice, hearing.due);
        if (hearing.due <= run->horizon && hearing.due >= run->now - AG_SAME_INSTANT &&
            hearing.due > ag_current_track(run)->start)
            return true;
    }
    return false;
}

static void halt(ag_run *run) {
    run->halted = run->restless = true;
    run->next_choice = AG_NEVER;
    run->ends->overflow |= AG_OVERFLOW_TRANSITIONS;
}

void ag_choose(ag_run *run) {
    if (++run->choices > MOST_CHOICES) halt(run);
    ag_hearing hearing;
    while (!run->halted && find_transition(run, &hearing)) {
        if (run->taken++ == AG_MAX_TAKEN)
            halt(run);
        else if (yields_to_request(run, &ag_graph_transitions(run->graph)[hearing.candidates.transition], hearing.to))
            serve_request(run, run->idle_request);
        else
            take(run, hearing.candidates.transition, hearing.to);
    }
    run->judged = ag_max(run->judged, ag_played_at(ag_current_track(run), run->horizon) + AG_ROUNDING);
}
