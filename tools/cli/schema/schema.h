/* The JSON Schema, for the viewer's page. */
#ifndef CLI_SCHEMA_SCHEMA_H
#define CLI_SCHEMA_SCHEMA_H

#include "base/text.h"

/* Adds what `animgraph schema graph` prints. */
void add_graph_schema(ag_text *text);

#endif
