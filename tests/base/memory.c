/* Growing arrays and arenas, also when the allocator fails. */
#include "base/memory.h"
#include "support/allocator.h"

#include <criterion/criterion.h>
#include <string.h>

Test(memory, an_array_keeps_its_items_and_zeroes_new_ones) {
    ledger counts = {0};
    ag_memory memory = {.allocator = ledger_allocator(&counts)};
    ag_array array = {0};
    for (uint32_t i = 0; i < 5000; i++) {
        uint32_t *added = AG_APPEND(&memory, &array, uint32_t, 1);
        cr_assert(added);
        cr_assert_eq(*added, 0);
        *added = i;
    }
    cr_assert_eq(array.count, 5000);
    for (uint32_t i = 0; i < array.count; i++) cr_assert_eq(AG_ITEMS(array, uint32_t)[i], i);
    cr_assert_lt(counts.requests, 16, "growth is not geometric");
    ag_array_free(&memory, &array);
    cr_assert_eq(counts.live_blocks, 0);
}

Test(memory, a_failed_growth_keeps_the_array_and_is_remembered) {
    ledger counts = {.failing_request = 2};
    ag_memory memory = {.allocator = ledger_allocator(&counts)};
    ag_array array = {0};
    *AG_APPEND(&memory, &array, char, 1) = 'x';
    cr_assert_not(memory.failed);
    cr_assert_null(AG_APPEND(&memory, &array, char, 100000));
    cr_assert_eq(array.count, 1);
    cr_assert_eq(AG_ITEMS(array, char)[0], 'x');
    cr_assert_not_null(AG_APPEND(&memory, &array, char, 100000));
    cr_assert(memory.failed);
    ag_array_free(&memory, &array);
    cr_assert_eq(counts.live_blocks, 0);
}

Test(memory, a_size_that_would_wrap_is_never_requested) {
    ledger counts = {0};
    ag_memory memory = {.allocator = ledger_allocator(&counts)};
    ag_array array = {0};
    cr_assert_null(AG_APPEND(&memory, &array, double, SIZE_MAX / sizeof(double) + 2));
    cr_assert(memory.failed);
    cr_assert_eq(counts.requests, 0);
}

Test(memory, arena_blocks_are_zeroed_aligned_and_apart) {
    static const size_t sizes[] = {1, 7, 8, 9, 8000, 300, 3 << 20, 1, 70000};
    enum { BLOCKS = sizeof sizes / sizeof *sizes };
    ledger counts = {0};
    ag_memory memory = {.allocator = ledger_allocator(&counts)};
    ag_arena arena = {0};
    char *blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++) {
        blocks[i] = ag_arena_take(&memory, &arena, sizes[i]);
        cr_assert(blocks[i]);
        cr_assert_eq((uintptr_t)blocks[i] % sizeof(double), 0);
        cr_assert_eq(blocks[i][0], 0);
        cr_assert_eq(blocks[i][sizes[i] - 1], 0);
        memset(blocks[i], i + 1, sizes[i]);
    }
    for (int i = 0; i < BLOCKS; i++) {
        cr_assert_eq(blocks[i][0], i + 1);
        cr_assert_eq(blocks[i][sizes[i] - 1], i + 1);
    }
    ag_arena_free(&memory, &arena);
    cr_assert_eq(counts.live_blocks, 0);
}

Test(memory, an_arena_outlives_a_failure) {
    ledger counts = {.failing_request = 2};
    ag_memory memory = {.allocator = ledger_allocator(&counts)};
    ag_arena arena = {0};
    cr_assert_not_null(ag_arena_take(&memory, &arena, 16));
    cr_assert_null(ag_arena_take(&memory, &arena, 1 << 20));
    cr_assert(memory.failed);
    ag_arena_free(&memory, &arena);
    cr_assert_eq(counts.live_blocks, 0);
}
