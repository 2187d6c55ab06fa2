/* The rule for `length(a, b)`. The length rises with each magnitude, even as it is rounded. So its bounds follow from
 * theirs by the arithmetic of an update, and theirs from its by bisection. All of them are exact. */
#include "check/calls.h"
#include "eval/condition.h"

#include <string.h>

/* A float holds all ints up to this. */
#define LARGEST_EXACT_INT 0x1p24

enum { STEPS_FOR_LENGTH = 2 };

void ag_link_length(ag_solver *solver, uint32_t call) {
    const uint32_t *arguments = ag_call_at(solver, call)->arguments;
    for (unsigned i = 0; i < 2; i++) solver->calls[call].next_lengths[i] = solver->first_lengths[arguments[i]];
    for (unsigned i = 0; i < 2; i++) solver->first_lengths[arguments[i]] = call;
}

static uint32_t next_length_of(const ag_solver *solver, uint32_t call, uint32_t variable) {
    return solver->calls[call].next_lengths[ag_call_at(solver, call)->arguments[0] != variable];
}

bool ag_bounds_length(const ag_solver *solver, uint32_t variable) {
    return !solver->domains[variable].whole || solver->domains[variable].magnitude.high <= LARGEST_EXACT_INT;
}

/* An int counts as the nearest float. */
static double length_of(ag_solver *solver, double a, double b) {
    solver->steps += STEPS_FOR_LENGTH;
    return ag_length_of((float)a, (float)b);
}

/* The magnitudes of a domain are numbered in rising order: ints by themselves, and floats by their bits. */
static uint32_t number_of(const ag_domain *domain, double magnitude) {
    return domain->whole ? (uint32_t)magnitude : ag_bits_of(fabsf((float)magnitude));
}

static double magnitude_of(const ag_domain *domain, uint32_t number) {
    float magnitude;
    memcpy(&magnitude, &number, sizeof magnitude);
    return domain->whole ? (double)number : (double)magnitude;
}

/* The number of the domain's first magnitude that, with `other`, gives a length above `bound`; or else one past its
 * last. With `or_equal`, a length of just `bound` will do. */
static uint32_t find_first_above(ag_solver *solver, const ag_domain *domain, double other, double bound,
                                 bool or_equal) {
    uint32_t first = number_of(domain, domain->magnitude.low), end = number_of(domain, domain->magnitude.high) + 1;
    while (first < end) {
        const uint32_t middle = first + (end - first) / 2;
        const double length = length_of(solver, magnitude_of(domain, middle), other);
        if (length > bound || (or_equal && length == bound))
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

/* `length` must lie within what the two arguments can give. `other` is the range of the other's magnitude. */
static bool narrow_argument(ag_solver *solver, uint32_t variable, ag_value_range other, ag_value_range length) {
    const ag_domain *domain = &solver->domains[variable];
    ag_value_range left = domain->magnitude;
    if (length_of(solver, left.low, other.high) < length.low)
        left.low = magnitude_of(domain, find_first_above(solver, domain, other.high, length.low, true));
    if (length_of(solver, left.high, other.low) > length.high)
        left.high = magnitude_of(domain, find_first_above(solver, domain, other.low, length.high, false) - 1);
    return ag_narrow_variable(solver, variable, true, AG_EQUAL, left);
}

/* It narrows one argument at a time. Such a change is logged, and so brings the rule here again for the other. */
static bool narrow_all_three(ag_solver *solver, uint32_t call) {
    const uint32_t *arguments = ag_call_at(solver, call)->arguments, result = ag_result_variable(solver, call);
    const ag_value_range a = solver->domains[arguments[0]].magnitude, b = solver->domains[arguments[1]].magnitude;
    const ag_value_range reach = {length_of(solver, a.low, b.low), length_of(solver, a.high, b.high)};
    if (!ag_narrow_variable(solver, result, false, AG_EQUAL, reach)) return false;
    const ag_value_range length = solver->domains[result].value;
    const uint32_t logged = solver->undo_log.count;
    return narrow_argument(solver, arguments[0], b, length) &&
           (solver->undo_log.count != logged || narrow_argument(solver, arguments[1], a, length));
}

bool ag_narrow_lengths_of(ag_solver *solver, uint32_t variable) {
    for (uint32_t call = solver->first_lengths[variable]; call != AG_NONE;
         call = next_length_of(solver, call, variable))
        if (!narrow_all_three(solver, call)) return false;
    return true;
}

/* `length(b, a)` is another call with the same result. */
static bool narrow_swapped(ag_solver *solver, uint32_t call) {
    const uint32_t *arguments = ag_call_at(solver, call)->arguments, first = arguments[0];
    const ag_value_range length = solver->domains[ag_result_variable(solver, call)].value;
    for (uint32_t other = solver->first_lengths[first]; other != AG_NONE;
         other = next_length_of(solver, other, first)) {
        const uint32_t *others = ag_call_at(solver, other)->arguments;
        solver->steps++;
        if (others[0] != arguments[1] || others[1] != first) continue;
        if (!ag_narrow_variable(solver, ag_result_variable(solver, other), false, AG_EQUAL, length)) return false;
    }
    return true;
}

bool ag_narrow_by_length(ag_solver *solver, uint32_t call) {
    return narrow_all_three(solver, call) && narrow_swapped(solver, call);
}
