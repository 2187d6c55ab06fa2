/* Readies a rig for root motion. Each clip gets strips in which the root joint stays in place, so that taking the
 * motion out costs a pose nothing, and happens before clips that face different ways are blended. */
#include "base/suggest.h"
#include "pose/blocks.h"
#include "pose/rig.h"

#include <string.h>

static ag_quaternion root_value(const ag_root *root, const ag_strip *strip, ag_track_kind kind, size_t frame) {
    return ag_get_in_frame(strip->frames, kind, ag_is_cubic(strip->timeline), frame, root->joint % AG_BLOCK_JOINTS);
}

static ag_quaternion change_since(const ag_root *root, const ag_strip *strip, size_t frame, ag_quaternion rotation) {
    return ag_product(rotation, ag_inverse(root_value(root, strip, AG_TRACK_ROTATION, frame)));
}

/* Its angle about the local up: of those that differ by whole turns, the one nearest to `near`. */
static double twist_of(const ag_root *root, ag_quaternion change, double near) {
    const double turn = 2 * ag_angle_of(change.w, ag_dot(change.axis, root->local_up));
    return turn - 2 * AG_PI * ag_nearest((turn - near) / (2 * AG_PI));
}

static size_t frames_per_key(const ag_timeline *timeline) { return timeline->cubic ? 3 : 1; }

static double drift_by(const ag_rig_clip *clip, const ag_timeline *timeline, size_t key, double share) {
    const double time = timeline->times[key], next = share > 0 ? timeline->times[key + 1] : time;
    return clip->drift * (time + (next - time) * share - timeline->times[0]);
}

double ag_root_turn(const ag_root *root, const ag_rig_clip *clip, ag_quaternion rotation, size_t frame, double share) {
    const ag_strip *strip = ag_root_strip(root, clip, AG_TRACK_ROTATION);
    const size_t step = frames_per_key(strip->timeline);
    const double before = clip->turns[frame], near = clip->turns[frame + (size_t)(share * (double)step)] - before;
    return before + twist_of(root, change_since(root, strip, frame, rotation), near) +
           drift_by(clip, strip->timeline, frame / step, share);
}

ag_vector ag_root_travel(const ag_root *root, ag_vector change) {
    return root->vertical ? change : ag_plus(change, root->local_up, -ag_dot(change, root->local_up));
}

ag_vector ag_root_to_model(const ag_root *root, ag_vector local) {
    return ag_plus(ag_plus(ag_scaled(root->axes[0], local.x), root->axes[1], local.y), root->axes[2], local.z);
}

static ag_vector unit_or(ag_vector a, ag_vector fallback) {
    const double length = sqrt(ag_dot(a, a));
    return length > 0 && isfinite(length) ? ag_scaled(a, 1 / length) : fallback;
}

static ag_vector through(const ag_transform *transform, ag_vector a) {
    const ag_vector scale = ag_vector_of(transform->scale);
    return ag_rotate(ag_quaternion_of(transform->rotation), (ag_vector){a.x * scale.x, a.y * scale.y, a.z * scale.z});
}

static ag_root measure_parent(const ag_model *model, ag_joint joint, const ag_root_options *options) {
    ag_root root = {.joint = joint,
                    .up = unit_or(ag_vector_of(options->up), (ag_vector){0, 1, 0}),
                    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                    .handedness = 1,
                    .vertical = options->vertical};
    const ag_vector side = ag_vector_of(options->mirror_axis);
    root.side = unit_or(ag_plus(side, root.up, -ag_dot(side, root.up)), (ag_vector){0});
    while ((joint = model->joints[joint].parent) != AG_NONE) {
        const ag_transform *rest = &model->joints[joint].rest;
        root.origin = ag_plus(through(rest, root.origin), ag_vector_of(rest->translation), 1);
        for (size_t i = 0; i < 3; i++) {
            root.axes[i] = through(rest, root.axes[i]);
            if (rest->scale[i] < 0) root.handedness = -root.handedness;
        }
    }
    const ag_vector rise = {ag_dot(root.axes[0], root.up), ag_dot(root.axes[1], root.up),
                            ag_dot(root.axes[2], root.up)};
    root.local_up = unit_or(rise, root.up);
    return root;
}

typedef struct binder {
    ag_rig *rig;
    ag_memory *memory;
    const ag_root_options *options;
    size_t first_strip;
    uint32_t lane;
} binder;

/* A heading that is measured from the start swings round as a flip passes upside down. So turns are summed from key to
 * key, and what that strays from the heading at the end is spread over the clip, unless it ends upside down. */
static void find_turns(const binder *it, ag_rig_clip *clip, const ag_strip *strip) {
    const ag_root *root = &it->rig->root;
    const size_t last = ag_frame_count(strip->timeline) - 1, step = frames_per_key(strip->timeline);
    double *turns = AG_TAKE(it->memory, &it->rig->arena, double, last + 1);
    if (!turns) return;
    for (size_t i = 1; i <= last; i++) {
        const size_t key = (i - 1) / step * step;
        const ag_quaternion change = change_since(root, strip, key, root_value(root, strip, AG_TRACK_ROTATION, i));
        turns[i] = turns[key] + twist_of(root, change, turns[i - 1] - turns[key]);
    }
    clip->turns = turns;
    const ag_quaternion whole = ag_unit(change_since(root, strip, 0, root_value(root, strip, AG_TRACK_ROTATION, last)));
    const double along = ag_dot(whole.axis, root->local_up);
    const double seconds = (double)strip->timeline->times[last / step] - strip->timeline->times[0];
    if (whole.w * whole.w + along * along > 0.1 && seconds > 0)
        clip->drift = (twist_of(root, whole, turns[last]) - turns[last]) / seconds;
}

