/* Root motion is that of the root joint in model space, so a clip that moves the joint's ancestors has their motion
 * added to the joint's keys. The other root_*.c files can then take the parent to be at rest. */
#include "model/lanes.h"
#include "model/track_groups.h"
#include "pose/root_keys.h"

/* An exporter's noise: in a scale, and in a position as a fraction of the skeleton's size. */
#define NOISE 1e-5
/* A turning ancestor carries the joint along an arc, which gets a key for every 2 degrees. This is how far that moves a
 * quaternion. */
#define TURN_PER_KEY 0.0175
#define SPLINE_KEYS_PER_SECOND 240
/* A smaller scale cannot be undone. */
#define MIN_SCALE 1e-15

enum {
    MOST_PIECES = 256,     /* into which the span between two keys is cut */
    MOST_ADDED_KEYS = 4096 /* by such cuts, in one clip */
};

/* ---- Which ancestors move ---- */

static bool is_at_rest(const ag_rig *rig, ag_joint joint, ag_track_kind kind, ag_quaternion value) {
    const ag_quaternion rest = ag_transform_part(&rig->model->joints[joint].rest, kind);
    if (kind == AG_TRACK_ROTATION) return ag_is_same_rotation(value, rest);
    return ag_distance(value.xyz, rest.xyz) <=
           NOISE * (kind == AG_TRACK_SCALE ? ag_length(rest.xyz) : rig->root.skeleton_size);
}

bool ag_leaves_rest(const ag_rig *rig, const ag_track_block *tracks, ag_joint joint) {
    for (ag_track_kind kind = 0; (int)kind < AG_JOINT_TRACK_KINDS; kind++) {
        const ag_track_group *group = ag_find_group(tracks, joint, kind);
        for (uint32_t i = 0; group && i < ag_frame_count(group->timeline); i++)
            if (!is_at_rest(rig, joint, kind, ag_read_frame(group, ag_lane_in_group(group, joint), i))) return true;
    }
    return false;
}

uint32_t ag_count_moved_ancestors(const ag_rig *rig, const ag_track_block *tracks) {
    const ag_joint_def *joints = rig->model->joints;
    uint32_t count = 0;
    for (ag_joint joint = joints[rig->root.joint].parent; joint != AG_NONE; joint = joints[joint].parent)
        if (ag_leaves_rest(rig, tracks, joint)) count = joints[rig->root.joint].depth - joints[joint].depth;
    return count;
}

/* ---- Carrying a value through the ancestors ---- */

/* The keys of the moved ancestors, from the parent up. Each has a translation, a rotation and a scale, in that order.
 */
typedef struct ancestry {
    const ag_joint_keys *keys;
    size_t count;
} ancestry;

/* Without `tracks`, they are at rest. */
static ancestry read_ancestry(const ag_root_keys *root, ag_memory *memory, ag_arena *arena, const ag_model *model,
                              const ag_track_block *tracks) {
    const size_t count = (size_t)root->moved_ancestors * AG_JOINT_TRACK_KINDS;
    ag_joint_keys *keys = AG_TAKE(memory, arena, ag_joint_keys, count);
    ag_joint joint = root->joint;
    for (size_t i = 0; keys && i < count; i++) {
        if (i % AG_JOINT_TRACK_KINDS == 0) joint = model->joints[joint].parent;
        keys[i] = ag_read_joint_keys(memory, arena, model, tracks, joint, (ag_track_kind)(i % AG_JOINT_TRACK_KINDS));
    }
    return (ancestry){keys, keys ? count : 0};
}

/* A time on a timeline. At a jump, two have the same seconds. */
typedef struct moment {
    float seconds;
    ag_jump_side side;
} moment;

static moment moment_of(const ag_timeline *timeline, size_t key) {
    if (!timeline) return (moment){0, AG_AFTER_JUMP};
    const bool jump_follows = key + 1 < timeline->count && timeline->times[key + 1] == timeline->times[key];
    return (moment){timeline->times[key], jump_follows ? AG_BEFORE_JUMP : AG_AFTER_JUMP};
}

static ag_quaternion value_at(const ag_joint_keys *keys, moment when) {
    const ag_quaternion value = ag_sample_joint_keys(keys, when.seconds, when.side).value;
    return keys->kind == AG_TRACK_ROTATION ? ag_normalized(value) : value;
}

/* Each part of a rotation's axis is negated once for each other axis that the scale reflects. */
static ag_quaternion through_scale(ag_quaternion rotation, ag_vector scale) {
    const double x = scale.x < 0 ? -1 : 1, y = scale.y < 0 ? -1 : 1, z = scale.z < 0 ? -1 : 1;
    return (ag_quaternion){ag_times_each(rotation.xyz, (ag_vector){y * z, x * z, x * y}), rotation.w};
}

