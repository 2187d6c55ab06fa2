/* Tables of keys as a JSON Schema, in draft 7, which is what editors know best. */
#ifndef CLI_SCHEMAS_TEXT_H
#define CLI_SCHEMAS_TEXT_H

#include "json/keys.h"

/* `root` is the form of a whole file, and its name is the schema's title. */
void add_schema(ag_text *text, const ag_key *root);

#endif
