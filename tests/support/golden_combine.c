/* Combined models, for the golden hash: retargeting between two humanoids and between two drawn skeletons, and a part
 * of an animation that is played there and back. */
#include "support/compare.h"
#include "support/golden.h"
#include "support/random_model.h"

/* The offsets are in 64ths of a metre. A joint has a name in each of two namings, or NULL where it is a mere node. */
static const struct {
    const char *names[2];
    ag_joint parent;
    int offset[3];
} bones[] = {
    {{"root", "Root"}, AG_NONE, {0, 0, 0}},
    {{"pelvis", "Hips"}, 0, {0, 60, 0}},
    {{"spine_01", "Spine"}, 1, {0, 9, 1}},
    {{"spine_02", NULL}, 2, {0, 9, -1}},
    {{"spine_03", "Spine1"}, 3, {0, 9, 0}},
    {{NULL, "Neck"}, 4, {0, 10, 0}},
    {{"head", "Head"}, 5, {0, 6, 1}},
    {{"upperarm_l", "LeftArm"}, 4, {12, 8, 0}},
    {{"upperarm_r", "RightArm"}, 4, {-12, 8, 0}},
    {{"lowerarm_l", "LeftForeArm"}, 7, {17, -5, 0}},
    {{"lowerarm_r", "RightForeArm"}, 8, {-17, -5, 0}},
    {{"hand_l", "LeftHand"}, 9, {16, 0, 3}},
    {{"hand_r", "RightHand"}, 10, {-16, 0, 3}},
    {{"thigh_l", "LeftUpLeg"}, 1, {6, -2, 0}},
    {{"thigh_r", "RightUpLeg"}, 1, {-6, -2, 0}},
    {{"calf_l", "LeftLeg"}, 13, {0, -26, 1}},
    {{"calf_r", "RightLeg"}, 14, {0, -26, 1}},
    {{"foot_l", "LeftFoot"}, 15, {0, -26, -2}},
    {{"foot_r", "RightFoot"}, 16, {0, -26, -2}},
    {{"ball_l", "LeftToeBase"}, 17, {0, -5, 9}},
    {{"ball_r", "RightToeBase"}, 18, {0, -5, 9}},
};
enum { BONES = COUNT(bones), KEYS = 3 };

static void draw_small_turn(dice *random, float rotation[4]) {
    for (size_t i = 0; i < 3; i++) rotation[i] = (float)((int)roll_below(random, 64) - 32) * 0x1p-7F;
    rotation[3] = 1;
}

static ag_model *draw_humanoid(dice *random, size_t naming, bool is_posed) {
    static const float times[KEYS] = {0, 0.25F, 0.5F}, travel[KEYS * 3] = {0, 0, 0, 0.125F, 0, 0.5F, 0, 0, 1};
    ag_joint_source joints[BONES];
    float rotations[BONES][KEYS][4];
    ag_track_source tracks[BONES + 1] = {[BONES] = {.times = times, .values = travel, .key_count = KEYS}};
    for (uint32_t id = 0; id < BONES; id++) {
        joints[id] = (ag_joint_source){
            bones[id].names[naming], bones[id].parent, {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
        for (size_t i = 0; i < 3; i++)
            joints[id].rest.translation[i] = (float)(bones[id].offset[i] * (4 + (int)(naming * (i + 1)))) * 0x1p-8F;
        if (is_posed) draw_small_turn(random, joints[id].rest.rotation);
        for (size_t key = 0; key < KEYS; key++) draw_small_turn(random, rotations[id][key]);
        tracks[id] = (ag_track_source){.times = times,
                                       .values = (const float *)rotations[id],
                                       .key_count = KEYS,
                                       .target = id,
                                       .kind = AG_TRACK_ROTATION};
    }
    const ag_animation_source animation = {.tracks = tracks, .track_count = COUNT(tracks)};
    return ag_model_create(
        &(ag_model_source){.joints = joints, .animations = &animation, .joint_count = BONES, .animation_count = 1},
        NULL, NULL);
}

static ag_model *draw_skeleton_model(dice *random) {
    drawn_model *drawn = draw_model(random);
    drawn->source.animation_count = 1;
    ag_model *model = ag_model_create(&drawn->source, NULL, NULL);
    free(drawn);
    return model;
}

/* Destroys both. */
static uint64_t digest_combined(ag_model *body, ag_model *library, const char *root, ag_isa isa) {
    static const float times[] = {0, 0.1F, 0.33F, 0.9F};
    const ag_derived_animation part = {"part", "_animation0", 0.03F, 0.41F, true, true};
    ag_report *report;
    ag_model *model = ag_model_combine(
        &(ag_combination){body, &(ag_library){library, .prefix = "_"}, &part, 1, 1, root}, NULL, &report);
    REQUIRE(model);
    ag_pose *pose = ag_pose_create(model, &(ag_pose_options){.isa = isa});
    uint64_t digest = digest_report(0, report);
    for (uint32_t i = 0; i < ag_animation_count(model) * COUNT(times); i++) {
        ag_transform transforms[DRAWN_JOINTS];
        REQUIRE(ag_pose_sample(pose, i / (uint32_t)COUNT(times), times[i % COUNT(times)]) == AG_OK);
        REQUIRE(ag_pose_transforms(pose, transforms, COUNT(transforms)) == AG_OK);
        digest = digest_words(digest, transforms, ag_joint_count(model) * sizeof *transforms);
    }
    ag_pose_destroy(pose);
    ag_report_destroy(report);
    ag_model_destroy(model);
    ag_model_destroy(library);
    ag_model_destroy(body);
    return digest;
}

uint64_t golden_combination(unsigned index, ag_isa isa) {
    dice random = {index};
    const bool is_humanoid = index % 6 != 5;
    ag_model *body = is_humanoid ? draw_humanoid(&random, index % 2, index % 3 == 1) : draw_skeleton_model(&random);
    ag_model *library =
        is_humanoid ? draw_humanoid(&random, 1 - index % 2, index % 3 == 2) : draw_skeleton_model(&random);
    return digest_combined(body, library, index % 4 == 3 ? "Hips" : NULL, isa);
}
