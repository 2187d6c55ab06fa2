#include "identifiers.h"

#include "base/names.h"
#include "base/utf8.h"
#include "common/console.h"

#include <string.h>

static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_letter_or_digit(char c) { return is_lower(c) || is_upper(c) || (c >= '0' && c <= '9'); }

/* As in walk-left, walkLeft and IKTarget. */
static bool starts_word(const char *name, const char *at) {
    if (at == name || !is_letter_or_digit(at[-1])) return true;
    return is_upper(at[0]) && (is_lower(at[-1]) || is_lower(at[1]));
}

static void start_word(ag_text *text) {
    if (text->bytes.count) ag_text_add(text, "_");
}

/* A character beyond ASCII is a word of its own, such as U6B69, since compilers differ on which they take. */
void add_identifier_words(ag_text *text, const char *name) {
    const char *end = name + strlen(name);
    for (const char *at = name; at < end;) {
        uint32_t character;
        const size_t size = ag_utf8_decode(at, (size_t)(end - at), &character);
        if (size > 1) {
            start_word(text);
            ag_text_printf(text, "U%04X", (unsigned)character);
        } else if (is_letter_or_digit(*at)) {
            if (starts_word(name, at)) start_word(text);
            ag_text_append(text, &(char){(char)(is_lower(*at) ? *at - 'a' + 'A' : *at)}, 1);
        }
        at += size ? size : 1;
    }
}

static void spell(header_entry *entry) {
    entry->identifier = console_text();
    ag_text_add(&entry->identifier, entry->kind);
    if (entry->layer) add_identifier_words(&entry->identifier, entry->layer);
    const uint32_t size = entry->identifier.bytes.count;
    add_identifier_words(&entry->identifier, entry->name);
    if (entry->identifier.bytes.count == size) ag_text_add(&entry->identifier, "_UNNAMED");
}

/* FNV-1a, the closing NUL included. Games' code holds the result, so it must stay as it is. */
static uint64_t hash_text(uint64_t hash, const char *text) {
    do hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    while (*text++);
    return hash;
}

/* No identifier that is only spelt has a small letter, so the x keeps the marked ones apart from those. */
static void add_mark(header_entry *entry, uint32_t attempt) {
    const uint64_t start = 0xCBF29CE484222325U + attempt;
    const uint64_t hash = hash_text(entry->layer ? hash_text(start, entry->layer) : start, entry->name);
    ag_text_printf(&entry->identifier, "_x%04X", (unsigned)((hash ^ hash >> 16 ^ hash >> 32 ^ hash >> 48) & 0xFFFF));
}

/* Marks every entry whose identifier another has too, and returns whether there was one. If the first kept its
 * identifier, a name that is added before it would take that over, and the game would still build. */
static bool mark_clashes(header_entry *entries, uint32_t count, uint32_t attempt) {
    enum { SEEN, SEEN_AGAIN };
    ag_names names = {0};
    for (uint32_t i = 0; i < count; i++) {
        const char *identifier = ag_text_string(&entries[i].identifier);
        if (!ag_names_claim(console_memory(), &names, SEEN, identifier, i))
            ag_names_claim(console_memory(), &names, SEEN_AGAIN, identifier, i);
    }
    bool marked = false;
    for (uint32_t i = 0; i < count; i++) {
        if (ag_names_find(&names, SEEN_AGAIN, ag_text_string(&entries[i].identifier)) == AG_NONE) continue;
        add_mark(&entries[i], attempt);
        marked = true;
    }
    ag_names_free(console_memory(), &names);
    return marked;
}

void make_identifiers(header_entry *entries, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) spell(&entries[i]);
    for (uint32_t attempt = 0; !console_memory()->failed && mark_clashes(entries, count, attempt);) attempt++;
}
