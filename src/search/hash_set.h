/* A set of 64-bit hashes. Two things with one hash count as the same, which can only make a search miss something. */
#ifndef AG_SEARCH_HASH_SET_H
#define AG_SEARCH_HASH_SET_H

#include "base/hash.h"
#include "base/memory.h"

typedef struct ag_hash_set {
    ag_array slots; /* of uint64_t: a power of two of them, with 0 for an empty one */
    uint32_t count;
} ag_hash_set;

/* Returns whether the hash is new. */
bool ag_add_hash(ag_memory *memory, ag_hash_set *set, uint64_t hash);
void ag_free_hash_set(const ag_memory *memory, ag_hash_set *set);

#endif
