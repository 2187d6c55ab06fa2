/* Follows the transitions that nodes take as they are entered, supposing what each step needs: that its condition
 * holds, and that of no earlier one. Depth first, on a stack of its own. */
#include "base/sort.h"
#include "check/loops.h"

/* About what a sort costs for each item. */
enum { STEPS_TO_SORT = 8 };

static ag_path_stop *last_stop(const ag_loop_search *search) {
    return &AG_ITEMS(search->path, ag_path_stop)[search->path.count - 1];
}

static bool way_before(const void *first, const void *second) {
    const ag_way *a = first, *b = second;
    return a->transition != b->transition ? a->transition < b->transition : a->from > b->from;
}

static void push_stop(ag_loop_search *search, ag_path_stop stop) {
    ag_path_stop *added = AG_APPEND(search->checker->memory, &search->path, ag_path_stop, 1);
    if (!added) return;
    *added = stop;
    added->way.link = AG_NONE;
    added->before_way = ag_checkpoint_of(&search->checker->solver);
    search->on_path[stop.stop] = ag_can_be_current(&search->checker->nodes[stop.stop]);
}

static void extend(ag_loop_search *search, uint32_t stop) {
    ag_checker *checker = search->checker;
    const uint32_t nodes =
        ag_can_be_current(&checker->nodes[stop]) + (search->path.count ? last_stop(search)->nodes : 0);
    const ag_span ways = ag_push_ways(checker, stop, AG_NONE);
    if (ways.count > 1) ag_sort(AG_ITEMS(checker->ways, ag_way) + ways.first, ways.count, sizeof(ag_way), way_before);
    checker->solver.steps += 1 + STEPS_TO_SORT * ways.count;
    push_stop(search, (ag_path_stop){stop, nodes, AG_NONE, ways, .stack_size = ways.first});
}

static void bar_the_rest(ag_loop_search *search) {
    ag_path_stop rest = *last_stop(search);
    rest.barred = search->checker->transitions[rest.way.transition].list;
    rest.stack_size = search->checker->ways.count;
    push_stop(search, rest);
}

static void retreat(ag_loop_search *search) {
    const ag_path_stop *last = last_stop(search);
    search->on_path[last->stop] = last->barred != AG_NONE;
    search->checker->ways.count = last->stack_size;
    search->path.count--;
}

/* What the way does at a node that has just been entered, if its condition holds. */
static ag_rivalry effect_of(const ag_checker *checker, const ag_path_stop *at) {
    const ag_transition_def *it = &checker->transitions[at->way.transition];
    if (ag_is_from_any(checker, at->way) && it->list == at->barred) return AG_NO_RIVAL;
    if (ag_is_already_there(checker, at->stop, at->way) && ag_is_lasting(it)) return AG_BARS;
    const bool is_due = ag_is_due_at_once(it, &checker->nodes[at->stop]);
    return is_due && !ag_is_passed_over(checker, at->stop, at->way) ? AG_GOES_FIRST : AG_NO_RIVAL;
}

/* Supposes that the way just tried has no effect, for the sake of the later ones. Returns whether that can be. */
static bool pass_over(ag_checker *checker, const ag_path_stop *at) {
    ag_go_back(&checker->solver, at->before_way);
    const ag_rivalry effect = at->way.link == AG_NONE ? AG_NO_RIVAL : effect_of(checker, at);
    if (!effect || (effect == AG_GOES_FIRST && !ag_always_arrives(checker, at->way.transition))) return true;
    return ag_suppose(&checker->solver, at->way.transition, false);
}

/* The place on the path of its first node. */
static uint32_t first_node(const ag_loop_search *search) {
    uint32_t first = 0;
    while (!AG_ITEMS(search->path, ag_path_stop)[first].nodes) first++;
    search->checker->solver.steps += first;
    return first;
}

/* One route passes a gateway only once. */
static bool may_go_on(const ag_loop_search *search, uint32_t stop, ag_loop_bounds bounds) {
    const ag_path_stop *path = search->path.items;
    if (search->uses[last_stop(search)->way.link] < bounds.least_use) return false;
    if (bounds.approaches_only && !ag_approaches(search, stop)) return false;
    if (search->on_path[stop]) return path[first_node(search)].stop == stop;
    if (ag_can_be_current(&search->checker->nodes[stop])) return last_stop(search)->nodes < bounds.most_nodes;
    for (uint32_t i = search->path.count; i-- > 0 && !search->on_path[path[i].stop]; search->checker->solver.steps++)
        if (path[i].stop == stop) return false;
    return true;
}

/* Returns whether that closed a loop. */
static bool try_next_way(ag_loop_search *search, ag_loop_bounds bounds) {
    ag_checker *checker = search->checker;
    ag_path_stop *at = last_stop(search);
    checker->solver.steps++;
    if (!at->ways.count || !pass_over(checker, at)) {
        retreat(search);
        return false;
    }
    at->way = AG_ITEMS(checker->ways, ag_way)[at->ways.first++];
    at->ways.count--;
    at->before_way = ag_checkpoint_of(&checker->solver);
    const ag_rivalry effect = effect_of(checker, at);
    const uint32_t next = ag_next_stop(checker, at->way.transition);
    if (!effect || (effect == AG_GOES_FIRST && !may_go_on(search, next, bounds))) return false;
    if (!ag_suppose(&checker->solver, at->way.transition, true) || ag_solve(&checker->solver) != AG_POSSIBLE)
        return false;
    if (effect == AG_BARS)
        bar_the_rest(search);
    else if (!search->on_path[next])
        extend(search, next);
    else
        return ag_report_loop(search, first_node(search));
    return false;
}

ag_verdict ag_find_loop(ag_loop_search *search, uint32_t start, ag_loop_bounds bounds) {
    ag_solver *solver = &search->checker->solver;
    const ag_checkpoint before = ag_checkpoint_of(solver);
    bool found = false;
    extend(search, start);
    while (search->path.count && !found && !ag_is_spent(solver)) found = try_next_way(search, bounds);
    while (search->path.count) retreat(search);
    ag_go_back(solver, before);
    return found ? AG_POSSIBLE : ag_is_spent(solver) ? AG_UNSURE : AG_IMPOSSIBLE;
}
