/* Finds the ways of a stop that may hold, without trying each: `state == 1` to `state == 10000` would be tried against
 * each other. Each way is filed under one interval that its condition needs. */
#include "base/maths.h"
#include "base/sort.h"
#include "check/checker.h"

typedef struct key {
    ag_interval needs;
    double reach; /* the highest end among this key and those before it of its variable */
    uint32_t variable, link;
    uint32_t group_end; /* the index after the last key of its variable */
} key;

/* Bools tell few ways apart. Of equal widths the larger number is the rarer. */
static bool is_more_telling(const ag_checker *checker, key a, key b) {
    if (b.variable == AG_NONE) return true;
    const bool numeric = ag_is_numeric(ag_variable_at(checker->graph, a.variable)->type);
    if (numeric != ag_is_numeric(ag_variable_at(checker->graph, b.variable)->type)) return numeric;
    const double a_width = a.needs.high - a.needs.low, b_width = b.needs.high - b.needs.low;
    return a_width != b_width ? a_width < b_width : a.needs.low > b.needs.low;
}

static key key_of(ag_checker *checker, uint32_t transition) {
    ag_solver *solver = &checker->solver;
    const ag_checkpoint start = ag_checkpoint_of(solver);
    key best = {.variable = AG_NONE};
    ag_begin_question(checker);
    const bool possible = ag_suppose(solver, transition, true);
    for (uint32_t i = start.changes; possible && i < solver->changes.count; i++) {
        const ag_change *change = &AG_ITEMS(solver->changes, ag_change)[i];
        if (change->byte) continue;
        const key it = {solver->domains[change->variable].value, .variable = change->variable};
        if (is_more_telling(checker, it, best)) best = it;
    }
    ag_go_back(solver, start);
    return best;
}

static bool key_before(const void *first, const void *second) {
    const key *a = first, *b = second;
    if (a->variable != b->variable) return a->variable < b->variable;
    return a->needs.low != b->needs.low ? a->needs.low < b->needs.low : a->link < b->link;
}

static void group_keys(key *keys, uint32_t count) {
    ag_sort(keys, count, sizeof *keys, key_before);
    for (uint32_t first = 0, end; first < count; first = keys[first].group_end = end) {
        keys[first].reach = keys[first].needs.high;
        for (end = first + 1; end < count && keys[end].variable == keys[first].variable; end++)
            keys[end].reach = ag_max(keys[end - 1].reach, keys[end].needs.high);
    }
}

void ag_index_ways(ag_checker *checker) {
    key *of_transitions = AG_TAKE(checker->memory, &checker->arena, key, checker->graph->transitions.count);
    if (!of_transitions) return;
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) of_transitions[id] = key_of(checker, id);
    for (uint32_t source = 0; source < checker->graph->nodes.count; source++) {
        const ag_span exits = checker->nodes[source].outgoing;
        checker->node_facts[source].keys = (ag_span){checker->keys.count, exits.count};
        key *keys = AG_APPEND(checker->memory, &checker->keys, key, exits.count);
        if (!keys) return;
        for (uint32_t i = 0; i < exits.count; i++) {
            keys[i] = of_transitions[checker->links[exits.first + i]];
            keys[i].link = exits.first + i;
        }
        group_keys(keys, exits.count);
    }
}

static void push_group(ag_checker *checker, const key *keys, uint32_t count, uint32_t source, uint32_t before) {
    const ag_interval left = keys->variable == AG_NONE ? keys->needs : checker->solver.domains[keys->variable].value;
    uint32_t end = 0;
    for (uint32_t above = count; end < above;) {
        const uint32_t middle = end + (above - end) / 2;
        if (keys[middle].needs.low <= left.high)
            end = middle + 1;
        else
            above = middle;
    }
    for (checker->solver.steps++; end-- > 0 && keys[end].reach >= left.low; checker->solver.steps++) {
        const ag_way way = {keys[end].link, checker->links[keys[end].link], source};
        if (way.transition >= before || keys[end].needs.high < left.low ||
            checker->transition_facts[way.transition].never)
            continue;
        ag_way *added = AG_APPEND(checker->memory, &checker->ways, ag_way, 1);
        if (added) *added = way;
    }
}

ag_span ag_push_ways(ag_checker *checker, uint32_t stop, uint32_t before) {
    const uint32_t first = checker->ways.count;
    const uint32_t end = checker->any_is_silent ? checker->nodes[stop].any : AG_NO_ID;
    for (uint32_t source = stop; source != end; source = checker->nodes[source].any) {
        const ag_span span = checker->node_facts[source].keys;
        if (!span.count || ag_way_from(checker, source, 0).transition >= before) continue;
        const key *keys = AG_ITEMS(checker->keys, key) + span.first;
        for (uint32_t i = 0; i < span.count; i = keys[i].group_end)
            push_group(checker, keys + i, keys[i].group_end - i, source, before);
    }
    return (ag_span){first, checker->ways.count - first};
}
