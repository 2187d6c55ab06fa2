/* From a sample to its sprite. */
#include "eval/marks.h"
#include "eval/output.h"

/* How many of the rising bounds the value has reached. The order of frames is too hard to predict for a branch. */
AG_INLINE uint32_t count_reached(const double *bounds, uint32_t count, double value) {
    uint32_t reached = 0;
    for (; count > 1; count -= count / 2) reached += bounds[reached + count / 2 - 1] <= value ? count / 2 : 0;
    return reached + (bounds[reached] <= value);
}

AG_INLINE uint32_t find_frame(const ag_graph *graph, const ag_book *book, float time) {
    const double phase = (double)time * book->per_second + book->slack;
    uint32_t step = book->ends == AG_NONE ? (uint32_t)(phase * book->steps)
                                          : count_reached(ag_graph_bounds(graph) + book->ends, book->steps, phase);
    step = step < book->steps ? step : book->after_end;
    return step < book->frames ? step : book->steps - step;
}

/* ag_whole_cycles forgives the rounding of these products, and so a tie goes to the next facing. */
AG_INLINE uint32_t find_facing(const ag_graph *graph, const ag_book *book, double degrees) {
    if (AG_UNLIKELY(fabs(degrees) > 1e5)) degrees = fmod(degrees, 360); /* which is exact */
    const double turns = degrees * (1.0 / 360), count = book->facings;
    if (book->limits == AG_NONE) {
        const double nearest = ag_whole_cycles(turns * count + 0.5);
        return (uint32_t)(nearest - count * ag_whole_cycles(nearest * book->per_facing));
    }
    const double angle = ag_max(degrees - 360 * ag_whole_cycles(turns), 0);
    const uint32_t facing = count_reached(ag_graph_bounds(graph) + book->limits, book->facings, angle);
    return facing < book->facings ? facing : 0;
}

/* At a multiplier of 1, so that neither a pause nor a change of speed makes the opacity jump. */
static double seconds_left(const ag_graph *graph, const ag_clip_def *clip, const ag_playback *playback) {
    const ag_node_def *node = &ag_graph_nodes(graph)[playback->node];
    const double position = ag_clamp(playback->position, 0, 1), rate = fabs(node->rate);
    const double cycle =
        rate == 0 ? clip->duration : (node->trees.count || !node->frequency ? clip->duration : 1) / rate;
    return ag_min(cycle, 1e300) * (playback->flags & AG_BACKWARD ? position : 1 - position);
}

static double share(double seconds, float whole) { return whole > 0 ? ag_clamp(seconds / (double)whole, 0, 1) : 1; }

static float find_opacity(const ag_instance *instance, const ag_sample *sample, const ag_clip_def *clip) {
    const ag_graph *graph = instance->of.graph;
    const ag_layer_now *layer = ag_read_layer(instance, sample->layer);
    for (uint32_t i = 0; i < layer->count; i++) {
        if (layer->playbacks[i].id != sample->playback) continue;
        const ag_ramp ramp = ag_read_ramp(graph, layer, i);
        const double left =
            clip->loop ? (double)clip->book.fade_out - ramp.away : seconds_left(graph, clip, &layer->playbacks[i]);
        return (float)(share(ramp.age, clip->book.fade_in) * share(left, clip->book.fade_out));
    }
    return 0;
}

AG_INLINE void look_up(const ag_graph *graph, const ag_instance *instance, const ag_sample *sample, ag_sprite *sprite) {
    const ag_clip_def *clip = &ag_graph_clips(graph)[sample->clip];
    const ag_book *book = &clip->book;
    const uint32_t facing = find_facing(graph, book, instance->slots[book->facing_slot].number);
    *sprite = ag_graph_pictures(graph)[book->pictures + facing * book->frames + find_frame(graph, book, sample->time)];
    sprite->weight = sample->weight;
    sprite->clip = sample->clip;
    if (AG_UNLIKELY(book->fades)) sprite->opacity = find_opacity(instance, sample, clip);
}

AG_INLINE bool look_up_heaviest(const ag_instance *instance, ag_layer layer, const ag_output *output, size_t index,
                                ag_sprite *sprite) {
    const ag_graph *graph = output->graph;
    const ag_sample *heaviest = NULL, *end = output->samples + output->ends[index + 1].samples;
    for (const ag_sample *it = output->samples + output->ends[index].samples; it < end; it++)
        if (it->layer == layer && ag_graph_clips(graph)[it->clip].book.frames &&
            (!heaviest || it->weight >= heaviest->weight))
            heaviest = it;
    if (AG_LIKELY(heaviest))
        look_up(graph, instance, heaviest, sprite);
    else
        *sprite = (ag_sprite){.sheet = AG_NONE, .clip = AG_NONE};
    return heaviest != NULL;
}

bool ag_get_sprite(const ag_instance *instance, ag_layer layer, const ag_output *output, size_t index,
                   ag_sprite *sprite) {
    if (!instance || !output || !sprite || instance->of.graph != output->graph || index >= output->count) return false;
    if (layer >= output->graph->layers.count) return false;
    return look_up_heaviest(instance, layer, output, index, sprite);
}

ag_status ag_get_sprites(ag_instance *const *instances, size_t count, ag_layer layer, const ag_output *output,
                         ag_sprite *sprites) {
    if (!output || (count && (!instances || !sprites))) return AG_ERROR_ARGUMENT;
    if (layer >= output->graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    if (count > output->count) return AG_ERROR_NO_ROOM;
    for (size_t i = 0; i < count; i++) {
        if (!instances[i]) return AG_ERROR_ARGUMENT;
        if (instances[i]->of.graph != output->graph) return AG_ERROR_WRONG_GRAPH;
    }
    for (size_t i = 0; i < count; i++) look_up_heaviest(instances[i], layer, output, i, &sprites[i]);
    return AG_OK;
}

ag_status ag_sample_sprite(const ag_instance *instance, const ag_sample *sample, ag_sprite *sprite) {
    if (!instance || !sample || !sprite) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (sample->clip >= graph->clips.count || sample->layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    const ag_clip_def *clip = &ag_graph_clips(graph)[sample->clip];
    if (!clip->book.frames) return AG_ERROR_WRONG_TYPE;
    if (!(sample->time >= 0 && sample->time <= (float)clip->duration)) return AG_ERROR_BAD_VALUE;
    look_up(graph, instance, sample, sprite);
    return AG_OK;
}
