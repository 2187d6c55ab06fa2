/* Tells graphs, scenarios and other JSON apart, even where they have mistakes. In doubt a file is ours: an error about
 * another tool's file is seen at once, while a graph that is passed over stays unchecked for good. */
#ifndef CLI_READING_FILE_KIND_H
#define CLI_READING_FILE_KIND_H

#include "json/json.h"

typedef enum file_kind { FILE_OTHER, FILE_GRAPH, FILE_SCENARIO } file_kind;

/* `document` is what came of parsing `bytes`. */
file_kind kind_of_document(const ag_document *document, const ag_text *bytes);
/* A device, a pipe and a file that is not there are FILE_OTHER. */
file_kind kind_of_file(const char *path);
/* Whether it ends as the controllers and graphs of Unity and Cocos do. */
bool has_state_machine_name(const char *path);

#endif
