/* Variants: sets of clip replacements that an instance switches between while it plays. */
#include "support/character_assert.h"

TestSuite(variants, .fini = stop);

static const char knight[] =
    "{ variables: { x: 0 }, clips: {"
    "    idle: { duration: 2, events: [{ time: 1.5, name: 'breathe' }] }, walk: 1,"
    "    slash: { duration: 1, loop: false, events: [{ time: 0.25, end: 0.5, name: 'hit', value: 10 }] },"
    "    heavy_idle: 4, heavy_slash: 2, bow_idle: { duration: 1, events: [] }, pike_idle: 8,"
    "    still: { duration: 1, loop: false }, poke: { duration: 1, loop: true, events: [{ time: 0.2, end: 0.9, name: "
    "'hit' }] } },"
    "  variants: { heavy: { idle: 'heavy_idle', slash: 'heavy_slash' }, bow: { idle: 'bow_idle', slash: 'bow_idle' },"
    "              pike: { idle: 'pike_idle', slash: 'poke' }, statue: { idle: 'still' } },"
    "  nodes: { move: { motion: { argument: 'x', motions: ['idle', 'walk'], thresholds: [0, 1] } },"
    "           idle: { motion: 'idle' }, slash: { motion: 'slash' }, walk: { motion: 'walk' } } }";

static void wield(const char *name, float fade) {
    cr_assert_eq(ag_set_variant(hero.instance, name ? ag_find_variant(hero.graph, name) : AG_NO_VARIANT, fade), AG_OK);
}

static void start_in(const char *node, double seconds) {
    start(knight);
    play(node, (ag_play_options){0});
    step(seconds);
}

Test(variants, a_playback_keeps_its_position_and_goes_on_at_the_replacement_s_pace) {
    start_in("move", 0.5);
    const uint32_t playback = sample_at(0).playback;
    wield("heavy", 0);
    step(1);
    cr_assert_eq(sample_count(), 1);
    assert_time("heavy_idle", 2);
    cr_assert_eq(sample_at(0).clip, ag_find_clip(hero.graph, "heavy_idle"));
    cr_assert_eq(sample_at(0).playback, playback);
    assert_events("");
    wield(NULL, 0);
    step(0);
    assert_time("idle", 1);
}

Test(variants, a_fade_blends_both_clips_at_one_position) {
    start_in("idle", 0.5);
    wield("heavy", 2);
    step(0.5);
    assert_weight("idle", 0.75);
    assert_weight("heavy_idle", 0.25);
    assert_time("idle", 0.75);
    assert_time("heavy_idle", 1.5);
    for (int i = 0; i < 15; i++) {
        wield("heavy", 2);
        step(0.1);
    }
    cr_assert_eq(sample_count(), 1);
}

Test(variants, a_node_that_is_not_changed_has_one_sample_throughout) {
    start_in("walk", 0.5);
    wield("heavy", 2);
    step(0.25);
    cr_assert_eq(sample_count(), 1);
    cr_assert(sample_at(0).weight == 1);
}

Test(variants, an_interrupted_fade_does_not_jump) {
    start_in("idle", 0);
    wield("heavy", 1);
    step(0.5);
    wield("bow", 1);
    step(0.5);
    assert_weight("idle", 0.25);
    assert_weight("heavy_idle", 0.25);
    wield(NULL, 1);
    step(0);
    assert_weight("idle", 0.25);
    assert_weight("bow_idle", 0.5);
    step(0.5);
    assert_weight("idle", 0.625);
}

Test(variants, of_more_than_three_that_fade_out_the_lightest_is_dropped) {
    start_in("idle", 0);
    static const char *const names[] = {"heavy", "bow", "pike", "statue"};
    for (size_t i = 0; i < COUNT(names); i++) {
        wield(names[i], 1);
        step(i == 1 ? 0.05 : i == 3 ? 0 : 0.4);
    }
    cr_assert_eq(sample_count(), 3);
    assert_weight("bow_idle", 0);
    assert_near(weight_of("idle") + weight_of("heavy_idle") + weight_of("pike_idle"), 1);
}

Test(variants, a_replacement_takes_the_details_that_it_does_not_give) {
    start(knight);
    wield("heavy", 0);
    play("slash", (ag_play_options){0});
    step(5);
    assert_events("enter slash, open hit, close hit, finish slash");
    assert_near(event_at(2).time, 1);
    cr_assert_eq(event_at(1).clip, ag_find_clip(hero.graph, "heavy_slash"));
    assert_time("heavy_slash", 2);
    cr_assert(sample_at(0).once);
    ag_clip_event_info event;
    cr_assert_eq(ag_describe_clip_event(hero.graph, 0, ag_find_clip(hero.graph, "slash"), 0, &event), AG_OK);
    assert_near(event.time, 0.5);
}

Test(variants, a_replacement_keeps_the_details_that_it_gives) {
    start_in("idle", 0);
    wield("bow", 0);
    step(3);
    assert_events("");
    wield("pike", 0);
    play("slash", (ag_play_options){0});
    step(1.5);
    assert_time("poke", 0.5);
}

