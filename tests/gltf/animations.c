/* Channels, samplers and KHR_animation_pointer. */
#include "fixture.h"

TestSuite(animations, .fini = forget_model);

#define HALF 0.70710678F

Test(animations, linear_is_the_default) {
    SCALARS(1, 3);
    VECTORS(3, 0, 0, 0, 4, 8, -4);
    load_built("nodes: [{}, {}], " ANIMATION("{node: 1, path: 'translation'}", ""));
    const ag_transform before = joint_at(1, 0), between = joint_at(1, 1.5F);
    expect_floats(before.translation, FLOATS(0, 0, 0));
    expect_floats(between.translation, FLOATS(1, 2, -1));
    ag_animation_info info;
    ag_describe_animation(loaded.model, 0, &info);
    cr_expect_eq(info.duration, 3);
    cr_expect_str_eq(info.name, "animation0");
}

Test(animations, step) {
    SCALARS(0, 1, 2);
    VECTORS(3, 1, 1, 1, 2, 3, 4, 5, 5, 5);
    load_built("nodes: [{}], " ANIMATION("{node: 0, path: 'scale'}", "interpolation: 'STEP'"));
    const ag_transform late = joint_at(0, 1.9F);
    expect_floats(late.scale, FLOATS(2, 3, 4));
}

/* Half way, a spline is the mean of its ends, plus an eighth of the span times the difference of its tangents. */
Test(animations, a_spline_of_weights_has_all_tangents_before_all_values) {
    SCALARS(0, 2);
    SCALARS(9, 9, 0, 1, 4, 0, 2, 8, 1, 3, 9, 9);
    load_built("nodes: [{mesh: 0}], meshes: [{primitives: [{targets: [{}, {}]}]}], " ANIMATION(
        "{node: 0, path: 'weights'}", "interpolation: 'CUBICSPLINE'"));
    expect_curve("node0", 1, FLOATS(0.5F + (4 - 2) / 4.0F, 2 + (0 - 8) / 4.0F));
}

Test(animations, a_rotation_of_normalized_bytes_on_a_node_with_a_matrix) {
    SCALARS(0, 1);
    add_accessor("bufferView: %u, componentType: 5120, normalized: true, type: 'VEC4', count: 2",
                 add_view("\0\0\0\x7F\0\x7F\0\0", 8, 0));
    load_built(
        "nodes: [{matrix: [1,0,0,0, 0,1,0,0, 0,0,1,0, 7,8,9,1]}], " ANIMATION("{node: 0, path: 'rotation'}", ""));
    const ag_transform middle = joint_at(0, 0.5F);
    expect_floats(middle.rotation, FLOATS(0, HALF, 0, HALF));
    expect_floats(middle.translation, FLOATS(7, 8, 9));
}

Test(animations, channels_of_other_programs_are_not_read) {
    load_built("nodes: [{}], animations: [{channels: [{sampler: 9, target: {path: 'translation'}}, "
               "{sampler: 9, target: {node: 0, path: 'glow', extensions: {ACME_glow: {}}}}]}]");
    cr_expect_eq(ag_animation_count(loaded.model), 1);
}

Test(animations, a_pointer_to_a_node_is_a_track_of_its_joint) {
    SCALARS(0);
    VECTORS(3, 1, 2, 3);
    load_built(
        "extensionsRequired: ['KHR_animation_pointer'], nodes: [{}, {}], " ANIMATION(POINTER("/nodes/1/scale"), ""));
    const ag_transform moved = joint_at(1, 0);
    expect_floats(moved.scale, FLOATS(1, 2, 3));
    cr_expect_eq(ag_curve_count(loaded.model), 0);
}

#define THINGS                                                                                         \
    "nodes: [{name: 'Door', mesh: 0, weights: [0.25, 0.75], extras: {\"a/b~\": 6}, "                   \
    "extensions: {KHR_node_visibility: {visible: false}}}, {extensions: {KHR_node_visibility: {}}}], " \
    "meshes: [{primitives: [{targets: [{}, {}]}]}], cameras: [{}, {perspective: {yfov: 0.5}}], "       \
    "materials: [{name: 'Paint', emissiveFactor: [1, 2, 3], pbrMetallicRoughness: {}}], "              \
    "extensions: {KHR_lights_punctual: {lights: [{name: 'Sun', intensity: 40, spot: {}}]}}, "

