/* A crowd in the game's own memory, updated in batches on several threads. It ends up as it does on one thread. */
#include <animgraph/animgraph.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { CROWD = 4096, BATCH = 256, THREADS = 4, FRAMES = 60 };

/* Threads share the graph. Each has its own instances, and its own output. */
typedef struct job {
    const ag_graph *graph;
    ag_instance **instances;
    size_t first, end;
    double *walked; /* for each instance, the weighted clip time that it has played: a stand-in for root motion */
} job;

static void update_batch(const job *work, size_t first, int frame, ag_variable speed, ag_output *output) {
    for (size_t i = first; i < first + BATCH; i++)
        ag_set_float(work->instances[i], speed, (float)((i + (size_t)frame) % 100) / 100);

    if (ag_update_many(work->instances + first, BATCH, 1.0F / 60, output) != AG_OK) return;

    for (size_t i = 0; i < BATCH; i++) {
        size_t count;
        const ag_sample *samples = ag_samples(output, i, &count);
        for (size_t j = 0; j < count; j++) work->walked[first + i] += samples[j].weight * samples[j].delta;
    }
}

static void *run_job(void *argument) {
    const job *work = argument;
    const ag_variable speed = ag_find_variable(work->graph, "speed");
    ag_output *output = ag_output_create(work->graph, BATCH);
    for (int frame = 0; frame < FRAMES; frame++)
        for (size_t first = work->first; first < work->end; first += BATCH)
            update_batch(work, first, frame, speed, output);
    ag_output_destroy(output);
    return NULL;
}

static void run_on_threads(job whole, size_t thread_count) {
    pthread_t threads[THREADS];
    job jobs[THREADS];
    size_t started = 0;
    for (; started < thread_count; started++) {
        jobs[started] = whole;
        jobs[started].first = CROWD / thread_count * started;
        jobs[started].end = CROWD / thread_count * (started + 1);
        if (pthread_create(&threads[started], NULL, run_job, &jobs[started]) != 0) break;
    }
    for (size_t i = 0; i < started; i++) pthread_join(threads[i], NULL);
}

static void simulate(const ag_graph *graph, size_t thread_count, double *walked) {
    static ag_instance *instances[CROWD];
    const size_t size = ag_instance_size(graph);
    char *column = malloc(CROWD * size);
    if (!column) return;
    for (size_t i = 0; i < CROWD; i++) instances[i] = ag_instance_init(column + i * size, size, graph);

    run_on_threads((job){.graph = graph, .instances = instances, .walked = walked}, thread_count);
    free(column);
}

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/locomotion.json", NULL, NULL);
    if (!graph) {
        fputs("Cannot load graphs/locomotion.json.\n", stderr);
        return 1;
    }
    static double on_one[CROWD], on_several[CROWD];
    simulate(graph, 1, on_one);
    simulate(graph, THREADS, on_several);
    ag_graph_destroy(graph);

    int same = 0;
    for (int i = 0; i < CROWD; i++) same += on_one[i] > 0 && on_one[i] == on_several[i];
    printf("%d of %d characters moved exactly as far on %d threads as on one.\n", same, CROWD, THREADS);
    return same == CROWD ? 0 : 1;
}
