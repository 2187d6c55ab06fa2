/* A seeded random number generator that gives the same numbers on every platform. A copy repeats the sequence. */
#ifndef TESTS_SUPPORT_DICE_H
#define TESTS_SUPPORT_DICE_H

#include "support/require.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct dice {
    uint64_t state; /* start with any seed */
} dice;

/* SplitMix64. */
static inline uint64_t roll(dice *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline unsigned roll_below(dice *random, size_t bound) { return (unsigned)(roll(random) % bound); }
static inline bool roll_percent(dice *random, unsigned percent) { return roll_below(random, 100) < percent; }
static inline double roll_between(dice *random, double low, double high) {
    return low + (high - low) * ((double)(roll(random) >> 11) * 0x1p-53);
}

#define ROLL_ONE_OF(random, array) ((array)[roll_below(random, COUNT(array))])

#endif
