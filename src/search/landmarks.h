/* A landmark is a value of a variable at which something may change: a number that a condition compares it with, a
 * threshold of a blend, a limit, its first value, or 0 or 1. */
#ifndef AG_SEARCH_LANDMARKS_H
#define AG_SEARCH_LANDMARKS_H

#include "search/merged.h"

typedef struct ag_landmarks {
    double *values; /* rising */
    uint32_t count; /* at least 1 */
} ag_landmarks;

/* Returns those of each merged variable that a game sets, or NULL if memory runs out. */
ag_landmarks *ag_find_landmarks(const ag_merged *merged, ag_arena *arena);

/* The landmarks cut the values into bins: below the first, on it, between it and the second, and so on. */
static inline uint32_t ag_bin_count(ag_landmarks landmarks) { return 2 * landmarks.count + 1; }
uint32_t ag_bin_of(ag_landmarks landmarks, double value);
double ag_value_in_bin(ag_landmarks landmarks, uint32_t bin);

/* The nearest value that the variable can have. */
double ag_fit_value(const ag_variable_def *variable, double value);
/* The next value that it can have above that one, or with `downwards` below it. */
double ag_neighbour_of(const ag_variable_def *variable, double value, bool downwards);

#endif
