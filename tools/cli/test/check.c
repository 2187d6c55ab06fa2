/* Checks each kind of expectation against what the step did. */
#include "check.h"

#include "analysis.h"
#include "coverage.h"
#include "describe.h"

#include <math.h>
#include <string.h>

/* Starts a diagnostic that names the current step and the layer, and quotes the scenario at `offset`. */
static ag_diagnostic start_diagnostic(const step_checker *checker, ag_severity severity, const char *code,
                                      ag_layer layer, uint32_t offset, const char *message) {
    const scenario_step *current = checker->player.step;
    ag_text name = console_text();
    ag_text_printf(&name, "step %u", (unsigned)current->number);
    if (current->description) ag_text_printf(&name, " (%s)", current->description);
    if (layer != AG_BASE_LAYER) ag_text_printf(&name, ", layer '%s'", ag_layer_name(checker->file->graph, layer));
    ag_diagnostic diagnostic =
        make_diagnostic(severity, code, checker->file->path, "%s: %s", ag_text_string(&name), message);
    quote_place(&diagnostic, &checker->file->source, offset);
    ag_text_free(&name);
    return diagnostic;
}

/* Counts a failure, and reports it at `value`. `goal` is a node that the layer should have entered, or AG_NONE. */
static void AG_PRINTF(5, 6) check_failed(step_checker *checker, const expectation *expected, const cJSON *value,
                                         ag_node goal, const char *format, ...) {
    checker->failed_layer = expected->layer;
    if (++checker->failures > MOST_FAILURES_SHOWN) return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = keep_text_list(lasting_arena(), format, arguments);
    va_end(arguments);
    ag_diagnostic failure = start_diagnostic(checker, AG_SEVERITY_ERROR, "failed-expectation", expected->layer,
                                             ag_json_offset(value), message);
    if (checker->explained != expected && checker->explanations++ < MOST_FAILURES_EXPLAINED)
        explain_step(&failure, checker->file, &checker->player, checker->start, expected->layer, goal);
    checker->explained = expected;
    results_add(checker->results, &failure);
}

static void warn_of_overflow(step_checker *checker) {
    const uint32_t fresh = ag_overflow(checker->player.output, 0) & ~checker->overflow;
    checker->overflow |= fresh;
    for (size_t i = 0; i < OVERFLOW_KIND_COUNT; i++) {
        if (!(fresh & overflow_kinds[i].flag)) continue;
        const ag_diagnostic warning = start_diagnostic(checker, AG_SEVERITY_WARNING, "overflow", AG_BASE_LAYER,
                                                       checker->player.step->offset, overflow_kinds[i].message);
        results_add(checker->results, &warning);
    }
}

static void check_node(step_checker *checker, const expectation *expected) {
    const ag_node wanted = ag_find_node(checker->file->graph, expected->layer, expected->node->valuestring);
    const ag_node actual = player_layer(&checker->player, expected->layer).node;
    if (actual != wanted)
        check_failed(checker, expected, expected->node, wanted, "node: expected '%s', got '%s'",
                     expected->node->valuestring, ag_node_path(checker->file->graph, actual));
}

static void check_finished(step_checker *checker, const expectation *expected) {
    const ag_layer_state state = player_layer(&checker->player, expected->layer);
    const ag_node goal = state.finished ? AG_NONE : ag_find_node(checker->file->graph, expected->layer, "exit");
    if (state.finished != ag_bool_or(expected->finished, false))
        check_failed(checker, expected, expected->finished, goal, "finished: expected %s, got %s (the node is '%s')",
                     state.finished ? "false" : "true", state.finished ? "true" : "false",
                     ag_node_path(checker->file->graph, state.node));
}

static void check_checksum(step_checker *checker, const expectation *expected) {
    const checksum actual = checksum_of_layer(&checker->log, expected->layer);
    const double *part = actual.parts;
    bool is_same = true;
    for (const cJSON *wanted = expected->checksum->child; wanted; wanted = wanted->next)
        is_same &= checksum_distance(wanted->valuedouble, *part++) <= expected->tolerance;
    if (!is_same)
        check_failed(checker, expected, expected->checksum, AG_NONE,
                     "checksum: a fade, a clip or an event within the step differs from the recording; 'animgraph run' "
                     "shows each update");
}

/* How many events of a long list a failure shows. */
enum { SHOWN_BEFORE_DIFFERENCE = 4, MOST_SHOWN = 10 };

