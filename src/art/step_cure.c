/* Words the cure for a blend whose clips are out of step. That is a set of markers, wherever markers can do it. */
#include "art/steps.h"
#include "base/sort.h"
#include "json/write.h"

static const char *const foot_markers[] = {"left", "right"};

/* The first motion of the choice that plays the same clip as this one. */
static uint32_t first_use_of_clip(const ag_step_search *search, uint32_t motion) {
    const ag_clip clip = ag_clip_in_blend(search, motion).motion->sample.clip;
    uint32_t first = 0;
    while (!ag_clip_in_blend(search, first).motion || ag_clip_in_blend(search, first).motion->sample.clip != clip)
        first++;
    search->checker->steps += first;
    return first;
}

/* A clip's markers cannot suit it both as it is and mirrored or reversed. Returns a motion with such a clip, or
 * AG_NONE. */
static uint32_t find_clip_of_two_ways(const ag_step_search *search) {
    for (uint32_t i = 0; i < search->choice->motions.count; i++) {
        const ag_motion_def *motion = ag_clip_in_blend(search, i).motion;
        if (ag_has_gait(search, i) && search->ways[motion->sample.clip] != ag_way_of(motion)) return i;
    }
    return AG_NONE;
}

/* The clip's own seconds at a position of the node, to a millisecond. A loop's end counts as its start. */
static double clip_time_at(const ag_step_search *search, uint32_t motion, double position) {
    enum { MILLISECONDS = 1000 };
    const ag_played_clip clip = ag_clip_in_blend(search, motion);
    const double exact = ag_time_at_phase(clip, ag_phase_at_position(search->checker, clip, position));
    const double time = floor(exact * MILLISECONDS + 0.5) / MILLISECONDS;
    return time > 0 && time < ag_graph_clips(search->checker->graph)[clip.motion->sample.clip].duration ? time : 0;
}

typedef struct foot_marker {
    double time;
    uint32_t side;
} foot_marker;

static bool marker_before(const void *a, const void *b) {
    return ((const foot_marker *)a)->time < ((const foot_marker *)b)->time;
}

static void write_clip_key(const char *name, ag_text *text) {
    bool is_word = ag_is_letter(*name);
    for (const char *at = name; *at; at++) is_word &= ag_is_letter(*at) || ag_is_digit(*at) || *at == '_';
    if (is_word)
        ag_text_add(text, name);
    else
        ag_json_write_string(text, name);
}

static void write_markers_of(const ag_step_search *search, uint32_t motion, ag_text *text) {
    const ag_gait *gait = &search->gaits[motion];
    foot_marker markers[2 * AG_MOST_STRIDES];
    const uint32_t count = 2 * gait->strides;
    for (uint32_t i = 0; i < count; i++)
        markers[i] = (foot_marker){clip_time_at(search, motion, gait->stances[i % 2][i / 2].landing), i % 2};
    ag_sort(markers, count, sizeof *markers, marker_before);
    write_clip_key(ag_name_of_clip(search->checker, ag_clip_in_blend(search, motion)), text);
    ag_text_add(text, ": { markers: [");
    for (uint32_t i = 0; i < count; i++)
        ag_text_printf(text, "%s{ time: %s, name: '%s' }", i ? ", " : "", ag_format_double(markers[i].time).text,
                       foot_markers[markers[i].side]);
    ag_text_add(text, "] }");
}

static bool has_markers(const ag_step_search *search, uint32_t motion) {
    const ag_played_clip clip = ag_clip_in_blend(search, motion);
    return clip.motion && ag_detail_of(search->checker, clip.motion)->markers.count;
}

/* A clip without a gait loses its markers, since the node would ignore all if those did not fit. */
static void write_markers(const ag_step_search *search, ag_text *text) {
    bool has_offsets = false;
    for (uint32_t i = 0; i < search->choice->motions.count; i++)
        has_offsets |= ag_has_gait(search, i) &&
                       ag_detail_of(search->checker, ag_clip_in_blend(search, i).motion)->cycle_offset != 0;
    if (has_offsets) ag_text_add(text, "remove each 'cycleOffset', and ");
    const char *separator = "put these in 'clips': ";
    for (uint32_t i = 0; i < search->choice->motions.count; i++) {
        if ((!ag_has_gait(search, i) && !has_markers(search, i)) || first_use_of_clip(search, i) != i) continue;
        ag_text_add(text, separator);
        write_markers_of(search, i, text);
        separator = ", ";
    }
}

