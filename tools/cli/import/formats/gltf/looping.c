/* Tells loops from one-shots. An animation is sampled as channels: each joint's translation, rotation and scale, and
 * each number of a curve. It loops if every channel runs from its end into its start, across the seam, without a
 * visible jump. */
#include "looping.h"
#include "base/maths.h"

/* ---- Sampling */

enum { CHANNEL_TRANSLATION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNELS_OF_A_JOINT };

/* A run of numbers in a snapshot. Its unit is about a radian, the skeleton's size, a doubled scale or a whole morph
 * target, so that the differences in all channels can be compared. */
typedef struct channel {
    uint32_t first, width;
} channel;

typedef struct pose_sampler {
    const ag_model *model;
    ag_animation animation; /* the one that is sampled */
    double work;            /* channels times snapshots, so far */
    uint32_t joint_count;
    uint32_t channel_count; /* CHANNELS_OF_A_JOINT for each joint, and then the curves' */
    uint32_t number_count;  /* of a snapshot */
    ag_joint *parents;      /* for each joint; AG_NONE for a root */
    ag_pose *pose;
    ag_matrix *matrices;   /* in model space, at the time that was sampled last */
    float *curve_values;   /* room for the widest curve */
    double *parent_scales; /* for each joint: the length in model space of a unit of its translation, at rest */
    double skeleton_size;  /* in model space; 0 if all joints rest at one point */
} pose_sampler;

/* The joint that carries root motion, and its matrix in model space at the start of an animation. */
typedef struct carrier {
    ag_joint joint;
    ag_matrix start;
} carrier;

/* Where a joint's channels start among its numbers. A rotation is three axes, since a quaternion has two signs. */
enum { TRANSLATION_AT = 0, AXES_AT = 3, SCALE_AT = 12, NUMBERS_OF_A_JOINT = 15 };
/* Where a matrix has its translation. */
enum { AT_X = 12, AT_Y, AT_Z };

/* Unit axes together move by the square root of 2 for each radian of a small turn. This length makes that 1. */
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
            low = ag_min(low, matrices[joint].m[AT_X + axis]);
            high = ag_max(high, matrices[joint].m[AT_X + axis]);
        }
        size = ag_max(size, high - low);
    }
    return size;
}

static void measure_rest_pose(pose_sampler *sampler) {
    ag_pose_matrices(sampler->pose, sampler->matrices, sampler->joint_count);
    sampler->skeleton_size = size_of(sampler->matrices, sampler->joint_count);
    ag_joint_info info;
    for (ag_joint joint = 0; ag_describe_joint(sampler->model, joint, &info) == AG_OK; joint++) {
        sampler->parents[joint] = info.parent;
        const double scale = info.parent == AG_NONE ? 1 : column_length(&sampler->matrices[info.parent], 0);
        sampler->parent_scales[joint] = scale > 0 ? scale : 1;
    }
}

static pose_sampler start_sampler(import_job *job, const ag_model *model) {
    const uint32_t joints = ag_joint_count(model);
    uint32_t curve_numbers = 0;
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++) curve_numbers += curve.width;
    const size_t pose_size = ag_pose_size(model, NULL);
    pose_sampler sampler = {.model = model,
                            .joint_count = joints,
                            .channel_count = joints * CHANNELS_OF_A_JOINT + curve_numbers,
                            .number_count = joints * NUMBERS_OF_A_JOINT + curve_numbers,
                            .parents = JOB_NEW(job, ag_joint, joints),
                            .pose = ag_pose_init(job_allocate(job, pose_size), pose_size, model, NULL),
                            .matrices = JOB_NEW(job, ag_matrix, joints),
                            .curve_values = JOB_NEW(job, float, curve_numbers),
                            .parent_scales = JOB_NEW(job, double, joints)};
    measure_rest_pose(&sampler);
    return sampler;
}

static channel channel_at(const pose_sampler *sampler, uint32_t index) {
    static const channel of_a_joint[] = {{TRANSLATION_AT, 3}, {AXES_AT, 9}, {SCALE_AT, 3}};
    const uint32_t joint_channels = sampler->joint_count * CHANNELS_OF_A_JOINT;
    if (index >= joint_channels)
        return (channel){sampler->joint_count * NUMBERS_OF_A_JOINT + index - joint_channels, 1};
    const channel own = of_a_joint[index % CHANNELS_OF_A_JOINT];
    return (channel){index / CHANNELS_OF_A_JOINT * NUMBERS_OF_A_JOINT + own.first, own.width};
}

