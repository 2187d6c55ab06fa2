/* The input chooses a random model with a graph that has IK and layers in model space, and a series of calls with odd
 * numbers and any joints. The pose must stay usable, and the portable kernels must agree with the best. */
#include "support/drive.h"
#include "support/random_model.h"

#include <animgraph/ik.h>
#include <math.h>
#include <string.h>

enum { MAX_CALLS = 30, KERNELS = 2 };

static void take_floats(input_bytes *calls, float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) numbers[i] = take_float(calls);
}

/* The joints are mostly a line of ancestors, since others are refused. */
static void take_joints(input_bytes *calls, const ag_model *model, ag_joint *joints, size_t count) {
    ag_joint joint = take_below(calls, DRAWN_JOINTS + 1);
    while (count--) {
        joints[count] = joint;
        ag_joint_info info;
        const bool goes_up = take_below(calls, 8) && ag_describe_joint(model, joint, &info) == AG_OK;
        joint = goes_up ? info.parent : take_below(calls, DRAWN_JOINTS);
    }
}

static ag_status reach(ag_pose *pose, const ag_model *model, input_bytes *calls) {
    ag_two_bone_ik ik = {.has_pole = take_below(calls, 2)};
    take_joints(calls, model, ik.joints, 3);
    take_floats(calls, ik.target, 3);
    take_floats(calls, ik.pole, 3);
    return ag_pose_reach(pose, &ik, take_float(calls));
}

static ag_status aim(ag_pose *pose, const ag_model *model, input_bytes *calls) {
    ag_joint joints[4];
    ag_aim_ik ik = {.joints = joints, .joint_count = take_below(calls, COUNT(joints) + 1)};
    take_joints(calls, model, joints, ik.joint_count);
    take_floats(calls, ik.target, 3);
    take_floats(calls, ik.axis, 3);
    take_floats(calls, ik.up, 3);
    ik.limit = take_float(calls);
    return ag_pose_aim(pose, &ik, take_float(calls));
}

static ag_status plant_feet(ag_pose *pose, const ag_model *model, input_bytes *calls) {
    ag_leg_ik legs[2];
    ag_feet_ik ik = {.legs = legs, .leg_count = take_below(calls, COUNT(legs) + 1)};
    for (ag_leg_ik *leg = legs; leg < legs + ik.leg_count; leg++) {
        ag_joint joints[4];
        take_joints(calls, model, joints, COUNT(joints));
        ik.pelvis = joints[0];
        memcpy(leg->joints, joints + 1, sizeof leg->joints);
        leg->ground = take_float(calls);
        take_floats(calls, leg->normal, 3);
    }
    take_floats(calls, ik.up, 3);
    return ag_pose_plant_feet(pose, &ik, take_float(calls));
}

static ag_status set_joint(ag_pose *pose, input_bytes *calls, bool in_model_space) {
    const ag_joint joint = take_below(calls, DRAWN_JOINTS);
    ag_transform transform;
    take_floats(calls, transform.translation, 3);
    take_floats(calls, transform.rotation, 4);
    take_floats(calls, transform.scale, 3);
    return (in_model_space ? ag_pose_set_model_joint : ag_pose_set_joint)(pose, joint, &transform);
}

typedef struct fuzzed_character {
    const ag_rig *rig;
    ag_instance *instance;
    ag_output *output;
    ag_pose *poses[KERNELS];
} fuzzed_character;

static ag_status change_pose(const fuzzed_character *character, ag_pose *pose, input_bytes *calls) {
    const ag_model *model = ag_rig_model(character->rig);
    size_t count;
    const ag_sample *samples = ag_samples(character->output, 0, &count);
    switch (take_below(calls, 8)) {
    case 0: return reach(pose, model, calls);
    case 1: return aim(pose, model, calls);
    case 2: return plant_feet(pose, model, calls);
    case 3: return set_joint(pose, calls, take_below(calls, 2));
    case 4: return ag_pose_apply_ik(pose, character->rig, character->instance);
    default:
        REQUIRE(ag_pose_blend(pose, character->rig, samples, count) == AG_OK);
        return ag_pose_apply_ik(pose, character->rig, character->instance);
    }
}

static void check_transform(const ag_transform *transform) {
    const float *q = transform->rotation;
    REQUIRE(fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 1e-3F);
    for (int i = 0; i < 3; i++) REQUIRE(isfinite(transform->translation[i]) && isfinite(transform->scale[i]));
}

static void make_call(const fuzzed_character *character, input_bytes *calls) {
    const uint32_t count = ag_joint_count(ag_rig_model(character->rig));
    *calls = give_input(character->instance, *calls);
    REQUIRE(ag_update(character->instance, 0.07F, character->output) == AG_OK);
    ag_transform before[DRAWN_JOINTS], after[KERNELS][DRAWN_JOINTS];
    REQUIRE(ag_pose_transforms(character->poses[0], before, count) == AG_OK);
    input_bytes same_calls = *calls;
    const ag_status status = change_pose(character, character->poses[0], calls);
    REQUIRE(change_pose(character, character->poses[1], &same_calls) == status);
    for (size_t kernel = 0; kernel < KERNELS; kernel++)
        REQUIRE(ag_pose_transforms(character->poses[kernel], after[kernel], count) == AG_OK);
    REQUIRE(!memcmp((const void *)after[0], (const void *)after[1], count * sizeof *before));
    REQUIRE(status == AG_OK || !memcmp((const void *)before, (const void *)after[0], count * sizeof *before));
    for (uint32_t joint = 0; joint < count; joint++) check_transform(&after[0][joint]);
}

static void drive_rig(const ag_rig *rig, input_bytes calls) {
    const fuzzed_character character = {rig,
                                        ag_instance_create(ag_rig_graph(rig)),
                                        ag_output_create(ag_rig_graph(rig), 1),
                                        {ag_pose_create(ag_rig_model(rig), &(ag_pose_options){.isa = AG_ISA_PORTABLE}),
                                         ag_pose_create(ag_rig_model(rig), NULL)}};
    const bool is_complete = character.instance && character.output && character.poses[0] && character.poses[1];
    REQUIRE(is_complete || fuzz_out_of_memory());
    for (unsigned i = 0; is_complete && i < MAX_CALLS && (calls.size || !i); i++) make_call(&character, &calls);
    for (size_t kernel = 0; kernel < KERNELS; kernel++) ag_pose_destroy(character.poses[kernel]);
    ag_output_destroy(character.output);
    ag_instance_destroy(character.instance);
}

bool fuzz(input_bytes input) {
    dice random = {take_below(&input, 65536)};
    drawn_model *drawn = draw_model(&random);
    buffer graph = draw_ik_graph(&random, drawn);
    ag_model *model = ag_model_create(&drawn->source, &(ag_model_options){.allocator = fuzz_allocator()}, NULL);
    free(drawn);
    const ag_rig_options options = {.graph.allocator = fuzz_allocator(), .model = model};
    ag_rig *rig = model ? ag_rig_load_memory(graph.bytes, graph.size, &options, NULL) : NULL;
    buffer_free(&graph);
    const bool is_accepted = rig != NULL;
    REQUIRE(is_accepted || fuzz_out_of_memory());
    if (rig) drive_rig(rig, input);
    ag_rig_destroy(rig);
    ag_model_destroy(model);
    return is_accepted;
}
