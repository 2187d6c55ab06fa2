/* Keeps, for each transition towards the goal, the least that ever stood in its way. */
#include "analysis.h"
#include "describe.h"
#include "distances.h"

enum { MOST_WAYS_IN = 64 };

static bool push_transition(ag_array *list, ag_transition transition) {
    ag_transition *added = AG_APPEND(console_memory(), list, ag_transition, 1);
    if (added) *added = transition;
    return added != NULL;
}

static uint32_t distance_of(const inquiry *it, ag_transition transition) {
    return it->distances[transition_info(it->graph, transition).to];
}

bool inquiry_start(inquiry *it, const ag_instance *start, ag_layer layer, ag_node goal) {
    const ag_graph *graph = ag_instance_graph(start);
    *it = (inquiry){
        .graph = graph, .layer = layer, .goal = goal, .first_node = ag_current_node(start, layer), .goal_left = -1};
    if (goal == AG_NONE) return true;
    it->distances = distances_to(graph, goal, &it->arena);
    it->obstacles = ag_arena_take(console_memory(), &it->arena, (ag_transition_count(graph) + 1) * sizeof(obstacle));
    if (!it->distances || !it->obstacles) return false;
    for (ag_transition id = 0; id < ag_transition_count(graph) && it->ways_in.count < MOST_WAYS_IN; id++)
        if (!distance_of(it, id)) push_transition(&it->ways_in, id);
    return true;
}

static obstacle *watched_obstacle(const inquiry *it, uint32_t index) {
    return &it->obstacles[AG_ITEMS(it->watched, ag_transition)[index]];
}

void inquiry_free(inquiry *it) {
    for (uint32_t i = 0; i < it->watched.count; i++) ag_text_free(&watched_obstacle(it, i)->why);
    ag_array_free(console_memory(), &it->watched);
    ag_array_free(console_memory(), &it->ways_in);
    ag_arena_free(console_memory(), &it->arena);
}

/* Of two that are the same the later is kept, which is nearer to an exit time; of two that differ, the earlier. */
static bool is_closer(const obstacle *found, const obstacle *known) {
    if (found->size != known->size) return !known->size || found->size < known->size;
    return found->reasons == known->reasons && found->blamed == known->blamed;
}

ag_text *keep_obstacle(inquiry *it, ag_transition transition, obstacle found) {
    obstacle *known = &it->obstacles[transition];
    if (!known->why.memory) {
        if (!push_transition(&it->watched, transition)) return NULL;
        known->why = console_text();
    }
    known->stay = it->stay;
    if (!is_closer(&found, known)) return NULL;
    found.why = known->why;
    found.stay = it->stay;
    found.left = -1;
    *known = found;
    ag_text_truncate(&known->why, 0);
    return &known->why;
}

/* A trigger's timing is at fault if it is gone, or if it is there and has to wait. */
static obstacle obstacle_of(const inquiry *it, const ag_candidate *candidate, double time) {
    obstacle found = {
        .time = time, .due = -1, .reasons = candidate->reasons, .from = candidate->from, .trigger = AG_NONE};
    const bool must_wait = !candidate->reasons || candidate->reasons & (AG_REASON_EXIT_TIME | AG_REASON_FADE);
    for (uint32_t left = candidate->reasons & ~(uint32_t)AG_REASON_CONDITION; left; left &= left - 1) found.size++;
    for (uint32_t i = 0; i < candidate->test_count; i++) {
        const ag_test *test = &candidate->tests[i];
        found.size += test->to_blame;
        found.blamed |= (uint64_t)test->to_blame << i % 64;
        if (is_trigger(it->graph, test->left) && (test->holds ? must_wait : test->to_blame)) found.trigger = test->left;
    }
    if (candidate->reasons == AG_REASON_EXIT_TIME) found.due = time + candidate->seconds_left;
    found.size += !found.size;
    return found;
}

static void judge_candidate(inquiry *it, const ag_instance *instance, const ag_candidate *candidate, double time,
                            bool is_rearmed) {
    if (distance_of(it, candidate->transition) == AG_NONE) return;
    const obstacle found = obstacle_of(it, candidate, time);
    ag_text *why = keep_obstacle(it, candidate->transition, found);
    if (!why) return;
    if (candidate->reasons || !is_rearmed)
        ag_text_add(why, candidate->why);
    else if (found.trigger != AG_NONE)
        ag_text_printf(why, "a transition before it had used up %s", ag_variable_name(it->graph, found.trigger));
    else
        ag_text_add(why, "it holds, but no node is entered twice at one instant");
    if (candidate->reasons & AG_REASON_NO_ROUTE) add_closed_routes(why, it, candidate->transition, instance);
    if (!candidate->reasons) it->obstacles[candidate->transition].trigger = AG_NONE;
}

void judge_moment(inquiry *it, const ag_instance *instance, double time, bool is_rearmed) {
    ag_explanation *explanation = ag_explain(instance, it->layer);
    if (!explanation) console_memory()->failed = true;
    size_t count;
    const ag_candidate *candidates = ag_explanation_candidates(explanation, &count);
    for (size_t i = 0; i < count; i++) judge_candidate(it, instance, &candidates[i], time, is_rearmed);
    ag_explanation_destroy(explanation);
}

void judge_move(inquiry *it, const move *made, const ag_instance *values) {
    const ag_step *taken = &made->taken;
    if (taken->kind == AG_STEP_PLAY_REFUSED) return;
    if (taken->kind != AG_STEP_PLAY) infer_obstacles(it, made, values);
    for (uint32_t i = 0; taken->kind != AG_STEP_HOP && i < it->watched.count; i++) {
        obstacle *known = watched_obstacle(it, i);
        if (known->left < 0 && known->from == taken->from) known->left = made->time;
        if (taken->from == it->goal || taken->to == it->goal) known->size = 0; /* it is past, or was overcome */
    }
}

void note_move(inquiry *it, const move *made) {
    const ag_step *taken = &made->taken;
    it->moves[it->move_count++ % MOST_MOVES_KEPT] = *made;
    if (it->obstacles && taken->transition != AG_NONE) it->obstacles[taken->transition].size = 0;
    if (taken->kind != AG_STEP_TRANSITION && taken->kind != AG_STEP_PLAY) return;
    it->stay++;
    if (taken->from == it->goal && taken->to != it->goal) it->goal_left = made->time;
}
