/* Measures how far one clip has moved and turned the root joint by a given time. */
#include "model/tracks.h"
#include "pose/root.h"

/* The squared cosine of half the tilt from up, below which a joint is too near upside down to have a heading. */
#define MIN_UPRIGHTNESS 0.1
/* A time that is short of a key by less than this fraction of the timeline's end counts as on the key. */
#define KEY_TOLERANCE 4e-6F

static ag_quaternion rotation_since(const ag_joint_keys *keys, size_t frame, ag_quaternion rotation) {
    return ag_product(rotation, ag_conjugate(keys->frames[frame]));
}

double ag_twist_of(const ag_root *root, ag_quaternion rotation, double expected) {
    const double turn = 2 * ag_polar_angle(rotation.w, ag_dot(rotation.xyz, root->local_up));
    return turn - 2 * AG_PI * ag_nearest((turn - expected) / (2 * AG_PI));
}

static double drift_at(const ag_rig_clip *clip, const ag_timeline *timeline, size_t key, double fraction) {
    const double time = timeline->times[key], next = fraction > 0 ? timeline->times[key + 1] : time;
    return clip->root.drift * (time + (next - time) * fraction - timeline->times[0]);
}

/* Radians turned about the local up, for a `rotation` sampled `fraction` of the way on from the key at `frame`. */
static double turn_between_keys(const ag_root *root, const ag_rig_clip *clip, ag_quaternion rotation, size_t frame,
                                double fraction) {
    const ag_joint_keys *keys = &clip->root.rotations;
    const size_t step = ag_frames_per_key(keys->timeline);
    const double before = clip->root.turns[frame],
                 expected = clip->root.turns[frame + (size_t)(fraction * (double)step)] - before;
    return before + ag_twist_of(root, rotation_since(keys, frame, rotation), expected) +
           drift_at(clip, keys->timeline, frame / step, fraction);
}

/* A heading that is measured from the first frame swings round when a flip passes upside down. So turns are summed
 * from key to key. That sum strays from the true heading at the end, and the difference is spread over the clip as
 * `drift`, unless the clip ends upside down. */
void ag_measure_turns(const ag_root *root, ag_rig_clip *clip, double *turns) {
    const ag_joint_keys *keys = &clip->root.rotations;
    const size_t last = ag_frame_count(keys->timeline) - 1, step = ag_frames_per_key(keys->timeline);
    for (size_t i = 1; i <= last; i++) {
        const size_t key = (i - 1) / step * step;
        const ag_quaternion change = rotation_since(keys, key, keys->frames[i]);
        turns[i] = turns[key] + ag_twist_of(root, change, turns[i - 1] - turns[key]);
    }
    clip->root.turns = turns;
    const ag_quaternion whole = ag_normalized(rotation_since(keys, 0, keys->frames[last]));
    const double along = ag_dot(whole.xyz, root->local_up);
    const double seconds = (double)keys->timeline->times[last / step] - keys->timeline->times[0];
    if (whole.w * whole.w + along * along > MIN_UPRIGHTNESS && seconds > 0)
        clip->root.drift = (ag_twist_of(root, whole, turns[last]) - turns[last]) / seconds;
}

double ag_turn_at_frame(const ag_rig_clip *clip, const ag_timeline *timeline, size_t frame) {
    if (!clip->root.turns) return clip->root.first_turn;
    const size_t step = ag_frames_per_key(timeline);
    return clip->root.first_turn + clip->root.turns[frame] +
           drift_at(clip, timeline, frame / step, (double)(frame % step) / AG_CUBIC_FRAMES_PER_KEY);
}

/* A sample gives the time at which its update began only to within rounding, and a jump at that time must not count
 * twice. So a time just before a key is moved onto it. */
static float snap_to_key(const ag_timeline *timeline, float time) {
    if (!timeline) return time;
    const float soon = time + KEY_TOLERANCE * timeline->times[timeline->count - 1];
    const uint32_t passed = ag_count_keys_passed(timeline->times, timeline->count, soon, AG_AFTER_JUMP);
    return passed ? ag_max_float(timeline->times[passed - 1], time) : time;
}

ag_root_delta ag_root_delta_at(const ag_root *root, const ag_rig_clip *clip, double seconds) {
    const ag_root_path *path = &clip->root;
    const ag_joint_keys *translations = &path->translations, *rotations = &path->rotations;
    float time = (float)seconds * clip->time_scale;
    if (path->jumps) time = snap_to_key(rotations->timeline, snap_to_key(translations->timeline, time));
    const ag_vector change = ag_minus(ag_sample_joint_keys(translations, time).value.xyz, path->anchor);
    const ag_vector travel = ag_root_to_model(root, ag_root_travel(root, change));
    double turn = path->first_turn;
    if (path->turns) {
        const ag_key_sample at = ag_sample_joint_keys(rotations, time);
        turn += turn_between_keys(root, clip, at.value, at.frame, at.fraction);
    }
    if (turn == 0) return (ag_root_delta){travel, 0};
    turn *= root->handedness;
    return (ag_root_delta){ag_plus(travel, ag_minus(path->pivot, ag_rotate_about_up(root, path->pivot, turn))), turn};
}
