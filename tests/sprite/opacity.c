/* `fadeIn` and `fadeOut`. */
#include "sprite/sprite_assert.h"
#include "support/compare.h"

#include <string.h>

#define ONCE "frames: [0, 1], frameDuration: 1, loop: false, "
/* `glow` has these keys; `plain` is a sprite that does not fade, and `none` draws nothing. */
#define GLOW(keys)                                                                     \
    "{ variables: { pace: 1 }, clips: { glow: { frames: 1, duration: 0.3, " keys " }," \
    "                                   plain: { frames: 2, duration: 1 } },"          \
    "  nodes: { glow: { motion: 'glow', speedMultiplier: 'pace' }, plain: { motion: 'plain' }, none: {} } }"

static void assert_opacity_after(double dt, double expected) {
    step(dt);
    assert_near(shown().opacity, expected);
}

static void fade_to(const char *node, float seconds) {
    if (!strcmp(node, "exit"))
        cr_assert_eq(ag_stop(hero.instance, AG_BASE_LAYER, seconds), AG_OK);
    else
        play(node, (ag_play_options){.fade = seconds});
}

TestSuite(opacity, .fini = stop);

Test(opacity, rises_once_over_fade_in_and_not_in_every_loop) {
    start(GLOW("fadeIn: 0.5"));
    assert_opacity_after(0, 0);
    for (unsigned i = 1; i <= 120; i++) assert_opacity_after(1.0 / 60, fmin(i / 30.0, 1));
    cr_assert_eq(shown().opacity, 1);
}

Test(opacity, rises_in_real_seconds_whatever_the_speed) {
    static const double paces[] = {0, 3, -1, 0.1};
    start(GLOW("fadeIn: 1"));
    for (size_t i = 0; i < COUNT(paces); i++) {
        set_float("pace", paces[i]);
        assert_opacity_after(0.25, 0.25 * (double)(i + 1));
    }
}

Test(opacity, rises_again_after_a_restart) {
    start(GLOW("fadeIn: 1"));
    assert_opacity_after(5, 1);
    play("glow", (ag_play_options){.restart = true});
    assert_opacity_after(0.25, 0.25);
}

Test(opacity, counts_from_the_instant_of_entering_whatever_the_offset) {
    start("{ clips: { a: 0.75, b: { frames: 0, duration: 1, fadeIn: 1 } },"
          "  nodes: { a: { motion: 'a' }, b: { motion: 'b' } },"
          "  transitions: [{ from: 'a', to: 'b', exitTime: 1, offset: 0.5 }] }");
    assert_opacity_after(1, 0.25);
}

Test(opacity, falls_before_a_one_shot_ends_and_follows_its_position) {
    start(CLIP(ONCE "fadeOut: 0.5"));
    assert_opacity_after(1.5, 1);
    assert_opacity_after(0.125, 0.75);
    set_float("pace", 0);
    assert_opacity_after(9, 0.75);
    set_float("pace", 2);
    assert_opacity_after(0.125, 0.25);
    assert_opacity_after(9, 0);
}

Test(opacity, a_one_shot_that_plays_backwards_fades_at_its_first_frame) {
    start(CLIP(ONCE "fadeOut: 0.5"));
    set_float("pace", -1);
    assert_opacity_after(0.1, 1);
    assert_opacity_after(1.65, 0.5);
    assert_frame(0);
}

Test(opacity, the_seconds_of_fade_out_allow_for_the_speeds_in_the_file) {
    start("{ clips: { a: { " ONCE "fadeOut: 0.2 } }, nodes: { a: { motion: { clip: 'a', speed: -2 }, speed: 2 } } }");
    assert_opacity_after(0.3, 1);
    assert_opacity_after(0.15, 0.25);
}

Test(opacity, fades_that_overlap_multiply) {
    start(CLIP(ONCE "fadeIn: 2, fadeOut: 2"));
    assert_opacity_after(0.5, 0.25 * 0.75);
}

