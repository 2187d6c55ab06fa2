/* The `root` of the graph and of its clips: which parts of the motion move the character, and which stay in the pose.
 */
#include "pose/fixture.h"
#include "support/report_assert.h"

#include <animgraph/crowd.h>
#include <string.h>

enum { KEYS = 25 };

/* A second from `start` on, in which the hips move evenly by `way` and turn by so many degrees. */
static void add_move(const char *name, const float start[3], double start_degrees, const float way[3], double degrees) {
    float times[KEYS], places[KEYS * 3], turns[KEYS * 4];
    for (size_t i = 0; i < KEYS; i++) {
        times[i] = (float)i / (KEYS - 1);
        for (size_t axis = 0; axis < 3; axis++) places[3 * i + axis] = start[axis] + way[axis] * times[i];
        memcpy(turns + 4 * i, FLOATS(ABOUT_Y(start_degrees + degrees * times[i])), 4 * sizeof(float));
    }
    add_animation(name);
    TRACK(TRANSLATION, 0, LINEAR, times, places);
    TRACK(ROTATION, 0, LINEAR, times, turns);
}

/* "perch" carries on from where "climb" ends. */
static void build(void) {
    const ag_joint hips = add_joint("hips", AG_NONE, 0, 1, 0);
    add_joint("nose", hips, 0, 0, 1);
    add_joint("leg.L", hips, 0.2F, -1, 0);
    add_joint("leg.R", hips, -0.2F, -1, 0);
    add_move("walk", FLOATS(0, 1, 0), 0, FLOATS(0, 0, 2), 0);
    add_move("spin", FLOATS(0, 1, 0), 0, FLOATS(0, 0, 1), 360);
    add_move("climb", FLOATS(0.02F, 1, 0), 0, FLOATS(0.3F, 2, 0.5F), 60);
    add_move("perch", FLOATS(0.32F, 3, 0.5F), 60, FLOATS(0.1F, -0.1F, 0), -30);
}

TestSuite(root_clips, .init = build, .fini = clear_fixture);

#define ROOT "root: { joint: 'hips' }, "
#define PLAYING(motion) "nodes: { a: { motion: " motion " } }"

typedef struct walker {
    double place[3], heading;
    double nose[3];      /* in the world */
    double largest_step; /* of the nose, in one update */
} walker;

static void add_turned(double to[3], const float local[3], double heading) {
    to[0] += local[0] * cos(heading) + local[2] * sin(heading);
    to[1] += local[1];
    to[2] += local[2] * cos(heading) - local[0] * sin(heading);
}

static void walk_on(walker *walk, double seconds) {
    for (long frame = 0; frame < lround(seconds * 120); frame++) {
        ag_root_motion motion;
        REQUIRE(!ag_update_with_root_motion(hero.instance, 1.0F / 120, hero.output, fixture.rig, &motion));
        REQUIRE(!ag_pose_inertialize(fixture.pose, fixture.rig, hero.output, 0, 1.0F / 120, fixture.inertia));
        add_turned(walk->place, motion.translation, walk->heading);
        walk->heading += motion.turn;
        double nose[3] = {walk->place[0], walk->place[1], walk->place[2]};
        const ag_matrix local = matrix_of("nose");
        add_turned(nose, local.m + 12, walk->heading);
        const double step = hypot(hypot(nose[0] - walk->nose[0], nose[2] - walk->nose[2]), nose[1] - walk->nose[1]);
        if (frame) walk->largest_step = fmax(walk->largest_step, step);
        memcpy(walk->nose, nose, sizeof nose);
    }
}

static walker walk_with(const char *graph, ag_root_options options, double seconds) {
    make_rig_with(graph, (ag_rig_options){.root = options});
    walker walk = {0};
    walk_on(&walk, seconds);
    return walk;
}

static walker walk_in(const char *graph, double seconds) { return walk_with(graph, (ag_root_options){0}, seconds); }

static void assert_moved(walker walk, double x, double y, double z, double degrees) {
    assert_vector(walk.place, x, y, z, 1e-3);
    assert_within(walk.heading, degrees * PI / 180, 1e-3);
}

