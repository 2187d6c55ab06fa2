/* The load option `max_playbacks` never changes which transitions are taken, nor when. */
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <math.h>

static bool take_the_same_steps(ag_output *const outputs[2]) {
    size_t counts[2];
    const ag_step *a = ag_trace(outputs[0], 0, &counts[0]), *b = ag_trace(outputs[1], 0, &counts[1]);
    bool are_alike = counts[0] == counts[1];
    for (size_t i = 0; are_alike && i < counts[0]; i++)
        are_alike = a[i].kind == b[i].kind && a[i].transition == b[i].transition && a[i].to == b[i].to &&
                    fabsf(a[i].time - b[i].time) < 2e-5F;
    return are_alike;
}

static bool shows_one_playback_in_each_layer(const ag_output *output) {
    size_t count;
    const ag_sample *samples = ag_samples(output, 0, &count);
    for (size_t i = 1; i < count; i++)
        if (samples[i].layer == samples[i - 1].layer && samples[i].playback != samples[i - 1].playback) return false;
    return true;
}

/* Returns whether the option made the instance smaller. */
static bool check_trial(trial *running, uint32_t max_playbacks) {
    const ag_load_options options = {.max_playbacks = max_playbacks};
    ag_graph *limited = ag_graph_load_memory(running->text.bytes, running->text.size, &options, NULL);
    ag_graph_destroy(running->graph); /* a trial may come with a limit of its own */
    trial_load(running, NULL);
    const ag_output_options tracing = {.max_trace = 64};
    ag_instance *instances[] = {trial_instance(running), ag_instance_create(limited)};
    ag_output *outputs[] = {trial_output(running, 1, tracing), ag_output_create_with(limited, 1, &tracing)};
    for (unsigned frame = 0; frame < 100; frame++) {
        dice same = running->random;
        give_random_input(&same, instances[0]);
        give_random_input(&running->random, instances[1]);
        const float dt = random_dt(&running->random);
        REQUIRE(!ag_update(instances[0], dt, outputs[0]));
        REQUIRE(!ag_update(instances[1], dt, outputs[1]));
        assert_trial(running, take_the_same_steps(outputs), "frame %u differs with %u playbacks", frame, max_playbacks);
        assert_trial(running, max_playbacks > 1 || shows_one_playback_in_each_layer(outputs[1]),
                     "a fade shows two playbacks");
    }
    const bool is_smaller = ag_instance_size(limited) < ag_instance_size(running->graph);
    for (size_t i = 0; i < 2; i++) {
        ag_output_destroy(outputs[i]);
        ag_instance_destroy(instances[i]);
    }
    ag_graph_destroy(limited);
    return is_smaller;
}

Test(playbacks, fewer_take_the_same_transitions) {
    unsigned smaller = 0;
    for (unsigned seed = first_seed(), end = end_costly_seed(800); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        smaller += check_trial(&running, 1 + seed % 3);
        trial_end(&running);
    }
    cr_assert_gt(smaller, 0);
}
