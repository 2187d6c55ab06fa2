/* The fast path, for a layer in which nothing happens in this update: no transition and no event. It only moves the
 * playbacks on and samples them.
 *
 * It knows that nothing happens from these notes, which the full path leaves in the instance (end_update.c):
 *
 *   fast_until_played    Of each playback. While its played count stays below this, it reaches no event, exit time or
 *                        end. It is 0 in a new or restored instance, and wherever else the full path must run.
 *   condition_bits       Which of the current node's candidates had a condition that held.
 *   dirty_mask           The variables, as bits of the instance's `dirty` word, that concern this layer at all. A node
 *                        and a transition have such a mask too, of the variables that their conditions name.
 *   recheck_mask         The variables whose effect `condition_bits` cannot show, such as on a route through a
 *                        sub-graph. A change to one of them forces the full path.
 *   fast_until_waited    Of a layer whose current node waits for an `after`. It does for seconds what the first does
 *                        for cycles.
 *   needs_long_way       Whether the layer needs ag_try_to_advance_playbacks, and not the short cut for one playback.
 *
 * If the notes do not rule everything out, it changes nothing and hands the layer to the full path. So it never changes
 * a result, and only saves time. src/batch has the same for whole vectors of instances. */
#ifndef AG_EVAL_FAST_PATH_H
#define AG_EVAL_FAST_PATH_H

#include "eval/layer_update.h"
#include "eval/samples.h"
#include "eval/update.h"

/* Nothing may happen for this long after the update either. It is more than AG_LATE_END_SECONDS. */
#define AG_FAST_PATH_MARGIN_SECONDS 2e-5

/* What one call keeps at hand. As a local variable, it need not be read from memory again after every store. */
typedef struct ag_fast_path {
    ag_output *output;
    const ag_graph *graph;
    const ag_choice_def *choices;
    const ag_motion_def *motions;
    ag_sample *samples; /* the next to be written */
    bool has_no_trees;  /* the caller knows that the graph has none, so the compiler can drop the blending */
} ag_fast_path;

AG_INLINE ag_fast_path ag_begin_fast_path(ag_output *output, bool has_no_trees) {
    const ag_graph *graph = output->graph;
    return (ag_fast_path){output,          graph,       ag_graph_choices(graph), ag_graph_motions(graph),
                          output->samples, has_no_trees};
}

/* One layer of one instance. */
typedef struct ag_fast_layer {
    ag_instance *instance;
    ag_layer_instance *layer;
    uint32_t index;
    double dt;
} ag_fast_layer;

/* Whether the variables in `dirty` let no transition be taken before the other notes stop the fast path. If so, it
 * brings `condition_bits` up to date. */
bool ag_conditions_have_no_effect(const ag_instance *instance, ag_layer_instance *layer, uint32_t index,
                                  uint32_t dirty);
/* Moves and samples all of a layer's playbacks. Returns the end of the samples that it wrote; or NULL, with nothing
 * changed, if the layer needs the full path. */
ag_sample *ag_try_to_advance_playbacks(ag_output *output, const ag_fast_layer *fast, ag_sample *samples);

/* Whether the end of the layer's fade will only drop the other playbacks, and what to do in place of ag_end_fade then.
 */
bool ag_fade_can_end_quietly(const ag_graph *graph, const ag_layer_instance *layer);
void ag_end_fade_quietly(ag_instance *instance, ag_layer_instance *layer);

/* What the notes say of a layer whose changes have no effect. `has_failed` says that ag_try_fast_path has just refused
 * it. This changes no instance. If the layer can take the fast path, it leaves a plan in the layer's update. */
ag_outlook ag_look_ahead(ag_output *output, const ag_fast_layer *fast, bool has_failed);
/* Takes the layer through the update by that plan, and appends its samples. */
void ag_follow_plan(ag_layer_update *update);

/* Whether a playback keeps its direction and stays short of its `fast_until_played`. `sampling` comes with its choice
 * and its blend, and gets `moved`. */
AG_INLINE bool ag_can_advance(const ag_fast_layer *fast, uint32_t index, ag_sampling *sampling) {
    /* 1 for a playback that has been going forwards, -1 for backwards, and 0 for one whose cycle has no length. */
    enum { BOTH_FLAGS = AG_PLAYBACK_BACKWARD | AG_PLAYBACK_NO_CYCLE };
    static const double directions[BOTH_FLAGS + 1] = {[0] = 1, [AG_PLAYBACK_BACKWARD] = -1};
    const ag_playback *playback = &fast->layer->playbacks[index];
    const double rate = ag_rate_of(sampling->choice, fast->instance->cells, sampling->blend.frequency);
    const double speed = rate * directions[playback->flags & BOTH_FLAGS];
    sampling->moved = rate * fast->dt;
    if (!(speed > 0)) {
        /* It may stand still, unless a change of its blend has given its cycle a length, or taken that away. */
        const bool had_cycle = !(playback->flags & AG_PLAYBACK_NO_CYCLE), has_cycle = sampling->blend.frequency > 0;
        if (rate != 0 || has_cycle != had_cycle) return false;
    }
    return AG_LIKELY(playback->played + speed * (fast->dt + AG_FAST_PATH_MARGIN_SECONDS) <
                     (double)playback->fast_until_played);
}

