/* Blends with a clip that turns a joint right round. None may jump as it passes half a turn from the other pose. */
#include "pose/character_fixture.h"

#include <animgraph/crowd.h>
#include <string.h>

/* Metres that the hand moves in one update of the spin alone. */
#define SPIN_STEP (2 * PI / 120)

static void build(void) {
    const ag_joint hips = add_joint("hips", AG_NONE, 0, 0, 0);
    add_joint("hand", add_joint("chest", add_joint("spine", hips, 0, 0, 0), 0, 0, 0), 0, 0, 1);
    add_animation("spin");
    TRACK(ROTATION, hips, LINEAR, FLOATS(0, 0.25F, 0.5F, 0.75F, 1),
          FLOATS(ABOUT_Y(0), ABOUT_Y(90), ABOUT_Y(180), ABOUT_Y(270), ABOUT_Y(360)));
    add_animation("sway");
    TRACK(ROTATION, hips, LINEAR, FLOATS(0, 0.2F, 0.4F), FLOATS(ABOUT_Y(-10), ABOUT_Y(10), ABOUT_Y(-10)));
    add_animation("stand");
    HOLD(ROTATION, hips, ABOUT_Y(0));
}

TestSuite(spins, .init = build, .fini = clear_characters);

/* The most that the hand moves in one of some updates at 120 Hz, as a multiple of SPIN_STEP. */
static double largest_step(ag_character *played, int updates) {
    double largest = 0;
    ag_matrix last = joint_of(played, "hand");
    while (updates--) {
        cr_assert_eq(ag_character_advance(played, 1.0F / 120, NULL), AG_OK);
        const ag_matrix now = joint_of(played, "hand");
        largest = fmax(largest, hypotf(now.m[12] - last.m[12], now.m[14] - last.m[14]));
        last = now;
    }
    return largest / SPIN_STEP;
}

/* Fades from the node `a` to `b` at many times. Half a turn in 0.3 s is 1.7 times as fast as the spin. */
static void check_fades(const char *graph) {
    ag_character *played = new_character(new_rig(new_model(), graph), (ag_character_options){0});
    for (int updates = 3; updates < 130; updates += 7) {
        play_node(played, "a", (ag_play_options){.restart = true});
        cr_assert_eq(ag_character_advance(played, (float)updates / 120, NULL), AG_OK);
        play_node(played, "b", (ag_play_options){.fade = 0.3F});
        cr_assert_lt(largest_step(played, 40), 4.5, "after %d updates of %s", updates, graph);
    }
}

#define NODES(a, b) "nodes: { a: { " a " }, b: { " b " } }"

Test(spins, a_fade_out_of_a_loop_does_not_jump) {
    check_fades("{ " NODES("motion: 'spin'", "motion: 'sway'") " }");
    check_fades("{ " NODES("motion: 'spin', speed: -1", "motion: 'stand'") " }");
    check_fades("{ " NODES("motion: { clip: 'spin', speed: -1 }", "motion: 'stand'") " }");
    check_fades("{ " NODES("motion: { clip: 'spin', cycleOffset: 0.3 }", "motion: 'stand'") " }");
    check_fades(
        "{ mirror: { axis: [1, 0, 0] }, " NODES("motion: { clip: 'spin', mirror: true }", "motion: 'sway'") " }");
}

Test(spins, a_fade_out_of_a_one_shot_does_not_jump) {
    check_fades("{ clips: { spin: { loop: false } }, " NODES("motion: 'spin'", "motion: 'sway'") " }");
    check_fades("{ clips: { spin: { loop: false } }, " NODES("motion: 'spin', speed: -1", "motion: 'sway'") " }");
}

Test(spins, a_fade_into_a_spin_does_not_jump) {
    check_fades("{ " NODES("motion: 'sway'", "motion: { clip: 'spin', cycleOffset: 0.35 }") " }");
    check_fades("{ " NODES("motion: 'spin'", "motion: 'spin', speed: 0.5") " }");
}

Test(spins, a_layer_that_fades_to_nothing_does_not_jump) {
    const ag_rig *rig = new_rig(new_model(), "{ variables: { go: 'trigger' }, nodes: { base: { motion: 'sway' } },"
                                             "layers: [{ name: 'top', nodes: { a: { motion: 'spin' }, b: {} },"
                                             "  transitions: [{ from: 'a', to: 'b', when: 'go', duration: 0.3 }] }] }");
    for (int updates = 25; updates < 60; updates += 5) {
        ag_character *played = new_character(rig, (ag_character_options){0});
        cr_assert_eq(ag_character_advance(played, (float)updates / 120, NULL), AG_OK);
        fire_go(played);
        cr_assert_lt(largest_step(played, 40), 4.5, "after %d updates", updates);
    }
}