static bool is_same_event(const cJSON *wanted, const logged_event *seen) {
    const char *name = event_name_in(wanted->valuestring, seen->kind);
    return name && !strcmp(name, seen->name);
}

/* Returns the index of the first event that differs, or AG_NONE if the lists are the same. */
static uint32_t first_difference(const step_checker *checker, const expectation *expected) {
    const cJSON *wanted = expected->events->child;
    for (uint32_t same = 0, index = 0;; same++, wanted = wanted->next) {
        const logged_event *seen = next_event(&checker->log, expected->layer, &index);
        if (!wanted && !seen) return AG_NONE;
        if (!wanted || !seen || !is_same_event(wanted, seen)) return same;
    }
}

/* The part of a long list that lies around the difference. */
typedef struct list_excerpt {
    ag_text text;
    uint32_t first, count; /* the index of the first item to show, and the items so far */
} list_excerpt;

/* Counts an item, and returns whether it is to be written. */
static bool start_item(list_excerpt *list) {
    const uint32_t index = list->count++, end = list->first + MOST_SHOWN;
    const bool shown = index >= list->first && index < end, starts_gap = !shown && (index == 0 || index == end);
    if (index && (shown || starts_gap)) ag_text_add(&list->text, ", ");
    if (starts_gap) ag_text_add(&list->text, "...");
    return shown;
}

static bool has_happened(const step_checker *checker, ag_layer layer, const cJSON *wanted) {
    uint32_t index = 0;
    for (const logged_event *seen; (seen = next_event(&checker->log, layer, &index));)
        if (is_same_event(wanted, seen)) return true;
    return false;
}

/* Returns the node of the first `enter`, from `wanted` on, that did not happen; or AG_NONE. */
static ag_node first_missed_node(const step_checker *checker, ag_layer layer, const cJSON *wanted) {
    for (int tried = 0; wanted && tried < MOST_SHOWN; wanted = wanted->next, tried++) {
        const char *path = event_name_in(wanted->valuestring, AG_EVENT_ENTER);
        if (path && !has_happened(checker, layer, wanted)) return ag_find_node(checker->file->graph, layer, path);
    }
    return AG_NONE;
}

static void report_difference(step_checker *checker, const expectation *expected, uint32_t difference) {
    const uint32_t first = difference < MOST_SHOWN ? 0 : difference - SHOWN_BEFORE_DIFFERENCE;
    list_excerpt wanted = {console_text(), first, 0}, actual = wanted;
    const cJSON *place = expected->events;
    for (const cJSON *item = expected->events->child; item; item = item->next) {
        if (wanted.count == difference) place = item;
        if (start_item(&wanted)) ag_text_printf(&wanted.text, "'%s'", item->valuestring);
    }
    uint32_t index = 0;
    for (const logged_event *seen; (seen = next_event(&checker->log, expected->layer, &index));)
        if (start_item(&actual)) ag_text_printf(&actual.text, "'%s %s'", event_kind_names[seen->kind], seen->name);
    const ag_node goal = place == expected->events ? AG_NONE : first_missed_node(checker, expected->layer, place);
    check_failed(checker, expected, place, goal,
                 "events: expected [%s], got [%s] (the first difference is at event %u)", ag_text_string(&wanted.text),
                 ag_text_string(&actual.text), (unsigned)difference + 1);
    ag_text_free(&wanted.text);
    ag_text_free(&actual.text);
}

static void check_events(step_checker *checker, const expectation *expected) {
    if (checker->log.is_incomplete) {
        check_failed(checker, expected, expected->events, AG_NONE,
                     "events: too many to compare; the limits are %d in an update and %d in a step", MOST_EVENTS,
                     MOST_STEP_EVENTS);
        return;
    }
    checker->player.cost += checker->log.events.count;
    const uint32_t difference = first_difference(checker, expected);
    if (difference != AG_NONE) report_difference(checker, expected, difference);
}

/* Compares as floats, so that a value that was copied from the output meets a tolerance of 0. */
static double distance(double a, double b) { return fabs((double)(float)a - (float)b); }

typedef struct clip_total {
    clip_summary summary;
    uint32_t check; /* the number of the check that it was summed for, which saves clearing the array */
    bool is_listed; /* in the expectation's `weights` */
} clip_total;

static clip_total *total_of(const step_checker *checker, ag_clip clip) {
    clip_total *total = &AG_ITEMS(checker->clips, clip_total)[clip];
    if (total->check != checker->checks) *total = (clip_total){.check = checker->checks};
    return total;
}

