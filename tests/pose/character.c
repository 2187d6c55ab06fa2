/* A character's frames, its memory and its arguments. tests/pose/inertia.c checks its inertial transitions. */
#include "pose/character_fixture.h"

#include <string.h>

TestSuite(character, .init = build_figure, .fini = clear_characters);

Test(character, one_call_gives_events_samples_joints_and_curves) {
    ag_character *figure = new_figure();
    run_frames(figure, 1);
    ag_frame frame;
    cr_assert_eq(ag_character_update(figure, 0.5F - DT, &frame), AG_OK);
    cr_assert_eq(frame.event_count, 1);
    cr_assert_str_eq(frame.events[0].name, "step");
    cr_assert_eq(frame.sample_count, 1);
    assert_near(frame.samples[0].time, 0.5);
    cr_assert_eq(frame.joint_count, 3);
    assert_vector(frame.joints[2].m + 12, 0.5, 1.5, 0, 1e-4);
    cr_assert_eq(frame.curve_count, 1);
    assert_near(frame.curves[0][0], 0.5);
    cr_assert_eq(frame.root_motion.rotation[3], 1);
    assert_vector(frame.root_motion.translation, 0, 0, 0, 0);
}

Test(character, root_motion_is_reported_and_taken_out_of_the_pose) {
    make_rig_with(FIGURE_GRAPH(""), (ag_rig_options){.root.joint = "arm"});
    ag_character *figure = new_character(fixture.rig, (ag_character_options){0});
    const ag_frame frame = run_frames(figure, 30);
    assert_vector(frame.root_motion.translation, DT, 0, 0, 1e-4);
    assert_within(arm_of(figure), 0, 1e-4);
}

Test(character, a_model_without_a_skin_has_no_skinning) {
    const ag_frame frame = run_frames(new_figure(), 1);
    cr_assert_eq(frame.skin_count, 0);
    cr_assert_eq(frame.skinning.count, 0);
    cr_assert_null(frame.skinning.matrices);
}

Test(character, each_skin_has_its_own_matrices) {
    const ag_matrix lowered = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1.5F, 0, 1}};
    const ag_skin_source skins[] = {{.joints = (const ag_joint[]){1, 0}, .joint_count = 2},
                                    {.joints = (const ag_joint[]){2}, .inverse_binds = &lowered, .joint_count = 1}};
    fixture.source.skins = skins;
    fixture.source.skin_count = COUNT(skins);
    const ag_frame frame = run_frames(new_figure(), 30);
    cr_assert_eq(frame.skin_count, 2);
    cr_assert_eq(frame.skinning.matrices, frame.skins[0].matrices);
    cr_assert_eq(frame.skinning.count, 2);
    assert_vector(frame.skinning.matrices[0].m + 12, 0.5, 1, 0, 1e-4);
    assert_vector(frame.skinning.matrices[1].m + 12, 0, 1, 0, 1e-4);
    cr_assert_eq(frame.skins[1].count, 1);
    assert_vector(frame.skins[1].matrices[0].m + 12, 0.5, 0, 0, 1e-4);
}

Test(character, a_rig_without_a_model_gives_samples_and_no_pose) {
    const ag_rig *rig = new_rig(NULL, "{ clips: { a: 1 }, nodes: { a: { motion: 'a' } } }");
    ag_character *plain = new_character(rig, (ag_character_options){0}), *twin = twin_of(plain);
    ag_frame frame = run_frames(plain, 3);
    cr_assert_eq(frame.sample_count, 1);
    cr_assert_null(frame.pose);
    cr_assert_eq(frame.joint_count, 0);
    cr_assert_eq(ag_character_smooth(plain, twin, 1), AG_OK);
    buffer state = packed_character(plain, twin);
    cr_assert_eq(ag_character_unpack(twin, twin, state.bytes, state.size), AG_OK);
    cr_assert(same_character(plain, twin));
    cr_assert_eq(ag_character_resample(twin, &frame), AG_OK);
    assert_near(frame.samples[0].time, 3 * DT);
    buffer_free(&state);
}

Test(character, a_new_one_can_be_posed_and_a_reset_one_is_new) {
    ag_character *figure = new_figure(), *fresh = twin_of(figure);
    assert_within(joint_of(figure, "hand").m[13], 1.5, 1e-4);
    run_frames(figure, 5);
    fire_go(figure);
    run_frames(figure, 5);
    cr_assert_eq(ag_character_reset(figure), AG_OK);
    cr_assert(same_character(figure, fresh));
}

Test(character, one_that_was_off_screen_shows_the_transition_that_it_is_in) {
    ag_character *seen = new_figure(), *unseen = twin_of(seen);
    for (int number = 0; number < 20; number++) {
        ag_frame frame;
        if (number == 10) fire_go(seen);
        if (number == 10) fire_go(unseen);
        run_frames(seen, 1);
        cr_assert_eq(ag_character_advance(unseen, DT, number % 2 ? &frame : NULL), AG_OK);
        if (number % 2) cr_assert_null(frame.joints);
    }
    cr_assert_eq(pose_bits(unseen), pose_bits(seen));
    cr_assert_lt(arm_of(unseen), 0.9);
}

