#include "batch/general.h"

#include "batch/lane.h"
#include "eval/fast_path.h"
#include "eval/observer.h"

/* A crowd marks a variable only once a comparison has a new outcome, which mostly has an effect. So its conditions are
 * not tested here, and the instance needs no variables yet. */
AG_INLINE bool changes_have_no_effect(const ag_fast_path *path, const ag_batch *batch, uint32_t lane) {
    const uint32_t dirty = batch->tile->dirty[lane];
    ag_instance *instance = ag_lane_instance(batch, lane);
    ag_fast_layer fast = {instance, (void *)((char *)instance + path->graph->layers_offset), 0, 0};
    do {
        if (batch->members && dirty & batch->tile->layers[fast.index].dirty_mask[lane] & ~AG_DIRTY_REQUEST)
            return false;
        if (!ag_changes_have_no_effect(path, &fast, dirty)) return false;
        fast.layer = (void *)((char *)fast.layer + path->graph->layer_size);
    } while (++fast.index < path->graph->layers.count);
    return true;
}

ag_lanes ag_review_changes(const ag_batch_update *update, ag_lanes lanes) {
    const ag_fast_path path = ag_begin_fast_path(update->output, false);
    const ag_batch batch = update->batch;
    ag_lanes with_effect = 0;
    while (lanes) {
        const uint32_t lane = ag_take_lane(&lanes);
        if (!changes_have_no_effect(&path, &batch, lane)) with_effect |= ag_lane_bit(lane);
    }
    return with_effect;
}

ag_lanes ag_lanes_for_observer(const ag_batch_update *update) {
    const ag_observer *observer = update->output->observer;
    ag_lanes found = 0;
    for (ag_lanes lanes = update->lanes; lanes;) {
        const uint32_t lane = ag_take_lane(&lanes);
        bool is_needed = update->seconds[lane] >= observer->samples_suffice_below;
        for (uint32_t i = 0; i < update->batch.graph->layers.count; i++)
            is_needed |=
                ag_observes_layer(observer, i) && update->batch.tile->layers[i].traits[lane] & AG_LAYER_TRAIT_FADING;
        found |= (ag_lanes)is_needed << lane;
    }
    return found;
}

void ag_report_lanes(const ag_batch_update *update, ag_lanes lanes) {
    while (lanes)
        ag_report_samples(update->output->observer, update->output,
                          update->ends + (ag_take_lane(&lanes) - update->first));
}

void ag_expire_input(const ag_batch_update *update, ag_lanes lanes) {
    const ag_batch *batch = &update->batch;
    while (lanes) {
        const uint32_t lane = ag_take_lane(&lanes);
        ag_instance *instance = ag_lane_instance(batch, lane);
        for (uint32_t i = 0; batch->tile->dirty[lane] & AG_DIRTY_REQUEST && i < batch->graph->layers.count; i++)
            ag_edit_layer(instance, i)->request = 0;
        instance->dirty = 0;
        if (instance->has_triggers) ag_age_triggers(instance, update->seconds[lane]);
        batch->tile->dirty[lane] = instance->dirty;
        batch->tile->has_triggers[lane] = instance->has_triggers;
    }
}

static void update_instance(ag_instance *instance, double seconds, ag_output *output, ag_result_ends *ends) {
    ag_fast_path path = ag_begin_fast_path(output, false);
    path.samples += ends[-1].samples;
    ag_update_layers(&path, instance, seconds, ends, path.graph->layers.count);
}

void ag_update_lane(const ag_batch_update *update, uint32_t lane, ag_result_ends *ends) {
    const ag_batch *batch = &update->batch;
    ag_instance *instance = ag_lane_instance(batch, lane);
    if (batch->members) {
        ag_store_variables(batch, lane, instance);
        ag_store_lane(ag_layout_of(batch->graph), batch->tile, lane, instance);
    }
    (update->output->observer ? ag_update_layers_observed : update_instance)(instance, update->seconds[lane],
                                                                             update->output, ends);
    if (batch->members) ag_load_lane(ag_layout_of(batch->graph), batch->tile, lane, instance);
}
