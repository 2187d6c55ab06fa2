/* A motion's `cycleOffset` and `mirror`, and a node's own `cycle`. */
#include "support/character_assert.h"

#include <animgraph/sprite.h>

TestSuite(cycles, .fini = stop);

#define WALK "clips: { walk: { duration: 2, events: [{ time: 0.6, name: 'step' }] }, run: 1, pose: 0 },"

Test(cycles, an_offset_puts_a_clip_and_its_events_ahead) {
    start("{" WALK "nodes: { a: { motion: { clip: 'walk', cycleOffset: 0.75 } } } }");
    step(0.25);
    assert_time("walk", 1.75);
    assert_near(layer_state(0).position, 0.125);
    step(1);
    assert_time("walk", 0.75);
    assert_near(sample_of("walk").delta, 1);
    assert_events("clip step");
    assert_near(event_at(0).time, 0.85);
}

Test(cycles, an_event_on_the_offset_comes_at_the_start) {
    start("{" WALK "nodes: { a: { motion: { clip: 'walk', cycleOffset: 0.3 } } } }");
    step(0);
    assert_events("enter a, clip step");
}

Test(cycles, an_offset_counts_in_the_direction_of_the_motion) {
    start("{" WALK "nodes: { a: { motion: { clip: 'walk', speed: -1, cycleOffset: 0.25 } } } }");
    step(1);
    assert_time("walk", 0.5);
    assert_near(event_at(1).time, 0.9);
}

Test(cycles, one_clip_serves_both_sides_of_a_blend) {
    start("{ variables: { side: 0.5 }, nodes: { a: { motion: { argument: 'side', thresholds: [-1, 1],"
          "motions: ['turn', { clip: 'turn', mirror: true, cycleOffset: 0.5 }] } } } }");
    step(0.125);
    cr_assert_eq(sample_count(), 2);
    cr_assert_not(sample_at(0).mirror);
    cr_assert(sample_at(1).mirror);
    cr_assert_eq(sample_at(0).time, 0.125F);
    cr_assert_eq(sample_at(1).time, 0.625F);
    ag_motion_info motion;
    cr_assert_eq(ag_describe_motion(hero.graph, node_id("a"), 2, &motion), AG_OK);
    cr_assert(motion.mirror);
    cr_assert_eq(motion.cycle_offset, 0.5F);
}

Test(cycles, a_mirrored_sprite_is_flipped_about_its_pivot) {
    start("{ sheets: { s: { size: [16, 8], grid: [2, 1], pivot: [0.25, 1] } },"
          "clips: { c: { sheet: 's', frames: 1, duration: 1 } }, nodes: { a: { motion: { clip: 'c', mirror: true } } } "
          "}");
    step(0);
    ag_sprite sprite;
    cr_assert(ag_get_sprite(hero.instance, AG_BASE_LAYER, hero.output, 0, &sprite));
    cr_assert(sprite.flip_x);
    cr_assert_eq(sprite.target.x, -6);
    cr_assert_eq(sprite.target.width, 8);
}

Test(cycles, an_offset_that_cannot_apply_is_pointed_out) {
    start("{ clips: { once: { duration: 1, loop: false }, marked: { duration: 1, markers: [{ time: 0, name: 'l' }] } },"
          "nodes: { a: { motion: { clip: 'once', cycleOffset: 0.5 } }, b: { motion: { clip: 'marked', cycleOffset: 0.5 "
          "} } } }");
    cr_assert(strstr(ag_report_text(hero.report), "on a clip that does not loop"));
    cr_assert(strstr(ag_report_text(hero.report), "placed by its markers"));
    step(0.25);
    assert_time("once", 0.25);
}

Test(cycles, a_cycle_makes_a_node_without_clips_or_with_a_pose_wait) {
    start("{" WALK
          "nodes: { wait: { cycle: 3, speed: 2, next: 'hold' }, hold: { motion: 'pose', cycle: 1, next: 'go' },"
          "go: { motion: 'run' } } }");
    step(1.4);
    assert_node("wait");
    step(1);
    assert_node("hold");
    step(0.35);
    assert_time("run", 0.25);
}

Test(cycles, a_cycle_stretches_a_blend_whatever_its_weights) {
    start("{ variables: { x: 0 }," WALK "nodes: { a: { cycle: 4,"
          "motion: { argument: 'x', motions: ['walk', { clip: 'run', speed: 3 }], thresholds: [0, 1] } } } }");
    step(1);
    assert_time("walk", 0.5);
    set_float("x", 0.7);
    step(1);
    assert_time("run", 0.5);
}