Test(animations, other_pointers_are_named_curves_that_rest_at_the_file_s_value) {
    static const struct {
        const char *pointer, *name;
        float rest;
    } cases[] = {
        {"/extensions/KHR_lights_punctual/lights/0/intensity", "Sun.intensity", 40},
        {"/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle", "Sun.outerConeAngle", 0.7853982F},
        {"/cameras/1/perspective/yfov", "cameras1.yfov", 0.5F},
        {"/materials/0/pbrMetallicRoughness/metallicFactor", "Paint.metallicFactor", 1},
        {"/materials/0/normalTexture/extensions/KHR_texture_transform/rotation", "Paint.normalTexture.rotation", 0},
        {"/nodes/0/extensions/KHR_node_visibility/visible", "Door.visible", 0},
        {"/nodes/1/extensions/KHR_node_visibility/visible", "nodes1.visible", 1},
        {"/nodes/0/extras/a~1b~0", "Door.extras.a/b~", 6},
    };
    SCALARS(0, 1);
    SCALARS(10, 20);
    for (size_t i = 0; i < COUNT(cases); i++) {
        char members[1000];
        snprintf(members, sizeof members, THINGS ANIMATION(POINTER("%s"), ""), cases[i].pointer);
        load_built(members);
        expect_floats(curve_info(cases[i].name).rest, &cases[i].rest, 1);
        expect_curve(cases[i].name, 0.5F, FLOATS(15));
    }
}

#define WEIGHT(index) "{sampler: 0, target: " POINTER("/nodes/0/weights/" index) "}"
#define WEIGHTS(channels) THINGS "animations: [{channels: [" channels "], samplers: [{input: 0, output: 1}]}]"

Test(animations, a_pointer_to_one_morph_weight_moves_that_weight_alone) {
    SCALARS(0, 1);
    SCALARS(10, 20);
    load_built(WEIGHTS(WEIGHT("1")));
    cr_expect_eq(ag_curve_count(loaded.model), 1);
    expect_curve("Door", 0.5F, FLOATS(0.25F, 15));
    load_built(WEIGHTS(WEIGHT("1") ", " WEIGHT("0")));
    expect_curve("Door", 0.5F, FLOATS(15, 15));
}

Test(animations, a_morph_weight_must_exist_and_have_one_channel) {
    SCALARS(0, 1);
    SCALARS(10, 20);
    static const char *const members[] = {WEIGHTS(WEIGHT("2")), WEIGHTS(WEIGHT("1") ", " WEIGHT("1"))};
    for (size_t i = 0; i < COUNT(members); i++) {
        buffer whole = built_glb(members[i]);
        load_bytes(whole.bytes, whole.size);
        buffer_free(&whole);
        cr_expect_null(loaded.model);
        cr_expect(strstr(ag_report_text(loaded.report), "Door") || strstr(ag_report_text(loaded.report), "weights/2"),
                  "%s", ag_report_text(loaded.report));
    }
}

#define GLOW(output)                             \
    "{channels: [{sampler: 0, target: " POINTER( \
        "/materials/0/emissiveFactor") "}], samplers: [{input: 0, output: " output "}]}"

Test(animations, share_the_curve_of_a_pointer) {
    SCALARS(0);
    VECTORS(3, 4, 5, 6);
    load_built(THINGS "animations: [" GLOW("1") ", " GLOW("1") "]");
    cr_expect_eq(ag_curve_count(loaded.model), 2);
    expect_floats(curve_info("Paint.emissiveFactor").rest, FLOATS(1, 2, 3));
    buffer whole = built_glb(THINGS "animations: [" GLOW("1") ", " GLOW("0") "]");
    load_bytes(whole.bytes, whole.size);
    buffer_free(&whole);
    expect_refusal("wrong-type", "gets 1 numbers a key here, but 3 from an earlier channel");
}
