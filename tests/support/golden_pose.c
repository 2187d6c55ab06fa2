/* Poses, for the golden hash: making a model, blending, inertialization, matrices, curves and root motion. */
#include "base/float_mode.h"
#include "gltf/meshopt_filters.h"
#include "support/compare.h"
#include "support/golden.h"
#include "support/random_figure.h"
#include "support/random_model.h"

#include <string.h>

enum { POSE_FRAMES = 24 };

/* What only the glTF reader computes: a mirrored matrix taken apart, and rotations that are normalised shorts. */
static const char gltf[] =
    "{ asset: { version: '2.0' }, nodes: [{ translation: [0.1, 1e-40, 0.3] },"
    "    { children: [0], matrix: [0, 0.6, 0.8, 0, 0, 2.4, -1.8, 0, 0.7, 0, 0, 0, 1, 2, 3, 1] }],"
    "  buffers: [{ byteLength: 24, uri: 'data:application/octet-stream;base64,AAAAADMzMz8AAAAAAAD/fygj4LGYOjhK' }],"
    "  bufferViews: [{ buffer: 0, byteLength: 24 }],"
    "  accessors: [{ bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR' },"
    "    { bufferView: 0, byteOffset: 8, componentType: 5122, normalized: true, count: 2, type: 'VEC4' }],"
    "  animations: [{ samplers: [{ input: 0, output: 1 }],"
    "                 channels: [{ sampler: 0, target: { node: 0, path: 'rotation' } }] }] }";

static uint64_t digest_gltf(ag_isa isa) {
    ag_model *model = ag_model_load_memory(gltf, strlen(gltf), NULL, NULL);
    ag_pose *pose = ag_pose_create(model, &(ag_pose_options){.isa = isa});
    ag_matrix matrices[2];
    REQUIRE(ag_pose_sample(pose, 0, 0.3F) == AG_OK);
    REQUIRE(ag_pose_matrices(pose, matrices, COUNT(matrices)) == AG_OK);
    ag_pose_destroy(pose);
    ag_model_destroy(model);
    return digest_words(0, matrices, sizeof matrices);
}

/* Each filter of meshopt compression, at both sizes of element, on bytes of any value. */
static uint64_t digest_filters(dice *random) {
    uint64_t digest = 0;
    for (ag_meshopt_filter filter = AG_FILTER_OCTAHEDRAL; filter <= AG_FILTER_COLOR; filter++) {
        for (uint32_t stride = filter == AG_FILTER_QUATERNION ? 8 : 4; stride <= 8; stride += 4) {
            unsigned char bytes[256];
            for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned char)roll_below(random, 256);
            const ag_float_mode host = ag_enter_float_mode(); /* as the loader has when it gets here */
            ag_undo_meshopt_filter(filter, bytes, sizeof bytes / stride, stride);
            ag_leave_float_mode(host);
            for (size_t i = 0; i < sizeof bytes; i++) digest = digest_number(digest, bytes[i]);
        }
    }
    return digest;
}

/* Only long, quiet tracks are stored in few bits. */
static uint64_t digest_figure(dice *random, float max_error_mm, ag_isa isa) {
    const ag_float_mode host = ag_enter_float_mode();
    drawn_figure *figure = draw_figure(random);
    ag_leave_float_mode(host);
    ag_model *model = ag_model_create(&figure->source, &(ag_model_options){.max_error_mm = max_error_mm}, NULL);
    ag_pose *pose = ag_pose_create(model, &(ag_pose_options){.isa = isa});
    ag_transform transforms[FIGURE_JOINTS];
    REQUIRE(ag_pose_sample(pose, 0, 0.7F) == AG_OK);
    REQUIRE(ag_pose_transforms(pose, transforms, FIGURE_JOINTS) == AG_OK);
    const uint64_t digest = digest_words(0, transforms, figure->source.joint_count * sizeof *transforms);
    ag_pose_destroy(pose);
    ag_model_destroy(model);
    free(figure);
    return digest;
}

