/* Creates crowds, and adds, removes and copies their members. */
#include "crowd/crowd.h"

#include "base/float_mode.h"
#include "batch/lane.h"

/* ---- A member's instance and its columns ---- */

/* A variable that has changed since the last update counts as dirty, as it would in an instance of its own. */
void ag_store_member(const ag_crowd *crowd, size_t member, ag_instance *instance) {
    const ag_batch batch = ag_batch_of(crowd, member);
    const uint32_t lane = ag_lane_of(member);
    const ag_float_mode host = ag_enter_float_mode();
    ag_store_variables(&batch, lane, instance);
    ag_store_lane(ag_layout_of(batch.graph), batch.tile, lane, instance);
    ag_leave_float_mode(host);
    uint32_t dirty = 0;
    for (const ag_watch *watch = crowd->plan.watches; watch < crowd->plan.watches + crowd->plan.watch_count; watch++)
        dirty |= ag_trait_if(batch.cells[watch->cell].lanes[lane].bits != batch.seen[watch->cell].lanes[lane].bits,
                             watch->dirty_mask);
    instance->dirty |= dirty;
}

void ag_load_member(ag_crowd *crowd, size_t member) {
    const ag_batch batch = ag_batch_of(crowd, member);
    const uint32_t lane = ag_lane_of(member);
    const ag_instance *instance = ag_instance_of(crowd, member);
    batch.cells[AG_CELL_OF_ONE].lanes[lane] = instance->cells[AG_CELL_OF_ONE];
    for (const uint32_t *cell = crowd->plan.cells; cell < crowd->plan.cells + crowd->plan.cell_count; cell++)
        batch.cells[*cell].lanes[lane] = batch.seen[*cell].lanes[lane] = instance->cells[*cell];
    const ag_float_mode host = ag_enter_float_mode();
    ag_load_lane(ag_layout_of(batch.graph), batch.tile, lane, instance);
    ag_leave_float_mode(host);
}

static void reset_members(ag_crowd *crowd, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        ag_instance_init(ag_instance_of(crowd, i), crowd->graph->instance_size, crowd->graph);
        ag_load_member(crowd, i);
    }
}

ag_status ag_crowd_reset(ag_crowd *crowd, size_t first, size_t count) {
    if (!ag_has_range(crowd, first, count)) return AG_ERROR_ARGUMENT;
    reset_members(crowd, first, first + count);
    return AG_OK;
}

const ag_instance *ag_crowd_member(ag_crowd *crowd, size_t index) {
    if (!ag_has_range(crowd, index, 1)) return NULL;
    ag_instance *instance = ag_instance_of(crowd, index);
    ag_store_member(crowd, index, instance);
    return instance;
}

ag_status ag_crowd_get_instance(const ag_crowd *crowd, size_t index, ag_instance *instance) {
    if (!ag_has_range(crowd, index, 1)) return AG_ERROR_ARGUMENT;
    const ag_status status = ag_instance_copy(instance, ag_instance_of(crowd, index));
    if (!status) ag_store_member(crowd, index, instance);
    return status;
}

ag_status ag_crowd_set_instance(ag_crowd *crowd, size_t index, const ag_instance *instance) {
    if (!ag_has_range(crowd, index, 1)) return AG_ERROR_ARGUMENT;
    const ag_status status = ag_instance_copy(ag_instance_of(crowd, index), instance);
    if (!status) ag_load_member(crowd, index);
    return status;
}

/* ---- Memory ---- */

static size_t bytes_of_tiles(const ag_crowd *crowd, size_t count) {
    return ag_round_up(count, AG_TILE_LANES) / AG_TILE_LANES * crowd->tile_size;
}

static void copy_members(const ag_crowd_room *to, const ag_crowd *from) {
    if (!from->count) return;
    memcpy(to->tiles, from->room.tiles, bytes_of_tiles(from, from->count));
    memcpy(to->members, from->room.members, from->count * from->graph->instance_size);
}

/* The room has no allocation if memory has run out. The kernels read spare lanes too, so those start as zeros. */
static ag_crowd_room allocate_room(const ag_crowd *crowd, size_t count) {
    const size_t bytes_per_member = crowd->tile_size / AG_TILE_LANES + crowd->graph->instance_size;
    if (count > SIZE_MAX / 2 / bytes_per_member) return (ag_crowd_room){0};
    ag_crowd_room room = {.capacity = ag_round_up(count, AG_TILE_LANES)};
    room.size = room.capacity * bytes_per_member + AG_CACHE_LINE;
    ag_memory memory = ag_graph_memory(crowd->graph);
    room.allocation = ag_allocate(&memory, room.size);
    if (!room.allocation) return room;
    room.tiles = (char *)room.allocation + (AG_CACHE_LINE - (uintptr_t)room.allocation % AG_CACHE_LINE);
    room.members = room.tiles + bytes_of_tiles(crowd, count);
    memset(room.tiles, 0, bytes_of_tiles(crowd, count));
    return room;
}

