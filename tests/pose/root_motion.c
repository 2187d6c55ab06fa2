/* Root motion: across loops, backwards, blended, and at any frame rate. */
#include "pose/fixture.h"

#include <string.h>

enum { ARC_KEYS = 13 };

/* A second along a circle, from (0.1, 1, 0) and facing +Z, with a bob and a sway. */
static void add_arc(const char *name, ag_joint hips, double degrees, double length) {
    float times[ARC_KEYS], places[ARC_KEYS * 3], turns[ARC_KEYS * 4];
    for (size_t i = 0; i < ARC_KEYS; i++) {
        const double t = (double)i / (ARC_KEYS - 1), radius = length / (degrees * PI / 180),
                     angle = degrees * t * PI / 180;
        times[i] = (float)t;
        memcpy(places + 3 * i,
               FLOATS((float)(0.1 + radius * (1 - cos(angle))), 1 + (float)(i % 2) / 8, (float)(radius * sin(angle))),
               3 * sizeof(float));
        memcpy(turns + 4 * i, FLOATS(ABOUT_Y(degrees * t)), 4 * sizeof(float));
    }
    add_animation(name);
    TRACK(TRANSLATION, hips, LINEAR, times, places);
    TRACK(ROTATION, hips, LINEAR, times, turns);
}

static void build(void) {
    const ag_joint hips = add_joint("hips", add_joint("armature", AG_NONE, 0, 0, 0), 0, 1, 0);
    add_joint("hand", hips, 1, 0.5F, 0);
    add_animation("walk");
    TRACK(TRANSLATION, hips, LINEAR, FLOATS(0, 0.3F, 1), FLOATS(0, 1, 0, 0.2F, 1.5F, 1, 0, 1.25F, 2));
    add_arc("bend", hips, 50, 3);
    add_arc("spin", hips, 450, 1);
}

TestSuite(root_motion, .init = build, .fini = clear_fixture);

typedef struct placement {
    double position[3], heading;
} placement;

/* Whether to take the motion from each update's samples, and not from within it. */
static bool from_samples;

static void update_and_move(placement *placed, double dt) {
    ag_root_motion motion;
    REQUIRE(ag_update_with_root_motion(hero.instance, (float)dt, hero.output, fixture.rig, &motion) == AG_OK);
    REQUIRE(ag_pose_inertialize(fixture.pose, fixture.rig, hero.output, 0, (float)dt, fixture.inertia) == AG_OK);
    size_t count;
    const ag_sample *samples = ag_samples(hero.output, 0, &count);
    if (from_samples) REQUIRE(ag_get_root_motion(fixture.rig, samples, count, &motion) == AG_OK);
    const double x = motion.translation[0], z = motion.translation[2];
    placed->position[0] += x * cos(placed->heading) + z * sin(placed->heading);
    placed->position[1] += (double)motion.translation[1];
    placed->position[2] += z * cos(placed->heading) - x * sin(placed->heading);
    placed->heading += (double)motion.turn;
    REQUIRE(angle_between((const double[]){0, sin((double)motion.turn / 2), 0, cos((double)motion.turn / 2)},
                          motion.rotation) < 1e-5 + 1e-6 * fabs((double)motion.turn));
}

static placement travel(const char *graph, ag_root_options root, double seconds, double rate) {
    root.joint = "hips";
    make_rig_with(graph, (ag_rig_options){.root = root});
    placement placed = {0};
    for (long frame = 0; frame < lround(seconds * rate); frame++) update_and_move(&placed, 1 / rate);
    return placed;
}

#define PLAYING(motion) "{ variables: { x: 0.5 }, nodes: { a: { motion: " motion " } } }"
#define MIXING(a, b) PLAYING("{ argument: 'x', motions: ['" a "', '" b "'], thresholds: [0, 1] }")

static void assert_placement(placement actual, placement expected, double tolerance) {
    assert_vector(actual.position, expected.position[0], expected.position[1], expected.position[2], tolerance);
    assert_within(actual.heading, expected.heading, tolerance);
}

static const double rates[] = {0.1, 7, 60, 240};

