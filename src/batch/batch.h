/* A batch updates many instances of one graph, a tile at a time (eval/tile.h). There is one such path for a crowd,
 * which keeps its members in tiles, and for ag_update_many, which loads its instances into one.
 *
 * The vector path is the fast path of eval/fast_path.h for whole vectors of instances, and gives the same bits. A lane
 * in which anything happens, in any layer, takes the general path: its instance is updated as ag_update would do it.
 *
 * kernel.h has the steps. It is written once over the wide types, and compiled for each instruction set. */
#ifndef AG_BATCH_BATCH_H
#define AG_BATCH_BATCH_H

#include "batch/prefetch.h"
#include "eval/output.h"

/* A variable that conditions name. A crowd marks it as dirty only if a comparison may have a new outcome. */
enum { AG_MOST_THRESHOLDS = 16, AG_MOST_COMPARISONS = 4 };
typedef struct ag_watch {
    uint32_t cell, dirty_mask;
    uint32_t cell_count;     /* 2 for an int, since `length()` reads it as a float; or else 1 */
    bool marks_every_change; /* then the two lists are empty */
    uint32_t threshold_count, comparison_count;
    float thresholds[AG_MOST_THRESHOLDS];      /* the numbers that a float is compared with */
    uint32_t comparisons[AG_MOST_COMPARISONS]; /* of the graph's `terms`: all others */
} ag_watch;

/* Which cells a crowd keeps in columns: those of all variables but triggers. */
typedef struct ag_cell_plan {
    const uint32_t *cells;
    const ag_watch *watches;
    uint32_t cell_count, watch_count;
} ag_cell_plan;

/* A tile, and the instances whose lanes it has. */
typedef struct ag_batch {
    const ag_graph *graph;
    ag_tile *tile;
    /* Outside a crowd: one for each lane. They hold the variables, and the tile only a copy of the rest. */
    ag_instance *const *instances;
    /* In a crowd: the instances, one after another. Whatever has a column is stale in them. */
    char *members;
    ag_cell_column *cells; /* one for each of an instance's cells */
    ag_cell_column *seen;  /* the same, as the last update left them. Only watched cells are kept */
    const ag_cell_plan *plan;
} ag_batch;

/* One update of some lanes of a batch. */
typedef struct ag_batch_update {
    _Alignas(AG_CACHE_LINE) float dts[AG_TILE_LANES]; /* as the game gave them */
    double seconds[AG_TILE_LANES];                    /* what ag_exact_seconds made of those */
    ag_batch batch;
    ag_output *output;
    ag_lanes lanes;       /* consecutive ones. The kernel may read and write all of each vector that has any of them */
    uint32_t first, end;  /* the same as a range. `first` is the first lane of a vector */
    ag_result_ends *ends; /* the entry in the output's `ends` for the first of those */
    bool has_one_dt;
    ag_prefetcher prefetcher;
} ag_batch_update;

AG_INLINE ag_lanes ag_lane_bit(uint32_t lane) { return (ag_lanes)1 << lane; }

/* `count` is from 1 to AG_TILE_LANES. */
AG_INLINE ag_lanes ag_lane_range(uint32_t first, uint32_t count) {
    return AG_ALL_LANES >> (AG_TILE_LANES - count) << first;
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

AG_INLINE uint32_t ag_cell_stride(const ag_batch *batch) { return batch->members ? AG_TILE_LANES : 1; }

AG_INLINE float ag_lane_number(const ag_batch *batch, uint32_t lane, size_t cell) {
    return ag_lane_cells(batch, lane)[cell * ag_cell_stride(batch)].number;
}

/* ---- A call ---- */

/* The time steps that a call was given. */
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

/* ---- Prefetching, for a crowd ---- */

/* Sets what the next kernel asks for: the tile that lies `distance` bytes after its own. */
void ag_plan_prefetch(ag_batch_update *update, size_t distance);
/* Asks for the first line of each lane's instance, so that the processor looks up all their pages at once. */
void ag_prefetch_starts(const ag_batch *batch, ag_lanes lanes);
/* These ask for the cells of the lanes' instances, and for all of one that the general path is about to need. */
void ag_prefetch_cells(const ag_batch *batch, ag_lanes lanes);
void ag_prefetch_member(const ag_batch *batch, uint32_t lane);

/* ---- The kernels ---- */

/* Returns the lanes that stayed on the vector path. Outside a crowd, the caller damps and loads the instances first,
 * and stores those lanes afterwards. */
typedef ag_lanes ag_batch_kernel(ag_batch_update *update);
ag_batch_kernel *ag_find_batch_kernel(ag_isa isa);

/* Each exists only on its own kind of processor. */
ag_batch_kernel ag_update_tile_portable, ag_update_tile_sse2, ag_update_tile_avx2, ag_update_tile_avx512,
    ag_update_tile_neon, ag_update_tile_simd128;

#endif
