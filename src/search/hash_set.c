#include "search/hash_set.h"

enum { FIRST_SLOTS = 256 };

static bool insert(ag_array slots, uint64_t hash) {
    uint64_t *items = slots.items;
    const uint32_t mask = slots.count - 1;
    uint32_t at = (uint32_t)(hash >> 32) & mask;
    while (items[at] && items[at] != hash) at = (at + 1) & mask;
    const bool is_new = !items[at];
    items[at] = hash;
    return is_new;
}

static bool grow(ag_memory *memory, ag_hash_set *set) {
    ag_array larger = {0};
    if (!AG_APPEND(memory, &larger, uint64_t, set->slots.count ? 2 * (size_t)set->slots.count : FIRST_SLOTS))
        return false;
    for (uint32_t i = 0; i < set->slots.count; i++)
        if (AG_ITEMS(set->slots, uint64_t)[i]) insert(larger, AG_ITEMS(set->slots, uint64_t)[i]);
    ag_array_free(memory, &set->slots);
    set->slots = larger;
    return true;
}

bool ag_add_hash(ag_memory *memory, ag_hash_set *set, uint64_t hash) {
    if (set->count >= set->slots.count / 2 && !grow(memory, set)) return false;
    const bool is_new = insert(set->slots, hash | 1);
    set->count += is_new;
    return is_new;
}

void ag_free_hash_set(const ag_memory *memory, ag_hash_set *set) {
    ag_array_free(memory, &set->slots);
    *set = (ag_hash_set){0};
}
