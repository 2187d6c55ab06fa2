/* Writes strict JSON. cJSON's own printer would allocate through the host's hooks, and follow the host's locale. */
#ifndef AG_JSON_WRITE_H
#define AG_JSON_WRITE_H

#include "json/json.h"

/* Bytes that are not UTF-8, as a path may hold, become U+FFFD. */
void ag_json_write_string(ag_text *text, const char *string);
/* JSON has no infinity, so that is written as a number too large for a double. */
void ag_json_write_number(ag_text *text, double number);
void ag_json_write(ag_text *text, const cJSON *value);

#endif
