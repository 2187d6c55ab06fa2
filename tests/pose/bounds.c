/* Random models against a plain reading of the glTF specification, which uses libm and none of the library. */
#include "pose/fixture.h"
#include "support/random_model.h"
#include "support/reference_pose.h"

enum { MODELS = 25, TIMES = 60 };

/* Of the largest number in the track: the bound that docs/poses.md states for floats. */
#define VECTOR_BOUND 2e-6
/* Radians. */
#define FLOAT_ROTATION_BOUND 1e-5

static double largest_in(const ag_track_source *track, size_t width) {
    double largest = 0;
    for (size_t i = 0; i < track->key_count * width * (track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 : 1);
         i++)
        largest = fmax(largest, fabs((double)track->values[i]));
    return largest;
}

static void check_track(const ag_pose *pose, const drawn_model *drawn, const ag_track_source *track, float time) {
    const bool is_curve = track->kind == AG_TRACK_CURVE;
    const size_t width = is_curve ? drawn->curves[track->target].width : track->kind == AG_TRACK_ROTATION ? 4 : 3;
    double expected[4];
    evaluate_track(track, width, time, expected);
    ag_transform transform;
    REQUIRE(!(is_curve ? ag_pose_curve(pose, track->target, transform.translation, 3)
                       : ag_pose_get_joint(pose, track->target, &transform)));
    double error =
        track->kind == AG_TRACK_ROTATION ? angle_between(expected, transform.rotation) / FLOAT_ROTATION_BOUND : 0;
    for (size_t i = 0; track->kind != AG_TRACK_ROTATION && i < width; i++)
        error = fmax(error, fabs((double)(track->kind == AG_TRACK_SCALE ? transform.scale : transform.translation)[i] -
                                 expected[i]) /
                                (largest_in(track, width) * VECTOR_BOUND));
    if (!(error <= 1))
        cr_assert_fail("kind %d, interpolation %d, target %u at %.9g s: %g times the bound", (int)track->kind,
                       (int)track->interpolation, (unsigned)track->target, (double)time, error);
}

/* Half the times are on the grid that keys lie on. */
Test(bounds, with_a_tiny_max_error_every_track_follows_its_formula) {
    for (dice random = {1}, seeds = {0}; seeds.state < MODELS; seeds.state++) {
        drawn_model *drawn = draw_model(&random);
        ag_model *model = ag_model_create(&drawn->source, &(ag_model_options){.max_error_mm = 1e-6F}, NULL);
        ag_pose *pose = ag_pose_create(model, NULL);
        for (unsigned i = 0; i < TIMES * DRAWN_ANIMATIONS; i++) {
            const ag_animation_source *animation = &drawn->animations[i % DRAWN_ANIMATIONS];
            const float time = roll_percent(&random, 50) ? (float)roll_below(&random, 160) / 128
                                                         : (float)roll_between(&random, -0.1, 1.4);
            REQUIRE(ag_pose_sample(pose, i % DRAWN_ANIMATIONS, time) == AG_OK);
            for (uint32_t track = 0; track < animation->track_count; track++)
                check_track(pose, drawn, &animation->tracks[track], time);
        }
        ag_pose_destroy(pose);
        ag_model_destroy(model);
        free(drawn);
    }
}

static void apply(const ag_transform *by, double point[3]) {
    const double x = by->rotation[0], y = by->rotation[1], z = by->rotation[2], w = by->rotation[3];
    const double p[3] = {point[0] * (double)by->scale[0], point[1] * (double)by->scale[1],
                         point[2] * (double)by->scale[2]};
    const double along = 2 * (x * p[0] + y * p[1] + z * p[2]), kept = 2 * w * w - 1;
    point[0] = kept * p[0] + along * x + 2 * w * (y * p[2] - z * p[1]) + (double)by->translation[0];
    point[1] = kept * p[1] + along * y + 2 * w * (z * p[0] - x * p[2]) + (double)by->translation[1];
    point[2] = kept * p[2] + along * z + 2 * w * (x * p[1] - y * p[0]) + (double)by->translation[2];
}

static void multiply(const ag_matrix *by, double point[3]) {
    const double p[3] = {point[0], point[1], point[2]};
    for (size_t i = 0; i < 3; i++)
        point[i] =
            (double)by->m[i] * p[0] + (double)by->m[4 + i] * p[1] + (double)by->m[8 + i] * p[2] + (double)by->m[12 + i];
}

Test(bounds, skinning_matrices_take_a_point_through_the_bind_and_every_ancestor) {
    for (dice random = {2}, seeds = {0}; seeds.state < MODELS; seeds.state++) {
        drawn_model *drawn = draw_model(&random);
        ag_model *model = ag_model_create(&drawn->source, NULL, NULL);
        ag_pose *pose = ag_pose_create(model, NULL);
        ag_transform locals[DRAWN_JOINTS];
        ag_matrix matrices[DRAWN_JOINTS], skinning[DRAWN_JOINTS];
        REQUIRE(ag_pose_sample(pose, 0, 0.3F) == AG_OK);
        REQUIRE(ag_pose_transforms(pose, locals, DRAWN_JOINTS) == AG_OK);
        REQUIRE(ag_pose_matrices(pose, matrices, DRAWN_JOINTS) == AG_OK);
        REQUIRE(ag_pose_skin(pose, 0, matrices, skinning, DRAWN_JOINTS) == AG_OK);
        for (uint32_t i = 0; i < drawn->skin.joint_count; i++) {
            double expected[3] = {0.3, -0.5, 0.7}, actual[3] = {0.3, -0.5, 0.7};
            multiply(&drawn->inverse_binds[i], expected);
            for (ag_joint id = drawn->skinned[i]; id != AG_NONE; id = drawn->joints[id].parent)
                apply(&locals[id], expected);
            multiply(&skinning[i], actual);
            assert_vector(actual, expected[0], expected[1], expected[2], 2e-4);
            cr_assert_eq(skinning[i].m[3], 0);
            cr_assert_eq(skinning[i].m[7], 0);
            cr_assert_eq(skinning[i].m[11], 0);
            cr_assert_eq(skinning[i].m[15], 1);
        }
        ag_pose_destroy(pose);
        ag_model_destroy(model);
        free(drawn);
    }
}
