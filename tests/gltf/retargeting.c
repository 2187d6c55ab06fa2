/* A real library of animations on real characters with other skeletons. The files lie outside the repository. */
#define _POSIX_C_SOURCE 200809L
#include "fixture.h"
#include "model/geometry.h"

#include <unistd.h>

#define MODELS "../shared/samples/gltf/"

enum { MOST_NODES = 80, LIMB_JOINTS = 3, LIMBS = 4, STEPS = 47 };

typedef struct sample_character {
    const char *path;
    const char *limbs[LIMBS][LIMB_JOINTS]; /* the legs come first */
} sample_character;

static const sample_character library = {MODELS "Mesh2Motion/human-base-animations.glb",
                                         {{"DEF-thigh.L", "DEF-shin.L", "DEF-foot.L"},
                                          {"DEF-thigh.R", "DEF-shin.R", "DEF-foot.R"},
                                          {"DEF-upper_arm.L", "DEF-forearm.L", "DEF-hand.L"},
                                          {"DEF-upper_arm.R", "DEF-forearm.R", "DEF-hand.R"}}};
static const sample_character man = {MODELS "Mesh2Motion/human-male.glb",
                                     {{"thigh_l", "calf_l", "foot_l"},
                                      {"thigh_r", "calf_r", "foot_r"},
                                      {"upperarm_l", "lowerarm_l", "hand_l"},
                                      {"upperarm_r", "lowerarm_r", "hand_r"}}};
static const sample_character knight = {MODELS "KayKitKnight/Knight.glb",
                                        {{"upperleg.l", "lowerleg.l", "foot.l"},
                                         {"upperleg.r", "lowerleg.r", "foot.r"},
                                         {"upperarm.l", "lowerarm.l", "wrist.l"},
                                         {"upperarm.r", "lowerarm.r", "wrist.r"}}};
static const sample_character robot = {MODELS "RobotExpressive/RobotExpressive.glb",
                                       {{"UpperLeg.L", "LowerLeg.L", "Foot.L"},
                                        {"UpperLeg.R", "LowerLeg.R", "Foot.R"},
                                        {"UpperArm.L", "LowerArm.L", "Palm2.L"},
                                        {"UpperArm.R", "LowerArm.R", "Palm2.R"}}};

typedef struct posed {
    const sample_character *character;
    ag_model *model;
    ag_pose *pose;
    ag_matrix matrices[MOST_NODES];
} posed;

static void pose_at(posed *who, ag_animation animation, float time) {
    if (animation != AG_NONE) REQUIRE(ag_pose_sample(who->pose, animation, time) == AG_OK);
    REQUIRE(ag_pose_matrices(who->pose, who->matrices, MOST_NODES) == AG_OK);
}

static ag_vector place_of(const posed *who, size_t limb, size_t joint) {
    return ag_position_of(&who->matrices[ag_find_joint(who->model, who->character->limbs[limb][joint])]);
}

static ag_vector bone_of(const posed *who, size_t bone) {
    return ag_minus(place_of(who, bone / 2, bone % 2 + 1), place_of(who, bone / 2, bone % 2));
}

static double lower_ankle(const posed *who) { return fmin(place_of(who, 0, 2).y, place_of(who, 1, 2).y); }

/* `rest` is the result in its rest pose. */
static void check_animation(posed *source, posed *result, const posed *rest, ag_animation id) {
    ag_animation_info info;
    REQUIRE(ag_describe_animation(source->model, id, &info) == AG_OK);
    const double leg = ag_length(bone_of(rest, 0)) + ag_length(bone_of(rest, 1));
    double worst_degrees = 0, worst_stretch = 0, lowest = INFINITY, highest = -INFINITY;
    for (unsigned step = 0; step <= STEPS; step++) {
        const float time = info.duration * (float)step / STEPS;
        pose_at(source, id, time);
        pose_at(result, ag_animation_count(result->model) - ag_animation_count(source->model) + id, time);
        for (size_t bone = 0; bone < (size_t)2 * LIMBS; bone++) {
            const ag_vector wanted = bone_of(source, bone), found = bone_of(result, bone);
            worst_degrees =
                fmax(worst_degrees, atan2(ag_length(ag_cross(wanted, found)), ag_dot(wanted, found)) * 180 / AG_PI);
            worst_stretch = fmax(worst_stretch, fabs(ag_length(found) / ag_length(bone_of(rest, bone)) - 1));
        }
        lowest = fmin(lowest, (lower_ankle(result) - lower_ankle(rest)) / leg);
        highest = fmax(highest, (lower_ankle(result) - lower_ankle(rest)) / leg);
    }
    cr_expect_lt(worst_degrees, 2, "%s: %g degrees", info.name, worst_degrees);
    /* The robot's feet do not hang on its shins, so they stray a little between keys. */
    cr_expect_lt(worst_stretch, result->character == &robot ? 1e-2 : 1e-5, "%s: %g", info.name, worst_stretch);
    if (strcmp(info.name, "Walk_Loop") != 0) return;
    cr_expect_lt(fabs(lowest), 0.01, "%g", lowest);
    cr_expect_lt(highest, 0.12, "%g", highest); /* as the heel rises */
}

static void check_mirroring(const ag_model *model) {
    static const char graph[] = "{ nodes: { walk: { motion: { clip: '_Walk_Loop', mirror: true } } } }";
    ag_report *report;
    ag_rig *rig = ag_rig_load_memory(graph, strlen(graph), &(ag_rig_options){.model = model}, &report);
    cr_expect_not_null(rig, "%s", ag_report_text(report));
    ag_report_destroy(report);
    ag_rig_destroy(rig);
}

static void check_pair(const sample_character *from, const sample_character *to) {
    if (access(MODELS, F_OK) != 0) cr_skip_test("there is no ../shared/samples");
    posed source = {.character = from, .model = ag_model_load_file(from->path, NULL, NULL)}, result = {.character = to};
    ag_model *body = ag_model_load_file(to->path, NULL, NULL);
    result.model = ag_model_combine(
        &(ag_combination){body, &(ag_library){source.model, .prefix = "_"}, .library_count = 1}, NULL, NULL);
    cr_assert_not_null(result.model);
    source.pose = ag_pose_create(source.model, NULL);
    result.pose = ag_pose_create(result.model, NULL);
    pose_at(&result, AG_NONE, 0);
    const posed rest = result;
    for (ag_animation id = 0; id < ag_animation_count(source.model); id++) check_animation(&source, &result, &rest, id);
    if (from == &library) check_mirroring(result.model);
    ag_pose_destroy(result.pose);
    ag_pose_destroy(source.pose);
    ag_model_destroy(result.model);
    ag_model_destroy(source.model);
    ag_model_destroy(body);
}

Test(samples, the_library_drives_the_man) { check_pair(&library, &man); }
Test(samples, the_library_drives_the_knight) { check_pair(&library, &knight); }
Test(samples, the_library_drives_the_robot) { check_pair(&library, &robot); }
Test(samples, the_knight_drives_the_man) { check_pair(&knight, &man); }
Test(samples, the_robot_drives_the_knight) { check_pair(&robot, &knight); }