static double turn_at(const ag_rig_clip *clip, const ag_timeline *timeline, size_t frame) {
    const size_t step = frames_per_key(timeline);
    return clip->turns[frame] + drift_by(clip, timeline, frame / step, (double)(frame % step) / 3);
}

static bool has_jump(const ag_timeline *timeline) {
    for (uint32_t i = 1; timeline && i < timeline->count; i++)
        if (timeline->times[i] == timeline->times[i - 1]) return true;
    return false;
}

static void hold_in_place(const binder *it, const ag_rig_clip *clip, ag_strip *strip, ag_track_kind kind) {
    const ag_root *root = &it->rig->root;
    const bool cubic = ag_is_cubic(strip->timeline);
    const size_t count = ag_frame_count(strip->timeline), size = count * ag_frame_bytes(kind, cubic);
    char *frames = ag_arena_take(it->memory, &it->rig->arena, size + AG_POSE_ALIGNMENT);
    if (!frames) return;
    frames += ag_round_up((uintptr_t)frames, AG_POSE_ALIGNMENT) - (uintptr_t)frames;
    strip->frames = memcpy(frames, strip->frames, size);
    for (size_t i = 0; i < count; i++) {
        ag_quaternion value = root_value(root, strip, kind, i);
        if (kind == AG_TRACK_ROTATION)
            value = ag_product(ag_turn_about(root->local_up, -turn_at(clip, strip->timeline, i)), value);
        else
            value.axis = ag_plus(value.axis, ag_root_travel(root, ag_plus(value.axis, clip->start, -1)), -1);
        ag_set_in_frame(frames, kind, cubic, i, it->lane, value);
    }
}

static void bind_clip(const binder *it, ag_rig_clip *clip) {
    const ag_root *root = &it->rig->root;
    const ag_strip *moves = ag_root_strip(root, clip, AG_TRACK_TRANSLATION);
    const ag_strip *turns = ag_root_strip(root, clip, AG_TRACK_ROTATION);
    clip->start = root_value(root, moves, AG_TRACK_TRANSLATION, 0).axis;
    clip->pivot = ag_plus(root->origin, ag_root_to_model(root, clip->start), 1);
    clip->jumps = has_jump(moves->timeline) || has_jump(turns->timeline);
    if (turns->timeline && !it->options->no_turn) find_turns(it, clip, turns);
    if (it->options->keep_in_pose || (!moves->timeline && !clip->turns)) return;
    const size_t count = (size_t)it->rig->model->block_count * AG_BLOCK_STRIPS;
    ag_strip *strips = AG_TAKE(it->memory, &it->rig->arena, ag_strip, count);
    if (!strips) return;
    clip->strips = memcpy(strips, clip->strips, count * sizeof *strips);
    strips += it->first_strip;
    if (moves->timeline) hold_in_place(it, clip, &strips[AG_TRACK_TRANSLATION], AG_TRACK_TRANSLATION);
    if (clip->turns) hold_in_place(it, clip, &strips[AG_TRACK_ROTATION], AG_TRACK_ROTATION);
}

static bool is_finite_vector(const float it[3]) { return isfinite(it[0]) && isfinite(it[1]) && isfinite(it[2]); }

static bool check_options(const ag_model *model, ag_reporter *reporter, const ag_root_options *options) {
    if (!is_finite_vector(options->up))
        ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the root's up is not finite");
    if (!is_finite_vector(options->mirror_axis))
        ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the root's mirror_axis is not finite");
    if (ag_find_joint(model, options->joint) != AG_NONE) return !reporter->errors;
    ag_suggestion suggestion = {.wanted = options->joint};
    for (ag_joint id = 0; id < ag_joint_count(model); id++)
        ag_suggest(&suggestion, ag_model_name(model, AG_OUTLINE_JOINTS, id));
    ag_diagnose(reporter, AG_CODE_UNKNOWN_JOINT, AG_NOWHERE, "the model has no joint '%s' to take root motion from%s",
                options->joint, suggestion.text);
    return false;
}

void ag_bind_root(ag_rig *rig, ag_reporter *reporter, uint32_t clip_count, const ag_root_options *options) {
    if (!check_options(rig->model, reporter, options)) return;
    const ag_joint joint = ag_find_joint(rig->model, options->joint);
    rig->root = measure_parent(rig->model, joint, options);
    const binder it = {rig, reporter->memory, options, (size_t)joint / AG_BLOCK_JOINTS * AG_BLOCK_STRIPS,
                       joint % AG_BLOCK_JOINTS};
    for (uint32_t id = 0; id < clip_count && !reporter->memory->failed; id++)
        if (rig->clips[id].animation) bind_clip(&it, &rig->clips[id]);
}
