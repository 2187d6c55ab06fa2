/* Updating many instances, AG_BATCH_INSTANCES at a time. The playbacks that play the same choice are put in groups, and
 * a kernel blends each group at once, with one playback in each of its lanes. Then each instance goes on exactly as it
 * would alone, except that the fast path finds its blend ready. The full path blends again. */
#include "base/float_mode.h"
#include "eval/fast_path.h"

typedef struct batch_job {
    ag_instance *const *instances;
    size_t count;
    const float *dts;
    size_t dt_stride; /* 1, or 0 if all instances share one dt */
} batch_job;

static ag_status check_instance(const ag_instance *instance, const ag_graph *graph) {
    if (!instance) return AG_ERROR_ARGUMENT;
    if (instance->of.graph != graph) return AG_ERROR_WRONG_GRAPH;
    return instance->in_batch ? AG_ERROR_ARGUMENT : AG_OK;
}

/* Sets `in_batch` of every instance, or on an error of none. */
static ag_status claim_instances(const batch_job *job, const ag_graph *graph) {
    for (size_t i = 0; i < job->count; i++) {
        const ag_status status = check_instance(job->instances[i], graph);
        if (AG_UNLIKELY(status)) {
            while (i > 0) job->instances[--i]->in_batch = false;
            return status;
        }
        job->instances[i]->in_batch = true;
        /* The game's setters have brought the variables into the cache, but not the layers. */
        for (size_t at = graph->layers_offset + sizeof(ag_layer_instance); at < graph->instance_size;
             at += graph->layer_size)
            AG_PREFETCH((const char *)job->instances[i] + at + offsetof(ag_playback, choice));
    }
    return AG_OK;
}

/* Queues the playbacks whose choices have trees, and returns the queue's end. Which those are is too hard to predict
 * for a branch, so every playback is written, and the end moves on only past those. */
AG_INLINE ag_queued_playback *queue_playbacks(const ag_output *output, ag_instance *const *instances, size_t count,
                                              uint32_t layers) {
    const ag_choice_def *choices = ag_graph_choices(output->graph);
    const size_t offset = output->graph->layers_offset, size = output->graph->layer_size;
    ag_queued_playback *queued = output->queue;
    uint16_t *batch_lanes = output->batch_lanes;
    for (uint32_t i = 0, first_lane = 0; i < count; i++) {
        for (uint32_t index = 0; index < layers; index++, first_lane += AG_MAX_PLAYBACKS) {
            const ag_layer_instance *layer = (const void *)((const char *)instances[i] + offset + index * size);
            uint32_t playback = 0;
            do {
                const uint32_t choice = layer->playbacks[playback].choice;
                batch_lanes[first_lane + playback] = AG_BATCH_LANE_WITHOUT_TREES;
                *queued = (ag_queued_playback){instances[i]->cells, choice, first_lane + playback};
                queued += choices[choice].trees.count != 0;
            } while (++playback < layer->count);
        }
    }
    return queued;
}

/* Returns the group that takes the choice's next playback, or 0 if there can be none. `*groups` counts those in use. */
static uint32_t find_group(ag_output *output, uint32_t *groups, uint32_t choice) {
    const uint32_t open = output->open_groups[choice];
    if (open && output->groups[open].count < AG_GROUP_LANES) return open;
    if (*groups == AG_BATCH_GROUPS || ag_graph_choices(output->graph)[choice].motions.count > AG_MASK_MOTIONS) return 0;
    output->groups[*groups].choice = choice;
    output->groups[*groups].count = 0;
    output->open_groups[choice] = (uint8_t)*groups;
    return (*groups)++;
}

static void blend_queue(ag_output *output, const ag_queued_playback *end) {
    uint16_t *batch_lanes = output->batch_lanes;
    uint32_t groups = 1;
    for (const ag_queued_playback *next = output->queue; next < end;) {
        const uint32_t choice = next->choice, index = find_group(output, &groups, choice);
        if (!index) {
            batch_lanes[next++->index] = AG_NO_BATCH_LANE;
            continue;
        }
        ag_group *group = &output->groups[index];
        uint32_t lane = group->count;
        do {
            group->cells[lane] = next->cells;
            batch_lanes[next++->index] = (uint16_t)(index * AG_GROUP_LANES + lane++);
        } while (next < end && lane < AG_GROUP_LANES && next->choice == choice);
        group->count = lane;
    }
    for (uint32_t i = 1; i < groups; i++) {
        output->open_groups[output->groups[i].choice] = 0;
        output->kernels.blend_group(output->graph, &output->groups[i]);
    }
}

