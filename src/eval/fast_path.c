/* The less common parts of the fast path, which are not worth inlining. */
#include "eval/fast_path.h"

#include "eval/candidates.h"
#include "eval/condition.h"

bool ag_conditions_are_unchanged(const ag_instance *instance, const ag_layer_instance *layer, uint32_t index,
                                 uint32_t dirty) {
    const ag_graph *graph = instance->of.graph;
    if (dirty & layer->recheck_mask) return false;
    ag_candidate_iterator candidates = {graph, &ag_graph_nodes(graph)[ag_current_node_of(graph, layer)], 0};
    if (!(dirty & candidates.node->dirty_mask)) return true;
    uint32_t bit = 1;
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates)); bit <<= 1) {
        if (transition->dirty_mask & dirty &&
            ag_condition_holds(graph, transition, instance->cells, index) != ((layer->condition_bits & bit) != 0))
            return false;
    }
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

ag_sample *ag_try_to_advance_playbacks(ag_output *output, const ag_fast_layer *fast, ag_sample *samples) {
    const ag_fast_path path = ag_begin_fast_path(output, false);
    ag_layer_instance *layer = fast->layer;
    const bool is_fading = layer->duration > 0;
    if (is_fading && !(layer->elapsed + fast->dt + AG_FAST_PATH_MARGIN_SECONDS < layer->duration)) return NULL;
    ag_layer_counters *counters = ag_edit_counters(path.graph, layer);
    const bool is_waiting = counters && counters->fast_until_waited > 0;
    if (is_waiting && !(counters->waited + fast->dt + AG_FAST_PATH_MARGIN_SECONDS < counters->fast_until_waited))
        return NULL;
    const uint32_t count = layer->count;
    ag_sampling samplings[AG_MAX_PLAYBACKS];
    for (uint32_t i = 0; i < count; i++) {
        samplings[i].choice = &path.choices[layer->playbacks[i].choice];
        samplings[i].blend = ag_blend_node(output, samplings[i].choice, fast->instance->cells,
                                           output->layer_updates[fast->index].playbacks[i].weights);
        const bool can_advance = AG_UNLIKELY(samplings[i].choice->has_paces)
                                     ? can_advance_at_pace(fast, i, &samplings[i])
                                     : ag_can_advance(fast, i, &samplings[i]);
        if (!can_advance || may_be_driven_past_events(&path, fast, &layer->playbacks[i])) return NULL;
    }

    if (is_fading) layer->elapsed += fast->dt;
    if (is_waiting) counters->waited += fast->dt;
    const float fade_share = ag_shown_fade_share(path.graph, layer, layer->elapsed);
    for (uint32_t i = 0; i < count; i++) {
        ag_sampling *sampling = &samplings[i];
        ag_advance_fast(&path, fast, i, sampling);
        if (ag_is_driven(sampling->choice)) {
            sampling->to = layer->playbacks[i].position =
                ag_driven_position(path.graph, sampling->choice, fast->instance->cells);
            sampling->moved = sampling->to - sampling->from;
        }
        sampling->weight = ag_weight_in_fade(&layer->playbacks[i], fade_share, i == layer->current);
        if (sampling->weight > 0) samples = ag_sample_playback(path.graph, sampling, samples);
    }
    return samples;
}
