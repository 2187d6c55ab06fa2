/* A state that an instance did not play its way into still plays on soundly. One kind is a saved state of another
 * random graph: they share their names and little else, so each is a drastic edit of the one before. The other kind is
 * a packed state that has been forged. */
#include "graph/instance.h"
#include "support/compare.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <math.h>
#include <string.h>

static void check_samples(const trial *edited, const ag_instance *instance, const ag_output *output) {
    size_t count = 0;
    double total = 0;
    for (const ag_sample *it = ag_samples(output, 0, &count); count--; it++) {
        ag_clip_info clip;
        REQUIRE(ag_describe_clip(edited->graph, it->clip, &clip) == AG_OK);
        assert_trial(edited, it->weight > 0, "%s weighs %g", clip.name, (double)it->weight);
        assert_trial(edited, it->time >= 0, "%s is at %g", clip.name, (double)it->time);
        assert_trial(edited, it->time <= clip.duration, "%s is at %g, past its end", clip.name, (double)it->time);
        assert_trial(edited, isfinite(it->delta), "%s has a delta of %g", clip.name, (double)it->delta);
        if (clip.frame_count) {
            ag_sprite sprite;
            REQUIRE(ag_sample_sprite(instance, it, &sprite) == AG_OK);
            assert_trial(edited, sprite.opacity >= 0, "an opacity of %g", (double)sprite.opacity);
            assert_trial(edited, sprite.opacity <= 1, "an opacity of %g", (double)sprite.opacity);
        }

        if (it->layer == AG_BASE_LAYER) total += (double)it->weight;
    }
    assert_trial(edited, total < 1 + 1e-5, "a sum of %.9g", total);
}

/* Whatever a restore makes of a state, a packed state can hold it. */
static void pack_and_unpack(const trial *edited, ag_instance *instance) {
    buffer state = packed_state(instance, NULL);
    const ag_status status = ag_instance_unpack(instance, NULL, state.bytes, state.size);
    assert_trial(edited, status == AG_OK, "%s", ag_status_text(status));
    buffer_free(&state);
}

static int count_open_windows(const ag_instance *instance) {
    int count = 0;
    for (ag_layer layer = 0; layer < ag_layer_count(ag_instance_graph(instance)); layer++)
        for (uint32_t i = 0; ag_get_window(instance, layer, i, &(ag_window_state){0}) == AG_OK; i++) count++;
    return count;
}

static int count_opens_less_closes(const ag_output *output) {
    int sum = 0;
    size_t count = 0;
    for (const ag_event *it = ag_events(output, 0, &count); count--; it++)
        sum += (it->kind == AG_EVENT_OPEN) - (it->kind == AG_EVENT_CLOSE);
    return sum;
}

/* Returns how many windows the report gives up. */
static int restore(const trial *edited, ag_instance *instance, const buffer *state) {
    ag_report *report = NULL;
    const ag_status status = ag_instance_restore(instance, state->bytes, state->size, &report);
    assert_trial(edited, status == AG_OK, "the state of the seed before: %s", ag_status_text(status));
    int lost = 0;
    size_t count = 0;
    for (const ag_diagnostic *it = ag_report_diagnostics(report, &count); count--; it++)
        lost += strstr(it->message, "gets no 'close'") != NULL;
    ag_report_destroy(report);
    return lost;
}

/* Restores `state` unless it is empty, plays on, and replaces it with the new state. `open` counts the windows that
 * the game takes to be open. */
