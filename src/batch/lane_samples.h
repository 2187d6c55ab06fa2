/* Writes the samples of the lanes that the vector path has moved. Each lane's place in the output is known by then. So
 * this can take all lanes that need the same sampler, and as many samples, in one loop, which has no branch that is
 * hard to predict. */
#ifndef AG_BATCH_LANE_SAMPLES_H
#define AG_BATCH_LANE_SAMPLES_H

#include "batch/vectors.h"
#include "eval/samples.h"

/* One playback of a layer, in all lanes. As a local variable, it need not be read from memory after every store. */
typedef struct sampler {
    const ag_graph *graph;
    const ag_choice_def *choices;
    const ag_motion_def *motions;
    const ag_playback_columns *columns;
    const ag_playback_work *work;
    const float *layer_weights;
    ag_sample **places; /* where each lane's next sample goes */
} sampler;

AG_INLINE ag_sampling sampling_of(sampler self, size_t lane, bool has_trees) {
    const ag_choice_def *choice = &self.choices[self.columns->traits[lane] & AG_TRAIT_CHOICE];
    const float *weights = self.work->weights[lane];
    return (ag_sampling){.choice = choice,
                         .motions = self.motions + choice->motions.first,
                         .blend = has_trees ? (ag_blend){weights, AG_GROUP_LANES,
                                                         (uint32_t)(int32_t)ag_group_value(weights, AG_ROW_OF_MASKS), 0}
                                            : ag_blend_without_trees(choice),
                         .from = self.work->from[lane],
                         .to = self.columns->position[lane],
                         .moved = self.columns->position[lane] - self.work->from[lane],
                         .weight = self.work->weight[lane],
                         .layer_weight = self.layer_weights[lane],
                         .id = self.columns->id[lane]};
}

AG_NOINLINE static void sample_clips(sampler self, ag_lanes lanes) {
    while (lanes) {
        const size_t lane = ag_take_lane(&lanes);
        const ag_sampling sampling = sampling_of(self, lane, false);
        ag_write_sample(self.places[lane]++, &sampling, 0, self.work->phase[lane], self.work->moved[lane]);
    }
}

/* For lanes that have `count` samples each. If their choices follow sync points, each clip has its phase in the group.
 * It then leaves the lanes that have passed a sync point alone, and returns them. */
AG_INLINE ag_lanes sample_trees(sampler self, ag_lanes lanes, size_t count, bool is_synced) {
    ag_lanes left = 0;
    while (lanes) {
        const size_t lane = ag_take_lane(&lanes);
        const ag_sampling sampling = sampling_of(self, lane, true);
        const float *group = sampling.blend.weights, phase = self.work->phase[lane], moved = self.work->moved[lane];
        if (is_synced && AG_UNLIKELY(!ag_bits_of(ag_group_value(group, AG_ROW_OF_STAYS)))) {
            left |= ag_lane_bit((uint32_t)lane);
            continue;
        }
        ag_sample *samples = self.places[lane];
        self.places[lane] = samples + count;
        uint32_t mask = sampling.blend.mask;
        for (size_t i = 0; i < count; i++, mask &= mask - 1) {
            const size_t motion = ag_lowest_bit(mask);
            ag_write_sample(samples + i, &sampling, motion,
                            is_synced ? ag_group_value(group, AG_ROWS_OF_PHASES + motion) : phase,
                            is_synced ? ag_group_value(group, AG_ROWS_OF_MOVES + motion) : moved);
        }
    }
    return left;
}

/* The usual counts are compiled apart, so that their loops are unrolled. */
AG_INLINE ag_lanes sample_counted_trees(sampler self, ag_lanes lanes, size_t count, bool is_synced) {
    switch (count) {
    case 1: return sample_trees(self, lanes, 1, is_synced);
    case 2: return sample_trees(self, lanes, 2, is_synced);
    case 3: return sample_trees(self, lanes, 3, is_synced);
    case 4: return sample_trees(self, lanes, 4, is_synced);
    default: return sample_trees(self, lanes, count, is_synced);
    }
}

