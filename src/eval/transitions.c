#include "eval/transitions.h"

#include "eval/fade.h"
#include "eval/transition_scan.h"
#include "eval/waits.h"
#include "eval/windows.h"

/* Limits the scans of one layer in one update. Nearly every scan takes a transition, and those have their own limit.
 * But if times are so large that rounding hides whole cycles, scans could go on for ever without taking one. */
enum { MOST_SCANS = 8192 };
/* A scan counts once more for each time that it looks at this many windows, as if all layers did the same. */
enum { WINDOWS_PER_SCAN = 16384 };

/* ---- Requests to play ---- */

static const ag_choice_def *requested_choice(const ag_layer_update *update) {
    return &ag_graph_choices(update->graph)[update->layer->requested_choice];
}

static bool outranks_request(const ag_layer_update *update, uint32_t node, unsigned request) {
    const float priority = ag_graph_nodes(update->graph)[node].priority;
    return requested_choice(update)->priority < priority && !(request & AG_REQUEST_FORCE);
}

static ag_step request_step(ag_layer_update *update, ag_step_kind kind) {
    return (ag_step){.kind = kind,
                     .transition = AG_NONE,
                     .from = ag_current_playback(update)->choice->node,
                     .to = requested_choice(update)->node};
}

/* Returns the length of the fade as the game sees it. */
static double enter_requested(ag_layer_update *update, unsigned request) {
    static const ag_transition_def fading = {.cancels = true}, inertial = {.cancels = true, .inertial = true};
    const ag_layer_instance *layer = update->layer;
    const ag_transition_def *how = request & AG_REQUEST_INERTIAL ? &inertial : &fading;
    if (!(request & AG_REQUEST_TIMED))
        return ag_enter_node(update, (ag_destination){layer->requested_choice, 1}, layer->requested_fade, how);
    ag_transition_def timed = *how;
    timed.offset = layer->requested_offset;
    timed.has_offset = timed.offset > 0;
    const ag_destination to = {layer->requested_choice, layer->requested_speed};
    return ag_enter_node(update, to, layer->requested_fade, &timed);
}

static void serve_request(ag_layer_update *update, unsigned request) {
    ag_step step = request_step(update, AG_STEP_PLAY);
    step.fade = (float)enter_requested(update, request);
    ag_record_step(update, step);
    update->unserved_request = 0;
}

void ag_take_request(ag_layer_update *update) {
    const ag_choice_def *current = ag_current_playback(update)->choice;
    const uint8_t request = update->unserved_request = update->layer->request;
    update->layer->request = 0;
    if (!request || (update->layer->requested_choice == current->requested_as && !(request & AG_REQUEST_RESTART)))
        return;
    if (outranks_request(update, current->node, request))
        ag_record_step(update, request_step(update, AG_STEP_PLAY_REFUSED));
    else
        serve_request(update, request);
}

/* A node's key `next` makes a transition that has an exit time and no condition. A request that could not be served at
 * the update's start takes the place of such a transition. Otherwise a game that asks for "run" in every frame would
 * show the attack's `next`, such as "idle", for one frame. */
static bool yields_to_request(const ag_layer_update *update, const ag_transition_scan *scan) {
    const ag_transition_def *transition = &ag_graph_transitions(update->graph)[scan->candidates.transition];
    const bool is_like_next = ag_waits(transition) && transition->terms.first == AG_HOLDS;
    return update->unserved_request && is_like_next && scan->to != requested_choice(update)->node &&
           !outranks_request(update, scan->to, update->unserved_request);
}

/* ---- Taking a transition ---- */

static void use_triggers(const ag_layer_update *update, const ag_transition_def *transition) {
    for (uint32_t i = 0; transition->has_trigger && i < transition->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(update->graph)[transition->terms.first + i];
        ag_cell *trigger = &update->instance->cells[term->left.cell];
        if (term->kind == AG_TERM_TRIGGER && trigger->bits != AG_TRIGGER_IDLE)
            trigger->bits = AG_TRIGGER_USED + update->index;
    }
}

/* Takes the scan's last candidate, whose route the router still holds. */
static void take_candidate(ag_layer_update *update, const ag_transition_scan *scan) {
    AG_ASSERT(!scan->reasons);
    const ag_transition_def *transitions = ag_graph_transitions(update->graph);
    const ag_active_playback *source = ag_current_playback(update);
    ag_step step = {.kind = AG_STEP_TRANSITION,
                    .transition = scan->candidates.transition,
                    .from = source->choice->node,
                    .to = scan->to};
    const ag_transition_def *transition = &transitions[step.transition];
    const ag_destination to = {ag_graph_nodes(update->graph)[scan->to].choices.first, 1};
    step.fade = (float)ag_enter_node(update, to, ag_fade_seconds(source, transition), transition);
    use_triggers(update, transition);
    ag_record_step(update, step);
    step.kind = AG_STEP_HOP;
    for (uint32_t i = 0; i < update->output->router.length; i++) {
        step.transition = update->output->router.hops[i].transition;
        use_triggers(update, &transitions[step.transition]);
        ag_record_step(update, step);
    }
}

/* ---- Finding one ---- */

/* Whether the last candidate's route passes a hop that needs a trigger. Once that trigger is gone the route may end at
 * another node, and the reasons against the candidate may go with it. */
static bool route_has_trigger(const ag_layer_update *update) {
    const ag_router *router = &update->output->router;
    for (uint32_t i = 0; i < router->length; i++)
        if (ag_graph_transitions(update->graph)[router->hops[i].transition].has_trigger) return true;
    return false;
}

