/* An animation loops if every channel runs from its end into its start without a visible jump. That place is its seam.
 */
#include "looping.h"

#include "base/maths.h"
#include "sampler.h"

/* Channels times snapshots, for one model: a few seconds of work. */
#define MOST_CHANNEL_SAMPLES 4e8
/* In a channel's units. What moves less is an exporter's noise. */
#define NOISE 2e-3
/* A jump is overlooked if it is below this share of the animation's largest movement. */
#define UNSEEN_SHARE 0.1
/* The distance of a half turn. A larger movement, such as a light's in candelas, hides no more than that does. */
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

enum { RANGE_SAMPLES = 24 };

/* Both are distances in the channel's units. */
typedef struct seam {
    double jump;  /* from the end to the start; 0 if a missing closing frame explains that */
    double range; /* the furthest that the channel gets from its start */
} seam;

typedef struct classifier {
    sampler poses;
    ag_animation animation;
    double duration;
    double work;         /* channels times snapshots, so far */
    double *start, *end; /* snapshots */
    double *before, *half_before,
        *after;               /* a frame before the end, half a frame before it, and a frame after the start */
    seam *local, *carried;    /* for each channel: relative to its parent, and to the carrier */
    ag_joint *children_first; /* all joints, each before its parent */
    uint32_t *sizes, *movers; /* for each joint: the joints of its subtree, and those of them that move */
} classifier;

static void sample(classifier *it, double seconds, const carrier *body, double *snapshot) {
    it->work += it->poses.channel_count;
    take_snapshot(&it->poses, it->animation, seconds, body, snapshot);
}

