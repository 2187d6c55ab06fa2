/* Root motion in clips that move the root joint's ancestors too. */
#include "pose/fixture.h"
#include "support/buffer.h"

enum { ARMATURE, ROOT, FOOT, HIPS, HAND };

/* The foot hangs beside the hips. Its id lies between theirs and the hand's, so its tracks share a group with the
 * hand's where the hips have none. */
static void build(void) {
    add_joint("armature", AG_NONE, 0, 0, 0);
    add_joint("root", ARMATURE, 0, 0, 0);
    add_joint("foot", ROOT, 0, 0.1F, 0);
    add_joint("hips", ROOT, 0, 1, 0);
    add_joint("hand", HIPS, 0, 0.5F, 0.5F);

    add_animation("dodge");
    TRACK(TRANSLATION, ROOT, LINEAR, FLOATS(0, 0.35F, 1), FLOATS(0, 0, 0, 1, 0.25F, 0.5F, 2, 0, 0));
    TRACK(TRANSLATION, HIPS, LINEAR, FLOATS(0, 0.5F, 1), FLOATS(0, 1, 0, 0, 0.8F, 0.3F, 0, 1, 0));
    TRACK(ROTATION, HIPS, LINEAR, FLOATS(0, 0.5F, 1), FLOATS(ABOUT_Y(0), ABOUT_Y(60), ABOUT_Y(0)));

    add_animation("swerve");
    TRACK(TRANSLATION, ARMATURE, CUBIC_SPLINE, FLOATS(0, 1),
          FLOATS(0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 1, 0, 1, 0, 0, 0));
    TRACK(ROTATION, ROOT, LINEAR, FLOATS(0, 0.6F, 1), FLOATS(ABOUT_Y(0), ABOUT_Y(80), ABOUT_Y(150)));
    TRACK(TRANSLATION, HIPS, LINEAR, FLOATS(0, 1), FLOATS(0.2F, 1, 0, 0.2F, 1, 0.5F));

    add_animation("topple");
    TRACK(ROTATION, ROOT, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_X(0), ABOUT_X(80)));
    TRACK(TRANSLATION, FOOT, LINEAR, FLOATS(0, 1), FLOATS(0, 0.1F, 0, 0, 0.3F, 0));
    TRACK(TRANSLATION, HAND, LINEAR, FLOATS(0, 1), FLOATS(0, 0.5F, 0.5F, 0.5F, 0.5F, 0));

    add_animation("sidle");
    HOLD(ROTATION, ARMATURE, ABOUT_Y(90));
    HOLD(SCALE, ROOT, 2, 2, 2);
    TRACK(TRANSLATION, HIPS, LINEAR, FLOATS(0, 1), FLOATS(0, 1, 0, 0, 1, 1));

    add_animation("blink");
    TRACK(TRANSLATION, ROOT, STEP, FLOATS(0, 0.45F, 1), FLOATS(0, 0, 0, 0, 0, 3, 0, 0, 3));

    add_animation("stand");
    TRACK(TRANSLATION, ROOT, LINEAR, FLOATS(0, 1), FLOATS(0, 0, 0, 0, 0, 0));

    /* It starts where "swerve" ends. */
    add_animation("wait");
    HOLD(TRANSLATION, ARMATURE, 1, 0, 1);
    HOLD(ROTATION, ROOT, ABOUT_Y(150));
    TRACK(TRANSLATION, HIPS, LINEAR, FLOATS(0, 1), FLOATS(0.2F, 1, 0.5F, 0.2F, 1, 0.5F));
}

TestSuite(root_ancestors, .init = build, .fini = clear_fixture);

typedef struct placement {
    double position[3], heading;
} placement;

static void to_world(const placement *placed, const float local[3], double world[3]) {
    const double sine = sin(placed->heading), cosine = cos(placed->heading);
    world[0] = placed->position[0] + local[0] * cosine + local[2] * sine;
    world[1] = placed->position[1] + local[1];
    world[2] = placed->position[2] + local[2] * cosine - local[0] * sine;
}

static void move_on(placement *placed, float dt) {
    ag_root_motion motion;
    REQUIRE(!ag_update_with_root_motion(hero.instance, dt, hero.output, fixture.rig, &motion));
    REQUIRE(!ag_pose_inertialize(fixture.pose, fixture.rig, hero.output, 0, dt, fixture.inertia));
    const placement before = *placed;
    to_world(&before, motion.translation, placed->position);
    placed->heading += motion.turn;
}

static placement placed_after(const char *graph, int frames) {
    make_rig(graph);
    placement placed = {0};
    while (frames--) move_on(&placed, 1.0F / 50);
    return placed;
}

#define ON_HIPS "root: { joint: 'hips' }, "
#define PLAYING(clip) "nodes: { a: { motion: '" clip "' } }"

static void assert_moved(placement placed, double x, double z, double degrees) {
    assert_vector(placed.position, x, 0, z, 1e-3);
    assert_within(placed.heading, degrees * PI / 180, 1e-3);
}