static uint64_t digest_pose(uint64_t digest, ag_pose *pose, uint32_t joints) {
    ag_transform transforms[DRAWN_JOINTS];
    ag_matrix matrices[DRAWN_JOINTS], skinning[DRAWN_JOINTS];
    float curves[4];
    REQUIRE(ag_pose_transforms(pose, transforms, joints) == AG_OK);
    REQUIRE(ag_pose_matrices(pose, matrices, joints) == AG_OK);
    REQUIRE(!ag_pose_skin(pose, 0, matrices, skinning, joints));
    REQUIRE(ag_pose_curve(pose, 0, curves, 1) == AG_OK);
    REQUIRE(ag_pose_curve(pose, 1, curves + 1, 3) == AG_OK);
    digest = digest_words(digest_words(digest, transforms, joints * sizeof *transforms), curves, sizeof curves);
    return digest_words(digest_words(digest, matrices, joints * sizeof *matrices), skinning, joints * sizeof *skinning);
}

static uint64_t play(dice *random, const ag_rig *rig, ag_pose *pose, ag_inertia *inertia) {
    static const float numbers[] = {-1, -0.7F, -0.1F, 0, 1e-40F, 0.3F, 0.9F, 1},
                       dts[] = {0, 0.004F, 0.0166F, 0.05F, 0.11F, 2.7F};
    ag_instance *instance = ag_instance_create(ag_rig_graph(rig));
    ag_output *output = ag_output_create(ag_rig_graph(rig), 1);
    uint64_t digest = 0;
    for (unsigned frame = 0; frame < POSE_FRAMES; frame++) {
        REQUIRE(!ag_set_float(instance, frame % 2, ROLL_ONE_OF(random, numbers)));
        if (frame % 6 == 3) REQUIRE(!ag_fire(instance, 2));
        const float dt = ROLL_ONE_OF(random, dts);
        ag_root_motion motions[2];
        REQUIRE(!ag_update_with_root_motion(instance, dt, output, rig, &motions[0]));
        REQUIRE(!ag_pose_inertialize(pose, rig, output, 0, dt, inertia));
        size_t count;
        const ag_sample *samples = ag_samples(output, 0, &count);
        REQUIRE(!ag_get_root_motion(rig, samples, count, &motions[1]));
        for (size_t i = 0; i < COUNT(motions); i++)
            digest = digest_words(digest, &motions[i], offsetof(ag_root_motion, rotation) + sizeof motions->rotation);
        digest = digest_pose(digest, pose, ag_joint_count(ag_rig_model(rig)));
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return digest;
}

uint64_t golden_poses(unsigned index, ag_isa isa) {
    dice random = {index};
    drawn_model *drawn = draw_model(&random);
    ag_model *model = ag_model_create(&drawn->source, NULL, NULL);
    const ag_rig_options options = {.model = model, .root.vertical = index % 3 == 2};
    ag_rig *rig = ag_rig_load_memory(drawn_model_graph, strlen(drawn_model_graph), &options, NULL);
    ag_pose *pose = ag_pose_create(model, &(ag_pose_options){.isa = isa});
    ag_inertia *inertia = ag_inertia_create(model);
    REQUIRE(rig);
    REQUIRE(pose);
    REQUIRE(inertia);
    uint64_t digest = play(&random, rig, pose, inertia);
    digest = digest_number(digest, digest_filters(&random));
    digest = digest_number(digest, golden_character(&random, rig, isa));
    digest = digest_number(digest, golden_ik(index, isa));
    digest = digest_number(digest, digest_figure(&random, index % 2 ? 5 : 0, isa));
    ag_inertia_destroy(inertia);
    ag_pose_destroy(pose);
    ag_rig_destroy(rig);
    ag_model_destroy(model);
    free(drawn);
    return digest_number(digest_number(digest, digest_gltf(isa)), golden_combination(index, isa));
}
