/* The less common parts of the fast path, which are not worth inlining. */
#include "eval/fast_path.h"

#include "eval/candidates.h"
#include "eval/condition.h"
#include "eval/variants.h"

#include <string.h>

/* Whether a candidate that has come to hold must still wait for its exit time or its `after`. The other notes stop the
 * fast path in time for those, whether or not its condition held. */
static bool must_wait(const ag_graph *graph, const ag_layer_instance *layer, const ag_transition_def *transition) {
    const ag_playback *current = &layer->playbacks[layer->current];
    const bool awaits_exit =
        current->played + 2 * AG_ROUNDING_CYCLES < transition->exit_time && !(current->flags & AG_PLAYBACK_NO_CYCLE);
    const bool awaits_after =
        ag_read_counters(graph, layer).waited + AG_FAST_PATH_MARGIN_SECONDS < transition->after[0];
    return (awaits_exit || awaits_after) && ag_can_be_current(&ag_graph_nodes(graph)[transition->to]);
}

/* A transition that stops holding lets another be taken only if it has blocked that, which a lasting one from any may.
 */
bool ag_conditions_have_no_effect(const ag_instance *instance, ag_layer_instance *layer, uint32_t index,
                                  uint32_t dirty) {
    const ag_graph *graph = instance->of.graph;
    if (dirty & layer->recheck_mask || layer->request & AG_REQUEST_TIMED) return false;
    const ag_node_def *node = &ag_graph_nodes(graph)[ag_current_node_of(graph, layer)];
    if (!(dirty & node->dirty_mask)) return true;
    ag_candidate_iterator candidates = {graph, node, 0};
    uint32_t bit = 1, bits = layer->condition_bits;
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates)); bit <<= 1) {
        if (!(transition->dirty_mask & dirty)) continue;
        const bool holds = ag_condition_holds(graph, transition, instance->cells, index);
        if (AG_LIKELY(holds == ((bits & bit) != 0))) continue;
        if (holds ? !bit || !must_wait(graph, layer, transition) : candidates.node != node && ag_is_lasting(transition))
            return false;
        bits ^= bit;
    }
    layer->condition_bits = bits;
    return true;
}

static bool may_be_driven_past_events(const ag_fast_path *path, const ag_fast_layer *fast,
                                      const ag_playback *playback) {
    const ag_choice_def *choice = &path->choices[playback->choice];
    return ag_is_driven(choice) && choice->node_events.count &&
           playback->position != ag_driven_position(path->graph, choice, fast->instance->cells);
}

/* As ag_can_advance, for a choice that `has_paces`. A playback that stands still or turns round takes the full path. */
AG_NOINLINE static bool can_advance_at_pace(const ag_fast_layer *fast, uint32_t index, ag_sampling *sampling) {
    const ag_playback *playback = &fast->layer->playbacks[index];
    const ag_pace pace = ag_pace_of_blend(fast->instance, sampling->choice, &sampling->blend);
    const double plain_rate = ag_rate_of(sampling->choice, fast->instance->cells, sampling->blend.frequency);
    const double rate = plain_rate / pace.length;
    const bool goes_on = playback->flags & AG_PLAYBACK_BACKWARD ? rate < 0 : rate > 0;
    if (!goes_on || playback->flags & AG_PLAYBACK_NO_CYCLE || ag_max(fabs(plain_rate), fabs(rate)) > AG_FASTEST)
        return false;
    sampling->moved = ag_from_even_cycles(&pace, playback->position, rate * fast->dt);
    const double reach =
        ag_from_even_cycles(&pace, playback->position, rate * (fast->dt + AG_FAST_PATH_MARGIN_SECONDS));
    return playback->played + fabs(reach) < (double)playback->fast_until_played;
}

/* ---- A layer that needs the long way ---- */

/* Whether the layer's playbacks and its wait can pass the update. It fills in `plan` as ag_can_advance does. */
AG_INLINE bool plan_playbacks(const ag_fast_path *path, const ag_fast_layer *fast, ag_sampling *plan) {
    const ag_layer_instance *layer = fast->layer;
    const ag_layer_counters counters = ag_read_counters(path->graph, layer);
    if (counters.fast_until_waited > 0 &&
        !(counters.waited + fast->dt + AG_FAST_PATH_MARGIN_SECONDS < counters.fast_until_waited))
        return false;
    for (uint32_t i = 0, count = layer->count; i < count; i++) {
        float *weights = path->output->layer_updates[fast->index].playbacks[i].weights;
        plan[i].choice = &path->choices[layer->playbacks[i].choice];
        plan[i].blend = ag_blend_node(path->output, plan[i].choice, fast->instance->cells, weights);
        const bool can_advance = AG_UNLIKELY(plan[i].choice->has_paces) ? can_advance_at_pace(fast, i, &plan[i])
                                                                        : ag_can_advance(fast, i, &plan[i]);
        if (!can_advance || may_be_driven_past_events(path, fast, &layer->playbacks[i])) return false;
    }
    return true;
}