Test(root_motion, a_driven_node_travels_once_for_each_jump_of_its_variable) {
    placement actual = travel("{ variables: { x: 0 }, nodes: { a: { motion: 'walk', position: 'x' } },"
                              "layers: [{ name: 'busy', mask: [], nodes: { b: { cycle: 0.1, next: 'b' } } }] }",
                              (ag_root_options){0}, 1, 1);
    set_float("x", 3);
    update_and_move(&actual, 1);
    update_and_move(&actual, 1);
    assert_placement(actual, (placement){{0, 0, 6}, 0}, 1e-4);
    set_float("x", 4);
    update_and_move(&actual, 0);
    assert_placement(actual, (placement){{0, 0, 8}, 0}, 1e-4);
}

Test(root_motion, ten_loops_go_ten_times_as_far_at_any_rate_forwards_or_backwards) {
    for (size_t i = 0; i < COUNT(rates); i++) {
        assert_placement(travel(PLAYING("'walk'"), (ag_root_options){0}, 10, rates[i]), (placement){{0, 0, 20}, 0},
                         1e-4);
        assert_placement(travel(PLAYING("'walk'"), (ag_root_options){.vertical = true}, 10, rates[i]),
                         (placement){{0, 2.5, 20}, 0}, 1e-4);
        assert_placement(travel(PLAYING("{ clip: 'walk', speed: -1 }"), (ag_root_options){0}, 10, rates[i]),
                         (placement){{0, 0, -20}, 0}, 1e-4);
    }
}

/* The hips go round a circle, and the character keeps 0.1 to their side. */
static placement on_circle(double degrees, double radius) {
    const double angle = degrees * PI / 180;
    return (placement){{(radius + 0.1) * (1 - cos(angle)), 0, (radius + 0.1) * sin(angle)}, angle};
}

Test(root_motion, ten_loops_that_turn_go_round_a_circle_at_any_rate) {
    for (size_t i = 0; i < COUNT(rates); i++) {
        const placement bent = travel(PLAYING("'bend'"), (ag_root_options){0}, 10, rates[i]);
        assert_placement(bent, on_circle(500, 3 / (50 * PI / 180)), 2e-3);
        assert_placement(bent, travel(PLAYING("'bend'"), (ag_root_options){0}, 10, 0.1), 1e-4);
        assert_placement(travel(PLAYING("{ clip: 'bend', speed: -1 }"), (ag_root_options){0}, 10, rates[i]),
                         on_circle(-500, 3 / (50 * PI / 180)), 2e-3);
        assert_placement(travel(PLAYING("'spin'"), (ag_root_options){0}, 10, rates[i]),
                         on_circle(4500, 1 / (450 * PI / 180)), 2e-3);
    }
}

Test(root_motion, a_mirrored_clip_bends_the_other_way) {
    add_joint("foot.L", 1, 0.2F, -1, 0);
    add_joint("foot.R", 1, -0.2F, -1, 0);
    const char *graph = PLAYING("{ clip: 'bend', mirror: true }");
    const placement left = travel(PLAYING("'bend'"), (ag_root_options){0}, 10, 7);
    const placement right = {{-left.position[0], left.position[1], left.position[2]}, -left.heading};
    cr_assert_gt(left.position[0], 1);
    cr_assert_gt(left.heading, 1);
    assert_placement(travel(graph, (ag_root_options){0}, 10, 7), right, 1e-4);
    assert_vector(local_of("hips").translation, -0.1, 1, 0, 1e-4);
    assert_placement(travel(graph, (ag_root_options){.mirror_axis = {-2}}, 10, 60), right, 1e-4);
    from_samples = true;
    assert_placement(travel(graph, (ag_root_options){0}, 10, 60), right, 1e-4);
}

Test(root_motion, a_blend_goes_by_its_weights_at_any_rate) {
    const placement fine = travel(MIXING("walk", "bend"), (ag_root_options){0}, 10, 240);
    assert_within(fine.heading, 250 * PI / 180, 1e-3);
    assert_placement(travel(MIXING("walk", "bend"), (ag_root_options){0}, 10, 7), fine, 1e-3);
    assert_placement(travel(MIXING("walk", "bend"), (ag_root_options){0}, 10, 60), fine, 1e-3);
    const double side = 3 / (50 * PI / 180) * (1 - cos(50 * PI / 180)),
                 ahead = 3 / (50 * PI / 180) * sin(50 * PI / 180);
    assert_placement(travel(MIXING("walk", "bend"), (ag_root_options){.no_turn = true}, 10, 7),
                     (placement){{5 * side, 0, 10 + 5 * ahead}, 0}, 1e-4);
}

