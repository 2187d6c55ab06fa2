#include "rules/game.h"

typedef struct game_move {
    uint32_t from;
    uint32_t next_way_in; /* the next move that ends at the same vertex, or AG_NONE */
    bool is_sure;
} game_move;

uint32_t ag_add_vertex(ag_game *game, ag_side side) {
    const ag_vertex vertex = {.first_way_in = AG_NONE, .wins_needed = side == AG_PLAYER, .side = (uint8_t)side};
    return AG_PUSH(game->memory, &game->vertices, vertex) ? game->vertices.count - 1 : AG_NONE;
}

void ag_add_move(ag_game *game, uint32_t from, uint32_t to, bool is_sure) {
    if (game->memory->failed) return;
    ag_vertex *vertices = game->vertices.items;
    const game_move move = {from, vertices[to].first_way_in, is_sure};
    if (!AG_PUSH(game->memory, &game->moves, move)) return;
    vertices[to].first_way_in = game->moves.count - 1;
    vertices[from].wins_needed += vertices[from].side == AG_OPPONENT;
}

/* These two learn that a move leads to a marked vertex. They return whether that newly marks its start. */

static bool mark_path(ag_vertex *from, const game_move *move) {
    (void)move;
    if (from->has_path) return false;
    return from->has_path = true;
}

static bool mark_win(ag_vertex *from, const game_move *move) {
    if (from->is_won || !move->is_sure || --from->wins_needed) return false;
    return from->is_won = true;
}

static void spread_back(ag_game *game, uint32_t goal, bool (*mark)(ag_vertex *from, const game_move *move)) {
    ag_vertex *vertices = game->vertices.items;
    const game_move *moves = game->moves.items;
    ag_array stack = {0};
    AG_PUSH(game->memory, &stack, goal);
    while (stack.count) {
        const uint32_t marked = AG_ITEMS(stack, uint32_t)[--stack.count];
        for (uint32_t id = vertices[marked].first_way_in; id != AG_NONE; id = moves[id].next_way_in)
            if (mark(&vertices[moves[id].from], &moves[id])) AG_PUSH(game->memory, &stack, moves[id].from);
    }
    ag_array_free(game->memory, &stack);
}

void ag_solve_game(ag_game *game, uint32_t goal) {
    spread_back(game, goal, mark_path);
    spread_back(game, goal, mark_win);
}

void ag_free_game(ag_game *game) {
    ag_array_free(game->memory, &game->vertices);
    ag_array_free(game->memory, &game->moves);
}
