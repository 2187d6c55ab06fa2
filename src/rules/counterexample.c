/* The search proposes updates, and the tests here say whether one breaks the rule. They are what a rule means: the
 * proof only has to find no fewer breaches than they do. */
#include "rules/counterexample.h"

#include "eval/condition.h"
#include "eval/windows.h"
#include "search/game.h"

/* The wait of a `reaches` is played in at most so many updates. */
enum { MOST_FRAMES = 120 };

typedef struct rule_referee {
    ag_entry_watcher watcher;
    ag_proof *proof;
    const ag_graph *graph;
    const ag_rule_def *rule;
    const ag_subject *subject;
    ag_rule_result *result;
    uint32_t *distances; /* for each node: to the nearest at which a breach may begin */

    /* It plays updates again on this copy, to see what happens within them. */
    ag_instance *instance;
    ag_output *output;
    double elapsed;  /* seconds that the copy had been played before its present update */
    double arrival;  /* when it first entered a target, for `never` a forbidden one; or negative */
    uint32_t target; /* the node that it entered then */

    ag_instance *premise; /* for `reaches`: the instance at the start of the latest wait */
    ag_instance *probe;   /* working room */
} rule_referee;

static uint32_t node_in(const rule_referee *referee, const ag_instance *instance) {
    return ag_current_node(instance, referee->rule->layer);
}

/* ---- The rule's condition ---- */

static bool result_of_call(const ag_call *call, ag_layer_update *update) {
    if (ag_is_layer_call(call)) return ag_result_of_layer_call(update->instance, call);
    return ag_is_inside_window(update, ag_current_playback(update), call->arguments[0]);
}

/* `update` is that of the rule's layer. */
static bool condition_holds(const rule_referee *referee, ag_layer_update *update) {
    uint32_t at = referee->rule->terms.first;
    while (at < AG_HOLDS) {
        const ag_term *test = &ag_graph_terms(referee->graph)[at];
        const ag_call *call = ag_state_call_of(referee->graph, test);
        const bool holds = call ? ag_call_test_holds(test, result_of_call(call, update))
                                : ag_test_holds(test, update->instance->cells, referee->rule->layer);
        at = holds ? test->yes : test->no;
    }
    return at == AG_HOLDS;
}

/* Starts an update of `probe`, so as to see its windows as a transition's condition would. */
static bool holds_in_probe(const rule_referee *referee) {
    ag_layer_update *update = &referee->output->layer_updates[referee->rule->layer];
    ag_result_ends ends = {0};
    ag_begin_layer_update(update, referee->probe, 0, &ends);
    return condition_holds(referee, update);
}

/* ---- Playing an update again ---- */

static void watch_entry(ag_entry_watcher *watcher, ag_layer_update *update, uint32_t node) {
    rule_referee *referee = (void *)watcher;
    if (referee->arrival >= 0 || !referee->subject->is_target[node]) return;
    if (referee->rule->kind == AG_RULE_NEVER && !condition_holds(referee, update)) return;
    referee->arrival = referee->elapsed + update->now;
    referee->target = node;
}

static void start_from(rule_referee *referee, const ag_instance *instance) {
    ag_instance_copy(referee->instance, instance);
    referee->elapsed = 0;
    referee->arrival = -1;
}

/* Returns the steps that it took. */
static uint64_t play(rule_referee *referee, float dt) {
    const uint64_t steps = ag_update_in_steps(referee->instance, dt, referee->output);
    referee->elapsed += (double)dt;
    return steps;
}

/* An update that is so long that a layer stops taking transitions breaks no rule. */
static bool has_overflowed(const ag_output *output) { return ag_overflow(output, 0) & AG_OVERFLOW_TRANSITIONS; }

/* ---- never ---- */

static const ag_step *find_step_into_target(const rule_referee *referee, const ag_output *output, uint32_t node) {
    size_t count;
    const ag_step *steps = ag_trace(output, 0, &count);
    for (const ag_step *step = steps; step < steps + count; step++) {
        const bool enters = step->kind == AG_STEP_TRANSITION || step->kind == AG_STEP_PLAY;
        if (enters && (node == AG_NONE ? referee->subject->is_target[step->to] : step->to == node)) return step;
    }
    return NULL;
}

static bool breaks_never(ag_searched_update *update, void *user) {
    rule_referee *referee = user;
    ag_rule_result *result = referee->result;
    if (has_overflowed(update->outputs[0])) return false;
    result->node = result->last_node = node_in(referee, update->after[0]);
    result->transition = AG_NONE;
    result->is_entered = false;
    if (find_step_into_target(referee, update->outputs[0], AG_NONE)) {
        start_from(referee, update->before[0]);
        update->steps += play(referee, update->dt);
        result->is_entered = referee->arrival >= 0;
    }
    if (!result->is_entered) {
        ag_instance_copy(referee->probe, update->after[0]);
        return referee->subject->is_target[result->node] && holds_in_probe(referee);
    }
    const ag_step *step = find_step_into_target(referee, update->outputs[0], referee->target);
    result->node = referee->target;
    result->transition = step ? step->transition : AG_NONE;
    return true;
}