Test(character, the_game_can_change_the_pose_before_the_matrices_are_made) {
    ag_character *figure = new_figure(), *untouched = twin_of(figure);
    const ag_transform raised = {{0, 3, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    ag_frame frame;
    cr_assert_eq(ag_character_advance(figure, DT, &frame), AG_OK);
    cr_assert_eq(ag_character_end_pose(figure, &frame), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_begin_pose(figure, &frame), AG_OK);
    cr_assert_null(frame.joints);
    cr_assert_eq(ag_pose_set_joint(frame.pose, 0, &raised), AG_OK);
    cr_assert_eq(ag_character_end_pose(figure, &frame), AG_OK);
    assert_within(frame.joints[2].m[13], 3.5, 1e-4);
    cr_assert_eq(frame.sample_count, 1);
    run_frames(untouched, 1);
    cr_assert(same_character(figure, untouched));
}

Test(character, ik_reads_its_variables_when_the_pose_is_made_and_comes_after_inertialization) {
    ag_character *figure = new_character(new_rig(new_model(), FIGURE_GRAPH(HAND_AIMS)), (ag_character_options){0});
    run_frames(figure, 5);
    fire_go(figure);
    run_frames(figure, 15);
    const ag_matrix upright = joint_of(figure, "hand");
    assert_vector(upright.m + 4, 0, 1, 0, 0.01);
    cr_assert_eq(ag_set_float(ag_character_instance(figure), 1, 100), AG_OK);
    const ag_matrix aimed = joint_of(figure, "hand");
    assert_vector(aimed.m + 4, sqrt(0.5), sqrt(0.5), 0, 0.01);
}

Test(character, ik_leaves_no_trace_in_a_later_transition) {
    const ag_rig *rig = new_rig(new_model(), FIGURE_GRAPH(HAND_AIMS));
    ag_character *pair[] = {new_character(rig, (ag_character_options){0}),
                            new_character(rig, (ag_character_options){0})};
    for (size_t i = 0; i < COUNT(pair); i++) {
        cr_assert_eq(ag_set_float(ag_character_instance(pair[i]), 1, i ? 100 : -100), AG_OK);
        run_frames(pair[i], 5);
        cr_assert_eq(ag_set_float(ag_character_instance(pair[i]), 1, 0), AG_OK);
        fire_go(pair[i]);
        run_frames(pair[i], 1);
    }
    cr_assert(same_character(pair[0], pair[1]));
}

Test(character, resampling_shows_the_variables_and_changes_nothing) {
    ag_character *figure = new_figure();
    play_node(figure, "mix", (ag_play_options){0});
    run_frames(figure, 3);
    cr_assert_eq(ag_set_float(ag_character_instance(figure), 1, 0.25F), AG_OK);
    const ag_character *before = twin_of(figure);
    ag_frame frame;
    cr_assert_eq(ag_character_resample(figure, &frame), AG_OK);
    cr_assert_eq(frame.sample_count, 2);
    assert_within(frame.joints[1].m[12], 0.25, 1e-4);
    assert_within(arm_of(figure), 0, 1e-4);
    cr_assert(same_character(figure, before));
}

Test(character, transitions_in_every_frame_fling_no_joint) {
    ag_character *figure = new_figure();
    play_node(figure, "low", (ag_play_options){0});
    run_frames(figure, 5);
    fire_go(figure);
    run_frames(figure, 12);
    for (int number = 0; number < 300; number++) {
        const double before = arm_of(figure);
        play_node(figure, number % 2 ? "high" : "low", (ag_play_options){.fade = 0.2F, .inertial = true});
        run_frames(figure, 1);
        assert_within(arm_of(figure), before, 0.07);
        assert_within(arm_of(figure), 0.5, 0.6);
    }
}

Test(character, without_inertialization_it_is_smaller_and_cuts) {
    ag_character *figure = new_figure();
    const ag_rig *rig = ag_character_rig(figure);
    const ag_character_options options = {.no_inertialization = true};
    cr_assert_lt(ag_character_size(rig, &options), ag_character_size(rig, NULL));
    ag_character *plain = new_character(rig, options);
    run_frames(plain, 5);
    fire_go(plain);
    run_frames(plain, 1);
    cr_assert_eq(ag_character_smooth(plain, figure, 1), AG_OK);
    assert_within(arm_of(plain), 1, 1e-4);

    run_frames(figure, 5);
    fire_go(figure);
    run_frames(figure, 1);
    cr_assert_eq(ag_character_copy(plain, figure), AG_OK);
    assert_within(arm_of(plain), 1, 1e-4);
    cr_assert_eq(ag_character_copy(figure, plain), AG_OK);
    assert_within(arm_of(figure), 1, 1e-4);
}

Test(character, many_share_a_workspace_and_can_be_posed_in_any_order) {
    ag_character *alone = new_figure();
    const ag_rig *rig = ag_character_rig(alone);
    ag_workspace *workspaces[] = {ag_workspace_create(rig, NULL), ag_workspace_create(rig, NULL)};
    const ag_character_options options = {.workspace = workspaces[0]};
    cr_assert_lt(2 * ag_character_size(rig, &options), ag_character_size(rig, NULL));
    ag_character *first = new_character(rig, options), *second = new_character(rig, options);
    for (int number = 0; number < 20; number++) {
        if (number == 5) fire_go(alone);
        if (number == 5) fire_go(first);
        if (number == 9) fire_go(second);
        if (number == 15) cr_assert_eq(ag_character_set_workspace(first, workspaces[1]), AG_OK);
        run_frames(alone, 1);
        cr_assert_eq(ag_character_advance(first, DT, NULL), AG_OK);
        cr_assert_eq(ag_character_advance(second, 2 * DT, NULL), AG_OK);
        cr_assert_eq(pose_bits(first), pose_bits(alone));
    }
    cr_assert_eq(ag_character_set_workspace(first, NULL), AG_ERROR_ARGUMENT);

    ag_frame frame;
    cr_assert_eq(ag_character_set_workspace(alone, workspaces[0]), AG_OK);
    cr_assert_eq(ag_character_begin_pose(alone, &frame), AG_OK);
    cr_assert_eq(ag_character_begin_pose(second, &frame), AG_OK);
    cr_assert_eq(ag_character_end_pose(alone, &frame), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_set_workspace(alone, NULL), AG_OK);
    for (size_t i = 0; i < COUNT(workspaces); i++) ag_workspace_destroy(workspaces[i]);
    run_frames(alone, 1);
}

Test(character, the_callers_memory_serves_at_any_alignment_and_nothing_allocates) {
    ag_character *figure = new_figure(), *other = twin_of(figure);
    const ag_rig *rig = ag_character_rig(figure);
    const size_t size = ag_character_size(rig, NULL), requests = fixture.memory.requests;
    cr_assert_eq(size % AG_ALIGNMENT, 0);
    char *memory = malloc(size);
    cr_assert_null(ag_character_init(memory, size - 1, rig, NULL));
    cr_assert_null(ag_character_init(memory + 4, size, rig, NULL));
    ag_character *moved = ag_character_init(memory, size, rig, NULL);
    for (size_t shift = 0; shift <= 64; shift += AG_ALIGNMENT) {
        char *next = malloc(shift + size);
        REQUIRE(next);
        moved = memcpy(next + shift, moved, size);
        free(memory);
        memory = next;
        ag_character *const both[] = {figure, moved};
        for (size_t i = 0; i < COUNT(both); i++) {
            if (shift == 24) fire_go(both[i]);
            if (shift == 40) cr_assert_eq(ag_character_smooth(both[i], other, 1), AG_OK);
            run_frames(both[i], 1);
        }
        cr_assert_eq(pose_bits(moved), pose_bits(figure));
    }
    buffer saved = saved_character(moved), packed = packed_character(moved, NULL);
    cr_assert_eq(ag_character_restore(other, saved.bytes, saved.size, NULL), AG_OK);
    cr_assert_eq(ag_character_unpack(other, NULL, packed.bytes, packed.size), AG_OK);
    cr_assert_eq(fixture.memory.requests, requests);
    buffer_free(&saved);
    buffer_free(&packed);
    free(memory);
}

Test(character, wrong_arguments_are_refused_and_change_nothing) {
    ag_character *figure = new_figure(), *stranger = new_figure();
    const ag_rig *rig = ag_character_rig(figure);
    ag_workspace *foreign = ag_workspace_create(ag_character_rig(stranger), NULL);
    ag_frame frame = run_frames(figure, 3);
    const ag_character *before = twin_of(figure);
    size_t size;
    cr_assert_null(ag_character_create(NULL, NULL));
    cr_assert_null(ag_character_create(rig, &(ag_character_options){.workspace = foreign}));
    cr_assert_null(ag_character_create(rig, &(ag_character_options){.output.isa = (ag_isa)99}));
    cr_assert_null(ag_workspace_create(NULL, NULL));
    cr_assert_null(ag_workspace_init(foreign, ag_workspace_size(rig, NULL) - 1, rig, NULL));
    cr_assert_null(ag_character_instance(NULL));
    cr_assert_eq(ag_character_max_packed_size(NULL), 0);
    cr_assert_eq(ag_character_update(NULL, DT, &frame), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_update(figure, DT, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_update(figure, -DT, &frame), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_character_advance(figure, NAN, &frame), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_character_pose(figure, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_resample(NULL, &frame), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_reset(NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_copy(figure, stranger), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_character_set_workspace(figure, foreign), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_character_smooth(figure, figure, 1), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_smooth(figure, stranger, INFINITY), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_character_save(figure, NULL, 1, &size), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_restore(figure, NULL, 1, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_character_restore(figure, NULL, 0, NULL), AG_ERROR_DAMAGED_STATE);
    cr_assert_eq(ag_character_pack(figure, stranger, NULL, 0, &size), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_character_unpack(figure, NULL, NULL, 0), AG_ERROR_DAMAGED_STATE);
    cr_assert(same_character(figure, before));
    ag_character_destroy(NULL);
    ag_workspace_destroy(foreign);
}
