/* The warning missed-trigger. A trigger without a lifetime lasts only for the first instant of an update, so a
 * condition that is tested only at some other instant nearly always misses it. That is so for a transition with
 * `everyLoop`, and for a hop that only routes come to that wait for an exit time, an `after` or a window. */
#include "check/checker.h"

/* The first trigger without a lifetime in the transition's condition, or AG_NONE. */
static uint32_t find_brief_trigger(const ag_graph *graph, const ag_transition_def *transition) {
    for (uint32_t i = 0; i < transition->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(graph)[transition->terms.first + i];
        if (term->kind == AG_TERM_TRIGGER && ag_variable_at(graph, term->left.variable)->lifetime == 0)
            return term->left.variable;
    }
    return AG_NONE;
}

static void report_if_brief(const ag_checker *checker, uint32_t id, const char *instant) {
    const uint32_t trigger = find_brief_trigger(checker->graph, &checker->transitions[id]);
    if (trigger == AG_NONE || checker->transition_info[id].reported) return;
    ag_diagnose(checker->reporter, AG_CODE_MISSED_TRIGGER, checker->transitions[id].when_place,
                "the trigger '%s' is tested only at the instant %s, and has no lifetime in which to wait for it",
                ag_variable_name(checker->graph, trigger), instant);
    ag_relate(checker->reporter, ag_variable_at(checker->graph, trigger)->metadata.place, "give it a 'lifetime' here");
    ag_attach_ids(checker->reporter, AG_NONE, id);
}

static bool source_may_have_cycle(const ag_checker *checker, const ag_transition_def *transition) {
    for (uint32_t i = 0; i < transition->sources.count; i++) {
        const ag_node_def *source = ag_source_of(checker, transition, i);
        if (source->kind == AG_NODE_ANY || source->may_have_cycle) return true;
    }
    return false;
}

/* Whether some values leave the gateway with no route except by a trigger. */
static ag_answer can_wait_at(ag_checker *checker, uint32_t gateway) {
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    bool possible = true;
    ag_begin_query(checker);
    AG_EACH_EDGE (hop, checker, gateway)
        if (possible && !hop->transition->has_trigger && ag_always_arrives(checker, hop))
            possible = ag_assume(&checker->solver, hop->id, false);
    const ag_answer answer = possible ? ag_solve(&checker->solver) : AG_IMPOSSIBLE;
    ag_backtrack(&checker->solver, before);
    return answer;
}

/* A wait stays over, so its route is tried again in each update and does wait for the trigger, unless
 * another hop is always taken first. `missed` has an item for each transition. */
static void find_missed_hops(ag_checker *checker, uint32_t gateway, bool *missed) {
    const ag_answer can_wait = can_wait_at(checker, gateway);
    AG_EACH_EDGE (hop, checker, gateway) {
        if (!hop->transition->has_trigger || !hop->route_flags || hop->route_flags & AG_ROUTE_AT_ANY_TIME) continue;
        if (can_wait == AG_IMPOSSIBLE || !(hop->route_flags & AG_ROUTE_AFTER_WAIT))
            missed[hop->id] = true;
        else if (can_wait == AG_OUT_OF_STEPS)
            ag_note_unchecked(checker, hop->transition->when_place);
    }
}

void ag_check_missed_triggers(ag_checker *checker) {
    bool *missed = AG_TAKE(checker->memory, &checker->arena, bool, checker->graph->transitions.count);
    if (!missed) return;
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++)
        if (ag_is_gateway(&checker->nodes[id])) find_missed_hops(checker, id, missed);
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) {
        const ag_transition_def *transition = &checker->transitions[id];
        if (missed[id]) report_if_brief(checker, id, "when a transition that has waited leads here");
        if (transition->every_loop && source_may_have_cycle(checker, transition))
            report_if_brief(checker, id, "when a loop passes the exit time");
    }
}
