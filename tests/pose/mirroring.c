/* Mirrored samples, on skeletons with any names, bone axes and facing. */
#include "pose/fixture.h"
#include "support/dice.h"
#include "support/report_assert.h"

#include <cglm/cglm.h>
#include <string.h>

TestSuite(mirroring, .fini = clear_fixture);

/* A chest, and on each side an arm, a hand and a thumb. */
enum { CHEST, ARM, OTHER_ARM, HAND, OTHER_HAND, THUMB, OTHER_THUMB, JOINTS };

static ag_joint partner_of(ag_joint joint) { return joint == CHEST ? CHEST : joint % 2 ? joint + 1 : joint - 1; }
static ag_joint parent_of(ag_joint joint) { return joint == CHEST ? AG_NONE : joint <= OTHER_ARM ? CHEST : joint - 2; }

static void roll_rotation(dice *random, versor rotation) {
    for (size_t i = 0; i < 4; i++) rotation[i] = (float)roll_below(random, 200) - 99.5F;
    glm_quat_normalize(rotation);
}

/* The joints lie opposite each other across `side`, but each has axes that owe nothing to its partner's. */
static void build_body(const char *const names[JOINTS], size_t side, uint64_t seed) {
    static const vec3 offsets[] = {{0, 1, 0.1F}, {0.2F, 1.4F, 0}, {0.7F, 1.3F, 0.2F}, {0.75F, 1.35F, 0.3F}};
    dice random = {seed};
    vec3 places[JOINTS];
    versor rotations[JOINTS];
    for (ag_joint joint = 0; joint < JOINTS; joint++) {
        const float *offset = offsets[(joint + 1) / 2];
        places[joint][side] = joint % 2 ? offset[0] : -offset[0];
        places[joint][1] = offset[1];
        places[joint][2 - side] = offset[2];
        roll_rotation(&random, rotations[joint]);
        versor back = GLM_QUAT_IDENTITY_INIT, own;
        vec3 from_parent;
        glm_vec3_copy(places[joint], from_parent);
        if (joint != CHEST) {
            glm_quat_conjugate(rotations[parent_of(joint)], back);
            glm_vec3_sub(places[joint], places[parent_of(joint)], from_parent);
        }
        glm_quat_rotatev(back, from_parent, from_parent);
        glm_quat_mul(back, rotations[joint], own);
        add_joint(names[joint], parent_of(joint), from_parent[0], from_parent[1], from_parent[2]);
        memcpy(fixture.joints[joint].rest.rotation, own, sizeof own);
    }
    add_animation("swing");
    for (ag_joint joint = 0; joint < JOINTS; joint++) {
        versor turn;
        roll_rotation(&random, turn);
        if (joint != OTHER_HAND) HOLD(ROTATION, joint, turn[0], turn[1], turn[2], turn[3]);
    }
    HOLD(TRANSLATION, CHEST, 0.3F, 1, 0.2F);
    HOLD(TRANSLATION, HAND, 0.1F, 0.5F, 0.2F);
    HOLD(SCALE, ARM, 1.5F, 1.5F, 1.5F);
}

#define SWINGING(keys, mirror) "{ " keys " nodes: { a: { motion: { clip: 'swing', mirror: " mirror " } } } }"

static void expect_mirror_image(const char *mirrored_graph, size_t side) {
    ag_matrix plain[JOINTS];
    make_rig(SWINGING("", "false"));
    advance(0);
    for (ag_joint joint = 0; joint < JOINTS; joint++) plain[joint] = matrix_of(fixture.joints[joint].name);
    make_rig(mirrored_graph);
    advance(0);
    for (ag_joint joint = 0; joint < JOINTS; joint++) {
        float *image = plain[partner_of(joint)].m + 12;
        image[side] = -image[side];
        assert_vector(matrix_of(fixture.joints[joint].name).m + 12, image[0], image[1], image[2], 1e-3);
    }
}

