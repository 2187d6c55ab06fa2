/* Nodes, their matrices, skins and morph targets. */
#include "fixture.h"

TestSuite(nodes, .fini = forget_model);

Test(nodes, every_node_is_a_joint_with_its_index) {
    load_built("scenes: [{nodes: [2]}], nodes: [{name: 'hand', translation: [1, 2, 3], rotation: [0, 2, 0, 0], "
               "scale: [4, 5, 6]}, {name: 'in no scene'}, {children: [0.0e0], name: null}]");
    cr_assert_eq(ag_joint_count(loaded.model), 3);
    const ag_joint_info hand = joint_info(0), root = joint_info(2);
    cr_expect_eq(hand.parent, 2);
    cr_expect_eq(root.parent, AG_NONE);
    cr_expect_eq(hand.weights, AG_NONE);
    expect_floats(hand.rest.translation, FLOATS(1, 2, 3));
    expect_floats(hand.rest.rotation, FLOATS(0, 1, 0, 0));
    expect_floats(hand.rest.scale, FLOATS(4, 5, 6));
    expect_floats(root.rest.rotation, FLOATS(0, 0, 0, 1));
    expect_floats(root.rest.scale, FLOATS(1, 1, 1));
}

Test(nodes, a_bone_keeps_a_repeated_name) {
    load_built("nodes: [{name: 'Head'}, {name: 'Head'}, {}, {name: ''}], skins: [{joints: [1]}], "
               "animations: [{name: 'Walk'}, {}, {name: 'Walk'}]");
    static const char *const names[] = {"Head_1", "Head", "node2", "node3"};
    for (ag_joint id = 0; id < COUNT(names); id++) cr_expect_str_eq(joint_info(id).name, names[id]);
    cr_expect_eq(ag_find_animation(loaded.model, "animation1"), 1);
    cr_expect_eq(ag_find_animation(loaded.model, "Walk_1"), 2);
}

Test(nodes, a_file_may_have_nothing) {
    cr_assert(load_text("{\"asset\": {\"version\": \"2.0\"}}"));
    cr_expect_eq(ag_joint_count(loaded.model) + ag_animation_count(loaded.model), 0);
}

static ag_matrix rest_matrix(void) {
    ag_matrix matrix;
    ag_pose *pose = ag_pose_create(loaded.model, NULL);
    cr_assert_eq(ag_pose_matrices(pose, &matrix, 1), AG_OK);
    ag_pose_destroy(pose);
    return matrix;
}

static void check_round_trip(const char *rotation, const float scale[3]) {
    buffer members = {0};
    buffer_printf(&members, "nodes: [{translation: [1, 2, 3], rotation: [%s], scale: [%g, %g, %g]}]", rotation,
                  scale[0], scale[1], scale[2]);
    load_built(members.bytes);
    const ag_matrix wanted = rest_matrix();
    buffer_free(&members);
    buffer_printf(&members, "nodes: [{matrix: [");
    for (int i = 0; i < 16; i++) buffer_printf(&members, "%.9g,", wanted.m[i]);
    buffer_printf(&members, "]}]");
    load_built(members.bytes);
    buffer_free(&members);
    const ag_matrix found = rest_matrix();
    expect_floats(found.m, wanted.m, 16);
}

/* With each mirror and each collapsed axis, and with each part of the quaternion the largest. */
Test(nodes, a_matrix_comes_back_from_its_parts) {
    static const char *const rotations[] = {"0, 0, 0, 1",  "1, 0, 0, 0",  "0, 1, 0, 1", "9, 2, -3, 1",
                                            "2, 9, 1, -3", "-3, 1, 9, 2", "1, -3, 2, 9"};
    static const float sizes[] = {2, -0.5F, 0};
    for (size_t i = 0; i < COUNT(rotations); i++)
        for (int k = 0; k < 27; k++)
            check_round_trip(rotations[i], (const float[]){sizes[k % 3], 1.5F * sizes[k / 3 % 3], 3 * sizes[k / 9]});
}

