#include "rules/contest.h"

typedef struct contest_move {
    uint32_t from;
    uint32_t next_way_in; /* the next move that ends at the same vertex, or AG_NONE */
    ag_move_traits traits;
} contest_move;

uint32_t ag_add_vertex(ag_contest *contest, ag_side side) {
    const ag_vertex vertex = {.first_way_in = AG_NONE, .side = (uint8_t)side};
    return AG_PUSH(contest->memory, &contest->vertices, vertex) ? contest->vertices.count - 1 : AG_NONE;
}

void ag_add_move(ag_contest *contest, uint32_t from, uint32_t to, ag_move_traits traits) {
    if (contest->memory->failed) return;
    ag_vertex *vertices = contest->vertices.items;
    const contest_move move = {from, vertices[to].first_way_in, traits};
    if (!AG_PUSH(contest->memory, &contest->moves, move)) return;
    vertices[to].first_way_in = contest->moves.count - 1;
    vertices[from].move_count++;
}

/* ---- Solving ---- */

typedef struct contest_solver {
    ag_contest *contest;
    ag_vertex *vertices;
    const contest_move *moves;
    ag_array stack; /* of the vertices whose ways in are still to be followed */
    uint64_t steps;
} contest_solver;

static uint32_t pop_vertex(contest_solver *solver) { return AG_ITEMS(solver->stack, uint32_t)[--solver->stack.count]; }

static void find_paths(contest_solver *solver, uint32_t goal) {
    AG_PUSH(solver->contest->memory, &solver->stack, goal);
    while (solver->stack.count) {
        const ag_vertex *to = &solver->vertices[pop_vertex(solver)];
        for (uint32_t id = to->first_way_in; id != AG_NONE; id = solver->moves[id].next_way_in) {
            const uint32_t from = solver->moves[id].from;
            if (!solver->vertices[from].has_path) AG_PUSH(solver->contest->memory, &solver->stack, from);
            solver->vertices[from].has_path = true;
        }
    }
}

/* Whether the move is good for the player as things stand: it wins, or lets time pass while the layer waits. */
static bool is_good_already(const contest_move *move, const ag_vertex *to, ag_layer_bits layer) {
    return to->is_won || (to->may_outwait && move->traits.awaited & ~move->traits.moved_on & layer);
}

/* Counts the good moves into a vertex: those that are so already, or else those that are now that it is forced. */
static void count_good_moves(contest_solver *solver, uint32_t to, ag_layer_bits layer, bool is_newly_forced) {
    for (uint32_t id = solver->vertices[to].first_way_in; id != AG_NONE; id = solver->moves[id].next_way_in) {
        const contest_move *move = &solver->moves[id];
        const bool was_good = is_good_already(move, &solver->vertices[to], layer);
        const bool counts = is_newly_forced ? !was_good && !(move->traits.moved_on & layer) : was_good;
        ag_vertex *from = &solver->vertices[move->from];
        if (counts && !move->traits.is_unsure && from->wins_needed && !--from->wins_needed)
            AG_PUSH(solver->contest->memory, &solver->stack, move->from);
    }
}

/* Keeps `may_outwait` where the player can force a good move before the layer moves on. Returns whether that was so
 * wherever it was set. */
static bool narrow_outwaiting(contest_solver *solver, ag_layer_bits layer) {
    const uint32_t count = solver->contest->vertices.count;
    ag_vertex *const end = solver->vertices + count;
    solver->steps += 2 * ((uint64_t)count + solver->contest->moves.count);
    for (ag_vertex *vertex = solver->vertices; vertex < end; vertex++)
        vertex->wins_needed = vertex->is_won                                     ? 0
                              : vertex->side == AG_PLAYER || !vertex->move_count ? 1
                                                                                 : vertex->move_count;
    for (uint32_t id = 0; id < count; id++) count_good_moves(solver, id, layer, false);
    while (solver->stack.count) count_good_moves(solver, pop_vertex(solver), layer, true);
    bool is_stable = true;
    for (ag_vertex *vertex = solver->vertices; vertex < end; vertex++) {
        is_stable &= !vertex->may_outwait || !vertex->wins_needed;
        vertex->may_outwait = !vertex->wins_needed;
    }
    return is_stable;
}

/* Marks the vertices from which the player can force a win, or else outwait the layer, which may be none. Returns
 * whether any is new. */
static bool add_wins(contest_solver *solver, ag_layer_bits layer, uint64_t most_steps) {
    ag_vertex *const end = solver->vertices + solver->contest->vertices.count;
    for (ag_vertex *vertex = solver->vertices; vertex < end; vertex++) vertex->may_outwait = true;
    while (!narrow_outwaiting(solver, layer) && layer)
        if (solver->steps > most_steps || solver->contest->memory->failed) return false;
    bool has_grown = false;
    for (ag_vertex *vertex = solver->vertices; vertex < end; vertex++) {
        has_grown |= vertex->may_outwait && !vertex->is_won;
        vertex->is_won = vertex->may_outwait;
    }
    return has_grown;
}

/* The layers that wait during some move. */
static ag_layer_bits find_waiting_layers(const contest_solver *solver) {
    ag_layer_bits layers = 0;
    for (uint32_t id = 0; id < solver->contest->moves.count; id++)
        layers |= solver->moves[id].traits.awaited & ~solver->moves[id].traits.moved_on;
    return layers;
}

void ag_solve_contest(ag_contest *contest, uint32_t goal, uint64_t most_steps) {
    contest_solver solver = {contest, contest->vertices.items, contest->moves.items, {0}, 0};
    const ag_layer_bits waiting = find_waiting_layers(&solver);
    find_paths(&solver, goal);
    solver.vertices[goal].is_won = true;
    for (bool has_grown = true; has_grown && !contest->memory->failed;) {
        add_wins(&solver, 0, most_steps);
        has_grown = false;
        for (ag_layer_bits layer = 1; layer && solver.steps <= most_steps; layer <<= 1)
            if (waiting & layer) has_grown |= add_wins(&solver, layer, most_steps);
    }
    ag_array_free(contest->memory, &solver.stack);
}

void ag_free_contest(ag_contest *contest) {
    ag_array_free(contest->memory, &contest->vertices);
    ag_array_free(contest->memory, &contest->moves);
}
