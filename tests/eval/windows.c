/* Windows on clips: when they open and close, and what conditions and the game see of them. */
#include "support/character_assert.h"

TestSuite(windows, .fini = stop);

static const char fighter[] =
    "{ variables: { attack: { type: 'trigger', lifetime: 1 }, dodge: 'trigger', rest: 'trigger', pace: 1 },"
    "  clips: { idle: 1, slash: { duration: 1, loop: false, events: ["
    "    { time: 0.3, end: 0.55, name: 'hitbox', value: 10, text: 'sword' },"
    "    { time: 0.5, end: 1, name: 'canChain' }, { time: 0.2, name: 'sound', text: 'whoosh.ogg' }] } },"
    "  nodes: { slash: { motion: 'slash', speedMultiplier: 'pace' }, idle: { motion: 'idle' }, other: { motion: 'idle' "
    "} },"
    "  transitions: [{ from: 'slash', to: 'slash', when: 'attack && window(canChain)' },"
    "    { from: 'slash', to: 'idle', when: 'dodge', duration: 0.5 },"
    "    { from: 'slash', to: 'idle', when: 'rest', duration: 0.1, cancels: false }] }";

static bool is_open(const char *name) {
    return ag_is_window_open(hero.instance, AG_BASE_LAYER, ag_find_event_name(hero.graph, name));
}

Test(windows, open_and_close_at_their_edges_in_one_long_update) {
    start(fighter);
    step(2);
    assert_events("enter slash, clip sound, open hitbox, open canChain, close hitbox, close canChain, finish slash");
    assert_near(event_at(2).time, 0.3);
    assert_near(event_at(4).time, 0.55);
    cr_assert_str_eq(event_at(1).text, "whoosh.ogg");
    cr_assert_str_eq(event_at(4).text, "sword");
    cr_assert(event_at(4).value == 10);
    cr_assert(event_at(2).weight == 1);
    cr_assert_null(event_at(3).text);
}

Test(windows, the_start_is_inside_and_the_end_is_not) {
    start(fighter);
    step(0.3);
    cr_assert(is_open("hitbox"));
    step(0.25);
    cr_assert_not(is_open("hitbox"));
}

Test(windows, the_game_can_list_those_that_are_open) {
    start(fighter);
    step(0.52);
    ag_window_state window;
    cr_assert_eq(ag_get_window(hero.instance, AG_BASE_LAYER, 0, &window), AG_OK);
    cr_assert_str_eq(window.name, "hitbox");
    cr_assert_str_eq(window.text, "sword");
    cr_assert_eq(window.node, node_id("slash"));
    cr_assert_eq(ag_get_window(hero.instance, AG_BASE_LAYER, 1, &window), AG_OK);
    cr_assert_eq(ag_get_window(hero.instance, AG_BASE_LAYER, 2, &window), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_get_window(hero.instance, 1, 0, &window), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_get_window(NULL, 0, 0, &window), AG_ERROR_ARGUMENT);
    cr_assert_not(ag_is_window_open(NULL, 0, 0));
    cr_assert_not(ag_is_window_open(hero.instance, 0, AG_NONE));
}

Test(windows, the_game_can_list_a_clip_s_events) {
    start(fighter);
    const ag_clip slash = ag_find_clip(hero.graph, "slash");
    ag_clip_event_info event;
    cr_assert_eq(ag_describe_clip_event(hero.graph, AG_NO_VARIANT, slash, 0, &event), AG_OK);
    cr_assert(event.window);
    assert_near(event.time, 0.3);
    assert_near(event.end, 0.55);
    cr_assert_eq(ag_describe_clip_event(hero.graph, AG_NO_VARIANT, slash, 2, &event), AG_OK);
    cr_assert_not(event.window);
    cr_assert_str_eq(event.text, "whoosh.ogg");
    cr_assert_eq(ag_describe_clip_event(hero.graph, AG_NO_VARIANT, slash, 3, &event), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_describe_clip_event(hero.graph, 0, slash, 0, &event), AG_ERROR_UNKNOWN_ID);
}

Test(windows, a_cancel_closes_before_leaving) {
    start(fighter);
    step(0.4);
    fire("dodge");
    step(0.3);
    assert_events("close hitbox, leave slash, enter idle");
}

