/* Threads that share graphs, and load others at once, get what one thread gets. Criterion cannot run under TSan. */
#include "support/compare.h"
#include "support/golden.h"
#include "support/random_play.h"
#include "support/trial.h"

#include <pthread.h>

enum { THREADS = 4, CROWD = 21, FRAMES = 150, LOADS = 12 };

typedef struct job {
    const ag_graph *hero, *random_graph;
    unsigned seed;
    uint64_t digest;
} job;

/* Saving, restoring and explaining read the graph's names, which updates never touch. */
static uint64_t inspect(uint64_t digest, ag_instance *instance) {
    buffer state = saved_state(instance);
    REQUIRE(ag_instance_restore(instance, state.bytes, state.size, NULL) == AG_OK);
    buffer_free(&state);
    ag_explanation *explanation = ag_explain(instance, AG_BASE_LAYER);
    REQUIRE(explanation);
    digest = digest_text(digest, ag_explanation_text(explanation));
    ag_explanation_destroy(explanation);
    return digest;
}

static uint64_t run_crowd(uint64_t digest, const ag_graph *graph, dice random, unsigned frames) {
    ag_instance *instances[CROWD];
    for (size_t i = 0; i < CROWD; i++) instances[i] = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, CROWD);
    for (unsigned frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < CROWD; i++) give_random_input(&random, instances[i]);
        REQUIRE(ag_update_many(instances, CROWD, random_dt(&random), output) == AG_OK);
        for (size_t i = 0; i < CROWD; i++) digest = digest_output(digest, output, i);
        digest = inspect(digest, instances[frame % CROWD]);
    }
    ag_output_destroy(output);
    for (size_t i = 0; i < CROWD; i++) ag_instance_destroy(instances[i]);
    return digest;
}

static uint64_t load_half(uint64_t digest, const buffer *text) {
    ag_report *report = NULL;
    REQUIRE(!ag_graph_load_memory(text->bytes, text->size / 2, NULL, &report));
    digest = digest_text(digest, ag_report_text(report));
    ag_report_destroy(report);
    return digest;
}

static void *work(void *argument) {
    job *task = argument;
    for (unsigned i = 0; i < LOADS; i++) {
        trial own = trial_start(task->seed * LOADS + i, WITH_EVERYTHING);
        task->digest = run_crowd(load_half(task->digest, &own.text), own.graph, own.random, 5);
        trial_end(&own);
    }
    task->digest = digest_number(task->digest, golden_poses(task->seed, AG_ISA_BEST));
    task->digest = run_crowd(task->digest, task->hero, (dice){task->seed}, FRAMES);
    task->digest = run_crowd(task->digest, task->random_graph, (dice){task->seed}, FRAMES);
    return NULL;
}

int main(void) {
    ag_graph *hero = ag_graph_load_file("graphs/hero.json", NULL, NULL);
    REQUIRE(hero);
    trial shared = trial_start(first_seed(), WITH_EVERYTHING);
    job together[THREADS], alone[THREADS];
    for (unsigned i = 0; i < THREADS; i++) together[i] = alone[i] = (job){hero, shared.graph, shared.seed + i, 0};

    /* The threads go first, so that anything set up on first use is set up under contention. */
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) REQUIRE(pthread_create(&threads[i], NULL, work, &together[i]) == 0);
    for (size_t i = 0; i < THREADS; i++) REQUIRE(pthread_join(threads[i], NULL) == 0);
    for (size_t i = 0; i < THREADS; i++) {
        work(&alone[i]);
        REQUIRE(together[i].digest == alone[i].digest);
    }
    REQUIRE(alone[0].digest != alone[1].digest);

    printf("%d threads gave the same bits as one\n", THREADS);
    trial_end(&shared);
    ag_graph_destroy(hero);
    return EXIT_SUCCESS;
}
