/* Real files, which lie outside the repository, and joint positions that three.js measured in them. */
#define _POSIX_C_SOURCE 200809L
#include "fixture.h"
#include "support/reference_pose.h"

#include <animgraph/debug.h>
#include <cjson/cJSON.h>
#include <glob.h>
#include <math.h>
#include <unistd.h>

#define SHARED "../shared/"

TestSuite(samples, .fini = forget_model);

static void for_each_file(const char *pattern, void (*check)(const char *path)) {
    if (access(SHARED "samples", F_OK) != 0) cr_skip_test("there is no ../shared/samples");
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) check(found.gl_pathv[i]);
    globfree(&found);
}

static void load_sample(const char *path) {
    ag_model_destroy(loaded.model);
    ag_report_destroy(loaded.report);
    loaded.model = ag_model_load_file(path, NULL, &loaded.report);
    cr_assert_str_empty(ag_report_text(loaded.report), "%s", ag_report_text(loaded.report));
    cr_assert_gt(ag_joint_count(loaded.model), 0);
}

Test(samples, every_model_loads) { for_each_file(SHARED "samples/gltf/*/*.gl[bt]*", load_sample); }

/* ---- Accuracy and size ---- */

enum { TIMES_PER_ANIMATION = 23 };

static float time_in(const ag_model *model, ag_animation id, unsigned step) {
    ag_animation_info info;
    REQUIRE(ag_describe_animation(model, id, &info) == AG_OK);
    return info.duration * (float)step / (TIMES_PER_ANIMATION - 1);
}

static void check_strays(const ag_model_source *source, const ag_model *model, void *path) {
    const double size = figure_size(source);
    ag_pose *pose = ag_pose_create(model, NULL);
    double worst = 0;
    for (ag_animation id = 0; id < source->animation_count; id++) {
        for (unsigned step = 0; step < TIMES_PER_ANIMATION; step++) {
            cr_assert_eq(ag_pose_sample(pose, id, time_in(model, id, step)), AG_OK);
            worst = fmax(worst, stray_mm(source, size > 0 ? size : 1, id, time_in(model, id, step), pose));
        }
    }
    ag_pose_destroy(pose);
    cr_log_info("%s: at worst %.3f mm in 2 m", (const char *)path, worst);
    cr_expect_leq(worst, 0.2, "%s", (const char *)path);
}

static void check_accuracy(const char *path) {
    buffer name = {0};
    buffer_printf(&name, "%s", path);
    cr_assert(ag_visit_model_file(path, NULL, check_strays, name.bytes, NULL));
    buffer_free(&name);
}

Test(samples, every_model_keeps_within_the_bound) { for_each_file(SHARED "samples/gltf/*/*.gl[bt]*", check_accuracy); }

#define KNIGHT SHARED "samples/gltf/KayKitKnight/Knight.glb"
#define BASE_ANIMATIONS SHARED "samples/gltf/Mesh2Motion/human-base-animations.glb"

static void check_size(const char *path) {
    load_sample(path);
    cr_expect_leq(animation_bytes(loaded.model), strcmp(path, KNIGHT) ? 370000U : 600000U, "%s", path);
}

Test(samples, real_animations_take_little_memory) {
    for_each_file(KNIGHT, check_size);
    for_each_file(BASE_ANIMATIONS, check_size);
}

static ag_model *retarget_base_animations(const ag_model *body, float max_error_mm) {
    const ag_model_options options = {.max_error_mm = max_error_mm};
    ag_model *library = ag_model_load_file(BASE_ANIMATIONS, &options, NULL);
    const ag_library item = {.model = library, .prefix = "base"};
    ag_model *model = ag_model_combine(&(ag_combination){body, &item, .library_count = 1}, &options, NULL);
    cr_assert_not_null(model);
    ag_model_destroy(library);
    return model;
}

/* Retargeting is exact only at the library's keys, which are 1/24 s apart. */
static void compare_retargeted(const ag_model_source *source, const ag_model *body, void *user) {
    (void)user;
    ag_model *models[] = {retarget_base_animations(body, 0), retarget_base_animations(body, 1e-6F)};
    ag_pose *poses[] = {ag_pose_create(models[0], NULL), ag_pose_create(models[1], NULL)};
    const double size = figure_size(source);
    double worst = 0;
    for (ag_animation id = source->animation_count; id < ag_animation_count(models[0]); id++) {
        for (unsigned key = 0; key < 48; key += 3) {
            for (size_t i = 0; i < 2; i++) cr_assert_eq(ag_pose_sample(poses[i], id, (float)key / 24), AG_OK);
            worst = fmax(worst, apart_mm(source, size, poses[0], poses[1]));
        }
    }
    cr_log_info("retargeted: at worst %.3f mm in 2 m", worst);
    cr_expect_leq(worst, 0.2);
    for (size_t i = 0; i < 2; i++) {
        ag_pose_destroy(poses[i]);
        ag_model_destroy(models[i]);
    }
}

static void check_retargeting(const char *path) {
    cr_assert(ag_visit_model_file(path, NULL, compare_retargeted, NULL, NULL));
}

