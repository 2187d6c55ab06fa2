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
            cr_assert(items[i].key == keys[items[i].origin] && !seen[items[i].origin]);
            seen[items[i].origin] = true;
        }
    }
}