/* The graph has the variable `x`, which takes each of the weights for one whole spin. */
static void check_weights(const char *keys) {
    buffer text = {0};
    buffer_printf(&text, "{ variables: { x: 0 }, %s }", keys);
    ag_character *played = new_character(new_rig(new_model(), text.bytes), (ag_character_options){0});
    static const float weights[] = {0.1F, 0.3F, 0.5F, 0.8F, 0.95F, 1};
    for (size_t i = 0; i < COUNT(weights); i++) {
        cr_assert_eq(ag_set_float(ag_character_instance(played), 0, weights[i]), AG_OK);
        cr_assert_eq(ag_character_advance(played, 0, NULL), AG_OK);
        cr_assert_lt(largest_step(played, 120), 4.5, "at %g in %s", (double)weights[i], keys);
    }
    buffer_free(&text);
}

#define OVER(below, above, keys)                                                        \
    "nodes: { a: { motion: '" below "' } }, layers: [{ name: 'top', weight: 'x', " keys \
    " nodes: { b: { motion: '" above "' } } }]"

Test(spins, a_tree_does_not_jump) {
    check_weights("clips: { sway: 1 }, nodes: { a: { motion: { argument: 'x', motions: ['sway', 'spin'], thresholds: "
                  "[0, 1] } } }");
}

Test(spins, a_layer_with_a_part_of_the_weight_does_not_jump) {
    check_weights(OVER("spin", "sway", ""));
    check_weights(OVER("sway", "spin", ""));
    check_weights(OVER("sway", "spin", "mask: { hips: 0.65 },"));
}

Test(spins, a_layer_in_model_space_does_not_jump) {
    check_weights(OVER("spin", "stand", "space: 'model', mask: { spine: 0.3, chest: 0.65 },"));
    check_weights(OVER("spin", "stand", "space: 'model', mask: { spine: 0.5, chest: 1 },"));
    check_weights(OVER("spin", "stand", "space: 'model',"));
    check_weights(OVER("stand", "spin", "space: 'model', mask: ['chest'],"));
}

Test(spins, weights_count_in_full_up_to_120_degrees_apart) {
    make_rig("{ variables: { x: 0.5 }, " OVER("stand", "spin", "") " }");
    advance(110.0 / 360);
    assert_rotation("hips", ABOUT_Y(55));
    advance(140.0 / 360);
    assert_rotation("hips", ABOUT_Y(-55));
}

#define FADING_AT_HALF_A_TURN    \
    "{ " NODES("motion: 'spin'", \
               "motion: 'sway'") ", transitions: [{ from: 'a', to: 'b', exitTime: 0.4, duration: 0.4 }] }"

Test(spins, a_character_that_is_restored_in_a_fade_goes_the_same_way_round) {
    const ag_rig *rig = new_rig(new_model(), FADING_AT_HALF_A_TURN);
    ag_character *played = new_character(rig, (ag_character_options){0}), *other = twin_of(played);
    run_frames(played, 27);
    const uint64_t expected = pose_bits(played);
    buffer saved = saved_character(played), packed = packed_character(played, NULL);
    cr_assert_eq(ag_character_restore(other, saved.bytes, saved.size, NULL), AG_OK);
    cr_assert_eq(pose_bits(other), expected);
    run_frames(other, 1);
    cr_assert_eq(ag_character_unpack(other, NULL, packed.bytes, packed.size), AG_OK);
    cr_assert_eq(pose_bits(other), expected);
    const ag_matrix hand = joint_of(played, "hand");
    ag_frame frame;
    cr_assert_eq(ag_character_resample(other, &frame), AG_OK);
    assert_vector(frame.joints[3].m + 12, hand.m[12], hand.m[13], hand.m[14], 1e-6);
    buffer_free(&saved);
    buffer_free(&packed);
}

Test(spins, a_crowd_has_the_same_samples_in_a_fade) {
    make_rig(FADING_AT_HALF_A_TURN);
    ag_crowd *crowd = ag_crowd_create(hero.graph, 16);
    ag_output *output = ag_output_create(hero.graph, 16);
    for (int update = 0; update < 30; update++) {
        advance(DT);
        cr_assert_eq(ag_crowd_update(crowd, 0, 16, DT, output), AG_OK);
    }
    size_t count;
    const ag_sample *samples = ag_samples(output, 5, &count);
    cr_assert_eq(count, 2);
    cr_assert_neq(samples[0].mid_fade, 0);
    cr_assert_eq(samples[0].mid_fade, sample_at(0).mid_fade);
    cr_assert_eq(samples[1].mid_fade, 0);
    ag_output_destroy(output);
    ag_crowd_destroy(crowd);
}