/* The keys fall on the ends of updates, where rounding decides which side they are on. */
Test(root_motion, a_jump_counts_once_at_any_rate) {
    float times[31], places[31 * 3] = {0};
    for (size_t i = 0; i < COUNT(times); i++) times[i] = places[3 * i + 2] = (float)i / 30 * 0.8F;
    add_animation("baked");
    TRACK(TRANSLATION, 1, STEP, times, places);
    add_animation("blink");
    TRACK(TRANSLATION, 1, LINEAR, FLOATS(0, 0.5F, 0.5F, 1), FLOATS(0, 1, 0, 0, 1, 0, 0, 1, 5, 0, 1, 5));
    TRACK(ROTATION, 1, STEP, FLOATS(0, 1), FLOATS(ABOUT_Y(0), ABOUT_Y(0)));
    const double aligned[] = {7, 37.5, 60, 75, 150, 240};
    for (size_t i = 0; i < 2 * COUNT(aligned); i++) {
        from_samples = i % 2;
        const double rate = aligned[i / 2];
        assert_within(travel(PLAYING("'baked'"), (ag_root_options){0}, 8, rate).position[2], 8, 1e-4);
        assert_within(travel(PLAYING("'blink'"), (ag_root_options){0}, 10, rate).position[2], 50, 1e-4);
        assert_within(travel(PLAYING("{ clip: 'blink', speed: -1 }"), (ag_root_options){0}, 10, rate).position[2], -50,
                      1e-4);
    }
    from_samples = false;
    assert_within(travel(PLAYING("'baked'"), (ag_root_options){0}, 1600.01, 75).position[2], 1600, 0.03);
}

Test(root_motion, keys_before_0_are_not_played) {
    add_animation("early");
    TRACK(TRANSLATION, 1, LINEAR, FLOATS(-1, 1), FLOATS(0, 1, -3, 0, 1, 3));
    assert_within(travel(PLAYING("'early'"), (ag_root_options){0}, 10, 7).position[2], 30, 1e-4);
}

Test(root_motion, a_one_shot_stops_at_its_end) {
    assert_placement(
        travel("{ clips: { walk: { loop: false } }, nodes: { a: { motion: 'walk' } } }", (ag_root_options){0}, 3, 7),
        (placement){{0, 0, 2}, 0}, 1e-5);
}

Test(root_motion, samples_alone_do_as_well_while_their_weights_hold) {
    const placement within = travel(MIXING("walk", "bend"), (ag_root_options){0}, 10, 60);
    from_samples = true;
    assert_placement(travel(MIXING("walk", "bend"), (ag_root_options){0}, 10, 7), within, 1e-3);
    assert_placement(travel(PLAYING("{ clip: 'walk', speed: -1 }"), (ag_root_options){0}, 10, 7),
                     (placement){{0, 0, -20}, 0}, 1e-4);
}

#define LEAVING(keys) \
    "{ nodes: { a: { motion: 'walk' }, b: {} }, transitions: [{ from: 'a', to: 'b', exitTime: 0.3, " keys " }] }"

/* The walk has gone 1 by its exit time, and goes on at 1 / 0.7 a second. Either curve gives it half of a fade. */
Test(root_motion, a_playback_counts_until_it_ends_within_an_update) {
    for (size_t i = 0; i < COUNT(rates); i++) {
        assert_within(travel(LEAVING(""), (ag_root_options){0}, 10, rates[i]).position[2], 1, 1e-5);
        assert_within(travel(LEAVING("duration: 0.5, inertial: true"), (ag_root_options){0}, 10, rates[i]).position[2],
                      1, 1e-5);
        assert_within(travel(LEAVING("duration: 0.35"), (ag_root_options){0}, 10, rates[i]).position[2], 1.25, 1e-5);
        assert_within(
            travel(LEAVING("duration: 0.35, curve: 'smooth'"), (ag_root_options){0}, 10, rates[i]).position[2], 1.25,
            1e-5);
    }
}

