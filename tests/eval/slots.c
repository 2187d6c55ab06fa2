/* Slots, and the offset and speed of a request to play. */
#include "support/character_assert.h"

TestSuite(slots, .fini = stop);

static const char actor[] = "{ clips: { idle: 2, wave: { duration: 1, events: [{ time: 0.75, name: 'hello' }] }, bow: "
                            "{ duration: 4, loop: false },"
                            "           blink: { frames: [4, 5, 6], frameDuration: 0.1 } },"
                            "  variants: { old: { wave: 'bow' } },"
                            "  nodes: { idle: { motion: 'idle' }, scripted: { slot: true, next: 'idle' }, held: { "
                            "slot: true, motion: 'bow' } } }";

static void play_clip(const char *node, const char *clip, ag_play_options options) {
    cr_assert_eq(ag_play_clip(hero.instance, node_id(node), ag_find_clip(hero.graph, clip), &options), AG_OK);
}

Test(slots, play_any_clip_once_with_its_events_and_then_lead_on) {
    start(actor);
    play_clip("scripted", "wave", (ag_play_options){0});
    step(0.5);
    assert_time("wave", 0.5);
    cr_assert(sample_of("wave").once);
    cr_assert_eq(sample_of("wave").node, node_id("scripted"));
    step(1);
    assert_events("clip hello, finish scripted, leave scripted, enter idle");
    assert_time("idle", 0.5);
}

Test(slots, a_looping_clip_holds_its_end) {
    start(actor);
    play_clip("held", "blink", (ag_play_options){0});
    step(5);
    assert_time("blink", 0.3);
    ag_sprite sprite;
    cr_assert(ag_get_sprite(hero.instance, AG_BASE_LAYER, hero.output, 0, &sprite));
    cr_assert_eq(sprite.frame, 6);
}

Test(slots, the_same_clip_is_not_restarted_but_another_takes_over) {
    start(actor);
    for (int i = 0; i < 3; i++) {
        play_clip("scripted", "bow", (ag_play_options){0});
        step(0.5);
    }
    assert_time("bow", 1.5);
    play_clip("scripted", "wave", (ag_play_options){.fade = 1});
    step(0.25);
    assert_events("leave scripted, enter scripted");
    assert_weight("bow", 0.75);
    assert_time("wave", 0.25);
    ag_playback_state playback;
    ag_get_playback(hero.instance, AG_BASE_LAYER, 1, &playback);
    cr_assert_eq(playback.slot_clip, ag_find_clip(hero.graph, "wave"));
}

Test(slots, a_variant_replaces_the_clip_and_gives_it_back) {
    start(actor);
    ag_set_variant(hero.instance, 0, 0);
    play_clip("scripted", "wave", (ag_play_options){0});
    step(2);
    assert_time("bow", 2);
    ag_set_variant(hero.instance, AG_NO_VARIANT, 0);
    step(0);
    assert_time("wave", 0.5);
}

Test(slots, the_game_s_own_clips_can_be_played_too) {
    const ag_clip_details clips[] = {{.name = "dance", .duration = 3}, {.name = "vague", .loop = AG_LOOP}};
    start_with(actor, (ag_load_options){.clips = clips, .clip_count = COUNT(clips)});
    play_clip("scripted", "dance", (ag_play_options){0});
    step(2);
    assert_time("dance", 2);
    cr_assert_eq(ag_find_clip(hero.graph, "vague"), AG_NONE);
}

Test(slots, without_a_clip_one_plays_its_own_motion_if_it_has_one) {
    start(actor);
    play("held", (ag_play_options){0});
    step(1);
    assert_time("bow", 1);
    cr_assert_eq(ag_play(hero.instance, node_id("scripted"), NULL), AG_ERROR_WRONG_TYPE);
}

Test(slots, bad_requests_are_refused) {
    start(actor);
    const ag_node slot = node_id("scripted");
    cr_assert_eq(ag_play_clip(NULL, slot, 0, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_play_clip(hero.instance, slot, AG_NONE, NULL), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_play_clip(hero.instance, AG_NONE, 0, NULL), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_play_clip(hero.instance, node_id("idle"), 0, NULL), AG_ERROR_WRONG_TYPE);
    const ag_play_options bad[] = {
        {.offset = 1}, {.offset = -0.1F}, {.offset = NAN}, {.speed = INFINITY}, {.speed = NAN}};
    for (size_t i = 0; i < COUNT(bad); i++)
        cr_assert_eq(ag_play_clip(hero.instance, slot, 0, &bad[i]), AG_ERROR_BAD_VALUE);
    step(0);
    assert_node("idle");
}

Test(slots, a_request_may_give_an_offset_and_a_speed) {
    start(actor);
    play_clip("scripted", "bow", (ag_play_options){.offset = 0.5F, .speed = 2});
    for (int i = 0; i < 5; i++) step(0.1);
    assert_time("bow", 3);
    step(1);
    assert_time("idle", 0.5);
}

Test(slots, a_negative_speed_plays_backwards) {
    start(actor);
    play("idle", (ag_play_options){.speed = -0.5F, .restart = true});
    step(1);
    assert_time("idle", 1.5);
    ag_playback_state playback;
    ag_get_playback(hero.instance, AG_BASE_LAYER, 0, &playback);
    cr_assert(playback.speed == -0.5F);
}

Test(slots, a_playback_keeps_its_speed_while_it_fades_and_is_resumed_only_at_that_speed) {
    start(actor);
    play("idle", (ag_play_options){.speed = 2});
    step(0.1);
    play("held", (ag_play_options){.fade = 1});
    step(0.1);
    assert_time("idle", 0.4);
    play("idle", (ag_play_options){.fade = 1, .speed = 2});
    step(0.1);
    cr_assert_eq(layer_state(AG_BASE_LAYER).playbacks, 2);
    play("held", (ag_play_options){.fade = 1});
    step(0.1);
    play("idle", (ag_play_options){.fade = 1});
    step(0.1);
    assert_near(layer_state(AG_BASE_LAYER).position, 0.05);
}

Test(slots, a_timed_request_that_is_replaced_or_does_nothing_leaves_no_trace) {
    start("{ variables: { go: true, stop: false }, nodes: { a: { motion: 'a' }, b: { motion: 'b' } },"
          "  transitions: [{ from: 'a', to: 'b', when: 'stop' }] }");
    step(0.1);
    play("b", (ag_play_options){.offset = 0.5F, .speed = 3});
    play("a", (ag_play_options){0});
    step(0.1);
    assert_time("a", 0.2);
    play("a", (ag_play_options){.speed = 1.0000001F});
    set_bool("stop", true);
    step(0.1);
    assert_time("b", 0.1);
}
