/* What the solver knows of the calls in conditions. Only its own files include this.
 *
 * The result of a call is one more variable, with a domain like any other. Whenever a domain narrows, the rules here
 * narrow those that are related to it, or find that no state of the character gives such results:
 *
 *   lengths.c      ties `length()` to its two variables;
 *   layer_calls.c  ties `in()` and `tagged()` to the one node that their layer is at;
 *   windows.c      ties `window()` to what the source can play. */
#ifndef AG_CHECK_CALLS_H
#define AG_CHECK_CALLS_H

#include "check/solver.h"

typedef struct ag_call_state {
    uint32_t layer;           /* whose conditions make the call */
    uint32_t next_lengths[2]; /* of a `length()`: for each argument, the next such call that has it, or AG_NONE */
    ag_value_range nodes;     /* of an `in()` or a `tagged()`: it fails at all nodes outside these */
    bool knows_nodes;
} ag_call_state;

static inline const ag_call *ag_call_at(const ag_solver *solver, uint32_t call) {
    AG_ASSERT(call < solver->graph->calls.count);
    return &ag_graph_calls(solver->graph)[call].call;
}

static inline uint32_t ag_result_variable(const ag_solver *solver, uint32_t call) {
    return solver->graph->variables.count + call;
}

/* The result of one of the `decided_calls`. */
static inline bool ag_is_assumed_true(const ag_solver *solver, uint32_t call) {
    return solver->domains[ag_result_variable(solver, call)].value.low > 0;
}

/* solver.c. These log the change, and apply no rule. They return false if no value is left, or no memory. */
bool ag_set_domain(ag_solver *solver, uint32_t variable, ag_domain domain);
bool ag_narrow_variable(ag_solver *solver, uint32_t variable, bool absolute, unsigned outcomes, ag_value_range other);

/* calls.c */
void ag_prepare_calls(ag_solver *solver, ag_arena *arena);
/* Applies the rules to the changes in the undo log from `first` on, and to those that follow from them. This and the
 * rules return false if they refute the assumptions. */
bool ag_apply_call_rules(ag_solver *solver, uint32_t first);

/* lengths.c */
void ag_link_length(ag_solver *solver, uint32_t call);
bool ag_narrow_by_length(ag_solver *solver, uint32_t call);
bool ag_narrow_lengths_of(ag_solver *solver, uint32_t variable);
/* Whether a length is sure to be at least the magnitude of this argument. A large int may be rounded down. */
bool ag_bounds_length(const ag_solver *solver, uint32_t variable);

/* layer_calls.c */
void ag_find_visible_nodes(ag_solver *solver);
bool ag_narrow_by_layer_call(ag_solver *solver, uint32_t call);
/* Narrows the layer's nodes to `nodes`, and then to start with the first that gives all the assumed results. */
bool ag_narrow_nodes(ag_solver *solver, uint32_t layer, ag_value_range nodes);

/* windows.c */
bool ag_windows_fit_source(ag_solver *solver, uint32_t layer);
/* The results that a window may have in a view that is not AG_VIEW_SOURCE, as a range within 0 to 1. */
ag_value_range ag_window_results(ag_solver *solver, ag_view view, ag_event_name name);

#endif