Test(nodes, shear_is_dropped_with_one_warning) {
    cr_assert(load_text("{asset: {version: '2.0'}, nodes: [{}, {matrix: [1,0,0,0, 1,1,0,0, 0,0,1,0, 7,8,9,1]},"
                        "{matrix: [1,0,0,0, 1,0,0,0, 1,0,0,0, 0,0,0,1]}]}"));
    cr_expect_eq(count_code(loaded.report, "adjusted"), 1);
    cr_expect(strstr(ag_report_text(loaded.report), "nodes[1].matrix has shear"));
    const ag_transform rest = joint_info(1).rest;
    expect_floats(rest.translation, FLOATS(7, 8, 9));
}

Test(nodes, several_skins) {
    float matrices[48];
    for (size_t i = 0; i < COUNT(matrices); i++) matrices[i] = (float)i;
    add_floats("MAT4", 16, matrices, COUNT(matrices));
    load_built("nodes: [{}, {}, {}], skins: [{name: 'body', joints: [2, 0], inverseBindMatrices: 0}, {joints: [1]}]");
    ag_skin_info body, other;
    cr_assert_eq(ag_describe_skin(loaded.model, ag_find_skin(loaded.model, "body"), &body), AG_OK);
    cr_assert_eq(ag_describe_skin(loaded.model, ag_find_skin(loaded.model, "skin1"), &other), AG_OK);
    cr_assert_eq(body.joint_count, 2);
    cr_assert_eq(body.joints[0], 2);
    cr_assert_eq(body.joints[1], 0);
    cr_assert_eq(other.joints[0], 1);
    expect_floats(body.inverse_binds[1].m, matrices + 16, 16);
    expect_floats(other.inverse_binds[0].m, FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1));
}

#define TWO_TARGETS "primitives: [{}, {targets: [{}, {}]}]"

Test(nodes, morph_weights_are_a_curve_of_each_node) {
    SCALARS(0, 2);
    SCALARS(0, 1, 1, 0);
    load_built(
        "meshes: [{" TWO_TARGETS ", weights: [0.25, 0.5], extras: {\"targetNames\": [\"smile\", \"blink\"]}}, "
        "{" TWO_TARGETS "}, {primitives: [{}], weights: [1]}], "
        "nodes: [{mesh: 2}, {name: 'face', mesh: 0}, {name: 'face', mesh: 0, weights: [1, 0]}, {mesh: 1}], " ANIMATION(
            "{node: 2, path: 'weights'}", ""));
    cr_assert_eq(ag_curve_count(loaded.model), 3);
    expect_curve("face", 0.5F, FLOATS(0.25F, 0.5F));
    expect_curve("face_1", 0.5F, FLOATS(0.25F, 0.75F));
    expect_curve("node3", 0.5F, FLOATS(0, 0));
    expect_floats(curve_info("face_1").rest, FLOATS(1, 0));
    cr_expect_str_eq(curve_info("face_1").part_names[1], "blink");
    cr_expect_eq(curve_info("face_1").joint, 2);
    cr_expect_eq(joint_info(2).weights, 1);
    cr_expect(!curve_info("node3").part_names);
}

Test(nodes, target_names_that_do_not_fit_are_left_out) {
    static const char *const extras[] = {"{\"targetNames\": [\"a\"]}", "{\"targetNames\": [\"a\", 2]}", "[1]",
                                         "\"text\"", "{\"targetNames\": [\"a\", \"\\u0000\"]}"};
    for (size_t i = 0; i < COUNT(extras); i++) {
        char members[200];
        snprintf(members, sizeof members, "nodes: [{mesh: 0}], meshes: [{" TWO_TARGETS ", extras: %s}]", extras[i]);
        load_built(members);
        cr_expect_null(curve_info("node0").part_names);
    }
}

Test(nodes, extras_may_hold_anything) {
    buffer members = {0};
    buffer_printf(&members, "extras: 1, nodes: [{extras: {\"a\": \"]}\\\"\\ud800\\u0000\\\\\", \"a\": NaN, \"deep\": ");
    buffer_repeat(&members, "[", 100000);
    buffer_repeat(&members, "]", 100000);
    buffer_printf(&members, "}, name: 'after'}]");
    load_built(members.bytes);
    buffer_free(&members);
    cr_expect_str_eq(joint_info(0).name, "after");
}
