/* The input is a .gltf or a .glb, and then the file "keys.bin". A model that loads is posed and imported. */
#include "common/input/files.h"
#include "support/importer.h"
#include "json/gltf_container.h"

#include <animgraph/pose.h>
#include <math.h>
#include <string.h>

static bool read_buffer_file(const char *path, const void **bytes, size_t *size, void *user) {
    const input_bytes *keys = user;
    *bytes = keys->bytes;
    *size = keys->size;
    return !strcmp(path, "keys.bin");
}

static void check_joints(const ag_model *model, const ag_pose *pose) {
    ag_joint_info joint;
    for (ag_joint id = 0; ag_describe_joint(model, id, &joint) == AG_OK; id++) {
        REQUIRE(ag_find_joint(model, joint.name) == id);
        ag_transform transform;
        REQUIRE(ag_pose_get_joint(pose, id, &transform) == AG_OK);
        const float *q = transform.rotation;
        REQUIRE(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-3F);
        for (int i = 0; i < 3; i++) {
            REQUIRE(isfinite(transform.translation[i]));
            REQUIRE(isfinite(transform.scale[i]));
        }
    }
}

static void check_curves(const ag_model *model, const ag_pose *pose) {
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++) {
        float *values = malloc(curve.width * sizeof *values);
        REQUIRE(values);
        REQUIRE(ag_find_curve(model, curve.name) == id);
        REQUIRE(ag_pose_curve(pose, id, values, curve.width) == AG_OK);
        for (uint32_t i = 0; i < curve.width; i++) REQUIRE(isfinite(values[i]));
        free(values);
    }
}

static void check_matrices(const ag_model *model, ag_pose *pose) {
    ag_matrix *matrices = malloc(ag_joint_count(model) * sizeof *matrices + 1);
    REQUIRE(matrices);
    REQUIRE(ag_pose_matrices(pose, matrices, ag_joint_count(model)) == AG_OK);
    ag_skin_info skin;
    for (ag_skin id = 0; ag_describe_skin(model, id, &skin) == AG_OK; id++) {
        ag_matrix *skinning = malloc(skin.joint_count * sizeof *skinning + 1);
        REQUIRE(skinning);
        REQUIRE(ag_pose_skin(pose, id, matrices, skinning, skin.joint_count) == AG_OK);
        free(skinning);
    }
    free(matrices);
}

static void check_poses(const ag_model *model, ag_pose *pose) {
    static const float parts[] = {0, 0.37F, 0.5F, 1, 2};
    ag_animation_info animation;
    for (ag_animation id = 0; id < 4 && ag_describe_animation(model, id, &animation) == AG_OK; id++) {
        for (size_t i = 0; i < COUNT(parts); i++) {
            REQUIRE(ag_pose_sample(pose, id, animation.duration * parts[i]) == AG_OK);
            check_joints(model, pose);
            check_curves(model, pose);
        }
    }
    check_matrices(model, pose);
}

bool fuzz(input_bytes input) {
    const input_bytes file = take_part(&input);
    const ag_model_options options = {.allocator = fuzz_allocator(),
                                      .files = {read_buffer_file, NULL, &input},
                                      .max_megabytes = 1,
                                      .meshopt = meshopt_decoder};
    ag_report *report;
    ag_model *model = ag_model_load_memory(file.bytes, file.size, &options, &report);
    const bool is_accepted = model != NULL;
    REQUIRE(check_report(report) == !model);
    ag_report_destroy(report);
    ag_pose *pose = model ? ag_pose_create(model, NULL) : NULL;
    REQUIRE(pose || !model || fuzz_out_of_memory());
    if (pose) check_poses(model, pose);
    ag_pose_destroy(pose);
    ag_model_destroy(model);
    if (!fuzz_out_of_memory() && ag_looks_like_model(file.bytes, file.size)) fuzz_importer(file, "gltf");
    return is_accepted;
}
