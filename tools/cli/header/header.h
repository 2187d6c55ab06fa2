/* Generates the C header of a graph's ids and names. */
#ifndef CLI_HEADER_H
#define CLI_HEADER_H

#include "base/text.h"

/* One constant of the header. */
typedef struct header_entry {
    const char *kind;  /* such as "CLIP" */
    const char *layer; /* for a node outside the base layer; otherwise NULL */
    const char *name;
    const char *identifier; /* without the header's prefix */
    uint32_t id;
} header_entry;

/* Returns the name's words in capitals, each after an underscore, so that walkLeft gives _WALK_LEFT. */
const char *identifier_words(const char *name);
/* Gives each entry a unique identifier, which does not depend on the order of the entries. */
void make_identifiers(header_entry *entries, uint32_t count);
/* The header is ASCII, and depends only on the graph's names and the prefix. */
void add_header(ag_text *text, const ag_graph *graph, const char *prefix);

#endif
