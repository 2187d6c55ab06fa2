/* A transition into a node that was entered at the same instant is passed over, and a later one gets its turn. So an
 * earlier way shadows nothing if, within one instant, its destination can lead back to where both are tried. */
#include "check/checker.h"

/* An instant that can lead to more stops than this is taken to lead anywhere. */
enum { MOST_STOPS = 200 };

typedef struct ag_returns {
    uint32_t *seen; /* for each node, the last search that came there */
    uint32_t *queue;
    uint32_t search, queued;
    struct answer {
        uint32_t later; /* the way that it was asked for, plus 1 */
        bool may_return;
    } * answers; /* for each earlier way */
} ag_returns;

static bool is_tried_at(const ag_checker *checker, uint32_t stop, ag_way way) {
    while (stop != AG_NO_ID && stop != way.from) stop = checker->nodes[stop].any;
    return stop != AG_NO_ID;
}

static bool both_are_tried(const ag_checker *checker, uint32_t stop, ag_way earlier, ag_way way) {
    return is_tried_at(checker, stop, earlier) && is_tried_at(checker, stop, way) &&
           !ag_is_passed_over(checker, stop, way) && ag_rivalry_at(checker, stop, earlier, way) == AG_GOES_FIRST;
}

/* A loop that is resumed may have played anything below 1. */
static bool may_be_due_on_entering(const ag_checker *checker, ag_way way) {
    const ag_transition_def *it = &checker->transitions[way.transition];
    const ag_node_def *node = &checker->nodes[way.from];
    if (it->exit_time < 0 || node->kind == AG_NODE_ANY || node->may_lack_cycle) return true;
    return !it->every_loop &&
           (it->exit_time <= checker->node_facts[way.from].head_start || (node->loops && it->exit_time < 1));
}

static void visit(ag_returns *it, uint32_t node) {
    if (node == AG_NO_ID || it->seen[node] == it->search) return;
    it->seen[node] = it->search;
    it->queue[it->queued++] = node;
}

/* Of the ways from the source, but for those from any that `bar` keeps back. */
static void visit_onwards(ag_checker *checker, uint32_t source, uint32_t bar) {
    for (uint32_t i = 0; i < checker->nodes[source].exits.count && !ag_is_spent(&checker->solver); i++) {
        const ag_way way = ag_way_from(checker, source, i);
        const uint32_t next = ag_next_stop(checker, way.transition);
        const bool barred = bar <= way.transition && ag_is_from_any(checker, way) &&
                            checker->transitions[bar].list == checker->transitions[way.transition].list;
        checker->solver.steps++;
        if (barred || checker->returns->seen[next] == checker->returns->search ||
            checker->transition_facts[way.transition].never)
            continue;
        if (may_be_due_on_entering(checker, way) &&
            ag_solve_with(&checker->solver, way.transition, true) != AG_IMPOSSIBLE)
            visit(checker->returns, next);
    }
}

/* Each step is possible by itself, which is more than the whole route may be. */
static bool search(ag_checker *checker, ag_way earlier, ag_way way) {
    ag_returns *it = checker->returns;
    const uint32_t start = ag_next_stop(checker, earlier.transition);
    it->search++;
    it->queued = 0;
    visit(it, start);
    const bool bars = ag_is_already_there(checker, start, earlier) &&
                      ag_is_lasting(&checker->transitions[earlier.transition]) && is_tried_at(checker, start, earlier);
    for (uint32_t source = start; bars && source != AG_NO_ID; source = checker->nodes[source].any)
        visit_onwards(checker, source, earlier.transition);
    for (uint32_t i = bars; i < it->queued; i++) {
        const uint32_t node = it->queue[i];
        if (it->queued > MOST_STOPS) return true;
        if (ag_can_be_current(&checker->nodes[node]) && both_are_tried(checker, node, earlier, way)) return true;
        visit_onwards(checker, node, AG_NONE);
        visit(it, checker->nodes[node].any);
    }
    return ag_is_spent(&checker->solver);
}

static bool prepare(ag_checker *checker) {
    if (checker->returns) return true;
    ag_returns *it = AG_TAKE(checker->memory, &checker->arena, ag_returns, 1);
    if (!it) return false;
    it->seen = AG_TAKE(checker->memory, &checker->arena, uint32_t, checker->graph->nodes.count);
    it->queue = AG_TAKE(checker->memory, &checker->arena, uint32_t, checker->graph->nodes.count);
    it->answers = AG_TAKE(checker->memory, &checker->arena, struct answer, checker->graph->links.count);
    if (!checker->memory->failed) checker->returns = it;
    return !checker->memory->failed;
}

bool ag_may_return(ag_checker *checker, ag_way earlier, ag_way way) {
    const uint32_t to = checker->transitions[earlier.transition].to;
    if (to == checker->transitions[way.transition].to && ag_can_be_current(&checker->nodes[to])) return false;
    if (!prepare(checker)) return true;
    struct answer *answer = &checker->returns->answers[earlier.link];
    if (answer->later == way.link + 1) return answer->may_return;
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    *answer = (struct answer){way.link + 1,
                              ag_suppose(&checker->solver, earlier.transition, true) && search(checker, earlier, way)};
    ag_go_back(&checker->solver, before);
    return answer->may_return;
}
