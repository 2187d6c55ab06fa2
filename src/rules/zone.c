#include "rules/zone.h"

#include "base/condition_tokens.h"
#include "base/maths.h"

#define NO_BOUND (2 * AG_ENDLESS)
/* So many ticks can be added up along a path through all clocks, and stay below AG_ENDLESS. */
#define MOST_TICKS 1e14

ag_ticks ag_ticks_of(double seconds) {
    const double ticks = seconds * AG_TICKS_PER_SECOND;
    return ticks < MOST_TICKS ? (ag_ticks)floor(ticks + 0.5) : AG_ENDLESS;
}

static int64_t bound_of(ag_ticks ticks, bool may_equal) {
    return ticks >= AG_ENDLESS ? NO_BOUND : 2 * ticks + may_equal;
}
static bool may_equal(int64_t bound) { return bound % 2 != 0; }

/* The sum may equal its bound only if both parts may. */
static int64_t add_bounds(int64_t a, int64_t b) {
    return a == NO_BOUND || b == NO_BOUND ? NO_BOUND : a + b - (may_equal(a) || may_equal(b));
}

static int64_t *bound_at(ag_zone zone, uint32_t i, uint32_t j) { return &zone.bounds[i * zone.clocks + j]; }

static void tighten_through(ag_zone zone, uint32_t middle) {
    for (uint32_t i = 0; i < zone.clocks; i++) {
        const int64_t first_part = *bound_at(zone, i, middle);
        for (uint32_t j = 0; j < zone.clocks && first_part != NO_BOUND; j++) {
            const int64_t sum = add_bounds(first_part, *bound_at(zone, middle, j));
            if (sum < *bound_at(zone, i, j)) *bound_at(zone, i, j) = sum;
        }
    }
}

void ag_clear_zone(ag_zone zone) {
    for (uint32_t i = 0; i < zone.clocks; i++)
        for (uint32_t j = 0; j < zone.clocks; j++)
            *bound_at(zone, i, j) = i == 0 || i == j ? bound_of(0, true) : NO_BOUND;
}

/* A limit, as a bound on clock i minus clock j. */
typedef struct difference {
    uint32_t i, j;
    int64_t bound;
} difference;

static difference difference_of(ag_clock_limit limit) {
    const bool is_closed = limit.relation & AG_EQUAL;
    return limit.relation & AG_LESS ? (difference){limit.clock, 0, bound_of(limit.ticks, is_closed)}
                                    : (difference){0, limit.clock, bound_of(-limit.ticks, is_closed)};
}

bool ag_zone_allows(ag_zone zone, ag_clock_limit limit) {
    if (limit.ticks >= AG_ENDLESS) return limit.relation & AG_LESS;
    const difference wanted = difference_of(limit);
    return add_bounds(wanted.bound, *bound_at(zone, wanted.j, wanted.i)) >= bound_of(0, true);
}

bool ag_narrow_zone(ag_zone zone, ag_clock_limit limit) {
    if (!ag_zone_allows(zone, limit)) return false;
    const difference wanted = difference_of(limit);
    if (wanted.bound >= *bound_at(zone, wanted.i, wanted.j)) return true;
    *bound_at(zone, wanted.i, wanted.j) = wanted.bound;
    tighten_through(zone, wanted.i);
    tighten_through(zone, wanted.j);
    return true;
}

void ag_set_clock(ag_zone zone, uint32_t clock, ag_tick_range range) {
    for (uint32_t other = 0; other < zone.clocks; other++) {
        if (other == clock) continue;
        *bound_at(zone, clock, other) = add_bounds(bound_of(range.most, true), *bound_at(zone, 0, other));
        *bound_at(zone, other, clock) = add_bounds(*bound_at(zone, other, 0), bound_of(-range.least, true));
    }
}

void ag_run_clocks(ag_zone zone) {
    for (uint32_t i = 1; i < zone.clocks; i++) *bound_at(zone, i, 0) = NO_BOUND;
}

void ag_widen_zone(ag_zone zone, const ag_ticks *horizons, const uint32_t *groups) {
    bool has_changed = false;
    for (uint32_t i = 0; i < zone.clocks; i++) {
        for (uint32_t j = 0; j < zone.clocks; j++) {
            int64_t *bound = bound_at(zone, i, j);
            const int64_t before = *bound;
            const bool are_apart = groups[i] && groups[j] && groups[i] != groups[j];
            if (are_apart || *bound > bound_of(horizons[i], true))
                *bound = NO_BOUND;
            else if (*bound < bound_of(-horizons[j], false))
                *bound = bound_of(-horizons[j], false);
            has_changed |= *bound != before;
        }
    }
    for (uint32_t middle = 0; has_changed && middle < zone.clocks; middle++) tighten_through(zone, middle);
}

bool ag_zone_contains(ag_zone outer, ag_zone inner) {
    for (uint32_t i = 0; i < outer.clocks * outer.clocks; i++)
        if (outer.bounds[i] < inner.bounds[i]) return false;
    return true;
}