/* Returns the matrices in model space. They last until the next call. */
static const ag_matrix *sample_matrices(pose_sampler *sampler, double seconds) {
    ag_pose_sample(sampler->pose, sampler->animation, (float)seconds);
    ag_pose_matrices(sampler->pose, sampler->matrices, sampler->joint_count);
    return sampler->matrices;
}

static double unit_of_length(const pose_sampler *sampler) {
    return sampler->skeleton_size > 0 ? sampler->skeleton_size : 1;
}

static void write_axes(const float rotation[4], double *axes) {
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double columns[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                                  {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                                  {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    for (unsigned i = 0; i < 9; i++) axes[i] = columns[i / 3][i % 3] * AXIS_LENGTH;
}

static void write_local_joint(const pose_sampler *sampler, ag_joint joint, double *numbers) {
    ag_transform now;
    ag_joint_info info;
    ag_pose_get_joint(sampler->pose, joint, &now);
    ag_describe_joint(sampler->model, joint, &info);
    write_axes(now.rotation, numbers + AXES_AT);
    for (unsigned axis = 0; axis < 3; axis++) {
        const double rest_scale = info.rest.scale[axis] != 0 ? fabsf(info.rest.scale[axis]) : 1;
        numbers[TRANSLATION_AT + axis] =
            (double)now.translation[axis] * sampler->parent_scales[joint] / unit_of_length(sampler);
        numbers[SCALE_AT + axis] = (double)now.scale[axis] / rest_scale;
    }
}

/* Where the carrier stands, and how far it has turned about +Y since the start. */
typedef struct ground_pose {
    double x, z, cosine, sine;
} ground_pose;

/* The turn is the one that brings the carrier's first axes nearest to its present ones. */
static ground_pose ground_pose_of(const ag_matrix *now, const ag_matrix *start) {
    double cosine = 0, sine = 0;
    for (size_t column = 0; column < 3; column++) {
        const double x = now->m[4 * column], z = now->m[4 * column + 2];
        const double start_x = start->m[4 * column], start_z = start->m[4 * column + 2];
        cosine += x * start_x + z * start_z;
        sine += x * start_z - z * start_x;
    }
    const double length = sqrt(cosine * cosine + sine * sine);
    return (ground_pose){now->m[AT_X], now->m[AT_Z], length > 0 ? cosine / length : 1, length > 0 ? sine / length : 0};
}

static void write_turned_back(ground_pose ground, const double vector[3], double factor, double *numbers) {
    numbers[0] = (ground.cosine * vector[0] - ground.sine * vector[2]) * factor;
    numbers[1] = vector[1] * factor;
    numbers[2] = (ground.cosine * vector[2] + ground.sine * vector[0]) * factor;
}

static void write_carried_joint(const pose_sampler *sampler, const ag_matrix *matrix, ground_pose ground,
                                double *numbers) {
    const double position[] = {(double)matrix->m[AT_X] - ground.x, matrix->m[AT_Y], (double)matrix->m[AT_Z] - ground.z};
    write_turned_back(ground, position, 1 / unit_of_length(sampler), numbers + TRANSLATION_AT);
    for (size_t column = 0; column < 3; column++) {
        const double axis[] = {matrix->m[4 * column], matrix->m[4 * column + 1], matrix->m[4 * column + 2]};
        const double length = column_length(matrix, column);
        write_turned_back(ground, axis, length > 0 ? AXIS_LENGTH / length : 0, numbers + AXES_AT + 3 * column);
    }
}

static void write_curves(const pose_sampler *sampler, double *numbers) {
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(sampler->model, id, &curve) == AG_OK; id++) {
        ag_pose_curve(sampler->pose, id, sampler->curve_values, curve.width);
        for (uint32_t i = 0; i < curve.width; i++)
            *numbers++ = (double)sampler->curve_values[i] / ag_max(fabsf(curve.rest[i]), 1);
    }
}

/* Writes `number_count` numbers, with joints relative to their parents. With a carrier they are in model space instead,
 * less the carrier's travel over the ground and its turn about +Y. */
static void take_snapshot(pose_sampler *sampler, double seconds, const carrier *body, double *snapshot) {
    sampler->work += sampler->channel_count;
    ag_pose_sample(sampler->pose, sampler->animation, (float)seconds);
    for (size_t joint = 0; joint < sampler->joint_count; joint++)
        write_local_joint(sampler, (ag_joint)joint, snapshot + joint * NUMBERS_OF_A_JOINT);
    write_curves(sampler, snapshot + (size_t)sampler->joint_count * NUMBERS_OF_A_JOINT);
    if (!body) return;
    ag_pose_matrices(sampler->pose, sampler->matrices, sampler->joint_count);
    const ground_pose ground = ground_pose_of(&sampler->matrices[body->joint], &body->start);
    for (size_t joint = 0; joint < sampler->joint_count; joint++)
        write_carried_joint(sampler, &sampler->matrices[joint], ground, snapshot + joint * NUMBERS_OF_A_JOINT);
}

/* ---- Classifying */

/* The bound on the work for one model, in channels times snapshots. It takes a few seconds. */
#define MOST_CHANNEL_SAMPLES 4e8
/* A movement below this, in a channel's units, is an exporter's noise. */
#define NOISE 2e-3
/* A jump is overlooked if it is below this share of the animation's largest movement. */
#define INVISIBLE_SHARE 0.1
/* The distance of a half turn. Larger movements, such as a light's in candelas, count as this much. */
#define HALF_TURN 2.0
/* A missing closing frame lasts at most this long, and at most this share of the animation. */
#define LONGEST_FRAME_SECONDS 0.26
#define LONGEST_FRAME_SHARE 0.34
#define SHORTEST_FRAME_SECONDS (1.0 / 120)
/* A longer frame than this is believed only where the keys lie that far apart, so that the speed is even. */
#define USUAL_FRAME_SECONDS 0.09
#define EVEN_SPEED_TOLERANCE 0.01
/* Each length of frame that is tried is this much shorter than the one before. */
#define FRAME_RATIO 0.75
/* The gap counts as a frame's step if it differs from that step by at most this share of itself. */
#define STEP_TOLERANCE 0.5
/* Root motion covers more than this share of the skeleton's size. */
#define LEAST_TRAVEL 0.02

#define GOLDEN_RATIO_FRACTION 0.6180339887

enum { RANGE_SAMPLES = 24 };

/* How one channel runs from the animation's end into its start. Both are distances in the channel's units. */
typedef struct seam {
    double jump;  /* from the end to the start; 0 if a missing closing frame explains that */
    double range; /* the furthest that the channel gets from its start */
} seam;

typedef struct loop_classifier {
    pose_sampler poses;
    double duration;     /* of the animation, in seconds */
    double *start, *end; /* snapshots */
    /* Snapshots a frame before the end, half a frame before it, and a frame after the start. */
    double *before, *half_before, *after;
    seam *local, *carried;    /* for each channel: relative to its parent, and to the carrier */
    ag_joint *children_first; /* all joints, each before its parent */
    uint32_t *sizes, *movers; /* for each joint: the joints of its subtree, and those of them that move */
} loop_classifier;

static double distance(channel of, const double *a, const double *b) {
    double sum = 0;
    for (uint32_t i = of.first; i < of.first + of.width; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(sum);
}

/* Returns the largest jump. */
static double measure_gaps(loop_classifier *classifier, const carrier *body, seam *seams) {
    take_snapshot(&classifier->poses, 0, body, classifier->start);
    take_snapshot(&classifier->poses, classifier->duration, body, classifier->end);
    double largest = 0;
    for (uint32_t i = 0; i < classifier->poses.channel_count; i++) {
        seams[i].jump = seams[i].range =
            distance(channel_at(&classifier->poses, i), classifier->start, classifier->end);
        largest = ag_max(largest, seams[i].jump);
    }
    return largest;
}

/* Steps of the golden ratio cover the animation evenly, and keep in time with no cycle inside it. */
static void measure_ranges(loop_classifier *classifier, const carrier *body, seam *seams) {
    for (unsigned step = 1; step <= RANGE_SAMPLES; step++) {
        take_snapshot(&classifier->poses, ag_fraction(step * GOLDEN_RATIO_FRACTION) * classifier->duration, body,
                      classifier->after);
        for (uint32_t i = 0; i < classifier->poses.channel_count; i++)
            seams[i].range = ag_max(seams[i].range,
                                    distance(channel_at(&classifier->poses, i), classifier->start, classifier->after));
    }
}

/* Whether the way from the end to the start is like the step before it, the step after it, or their mean. */
static bool is_one_step(const loop_classifier *classifier, channel of, double gap_length) {
    double misses[3] = {0};
    for (uint32_t i = of.first; i < of.first + of.width; i++) {
        const double gap = classifier->start[i] - classifier->end[i];
        const double last = classifier->end[i] - classifier->before[i],
                     first = classifier->after[i] - classifier->start[i];
        const double steps[] = {last, first, (last + first) / 2};
        for (unsigned k = 0; k < 3; k++) misses[k] += (gap - steps[k]) * (gap - steps[k]);
    }
    return sqrt(ag_min(misses[0], ag_min(misses[1], misses[2]))) <= STEP_TOLERANCE * gap_length;
}

static bool ends_at_even_speed(const loop_classifier *classifier, channel of) {
    const double first = distance(of, classifier->before, classifier->half_before),
                 second = distance(of, classifier->half_before, classifier->end);
    return fabs(first - second) <= EVEN_SPEED_TOLERANCE * (first + second);
}

/* Many cycles end a frame before they start again. The model gives no frame rate, so each likely one is tried. */
static void allow_for_closing_frame(loop_classifier *classifier, const carrier *body, seam *seams) {
    double frame = ag_min(LONGEST_FRAME_SECONDS, LONGEST_FRAME_SHARE * classifier->duration);
    while (frame >= SHORTEST_FRAME_SECONDS) {
        take_snapshot(&classifier->poses, classifier->duration - frame, body, classifier->before);
        take_snapshot(&classifier->poses, classifier->duration - frame / 2, body, classifier->half_before);
        take_snapshot(&classifier->poses, frame, body, classifier->after);
        for (uint32_t i = 0; i < classifier->poses.channel_count; i++) {
            const channel of = channel_at(&classifier->poses, i);
            if (seams[i].jump == 0 || (frame > USUAL_FRAME_SECONDS && !ends_at_even_speed(classifier, of))) continue;
            if (is_one_step(classifier, of, seams[i].jump)) seams[i].jump = 0;
        }
        frame *= FRAME_RATIO;
    }
}

static void measure_seams(loop_classifier *classifier, const carrier *body, seam *seams) {
    if (measure_gaps(classifier, body, seams) > NOISE) allow_for_closing_frame(classifier, body, seams);
    measure_ranges(classifier, body, seams);
}

static double largest_range(const loop_classifier *classifier, const seam *seams) {
    double largest = 0;
    for (uint32_t i = 0; i < classifier->poses.channel_count; i++) largest = ag_max(largest, seams[i].range);
    return largest;
}

static bool is_seamless(const loop_classifier *classifier, const seam *seams) {
    const double largest = ag_min(largest_range(classifier, seams), HALF_TURN);
    for (uint32_t i = 0; i < classifier->poses.channel_count; i++)
        if (seams[i].jump > ag_max(NOISE, INVISIBLE_SHARE * ag_max(largest, seams[i].range))) return false;
    return true;
}

static bool channel_moves(const loop_classifier *classifier, ag_joint joint, unsigned kind) {
    return classifier->local[joint * CHANNELS_OF_A_JOINT + kind].range > NOISE;
}

static bool joint_moves(const loop_classifier *classifier, ag_joint joint) {
    return channel_moves(classifier, joint, CHANNEL_TRANSLATION) || channel_moves(classifier, joint, CHANNEL_ROTATION);
}

static void count_movers(loop_classifier *classifier) {
    for (ag_joint joint = 0; joint < classifier->poses.joint_count; joint++)
        classifier->movers[joint] = joint_moves(classifier, joint);
    for (uint32_t i = 0; i < classifier->poses.joint_count; i++) {
        const ag_joint joint = classifier->children_first[i], parent = classifier->poses.parents[joint];
        if (parent != AG_NONE) classifier->movers[parent] += classifier->movers[joint];
    }
}

static ag_joint busiest_root(const loop_classifier *classifier) {
    ag_joint busiest = AG_NONE;
    for (ag_joint joint = 0; joint < classifier->poses.joint_count; joint++)
        if (classifier->poses.parents[joint] == AG_NONE &&
            (busiest == AG_NONE || classifier->movers[joint] > classifier->movers[busiest]))
            busiest = joint;
    return busiest;
}

/* Finds the root or the hips. Of the joints that hold at least half of the skeleton, it is the lowest that translates,
 * or else the highest that moves. Returns AG_NONE if none of them moves. */
static ag_joint find_carrier(loop_classifier *classifier) {
    count_movers(classifier);
    const ag_joint root = busiest_root(classifier);
    ag_joint found = AG_NONE, lowest = AG_NONE;
    for (uint32_t i = classifier->poses.joint_count; i-- > 0;) {
        const ag_joint joint = classifier->children_first[i];
        const bool is_next = lowest == AG_NONE ? joint == root : classifier->poses.parents[joint] == lowest;
        if (!is_next || 2 * classifier->sizes[joint] < classifier->sizes[root]) continue;
        lowest = joint;
        if (found == AG_NONE ? joint_moves(classifier, joint) : channel_moves(classifier, joint, CHANNEL_TRANSLATION))
            found = joint;
    }
    return found;
}

static bool travels(loop_classifier *classifier, const carrier *body) {
    const ag_matrix *end = &sample_matrices(&classifier->poses, classifier->duration)[body->joint];
    const double x = end->m[AT_X] - body->start.m[AT_X], z = end->m[AT_Z] - body->start.m[AT_Z];
    return sqrt(x * x + z * z) > LEAST_TRAVEL * classifier->poses.skeleton_size;
}

/* Measures the seams without root motion. A joint may stay with its parent, or keep up with the carrier as a foot's IK
 * target does. Returns false if the carrier turns on the spot, or if nothing else moves, as in a sliding door. */
static bool remove_root_motion(loop_classifier *classifier, ag_joint joint) {
    const carrier body = {joint, sample_matrices(&classifier->poses, 0)[joint]};
    if (!travels(classifier, &body)) return false;
    measure_seams(classifier, &body, classifier->carried);
    for (uint32_t i = 0; i < classifier->poses.channel_count; i++) {
        classifier->carried[i].jump = ag_min(classifier->carried[i].jump, classifier->local[i].jump);
        classifier->carried[i].range = ag_min(classifier->carried[i].range, classifier->local[i].range);
    }
    /* The carrier's place in model space already holds what its ancestors do. */
    while ((joint = classifier->poses.parents[joint]) != AG_NONE) {
        classifier->carried[joint * CHANNELS_OF_A_JOINT + CHANNEL_TRANSLATION] = (seam){0};
        classifier->carried[joint * CHANNELS_OF_A_JOINT + CHANNEL_ROTATION] = (seam){0};
    }
    return largest_range(classifier, classifier->carried) > NOISE;
}

static loop_kind classify(loop_classifier *classifier) {
    if (classifier->poses.work > MOST_CHANNEL_SAMPLES) return KIND_UNKNOWN;
    if (measure_gaps(classifier, NULL, classifier->local) <= NOISE) return KIND_LOOP;
    measure_seams(classifier, NULL, classifier->local);
    if (is_seamless(classifier, classifier->local)) return KIND_LOOP;
    const ag_joint body = find_carrier(classifier);
    return body != AG_NONE && remove_root_motion(classifier, body) && is_seamless(classifier, classifier->carried)
               ? KIND_LOOP
               : KIND_ONE_SHOT;
}

/* Fills `children_first` and `sizes`. A joint is listed once all its children are. */
static void order_joints(import_job *job, loop_classifier *classifier) {
    const uint32_t count = classifier->poses.joint_count;
    uint32_t *unlisted_children = JOB_NEW(job, uint32_t, count), listed = 0;
    for (ag_joint joint = 0; joint < count; joint++)
        if (classifier->poses.parents[joint] != AG_NONE) unlisted_children[classifier->poses.parents[joint]]++;
    for (ag_joint joint = 0; joint < count; joint++)
        if (!unlisted_children[joint]) classifier->children_first[listed++] = joint;
    for (uint32_t i = 0; i < listed; i++) {
        const ag_joint joint = classifier->children_first[i], parent = classifier->poses.parents[joint];
        classifier->sizes[joint]++;
        if (parent == AG_NONE) continue;
        classifier->sizes[parent] += classifier->sizes[joint];
        if (!--unlisted_children[parent]) classifier->children_first[listed++] = parent;
    }
}

const loop_kind *classify_animations(import_job *job, const ag_model *model) {
    const pose_sampler poses = start_sampler(job, model);
    loop_classifier classifier = {.poses = poses,
                                  .start = JOB_NEW(job, double, poses.number_count),
                                  .end = JOB_NEW(job, double, poses.number_count),
                                  .before = JOB_NEW(job, double, poses.number_count),
                                  .half_before = JOB_NEW(job, double, poses.number_count),
                                  .after = JOB_NEW(job, double, poses.number_count),
                                  .local = JOB_NEW(job, seam, poses.channel_count),
                                  .carried = JOB_NEW(job, seam, poses.channel_count),
                                  .children_first = JOB_NEW(job, ag_joint, poses.joint_count),
                                  .sizes = JOB_NEW(job, uint32_t, poses.joint_count),
                                  .movers = JOB_NEW(job, uint32_t, poses.joint_count)};
    order_joints(job, &classifier);
    loop_kind *kinds = JOB_NEW(job, loop_kind, ag_animation_count(model));
    ag_animation_info info;
    for (; ag_describe_animation(model, classifier.poses.animation, &info) == AG_OK; classifier.poses.animation++) {
        classifier.duration = info.duration;
        kinds[classifier.poses.animation] = info.moves ? classify(&classifier) : KIND_LOOP;
    }
    return kinds;
}
