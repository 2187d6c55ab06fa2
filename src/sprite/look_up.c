/* Finds a sample's sprite. Loading has made a finished ag_sprite for each frame of each facing, so this picks one. */
#include "sprite/look_up.h"

#include "base/float_mode.h"
#include "base/maths.h"
#include "eval/pace.h"
#include "eval/playback.h"
#include "graph/facings.h"

/* Stands in for an infinite cycle, so that multiplying it by 0 gives no NaN. */
#define LONGEST_CYCLE_SECONDS 1e300

#define NO_SPRITE ((ag_sprite){.sheet = AG_NONE, .clip = AG_NONE})

AG_INLINE uint32_t find_frame(const ag_graph *graph, const ag_flipbook *flipbook, const ag_sample *sample,
                              double slack) {
    const double phase = (double)sample->time * flipbook->per_second + slack;
    uint32_t step = ag_find_start(ag_graph_bounds(graph) + flipbook->starts, flipbook->steps, graph->most_steps, phase);
    if (AG_UNLIKELY(phase >= 1)) step = sample->once ? flipbook->steps - 1 : flipbook->after_end;
    const uint32_t on_the_way_back = flipbook->steps - step;
    return step < flipbook->frames ? step : on_the_way_back;
}

/* Seconds until a one-shot ends. They are counted at a multiplier of 1, so that neither a pause nor a change of speed
 * makes the opacity jump. */
static double seconds_left(const ag_instance *instance, const ag_clip_def *clip, const ag_playback *playback) {
    const ag_graph *graph = instance->of.graph;
    const ag_choice_def *choice = &ag_graph_choices(graph)[playback->choice];
    double position = ag_clamp(playback->position, 0, 1);
    double rate = fabs(choice->rate * (double)ag_playback_speed(playback));
    if (choice->has_paces && !choice->trees.count) {
        const ag_pace pace = ag_pace_of(instance, choice, 0);
        position = ag_to_even_cycles(&pace, 0, position);
        rate /= pace.length;
    }
    const bool rate_allows_for_clip =
        ag_graph_nodes(graph)[choice->node].cycle > 0 || (!choice->trees.count && choice->frequency > 0);
    const double cycle = rate == 0 ? clip->duration : (rate_allows_for_clip ? 1 : clip->duration) / rate;
    return ag_min(cycle, LONGEST_CYCLE_SECONDS) * (playback->flags & AG_PLAYBACK_BACKWARD ? position : 1 - position);
}

static double share(double seconds, float whole) { return whole > 0 ? ag_clamp(seconds / (double)whole, 0, 1) : 1; }

static float find_opacity(const ag_instance *instance, const ag_sample *sample, const ag_clip_def *clip) {
    const ag_graph *graph = instance->of.graph;
    const ag_layer_instance *layer = ag_read_layer(instance, sample->layer);
    for (uint32_t i = 0; i < layer->count; i++) {
        if (layer->playbacks[i].id != sample->playback) continue;
        const ag_opacity_timer timer = ag_read_opacity_timer(graph, layer, i);
        const double left = ag_sample_loops(graph, sample) ? (double)clip->flipbook.fade_out - timer.away
                                                           : seconds_left(instance, clip, &layer->playbacks[i]);
        return (float)(share(timer.age, clip->flipbook.fade_in) * share(left, clip->flipbook.fade_out));
    }
    return 0;
}

/* A sample that falls short of a frame's start by this much of the clip still shows that frame. A driven node needs
 * more slack, since its position is rounded to a float. */
static double find_slack(const ag_instance *instance, const ag_sample *sample, const ag_flipbook *flipbook) {
    const ag_graph *graph = instance->of.graph;
    const ag_node_def *node = sample->node < graph->nodes.count ? &ag_graph_nodes(graph)[sample->node] : NULL;
    if (!node || node->driver == AG_NO_ID || flipbook->per_second == 0) return flipbook->slack;
    const ag_choice_def *choice = &ag_graph_choices(graph)[node->choices.first];
    const double slack = ag_driven_slack(ag_driven_position(graph, choice, instance->cells));
    return ag_max(flipbook->slack, ag_min(slack, 0.5 / flipbook->steps));
}

AG_INLINE void copy_sprite(const ag_graph *graph, const ag_sample *sample, uint32_t index, ag_sprite *sprite) {
    *sprite = ag_graph_sprite_frames(graph)[index];
    sprite->weight = sample->weight;
    sprite->clip = sample->clip;
    if (AG_UNLIKELY(sample->mirror)) ag_flip(&sprite->flip_x, &sprite->target.x, sprite->target.width);
}

/* The clip's flipbook as if the facing were its only one. */
static ag_flipbook narrow_to_facing(const ag_graph *graph, const ag_clip_def *clip, uint32_t facing) {
    ag_flipbook flipbook = clip->flipbook;
    const ag_facing_def own = ag_facing_at(graph, &flipbook, facing);
    flipbook.frames = own.frames;
    flipbook.steps = own.steps;
    flipbook.starts = own.starts;
    flipbook.sprite_frames = own.sprite_frames;
    flipbook.after_end = clip->loop ? 0 : own.steps - 1;
    return flipbook;
}