Test(root_motion, fades_that_interrupt_each_other_in_two_layers_give_one_path) {
    static const char graph[] =
        "{ variables: { x: 0.3 }, clips: { walk: { markers: [{ time: 0, name: 'l' }, { time: 0.3, name: 'r' }] },"
        "    bend: { markers: [{ time: 0.1, name: 'l' }, { time: 0.7, name: 'r' }] }, spin: { loop: false } },"
        "  nodes: { a: { motion: { argument: 'x', motions: ['walk', 'bend'], thresholds: [0, 1] } },"
        "    b: { motion: 'spin', speed: 0.4 }, c: { motion: 'walk', speed: -0.5 } },"
        "  transitions: [{ from: 'a', to: 'b', exitTime: 1.23, duration: 0.8, curve: 'smooth' },"
        "    { from: 'b', to: 'c', exitTime: 0.11, duration: 0.3 }, { from: 'c', to: 'a', exitTime: 0.37 }],"
        "  layers: [{ name: 'top', weight: 0.5, nodes: { off: { motion: 'walk' }, on: { motion: 'bend' } },"
        "    transitions: [{ from: 'off', to: 'on', exitTime: 0.77, duration: 0.2 },"
        "      { from: 'on', to: 'off', exitTime: 0.9, duration: 0.4, offset: 0.5 }] }] }";
    const placement fine = travel(graph, (ag_root_options){0}, 10, 240);
    for (size_t i = 0; i < COUNT(rates); i++)
        assert_placement(travel(graph, (ag_root_options){0}, 10, rates[i]), fine, 3e-4);
    from_samples = true;
    const placement coarse = travel(graph, (ag_root_options){0}, 10, 7);
    cr_assert_gt(hypot(coarse.position[0] - fine.position[0], coarse.position[2] - fine.position[2]), 0.05);
}

Test(root_motion, an_update_with_more_transitions_than_it_can_follow_still_moves) {
    static const char graph[] = "{ nodes: { a: { motion: 'walk' }, b: { motion: 'bend' } }, transitions: ["
                                "{ from: 'a', to: 'b', exitTime: 3, duration: 2.5 },"
                                "{ from: 'b', to: 'a', exitTime: 3, duration: 2.5 }] }";
    const placement actual = travel(graph, (ag_root_options){0}, 1e6, 1e-6);
    cr_assert(ag_overflow(hero.output, 0) & AG_OVERFLOW_TRANSITIONS);
    cr_assert(isfinite(actual.position[0]));
    cr_assert(isfinite(actual.position[2]));
    cr_assert_gt(actual.heading, 100);
}

