/* Readies a rig for root motion. Each clip gets strips in which the root joint stays in place, so that taking the
 * motion out costs a pose nothing, and happens before clips that face different ways are blended. */
#include "base/suggest.h"
#include "model/lanes.h"
#include "pose/root.h"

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
    return clip->root.drift * (time + (next - time) * share - timeline->times[0]);
}

double ag_root_turn(const ag_root *root, const ag_rig_clip *clip, ag_quaternion rotation, size_t frame, double share) {
    const ag_strip *strip = ag_root_strip(root, clip, AG_TRACK_ROTATION);
    const size_t step = frames_per_key(strip->timeline);
    const double before = clip->root.turns[frame],
                 near = clip->root.turns[frame + (size_t)(share * (double)step)] - before;
    return before + twist_of(root, change_since(root, strip, frame, rotation), near) +
           drift_by(clip, strip->timeline, frame / step, share);
}

ag_vector ag_root_travel(const ag_root *root, ag_vector change) {
    return root->vertical ? change : ag_plus(change, root->local_up, -ag_dot(change, root->local_up));
}

ag_vector ag_root_to_model(const ag_root *root, ag_vector local) {
    return ag_plus(ag_plus(ag_scaled(root->axes[0], local.x), root->axes[1], local.y), root->axes[2], local.z);
}

/* The inverse of ag_root_to_model, by Cramer's rule. Zero if the parent has a scale of 0. */
static ag_vector to_local(const ag_root *root, ag_vector change) {
    const ag_vector *axes = root->axes;
    const ag_vector rows[] = {ag_cross(axes[1], axes[2]), ag_cross(axes[2], axes[0]), ag_cross(axes[0], axes[1])};
    const double volume = ag_dot(axes[0], rows[0]);
    const ag_vector local = {ag_dot(change, rows[0]), ag_dot(change, rows[1]), ag_dot(change, rows[2])};
    return ag_scaled(local, fabs(volume) > 1e-200 ? 1 / volume : 0);
}

static ag_vector place_in_model(const ag_root *root, ag_vector translation) {
    return ag_plus(root->origin, ag_root_to_model(root, translation), 1);
}

static ag_vector through(const ag_transform *transform, ag_vector a) {
    const ag_vector scale = ag_vector_of(transform->scale);
    return ag_rotate(ag_quaternion_of(transform->rotation), (ag_vector){a.x * scale.x, a.y * scale.y, a.z * scale.z});
}

static ag_root measure_parent(const ag_rig *rig, ag_joint joint, const ag_root_options *options) {
    const ag_model *model = rig->model;
    ag_root root = {.joint = joint,
                    .up = ag_unit_or(ag_vector_of(options->up), (ag_vector){0, 1, 0}),
                    .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                    .handedness = 1,
                    .vertical = options->vertical,
                    .stays_in_pose = options->keep_in_pose};
    const ag_vector side = rig->mirror ? rig->mirror->axis : (ag_vector){0};
    root.side = ag_unit_or(ag_plus(side, root.up, -ag_dot(side, root.up)), (ag_vector){0});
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
    root.local_up = ag_unit_or(rise, root.up);
    root.rest = place_in_model(&root, ag_vector_of(model->joints[root.joint].rest.translation));
    return root;
}

/* From the root joint to the joint that is farthest from it. A lone joint counts as 1 unit. */
static double measure_skeleton(const ag_rig *rig, ag_memory *memory) {
    ag_arena scratch = {0};
    const ag_matrix *rest = ag_find_rest_matrices(rig->model, memory, &scratch);
    double size = 0;
    for (ag_joint joint = 0; rest && joint < ag_joint_count(rig->model); joint++)
        size = ag_max(ag_distance(ag_vector_of(rest[joint].m + 12), ag_vector_of(rest[rig->root.joint].m + 12)), size);
    ag_arena_free(memory, &scratch);
    return size > 0 && isfinite(size) ? size : 1;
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
    clip->root.turns = turns;
    const ag_quaternion whole = ag_unit(change_since(root, strip, 0, root_value(root, strip, AG_TRACK_ROTATION, last)));
    const double along = ag_dot(whole.axis, root->local_up);
    const double seconds = (double)strip->timeline->times[last / step] - strip->timeline->times[0];
    if (whole.w * whole.w + along * along > 0.1 && seconds > 0)
        clip->root.drift = (twist_of(root, whole, turns[last]) - turns[last]) / seconds;
}

