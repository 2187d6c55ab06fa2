/* Says how novel a state is. Times are continuous and layers multiply, so a search cannot visit all states. But most
 * goals depend on only one or two things at once. So a state is described by features, and is the more novel the
 * smaller a feature that no earlier state has had:
 *
 *   choice  What one layer plays.
 *   stage   That, with how far it has got: which exit times and waits have come, which windows are open, and the fade.
 *   pair    A stage with one other thing: another layer's choice, what is fading out, the variant, a random wait, a
 *           waiting trigger, or the bin of a damped variable.
 *   whole   All of those together.
 *
 * With two graphs, each feature describes both. Other variables are left out, since the next move can set them. */
#include "eval/candidates.h"
#include "eval/draws.h"
#include "eval/variables.h"
#include "search/searcher.h"

/* A random wait is told apart by which of so many parts of its range it lies in, and by lying in the first or the last
 * of so many fine ones. */
enum { DRAW_PARTS = 16, FINE_DRAW_PARTS = 1024 };
/* Every update has other times. Half of a trigger's lifetime or more counts as fresh, and less as about to expire. */
enum { TRIGGER_IS_FRESH = 1, TRIGGER_EXPIRES };

typedef struct layer_features {
    uint64_t choice, stage, past, draws;
} layer_features;

/* `share` is from 0 to 1. */
static uint64_t part_of_draw(double share) {
    const bool is_at_end = ag_min(share, 1 - share) * FINE_DRAW_PARTS < 1;
    return 2 * (uint64_t)(share * DRAW_PARTS) + is_at_end;
}

static void add_candidates(ag_searcher *searcher, const ag_instance *instance, const ag_layer_instance *layer,
                           layer_features *features) {
    const ag_graph *graph = instance->of.graph;
    const double played = layer->playbacks[layer->current].played + 1e-9;
    const double waited = ag_read_counters(graph, layer).waited;
    uint64_t passed = 0;
    ag_candidate_iterator candidates = {graph, &ag_graph_nodes(graph)[ag_current_node_of(graph, layer)], 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates)); searcher->game.steps++) {
        passed += (uint64_t)(played >= transition->exit_time) + (played >= transition->until);
        if (transition->after[0] < 0) continue;
        const double wait = ag_draw_wait(instance, layer, transition),
                     range = transition->after[1] - transition->after[0];
        passed += (uint64_t)(waited >= wait) << 32;
        if (range > 0)
            features->draws = ag_mix_hash(features->draws, part_of_draw((wait - transition->after[0]) / range));
    }
    features->stage = ag_mix_hash(features->stage, passed);
}

static void add_layer(ag_searcher *searcher, const ag_instance *instance, uint32_t index, layer_features *features) {
    const ag_graph *graph = instance->of.graph;
    const ag_layer_instance *layer = ag_read_layer(instance, index);
    const ag_playback *current = &layer->playbacks[layer->current];
    const ag_span calls = ag_graph_layers(graph)[index].calls;
    features->choice = ag_mix_hash(features->choice, current->choice);
    features->stage = ag_mix_hash(features->stage, (uint64_t)current->flags << 8 | layer->interruptible);
    for (const ag_call_def *def = ag_graph_calls(graph) + calls.first;
         def < ag_graph_calls(graph) + calls.first + calls.count; def++)
        if (def->call.function != AG_FUNCTION_LENGTH)
            features->stage = ag_mix_hash(features->stage, instance->cells[def->cell].bits);
    add_candidates(searcher, instance, layer, features);

    const ag_playback *previous = &layer->playbacks[layer->current ? layer->current - 1 : layer->count - 1];
    const bool has_moved = current->played > 0 || layer->elapsed > 0;
    features->past = ag_mix_hash(features->past, (uint64_t)previous->choice << 8 | previous->flags);
    features->past = ag_mix_hash(features->past, (layer->duration > 0 ? 2U : 0U) | has_moved);
}

