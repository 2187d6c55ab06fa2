/* What an update may assume of an instance, as checks on the records that come from outside. A NaN fails every test of
 * a range. */
#include "base/maths.h"
#include "state/records.h"

#include <float.h>

/* No count of seconds or cycles can be larger, since each is a sum of floats. */
#define LARGEST_COUNT 1e39
/* The weights of a fade sum to 1 within this. */
#define WEIGHT_TOLERANCE 2e-5F

static bool is_within(double number, double min, double max) { return number >= min && number <= max; }
static bool is_count(double number) { return is_within(number, 0, LARGEST_COUNT); }
static bool is_speed(float speed) { return isfinite(speed) && speed != 0; }

/* ---- Sound records ---- */

bool ag_is_sound_variant_fade(const ag_variant_fade *fade) {
    if (!fade->count) return true;
    float sum = 0;
    for (uint32_t i = 0; i < fade->count; i++) {
        if (!(fade->weights[i] > 0 && fade->weights[i] <= 1)) return false;
        sum += fade->weights[i];
    }
    return sum < 1 + WEIGHT_TOLERANCE && is_count(fade->elapsed) && is_count(fade->duration) &&
           fade->elapsed < fade->duration;
}

bool ag_is_sound_variable(uint32_t type, const ag_variable_record *record) {
    if (type == AG_TYPE_FLOAT) return isfinite(record->value.number) && isfinite(record->target.number);
    return type == AG_TYPE_INT || (record->value.bits <= 1 && record->left >= -1);
}

static bool is_sound_request(const ag_request_record *request) {
    if (!request->flags) return true;
    if (request->flags >= 2 * AG_REQUEST_TIMED || !is_within(request->fade, 0, FLT_MAX)) return false;
    return !(request->flags & AG_REQUEST_TIMED) ||
           (request->offset >= 0 && request->offset < 1 && is_speed(request->speed));
}

static bool is_sound_playback(const ag_playback_record *playback) {
    return is_within(playback->weight, 0, 1) && is_within(playback->position, -AG_FOLD_AT, AG_FOLD_AT) &&
           is_count(playback->played) && is_count(playback->timer.age) && is_count(playback->timer.away) &&
           is_speed(playback->speed);
}

static bool is_sound_fade(const ag_layer_record *layer) {
    if (!is_count(layer->duration) || !is_within(layer->elapsed, 0, layer->duration)) return false;
    if (layer->smooth > 1 || layer->current >= layer->count) return false;
    if (layer->duration == 0) return layer->count == 1 && layer->interruptible == AG_INTERRUPTED_BY_ALL;
    return layer->count <= AG_MAX_PLAYBACKS && layer->interruptible <= AG_INTERRUPTED_BY_NONE;
}

bool ag_is_sound_layer(const ag_layer_record *record) {
    if (!is_sound_request(&record->request) || !is_sound_fade(record) || !is_count(record->waited)) return false;
    const bool is_fading = record->duration > 0;
    float sum = 0;
    for (const ag_playback_record *it = record->playbacks; it < record->playbacks + record->count; it++) {
        if (!is_sound_playback(it) || (is_fading && it->flags & AG_PLAYBACK_UNSTARTED)) return false;
        sum += it->weight;
    }
    return is_fading ? fabsf(sum - 1) < WEIGHT_TOLERANCE : sum == 1;
}

/* ---- Records that fit the graph ---- */

bool ag_instance_fits(const ag_graph *graph, const ag_instance_record *record) {
    const ag_variant_fade *fade = &record->fade;
    for (uint32_t i = 0; i < fade->count; i++) {
        const uint32_t number = fade->variant_numbers[i];
        if (graph->shows_cuts || number > graph->variants.count || number == record->variant_number) return false;
        for (uint32_t k = 0; k < i; k++)
            if (fade->variant_numbers[k] == number) return false;
    }
    return record->variant_number <= graph->variants.count;
}

