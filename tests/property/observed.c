/* An update with an observer, as root motion uses, gives the same results as one without. */
#include "base/graph_limits.h"
#include "eval/interval.h"
#include "support/compare.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <math.h>

typedef struct interval_sums {
    ag_observer observer;
    double time, moved; /* the sum of weight times delta */
    unsigned intervals;
    bool fades;
} interval_sums;

static double moved_by(const ag_sample *samples, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += (double)samples[i].weight * fabs((double)samples[i].delta);
    return sum;
}

static void interval_ends(ag_observer *observer, ag_output *output, double time, bool is_last) {
    (void)is_last;
    interval_sums *it = (interval_sums *)observer;
    REQUIRE(time >= it->time);
    const ag_interval interval = ag_sample_interval(output, it->time, time);
    it->moved += moved_by(interval.samples, interval.count);
    it->fades |= ag_interval_fades(output);
    it->intervals++;
    it->time = time;
}

static void samples_suffice(ag_observer *observer, const ag_sample *samples, size_t count) {
    interval_sums *it = (interval_sums *)observer;
    it->moved += moved_by(samples, count);
    it->intervals++;
}

/* Returns whether the update was one interval with steady weights. Such an interval must cover the whole update. */
static bool compare_update(trial *running, ag_instance *const pair[2], ag_output *const outputs[2]) {
    dice same = running->random;
    give_random_input(&same, pair[0]);
    give_random_input(&running->random, pair[1]);
    const float dt = random_dt(&running->random);
    float layer_weights[AG_MAX_LAYERS];
    for (size_t i = 0; i < COUNT(layer_weights); i++) layer_weights[i] = 1;
    interval_sums seen = {.observer = {.interval_ends = interval_ends,
                                       .samples_suffice = samples_suffice,
                                       .samples_suffice_below = 1.0 / 50,
                                       .layer_weights = layer_weights}};
    REQUIRE(!ag_update(pair[0], dt, outputs[0]));
    REQUIRE(!ag_update_observed(pair[1], dt, outputs[1], &seen.observer));
    const char *difference = output_difference(outputs[0], 0, outputs[1], 0);
    if (!difference) difference = state_difference(pair[0], pair[1]);
    assert_trial(running, !difference, "an observed update differs in %s", difference);
    if (seen.intervals > 1 || seen.fades) return false;
    size_t count;
    const ag_sample *samples = ag_samples(outputs[0], 0, &count);
    const double moved = moved_by(samples, count);
    assert_trial(running, fabs(seen.moved - moved) <= 1e-3 * (1 + moved), "%g is not %g", seen.moved, moved);
    return true;
}

Test(observed, an_update_is_the_same_and_its_intervals_cover_it) {
    unsigned updates = 0, steady = 0;
    for (unsigned seed = first_seed(), end = end_costly_seed(300); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        ag_instance *const pair[] = {trial_instance(&running), trial_instance(&running)};
        ag_output *const outputs[] = {ag_output_create(running.graph, 1), ag_output_create(running.graph, 1)};
        for (unsigned frame = 0; frame < 60; frame++, updates++) steady += compare_update(&running, pair, outputs);
        for (size_t i = 0; i < COUNT(pair); i++) {
            ag_instance_destroy(pair[i]);
            ag_output_destroy(outputs[i]);
        }
        trial_end(&running);
    }
    cr_assert_gt(steady, updates / 4, "%u of %u were steady", steady, updates);
    cr_assert_lt(steady, updates - updates / 20, "%u of %u were steady", steady, updates);
}
