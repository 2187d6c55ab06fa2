/* Makes animations from others: a stretch of one, played once or there and back. */
#include "base/suggest.h"
#include "model/combiner.h"

/* Seconds by which `start` and `end` may pass the animation's end, since tools show its length rounded. */
#define LENGTH_TOLERANCE 0.005F

/* One track while it is cut. The new one is linear or a spline, and a step becomes two keys at one time. */
typedef struct track_cut {
    const ag_track_source *from;
    uint32_t width;
    size_t floats; /* in a key */
    double start, end;
    float *times, *values;
    uint32_t count;
} track_cut;

static bool is_spline(const track_cut *cut) { return cut->from->interpolation == AG_INTERPOLATION_CUBIC_SPLINE; }

/* Per second, just before or just after `time`. */
static double spline_slope(const track_cut *cut, double time, ag_jump_side side, uint32_t part) {
    const ag_track_source *track = cut->from;
    const uint32_t passed = ag_count_keys_passed(track->times, track->key_count, time, side);
    if (!passed || passed == track->key_count) return 0;
    const float *from = ag_key_value(track, cut->width, passed - 1), *to = ag_key_value(track, cut->width, passed);
    const double start = track->times[passed - 1], seconds = (double)track->times[passed] - start;
    const double t = (time - start) / seconds, rise = (double)to[part] - (double)from[part];
    const double out = from[cut->width + part], in = (to - cut->width)[part];
    return rise / seconds * 6 * t * (1 - t) + out * (1 - t) * (1 - 3 * t) + in * t * (3 * t - 2);
}

/* Writes the key after the last one, without counting it. Returns its value. */
static const float *write_key(track_cut *cut, double time, ag_jump_side side) {
    float *key = cut->values + cut->count * cut->floats, *value = is_spline(cut) ? key + cut->width : key;
    cut->times[cut->count] = (float)(time - cut->start);
    if (cut->from->kind == AG_TRACK_CURVE) {
        const ag_key_pair keys = ag_find_keys(cut->from, cut->width, time, side);
        for (uint32_t i = 0; i < cut->width; i++) value[i] = (float)ag_interpolate_part(&keys, i);
    } else {
        ag_store_key(value, cut->from->kind, ag_joint_track_value(cut->from, time, side));
    }
    for (uint32_t i = 0; is_spline(cut) && i < cut->width; i++) {
        key[i] = (float)spline_slope(cut, time, AG_BEFORE_JUMP, i);
        value[cut->width + i] = (float)spline_slope(cut, time, AG_AFTER_JUMP, i);
    }
    return value;
}

static void add_keys_at(track_cut *cut, double time) {
    const float *before = write_key(cut, time, cut->count ? AG_BEFORE_JUMP : AG_AFTER_JUMP);
    cut->count++;
    if (memcmp(before, write_key(cut, time, AG_AFTER_JUMP), cut->width * sizeof(float)) != 0) cut->count++;
}

/* Appends the keys in reverse. A spline's tangents then change places and signs. */
static void add_way_back(track_cut *cut) {
    const double turn = cut->times[cut->count - 1];
    for (uint32_t key = cut->count; key--; cut->count++) {
        const float *from = cut->values + key * cut->floats;
        float *to = memcpy(cut->values + cut->count * cut->floats, from, cut->floats * sizeof(float));
        cut->times[cut->count] = (float)(2 * turn - (double)cut->times[key]);
        for (uint32_t i = 0; is_spline(cut) && i < cut->width; i++) {
            to[i] = -from[2 * cut->width + i];
            to[2 * cut->width + i] = -from[i];
        }
    }
}

static ag_track_source cut_track(ag_combiner *job, const ag_track_source *from, const ag_derived_animation *derived) {
    if (from->key_count == 1 && from->times[0] <= 0) return *from;
    const uint32_t width = from->kind != AG_TRACK_CURVE ? ag_joint_track_width(from->kind)
                           : from->part_count           ? from->part_count
                                                        : job->body->curves[from->target].width;
    track_cut cut = {.from = from,
                     .width = width,
                     .floats = ag_floats_per_key(from, width),
                     .start = derived->start,
                     .end = derived->end};
    const uint32_t first = ag_count_keys_passed(from->times, from->key_count, cut.start, AG_AFTER_JUMP),
                   last = ag_count_keys_passed(from->times, from->key_count, cut.end, AG_BEFORE_JUMP);
    const uint64_t times = 2 + (uint64_t)(last > first ? last - first : 0), room = times * (derived->ping_pong ? 4 : 2);
    cut.times = AG_POOL_TAKE(&job->result, float, room);
    cut.values = AG_POOL_TAKE(&job->result, float, room *cut.floats);
    if (!cut.times || !cut.values) return *from;
    add_keys_at(&cut, cut.start);
    for (uint32_t key = first; key < last; key++)
        if (key == first || from->times[key] != from->times[key - 1]) add_keys_at(&cut, from->times[key]);
    if (cut.end > cut.start) add_keys_at(&cut, cut.end);
    if (derived->ping_pong) add_way_back(&cut);
    ag_track_source track = *from;
    track.times = cut.times;
    track.values = cut.values;
    track.key_count = cut.count;
    if (!is_spline(&cut)) track.interpolation = AG_INTERPOLATION_LINEAR;
    return track;
}

