/* The expectations `weights` and `times`. */
#include "check.h"

#include <math.h>

typedef struct clip_summary {
    const ag_sample *first, *heaviest; /* NULL if the clip has no sample */
    double weight;
} clip_summary;

static clip_summary summarise(const checker *it, ag_layer layer, ag_clip clip) {
    size_t count;
    const ag_sample *samples = player_samples(it->player, layer, &count);
    clip_summary summary = {0};
    for (size_t i = 0; i < count; i++) {
        if (samples[i].clip != clip) continue;
        if (!summary.first) summary.first = &samples[i];
        if (!summary.heaviest || samples[i].weight > summary.heaviest->weight) summary.heaviest = &samples[i];
        summary.weight += samples[i].weight;
    }
    return summary;
}

/* Both as floats, so that a value copied from the output meets a tolerance of 0. */
static double distance(double a, double b) { return fabs((double)(float)a - (float)b); }

static void report_number(checker *it, const expectation *expected, const cJSON *member, const char *what,
                          double actual) {
    check_failed(it, expected, member, "%s of '%s': expected %s, got %s (tolerance %s)", what, member->string,
                 ag_format_double(member->valuedouble).text, ag_format_float((float)actual).text,
                 ag_format_double(expected->tolerance).text);
}

static void check_unlisted_weights(checker *it, const expectation *expected) {
    size_t count;
    const ag_sample *samples = player_samples(it->player, expected->layer, &count);
    for (size_t i = 0; i < count; i++) {
        const char *name = ag_clip_name(it->player->graph, samples[i].clip);
        if (cJSON_GetObjectItemCaseSensitive(expected->weights, name)) continue;
        const clip_summary summary = summarise(it, expected->layer, samples[i].clip);
        if (summary.first == &samples[i] && !(summary.weight <= expected->tolerance))
            check_failed(it, expected, expected->weights, "weight of '%s': expected 0 as it is not listed, got %s",
                         name, ag_format_float((float)summary.weight).text);
    }
}

void check_weights(checker *it, const expectation *expected) {
    for (const cJSON *member = expected->weights->child; member; member = member->next) {
        const double actual = summarise(it, expected->layer, ag_find_clip(it->player->graph, member->string)).weight;
        if (!(distance(actual, member->valuedouble) <= expected->tolerance))
            report_number(it, expected, member, "weight", actual);
    }
    check_unlisted_weights(it, expected);
}

/* A loop's end is its start, but a time outside the clip is simply wrong. */
static bool is_same_time(const ag_clip_info *clip, double wanted, double actual, double tolerance) {
    const double apart = distance(wanted, actual);
    const bool is_in_loop = clip->loop && wanted >= -tolerance && (float)wanted <= clip->duration + tolerance;
    return apart <= tolerance || (is_in_loop && fabs(clip->duration - apart) <= tolerance);
}

void check_times(checker *it, const expectation *expected) {
    for (const cJSON *member = expected->times->child; member; member = member->next) {
        const ag_clip clip = ag_find_clip(it->player->graph, member->string);
        const ag_sample *sample = summarise(it, expected->layer, clip).heaviest;
        ag_clip_info info = {0};
        ag_describe_clip(it->player->graph, clip, &info);
        if (!sample)
            check_failed(it, expected, member, "time of '%s': expected %s, but the clip is not playing", member->string,
                         ag_format_double(member->valuedouble).text);
        else if (!is_same_time(&info, member->valuedouble, sample->time, expected->tolerance))
            report_number(it, expected, member, "time", sample->time);
    }
}
