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

/* A character outside ASCII becomes a word such as U6B69, since compilers differ on which ones they accept. */
const char *identifier_words(const char *name) {
    ag_text text = console_text();
    const char *end = name + strlen(name);
    for (const char *at = name; at < end;) {
        uint32_t character;
        const size_t size = ag_utf8_decode(at, (size_t)(end - at), &character);
        if (size > 1)
            ag_text_printf(&text, "_U%04X", (unsigned)character);
        else if (is_letter_or_digit(*at))
            ag_text_printf(&text, "%s%c", starts_word(name, at) ? "_" : "", is_lower(*at) ? *at - 'a' + 'A' : *at);
        at += size ? size : 1;
    }
    const char *words = LASTING_TEXT("%s", ag_text_string(&text));
    ag_text_free(&text);
    return words;
}

static void build_identifier(header_entry *entry) {
    const char *layer = entry->layer ? identifier_words(entry->layer) : "", *name = identifier_words(entry->name);
    entry->identifier = LASTING_TEXT("%s%s%s", entry->kind, layer, *name ? name : "_UNNAMED");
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
    const unsigned folded = (hash ^ hash >> 16 ^ hash >> 32 ^ hash >> 48) & 0xFFFF;
    entry->identifier = LASTING_TEXT("%s_x%04X", entry->identifier, folded);
}

/* Gives a suffix to every entry whose identifier is not unique, and returns whether there was one. If the first kept
 * its identifier, a name that was later added before it would take that over, and the game would still build. */
static bool suffix_clashes(header_entry *entries, uint32_t count, uint32_t attempt) {
    enum { SEEN, SEEN_AGAIN };
    ag_names names = {0};
    for (uint32_t i = 0; i < count; i++) {
        const char *identifier = entries[i].identifier;
        if (!ag_names_claim(console_memory(), &names, SEEN, identifier, i))
            ag_names_claim(console_memory(), &names, SEEN_AGAIN, identifier, i);
    }
    bool has_clash = false;
    for (uint32_t i = 0; i < count; i++) {
        if (ag_names_find(&names, SEEN_AGAIN, entries[i].identifier) == AG_NONE) continue;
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