Test(windows, a_playback_that_is_not_cancelled_keeps_them_until_it_has_faded_out) {
    start(fighter);
    step(0.35);
    fire("rest");
    step(0.05);
    cr_assert(is_open("hitbox"));
    step(0.5);
    assert_events("close hitbox");
    assert_near(event_at(0).time, 0.05);
}

Test(windows, a_playback_that_is_dropped_closes_them) {
    static const struct {
        ag_play_options options;
        uint32_t max_playbacks;
        const char *events;
    } cases[] = {{{.fade = 0}, 0, "close hitbox, leave idle, enter other"},
                 {{.fade = 1, .inertial = true}, 0, "close hitbox, leave idle, enter other"},
                 {{.fade = 1}, 2, "leave idle, close hitbox, enter other"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_with("{ variables: { go: 'trigger' },"
                   "  clips: { idle: 1, slash: { duration: 1, events: [{ time: 0, end: 0.9, name: 'hitbox' }] } },"
                   "  nodes: { slash: { motion: 'slash' }, idle: { motion: 'idle' }, other: { motion: 'idle' } },"
                   "  transitions: [{ from: 'slash', to: 'idle', when: 'go', duration: 0.1, cancels: false }] }",
                   (ag_load_options){.max_playbacks = cases[i].max_playbacks});
        step(0.1);
        fire("go");
        step(0.08);
        play("other", cases[i].options);
        step(0);
        assert_events(cases[i].events);
    }
}

Test(windows, a_playback_that_starts_inside_opens_it) {
    start(fighter);
    play("slash", (ag_play_options){.offset = 0.4F});
    step(0);
    assert_events("enter slash, open hitbox");
}

Test(windows, going_backwards_they_open_at_their_ends) {
    start(fighter);
    set_float("pace", -1);
    step(1);
    assert_events("enter slash, open canChain, open hitbox, close canChain, close hitbox, clip sound, finish slash");
    assert_near(event_at(2).time, 0.45);
}

Test(windows, a_waiting_trigger_is_used_at_the_edge) {
    start(fighter);
    step(0.1);
    fire("attack");
    step(0.5);
    assert_events("clip sound, open hitbox, open canChain, close hitbox, close canChain, leave slash, enter slash");
    assert_time("slash", 0.1);
}

Test(windows, a_condition_fails_once_its_window_has_closed) {
    start(fighter);
    step(1);
    fire("attack");
    step(0.1);
    assert_events("");
    ag_explanation *why = ag_explain(hero.instance, AG_BASE_LAYER);
    cr_assert_str_eq(ag_explanation_candidates(why, NULL)->why, "window(canChain) fails (it is closed)");
    ag_explanation_destroy(why);
}

static void start_loop(const char *window) {
    char text[512];
    snprintf(text, sizeof text,
             "{ variables: { go: false }, clips: { idle: 1, walk: { duration: 2, events: [{ %s, name: 'w' }] } },"
             "  nodes: { walk: { motion: 'walk' }, idle: { motion: 'idle' } },"
             "  transitions: [{ from: 'walk', to: 'idle', when: 'go', exitTime: 1 }] }",
             window);
    start(text);
}

Test(windows, on_a_loop_one_may_wrap_round) {
    static const char *const forms[] = {"time: 1.5, end: 0.5", "time: 1.5, end: 2.5"};
    for (size_t i = 0; i < COUNT(forms); i++) {
        start_loop(forms[i]);
        step(3);
        assert_events("enter walk, open w, close w, open w, close w");
        assert_near(event_at(3).time, 1.5);
        assert_near(event_at(4).time, 2.5);
    }
}

Test(windows, one_that_fills_its_loop_stays_open_however_long_the_update) {
    start_loop("time: 0, end: 2");
    step(1e9);
    assert_events("enter walk, open w");
    cr_assert_eq(ag_overflow(hero.output, 0), 0);
}

Test(windows, a_loop_that_is_left_at_its_end_does_not_open_its_first_again) {
    start_loop("time: 0, end: 0.5");
    set_bool("go", true);
    step(2.5);
    assert_events("enter walk, open w, close w, leave walk, enter idle");
}

Test(windows, a_full_output_still_gets_the_close) {
    start_loop("time: 0, end: 0.5");
    step(1001);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS);
    cr_assert_eq(event_count(), 65);
    cr_assert_eq(event_at(64).kind, AG_EVENT_CLOSE);
    cr_assert_not(is_open("w"));
}

