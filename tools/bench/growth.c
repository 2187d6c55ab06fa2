/* How loading with the search for warnings grows in each direction that a graph can. */
#include "sections.h"
#include "shapes.h"

#include <string.h>

static void run_load(void *text) {
    ag_report *report;
    ag_graph_destroy(ag_graph_load_memory(text, strlen(text), NULL, &report));
    ag_report_destroy(report);
}

static contender loading(const growing_shape *shape, unsigned size) {
    char *text = write_shape(shape->pattern, size);
    require(text, "out of memory");
    return (contender){.prepare = give_memory_back, .run = run_load, .destroy = free, .context = text, .items = 1};
}

void bench_growth(const bench_settings *settings) {
    const bench_settings each = {settings->seconds / 4, settings->smoke};
    printf("  %-20s %8s %12s %14s %8s\n", "best ms", "size", "an eighth", "the whole", "ratio");
    for (const growing_shape *shape = growing_shapes; shape < growing_shapes + COUNT(growing_shapes); shape++) {
        const unsigned size = settings->smoke ? shape->size / 32 : shape->size;
        contender runs[] = {loading(shape, size / 8), loading(shape, size)};
        race(&each, runs, COUNT(runs));
        printf("  %-20s %8u %12.1f %14.1f %8.1f\n", shape->name, size, runs[0].best / 1e6, runs[1].best / 1e6,
               runs[1].best / runs[0].best);
    }
}
