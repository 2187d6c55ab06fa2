/* Layers in model space and IK, on the sample models. */
#define _POSIX_C_SOURCE 200809L
#include "model/geometry.h"
#include "support/buffer.h"

#include <animgraph/ik.h>
#include <criterion/criterion.h>
#include <unistd.h>

#define MODELS "../shared/samples/gltf/"

typedef struct sample_player {
    ag_rig *rig;
    ag_instance *instance;
    ag_output *output;
    ag_pose *pose;
} sample_player;

/* `keys` are the graph's, apart from its model and its one node. */
static sample_player start_player(const char *model, const char *clip, const char *keys) {
    if (access(MODELS, F_OK) != 0) cr_skip_test("there is no ../shared/samples");
    buffer text = {0};
    buffer_printf(&text, "{ model: '" MODELS "%s', nodes: { a: { motion: '%s' } }, %s }", model, clip, keys);
    ag_report *report;
    sample_player player = {.rig = ag_rig_load_memory(text.bytes, text.size, NULL, &report)};
    cr_assert_not_null(player.rig, "%s", ag_report_text(report));
    ag_report_destroy(report);
    buffer_free(&text);
    player.instance = ag_instance_create(ag_rig_graph(player.rig));
    player.output = ag_output_create(ag_rig_graph(player.rig), 1);
    player.pose = ag_pose_create(ag_rig_model(player.rig), NULL);
    return player;
}

static void stop_player(const sample_player *player) {
    ag_pose_destroy(player->pose);
    ag_output_destroy(player->output);
    ag_instance_destroy(player->instance);
    ag_rig_destroy(player->rig);
}

static void play_frame(const sample_player *player) {
    cr_assert_eq(ag_update(player->instance, 1.0F / 30, player->output), AG_OK);
    size_t count;
    const ag_sample *samples = ag_samples(player->output, 0, &count);
    cr_assert_eq(ag_pose_blend(player->pose, player->rig, samples, count), AG_OK);
    cr_assert_eq(ag_pose_apply_ik(player->pose, player->rig, player->instance), AG_OK);
}

static ag_transform joint_of(const sample_player *player, const char *name) {
    ag_transform joint;
    cr_assert_eq(ag_pose_get_model_joint(player->pose, ag_find_joint(ag_rig_model(player->rig), name), &joint), AG_OK);
    return joint;
}

static double degrees_between(const ag_transform *a, const ag_transform *b) {
    const ag_quaternion turn = ag_product(ag_quaternion_of(a->rotation), ag_conjugate(ag_quaternion_of(b->rotation)));
    return 2 * atan2(ag_length(turn.xyz), fabs(turn.w)) * 180 / AG_PI;
}

/* The most degrees by which the Knight's weapon hand is turned from where it is while he stands. */
static double aim_error(const char *strafe, const char *space) {
    buffer keys = {0};
    buffer_printf(&keys,
                  "layers: [{ name: 'upper', space: '%s', mask: { spine: 0.3, chest: 1 },"
                  "           nodes: { aim: { motion: '1H_Ranged_Aiming' } } }]",
                  space);
    const sample_player standing = start_player("KayKitKnight/Knight.glb", "Idle", keys.bytes),
                        strafing = start_player("KayKitKnight/Knight.glb", strafe, keys.bytes);
    buffer_free(&keys);
    double largest = 0;
    for (int frame = 0; frame < 90; frame++) {
        play_frame(&standing);
        play_frame(&strafing);
        const ag_transform still = joint_of(&standing, "hand.r"), moving = joint_of(&strafing, "hand.r");
        largest = fmax(largest, degrees_between(&still, &moving));
    }
    stop_player(&standing);
    stop_player(&strafing);
    cr_log_info("%s in %s space: %.4f degrees", strafe, space, largest);
    return largest;
}

Test(samples, the_knight_holds_his_aim_while_he_strafes) {
    cr_expect_lt(aim_error("Running_Strafe_Left", "model"), 0.1);
    cr_expect_lt(aim_error("Running_Strafe_Right", "model"), 0.1);
    cr_expect_gt(aim_error("Running_Strafe_Left", "local"), 15);
}

Test(samples, feet_follow_the_ground_on_every_humanoid) {
    static const struct {
        const char *model, *clip;
    } walkers[] = {{"KayKitKnight/Knight.glb", "Walking_A"}, {"RobotExpressive/RobotExpressive.glb", "Walking"}};
    static const char feet[] = "ik: [{ type: 'feet', pelvis: '@hips', legs: ["
                               "  { joints: ['@leftUpperLeg', '@leftLowerLeg', '@leftFoot'], ground: 0.03 },"
                               "  { joints: ['@rightUpperLeg', '@rightLowerLeg', '@rightFoot'], ground: -0.04 }] }]";
    for (size_t i = 0; i < AG_COUNT(walkers); i++) {
        const sample_player level = start_player(walkers[i].model, walkers[i].clip, ""),
                            uneven = start_player(walkers[i].model, walkers[i].clip, feet);
        for (int frame = 0; frame < 60; frame++) {
            play_frame(&level);
            play_frame(&uneven);
            const char *name = frame % 2 ? "@leftFoot" : "@rightFoot";
            const ag_transform before = joint_of(&level, name), after = joint_of(&uneven, name);
            const ag_vector expected =
                ag_plus(ag_vector_of(before.translation), (ag_vector){0, frame % 2 ? 0.03 : -0.04, 0});
            cr_assert_lt(ag_distance(ag_vector_of(after.translation), expected), 1e-4, "%s, frame %d", walkers[i].model,
                         frame);
            cr_assert_lt(degrees_between(&before, &after), 0.01, "%s, frame %d", walkers[i].model, frame);
        }
        stop_player(&level);
        stop_player(&uneven);
    }
}