/* ---- reachable ---- */

static bool breaks_reachable(ag_searched_update *update, void *user) {
    rule_referee *referee = user;
    referee->result->node = referee->result->last_node = node_in(referee, update->after[0]);
    return !has_overflowed(update->outputs[0]) && ag_is_stuck(referee->proof, update->after[0]);
}

/* ---- reaches ---- */

static bool is_same_variable(const ag_variable_def *variable, const ag_instance *one, const ag_instance *other) {
    if (variable->type != AG_TYPE_TRIGGER)
        return one->cells[variable->set_cell].bits == other->cells[variable->set_cell].bits;
    return one->cells[variable->cell].bits == other->cells[variable->cell].bits &&
           (!one->cells[variable->cell].bits || ag_trigger_left(one, variable) == ag_trigger_left(other, variable));
}

/* Whether the game has changed only what the rule's `when` names, and has just fired the triggers among that. Before
 * the first update it may set anything. */
static bool sets_only_premise(const rule_referee *referee, const ag_instance *previous, const ag_instance *before) {
    const ag_graph *graph = referee->graph;
    for (uint32_t layer = 0; layer < graph->layers.count; layer++)
        if (ag_read_layer(before, layer)->request) return false;
    const bool is_new = ag_read_layer(previous, 0)->playbacks[0].flags & AG_PLAYBACK_UNSTARTED;
    for (uint32_t id = 0; id < graph->variables.count; id++) {
        const ag_variable_def *variable = ag_variable_at(graph, id);
        const bool waits = variable->type == AG_TYPE_TRIGGER && before->cells[variable->cell].bits;
        if (!referee->subject->variables[id].is_in_rule) {
            if (!is_new && !is_same_variable(variable, previous, before)) return false;
        } else if (waits && ag_trigger_left(before, variable) < variable->lifetime) {
            return false;
        }
    }
    return is_new || previous->variant_number == before->variant_number;
}

/* Makes `probe` as the first instant sees it: the inputs are as before the update, but the damped variables have moved.
 */
static void see_first_instant(rule_referee *referee, const ag_searched_update *update) {
    const ag_graph *graph = referee->graph;
    ag_instance_copy(referee->probe, update->before[0]);
    for (uint32_t i = 0; i < graph->damped.count; i++) {
        const uint32_t cell = ag_variable_at(graph, ag_graph_indices(graph)[graph->damped.first + i])->cell;
        referee->probe->cells[cell] = update->after[0]->cells[cell];
    }
}

/* Whether no damped variable has passed a value that the rule's `when` compares it with. */
static bool keeps_premise(const rule_referee *referee) {
    for (uint32_t i = 0; i < referee->rule->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(referee->graph)[referee->rule->terms.first + i];
        if (!ag_tests_damped_variable(referee->graph, term)) continue;
        if (ag_outcome_of(term, referee->probe->cells) != ag_outcome_of(term, referee->instance->cells)) return false;
    }
    return true;
}

static bool is_in_time(const rule_referee *referee) {
    return referee->arrival >= 0 &&
           referee->arrival <= referee->rule->within + AG_LATE_END_SECONDS + AG_SAME_INSTANT_SECONDS;
}

/* Plays the update and the rest of the wait, in `count` further updates. */
static bool is_late(rule_referee *referee, ag_searched_update *update, uint32_t count, float dt) {
    start_from(referee, update->before[0]);
    for (uint32_t i = 0; i <= count; i++) {
        update->steps += play(referee, i ? dt : update->dt);
        if (is_in_time(referee) || has_overflowed(referee->output) || !keeps_premise(referee)) return false;
    }
    update->further_count = count;
    update->further_dt = dt;
    referee->result->node = node_in(referee, update->before[0]);
    referee->result->last_node = node_in(referee, referee->instance);
    ag_instance_copy(referee->premise, update->before[0]);
    return true;
}

static float whole_milliseconds(double seconds) { return (float)-floor(0.001 - 1000 * seconds) / 1000; }

