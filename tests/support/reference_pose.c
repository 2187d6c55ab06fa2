/* Poses a skeleton in double precision, by a plain reading of the glTF specification. */
#include "support/reference_pose.h"

#include "support/require.h"

#include <math.h>
#include <stdlib.h>

/* ---- Tracks ---- */

static void normalize(double q[4]) {
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (size_t i = 0; i < 4; i++) q[i] /= length;
}

static void slerp(const float *from, const float *to, double t, double *value) {
    double a[4] = {from[0], from[1], from[2], from[3]}, b[4] = {to[0], to[1], to[2], to[3]}, dot = 0;
    normalize(a);
    normalize(b);
    for (size_t i = 0; i < 4; i++) dot += a[i] * b[i];
    const double angle = fmax(acos(fmin(fabs(dot), 1)), 1e-9);
    for (size_t i = 0; i < 4; i++)
        value[i] = (sin(angle * (1 - t)) * a[i] + copysign(sin(angle * t), dot) * b[i]) / sin(angle);
}

void evaluate_track(const ag_track_source *track, size_t width, double time, double *value) {
    size_t key = 0;
    while (key + 1 < track->key_count && (double)track->times[key + 1] <= time && time >= (double)track->times[0])
        key++;
    const bool is_cubic = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
    const size_t stride = is_cubic ? 3 * width : width;
    const float *from = track->values + key * stride + (is_cubic ? width : 0), *to = from + stride;
    for (size_t i = 0; i < width; i++) value[i] = from[i];
    if (key + 1 == track->key_count || time < (double)track->times[0] || track->interpolation == AG_INTERPOLATION_STEP)
        return;
    const double span = track->times[key + 1] - track->times[key], t = (time - (double)track->times[key]) / span;
    for (size_t i = 0; i < width; i++)
        value[i] = !is_cubic ? (1 - t) * (double)from[i] + t * (double)to[i]
                             : (2 * t * t * t - 3 * t * t + 1) * (double)from[i] +
                                   span * (t * t * t - 2 * t * t + t) * (double)from[width + i] +
                                   (3 * t * t - 2 * t * t * t) * (double)to[i] +
                                   span * (t * t * t - t * t) * (double)(to - width)[i];
    if (track->kind == AG_TRACK_ROTATION && !is_cubic) slerp(from, to, t, value);
}

/* ---- Poses ---- */

typedef struct exact_joint {
    double parts[3][4]; /* its translation, rotation and scale */
} exact_joint;

static exact_joint exact_joint_of(const ag_transform *transform) {
    exact_joint joint = {0};
    for (size_t i = 0; i < 4; i++) joint.parts[AG_TRACK_ROTATION][i] = transform->rotation[i];
    for (size_t i = 0; i < 3; i++) {
        joint.parts[AG_TRACK_TRANSLATION][i] = transform->translation[i];
        joint.parts[AG_TRACK_SCALE][i] = transform->scale[i];
    }
    return joint;
}

static void apply(const exact_joint *joint, double point[3]) {
    const double *q = joint->parts[AG_TRACK_ROTATION], *scale = joint->parts[AG_TRACK_SCALE];
    const double p[3] = {point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]};
    const double along = 2 * (q[0] * p[0] + q[1] * p[1] + q[2] * p[2]), kept = 2 * q[3] * q[3] - 1;
    for (size_t i = 0; i < 3; i++) {
        const size_t next = (i + 1) % 3, last = (i + 2) % 3;
        point[i] = kept * p[i] + along * q[i] + 2 * q[3] * (q[next] * p[last] - q[last] * p[next]) +
                   joint->parts[AG_TRACK_TRANSLATION][i];
    }
}

/* Where a joint's origin and the ends of its three axes are in model space. */
typedef struct exact_place {
    double points[4][3];
} exact_place;

static void place_point(const exact_place *parent, const double local[3], double point[3]) {
    for (size_t i = 0; i < 3; i++) {
        point[i] = parent->points[0][i];
        for (size_t axis = 0; axis < 3; axis++)
            point[i] += local[axis] * (parent->points[axis + 1][i] - parent->points[0][i]);
    }
}

