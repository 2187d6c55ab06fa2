/* A game: an instance of each searched graph, which all get the same inputs. The goal is tested after every update. */
#ifndef AG_SEARCH_GAME_H
#define AG_SEARCH_GAME_H

#include "search/search.h"

/* The `dt` of one frame. */
#define AG_FRAME_SECONDS (1.0F / 60)

typedef struct ag_game {
    const ag_search_options *options;
    ag_memory *memory;
    uint32_t graph_count;
    size_t size; /* bytes of all the instances, which follow each other. A copy of them is a snapshot */
    ag_instance *instances[AG_MAX_SEARCHED_GRAPHS];
    ag_instance *previous[AG_MAX_SEARCHED_GRAPHS], *before[AG_MAX_SEARCHED_GRAPHS]; /* as in `last` */
    ag_output *outputs[AG_MAX_SEARCHED_GRAPHS];
    ag_searched_update last; /* as the goal test has left it */
    uint64_t steps, step_limit;
} ag_game;

/* The caller must check `memory->failed`. */
ag_game ag_start_game(const ag_search_options *options, ag_memory *memory, ag_arena *arena);
void ag_restart_game(ag_game *game, uint32_t seed);
void ag_restore_game(ag_game *game, const void *snapshot);

/* Plays inputs until an update reaches the goal. Returns how many it has played by then, or 0 if none does.
 * It also stops at a dead end. */
uint32_t ag_play_to_goal(ag_game *game, const ag_input *inputs, uint32_t count);

static inline bool ag_is_game_over_budget(const ag_game *game) {
    return game->steps > game->step_limit || game->memory->failed;
}

static inline ag_input ag_update_input(float dt) {
    return (ag_input){.kind = AG_INPUT_UPDATE, .value = dt, .count = 1};
}

#endif
