/* A foot is on the ground while it is near the lowest that it gets. Two heights, one to lift it and one to put it down,
 * keep a wobble from counting as a step. */
#include "art/gait.h"

enum { GAIT_SAMPLES = 128 };
/* A foot steps only if it rises by this share of the character's size. */
#define LEAST_LIFT 0.015
/* Shares of how far the foot rises: it is down below the first, and has been lifted above the second. */
#define DOWN_HEIGHT 0.15
#define LIFTED_HEIGHT 0.5
/* The right foot lands at least this share of a stride away from the left. Otherwise the clip hops or gallops. */
#define LEAST_STEP_SHARE 0.3

/* Where one foot is at each sample. */
typedef struct foot_path {
    double heights[GAIT_SAMPLES];
    ag_vector places[GAIT_SAMPLES]; /* along the ground, from the body's carrier */
} foot_path;

/* The position between sample `index` and the next at which the height passes `level`. */
static double crossing_after(const double *heights, uint32_t index, double level) {
    const double from = heights[index % GAIT_SAMPLES], to = heights[(index + 1) % GAIT_SAMPLES];
    return (index + (level - from) / (to - from)) / GAIT_SAMPLES;
}

/* Goes once round from the foot's highest point. Returns how many stances it found, or 0 if there are too many. */
static uint32_t find_stances(const double *heights, double least_lift, ag_stance *stances) {
    uint32_t top = 0, count = 0;
    double lowest = heights[0];
    for (uint32_t i = 0; i < GAIT_SAMPLES; i++) {
        if (!isfinite(heights[i])) return 0;
        if (heights[i] > heights[top]) top = i;
        lowest = ag_min(lowest, heights[i]);
    }
    const double lift = heights[top] - lowest, down = lowest + DOWN_HEIGHT * lift;
    if (!(lift > least_lift)) return 0;
    bool is_lifted = true;
    double landing = 0;
    for (uint32_t i = top; i < top + GAIT_SAMPLES; i++) {
        const double now = heights[i % GAIT_SAMPLES], next = heights[(i + 1) % GAIT_SAMPLES];
        if (is_lifted && next < down) {
            if (count++ == AG_MOST_STRIDES) return 0;
            landing = crossing_after(heights, i, down);
            is_lifted = false;
        }
        if (count && now < down && next >= down)
            stances[count - 1] = (ag_stance){ag_fraction(landing), crossing_after(heights, i, down) - landing, 0};
        is_lifted |= next > lowest + LIFTED_HEIGHT * lift;
    }
    return count;
}

/* How far the foot moves under the body during the stance. */
static ag_vector sweep_of(const foot_path *path, ag_stance stance) {
    const uint32_t first = (uint32_t)(stance.landing * GAIT_SAMPLES),
                   last = (uint32_t)((stance.landing + stance.length) * GAIT_SAMPLES) + 1;
    return ag_minus(path->places[last % GAIT_SAMPLES], path->places[first % GAIT_SAMPLES]);
}

/* Planted feet all move one way under the body. One that goes the other way only brushes the ground as it swings. */
static void drop_swings(const foot_path paths[2], ag_gait *gait, uint32_t counts[2]) {
    ag_vector backwards = {0};
    for (size_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < counts[side]; i++)
            backwards = ag_plus(backwards, sweep_of(&paths[side], gait->stances[side][i]));
    for (size_t side = 0; side < 2; side++) {
        ag_stance *stances = gait->stances[side];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < counts[side]; i++)
            if (ag_dot(sweep_of(&paths[side], stances[i]), backwards) >= 0) stances[kept++] = stances[i];
        if (kept) counts[side] = kept;
    }
}

/* Looks within a quarter of a stride of the landing. A foot that marks time has no reach. */
static double find_reach(const foot_path *path, ag_stance stance, uint32_t strides, double least_sweep) {
    const ag_vector backwards = sweep_of(path, stance);
    if (!(ag_length(backwards) > least_sweep)) return 0;
    const uint32_t landing = (uint32_t)(stance.landing * GAIT_SAMPLES) + GAIT_SAMPLES,
                   span = GAIT_SAMPLES / strides / 4;
    uint32_t best = landing;
    for (uint32_t i = landing - span; i <= landing + span; i++)
        if (ag_dot(ag_minus(path->places[i % GAIT_SAMPLES], path->places[best % GAIT_SAMPLES]), backwards) < 0)
            best = i;
    return (double)best / GAIT_SAMPLES - 1 - stance.landing;
}

/* Whether the right foot lands well inside each stride of the left. */
static bool feet_take_turns(const ag_gait *gait) {
    for (uint32_t i = 0; i < gait->strides; i++) {
        const double start = gait->stances[0][i].landing;
        const double stride =
            gait->strides == 1 ? 1 : ag_fraction(gait->stances[0][(i + 1) % gait->strides].landing - start);
        double right = 1;
        for (uint32_t j = 0; j < gait->strides; j++)
            right = ag_min(right, ag_fraction(gait->stances[1][j].landing - start));
        if (right < LEAST_STEP_SHARE * stride || right > (1 - LEAST_STEP_SHARE) * stride) return false;
    }
    return true;
}

static void trace_feet(ag_motion_checker *checker, ag_played_clip clip, foot_path paths[2]) {
    const ag_body *body = &checker->body;
    for (uint32_t i = 0; i < GAIT_SAMPLES; i++) {
        ag_pose_at_phase(checker, clip, ag_phase_at_position(checker, clip, (double)i / GAIT_SAMPLES));
        for (size_t side = 0; side < 2; side++) {
            const ag_vector foot = ag_position_of(&checker->matrices[body->feet[side]]);
            paths[side].heights[i] = ag_dot(foot, body->up);
            paths[side].places[i] =
                ag_along_ground(body, ag_minus(foot, ag_position_of(&checker->matrices[body->carrier])));
        }
    }
}

ag_gait ag_find_gait(ag_motion_checker *checker, ag_played_clip clip) {
    foot_path paths[2];
    trace_feet(checker, clip, paths);
    ag_gait gait = {0};
    uint32_t counts[2];
    for (size_t side = 0; side < 2; side++)
        counts[side] = find_stances(paths[side].heights, LEAST_LIFT * checker->body.size, gait.stances[side]);
    drop_swings(paths, &gait, counts);
    gait.strides = counts[0];
    if (counts[0] != counts[1] || !feet_take_turns(&gait)) gait.strides = 0;
    for (size_t side = 0; side < 2; side++)
        for (ag_stance *stance = gait.stances[side]; stance < gait.stances[side] + gait.strides; stance++)
            stance->reach = find_reach(&paths[side], *stance, gait.strides, LEAST_LIFT * checker->body.size);
    return gait;
}
