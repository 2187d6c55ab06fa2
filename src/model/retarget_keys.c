/* Retargets an animation: a pose at each of its keys, and more where playing straight between two would stray. */
#include "base/sort.h"
#include "model/retarget.h"

/* How far a joint may stray half-way between keys: the dot product of rotations that are half a degree apart, and a
 * fraction of a leg's length. */
#define MIN_KEY_DOT 0.9999905
#define MAX_KEY_DISTANCE 0.002
/* Seconds. A longer gap is halved at least twice, since it may stray everywhere but in its middle. */
#define LONG_GAP 0.1F
/* A track that stays within this fraction of a leg's length is constant. */
#define CONSTANT_DISTANCE 1e-6

enum { HALVINGS_OF_A_LONG_GAP = 2, MOST_HALVINGS = 6 };
/* What posing a joint counts for against the budget. It is about what the joint then takes in the model. */
enum { BYTES_PER_POSED_JOINT = 2 };

/* A track that the body may get. */
typedef struct channel {
    ag_joint joint;
    ag_track_kind kind;
    double unit; /* a leg's length, in the units of its values */
} channel;

typedef struct key_time {
    float time;
    bool jumps;
} key_time;

/* A row holds one pose, with a value for each channel. */
typedef struct key_maker {
    ag_retargeter *retargeter;
    ag_combiner *job;
    ag_animation_source from;
    ag_quaternion whole_turn; /* of the hips about the up axis, from the animation's start to its end */
    ag_transform *transforms; /* of the library's joints */
    channel *channels;
    uint32_t channel_count;
    ag_quaternion *rows;  /* one for each halving, and then those at the two ends of a gap */
    ag_array times, keys; /* floats; `keys` has 4 for each channel at each time */
} key_maker;

static void list_channels(key_maker *maker) {
    const ag_retargeter *retargeter = maker->retargeter;
    const ag_survey *body = &retargeter->matches->body;
    for (ag_joint id = 0; id < body->count; id++) {
        const ag_joint_plan *plan = &retargeter->plans[id];
        const ag_joint parent = body->joints[id].parent;
        const double scale = parent == AG_NONE ? 1 : fabs(body->joints[parent].rest.scale.x);
        if (plan->rule != AG_TRANSLATION_RESTS)
            maker->channels[maker->channel_count++] =
                (channel){id, AG_TRACK_TRANSLATION, scale > 0 ? retargeter->stance.leg_length / scale : 0};
        if (retargeter->matches->of_body[id].source != AG_NONE || id == retargeter->shadow)
            maker->channels[maker->channel_count++] = (channel){id, AG_TRACK_ROTATION, 1};
        if (plan->takes_scale)
            maker->channels[maker->channel_count++] = (channel){id, AG_TRACK_SCALE, ag_length(plan->local.scale)};
    }
}

/* ---- Sampling ---- */

static void apply_track(key_maker *maker, const ag_track_source *track, double time, ag_jump_side side) {
    ag_transform *transform = &maker->transforms[track->target];
    float *part = track->kind == AG_TRACK_ROTATION ? transform->rotation
                  : track->kind == AG_TRACK_SCALE  ? transform->scale
                                                   : transform->translation;
    ag_store_key(part, track->kind, ag_joint_track_value(track, time, side));
    maker->retargeter->source_locals[track->target] = ag_placement_of(transform);
}

static void apply_constant_tracks(key_maker *maker) {
    const ag_model *library = maker->retargeter->matches->library.model;
    for (ag_joint id = 0; id < ag_joint_count(library); id++) {
        maker->transforms[id] = library->joints[id].rest;
        maker->retargeter->source_locals[id] = ag_placement_of(&maker->transforms[id]);
    }
    for (const ag_track_source *track = maker->from.tracks; track < maker->from.tracks + maker->from.track_count;
         track++)
        if (track->kind != AG_TRACK_CURVE && track->key_count == 1) apply_track(maker, track, 0, AG_AFTER_JUMP);
}

/* Time is bounded as memory is: one track with many keys poses the whole skeleton as often. */
static void count_work(const key_maker *maker) {
    const ag_matches *matches = maker->retargeter->matches;
    maker->job->joints_posed += matches->body.count + matches->library.count;
    if (maker->job->joints_posed * BYTES_PER_POSED_JOINT > maker->job->result.budget)
        ag_report_over_budget(maker->job->reporter, (size_t)maker->job->result.budget);
}

