/* Inertial transitions below other layers, for an ag_inertia and a character side by side. */
#include "model/geometry.h"
#include "pose/fixture.h"

#include <animgraph/character.h>

enum { HIPS, SPINE, CHEST };

static void build(void) {
    add_joint("chest", add_joint("spine", add_joint("hips", AG_NONE, 0, 1, 0), 0, 0.2F, 0), 0, 0.2F, 0);
    add_animation("left");
    TRACK(ROTATION, HIPS, LINEAR, FLOATS(0, 4), FLOATS(ABOUT_Y(60), ABOUT_X(80)));
    add_animation("right");
    TRACK(ROTATION, HIPS, LINEAR, FLOATS(0, 0.5F, 4), FLOATS(ABOUT_Y(-60), ABOUT_Z(60), ABOUT_Z(60)));
    add_animation("aim");
    HOLD(ROTATION, CHEST, ABOUT_X(20));
    add_animation("stand");
    add_animation("turned");
    HOLD(ROTATION, HIPS, ABOUT_Y(170));
    HOLD(ROTATION, CHEST, ABOUT_Y(30));
}

static ag_character *twin;
static ag_frame frame;

static void clear(void) {
    ag_character_destroy(twin);
    clear_fixture();
}

TestSuite(inertia_layers, .init = build, .fini = clear);

/* Goes from one clip to the other after half a second. */
#define SWITCH(from, to)                                             \
    "nodes: { a: { motion: '" from "' }, b: { motion: '" to "' } }," \
    "transitions: [{ from: 'a', to: 'b', after: 0.5, duration: 0.4, inertial: true }]"
#define UPPER(node) "{ name: 'upper', space: 'model', mask: { spine: 0.3, chest: 1 }, nodes: { a: " node " } }"

static void advance_both(void) {
    if (!twin) twin = ag_character_create(fixture.rig, NULL);
    REQUIRE(ag_character_update(twin, 0.01F, &frame) == AG_OK);
    advance(0.01);
}

static double distance_of_axes(const ag_matrix *a, const ag_matrix *b) {
    double distance = 0;
    for (size_t i = 0; i < 12; i += 4)
        distance = fmax(ag_distance(ag_vector_of(a->m + i), ag_vector_of(b->m + i)), distance);
    return distance;
}

/* The chest must hold its aim, and the spine must not jump. */
static void check_aim(const char *graph) {
    make_rig(graph);
    advance_both();
    const ag_matrix aim = matrix_of("chest");
    for (int update = 0; update < 100; update++) {
        const ag_matrix spine_before = matrix_of("spine");
        advance_both();
        const ag_matrix chest = matrix_of("chest"), spine = matrix_of("spine");
        assert_within(distance_of_axes(&chest, &aim), 0, 1e-3);
        assert_within(distance_of_axes(&frame.joints[CHEST], &aim), 0, 1e-3);
        assert_within(distance_of_axes(&frame.joints[SPINE], &spine), 0, 1e-3);
        assert_within(distance_of_axes(&spine, &spine_before), 0, 0.15);
    }
}

Test(inertia_layers, an_aim_holds_while_the_base_layer_makes_a_transition) {
    check_aim("{ " SWITCH("left", "right") ", layers: [" UPPER("{ motion: 'aim' }") "] }");
}

Test(inertia_layers, an_aim_holds_while_a_layer_for_the_hips_alone_makes_a_transition) {
    check_aim("{ nodes: { a: { motion: 'stand' } },"
              "  layers: [{ name: 'legs', exclude: ['spine'], " SWITCH("left", "right") " }," //
              UPPER("{ motion: 'aim' }") "] }");
}

/* The chest has 200 degrees to go, and the short way would wind it round against the hips. */
Test(inertia_layers, while_the_layer_is_off_the_chest_goes_round_with_the_hips) {
    make_rig("{ " SWITCH("turned", "stand") ", layers: [" UPPER("{}") "] }");
    for (int update = 0; update < 100; update++) {
        advance_both();
        assert_within(angle_between((double[]){0, 0, 0, 1}, local_of("chest").rotation) * 180 / PI, 0, 45);
        const ag_matrix chest = matrix_of("chest");
        assert_within(distance_of_axes(&frame.joints[CHEST], &chest), 0, 1e-3);
    }
}

/* The swing turns round just as the base layer makes its transition, so its speeds before and after differ. */
Test(inertia_layers, a_transition_leaves_alone_the_joints_that_a_higher_layer_hides) {
    add_animation("swing");
    HOLD(ROTATION, SPINE, ABOUT_X(0));
    TRACK(ROTATION, CHEST, LINEAR, FLOATS(0, 0.5F, 1, 4), FLOATS(ABOUT_X(0), ABOUT_X(90), ABOUT_X(0), ABOUT_X(0)));
    static const char *const graphs[] = {
        "{ " SWITCH("left", "right") ", layers: [" UPPER("{ motion: 'swing' }") "] }",
        "{ " SWITCH("turned", "aim") ", layers: [{ name: 'u', mask: ['chest'], nodes: { a: { motion: 'swing' } } }] }"};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        ag_character_destroy(twin);
        twin = NULL;
        make_rig(graphs[i]);
        for (int update = 1; update < 100; update++) {
            advance_both();
            const ag_matrix chest = matrix_of("chest");
            const double degrees = 90 - fabs(90 - 1.8 * update);
            if (i == 0) assert_within(atan2f(chest.m[6], chest.m[5]) * 180 / PI, degrees, 0.05);
            if (i == 1) assert_rotation("chest", ABOUT_X(degrees));
            assert_within(distance_of_axes(&frame.joints[CHEST], &chest), 0, 1e-3);
        }
    }
}

Test(inertia_layers, a_higher_layer_does_not_hide_what_it_has_no_track_for) {
    add_animation("tall");
    HOLD(TRANSLATION, CHEST, 0, 1, 0);
    make_rig("{ " SWITCH("tall", "stand") ", layers: [" UPPER("{ motion: 'aim' }") "] }");
    for (int update = 0; update < 52; update++) advance_both();
    assert_within(local_of("chest").translation[1], 1, 0.01);
}
