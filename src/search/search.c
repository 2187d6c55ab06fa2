/* Sets a search up, and runs its stages. */
#include "search/searcher.h"

#include <string.h>

enum { DEFAULT_STEPS = 50000000, DEFAULT_BYTES = 64 << 20 };
/* Random play gets one of so many parts of the budget. Shrinking gets at least these steps. */
enum { BUDGET_PARTS = 4, LEAST_STEPS_TO_SHRINK = 1000000 };

/* A layer reads only earlier ones, so one pass backwards finds all that it depends on. */
static void add_layers_that_are_read(ag_searcher *searcher) {
    const ag_search_options *options = searcher->options;
    for (uint32_t layer = AG_MAX_LAYERS; options->has_layer && layer-- > 0;) {
        for (uint32_t source = 0; searcher->is_searched[layer] && source < searcher->game.graph_count; source++) {
            const ag_graph *graph = options->graphs[source];
            const ag_span calls = layer < graph->layers.count ? ag_graph_layers(graph)[layer].calls : (ag_span){0, 0};
            for (uint32_t i = 0; i < calls.count; i++) {
                const ag_call *call = &ag_graph_calls(graph)[calls.first + i].call;
                if (ag_is_layer_call(call)) searcher->is_searched[call->arguments[0]] = true;
            }
        }
    }
}

/* The layers that an aim asks about must be able to move too. */
static void add_layers_of_aims(ag_searcher *searcher) {
    const ag_search_options *options = searcher->options;
    for (uint32_t i = 0; i < options->aim_count; i++) {
        for (uint32_t k = 0; k < options->aims[i].count; k++) {
            const ag_aim_condition *condition = &options->aims[i].conditions[k];
            const ag_graph *graph = options->graphs[condition->graph];
            for (uint32_t term = 0; term < condition->terms.count; term++) {
                const ag_term *test = &ag_graph_terms(graph)[condition->terms.first + term];
                const ag_call *call = ag_state_call_of(graph, test);
                if (call && ag_is_layer_call(call)) searcher->is_searched[call->arguments[0]] = true;
            }
        }
    }
}

/* Damped floats and buffered triggers keep a past. Any other variable can be set by the move that needs it, unless that
 * is the move of an aim that stands alone. */
static void list_lasting_variables(ag_searcher *searcher) {
    bool do_all_last = false;
    for (uint32_t i = 0; i < searcher->options->aim_count; i++) do_all_last |= searcher->options->aims[i].is_alone;
    for (uint32_t id = 0; id < searcher->merged.input_count; id++) {
        const ag_variable_def *def = ag_variable_at(searcher->merged.graph, id);
        const bool lasts = def->type == AG_TYPE_TRIGGER ? def->lifetime > 0 : def->damping > 0 || do_all_last;
        if (def->used && lasts) AG_PUSH(searcher->memory, &searcher->lasting, id);
    }
}

/* Tells the solver, for good, that the variables which no input may set keep their first values. */
static void fix_foreign_variables(ag_searcher *searcher) {
    ag_merged *merged = &searcher->merged;
    merged->solver.step_limit = UINT64_MAX;
    ag_read_values(searcher);
    for (uint32_t id = 0; id < merged->input_count; id++)
        if (merged->variables[id].ids[0] == AG_NONE) ag_assume_value(&merged->solver, id, searcher->present[id]);
}

static bool set_up(ag_searcher *searcher) {
    ag_memory *memory = searcher->memory;
    searcher->game = ag_start_game(searcher->options, memory, &searcher->arena);
    searcher->merged = ag_merge_conditions(searcher->options, memory, &searcher->arena);
    if (memory->failed) return false;
    searcher->landmarks = ag_find_landmarks(&searcher->merged, &searcher->arena);
    double **const lists[] = {&searcher->present, &searcher->values, &searcher->scratch[0], &searcher->scratch[1]};
    for (size_t i = 0; i < AG_COUNT(lists); i++)
        *lists[i] = AG_TAKE(memory, &searcher->arena, double, searcher->merged.graph->variables.count + 1);
    if (memory->failed) return false;
    for (uint32_t i = 0; i < AG_MAX_LAYERS; i++)
        searcher->is_searched[i] = !searcher->options->has_layer || i == searcher->options->layer;
    add_layers_of_aims(searcher);
    add_layers_that_are_read(searcher);
    list_lasting_variables(searcher);
    if (searcher->options->only_first_graph) fix_foreign_variables(searcher);
    ag_keep_state(searcher, NULL, NULL, 0);
    return !memory->failed;
}

