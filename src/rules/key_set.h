/* A set of keys, which are strings of bytes. Each has a number, which counts them in the order of their adding. */
#ifndef AG_RULES_KEY_SET_H
#define AG_RULES_KEY_SET_H

#include "base/memory.h"

typedef struct ag_key_set {
    ag_array keys;  /* of ag_stored_key */
    ag_array slots; /* a hash table of uint32_t: 1 more than a key's number, or 0 */
} ag_key_set;

typedef struct ag_stored_key {
    const char *bytes;
    uint32_t size, hash;
    uint32_t value; /* the owner's. It starts as AG_NONE */
} ag_stored_key;

/* The result lasts until the next key is added. It is NULL if the key is not there, or memory runs out. */
ag_stored_key *ag_find_stored_key(const ag_key_set *set, const void *bytes, uint32_t size);
ag_stored_key *ag_intern_key(ag_key_set *set, const void *bytes, uint32_t size, ag_memory *memory, ag_arena *arena);
void ag_free_key_set(ag_key_set *set, const ag_memory *memory);

#endif
