/* A set of 64-bit hashes. Two things with one hash count as the same, which can only make a search miss something. */
#ifndef AG_SEARCH_HASH_SET_H
#define AG_SEARCH_HASH_SET_H

#include "base/memory.h"

typedef struct ag_hash_set {
    ag_array slots; /* of uint64_t: a power of two of them, with 0 for an empty one */
    uint32_t count;
} ag_hash_set;

static inline uint64_t ag_mix_hash(uint64_t hash, uint64_t value) {
    hash = (hash + value + 1) * 0x9E3779B97F4A7C15U;
    return (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U ^ hash >> 29;
}

/* Returns whether the hash is new. */
bool ag_add_hash(ag_memory *memory, ag_hash_set *set, uint64_t hash);
void ag_free_hash_set(const ag_memory *memory, ag_hash_set *set);

#endif
