/* Strict JSON laid out as a person would: what fits on a line stays on one. */
#ifndef CLI_TIDY_JSON_H
#define CLI_TIDY_JSON_H

#include "json/write.h"

/* Ends with a new line. */
void add_tidy_json(ag_text *text, const cJSON *root);
/* The same for JSON that we wrote ourselves. Adds nothing if that is too large to be read. */
void add_tidied_text(ag_text *text, const ag_text *json);

#endif