/* `variants_left` is from ag_variant_fade_left. */
AG_INLINE ag_sample *advance_playbacks(const ag_fast_path *path, const ag_fast_layer *fast, ag_sampling *plan,
                                       float variants_left, ag_sample *samples) {
    ag_layer_instance *layer = fast->layer;
    ag_layer_counters *counters = ag_edit_counters(path->graph, layer);
    if (layer->duration > 0) layer->elapsed += fast->dt;
    if (counters && counters->fast_until_waited > 0) counters->waited += fast->dt;
    const float fade_share = ag_shown_fade_share(path->graph, layer, layer->elapsed);
    for (uint32_t i = 0, count = layer->count; i < count; i++) {
        ag_sampling *sampling = &plan[i];
        ag_advance_fast(path, fast, i, sampling);
        if (ag_is_driven(sampling->choice)) {
            sampling->to = layer->playbacks[i].position =
                ag_driven_position(path->graph, sampling->choice, fast->instance->cells);
            sampling->moved = sampling->to - sampling->from;
        }
        sampling->weight = ag_weight_in_fade(&layer->playbacks[i], fade_share, i == layer->current);
        if (AG_UNLIKELY(variants_left > 0))
            samples = ag_sample_in_variants(fast->instance, *sampling, variants_left, samples);
        else if (sampling->weight > 0)
            samples = ag_sample_playback(path->graph, sampling, samples);
    }
    return samples;
}

static bool fade_may_end(const ag_fast_layer *fast) {
    const ag_layer_instance *layer = fast->layer;
    return layer->duration > 0 && !(layer->elapsed + fast->dt + AG_FAST_PATH_MARGIN_SECONDS < layer->duration);
}

ag_sample *ag_try_to_advance_playbacks(ag_output *output, const ag_fast_layer *fast, ag_sample *samples) {
    const ag_fast_path path = ag_begin_fast_path(output, false);
    ag_sampling plan[AG_MAX_PLAYBACKS];
    if (fade_may_end(fast) || ag_variants_fade(fast->instance) || !plan_playbacks(&path, fast, plan)) return NULL;
    return advance_playbacks(&path, fast, plan, 0, samples);
}

/* ---- The end of a fade ---- */

/* The scan at the fade's end is sure to find nothing if the fade has held no transition back, and no route can change
 * as a trigger expires. */
bool ag_fade_can_end_quietly(const ag_graph *graph, const ag_layer_instance *layer) {
    if (layer->interruptible != AG_INTERRUPTED_BY_ALL || layer->recheck_mask) return false;
    for (uint32_t i = 0; graph->most_open_windows && i < layer->count; i++)
        if (i != layer->current && ag_read_open_windows(graph, layer, i)->count) return false;
    return true;
}

void ag_end_fade_quietly(ag_instance *instance, ag_layer_instance *layer) {
    const ag_graph *graph = instance->of.graph;
    const uint32_t current = layer->current;
    layer->playbacks[0] = layer->playbacks[current];
    layer->playbacks[0].weight = 1;
    ag_write_opacity_timer(graph, layer, 0, ag_read_opacity_timer(graph, layer, current));
    if (graph->most_open_windows)
        memmove(ag_edit_open_windows(graph, layer, 0), ag_read_open_windows(graph, layer, current),
                ag_open_windows_size(graph));
    ag_clear_fade(layer);
    layer->needs_long_way = ag_needs_long_way(instance, layer, &ag_graph_choices(graph)[layer->playbacks[0].choice]);
}

static bool fade_ends_quietly(const ag_fast_layer *fast) {
    return fast->layer->duration - fast->layer->elapsed <= fast->dt + AG_LATE_END_SECONDS &&
           ag_fade_can_end_quietly(fast->instance->of.graph, fast->layer);
}

/* ---- Looking ahead ---- */

ag_outlook ag_look_ahead(ag_output *output, const ag_fast_layer *fast, bool has_failed) {
    if (!(fast->layer->playbacks[0].fast_until_played > 0)) return AG_OUTLOOK_UNKNOWN;
    const bool fade_ends = fade_may_end(fast);
    if (fade_ends ? !fade_ends_quietly(fast) : has_failed && !ag_variants_fade(fast->instance))
        return AG_OUTLOOK_EVENTFUL;
    const ag_fast_path path = ag_begin_fast_path(output, false);
    if (!plan_playbacks(&path, fast, output->layer_updates[fast->index].plan)) return AG_OUTLOOK_EVENTFUL;
    return fade_ends ? AG_OUTLOOK_FADE_ENDS : AG_OUTLOOK_QUIET;
}

void ag_follow_plan(ag_layer_update *update) {
    const ag_fast_path path = ag_begin_fast_path(update->output, false);
    const ag_fast_layer fast = {update->instance, update->layer, update->index, update->dt};
    if (update->outlook == AG_OUTLOOK_FADE_ENDS) {
        update->plan[0] = update->plan[update->layer->current];
        ag_end_fade_quietly(update->instance, update->layer);
    }
    update->layer->request = 0;
    const float variants_left = path.graph->variants.count ? ag_variant_fade_left(update->instance, 0) : 0;
    const ag_sample *end =
        advance_playbacks(&path, &fast, update->plan, variants_left, path.samples + update->ends->samples);
    update->ends->samples = (uint32_t)(end - path.samples);
}