static void release_room(const ag_crowd *crowd, const ag_crowd_room *room) {
    const ag_memory memory = ag_graph_memory(crowd->graph);
    ag_release(&memory, room->allocation, room->size);
}

/* Moves the crowd to a room for `count` members, if its own is too small. The caller releases `*old`, which gets the
 * room that was left. A crowd grows by at least half, so that adding members one by one takes linear time. */
static bool make_room(ag_crowd *crowd, size_t count, ag_crowd_room *old) {
    *old = (ag_crowd_room){0};
    if (count <= crowd->room.capacity) return true;
    const size_t grown = crowd->room.capacity + crowd->room.capacity / 2;
    const ag_crowd_room room = allocate_room(crowd, count > grown ? count : grown);
    if (!room.allocation) return false;
    copy_members(&room, crowd);
    *old = crowd->room;
    crowd->room = room;
    return true;
}

/* ---- The number of members ---- */

ag_status ag_crowd_resize(ag_crowd *crowd, size_t count) {
    ag_crowd_room old;
    if (!crowd) return AG_ERROR_ARGUMENT;
    if (!make_room(crowd, count, &old)) return AG_ERROR_NO_ROOM;
    release_room(crowd, &old);
    reset_members(crowd, crowd->count, count);
    crowd->count = count;
    return AG_OK;
}

ag_status ag_crowd_add(ag_crowd *crowd, const ag_instance *instance, size_t *index) {
    ag_crowd_room old;
    if (!crowd) return AG_ERROR_ARGUMENT;
    if (instance && instance->of.graph != crowd->graph) return AG_ERROR_WRONG_GRAPH;
    if (!make_room(crowd, crowd->count + 1, &old)) return AG_ERROR_NO_ROOM;
    const size_t added = crowd->count++;
    reset_members(crowd, added, crowd->count);
    if (instance) ag_crowd_set_instance(crowd, added, instance);
    release_room(crowd, &old); /* only now, since the instance may be one of the crowd's own members */
    if (index) *index = added;
    return AG_OK;
}

ag_status ag_crowd_remove(ag_crowd *crowd, size_t index) {
    if (!ag_has_range(crowd, index, 1)) return AG_ERROR_ARGUMENT;
    ag_crowd_set_instance(crowd, index, ag_crowd_member(crowd, crowd->count - 1));
    crowd->count--;
    return AG_OK;
}

ag_status ag_crowd_copy(ag_crowd *to, const ag_crowd *from) {
    ag_crowd_room old;
    if (!to || !from) return AG_ERROR_ARGUMENT;
    if (to->graph != from->graph) return AG_ERROR_WRONG_GRAPH;
    if (to == from) return AG_OK;
    if (!make_room(to, from->count, &old)) return AG_ERROR_NO_ROOM;
    release_room(to, &old);
    copy_members(&to->room, from);
    to->count = from->count;
    return AG_OK;
}

/* ---- The crowd ---- */

static size_t size_of_crowd(const ag_graph *graph) { return sizeof(ag_crowd) + ag_cell_plan_size(graph); }

ag_crowd *ag_crowd_create(const ag_graph *graph, size_t count) {
    if (!graph) return NULL;
    ag_memory memory = ag_graph_memory(graph);
    ag_crowd *crowd = ag_allocate(&memory, size_of_crowd(graph));
    if (!crowd) return NULL;
    *crowd = (ag_crowd){.graph = graph,
                        .tile_size = 2 * sizeof(ag_cell_column) * graph->first_values.count + ag_tile_size(graph),
                        .plan = ag_plan_cells(graph, crowd + 1)};
    if (ag_crowd_resize(crowd, count) == AG_OK) return crowd;
    ag_crowd_destroy(crowd);
    return NULL;
}

void ag_crowd_destroy(ag_crowd *crowd) {
    if (!crowd) return;
    const ag_memory memory = ag_graph_memory(crowd->graph);
    release_room(crowd, &crowd->room);
    ag_release(&memory, crowd, size_of_crowd(crowd->graph));
}

size_t ag_crowd_count(const ag_crowd *crowd) { return crowd ? crowd->count : 0; }
const ag_graph *ag_crowd_graph(const ag_crowd *crowd) { return crowd ? crowd->graph : NULL; }
