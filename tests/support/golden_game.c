/* Instances of one graph, under every kind of update, with all that a game can read from it. */
#include "support/compare.h"
#include "support/golden.h"
#include "support/twins.h"

golden_game golden_start(const ag_graph *graph, unsigned index, ag_isa isa) {
    static const size_t counts[] = {1, GOLDEN_CROWD, 2, 5, 1, 9, 3};
    golden_game game = {.random = {index}, .count = counts[index % COUNT(counts)]};
    for (size_t i = 0; i < game.count; i++) game.instances[i] = ag_instance_create(graph);
    game.output =
        ag_output_create_with(graph, game.count, &(ag_output_options){.isa = isa, .max_trace = index % 2 * 8});
    REQUIRE(game.output);
    return game;
}

static uint64_t digest_layer(uint64_t digest, const ag_instance *instance, ag_layer layer) {
    ag_layer_state it;
    REQUIRE(ag_get_layer(instance, layer, &it) == AG_OK);
    digest = digest_double(digest_double(digest, &it.position), &it.played);
    return digest_words(digest, (float[]){it.weight, it.fade_progress}, 2 * sizeof(float));
}

/* Adds all results of one instance's update to the hash. */
static void read_results(golden_game *game, const ag_instance *instance, size_t index) {
    size_t steps;
    const ag_step *trace = ag_trace(game->output, index, &steps);
    ag_sprite sprite;
    ag_get_sprite(instance, AG_BASE_LAYER, game->output, index, &sprite);
    game->digest = digest_output(game->digest, game->output, index);
    for (size_t i = 0; i < steps; i++)
        game->digest = digest_words(game->digest, &trace[i], offsetof(ag_step, fade) + sizeof trace->fade);
    game->digest = digest_sprites(digest_sprite(game->digest, &sprite), instance, game->output, index);
    game->digest = digest_layer(game->digest, instance, ag_layer_count(ag_instance_graph(instance)) - 1);
}

static void update_singly(golden_game *game, const float *dts) {
    for (size_t i = 0; i < game->count; i++) {
        REQUIRE(ag_update(game->instances[i], dts[i], game->output) == AG_OK);
        read_results(game, game->instances[i], 0);
    }
}

static void update_together(golden_game *game, const float *dts) {
    if (roll_percent(&game->random, 60))
        REQUIRE(ag_update_many(game->instances, game->count, dts[0], game->output) == AG_OK);
    else
        REQUIRE(ag_update_each(game->instances, game->count, dts, game->output) == AG_OK);
    ag_sprite sprites[GOLDEN_CROWD];
    REQUIRE(ag_get_sprites(game->instances, game->count, AG_BASE_LAYER, game->output, sprites) == AG_OK);
    for (size_t i = 0; i < game->count; i++) {
        read_results(game, game->instances[i], i);
        game->digest = digest_sprite(game->digest, &sprites[i]);
    }
}

static void save_and_restore(golden_game *game, ag_instance *instance) {
    buffer state = saved_state(instance);
    ag_report *report = NULL;
    REQUIRE(ag_instance_restore(instance, state.bytes, state.size, &report) == AG_OK);
    game->digest = digest_report(digest_bytes(game->digest, state.bytes, state.size), report);
    ag_report_destroy(report);
    buffer_free(&state);
}

static void pack_and_unpack(golden_game *game, ag_instance *instance, const ag_instance *baseline) {
    buffer state = packed_state(instance, baseline);
    REQUIRE(ag_instance_unpack(instance, baseline, state.bytes, state.size) == AG_OK);
    game->digest = digest_bytes(game->digest, state.bytes, state.size);
    buffer_free(&state);
}

static void inspect(golden_game *game, ag_instance *instance) {
    ag_explanation *explanation = ag_explain(instance, AG_BASE_LAYER);
    REQUIRE(explanation);
    game->digest = digest_text(game->digest, ag_explanation_text(explanation));
    ag_explanation_destroy(explanation);
    REQUIRE(ag_resample(instance, game->output) == AG_OK);
    read_results(game, instance, 0);
    save_and_restore(game, instance);
    pack_and_unpack(game, instance, NULL);
    pack_and_unpack(game, instance, game->instances[0]);
}

void golden_play(golden_game *game, unsigned frames) {
    while (frames--) {
        float dts[GOLDEN_CROWD] = {0};
        for (size_t i = 0; i < game->count; i++) {
            game->digest = golden_input(game->digest, &game->random, game->instances[i]);
            dts[i] = golden_dt(&game->random);
        }
        if (roll_percent(&game->random, 10)) inspect(game, game->instances[roll_below(&game->random, game->count)]);
        (roll_percent(&game->random, 35) ? update_singly : update_together)(game, dts);
    }
}

uint64_t golden_end(golden_game *game) {
    for (size_t i = 0; i < game->count; i++) {
        save_and_restore(game, game->instances[i]);
        ag_instance_destroy(game->instances[i]);
    }
    ag_output_destroy(game->output);
    return game->digest;
}

static uint64_t digest_crowd(const ag_graph *graph, unsigned index, ag_isa isa) {
    twins all;
    twins_start(&all, graph, (dice){index}, isa, 2 * GOLDEN_CROWD);
    /* A crowd that differs from its instances gives another hash. tests/property/crowd.c tells what differed. */
    const bool has_differed = twins_play(&all, GOLDEN_FRAMES / 2) != NULL, differs_at_end = twins_end(&all) != NULL;
    return has_differed || differs_at_end ? 0 : all.digest;
}

uint64_t golden_run(const ag_graph *graph, unsigned index, ag_isa isa) {
    golden_game game = golden_start(graph, index, isa);
    golden_play(&game, GOLDEN_FRAMES);
    return digest_number(golden_end(&game), index % 3 ? 0 : digest_crowd(graph, index, isa));
}
