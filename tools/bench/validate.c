/* How the search for warnings grows with a graph. Each shape is hard for another part of it. None may give a
 * warning, so none is left unchecked. */
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>

enum { FEW_NODES = 1000, MANY_NODES = 10000, GROUP = 10 };

/* Every step could be part of an instant loop, and none is. */
static void write_ladder(FILE *file, size_t i, size_t nodes) {
    if (i + 1 == nodes) return;
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'speed > %zu', duration: 0.1 },\n", i, i + 1, i);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'speed <= %zu', duration: 0.1 },\n", i + 1, i, i);
}

/* Every node has all the others' transitions as its candidates. */
static void write_switch(FILE *file, size_t i, size_t nodes) {
    fprintf(file, "{ from: 'any', to: 'n%zu', when: 'state == %zu' },\n", i, i);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', exitTime: 1 },\n", i, (i + 1) % nodes);
}

/* As a game has them: groups of moves, with triggers, windows, thresholds and exit times. */
static void write_moves(FILE *file, size_t i, size_t nodes) {
    const size_t first = i - i % GROUP, next = first + (i + 1) % GROUP;
    if (i == first) {
        fprintf(file, "{ from: 'any', to: 'n%zu', when: 'hit && state == %zu' },\n", i, i / GROUP);
        fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'grounded && abs(speed) > 0.5 && speed < 1' },\n", i, next);
        fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: '!grounded || abs(speed) < 0.25' },\n", next, i);
    }
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'attack', exitTime: 0.4, until: 0.8 },\n", i, next);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'speed > 2 && grounded', exitTime: 0.5 },\n", i,
            (i * 7 + 3) % nodes);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', exitTime: 1 },\n", i, first);
}

typedef struct shape {
    const char *name;
    void (*write)(FILE *file, size_t node, size_t nodes);
} shape;

typedef struct job {
    char *text;
    size_t size;
    bool skip_checks;
} job;

static job generate(const shape *it, size_t nodes) {
    job made = {0};
    FILE *file = open_memstream(&made.text, &made.size);
    require(file, "out of memory");
    fputs("{ allow: 'unused-variable', variables: { speed: 0, state: { type: 'int' }, grounded: true, hit: 'trigger',\n"
          "attack: 'trigger' }, nodes: {\n",
          file);
    for (size_t i = 0; i < nodes; i++) fprintf(file, "n%zu: { motion: 'clip%zu' },\n", i, i);
    fputs("}, transitions: [\n", file);
    for (size_t i = 0; i < nodes; i++) it->write(file, i, nodes);
    fputs("] }\n", file);
    require(fclose(file) == 0, "out of memory");
    return made;
}

static void run_validate(void *context) {
    const job *it = context;
    ag_report *report;
    ag_graph_destroy(
        ag_graph_load_memory(it->text, it->size, &(ag_load_options){.skip_checks = it->skip_checks}, &report));
    require(!*ag_report_text(report), ag_report_text(report));
    ag_report_destroy(report);
}

static void print_shape(const bench_settings *settings, const shape *it) {
    const size_t scale = settings->smoke ? 10 : 1;
    job jobs[] = {generate(it, FEW_NODES / scale), generate(it, MANY_NODES / scale), {0}};
    jobs[2] = (job){jobs[1].text, jobs[1].size, true};
    contender runs[COUNT(jobs)];
    for (size_t i = 0; i < COUNT(jobs); i++)
        runs[i] = (contender){.prepare = give_memory_back, .run = run_validate, .context = &jobs[i], .items = 1};
    race(settings, runs, COUNT(runs));
    printf("  %-12s %12.1f %14.1f %8.1f %18.1f\n", it->name, runs[0].best / 1e6, runs[1].best / 1e6,
           runs[1].best / runs[0].best, runs[2].best / 1e6);
    free(jobs[0].text);
    free(jobs[1].text);
}

void bench_validate(const bench_settings *settings) {
    static const shape shapes[] = {{"moves", write_moves}, {"ladder", write_ladder}, {"switch", write_switch}};
    printf("  %-12s %12s %14s %8s %18s\n", "best ms", "1,000 nodes", "10,000 nodes", "ratio", "without the search");
    for (size_t i = 0; i < COUNT(shapes); i++) print_shape(settings, &shapes[i]);
}