Test(windows, one_that_a_full_output_could_not_open_opens_in_the_next_update) {
    start_loop("time: 0.1, end: 0.5");
    step(0);
    step(1000.25);
    cr_assert_not(is_open("w"));
    step(0.01);
    assert_events("open w");
}

Test(windows, a_resumed_loop_opens_them_again) {
    start_loop("time: 0, end: 1.5");
    step(0.1);
    play("idle", (ag_play_options){.fade = 1});
    step(0.1);
    assert_events("close w, leave walk, enter idle");
    play("walk", (ag_play_options){.fade = 1});
    step(0);
    assert_events("leave idle, enter walk, open w");
}

static const char blend[] =
    "{ variables: { x: 0 }, clips: {"
    "    light: { duration: 1, events: [{ time: 0.2, end: 0.6, name: 'hit' }, { time: 0.1, end: 0.9, name: 'own' }] },"
    "    heavy: { duration: 1, events: [{ time: 0.3, end: 0.8, name: 'hit' }] } },"
    "  nodes: { a: { motion: { argument: 'x', motions: ['light', 'heavy'], thresholds: [0, 1] } } } }";

Test(windows, like_named_ones_of_a_blend_are_one) {
    start(blend);
    step(0.4);
    step(0.01);
    set_float("x", 0.9);
    step(0.01);
    assert_events("close own");
    step(0.5);
    assert_events("close hit");
    assert_near(event_at(0).time, 0.38);
}

Test(windows, a_clip_that_plays_once_hides_a_loop_s_edges_only_in_the_first_cycle) {
    start("{ variables: { x: 0.5 }, clips: {"
          "    once: { duration: 1, loop: false, events: [{ time: 0, end: 1, name: 'w' }] },"
          "    loop: { duration: 1, events: [{ time: 0.8, end: 0.5, name: 'w' }] } },"
          "  nodes: { a: { events: 'all', motion: { argument: 'x', motions: ['once', 'loop'], thresholds: [0, 1] } } } "
          "}");
    step(0.1);
    step(1.6);
    assert_events("close w");
    assert_near(event_at(0).time, 1.4);
}

Test(windows, they_follow_an_offset_a_reversed_clip_and_sync_markers) {
    start("{ variables: { x: 0 }, clips: {"
          "    a: { duration: 1, events: [{ time: 0.25, end: 0.75, name: 'w' }] },"
          "    b: { duration: 1, events: [{ time: 0.1, end: 0.2, name: 'w' }] },"
          "    c: { duration: 1, events: [{ time: 0.25, end: 0.5, name: 'w' }],"
          "         markers: [{ time: 0, name: 'l' }, { time: 0.25, name: 'r' }] },"
          "    d: { duration: 1, markers: [{ time: 0, name: 'l' }, { time: 0.75, name: 'r' }] } },"
          "  nodes: { ahead: { motion: { clip: 'a', cycleOffset: 0.5 } }, back: { motion: { clip: 'b', speed: -1 } },"
          "    synced: { motion: { argument: 'x', motions: ['c', 'd'], thresholds: [0, 1] } } } }");
    step(0.9);
    assert_events("enter ahead, open w, close w, open w");
    assert_near(event_at(3).time, 0.75);
    play("back", (ag_play_options){0});
    step(0.95);
    assert_near(event_at(3).time, 0.8);
    assert_near(event_at(4).time, 0.9);
    play("synced", (ag_play_options){0});
    step(0.5);
    assert_events("leave back, enter synced, open w");
    assert_time("c", 0.25);
}

Test(windows, a_driven_node_passes_them_in_order_in_either_direction) {
    start("{ variables: { draw: 0 }, clips: { bow: { duration: 1, loop: false, events: ["
          "    { time: 0.3, end: 0.7, name: 'w' }, { time: 0.5, name: 'creak' }] } },"
          "  nodes: { a: { motion: 'bow', position: 'draw' } } }");
    step(0);
    static const struct {
        double draw;
        const char *events;
    } moves[] = {{1, "open w, clip creak, close w"},
                 {0.7, ""},
                 {0.3, "open w, clip creak"},
                 {0.3, ""},
                 {0, "close w"},
                 {0.3, "open w"},
                 {0.7, "clip creak, close w"}};
    for (size_t i = 0; i < COUNT(moves); i++) {
        set_float("draw", moves[i].draw);
        step(0.1);
        assert_events(moves[i].events);
    }
}