/* The share of a stride by which the right foot lands later than half-way. */
static double limp_of(const ag_gait *gait) {
    return ag_nearest_shift((gait->stances[1][0].landing - gait->stances[0][0].landing) * gait->strides - 0.5);
}

/* The phase of an unmarked clip at which a stride starts, by the mean of its two feet. */
static double phase_of_stride(const ag_step_search *search, uint32_t motion) {
    const ag_gait *gait = &search->gaits[motion];
    const double start = gait->stances[0][0].landing + limp_of(gait) / gait->strides / 2;
    return ag_phase_at_position(search->checker, ag_clip_in_blend(search, motion), start);
}

/* An offset has no effect on a clip with markers, and moves both feet alike. */
static bool offsets_would_do(const ag_step_search *search) {
    double least = 1, most = -1;
    for (uint32_t i = 0; i < search->choice->motions.count; i++) {
        if (!ag_has_gait(search, i)) continue;
        if (has_markers(search, i)) return false;
        least = ag_min(least, limp_of(&search->gaits[i]));
        most = ag_max(most, limp_of(&search->gaits[i]));
    }
    return most - least < AG_FINE_LAG;
}

static void write_offsets(const ag_step_search *search, uint32_t leader, ag_text *text) {
    enum { HUNDREDTHS = 100 };
    ag_text_add(text, "give each motion its 'cycleOffset'");
    const char *separator = ": ";
    for (uint32_t i = 0; i < search->choice->motions.count; i++) {
        if (!ag_has_gait(search, i)) continue;
        const ag_played_clip clip = ag_clip_in_blend(search, i);
        const double offset = ag_fraction(phase_of_stride(search, i) - phase_of_stride(search, leader));
        ag_text_printf(text, "%s%s for '%s'%s%s", separator,
                       ag_format_double(fmod(floor(offset * HUNDREDTHS + 0.5), HUNDREDTHS) / HUNDREDTHS).text,
                       ag_name_of_clip(search->checker, clip), clip.motion->sample.mirror ? " mirrored" : "",
                       ag_is_reversed(clip.motion) ? " backwards" : "");
        separator = ", ";
    }
}

/* Markers cannot match clips that have different numbers of strides. */
static void write_stride(const ag_step_search *search, uint32_t motion, ag_text *text) {
    const ag_gait *gait = &search->gaits[motion];
    const double duration =
        ag_graph_clips(search->checker->graph)[ag_clip_in_blend(search, motion).motion->sample.clip].duration;
    ag_text_printf(text, "'%s' has %u strides, so play a part of it that has one, with 'end: %s'",
                   ag_name_of_clip(search->checker, ag_clip_in_blend(search, motion)), (unsigned)gait->strides,
                   ag_format_digits(duration / gait->strides, 4).text);
}

void ag_write_step_cure(const ag_step_search *search, ag_text *text) {
    uint32_t fewest = search->steppers[0], most = fewest;
    for (uint32_t i = 0; i < search->choice->motions.count; i++) {
        if (ag_has_gait(search, i) && search->gaits[i].strides < search->gaits[fewest].strides) fewest = i;
        if (search->gaits[i].strides > search->gaits[most].strides) most = i;
    }
    const uint32_t shared = find_clip_of_two_ways(search);
    if (fewest != most)
        write_stride(search, most, text);
    else if (shared == AG_NONE)
        write_markers(search, text);
    else if (offsets_would_do(search))
        write_offsets(search, most, text);
    else
        ag_text_printf(text,
                       "markers cannot suit '%s' both as it is and mirrored or backwards, so give each way a clip of "
                       "its own, with 'animation'",
                       ag_name_of_clip(search->checker, ag_clip_in_blend(search, shared)));
}
