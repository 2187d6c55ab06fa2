/* Times loading with the search for warnings, as graphs of many shapes grow. */
#include "sections.h"
#include "shapes.h"

#include <malloc.h>
#include <string.h>

enum { FEW_NODES = 1000, MANY_NODES = 10000, NODES_PER_GROUP = 10 };

/* Each of these three shapes is hard for another part of the search. In a ladder, every step looks as if it could be
 * part of an instant loop, but none is. */
static void write_ladder(FILE *file, size_t i, size_t nodes) {
    if (i + 1 == nodes) return;
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'speed > %zu', duration: 0.1 },\n", i, i + 1, i);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'speed <= %zu', duration: 0.1 },\n", i + 1, i, i);
}

/* There is a transition from `any` to each node, so every node has all of those as candidates. */
static void write_switch(FILE *file, size_t i, size_t nodes) {
    fprintf(file, "{ from: 'any', to: 'n%zu', when: 'state == %zu' },\n", i, i);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', exitTime: 1 },\n", i, (i + 1) % nodes);
}

/* This is like a game's graph. It has groups of moves, with triggers, windows, thresholds and exit times. */
static void write_moves(FILE *file, size_t i, size_t nodes) {
    const size_t first = i - i % NODES_PER_GROUP, next = first + (i + 1) % NODES_PER_GROUP;
    if (i == first) {
        fprintf(file, "{ from: 'any', to: 'n%zu', when: 'hit && state == %zu' },\n", i, i / NODES_PER_GROUP);
        fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'grounded && abs(speed) > 0.5 && speed < 1' },\n", i, next);
        fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: '!grounded || abs(speed) < 0.25' },\n", next, i);
    }
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'attack', exitTime: 0.4, until: 0.8 },\n", i, next);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', when: 'speed > 2 && grounded', exitTime: 0.5 },\n", i,
            (i * 7 + 3) % nodes);
    fprintf(file, "{ from: 'n%zu', to: 'n%zu', exitTime: 1 },\n", i, first);
}

typedef struct graph_shape {
    const char *name;
    void (*write)(FILE *file, size_t node, size_t nodes);
} graph_shape;

typedef struct load_job {
    char *text;
    size_t size;
    bool skip_checks, may_report; /* unless it may, any diagnostic stops the benchmark */
} load_job;

static load_job generate(const graph_shape *shape, size_t nodes) {
    load_job made = {0};
    FILE *file = open_memstream(&made.text, &made.size);
    require(file, "out of memory");
    fputs("{ allow: 'unused-variable', variables: { speed: 0, state: { type: 'int' }, grounded: true, hit: 'trigger',\n"
          "attack: 'trigger' }, nodes: {\n",
          file);
    for (size_t i = 0; i < nodes; i++) fprintf(file, "n%zu: { motion: 'clip%zu' },\n", i, i);
    fputs("}, transitions: [\n", file);
    for (size_t i = 0; i < nodes; i++) shape->write(file, i, nodes);
    fputs("] }\n", file);
    require(fclose(file) == 0, "out of memory");
    return made;
}

static void run_load(void *context) {
    const load_job *job = context;
    ag_report *report;
    ag_graph_destroy(
        ag_graph_load_memory(job->text, job->size, &(ag_load_options){.skip_checks = job->skip_checks}, &report));
    if (!job->may_report) require(!*ag_report_text(report), ag_report_text(report));
    ag_report_destroy(report);
}

/* Returns free memory to the system, so that a load touches new pages, as it does in a run of the command. Otherwise
 * a small graph would gain from fitting in what malloc has kept. */
static void trim_heap(void *context, uint32_t frame) {
    (void)context, (void)frame;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static contender loading(load_job *job) {
    return (contender){.prepare = trim_heap, .run = run_load, .context = job, .items = 1};
}

static void print_shape(const bench_settings *settings, const graph_shape *shape) {
    const size_t scale = settings->smoke ? 10 : 1;
    load_job small = generate(shape, FEW_NODES / scale), large = generate(shape, MANY_NODES / scale);
    load_job unchecked = {large.text, large.size, .skip_checks = true};
    contender runs[] = {loading(&small), loading(&large), loading(&unchecked)};
    measure(settings, runs, COUNT(runs));
    printf("  %-12s %12.1f %14.1f %8.1f %18.1f\n", shape->name, runs[0].best / 1e6, runs[1].best / 1e6,
           runs[1].best / runs[0].best, runs[2].best / 1e6);
    free(small.text);
    free(large.text);
}

void bench_validate(const bench_settings *settings) {
    static const graph_shape shapes[] = {{"moves", write_moves}, {"ladder", write_ladder}, {"switch", write_switch}};
    printf("  %-12s %12s %14s %8s %18s\n", "best ms", "1,000 nodes", "10,000 nodes", "ratio", "without the search");
    for (size_t i = 0; i < COUNT(shapes); i++) print_shape(settings, &shapes[i]);
}

static load_job grow(const growing_shape *shape, unsigned size) {
    char *text = write_shape(shape->pattern, size);
    require(text, "out of memory");
    return (load_job){text, strlen(text), .may_report = true};
}

void bench_growth(const bench_settings *settings) {
    const bench_settings each = {.seconds = settings->seconds / 4, .smoke = settings->smoke};
    printf("  %-20s %8s %12s %14s %8s\n", "best ms", "size", "an eighth", "the whole", "ratio");
    for (const growing_shape *shape = growing_shapes; shape < growing_shapes + COUNT(growing_shapes); shape++) {
        const unsigned size = settings->smoke ? shape->size / 32 : shape->size;
        load_job small = grow(shape, size / 8), large = grow(shape, size);
        contender runs[] = {loading(&small), loading(&large)};
        measure(&each, runs, COUNT(runs));
        printf("  %-20s %8u %12.1f %14.1f %8.1f\n", shape->name, size, runs[0].best / 1e6, runs[1].best / 1e6,
               runs[1].best / runs[0].best);
        free(small.text);
        free(large.text);
    }
}
