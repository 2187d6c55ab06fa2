/* Updates instances that are not in a crowd, by way of the output's own tile. */
#include "base/float_mode.h"
#include "batch/lane.h"
#include "eval/fast_path.h"
#include "eval/observer.h"

enum { FEWEST_FOR_A_TILE = 4 };

typedef struct batch_job {
    ag_instance *const *instances;
    size_t count;
    ag_steps steps;
} batch_job;

static ag_status check_instance(const ag_instance *instance, const ag_graph *graph) {
    if (!instance) return AG_ERROR_ARGUMENT;
    if (instance->of.graph != graph) return AG_ERROR_WRONG_GRAPH;
    return instance->in_batch ? AG_ERROR_ARGUMENT : AG_OK;
}

/* Sets `in_batch` of every instance, or on an error of none. Each way of updating clears it again. */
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

AG_INLINE void update_tile(ag_batch_update *update, ag_batch_kernel *kernel, uint32_t count, uint32_t layer_count) {
    const ag_batch batch = update->batch;
    ag_lane_layout layout = ag_layout_of(batch.graph);
    layout.layer_count = layer_count;
    for (uint32_t lane = 0; lane < count && batch.graph->damped.count; lane++)
        ag_damp(batch.instances[lane], update->dts[lane], update->output->decays);
    for (size_t lane = 0; lane < count; lane++) {
        ag_instance *instance = batch.instances[lane];
        instance->in_batch = false;
        ag_load_lane(layout, batch.tile, lane, instance);
    }
    for (ag_lanes lanes = kernel(update); lanes;) {
        const uint32_t lane = ag_take_lane(&lanes);
        ag_store_lane(layout, batch.tile, lane, batch.instances[lane]);
    }
}

static void update_in_tiles(const batch_job *job, ag_output *output) {
    ag_batch_kernel *kernel = ag_find_batch_kernel(output->kernels.isa);
    ag_batch_update update;
    ag_begin_batch(&update, job->steps, job->count, output);
    for (size_t first = 0; first < job->count; first += AG_TILE_LANES) {
        const uint32_t count = job->count - first < AG_TILE_LANES ? (uint32_t)(job->count - first) : AG_TILE_LANES;
        update.batch = (ag_batch){.graph = output->graph, .tile = output->tile, .instances = job->instances + first};
        ag_select_lanes(&update, job->steps, first, 0, count);
        /* Each call is compiled apart. With one layer the loops over layers fall away. */
        if (output->graph->layers.count == 1)
            update_tile(&update, kernel, count, 1);
        else
            update_tile(&update, kernel, count, output->graph->layers.count);
    }
}

AG_INLINE void update_layers_in_turn(batch_job job, ag_output *output, uint32_t layer_count, bool has_no_trees) {
    ag_fast_path path = ag_begin_fast_path(output, has_no_trees);
    ag_result_ends *ends = output->ends + 1;
    for (size_t i = 0; i < job.count && path.graph->damped.count; i++)
        ag_damp(job.instances[i], job.steps.dts[i * job.steps.stride], output->decays);
    double seconds = job.steps.stride ? 0 : ag_exact_seconds(output, *job.steps.dts);
    for (size_t i = 0; i < job.count; i++) {
        job.instances[i]->in_batch = false;
        if (job.steps.stride) seconds = ag_exact_seconds(output, job.steps.dts[i]);
        ag_update_layers(&path, job.instances[i], seconds, ends + i, layer_count);
    }
    output->count = job.count;
}

/* Each call is compiled apart. With one layer the loops over layers fall away, and with no trees the blending. */
AG_INLINE void update_in_turn(const batch_job *job, ag_output *output) {
    const ag_graph *graph = output->graph;
    if (graph->layers.count == 1 && !graph->trees.count)
        update_layers_in_turn(*job, output, 1, true);
    else
        update_layers_in_turn(*job, output, graph->layers.count, false);
}

/* The same code compiled for AVX2, where it needs fewer and shorter instructions. */
AG_TARGET_AVX2 static void update_in_turn_with_avx2(const batch_job *job, ag_output *output) {
    update_in_turn(job, output);
}

static void observe_in_turn(const batch_job *job, ag_output *output) {
    for (size_t i = 0; i < job->count; i++) {
        job->instances[i]->in_batch = false;
        const double seconds = ag_begin_update(job->instances[i], job->steps.dts[i * job->steps.stride], output);
        ag_update_layers_observed(job->instances[i], seconds, output, output->ends + i + 1);
    }
    output->count = job->count;
}

/* Loading a tile pays only where there are trees to blend, and vectors to fill with them. */
static void update_instances(const batch_job *job, ag_output *output) {
    const ag_graph *graph = output->graph;
    if (graph->trees.count && job->count >= FEWEST_FOR_A_TILE && output->kernels.isa != AG_ISA_PORTABLE)
        update_in_tiles(job, output);
    else if (output->observer)
        observe_in_turn(job, output);
    else if (output->kernels.isa == AG_ISA_AVX2 || output->kernels.isa == AG_ISA_AVX512)
        update_in_turn_with_avx2(job, output);
    else
        update_in_turn(job, output);
}

static ag_status update_batch(const batch_job *job, ag_output *output) {
    if (job->count && !job->instances) return AG_ERROR_ARGUMENT;
    ag_status status = ag_check_batch(job->steps, job->count, output);
    if (!status) status = claim_instances(job, output->graph);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    update_instances(job, output);
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_update_many(ag_instance *const *instances, size_t count, float dt, ag_output *output) {
    return update_batch(&(batch_job){instances, count, {&dt, 0}}, output);
}

ag_status ag_update_each(ag_instance *const *instances, size_t count, const float *dts, ag_output *output) {
    return update_batch(&(batch_job){instances, count, {dts, 1}}, output);
}
