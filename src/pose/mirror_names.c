/* Finds the words for left and right in the names of joints and curves. */
#include "pose/mirror.h"

#include <stdio.h>
#include <string.h>

/* Each word is followed by its opposite. The last two are the Japanese ones, which MikuMikuDance rigs use. */
static const char *const side_words[] = {"Left", "Right", "left", "right", "LEFT",         "RIGHT",
                                         "Lf",   "Rt",    "lf",   "rt",    "LF",           "RT",
                                         "L",    "R",     "l",    "r",     "\xE5\xB7\xA6", "\xE5\x8F\xB3"};
/* In bytes. A longer name gets no partner. */
enum { LONGEST_WORD = 5, LONGEST_NAME = 255 };

/* The word may be part of another, as in "lhand": that the opposite name exists is proof enough. */
uint32_t ag_find_other_side(const ag_names *names, uint32_t space, const char *name) {
    if (strlen(name) > LONGEST_NAME) return AG_NONE;
    char other[LONGEST_NAME + LONGEST_WORD + 1];
    for (size_t i = 0; i < AG_COUNT(side_words); i++) {
        const char *word = side_words[i], *opposite = side_words[i ^ 1];
        for (const char *at = name; (at = strstr(at, word)); at++) {
            snprintf(other, sizeof other, "%.*s%s%s", (int)(at - name), name, opposite, at + strlen(word));
            const uint32_t found = ag_names_find(names, space, other);
            if (found != AG_NONE) return found;
        }
    }
    return AG_NONE;
}

/* Whether a word ends between two characters: at anything but a letter, and where a capital follows a small letter. */
static bool is_boundary(char before, char after) {
    return !ag_is_letter(before) || !ag_is_letter(after) || (ag_is_lower(before) && ag_is_upper(after));
}

bool ag_has_side_word(const char *name) {
    for (size_t i = 0; i < AG_COUNT(side_words); i++) {
        const size_t length = strlen(side_words[i]);
        for (const char *at = name; (at = strstr(at, side_words[i])); at++)
            if ((at == name || is_boundary(at[-1], at[0])) && is_boundary(at[length - 1], at[length])) return true;
    }
    return false;
}
