/* A transition into a node that was entered at the same instant is passed over, and a later one gets its turn. So an
 * earlier way shadows nothing if, within one instant, its destination can lead back to where both are tried. */
#include "check/checker.h"

/* An instant that can lead to more stops than this is taken to lead anywhere. */
enum { MOST_STOPS = 200 };

/* A node that the instant may come to. `bar` is a lasting way from any that was taken on the path there: it still
 * holds, and so bars later ones wherever it is already there. */
typedef struct visit {
    uint32_t node;
    ag_way bar;
} visit;

static const ag_way no_bar = {.link = AG_NONE};

typedef struct ag_returns {
    visit queue[MOST_STOPS];
    uint32_t search, queued;
    struct mark {
        uint32_t search, bar; /* the last that came to the node, and the link of its bar */
    } * marks;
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
    return ag_can_be_current(&checker->nodes[stop]) && is_tried_at(checker, stop, earlier) &&
           is_tried_at(checker, stop, way) && !ag_is_passed_over(checker, stop, way) &&
           ag_rivalry_at(checker, stop, earlier, way) == AG_GOES_FIRST;
}

/* A loop that is resumed may have played anything below 1. */
static bool may_be_due_on_entering(const ag_checker *checker, ag_way way) {
    const ag_transition_def *it = &checker->transitions[way.transition];
    const ag_node_def *node = &checker->nodes[way.from];
    if (it->exit_time < 0 || node->kind == AG_NODE_ANY || node->may_lack_cycle) return true;
    return !it->every_loop &&
           (it->exit_time <= checker->node_facts[way.from].head_start || (node->loops && it->exit_time < 1));
}

static bool is_barred(const ag_checker *checker, ag_way bar, ag_way way) {
    return bar.link != AG_NONE && bar.transition <= way.transition && ag_share_bars(checker, bar, way);
}

static visit step_along(const ag_checker *checker, ag_way way, ag_way bar) {
    const bool may_bar = ag_is_from_any(checker, way) && ag_may_bar(&checker->transitions[way.transition]);
    return (visit){ag_next_stop(checker, way.transition), may_bar ? way : bar};
}

static bool is_new(const ag_returns *it, visit next) {
    const struct mark mark = it->marks[next.node];
    return mark.search != it->search || (mark.bar != AG_NONE && mark.bar != next.bar.link);
}

/* A node that is reached under two bars is visited again under none. */
static void add_visit(ag_returns *it, visit next) {
    if (next.node == AG_NO_ID || !is_new(it, next) || it->queued == MOST_STOPS) return;
    if (it->marks[next.node].search == it->search) next.bar = no_bar;
    it->marks[next.node] = (struct mark){it->search, next.bar.link};
    it->queue[it->queued++] = next;
}

static void visit_onwards(ag_checker *checker, uint32_t source, ag_way bar) {
    for (uint32_t i = 0; i < checker->nodes[source].outgoing.count && !ag_is_spent(&checker->solver); i++) {
        const ag_way way = ag_way_from(checker, source, i);
        const visit next = step_along(checker, way, bar);
        checker->solver.steps++;
        if (is_barred(checker, bar, way) || !is_new(checker->returns, next) ||
            checker->transition_facts[way.transition].never)
            continue;
        if (may_be_due_on_entering(checker, way) &&
            ag_solve_with(&checker->solver, way.transition, true) != AG_IMPOSSIBLE)
            add_visit(checker->returns, next);
    }
}

/* The bar that is in force at the visit. A gateway only hands it on. */
static ag_way bar_at(const ag_checker *checker, visit at) {
    if (at.bar.link == AG_NONE || ag_is_gateway(&checker->nodes[at.node])) return at.bar;
    return ag_is_already_there(checker, at.node, at.bar) && is_tried_at(checker, at.node, at.bar) ? at.bar : no_bar;
}

/* Each step is possible by itself, which is more than the whole route may be. */
static bool search(ag_checker *checker, ag_way earlier, ag_way way) {
    ag_returns *it = checker->returns;
    it->search++;
    it->queued = 0;
    add_visit(it, step_along(checker, earlier, no_bar));
    for (uint32_t i = 0; i < it->queued; i++) {
        const uint32_t node = it->queue[i].node;
        const ag_way bar = bar_at(checker, it->queue[i]);
        if (it->queued == MOST_STOPS || (!is_barred(checker, bar, way) && both_are_tried(checker, node, earlier, way)))
            return true;
        /* Without a bar an any is the same from every node under it, and is visited only once. */
        uint32_t source = node;
        do {
            visit_onwards(checker, source, bar);
            source = checker->nodes[source].any;
        } while (source != AG_NO_ID && bar.link != AG_NONE);
        add_visit(it, (visit){source, no_bar});
    }
    return ag_is_spent(&checker->solver);
}

static bool prepare(ag_checker *checker) {
    if (checker->returns) return true;
    ag_returns *it = AG_TAKE(checker->memory, &checker->arena, ag_returns, 1);
    if (!it) return false;
    it->marks = AG_TAKE(checker->memory, &checker->arena, struct mark, checker->graph->nodes.count);
    it->answers = AG_TAKE(checker->memory, &checker->arena, struct answer, checker->graph->indices.count);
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