/* Writes the `root` whose travel, turn and vertical are the three lowest bits of `parts`. */
static void write_parts(buffer *text, unsigned parts) {
    static const char *const words[] = {"false", "true"};
    buffer_printf(text, "root: { travel: %s, turn: %s, vertical: %s }", words[parts & 1], words[parts >> 1 & 1],
                  words[parts >> 2 & 1]);
}

Test(root_clips, a_clip_overrides_the_graph_part_by_part) {
    assert_moved(walk_in("{ " ROOT PLAYING("'spin'") " }", 1), 0, 0, 1, 360);
    assert_moved(walk_in("{ " ROOT "clips: { spin: { root: { turn: false } } }, " PLAYING("'spin'") " }", 1), 0, 0, 1,
                 0);
    assert_moved(walk_in("{ " ROOT "clips: { spin: { root: false } }, " PLAYING("'spin'") " }", 0.5), 0, 0, 0, 0);
    assert_vector(local_of("hips").translation, 0, 1, 0.5, 1e-3);
#define STILL_BUT(keys)                                                                    \
    "{ root: { joint: 'hips', travel: false, turn: false }, clips: { climb: { root: " keys \
    " } }, " PLAYING("'climb'") " }"
    assert_moved(walk_in(STILL_BUT("true"), 0.5), 0, 0, 0, 0);
    assert_moved(walk_in(STILL_BUT("{ vertical: true }"), 0.5), 0, 1, 0, 0);
    assert_moved(walk_in(STILL_BUT("{ travel: true }"), 0.5), 0.15, 0, 0.25, 0);
    assert_moved(walk_in(STILL_BUT("{ turn: true }"), 0.5), 0, 0, 0, 30);
}

Test(root_clips, whichever_parts_are_taken_the_clip_looks_as_authored) {
    for (unsigned parts = 0; parts < 16; parts++) {
        buffer text = {0};
        buffer_printf(&text, "{ " ROOT "clips: { climb: { ");
        write_parts(&text, parts);
        buffer_printf(&text, " } }, " PLAYING("{ clip: 'climb', mirror: %s }") " }", parts & 8 ? "true" : "false");
        const walker authored = walk_with(text.bytes, (ag_root_options){0}, 0.7);
        const double side = parts & 8 ? -1 : 1, turn = 42 * PI / 180;
        assert_vector(authored.nose, side * (0.23 + sin(turn)), 2.4, 0.35 + cos(turn), 1e-3);
        buffer_free(&text);
    }
}

Test(root_clips, a_clip_carries_on_from_another_whichever_parts_each_takes) {
    static const char *const fades[] = {"", "duration: 0.2", "duration: 0.2, inertial: true"};
    for (unsigned parts = 0; parts < 64; parts++) {
        buffer text = {0};
        buffer_printf(&text, "{ " ROOT "clips: { climb: { loop: false, ");
        write_parts(&text, parts);
        buffer_printf(&text, " }, perch: { loop: false, ");
        write_parts(&text, parts / 8);
        buffer_printf(&text,
                      " } }, nodes: { a: { motion: 'climb' }, b: { motion: 'perch' } },"
                      "transitions: [{ from: 'a', to: 'b', exitTime: 1, %s }] }",
                      fades[parts % COUNT(fades)]);
        const walker walk = walk_in(text.bytes, 2.5);
        cr_assert_lt(walk.largest_step, 0.03, "%s", text.bytes);
        /* A fade weighs down what the second clip moves and turns in its first 0.2 s. */
        const double tolerance = parts % COUNT(fades) == 1 ? 0.07 : 2e-3;
        assert_vector(walk.nose, 0.42 + sin(PI / 6), 2.9, 0.5 + cos(PI / 6), tolerance);
        buffer_free(&text);
    }
}

#define SPIN_IN_POSE ROOT "clips: { spin: { root: { turn: false } }, climb: { root: false } }, "
#define MIXING(a, b) \
    "variables: { x: 0.25 }, " PLAYING("{ argument: 'x', motions: ['" a "', '" b "'], thresholds: [0, 1] }")

