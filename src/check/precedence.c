/* Whether an edge can be taken at a node, given the edges that are tried before it. This mirrors the transition scan in
 * eval/transition_scan.c, so a change to the rules there needs its counterpart here.
 *
 * An earlier edge has precedence if, whenever both conditions hold, it is sure to keep the later edge from being taken.
 * The later edge can be taken if some values make its condition hold and those of all such earlier edges fail.
 *
 * One rule is costly to check. The scan skips a transition into a node that was entered at the same instant. So an
 * earlier edge loses its precedence if its destination can lead back, within one instant, to a node where both edges
 * are tried. The search for such a re-entry is made only for an edge that would otherwise seem never to be taken. */
#include "base/maths.h"
#include "check/checker.h"

/* ---- Precedence between two edges ---- */

/* Whether the exit time, `after` and `until` of `earlier` are sure to let it through when those of `later` do. Each
 * transition draws its own wait. */
static bool is_due_whenever(const ag_transition_def *earlier, const ag_transition_def *later, const ag_node_def *node) {
    if (earlier->until < later->until || earlier->after[1] > ag_max(later->after[0], 0)) return false;
    if (!node->may_have_cycle) return true; /* without a cycle, all exit times hold */
    if (!earlier->every_loop) return earlier->exit_time <= ag_max(later->exit_time, 0);
    const double cycles_apart = later->exit_time - earlier->exit_time;
    return later->every_loop && cycles_apart >= 0 && cycles_apart == floor(cycles_apart);
}

/* Whether both are from any and in one list, so that what blocks the earlier blocks the later. */
static bool share_blockers(const ag_edge *a, const ag_edge *b) {
    return a->from_any && b->from_any && a->transition->list == b->transition->list;
}

/* Whether a fade, a blocker or a priority may stop the earlier edge, yet let the later one through. */
static bool may_be_stopped_alone(const ag_checker *checker, uint32_t node, const ag_edge *earlier,
                                 const ag_edge *later) {
    const ag_checked_node *info = &checker->node_info[node];
    if (!earlier->from_any) return later->from_any && info->has_any_only_fade;
    const ag_checked_node *any = &checker->node_info[earlier->transition->list + AG_ANY_AFTER_ENTRY];
    const bool may_be_blocked = info->first_blocker < earlier->id || any->first_blocker < earlier->id;
    if (may_be_blocked && !share_blockers(earlier, later)) return true;
    const float priority = earlier->to_gateway ? checker->lowest_priorities[checker->nodes[node].layer]
                                               : checker->nodes[earlier->to].priority;
    return priority < checker->nodes[node].priority;
}

/* Only AG_TAKEN_FIRST can be undone by a re-entry. That rule does not apply to hops, so they get AG_BLOCKS. */
static ag_precedence precedence_at(const ag_checker *checker, uint32_t node, const ag_edge *earlier,
                                   const ag_edge *later) {
    AG_ASSERT(earlier->id < later->id);
    if (ag_is_already_there(checker, node, earlier))
        return share_blockers(earlier, later) && ag_may_block(earlier) ? AG_BLOCKS : AG_NO_PRECEDENCE;
    if (!ag_always_arrives(checker, earlier)) return AG_NO_PRECEDENCE;
    /* A route cannot pass a gateway twice, so a hop that leads on through others may fail for a route that has. */
    if (ag_is_gateway(&checker->nodes[node]))
        return !earlier->to_gateway || checker->node_info[earlier->to].is_simple_entry ? AG_BLOCKS : AG_NO_PRECEDENCE;
    if (may_be_stopped_alone(checker, node, earlier, later)) return AG_NO_PRECEDENCE;
    return is_due_whenever(earlier->transition, later->transition, &checker->nodes[node]) ? AG_TAKEN_FIRST
                                                                                          : AG_NO_PRECEDENCE;
}

/* ---- The search for a re-entry: breadth first, from the earlier edge's destination ---- */

/* An instant that can lead to this many nodes is taken to lead anywhere. */
enum { MAX_VISITS = 200 };

