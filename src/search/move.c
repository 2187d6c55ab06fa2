/* Builds one move, and tries it from the state in hand. */
#include "base/maths.h"
#include "search/searcher.h"

static bool result_of_call(const ag_instance *instance, const ag_call_def *def, uint32_t layer) {
    return ag_is_layer_call(&def->call) ? ag_result_of_layer_call(instance, &def->call)
                                        : ag_is_window_open(instance, layer, def->call.arguments[0]);
}

/* A damped float counts with the value that was set. */
static double present_value(const ag_searcher *searcher, uint32_t variable) {
    const uint32_t *ids = searcher->merged.variables[variable].ids, source = ids[0] == AG_NONE;
    const ag_instance *instance = searcher->game.instances[source];
    if (variable >= searcher->merged.input_count)
        return result_of_call(instance, &ag_graph_calls(instance->of.graph)[ids[source]],
                              searcher->merged.variables[variable].layer);
    const ag_variable_def *def = ag_variable_at(instance->of.graph, ids[source]);
    return ag_cell_number(def, instance->cells[def->type == AG_TYPE_FLOAT ? def->set_cell : def->cell]);
}

void ag_read_values(ag_searcher *searcher) {
    const uint32_t count = searcher->merged.graph->variables.count;
    for (uint32_t i = 0; i < count; i++) searcher->present[i] = searcher->values[i] = present_value(searcher, i);
    searcher->game.steps += count;
}

static bool first_graph_takes(const ag_searcher *searcher, uint32_t variable, double value) {
    const uint32_t id = searcher->merged.variables[variable].ids[0];
    if (id == AG_NONE) return false;
    const bool is_int = value == floor(value) && fabs(value) <= INT32_MAX;
    return is_int || ag_variable_at(searcher->options->graphs[0], id)->type == AG_TYPE_FLOAT;
}

void ag_begin_move(ag_searcher *searcher) {
    const ag_merged *merged = &searcher->merged;
    searcher->move.count = 0;
    searcher->game.steps += 1 + merged->input_count / 4;
    for (uint32_t i = 0; i < merged->input_count; i++) {
        const double value = searcher->values[i];
        if (value == searcher->present[i]) continue;
        if (searcher->options->only_first_graph && !first_graph_takes(searcher, i, value)) continue;
        const ag_input input = {.kind = AG_INPUT_SET,
                                .name = merged->variables[i].name,
                                .type = (ag_type)ag_variable_at(merged->graph, i)->type,
                                .value = value};
        AG_PUSH(searcher->memory, &searcher->move, input);
    }
}

bool ag_add_variant(ag_searcher *searcher, uint32_t graph, ag_variant variant) {
    const ag_search_options *options = searcher->options;
    const ag_input input = {.kind = AG_INPUT_VARIANT, .name = ag_variant_name(options->graphs[graph], variant)};
    if (options->only_first_graph && input.name && ag_find_variant(options->graphs[0], input.name) == AG_NONE)
        return false;
    return AG_PUSH(searcher->memory, &searcher->move, input);
}

/* A slot is given only the clips that all graphs have. */
static bool may_request(const ag_search_options *options, uint32_t graph, ag_node node, ag_clip clip) {
    const ag_node_def *def = &ag_graph_nodes(options->graphs[graph])[node];
    if (!options->plays || (graph && options->only_first_graph)) return false;
    if (options->playable[graph] && !options->playable[graph][node]) return false;
    if (clip == AG_NONE) return def->is_playable;
    const ag_graph *other = options->graphs[!graph];
    return def->is_slot && (!other || ag_find_clip(other, ag_clip_name(options->graphs[graph], clip)) != AG_NONE);
}

bool ag_add_request(ag_searcher *searcher, uint32_t graph, ag_node node, ag_clip clip, ag_play_options how) {
    const ag_graph *source = searcher->options->graphs[graph];
    searcher->game.steps++;
    if ((how.force && !searcher->options->forces) || !may_request(searcher->options, graph, node, clip)) return false;
    const ag_input input = {.kind = AG_INPUT_PLAY,
                            .name = ag_node_path(source, node),
                            .layer = ag_layer_name(source, ag_graph_nodes(source)[node].layer),
                            .clip = ag_clip_name(source, clip),
                            .force = how.force,
                            .restart = how.restart};
    return AG_PUSH(searcher->memory, &searcher->move, input);
}

static uint64_t hash_of_move(const ag_searcher *searcher, uint32_t layer, ag_wait_detail detail) {
    uint64_t hash = ag_mix_hash(0, (uint64_t)layer << 8 | detail);
    for (uint32_t i = 0; i < searcher->move.count; i++) {
        const ag_input *input = &AG_ITEMS(searcher->move, ag_input)[i];
        const char *const names[] = {input->name, input->layer, input->clip};
        uint64_t bits;
        memcpy(&bits, &input->value, sizeof bits);
        hash = ag_mix_hash(ag_mix_hash(hash, bits),
                           4 * (uint64_t)input->kind + 2 * (uint64_t)input->restart + input->force);
        for (size_t k = 0; k < AG_COUNT(names); k++)
            if (names[k]) hash = ag_mix_hash(hash, ag_hash_name(names[k]));
    }
    return hash;
}

/* Leaves the game after the update. */
static void try_with_update(ag_searcher *searcher, float dt) {
    ag_array *move = &searcher->move;
    const ag_input update = ag_update_input(dt);
    if (ag_is_search_over(searcher) || !AG_PUSH(searcher->memory, move, update)) return;
    ag_restore_game(&searcher->game, searcher->state->snapshot);
    if (ag_play_to_goal(&searcher->game, move->items, move->count)) {
        ag_recall_path(searcher, searcher->state);
        searcher->is_found =
            ag_array_extend(searcher->memory, &searcher->path, move->items, sizeof update, move->count);
    } else {
        ag_keep_state(searcher, searcher->state, move->items, move->count);
    }
    move->count--;
}

static bool has_changed_node(const ag_game *game, uint32_t layer) {
    size_t count;
    const ag_step *steps = ag_trace(game->outputs[0], 0, &count);
    for (size_t i = 0; i < count; i++)
        if (steps[i].layer == layer) return true;
    return false;
}

void ag_try_move(ag_searcher *searcher, uint32_t layer, ag_wait_detail detail) {
    if (!ag_add_hash(searcher->memory, &searcher->moves, hash_of_move(searcher, layer, detail))) return;
    try_with_update(searcher, 0);
    if (ag_is_search_over(searcher) || has_changed_node(&searcher->game, layer)) return;
    ag_wait_list waits;
    ag_list_waits(&searcher->game, searcher->is_searched, detail, &waits);
    for (uint32_t i = 0; i < waits.count; i++) try_with_update(searcher, waits.seconds[i]);
}
