/* Threads that work on ranges of one crowd get what one thread gets, wherever the ranges meet. Criterion cannot run
 * under TSan. */
#include "support/compare.h"
#include "support/random_play.h"

#include <animgraph/crowd.h>
#include <animgraph/debug.h>
#include <pthread.h>

enum { MEMBERS = 420, FRAMES = 120 };

/* These fall within a vector, on a vector's edge and on a tile's, and one range has a single member. */
static const size_t edges[] = {0, 3, 4, 37, 48, 128, 131, 250, MEMBERS};
enum { RANGES = COUNT(edges) - 1 };

typedef struct job {
    ag_crowd *crowd;
    ag_isa isa;
    size_t first, count;
    dice random;
    uint64_t digest;
} job;

static ag_status set_variable(job *task, ag_variable id) {
    float floats[MEMBERS];
    int32_t ints[MEMBERS];
    bool bools[MEMBERS];
    for (size_t i = 0; i < task->count; i++) {
        floats[i] = (float)roll_between(&task->random, -1, 3);
        ints[i] = (int32_t)roll_below(&task->random, 100);
        bools[i] = roll_percent(&task->random, 20);
    }
    ag_variable_info variable;
    REQUIRE(ag_describe_variable(ag_crowd_graph(task->crowd), id, &variable) == AG_OK);
    switch (variable.type) {
    case AG_TYPE_FLOAT: return ag_crowd_set_floats(task->crowd, id, task->first, task->count, floats);
    case AG_TYPE_INT: return ag_crowd_set_ints(task->crowd, id, task->first, task->count, ints);
    case AG_TYPE_BOOL: return ag_crowd_set_bools(task->crowd, id, task->first, task->count, bools);
    default: return ag_crowd_fire(task->crowd, id, task->first, task->count, bools);
    }
}

/* Some of these calls are refused, which is the same on any thread. */
static void direct_member(job *task, size_t index, ag_instance *spare) {
    const ag_graph *graph = ag_crowd_graph(task->crowd);
    ag_crowd_play(task->crowd, index, roll_below(&task->random, ag_node_count(graph)),
                  &(ag_play_options){.fade = 0.2F});
    ag_crowd_set_variant(task->crowd, index, roll_percent(&task->random, 50) ? 0 : AG_NO_VARIANT, 0.1F);
    REQUIRE(ag_crowd_get_instance(task->crowd, index, spare) == AG_OK);
    give_random_input(&task->random, spare);
    REQUIRE(ag_crowd_set_instance(task->crowd, index, spare) == AG_OK);
    task->digest = digest_number(task->digest, ag_current_node(ag_crowd_member(task->crowd, index), AG_BASE_LAYER));
}

static void *work(void *argument) {
    job *task = argument;
    const ag_graph *graph = ag_crowd_graph(task->crowd);
    ag_output *output = ag_output_create_with(graph, task->count, &(ag_output_options){.isa = task->isa});
    ag_instance *spare = ag_instance_create(graph);
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        REQUIRE(set_variable(task, roll_below(&task->random, ag_variable_count(graph))) == AG_OK);
        direct_member(task, task->first + roll_below(&task->random, task->count), spare);
        REQUIRE(ag_crowd_update(task->crowd, task->first, task->count, 1.0F / 60, output) == AG_OK);
        for (size_t i = 0; i < task->count; i++) task->digest = digest_output(task->digest, output, i);
    }
    ag_instance_destroy(spare);
    ag_output_destroy(output);
    return NULL;
}

static void check_graph(const char *path, ag_isa isa) {
    ag_graph *graph = ag_graph_load_file(path, NULL, NULL);
    ag_crowd *shared = ag_crowd_create(graph, MEMBERS), *own = ag_crowd_create(graph, MEMBERS);
    REQUIRE(shared && own);
    job together[RANGES];
    pthread_t threads[RANGES];
    for (size_t i = 0; i < RANGES; i++) {
        together[i] = (job){shared, isa, edges[i], edges[i + 1] - edges[i], {i}, 0};
        REQUIRE(pthread_create(&threads[i], NULL, work, &together[i]) == 0);
    }
    for (size_t i = 0; i < RANGES; i++) {
        job alone = {own, isa, edges[i], edges[i + 1] - edges[i], {i}, 0};
        work(&alone);
        REQUIRE(pthread_join(threads[i], NULL) == 0);
        REQUIRE(together[i].digest == alone.digest);
    }
    for (size_t i = 0; i < MEMBERS; i++)
        REQUIRE(!state_difference(ag_crowd_member(shared, i), ag_crowd_member(own, i)));
    ag_crowd_destroy(shared);
    ag_crowd_destroy(own);
    ag_graph_destroy(graph);
}

int main(void) {
    check_graph("graphs/hero.json", AG_ISA_BEST);
    check_graph("graphs/locomotion.json", AG_ISA_BEST);
    check_graph("graphs/hero.json", ag_isa_available(AG_ISA_SSE2) ? AG_ISA_SSE2 : AG_ISA_PORTABLE);
    printf("%d threads on one crowd gave the same bits as one\n", RANGES);
    return EXIT_SUCCESS;
}
