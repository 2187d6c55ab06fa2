/* The C header of a graph's ids and names. */
#ifndef CLI_HEADERS_TEXT_H
#define CLI_HEADERS_TEXT_H

#include "base/text.h"

/* The text is ASCII, and follows from the graph's names and the prefix alone. */
void add_header(ag_text *text, const ag_graph *graph, const char *prefix);

#endif
