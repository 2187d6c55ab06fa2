/* Smoothing over a correction or a reload. */
#include "pose/character_fixture.h"

TestSuite(smoothing, .init = build_figure, .fini = clear_characters);

static ag_character *figure_playing(const char *node) {
    ag_character *figure = new_figure();
    play_node(figure, node, (ag_play_options){0});
    run_frames(figure, 30);
    return figure;
}

static void assert_same_joint(ag_character *a, ag_character *b, const char *joint) {
    const ag_matrix first = joint_of(a, joint), second = joint_of(b, joint);
    for (size_t i = 0; i < 16; i++) assert_within(first.m[i], second.m[i], 1e-4);
}

/* The hand moves by little in each frame, and after half a second the pose is that of `unsmoothed`. */
static void assert_catches_up(ag_character *smoothed, ag_character *unsmoothed) {
    for (int number = 0; number < 31; number++) {
        const ag_matrix before = joint_of(smoothed, "hand");
        run_frames(smoothed, 1);
        run_frames(unsmoothed, 1);
        assert_vector(joint_of(smoothed, "hand").m + 12, before.m[12], before.m[13], before.m[14], 0.1);
    }
    cr_assert_eq(pose_bits(smoothed), pose_bits(unsmoothed));
    cr_assert(same_character(smoothed, unsmoothed));
}

Test(smoothing, a_correction_starts_from_what_was_drawn_and_catches_up) {
    ag_character *client = figure_playing("low"), *server = twin_of(client), *before = twin_of(client);
    fire_go(server);
    run_frames(server, 20);
    cr_assert_eq(ag_character_copy(client, server), AG_OK);
    cr_assert_eq(ag_character_smooth(client, before, 0.5F), AG_OK);
    assert_same_joint(client, before, "hand");
    ag_frame frame;
    cr_assert_eq(ag_character_pose(client, &frame), AG_OK);
    assert_near(frame.curves[0][0], 0);
    cr_assert_null(state_difference(ag_character_instance(client), ag_character_instance(server)));
    assert_catches_up(client, server);
}

Test(smoothing, a_correction_of_the_instance_alone_is_smoothed_too) {
    ag_character *client = figure_playing("low"), *server = twin_of(client), *before = twin_of(client);
    play_node(server, "high", (ag_play_options){0});
    run_frames(server, 20);
    cr_assert_eq(ag_instance_copy(ag_character_instance(client), ag_character_instance(server)), AG_OK);
    cr_assert_eq(ag_character_smooth(client, before, 0.5F), AG_OK);
    assert_same_joint(client, before, "hand");
    assert_catches_up(client, server);
}

Test(smoothing, a_correction_of_a_target_of_ik_is_smoothed_too) {
    ag_character *client = new_character(new_rig(new_model(), FIGURE_GRAPH(HAND_AIMS)), (ag_character_options){0});
    run_frames(client, 5);
    ag_character *before = twin_of(client);
    cr_assert_eq(ag_set_float(ag_character_instance(client), 1, 100), AG_OK);
    ag_character *unsmoothed = twin_of(client);
    cr_assert_gt(joint_of(client, "hand").m[4], 0.7);
    cr_assert_eq(ag_character_smooth(client, before, 0.5F), AG_OK);
    assert_same_joint(client, before, "hand");
    assert_catches_up(client, unsmoothed);
}

Test(smoothing, no_jump_and_no_time_leave_no_trace) {
    ag_character *figure = figure_playing("slide"), *same = twin_of(figure);
    cr_assert_eq(ag_character_smooth(figure, same, 0.5F), AG_OK);
    cr_assert(same_character(figure, same));
    cr_assert_eq(ag_character_smooth(figure, figure_playing("high"), 0), AG_OK);
    cr_assert(same_character(figure, same));
}

Test(smoothing, a_rollback_in_every_frame_lets_it_run_to_its_end) {
    ag_character *server = figure_playing("slide"), *client = twin_of(server), *before = twin_of(server);
    cr_assert_eq(ag_character_smooth(client, figure_playing("high"), 0.5F), AG_OK);
    ag_character *left_alone = twin_of(client);
    for (int number = 0; number < 40; number++) {
        cr_assert_eq(ag_character_copy(before, client), AG_OK);
        cr_assert_eq(ag_character_copy(client, server), AG_OK);
        cr_assert_eq(ag_character_smooth(client, before, 0.5F), AG_OK);
        cr_assert_eq(pose_bits(client), pose_bits(left_alone));
        run_frames(server, 1);
        run_frames(client, 1);
        run_frames(left_alone, 1);
    }
}

