/* A batch updates many instances of one graph, a block at a time (eval/block.h). There is one such path for a crowd,
 * which keeps its members in blocks, and for ag_update_many, which loads its instances into one.
 *
 * The vector path is the fast path of eval/fast_path.h for whole vectors of instances, and gives the same bits. A lane
 * in which anything happens, in any layer, takes the general path: its instance is updated as ag_update would do it.
 *
 * kernel.h has the steps. It is written once over the wide types, and compiled for each instruction set. */
#ifndef AG_BATCH_BATCH_H
#define AG_BATCH_BATCH_H

#include "eval/output.h"

/* A variable that conditions name. A crowd marks it as dirty only if one of its comparisons has a new outcome. */
enum { AG_MOST_COMPARISONS = 8 };
typedef struct ag_watch {
    uint32_t cell, dirty_mask;
    uint32_t count;                            /* of its comparisons; 0 if every change marks it */
    uint32_t comparisons[AG_MOST_COMPARISONS]; /* of the graph's `terms` */
} ag_watch;

/* Which cells a crowd keeps in columns: those of all variables but triggers. */
typedef struct ag_cell_plan {
    const uint32_t *cells;
    const ag_watch *watches;
    uint32_t cell_count, watch_count;
} ag_cell_plan;

/* A block, and the instances whose lanes it has. */
typedef struct ag_batch {
    const ag_graph *graph;
    ag_block *block;
    /* Outside a crowd: one for each lane. They hold the variables, and are the master copies. */
    ag_instance *const *instances;
    /* In a crowd: the instances, one after another. The columns are the master copies of all that they hold. */
    char *members;
    ag_cell_column *cells; /* one for each of an instance's cells */
    ag_cell_column *seen;  /* the same, as the last update left them. Only watched cells are kept */
    const ag_cell_plan *plan;
} ag_batch;

/* One update of some lanes of a batch. */
typedef struct ag_batch_update {
    ag_batch batch;
    ag_output *output;
    ag_lanes lanes;       /* consecutive ones. The kernel may read and write all of each vector that has any of them */
    ag_result_ends *ends; /* the entry in the output's `ends` for the first of those */
    bool has_one_dt;
    float dts[AG_BLOCK_LANES];      /* as the game gave them */
    double seconds[AG_BLOCK_LANES]; /* what ag_exact_seconds made of those */
} ag_batch_update;

AG_INLINE ag_lanes ag_lane_bit(uint32_t lane) { return (ag_lanes)1 << lane; }

/* `count` is from 1 to AG_BLOCK_LANES. */
AG_INLINE ag_lanes ag_lane_range(uint32_t first, uint32_t count) {
    return AG_ALL_LANES >> (AG_BLOCK_LANES - count) << first;
}

/* Takes the lowest lane out of a set that is not empty. */
AG_INLINE uint32_t ag_take_lane(ag_lanes *lanes) {
    const uint32_t lane = ag_lowest_bit_of_64(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

AG_INLINE ag_instance *ag_lane_instance(const ag_batch *batch, uint32_t lane) {
    return batch->members ? (void *)(batch->members + (size_t)lane * batch->graph->instance_size)
                          : batch->instances[lane];
}

/* A lane's first cell. Each further one comes ag_cell_stride cells after the one before. */
AG_INLINE const ag_cell *ag_lane_cells(const ag_batch *batch, uint32_t lane) {
    return batch->members ? (const ag_cell *)(const void *)batch->cells + lane : batch->instances[lane]->cells;
}

AG_INLINE uint32_t ag_cell_stride(const ag_batch *batch) { return batch->members ? AG_BLOCK_LANES : 1; }

AG_INLINE float ag_lane_number(const ag_batch *batch, uint32_t lane, size_t cell) {
    return ag_lane_cells(batch, lane)[cell * ag_cell_stride(batch)].number;
}

/* ---- A call ---- */

/* What a call was given. */
typedef struct ag_steps {
    const float *dts;
    size_t stride; /* 1, or 0 if all instances share one dt */
} ag_steps;

/* Checks all that a batch of `count` instances needs, apart from the instances. */
ag_status ag_check_batch(ag_steps steps, size_t count, const ag_output *output);
/* Starts a call. All that follows needs the default floating-point mode. */
void ag_begin_batch(ag_batch_update *update, ag_steps steps, size_t count, ag_output *output);
/* Sets the lanes that come next. The first of them has the place `index` in the call. */
void ag_select_lanes(ag_batch_update *update, ag_steps steps, size_t index, uint32_t first, uint32_t count);

/* ---- The kernels ---- */

/* Returns the lanes that stayed on the vector path. Outside a crowd, the caller damps and loads the instances first,
 * and stores those lanes afterwards. */
typedef ag_lanes ag_batch_kernel(const ag_batch_update *update);
ag_batch_kernel *ag_find_batch_kernel(ag_isa isa);

/* Each exists only on its own kind of processor. */
ag_batch_kernel ag_update_block_portable, ag_update_block_sse2, ag_update_block_avx2, ag_update_block_avx512,
    ag_update_block_neon;

#endif
