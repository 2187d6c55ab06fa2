/* Two crowds, updated one after the other or on two threads. The second is awake when a frame starts, as a
 * job system's worker is, so that the system's time to wake it is not counted. */
#define _GNU_SOURCE
#include "sections.h"
#include "walkers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>

typedef enum worker_state { ASLEEP, AWAKE, WORKING } worker_state;

typedef struct pair {
    contender halves[2];
    pthread_barrier_t barrier;
    atomic_int worker; /* its worker_state */
    uint32_t frame;
    bool done;
} pair;

static void think_half(const pair *self, uint32_t half, uint32_t frame) {
    self->halves[half].prepare(self->halves[half].context, 2 * frame + half);
}

static void think(void *context, uint32_t frame) {
    think_half(context, 0, frame);
    think_half(context, 1, frame);
}

static void run_half(const pair *self, int half) { self->halves[half].run(self->halves[half].context); }

static void run_in_turn(void *context) {
    run_half(context, 0);
    run_half(context, 1);
}

static void wait_for(pair *self, worker_state awaited) {
    while (atomic_load(&self->worker) != (int)awaited) sched_yield();
}

/* Each thread works out its own inputs, so that they lie in its own cache as they do with one thread. */
static void think_and_wake(void *context, uint32_t frame) {
    pair *self = context;
    self->frame = frame;
    pthread_barrier_wait(&self->barrier);
    think_half(self, 0, frame);
    wait_for(self, AWAKE);
}

static void run_together(void *context) {
    pair *self = context;
    atomic_store(&self->worker, WORKING);
    run_half(self, 0);
    wait_for(self, ASLEEP);
}

static void *work(void *context) {
    pair *self = context;
    for (;;) {
        pthread_barrier_wait(&self->barrier);
        if (self->done) return NULL;
        think_half(self, 1, self->frame);
        atomic_store(&self->worker, AWAKE);
        wait_for(self, WORKING);
        run_half(self, 1);
        atomic_store(&self->worker, ASLEEP);
    }
}

/* Gives the two threads different cores, as a job system does. Left alone, Linux often wakes a thread on the core of
 * the one that wakes it, and they take turns. */
static void pin_to_cores(pthread_t worker, const cpu_set_t *allowed) {
    if (CPU_COUNT(allowed) < 2) return;
    cpu_set_t halves[2] = {*allowed, *allowed};
    int seen = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, allowed)) CPU_CLR(core, &halves[2 * seen++ / CPU_COUNT(allowed)]);
    pthread_setaffinity_np(pthread_self(), sizeof(cpu_set_t), &halves[0]);
    pthread_setaffinity_np(worker, sizeof(cpu_set_t), &halves[1]);
}

static void bench_pair(const bench_settings *settings, const char *name, contender first, contender second) {
    pair self = {.halves = {first, second}};
    pthread_t worker;
    require(pthread_barrier_init(&self.barrier, NULL, 2) == 0 && pthread_create(&worker, NULL, work, &self) == 0,
            "cannot start a thread");
    cpu_set_t allowed = {0};
    pthread_getaffinity_np(pthread_self(), sizeof allowed, &allowed);
    pin_to_cores(worker, &allowed);

    const size_t items = first.items + second.items;
    contender contenders[] = {
        {.prepare = think, .run = run_in_turn, .context = &self, .items = items, .wall_clock = true},
        {.prepare = think_and_wake, .run = run_together, .context = &self, .items = items, .wall_clock = true}};
    measure(settings, contenders, COUNT(contenders));
    printf("  %-12s %9.1f %9.1f   %9.1f %9.1f   %9.2f %9.2f\n", name, contenders[0].best, contenders[0].median,
           contenders[1].best, contenders[1].median, contenders[0].best / contenders[1].best,
           contenders[0].median / contenders[1].median);

    self.done = true;
    pthread_barrier_wait(&self.barrier);
    pthread_join(worker, NULL);
    pthread_setaffinity_np(pthread_self(), sizeof allowed, &allowed);
    pthread_barrier_destroy(&self.barrier);
    first.destroy(first.context);
    second.destroy(second.context);
}

static void measure_game(const bench_settings *settings, const char *name, const bench_game *game) {
    ag_graph *graph = load_file(game->path);
    bench_crowd *first = crowd_create_with_members(game, graph, crowd_size(settings, CROWD));
    bench_crowd *second = crowd_create_with_members(game, graph, first->count);
    second->random++; /* so that they do not play alike */
    bench_pair(settings, name, update_many(first, AG_ISA_BEST), update_many(second, AG_ISA_BEST));
    crowd_destroy(first);
    crowd_destroy(second);
    ag_graph_destroy(graph);
}

void bench_threads(const bench_settings *settings) {
    const size_t count = crowd_size(settings, CROWD);
    printf("  %-12s %19s   %19s   %19s\n", "", "one thread, ns", "two threads, ns", "throughput, times");
    printf("  %-12s %9s %9s   %9s %9s   %9s %9s\n", "", "best", "median", "best", "median", "best", "median");
    bench_pair(settings, "baseline.h", hand_written(count), hand_written(count));
    measure_game(settings, "locomotion", &locomotion_game);
    measure_game(settings, "heroes", &hero_game);
    printf("  Wall-clock time, for two crowds of %zu.\n"
           "  The baseline shares nothing, so it shows what this machine's second core gives.\n",
           count);
}