static bool is_in_range(const ag_variable_def *variable, ag_cell cell) {
    return is_within(ag_cell_number(variable, cell), ag_cell_number(variable, variable->min),
                     ag_cell_number(variable, variable->max));
}

bool ag_variable_fits(const ag_variable_def *variable, const ag_variable_record *record) {
    if (!ag_is_numeric(variable->type)) return record->left <= variable->lifetime;
    return is_in_range(variable, record->value) &&
           (variable->type == AG_TYPE_INT || is_in_range(variable, record->target));
}

/* Whether the layer can play the choice, and it is not a variant's copy. */
static bool is_choice_of(const ag_graph *graph, ag_layer layer, uint32_t id) {
    if (id >= graph->choices.count) return false;
    const ag_choice_def *choice = &ag_graph_choices(graph)[id];
    const ag_node_def *node = &ag_graph_nodes(graph)[choice->node];
    return choice->original == id && node->layer == layer && ag_can_be_current(node);
}

bool ag_can_be_requested(const ag_graph *graph, uint32_t choice) {
    const ag_choice_def *def = &ag_graph_choices(graph)[choice];
    const ag_node_def *node = &ag_graph_nodes(graph)[def->node];
    const bool is_stop = node->kind == AG_NODE_EXIT && ag_can_be_current(node);
    return def->requested_as == choice && (def->slot_clip != AG_NO_ID || node->is_playable || is_stop);
}

bool ag_can_open(const ag_graph *graph, const uint32_t *open, uint32_t count, uint32_t window) {
    if (count >= graph->most_open_windows || window >= graph->windows.count) return false;
    for (uint32_t i = 0; i < count; i++)
        if (ag_graph_windows(graph)[open[i]].name == ag_graph_windows(graph)[window].name) return false;
    return true;
}

bool ag_fit_playback(const ag_graph *graph, uint32_t variant_number, bool is_current, ag_playback_record *playback) {
    const ag_choice_def *choice =
        &ag_graph_choices(graph)[ag_choice_in_variant(graph, playback->choice, variant_number)];
    const uint32_t flags = playback->flags;
    if (!ag_is_one_shot(choice)) playback->flags &= ~(uint32_t)AG_PLAYBACK_OVER;
    if (ag_graph_nodes(graph)[choice->node].kind != AG_NODE_ENTRY) playback->flags &= ~(uint32_t)AG_PLAYBACK_UNSTARTED;
    if (is_current) playback->flags &= ~(uint32_t)AG_PLAYBACK_CANCELLED;
    if (!is_current && graph->shows_cuts) playback->flags |= AG_PLAYBACK_CANCELLED;
    if (choice->loops || is_within(playback->position, 0, 1)) return playback->flags != flags;
    playback->position = ag_fraction(playback->position);
    playback->played = playback->flags & AG_PLAYBACK_BACKWARD ? 1 - playback->position : playback->position;
    return true;
}

static bool windows_fit(const ag_graph *graph, const ag_playback_record *playback) {
    for (uint32_t i = 0; i < playback->window_count; i++)
        if (!ag_can_open(graph, playback->windows, i, playback->windows[i])) return false;
    return true;
}

bool ag_layer_fits(const ag_graph *graph, ag_layer id, uint32_t variant_number, const ag_layer_record *record) {
    const uint32_t requested = record->request.choice, all = record->count + record->dropped_count;
    if (record->request.flags && !(is_choice_of(graph, id, requested) && ag_can_be_requested(graph, requested)))
        return false;
    if (all > graph->max_playbacks) return false;
    for (uint32_t i = 0; i < record->count; i++) {
        ag_playback_record playback = record->playbacks[i];
        if (!is_choice_of(graph, id, playback.choice) ||
            ag_fit_playback(graph, variant_number, i == record->current, &playback))
            return false;
    }
    for (uint32_t i = 0; i < all; i++)
        if (!windows_fit(graph, &record->playbacks[i]) || (i >= record->count && !record->playbacks[i].window_count))
            return false;
    return true;
}