AG_INLINE void blend_and_update(const batch_job *job, size_t first, size_t count, ag_output *output, uint32_t layers,
                                bool has_no_trees) {
    ag_instance *const *instances = job->instances + first;
    const size_t stride = job->dt_stride;
    const float *dt = job->dts + first * stride;
    if (!has_no_trees) blend_queue(output, queue_playbacks(output, instances, count, layers));
    ag_fast_path path = ag_begin_fast_path(output, has_no_trees ? AG_WEIGHTS_WITHOUT_TREES : AG_WEIGHTS_FROM_BATCH);
    path.samples += output->ends[first].samples;
    const uint16_t *batch_lanes = output->batch_lanes;
    ag_result_ends *ends = output->ends + first + 1;
    double seconds = ag_exact_seconds(output, *dt);
    for (size_t i = 0; i < count; i++, dt += stride, batch_lanes += (size_t)layers * AG_MAX_PLAYBACKS) {
        instances[i]->in_batch = false;
        if (stride) seconds = ag_exact_seconds(output, *dt);
        ag_update_layers(&path, instances[i], seconds, has_no_trees ? NULL : batch_lanes, ends + i, layers);
    }
}

AG_INLINE void update_chunk(const batch_job *job, size_t first, size_t count, ag_output *output) {
    const ag_graph *graph = output->graph;
    for (size_t i = first; i < first + count && graph->damped.count; i++)
        ag_damp(job->instances[i], job->dts[i * job->dt_stride], output->decays);
    /* Each call is compiled apart. With one layer the loops over layers fall away, and with no trees the blending. */
    if (graph->layers.count == 1 && !graph->trees.count)
        blend_and_update(job, first, count, output, 1, true);
    else if (graph->layers.count == 1)
        blend_and_update(job, first, count, output, 1, false);
    else
        blend_and_update(job, first, count, output, graph->layers.count, false);
}

AG_INLINE void update_chunks(const batch_job *job, ag_output *output) {
    for (size_t first = 0; first < job->count; first += AG_BATCH_INSTANCES)
        update_chunk(job, first, job->count - first < AG_BATCH_INSTANCES ? job->count - first : AG_BATCH_INSTANCES,
                     output);
}

/* The same code compiled for AVX2, where it needs fewer and shorter instructions. */
AG_TARGET_AVX2 static void update_chunks_with_avx2(const batch_job *job, ag_output *output) {
    update_chunks(job, output);
}

static ag_status update_batch(const batch_job *job, ag_output *output) {
    if (!output || (job->count && (!job->instances || !job->dts))) return AG_ERROR_ARGUMENT;
    if (job->count > output->capacity) return AG_ERROR_NO_ROOM;
    for (size_t i = 0; i < (job->dt_stride ? job->count : 1); i++)
        if (!ag_is_valid_seconds(job->dts[i])) return AG_ERROR_BAD_VALUE;
    if (job->count == 1) return ag_update(job->instances[0], job->dts[0], output);
    const ag_status status = claim_instances(job, output->graph);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    if (output->kernels.isa == AG_ISA_AVX2 || output->kernels.isa == AG_ISA_AVX512)
        update_chunks_with_avx2(job, output);
    else
        update_chunks(job, output);
    ag_leave_float_mode(host);
    output->count = job->count;
    return AG_OK;
}

ag_status ag_update_many(ag_instance *const *instances, size_t count, float dt, ag_output *output) {
    return update_batch(&(batch_job){instances, count, &dt, 0}, output);
}

ag_status ag_update_each(ag_instance *const *instances, size_t count, const float *dts, ag_output *output) {
    return update_batch(&(batch_job){instances, count, dts, 1}, output);
}
