/* Keeps, for each transition towards the goal, the smallest thing that ever blocked it.
 *
 * Most blockers come from ag_explain. But no instance ever rests in a sub-graph's entry or exit, or in a node that
 * is left at once, so their blockers are inferred from the order of the transitions and from the variables. */
#include "analysis.h"
#include "describe.h"

enum { REASONS_TO_WAIT = AG_REASON_EXIT_TIME | AG_REASON_AFTER };
enum { MOST_INTO_GOAL = 64, MOST_ROUTES_SHOWN = 3 };

/* The size of a blocker that is only inferred, so that any observed one replaces it. */
#define INFERRED UINT32_MAX

static uint32_t distance_of(const step_analysis *analysis, ag_transition transition) {
    return analysis->distances[transition_info(analysis->graph, transition).to];
}

bool analysis_start(step_analysis *analysis, const ag_instance *start, ag_layer layer, ag_node goal) {
    const ag_graph *graph = ag_instance_graph(start);
    *analysis = (step_analysis){
        .graph = graph, .layer = layer, .goal = goal, .first_node = ag_current_node(start, layer), .goal_left = -1};
    if (goal == AG_NONE) return true;
    analysis->distances = distances_to(graph, goal, &analysis->arena);
    analysis->blockers =
        ag_arena_take(console_memory(), &analysis->arena, (ag_transition_count(graph) + 1) * sizeof(blocker));
    if (!analysis->distances || !analysis->blockers) return false;
    for (ag_transition id = 0; id < ag_transition_count(graph) && analysis->into_goal.count < MOST_INTO_GOAL; id++)
        if (!distance_of(analysis, id)) CONSOLE_PUSH(&analysis->into_goal, ag_transition, id);
    return true;
}

static blocker *blocker_at(const step_analysis *analysis, uint32_t index) {
    return &analysis->blockers[AG_ITEMS(analysis->blocked, ag_transition)[index]];
}

void analysis_free(step_analysis *analysis) {
    for (uint32_t i = 0; i < analysis->blocked.count; i++) ag_text_free(&blocker_at(analysis, i)->why);
    ag_array_free(console_memory(), &analysis->blocked);
    ag_array_free(console_memory(), &analysis->into_goal);
    ag_arena_free(console_memory(), &analysis->arena);
}

/* A smaller blocker is closer. At equal size the later one wins only if it has the same reasons, as it is then
 * nearer to the exit time. */
static bool is_closer(const blocker *found, const blocker *known) {
    if (found->size != known->size) return !known->size || found->size < known->size;
    return found->reasons == known->reasons && found->blamed == known->blamed;
}

/* Keeps the blocker if it is closer than the known one. Returns the text to write the reason into, or else NULL. */
static ag_text *keep_blocker(step_analysis *analysis, ag_transition transition, blocker found) {
    blocker *known = &analysis->blockers[transition];
    if (!known->why.memory) {
        if (!CONSOLE_PUSH(&analysis->blocked, ag_transition, transition)) return NULL;
        known->why = console_text();
    }
    known->visit = analysis->visit;
    if (!is_closer(&found, known)) return NULL;
    found.why = known->why;
    found.visit = analysis->visit;
    found.left = -1;
    *known = found;
    ag_text_truncate(&known->why, 0);
    return &known->why;
}

static bool leaves(const ag_graph *graph, ag_transition transition, ag_node node) {
    for (uint32_t i = 0, source; (source = ag_transition_source(graph, transition, i)) != AG_NONE; i++)
        if (source == node) return true;
    return false;
}

static void add_why_other_won(ag_text *why, const ag_graph *graph, ag_transition loser, ag_transition winner,
                              const moment *now) {
    const char *instead = ag_node_path(graph, transition_info(graph, winner).to);
    if (winner < loser) {
        ag_text_printf(why, "the earlier one to %s was taken", instead);
        return;
    }
    ag_text_printf(why, "the one to %s was taken, as this one did not hold", instead);
    add_conditions_and_values(why, loser, now);
}

/* Records why each transition into the goal from the same node lost to the move. */
static void infer_blockers(step_analysis *analysis, const move *made, const moment *now) {
    const ag_step *taken = &made->taken;
    const ag_node from =
        taken->kind == AG_STEP_HOP ? ag_transition_source(analysis->graph, taken->transition, 0) : taken->from;
    const blocker found = {.time = made->time, .due = -1, .size = INFERRED, .from = from, .trigger = AG_NONE};
    for (uint32_t i = 0; i < analysis->into_goal.count; i++) {
        const ag_transition direct = AG_ITEMS(analysis->into_goal, ag_transition)[i];
        if (direct == taken->transition || !leaves(analysis->graph, direct, from)) continue;
        ag_text *why = keep_blocker(analysis, direct, found);
        if (why) add_why_other_won(why, analysis->graph, direct, taken->transition, now);
    }
}

/* Whether `hop` continues a route that has reached `to`, which is a sub-graph or an exit. */
static bool goes_on_from(const ag_graph *graph, ag_transition hop, ag_node to) {
    const ag_node_info end = node_info(graph, to), start = node_info(graph, ag_transition_source(graph, hop, 0));
    return end.kind == AG_NODE_EXIT ? leaves(graph, hop, end.sub_graph)
                                    : start.kind == AG_NODE_ENTRY && start.sub_graph == to;
}

