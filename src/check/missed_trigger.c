/* missed-trigger. Without a lifetime, a trigger is there only for the first instant of an update. */
#include "check/checker.h"

/* The first trigger without a lifetime in the transition's condition, or AG_NONE. */
static uint32_t brief_trigger(const ag_checker *checker, uint32_t id) {
    const ag_transition_def *it = &checker->transitions[id];
    for (uint32_t i = 0; it->has_trigger && !checker->transition_facts[id].warned && i < it->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(checker->graph)[it->terms.first + i];
        if (term->kind == AG_TERM_TRIGGER && ag_variable_at(checker->graph, term->left.variable)->lifetime == 0)
            return term->left.variable;
    }
    return AG_NONE;
}

static void report(const ag_checker *checker, uint32_t id, const char *instant) {
    const uint32_t trigger = brief_trigger(checker, id);
    if (trigger == AG_NONE) return;
    ag_diagnose(checker->reporter, AG_CODE_MISSED_TRIGGER, checker->transitions[id].when_place,
                "the trigger '%s' is tested only at the instant %s, and has no lifetime in which to wait for it",
                ag_variable_name(checker->graph, trigger), instant);
    ag_relate(checker->reporter, ag_variable_at(checker->graph, trigger)->metadata.place, "give it a 'lifetime' here");
    ag_concern(checker->reporter, AG_NONE, id);
}

static bool has_a_cycle(const ag_checker *checker, const ag_transition_def *transition) {
    for (uint32_t i = 0; i < transition->sources.count; i++) {
        const ag_node_def *source = &checker->nodes[checker->links[transition->sources.first + i]];
        if (source->kind == AG_NODE_ANY || source->frequency != 0) return true;
    }
    return false;
}

/* Whether any values leave the gateway with no route but by a trigger. */
static ag_verdict can_wait(ag_checker *checker, uint32_t gateway) {
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    bool possible = true;
    ag_begin_question(checker);
    for (uint32_t i = 0; possible && i < checker->nodes[gateway].outgoing.count; i++) {
        const uint32_t hop = ag_way_from(checker, gateway, i).transition;
        if (!checker->transitions[hop].has_trigger && ag_always_arrives(checker, hop))
            possible = ag_suppose(&checker->solver, hop, false);
    }
    const ag_verdict verdict = possible ? ag_solve(&checker->solver) : AG_IMPOSSIBLE;
    ag_go_back(&checker->solver, before);
    return verdict;
}

/* An exit time stays reached. So the route waits for the trigger, unless another hop always takes it away. */
static void find_missed_hops(ag_checker *checker, uint32_t gateway, bool *missed) {
    const ag_verdict waits = can_wait(checker, gateway);
    for (uint32_t i = 0; i < checker->nodes[gateway].outgoing.count; i++) {
        const ag_way hop = ag_way_from(checker, gateway, i);
        const ag_transition_def *it = &checker->transitions[hop.transition];
        const unsigned how = checker->way_facts[hop.link].arrivals;
        if (!it->has_trigger || !how || how & AG_AT_ANY_TIME) continue;
        if (waits == AG_IMPOSSIBLE || !(how & AG_AT_EXIT_TIME))
            missed[hop.transition] = true;
        else if (waits == AG_UNSURE)
            ag_leave_unchecked(checker, it->when_place);
    }
}

void ag_check_triggers(ag_checker *checker) {
    bool *missed = AG_TAKE(checker->memory, &checker->arena, bool, checker->graph->transitions.count);
    if (!missed) return;
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++)
        if (ag_is_gateway(&checker->nodes[id])) find_missed_hops(checker, id, missed);
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) {
        const ag_transition_def *it = &checker->transitions[id];
        if (missed[id]) report(checker, id, "when a transition with an exit time leads here");
        if (it->every_loop && has_a_cycle(checker, it)) report(checker, id, "when a loop passes the exit time");
    }
}