static void start_sprite(const char *keys) {
    char text[512];
    snprintf(text, sizeof text,
             "{ clips: { a: { frames: { length: 4 }, frameDuration: 0.1, %s } }, nodes: { a: { motion: 'a' } } }",
             keys);
    start(text);
}

Test(windows, on_a_sprite_the_last_frame_is_included) {
    start_sprite("events: [{ frame: 1, endFrame: 2, name: 'w' }]");
    step(0.39);
    assert_events("enter a, open w, close w");
    assert_near(event_at(1).time, 0.1);
    assert_near(event_at(2).time, 0.3);
}

Test(windows, on_a_looping_sprite_one_may_wrap_round) {
    start_sprite("events: [{ frame: 3, endFrame: 0, name: 'w' }]");
    step(0.55);
    assert_events("enter a, open w, close w, open w, close w");
    assert_near(event_at(4).time, 0.5);
}

Test(windows, with_ping_pong_one_is_open_whenever_its_frames_are_shown) {
    start_sprite(
        "pingPong: true, events: [{ frame: 1, endFrame: 1, name: 'w' }, { frame: 2, endFrame: 3, name: 'top' }]");
    step(0.6);
    assert_events("enter a, open w, close w, open top, close top, open w, close w");
    assert_near(event_at(4).time, 0.5);
    start_sprite("pingPong: true, events: [{ frame: 3, endFrame: 0, name: 'ends' }]");
    step(0.55);
    assert_events("enter a, open ends, close ends, open ends, close ends");
}

/* Each case is a transition from a loop of 0.5 s, whose window is open from 0.125 to 0.25 s. */
Test(windows, a_long_update_passes_any_number_of_edges_before_it_chooses) {
    static const struct {
        const char *keys;
        double taken_at;
    } cases[] = {
        {"when: 'window(w)', after: 9000.3", 9000.625},
        {"when: 'window(w)', after: 9000.2", 9000.2},
        {"when: '!window(w)', exitTime: 18000.3", 9000.25},
        {"when: 'window(w)', after: 9000.3, exitTime: 0.4, everyLoop: true", 9000.7},
        {"when: 'window(w) && in(base, late)'", 9000.125},
        {"when: 'window(w) && !window(w) || tagged(base, late)'", 9000},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[600];
        snprintf(
            text, sizeof text,
            "{ clips: { a: { duration: 0.5, events: [{ time: 0.125, end: 0.25, name: 'w' }] }, b: 2000 },"
            "  nodes: { early: {}, late: { tags: 'late' } }, transitions: [{ from: 'early', to: 'late', after: 9000 }],"
            "  layers: [{ name: 'upper', nodes: { a: { motion: 'a' }, b: { motion: 'b' } },"
            "             transitions: [{ from: 'a', to: 'b', %s }] }] }",
            cases[i].keys);
        start(text);
        step(9001);
        cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS, "case %zu", i);
        assert_time("b", 9001 - cases[i].taken_at);
    }
}

/* In the variant the one-shot has no length. So it is inside its window at the scan, and over right afterwards. */
Test(windows, a_result_that_changes_after_the_last_scan_is_seen_in_the_next_update) {
    start("{ clips: { a: 1, b: 1, pose: 0, shot: { duration: 1, loop: false, events: [{ time: 0, end: 1, name: 'w' }] "
          "} },"
          "  variants: { still: { shot: 'pose' } },"
          "  nodes: { a: { motion: 'a' }, shot: { motion: 'shot' }, b: { motion: 'b' } },"
          "  transitions: [{ from: 'entry', to: 'a' }, { from: 'shot', to: 'b', when: '!window(w)' }] }");
    cr_assert_eq(ag_set_variant(hero.instance, 0, 0), AG_OK);
    play("shot", (ag_play_options){0});
    step(0.1);
    step(0.1);
    assert_node("b");
}
