/* Restoring windows, random motions, variants and slots, into the same graph and into an edited one. */
#include "support/character_assert.h"
#include "support/compare.h"

#include <stdio.h>
#include <string.h>

#define HITBOX "{ time: 0.25, end: 0.75, name: 'hitbox', value: 10, text: 'edge' }"
#define SLASH "slash: { duration: 1, loop: false, events: [" HITBOX "] }"
#define IDLE_NODE "idle: { motion: 'idle' }"
#define SLASH_NODE "slash: { motion: 'slash' }"
#define GRAPH(clips, nodes, rest) "{ clips: { idle: 1, " clips " }, nodes: { " nodes " }, " rest " }"

static char reported[1024];

TestSuite(state_gameplay, .fini = stop);

static void reload_with(const char *text, ag_load_options options) {
    buffer state = saved_state(hero.instance);
    ag_report *report;
    start_with(text, options);
    cr_assert_eq(ag_instance_restore(hero.instance, state.bytes, state.size, &report), AG_OK);
    snprintf(reported, sizeof reported, "%s", ag_report_text(report));
    ag_report_destroy(report);
    buffer_free(&state);
}

static void reload(const char *text) { reload_with(text, (ag_load_options){0}); }

#define assert_reported(words) cr_assert(strstr(reported, words), "%s", reported)
#define assert_nothing_reported() cr_assert_str_empty(reported)

/* ---- Windows ---- */

/* Returns the id of the playback that has it open. */
static uint32_t open_hitbox(void) {
    start(GRAPH(SLASH, IDLE_NODE ", " SLASH_NODE, ""));
    play("slash", (ag_play_options){0});
    step(0.5);
    ag_window_state window;
    cr_assert_eq(ag_get_window(hero.instance, AG_BASE_LAYER, 0, &window), AG_OK);
    return window.playback;
}

static bool is_open(const char *name) {
    return ag_is_window_open(hero.instance, AG_BASE_LAYER, ag_find_event_name(hero.graph, name));
}

/* Returns that event. */
static ag_event assert_one_close(const char *name) {
    ag_event close = {0};
    unsigned closes = 0;
    cr_assert(is_open(name));
    for (unsigned update = 0; update < 8; update++) {
        step(0.125);
        for (size_t i = 0; i < event_count(); i++) {
            cr_assert_neq(event_at(i).kind, AG_EVENT_OPEN);
            if (event_at(i).kind != AG_EVENT_CLOSE || strcmp(event_at(i).name, name) != 0) continue;
            close = event_at(i);
            closes++;
        }
    }
    cr_assert_eq(closes, 1);
    cr_assert_not(is_open(name));
    return close;
}

Test(state_gameplay, an_open_window_closes_at_its_edge) {
    open_hitbox();
    reload(GRAPH(SLASH, SLASH_NODE ", " IDLE_NODE, ""));
    assert_nothing_reported();
    step(0.125);
    assert_events("");
    cr_assert_str_eq(assert_one_close("hitbox").text, "edge");
}

Test(state_gameplay, a_window_that_was_moved_away_closes) {
    open_hitbox();
    reload(GRAPH("slash: { duration: 1, loop: false, events: [{ time: 0, end: 0.1, name: 'hitbox' }] }",
                 IDLE_NODE ", " SLASH_NODE, ""));
    cr_assert_eq(assert_one_close("hitbox").time, 0);
}

Test(state_gameplay, a_window_closes_although_its_node_is_gone) {
    for (uint32_t room = 1; room <= 2; room++) {
        const uint32_t playback = open_hitbox();
        reload_with(GRAPH(SLASH, IDLE_NODE, ""), (ag_load_options){.max_playbacks = room});
        assert_reported("'slash', which is gone");
        const ag_event close = assert_one_close("hitbox");
        cr_assert_eq(close.playback, playback);
        cr_assert_eq(close.value, 10);
        cr_assert_str_eq(close.text, "edge");
        assert_weight("idle", 1);
    }
}

Test(state_gameplay, a_window_closes_although_its_clip_is_gone) {
    open_hitbox();
    reload(GRAPH("kick: { duration: 1, events: [{ time: 0, end: 1, name: 'hitbox' }, " HITBOX "] }",
                 IDLE_NODE ", slash: { motion: 'idle' }", ""));
    cr_assert_eq(assert_one_close("hitbox").value, 10);
}

Test(state_gameplay, a_window_whose_node_is_gone_outlives_another_save) {
    const uint32_t playback = open_hitbox();
    reload(GRAPH(SLASH, IDLE_NODE, ""));
    reload(GRAPH(SLASH, IDLE_NODE, ""));
    assert_nothing_reported();
    cr_assert_eq(assert_one_close("hitbox").playback, playback);
}

Test(state_gameplay, a_window_that_no_clip_has_is_reported) {
    open_hitbox();
    reload(GRAPH("slash: 1", IDLE_NODE ", " SLASH_NODE, ""));
    assert_reported("the window 'hitbox'");
    step(1);
    assert_events("");
}

Test(state_gameplay, a_window_of_a_layer_that_is_gone_is_reported) {
    start(GRAPH(SLASH, IDLE_NODE, "layers: [{ name: 'arms', nodes: { " SLASH_NODE " } }]"));
    step(0.5);
    reload(GRAPH(SLASH, IDLE_NODE, ""));
    assert_reported("the window 'hitbox'");
}

