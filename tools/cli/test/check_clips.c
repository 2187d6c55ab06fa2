/* Checks and rewrites the expectations that give a number for each clip: `weights`, `times` and `frames`. */
#include "expectation_kinds.h"

#include <math.h>

typedef struct clip_total {
    clip_summary summary;
    uint32_t check; /* the number of the check that it was summed for, which saves clearing the array */
    bool is_listed; /* in the value that is being checked */
} clip_total;

static clip_total *total_of(const step_checker *checker, ag_clip clip) {
    clip_total *total = &AG_ITEMS(checker->clips, clip_total)[clip];
    if (total->check != checker->checks) *total = (clip_total){.check = checker->checks};
    return total;
}

static clip_total *total_of_member(const step_checker *checker, const cJSON *member) {
    return total_of(checker, ag_find_clip(checker->file->graph, member->string));
}

/* Sums a layer's samples by clip in one pass, as there may be thousands of both. Returns false if memory runs out. */
static bool sum_clips(step_checker *checker, ag_layer layer, const cJSON *listed) {
    if (!checker->clips.items &&
        !AG_APPEND(console_memory(), &checker->clips, clip_total, ag_clip_count(checker->file->graph)))
        return false;
    size_t count, of_all_layers;
    ag_samples(checker->player.output, 0, &of_all_layers);
    checker->player.cost += of_all_layers;
    for (const ag_sample *sample = player_samples(&checker->player, layer, &count); count--; sample++)
        add_to_summary(&total_of(checker, sample->clip)->summary, sample);
    for (const cJSON *member = listed->child; member; member = member->next)
        total_of_member(checker, member)->is_listed = true;
    return true;
}

static bool has_clip(const ag_instance *instance, ag_node node, ag_clip clip) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_motion_info motion;
    for (uint32_t i = 0; ag_describe_motion(graph, node, i, &motion) == AG_OK; i++)
        if (ag_variant_clip(graph, ag_get_variant(instance), motion.clip) == clip) return true;
    return false;
}

/* Returns the goal of a failure: for a clip that is not playing, the only node that has it. */
static ag_node node_to_play(const step_checker *checker, ag_layer layer, const cJSON *member) {
    const ag_clip clip = ag_find_clip(checker->file->graph, member->string);
    return total_of(checker, clip)->summary.first ? AG_NONE : only_node_with(checker, layer, has_clip, clip);
}

/* One of the three numbers. A clip that is not playing has only a weight. */
typedef struct clip_number {
    const char *noun;
    /* Returns NaN if the clip has no such number. */
    double (*actual)(const step_checker *checker, const clip_summary *clip);
    bool (*is_as_expected)(const step_checker *checker, const expectation *expected, const cJSON *member,
                           const clip_summary *clip);
} clip_number;

static double weight_of(const step_checker *checker, const clip_summary *clip) {
    (void)checker;
    return (float)clip->weight;
}

static bool has_weight(const step_checker *checker, const expectation *expected, const cJSON *member,
                       const clip_summary *clip) {
    return is_near(expected, member, weight_of(checker, clip));
}

static double time_of(const step_checker *checker, const clip_summary *clip) {
    (void)checker;
    return clip->heaviest->time;
}

/* In a looping clip the end equals the start, but a time outside the clip is still wrong. */
static bool has_time(const step_checker *checker, const expectation *expected, const cJSON *member,
                     const clip_summary *clip) {
    ag_clip_info info = {0};
    ag_describe_clip(checker->file->graph, clip->heaviest->clip, &info);
    const double wanted = member->valuedouble, tolerance = expected->tolerance;
    const double apart = float_distance(wanted, clip->heaviest->time);
    const bool is_in_loop =
        info.loop && !clip->heaviest->once && wanted >= -tolerance && (float)wanted <= info.duration + tolerance;
    return apart <= tolerance || (is_in_loop && fabs(info.duration - apart) <= tolerance);
}

static double frame_of(const step_checker *checker, const clip_summary *clip) {
    ag_sprite sprite;
    return ag_sample_sprite(checker->player.instance, clip->heaviest, &sprite) == AG_OK ? (double)sprite.frame
                                                                                        : (double)NAN;
}

static bool has_frame(const step_checker *checker, const expectation *expected, const cJSON *member,
                      const clip_summary *clip) {
    (void)expected;
    return frame_of(checker, clip) == member->valuedouble;
}

static const clip_number weights = {"weight", weight_of, has_weight}, times = {"time", time_of, has_time},
                         frames = {"frame", frame_of, has_frame};

/* A clip that is not playing has a weight of 0, but no time and no frame. */
static bool is_as_listed(const step_checker *checker, const expectation *expected, const cJSON *member,
                         const clip_number *number) {
    const clip_summary *clip = &total_of_member(checker, member)->summary;
    if (!clip->first) return number == &weights && is_near(expected, member, 0);
    return number->is_as_expected(checker, expected, member, clip);
}

/* For a clip that is not playing, says so if the variant is the cause: it replaces the clip, or another one plays it.
 */
static void add_variant_remark(ag_text *text, const step_checker *checker, ag_layer layer, ag_clip clip) {
    const ag_graph *graph = checker->file->graph;
    const ag_variant current = ag_get_variant(checker->player.instance);
    const ag_clip replacement = ag_variant_clip(graph, current, clip);
    if (replacement != clip) {
        ag_text_printf(text, "; the variant '%s' plays '%s' in its place", ag_variant_name(graph, current),
                       ag_clip_name(graph, replacement));
        return;
    }
    size_t count;
    const ag_sample *samples = player_samples(&checker->player, layer, &count);
    for (ag_variant other = 0; count && checker->failures < MOST_FAILURES_SHOWN && other < ag_variant_count(graph);
         other++) {
        for (size_t i = 0; other != current && i < count; i++) {
            if (ag_variant_clip(graph, other, samples[i].clip) != clip) continue;
            ag_text_printf(text, "; it replaces '%s' in the variant '%s', which is not the current one",
                           ag_clip_name(graph, samples[i].clip), ag_variant_name(graph, other));
            return;
        }
    }
}

