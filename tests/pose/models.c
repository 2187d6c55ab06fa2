/* Models from arrays: names, mistakes and limits. */
#include "pose/fixture.h"
#include "support/report_assert.h"

#include <string.h>

TestSuite(models, .fini = clear_fixture);

static const char *joint_name(ag_joint id) {
    ag_joint_info info;
    REQUIRE(ag_describe_joint(fixture.model, id, &info) == AG_OK);
    cr_assert_eq(ag_find_joint(fixture.model, info.name), id);
    return info.name;
}

Test(models, every_part_gets_a_name_of_its_own_and_a_bone_keeps_its_own) {
    const char *given[] = {"head", NULL, "head", "head", "head_1", "", "node5"};
    const char *expected[] = {"head_2", "node1", "head", "head_3", "head_1", "node5_1", "node5"};
    for (size_t i = 0; i < COUNT(given); i++) add_joint(given[i], AG_NONE, 0, 0, 0);
    fixture.source.skins = &(ag_skin_source){.joints = (const ag_joint[]){2}, .joint_count = 1};
    fixture.source.skin_count = 1;
    add_curve(NULL, 1, NULL);
    fixture.curves[add_curve(NULL, 2, NULL)] = (ag_curve_source){
        .rest = FLOATS(0.5F, 1), .part_names = (const char *const[]){"smile", NULL}, .width = 2, .has_joint = true};
    add_animation(NULL);
    make_model();
    for (ag_joint id = 0; id < COUNT(given); id++) cr_assert_str_eq(joint_name(id), expected[id]);
    cr_assert_eq(ag_find_skin(fixture.model, "skin0"), 0);
    cr_assert_eq(ag_find_curve(fixture.model, "curve0"), 0);
    cr_assert_eq(ag_find_animation(fixture.model, "animation0"), 0);
    cr_assert_eq(ag_find_joint(fixture.model, "Head"), AG_NONE);
    ag_joint_info joint;
    ag_curve_info curve;
    ag_skin_info skin;
    REQUIRE(ag_describe_joint(fixture.model, 0, &joint) == AG_OK);
    REQUIRE(ag_describe_curve(fixture.model, joint.weights, &curve) == AG_OK);
    cr_assert_str_eq(curve.name, "head_2");
    cr_assert_str_eq(curve.part_names[0], "smile");
    cr_assert(!*curve.part_names[1]);
    cr_assert_eq(curve.joint, 0);
    cr_assert_eq(curve.width, 2);
    cr_assert_eq(curve.rest[1], 1);
    REQUIRE(!ag_describe_skin(fixture.model, 0, &skin));
    cr_assert_eq(skin.joint_count, 1);
    cr_assert_eq(skin.joints[0], 2);
    cr_assert_eq(skin.inverse_binds[0].m[5], 1);
}

static void expect_refusal(const ag_model_source *source, ag_model_options options, const char *code,
                           const char *says) {
    ag_report *report;
    if (!options.allocator.allocate) options.allocator = ledger_allocator(&fixture.memory);
    cr_assert_null(ag_model_create(source, &options, &report), "%s", says);
    cr_assert_eq(count_code(report, code), 1, "%s, not %s", ag_report_text(report), says);
    cr_assert(strstr(ag_report_text(report), says), "%s, not %s", ag_report_text(report), says);
    ag_report_destroy(report);
}

static ag_skin_source skin;

static void build(void) {
    clear_fixture();
    add_joint("tail", 2, 0, 0, 0);
    add_joint("hips", AG_NONE, 0, 0, 0);
    add_joint("spine", 1, 0, 0, 0);
    static const ag_joint skinned[] = {2};
    skin = (ag_skin_source){.joints = skinned, .joint_count = 1};
    fixture.source.skins = &skin;
    fixture.source.skin_count = 1;
    add_curve("glow", 1, NULL);
    add_animation("wag");
    TRACK(ROTATION, 0, LINEAR, FLOATS(0, 1), FLOATS(0, 0, 0, 1, 1, 0, 0, 0));
    HOLD(CURVE, 0, 1);
}

#define EXPECT_AFTER(change, code, says)                                    \
    do {                                                                    \
        build();                                                            \
        (void)(change);                                                     \
        expect_refusal(&fixture.source, (ag_model_options){0}, code, says); \
    } while (0)

Test(models, a_mistake_in_the_skeleton_is_named) {
    EXPECT_AFTER(fixture.joints[1].parent = 3, "bad-model", "the joint 'hips' has a parent that does not exist");
    EXPECT_AFTER(fixture.joints[2].parent = 2, "bad-model", "the joint 'spine' is its own ancestor");
    EXPECT_AFTER(fixture.joints[1].parent = 0, "bad-model", "is its own ancestor");
    EXPECT_AFTER(fixture.joints[0].rest.scale[2] = NAN, "bad-model", "'tail' has a number that is not finite");
    EXPECT_AFTER(fixture.joints[0].rest.rotation[3] = 0, "bad-model", "'tail' has a rotation of length 0");
    EXPECT_AFTER(fixture.source.joints = NULL, "bad-option", "joints is NULL");
    EXPECT_AFTER(skin.joints = NULL, "bad-model", "the skin 'skin0' has a count of joints");
    EXPECT_AFTER(skin.joints = (const ag_joint[]){3}, "bad-model", "lists a joint that does not exist");
    EXPECT_AFTER(skin.inverse_binds = &(ag_matrix){{1e16F}}, "bad-model", "has a matrix with a number");
    EXPECT_AFTER(fixture.curves[0].width = 0, "bad-model", "the curve 'glow' has a width of 0");
    EXPECT_AFTER(fixture.curves[0].rest = FLOATS(INFINITY), "bad-model", "'glow' has a number");
    EXPECT_AFTER((fixture.curves[0].has_joint = true, fixture.curves[0].joint = 3), "bad-model", "belongs to a joint");
}

