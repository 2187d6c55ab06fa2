/* Remarks that end an error message, and name the likely cause of text that is almost right. */
#ifndef AG_BASE_HINTS_H
#define AG_BASE_HINTS_H

#include <stddef.h>

/* How the file starts that Git LFS leaves in the place of one that it has not fetched. */
#define AG_LFS_POINTER "version https://git-lfs"

typedef struct ag_hint {
    char text[64]; /* empty, or a space and a remark in brackets */
} ag_hint;

/* Names the first character that may have come in by accident: one that is invisible, a curly quote, or any other that
 * stands alone among ASCII. So a word in another script gets no hint. */
ag_hint ag_character_hint(const char *text, size_t size);
/* For a word that stands where a number or a bool should: a decimal comma, True, NaN, or such a character. */
ag_hint ag_value_hint(const char *text, size_t size);
/* The text of a hint if `line` starts with a merge-conflict marker, or else "". */
const char *ag_conflict_hint(const char *line, size_t size);

#endif
