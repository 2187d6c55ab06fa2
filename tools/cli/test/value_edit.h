/* Changes the text of one value of a JSON file, and leaves its comments and its layout alone. New text follows the
 * file's own way with quotes, commas and lines.
 *
 * The text is copied from start to end, so the calls must come in the order of the file. */
#ifndef CLI_TEST_VALUE_EDIT_H
#define CLI_TEST_VALUE_EDIT_H

#include "json/json.h"

typedef struct value_edit {
    const ag_document *document;
    const cJSON *value;
    uint32_t at, end; /* offsets into the document: the next byte to copy, and the one at which copying stops */
    ag_text result;
    char quote; /* for new strings */
    /* These are for the items of a list or an object. */
    uint32_t last_comma;    /* its offset in `result`, or AG_NONE until an item has been written */
    const char *line_start; /* the line end and the indent before each item, if each has a line of its own; or NULL */
    uint32_t line_start_size;
} value_edit;

/* Returns the quote of the document's first string. */
char usual_quote(const ag_document *document);
/* `quote` is for new strings, where the value has no string to follow. */
value_edit edit_start(const ag_document *document, const cJSON *value, char quote);
/* Returns the new text of the value, which the caller frees. */
ag_text edit_finish(value_edit *edit);

/* These replace the value, or one within it, which must be no list and no object. `json` is written as it is. */
void edit_replace(value_edit *edit, const cJSON *old, const char *json);
void edit_replace_string(value_edit *edit, const cJSON *old, const char *string);

/* To add or remove items, open the value, pass each of its items to edit_keep or edit_remove, and close it. An item may
 * be replaced just before it is kept. A lone string counts as a list of one, and becomes a list. */
void edit_open(value_edit *edit);
void edit_keep(value_edit *edit, const cJSON *item);
void edit_remove(value_edit *edit, const cJSON *item);
void edit_add_string(value_edit *edit, const char *string);
void edit_add_member(value_edit *edit, const char *key, const char *json);
void edit_close(value_edit *edit);

#endif
