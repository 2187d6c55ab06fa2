/* Which frames a clip has, and for how long each is shown. */
#include "sprite/sprite_assert.h"
#include "support/compare.h"

#define TENTHS "frameDuration: 0.1, "

TestSuite(frames, .fini = stop);

static ag_clip_info clip_info(const char *name) {
    ag_clip_info info;
    cr_assert_eq(ag_describe_clip(hero.graph, ag_find_clip(hero.graph, name), &info), AG_OK);
    return info;
}

Test(frames, are_a_number_a_range_or_a_list_of_both) {
    start(CLIP(TENTHS "frames: 7"));
    assert_frames(3, 0.1, "7 7 7");
    start(CLIP(TENTHS "frames: { start: 16, length: 2 }"));
    assert_frames(3, 0.1, "17 16 17");
    start(CLIP(TENTHS "frames: [2147483647, { length: 2 }, { start: 9, length: 3, step: -4 },"
                      "         { start: 4, length: 2, step: 0 }]"));
    assert_frames(8, 0.1, "0 1 9 5 1 4 4 2147483647");
}

Test(frames, without_a_sheet_are_only_numbers) {
    start(CLIP(TENTHS "frames: [40, 41, 40]"));
    step(0.25);
    const ag_sprite expected = {.frame = 40, .sheet = AG_NONE, .opacity = 1, .weight = 1, .index = 2}, sprite = shown();
    cr_assert(same_sprite(&sprite, &expected));
}

Test(frames, show_from_their_first_instant_up_to_their_last) {
    start(CLIP("frames: [0, 1, 2], frameDuration: [0.5, 0.25, 0.75]"));
    assert_frames(1, 0, "0");
    assert_frames(7, 0.25, "0 1 2 2 2 0 0");
}

Test(frames, clips_of_all_lengths_show_each_of_theirs_in_one_graph) {
    enum { LONGEST = 40 };
    buffer clips = {0}, nodes = {0}, text = {0};
    for (unsigned length = 1; length <= LONGEST; length++) {
        buffer_printf(&clips, "c%u: { " TENTHS "frames: { length: %u } }, ", length, length);
        buffer_printf(&nodes, "n%u: { motion: 'c%u' }, ", length, length);
    }
    buffer_printf(&text, "{ clips: { %s }, nodes: { %s } }", clips.bytes, nodes.bytes);
    start(text.bytes);
    for (unsigned length = 1; length <= LONGEST; length++) {
        char node[16];
        snprintf(node, sizeof node, "n%u", length);
        play(node, (ag_play_options){0});
        for (unsigned i = 1; i <= 2 * length; i++) {
            step(0.05);
            assert_frame(i / 2 % length);
        }
    }
    buffer_free(&clips);
    buffer_free(&nodes);
    buffer_free(&text);
}

Test(frames, share_a_duration_equally) {
    start(CLIP("frames: { length: 3 }, duration: 1.5"));
    assert_frames(6, 0.25, "0 1 1 2 2 0");
}

Test(frames, a_one_shot_holds_its_final_frame_or_going_backwards_its_first) {
    static const char *const graphs[] = {CLIP(TENTHS "frames: [4, 5, 6], loop: false"),
                                         CLIP("frameDuration: [0.1, 0.1, 0.1], frames: [4, 5, 6], loop: false")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start(graphs[i]);
        assert_frames(5, 0.1, "5 6 6 6 6");
        set_float("pace", -1);
        assert_frames(5, 0.1, "6 5 4 4 4");
    }
}

Test(frames, a_motion_of_negative_speed_shows_them_in_reverse) {
    start("{ clips: { a: { " TENTHS "frames: [4, 5, 6] } }, nodes: { a: { motion: { clip: 'a', speed: -1 } } } }");
    assert_frames(1, 0.05, "6");
    assert_frames(4, 0.1, "5 4 6 5");
}

Test(frames, a_pose_shows_its_first) {
    start(CLIP("frames: [3, 4], duration: 0"));
    assert_frames(2, 1, "3 3");
}

Test(frames, ping_pong_repeats_neither_end) {
    start(CLIP(TENTHS "frames: { length: 4 }, pingPong: true"));
    assert_near(clip_info("a").duration, 0.6);
    assert_frames(8, 0.1, "1 2 3 2 1 0 1 2");
    start(CLIP(TENTHS "frames: [5, 6], pingPong: true"));
    assert_frames(4, 0.1, "6 5 6 5");
    start(CLIP(TENTHS "frames: 5, pingPong: true"));
    assert_near(clip_info("a").duration, 0.1);
}

