/* Keeps names in an AA tree, which is ordered by hash, then by name space, and then by text. */
#include "base/names.h"

#include <string.h>

/* Only the end is hashed. A node's path may have 2,000 bytes, and comparing those is far quicker than hashing them. */
uint32_t ag_hash_name(const char *text) {
    enum { MOST_HASHED = 32 };
    const size_t length = strlen(text);
    if (length > MOST_HASHED) text += length - MOST_HASHED;
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash;
}

static int compare(uint32_t hash, uint32_t space, const char *text, const ag_name_entry *entry, const char *strings) {
    if (hash != entry->hash) return hash < entry->hash ? -1 : 1;
    if (space != entry->space) return space < entry->space ? -1 : 1;
    return strcmp(text, strings + entry->text);
}

uint32_t ag_names_search(const ag_name_entry *entries, uint32_t root, const char *strings, uint32_t space,
                         const char *text) {
    const uint32_t hash = ag_hash_name(text);
    for (uint32_t at = root; at;) {
        const int order = compare(hash, space, text, &entries[at], strings);
        if (!order) return entries[at].value;
        at = order < 0 ? entries[at].left : entries[at].right;
    }
    return AG_NONE;
}

uint32_t ag_names_find(const ag_names *names, uint32_t space, const char *text) {
    return ag_names_search(names->entries.items, names->root, names->strings.items, space, text);
}

/* The AA tree's two rotations, skew and split. Returns the subtree's new root. */
static uint32_t rebalance(ag_name_entry *entries, uint32_t at) {
    const uint32_t left = entries[at].left;
    if (entries[left].level == entries[at].level) {
        entries[at].left = entries[left].right;
        entries[left].right = at;
        at = left;
    }
    const uint32_t right = entries[at].right;
    if (entries[entries[right].right].level != entries[at].level) return at;
    entries[at].right = entries[right].left;
    entries[right].left = at;
    entries[right].level++;
    return right;
}

static uint32_t insert(ag_name_entry *entries, const char *strings, uint32_t at, uint32_t added) {
    if (!at) return added;
    const ag_name_entry *entry = &entries[added];
    if (compare(entry->hash, entry->space, strings + entry->text, &entries[at], strings) < 0)
        entries[at].left = insert(entries, strings, entries[at].left, added);
    else
        entries[at].right = insert(entries, strings, entries[at].right, added);
    return rebalance(entries, at);
}

uint32_t ag_names_store(ag_memory *memory, ag_names *names, const char *text) {
    if (!names->strings.count && !AG_APPEND(memory, &names->strings, char, 1)) return 0;
    const uint32_t offset = names->strings.count;
    return ag_array_extend(memory, &names->strings, text, 1, strlen(text) + 1) ? offset : 0;
}

uint32_t ag_names_add(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value) {
    if (!names->entries.count && !AG_APPEND(memory, &names->entries, ag_name_entry, 1)) return 0;
    const uint32_t offset = ag_names_store(memory, names, text);
    ag_name_entry *entry = offset ? AG_APPEND(memory, &names->entries, ag_name_entry, 1) : NULL;
    if (!entry) return 0;
    *entry = (ag_name_entry){.hash = ag_hash_name(text), .space = space, .text = offset, .value = value, .level = 1};
    names->root = insert(names->entries.items, names->strings.items, names->root, names->entries.count - 1);
    return offset;
}

bool ag_names_claim(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value) {
    if (ag_names_find(names, space, text) != AG_NONE) return false;
    ag_names_add(memory, names, space, text, value);
    return true;
}

uint32_t ag_names_intern(ag_memory *memory, ag_names *names, uint32_t space, const char *text, uint32_t value) {
    const uint32_t earlier = ag_names_find(names, space, text);
    if (earlier != AG_NONE) return earlier;
    ag_names_add(memory, names, space, text, value);
    return value;
}

const char *ag_names_text(const ag_names *names, uint32_t offset) {
    return offset ? AG_ITEMS(names->strings, const char) + offset : "";
}

void ag_names_free(const ag_memory *memory, ag_names *names) {
    ag_array_free(memory, &names->entries);
    ag_array_free(memory, &names->strings);
    names->root = 0;
}