Test(root_clips, each_clip_of_a_blend_or_a_fade_keeps_its_own_parts) {
    assert_moved(walk_in("{ " SPIN_IN_POSE MIXING("walk", "spin") " }", 1), 0, 0, 1.75, 0);
    assert_moved(walk_in("{ " SPIN_IN_POSE MIXING("walk", "climb") " }", 1), 0, 0, 1.5, 0);
    const walker faded = walk_in("{ " SPIN_IN_POSE "nodes: { a: { motion: 'walk' }, b: { motion: 'spin' } },"
                                 "transitions: [{ from: 'a', to: 'b', exitTime: 0.5, duration: 0.2 }] }",
                                 1.5);
    assert_moved(faded, 0, 0, 2.1, 0);
    cr_assert_lt(faded.largest_step, 0.15);
}

Test(root_clips, a_replacement_and_the_clip_of_a_slot_have_their_own_parts) {
    walker walk = walk_in("{ " SPIN_IN_POSE "variants: { dizzy: { walk: 'spin' } },"
                          "nodes: { a: { motion: 'walk' }, slot: { slot: true } } }",
                          1);
    cr_assert_eq(ag_set_variant(hero.instance, 0, 0.5F), AG_OK);
    walk_on(&walk, 1);
    assert_moved(walk, 0, 0, 3.25, 0);
    cr_assert_eq(ag_play_clip(hero.instance, node_id("slot"), ag_find_clip(hero.graph, "climb"), NULL), AG_OK);
    walk_on(&walk, 1);
    assert_moved(walk, 0, 0, 3.25, 0);
    cr_assert_eq(ag_play_clip(hero.instance, node_id("slot"), ag_find_clip(hero.graph, "spin"), NULL), AG_OK);
    walk_on(&walk, 2);
    assert_moved(walk, 0, 0, 4.25, 0);
}

Test(root_clips, a_part_of_an_animation_has_its_own_parts) {
    static const char graph[] = "{ " ROOT "clips: { spin: { root: false }, half: { animation: 'spin', end: 0.5,"
                                "root: { travel: false } } }, " PLAYING("'half'") " }";
    make_model();
    ag_rig *rig = ag_rig_load_memory(graph, strlen(graph), &(ag_rig_options){.model = fixture.model}, NULL);
    const ag_sample sample = {1, 0.25F, 0.25F, 1, .clip = (uint16_t)ag_find_clip(ag_rig_graph(rig), "half")};
    ag_root_motion motion;
    cr_assert_eq(ag_get_root_motion(rig, &sample, 1, &motion), AG_OK);
    assert_vector(motion.translation, 0, 0, 0, 0);
    assert_within(motion.turn, PI / 2, 1e-3);
    ag_rig_destroy(rig);
}

Test(root_clips, a_mask_weighs_a_layer_as_it_does_the_joint) {
    assert_moved(walk_in("{ " ROOT PLAYING("'walk'") ", layers: [{ name: 'top', mask: { hips: 0.25 },"
                                                     "nodes: { b: { motion: 'walk', speed: 3 } } }] }",
                         1),
                 0, 0, 3, 0);
}

Test(root_clips, up_may_be_any_direction) {
    assert_moved(walk_in("{ root: { joint: 'hips', up: [0, 0, 3], turn: false }, " PLAYING("'climb'") " }", 0.5), 0.15,
                 1, 0, 0);
    assert_moved(walk_in("{ root: { joint: 'hips', up: [-1, 0, 0], turn: false }, " PLAYING("'climb'") " }", 0.5), 0, 1,
                 0.25, 0);
    assert_moved(walk_in("{ root: { joint: 'hips', up: [0, 1, 1], turn: false }, " PLAYING("'walk'") " }", 1), 0, -1, 1,
                 0);
}