Test(frames, ping_pong_shares_a_duration_between_both_ways) {
    start(CLIP("frames: [7, 8, 9], duration: 1, pingPong: true"));
    assert_frames(4, 0.25, "8 9 8 7");
    step(0.75);
    cr_assert_eq(shown().index, 1);
}

Test(frames, ping_pong_played_once_ends_on_the_second_frame) {
    start(CLIP("frames: { length: 3 }, frameDuration: [0.1, 0.2, 0.1], pingPong: true, loop: false"));
    assert_frames(8, 0.1, "1 1 2 1 1 1 1 1");
}

Test(frames, are_counted_in_a_clip_s_description) {
    start("{ variables: { v: 0 }, nodes: { a: { motion: 'a' }, b: { motion: 'b' } }, clips: { b: 1,"
          "  a: { frames: { length: 3 }, duration: 1, pingPong: true, facings: -8, facing: 'v' } } }");
    cr_assert_eq(clip_info("a").frame_count, 3);
    cr_assert_eq(clip_info("a").facing_count, 8);
    cr_assert_eq(clip_info("b").frame_count, 0);
    cr_assert_eq(clip_info("b").facing_count, 0);
}

static void start_with_details(const char *text, ag_clip_details details) {
    details.name = "a";
    start_with(text, (ag_load_options){.clips = &details, .clip_count = 1});
}

Test(frames, a_duration_from_the_game_stretches_all_alike) {
    start_with_details(CLIP("frames: [0, 1, 2], frameDuration: [0.1, 0.3, 0.1], events: [{ frame: 2, name: 'e' }]"),
                       (ag_clip_details){.duration = 5});
    assert_frames(4, 1, "1 1 1 2");
    assert_events("clip e");
    start_with_details(CLIP("frames: [0, 1]"), (ag_clip_details){.duration = 2});
    assert_frames(4, 0.5, "0 1 1 0");
}

Test(frames, the_game_says_whether_they_loop_or_are_a_pose) {
    start_with_details(CLIP(TENTHS "frames: [0, 1]"), (ag_clip_details){.loop = AG_PLAY_ONCE});
    assert_frames(3, 0.1, "1 1 1");
    start_with_details(CLIP(TENTHS "frames: [0, 1], loop: false"), (ag_clip_details){.loop = AG_LOOP});
    assert_frames(3, 0.1, "1 0 1");
    start_with_details(CLIP("frames: [0, 1], frameDuration: [1, 2]"), (ag_clip_details){.pose = true});
    assert_frames(2, 1, "0 0");
}

Test(frames, a_replacement_has_its_own_or_else_the_original_s) {
    static const char text[] = "{ clips: { a: { " TENTHS "frames: [0, 1] }, b: { " TENTHS "frames: [5, 6, 7] }, c: 1 },"
                               "  nodes: { a: { motion: 'a' } } }";
    start_with(text, (ag_load_options){.replacements = &(ag_clip_replacement){"a", "b"}, .replacement_count = 1});
    assert_frames(3, 0.1, "6 7 5");
    start_with(text, (ag_load_options){.replacements = &(ag_clip_replacement){"a", "new"},
                                       .replacement_count = 1,
                                       .clips = &(ag_clip_details){.name = "new", .duration = 0.4F},
                                       .clip_count = 1});
    assert_frames(4, 0.1, "0 1 1 0");
    cr_assert_str_eq(ag_clip_name(hero.graph, shown().clip), "new");
    start_with(text, (ag_load_options){.replacements = &(ag_clip_replacement){"a", "c"}, .replacement_count = 1});
    step(0.1);
    cr_assert(shows_nothing());
}

Test(frames, a_float_index_drives_a_clip_to_that_frame_in_any_cycle) {
    start("{ variables: { p: 0 }, clips: { a: { frames: { length: 15 }, frameDuration: 0.1 } },"
          "  nodes: { a: { motion: 'a', position: 'p' } } }");
    for (int index = -3000; index < 30000; index += 7) {
        set_float("p", index % 2 ? (float)index / 15 : (float)index * (1.0F / 15));
        step(0);
        cr_assert_eq(shown().frame, (uint32_t)(index + 3000) % 15, "index %d", index);
    }
}

#define TO_THE_END(range) CLIP_ON("grid: [3, 2]", "frameDuration: 1, frames: { length: '*', " range " }")

Test(frames, a_length_of_star_runs_to_the_end_of_the_sheet) {
    static const char *const cases[][2] = {{TO_THE_END("start: 3"), "4 5 3 4"},
                                           {TO_THE_END("start: 5"), "5 5 5 5"},
                                           {TO_THE_END("step: 2"), "2 4 0 2"},
                                           {TO_THE_END("start: 4, step: -3"), "1 4 1 4"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start(cases[i][0]);
        assert_frames(4, 1, cases[i][1]);
    }
}