static void look_up_with_playback(const ag_instance *instance, const ag_sample *sample, ag_sprite *sprite) {
    const ag_graph *graph = instance->of.graph;
    const ag_clip_def *clip = &ag_graph_clips(graph)[sample->clip];
    const uint32_t facing = ag_find_facing(graph, &clip->flipbook, instance->cells[clip->flipbook.facing_cell].number);
    const ag_flipbook own = narrow_to_facing(graph, clip, facing);
    const uint32_t frame = find_frame(graph, &own, sample, find_slack(instance, sample, &own));
    copy_sprite(graph, sample, own.sprite_frames + frame, sprite);
    if (clip->flipbook.fade_in > 0 || clip->flipbook.fade_out > 0)
        sprite->opacity = find_opacity(instance, sample, clip);
}

AG_INLINE void look_up_without_playback(const ag_graph *graph, const ag_cell *cells, size_t stride,
                                        const ag_sample *sample, ag_sprite *sprite) {
    const ag_flipbook *flipbook = &ag_graph_clips(graph)[sample->clip].flipbook;
    const uint32_t facing = ag_find_facing(graph, flipbook, cells[flipbook->facing_cell * stride].number);
    const uint32_t frame = find_frame(graph, flipbook, sample, flipbook->slack);
    copy_sprite(graph, sample, flipbook->sprite_frames + facing * flipbook->frames + frame, sprite);
}

AG_INLINE void look_up(const ag_graph *graph, const ag_instance *instance, const ag_sample *sample, ag_sprite *sprite) {
    if (AG_UNLIKELY(ag_graph_clips(graph)[sample->clip].flipbook.needs_playback))
        look_up_with_playback(instance, sample, sprite);
    else
        look_up_without_playback(graph, instance->cells, 1, sample, sprite);
}

AG_INLINE bool is_a_sprite_of(const ag_graph *graph, const ag_sample *sample, ag_layer layer) {
    return sample->layer == layer && ag_graph_clips(graph)[sample->clip].flipbook.frames;
}

AG_INLINE const ag_sample *find_heaviest(const ag_graph *graph, const ag_output *output, size_t index, ag_layer layer) {
    const ag_sample *sample = output->samples + output->ends[index].samples, *heaviest = NULL;
    uint32_t count = output->ends[index + 1].samples - output->ends[index].samples;
    if (AG_LIKELY(count == 1 && is_a_sprite_of(graph, sample, layer))) return sample;
    for (; count--; sample++)
        if (is_a_sprite_of(graph, sample, layer) && (!heaviest || sample->weight >= heaviest->weight))
            heaviest = sample;
    return heaviest;
}

AG_INLINE bool look_up_heaviest(const ag_graph *graph, const ag_instance *instance, ag_layer layer,
                                const ag_output *output, size_t index, ag_sprite *sprite) {
    const ag_sample *heaviest = find_heaviest(graph, output, index, layer);
    if (AG_LIKELY(heaviest))
        look_up(graph, instance, heaviest, sprite);
    else
        *sprite = NO_SPRITE;
    return heaviest != NULL;
}

bool ag_look_up_by_cells(const ag_cell *cells, size_t stride, ag_layer layer, const ag_output *output, size_t index,
                         ag_sprite *sprite) {
    const ag_graph *graph = output->graph;
    const ag_sample *heaviest = find_heaviest(graph, output, index, layer);
    if (heaviest && ag_graph_clips(graph)[heaviest->clip].flipbook.needs_playback) return false;
    if (AG_LIKELY(heaviest))
        look_up_without_playback(graph, cells, stride, heaviest, sprite);
    else
        *sprite = NO_SPRITE;
    return true;
}

bool ag_get_sprite(const ag_instance *instance, ag_layer layer, const ag_output *output, size_t index,
                   ag_sprite *sprite) {
    if (!instance || !output || !sprite || instance->of.graph != output->graph || index >= output->count) return false;
    const ag_graph *graph = output->graph;
    if (layer >= graph->layers.count) return false;
    const ag_float_mode host = ag_enter_float_mode();
    const bool found = look_up_heaviest(graph, instance, layer, output, index, sprite);
    ag_leave_float_mode(host);
    return found;
}

ag_status ag_get_sprites(ag_instance *const *instances, size_t count, ag_layer layer, const ag_output *output,
                         ag_sprite *sprites) {
    if (!output || (count && (!instances || !sprites))) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = output->graph;
    if (layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    if (count > output->count) return AG_ERROR_NO_ROOM;
    for (size_t i = 0; i < count; i++) {
        if (!instances[i]) return AG_ERROR_ARGUMENT;
        if (instances[i]->of.graph != graph) return AG_ERROR_WRONG_GRAPH;
    }
    const ag_float_mode host = ag_enter_float_mode();
    for (size_t i = 0; i < count; i++) look_up_heaviest(graph, instances[i], layer, output, i, &sprites[i]);
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_sample_sprite(const ag_instance *instance, const ag_sample *sample, ag_sprite *sprite) {
    if (!instance || !sample || !sprite) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (sample->clip >= graph->clips.count || sample->layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    const ag_clip_def *clip = &ag_graph_clips(graph)[sample->clip];
    if (!clip->flipbook.frames) return AG_ERROR_WRONG_TYPE;
    const ag_float_mode host = ag_enter_float_mode();
    const bool is_in_clip = sample->time >= 0 && sample->time <= (float)clip->duration;
    if (is_in_clip) look_up(graph, instance, sample, sprite);
    ag_leave_float_mode(host);
    return is_in_clip ? AG_OK : AG_ERROR_BAD_VALUE;
}