Test(models, a_mistake_in_an_animation_is_named) {
    EXPECT_AFTER(fixture.animations[0].tracks = NULL, "bad-model", "the animation 'wag' has a count of tracks");
    EXPECT_AFTER(fixture.animations[0].duration = -1, "bad-model", "has a duration");
    EXPECT_AFTER(fixture.tracks[0].kind = (ag_track_kind)4, "bad-model", "no ag_track_kind");
    EXPECT_AFTER(fixture.tracks[1].target = 1, "bad-model", "does not exist");
    EXPECT_AFTER(fixture.tracks[0].interpolation = (ag_interpolation)3, "bad-model", "no ag_interpolation");
    EXPECT_AFTER(fixture.tracks[1].key_count = 0, "bad-model", "for the curve 'glow', there are no keys");
    EXPECT_AFTER(fixture.tracks[0].times = FLOATS(2, 1), "bad-model",
                 "in the animation 'wag', for the rotation of 'tail', the time goes back, at key 1");
    EXPECT_AFTER(fixture.tracks[0].times = FLOATS(-1, -2), "bad-model", "the time goes back, at key 1");
    EXPECT_AFTER(fixture.tracks[0].values = FLOATS(0, 0, 0, 1, 0, 0, 0, 0), "bad-model", "a length of 0, at key 1");
    EXPECT_AFTER(fixture.tracks[1].values = FLOATS(NAN), "bad-model", "not finite");
    EXPECT_AFTER(HOLD(ROTATION, 0, 0, 0, 0, 1), "bad-model", "there are two tracks");
    expect_refusal(NULL, (ag_model_options){0}, "bad-option", "the source is NULL");
    expect_refusal(&fixture.source, (ag_model_options){.allocator.allocate = ledger_allocator(NULL).allocate},
                   "bad-option", "both");
}

/* One chain, children first, and all of one name: nothing may recurse, or take the square of their number. */
Test(models, joints_up_to_the_limit_load_and_one_more_does_not) {
    enum { MOST = 65536 };
    ag_joint_source *joints = calloc(MOST + 1, sizeof *joints);
    ag_matrix *matrices = calloc(MOST, sizeof *matrices);
    REQUIRE(joints);
    REQUIRE(matrices);
    for (uint32_t id = 0; id <= MOST; id++)
        joints[id] = (ag_joint_source){"link", id + 1 < MOST ? id + 1 : AG_NONE, {{0, 1, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    fixture.source = (ag_model_source){.joints = joints, .joint_count = MOST + 1};
    expect_refusal(&fixture.source, (ag_model_options){0}, "limit", "65536 joints");
    fixture.source.joint_count = MOST;
    make_model();
    cr_assert_eq(ag_pose_matrices(fixture.pose, matrices, MOST), AG_OK);
    cr_assert_eq(matrices[0].m[13], MOST);
    free(matrices);
    free(joints);
}

Test(models, skins_curves_and_animations_have_their_limits) {
    enum { MOST = 16384 };
    static ag_skin_source skins[MOST + 1];
    static ag_curve_source curves[MOST + 1];
    static ag_animation_source animations[MOST + 1];
    for (size_t i = 0; i <= MOST; i++) curves[i].width = 4;
    fixture.source = (ag_model_source){NULL, skins, curves, animations, 0, MOST, MOST, MOST};
    uint32_t *counts[] = {&fixture.source.skin_count, &fixture.source.curve_count, &fixture.source.animation_count,
                          &curves[0].width};
    const char *says[] = {"16384 skins", "16384 curves", "16384 animations", "65536 values"};
    for (size_t i = 0; i < COUNT(counts); i++) {
        ++*counts[i];
        expect_refusal(&fixture.source, (ag_model_options){0}, "limit", says[i]);
        --*counts[i];
    }
    make_model();
}

/* A key takes 16 bytes as given. */
Test(models, keys_count_against_the_budget_both_as_given_and_while_they_are_packed) {
    enum { KEYS = 70000 };
    static float times[KEYS], values[KEYS * 3];
    for (size_t i = 0; i < KEYS; i++) times[i] = values[i * 3] = (float)i;
    build();
    fixture.tracks[0] = (ag_track_source){.times = times, .values = values, .key_count = KEYS};
    expect_refusal(&fixture.source, (ag_model_options){.max_megabytes = 1}, "limit", "1 MiB of keys");
    /* A step has two frames, and a frame takes 16 bytes while it is packed. */
    fixture.tracks[0].key_count = 30000;
    fixture.tracks[0].interpolation = AG_INTERPOLATION_STEP;
    expect_refusal(&fixture.source, (ag_model_options){.max_megabytes = 1}, "limit", "1 MiB of keys");
    fixture.tracks[0].interpolation = AG_INTERPOLATION_LINEAR;
    ag_model *model = ag_model_create(&fixture.source, &(ag_model_options){.max_megabytes = 1}, NULL);
    cr_assert_not_null(model);
    ag_model_destroy(model);
}
