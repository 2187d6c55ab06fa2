/* The playbacks that play the same choice are put in groups, and a blend kernel weighs each group at once. */
#include "batch/blends.h"

#include "eval/playback.h"

#include <string.h>

typedef struct blender {
    const ag_batch *batch;
    ag_prefetcher *prefetcher;
    ag_output *output;
    uint32_t groups; /* in use */
    ag_lanes lanes;  /* that are still on the vector path */
} blender;

/* One playback of a layer, in all lanes. */
typedef struct playbacks {
    const ag_playback_columns *columns;
    ag_playback_work *work;
} playbacks;

static uint32_t choice_in(playbacks all, uint32_t lane) { return all.columns->traits[lane] & AG_TRAIT_CHOICE; }

/* Returns 1 more than its index, or 0 if there is no group left. */
static uint32_t add_group(blender *self, uint32_t choice) {
    if (self->groups == self->output->most_groups) return 0;
    ag_group *group = &self->output->groups[self->groups];
    group->choice = choice;
    group->count = 0;
    group->cell_stride = ag_cell_stride(self->batch);
    group->is_side_by_side = group->is_blended = false;
    return ++self->groups;
}

static void blend(const blender *self, ag_group *group) {
    ag_prefetch_some(self->prefetcher);
    self->output->kernels.blend_group(self->batch->graph, group);
    group->is_blended = true;
}

AG_INLINE void point_to_positions(ag_group *group, size_t place, playbacks all, size_t lane) {
    group->from[place] = &all.work->from[lane];
    group->to[place] = &all.columns->position[lane];
}

/* Makes a group of the lanes from `first` on and blends it, if they all play one choice. */
static bool try_whole_group(blender *self, playbacks all, uint32_t first) {
    const uint32_t *traits = all.columns->traits + first;
    uint32_t differences = 0;
    for (size_t i = 0; i < AG_GROUP_LANES; i++) differences |= traits[i] ^ traits[0];
    const uint32_t number = differences & AG_TRAIT_CHOICE ? 0 : add_group(self, choice_in(all, first));
    if (!number) return false;
    ag_group *group = &self->output->groups[number - 1];
    const ag_batch batch = *self->batch;
    const float **weights = all.work->weights + first;
    for (size_t i = 0; i < AG_GROUP_LANES; i++) weights[i] = group->rows + i;
    group->is_side_by_side = batch.members != NULL;
    for (uint32_t i = 0; i < (group->is_side_by_side ? 1 : AG_GROUP_LANES); i++)
        group->cells[i] = ag_lane_cells(&batch, first + i);
    group->count = AG_GROUP_LANES;
    for (size_t i = 0; traits[0] & AG_TRAIT_SYNCED_TREES && i < AG_GROUP_LANES; i++)
        point_to_positions(group, i, all, first + i);
    blend(self, group);
    memcpy(all.work->frequency + first, group->rows + AG_ROW_OF_FREQUENCIES * AG_GROUP_LANES,
           sizeof(float[AG_GROUP_LANES]));
    memcpy(all.work->sample_count + first, group->rows + AG_ROW_OF_SAMPLE_COUNTS * AG_GROUP_LANES,
           sizeof(float[AG_GROUP_LANES]));
    return true;
}

static void add_to_groups(blender *self, playbacks all, ag_lanes lanes) {
    const ag_batch batch = *self->batch;
    ag_group *groups = self->output->groups;
    uint8_t *open_groups = self->output->open_groups;
    while (lanes) {
        const uint32_t lane = ag_take_lane(&lanes), choice = choice_in(all, lane);
        size_t number = open_groups[choice];
        if (AG_UNLIKELY(!number || groups[number - 1].count == AG_GROUP_LANES)) {
            number = open_groups[choice] = (uint8_t)add_group(self, choice);
            if (!number) {
                self->lanes &= ~ag_lane_bit(lane);
                continue;
            }
        }
        ag_group *group = &groups[number - 1];
        const size_t place = group->count++;
        group->cells[place] = ag_lane_cells(&batch, lane);
        point_to_positions(group, place, all, lane);
        all.work->weights[lane] = group->rows + place;
    }
}

/* Returns the lanes whose groups have not been blended yet. */
static ag_lanes group_playbacks(blender *self, playbacks all) {
    ag_lanes left = all.work->with_trees & self->lanes;
    if (!left) return 0;
    for (uint32_t first = 0; first < AG_TILE_LANES; first += AG_GROUP_LANES) {
        const ag_lanes whole = ag_lane_range(first, AG_GROUP_LANES);
        if ((left & whole) == whole && try_whole_group(self, all, first)) left &= ~whole;
    }
    add_to_groups(self, all, left);
    return left;
}

static void read_multipliers(const blender *self, playbacks all) {
    const ag_choice_def *choices = ag_graph_choices(self->batch->graph);
    for (ag_lanes lanes = all.work->with_multiplier & self->lanes; lanes;) {
        const uint32_t lane = ag_take_lane(&lanes);
        all.work->multiplier[lane] = ag_lane_number(self->batch, lane, choices[choice_in(all, lane)].multiplier_cell);
    }
}

/* A driven playback that moves may pass an event, if it has any. */
static void read_drivers(blender *self, playbacks all) {
    const ag_graph *graph = self->batch->graph;
    for (ag_lanes lanes = all.work->driven & self->lanes; lanes;) {
        const uint32_t lane = ag_take_lane(&lanes);
        const ag_choice_def *choice = &ag_graph_choices(graph)[choice_in(all, lane)];
        const float value = ag_lane_number(self->batch, lane, ag_variable_at(graph, choice->driver)->cell);
        all.work->driven_to[lane] = ag_position_for(choice, value);
        if (choice->node_events.count && all.work->driven_to[lane] != all.columns->position[lane])
            self->lanes &= ~ag_lane_bit(lane);
    }
}

static void copy_from_groups(ag_playback_work *work, ag_lanes lanes) {
    while (lanes) {
        const uint32_t lane = ag_take_lane(&lanes);
        work->frequency[lane] = ag_group_value(work->weights[lane], AG_ROW_OF_FREQUENCIES);
        work->sample_count[lane] = ag_group_value(work->weights[lane], AG_ROW_OF_SAMPLE_COUNTS);
    }
}

ag_lanes ag_blend_tile(ag_batch_update *update, ag_lanes lanes) {
    ag_output *output = update->output;
    const ag_graph *graph = output->graph;
    blender self = {&update->batch, &update->prefetcher, output, 0, lanes};
    for (uint32_t layer = 0; layer < graph->layers.count; layer++) {
        for (uint32_t i = 0; i < output->layers[layer].playback_count; i++) {
            const playbacks all = {&update->batch.tile->layers[layer].playbacks[i],
                                   &output->layers[layer].playbacks[i]};
            read_multipliers(&self, all);
            read_drivers(&self, all);
            all.work->awaits_blend = group_playbacks(&self, all);
        }
    }
    for (ag_group *group = output->groups; group < output->groups + self.groups; group++) {
        output->open_groups[group->choice] = 0;
        if (!group->is_blended) blend(&self, group);
    }
    output->group_count = self.groups;
    for (ag_layer_work *layer = output->layers; layer < output->layers + graph->layers.count; layer++)
        for (uint32_t i = 0; i < layer->playback_count; i++)
            copy_from_groups(&layer->playbacks[i], layer->playbacks[i].awaits_blend & self.lanes);
    return self.lanes;
}