static const char *const blender_names[] = {"chest", "arm.L", "arm.R", "hand.L", "hand.R", "thumb.L", "thumb.R"};
static const char *const sideless_names[] = {"chest", "armA", "armB", "handA", "handB", "thumbA", "thumbB"};

Test(mirroring, pairs_joints_by_the_common_conventions_with_any_bone_axes_and_facing) {
    static const char *const conventions[][JOINTS] = {
        {"chest", "arm.L", "arm.R", "hand.L", "hand.R", "thumb.L.001", "thumb.R.001"},
        {"mixamorig:Spine", "mixamorig:LeftArm", "mixamorig:RightArm", "mixamorig:LeftHand", "mixamorig:RightHand",
         "mixamorig:LeftHandThumb1", "mixamorig:RightHandThumb1"},
        {"spine_01", "lowerarm_l", "lowerarm_r", "hand_l", "hand_r", "thumb_01_l", "thumb_01_r"},
        {"Bip01 Spine", "Bip01 L UpperArm", "Bip01 R UpperArm", "Bip01 L Hand", "Bip01 R Hand", "Bip01 L Finger0",
         "Bip01 R Finger0"},
        {"thorax", "lhumerus", "rhumerus", "lhand", "rhand", "lthumb", "rthumb"},
        {"b_Spine_02", "b_LeftArm_09", "b_RightArm_06", "b_LeftHand_010", "b_RightHand_07", "tip_11", "tip_8"},
    };
    for (size_t i = 0; i < 4 * COUNT(conventions); i++) {
        const size_t side = i % 2 ? 2 : 0;
        build_body(conventions[i / 4], side, i);
        expect_mirror_image(SWINGING("", "true"), side);
        clear_fixture();
    }
}

Test(mirroring, the_graph_may_give_the_axis_or_the_pairs) {
    build_body(sideless_names, 2, 1);
    expect_mirror_image(SWINGING("mirror: { axis: [0, 0, 1] },", "true"), 2);
    expect_mirror_image(SWINGING("mirror: { joints: { armA: 'armB', handB: 'handA' } },", "true"), 2);
}

static void expect_refusal(const char *graph, const char *code, const char *says) {
    if (!fixture.model) make_model();
    ag_report *report;
    cr_assert_null(ag_rig_load_memory(graph, strlen(graph), &(ag_rig_options){.model = fixture.model}, &report));
    cr_assert_eq(count_code(report, code), 1, "%s", ag_report_text(report));
    cr_assert(strstr(ag_report_text(report), says), "%s", ag_report_text(report));
    ag_report_destroy(report);
}

Test(mirroring, a_model_whose_names_tell_no_sides_is_an_error_only_for_a_mirrored_clip) {
    build_body(sideless_names, 0, 1);
    expect_refusal(SWINGING("", "true"), "bad-mirror", "names that tell left from right");
    make_rig(SWINGING("", "false"));
    const ag_sample mirrored = {.weight = 1, .layer_weight = 1, .mirror = true};
    cr_assert_eq(ag_pose_blend(fixture.pose, fixture.rig, &mirrored, 1), AG_ERROR_BAD_VALUE);
}

Test(mirroring, a_limb_that_moves_needs_a_partner) {
    build_body(blender_names, 0, 1);
    HOLD(ROTATION, add_joint("wing.L", CHEST, 1, 1, 1), ABOUT_X(30));
    expect_refusal(SWINGING("", "true"), "bad-mirror", "'wing.L', which has no partner");
    expect_mirror_image(SWINGING("mirror: { joints: { 'wing.L': 'wing.L' } },", "true"), 0);
}

Test(mirroring, a_lopsided_rest_pose_is_an_error) {
    build_body(blender_names, 0, 1);
    fixture.joints[HAND].rest.translation[0] += 1;
    expect_refusal(SWINGING("", "true"), "bad-mirror", "do not lie opposite each other");
}

