/* shadowed-transition. It holds wherever the layer is, since the game may play any node. */
#include "check/checker.h"

/* What all of a transition's ways have shown. */
typedef struct finding {
    ag_rivals rivals;
    bool possible, unsure;
} finding;

static void add_rivals(ag_rivals *into, ag_rivals rivals) {
    if (!into->count)
        *into = rivals;
    else if (rivals.count > 1 || (rivals.count && rivals.first != into->first))
        into->count++;
}

/* Supposes that no transition from any holds. */
static bool silence_any(ag_checker *checker, uint32_t any) {
    ag_begin_question(checker);
    for (; any != AG_NO_ID; any = checker->nodes[any].any)
        for (uint32_t i = 0; i < checker->nodes[any].outgoing.count; i++)
            if (ag_is_spent(&checker->solver) ||
                !ag_suppose(&checker->solver, ag_way_from(checker, any, i).transition, false))
                return false;
    return ag_settle_goals(&checker->solver);
}

/* Adds to `rivals`, unless that is NULL. */
static ag_verdict try_at(ag_checker *checker, uint32_t stop, ag_way way, ag_rivals *rivals) {
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    ag_rivals here = {AG_NONE, 0};
    const ag_verdict verdict = ag_suppose_taken(checker, stop, way, rivals ? &here : NULL);
    if (rivals) add_rivals(rivals, here);
    ag_go_back(&checker->solver, before);
    return verdict;
}

/* Most ways can be taken while every any is silent. Supposing that once, for all the nodes under one, is much cheaper
 * than doing so for each way. */
static void open_the_plain_ways(ag_checker *checker) {
    const ag_checkpoint start = ag_checkpoint_of(&checker->solver);
    uint32_t any = AG_NO_ID;
    for (uint32_t stop = 0; stop < checker->graph->nodes.count; stop++) {
        const ag_node_def *node = &checker->nodes[stop];
        if (!ag_can_be_current(node) || node->any == AG_NO_ID || !node->outgoing.count) continue;
        if (node->any != any) {
            ag_go_back(&checker->solver, start);
            any = node->any;
            checker->any_is_silent = silence_any(checker, any);
        }
        for (uint32_t i = 0; checker->any_is_silent && i < node->outgoing.count; i++) {
            const ag_way way = ag_way_from(checker, stop, i);
            ag_begin_question(checker);
            checker->way_facts[way.link].open =
                !checker->transition_facts[way.transition].never && try_at(checker, stop, way, NULL) == AG_POSSIBLE;
        }
    }
    ag_go_back(&checker->solver, start);
    checker->any_is_silent = false;
}

/* The nodes of a layer or a sub-graph have consecutive ids, from its entry on. */
static bool is_under(const ag_checker *checker, uint32_t id, const ag_node_def *any) {
    return id < checker->graph->nodes.count && checker->nodes[id].layer == any->layer &&
           (any->parent == AG_NO_ID || ag_contains_node(checker->nodes, any->parent, id));
}

static ag_verdict try_under_any(ag_checker *checker, ag_way way, ag_rivals *rivals) {
    ag_verdict verdict = AG_IMPOSSIBLE;
    for (uint32_t id = way.from - AG_ANY_AFTER_ENTRY;
         verdict == AG_IMPOSSIBLE && is_under(checker, id, &checker->nodes[way.from]); id++) {
        const ag_node_def *node = &checker->nodes[id];
        checker->solver.steps++;
        if (ag_is_spent(&checker->solver)) return AG_UNSURE;
        if (ag_can_be_current(node) && node->kind != AG_NODE_EXIT && !ag_is_passed_over(checker, id, way))
            verdict = try_at(checker, id, way, rivals);
    }
    return verdict;
}

static void check_way(ag_checker *checker, ag_way way, finding *into) {
    ag_begin_question(checker);
    const ag_verdict verdict = checker->way_facts[way.link].open ? AG_POSSIBLE
                               : ag_is_from_any(checker, way)    ? try_under_any(checker, way, &into->rivals)
                                                                 : try_at(checker, way.from, way, &into->rivals);
    checker->way_facts[way.link].open = verdict != AG_IMPOSSIBLE;
    into->possible |= verdict == AG_POSSIBLE;
    into->unsure |= verdict == AG_UNSURE;
}

static void report(const ag_checker *checker, uint32_t id, ag_rivals rivals) {
    const ag_transition_def *it = &checker->transitions[id], *rival = &checker->transitions[rivals.first];
    ag_diagnose(checker->reporter, AG_CODE_SHADOWED_TRANSITION, it->metadata.place,
                "the transition to '%s' is never taken: whenever it holds, so does %s to '%s'",
                ag_path_of(checker, it->to), rivals.count == 1 ? "the earlier one" : "an earlier one, such as that",
                ag_path_of(checker, rival->to));
    ag_relate(checker->reporter, rival->metadata.place, "this is tried first");
    ag_concern(checker->reporter, AG_NONE, id);
    checker->transition_facts[id].warned = true;
}

void ag_check_shadows(ag_checker *checker) {
    ag_gather_facts(checker);
    ag_index_ways(checker);
    finding *findings = AG_TAKE(checker->memory, &checker->arena, finding, checker->graph->transitions.count);
    if (checker->memory->failed) return;
    open_the_plain_ways(checker);
    for (uint32_t source = 0; source < checker->graph->nodes.count; source++) {
        for (uint32_t i = 0; i < checker->nodes[source].outgoing.count; i++) {
            const ag_way way = ag_way_from(checker, source, i);
            if (!checker->transition_facts[way.transition].never) check_way(checker, way, &findings[way.transition]);
        }
    }
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) {
        const ag_transition_def *it = &checker->transitions[id];
        const bool is_unwritten = it->implied && it->exit_time < 0;
        const bool is_silent = findings[id].possible || checker->transition_facts[id].warned || is_unwritten;
        if (findings[id].unsure)
            ag_leave_unchecked(checker, it->metadata.place);
        else if (findings[id].rivals.count && !is_silent)
            report(checker, id, findings[id].rivals);
    }
}