static void place_joint(const ag_model_source *source, exact_joint *joints, exact_place *places, bool *is_placed,
                        ag_joint id) {
    static const exact_place origin = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (is_placed[id]) return;
    const ag_joint parent = source->joints[id].parent;
    if (parent != AG_NONE) place_joint(source, joints, places, is_placed, parent);
    normalize(joints[id].parts[AG_TRACK_ROTATION]);
    exact_place local = origin;
    for (size_t i = 0; i < 4; i++) {
        apply(&joints[id], local.points[i]);
        place_point(parent == AG_NONE ? &origin : &places[parent], local.points[i], places[id].points[i]);
    }
    is_placed[id] = true;
}

/* It frees `joints`. */
static exact_place *place_all(const ag_model_source *source, exact_joint *joints) {
    exact_place *places = calloc(source->joint_count, sizeof *places);
    bool *is_placed = calloc(source->joint_count, sizeof *is_placed);
    REQUIRE(places && is_placed);
    for (ag_joint id = 0; id < source->joint_count; id++) place_joint(source, joints, places, is_placed, id);
    free(is_placed);
    free(joints);
    return places;
}

static exact_joint *rest_joints(const ag_model_source *source) {
    exact_joint *joints = calloc(source->joint_count, sizeof *joints);
    REQUIRE(joints);
    for (ag_joint id = 0; id < source->joint_count; id++) joints[id] = exact_joint_of(&source->joints[id].rest);
    return joints;
}

static exact_place *place_source(const ag_model_source *source, const ag_animation_source *animation, double time) {
    exact_joint *joints = rest_joints(source);
    for (uint32_t index = 0; index < animation->track_count; index++) {
        const ag_track_source *track = &animation->tracks[index];
        if (track->kind != AG_TRACK_CURVE)
            evaluate_track(track, track->kind == AG_TRACK_ROTATION ? 4 : 3, time,
                           joints[track->target].parts[track->kind]);
    }
    return place_all(source, joints);
}

static exact_place *place_pose(const ag_model_source *source, const ag_pose *pose) {
    exact_joint *joints = rest_joints(source);
    for (ag_joint id = 0; id < source->joint_count; id++) {
        ag_transform transform;
        REQUIRE(ag_pose_get_joint(pose, id, &transform) == AG_OK);
        joints[id] = exact_joint_of(&transform);
    }
    return place_all(source, joints);
}

/* ---- Errors ---- */

static double distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

double figure_size(const ag_model_source *source) {
    exact_place *rest = place_all(source, rest_joints(source));
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t id = 0; id < source->animation_count; id++) {
        const ag_animation_source *animation = &source->animations[id];
        for (uint32_t index = 0; index < animation->track_count; index++) {
            const ag_track_source *track = &animation->tracks[index];
            for (size_t i = 0; track->kind == AG_TRACK_ROTATION && i < 3; i++) {
                low[i] = fmin(low[i], rest[track->target].points[0][i]);
                high[i] = fmax(high[i], rest[track->target].points[0][i]);
            }
        }
    }
    free(rest);
    return fmax(0, fmax(high[0] - low[0], fmax(high[1] - low[1], high[2] - low[2])));
}

/* It frees the places. */
static double worst_distance_mm(const ag_model_source *source, double size, exact_place *expected,
                                exact_place *actual) {
    exact_place *rest = place_all(source, rest_joints(source));
    double worst = 0;
    for (ag_joint id = 0; id < source->joint_count; id++) {
        for (size_t i = 0; i < 6; i++) {
            double local[3] = {0}, a[3], b[3];
            local[i / 2] = (i % 2 ? -0.015 : 0.015) * size / distance(rest[id].points[0], rest[id].points[1 + i / 2]);
            place_point(&expected[id], local, a);
            place_point(&actual[id], local, b);
            REQUIRE(isfinite(distance(a, b)));
            worst = fmax(worst, distance(a, b));
        }
    }
    free(rest);
    free(expected);
    free(actual);
    return worst / size * 2000;
}

double stray_mm(const ag_model_source *source, double size, ag_animation animation, double time, const ag_pose *pose) {
    return worst_distance_mm(source, size, place_source(source, &source->animations[animation], time),
                             place_pose(source, pose));
}

double apart_mm(const ag_model_source *source, double size, const ag_pose *a, const ag_pose *b) {
    return worst_distance_mm(source, size, place_pose(source, a), place_pose(source, b));
}

size_t animation_bytes(const ag_model *model) {
    size_t bytes = 0;
    ag_animation_info info;
    for (ag_animation id = 0; ag_describe_animation(model, id, &info) == AG_OK; id++) bytes += info.bytes;
    return bytes;
}
