/* Builds strict JSON on one line, and puts in the commas. Where a value has no key, in a list or at the root, the key
 * is NULL. */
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
/* To 15 digits, which hides the rounding of sums such as 0.1 + 0.2. What is not finite becomes null. */
void json_number(ag_text *text, const char *key, double value);
/* With the fewest digits that read back as the same float. */
void json_float(ag_text *text, const char *key, float value);
/* With all the digits that it needs. */
void json_double(ag_text *text, const char *key, double value);
void json_tree(ag_text *text, const char *key, const cJSON *value);

#endif