/* One long update is tried first. Damped variables and loops of transitions may do otherwise in frames. */
static bool breaks_reaches(ag_searched_update *update, void *user) {
    rule_referee *referee = user;
    if (!referee->subject->is_from[node_in(referee, update->before[0])]) return false;
    see_first_instant(referee, update);
    if (!holds_in_probe(referee) || !sets_only_premise(referee, update->previous[0], update->before[0])) return false;
    const double left = referee->rule->within - (double)update->dt;
    if (left < AG_SAME_INSTANT_SECONDS) return is_late(referee, update, 0, 0);
    if (is_late(referee, update, 1, whole_milliseconds(left))) return true;
    const float frame = ag_max_float(AG_FRAME_SECONDS, whole_milliseconds(left / MOST_FRAMES));
    return is_late(referee, update, (uint32_t)-floor(-left / (double)frame), frame);
}

/* When the latest wait would have ended, if the game had gone on. The first seconds are played in frames. */
static float find_late_seconds(rule_referee *referee) {
    enum { FRAMES = 600 };
    start_from(referee, referee->premise);
    for (uint32_t i = 0; referee->arrival < 0 && referee->elapsed < AG_MAX_WITHIN_SECONDS; i++)
        play(referee, i < FRAMES ? AG_FRAME_SECONDS : 1);
    return (float)referee->arrival;
}

/* ---- The search ---- */

static uint32_t estimate(const ag_instance *const *instances, void *user) {
    const rule_referee *referee = user;
    const uint32_t distance = referee->distances[node_in(referee, instances[0])];
    const bool may_request = referee->subject->layers[referee->proof->rule_layer].request_count > 0;
    return may_request && distance > 1 ? 1 : distance;
}

static void find_distances(rule_referee *referee, ag_memory *memory, ag_arena *arena) {
    const ag_subject *subject = referee->subject;
    bool *is_stuck = AG_TAKE(memory, arena, bool, referee->graph->nodes.count);
    referee->distances = AG_TAKE(memory, arena, uint32_t, referee->graph->nodes.count);
    if (memory->failed) return;
    ag_mark_stuck_nodes(referee->proof, is_stuck);
    const bool *const goals[] = {subject->is_target, is_stuck, subject->is_from};
    ag_find_distances(referee->graph, goals[referee->rule->kind], referee->distances, memory);
}

static ag_search_options options_for(rule_referee *referee, const ag_aim *aim, ag_search_budget budget) {
    static ag_goal_test *const tests[] = {breaks_never, breaks_reachable, breaks_reaches};
    const ag_rule_def *rule = referee->rule;
    return (ag_search_options){.graphs = {referee->graph},
                               .is_goal = tests[rule->kind],
                               .estimate = estimate,
                               .user = referee,
                               .aims = aim,
                               .aim_count = rule->kind != AG_RULE_REACHABLE,
                               .layer = rule->layer,
                               .has_layer = referee->subject->layer_count == 1 && !referee->subject->lacks_rivals,
                               .plays = rule->plays_all || rule->played.nodes.count || rule->played.tags.count,
                               .playable = {referee->subject->is_played},
                               .max_steps = budget.steps,
                               .max_bytes = budget.bytes};
}

static bool search(rule_referee *referee, ag_search_budget budget, ag_memory *memory, ag_arena *arena) {
    const ag_rule_def *rule = referee->rule;
    const ag_aim aim = {.conditions = {{.terms = rule->terms, .layer = rule->layer, .holds = true}},
                        .count = 1,
                        .node = AG_NONE,
                        .is_alone = rule->kind == AG_RULE_REACHES};
    const ag_search_options options = options_for(referee, &aim, budget);
    referee->output->entry_watcher = &referee->watcher;
    const ag_search_result found = ag_search(&options, memory, arena);
    if (!found.is_found) return false;
    referee->result->inputs = found.inputs;
    if (rule->kind == AG_RULE_REACHES) referee->result->late_seconds = find_late_seconds(referee);
    return true;
}

void ag_find_counterexample(ag_proof *proof, ag_search_budget budget, ag_rule_result *result, ag_memory *memory,
                            ag_arena *arena) {
    const ag_graph *graph = proof->graph;
    ag_rule_result breach = {.verdict = AG_RULE_BROKEN, .transition = AG_NONE};
    rule_referee referee = {.watcher = {watch_entry},
                            .proof = proof,
                            .graph = graph,
                            .rule = proof->rule,
                            .subject = &proof->subject,
                            .result = &breach,
                            .instance = ag_instance_create(graph),
                            .output = ag_output_create(graph, 1),
                            .premise = ag_instance_create(graph),
                            .probe = ag_instance_create(graph)};
    const bool has_room = referee.instance && referee.output && referee.premise && referee.probe;
    memory->failed |= !has_room;
    find_distances(&referee, memory, arena);
    if (has_room && !memory->failed && search(&referee, budget, memory, arena)) *result = breach;
    ag_instance_destroy(referee.instance);
    ag_instance_destroy(referee.premise);
    ag_instance_destroy(referee.probe);
    ag_output_destroy(referee.output);
}