/* A node that the layer may come to within the instant. */
typedef struct visit {
    uint32_t node;
    /* An edge that was taken on the path here and may block, or NULL. Its condition still holds, so it is a blocker
     * wherever it is already there. */
    const ag_edge *blocker;
} visit;

typedef struct ag_reentry_search {
    visit queue[MAX_VISITS];
    uint32_t queued;
    const ag_edge *earlier; /* from whose destination it starts */
    bool leads_anywhere;
    uint32_t serial; /* counts the searches, so that `last_visits` need not be cleared */
    struct last_visit {
        uint32_t serial;
        const ag_edge *blocker;
    } * last_visits; /* for each node */
    struct last_result {
        const ag_edge *later;
        uint32_t source; /* the node, if the layer's conditions test windows; or else AG_NONE */
        bool may_reenter;
    } * last_results; /* for each edge: of the last search in which it was the earlier one */
} ag_reentry_search;

static bool is_tried_at(const ag_checker *checker, uint32_t node, const ag_edge *edge) {
    while (node != AG_NO_ID && node != edge->from) node = checker->nodes[node].any;
    return node != AG_NO_ID;
}

/* Whether `later` would get its turn at the node if `earlier` were skipped. */
static bool compete_at(const ag_checker *checker, uint32_t node, const ag_edge *earlier, const ag_edge *later) {
    return ag_can_be_current(&checker->nodes[node]) && is_tried_at(checker, node, earlier) &&
           is_tried_at(checker, node, later) && !ag_is_skipped_at(checker, node, later) &&
           precedence_at(checker, node, earlier, later) == AG_TAKEN_FIRST;
}

/* A loop that is resumed may have played anything below 1. So may a node that the game has asked for with an offset. */
static bool may_be_due_on_entry(const ag_checker *checker, const ag_edge *edge, bool may_be_requested) {
    const ag_node_def *source = &checker->nodes[edge->from];
    const double exit_time = edge->transition->exit_time;
    if (edge->transition->after[0] > AG_SHORTEST_WAIT) return false;
    if (exit_time < 0 || edge->from_any || source->may_lack_cycle) return true;
    if (edge->transition->every_loop) return false;
    return exit_time <= checker->node_info[edge->from].played_on_entry ||
           ((source->may_loop || may_be_requested) && exit_time < 1);
}

/* A request that has not been served may take the place of a transition that only waits, as in eval/transitions.c. */
static bool may_yield_to_request(const ag_checker *checker, const ag_edge *edge) {
    return ag_waits(edge->transition) && !edge->transition->terms.count && may_be_due_on_entry(checker, edge, false);
}

static bool is_blocked_by(const ag_edge *edge, const ag_edge *blocker) {
    return blocker && blocker->id <= edge->id && share_blockers(blocker, edge);
}

/* A condition that tests a window need not hold any more at the next node. */
static visit visit_after(const ag_checker *checker, const ag_edge *edge, const ag_edge *blocker) {
    return (visit){edge->to, ag_may_block(edge) && !checker->solver.tests_windows[edge->id] ? edge : blocker};
}

/* A visit without a blocker covers all others to its node. */
static bool is_new(const ag_reentry_search *search, visit next) {
    const struct last_visit last = search->last_visits[next.node];
    return last.serial != search->serial || (last.blocker && last.blocker != next.blocker);
}

/* A second visit to a node is made without a blocker, so that there is no third. */
static void queue_visit(ag_reentry_search *search, visit next) {
    if (!is_new(search, next) || search->queued == MAX_VISITS) return;
    if (search->last_visits[next.node].serial == search->serial) next.blocker = NULL;
    search->last_visits[next.node] = (struct last_visit){search->serial, next.blocker};
    search->queue[search->queued++] = next;
}

/* A request that is served comes first at its instant, so only the node at which the search starts can have one. */
static void queue_successors(ag_checker *checker, uint32_t source, const ag_edge *blocker) {
    ag_reentry_search *search = checker->reentry;
    const bool may_be_requested = search->earlier->to == source || search->earlier->to_gateway;
    AG_EACH_EDGE (edge, checker, source) {
        if (ag_is_out_of_steps(&checker->solver)) return;
        checker->solver.steps++;
        if (is_blocked_by(edge, blocker) || checker->transition_info[edge->id].never_holds) continue;
        search->leads_anywhere |= may_yield_to_request(checker, edge);
        const visit next = visit_after(checker, edge, blocker);
        if (!is_new(search, next) || !may_be_due_on_entry(checker, edge, may_be_requested)) continue;
        if (ag_solve_in_view(&checker->solver, (ag_view){AG_VIEW_UNKNOWN, 0}, edge->id, true) != AG_IMPOSSIBLE)
            queue_visit(search, next);
    }
}