/* Moves the playback, after ag_can_advance, and fills in all of `sampling` but its weight. */
AG_INLINE void ag_advance_fast(const ag_fast_path *path, const ag_fast_layer *fast, uint32_t index,
                               ag_sampling *sampling) {
    ag_playback *playback = &fast->layer->playbacks[index];
    sampling->from = playback->position;
    ag_advance(playback, sampling->choice, sampling->moved);
    sampling->to = playback->position;
    sampling->moved = sampling->to - sampling->from;
    sampling->id = playback->id;
    sampling->motions = path->motions + sampling->choice->motions.first;
    sampling->layer_weight = fast->index == AG_BASE_LAYER
                                 ? 1
                                 : ag_layer_weight(&ag_graph_layers(path->graph)[fast->index], fast->instance->cells);
}

/* Whether the layer's request to play has no effect, not even on the trace: its node is already current, or is
 * outranked. Games ask in every frame, and a processor cannot predict which of those it is. So this uses `&` and `|`,
 * which do not branch. */
AG_INLINE bool ag_request_has_no_effect(const ag_fast_path *path, const ag_layer_instance *layer) {
    const ag_choice_def *current = &path->choices[layer->playbacks[layer->current].choice];
    const unsigned is_current = layer->requested_choice == current->requested_as;
    const unsigned is_outranked = path->choices[layer->requested_choice].priority < current->priority;
    const unsigned is_refused_silently = !(layer->request & AG_REQUEST_FORCE) && !path->output->max_trace;
    return (is_current & !(layer->request & AG_REQUEST_RESTART)) | (is_outranked & is_refused_silently);
}

/* Whether all that the game has changed, which is in `dirty`, leaves the layer's choice of node as it was. */
AG_INLINE bool ag_changes_have_no_effect(const ag_fast_path *path, const ag_fast_layer *fast, uint32_t dirty) {
    const ag_layer_instance *layer = fast->layer;
    if (AG_LIKELY(!(dirty & layer->dirty_mask))) return true;
    if (layer->request && !ag_request_has_no_effect(path, layer)) return false;
    return !(dirty & layer->dirty_mask & ~AG_DIRTY_REQUEST) ||
           ag_conditions_have_no_effect(fast->instance, fast->layer, fast->index, dirty);
}

/* Takes a layer whose changes have no effect through the update. Returns the end of the samples that it wrote; or NULL,
 * with nothing changed, if the layer needs the full path. The common case, one playback that time moves, is written out
 * here. */
AG_INLINE ag_sample *ag_try_fast_path(const ag_fast_path *path, const ag_fast_layer *fast, ag_sample *samples) {
    ag_layer_instance *layer = fast->layer;
    if (AG_UNLIKELY(layer->needs_long_way)) {
        const ag_fast_layer copy = *fast; /* if the original's address were passed, it could not stay in registers */
        return ag_try_to_advance_playbacks(path->output, &copy, samples);
    }
    ag_sampling sampling = {.choice = &path->choices[layer->playbacks[0].choice], .weight = 1};
    sampling.blend = path->has_no_trees ? ag_blend_without_trees(sampling.choice)
                                        : ag_blend_node(path->output, sampling.choice, fast->instance->cells,
                                                        path->output->layer_updates[fast->index].playbacks[0].weights);
    if (!ag_can_advance(fast, 0, &sampling)) return NULL;
    ag_advance_fast(path, fast, 0, &sampling);
    if (path->has_no_trees && AG_LIKELY(sampling.choice->sampler == AG_SAMPLER_IN_PHASE))
        return ag_sample_single_clip(&sampling, samples);
    return ag_sample_playback(path->graph, &sampling, samples);
}

/* All of an instance's update that comes after damping. Its layers take the fast path until one cannot.
 * ag_update_other_layers then takes that one and all later ones. `ends` is the instance's entry in the output's `ends`,
 * so `ends[-1]` says where its results start. */
AG_INLINE void ag_update_layers(ag_fast_path *path, ag_instance *instance, double dt, ag_result_ends *ends,
                                uint32_t layer_count) {
    const uint32_t dirty = instance->dirty;
    instance->dirty = 0;
    ag_fast_layer fast = {instance, (void *)((char *)instance + path->graph->layers_offset), 0, dt};
    bool is_unchanged;
    do {
        is_unchanged = ag_changes_have_no_effect(path, &fast, dirty);
        ag_sample *end = AG_LIKELY(is_unchanged) ? ag_try_fast_path(path, &fast, path->samples) : NULL;
        if (AG_UNLIKELY(!end)) break;
        path->samples = end;
        fast.layer->request = 0; /* a request lasts for one update, even if it had no effect */
        fast.layer = (void *)((char *)fast.layer + path->graph->layer_size);
    } while (++fast.index < layer_count);
    *ends = (ag_result_ends){(uint32_t)(path->samples - path->output->samples), 0, ends[-1].events, ends[-1].steps};
    if (AG_UNLIKELY(fast.index < layer_count)) {
        ag_update_other_layers(instance, (ag_first_layer){fast.index, dirty, is_unchanged}, dt, path->output, ends);
        path->samples = path->output->samples + ends->samples;
    } else if (AG_UNLIKELY(instance->has_triggers)) {
        ag_age_triggers(instance, dt);
    }
}

#endif