static ag_animation_source cut_animation(ag_combiner *job, const ag_animation_source *from,
                                         const ag_derived_animation *derived) {
    ag_track_source *tracks = AG_POOL_TAKE(&job->result, ag_track_source, from->track_count);
    for (uint32_t i = 0; tracks && i < from->track_count; i++) tracks[i] = cut_track(job, &from->tracks[i], derived);
    const float length = derived->end - derived->start;
    return (ag_animation_source){derived->name, tracks, from->track_count, derived->ping_pong ? 2 * length : length};
}

static const ag_animation_source *find_original(ag_combiner *job, uint32_t item) {
    const ag_derived_animation *derived = &job->combination->derived[item];
    const ag_animation_source *animations = job->animations.items;
    const uint32_t index = ag_names_find(&job->names, 0, derived->animation);
    if (index != AG_NONE) return &animations[index];
    ag_suggestion suggestion = {.wanted = derived->animation};
    for (uint32_t i = 0; ag_should_suggest(job->reporter) && i < job->animations.count; i++)
        ag_suggest(&suggestion, animations[i].name);
    ag_diagnose_subject(job, AG_CODE_UNKNOWN_CLIP, (ag_subject){AG_SUBJECT_DERIVED, item, 0},
                        "there is no animation '%s' to make '%s' from%s", derived->animation, derived->name,
                        suggestion.text);
    return NULL;
}

static bool check_time(ag_combiner *job, ag_subject subject, float time, const ag_animation_source *original) {
    if (time >= 0 && time <= original->duration + LENGTH_TOLERANCE) return true;
    ag_diagnose_subject(job, AG_CODE_OUT_OF_RANGE, subject,
                        "the %s of '%s' must be from 0 to %s, the seconds that the animation '%s' lasts",
                        subject.kind == AG_SUBJECT_START ? "start" : "end",
                        job->combination->derived[subject.item].name, ag_format_digits(original->duration, 4).text,
                        original->name);
    return false;
}

/* Leaves `start` and `end` within the original. */
static bool settle_times(ag_combiner *job, uint32_t item, const ag_animation_source *original,
                         ag_derived_animation *derived) {
    const ag_subject start = {AG_SUBJECT_START, item, 0}, end = {AG_SUBJECT_END, item, 0};
    if (!check_time(job, start, derived->start, original)) return false;
    if (derived->has_end && !check_time(job, end, derived->end, original)) return false;
    if (derived->has_end && derived->end < derived->start) {
        ag_diagnose_subject(job, AG_CODE_OUT_OF_RANGE, end, "the end of '%s' is before its start", derived->name);
        return false;
    }
    derived->start = ag_min_float(derived->start, original->duration);
    derived->end = derived->has_end ? ag_min_float(derived->end, original->duration) : original->duration;
    return true;
}

static bool check_names(ag_combiner *job, uint32_t item) {
    enum { DERIVED_NAMES = 1 };
    const ag_derived_animation *derived = &job->combination->derived[item];
    const ag_subject subject = {AG_SUBJECT_DERIVED, item, 0};
    if (!derived->name || !*derived->name || !derived->animation) {
        ag_diagnose_subject(job, AG_CODE_BAD_OPTION, subject, "derived[%u] needs a name and an animation",
                            (unsigned)item);
        return false;
    }
    if (ag_names_claim(job->reporter->memory, &job->names, DERIVED_NAMES, derived->name, item)) return true;
    ag_diagnose_subject(job, AG_CODE_DUPLICATE_ANIMATION, subject, "two derived animations are called '%s'",
                        derived->name);
    return false;
}

typedef struct made_animation {
    ag_animation_source source;
    ag_accuracy accuracy; /* of its original */
} made_animation;

static void add_or_replace(ag_combiner *job, const made_animation *made) {
    const uint32_t replaced = ag_names_find(&job->names, 0, made->source.name);
    if (replaced == AG_NONE) {
        AG_PUSH(job->reporter->memory, &job->animations, made->source);
        AG_PUSH(job->reporter->memory, &job->accuracies, made->accuracy);
    } else {
        AG_ITEMS(job->animations, ag_animation_source)[replaced] = made->source;
        AG_ITEMS(job->accuracies, ag_accuracy)[replaced] = made->accuracy;
    }
}

/* All are made before any is added, since one may replace the original of another. */
void ag_derive_animations(ag_combiner *job) {
    const uint32_t count = job->combination->derived_count;
    made_animation *made = AG_POOL_TAKE(&job->result, made_animation, count);
    for (uint32_t item = 0; made && item < count && !ag_combiner_stopped(job); item++) {
        ag_derived_animation derived = job->combination->derived[item];
        const ag_animation_source *original = check_names(job, item) ? find_original(job, item) : NULL;
        if (!original || !settle_times(job, item, original, &derived)) continue;
        const ptrdiff_t index = original - AG_ITEMS(job->animations, ag_animation_source);
        made[item] =
            (made_animation){cut_animation(job, original, &derived), AG_ITEMS(job->accuracies, ag_accuracy)[index]};
    }
    for (uint32_t item = 0; made && item < count && !job->reporter->errors && !ag_combiner_stopped(job); item++)
        add_or_replace(job, &made[item]);
}
