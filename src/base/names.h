/* A map from (space, text) to a number. It is a balanced tree, so that no choice of names makes loading slow, and it
 * holds no pointers, so that it can be copied into a graph. */
#ifndef AG_BASE_NAMES_H
#define AG_BASE_NAMES_H

#include "base/memory.h"

typedef struct ag_name_entry {
    uint32_t hash, space;
    uint32_t text; /* an offset into the strings */
    uint32_t value;
    uint32_t left, right, level; /* entry 0 stands for none */
} ag_name_entry;

typedef struct ag_names {
    ag_array entries;
    ag_array strings; /* offset 0 stands for none */
    uint32_t root;
} ag_names;

/* Returns the value, or AG_NONE. */
uint32_t ag_names_search(const ag_name_entry *entries, uint32_t root, const char *strings, uint32_t space,
                         const char *text);
uint32_t ag_hash_name(const char *text);
uint32_t ag_names_find(const ag_names *names, uint32_t space, const char *text);
/* Adds a name that is not there yet. Both return the offset of the stored text, or 0 if memory runs out. */
uint32_t ag_names_add(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value);
uint32_t ag_names_store(ag_memory *memory, ag_names *names, const char *text);
/* Both add a name unless it is there. One returns whether it was new, the other the value that it has now. */
bool ag_names_claim(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value);
uint32_t ag_names_intern(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value);
/* Valid until the next text is stored. */
const char *ag_names_text(const ag_names *names, uint32_t offset);
void ag_names_free(const ag_memory *memory, ag_names *names);

#endif
