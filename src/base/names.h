/* A map from a name to a number. Each name lies in a numbered name space. The map is a balanced tree, so that no choice
 * of names makes loading slow, and it holds no pointers, so that it can be copied into a graph. */
#ifndef AG_BASE_NAMES_H
#define AG_BASE_NAMES_H

#include "base/memory.h"

typedef struct ag_name_entry {
    uint32_t hash, space;
    uint32_t text; /* an offset into the strings */
    uint32_t value;
    uint32_t left, right; /* indices of entries; 0 for none */
    uint32_t level;       /* in the AA tree: 1 for a leaf */
} ag_name_entry;

typedef struct ag_names {
    ag_array entries;
    ag_array strings; /* offset 0 stands for none */
    uint32_t root;    /* the index of an entry */
} ag_names;

uint32_t ag_hash_name(const char *text);
/* These return a name's value, or AG_NONE. The second searches a copy of the map, such as a graph holds. */
uint32_t ag_names_find(const ag_names *names, uint32_t space, const char *text);
uint32_t ag_names_search(const ag_name_entry *entries, uint32_t root, const char *strings, uint32_t space,
                         const char *text);
/* Stores a text without adding it to the map. Returns its offset in the strings, or 0 if memory runs out. */
uint32_t ag_names_store(ag_memory *memory, ag_names *names, const char *text);
/* Adds a name that is not there yet, and returns the same. */
uint32_t ag_names_add(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value);
/* These add a name unless it is there. The first returns whether it was new, and the second its present value. */
bool ag_names_claim(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value);
uint32_t ag_names_intern(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value);
/* The result is valid until the next text is stored. */
const char *ag_names_text(const ag_names *names, uint32_t offset);
void ag_names_free(const ag_memory *memory, ag_names *names);

#endif
