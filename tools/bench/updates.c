/* What an update costs beside the baseline: for each graph, instruction set and size of crowd. */
#include "sections.h"
#include "walkers.h"

#include <math.h>
#include <stdio.h>

enum { MAX_CONTENDERS = 32 };

static void measure_game(const bench_settings *settings, const bench_game *game) {
    ag_graph *graph = load_file(game->path);
    bench_crowd *crowd = crowd_create(game, graph, crowd_size(settings, CROWD));
    contender contenders[MAX_CONTENDERS] = {hand_written(crowd->count)};
    size_t count = 1;
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) contenders[count++] = update_many(crowd, isa);
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) contenders[count++] = update_singly(crowd, isa);
    contenders[count++] = update_many_and_read(crowd);
    /* In the other games, frames without an update would let triggers pile up. */
    if (game == &locomotion_game) contenders[count++] = set_only(crowd);
    measure_and_print(settings, contenders, count, "baseline");

    const crowd_stats mean = play_and_count(crowd, ONE_SECOND);
    printf("  %zu instances, %.1f%% of them mid-fade; %.2f samples and %.3f events per update.\n", crowd->count,
           100 * mean.fading, mean.samples, mean.events);
    crowd_destroy(crowd);
    ag_graph_destroy(graph);
}

void bench_locomotion(const bench_settings *settings) {
    ag_graph *graph = load_file(locomotion_game.path);
    double largest = 0;
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) largest = fmax(largest, compare_with_baseline(graph, isa));
    measure_game(settings, &locomotion_game);
    printf("  Weights and positions are within %.1e of the baseline's.\n", largest);
    ag_graph_destroy(graph);
}

void bench_platformer(const bench_settings *settings) { measure_game(settings, &platformer_game); }

void bench_heroes(const bench_settings *settings) { measure_game(settings, &hero_game); }

void bench_scale(const bench_settings *settings) {
    ag_graph *graph = load_file(locomotion_game.path);
    for (size_t size = 1000; size <= crowd_size(settings, 1000000); size *= 10) {
        bench_crowd *crowd = crowd_create(&locomotion_game, graph, size);
        contender contenders[] = {hand_written(size), update_many(crowd, AG_ISA_BEST),
                                  update_singly(crowd, AG_ISA_BEST)};
        printf("  %zu instances\n", size);
        measure_and_print(settings, contenders, COUNT(contenders), "baseline");
        crowd_destroy(crowd);
    }
    ag_graph_destroy(graph);
}
