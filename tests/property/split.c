/* One update of a + b seconds equals an update of a and then one of b. A case that differs is excused only if it shows
 * one of the known exceptions, and those must stay rare. */
#include "property/timeline.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

typedef enum exception {
    NO_EXCEPTION,
    INSTANT_LOOP,
    REROUTED,
    NEAR_THE_SPLIT,
    OVERFLOWED,
    EXPIRED_REQUEST,
    EXCEPTIONS
} exception;

typedef struct split_counts {
    size_t cases, eventful, excused[EXCEPTIONS];
} split_counts;

/* Multiples of a power of two, so that a + b is exact. Sixteenths put the split on exit times and on ends of fades. */
static float random_span(dice *random) {
    if (roll_percent(random, 50)) return (float)roll_below(random, 9) / 16;
    const unsigned most = roll_percent(random, 25) ? 65536 : 8192;
    return (float)roll_below(random, most) / 65536;
}

static bool was_entered(const timeline *line, ag_node node) {
    for (size_t i = 0; i < line->step_count; i++)
        if (line->steps[i].to == node && line->steps[i].kind != AG_STEP_PLAY_REFUSED) return true;
    return false;
}

static bool lost_a_trigger(const ag_instance *before, const ag_instance *after) {
    for (ag_variable variable = 0; variable < ag_variable_count(ag_instance_graph(before)); variable++) {
        bool was = false, is = false;
        if (ag_get_bool(before, variable, &was) || ag_get_bool(after, variable, &is)) continue;
        if (was && !is) return true;
    }
    return false;
}

/* The second update checks transitions at its start, which the single update does not do at that time. It may then
 * take one into a node that had just been entered, or one whose route has changed because a trigger is gone. */
static exception exception_at_split(const ag_instance *before, const timeline *first_part, timeline *probe) {
    timeline_restart(probe, first_part->instance);
    timeline_advance(probe, 0);
    if (probe->step_count && was_entered(first_part, probe->steps[0].to)) return INSTANT_LOOP;
    const bool routed = probe->step_count > 1 && probe->steps[1].kind == AG_STEP_HOP;
    return routed && lost_a_trigger(before, first_part->instance) ? REROUTED : NO_EXCEPTION;
}

static bool is_just_past(float instant, float split_time) {
    return instant > split_time && (double)(instant - split_time) < 1.1e-5;
}

/* An instant up to 10 µs past the end of an update is moved to its end. */
static bool has_instant_near(const timeline *whole, float split_time) {
    for (size_t i = 0; i < whole->event_count; i++)
        if (is_just_past(whole->events[i].time, split_time)) return true;
    return false;
}

/* A request to play lasts for one update, and in that time may take the place of a `next`. */
static bool serves_request_after(const timeline *whole, float split_time) {
    for (size_t i = 0; i < whole->step_count; i++)
        if (whole->steps[i].kind == AG_STEP_PLAY && whole->steps[i].time > split_time) return true;
    return false;
}

static exception check_case(trial *running, timeline *const *lines, split_counts *counts) {
    timeline *whole = lines[0], *parts = lines[1], *probe = lines[2];
    const float a = random_span(&running->random), b = random_span(&running->random);
    give_random_input(&running->random, whole->instance);
    timeline_restart(parts, whole->instance);
    timeline_advance(parts, a);
    exception found = exception_at_split(whole->instance, parts, probe);
    timeline_advance(parts, b);
    timeline_restart(whole, whole->instance);
    timeline_advance(whole, a + b);

    counts->cases++;
    counts->eventful += whole->step_count && whole->steps[whole->step_count - 1].time > 0;
    const char *difference = timeline_difference(whole, parts);
    if (!difference) return NO_EXCEPTION;
    if (!found && (whole->overflowed || parts->overflowed)) found = OVERFLOWED;
    if (!found && has_instant_near(whole, a)) found = NEAR_THE_SPLIT;
    if (!found && serves_request_after(whole, a)) found = EXPIRED_REQUEST;
    if (!found) {
        timeline_print(whole, "In one update");
        timeline_print(parts, "In two");
    }
    assert_trial(running, found, "%.9g + %.9g differs in %s", (double)a, (double)b, difference);
    counts->excused[found]++;
    return found;
}

/* An instant loop tends to last, so a graph is given up once it has shown one twice. */
static void check_trial(trial *running, split_counts *counts) {
    timeline *lines[] = {timeline_create(running), timeline_create(running), timeline_create(running)};
    for (unsigned i = 0, loops = 0; i < 80 && loops < 2; i++)
        loops += check_case(running, lines, counts) == INSTANT_LOOP;
    for (size_t i = 0; i < COUNT(lines); i++) timeline_destroy(lines[i]);
}

static void check_splits(unsigned features) {
    split_counts counts = {0};
    for (unsigned seed = first_seed(), end = end_costly_seed(1500); seed < end; seed++) {
        trial running = trial_start(seed, features & ~(unsigned)WITH_DAMPING);
        check_trial(&running, &counts);
        trial_end(&running);
    }
    const size_t *excused = counts.excused;
    cr_log_info("%zu cases; excused: %zu instant loops, %zu rerouted, %zu near the split, %zu overflowed", counts.cases,
                excused[INSTANT_LOOP], excused[REROUTED], excused[NEAR_THE_SPLIT], excused[OVERFLOWED]);
    cr_assert_gt(counts.eventful, counts.cases / 10, "too few updates took a transition after their first instant");
    cr_assert_lt(excused[EXPIRED_REQUEST], counts.cases / 100);
    cr_assert_lt(excused[INSTANT_LOOP], counts.cases / 30);
    cr_assert_lt(excused[REROUTED] + excused[NEAR_THE_SPLIT] + excused[OVERFLOWED], counts.cases / 2000);
}

Test(split, flat_graphs) { check_splits(WITH_EVERYTHING & ~(WITH_SUB_GRAPHS | WITH_LAYERS | WITH_MARKERS)); }

Test(split, whole_graphs) { check_splits(WITH_EVERYTHING); }
