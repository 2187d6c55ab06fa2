#include "search/game.h"

#include "eval/candidates.h"
#include "eval/layer_update.h"

#include <string.h>

/* The room of an output. A long wait may pass many events. */
enum { MOST_EVENTS = 256, MOST_TRACE_STEPS = 256 };
/* What some kinds of work cost, in steps. */
enum {
    STEPS_TO_UPDATE_LAYER = 20,
    STEPS_PER_RESULT = 6,
    STEPS_PER_INPUT = 6,
    BYTES_PER_STEP = 256,
    LAYERS_PER_STEP = 4
};

static void place_instances(const ag_game *game, char *block, ag_instance **instances) {
    for (uint32_t i = 0; block && i < game->graph_count; i++) {
        const ag_graph *graph = game->options->graphs[i];
        instances[i] = ag_instance_init(block, graph->instance_size, graph);
        block += graph->instance_size;
    }
}

ag_game ag_start_game(const ag_search_options *options, ag_memory *memory, ag_arena *arena) {
    static const ag_output_options room = {.max_events = MOST_EVENTS, .max_trace = MOST_TRACE_STEPS};
    ag_game game = {.options = options, .memory = memory, .graph_count = options->graphs[1] ? 2 : 1};
    for (uint32_t i = 0; i < game.graph_count; i++) {
        const ag_graph *graph = options->graphs[i];
        const size_t size = ag_output_size(graph, 1, &room);
        game.outputs[i] = ag_output_init(ag_arena_take(memory, arena, size), size, graph, 1, &room);
        game.size += graph->instance_size;
    }
    place_instances(&game, ag_arena_take(memory, arena, game.size), game.instances);
    place_instances(&game, ag_arena_take(memory, arena, game.size), game.before);
    place_instances(&game, ag_arena_take(memory, arena, game.size), game.previous);
    return game;
}

void ag_restart_game(ag_game *game, uint32_t seed) {
    for (uint32_t i = 0; i < game->graph_count; i++) {
        ag_instance_reset(game->instances[i]);
        ag_set_seed(game->instances[i], seed);
    }
    game->steps += STEPS_PER_INPUT + game->size / BYTES_PER_STEP;
}

void ag_restore_game(ag_game *game, const void *snapshot) { memcpy(game->instances[0], snapshot, game->size); }

static uint64_t steps_to_scan(const ag_graph *graph, uint32_t node) {
    uint64_t steps = 0;
    ag_candidate_iterator candidates = {graph, &ag_graph_nodes(graph)[node], 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates));)
        steps += 1 + transition->terms.count / 4;
    return steps;
}

/* A layer's counts of scans and transitions are left as they were by the fast path, and are not cut short as a trace
 * is. Each scan may be at an instant of its own, at which all layers are looked at. */
uint64_t ag_update_in_steps(ag_instance *instance, float dt, ag_output *output) {
    const ag_graph *graph = instance->of.graph;
    ag_layer_update *updates = output->layer_updates;
    for (uint32_t i = 0; i < graph->layers.count; i++) updates[i].scans = updates[i].transitions_taken = 0;
    output->skipped_events = 0;
    ag_update(instance, dt, output);
    size_t samples, events, taken;
    ag_samples(output, 0, &samples);
    ag_events(output, 0, &events);
    const ag_step *trace = ag_trace(output, 0, &taken);
    uint64_t steps = STEPS_PER_RESULT * (uint64_t)(samples + events) + output->skipped_events +
                     graph->instance_size / BYTES_PER_STEP;
    for (size_t i = 0; i < taken; i++) steps += steps_to_scan(graph, trace[i].from);
    for (uint32_t i = 0; i < graph->layers.count; i++) {
        const ag_layer_instance *layer = ag_read_layer(instance, i);
        const uint64_t scans = updates[i].scans ? updates[i].scans : 1;
        steps +=
            STEPS_TO_UPDATE_LAYER * (1 + (uint64_t)updates[i].transitions_taken) +
            scans * (steps_to_scan(graph, ag_current_node_of(graph, layer)) + graph->layers.count / LAYERS_PER_STEP);
        for (uint32_t k = 0; k < layer->count; k++)
            steps += ag_graph_choices(graph)[layer->playbacks[k].choice].motions.count;
    }
    return steps;
}

static bool update_to_goal(ag_game *game, float dt) {
    memcpy(game->before[0], game->instances[0], game->size);
    game->last = (ag_searched_update){.dt = dt};
    for (uint32_t i = 0; i < game->graph_count; i++) {
        game->steps += ag_update_in_steps(game->instances[i], dt, game->outputs[i]);
        game->last.previous[i] = game->previous[i];
        game->last.before[i] = game->before[i];
        game->last.after[i] = game->instances[i];
        game->last.outputs[i] = game->outputs[i];
    }
    const bool is_goal = game->options->is_goal(&game->last, game->options->user);
    game->steps += game->last.steps;
    return is_goal;
}

uint32_t ag_play_to_goal(ag_game *game, const ag_input *inputs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!i || inputs[i - 1].kind == AG_INPUT_UPDATE) memcpy(game->previous[0], game->instances[0], game->size);
        if (inputs[i].kind == AG_INPUT_UPDATE) {
            AG_ASSERT(inputs[i].count == 1);
            if (update_to_goal(game, (float)inputs[i].value)) return i + 1;
            continue;
        }
        for (uint32_t graph = 0; graph < game->graph_count; graph++) {
            ag_apply_input(game->instances[graph], &inputs[i], NULL);
            game->steps += STEPS_PER_INPUT;
        }
    }
    return 0;
}
