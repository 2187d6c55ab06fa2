/* A zone is a set of readings of some clocks, which all run at the same speed. It is stored as an upper bound on the
 * difference of each two clocks, as model checkers for timed automata do. Clock 0 always reads 0, so that a bound on
 * one clock is such a difference too. Every function leaves the bounds as tight as they can be. */
#ifndef AG_RULES_ZONE_H
#define AG_RULES_ZONE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Clocks count whole ticks, so that two timers which the file puts at one time are exactly so. A tick is about as long
 * as the evaluator's tolerance at an update's end, and divides a millisecond and the usual frame times. */
enum { AG_TICKS_PER_SECOND = 72000 };

typedef int64_t ag_ticks;
#define AG_ENDLESS (INT64_C(1) << 56)

/* Both ends are included. `most` may be AG_ENDLESS. */
typedef struct ag_tick_range {
    ag_ticks least, most;
} ag_tick_range;

/* AG_ENDLESS for centuries. */
ag_ticks ag_ticks_of(double seconds);

typedef struct ag_zone {
    /* For clock i minus clock j, at i * clocks + j: twice the ticks, plus 1 if the difference may equal them. */
    int64_t *bounds;
    uint32_t clocks;
} ag_zone;

static inline size_t ag_zone_bytes(ag_zone zone) { return sizeof *zone.bounds * zone.clocks * zone.clocks; }

/* A limit on one clock. */
typedef struct ag_clock_limit {
    uint32_t clock;
    unsigned relation; /* how the clock compares with the ticks: AG_LESS or AG_GREATER, with or without AG_EQUAL */
    ag_ticks ticks;
} ag_clock_limit;

/* All clocks may read anything. */
void ag_clear_zone(ag_zone zone);
bool ag_zone_allows(ag_zone zone, ag_clock_limit limit);
/* Keeps the readings that meet the limit. If there are none, it changes nothing and returns false. */
bool ag_narrow_zone(ag_zone zone, ag_clock_limit limit);
/* The clock may then read anything in the range, whatever the others read. */
void ag_set_clock(ag_zone zone, uint32_t clock, ag_tick_range range);
static inline void ag_forget_clock(ag_zone zone, uint32_t clock) {
    ag_set_clock(zone, clock, (ag_tick_range){0, AG_ENDLESS});
}
/* Adds all readings that the clocks will show later. */
void ag_run_clocks(ag_zone zone);

/* Makes a zone larger, so that a search meets only finitely many. It forgets how far each clock is beyond its horizon,
 * and how clocks of different groups compare. Group 0 stays compared with all. */
void ag_widen_zone(ag_zone zone, const ag_ticks *horizons, const uint32_t *groups);
bool ag_zone_contains(ag_zone outer, ag_zone inner);

#endif