static void take_over(trial *edited, buffer *state, int *open) {
    ag_instance *instance = trial_instance(edited);
    ag_output *output = trial_output(edited, 1, (ag_output_options){0});
    if (state->size) *open -= restore(edited, instance, state);
    if (roll_percent(&edited->random, 50)) pack_and_unpack(edited, instance);
    for (unsigned left = roll_below(&edited->random, 20); left; left--) {
        REQUIRE(ag_update(instance, random_dt(&edited->random), output) == AG_OK);
        check_samples(edited, instance, output);
        *open += count_opens_less_closes(output);
        give_random_input(&edited->random, instance);
    }
    assert_trial(edited, *open == count_open_windows(instance), "%d windows wait for their close", *open);
    buffer_free(state);
    *state = saved_state(instance);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(reload, a_state_plays_on_in_any_other_graph) {
    buffer state = {0};
    int open = 0;
    for (unsigned seed = first_seed(), end = end_costly_seed(1500); seed < end; seed++) {
        trial edited = trial_start(seed, WITH_EVERYTHING & ~WITH_WIDE_TREES);
        take_over(&edited, &state, &open);
        trial_end(&edited);
    }
    buffer_free(&state);
}

/* ---- Forged states ---- */

static void forge_playback(dice *random, const ag_graph *graph, ag_playback *playback, double number) {
    switch (roll_below(random, 6)) {
    case 0: playback->position = number; break;
    case 1: playback->played = number; break;
    case 2: playback->weight = (float)number; break;
    case 3: playback->flags = (uint8_t)roll_below(random, (size_t)2 * AG_PLAYBACK_UNSTARTED); break;
    case 4: playback->choice = (uint16_t)roll_below(random, graph->choices.count); break;
    default: ag_set_playback_speed(playback, (float)number);
    }
}

static void forge_windows(dice *random, const ag_graph *graph, ag_open_windows *open) {
    open->count = roll_below(random, graph->most_open_windows + 1);
    for (uint32_t i = 0; i < open->count; i++) open->windows[i] = roll_below(random, graph->windows.count);
}

/* Overwrites one field, as a cheat could before it packs. */
static void forge(dice *random, ag_instance *instance) {
    static const double numbers[] = {
        0,    1,    -1,         0.5,         1e-300,           1e-40,      1e-9, 1 - 1e-12, 3.25, 1e6,
        1e17, 3e38, AG_FOLD_AT, -AG_FOLD_AT, (double)INFINITY, (double)NAN};
    const ag_graph *graph = ag_instance_graph(instance);
    ag_layer_instance *layer = ag_edit_layer(instance, roll_below(random, graph->layers.count));
    ag_layer_counters *counters = ag_edit_counters(graph, layer);
    ag_variant_fade *fade = ag_edit_variant_fade(instance);
    const uint32_t index = roll_below(random, layer->count), part = roll_below(random, 12);
    const double number = ROLL_ONE_OF(random, numbers);
    if (part == 0) layer->elapsed = number;
    if (part == 1) layer->duration = number;
    if (part == 2 && counters) counters->waited = number;
    if (part == 3 && fade) fade->duration = number;
    if (part == 4 && fade) fade->weights[0] = (float)number;
    if (part == 5) ag_write_opacity_timer(graph, layer, index, (ag_opacity_timer){number, number});
    if (part == 6 && graph->most_open_windows) forge_windows(random, graph, ag_edit_open_windows(graph, layer, index));
    if (part > 6) forge_playback(random, graph, &layer->playbacks[index], number);
}

/* Returns whether the forged state was accepted. */
static bool try_forgery(trial *running, ag_instance *instance, ag_output *output) {
    ag_instance *forged = trial_instance(running);
    REQUIRE(ag_instance_copy(forged, instance) == AG_OK);
    for (unsigned left = 1 + roll_below(&running->random, 2); left; left--) forge(&running->random, forged);
    buffer state = packed_state(forged, instance);
    const ag_status status = ag_instance_unpack(instance, instance, state.bytes, state.size);
    assert_trial(running, status == AG_OK || status == AG_ERROR_DAMAGED_STATE, "%s", ag_status_text(status));
    const int open = count_open_windows(instance);
    give_random_input(&running->random, instance);
    REQUIRE(ag_update(instance, random_dt(&running->random), output) == AG_OK);
    check_samples(running, instance, output);
    assert_trial(running, open + count_opens_less_closes(output) == count_open_windows(instance), "a window is lost");
    pack_and_unpack(running, instance);
    buffer_free(&state);
    ag_instance_destroy(forged);
    return status == AG_OK;
}

Test(reload, a_forged_state_is_refused_or_plays_on) {
    enum { FORGERIES = 40 };
    unsigned accepted = 0, tried = 0;
    for (unsigned seed = first_seed(), end = end_costly_seed(300); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING & ~WITH_WIDE_TREES);
        ag_instance *instance = trial_instance(&running);
        ag_output *output = trial_output(&running, 1, (ag_output_options){0});
        for (unsigned i = 0; i < FORGERIES; i++, tried++) accepted += try_forgery(&running, instance, output);
        ag_output_destroy(output);
        ag_instance_destroy(instance);
        trial_end(&running);
    }
    cr_assert_gt(accepted, tried / 10);
    cr_assert_lt(accepted, tried - tried / 10);
}