/* A shadow turns evenly, so that the sway of the hips does not steer the character. */
static ag_quaternion turn_so_far(const key_maker *maker, double time) {
    const double duration = maker->from.duration;
    return ag_slerp((ag_quaternion){.w = 1}, maker->whole_turn, duration > 0 ? ag_clamp(time / duration, 0, 1) : 0);
}

static void make_row(key_maker *maker, float time, ag_jump_side side, ag_quaternion *row) {
    count_work(maker);
    for (const ag_track_source *track = maker->from.tracks; track < maker->from.tracks + maker->from.track_count;
         track++)
        if (track->kind != AG_TRACK_CURVE && track->key_count > 1) apply_track(maker, track, time, side);
    if (maker->retargeter->shadow != AG_NONE) maker->retargeter->shadow_turn = turn_so_far(maker, time);
    ag_retarget_pose(maker->retargeter);
    for (uint32_t i = 0; i < maker->channel_count; i++)
        row[i] = ag_retargeted_value(maker->retargeter, maker->channels[i].joint, maker->channels[i].kind);
}

static void measure_whole_turn(key_maker *maker) {
    make_row(maker, 0, AG_AFTER_JUMP, maker->rows);
    const ag_vector start = ag_across_source_hips(maker->retargeter);
    make_row(maker, maker->from.duration, AG_AFTER_JUMP, maker->rows);
    maker->whole_turn = ag_twist(maker->retargeter->stance.up, start, ag_across_source_hips(maker->retargeter));
}

/* ---- Choosing the keys ---- */

static bool is_earlier_key(const void *a, const void *b) {
    const key_time *first = a, *second = b;
    return first->time != second->time ? first->time < second->time : first->jumps > second->jumps;
}

static void add_timeline(ag_memory *memory, ag_array *times, const ag_timeline *timeline) {
    for (uint32_t key = 0; key < timeline->count; key++) {
        const float time = timeline->times[key], gap = key ? time - timeline->times[key - 1] : 0;
        for (uint32_t third = 1; timeline->cubic && gap > 0 && third < AG_CUBIC_FRAMES_PER_KEY; third++)
            AG_PUSH(memory, times, (key_time){time - gap * (float)third / AG_CUBIC_FRAMES_PER_KEY, false});
        AG_PUSH(memory, times, (key_time){time, key && gap == 0});
    }
}

/* Sorted, with repeats. Of equal times, one that jumps comes first. */
static ag_array list_key_times(const key_maker *maker, ag_animation animation) {
    const ag_model *library = maker->retargeter->matches->library.model;
    const ag_timeline *last = NULL;
    ag_array times = {0};
    for (uint32_t i = 0; i < ag_track_block_count(library); i++) {
        const ag_track_block *block = &library->animations[animation].track_blocks[i];
        for (const ag_track_group *group = block->groups;
             group < block->groups + block->first_groups[AG_JOINT_TRACK_KINDS]; group++) {
            if (!group->timeline || group->timeline == last) continue;
            add_timeline(maker->job->reporter->memory, &times, group->timeline);
            last = group->timeline;
        }
    }
    if (!times.count) AG_PUSH(maker->job->reporter->memory, &times, (key_time){0, false});
    ag_sort(times.items, times.count, sizeof(key_time), is_earlier_key);
    return times;
}

static void keep_row(key_maker *maker, float time, const ag_quaternion *row) {
    ag_reporter *reporter = maker->job->reporter;
    const size_t floats = (size_t)maker->channel_count * 4;
    if (((uint64_t)maker->keys.count + floats) * sizeof(float) > maker->job->result.budget)
        ag_report_over_budget(reporter, (size_t)maker->job->result.budget);
    float *keys = ag_reporter_stopped(reporter) ? NULL : AG_APPEND(reporter->memory, &maker->keys, float, floats);
    if (!keys) return;
    for (size_t i = 0; i < maker->channel_count; i++) ag_store_quaternion(keys + 4 * i, row[i]);
    AG_PUSH(reporter->memory, &maker->times, time);
}

