/* Turns names, which may be any text, into unique C identifiers. */
#include "base/names.h"
#include "base/utf8.h"
#include "common/console.h"
#include "header.h"

#include <string.h>

static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_letter_or_digit(char c) { return is_lower(c) || is_upper(c) || ag_is_digit(c); }

/* A word starts after punctuation or at a capital, as in walk-left, walkLeft and IKTarget. */
static bool starts_word(const char *name, const char *at) {
    if (at == name || !is_letter_or_digit(at[-1])) return true;
    return is_upper(at[0]) && (is_lower(at[-1]) || is_lower(at[1]));
}

static void start_word(ag_text *text) {
    if (text->bytes.count) ag_text_add(text, "_");
}

/* A character outside ASCII becomes a word such as U6B69, since compilers differ on which ones they accept. */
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

static void build_identifier(header_entry *entry) {
    entry->identifier = console_text();
    ag_text_add(&entry->identifier, entry->kind);
    if (entry->layer) add_identifier_words(&entry->identifier, entry->layer);
    const uint32_t size = entry->identifier.bytes.count;
    add_identifier_words(&entry->identifier, entry->name);
    if (entry->identifier.bytes.count == size) ag_text_add(&entry->identifier, "_UNNAMED");
}

#define FNV_OFFSET 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

/* Computes FNV-1a over the text and its NUL. Games' code contains the results, so they must never change. */
static uint64_t hash_text(uint64_t hash, const char *text) {
    do hash = (hash ^ (unsigned char)*text) * FNV_PRIME;
    while (*text++);
    return hash;
}

/* Appends a suffix such as _x1F3A. No other identifier has a small letter, so the result cannot clash with one. */
static void add_hash_suffix(header_entry *entry, uint32_t attempt) {
    const uint64_t start = FNV_OFFSET + attempt;
    const uint64_t hash = hash_text(entry->layer ? hash_text(start, entry->layer) : start, entry->name);
    ag_text_printf(&entry->identifier, "_x%04X", (unsigned)((hash ^ hash >> 16 ^ hash >> 32 ^ hash >> 48) & 0xFFFF));
}

/* Gives a suffix to every entry whose identifier is not unique, and returns whether there was one. If the first kept
 * its identifier, a name that was later added before it would take that over, and the game would still build. */
static bool suffix_clashes(header_entry *entries, uint32_t count, uint32_t attempt) {
    enum { SEEN, SEEN_AGAIN };
    ag_names names = {0};
    for (uint32_t i = 0; i < count; i++) {
        const char *identifier = ag_text_string(&entries[i].identifier);
        if (!ag_names_claim(console_memory(), &names, SEEN, identifier, i))
            ag_names_claim(console_memory(), &names, SEEN_AGAIN, identifier, i);
    }
    bool has_clash = false;
    for (uint32_t i = 0; i < count; i++) {
        if (ag_names_find(&names, SEEN_AGAIN, ag_text_string(&entries[i].identifier)) == AG_NONE) continue;
        add_hash_suffix(&entries[i], attempt);
        has_clash = true;
    }
    ag_names_free(console_memory(), &names);
    return has_clash;
}

void make_identifiers(header_entry *entries, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) build_identifier(&entries[i]);
    for (uint32_t attempt = 0; !console_memory()->failed && suffix_clashes(entries, count, attempt);) attempt++;
}