/* The visit's blocker, if it does block at that node. A gateway only hands it on. */
static const ag_edge *blocker_at(const ag_checker *checker, visit at) {
    if (!at.blocker || ag_is_gateway(&checker->nodes[at.node])) return at.blocker;
    const bool blocks = ag_is_already_there(checker, at.node, at.blocker) && is_tried_at(checker, at.node, at.blocker);
    return blocks ? at.blocker : NULL;
}

/* It tests each edge by itself, so it may find a path whose conditions cannot all hold together. */
static bool search_for_reentry(ag_checker *checker, const ag_edge *earlier, const ag_edge *later) {
    ag_reentry_search *search = checker->reentry;
    search->serial++;
    search->queued = 0;
    search->earlier = earlier;
    search->leads_anywhere = false;
    queue_visit(search, visit_after(checker, earlier, NULL));
    for (uint32_t i = 0; i < search->queued; i++) {
        uint32_t node = search->queue[i].node;
        const ag_edge *blocker = blocker_at(checker, search->queue[i]);
        if (search->queued == MAX_VISITS || search->leads_anywhere) return true;
        if (!is_blocked_by(later, blocker) && compete_at(checker, node, earlier, later)) return true;
        /* Without a blocker an any is the same from every node under it, so it gets one visit of its own. */
        do {
            queue_successors(checker, node, blocker);
            node = checker->nodes[node].any;
        } while (node != AG_NO_ID && blocker);
        if (node != AG_NO_ID) queue_visit(search, (visit){node, NULL});
    }
    return search->leads_anywhere || ag_is_out_of_steps(&checker->solver);
}

static bool prepare_reentry_search(ag_checker *checker) {
    if (checker->reentry) return true;
    ag_reentry_search *search = AG_TAKE(checker->memory, &checker->arena, ag_reentry_search, 1);
    if (!search) return false;
    search->last_visits = AG_TAKE(checker->memory, &checker->arena, struct last_visit, checker->graph->nodes.count);
    search->last_results = AG_TAKE(checker->memory, &checker->arena, struct last_result, checker->edge_count);
    if (!checker->memory->failed) checker->reentry = search;
    return !checker->memory->failed;
}

/* Whether `earlier` may be skipped as a re-entry, so that `later` gets its turn. The result is kept, so nothing may be
 * assumed but that `later` holds at `node`. */
static bool may_reenter(ag_checker *checker, uint32_t node, const ag_edge *earlier, const ag_edge *later) {
    if (earlier->to == later->to && !earlier->to_gateway) return false; /* both would be skipped */
    if (!prepare_reentry_search(checker)) return true;
    struct last_result *result = &checker->reentry->last_results[earlier - checker->edges];
    const uint32_t source = ag_graph_layers(checker->graph)[checker->nodes[node].layer].reads_windows ? node : AG_NONE;
    if (result->later == later && result->source == source) return result->may_reenter;
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    result->later = later;
    result->source = source;
    result->may_reenter = ag_assume(&checker->solver, earlier->id, true) && search_for_reentry(checker, earlier, later);
    ag_backtrack(&checker->solver, before);
    return result->may_reenter;
}

/* ---- An edge against all that come before it. Each span is of the edge stack. ---- */

static ag_answer assume_all_fail(ag_checker *checker, ag_span edges) {
    for (uint32_t i = 0; i < edges.count && !ag_is_out_of_steps(&checker->solver); i++)
        if (!ag_assume(&checker->solver, ag_edge_stack(checker)[edges.first + i]->id, false)) return AG_IMPOSSIBLE;
    return ag_solve(&checker->solver);
}

