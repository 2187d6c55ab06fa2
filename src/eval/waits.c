#include "eval/waits.h"

#include "eval/candidates.h"
#include "eval/draws.h"

double ag_time_of_after(const ag_layer_update *update, const ag_transition_def *transition) {
    return update->wait_time + (ag_draw_wait(update->instance, update->layer, transition) - update->waited);
}

/* As with an exit time, an `after` that lies slightly beyond `dt` has been reached by the last instant. The count then
 * stops exactly on it. */
void ag_store_wait(ag_layer_update *update, ag_layer_counters *counters) {
    const ag_node_def *node = ag_node_of(update, ag_current_playback(update));
    const double waited = ag_min(update->waited + (update->dt - update->wait_time), node->longest_wait);
    counters->waited = waited;
    counters->fast_until_waited = node->longest_wait;
    ag_candidate_iterator candidates = {update->graph, node, 0};
    for (const ag_transition_def *transition;
         waited < node->longest_wait && (transition = ag_next_candidate(&candidates));) {
        if (transition->after[0] < 0) continue;
        const double wait = ag_draw_wait(update->instance, update->layer, transition);
        if (wait <= waited + AG_LATE_END_SECONDS)
            counters->waited = ag_max(counters->waited, wait);
        else
            counters->fast_until_waited = ag_min(counters->fast_until_waited, wait);
    }
    if (counters->waited >= node->longest_wait) counters->fast_until_waited = 0;
}
