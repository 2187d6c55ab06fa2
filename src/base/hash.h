/* Hashing numbers. Packed states and random waits depend on the result, so it must stay as it is. */
#ifndef AG_BASE_HASH_H
#define AG_BASE_HASH_H

#include <stdint.h>

/* `hash` is 0 or an earlier result. Two small numbers would cancel each other out. */
static inline uint64_t ag_mix_hash(uint64_t hash, uint64_t bits) {
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U + 1;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9U;
    return hash ^ hash >> 29;
}

#endif
