/* Which events an update reports, and in which order. */
#include "support/character_assert.h"

#define A_ENDS "duration: 1, events: [{ time: 1, name: 'a1' }, { time: 0, name: 'a0' }]"
#define B_ENDS "duration: 1, events: [{ time: 1, name: 'b1' }, { time: 0, name: 'b0' }]"
#define A_HALFWAY "a: { duration: 1, events: [{ time: 0.5, name: 'a' }] }"
#define B_HALFWAY "b: { duration: 1, events: [{ time: 0.5, name: 'b' }] }"
/* The clips a and b always weigh the same. */
#define BLEND(keys)                                                                                               \
    "{ variables: { rest: 0.6, x: 0.2 }, clips: { silent: 1, " A_HALFWAY ", " B_HALFWAY " }, nodes: { n: { " keys \
    "  motion: { algorithm: 'direct', argument: ['rest', 'x', 'x'], motions: ['silent', 'b', 'a'] } } } }"
#define LEAVING(keys)                                                                                               \
    "{ variables: { on: true }, clips: { " A_HALFWAY ", b: 1 }, nodes: { a: { motion: 'a' }, b: { motion: 'b' } }," \
    "  transitions: [{ from: 'a', to: 'b', exitTime: 0.25, duration: 1, " keys " }] }"

TestSuite(events, .fini = stop);

Test(events, carry_their_fields) {
    start("{ clips: { idle: 1, wave: { duration: 1, events: [{ time: 0.5, name: 'hello', value: 7 }] } },"
          "  nodes: { rest: {} },"
          "  layers: [{ name: 'arm', weight: 0.5, nodes: { idle: { motion: 'idle' }, greet: { motion: 'wave' } } }] }");
    step(0);
    const uint32_t idle = sample_of("idle").playback;
    play("greet", (ag_play_options){.fade = 2});
    step(0.75);
    assert_events("leave idle, enter greet, clip hello");
    const ag_event leave = event_at(0), enter = event_at(1), hello = event_at(2);
    cr_assert_eq(leave.layer, 1);
    cr_assert_eq(leave.node, node_id("idle"));
    cr_assert_eq(leave.playback, idle);
    cr_assert_eq(leave.time, 0);
    cr_assert_eq(enter.playback, sample_of("wave").playback);
    cr_assert_eq(enter.clip, AG_NONE);
    cr_assert_eq(enter.name_id, AG_NONE);
    cr_assert_eq(hello.layer, 1);
    cr_assert_eq(hello.node, node_id("greet"));
    cr_assert_eq(hello.playback, enter.playback);
    cr_assert_eq(hello.clip, ag_find_clip(hero.graph, "wave"));
    cr_assert_eq(hello.name_id, ag_find_event_name(hero.graph, "hello"));
    cr_assert_eq(hello.time, 0.5F);
    cr_assert_eq(hello.value, 7);
    cr_assert_eq(enter.value, 0);
    assert_near(hello.weight, 0.25);
}

Test(events, within_an_instant_ends_come_before_the_transition_and_starts_after) {
    start("{ clips: { a: { loop: false, " A_ENDS " }, b: { " B_ENDS " } },"
          "  nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b' } } }");
    step(2);
    assert_events("enter a, clip a0, clip a1, finish a, leave a, enter b, clip b0, clip b1, clip b0");
    step(0);
    assert_events("");
}

Test(events, a_loop_that_is_left_at_its_end_starts_no_new_cycle) {
    start("{ clips: { a: { " A_ENDS " } }, nodes: { a: { motion: 'a', next: 'b' }, b: {} } }");
    step(1.5);
    assert_events("enter a, clip a0, clip a1, leave a, enter b");
}

Test(events, just_past_the_end_of_an_update_belong_to_it_alone) {
    start("{ clips: { " A_HALFWAY " }, nodes: { a: { motion: 'a' } } }");
    step(0.5 - 8e-6);
    assert_events("enter a, clip a");
    step(0.25);
    assert_events("");
}

Test(events, come_in_reverse_going_backwards) {
    start("{ clips: { a: { loop: false, " A_ENDS " } },"
          "  nodes: { a: { motion: 'a', speed: -1 }, b: { motion: { clip: 'a', speed: -1 } } } }");
    step(3);
    assert_events("enter a, clip a1, clip a0, finish a");
    play("b", (ag_play_options){0});
    step(3);
    assert_events("leave a, enter b, clip a1, clip a0, finish b");
}

Test(events, in_a_blend_the_first_of_the_heaviest_with_events_reports) {
    start(BLEND(""));
    step(1);
    assert_events("enter n, clip b");
    assert_near(event_at(1).weight, 0.2);
    set_float("x", 0);
    step(1);
    assert_events("");
}

Test(events, all_report_if_the_node_says_so) {
    start(BLEND("events: 'all',"));
    step(1);
    assert_events("enter n, clip b, clip a");
}

Test(events, a_source_reports_while_it_fades_unless_cancelled) {
    static const char *const reporting[] = {LEAVING(""), LEAVING("when: 'on', cancels: false")};
    static const char *const cancelled[] = {LEAVING("when: 'on'"), LEAVING("cancels: true")};
    for (size_t i = 0; i < 2; i++) {
        start(reporting[i]);
        step(2);
        assert_events("enter a, leave a, enter b, clip a");
        assert_near(event_at(3).weight, 0.75);
        start(cancelled[i]);
        step(2);
        assert_events("enter a, leave a, enter b");
    }
}

Test(events, play_cancels_and_resuming_undoes_it) {
    start("{ clips: { " A_HALFWAY ", b: 1 }, nodes: { a: { motion: 'a' }, b: { motion: 'b' } } }");
    step(0.25);
    play("b", (ag_play_options){.fade = 2});
    step(0.5);
    assert_events("leave a, enter b");
    play("a", (ag_play_options){.fade = 2});
    step(1);
    assert_events("leave b, enter a, clip a");
    assert_near(event_at(2).time, 0.75);
}

Test(events, of_all_layers_come_in_order_of_time) {
    start("{ clips: { " A_HALFWAY ", " B_HALFWAY " }, nodes: { a: { motion: 'a' } },"
          "  layers: [{ name: 'upper', weight: 0, nodes: { b: { motion: 'b', speed: 2 } } }] }");
    step(0);
    step(1);
    assert_events("clip b, clip a, clip b");
}

Test(events, an_entry_with_a_motion_is_entered_and_left) {
    start("{ nodes: { entry: { motion: 'intro' }, a: {} }, transitions: [{ from: 'entry', to: 'a', exitTime: 1 }] }");
    step(0.5);
    assert_events("enter entry");
    step(0.5);
    assert_events("leave entry, enter a");
}
