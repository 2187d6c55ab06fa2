/* Once the instances and the output exist, no call on them allocates memory. */
#include "support/allocator.h"
#include "support/random_play.h"

#include <animgraph/debug.h>

enum { UPDATES = 100000, CROWD = 5 };

static void update(dice *random, ag_instance **instances, ag_output *output) {
    float dts[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        give_random_input(random, instances[i]);
        dts[i] = random_dt(random);
    }
    switch (roll_below(random, 3)) {
    case 0: REQUIRE(ag_update(instances[0], dts[0], output) == AG_OK); break;
    case 1: REQUIRE(ag_update_many(instances, CROWD, dts[0], output) == AG_OK); break;
    default: REQUIRE(ag_update_each(instances, CROWD, dts, output) == AG_OK); break;
    }
}

static void save_copy_and_reset(ag_instance **instances, ag_output *output) {
    char state[8192];
    size_t size = 0;
    REQUIRE(ag_resample(instances[0], output) == AG_OK);
    REQUIRE(ag_instance_save(instances[0], state, sizeof state, &size) == AG_OK);
    REQUIRE(ag_instance_pack(instances[0], instances[1], state, sizeof state, &size) == AG_OK);
    REQUIRE(ag_instance_unpack(instances[1], instances[1], state, size) == AG_OK);
    REQUIRE(ag_instance_copy(instances[1], instances[0]) == AG_OK);
    REQUIRE(ag_instance_reset(instances[0]) == AG_OK);
}

/* Returns the number of transitions that the first instance took. */
static size_t run(ag_instance **instances, ag_output *output) {
    dice random = {1};
    size_t transitions = 0;
    for (unsigned i = 0; i < UPDATES; i++) {
        update(&random, instances, output);
        size_t steps = 0;
        ag_trace(output, 0, &steps);
        transitions += steps;
        if (i % 100 == 0) save_copy_and_reset(instances, output);
    }
    return transitions;
}

int main(void) {
    ledger memory = {0};
    const ag_load_options options = {.allocator = ledger_allocator(&memory)};
    ag_graph *graph = ag_graph_load_file("graphs/hero.json", &options, NULL);
    REQUIRE(graph);
    const size_t after_load = memory.requests;
    ag_instance *instances[CROWD];
    for (size_t i = 0; i < CROWD; i++) instances[i] = ag_instance_create(graph);
    ag_output *output = ag_output_create_with(graph, CROWD, &(ag_output_options){.max_trace = 8});
    const size_t before = memory.requests;
    REQUIRE(before > after_load);

    const size_t transitions = run(instances, output);
    printf("%zu allocations in %d updates, with %zu transitions\n", memory.requests - before, UPDATES, transitions);
    REQUIRE(memory.requests == before);
    REQUIRE(transitions > UPDATES / 100);

    ag_output_destroy(output);
    for (size_t i = 0; i < CROWD; i++) ag_instance_destroy(instances[i]);
    ag_graph_destroy(graph);
    REQUIRE(memory.live_blocks == 0);
    return EXIT_SUCCESS;
}
