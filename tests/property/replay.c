/* An instance that has been copied, moved, restored, unpacked or inspected gives the same bits as one that was left
 * alone. */
#include "support/compare.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <string.h>

enum { SEEDS = 400, FRAMES = 80 };

/* Takes over from `instance`, whose input for this frame has been given. */
typedef ag_instance *(*interruption)(trial *running, ag_instance *instance, ag_output *output);

static void run_ahead(trial *running, ag_instance *instance, ag_output *output) {
    for (unsigned left = 1 + roll_below(&running->random, 5); left; left--) {
        give_random_input(&running->random, instance);
        REQUIRE(ag_update(instance, random_dt(&running->random), output) == AG_OK);
    }
    give_random_input(&running->random, instance);
}

static void compare_frame(trial *running, ag_instance *const *pair, ag_output *const *outputs, unsigned frame) {
    const float dt = random_dt(&running->random);
    for (size_t i = 0; i < 2; i++) REQUIRE(ag_update(pair[i], dt, outputs[i]) == AG_OK);
    const char *difference = output_difference(outputs[0], 0, outputs[1], 0);
    if (!difference && digest_sprites(0, pair[0], outputs[0], 0) != digest_sprites(0, pair[1], outputs[1], 0))
        difference = "a sprite";
    if (!difference && frame % 8 == 7) difference = state_difference(pair[0], pair[1]);
    assert_trial(running, !difference, "frame %u differs in %s", frame, difference);
}

static void check_seed(unsigned seed, interruption interrupt, ag_output_options options) {
    trial running = trial_start(seed, WITH_EVERYTHING);
    ag_instance *pair[] = {trial_instance(&running), trial_instance(&running)};
    ag_output *outputs[] = {trial_output(&running, 1, (ag_output_options){0}), trial_output(&running, 1, options)};
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        dice again = running.random;
        give_random_input(&again, pair[0]);
        give_random_input(&running.random, pair[1]);
        if (interrupt && roll_percent(&running.random, 25)) pair[1] = interrupt(&running, pair[1], outputs[1]);
        compare_frame(&running, pair, outputs, frame);
    }
    for (size_t i = 0; i < 2; i++) {
        ag_instance_destroy(pair[i]);
        ag_output_destroy(outputs[i]);
    }
    trial_end(&running);
}

static void check_seeds(interruption interrupt, ag_output_options options) {
    for (unsigned seed = first_seed(), end = end_costly_seed(SEEDS); seed < end; seed++)
        check_seed(seed, interrupt, options);
}

static ag_instance *roll_back(trial *running, ag_instance *instance, ag_output *output) {
    ag_instance *snapshot = trial_instance(running);
    REQUIRE(ag_instance_copy(snapshot, instance) == AG_OK);
    run_ahead(running, instance, output);
    REQUIRE(ag_instance_copy(instance, snapshot) == AG_OK);
    ag_instance_destroy(snapshot);
    return instance;
}

Test(replay, after_a_rollback) { check_seeds(roll_back, (ag_output_options){0}); }

static ag_instance *move_bytes(trial *running, ag_instance *instance, ag_output *output) {
    ag_instance *moved = trial_instance(running);
    run_ahead(running, moved, output);
    memcpy(moved, instance, ag_instance_size(running->graph));
    ag_instance_destroy(instance);
    return moved;
}

Test(replay, after_moving_the_bytes) { check_seeds(move_bytes, (ag_output_options){0}); }

static ag_instance *save_and_restore(trial *running, ag_instance *instance, ag_output *output) {
    buffer state = saved_state(instance);
    ag_instance *restored = trial_instance(running);
    if (roll_percent(&running->random, 50)) run_ahead(running, restored, output);
    ag_report *report = NULL;
    const ag_status status = ag_instance_restore(restored, state.bytes, state.size, &report);
    assert_trial(running, status == AG_OK, "%s", ag_report_text(report));
    assert_trial(running, !*ag_report_text(report), "%s", ag_report_text(report));
    assert_trial(running, !state_difference(restored, instance), "the restored instance saves other bytes");
    ag_report_destroy(report);
    buffer_free(&state);
    ag_instance_destroy(instance);
    return restored;
}

Test(replay, after_saving_and_restoring) { check_seeds(save_and_restore, (ag_output_options){0}); }

