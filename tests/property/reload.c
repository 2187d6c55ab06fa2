/* A saved state can be restored into any other random graph. Random graphs share their names and little else, so
 * each is a drastic edit of the one before. */
#include "support/compare.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <math.h>

static void check_samples(const trial *edited, const ag_instance *instance, const ag_output *output) {
    size_t count = 0;
    double total = 0;
    for (const ag_sample *it = ag_samples(output, 0, &count); count--; it++) {
        ag_clip_info clip;
        REQUIRE(ag_describe_clip(edited->graph, it->clip, &clip) == AG_OK);
        assert_trial(edited, it->weight > 0, "%s weighs %g", clip.name, (double)it->weight);
        assert_trial(edited, it->time >= 0, "%s is at %g", clip.name, (double)it->time);
        assert_trial(edited, it->time <= clip.duration, "%s is at %g, past its end", clip.name, (double)it->time);
        assert_trial(edited, isfinite(it->delta), "%s has a delta of %g", clip.name, (double)it->delta);
        if (clip.frame_count) {
            ag_sprite sprite;
            REQUIRE(ag_sample_sprite(instance, it, &sprite) == AG_OK);
            assert_trial(edited, sprite.opacity >= 0, "an opacity of %g", (double)sprite.opacity);
            assert_trial(edited, sprite.opacity <= 1, "an opacity of %g", (double)sprite.opacity);
        }

        if (it->layer == AG_BASE_LAYER) total += (double)it->weight;
    }
    assert_trial(edited, total < 1 + 1e-5, "a sum of %.9g", total);
}

/* Restores `state` unless it is empty, plays on, and replaces it with the new state. */
static void take_over(trial *edited, buffer *state) {
    ag_instance *instance = trial_instance(edited);
    ag_output *output = trial_output(edited, 1, (ag_output_options){0});
    const ag_status status = state->size ? ag_instance_restore(instance, state->bytes, state->size, NULL) : AG_OK;
    assert_trial(edited, status == AG_OK, "the state of the seed before: %s", ag_status_text(status));
    for (unsigned left = roll_below(&edited->random, 20); left; left--) {
        REQUIRE(ag_update(instance, random_dt(&edited->random), output) == AG_OK);
        check_samples(edited, instance, output);
        give_random_input(&edited->random, instance);
    }
    buffer_free(state);
    *state = saved_state(instance);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(reload, a_state_plays_on_in_any_other_graph) {
    buffer state = {0};
    for (unsigned seed = first_seed(), end = end_costly_seed(1500); seed < end; seed++) {
        trial edited = trial_start(seed, WITH_EVERYTHING & ~WITH_WIDE_TREES);
        take_over(&edited, &state);
        trial_end(&edited);
    }
    buffer_free(&state);
}
