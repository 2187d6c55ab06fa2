/* Keeps the states, and the queue that says which to visit next. */
#include "search/searcher.h"

#include <string.h>

/* The parts of a visit's rank, from the highest: its tier, its distance, and its turn among equals. */
enum { TIER_SHIFT = 56, DISTANCE_SHIFT = 32, MOST_DISTANCE = (1 << (TIER_SHIFT - DISTANCE_SHIFT)) - 1 };
/* The estimate counts this much more than the moves so far, which makes a large graph's search go straight there. */
enum { ESTIMATE_WEIGHT = 2 };
/* An array may hold twice what it needs, and while it grows its old block too. */
enum { GROWTH_FACTOR = 3 };

/* A second visit waits for the next tier, unless the goal is thought to be right there. */
static uint64_t rank_of_visit(ag_searcher *searcher, const ag_search_state *state, bool is_second) {
    const bool is_at_goal = searcher->options->estimate && !state->estimate;
    const uint64_t novelty = state->novelty == AG_NEW_CHOICE ? AG_NEW_STAGE : state->novelty;
    const uint64_t tier = novelty + (is_second && !is_at_goal);
    const uint64_t distance = state->depth + is_second + ESTIMATE_WEIGHT * (uint64_t)state->estimate;
    return tier << TIER_SHIFT | (distance < MOST_DISTANCE ? distance : MOST_DISTANCE) << DISTANCE_SHIFT |
           searcher->visit_count++;
}

static void queue_visit(ag_searcher *searcher, const ag_search_state *state, bool is_second) {
    const ag_visit visit = {rank_of_visit(searcher, state, is_second), state, is_second};
    if (!AG_PUSH(searcher->memory, &searcher->queue, visit)) return;
    ag_visit *heap = searcher->queue.items;
    uint32_t at = searcher->queue.count - 1;
    for (; at && heap[(at - 1) / 2].rank > visit.rank; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = visit;
}

bool ag_take_next_visit(ag_searcher *searcher, ag_visit *visit) {
    if (!searcher->queue.count) return false;
    ag_visit *heap = searcher->queue.items;
    const uint32_t count = --searcher->queue.count;
    const ag_visit last = heap[count];
    *visit = heap[0];
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank > last.rank) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    if (!visit->is_second) queue_visit(searcher, visit->state, true);
    return true;
}

/* The sizes are those of a 64-bit machine, so that every machine keeps the same states. */
static size_t bytes_of_state(const ag_searcher *searcher, uint32_t input_count) {
    enum { STATE_BYTES = 64, INPUT_BYTES = 48, LISTED_BYTES = 32 };
    return STATE_BYTES + searcher->game.size + (size_t)input_count * INPUT_BYTES + (size_t)GROWTH_FACTOR * LISTED_BYTES;
}

static size_t bytes_in_use(const ag_searcher *searcher) {
    return searcher->state_bytes + GROWTH_FACTOR * sizeof(uint64_t) * searcher->features.slots.count;
}

static const void *keep_copy(ag_searcher *searcher, const void *bytes, size_t size) {
    void *copy = ag_arena_take(searcher->memory, &searcher->arena, size);
    return copy && size ? memcpy(copy, bytes, size) : NULL;
}

void ag_keep_state(ag_searcher *searcher, const ag_search_state *parent, const ag_input *inputs, uint32_t count) {
    const ag_search_options *options = searcher->options;
    const ag_game *game = &searcher->game;
    const uint32_t estimate =
        options->estimate ? options->estimate((const ag_instance *const *)game->instances, options->user) : 0;
    if (estimate == AG_NONE && parent) return;
    if (parent && bytes_in_use(searcher) > searcher->max_bytes) {
        searcher->is_full = true;
        return;
    }
    const ag_novelty novelty = ag_note_novelty(searcher);
    /* The least novel states are the most, and must leave room for the others. */
    const bool is_crowded = novelty == AG_NEW_WHOLE && bytes_in_use(searcher) > searcher->max_bytes / 2;
    searcher->is_full |= is_crowded;
    if (novelty == AG_NOTHING_NEW || is_crowded) return;

    ag_search_state *state = AG_TAKE(searcher->memory, &searcher->arena, ag_search_state, 1);
    if (!state) return;
    *state = (ag_search_state){.parent = parent,
                               .inputs = keep_copy(searcher, inputs, count * sizeof *inputs),
                               .snapshot = keep_copy(searcher, game->instances[0], game->size),
                               .input_count = count,
                               .depth = parent ? parent->depth + 1 : 0,
                               .estimate = estimate,
                               .seed = game->instances[0]->seed,
                               .novelty = novelty};
    searcher->state_bytes += bytes_of_state(searcher, count);
    searcher->game.steps += bytes_of_state(searcher, count) / 16;
    const ag_search_state **listed = AG_APPEND(searcher->memory, &searcher->states, const ag_search_state *, 1);
    if (searcher->memory->failed) return;
    *listed = state;
    queue_visit(searcher, state, false);
}

void ag_recall_path(ag_searcher *searcher, const ag_search_state *state) {
    uint32_t count = 0;
    for (const ag_search_state *at = state; at->parent; at = at->parent) count += at->input_count;
    searcher->game.steps += count;
    searcher->seed = state->seed;
    searcher->path.count = 0;
    ag_input *inputs = count ? AG_APPEND(searcher->memory, &searcher->path, ag_input, count) : NULL;
    for (const ag_search_state *at = state; inputs && at->parent; at = at->parent) {
        count -= at->input_count;
        memcpy(inputs + count, at->inputs, at->input_count * sizeof *inputs);
    }
}
