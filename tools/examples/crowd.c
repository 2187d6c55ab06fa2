/* A crowd whose ranges are updated on several threads. It ends up as it does on one thread. */
#include <animgraph/crowd.h>
#include <pthread.h>
#include <stdio.h>

enum { MEMBERS = 4096, CHUNK = 256, THREADS = 4, FRAMES = 60 };

/* Threads share the crowd. Each has its own range of members, and its own output. */
typedef struct job {
    ag_crowd *crowd;
    size_t first, end;
    double *walked; /* for each member, the weighted clip time that it has played: a stand-in for root motion */
} job;

static void update_chunk(const job *work, size_t first, int frame, ag_variable speed, ag_output *output) {
    float speeds[CHUNK];
    for (size_t i = 0; i < CHUNK; i++) speeds[i] = (float)((first + i + (size_t)frame) % 100) / 100;

    ag_crowd_set_floats(work->crowd, speed, first, CHUNK, speeds);
    if (ag_crowd_update(work->crowd, first, CHUNK, 1.0F / 60, output) != AG_OK) return;

    for (size_t i = 0; i < CHUNK; i++) {
        size_t count;
        const ag_sample *samples = ag_samples(output, i, &count);
        for (size_t j = 0; j < count; j++) work->walked[first + i] += samples[j].weight * samples[j].delta;
    }
}

static void *run_job(void *argument) {
    const job *work = argument;
    const ag_graph *graph = ag_crowd_graph(work->crowd);
    const ag_variable speed = ag_find_variable(graph, "speed");
    ag_output *output = ag_output_create(graph, CHUNK);
    for (int frame = 0; frame < FRAMES; frame++)
        for (size_t first = work->first; first < work->end; first += CHUNK)
            update_chunk(work, first, frame, speed, output);
    ag_output_destroy(output);
    return NULL;
}

static void run_on_threads(job whole, size_t thread_count) {
    pthread_t threads[THREADS];
    job jobs[THREADS];
    size_t started = 0;
    for (; started < thread_count; started++) {
        jobs[started] = whole;
        jobs[started].first = MEMBERS / thread_count * started;
        jobs[started].end = MEMBERS / thread_count * (started + 1);
        if (pthread_create(&threads[started], NULL, run_job, &jobs[started]) != 0) break;
    }
    for (size_t i = 0; i < started; i++) pthread_join(threads[i], NULL);
}

static void simulate(const ag_graph *graph, size_t thread_count, double *walked) {
    ag_crowd *crowd = ag_crowd_create(graph, MEMBERS);
    if (crowd) run_on_threads((job){.crowd = crowd, .walked = walked}, thread_count);
    ag_crowd_destroy(crowd);
}

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/locomotion.json", NULL, NULL);
    if (!graph) {
        fputs("Cannot load graphs/locomotion.json.\n", stderr);
        return 1;
    }
    static double on_one[MEMBERS], on_several[MEMBERS];
    simulate(graph, 1, on_one);
    simulate(graph, THREADS, on_several);
    ag_graph_destroy(graph);

    int same = 0;
    for (int i = 0; i < MEMBERS; i++) same += on_one[i] > 0 && on_one[i] == on_several[i];
    printf("%d of %d characters moved exactly as far on %d threads as on one.\n", same, MEMBERS, THREADS);
    return same == MEMBERS ? 0 : 1;
}
