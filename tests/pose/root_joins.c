/* Root motion from one clip into another that starts where the first ends. */
#include "pose/fixture.h"

/* "sit" goes back and turns, "seated" stays there, and "rise" returns. "aim" starts turned, after no other clip. */
static void build(void) {
    const ag_joint hips = add_joint("hips", AG_NONE, 0, 1, 0);
    add_joint("nose", hips, 0, 0, 1);
    add_joint("leg.L", hips, 0.2F, -1, 0);
    add_joint("leg.R", hips, -0.2F, -1, 0);
    add_animation("idle");
    TRACK(TRANSLATION, hips, LINEAR, FLOATS(0, 1), FLOATS(0, 1, 0, 0, 1, 0));
    add_animation("sit");
    TRACK(TRANSLATION, hips, LINEAR, FLOATS(0, 1), FLOATS(0, 1, 0, 0.1F, 1, -0.3F));
    TRACK(ROTATION, hips, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_Y(0), ABOUT_Y(25)));
    add_animation("seated");
    TRACK(TRANSLATION, hips, LINEAR, FLOATS(0, 1), FLOATS(0.1F, 1, -0.3F, 0.1F, 1, -0.3F));
    HOLD(ROTATION, hips, ABOUT_Y(25));
    add_animation("rise");
    TRACK(TRANSLATION, hips, LINEAR, FLOATS(0, 1), FLOATS(0.1F, 1, -0.3F, 0, 1, 0));
    TRACK(ROTATION, hips, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_Y(25), ABOUT_Y(0)));
    add_animation("aim");
    TRACK(ROTATION, hips, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_Y(-40), ABOUT_Y(-40)));
}

TestSuite(root_joins, .init = build, .fini = clear_fixture);

/* Where the nose is on the ground, for a game that moves its character by the root motion. */
typedef struct walker {
    double x, z, heading;
    double nose[2];
    double largest_step;
} walker;

static walker play_graph(const char *graph, double seconds, double rate) {
    make_rig_with(graph, (ag_rig_options){.root.joint = "hips"});
    walker walk = {0};
    for (long frame = 0; frame < lround(seconds * rate); frame++) {
        ag_root_motion motion;
        REQUIRE(!ag_update_with_root_motion(hero.instance, (float)(1 / rate), hero.output, fixture.rig, &motion));
        REQUIRE(!ag_pose_inertialize(fixture.pose, fixture.rig, hero.output, 0, (float)(1 / rate), fixture.inertia));
        walk.x += motion.translation[0] * cos(walk.heading) + motion.translation[2] * sin(walk.heading);
        walk.z += motion.translation[2] * cos(walk.heading) - motion.translation[0] * sin(walk.heading);
        walk.heading += motion.turn;
        const ag_matrix nose = matrix_of("nose");
        const double x = walk.x + nose.m[12] * cos(walk.heading) + nose.m[14] * sin(walk.heading);
        const double z = walk.z + nose.m[14] * cos(walk.heading) - nose.m[12] * sin(walk.heading);
        if (frame) walk.largest_step = fmax(walk.largest_step, hypot(x - walk.nose[0], z - walk.nose[1]));
        walk.nose[0] = x;
        walk.nose[1] = z;
    }
    return walk;
}

static void assert_nose(walker walk, double x, double z, double degrees) {
    assert_within(walk.nose[0], x + sin(degrees * PI / 180), 2e-3);
    assert_within(walk.nose[1], z + cos(degrees * PI / 180), 2e-3);
}

#define ONE_SHOTS "clips: { sit: { loop: false }, rise: { loop: false } }"
#define SITTING(sit, seated, keys)                                                   \
    "{ " ONE_SHOTS ", nodes: { a: { motion: " sit " }, b: { motion: " seated " } }," \
    "  transitions: [{ from: 'a', to: 'b', exitTime: 1, " keys " }] }"

Test(root_joins, the_character_does_not_jump_by_a_cut_a_fade_or_inertia) {
    static const char *const graphs[] = {SITTING("'sit'", "'seated'", ""),
                                         SITTING("'sit'", "'seated'", "duration: 0.3"),
                                         SITTING("'sit'", "'seated'", "duration: 0.3, inertial: true")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        const walker walk = play_graph(graphs[i], 2, 60);
        cr_assert_lt(walk.largest_step, 0.02);
        assert_nose(walk, 0.1, -0.3, 25);
    }
}

Test(root_joins, the_character_does_not_jump_between_mirrored_or_reversed_clips) {
    walker walk = play_graph(SITTING("{ clip: 'sit', mirror: true }", "{ clip: 'seated', mirror: true }", ""), 2, 60);
    cr_assert_lt(walk.largest_step, 0.02);
    assert_nose(walk, -0.1, -0.3, -25);
    walk = play_graph(SITTING("{ clip: 'rise', speed: -1 }", "'seated'", ""), 2, 60);
    cr_assert_lt(walk.largest_step, 0.02);
}

Test(root_joins, sitting_down_and_rising_many_times_ends_where_it_began) {
    static const char graph[] =
        "{ " ONE_SHOTS ", nodes: { idle: { motion: 'idle', next: 'chair' }, chair: { nodes: {"
        "    sit: { motion: 'sit', next: 'seated' }, seated: { motion: 'seated', next: 'rise' },"
        "    rise: { motion: 'rise', next: 'exit' } } } }, transitions: [{ from: 'chair', to: 'idle' }] }";
    const walker walk = play_graph(graph, 20.5, 60);
    cr_assert_lt(walk.largest_step, 0.02);
    assert_nose(walk, 0, 0, 0);
    assert_nose(play_graph(graph, 20.5, 2), 0, 0, 0);
}

Test(root_joins, a_clip_that_plays_alone_looks_as_authored) {
    assert_nose(play_graph("{ nodes: { a: { motion: 'aim' } } }", 3, 30), 0, 0, -40);
    assert_nose(play_graph("{ nodes: { a: { motion: 'seated' } } }", 3, 30), 0.1, -0.3, 25);
    assert_nose(
        play_graph("{ " ONE_SHOTS ", nodes: { b: { motion: 'seated' }, a: { motion: 'sit', next: 'b' } } }", 3, 30),
        0.1, -0.3, 25);
}

#define SKIPPING(keys)                                                                                                \
    "{ " ONE_SHOTS ", nodes: { idle: { motion: 'idle' }, b: { motion: 'seated' }, a: { motion: 'sit', next: 'b' } }," \
    "  transitions: [{ from: 'idle', to: 'b', exitTime: 1, " keys " }] }"

Test(root_joins, a_clip_that_is_entered_from_elsewhere_looks_as_authored) {
    assert_nose(play_graph(SKIPPING(""), 3, 30), 0.1, -0.3, 25);
    const walker faded = play_graph(SKIPPING("duration: 0.5"), 3, 60);
    cr_assert_lt(faded.largest_step, 0.04);
    assert_nose(faded, 0.1, -0.3, 25);
    assert_nose(play_graph(SKIPPING("duration: 0.5"), 3, 3), 0.1, -0.3, 25);
    const walker inertial = play_graph(SKIPPING("duration: 0.5, inertial: true"), 3, 60);
    cr_assert_lt(inertial.largest_step, 0.06);
}