static bool strays(const key_maker *maker, const ag_quaternion *start, const ag_quaternion *middle,
                   const ag_quaternion *end) {
    for (uint32_t i = 0; i < maker->channel_count; i++) {
        const bool is_rotation = maker->channels[i].kind == AG_TRACK_ROTATION;
        const ag_quaternion sum = ag_quaternion_plus_scaled(
            start[i], end[i], is_rotation && ag_quaternion_dot(start[i], end[i]) < 0 ? -1 : 1);
        if (is_rotation
                ? fabs(ag_quaternion_dot(ag_normalized(sum), middle[i])) < MIN_KEY_DOT
                : ag_distance(ag_scaled(sum.xyz, 0.5), middle[i].xyz) >
                      ag_max(MAX_KEY_DISTANCE * maker->channels[i].unit, CONSTANT_DISTANCE * ag_length(sum.xyz)))
            return true;
    }
    return false;
}

typedef struct timed_row {
    float time;
    ag_quaternion *values;
} timed_row;

// NOLINTNEXTLINE(misc-no-recursion): at most MOST_HALVINGS deep
static void fill_gap(key_maker *maker, timed_row start, timed_row end, uint32_t halvings) {
    const timed_row middle = {start.time + (end.time - start.time) / 2,
                              maker->rows + (size_t)halvings * maker->channel_count};
    if (halvings == MOST_HALVINGS || middle.time <= start.time || middle.time >= end.time) return;
    make_row(maker, middle.time, AG_AFTER_JUMP, middle.values);
    const bool is_long = halvings < HALVINGS_OF_A_LONG_GAP && end.time - start.time > LONG_GAP;
    if (!is_long && !strays(maker, start.values, middle.values, end.values)) return;
    fill_gap(maker, start, middle, halvings + 1);
    keep_row(maker, middle.time, middle.values);
    fill_gap(maker, middle, end, halvings + 1);
}

static void make_keys(key_maker *maker, const key_time *times, uint32_t count) {
    ag_quaternion *ends = maker->rows + (size_t)MOST_HALVINGS * maker->channel_count;
    timed_row last = {0, ends}, next = {0, ends + maker->channel_count};
    for (uint32_t i = 0; i < count && !ag_combiner_stopped(maker->job); i++) {
        if (i && times[i].time == last.time) continue;
        next.time = times[i].time;
        make_row(maker, next.time, AG_BEFORE_JUMP, next.values);
        if (i) fill_gap(maker, last, next, 0);
        keep_row(maker, next.time, next.values);
        if (times[i].jumps) {
            make_row(maker, next.time, AG_AFTER_JUMP, next.values);
            keep_row(maker, next.time, next.values);
        }
        const timed_row spare = last;
        last = next;
        next = spare;
    }
}

/* ---- From rows to tracks ---- */

static ag_quaternion kept_value(const key_maker *maker, uint32_t key, uint32_t index) {
    return ag_quaternion_of(AG_ITEMS(maker->keys, float) + ((size_t)key * maker->channel_count + index) * 4);
}

static bool is_about_equal(const channel *of, ag_quaternion a, ag_quaternion b) {
    if (of->kind == AG_TRACK_ROTATION) return ag_is_same_rotation(a, b);
    return ag_distance(a.xyz, b.xyz) <= CONSTANT_DISTANCE * ag_max(of->unit, ag_length(a.xyz));
}

static bool is_constant_channel(const key_maker *maker, uint32_t index) {
    for (uint32_t key = 1; key < maker->times.count; key++)
        if (!is_about_equal(&maker->channels[index], kept_value(maker, 0, index), kept_value(maker, key, index)))
            return false;
    return true;
}

/* For each of the library's joints and each kind: how many of the joint and its ancestors have such a track. */
static const uint32_t *count_tracks_above(const key_maker *maker) {
    const ag_survey *library = &maker->retargeter->matches->library;
    uint32_t *counts = AG_POOL_TAKE(&maker->job->per_animation, uint32_t, library->count * AG_JOINT_TRACK_KINDS);
    if (!counts) return NULL;
    for (const ag_track_source *track = maker->from.tracks; track < maker->from.tracks + maker->from.track_count;
         track++)
        if (track->kind != AG_TRACK_CURVE && !ag_is_filler(track))
            counts[track->target * AG_JOINT_TRACK_KINDS + track->kind] = 1;
    for (const ag_joint_link *link = library->model->links; link < library->model->links + library->count; link++)
        for (uint32_t kind = 0; link->parent != AG_NONE && kind < AG_JOINT_TRACK_KINDS; kind++)
            counts[link->joint * AG_JOINT_TRACK_KINDS + kind] += counts[link->parent * AG_JOINT_TRACK_KINDS + kind];
    return counts;
}

