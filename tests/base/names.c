/* The map of names. */
#include "base/names.h"
#include "support/allocator.h"

#include <criterion/criterion.h>
#include <stdio.h>

static ledger counts;
static ag_memory memory;
static ag_names names;

static void set_up(void) { memory.allocator = ledger_allocator(&counts); }
static void tear_down(void) { ag_names_free(&memory, &names); }

TestSuite(names, .init = set_up, .fini = tear_down);

Test(names, are_found_by_space_and_exact_text) {
    cr_assert_eq(ag_names_find(&names, 0, "walk"), AG_NONE);
    const uint32_t offset = ag_names_add(&memory, &names, 0, "walk", 7);
    ag_names_add(&memory, &names, 1, "walk", 8);
    ag_names_add(&memory, &names, 0, "", 9);
    cr_assert_eq(ag_names_find(&names, 0, "walk"), 7);
    cr_assert_eq(ag_names_find(&names, 1, "walk"), 8);
    cr_assert_eq(ag_names_find(&names, 0, ""), 9);
    cr_assert_eq(ag_names_find(&names, 2, "walk"), AG_NONE);
    cr_assert_eq(ag_names_find(&names, 0, "Walk"), AG_NONE);
    cr_assert_str_eq(ag_names_text(&names, offset), "walk");
}

Test(names, keep_their_first_value_when_claimed_or_interned_again) {
    cr_assert(ag_names_claim(&memory, &names, 0, "walk", 7));
    cr_assert_not(ag_names_claim(&memory, &names, 0, "walk", 8));
    cr_assert_eq(ag_names_intern(&memory, &names, 0, "walk", 9), 7);
    cr_assert_eq(ag_names_intern(&memory, &names, 1, "walk", 9), 9);
    cr_assert_not(ag_names_claim(&memory, &names, 1, "walk", 10));
    cr_assert_eq(ag_names_find(&names, 1, "walk"), 9);
}

Test(names, with_equal_hashes_stay_apart) {
    ag_names_add(&memory, &names, 0, "costarring", 1);
    cr_assert_eq(ag_names_find(&names, 0, "liquid"), AG_NONE);
    ag_names_add(&memory, &names, 0, "liquid", 2);
    cr_assert_eq(AG_ITEMS(names.entries, ag_name_entry)[1].hash, AG_ITEMS(names.entries, ag_name_entry)[2].hash);
    cr_assert_eq(ag_names_find(&names, 0, "costarring"), 1);
    cr_assert_eq(ag_names_find(&names, 0, "liquid"), 2);
}

static unsigned depth_from(uint32_t at) {
    if (!at) return 0;
    const ag_name_entry *entry = &AG_ITEMS(names.entries, ag_name_entry)[at];
    const unsigned left = depth_from(entry->left), right = depth_from(entry->right);
    return 1 + (left > right ? left : right);
}

Test(names, stay_balanced_when_added_in_order) {
    for (uint32_t space = 0; space < 4096; space++) ag_names_add(&memory, &names, space, "same", space);
    for (uint32_t space = 0; space < 4096; space++) cr_assert_eq(ag_names_find(&names, space, "same"), space);
    cr_assert_leq(depth_from(names.root), 2 * 13);
}

Test(names, that_were_added_outlive_a_failure) {
    counts = (ledger){.failing_request = 6, .keeps_failing = true};
    char name[16];
    unsigned added = 0;
    do snprintf(name, sizeof name, "name%u", added);
    while (ag_names_add(&memory, &names, 0, name, added) && ++added < 1000);
    cr_assert(memory.failed);
    cr_assert_gt(added, 0);
    cr_assert_eq(ag_names_find(&names, 0, name), AG_NONE);
    cr_assert_eq(ag_names_find(&names, 0, "name0"), 0);
    ag_names_free(&memory, &names);
    cr_assert_eq(counts.live_blocks, 0);
}
