/* C identifiers for names, which may be any text. */
#ifndef CLI_HEADERS_IDENTIFIERS_H
#define CLI_HEADERS_IDENTIFIERS_H

#include "base/text.h"

typedef struct header_entry {
    const char *kind;  /* such as "CLIP" */
    const char *layer; /* of a node outside the base layer; otherwise NULL */
    const char *name;
    ag_text identifier; /* without the header's prefix */
    uint32_t id;
} header_entry;

/* Appends the name's words in capitals, with one underscore before each but the text's first. */
void add_identifier_words(ag_text *text, const char *name);
/* Gives each entry an identifier of its own, which does not depend on the entries' order. */
void make_identifiers(header_entry *entries, uint32_t count);

#endif