static void visit_states(ag_searcher *searcher) {
    for (ag_visit visit; !ag_is_search_over(searcher) && ag_take_next_visit(searcher, &visit);) {
        searcher->state = visit.state;
        ag_free_hash_set(searcher->memory, &searcher->moves);
        ag_restore_game(&searcher->game, visit.state->snapshot);
        ag_read_values(searcher);
        if (visit.is_second) ag_try_other_moves(searcher);
        if (!visit.is_second || visit.state->novelty <= AG_NEW_STAGE) ag_try_transitions(searcher, visit.is_second);
        if (!visit.is_second && !visit.state->parent) ag_try_requests(searcher);
    }
}

/* Plays the path once more, since the goal test may want to add to it, and its caller may look at what it saw last. */
static ag_input_list finish_path(ag_searcher *searcher, ag_arena *arena) {
    ag_game *game = &searcher->game;
    ag_restart_game(game, searcher->seed);
    uint32_t count = ag_play_to_goal(game, searcher->path.items, searcher->path.count);
    AG_ASSERT(count);
    if (searcher->options->on_found) searcher->options->on_found(&game->last, searcher->options->user);
    ag_input *inputs = AG_TAKE(searcher->memory, arena, ag_input, count + 1);
    if (!inputs) return (ag_input_list){0};
    memcpy(inputs, searcher->path.items, count * sizeof *inputs);
    if (game->last.further_count) {
        inputs[count] = ag_update_input(game->last.further_dt);
        inputs[count++].count = game->last.further_count;
    }
    return (ag_input_list){inputs, count, searcher->seed};
}

static ag_search_result run_stages(ag_searcher *searcher, ag_arena *arena) {
    ag_game *game = &searcher->game;
    const uint64_t budget = searcher->options->max_steps ? searcher->options->max_steps : DEFAULT_STEPS;
    game->step_limit = budget - budget / BUDGET_PARTS;
    visit_states(searcher);
    ag_search_result result = {.is_over_budget = searcher->is_full || ag_is_game_over_budget(game)};

    /* A search that has soon run out of states has a small graph, which needs few games too. */
    const uint64_t for_games = LEAST_STEPS_TO_SHRINK + 2 * game->steps;
    game->step_limit = game->steps + (for_games < budget / BUDGET_PARTS ? for_games : budget / BUDGET_PARTS);
    ag_play_at_random(searcher);

    if (searcher->is_found && !searcher->memory->failed) {
        game->step_limit = game->steps + LEAST_STEPS_TO_SHRINK + budget / BUDGET_PARTS;
        ag_shrink_path(searcher);
        result = (ag_search_result){.inputs = finish_path(searcher, arena), .is_found = !searcher->memory->failed};
    }
    result.steps = game->steps;
    return result;
}

ag_search_result ag_search(const ag_search_options *options, ag_memory *memory, ag_arena *arena) {
    ag_searcher searcher = {options, memory, .max_bytes = options->max_bytes ? options->max_bytes : DEFAULT_BYTES};
    const ag_search_result result = set_up(&searcher) ? run_stages(&searcher, arena) : (ag_search_result){0};
    ag_array *const arrays[] = {&searcher.lasting, &searcher.states, &searcher.queue, &searcher.move, &searcher.path};
    for (size_t i = 0; i < AG_COUNT(arrays); i++) ag_array_free(memory, arrays[i]);
    ag_free_hash_set(memory, &searcher.features);
    ag_free_hash_set(memory, &searcher.moves);
    ag_free_solver(&searcher.merged.solver);
    ag_arena_free(memory, &searcher.arena);
    return result;
}
