/* Measures what a graph's size costs: on the fast path of an update, in memory, and at load. */
#include "sections.h"

#include <animgraph/debug.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_NODES = 10, MANY_NODES = 10000 };

/* Each node has a clip and three transitions, whose conditions stay false as their variables change in every frame. */
static char *generate_graph(size_t nodes) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    require(file, "out of memory");
    fputs("{ variables: { speed: 0, turnSpeed: 0, hit: 'trigger' },\nnodes: {\n", file);
    for (size_t i = 0; i < nodes; i++) fprintf(file, "  node%zu: { motion: 'clip%zu' },\n", i, i);
    fputs("},\ntransitions: [\n  { from: 'any', to: 'node0', when: 'hit' },\n", file);
    for (size_t i = 0; i < nodes; i++) {
        fprintf(file, "  { from: 'node%zu', to: 'node%zu', when: 'speed > 2', exitTime: 0.5 },\n", i, (i + 1) % nodes);
        fprintf(file, "  { from: 'node%zu', to: 'node%zu', when: 'abs(turnSpeed) > 2', exitTime: 0.5 },\n", i,
                (i + 3) % nodes);
    }
    fputs("] }\n", file);
    require(fclose(file) == 0, "out of memory");
    return text;
}

static ag_graph *load_generated(size_t nodes) {
    char *text = generate_graph(nodes);
    ag_graph *graph = load_text(text, NULL);
    free(text);
    return graph;
}

/* Each instance is in one of the graph's first `nodes`, at random. */
static bench_crowd *scatter_crowd(const bench_settings *settings, const ag_graph *graph, size_t nodes) {
    bench_crowd *crowd = crowd_create(&locomotion_game, graph, crowd_size(settings, CROWD));
    for (size_t i = 0; i < crowd->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "node%zu", (size_t)random_between(&crowd->random, 0, (float)nodes) % nodes);
        require(ag_play(crowd->instances[i], ag_find_node(graph, AG_BASE_LAYER, name), NULL) == AG_OK, "play failed");
    }
    play_and_count(crowd, ONE_SECOND); /* enters the nodes */
    const crowd_stats mean = play_and_count(crowd, ONE_SECOND);
    require(mean.events == 0 && mean.fading == 0 && mean.samples == 1, "an update left the fast path");
    return crowd;
}

void bench_fast_path(const bench_settings *settings) {
    static const char *const names[] = {"10 nodes", "10,000 nodes, 10 in use", "10,000 nodes, all in use"};
    ag_graph *small = load_generated(FEW_NODES), *large = load_generated(MANY_NODES);
    bench_crowd *crowds[] = {scatter_crowd(settings, small, FEW_NODES), scatter_crowd(settings, large, FEW_NODES),
                             scatter_crowd(settings, large, MANY_NODES)};
    contender many[COUNT(names)], singly[COUNT(names)];
    for (size_t i = 0; i < COUNT(names); i++) {
        many[i] = named(update_many(crowds[i], AG_ISA_BEST), "ag_update_many, %s", names[i]);
        singly[i] = named(update_singly(crowds[i], AG_ISA_BEST), "ag_update, %s", names[i]);
    }
    measure_and_print(settings, many, COUNT(many), names[0]);
    measure_and_print(settings, singly, COUNT(singly), names[0]);
    for (size_t i = 0; i < COUNT(names); i++) crowd_destroy(crowds[i]);
    ag_graph_destroy(small);
    ag_graph_destroy(large);
}

/* Calls `print` with the name and the text of each graph. */
static void for_each_graph(const bench_settings *settings,
                           void (*print)(const bench_settings *, const char *, char *)) {
    const char *const paths[] = {locomotion_game.path, platformer_game.path, hero_game.path, sprite_game.path, NULL};
    for (size_t i = 0; i < COUNT(paths); i++) {
        char *text = paths[i] ? read_file(paths[i]) : generate_graph(MANY_NODES);
        print(settings, paths[i] ? paths[i] : "10,000 nodes", text);
        free(text);
    }
}

static void print_memory(const bench_settings *settings, const char *name, char *text) {
    (void)settings;
    ag_graph *graph = load_text(text, NULL), *without_fades = load_text(text, &(ag_load_options){.max_playbacks = 1});
    ag_graph_info info;
    require(ag_describe_graph(graph, &info) == AG_OK, "cannot describe a graph");
    printf("  %-24s %9zu %16zu %10zu %12zu %14zu\n", name, ag_instance_size(graph), ag_instance_size(without_fades),
           info.bytes, ag_output_size(graph, 1, NULL), ag_output_size(graph, CHUNK, NULL));
    ag_graph_destroy(graph);
    ag_graph_destroy(without_fades);
}

void bench_memory(const bench_settings *settings) {
    printf("  %-24s %9s %16s %10s %12s %14s\n", "", "instance", "with 1 playback", "graph", "output for 1",
           "output for 256");
    for_each_graph(settings, print_memory);
}

static void run_load(void *text) { ag_graph_destroy(load_text(text, &(ag_load_options){.skip_checks = true})); }

static void print_load(const bench_settings *settings, const char *name, char *text) {
    contender load = {.run = run_load, .context = text, .items = 1};
    measure(&(bench_settings){.seconds = settings->seconds / 4, .smoke = settings->smoke}, &load, 1);
    printf("  %-24s %12zu %10.1f %10.1f\n", name, strlen(text), load.best / 1000, load.median / 1000);
}

void bench_load(const bench_settings *settings) {
    printf("  %-24s %12s %10s %10s\n", "", "text, bytes", "best us", "median us");
    for_each_graph(settings, print_load);
}
