/* Runs baseline.h, and checks that the library does the same work. */
#include "crowd.h"
#include "walkers.h"

#include <baseline.h>
#include <stdlib.h>

typedef struct runner {
    walker *walkers;
    float *phases;
    size_t count;
    /* One spare, since baseline_update writes a sample before it knows whether to keep it. */
    baseline_sample samples[CHUNK * BASELINE_MOTIONS + 1];
    const baseline_sample *end;
} runner;

static runner *runner_create(size_t count) {
    baseline_init();
    runner *self = allocate(1, sizeof *self);
    self->walkers = allocate(count, sizeof(walker));
    self->phases = allocate(count, sizeof(float));
    self->count = count;
    return self;
}

static void runner_destroy(void *context) {
    runner *self = context;
    free(self->walkers);
    free(self->phases);
    free(self);
}

static void think(void *context, uint32_t frame) {
    runner *self = context;
    steer_walkers(self->walkers, self->count, frame);
}

/* The only call of baseline_update, which is therefore inlined; and the comparison checks the code that is timed. */
static void run(void *context) {
    runner *self = context;
    for (size_t first = 0; first < self->count; first += CHUNK) {
        baseline_sample *out = self->samples;
        for (size_t i = first, end = chunk_end(first, self->count); i < end; i++)
            out = baseline_update(&self->phases[i], self->walkers[i].speed, self->walkers[i].turn, DT, out);
        self->end = out;
        /* As if the game read the chunk's samples here, so that no store can be dropped. */
        __asm__ volatile("" : : "r"(out) : "memory");
    }
}

contender hand_written(size_t count) {
    const contender entrant = {
        .prepare = think, .run = run, .destroy = runner_destroy, .context = runner_create(count), .items = count};
    return named(entrant, "baseline.h, on locomotion");
}

/* The largest difference in a clip's weight, or in its time as a share of its loop, from a baseline of one walker. */
static double difference(const runner *theirs, const ag_graph *graph, const ag_output *output, size_t index) {
    static const char *const clips[BASELINE_MOTIONS] = {
        "idle", "walk", "run", "turn-left", "walk-left", "run-left", "turn-right", "walk-right", "run-right"};
    size_t count;
    const ag_sample *ours = ag_samples(output, index, &count);
    double largest = 0;
    for (uint32_t motion = 0; motion < BASELINE_MOTIONS; motion++) {
        const ag_clip clip = ag_find_clip(graph, clips[motion]);
        double weight = 0;
        for (const baseline_sample *sample = theirs->samples; sample < theirs->end; sample++)
            if (sample->clip == motion) weight = sample->weight;
        for (size_t i = 0; i < count; i++) {
            if (ours[i].clip != clip) continue;
            require(isfinite(ours[i].weight + ours[i].time), "a sample is not finite");
            weight -= ours[i].weight;
            largest = fmax(largest, fabs(remainder(ours[i].time / baseline_seconds[motion] - theirs->phases[0], 1)));
        }
        largest = fmax(largest, fabs(weight));
    }
    return largest;
}

/* Updates a batch, and a baseline of one walker for each instance. Returns the largest difference. */
static double compare_frame(bench_crowd *ours, ag_output *output, runner *const *theirs, uint32_t frame) {
    locomotion_game.think(ours, frame);
    require(locomotion_game.set(ours, 0, ours->count) == AG_OK, "a setter failed");
    require(ag_update_many(ours->instances, ours->count, DT, output) == AG_OK, "an update failed");
    double largest = 0;
    for (size_t i = 0; i < ours->count; i++) {
        *theirs[i]->walkers = ((const walker *)ours->players)[i];
        run(theirs[i]);
        largest = fmax(largest, difference(theirs[i], ours->graph, output, i));
    }
    return largest;
}

double compare_with_baseline(const ag_graph *graph, ag_isa isa) {
    enum { WALKERS = 64, FRAMES = 300 };
    bench_crowd *ours = crowd_create(&locomotion_game, graph, WALKERS);
    ag_output *output = ag_output_create_with(graph, WALKERS, &(ag_output_options){.isa = isa});
    runner *theirs[WALKERS];
    for (size_t i = 0; i < WALKERS; i++) {
        theirs[i] = runner_create(1);
        ag_instance_reset(ours->instances[i]);
    }

    double largest = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        largest = fmax(largest, compare_frame(ours, output, theirs, frame));
    require(largest < 1e-3, "the library and the baseline give different samples");

    for (size_t i = 0; i < WALKERS; i++) runner_destroy(theirs[i]);
    ag_output_destroy(output);
    crowd_destroy(ours);
    return largest;
}