Test(smoothing, small_corrections_in_every_frame_still_let_a_large_one_die_away) {
    ag_character *server = figure_playing("slide"), *client = twin_of(server), *before = twin_of(server);
    cr_assert_eq(ag_character_smooth(client, figure_playing("low"), 0.2F), AG_OK);
    for (int number = 0; number < 60; number++) {
        run_frames(client, 1);
        cr_assert_eq(ag_character_advance(server, number % 2 ? 0.9F * DT : 1.1F * DT, NULL), AG_OK);
        cr_assert_eq(ag_character_copy(before, client), AG_OK);
        cr_assert_eq(ag_character_copy(client, server), AG_OK);
        cr_assert_eq(ag_character_smooth(client, before, 0.2F), AG_OK);
        assert_same_joint(client, before, "hand");
    }
    assert_within(arm_of(client), arm_of(server), 0.02);
}

/* Does what a game does once the files have changed. */
static ag_character *reloaded(ag_character *old, const char *graph, ag_character **unsmoothed) {
    ag_character *fresh = new_character(new_rig(new_model(), graph), (ag_character_options){0});
    buffer state = saved_character(old);
    cr_assert_eq(ag_character_restore(fresh, state.bytes, state.size, NULL), AG_OK);
    buffer_free(&state);
    *unsmoothed = twin_of(fresh);
    cr_assert_eq(ag_character_smooth(fresh, old, 0.5F), AG_OK);
    return fresh;
}

Test(smoothing, a_reload_that_gives_a_node_another_clip) {
    ag_character *old = figure_playing("low"), *unsmoothed;
    ag_character *fresh = reloaded(old, "{ clips: { low: {} }, nodes: { low: { motion: 'high' } } }", &unsmoothed);
    assert_same_joint(fresh, old, "hand");
    assert_catches_up(fresh, unsmoothed);
}

Test(smoothing, a_reload_that_renames_the_node_or_adds_a_layer) {
    static const char *const graphs[] = {
        "{ nodes: { renamed: { motion: 'high' } } }",
        "{ nodes: { low: { motion: 'low' } }, layers: [{ name: 'new', nodes: { a: { motion: 'high' } } }] }"};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        ag_character *old = figure_playing("low"), *unsmoothed;
        ag_character *fresh = reloaded(old, graphs[i], &unsmoothed);
        assert_same_joint(fresh, old, "hand");
        assert_catches_up(fresh, unsmoothed);
    }
}

Test(smoothing, a_reload_that_renames_the_node_in_the_middle_of_a_transition) {
    ag_character *old = figure_playing("low"), *unsmoothed;
    fire_go(old);
    run_frames(old, 5);
    ag_character *fresh = reloaded(old, "{ nodes: { renamed: { motion: 'high' } } }", &unsmoothed);
    assert_same_joint(fresh, old, "hand");
    assert_catches_up(fresh, unsmoothed);
}

Test(smoothing, a_reload_onto_a_model_with_other_ids_lengths_and_parents) {
    ag_character *old = figure_playing("high"), *unsmoothed;
    fixture.source = (ag_model_source){0};
    const ag_joint wrist = add_joint("wrist", AG_NONE, 0, 0.25F, 0);
    add_curve("first", 2, NULL);
    build_figure();
    fixture.joints[wrist].parent = 2;
    fixture.joints[wrist].rest = (ag_transform){{0, 0.25F, 0}, {ABOUT_X(30)}, {2, 2, 2}};
    fixture.joints[3].parent = wrist;
    fixture.joints[1].rest.translation[1] = 1.25F;
    ag_character *fresh = reloaded(old, FIGURE_GRAPH(""), &unsmoothed);
    assert_same_joint(fresh, old, "body");
    assert_same_joint(fresh, old, "arm");
    assert_same_joint(fresh, old, "hand");
    assert_catches_up(fresh, unsmoothed);
}