static double inverse_scale(double scale) { return fabs(scale) > MIN_SCALE ? 1 / scale : 0; }

/* These two take a translation or a rotation out of an ancestor's own space, and into it. */
static ag_quaternion carry_up(const ag_joint_keys *ancestor, moment when, ag_track_kind kind, ag_quaternion value) {
    const ag_quaternion rotation = value_at(&ancestor[AG_TRACK_ROTATION], when);
    const ag_vector scale = value_at(&ancestor[AG_TRACK_SCALE], when).xyz;
    if (kind == AG_TRACK_ROTATION) return ag_product(rotation, through_scale(value, scale));
    const ag_vector turned = ag_rotate(rotation, ag_times_each(value.xyz, scale));
    return (ag_quaternion){ag_plus(turned, value_at(&ancestor[AG_TRACK_TRANSLATION], when).xyz), 0};
}

static ag_quaternion carry_down(const ag_joint_keys *ancestor, moment when, ag_track_kind kind, ag_quaternion value) {
    const ag_quaternion undone = ag_conjugate(value_at(&ancestor[AG_TRACK_ROTATION], when));
    const ag_vector scale = value_at(&ancestor[AG_TRACK_SCALE], when).xyz;
    if (kind == AG_TRACK_ROTATION) return through_scale(ag_product(undone, value), scale);
    const ag_vector turned =
        ag_rotate(undone, ag_minus(value.xyz, value_at(&ancestor[AG_TRACK_TRANSLATION], when).xyz));
    const ag_vector inverse = {inverse_scale(scale.x), inverse_scale(scale.y), inverse_scale(scale.z)};
    return (ag_quaternion){ag_times_each(turned, inverse), 0};
}

/* Changes the frames so that under `to`, the joint is where it was under `from`. A frame that would be out of range is
 * left alone. */
static void reparent(const ag_joint_keys *keys, ancestry from, ancestry to) {
    for (size_t frame = 0; frame < ag_frame_count(keys->timeline); frame++) {
        const moment when = moment_of(keys->timeline, frame);
        ag_quaternion value = keys->frames[frame];
        for (size_t i = 0; i < from.count; i += AG_JOINT_TRACK_KINDS)
            value = carry_up(from.keys + i, when, keys->kind, value);
        for (size_t i = to.count; i; i -= AG_JOINT_TRACK_KINDS)
            value = carry_down(to.keys + i - AG_JOINT_TRACK_KINDS, when, keys->kind, value);
        if (ag_length(value.xyz) * MIN_SCALE < 1) keys->frames[frame] = value;
    }
}

/* As in the model, neighbouring rotations get matching signs, and the whole track lies on the side of its centre. */
static void choose_signs(const ag_joint_keys *rotations, const float centre[4]) {
    ag_quaternion *frames = rotations->frames;
    const size_t count = ag_frame_count(rotations->timeline);
    double side = 0;
    for (size_t i = 0; i < count; i++) {
        if (i && ag_quaternion_dot(frames[i], frames[i - 1]) < 0) frames[i] = ag_quaternion_scaled(frames[i], -1);
        side += ag_quaternion_dot(frames[i], ag_quaternion_of(centre));
    }
    for (size_t i = 0; side < 0 && i < count; i++) frames[i] = ag_quaternion_scaled(frames[i], -1);
}

/* ---- One timeline for the joint and its ancestors ---- */

/* What some tracks do from one time to the next key of any of them. */
typedef struct span {
    float start, end;
    bool jumps;    /* at its start */
    double pieces; /* how many straight ones it takes to follow them */
} span;

static void find_end_of_span(span *found, const ag_joint_keys *keys) {
    const ag_timeline *timeline = keys->timeline;
    if (!timeline) return;
    found->end = ag_next_key_time(timeline, found->start, found->end);
    found->jumps |= ag_count_keys_passed(timeline->times, timeline->count, found->start, AG_AFTER_JUMP) >
                    ag_count_keys_passed(timeline->times, timeline->count, found->start, AG_BEFORE_JUMP) + 1;
}

static void count_pieces(span *found, const ag_joint_keys *keys) {
    if (ag_is_cubic(keys->timeline))
        found->pieces = ag_max(found->pieces, ((double)found->end - found->start) * SPLINE_KEYS_PER_SECOND);
    if (!keys->timeline || keys->kind != AG_TRACK_ROTATION) return;
    const ag_quaternion change = ag_quaternion_plus_scaled(value_at(keys, (moment){found->end, AG_BEFORE_JUMP}),
                                                           value_at(keys, (moment){found->start, AG_AFTER_JUMP}), -1);
    found->pieces = ag_max(found->pieces, sqrt(ag_quaternion_dot(change, change)) / TURN_PER_KEY);
}

