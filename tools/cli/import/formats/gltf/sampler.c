#include "sampler.h"

#include "base/maths.h"

/* A rotation is kept as the three axes that it gives, since a quaternion has two signs. */
enum { TRANSLATION_AT = 0, AXES_AT = 3, SCALE_AT = 12, NUMBERS_OF_A_JOINT = 15 };

/* Unit axes move by the square root of 2 for each radian of a small turn. */
#define AXIS_LENGTH 0.70710678

static double column_length(const ag_matrix *matrix, size_t column) {
    const double x = matrix->m[4 * column], y = matrix->m[4 * column + 1], z = matrix->m[4 * column + 2];
    return sqrt(x * x + y * y + z * z);
}

/* The longest side of the box around the joints. */
static double size_of(const ag_matrix *matrices, uint32_t count) {
    double size = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -(double)INFINITY;
        for (ag_joint joint = 0; joint < count; joint++) {
            low = ag_min(low, matrices[joint].m[12 + axis]);
            high = ag_max(high, matrices[joint].m[12 + axis]);
        }
        size = ag_max(size, high - low);
    }
    return size;
}

static void measure_rest_pose(sampler *it) {
    ag_pose_matrices(it->pose, it->matrices, it->joint_count);
    it->skeleton_size = size_of(it->matrices, it->joint_count);
    ag_joint_info info;
    for (ag_joint joint = 0; ag_describe_joint(it->model, joint, &info) == AG_OK; joint++) {
        it->parents[joint] = info.parent;
        const double scale = info.parent == AG_NONE ? 1 : column_length(&it->matrices[info.parent], 0);
        it->parent_scales[joint] = scale > 0 ? scale : 1;
    }
}

sampler start_sampler(import_job *job, const ag_model *model) {
    const uint32_t joints = ag_joint_count(model);
    uint32_t curve_numbers = 0;
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++) curve_numbers += curve.width;
    const size_t pose_size = ag_pose_size(model, NULL);
    sampler it = {.model = model,
                  .joint_count = joints,
                  .channel_count = joints * CHANNELS_OF_A_JOINT + curve_numbers,
                  .number_count = joints * NUMBERS_OF_A_JOINT + curve_numbers,
                  .parents = JOB_NEW(job, ag_joint, joints),
                  .pose = ag_pose_init(job_take(job, pose_size), pose_size, model, NULL),
                  .matrices = JOB_NEW(job, ag_matrix, joints),
                  .curve_values = JOB_NEW(job, float, curve_numbers),
                  .parent_scales = JOB_NEW(job, double, joints)};
    measure_rest_pose(&it);
    return it;
}

channel channel_at(const sampler *it, uint32_t index) {
    static const channel of_a_joint[] = {{TRANSLATION_AT, 3}, {AXES_AT, 9}, {SCALE_AT, 3}};
    const uint32_t joint_channels = it->joint_count * CHANNELS_OF_A_JOINT;
    if (index >= joint_channels) return (channel){it->joint_count * NUMBERS_OF_A_JOINT + index - joint_channels, 1};
    const channel own = of_a_joint[index % CHANNELS_OF_A_JOINT];
    return (channel){index / CHANNELS_OF_A_JOINT * NUMBERS_OF_A_JOINT + own.first, own.width};
}

const ag_matrix *sample_matrices(sampler *it, ag_animation animation, double seconds) {
    ag_pose_sample(it->pose, animation, (float)seconds);
    ag_pose_matrices(it->pose, it->matrices, it->joint_count);
    return it->matrices;
}

static double unit_of_length(const sampler *it) { return it->skeleton_size > 0 ? it->skeleton_size : 1; }

static void write_axes(const float rotation[4], double *axes) {
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double columns[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                                  {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                                  {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    for (unsigned i = 0; i < 9; i++) axes[i] = columns[i / 3][i % 3] * AXIS_LENGTH;
}

static void write_local_joint(const sampler *it, ag_joint joint, double *numbers) {
    ag_transform now;
    ag_joint_info info;
    ag_pose_get_joint(it->pose, joint, &now);
    ag_describe_joint(it->model, joint, &info);
    write_axes(now.rotation, numbers + AXES_AT);
    for (unsigned axis = 0; axis < 3; axis++) {
        const double rest_scale = info.rest.scale[axis] != 0 ? fabsf(info.rest.scale[axis]) : 1;
        numbers[TRANSLATION_AT + axis] = (double)now.translation[axis] * it->parent_scales[joint] / unit_of_length(it);
        numbers[SCALE_AT + axis] = (double)now.scale[axis] / rest_scale;
    }
}

/* Where the carrier stands, and how far it has turned about +Y since the start. */
typedef struct footing {
    double x, z, cosine, sine;
} footing;

/* The turn is the one that brings the carrier's first axes nearest to its present ones. */
static footing footing_of(const ag_matrix *now, const ag_matrix *start) {
    double cosine = 0, sine = 0;
    for (size_t column = 0; column < 3; column++) {
        const double x = now->m[4 * column], z = now->m[4 * column + 2];
        const double start_x = start->m[4 * column], start_z = start->m[4 * column + 2];
        cosine += x * start_x + z * start_z;
        sine += x * start_z - z * start_x;
    }
    const double length = sqrt(cosine * cosine + sine * sine);
    return (footing){now->m[12], now->m[14], length > 0 ? cosine / length : 1, length > 0 ? sine / length : 0};
}

static void write_turned_back(footing ground, const double vector[3], double factor, double *numbers) {
    numbers[0] = (ground.cosine * vector[0] - ground.sine * vector[2]) * factor;
    numbers[1] = vector[1] * factor;
    numbers[2] = (ground.cosine * vector[2] + ground.sine * vector[0]) * factor;
}

static void write_carried_joint(const sampler *it, const ag_matrix *matrix, footing ground, double *numbers) {
    const double position[] = {(double)matrix->m[12] - ground.x, matrix->m[13], (double)matrix->m[14] - ground.z};
    write_turned_back(ground, position, 1 / unit_of_length(it), numbers + TRANSLATION_AT);
    for (size_t column = 0; column < 3; column++) {
        const double axis[] = {matrix->m[4 * column], matrix->m[4 * column + 1], matrix->m[4 * column + 2]};
        const double length = column_length(matrix, column);
        write_turned_back(ground, axis, length > 0 ? AXIS_LENGTH / length : 0, numbers + AXES_AT + 3 * column);
    }
}

static void write_curves(const sampler *it, double *numbers) {
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(it->model, id, &curve) == AG_OK; id++) {
        ag_pose_curve(it->pose, id, it->curve_values, curve.width);
        for (uint32_t i = 0; i < curve.width; i++)
            *numbers++ = (double)it->curve_values[i] / ag_max(fabsf(curve.rest[i]), 1);
    }
}

void take_snapshot(sampler *it, ag_animation animation, double seconds, const carrier *body, double *snapshot) {
    ag_pose_sample(it->pose, animation, (float)seconds);
    for (size_t joint = 0; joint < it->joint_count; joint++)
        write_local_joint(it, (ag_joint)joint, snapshot + joint * NUMBERS_OF_A_JOINT);
    write_curves(it, snapshot + (size_t)it->joint_count * NUMBERS_OF_A_JOINT);
    if (!body) return;
    ag_pose_matrices(it->pose, it->matrices, it->joint_count);
    const footing ground = footing_of(&it->matrices[body->joint], &body->start);
    for (size_t joint = 0; joint < it->joint_count; joint++)
        write_carried_joint(it, &it->matrices[joint], ground, snapshot + joint * NUMBERS_OF_A_JOINT);
}