Test(opacity, falls_after_a_loop_is_left) {
    start(GLOW("fadeOut: 0.5"));
    assert_opacity_after(10, 1);
    fade_to("none", 1);
    for (unsigned i = 1; i < 60; i++) assert_opacity_after(1.0 / 60, fmax(1 - i / 30.0, 0));
    step(1.0 / 60);
    cr_assert(shows_nothing());
}

Test(opacity, goes_on_falling_when_the_fade_is_interrupted_or_the_clip_is_paused) {
    start(GLOW("fadeOut: 1"));
    step(1);
    fade_to("plain", 2);
    step(0.25);
    set_float("pace", 0);
    fade_to("none", 2);
    step(0.25);
    assert_near(sprite_of("glow").opacity, 0.5);
    assert_near(sprite_of("plain").opacity, 1);
}

Test(opacity, rises_from_where_it_was_when_the_loop_is_resumed) {
    start(GLOW("fadeIn: 0.1, fadeOut: 1"));
    step(1);
    fade_to("none", 1);
    assert_opacity_after(0.75, 0.25);
    fade_to("glow", 0.1F);
    assert_opacity_after(0, 0.25);
    assert_opacity_after(0.5, 0.75);
    assert_opacity_after(0.5, 1);
}

Test(opacity, each_playback_of_a_node_has_its_own) {
    start(GLOW("fadeIn: 1, fadeOut: 1"));
    step(1);
    play("glow", (ag_play_options){.fade = 1, .restart = true});
    step(0.25);
    for (size_t i = 0; i < 2; i++) {
        const ag_sample sample = sample_at(i);
        ag_sprite sprite;
        cr_assert_eq(ag_sample_sprite(hero.instance, &sample, &sprite), AG_OK);
        assert_near(sprite.opacity, i ? 0.25 : 0.75);
    }
}

Test(opacity, each_clip_of_a_tree_has_its_own) {
    start("{ variables: { x: 0.5 }, clips: { a: { frames: 0, duration: 1, fadeIn: 0.5, fadeOut: 2 },"
          "                                  b: { frames: 1, duration: 1, fadeIn: 2, fadeOut: 0.5 } },"
          "  nodes: { a: { motion: { argument: 'x', motions: ['a', 'b'], thresholds: [0, 1] } }, none: {} } }");
    step(1);
    cr_assert_eq(sprite_of("a").opacity, 1);
    cr_assert_eq(sprite_of("b").opacity, 0.5F);
    step(1);
    fade_to("none", 2);
    step(0.25);
    cr_assert_eq(sprite_of("a").opacity, 0.875F);
    cr_assert_eq(sprite_of("b").opacity, 0.5F);
}

Test(opacity, is_the_same_in_one_update_as_in_many) {
    static const char text[] =
        "{ clips: { a: { frames: 0, duration: 0.5, fadeIn: 2, fadeOut: 1 } }, nodes: { a: { motion: 'a' }, b: {} },"
        "  transitions: [{ from: 'a', to: 'b', exitTime: 1, duration: 5 }] }";
    for (unsigned updates = 1; updates <= 40; updates++) {
        start(text);
        for (unsigned i = 0; i < updates; i++) step(1.25 / updates);
        assert_near(shown().opacity, 0.625 * 0.25);
    }
}

Test(opacity, fading_in_needs_only_one_playback) {
    start_with(GLOW("fadeIn: 1"), (ag_load_options){.max_playbacks = 1});
    assert_opacity_after(0.25, 0.25);
}

/* Leaves `glow` at an opacity of 0.5 * 0.75, rising and falling at once. */
static void start_halfway(void) {
    start(GLOW("fadeIn: 1, fadeOut: 1"));
    step(0.25);
    fade_to("none", 2);
    step(0.25);
}

Test(opacity, is_part_of_a_copy) {
    start_halfway();
    ag_instance *copy = ag_instance_create(hero.graph);
    cr_assert_eq(ag_instance_copy(copy, hero.instance), AG_OK);
    step(9);
    cr_assert_eq(ag_instance_copy(hero.instance, copy), AG_OK);
    ag_instance_destroy(copy);
    assert_opacity_after(0.25, 0.75 * 0.5);
}

