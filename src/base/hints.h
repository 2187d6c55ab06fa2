/* The likely cause of text that is almost right. A hint is "", or a remark in brackets to end a message with. */
#ifndef AG_BASE_NEAR_MISS_H
#define AG_BASE_NEAR_MISS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How the file starts that Git LFS leaves in the place of one that it has not fetched. */
#define AG_LFS_POINTER "version https://git-lfs"

/* Whether it looks like a space or a sign of JSON, and so is no part of an unquoted word. */
bool ag_mimics_syntax(uint32_t character);
bool ag_is_curly_quote(uint32_t character);

/* For the first character that looks like another, or like nothing. */
const char *ag_character_hint(const char *text, size_t size);
/* For a word that stands where a number or a bool should: a decimal comma, True, NaN, or such a character. */
const char *ag_value_hint(const char *text, size_t size);
/* For what stands at the start of a line, where a file has been pasted or merged. */
const char *ag_line_hint(const char *text, size_t size);

#endif