AG_NOINLINE static void sample_trees_in_phase(sampler self, ag_lanes lanes, size_t count) {
    sample_counted_trees(self, lanes, count, false);
}

AG_NOINLINE static ag_lanes sample_synced_trees(sampler self, ag_lanes lanes, size_t count) {
    return sample_counted_trees(self, lanes, count, true);
}

/* The scalar samplers may write spare samples, so they do not get the lane's own place. */
AG_NOINLINE static void sample_one_by_one(sampler self, ag_lanes lanes) {
    while (lanes) {
        const size_t lane = ag_take_lane(&lanes);
        const ag_sampling sampling = sampling_of(self, lane, self.work->with_trees >> lane & 1);
        ag_sample samples[AG_MASK_MOTIONS + AG_SPARE_SAMPLES];
        const ag_sample *end = ag_sample_playback(self.graph, &sampling, samples);
        for (const ag_sample *sample = samples; sample < end; sample++) *self.places[lane]++ = *sample;
    }
}

AG_INLINE ag_lanes lanes_with_at_most(const ag_playback_work *work, uint32_t samples) {
    ag_lanes with_more = 0;
    for (size_t first = 0; first < AG_TILE_LANES; first += WIDE_LANES)
        with_more |= (ag_lanes)wide_bits(wide_less(wide_set((float)samples), wide_load(work->sample_count + first)))
                     << first;
    return ~with_more;
}

AG_INLINE void sample_playback(ag_batch_update *update, sampler self) {
    const ag_lanes trees = self.work->with_samples & self.work->with_trees, clips = self.work->with_samples & ~trees;
    const ag_lanes own_phases = lanes_that_play(update, self.columns, AG_TRAIT_OWN_PHASES);
    const ag_lanes synced = lanes_that_play(update, self.columns, AG_TRAIT_SYNCED_TREES);
    ag_lanes others = self.work->with_samples & own_phases & ~synced;
    ag_prefetch_some(&update->prefetcher);
    if (clips & ~own_phases) sample_clips(self, clips & ~own_phases);
    ag_lanes left = trees & ~others;
    for (uint32_t samples = 1; left; samples++) {
        const ag_lanes lanes = left & lanes_with_at_most(self.work, samples);
        ag_prefetch_some(&update->prefetcher);
        if (lanes & ~synced) sample_trees_in_phase(self, lanes & ~synced, samples);
        if (lanes & synced) others |= sample_synced_trees(self, lanes & synced, samples);
        left &= ~lanes;
    }
    if (others) sample_one_by_one(self, others);
}

/* As ag_layer_weight. */
AG_INLINE void find_layer_weights(const ag_batch *batch, uint32_t index, ag_lanes lanes, float *weights) {
    const ag_layer_def *layer = &ag_graph_layers(batch->graph)[index];
    const float fixed = ag_clamp_float(layer->weight, 0, 1);
    for (size_t lane = 0; lane < AG_TILE_LANES; lane++) weights[lane] = fixed;
    while (layer->weight_cell != AG_CELL_OF_ONE && lanes) {
        const uint32_t lane = ag_take_lane(&lanes);
        weights[lane] = ag_clamp_float(layer->weight * ag_lane_number(batch, lane, layer->weight_cell), 0, 1);
    }
}

AG_NOINLINE static void sample_layer(ag_batch_update *update, uint32_t index, ag_lanes lanes, ag_sample **places) {
    const ag_graph *graph = update->batch.graph;
    const ag_layer_columns *columns = &update->batch.tile->layers[index];
    const ag_layer_work *work = &update->output->layers[index];
    float weights[AG_TILE_LANES];
    find_layer_weights(&update->batch, index, lanes, weights);
    for (size_t i = 0; i < work->playback_count; i++)
        sample_playback(update, (sampler){graph, ag_graph_choices(graph), ag_graph_motions(graph),
                                          &columns->playbacks[i], &work->playbacks[i], weights, places});
}

#endif
