/* Below the limits, memory grows in step with the text. */
#include "limits/caps.h"
#include "support/allocator.h"

#include <string.h>

TestSuite(growth, .init = cap_time);

typedef struct cost {
    size_t requests, total, peak, output, state;
} cost;

static size_t save_and_restore(ag_instance *instance) {
    size_t size;
    ag_instance_save(instance, NULL, 0, &size);
    void *state = malloc(size);
    cr_assert(!ag_instance_save(instance, state, size, &size));
    cr_assert(!ag_instance_restore(instance, state, size, NULL));
    free(state);
    return size;
}

static void play(const ag_graph *graph, cost *sum) {
    ag_instance *instance = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    cr_assert_eq(ag_update(instance, 1, output), AG_OK);
    sum->output = ag_output_size(graph, 64, NULL);
    sum->state = save_and_restore(instance);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

static cost cost_of(const growing_shape *shape, unsigned size) {
    char *text = write_shape(shape->pattern, size);
    ledger memory = {0};
    ag_report *report;
    ag_graph *graph =
        ag_graph_load_memory(text, strlen(text), &(ag_load_options){.allocator = ledger_allocator(&memory)}, &report);
    cr_assert_eq(!graph, !strcmp(shape->name, "errors"), "%s: %.300s", shape->name, ag_report_text(report));
    cost sum = {memory.requests, memory.total_bytes, memory.peak_bytes, 0, 0};
    if (graph) play(graph, &sum);
    ag_graph_destroy(graph);
    ag_report_destroy(report);
    free(text);
    return sum;
}

/* Arrays double, so 8 times the text may take up to 16 times the room. Growth with the square would take 64. */
#define expect_linear(field)                                                                                    \
    cr_expect(large.field <= 16 * small.field, "%s: " #field " goes from %zu to %zu", shape->name, small.field, \
              large.field)

Test(growth, is_linear_in_every_shape) {
    for (const growing_shape *shape = growing_shapes; shape < growing_shapes + COUNT(growing_shapes); shape++) {
        const unsigned size = IS_SANITIZED ? shape->size / 4 : shape->size;
        const cost small = cost_of(shape, size / 8), large = cost_of(shape, size);
        expect_linear(requests);
        expect_linear(total);
        expect_linear(peak);
        expect_linear(output);
        expect_linear(state);
    }
}