Test(root_motion, a_call_that_fails_does_not_update) {
    make_rig_with(PLAYING("'walk'"), (ag_rig_options){.root.joint = "hips"});
    ag_rig *other = ag_rig_load_memory("{ nodes: {} }", 13, &(ag_rig_options){.model = fixture.model}, NULL);
    ag_root_motion motion = {.turn = 7};
    cr_assert_eq(ag_update_with_root_motion(hero.instance, 1, hero.output, other, &motion), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_update_with_root_motion(hero.instance, -1, hero.output, fixture.rig, &motion), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_update_with_root_motion(hero.instance, 1, hero.output, fixture.rig, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_update_with_root_motion(hero.instance, 1, hero.output, NULL, &motion), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_update_with_root_motion(hero.instance, 1, NULL, fixture.rig, &motion), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_update_with_root_motion(NULL, 1, hero.output, fixture.rig, &motion), AG_ERROR_ARGUMENT);
    cr_assert_eq(motion.turn, 7);
    cr_assert_eq(ag_current_node(hero.instance, 0), ag_find_node(hero.graph, 0, "entry"));
    ag_rig_destroy(other);
}

#define UNDER(keys)                                                     \
    "{ nodes: { a: { motion: 'walk' } }, layers: [{ name: 'top', " keys \
    ", nodes: { b: { motion: 'walk', speed: 3 } } }] }"

Test(root_motion, layers_count_as_they_do_for_the_joint) {
    assert_within(travel(UNDER("weight: 0.5"), (ag_root_options){0}, 1, 7).position[2], 4, 1e-5);
    assert_within(travel(UNDER("weight: 0.5, additive: true"), (ag_root_options){0}, 1, 7).position[2], 5, 1e-5);
    assert_within(travel(UNDER("mask: ['hand']"), (ag_root_options){0}, 1, 7).position[2], 2, 1e-5);
}

#define OVER_BEND(motion) \
    "{ nodes: { a: { motion: 'bend' } }, layers: [{ name: 'top', nodes: { b: { motion: '" motion "' } } }] }"

Test(root_motion, a_layer_takes_away_only_what_it_has_a_track_for) {
    add_animation("wave");
    HOLD(ROTATION, 2, ABOUT_Z(30));
    const placement alone = travel(PLAYING("'bend'"), (ag_root_options){0}, 3, 30);
    assert_placement(travel(OVER_BEND("wave"), (ag_root_options){0}, 3, 30), alone, 1e-4);
    assert_within(travel(OVER_BEND("walk"), (ag_root_options){0}, 3, 30).heading, alone.heading, 1e-4);
}

Test(root_motion, the_pose_stays_in_place_but_keeps_its_bob) {
    travel(MIXING("bend", "spin"), (ag_root_options){0}, 0.75, 12);
    assert_vector(local_of("hips").translation, 0.1, 1.125, 0, 1e-6);
    assert_rotation("hips", ABOUT_Y(0));
}

static void check_that_nothing_is_lost(ag_root_options root) {
    travel(PLAYING("'bend'"), (ag_root_options){.keep_in_pose = true}, 0.7, 10);
    const ag_matrix whole = matrix_of("hand");
    const placement actual = travel(PLAYING("'bend'"), root, 0.7, 10);
    const ag_matrix left = matrix_of("hand");
    const double x = left.m[12], z = left.m[14];
    assert_vector(whole.m + 12, actual.position[0] + x * cos(actual.heading) + z * sin(actual.heading),
                  actual.position[1] + (double)left.m[13],
                  actual.position[2] + z * cos(actual.heading) - x * sin(actual.heading), 3e-4);
    cr_assert_gt(hypot(actual.position[0], actual.position[2]), 0.1);
}

Test(root_motion, the_motion_and_what_is_left_in_the_pose_make_the_clip) {
    check_that_nothing_is_lost((ag_root_options){0});
    check_that_nothing_is_lost((ag_root_options){.vertical = true});
    check_that_nothing_is_lost((ag_root_options){.no_turn = true});
}

Test(root_motion, the_motion_and_the_pose_make_the_clip_under_a_transformed_parent) {
    fixture.joints[0].rest = (ag_transform){{1, 2, 3}, {ABOUT_X(30)}, {0.5F, -0.5F, 0.5F}};
    check_that_nothing_is_lost((ag_root_options){0});
}

/* Head over heels about an axis that leans by 3 degrees. */
Test(root_motion, a_flip_does_not_spin_the_character) {
    float times[ARC_KEYS], turns[ARC_KEYS * 4] = {0};
    for (size_t i = 0; i < ARC_KEYS; i++) {
        times[i] = (float)i / (ARC_KEYS - 1);
        const float sine = HALF_SINE(360 * times[i]);
        memcpy(turns + 4 * i, FLOATS(sine * HALF_COSINE(6), sine * HALF_SINE(6), 0, HALF_COSINE(360 * times[i])),
               4 * sizeof(float));
    }
    add_animation("flip");
    TRACK(ROTATION, 1, LINEAR, times, turns);
    for (int frames = 1; frames <= 60; frames++) {
        travel(PLAYING("'flip'"), (ag_root_options){.keep_in_pose = true}, frames / 60.0, 60);
        const ag_matrix whole = matrix_of("hand");
        assert_within(travel(PLAYING("'flip'"), (ag_root_options){0}, frames / 60.0, 60).heading, 0, 0.01);
        assert_vector(matrix_of("hand").m + 12, whole.m[12], whole.m[13], whole.m[14], 0.01);
    }
}

Test(root_motion, up_may_be_another_axis) {
    make_rig_with(PLAYING("'walk'"), (ag_rig_options){.root = {.joint = "hips", .up = {0, 0, 2}}});
    advance(0.3);
    const ag_sample sample = sample_at(0);
    ag_root_motion motion;
    cr_assert_eq(ag_get_root_motion(fixture.rig, &sample, 1, &motion), AG_OK);
    assert_vector(motion.translation, 0.2, 0.5, 0, 1e-6);
    assert_vector(local_of("hips").translation, 0, 1, 1, 1e-6);
}

Test(root_motion, without_a_joint_there_is_none_and_no_step_is_too_long) {
    make_rig(PLAYING("'walk'"));
    placement actual = {0};
    update_and_move(&actual, 0.3);
    assert_placement(actual, (placement){0}, 0);
    assert_near(local_of("hips").translation[2], 1);
    make_rig_with(PLAYING("{ clip: 'walk', speed: 1e10 }"), (ag_rig_options){.root.joint = "hips"});
    update_and_move(&actual, 1e30);
    cr_assert(isfinite(actual.position[2]));
    cr_assert_gt(actual.position[2], 1e9);
}