static layer_features features_of_layer(ag_searcher *searcher, uint32_t index) {
    layer_features features = {.choice = ag_mix_hash(0, index)};
    for (uint32_t i = 0; i < searcher->game.graph_count; i++)
        if (index < searcher->options->graphs[i]->layers.count)
            add_layer(searcher, searcher->game.instances[i], index, &features);
    features.stage = ag_mix_hash(features.stage, features.choice);
    return features;
}

static uint64_t feature_of_variable(const ag_searcher *searcher, uint32_t variable) {
    uint64_t feature = ag_mix_hash(0, variable);
    for (uint32_t i = 0; i < searcher->game.graph_count; i++) {
        const ag_instance *instance = searcher->game.instances[i];
        const uint32_t id = searcher->merged.variables[variable].ids[i];
        if (id == AG_NONE) continue;
        const ag_variable_def *def = ag_variable_at(instance->of.graph, id);
        const ag_cell cell = instance->cells[def->cell];
        uint32_t bin = 0;
        if (def->type != AG_TYPE_TRIGGER)
            bin = ag_bin_of(searcher->landmarks[variable], ag_cell_number(def, cell));
        else if (cell.bits)
            bin = ag_trigger_left(instance, def) >= def->lifetime / 2 ? TRIGGER_IS_FRESH : TRIGGER_EXPIRES;
        feature = ag_mix_hash(feature, bin);
    }
    return feature;
}

typedef struct novelty_finder {
    ag_searcher *searcher;
    uint64_t stages[AG_MAX_LAYERS], choices[AG_MAX_LAYERS];
    uint32_t layer_count; /* of those that are searched */
    uint64_t whole;
    ag_novelty novelty;
} novelty_finder;

static void note(novelty_finder *finder, ag_novelty kind, uint64_t feature) {
    ag_searcher *searcher = finder->searcher;
    searcher->game.steps += 2;
    finder->whole = ag_mix_hash(finder->whole, feature);
    if (ag_add_hash(searcher->memory, &searcher->features, ag_mix_hash(feature, kind)) && kind < finder->novelty)
        finder->novelty = kind;
}

static void note_with_each_stage(novelty_finder *finder, uint64_t feature) {
    for (uint32_t i = 0; i < finder->layer_count; i++)
        note(finder, AG_NEW_PAIR, ag_mix_hash(finder->stages[i], feature));
}

static void note_layer(novelty_finder *finder, layer_features features) {
    note(finder, AG_NEW_CHOICE, features.choice);
    note(finder, AG_NEW_STAGE, features.stage);
    note(finder, AG_NEW_PAIR, ag_mix_hash(features.stage, features.past));
    note(finder, AG_NEW_PAIR, ag_mix_hash(features.stage, features.draws));
    finder->stages[finder->layer_count] = features.stage;
    finder->choices[finder->layer_count++] = features.choice;
}

ag_novelty ag_note_novelty(ag_searcher *searcher) {
    const ag_game *game = &searcher->game;
    const ag_instance *first = game->instances[0], *last = game->instances[game->graph_count - 1];
    novelty_finder finder;
    finder.searcher = searcher;
    finder.layer_count = 0;
    finder.whole = 0;
    finder.novelty = AG_NOTHING_NEW;
    for (uint32_t i = 0; i < first->of.graph->layers.count || i < last->of.graph->layers.count; i++)
        if (searcher->is_searched[i]) note_layer(&finder, features_of_layer(searcher, i));
    for (uint32_t i = 0; finder.layer_count > 1 && i < finder.layer_count; i++)
        note_with_each_stage(&finder, finder.choices[i]);
    if (first->variant_number || last->variant_number)
        note_with_each_stage(&finder, (uint64_t)first->variant_number << 16 | last->variant_number);
    for (uint32_t i = 0; i < searcher->lasting.count; i++)
        note_with_each_stage(&finder, feature_of_variable(searcher, AG_ITEMS(searcher->lasting, uint32_t)[i]));
    note(&finder, AG_NEW_WHOLE, finder.whole);
    return finder.novelty;
}