static void visit_tracks(span *found, const ag_root_keys *root, ancestry moved,
                         void (*visit)(span *found, const ag_joint_keys *keys)) {
    visit(found, &root->translations);
    visit(found, &root->rotations);
    for (size_t i = 0; i < moved.count; i++) visit(found, &moved.keys[i]);
}

/* Its end is infinite if no track has a later key. */
static span span_from(float start, const ag_root_keys *root, ancestry moved) {
    span found = {.start = start, .end = INFINITY};
    visit_tracks(&found, root, moved, find_end_of_span);
    if (isfinite(start) && isfinite(found.end)) visit_tracks(&found, root, moved, count_pieces);
    return found;
}

static void list_times(ag_array *times, ag_memory *memory, const ag_root_keys *root, ancestry moved) {
    uint32_t added_keys = 0;
    for (float time = span_from(-INFINITY, root, moved).end; isfinite(time) && !memory->failed;) {
        const span next = span_from(time, root, moved);
        AG_PUSH(memory, times, time);
        if (next.jumps) AG_PUSH(memory, times, time);
        const uint32_t pieces = added_keys < MOST_ADDED_KEYS ? (uint32_t)ag_min(next.pieces + 1, MOST_PIECES) : 1;
        for (uint32_t i = 1; i < pieces; i++) {
            const float between = (float)(next.start + ((double)next.end - next.start) * i / pieces);
            if (between > time && between < next.end) AG_PUSH(memory, times, between);
            time = between;
        }
        added_keys += pieces - 1;
        time = next.end;
    }
}

/* It is taken from `arena`. NULL if no track has a timeline, or if memory runs out. */
static const ag_timeline *merge_timelines(ag_memory *memory, ag_arena *arena, const ag_root_keys *root,
                                          ancestry moved) {
    ag_array times = {0};
    list_times(&times, memory, root, moved);
    ag_timeline *timeline = times.count ? AG_TAKE(memory, arena, ag_timeline, 1) : NULL;
    float *kept = timeline ? AG_TAKE(memory, arena, float, times.count) : NULL;
    if (kept) *timeline = ag_timeline_of(memcpy(kept, times.items, times.count * sizeof *kept), times.count, false);
    ag_array_free(memory, &times);
    return kept ? timeline : NULL;
}

static void resample(ag_joint_keys *keys, ag_memory *memory, ag_arena *arena, const ag_timeline *timeline) {
    ag_quaternion *frames = AG_TAKE(memory, arena, ag_quaternion, ag_frame_count(timeline));
    for (size_t i = 0; frames && i < ag_frame_count(timeline); i++) frames[i] = value_at(keys, moment_of(timeline, i));
    *keys = (ag_joint_keys){timeline, frames, keys->kind};
}

/* ---- The root joint's keys ---- */

/* Either of `from` and `to` is NULL, for the rest pose. */
static void change_tracks_above(const ag_root_keys *root, ag_memory *memory, const ag_model *model,
                                const ag_joint_keys *frames, const ag_track_block *from, const ag_track_block *to) {
    ag_arena scratch = {0};
    const ancestry before = read_ancestry(root, memory, &scratch, model, from);
    const ancestry after = read_ancestry(root, memory, &scratch, model, to);
    if (!memory->failed) reparent(frames, before, after);
    if (!memory->failed && frames->kind == AG_TRACK_ROTATION)
        choose_signs(frames, model->joints[root->joint].mean_rotation);
    ag_arena_free(memory, &scratch);
}

void ag_add_motion_of_ancestors(ag_root_keys *keys, ag_memory *memory, ag_arena *arena, ag_rig *rig,
                                const ag_track_block *tracks) {
    ag_arena scratch = {0};
    const ancestry moved = read_ancestry(keys, memory, &scratch, rig->model, tracks);
    const ag_timeline *timeline = memory->failed ? NULL : merge_timelines(memory, &rig->arena, keys, moved);
    ag_arena_free(memory, &scratch);
    ag_joint_keys *const both[] = {&keys->translations, &keys->rotations};
    for (size_t i = 0; i < AG_COUNT(both) && !memory->failed; i++) {
        resample(both[i], memory, arena, timeline);
        if (both[i]->frames) change_tracks_above(keys, memory, rig->model, both[i], tracks, NULL);
    }
}

void ag_remove_motion_of_ancestors(const ag_root_keys *keys, ag_memory *memory, const ag_model *model,
                                   const ag_track_block *tracks, const ag_joint_keys *frames) {
    change_tracks_above(keys, memory, model, frames, NULL, tracks);
}
