#include "rules/key_set.h"

#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

/* This is 32-bit FNV-1a. */
static uint32_t hash_of(const void *bytes, uint32_t size) {
    uint32_t hash = 0x811C9DC5U;
    for (uint32_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x01000193U;
    return hash ^ hash >> 16;
}

/* The slot that holds the key, or else the empty one where it belongs. */
static uint32_t *slot_of(const ag_key_set *set, const ag_stored_key *key) {
    for (uint32_t at = key->hash;; at++) {
        uint32_t *slot = &AG_ITEMS(set->slots, uint32_t)[at & (set->slots.count - 1)];
        if (!*slot) return slot;
        const ag_stored_key *other = &AG_ITEMS(set->keys, ag_stored_key)[*slot - 1];
        if (other->hash == key->hash && other->size == key->size && !memcmp(other->bytes, key->bytes, key->size))
            return slot;
    }
}

/* At least half of the slots stay empty. */
static bool make_room(ag_key_set *set, ag_memory *memory) {
    if (2 * set->keys.count < set->slots.count) return true;
    ag_array slots = {0};
    if (!AG_APPEND(memory, &slots, uint32_t, set->slots.count ? 2 * set->slots.count : FIRST_SLOT_COUNT)) return false;
    ag_array_free(memory, &set->slots);
    set->slots = slots;
    for (uint32_t i = 0; i < set->keys.count; i++) *slot_of(set, &AG_ITEMS(set->keys, ag_stored_key)[i]) = i + 1;
    return true;
}

ag_stored_key *ag_find_stored_key(const ag_key_set *set, const void *bytes, uint32_t size) {
    const ag_stored_key key = {bytes, size, hash_of(bytes, size), AG_NONE};
    const uint32_t slot = set->slots.count ? *slot_of(set, &key) : 0;
    return slot ? &AG_ITEMS(set->keys, ag_stored_key)[slot - 1] : NULL;
}

ag_stored_key *ag_intern_key(ag_key_set *set, const void *bytes, uint32_t size, ag_memory *memory, ag_arena *arena) {
    if (!make_room(set, memory)) return NULL;
    ag_stored_key key = {bytes, size, hash_of(bytes, size), AG_NONE};
    uint32_t *slot = slot_of(set, &key);
    if (!*slot) {
        char *copy = AG_TAKE(memory, arena, char, size);
        if (!copy) return NULL;
        key.bytes = memcpy(copy, bytes, size);
        if (!AG_PUSH(memory, &set->keys, key)) return NULL;
        *slot = set->keys.count;
    }
    return &AG_ITEMS(set->keys, ag_stored_key)[*slot - 1];
}

void ag_free_key_set(ag_key_set *set, const ag_memory *memory) {
    ag_array_free(memory, &set->keys);
    ag_array_free(memory, &set->slots);
}