static void reload(const char *text) {
    buffer state = saved_state(hero.instance);
    start(text);
    cr_assert_eq(ag_instance_restore(hero.instance, state.bytes, state.size, NULL), AG_OK);
    buffer_free(&state);
    cr_assert_eq(ag_resample(hero.instance, hero.output), AG_OK);
}

Test(opacity, is_part_of_a_saved_state) {
    start_halfway();
    reload(GLOW("fadeIn: 1, fadeOut: 1"));
    assert_near(shown().opacity, 0.5 * 0.75);
    assert_opacity_after(0.125, 0.625 * 0.625);
}

Test(opacity, follows_the_fades_of_an_edited_graph) {
    start_halfway();
    reload(GLOW("fadeIn: 2, fadeOut: 0.5"));
    assert_near(shown().opacity, 0.25 * 0.5);
    reload(GLOW(""));
    assert_opacity_after(0.125, 1);
}

Test(opacity, stays_with_its_playback_when_a_reload_drops_an_older_one) {
    start(GLOW("fadeIn: 1"));
    fade_to("plain", 0);
    step(1);
    fade_to("glow", 1);
    step(0.25);
    reload("{ clips: { glow: { frames: 1, duration: 0.3, fadeIn: 1 } }, nodes: { glow: { motion: 'glow' } } }");
    assert_opacity_after(0.25, 0.5);
}

Test(opacity, a_loop_that_is_stopped_takes_all_of_its_fade_out) {
    static const char *const targets[] = {"exit", "none"};
    for (unsigned i = 0; i < 2 * COUNT(targets); i++) {
        start(GLOW("fadeOut: 1"));
        step(1);
        fade_to(targets[i / 2], i % 2 ? 0.1F : 0);
        assert_opacity_after(0.25, 0.75);
        assert_node(targets[i / 2]);
        fade_to(targets[i / 2], 0);
        assert_opacity_after(0.5, 0.25);
        step(0.25);
        cr_assert(shows_nothing());
    }
}

Test(opacity, a_stop_overrules_any_priority_and_can_be_undone) {
    start("{ clips: { a: { frames: 0, duration: 1, fadeOut: 1 } }, nodes: { a: { motion: 'a', priority: 9 } } }");
    step(0);
    fade_to("exit", 0);
    assert_opacity_after(0.5, 0.5);
    assert_node("exit");
    fade_to("a", 0);
    assert_opacity_after(0, 1);
    cr_assert_eq(ag_stop(NULL, AG_BASE_LAYER, 0), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_stop(hero.instance, 1, 0), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_stop(hero.instance, AG_BASE_LAYER, -1), AG_ERROR_BAD_VALUE);
}

Test(opacity, a_cut_to_another_clip_stays_a_cut) {
    start(GLOW("fadeOut: 1"));
    fade_to("plain", 0);
    step(0.25);
    cr_assert_eq(sample_count(), 1);
}

Test(opacity, a_request_to_stop_is_part_of_a_saved_state) {
    start(GLOW("fadeOut: 1"));
    step(1);
    fade_to("exit", 0);
    reload(GLOW("fadeOut: 1"));
    assert_opacity_after(0.25, 0.75);
}

#define SWITCHED(keys)                                                                                                 \
    "{ variables: { on: true }, clips: { a: { frames: 0, duration: 1, fadeOut: 1, events: [{ time: 0.2, name: 'x' }] " \
    "} },"                                                                                                             \
    "  nodes: { a: { motion: 'a' }, off: {} },"                                                                        \
    "  transitions: [{ from: 'a', to: 'off', when: '!on', " keys " }, { from: 'off', to: 'a', when: 'on' }] }"

Test(opacity, a_lengthened_fade_changes_no_event_of_a_cut_and_holds_nothing_back) {
    static const char *const graphs[] = {SWITCHED("interruptible: false"),
                                         SWITCHED("interruptible: false, duration: 0.1")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start(graphs[i]);
        step(0);
        set_bool("on", false);
        step(0.5);
        assert_events("leave a, enter off");
        cr_assert_eq(shows_nothing(), i == 1);
        set_bool("on", true);
        step(0);
        assert_node("a");
    }
}