Test(root_clips, the_options_of_the_rig_win) {
    static const char graph[] = "{ root: { joint: 'hips', up: [0, 0, 1] },"
                                "clips: { climb: { root: { turn: true, vertical: false } } }, " PLAYING("'climb'") " }";
    assert_moved(walk_with(graph, (ag_root_options){.up = {0, 1}, .vertical = true, .no_turn = true}, 0.5), 0.15, 1,
                 0.25, 0);
    const ag_root_options on_the_nose = {.joint = "nose", .up = {0, 1}, .no_turn = true};
    assert_moved(walk_with(graph, on_the_nose, 0.5), 0.15 + sin(PI / 6), 0, 0.25 + cos(PI / 6) - 1, 0);
    cr_assert_eq(ag_rig_root_joint(fixture.rig), 1);
    walk_with("{ " ROOT PLAYING("'walk'") " }", (ag_root_options){.keep_in_pose = true}, 0.5);
    assert_vector(local_of("hips").translation, 0, 1, 1, 1e-3);
    walk_in("{ " PLAYING("'walk'") " }", 0);
    cr_assert_eq(ag_rig_root_joint(fixture.rig), AG_NONE);
    cr_assert_eq(ag_rig_root_joint(NULL), AG_NONE);
}

/* The spline swings round by 120 degrees between two keys, and overshoots on its way. */
Test(root_clips, a_spline_is_followed_between_its_keys) {
    add_animation("swerve");
    TRACK(TRANSLATION, 0, CUBIC_SPLINE, FLOATS(0, 1), FLOATS(0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 0, -4, 1, 1, 2, 0, 0, 0));
    TRACK(ROTATION, 0, CUBIC_SPLINE, FLOATS(0, 1),
          FLOATS(0, 0, 0, 0, ABOUT_Y(0), 0, 2, 0, 0, 0, 0, 0, 0, ABOUT_Y(120), 0, 0, 0, 0));
    for (int frames = 7; frames < 120; frames += 11) {
        walk_with("{ " ROOT PLAYING("'swerve'") " }", (ag_root_options){.keep_in_pose = true}, frames / 120.0);
        const ag_transform authored = local_of("hips");
        const walker walk = walk_in("{ " ROOT PLAYING("'swerve'") " }", frames / 120.0);
        assert_vector(walk.place, authored.translation[0], 0, authored.translation[2], 3e-4);
        assert_within(walk.heading, 2 * atan2f(authored.rotation[1], authored.rotation[3]), 3e-4);
    }
}

/* ---- Batches and crowds. tests/property/root_motion.c compares their results. ---- */

Test(root_clips, a_batch_that_fails_changes_nothing) {
    make_rig("{ " ROOT PLAYING("'walk'") " }");
    use_output(2, (ag_output_options){0});
    ag_instance *const twice[] = {hero.instance, hero.instance};
    ag_crowd *crowd = ag_crowd_create(hero.graph, 2);
    ag_root_motion motions[2] = {{.turn = 7}, {.turn = 7}};
    const ag_rig *rig = fixture.rig;
    cr_assert_eq(ag_update_many_with_root_motion(twice, 2, 1, hero.output, rig, motions), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_update_many_with_root_motion(twice, 1, 1, hero.output, rig, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_update_many_with_root_motion(twice, 1, 1, NULL, rig, motions), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_update_each_with_root_motion(twice, 1, FLOATS(-1), hero.output, rig, motions), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_crowd_update_with_root_motion(crowd, 0, 2, 1, hero.output, NULL, motions), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_update_with_root_motion(crowd, 1, 2, 1, hero.output, rig, motions), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_update_each_with_root_motion(crowd, 0, 2, FLOATS(1, NAN), hero.output, rig, motions),
                 AG_ERROR_BAD_VALUE);
    cr_assert_eq(motions[0].turn, 7);
    assert_node("entry");
    step(0.5); /* The output is as good for a plain update as before. */
    assert_time("walk", 0.5);
    ag_crowd_destroy(crowd);
}

Test(root_clips, an_output_for_one_serves_a_member_of_a_crowd) {
    make_rig("{ " ROOT PLAYING("'walk'") " }");
    ag_crowd *crowd = ag_crowd_create(hero.graph, 2);
    ag_root_motion motion;
    cr_assert_eq(ag_crowd_update_with_root_motion(crowd, 1, 1, 0.5F, hero.output, fixture.rig, &motion), AG_OK);
    assert_vector(motion.translation, 0, 0, 1, 1e-4);
    cr_assert_eq(ag_crowd_update_with_root_motion(crowd, 0, 0, 0.5F, hero.output, fixture.rig, NULL), AG_OK);
    ag_crowd_destroy(crowd);
}
