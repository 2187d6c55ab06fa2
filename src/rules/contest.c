#include "rules/contest.h"

typedef struct contest_move {
    uint32_t from;
    uint32_t next_way_in; /* the next move that ends at the same vertex, or AG_NONE */
    bool is_sure;
} contest_move;

uint32_t ag_add_vertex(ag_contest *contest, ag_side side) {
    const ag_vertex vertex = {.first_way_in = AG_NONE, .wins_needed = side == AG_PLAYER, .side = (uint8_t)side};
    return AG_PUSH(contest->memory, &contest->vertices, vertex) ? contest->vertices.count - 1 : AG_NONE;
}

void ag_add_move(ag_contest *contest, uint32_t from, uint32_t to, bool is_sure) {
    if (contest->memory->failed) return;
    ag_vertex *vertices = contest->vertices.items;
    const contest_move move = {from, vertices[to].first_way_in, is_sure};
    if (!AG_PUSH(contest->memory, &contest->moves, move)) return;
    vertices[to].first_way_in = contest->moves.count - 1;
    vertices[from].wins_needed += vertices[from].side == AG_OPPONENT;
}

/* These two learn that a move leads to a marked vertex. They return whether that newly marks its start. */

static bool mark_path(ag_vertex *from, const contest_move *move) {
    (void)move;
    if (from->has_path) return false;
    return from->has_path = true;
}

static bool mark_win(ag_vertex *from, const contest_move *move) {
    if (from->is_won || !move->is_sure || --from->wins_needed) return false;
    return from->is_won = true;
}

static void spread_back(ag_contest *contest, uint32_t goal, bool (*mark)(ag_vertex *from, const contest_move *move)) {
    ag_vertex *vertices = contest->vertices.items;
    const contest_move *moves = contest->moves.items;
    ag_array stack = {0};
    AG_PUSH(contest->memory, &stack, goal);
    while (stack.count) {
        const uint32_t marked = AG_ITEMS(stack, uint32_t)[--stack.count];
        for (uint32_t id = vertices[marked].first_way_in; id != AG_NONE; id = moves[id].next_way_in)
            if (mark(&vertices[moves[id].from], &moves[id])) AG_PUSH(contest->memory, &stack, moves[id].from);
    }
    ag_array_free(contest->memory, &stack);
}

void ag_solve_contest(ag_contest *contest, uint32_t goal) {
    spread_back(contest, goal, mark_path);
    spread_back(contest, goal, mark_win);
}

void ag_free_contest(ag_contest *contest) {
    ag_array_free(contest->memory, &contest->vertices);
    ag_array_free(contest->memory, &contest->moves);
}