/* Packs against the sender's baseline, and unpacks against the receiver's. */
static void send(trial *running, const ag_instance *from, const ag_instance *from_baseline, ag_instance *to,
                 const ag_instance *to_baseline) {
    buffer state = packed_state(from, from_baseline);
    const ag_status status = ag_instance_unpack(to, to_baseline, state.bytes, state.size);
    assert_trial(running, status == AG_OK, "%s", ag_status_text(status));
    assert_trial(running, !state_difference(to, from), "the unpacked instance saves other bytes");
    buffer_free(&state);
}

static ag_instance *pack_and_unpack(trial *running, ag_instance *instance, ag_output *output) {
    ag_instance *unpacked = trial_instance(running);
    if (roll_percent(&running->random, 50)) run_ahead(running, unpacked, output);
    send(running, instance, NULL, unpacked, NULL);
    ag_instance_destroy(instance);
    return unpacked;
}

Test(replay, after_packing_and_unpacking) { check_seeds(pack_and_unpack, (ag_output_options){0}); }

/* The sender's baseline was played to where it is, and the receiver's was restored. It need not be an earlier state. */
static ag_instance *send_difference(trial *running, ag_instance *instance, ag_output *output) {
    ag_instance *played = trial_instance(running), *restored = trial_instance(running);
    if (roll_percent(&running->random, 50)) REQUIRE(ag_instance_copy(played, instance) == AG_OK);
    run_ahead(running, played, output);
    buffer state = saved_state(played);
    REQUIRE(ag_instance_restore(restored, state.bytes, state.size, NULL) == AG_OK);
    send(running, instance, played, restored, restored);
    buffer_free(&state);
    ag_instance_destroy(played);
    ag_instance_destroy(instance);
    return restored;
}

Test(replay, after_a_difference_from_any_baseline) { check_seeds(send_difference, (ag_output_options){0}); }

/* The receiver never plays. It gets each difference from the one before, and a copy of it must play as the sender. */
static void check_chain(unsigned seed) {
    trial running = trial_start(seed, WITH_EVERYTHING);
    ag_instance *pair[] = {trial_instance(&running), trial_instance(&running)};
    ag_instance *sent = trial_instance(&running), *received = trial_instance(&running);
    ag_output *outputs[2];
    for (size_t i = 0; i < 2; i++) outputs[i] = trial_output(&running, 1, (ag_output_options){0});
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        dice again = running.random;
        give_random_input(&again, pair[0]);
        give_random_input(&running.random, pair[1]);
        if (roll_percent(&running.random, 40)) {
            send(&running, pair[0], sent, received, received);
            REQUIRE(ag_instance_copy(sent, pair[0]) == AG_OK);
            REQUIRE(ag_instance_copy(pair[1], received) == AG_OK);
        }
        compare_frame(&running, pair, outputs, frame);
    }
    for (size_t i = 0; i < 2; i++) {
        ag_instance_destroy(pair[i]);
        ag_output_destroy(outputs[i]);
    }
    ag_instance_destroy(sent);
    ag_instance_destroy(received);
    trial_end(&running);
}

Test(replay, after_a_chain_of_differences) {
    for (unsigned seed = first_seed(), end = end_costly_seed(SEEDS); seed < end; seed++) check_chain(seed);
}

static ag_instance *look_inside(trial *running, ag_instance *instance, ag_output *output) {
    REQUIRE(ag_resample(instance, output) == AG_OK);
    ag_explanation_destroy(ag_explain(instance, roll_below(&running->random, ag_layer_count(running->graph))));
    return instance;
}

Test(replay, after_resampling_and_explaining) { check_seeds(look_inside, (ag_output_options){0}); }

Test(replay, with_a_trace) { check_seeds(NULL, (ag_output_options){.max_trace = 64}); }

Test(replay, with_a_trace_that_overflows) { check_seeds(NULL, (ag_output_options){.max_trace = 1}); }

Test(replay, a_reset_instance_equals_a_new_one) {
    for (unsigned seed = first_seed(), end = end_costly_seed(SEEDS); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        ag_instance *used = trial_instance(&running), *fresh = trial_instance(&running);
        ag_output *output = trial_output(&running, 1, (ag_output_options){0});
        run_ahead(&running, used, output);
        REQUIRE(ag_instance_reset(used) == AG_OK);
        assert_trial(&running, !state_difference(used, fresh), "something outlived the reset");
        ag_output_destroy(output);
        ag_instance_destroy(used);
        ag_instance_destroy(fresh);
        trial_end(&running);
    }
}
