/* The sort that replaces qsort. */
#include "base/sort.h"
#include "support/dice.h"

#include <criterion/criterion.h>

/* Larger than a cache line, so that swaps come in parts. */
typedef struct item {
    unsigned key;
    char filling[100];
    unsigned origin;
} item;

static bool key_before(const void *a, const void *b) { return ((const item *)a)->key < ((const item *)b)->key; }

Test(sort, orders_whole_items_and_loses_none) {
    enum { MOST = 70 };
    dice random = {1};
    for (unsigned count = 0; count <= MOST; count++) {
        item items[MOST] = {{0}};
        unsigned keys[MOST];
        bool seen[MOST] = {false};
        for (unsigned i = 0; i < count; i++) items[i] = (item){.key = keys[i] = roll_below(&random, 20), .origin = i};
        ag_sort(items, count, sizeof *items, key_before);
        for (unsigned i = 0; i < count; i++) {
            cr_assert(!i || items[i - 1].key <= items[i].key);
            cr_assert_eq(items[i].key, keys[items[i].origin]);
            cr_assert_not(seen[items[i].origin]);
            seen[items[i].origin] = true;
        }
    }
}

enum { RIVAL_COUNT = 4000, UNDECIDED = RIVAL_COUNT };

static unsigned rival_keys[RIVAL_COUNT], decided, likely_pivot;
static size_t comparisons;

/* Decides each key as late as it can, so that every pivot is the least of what is left. */
static bool rival_before(const void *first, const void *second) {
    const unsigned a = *(const unsigned *)first, b = *(const unsigned *)second;
    comparisons++;
    if (rival_keys[a] == UNDECIDED && rival_keys[b] == UNDECIDED) rival_keys[a == likely_pivot ? a : b] = decided++;
    if (rival_keys[a] == UNDECIDED || rival_keys[b] == UNDECIDED) likely_pivot = rival_keys[a] == UNDECIDED ? a : b;
    return rival_keys[a] < rival_keys[b];
}

Test(sort, no_order_makes_it_quadratic) {
    static unsigned items[RIVAL_COUNT];
    for (unsigned i = 0; i < RIVAL_COUNT; i++) items[i] = i, rival_keys[i] = UNDECIDED;
    rival_keys[1] = decided++; /* so that they do not pass for sorted */
    ag_sort(items, RIVAL_COUNT, sizeof *items, rival_before);
    for (unsigned i = 1; i < RIVAL_COUNT; i++) cr_assert_leq(rival_keys[items[i - 1]], rival_keys[items[i]]);
    cr_assert_gt(comparisons, 20 * (size_t)RIVAL_COUNT, "%zu", comparisons);
    cr_assert_lt(comparisons, 60 * (size_t)RIVAL_COUNT, "%zu", comparisons);
}
