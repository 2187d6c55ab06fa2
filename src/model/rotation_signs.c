/* Chooses between the two quaternions of each rotation, q and -q, so that blends can simply add them up.
 *
 * Taking "the short way" between two samples makes a joint jump whenever they pass half a turn apart, as a hanging arm
 * and a raised one do. So each joint gets a centre, which is the mean of its rotations, and every track is stored on
 * that centre's side. A blend then passes through the middle of the joint's range of motion. */
#include "model/build.h"

/* The dot product of two quaternions whose rotations are 225 degrees apart. A joint that gets this far from its
 * centre is spinning: see pose/spins.c. */
#define SPINNING_DOT (-0.3827)

/* How often a matrix is squared, to find its principal eigenvector. */
enum { SQUARINGS = 12 };

/* The sum of q times q transposed, over some rotations. It is the same for q and -q, and its principal eigenvector is
 * their mean (F. L. Markley and others, "Averaging quaternions"). */
typedef struct scatter {
    double at[4][4];
    uint32_t track_count;
} scatter;

static void add_rotation(scatter *sum, ag_quaternion q, double weight) {
    const double parts[4] = {q.xyz.x, q.xyz.y, q.xyz.z, q.w};
    for (size_t row = 0; row < 4; row++)
        for (size_t column = 0; column < 4; column++) sum->at[row][column] += parts[row] * parts[column] * weight;
}

/* Every track weighs the same, however many keys it has. */
static void add_track(scatter *sum, const ag_track_source *track) {
    for (uint32_t key = 0; key < track->key_count; key++)
        add_rotation(sum, ag_normalized(ag_quaternion_of(ag_key_value(track, 4, key))), 1.0 / track->key_count);
    sum->track_count++;
}

/* The matrix is first scaled to a trace of 1, so that its powers neither overflow nor vanish. */
static scatter squared(const scatter *matrix) {
    const double trace = matrix->at[0][0] + matrix->at[1][1] + matrix->at[2][2] + matrix->at[3][3];
    scatter square = {0};
    for (size_t row = 0; row < 4; row++)
        for (size_t column = 0; column < 4; column++)
            for (size_t i = 0; i < 4; i++)
                square.at[row][column] += matrix->at[row][i] * matrix->at[i][column] / (trace * trace);
    return square;
}

/* Every row of a high power is a multiple of the principal eigenvector. */
static ag_quaternion mean_of(scatter sum) {
    for (int i = 0; i < SQUARINGS; i++) sum = squared(&sum);
    size_t largest = 3;
    for (size_t row = 0; row < 3; row++)
        if (sum.at[row][row] > sum.at[largest][largest]) largest = row;
    const double *row = sum.at[largest];
    return ag_normalized((ag_quaternion){{row[0], row[1], row[2]}, row[3]});
}

/* The rest pose counts once, and again for each animation that leaves the joint at rest. */
static ag_quaternion find_centre(const ag_model_builder *builder, ag_joint joint, scatter *sum) {
    const ag_quaternion rest = ag_quaternion_of(ag_get_lane(builder->model->rest, joint).rotation);
    if (!sum->track_count) return rest;
    add_rotation(sum, rest, 1 + builder->source->animation_count - sum->track_count);
    const ag_quaternion mean = mean_of(*sum);
    return ag_quaternion_dot(mean, rest) < 0 ? ag_quaternion_scaled(mean, -1) : mean;
}

void ag_find_centres(ag_model_builder *builder) {
    const ag_model_source *source = builder->source;
    const uint32_t lanes = ag_lane_count(builder->model);
    scatter *sums = AG_SCRATCH(builder, scatter, lanes);
    builder->centres = AG_SCRATCH(builder, ag_quaternion, lanes);
    builder->model->flip_limits = AG_MODEL_TAKE(builder, float, lanes);
    if (ag_build_failed(builder)) return;
    for (uint32_t id = 0; id < source->animation_count; id++) {
        for (uint32_t i = 0; i < source->animations[id].track_count; i++) {
            const ag_track_source *track = &source->animations[id].tracks[i];
            if (track->kind == AG_TRACK_ROTATION) add_track(&sums[track->target], track);
        }
    }
    for (ag_joint joint = 0; joint < lanes; joint++) {
        builder->centres[joint] = find_centre(builder, joint, &sums[joint]);
        builder->model->flip_limits[joint] = AG_DEFAULT_FLIP_LIMIT;
    }
    for (ag_joint joint = 0; joint < source->joint_count; joint++)
        ag_store_quaternion(builder->model->joints[joint].mean_rotation, builder->centres[joint]);
}

/* Neighbouring frames have matching signs, so all are negated or none. The frame whose rotation is nearest to the
 * centre decides. */
void ag_orient_frames(ag_model_builder *builder, ag_joint joint, ag_frame *frames, uint32_t count) {
    double min_dot = 1, max_dot = -1;
    for (uint32_t i = 0; i < count; i++) {
        const double dot = ag_quaternion_dot(ag_quaternion_of(frames[i].parts), builder->centres[joint]);
        min_dot = ag_min(min_dot, dot);
        max_dot = ag_max(max_dot, dot);
    }
    if (min_dot < SPINNING_DOT && -max_dot < SPINNING_DOT) {
        builder->model->flip_limits[joint] = 0;
        builder->model->spins = true;
    }
    if (max_dot >= -min_dot) return;
    for (uint32_t i = 0; i < count; i++)
        for (size_t part = 0; part < 4; part++) frames[i].parts[part] = -frames[i].parts[part];
}
