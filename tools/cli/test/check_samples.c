/* The expectations `weights`, `times` and `frames`. */
#include "check.h"
#include "describe.h"

#include <math.h>

/* Both as floats, so that a value copied from the output meets a tolerance of 0. */
static double distance(double a, double b) { return fabs((double)(float)a - (float)b); }

typedef struct clip_tally {
    clip_summary summary;
    uint32_t check; /* the one that it was made for */
    bool is_listed;
} clip_tally;

static clip_tally *tally_of(const checker *it, ag_clip clip) {
    clip_tally *tally = &AG_ITEMS(it->clips, clip_tally)[clip];
    if (tally->check != it->checks) *tally = (clip_tally){.check = it->checks};
    return tally;
}

/* In one pass, since there may be thousands of both clips and samples. Returns false if memory runs out. */
static bool tally_clips(checker *it, ag_layer layer) {
    if (!it->clips.items && !AG_APPEND(console_memory(), &it->clips, clip_tally, ag_clip_count(it->player->graph)))
        return false;
    size_t count, of_all_layers;
    ag_samples(it->player->output, 0, &of_all_layers);
    it->player->cost += of_all_layers;
    for (const ag_sample *sample = player_samples(it->player, layer, &count); count--; sample++)
        add_to_summary(&tally_of(it, sample->clip)->summary, sample);
    return true;
}

static bool has_clip(const ag_graph *graph, ag_node node, ag_clip clip) {
    ag_motion_info motion;
    for (uint32_t i = 0; ag_describe_motion(graph, node, i, &motion) == AG_OK; i++)
        if (motion.clip == clip) return true;
    return false;
}

/* The node to be in for a clip that is not playing, if only one has it and that is not the current one; or AG_NONE. */
static ag_node node_to_play(const checker *it, ag_layer layer, const char *clip_name) {
    const ag_graph *graph = it->player->graph;
    const ag_clip clip = ag_find_clip(graph, clip_name);
    if (it->failures >= MOST_FAILURES_SHOWN || tally_of(it, clip)->summary.first) return AG_NONE;
    ag_node found = AG_NONE;
    for (ag_node node = 0; node < ag_node_count(graph); node++) {
        if (node_info(graph, node).layer != layer || !has_clip(graph, node, clip)) continue;
        if (found != AG_NONE) return AG_NONE;
        found = node;
    }
    return found == player_layer(it->player, layer).node ? AG_NONE : found;
}

static void report_absent(checker *it, const expectation *expected, const cJSON *member, const char *what) {
    check_failed(it, expected, member, node_to_play(it, expected->layer, member->string),
                 "%s of '%s': expected %s, but the clip is not playing", what, member->string,
                 ag_format_double(member->valuedouble).text);
}

static void report_number(checker *it, const expectation *expected, const cJSON *member, const char *what,
                          double actual) {
    check_failed(it, expected, member, node_to_play(it, expected->layer, member->string),
                 "%s of '%s': expected %s, got %s (tolerance %s)", what, member->string,
                 ag_format_double(member->valuedouble).text, ag_format_float((float)actual).text,
                 ag_format_double(expected->tolerance).text);
}

static void check_unlisted_weights(checker *it, const expectation *expected) {
    size_t count;
    const ag_sample *samples = player_samples(it->player, expected->layer, &count);
    for (size_t i = 0; i < count; i++) {
        const char *name = ag_clip_name(it->player->graph, samples[i].clip);
        if (tally_of(it, samples[i].clip)->is_listed) continue;
        const clip_summary summary = tally_of(it, samples[i].clip)->summary;
        if (summary.first == &samples[i] && !(summary.weight <= expected->tolerance))
            check_failed(it, expected, expected->weights, AG_NONE,
                         "weight of '%s': expected 0 as it is not listed, got %s", name,
                         ag_format_float((float)summary.weight).text);
    }
}

void check_weights(checker *it, const expectation *expected) {
    if (!tally_clips(it, expected->layer)) return;
    for (const cJSON *member = expected->weights->child; member; member = member->next) {
        clip_tally *tally = tally_of(it, ag_find_clip(it->player->graph, member->string));
        const double actual = tally->summary.weight;
        tally->is_listed = true;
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
    if (!tally_clips(it, expected->layer)) return;
    for (const cJSON *member = expected->times->child; member; member = member->next) {
        const ag_clip clip = ag_find_clip(it->player->graph, member->string);
        const ag_sample *sample = tally_of(it, clip)->summary.heaviest;
        ag_clip_info info = {0};
        ag_describe_clip(it->player->graph, clip, &info);
        if (!sample)
            report_absent(it, expected, member, "time");
        else if (!is_same_time(&info, member->valuedouble, sample->time, expected->tolerance))
            report_number(it, expected, member, "time", sample->time);
    }
}

void check_frames(checker *it, const expectation *expected) {
    if (!tally_clips(it, expected->layer)) return;
    for (const cJSON *member = expected->frames->child; member; member = member->next) {
        const ag_clip clip = ag_find_clip(it->player->graph, member->string);
        const ag_sample *sample = tally_of(it, clip)->summary.heaviest;
        ag_sprite sprite;
        if (!sample)
            report_absent(it, expected, member, "frame");
        else if (ag_sample_sprite(it->player->instance, sample, &sprite) == AG_OK &&
                 sprite.frame != member->valuedouble)
            check_failed(it, expected, member, AG_NONE, "frame of '%s': expected %s, got %u (at %s s of the clip)",
                         member->string, ag_format_double(member->valuedouble).text, (unsigned)sprite.frame,
                         ag_format_float(sample->time).text);
    }
}