/* Names the first transition that is enough by itself, or else the first of all. */
static ag_shadow describe_shadow(ag_checker *checker, ag_span edges) {
    ag_shadow together = {AG_NONE, edges.count}, alone = {AG_NONE, 1};
    for (uint32_t i = 0; i < edges.count; i++) {
        const uint32_t id = ag_edge_stack(checker)[edges.first + i]->id;
        if (id < together.example) together.example = id;
        if (id < alone.example && ag_solve_assuming(&checker->solver, id, false) == AG_IMPOSSIBLE) alone.example = id;
    }
    return alone.example == AG_NONE ? together : alone;
}

/* Whether the `earlier` edges can all fail. The first `to_verify` of them count only if they can hold and no re-entry
 * undoes their precedence. The others count as they are, so AG_IMPOSSIBLE is a proof only if all are verified. */
static ag_answer try_against(ag_checker *checker, uint32_t node, const ag_edge *edge, ag_span earlier,
                             uint32_t to_verify, ag_shadow *shadow) {
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    const uint32_t first = checker->edge_stack.count;
    for (uint32_t i = to_verify; i < earlier.count; i++)
        ag_push_edge(checker, ag_edge_stack(checker)[earlier.first + i]);
    for (uint32_t i = 0; i < to_verify; i++, checker->solver.steps++) {
        const ag_edge *other = ag_edge_stack(checker)[earlier.first + i];
        if (ag_solve_assuming(&checker->solver, other->id, true) != AG_POSSIBLE) continue;
        if (precedence_at(checker, node, other, edge) == AG_BLOCKS || !may_reenter(checker, node, other, edge))
            ag_push_edge(checker, other);
    }
    const ag_span counted = {first, checker->edge_stack.count - first};
    const ag_answer answer = assume_all_fail(checker, counted);
    ag_backtrack(&checker->solver, before);
    if (answer == AG_IMPOSSIBLE && to_verify == earlier.count) *shadow = describe_shadow(checker, counted);
    return answer;
}

/* The node's own edges mostly decide. Those from any can be many, so they are verified only if the answer depends on
 * them. */
static ag_answer verify_shadow(ag_checker *checker, uint32_t node, const ag_edge *edge, ag_span earlier,
                               ag_shadow *shadow) {
    uint32_t own = 0;
    while (own < earlier.count && ag_edge_stack(checker)[earlier.first + own]->from == node) own++;
    ag_answer answer = try_against(checker, node, edge, (ag_span){earlier.first, own}, own, shadow);
    if (answer != AG_POSSIBLE || own == earlier.count) return answer;
    answer = try_against(checker, node, edge, earlier, own, shadow);
    return answer == AG_IMPOSSIBLE ? try_against(checker, node, edge, earlier, earlier.count, shadow) : answer;
}

ag_answer ag_assume_taken(ag_checker *checker, uint32_t node, const ag_edge *edge, ag_shadow *shadow) {
    AG_ASSERT(is_tried_at(checker, node, edge));
    ag_solver *solver = &checker->solver;
    if (ag_is_out_of_steps(solver)) return AG_OUT_OF_STEPS;
    if (solver->calls && ag_can_be_current(&checker->nodes[node]) && !ag_assume_source(solver, node, edge->transition))
        return AG_IMPOSSIBLE;
    if (!ag_assume(solver, edge->id, true)) return AG_IMPOSSIBLE;
    const ag_checkpoint edge_holds = ag_checkpoint_of(solver);
    const ag_span candidates = ag_push_candidates(checker, node, edge->id);
    ag_span earlier = {candidates.first, 0}; /* those of them that have precedence */
    const ag_edge **stack = ag_edge_stack(checker);
    for (uint32_t i = candidates.first; i < candidates.first + candidates.count; i++, solver->steps++)
        if (precedence_at(checker, node, stack[i], edge)) stack[earlier.first + earlier.count++] = stack[i];
    ag_answer answer = assume_all_fail(checker, earlier);
    if (answer == AG_IMPOSSIBLE && shadow) {
        ag_backtrack(solver, edge_holds);
        answer = verify_shadow(checker, node, edge, earlier, shadow);
    }
    checker->edge_stack.count = candidates.first;
    return answer;
}