Test(root_ancestors, their_travel_and_turn_move_the_character) {
    assert_moved(placed_after("{ " ON_HIPS PLAYING("dodge") " }", 150), 6, 0, 0);
    assert_moved(placed_after("{ " ON_HIPS PLAYING("topple") " }", 25), 0, sin(40 * PI / 180), 0);
    assert_moved(placed_after("{ " ON_HIPS PLAYING("sidle") " }", 25), 1, 0, 0);
    assert_moved(placed_after("{ " ON_HIPS PLAYING("blink") " }", 100), 0, 6, 0);
    assert_within(placed_after("{ " ON_HIPS PLAYING("swerve") " }", 30).heading, 80 * PI / 180, 1e-3);
}

Test(root_ancestors, the_pose_stays_in_place_and_so_do_the_joints_beside_the_root_joint) {
    placed_after("{ root: { joint: 'hips', turn: false }, " PLAYING("dodge") " }", 25);
    const double bob = 0.25 * 0.5 / 0.65;
    assert_vector(matrix_of("hips").m + 12, 0, 0.8 + bob, 0, 1e-3);
    assert_vector(matrix_of("foot").m + 12, 0, 0.1 + bob, 0, 1e-3);
    placed_after("{ " ON_HIPS PLAYING("topple") " }", 25);
    assert_vector(matrix_of("hips").m + 12, 0, cos(40 * PI / 180), 0, 1e-3);
    assert_vector(local_of("foot").translation, 0, 0.2, 0, 1e-3);
}

/* The three lowest bits of `parts` are the travel, the turn and the vertical. */
static void check_against_the_clip(const char *clip, unsigned parts, bool mirror) {
    enum { FRAMES = 13 };
    static const char *const words[] = {"false", "true"};
    buffer text = {0};
    buffer_printf(&text,
                  "{ root: { joint: 'hips', travel: %s, turn: %s, vertical: %s }, mirror: { axis: [1, 0, 0] },"
                  "  nodes: { a: { motion: { clip: '%s', mirror: %s } } } }",
                  words[parts & 1], words[parts >> 1 & 1], words[parts >> 2 & 1], clip, words[mirror]);
    ag_matrix authored[FRAMES];
    make_rig_with(text.bytes, (ag_rig_options){.root.keep_in_pose = true});
    for (size_t i = 0; i < FRAMES; i++) {
        advance(0.073);
        authored[i] = matrix_of("hand");
    }
    placement placed = placed_after(text.bytes, 0);
    for (size_t i = 0; i < FRAMES; i++) {
        move_on(&placed, 0.073F);
        double hand[3];
        to_world(&placed, matrix_of("hand").m + 12, hand);
        assert_vector(authored[i].m + 12, hand[0], hand[1], hand[2], 1e-3);
    }
    buffer_free(&text);
}

static void check_every_clip(void) {
    static const char *const clips[] = {"dodge", "swerve", "topple", "sidle", "blink"};
    for (size_t i = 0; i < COUNT(clips); i++)
        for (unsigned parts = 0; parts < 16; parts++) check_against_the_clip(clips[i], parts, parts & 8);
}

Test(root_ancestors, whichever_parts_are_taken_the_clip_looks_as_authored) { check_every_clip(); }

Test(root_ancestors, the_clip_looks_as_authored_under_a_reflected_ancestor) {
    fixture.joints[ARMATURE].rest = (ag_transform){{0}, {ABOUT_X(30)}, {0.5F, -0.5F, 0.5F}};
    check_every_clip();
}

Test(root_ancestors, a_clip_carries_on_from_another_without_a_jump) {
    placement placed = placed_after("{ " ON_HIPS "clips: { swerve: { loop: false } },"
                                    "nodes: { a: { motion: 'swerve' }, b: { motion: 'wait' } },"
                                    "transitions: [{ from: 'a', to: 'b', exitTime: 1, duration: 0.2 }] }",
                                    50);
    double first[3], hand[3];
    to_world(&placed, matrix_of("hand").m + 12, first);
    for (int frame = 0; frame < 15; frame++) {
        move_on(&placed, 1.0F / 50);
        to_world(&placed, matrix_of("hand").m + 12, hand);
        assert_vector(hand, first[0], first[1], first[2], 1e-3);
        assert_vector(matrix_of("hips").m + 12, 0.2, 1, 0, 1e-3);
    }
}

Test(root_ancestors, a_layer_that_holds_an_ancestor_still_stops_the_character) {
    assert_moved(
        placed_after("{ " ON_HIPS PLAYING("blink") ", layers: [{ name: 'top', nodes: { b: { motion: 'stand' } } }] }",
                     100),
        0, 0, 0);
}

Test(root_ancestors, a_load_that_runs_out_of_memory_fails_cleanly) {
    static const char graph[] =
        "{ " ON_HIPS "nodes: { a: { motion: 'swerve' }, b: { motion: 'wait' }, c: { motion: 'topple' } } }";
    make_model();
    ag_rig *rig = NULL;
    for (size_t request = 1; !rig; request++) {
        ledger memory = {.failing_request = request};
        const ag_rig_options options = {.model = fixture.model, .graph.allocator = ledger_allocator(&memory)};
        rig = ag_rig_load_memory(graph, sizeof graph - 1, &options, NULL);
        cr_assert_eq(!rig, ledger_has_failed(&memory), "request %zu", request);
        ag_rig_destroy(rig);
        cr_assert_eq(memory.live_blocks, 0, "request %zu", request);
    }
}