/* ---- Variants ---- */

#define ARMED(variants) \
    GRAPH(SLASH ", poke: { duration: 1, events: [] }, jab: 1", SLASH_NODE, "variants: { " variants " }")
#define SPEAR "spear: { slash: 'poke' }"
#define FISTS "fists: { slash: 'jab' }"

static void set_variant(const char *name, float fade) {
    cr_assert_eq(ag_set_variant(hero.instance, ag_find_variant(hero.graph, name), fade), AG_OK);
}

Test(state_gameplay, a_window_of_the_last_variant_closes) {
    start(ARMED(SPEAR));
    step(0.5);
    set_variant("spear", 0);
    reload(ARMED(FISTS ", " SPEAR));
    assert_nothing_reported();
    cr_assert_eq(assert_one_close("hitbox").clip, ag_find_clip(hero.graph, "slash"));
}

static void fade_from_fists_to_spear(void) {
    start(ARMED(SPEAR ", " FISTS));
    set_variant("fists", 0);
    step(0.125);
    set_variant("spear", 0.5F);
    step(0.125);
}

Test(state_gameplay, the_variant_and_its_fade_are_keyed_by_names) {
    fade_from_fists_to_spear();
    reload(ARMED(FISTS ", " SPEAR));
    assert_nothing_reported();
    cr_assert_eq(ag_get_variant(hero.instance), ag_find_variant(hero.graph, "spear"));
    step(0.25);
    assert_weight("poke", 0.75);
    assert_weight("jab", 0.25);
}

Test(state_gameplay, a_variant_that_is_gone_gives_way_to_the_own_clips) {
    fade_from_fists_to_spear();
    reload(ARMED(FISTS));
    assert_reported("the variant 'spear' is gone");
    cr_assert_eq(ag_get_variant(hero.instance), AG_NO_VARIANT);
    step(0.25);
    assert_weight("slash", 0.75);
}

Test(state_gameplay, a_graph_that_shows_cuts_has_no_fade_of_variants) {
    fade_from_fists_to_spear();
    reload_with(ARMED(SPEAR ", " FISTS), (ag_load_options){.max_playbacks = 1});
    step(0);
    assert_weight("poke", 1);
}

/* ---- Random motions ---- */

#define FIDGETS(options) GRAPH("a: 1, b: 1, c: 1", "fidget: { motion: { random: [" options "], repeat: false } }", "")

Test(state_gameplay, an_option_and_the_last_draw_are_keyed_by_their_clip) {
    for (uint32_t seed = 1; seed <= 8; seed++) {
        start(FIDGETS("'a', 'b'"));
        ag_set_seed(hero.instance, seed);
        step(0.25);
        const bool drew_a = weight_of("a") > 0;
        reload(FIDGETS("'b', 'a'"));
        assert_nothing_reported();
        cr_assert_eq(ag_get_seed(hero.instance), seed);
        step(0.25);
        assert_time(drew_a ? "a" : "b", 0.5);
        play("fidget", (ag_play_options){.restart = true});
        step(0);
        assert_weight(drew_a ? "b" : "a", 1);
    }
}

Test(state_gameplay, an_option_that_is_gone_gives_way_to_the_first) {
    start(FIDGETS("'a', 'a'"));
    step(0.25);
    reload(FIDGETS("'b', 'c'"));
    assert_reported("the clip 'a' in 'fidget'");
    step(0.25);
    assert_time("b", 0.5);
}

Test(state_gameplay, a_wait_goes_on) {
    static const char text[] = GRAPH("", IDLE_NODE ", b: {}", "transitions: [{ from: 'idle', to: 'b', after: 2 }]");
    start(text);
    step(1.5);
    reload(text);
    step(0.25);
    assert_node("idle");
    step(0.25);
    assert_node("b");
}

/* ---- Slots ---- */

#define SCRIPTED(clips) GRAPH(clips, IDLE_NODE ", slot: { slot: true, next: 'idle' }", "")

static void ask_for_a_bow(void) {
    start(SCRIPTED("bow: 2, wave: 1"));
    const ag_play_options options = {.offset = 0.25F, .speed = 2};
    cr_assert_eq(ag_play_clip(hero.instance, node_id("slot"), ag_find_clip(hero.graph, "bow"), &options), AG_OK);
}

Test(state_gameplay, a_request_and_then_its_playback_keep_clip_offset_and_speed) {
    ask_for_a_bow();
    reload(SCRIPTED("wave: 1, bow: 2"));
    step(0.25);
    assert_time("bow", 1);
    reload(SCRIPTED("bow: 2"));
    assert_nothing_reported();
    step(0.25);
    assert_time("bow", 1.5);
}

Test(state_gameplay, a_request_for_a_clip_that_is_gone_is_dropped) {
    ask_for_a_bow();
    reload(SCRIPTED("wave: 1"));
    assert_reported("asked to play the clip 'bow'");
    step(0.25);
    assert_node("idle");
}

Test(state_gameplay, a_slot_whose_clip_is_gone_leads_on) {
    ask_for_a_bow();
    step(0.25);
    reload(SCRIPTED("wave: 1"));
    assert_reported("playing the clip 'bow'");
    step(0.25);
    assert_node("idle");
}