static bool awaits_exit_time(const ag_transition_scan *scan) {
    return scan->reasons & AG_REASONS_TO_WAIT && !(scan->reasons & AG_REASON_WINDOW_CLOSED);
}

/* Stops the scan at the first candidate that can be taken. If there is none, it returns false and sets `next_exit_time`
 * to the earliest exit time of a candidate that waits for nothing else. An `after` counts as an exit time here.
 *
 * In two cases a candidate's other reasons may be gone by a later instant: a transition is deferred, or a trigger on a
 * route may expire. It is then set to the earliest exit time of any candidate whose condition holds. */
static bool find_transition(ag_layer_update *update, ag_transition_scan *scan) {
    double first_to_be_taken = AG_NEVER, first_of_all = AG_NEVER;
    bool may_reroute = false;
    update->has_deferred = false;
    uint32_t held = 0;
    ag_begin_scan(update, scan, false);
    while (ag_scan_next(update, scan)) {
        held |= 1U << scan->candidates.transition % 32;
        if (!scan->reasons) return true;
        update->has_deferred |= scan->reasons == AG_REASON_JUST_ENTERED;
        may_reroute |= route_has_trigger(update);
        if (awaits_exit_time(scan)) first_of_all = ag_min(first_of_all, scan->due);
        if (!(scan->reasons & ~(uint32_t)AG_REASONS_TO_WAIT)) first_to_be_taken = ag_min(first_to_be_taken, scan->due);
    }
    update->may_hold = held;
    update->next_exit_time = update->has_deferred || may_reroute ? first_of_all : first_to_be_taken;
    return false;
}

/* An exit time was planned while its condition held, but a trigger in that condition may have expired since. Usually it
 * does no harm to scan then, since nothing is taken. But a deferred transition would be taken, at a time that has no
 * meaning in the graph. So if there is one, this looks for a candidate whose exit time really comes now. */
bool ag_confirm_exit_time(ag_layer_update *update) {
    if (update->next_exit_time > update->instant_end) return false;
    if (!update->has_deferred) return true;
    ag_transition_scan scan;
    ag_begin_scan(update, &scan, false);
    update->next_exit_time = AG_NEVER;
    while (ag_scan_next(update, &scan)) {
        if (awaits_exit_time(&scan)) update->next_exit_time = ag_min(update->next_exit_time, scan.due);
        const bool is_now = scan.due <= update->instant_end && scan.due >= update->now - AG_SAME_INSTANT_SECONDS;
        /* An exit time that had passed before, or a transition without one, is due at the playback's `start`. */
        if (is_now && scan.due > ag_current_playback(update)->start) return true;
    }
    return false;
}

/* What is left undone counts as deferred, so that the next update takes the full path. */
static void overflow(ag_layer_update *update) {
    update->has_overflowed = update->has_deferred = true;
    update->next_exit_time = AG_NEVER;
    update->ends->overflow |= AG_OVERFLOW_TRANSITIONS;
}

/* The first time after `since` at which a candidate's exit time and `after` have both come, or AG_NEVER. */
static double first_due_after(ag_layer_update *update, double since) {
    const ag_active_playback *current = ag_current_playback(update);
    ag_candidate_iterator candidates = {update->graph, ag_node_of(update, current), 0};
    double first = AG_NEVER;
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates));) {
        const double after = transition->after[0] < 0 ? 0 : ag_time_of_after(update, transition);
        const double due = ag_max(after, ag_time_of_played(current, transition->exit_time));
        if (due > since) first = ag_min(first, due);
    }
    return first;
}

/* Once a loop has gone round twice with nothing taken and nothing else changed, its further edges would only repeat the
 * same scans. They are skipped until a candidate's time comes, so that a long update does not run out of scans. The
 * first cycle does not count, since clips that play once have their windows there. */
static double next_edge_to_scan(ag_layer_update *update) {
    ag_active_playback *current = ag_current_playback(update);
    const double edge = ag_next_window_edge(update, current);
    if (edge == AG_NEVER) return edge;
    const double along = ag_along_play(current, current->playback.position) + ag_cycles_by(current, update->now);
    if (along < 3 || current->speed * (update->now - update->steady_since) <= 2) return edge;
    return ag_max(edge, first_due_after(update, update->now - 2 / current->speed));
}

/* Each call looks at all windows of the current playback, and so does the search for the next edge. */
static void count_window_scans(ag_layer_update *update) {
    const uint32_t windows = ag_current_playback(update)->choice->windows.count;
    const uint32_t passes = 1 + ag_graph_layers(update->graph)[update->index].calls.count;
    update->scans += windows * passes * update->graph->layers.count / WINDOWS_PER_SCAN;
}

void ag_take_transitions(ag_layer_update *update) {
    if (++update->scans > MOST_SCANS) overflow(update);
    ag_transition_scan scan;
    while (!update->has_overflowed && find_transition(update, &scan)) {
        if (update->transitions_taken++ == AG_MAX_TRANSITIONS_TAKEN)
            overflow(update);
        else if (yields_to_request(update, &scan))
            serve_request(update, update->unserved_request);
        else
            take_candidate(update, &scan);
    }
    const bool awaits_edge = ag_graph_layers(update->graph)[update->index].reads_windows && !update->has_overflowed;
    update->next_window_edge = awaits_edge ? next_edge_to_scan(update) : AG_NEVER;
    if (awaits_edge) count_window_scans(update);
    const double played = ag_played_at(ag_current_playback(update), update->instant_end);
    update->scanned_until = ag_max(update->scanned_until, played + AG_ROUNDING_CYCLES);
}