static void report_member(step_checker *checker, const expectation *expected, const cJSON *member,
                          const clip_number *number) {
    const clip_summary *clip = &total_of_member(checker, member)->summary;
    ag_text actual = console_text();
    if (!clip->first && number != &weights)
        ag_text_add(&actual, "but the clip is not playing");
    else if (number == &frames)
        ag_text_printf(&actual, "got %s (at %s s of the clip)", ag_format_double(frame_of(checker, clip)).text,
                       ag_format_float(clip->heaviest->time).text);
    else
        ag_text_printf(&actual, "got %s (tolerance %s)", ag_format_float((float)number->actual(checker, clip)).text,
                       ag_format_double(expected->tolerance).text);
    if (!clip->first)
        add_variant_remark(&actual, checker, expected->layer, ag_find_clip(checker->file->graph, member->string));
    check_failed(checker, expected, member, node_to_play(checker, expected->layer, member),
                 "%s of '%s': expected %s, %s", number->noun, member->string,
                 ag_format_double(member->valuedouble).text, ag_text_string(&actual));
    ag_text_free(&actual);
}

/* Returns false if memory runs out. */
static bool check_listed(step_checker *checker, const expectation *expected, const cJSON *value,
                         const clip_number *number) {
    if (!sum_clips(checker, expected->layer, value)) return false;
    for (const cJSON *member = value->child; member; member = member->next)
        if (!is_as_listed(checker, expected, member, number)) report_member(checker, expected, member, number);
    return true;
}

/* Returns the layer's next clip, from the sample `*next` on, that is not listed and weighs more than the tolerance.
 * Returns NULL at the end. */
static const clip_summary *next_unlisted(const step_checker *checker, const expectation *expected,
                                         const ag_sample **next, const ag_sample *end) {
    while (*next < end) {
        const ag_sample *sample = (*next)++;
        const clip_total *total = total_of(checker, sample->clip);
        if (!total->is_listed && total->summary.first == sample && !(total->summary.weight <= expected->tolerance))
            return &total->summary;
    }
    return NULL;
}

static void check_weights(step_checker *checker, const expectation *expected, const cJSON *value) {
    if (!check_listed(checker, expected, value, &weights)) return;
    size_t count;
    const ag_sample *next = player_samples(&checker->player, expected->layer, &count), *end = next + count;
    for (const clip_summary *clip; (clip = next_unlisted(checker, expected, &next, end));)
        check_failed(checker, expected, value, AG_NONE, "weight of '%s': expected 0 as it is not listed, got %s",
                     ag_clip_name(checker->file->graph, clip->first->clip), ag_format_float((float)clip->weight).text);
}

static void check_times(step_checker *checker, const expectation *expected, const cJSON *value) {
    check_listed(checker, expected, value, &times);
}

static void check_frames(step_checker *checker, const expectation *expected, const cJSON *value) {
    check_listed(checker, expected, value, &frames);
}

static ag_number_text format_number(const clip_number *number, double actual, const expectation *expected) {
    return number == &frames ? ag_format_double(actual) : format_within(actual, expected->tolerance);
}

static void add_unlisted(const step_checker *checker, const expectation *expected, const clip_number *number,
                         value_edit *edit) {
    size_t count;
    const ag_sample *next = player_samples(&checker->player, expected->layer, &count), *end = next + count;
    for (const clip_summary *clip; (clip = next_unlisted(checker, expected, &next, end));) {
        const double actual = number->actual(checker, clip);
        if (!isnan(actual))
            edit_add_member(edit, ag_clip_name(checker->file->graph, clip->first->clip),
                            format_number(number, actual, expected).text);
    }
}

/* A clip that no longer plays gives way to those that do, so that the expectation still says something. */
static void rewrite_clips(const step_checker *checker, const expectation *expected, const cJSON *value,
                          const clip_number *number, value_edit *edit) {
    bool has_lost_clip = false;
    edit_open(edit);
    for (const cJSON *member = value->child; member; member = member->next) {
        const clip_summary *clip = &total_of_member(checker, member)->summary;
        const bool is_wrong = !is_as_listed(checker, expected, member, number), is_lost = is_wrong && !clip->first;
        if (is_wrong && !is_lost)
            edit_replace(edit, member, format_number(number, number->actual(checker, clip), expected).text);
        (is_lost ? edit_remove : edit_keep)(edit, member);
        has_lost_clip |= is_lost;
    }
    if (has_lost_clip || number == &weights) add_unlisted(checker, expected, number, edit);
    edit_close(edit);
}

static void rewrite_weights(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    rewrite_clips(checker, expected, value, &weights, edit);
}

static void rewrite_times(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    rewrite_clips(checker, expected, value, &times, edit);
}

static void rewrite_frames(step_checker *checker, const expectation *expected, const cJSON *value, value_edit *edit) {
    rewrite_clips(checker, expected, value, &frames, edit);
}

const expectation_kind weights_kind = {EXPECT_WEIGHTS, check_weights, rewrite_weights};
const expectation_kind times_kind = {EXPECT_TIMES, check_times, rewrite_times};
const expectation_kind frames_kind = {EXPECT_FRAMES, check_frames, rewrite_frames};
