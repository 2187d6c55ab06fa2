/* The rule for `window()`: the source must be able to play something that has all the windows open that are assumed to
 * be, at one place in its cycle. Nothing is assumed of the direction, since a request may play any node backwards. */
#include "check/calls.h"

/* Cycles. An edge of a window that is this close to an exit time or an `until` may fall on either side of it. */
#define NEAR_EDGE 1e-6

static const ag_window_def *windows_of(const ag_solver *solver, const ag_choice_def *choice) {
    return ag_graph_windows(solver->graph) + choice->windows.first;
}

/* ---- The source's playback ---- */

static bool overlaps(ag_value_range played, double from, double to) {
    return played.low < to + NEAR_EDGE && from < played.high + NEAR_EDGE;
}

/* Whether the window can be open while the transition is due. Only in a one-shot does the played count say where the
 * playback is: as far from one of its two ends. */
static bool may_be_open_in_time(const ag_solver *solver, const ag_node_def *node, const ag_window_def *window) {
    if (node->may_loop || node->may_lack_cycle || node->driver != AG_NO_ID) return true;
    const ag_value_range played = solver->domains[ag_played_variable(solver)].value;
    return played.low < 1 &&
           (overlaps(played, window->from, window->to) || overlaps(played, 1 - window->to, 1 - window->from));
}

/* In a blend, the weights may keep any window closed. */
static bool may_give_result(ag_solver *solver, const ag_choice_def *choice, uint32_t call, double phase) {
    const ag_node_def *node = &ag_graph_nodes(solver->graph)[choice->node];
    const ag_window_def *windows = windows_of(solver, choice);
    const bool wants_open = ag_is_assumed_true(solver, call);
    if (!wants_open && choice->trees.count) return true;
    solver->steps += choice->windows.count;
    for (const ag_window_def *window = windows; window < windows + choice->windows.count; window++) {
        if (window->name != ag_call_at(solver, call)->arguments[0] || phase < window->from || phase >= window->to)
            continue;
        if (!wants_open || may_be_open_in_time(solver, node, window)) return wants_open;
    }
    return !wants_open;
}

static bool is_window_of(const ag_solver *solver, uint32_t call, uint32_t layer) {
    return solver->calls[call].layer == layer && ag_call_at(solver, call)->function == AG_FUNCTION_WINDOW;
}

static bool fits_at(ag_solver *solver, const ag_choice_def *choice, uint32_t layer, double phase) {
    for (uint32_t i = solver->decided_calls.count; i-- > 0; solver->steps++) {
        const uint32_t call = AG_ITEMS(solver->decided_calls, uint32_t)[i];
        if (is_window_of(solver, call, layer) && !may_give_result(solver, choice, call, phase)) return false;
    }
    return true;
}

/* The results change only at the edges of windows, so those are the places to try. */
static bool fits_choice(ag_solver *solver, const ag_choice_def *choice, uint32_t layer) {
    const ag_window_def *windows = windows_of(solver, choice);
    solver->steps++;
    for (const ag_window_def *window = windows; window < windows + choice->windows.count; window++)
        if (ag_is_out_of_steps(solver) || fits_at(solver, choice, layer, window->from) ||
            fits_at(solver, choice, layer, window->to))
            return true;
    return false;
}

static bool needs_open_window(ag_solver *solver, uint32_t layer) {
    for (uint32_t i = solver->decided_calls.count; i-- > 0; solver->steps++) {
        const uint32_t call = AG_ITEMS(solver->decided_calls, uint32_t)[i];
        if (is_window_of(solver, call, layer) && ag_is_assumed_true(solver, call)) return true;
    }
    return false;
}

bool ag_windows_fit_source(ag_solver *solver, uint32_t layer) {
    const ag_value_range nodes = solver->domains[ag_node_variable(solver, layer)].value;
    if (nodes.low != nodes.high || !needs_open_window(solver, layer)) return true;
    AG_EACH_CHOICE (id, solver->choice_lists, (uint32_t)nodes.low)
        if (fits_choice(solver, &ag_graph_choices(solver->graph)[id], layer)) return true;
    return false;
}

/* ---- The other views ---- */

static bool has_window(ag_solver *solver, const ag_choice_def *choice, ag_event_name name, bool at_start) {
    const ag_window_def *windows = windows_of(solver, choice);
    solver->steps += 1 + choice->windows.count;
    for (const ag_window_def *window = windows; window < windows + choice->windows.count; window++) {
        const bool holds_start = choice->rate < 0 ? window->to == 1 : window->from == 0;
        if (window->name == name && (holds_start || !at_start)) return true;
    }
    return false;
}

static ag_value_range results_on_entry(ag_solver *solver, uint32_t node, ag_event_name name) {
    bool may_be_closed = false, may_be_open = false;
    AG_EACH_CHOICE (id, solver->choice_lists, node) {
        const ag_choice_def *choice = &ag_graph_choices(solver->graph)[id];
        solver->steps++;
        if (!ag_is_own_choice(choice)) continue;
        const bool has_it = has_window(solver, choice, name, !ag_is_driven(choice));
        may_be_open |= has_it;
        may_be_closed |= !has_it || ag_is_driven(choice) || choice->trees.count;
    }
    return (ag_value_range){!may_be_closed, may_be_open};
}

ag_value_range ag_window_results(ag_solver *solver, ag_view view, ag_event_name name) {
    switch ((ag_view_kind)view.kind) {
    case AG_VIEW_ENTERED: return results_on_entry(solver, view.id, name);
    case AG_VIEW_THROUGHOUT:
        return (ag_value_range){0, has_window(solver, &ag_graph_choices(solver->graph)[view.id], name, false)};
    case AG_VIEW_OVER: return (ag_value_range){0, 0};
    case AG_VIEW_SOURCE:
    case AG_VIEW_UNKNOWN: break;
    }
    return (ag_value_range){0, 1};
}