/* Sums a layer's samples by clip in one pass, as there may be thousands of both. Returns false if memory runs out. */
static bool sum_clips(step_checker *checker, ag_layer layer) {
    if (!checker->clips.items &&
        !AG_APPEND(console_memory(), &checker->clips, clip_total, ag_clip_count(checker->file->graph)))
        return false;
    size_t count, of_all_layers;
    ag_samples(checker->player.output, 0, &of_all_layers);
    checker->player.cost += of_all_layers;
    for (const ag_sample *sample = player_samples(&checker->player, layer, &count); count--; sample++)
        add_to_summary(&total_of(checker, sample->clip)->summary, sample);
    return true;
}

static bool has_clip(const ag_graph *graph, ag_node node, ag_clip clip) {
    ag_motion_info motion;
    for (uint32_t i = 0; ag_describe_motion(graph, node, i, &motion) == AG_OK; i++)
        if (motion.clip == clip) return true;
    return false;
}

/* For a clip that is not playing, returns the only node that has it. Returns AG_NONE if there is no single such
 * node, or if that is the current one. */
static ag_node node_to_play(const step_checker *checker, ag_layer layer, const char *clip_name) {
    const ag_graph *graph = checker->file->graph;
    const ag_clip clip = ag_find_clip(graph, clip_name);
    if (checker->failures >= MOST_FAILURES_SHOWN || total_of(checker, clip)->summary.first) return AG_NONE;
    ag_node found = AG_NONE;
    for (ag_node node = 0; node < ag_node_count(graph); node++) {
        if (node_info(graph, node).layer != layer || !has_clip(graph, node, clip)) continue;
        if (found != AG_NONE) return AG_NONE;
        found = node;
    }
    return found == player_layer(&checker->player, layer).node ? AG_NONE : found;
}

static void report_number(step_checker *checker, const expectation *expected, const cJSON *member, const char *what,
                          double actual) {
    check_failed(checker, expected, member, node_to_play(checker, expected->layer, member->string),
                 "%s of '%s': expected %s, got %s (tolerance %s)", what, member->string,
                 ag_format_double(member->valuedouble).text, ag_format_float((float)actual).text,
                 ag_format_double(expected->tolerance).text);
}

static void check_unlisted_weights(step_checker *checker, const expectation *expected) {
    size_t count;
    const ag_sample *samples = player_samples(&checker->player, expected->layer, &count);
    for (size_t i = 0; i < count; i++) {
        const char *name = ag_clip_name(checker->file->graph, samples[i].clip);
        if (total_of(checker, samples[i].clip)->is_listed) continue;
        const clip_summary summary = total_of(checker, samples[i].clip)->summary;
        if (summary.first == &samples[i] && !(summary.weight <= expected->tolerance))
            check_failed(checker, expected, expected->weights, AG_NONE,
                         "weight of '%s': expected 0 as it is not listed, got %s", name,
                         ag_format_float((float)summary.weight).text);
    }
}

static void check_weights(step_checker *checker, const expectation *expected) {
    if (!sum_clips(checker, expected->layer)) return;
    for (const cJSON *member = expected->weights->child; member; member = member->next) {
        clip_total *total = total_of(checker, ag_find_clip(checker->file->graph, member->string));
        const double actual = total->summary.weight;
        total->is_listed = true;
        if (!(distance(actual, member->valuedouble) <= expected->tolerance))
            report_number(checker, expected, member, "weight", actual);
    }
    check_unlisted_weights(checker, expected);
}

/* In a looping clip the end equals the start, but a time outside the clip is still wrong. */
static bool is_same_time(const ag_clip_info *clip, double wanted, double actual, double tolerance) {
    const double apart = distance(wanted, actual);
    const bool is_in_loop = clip->loop && wanted >= -tolerance && (float)wanted <= clip->duration + tolerance;
    return apart <= tolerance || (is_in_loop && fabs(clip->duration - apart) <= tolerance);
}

/* Returns the heaviest sample of the clip that `member` names. If it is not playing, reports that and returns NULL. */
static const ag_sample *expected_sample(step_checker *checker, const expectation *expected, const cJSON *member,
                                        const char *what) {
    const ag_sample *sample = total_of(checker, ag_find_clip(checker->file->graph, member->string))->summary.heaviest;
    if (!sample)
        check_failed(checker, expected, member, node_to_play(checker, expected->layer, member->string),
                     "%s of '%s': expected %s, but the clip is not playing", what, member->string,
                     ag_format_double(member->valuedouble).text);
    return sample;
}