Test(mirroring, a_symmetric_bind_pose_makes_up_for_a_lopsided_rest_pose) {
    static const ag_joint skinned[] = {CHEST, ARM, OTHER_ARM, HAND, OTHER_HAND, THUMB, OTHER_THUMB};
    ag_matrix inverse_binds[JOINTS];
    build_body(blender_names, 0, 1);
    make_model();
    for (ag_joint joint = 0; joint < JOINTS; joint++) {
        mat4 matrix;
        memcpy(matrix, matrix_of(blender_names[joint]).m, sizeof matrix);
        glm_mat4_inv(matrix, matrix);
        memcpy(inverse_binds[joint].m, matrix, sizeof matrix);
    }
    clear_fixture();
    build_body(blender_names, 0, 1);
    memcpy(fixture.joints[OTHER_HAND].rest.rotation, FLOATS(ABOUT_X(70)), 4 * sizeof(float));
    const ag_skin_source skin = {.joints = skinned, .inverse_binds = inverse_binds, .joint_count = JOINTS};
    fixture.source.skins = &skin;
    fixture.source.skin_count = 1;
    expect_mirror_image(SWINGING("", "true"), 0);
}

Test(mirroring, mistakes_in_the_graph_s_key_are_named) {
    build_body(sideless_names, 0, 1);
    expect_refusal(SWINGING("mirror: { joints: { armA: 'armC' } },", "true"), "unknown-joint", "'armC'");
    expect_refusal(SWINGING("mirror: { joints: { armA: 'armB', armB: 'handA' } },", "true"), "bad-mirror", "already");
    expect_refusal(SWINGING("mirror: { joints: { armA: 'armB', handA: 'thumbB' } },", "true"), "bad-mirror", "parent");
    expect_refusal(SWINGING("mirror: { axis: [0, 0, 0] },", "true"), "out-of-range", "needs a direction");
}

Test(mirroring, a_prop_stays_in_its_hand) {
    build_body(blender_names, 0, 1);
    HOLD(ROTATION, add_joint("sword", HAND, 0, 0.1F, 0), ABOUT_X(30));
    expect_mirror_image(SWINGING("", "true"), 0);
    assert_vector(local_of("sword").translation, 0, 0.1, 0, 1e-6);
    assert_rotation("sword", ABOUT_X(30));
}

Test(mirroring, a_layer_moves_the_other_arm_and_leaves_the_rest_to_the_layers_below) {
    const ag_joint chest = add_joint("chest", AG_NONE, 0, 0, 0);
    const ag_joint left = add_joint("left", chest, 1, 0, 0), right = add_joint("right", chest, -1, 0, 0);
    add_animation("carry");
    HOLD(ROTATION, left, ABOUT_X(10));
    HOLD(ROTATION, right, ABOUT_X(20));
    add_animation("wave");
    HOLD(ROTATION, left, ABOUT_Z(60));
    make_rig("{ nodes: { a: { motion: 'carry' } },"
             "  layers: [{ name: 'top', nodes: { b: { motion: { clip: 'wave', mirror: true } } } }] }");
    advance(0);
    assert_rotation("left", ABOUT_X(10));
    assert_rotation("right", ABOUT_Z(-60));
    make_rig("{ nodes: { a: {} }, layers: [{ name: 'top', additive: true, mask: ['right'], weight: 0.5,"
             "  nodes: { b: { motion: { clip: 'wave', mirror: true } } } }] }");
    advance(0);
    assert_rotation("left", ABOUT_X(0));
    assert_rotation("right", ABOUT_Z(-30));
}

Test(mirroring, morph_weights_change_sides_too) {
    static const char *const parts[] = {"blinkLeft", "jawOpen", "blinkRight"};
    const ag_curve face = add_curve("face", 3, NULL);
    fixture.curves[face].part_names = parts;
    add_animation("swing");
    HOLD(CURVE, face, 1, 0.5F, 0);
    make_rig(SWINGING("", "true"));
    advance(0);
    assert_vector(FLOATS((float)curve_of("face", 0), (float)curve_of("face", 1), (float)curve_of("face", 2)), 0, 0.5, 1,
                  0);
}