static double turn_at(const ag_rig_clip *clip, const ag_timeline *timeline, size_t frame) {
    if (!clip->root.turns) return clip->root.first_turn;
    const size_t step = frames_per_key(timeline);
    return clip->root.first_turn + clip->root.turns[frame] +
           drift_by(clip, timeline, frame / step, (double)(frame % step) / 3);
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
            value.axis = ag_plus(value.axis, ag_root_travel(root, ag_plus(value.axis, clip->root.anchor, -1)), -1);
        ag_set_in_frame(frames, kind, cubic, i, it->lane, value);
    }
}

/* Where the joint stands in a clip's first or last frame: how far it has moved from its rest pose, and turned. */
static ag_stride find_end(const binder *it, const ag_rig_clip *clip, bool is_last) {
    const ag_root *root = &it->rig->root;
    const ag_transform *rest = &it->rig->model->joints[root->joint].rest;
    ag_quaternion values[2];
    for (ag_track_kind kind = AG_TRACK_TRANSLATION; kind <= AG_TRACK_ROTATION; kind++) {
        const ag_strip *strip = ag_root_strip(root, clip, kind);
        values[kind] = root_value(root, strip, kind, is_last ? ag_frame_count(strip->timeline) - 1 : 0);
    }
    const ag_vector moved = ag_plus(values[AG_TRACK_TRANSLATION].axis, ag_vector_of(rest->translation), -1);
    const ag_quaternion turned = ag_product(values[AG_TRACK_ROTATION], ag_inverse(ag_quaternion_of(rest->rotation)));
    return (ag_stride){ag_root_to_model(root, ag_root_travel(root, moved)),
                       it->options->no_turn ? 0 : root->handedness * twist_of(root, turned, 0)};
}

static void measure_path(const binder *it, ag_rig_clip *clip) {
    const ag_root *root = &it->rig->root;
    const ag_strip *moves = ag_root_strip(root, clip, AG_TRACK_TRANSLATION);
    const ag_strip *turns = ag_root_strip(root, clip, AG_TRACK_ROTATION);
    ag_root_path *path = &clip->root;
    path->anchor = root_value(root, moves, AG_TRACK_TRANSLATION, 0).axis;
    path->pivot = place_in_model(root, path->anchor);
    path->jumps = has_jump(moves->timeline) || has_jump(turns->timeline);
    path->has_translation = moves->tracked >> it->lane & 1;
    path->has_rotation = turns->tracked >> it->lane & 1;
    if (turns->timeline && !it->options->no_turn) find_turns(it, clip, turns);
    path->ends[0] = find_end(it, clip, false);
    path->ends[1] = find_end(it, clip, true);
    path->whole = ag_stride_up_to(root, clip, clip->duration);
}

static ag_root_path mirror_path(const ag_root *root, ag_root_path path) {
    const double sense = ag_dot(root->side, root->side) > 0 ? -1 : 1;
    for (size_t i = 0; i < 2; i++)
        path.ends[i] = (ag_stride){ag_reflected(path.ends[i].move, root->side), sense * path.ends[i].turn};
    path.whole = ag_mirrored_stride(root, path.whole);
    return path;
}

