/* Writes the samples of a lane that the vector path has moved. An instance's samples are consecutive, and their number
 * varies, so this goes a lane at a time. */
#ifndef AG_BATCH_LANE_SAMPLES_H
#define AG_BATCH_LANE_SAMPLES_H

#include "batch/batch.h"
#include "eval/samples.h"

/* What sampling keeps at hand. As a local variable, it need not be read from memory again after every store. */
typedef struct sampler {
    const ag_batch *batch;
    const ag_graph *graph;
    const ag_choice_def *choices;
    const ag_motion_def *motions;
    const ag_group *groups;
    const ag_layer_columns *columns;
    const ag_layer_work *work;
    uint32_t layer_count;
    bool has_no_trees;
} sampler;

AG_INLINE ag_blend find_blend(const sampler *self, const ag_choice_def *choice, size_t blend) {
    if (self->has_no_trees) return ag_blend_without_trees(choice);
    const ag_group *group = &self->groups[blend / AG_GROUP_LANES];
    const size_t lane = blend % AG_GROUP_LANES;
    return (ag_blend){group->weights + lane, AG_GROUP_LANES, (uint32_t)(int32_t)group->masks[lane] & choice->clip_mask,
                      0};
}

AG_INLINE ag_sample *sample_playback(const sampler *self, const ag_playback_columns *columns,
                                     const ag_playback_work *work, size_t lane, float layer_weight,
                                     ag_sample *samples) {
    const ag_choice_def *choice = &self->choices[columns->traits[lane] & AG_TRAIT_CHOICE];
    const ag_sampling sampling = {.choice = choice,
                                  .motions = self->motions + choice->motions.first,
                                  .blend = find_blend(self, choice, work->blend[lane]),
                                  .weight = work->weight[lane],
                                  .layer_weight = layer_weight,
                                  .id = columns->id[lane]};
    if (AG_UNLIKELY(!ag_bits_of(sampling.weight))) return samples;
    if (AG_UNLIKELY(choice->sampler != AG_SAMPLER_IN_PHASE)) {
        ag_sampling copy = sampling; /* if the original's address were passed, it could not stay in registers */
        copy.from = work->from[lane];
        copy.to = columns->position[lane];
        copy.moved = copy.to - copy.from;
        return (choice->sampler == AG_SAMPLER_SYNCED ? ag_sample_synced : ag_sample_general)(self->graph, &copy,
                                                                                             samples);
    }
    if (!self->has_no_trees) return ag_sample_in_phase(&sampling, work->phase[lane], work->moved[lane], samples);
    ag_write_sample(samples, &sampling, 0, work->phase[lane], work->moved[lane]);
    return samples + sampling.blend.mask;
}

/* As ag_layer_weight. */
AG_INLINE float weight_of_layer(const sampler *self, uint32_t index, uint32_t lane) {
    if (index == AG_BASE_LAYER) return 1;
    const ag_layer_def *layer = &ag_graph_layers(self->graph)[index];
    return ag_clamp_float(layer->weight * ag_lane_number(self->batch, lane, layer->weight_cell), 0, 1);
}

AG_INLINE ag_sample *sample_lane(const sampler *self, uint32_t lane, ag_sample *samples) {
    for (uint32_t index = 0; index < self->layer_count; index++) {
        const ag_layer_columns *columns = &self->columns[index];
        const ag_layer_work *work = &self->work[index];
        const float weight = weight_of_layer(self, index, lane);
        samples = sample_playback(self, &columns->playbacks[0], &work->playbacks[0], lane, weight, samples);
        for (uint32_t i = 1; AG_UNLIKELY(i < (columns->traits[lane] & AG_TRAIT_COUNT)); i++)
            samples = sample_playback(self, &columns->playbacks[i], &work->playbacks[i], lane, weight, samples);
    }
    return samples;
}

#endif
