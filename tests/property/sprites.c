/* What holds for the sprites of any graph under any input. */
#include "support/compare.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <math.h>

/* Returns how many things it checked. */
typedef size_t (*sprite_check)(trial *running, ag_instance *instance, ag_output *output);

static void check_often(sprite_check check, unsigned features) {
    size_t checked = 0;
    for (unsigned seed = first_seed(), end = end_seed(400); seed < end; seed++) {
        trial running = trial_start(seed, features & ~(unsigned)WITH_WIDE_TREES);
        ag_instance *instance = trial_instance(&running);
        ag_output *output = trial_output(&running, 1, (ag_output_options){0});
        for (unsigned frame = 0; frame < 80; frame++) {
            give_random_input(&running.random, instance);
            REQUIRE(ag_update(instance, random_dt(&running.random), output) == AG_OK);
            checked += check(&running, instance, output);
        }
        ag_output_destroy(output);
        ag_instance_destroy(instance);
        trial_end(&running);
    }
    cr_assert_gt(checked, 5000);
}

static size_t the_heaviest_is_drawn(trial *running, ag_instance *instance, ag_output *output) {
    size_t drawn = 0;
    for (ag_layer layer = 0; layer < ag_layer_count(running->graph); layer++) {
        ag_sprite heaviest = {.clip = AG_NONE, .sheet = AG_NONE}, sprite;
        size_t count = 0;
        for (const ag_sample *it = ag_samples(output, 0, &count); count--; it++) {
            if (it->layer != layer || ag_sample_sprite(instance, it, &sprite) == AG_ERROR_WRONG_TYPE) continue;
            assert_trial(running, sprite.opacity >= 0, "an opacity of %g", (double)sprite.opacity);
            assert_trial(running, sprite.opacity <= 1, "an opacity of %g", (double)sprite.opacity);
            assert_trial(running, sprite.weight == it->weight, "a weight of %g", (double)sprite.weight);
            if (sprite.weight >= heaviest.weight) heaviest = sprite;
        }
        drawn += ag_get_sprite(instance, layer, output, 0, &sprite);
        assert_trial(running, same_sprite(&sprite, &heaviest), "layer %u draws another sprite", (unsigned)layer);
    }
    return drawn;
}

Test(sprites, the_heaviest_is_drawn) { check_often(the_heaviest_is_drawn, WITH_EVERYTHING); }

/* The shortest of the random fades takes 0.05 s, and the fastest clip plays at 8 times its speed. */
static size_t opacity_does_not_jump(trial *running, ag_instance *instance, ag_output *output) {
    enum { MAX_SAMPLES = 32 };
    ag_sample before[MAX_SAMPLES];
    ag_sprite was[MAX_SAMPLES], is;
    size_t count = 0, kept = 0, checked = 0;
    for (const ag_sample *it = ag_samples(output, 0, &count); count-- && kept < MAX_SAMPLES; it++)
        if (ag_sample_sprite(instance, it, &was[kept]) == AG_OK) before[kept++] = *it;
    give_random_input(&running->random, instance);
    REQUIRE(ag_update(instance, 1e-4F, output) == AG_OK);
    for (const ag_sample *it = ag_samples(output, 0, &count); count--; it++) {
        for (size_t i = 0; i < kept; i++) {
            if (before[i].playback != it->playback || before[i].clip != it->clip) continue;
            REQUIRE(ag_sample_sprite(instance, it, &is) == AG_OK);
            assert_trial(running, fabsf(is.opacity - was[i].opacity) < 0.02F, "%s goes from %g to %g",
                         ag_clip_name(running->graph, it->clip), (double)was[i].opacity, (double)is.opacity);
            checked += is.opacity > 0 && is.opacity < 1;
        }
    }
    return checked;
}

/* Three features do make opacity jump: a one-shot that reverses fades out before its other end, a variable may drive a
 * node straight to its end, and a variant may play the same clip in another way. */
Test(sprites, opacity_does_not_jump) {
    check_often(opacity_does_not_jump, WITH_EVERYTHING & ~(unsigned)(WITH_MULTIPLIERS | WITH_DRIVERS | WITH_VARIANTS));
}