Test(samples, rounding_before_and_after_retargeting_keeps_within_the_bound) {
    for_each_file(KNIGHT, check_retargeting);
    for_each_file(SHARED "samples/gltf/CesiumMan/CesiumMan.glb", check_retargeting);
}

/* ---- Poses that three.js measured ---- */

static const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    REQUIRE(value);
    return value;
}

/* The furthest that a joint is off, as a part of the pose's height. */
static double error_of(const cJSON *joints, const ag_matrix *matrices) {
    double low = INFINITY, high = -INFINITY, worst = 0;
    for (const cJSON *joint = joints->child; joint; joint = joint->next) {
        const ag_joint id = ag_find_joint(loaded.model, joint->string);
        cr_assert_neq(id, AG_NONE, "no joint %s", joint->string);
        const float *found = matrices[id].m + 12;
        const cJSON *x = joint->child, *y = x->next, *z = y->next;
        const double off =
            hypot(hypot(found[0] - x->valuedouble, found[1] - y->valuedouble), found[2] - z->valuedouble);
        cr_assert(isfinite(off));
        worst = fmax(worst, off);
        low = fmin(low, y->valuedouble);
        high = fmax(high, y->valuedouble);
    }
    return worst / (high - low);
}

static double check_pose(const cJSON *wanted) {
    ag_matrix matrices[128];
    const char *clip = member(wanted, "clip")->valuestring;
    const float time = (float)member(wanted, "time")->valuedouble;
    ag_pose *pose = ag_pose_create(loaded.model, NULL);
    cr_assert_eq(ag_pose_sample(pose, ag_find_animation(loaded.model, clip), time), AG_OK);
    cr_assert_eq(ag_pose_matrices(pose, matrices, COUNT(matrices)), AG_OK);
    ag_pose_destroy(pose);
    const double error = error_of(member(wanted, "joints"), matrices);
    cr_expect_leq(error, 0.001, "%s at %g s is off by %g of its height", clip, time, error);
    return error;
}

static void check_poses(const char *path) {
    buffer text = buffer_from_file(path), model = {0};
    cJSON *root = cJSON_Parse(text.bytes);
    buffer_printf(&model, SHARED "%s", member(root, "model")->valuestring);
    load_sample(model.bytes);
    double worst = 0;
    cr_assert(member(root, "poses")->child);
    for (const cJSON *pose = member(root, "poses")->child; pose; pose = pose->next)
        worst = fmax(worst, check_pose(pose));
    cr_log_info("%s: at worst %.5f%% of the height", path, worst * 100);
    cJSON_Delete(root);
    buffer_free(&text);
    buffer_free(&model);
}

static void pose_clip(const char *clip, bool mirror, ag_matrix matrices[128]) {
    buffer graph = {0};
    buffer_printf(&graph, "{ nodes: { a: { motion: { clip: '%s', mirror: true } } } }", clip);
    ag_report *report;
    ag_rig *rig = ag_rig_load_memory(graph.bytes, graph.size, &(ag_rig_options){.model = loaded.model}, &report);
    cr_assert_not_null(rig, "%s", ag_report_text(report));
    ag_pose *pose = ag_pose_create(loaded.model, NULL);
    const ag_sample sample = {.weight = 1, .layer_weight = 1, .time = 0.3F, .mirror = mirror};
    cr_assert_eq(ag_pose_blend(pose, rig, &sample, 1), AG_OK);
    cr_assert_eq(ag_pose_matrices(pose, matrices, 128), AG_OK);
    ag_pose_destroy(pose);
    ag_rig_destroy(rig);
    ag_report_destroy(report);
    buffer_free(&graph);
}

/* The Fox numbers its joints, and the Robot's rest pose is lopsided. */
Test(samples, a_mirrored_limb_lies_opposite_its_partner) {
    static const struct {
        const char *file, *clip, *left, *right;
        double tolerance; /* in the model's units */
    } cases[] = {
        {"KayKitKnight/Knight.glb", "Running_Strafe_Left", "hand.l", "hand.r", 0.005},
        {"Fox/Fox.glb", "Walk", "b_LeftHand_011", "b_RightHand_08", 0.1},
        {"RobotExpressive/RobotExpressive.glb", "Wave", "LowerArm.L", "LowerArm.R", 0.02},
    };
    if (access(SHARED "samples", F_OK) != 0) cr_skip_test("there is no ../shared/samples");
    for (size_t i = 0; i < COUNT(cases); i++) {
        char path[200];
        snprintf(path, sizeof path, SHARED "samples/gltf/%s", cases[i].file);
        load_sample(path);
        ag_matrix plain[128], mirrored[128];
        pose_clip(cases[i].clip, false, plain);
        pose_clip(cases[i].clip, true, mirrored);
        const float *left = mirrored[ag_find_joint(loaded.model, cases[i].left)].m + 12;
        const float *right = plain[ag_find_joint(loaded.model, cases[i].right)].m + 12;
        const double off = hypotf(hypotf(left[0] + right[0], left[1] - right[1]), left[2] - right[2]);
        cr_expect_leq(off, cases[i].tolerance, "%s is off by %g", cases[i].file, off);
    }
}

Test(samples, joints_are_where_they_were_measured) { for_each_file(SHARED "conformance/poses/*.json", check_poses); }
