/* The layout of a crowd.
 *
 * Every member has a whole instance, which the general path works on. What a frame touches is also in columns, a tile
 * for every 64 members (eval/tile.h). The instance's own copy of that is stale until ag_store_member brings it up to
 * date, and may still list playbacks that have faded out. Triggers, requests, windows and all else are only in the
 * instance. */
#ifndef AG_CROWD_CROWD_H
#define AG_CROWD_CROWD_H

#include "base/memory.h"
#include "batch/batch.h"

#include <animgraph/crowd.h>

_Static_assert(AG_CROWD_TILE == AG_TILE_LANES, "the public header has the size of a tile");

/* The memory for some number of members. */
typedef struct ag_crowd_room {
    void *allocation;
    size_t size;     /* of that, in bytes */
    size_t capacity; /* members: a multiple of AG_TILE_LANES */
    char *tiles;     /* each is a column for every cell, those columns again as `seen`, and an ag_tile */
    char *members;   /* their instances */
} ag_crowd_room;

struct ag_crowd {
    const ag_graph *graph;
    size_t count;
    size_t tile_size; /* bytes, with the columns of cells */
    ag_crowd_room room;
    ag_cell_plan plan; /* its lists follow this struct */
};

/* The bytes that the lists of the graph's plan may take. */
size_t ag_cell_plan_size(const ag_graph *graph);
ag_cell_plan ag_plan_cells(const ag_graph *graph, void *lists);

AG_INLINE uint32_t ag_lane_of(size_t member) { return (uint32_t)(member % AG_TILE_LANES); }

/* The tile that has this member. */
AG_INLINE ag_batch ag_batch_of(const ag_crowd *crowd, size_t member) {
    const ag_graph *graph = crowd->graph;
    ag_cell_column *cells = (void *)(crowd->room.tiles + member / AG_TILE_LANES * crowd->tile_size);
    return (ag_batch){.graph = graph,
                      .tile = (void *)(cells + 2 * (size_t)graph->first_values.count),
                      .members = crowd->room.members + (member - ag_lane_of(member)) * graph->instance_size,
                      .cells = cells,
                      .seen = cells + graph->first_values.count,
                      .plan = &crowd->plan};
}

/* What the columns hold is stale in it. */
AG_INLINE ag_instance *ag_instance_of(const ag_crowd *crowd, size_t member) {
    return (void *)(crowd->room.members + member * crowd->graph->instance_size);
}

/* The member's item of a column. Those of the next members follow it, up to the end of the tile. */
AG_INLINE ag_cell *ag_cell_of(const ag_crowd *crowd, size_t member, uint32_t cell) {
    return &ag_batch_of(crowd, member).cells[cell].lanes[ag_lane_of(member)];
}

/* How many of `count` members from this one on are in its tile. */
AG_INLINE uint32_t ag_count_in_tile(size_t member, size_t count) {
    const uint32_t room = AG_TILE_LANES - ag_lane_of(member);
    return count < room ? (uint32_t)count : room;
}

AG_INLINE bool ag_has_range(const ag_crowd *crowd, size_t first, size_t count) {
    return crowd && first <= crowd->count && count <= crowd->count - first;
}

/* Writes what the member's columns hold to its instance, or to a copy of that. */
void ag_store_member(const ag_crowd *crowd, size_t member, ag_instance *instance);
/* Fills the member's columns from its instance, which must be up to date. */
void ag_load_member(ag_crowd *crowd, size_t member);
/* Tells the columns of a trigger or a request that has just been stored in the member's instance. */
AG_INLINE void ag_note_input(ag_crowd *crowd, size_t member) {
    ag_tile *tile = ag_batch_of(crowd, member).tile;
    ag_instance *instance = ag_instance_of(crowd, member);
    tile->dirty[ag_lane_of(member)] |= instance->dirty;
    tile->has_triggers[ag_lane_of(member)] = instance->has_triggers;
}

#endif
