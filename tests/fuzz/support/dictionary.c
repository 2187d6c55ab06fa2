/* Prints the keys and words of the formats as a dictionary for libFuzzer. */
#include "common/scenario/scenario_keys.h"

#include <stdio.h>

static void print_table(const ag_key_table *table);

static void print_key(const ag_key *key) {
    if (!key) return;
    if (key->name) printf("\"%s:\"\n", key->name);
    for (const char *const *word = key->words; word && *word; word++) printf("\"'%s'\"\n", *word);
    print_key(key->items);
    print_key(key->members);
    for (size_t i = 0; i < AG_COUNT(key->tables); i++) print_table(key->tables[i]);
}

static void print_table(const ag_key_table *table) {
    static const ag_key_table *seen[64];
    static size_t seen_count;
    for (size_t i = 0; i < seen_count; i++)
        if (seen[i] == table) return;
    if (!table || seen_count == AG_COUNT(seen)) return;
    seen[seen_count++] = table;
    for (size_t i = 0; i < table->count; i++) print_key(&table->keys[i]);
}

int main(void) { print_table(&scenario_keys); }