/* Holds the joint where it stood before the lead-in. The strips are not mirrored until they are sampled. */
static void move_anchor(const ag_root *root, ag_root_path *path, bool is_mirrored) {
    const ag_stride back = ag_undone(root, is_mirrored ? ag_mirrored_stride(root, path->lead_in) : path->lead_in);
    const ag_vector before = ag_plus(back.move, ag_turned(root, path->pivot, back.turn), 1);
    path->anchor = ag_plus(path->anchor, to_local(root, ag_plus(before, path->pivot, -1)), 1);
    path->pivot = place_in_model(root, path->anchor);
    path->first_turn = -back.turn * root->handedness;
}

static bool has_lead_in(const ag_rig_clip *clip) {
    return clip->root.lead_in.turn != 0 || ag_length(clip->root.lead_in.move) > 0;
}

static void take_out_motion(const binder *it, ag_rig_clip *clip, bool is_mirrored) {
    const ag_root *root = &it->rig->root;
    if (has_lead_in(clip)) move_anchor(root, &clip->root, is_mirrored);
    const bool moves = ag_root_strip(root, clip, AG_TRACK_TRANSLATION)->timeline || has_lead_in(clip);
    const bool turns = clip->root.turns || clip->root.first_turn != 0;
    if (!moves && !turns) return;
    const size_t count = (size_t)it->rig->model->block_count * AG_BLOCK_STRIPS;
    ag_strip *strips = AG_TAKE(it->memory, &it->rig->arena, ag_strip, count);
    if (!strips) return;
    clip->strips = memcpy(strips, clip->strips, count * sizeof *strips);
    strips += it->first_strip;
    if (moves) hold_in_place(it, clip, &strips[AG_TRACK_TRANSLATION], AG_TRACK_TRANSLATION);
    if (turns) hold_in_place(it, clip, &strips[AG_TRACK_ROTATION], AG_TRACK_ROTATION);
}

static void take_out_of_both_sides(const binder *it, ag_clip id) {
    ag_rig_clip *plain = &it->rig->clips[id], *mirrored = ag_clip_of(it->rig, id, true);
    take_out_motion(it, plain, false);
    if (mirrored == plain) return;
    if (has_lead_in(plain) || has_lead_in(mirrored))
        take_out_motion(it, mirrored, true);
    else
        mirrored->strips = plain->strips;
}

static void report_unknown_joint(const ag_model *model, ag_reporter *reporter, const char *name) {
    ag_suggestion suggestion = {.wanted = name};
    for (ag_joint id = 0; id < ag_joint_count(model); id++)
        ag_suggest(&suggestion, ag_model_name(model, AG_OUTLINE_JOINTS, id));
    ag_diagnose(reporter, AG_CODE_UNKNOWN_JOINT, AG_NOWHERE, "the model has no joint '%s' to take root motion from%s",
                name, suggestion.text);
}

void ag_bind_root(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph, const ag_root_options *options) {
    const ag_joint joint = ag_find_joint(rig->model, options->joint);
    if (joint == AG_NONE) {
        report_unknown_joint(rig->model, reporter, options->joint);
        return;
    }
    if (reporter->errors) return;
    ag_memory *memory = reporter->memory;
    rig->root = measure_parent(rig, joint, options);
    rig->root.skeleton_size = measure_skeleton(rig, memory);
    const binder it = {rig, memory, options, (size_t)joint / AG_BLOCK_JOINTS * AG_BLOCK_STRIPS,
                       joint % AG_BLOCK_JOINTS};
    for (ag_clip id = 0; id < graph->clips.count && !memory->failed; id++) {
        if (!rig->clips[id].animation) continue;
        measure_path(&it, &rig->clips[id]);
        if (rig->mirror) rig->mirrored_clips[id].root = mirror_path(&rig->root, rig->clips[id].root);
    }
    if (options->keep_in_pose || memory->failed) return;
    ag_join_clips(rig, memory, graph);
    for (ag_clip id = 0; id < graph->clips.count && !memory->failed; id++)
        if (rig->clips[id].animation) take_out_of_both_sides(&it, id);
}