Test(variants, markers_are_taken_over_too) {
    start("{ variables: { x: 0.5 }, variants: { hurt: { walk: 'limp' } }, clips: { limp: 2,"
          "    walk: { duration: 1, markers: [{ time: 0, name: 'l' }, { time: 0.25, name: 'r' }] },"
          "    run: { duration: 2, markers: [{ time: 0, name: 'l' }, { time: 1.5, name: 'r' }] } },"
          "  nodes: { move: { motion: { argument: 'x', motions: ['walk', 'run'], thresholds: [0, 1] } } } }");
    wield("hurt", 0);
    step(1);
    assert_time("limp", 0.5);
    assert_time("run", 1.5);
}

Test(variants, a_window_stays_open_if_the_replacement_has_it_there_and_closes_if_not) {
    start_in("slash", 0.3);
    wield("pike", 0.1F);
    step(0.1);
    assert_events("");
    wield("bow", 0.1F);
    step(0);
    assert_events("close hit");
    cr_assert(event_at(0).value == 10);
}

Test(variants, a_loop_that_becomes_a_one_shot_plays_its_cycle_to_the_end) {
    start_in("idle", 5);
    wield("statue", 0);
    step(0.25);
    assert_time("still", 0.75);
    step(1);
    assert_events("finish idle");
    wield(NULL, 0);
    step(0.5);
    assert_time("idle", 0.5);
    cr_assert_not(layer_state(AG_BASE_LAYER).over);
}

Test(variants, a_pose_that_becomes_a_clip_plays_it) {
    start("{ clips: { held: { duration: 0, loop: false }, poke: { duration: 1, events: [{ time: 0.2, end: 0.4, name: "
          "'hit' }] } },"
          "  variants: { armed: { held: 'poke' } }, nodes: { a: { motion: 'held' } } }");
    step(1);
    wield("armed", 0);
    step(2);
    assert_events("open hit, close hit, finish a");
}

Test(variants, with_one_playback_the_fade_is_a_cut) {
    start_with(knight, (ag_load_options){.max_playbacks = 1});
    wield("heavy", 1);
    step(0.1);
    assert_weight("heavy_idle", 1);
}

Test(variants, they_apply_on_top_of_the_replacements_of_the_load_options) {
    const ag_clip_replacement replacements[] = {{"idle", "goblin_idle"}, {"heavy_idle", "goblin_heavy"}};
    start_with(knight, (ag_load_options){.replacements = replacements, .replacement_count = 2});
    step(1);
    assert_time("goblin_idle", 1);
    wield("heavy", 0);
    step(0);
    assert_time("goblin_heavy", 2);
}

Test(variants, a_clip_that_the_load_options_put_in_the_place_of_others_keeps_its_own_replacement) {
    static const char *const orders[] = {"run: 'sprint', walk: 'limp', trot: 'limp'", "walk: 'limp', run: 'sprint'",
                                         "walk: 'limp', trot: 'limp', run: 'sprint'", "run: 'sprint', walk: 'limp'"};
    const ag_clip_replacement replacements[] = {{"walk", "run"}, {"trot", "run"}};
    for (size_t i = 0; i < COUNT(orders); i++) {
        char text[300];
        snprintf(text, sizeof text,
                 "{ clips: { walk: 1, trot: 1, run: 1, limp: 1, sprint: 1 }, variants: { other: { %s } },"
                 "  nodes: { run: { motion: 'run' }, walk: { motion: 'walk' }, trot: { motion: 'trot' } } }",
                 orders[i]);
        start_with(text, (ag_load_options){.replacements = replacements, .replacement_count = 2});
        wield("other", 0);
        step(0.5);
        assert_weight("sprint", 1);
    }
}

Test(variants, are_found_by_name_and_are_part_of_the_fingerprint) {
    start(knight);
    const ag_variant heavy = ag_find_variant(hero.graph, "heavy");
    const ag_clip idle = ag_find_clip(hero.graph, "idle"), walk = ag_find_clip(hero.graph, "walk");
    cr_assert_eq(ag_variant_count(hero.graph), 4);
    cr_assert_str_eq(ag_variant_name(hero.graph, heavy), "heavy");
    cr_assert_null(ag_variant_name(hero.graph, AG_NO_VARIANT));
    cr_assert_eq(ag_variant_clip(hero.graph, heavy, idle), ag_find_clip(hero.graph, "heavy_idle"));
    cr_assert_eq(ag_variant_clip(hero.graph, heavy, walk), walk);
    cr_assert_eq(ag_variant_clip(hero.graph, AG_NO_VARIANT, idle), idle);
    cr_assert_eq(ag_variant_clip(hero.graph, AG_NONE, idle), AG_NONE);
    start("{ variants: { a: {} }, nodes: {} }");
    const uint64_t fingerprint = ag_graph_fingerprint(hero.graph);
    start("{ variants: { b: {} }, nodes: {} }");
    cr_assert_neq(ag_graph_fingerprint(hero.graph), fingerprint);
}

Test(variants, a_misspelt_name_or_a_bad_fade_changes_nothing) {
    start(knight);
    cr_assert_eq(ag_get_variant(hero.instance), AG_NO_VARIANT);
    wield("bow", 0);
    cr_assert_eq(ag_set_variant(hero.instance, ag_find_variant(hero.graph, "haevy"), 0), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_set_variant(hero.instance, 0, -1), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_set_variant(NULL, 0, 0), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_get_variant(hero.instance), ag_find_variant(hero.graph, "bow"));
}
