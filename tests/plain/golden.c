/* One hash of many random runs, which every CPU, compiler and level of optimisation must give. A deliberate change to
 * the arithmetic or to the random graphs changes it everywhere alike: then put the new one here. */
#include "support/compare.h"
#include "support/random_play.h"
#include "support/trial.h"

#include <inttypes.h>

#define GOLDEN UINT64_C(0x4E59E20134F8AF79)

enum { SEEDS = 150, FRAMES = 100 };

static void turn(trial *running, ag_instance *instance) {
    const ag_variable heading = ag_find_variable(running->graph, "heading");
    const float x = (float)roll_between(&running->random, -1, 1), y = (float)roll_between(&running->random, -1, 1);
    if (heading != AG_NONE) REQUIRE(ag_face(instance, heading, x, y) == AG_OK);
}

static uint64_t digest_trial(uint64_t digest, trial *running) {
    ag_instance *instance = trial_instance(running);
    ag_output *output = trial_output(running, 1, (ag_output_options){0});
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        give_random_input(&running->random, instance);
        if (frame % 10 == 9) turn(running, instance);
        REQUIRE(ag_update(instance, random_dt(&running->random), output) == AG_OK);
        digest = digest_sprites(digest_output(digest, output, 0), instance, output, 0);
    }
    buffer state = saved_state(instance);
    for (size_t i = 0; i < state.size; i++) digest = digest * 31 + (unsigned char)state.bytes[i];
    buffer_free(&state);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return digest;
}

int main(void) {
    uint64_t digest = 0;
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        digest = digest_trial(digest, &running);
        trial_end(&running);
    }
    printf("the hash is 0x%016" PRIX64 ", and should be 0x%016" PRIX64 "\n", digest, GOLDEN);
    return digest == GOLDEN ? EXIT_SUCCESS : EXIT_FAILURE;
}