/* For a transition that has no route, names the hops into the goal that did not hold. */
static void add_closed_routes(ag_text *why, const step_analysis *analysis, ag_transition blocked, const moment *now) {
    for (uint32_t i = 0, shown = 0; i < analysis->into_goal.count && shown < MOST_ROUTES_SHOWN; i++) {
        const ag_transition hop = AG_ITEMS(analysis->into_goal, ag_transition)[i];
        if (!goes_on_from(analysis->graph, hop, transition_info(analysis->graph, blocked).to)) continue;
        ag_text_printf(why, "; not the one to %s",
                       ag_node_path(analysis->graph, transition_info(analysis->graph, hop).to));
        add_conditions_and_values(why, hop, now);
        shown++;
    }
}

/* Whether time alone may end the block: all that is to blame in the condition are windows and other layers. */
static bool must_wait(const ag_candidate *candidate) {
    if (!candidate->reasons || candidate->reasons & (REASONS_TO_WAIT | AG_REASON_FADE)) return true;
    for (uint32_t i = 0; i < candidate->test_count; i++)
        if (candidate->tests[i].to_blame && variables_of_test(&candidate->tests[i]).count) return false;
    return candidate->reasons & AG_REASON_CONDITION;
}

/* A trigger was fired at the wrong time if it is gone already, or if it is set while the transition has to wait. */
static blocker blocker_of(const step_analysis *analysis, const ag_candidate *candidate, double time) {
    blocker found = {
        .time = time, .due = -1, .reasons = candidate->reasons, .from = candidate->from, .trigger = AG_NONE};
    const bool waits = must_wait(candidate);
    for (uint32_t left = candidate->reasons & ~(uint32_t)AG_REASON_CONDITION; left; left &= left - 1) found.size++;
    for (uint32_t i = 0; i < candidate->test_count; i++) {
        const ag_test *test = &candidate->tests[i];
        found.size += test->to_blame;
        found.blamed |= (uint64_t)test->to_blame << i % 64;
        const bool is_trigger = variable_info(analysis->graph, test->left).type == AG_TYPE_TRIGGER;
        if (is_trigger && (test->holds ? waits : test->to_blame)) found.trigger = test->left;
    }
    if (candidate->reasons && !(candidate->reasons & ~(uint32_t)REASONS_TO_WAIT))
        found.due = time + candidate->seconds_left;
    found.size += !found.size;
    return found;
}

static void record_candidate(step_analysis *analysis, const ag_candidate *candidate, const moment *now) {
    if (distance_of(analysis, candidate->transition) == AG_NONE) return;
    const blocker found = blocker_of(analysis, candidate, now->time);
    ag_text *why = keep_blocker(analysis, candidate->transition, found);
    if (!why) return;
    if (candidate->reasons || !now->has_refired)
        ag_text_add(why, candidate->why);
    else if (found.trigger != AG_NONE)
        ag_text_printf(why, "a transition before it had used up %s", ag_variable_name(analysis->graph, found.trigger));
    else
        ag_text_add(why, "it holds, but no node is entered twice at one instant");
    add_window_times(why, candidate, now->instance, analysis->layer);
    if (candidate->reasons & AG_REASON_NO_ROUTE) add_closed_routes(why, analysis, candidate->transition, now);
    if (!candidate->reasons) analysis->blockers[candidate->transition].trigger = AG_NONE;
}

void record_blockers(step_analysis *analysis, const moment *now) {
    ag_explanation *explanation = explain_layer(now->instance, analysis->layer);
    size_t count;
    const ag_candidate *candidates = ag_explanation_candidates(explanation, &count);
    for (size_t i = 0; i < count; i++) record_candidate(analysis, &candidates[i], now);
    ag_explanation_destroy(explanation);
}

void record_blockers_of_move(step_analysis *analysis, const move *made, const moment *now) {
    const ag_step *taken = &made->taken;
    if (taken->kind == AG_STEP_PLAY_REFUSED) return;
    if (taken->kind != AG_STEP_PLAY) infer_blockers(analysis, made, now);
    for (uint32_t i = 0; taken->kind != AG_STEP_HOP && i < analysis->blocked.count; i++) {
        blocker *known = blocker_at(analysis, i);
        if (known->left < 0 && known->from == taken->from) known->left = made->time;
        if (taken->from == analysis->goal || taken->to == analysis->goal)
            known->size = 0; /* the layer did reach the goal */
    }
}

void record_move(step_analysis *analysis, const move *made) {
    const ag_step *taken = &made->taken;
    analysis->moves[analysis->move_count++ % MOST_MOVES_KEPT] = *made;
    if (analysis->blockers && taken->transition != AG_NONE) analysis->blockers[taken->transition].size = 0;
    if (taken->kind != AG_STEP_TRANSITION && taken->kind != AG_STEP_PLAY) return;
    analysis->visit++;
    if (taken->from == analysis->goal && taken->to != analysis->goal) analysis->goal_left = made->time;
}
