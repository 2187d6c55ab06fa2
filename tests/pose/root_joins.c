/* Root motion from one clip into another that starts where the first ends. */
#include "pose/stage.h"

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

TestSuite(root_joins, .init = build, .fini = strike);

/* Where the nose is on the ground, for a game that moves its character by the root motion. */
typedef struct walker {
    double x, z, heading;
    double nose[2];
    double largest_step;
} walker;

static walker follow(const char *graph, double seconds, double rate) {
    make_rig_with(graph, (ag_rig_options){.root.joint = "hips"});
    walker it = {0};
    for (long frame = 0; frame < lround(seconds * rate); frame++) {
        ag_root_motion motion;
        REQUIRE(!ag_update_with_root_motion(hero.instance, (float)(1 / rate), hero.output, stage.rig, &motion));
        REQUIRE(!ag_pose_inertialize(stage.pose, stage.rig, hero.output, 0, (float)(1 / rate), stage.inertia));
        it.x += motion.translation[0] * cos(it.heading) + motion.translation[2] * sin(it.heading);
        it.z += motion.translation[2] * cos(it.heading) - motion.translation[0] * sin(it.heading);
        it.heading += motion.turn;
        const ag_matrix nose = matrix_of("nose");
        const double x = it.x + nose.m[12] * cos(it.heading) + nose.m[14] * sin(it.heading);
        const double z = it.z + nose.m[14] * cos(it.heading) - nose.m[12] * sin(it.heading);
        if (frame) it.largest_step = fmax(it.largest_step, hypot(x - it.nose[0], z - it.nose[1]));
        it.nose[0] = x;
        it.nose[1] = z;
    }
    return it;
}

static void assert_nose(walker it, double x, double z, double degrees) {
    assert_within(it.nose[0], x + sin(degrees * PI / 180), 2e-3);
    assert_within(it.nose[1], z + cos(degrees * PI / 180), 2e-3);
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
        const walker it = follow(graphs[i], 2, 60);
        cr_assert_lt(it.largest_step, 0.02);
        assert_nose(it, 0.1, -0.3, 25);
    }
}

Test(root_joins, nor_when_both_clips_are_mirrored_or_the_first_plays_backwards) {
    walker it = follow(SITTING("{ clip: 'sit', mirror: true }", "{ clip: 'seated', mirror: true }", ""), 2, 60);
    cr_assert_lt(it.largest_step, 0.02);
    assert_nose(it, -0.1, -0.3, -25);
    it = follow(SITTING("{ clip: 'rise', speed: -1 }", "'seated'", ""), 2, 60);
    cr_assert_lt(it.largest_step, 0.02);
}

Test(root_joins, sitting_down_and_rising_many_times_ends_where_it_began) {
    static const char graph[] =
        "{ " ONE_SHOTS ", nodes: { idle: { motion: 'idle', next: 'chair' }, chair: { nodes: {"
        "    sit: { motion: 'sit', next: 'seated' }, seated: { motion: 'seated', next: 'rise' },"
        "    rise: { motion: 'rise', next: 'exit' } } } }, transitions: [{ from: 'chair', to: 'idle' }] }";
    const walker it = follow(graph, 20.5, 60);
    cr_assert_lt(it.largest_step, 0.02);
    assert_nose(it, 0, 0, 0);
    assert_nose(follow(graph, 20.5, 2), 0, 0, 0);
}

Test(root_joins, a_clip_that_plays_alone_looks_as_authored) {
    assert_nose(follow("{ nodes: { a: { motion: 'aim' } } }", 3, 30), 0, 0, -40);
    assert_nose(follow("{ nodes: { a: { motion: 'seated' } } }", 3, 30), 0.1, -0.3, 25);
    assert_nose(follow("{ " ONE_SHOTS ", nodes: { b: { motion: 'seated' }, a: { motion: 'sit', next: 'b' } } }", 3, 30),
                0.1, -0.3, 25);
}

#define SKIPPING(keys)                                                                                                \
    "{ " ONE_SHOTS ", nodes: { idle: { motion: 'idle' }, b: { motion: 'seated' }, a: { motion: 'sit', next: 'b' } }," \
    "  transitions: [{ from: 'idle', to: 'b', exitTime: 1, " keys " }] }"

Test(root_joins, so_does_one_that_is_entered_from_elsewhere) {
    assert_nose(follow(SKIPPING(""), 3, 30), 0.1, -0.3, 25);
    const walker faded = follow(SKIPPING("duration: 0.5"), 3, 60);
    cr_assert_lt(faded.largest_step, 0.04);
    assert_nose(faded, 0.1, -0.3, 25);
    assert_nose(follow(SKIPPING("duration: 0.5"), 3, 3), 0.1, -0.3, 25);
    const walker inertial = follow(SKIPPING("duration: 0.5, inertial: true"), 3, 60);
    cr_assert_lt(inertial.largest_step, 0.06);
}
