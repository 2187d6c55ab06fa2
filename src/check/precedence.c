/* Which earlier ways are sure to keep a later one from being taken. This mirrors eval/judge.c, and errs towards "not
 * sure". */
#include "base/maths.h"
#include "check/checker.h"

#include <string.h>

static bool is_due_whenever(const ag_transition_def *earlier, const ag_transition_def *later,
                            const ag_node_def *source) {
    if (earlier->until < later->until) return false;
    if (source->frequency == 0) return true;
    if (!earlier->every_loop) return earlier->exit_time <= ag_max(later->exit_time, 0);
    const double apart = later->exit_time - earlier->exit_time;
    return later->every_loop && apart >= 0 && apart == floor(apart);
}

/* For a way from any: whether a bar or a priority may hold it back, but not the later way. */
static bool may_be_held_back(const ag_checker *checker, uint32_t stop, ag_way earlier, bool shares_bars) {
    const ag_transition_def *it = &checker->transitions[earlier.transition];
    const ag_node_def *node = &checker->nodes[stop], *to = &checker->nodes[it->to];
    const ag_node_facts *here = &checker->node_facts[stop], *any = &checker->node_facts[it->list + AG_ANY_AFTER_ENTRY];
    if (!shares_bars && (here->first_bar < earlier.transition || any->first_bar < earlier.transition)) return true;
    return (ag_can_be_current(to) ? to->priority : checker->least_priorities[node->layer]) < node->priority;
}

ag_rivalry ag_rivalry_at(const ag_checker *checker, uint32_t stop, ag_way earlier, ag_way way) {
    const ag_transition_def *first = &checker->transitions[earlier.transition],
                            *later = &checker->transitions[way.transition];
    const bool shares_bars = ag_share_bars(checker, earlier, way);
    if (ag_is_already_there(checker, stop, earlier)) return shares_bars && ag_is_lasting(first) ? AG_BARS : AG_NO_RIVAL;
    if (!ag_always_arrives(checker, earlier.transition)) return AG_NO_RIVAL;
    if (!ag_can_be_current(&checker->nodes[stop])) {
        /* A route that has come this far cannot pass the same gateways again. */
        const uint32_t next = ag_next_stop(checker, earlier.transition);
        return ag_can_be_current(&checker->nodes[next]) || checker->node_facts[next].closed ? AG_BARS : AG_NO_RIVAL;
    }
    const bool may_be_stopped = ag_is_from_any(checker, earlier)
                                    ? may_be_held_back(checker, stop, earlier, shares_bars)
                                    : ag_is_from_any(checker, way) && checker->node_facts[stop].gated;
    if (may_be_stopped) return AG_NO_RIVAL;
    return is_due_whenever(first, later, &checker->nodes[stop]) ? AG_GOES_FIRST : AG_NO_RIVAL;
}

/* Keeps those of the ways that are rivals, and returns how many. */
static uint32_t keep_rivals(ag_checker *checker, ag_span ways, uint32_t stop, ag_way way, bool thorough) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ways.count; i++, checker->solver.steps++) {
        const ag_way earlier = AG_ITEMS(checker->ways, ag_way)[ways.first + i];
        const ag_rivalry rivalry = ag_rivalry_at(checker, stop, earlier, way);
        if (!rivalry || (thorough && ag_solve_with(&checker->solver, earlier.transition, true) != AG_POSSIBLE))
            continue;
        if (thorough && rivalry == AG_GOES_FIRST && ag_may_return(checker, earlier, way)) continue;
        AG_ITEMS(checker->ways, ag_way)[ways.first + kept++] = earlier;
    }
    return kept;
}

static ag_verdict suppose_all_fail(ag_checker *checker, ag_span rivals) {
    for (uint32_t i = 0; i < rivals.count && !ag_is_spent(&checker->solver); i++)
        if (!ag_suppose(&checker->solver, AG_ITEMS(checker->ways, ag_way)[rivals.first + i].transition, false))
            return AG_IMPOSSIBLE;
    return ag_solve(&checker->solver);
}

/* The first that suffices alone, or else the first of all. */
static ag_rivals name_rivals(ag_checker *checker, ag_span rivals) {
    ag_rivals all = {AG_NONE, rivals.count}, alone = {AG_NONE, 1};
    for (uint32_t i = 0; i < rivals.count; i++) {
        const uint32_t id = AG_ITEMS(checker->ways, ag_way)[rivals.first + i].transition;
        if (id < all.first) all.first = id;
        if (id < alone.first && ag_solve_with(&checker->solver, id, false) == AG_IMPOSSIBLE) alone.first = id;
    }
    return alone.first == AG_NONE ? all : alone;
}

/* Whether the ways leave any values, if the first `sifted` count only where they are beyond doubt. A proof needs all to
 * be sifted. */
static ag_verdict face(ag_checker *checker, ag_span ways, uint32_t sifted, uint32_t stop, ag_way way,
                       ag_rivals *rivals) {
    const ag_checkpoint holding = ag_checkpoint_of(&checker->solver);
    const uint32_t rest = ways.count - sifted, first = checker->ways.count;
    ag_way *copy = AG_APPEND(checker->memory, &checker->ways, ag_way, ways.count);
    if (!copy) return AG_UNSURE;
    memcpy(copy, AG_ITEMS(checker->ways, ag_way) + ways.first + sifted, rest * sizeof *copy);
    memcpy(copy + rest, AG_ITEMS(checker->ways, ag_way) + ways.first, sifted * sizeof *copy);
    const ag_span kept = {first, rest + keep_rivals(checker, (ag_span){first + rest, sifted}, stop, way, true)};
    const ag_verdict verdict = suppose_all_fail(checker, kept);
    ag_go_back(&checker->solver, holding);
    if (verdict == AG_IMPOSSIBLE && !rest) *rivals = name_rivals(checker, kept);
    return verdict;
}

/* The stop's own ways come first, and mostly decide. Those from any are many, so they are sifted last. */
static ag_verdict settle_doubts(ag_checker *checker, ag_span ways, uint32_t stop, ag_way way, ag_rivals *rivals) {
    uint32_t own = 0;
    while (own < ways.count && AG_ITEMS(checker->ways, ag_way)[ways.first + own].from == stop) own++;
    ag_verdict verdict = face(checker, (ag_span){ways.first, own}, own, stop, way, rivals);
    if (verdict != AG_POSSIBLE || own == ways.count) return verdict;
    verdict = face(checker, ways, own, stop, way, rivals);
    return verdict == AG_IMPOSSIBLE ? face(checker, ways, ways.count, stop, way, rivals) : verdict;
}

/* Most ways can be taken even against all who might be rivals, so the costly doubts about those come second. */
ag_verdict ag_suppose_taken(ag_checker *checker, uint32_t stop, ag_way way, ag_rivals *rivals) {
    ag_solver *solver = &checker->solver;
    if (ag_is_spent(solver)) return AG_UNSURE;
    if (!ag_suppose(solver, way.transition, true)) return AG_IMPOSSIBLE;
    const ag_checkpoint holding = ag_checkpoint_of(solver);
    ag_span ways = ag_push_ways(checker, stop, way.transition);
    ways.count = keep_rivals(checker, ways, stop, way, false);
    ag_verdict verdict = suppose_all_fail(checker, ways);
    if (verdict == AG_IMPOSSIBLE && rivals) {
        ag_go_back(solver, holding);
        verdict = settle_doubts(checker, ways, stop, way, rivals);
    }
    checker->ways.count = ways.first;
    return verdict;
}