static void check_times(step_checker *checker, const expectation *expected) {
    if (!sum_clips(checker, expected->layer)) return;
    for (const cJSON *member = expected->times->child; member; member = member->next) {
        const ag_sample *sample = expected_sample(checker, expected, member, "time");
        ag_clip_info clip;
        if (sample && ag_describe_clip(checker->file->graph, sample->clip, &clip) == AG_OK &&
            !is_same_time(&clip, member->valuedouble, sample->time, expected->tolerance))
            report_number(checker, expected, member, "time", sample->time);
    }
}

static void check_frames(step_checker *checker, const expectation *expected) {
    if (!sum_clips(checker, expected->layer)) return;
    for (const cJSON *member = expected->frames->child; member; member = member->next) {
        const ag_sample *sample = expected_sample(checker, expected, member, "frame");
        ag_sprite sprite;
        if (sample && ag_sample_sprite(checker->player.instance, sample, &sprite) == AG_OK &&
            sprite.frame != member->valuedouble)
            check_failed(checker, expected, member, AG_NONE, "frame of '%s': expected %s, got %u (at %s s of the clip)",
                         member->string, ag_format_double(member->valuedouble).text, (unsigned)sprite.frame,
                         ag_format_float(sample->time).text);
    }
}

static void check_if_given(step_checker *checker, const expectation *expected, const cJSON *value,
                           void (*check)(step_checker *, const expectation *)) {
    if (!value) return;
    checker->checks++;
    check(checker, expected);
}

static void report_limit(step_checker *checker) {
    ag_diagnostic failure = make_diagnostic(AG_SEVERITY_ERROR, ag_code_name(AG_CODE_LIMIT), checker->file->path,
                                            "step %u: the limit is %d %s", (unsigned)checker->player.step->number,
                                            MOST_COST, COST_IN_WORDS);
    quote_place(&failure, &checker->file->source, checker->player.step->offset);
    results_add(checker->results, &failure);
    checker->failures++;
}

step_checker checker_start(const input *file, command_results *results, bool covers) {
    step_checker checker = {.file = file, .results = results, .start = ag_instance_create(file->graph)};
    if (!player_start(&checker.player, file->graph, covers) || !checker.start) console_memory()->failed = true;
    return checker;
}

/* Logs only what the step expects, since logging is slow. */
static void play_step(step_checker *checker, const scenario_step *step) {
    bool logs_events = false, logs_checksums = false;
    for (uint32_t i = 0; i < step->expectation_count; i++) {
        logs_events |= step->expectations[i].events != NULL;
        logs_checksums |= step->expectations[i].checksum != NULL;
    }
    player_begin_step(&checker->player, step);
    if (step->expectation_count) ag_instance_copy(checker->start, checker->player.instance);
    while (!player_is_over_budget(&checker->player) && player_update(&checker->player)) {
        warn_of_overflow(checker);
        cover_update(checker->file->cached, checker->player.output);
        if (logs_events) log_events(&checker->log, &checker->player);
        if (logs_checksums) log_checksums(&checker->log, &checker->player);
    }
}

const scenario_step *check_next_step(step_checker *checker) {
    const scenario *script = &checker->file->scenario;
    const uint32_t steps_done = checker->player.step ? checker->player.step->number : 0;
    if (steps_done == script->step_count || player_is_over_budget(&checker->player) || console_memory()->failed)
        return NULL;
    const scenario_step *current = &script->steps[steps_done];
    play_step(checker, current);
    for (uint32_t i = 0; i < current->expectation_count && !player_is_over_budget(&checker->player); i++) {
        const expectation *expected = &current->expectations[i];
        const uint32_t failures_before = checker->failures;
        check_if_given(checker, expected, expected->node, check_node);
        check_if_given(checker, expected, expected->finished, check_finished);
        check_if_given(checker, expected, expected->weights, check_weights);
        check_if_given(checker, expected, expected->times, check_times);
        check_if_given(checker, expected, expected->frames, check_frames);
        check_if_given(checker, expected, expected->events, check_events);
        /* Any other difference changes the checksum too, and says more. */
        if (checker->failures == failures_before) check_if_given(checker, expected, expected->checksum, check_checksum);
    }
    if (player_is_over_budget(&checker->player)) report_limit(checker);
    step_log_free(&checker->log);
    return current;
}

void checker_free(step_checker *checker) {
    player_free(&checker->player);
    ag_array_free(console_memory(), &checker->clips);
    ag_instance_destroy(checker->start);
}
