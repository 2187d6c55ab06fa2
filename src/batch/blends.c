/* The playbacks that play the same choice are put in groups, and a blend kernel weighs each group at once. */
#include "batch/blends.h"

#include "eval/playback.h"

#include <string.h>

typedef struct blender {
    const ag_batch *batch;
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

/* Returns 0 if there is none left. */
static uint32_t add_group(blender *self, uint32_t choice) {
    if (self->groups == self->output->most_groups) return 0;
    ag_group *group = &self->output->groups[self->groups];
    group->choice = choice;
    group->count = 0;
    group->cell_stride = ag_cell_stride(self->batch);
    group->is_side_by_side = false;
    return self->groups++;
}

/* Makes a group of the lanes from `first` on, if they all play one choice. */
static bool try_whole_group(blender *self, playbacks all, uint32_t first) {
    const uint32_t *traits = all.columns->traits + first;
    uint32_t differences = 0;
    for (uint32_t i = 0; i < AG_GROUP_LANES; i++) differences |= traits[i] ^ traits[0];
    const uint32_t index = differences & AG_TRAIT_CHOICE ? 0 : add_group(self, choice_in(all, first));
    if (!index) return false;
    ag_group *group = &self->output->groups[index];
    const ag_batch batch = *self->batch;
    uint16_t *blends = all.work->blend + first;
    for (uint32_t i = 0; i < AG_GROUP_LANES; i++) blends[i] = (uint16_t)(index * AG_GROUP_LANES + i);
    for (uint32_t i = 0; i < AG_GROUP_LANES; i++) group->cells[i] = ag_lane_cells(&batch, first + i);
    group->count = AG_GROUP_LANES;
    group->is_side_by_side = batch.members != NULL;
    self->output->kernels.blend_group(batch.graph, group);
    memcpy(all.work->frequency + first, group->frequencies, sizeof group->frequencies);
    group->count = 0; /* so that it is not blended again */
    return true;
}

static void add_to_groups(blender *self, playbacks all, ag_lanes lanes) {
    const ag_batch batch = *self->batch;
    ag_group *groups = self->output->groups;
    uint8_t *open_groups = self->output->open_groups;
    while (lanes) {
        const uint32_t lane = ag_take_lane(&lanes), choice = choice_in(all, lane);
        uint32_t index = open_groups[choice];
        if (!index || groups[index].count == AG_GROUP_LANES)
            open_groups[choice] = (uint8_t)(index = add_group(self, choice));
        if (AG_UNLIKELY(!index)) {
            self->lanes &= ~ag_lane_bit(lane);
            continue;
        }
        const uint32_t place = groups[index].count++;
        groups[index].cells[place] = ag_lane_cells(&batch, lane);
        all.work->blend[lane] = (uint16_t)(index * AG_GROUP_LANES + place);
    }
}

/* Returns the lanes whose groups have not been blended yet. */
static ag_lanes group_playbacks(blender *self, playbacks all) {
    memset(all.work->blend, 0, sizeof all.work->blend);
    ag_lanes left = all.work->with_trees & self->lanes;
    for (uint32_t first = 0; left && first < AG_BLOCK_LANES; first += AG_GROUP_LANES) {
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

static void copy_frequencies(const ag_group *groups, ag_playback_work *work, ag_lanes lanes) {
    while (lanes) {
        const uint32_t lane = ag_take_lane(&lanes), blend = work->blend[lane];
        work->frequency[lane] = groups[blend / AG_GROUP_LANES].frequencies[blend % AG_GROUP_LANES];
    }
}

ag_lanes ag_blend_block(const ag_batch_update *update, ag_lanes lanes) {
    ag_output *output = update->output;
    const ag_graph *graph = output->graph;
    blender self = {&update->batch, output, 1, lanes};
    for (uint32_t layer = 0; layer < graph->layers.count; layer++) {
        for (uint32_t i = 0; i < AG_BLOCK_PLAYBACKS && output->layers[layer].playbacks[i].lanes; i++) {
            const playbacks all = {&update->batch.block->layers[layer].playbacks[i],
                                   &output->layers[layer].playbacks[i]};
            read_multipliers(&self, all);
            read_drivers(&self, all);
            all.work->awaits_blend = group_playbacks(&self, all);
        }
    }
    for (ag_group *group = output->groups + 1; group < output->groups + self.groups; group++) {
        output->open_groups[group->choice] = 0;
        if (group->count) output->kernels.blend_group(graph, group);
    }
    for (ag_layer_work *layer = output->layers; layer < output->layers + graph->layers.count; layer++)
        for (uint32_t i = 0; i < AG_BLOCK_PLAYBACKS && layer->playbacks[i].lanes; i++)
            copy_frequencies(output->groups, &layer->playbacks[i], layer->playbacks[i].awaits_blend);
    return self.lanes;
}