static double distance(channel of, const double *a, const double *b) {
    double sum = 0;
    for (uint32_t i = of.first; i < of.first + of.width; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(sum);
}

/* Returns the largest jump. */
static double measure_gaps(classifier *it, const carrier *body, seam *seams) {
    sample(it, 0, body, it->start);
    sample(it, it->duration, body, it->end);
    double largest = 0;
    for (uint32_t i = 0; i < it->poses.channel_count; i++) {
        seams[i].jump = seams[i].range = distance(channel_at(&it->poses, i), it->start, it->end);
        largest = ag_max(largest, seams[i].jump);
    }
    return largest;
}

/* Steps of the golden ratio cover the animation evenly, and keep in time with no cycle inside it. */
static void measure_ranges(classifier *it, const carrier *body, seam *seams) {
    for (unsigned step = 1; step <= RANGE_SAMPLES; step++) {
        sample(it, ag_fraction(step * 0.6180339887) * it->duration, body, it->after);
        for (uint32_t i = 0; i < it->poses.channel_count; i++)
            seams[i].range = ag_max(seams[i].range, distance(channel_at(&it->poses, i), it->start, it->after));
    }
}

/* Whether the way from the end to the start is like the step before it, the step after it, or their mean. */
static bool is_one_step(const classifier *it, channel of, double gap_length) {
    double misses[3] = {0};
    for (uint32_t i = of.first; i < of.first + of.width; i++) {
        const double gap = it->start[i] - it->end[i];
        const double last = it->end[i] - it->before[i], first = it->after[i] - it->start[i];
        const double steps[] = {last, first, (last + first) / 2};
        for (unsigned k = 0; k < 3; k++) misses[k] += (gap - steps[k]) * (gap - steps[k]);
    }
    return sqrt(ag_min(misses[0], ag_min(misses[1], misses[2]))) <= STEP_TOLERANCE * gap_length;
}

static bool ends_at_even_speed(const classifier *it, channel of) {
    const double first = distance(of, it->before, it->half_before), second = distance(of, it->half_before, it->end);
    return fabs(first - second) <= EVEN_SPEED_TOLERANCE * (first + second);
}

/* The model does not tell its frame rate, so each likely length of a frame is tried. */
static void allow_for_closing_frame(classifier *it, const carrier *body, seam *seams) {
    double frame = ag_min(LONGEST_FRAME_SECONDS, LONGEST_FRAME_SHARE * it->duration);
    while (frame >= SHORTEST_FRAME_SECONDS) {
        sample(it, it->duration - frame, body, it->before);
        sample(it, it->duration - frame / 2, body, it->half_before);
        sample(it, frame, body, it->after);
        for (uint32_t i = 0; i < it->poses.channel_count; i++) {
            const channel of = channel_at(&it->poses, i);
            if (seams[i].jump == 0 || (frame > USUAL_FRAME_SECONDS && !ends_at_even_speed(it, of))) continue;
            if (is_one_step(it, of, seams[i].jump)) seams[i].jump = 0;
        }
        frame *= FRAME_RATIO;
    }
}

static void measure_seams(classifier *it, const carrier *body, seam *seams) {
    if (measure_gaps(it, body, seams) > NOISE) allow_for_closing_frame(it, body, seams);
    measure_ranges(it, body, seams);
}

static double largest_range(const classifier *it, const seam *seams) {
    double largest = 0;
    for (uint32_t i = 0; i < it->poses.channel_count; i++) largest = ag_max(largest, seams[i].range);
    return largest;
}

static bool is_seamless(const classifier *it, const seam *seams) {
    const double largest = ag_min(largest_range(it, seams), HALF_TURN);
    for (uint32_t i = 0; i < it->poses.channel_count; i++)
        if (seams[i].jump > ag_max(NOISE, UNSEEN_SHARE * ag_max(largest, seams[i].range))) return false;
    return true;
}

static bool channel_moves(const classifier *it, ag_joint joint, unsigned kind) {
    return it->local[joint * CHANNELS_OF_A_JOINT + kind].range > NOISE;
}

static bool joint_moves(const classifier *it, ag_joint joint) {
    return channel_moves(it, joint, CHANNEL_TRANSLATION) || channel_moves(it, joint, CHANNEL_ROTATION);
}

static void count_movers(classifier *it) {
    for (ag_joint joint = 0; joint < it->poses.joint_count; joint++) it->movers[joint] = joint_moves(it, joint);
    for (uint32_t i = 0; i < it->poses.joint_count; i++) {
        const ag_joint joint = it->children_first[i], parent = it->poses.parents[joint];
        if (parent != AG_NONE) it->movers[parent] += it->movers[joint];
    }
}

static ag_joint busiest_root(const classifier *it) {
    ag_joint busiest = AG_NONE;
    for (ag_joint joint = 0; joint < it->poses.joint_count; joint++)
        if (it->poses.parents[joint] == AG_NONE && (busiest == AG_NONE || it->movers[joint] > it->movers[busiest]))
            busiest = joint;
    return busiest;
}

/* The root or the hips. Of the joints that hold at least half of the skeleton, it is the lowest that translates, or
 * else the highest that moves. AG_NONE if none of them moves. */
static ag_joint find_carrier(classifier *it) {
    count_movers(it);
    const ag_joint root = busiest_root(it);
    ag_joint found = AG_NONE, lowest = AG_NONE;
    for (uint32_t i = it->poses.joint_count; i-- > 0;) {
        const ag_joint joint = it->children_first[i];
        const bool is_next = lowest == AG_NONE ? joint == root : it->poses.parents[joint] == lowest;
        if (!is_next || 2 * it->sizes[joint] < it->sizes[root]) continue;
        lowest = joint;
        if (found == AG_NONE ? joint_moves(it, joint) : channel_moves(it, joint, CHANNEL_TRANSLATION)) found = joint;
    }
    return found;
}

static bool travels(classifier *it, const carrier *body) {
    const ag_matrix *end = &sample_matrices(&it->poses, it->animation, it->duration)[body->joint];
    const double x = end->m[12] - body->start.m[12], z = end->m[14] - body->start.m[14];
    return sqrt(x * x + z * z) > LEAST_TRAVEL * it->poses.skeleton_size;
}

/* A joint may stay with its parent, or keep up with the carrier, as a foot's IK target does. Returns false if this is
 * no root motion: the carrier turns on the spot, or nothing else moves, as in a sliding door. */
static bool take_out_travel(classifier *it, ag_joint joint) {
    const carrier body = {joint, sample_matrices(&it->poses, it->animation, 0)[joint]};
    if (!travels(it, &body)) return false;
    measure_seams(it, &body, it->carried);
    for (uint32_t i = 0; i < it->poses.channel_count; i++) {
        it->carried[i].jump = ag_min(it->carried[i].jump, it->local[i].jump);
        it->carried[i].range = ag_min(it->carried[i].range, it->local[i].range);
    }
    /* The carrier's place in model space already holds what its ancestors do. */
    while ((joint = it->poses.parents[joint]) != AG_NONE) {
        it->carried[joint * CHANNELS_OF_A_JOINT + CHANNEL_TRANSLATION] = (seam){0};
        it->carried[joint * CHANNELS_OF_A_JOINT + CHANNEL_ROTATION] = (seam){0};
    }
    return largest_range(it, it->carried) > NOISE;
}

static loop_kind classify(classifier *it) {
    if (it->work > MOST_CHANNEL_SAMPLES) return KIND_UNKNOWN;
    if (measure_gaps(it, NULL, it->local) <= NOISE) return KIND_LOOP;
    measure_seams(it, NULL, it->local);
    if (is_seamless(it, it->local)) return KIND_LOOP;
    const ag_joint body = find_carrier(it);
    return body != AG_NONE && take_out_travel(it, body) && is_seamless(it, it->carried) ? KIND_LOOP : KIND_ONE_SHOT;
}

/* A joint is listed once all its children are. */
static void order_joints(import_job *job, classifier *it) {
    const uint32_t count = it->poses.joint_count;
    uint32_t *unlisted_children = JOB_NEW(job, uint32_t, count), listed = 0;
    for (ag_joint joint = 0; joint < count; joint++)
        if (it->poses.parents[joint] != AG_NONE) unlisted_children[it->poses.parents[joint]]++;
    for (ag_joint joint = 0; joint < count; joint++)
        if (!unlisted_children[joint]) it->children_first[listed++] = joint;
    for (uint32_t i = 0; i < listed; i++) {
        const ag_joint joint = it->children_first[i], parent = it->poses.parents[joint];
        it->sizes[joint]++;
        if (parent == AG_NONE) continue;
        it->sizes[parent] += it->sizes[joint];
        if (!--unlisted_children[parent]) it->children_first[listed++] = parent;
    }
}

const loop_kind *classify_animations(import_job *job, const ag_model *model) {
    const sampler poses = start_sampler(job, model);
    classifier it = {.poses = poses,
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
    order_joints(job, &it);
    loop_kind *kinds = JOB_NEW(job, loop_kind, ag_animation_count(model));
    ag_animation_info info;
    for (; ag_describe_animation(model, it.animation, &info) == AG_OK; it.animation++) {
        it.duration = info.duration;
        kinds[it.animation] = info.moves ? classify(&it) : KIND_LOOP;
    }
    return kinds;
}
