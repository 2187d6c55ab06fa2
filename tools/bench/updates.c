/* What an update costs beside the baseline: for each graph, instruction set and size of crowd. */
#include "sections.h"
#include "walkers.h"

#include <math.h>
#include <stdio.h>

enum { MAX_CONTENDERS = 32 };

/* Adds a contender for each instruction set, and returns the end of the list. */
static contender *on_every_isa(contender *next, contender (*make)(bench_crowd *, ag_isa), bench_crowd *crowd) {
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa)) *next++ = make(crowd, isa);
    return next;
}

static void print_stats(bench_crowd *crowd) {
    const crowd_stats mean = play_and_count(crowd, ONE_SECOND);
    printf("  %zu %s, %.1f%% of them mid-fade; %.2f samples and %.3f events per update.\n", crowd->count,
           crowd->members ? "members" : "instances", 100 * mean.fading, mean.samples, mean.events);
}

static void measure_game(const bench_settings *settings, const bench_game *game) {
    ag_graph *graph = load_file(game->path);
    bench_crowd *instances = crowd_create(game, graph, crowd_size(settings, CROWD));
    bench_crowd *members = crowd_create_with_members(game, graph, instances->count);
    contender contenders[MAX_CONTENDERS] = {hand_written(instances->count)};
    contender *end = on_every_isa(contenders + 1, update_many, members);
    end = on_every_isa(end, update_many, instances);
    end = on_every_isa(end, update_singly, instances);
    *end++ = update_many_and_read(members);
    /* In the other games, frames without an update would let triggers pile up. */
    if (game == &locomotion_game) {
        *end++ = set_only(members);
        *end++ = set_only(instances);
    }
    measure_and_print(settings, contenders, (size_t)(end - contenders), "baseline");
    print_stats(members);
    print_stats(instances);
    crowd_destroy(members);
    crowd_destroy(instances);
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
        bench_crowd *instances = crowd_create(&locomotion_game, graph, size);
        bench_crowd *members = crowd_create_with_members(&locomotion_game, graph, size);
        contender contenders[MAX_CONTENDERS] = {hand_written(size), update_many(members, AG_ISA_BEST)};
        contender *end = contenders + 2;
        if (ag_isa_available(AG_ISA_AVX512)) *end++ = update_many(members, AG_ISA_AVX2);
        *end++ = update_many(instances, AG_ISA_BEST);
        *end++ = update_singly(instances, AG_ISA_BEST);
        printf("  %zu characters\n", size);
        measure_and_print(settings, contenders, (size_t)(end - contenders), "baseline");
        crowd_destroy(members);
        crowd_destroy(instances);
    }
    ag_graph_destroy(graph);
}
