/* Writes strict JSON on one line and puts in the commas, and can then lay it out for people. The key is NULL for the
 * root and for the items of a list. */
#ifndef CLI_JSON_WRITER_H
#define CLI_JSON_WRITER_H

#include "json/json.h"

void json_open_object(ag_text *text, const char *key);
void json_close_object(ag_text *text);
void json_open_list(ag_text *text, const char *key);
void json_close_list(ag_text *text);

void json_null(ag_text *text, const char *key);
void json_bool(ag_text *text, const char *key, bool value);
/* NULL becomes null. */
void json_string(ag_text *text, const char *key, const char *value);
/* Rounds to 15 digits, which hides the error of sums such as 0.1 + 0.2. Infinity and NaN become null. */
void json_number(ag_text *text, const char *key, double value);
/* These write the fewest digits that read back as the same float, or the same double. */
void json_float(ag_text *text, const char *key, float value);
void json_double(ag_text *text, const char *key, double value);
void json_tree(ag_text *text, const char *key, const cJSON *value);

/* Lays out a tree over several lines, keeping on one line whatever fits. It ends with a newline. */
void add_tidy_json(ag_text *text, const cJSON *root);
/* Does the same for the text that the calls above wrote. Adds nothing if that is too large to parse. */
void add_tidied_text(ag_text *text, const ag_text *json);

#endif
