/* Tests that compare one variable with another. Intervals alone would take 2^32 rounds to refute `x < y && y < x`. */
#include "check/solver.h"

/* How a value or a magnitude compares with the one from which the search set out. */
enum { UNRELATED, AT_LEAST, ABOVE };

static uint8_t *rank_of(const ag_solver *solver, const ag_operand *operand) {
    return &solver->ranks[2 * operand->variable + operand->absolute];
}

/* Returns whether that is news. A magnitude is at least its value. */
static bool raise_rank(const ag_solver *solver, const ag_operand *operand, unsigned rank) {
    uint8_t *own = rank_of(solver, operand);
    if (*own >= rank) return false;
    *own = (uint8_t)rank;
    if (!operand->absolute && own[1] < rank) own[1] = (uint8_t)rank;
    return true;
}

/* Passes the rank of each side on to the other, if that is no smaller. */
static bool climb(const ag_solver *solver, uint32_t term) {
    const ag_term *test = &ag_graph_terms(solver->graph)[term];
    const unsigned excluded = solver->terms[term].excluded, least = excluded & AG_EQUAL ? ABOVE : AT_LEAST;
    const unsigned left = *rank_of(solver, &test->left), right = *rank_of(solver, &test->right);
    const bool rose = left && excluded & AG_GREATER && raise_rank(solver, &test->right, left > least ? left : least);
    return (right && excluded & AG_LESS && raise_rank(solver, &test->left, right > least ? right : least)) || rose;
}

bool ag_order_is_circular(ag_solver *solver, uint32_t term) {
    const ag_operand *start = &ag_graph_terms(solver->graph)[term].left;
    const uint32_t *orders = solver->orders.items, count = solver->orders.count;
    for (bool rising = raise_rank(solver, start, AT_LEAST); rising && !ag_is_spent(solver); solver->steps += count) {
        rising = false;
        for (uint32_t i = 0; i < count; i++) rising |= climb(solver, orders[i]);
    }
    const bool above = *rank_of(solver, start) == ABOVE;
    for (uint32_t i = 0; i < count; i++) {
        const ag_term *test = &ag_graph_terms(solver->graph)[orders[i]];
        uint8_t *left = &solver->ranks[2 * test->left.variable], *right = &solver->ranks[2 * test->right.variable];
        left[0] = left[1] = right[0] = right[1] = UNRELATED;
    }
    return above;
}

/* A bound has passed down every chain after as many rounds as there are orders. Any change after that only creeps. */
bool ag_narrow_by_orders(ag_solver *solver) {
    uint32_t changes = AG_NONE;
    for (uint32_t round = 0; round <= solver->orders.count && changes != solver->changes.count; round++) {
        changes = solver->changes.count;
        for (uint32_t i = 0; i < solver->orders.count && !ag_is_spent(solver); i++) {
            const uint32_t term = AG_ITEMS(solver->orders, uint32_t)[i];
            const unsigned outcomes = solver->terms[term].excluded ^ (unsigned)AG_ANY_OUTCOME;
            if (!ag_narrow_sides(solver, &ag_graph_terms(solver->graph)[term], outcomes)) return false;
        }
    }
    return true;
}