/* Whether the library has a track for the channel's source, or for a joint above it that the body lacks. */
static bool has_source_track(const ag_retargeter *retargeter, const uint32_t *counts, const channel *of) {
    const ag_matches *matches = retargeter->matches;
    const ag_body_match *match = &matches->of_body[of->joint];
    if (of->joint == retargeter->shadow)
        return counts[matches->library.roles[AG_ROLE_HIPS] * AG_JOINT_TRACK_KINDS + of->kind] > 0;
    if (match->source == AG_NONE) return false;
    ag_joint above = match->above == AG_NONE ? AG_NONE : matches->of_body[match->above].source;
    if (above != AG_NONE && !ag_is_below(&matches->library, match->source, above))
        above = matches->library.joints[match->source].parent;
    return counts[match->source * AG_JOINT_TRACK_KINDS + of->kind] >
           (above == AG_NONE ? 0 : counts[above * AG_JOINT_TRACK_KINDS + of->kind]);
}

static void add_keyed_track(const key_maker *maker, uint32_t index, const float *times, ag_track_list *list) {
    const channel *of = &maker->channels[index];
    const size_t width = ag_joint_track_width(of->kind);
    float *values = AG_POOL_TAKE(&maker->job->result, float, (uint64_t)maker->times.count *width);
    if (!values) return;
    for (uint32_t key = 0; key < maker->times.count; key++)
        ag_store_key(values + key * width, of->kind, kept_value(maker, key, index));
    list->tracks[list->count++] = (ag_track_source){
        .times = times, .values = values, .key_count = maker->times.count, .target = of->joint, .kind = of->kind};
}

/* What the library leaves without a track is left so here too, so that lower layers still show through. */
static void add_tracks(const key_maker *maker, ag_track_list *list) {
    const ag_matches *matches = maker->retargeter->matches;
    const uint32_t *counts = count_tracks_above(maker);
    float *times = AG_POOL_TAKE(&maker->job->result, float, maker->times.count);
    if (!counts || !times || !maker->times.items) return;
    memcpy(times, maker->times.items, maker->times.count * sizeof *times);
    for (uint32_t i = 0; i < maker->channel_count; i++) {
        const channel *of = &maker->channels[i];
        const ag_quaternion first = kept_value(maker, 0, i),
                            rest = ag_transform_part(&matches->body.model->joints[of->joint].rest, of->kind);
        const bool has_track = has_source_track(maker->retargeter, counts, of);
        if (!is_constant_channel(maker, i))
            add_keyed_track(maker, i, times, list);
        else if (has_track || !is_about_equal(of, first, rest))
            ag_add_constant_track(&maker->job->result, list, of->joint, of->kind, first, !has_track);
    }
}

void ag_retarget_animation(ag_retargeter *retargeter, ag_animation animation, ag_track_list *list) {
    const ag_matches *matches = retargeter->matches;
    ag_pool *pool = &matches->job->per_animation;
    key_maker maker = {.retargeter = retargeter,
                       .job = matches->job,
                       .from = ag_unpack_animation(pool, matches->library.model, animation),
                       .whole_turn.w = 1};
    maker.transforms = AG_POOL_TAKE(pool, ag_transform, matches->library.count);
    maker.channels = AG_POOL_TAKE(pool, channel, matches->body.count * AG_JOINT_TRACK_KINDS);
    if (ag_combiner_stopped(maker.job)) return;
    list_channels(&maker);
    maker.rows = AG_POOL_TAKE(pool, ag_quaternion, (uint64_t)maker.channel_count * (MOST_HALVINGS + 2));
    if (!maker.rows || !maker.channel_count) return;
    apply_constant_tracks(&maker);
    if (retargeter->shadow != AG_NONE) measure_whole_turn(&maker);
    ag_array times = list_key_times(&maker, animation);
    make_keys(&maker, times.items, times.count);
    add_tracks(&maker, list);
    ag_array_free(maker.job->reporter->memory, &times);
    ag_array_free(maker.job->reporter->memory, &maker.times);
    ag_array_free(maker.job->reporter->memory, &maker.keys);
}
