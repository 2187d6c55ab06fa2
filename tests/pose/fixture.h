/* Builds one small model a call at a time, and a character that plays it. Suites have `.fini = clear_fixture`. */
#ifndef TESTS_POSE_FIXTURE_H
#define TESTS_POSE_FIXTURE_H

#include "support/character_assert.h"

#include <animgraph/pose.h>

#define PI 3.14159265358979323846
#define FLOATS(...) ((const float[]){__VA_ARGS__})
/* The four numbers of a quaternion, for an angle in degrees. */
#define HALF_SINE(degrees) (float)sin((degrees)*PI / 360)
#define HALF_COSINE(degrees) (float)cos((degrees)*PI / 360)
#define ABOUT_X(degrees) HALF_SINE(degrees), 0, 0, HALF_COSINE(degrees)
#define ABOUT_Y(degrees) 0, HALF_SINE(degrees), 0, HALF_COSINE(degrees)
#define ABOUT_Z(degrees) 0, 0, HALF_SINE(degrees), HALF_COSINE(degrees)

/* Radians: the bound that docs/poses.md states. */
#define ROTATION_BOUND 2e-4

enum { MAX_FIXTURE_ITEMS = 40 };

typedef struct pose_fixture {
    ag_model_source source;
    ag_joint_source joints[MAX_FIXTURE_ITEMS];
    ag_curve_source curves[MAX_FIXTURE_ITEMS];
    ag_animation_source animations[MAX_FIXTURE_ITEMS];
    ag_track_source tracks[MAX_FIXTURE_ITEMS];
    float numbers[4096];
    size_t track_count, number_count;
    ag_model *model;
    ag_rig *rig;
    ag_pose *pose;
    ag_inertia *inertia;
    ledger memory;
} pose_fixture;

/* The rig's instance and output are `hero`'s. */
extern pose_fixture fixture;

ag_joint add_joint(const char *name, ag_joint parent, float x, float y, float z);
ag_curve add_curve(const char *name, uint32_t width, const float *rest);
void add_animation(const char *name);
/* Adds it to the animation that was added last. */
ag_track_source *add_track(ag_track_kind kind, uint32_t target, ag_interpolation interpolation, const float *times,
                           size_t key_count, const float *values, size_t value_count);
#define TRACK(kind, target, interpolation, times, values) \
    add_track(AG_TRACK_##kind, target, AG_INTERPOLATION_##interpolation, times, COUNT(times), values, COUNT(values))
/* A track of one key. */
#define HOLD(kind, target, ...) TRACK(kind, target, LINEAR, FLOATS(0), FLOATS(__VA_ARGS__))

void make_model(void);
/* Makes the model if need be, and stops any earlier character. */
void make_rig_with(const char *graph, ag_rig_options options);
void make_rig(const char *graph);
/* Destroys all, and checks that no memory is left. */
void clear_fixture(void);

/* Updates, and poses with inertialization. */
void advance(double dt);
ag_transform local_of(const char *joint);
ag_matrix matrix_of(const char *joint);
double curve_of(const char *curve, size_t part);
/* Radians between two rotations, of any length. */
double angle_between(const double a[4], const float b[4]);

#define assert_vector(actual, x, y, z, tolerance) \
    do {                                          \
        assert_within((actual)[0], x, tolerance); \
        assert_within((actual)[1], y, tolerance); \
        assert_within((actual)[2], z, tolerance); \
    } while (0)
#define assert_rotation(joint, ...) \
    assert_within(angle_between((const double[]){__VA_ARGS__}, local_of(joint).rotation), 0, ROTATION_BOUND)

#endif
