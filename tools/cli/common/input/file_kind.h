/* Tells graphs, scenarios and other tools' files apart. In doubt a file is ours: a needless error is noticed at
 * once, whereas a graph that is passed over stays unchecked. */
#ifndef CLI_FILE_KIND_H
#define CLI_FILE_KIND_H

#include "json/json.h"

typedef enum file_kind { FILE_OTHER, FILE_GRAPH, FILE_SCENARIO } file_kind;

/* `document` is the result of parsing `bytes`. Text that does not parse is never FILE_OTHER. */
file_kind kind_of_document(const ag_document *document, const ag_text *bytes);
/* A device, a pipe and a missing file are FILE_OTHER. */
file_kind kind_of_file(const char *path);
/* Whether a file is too large to be loaded, and does not have the key `nodes` or `steps` either. */
bool is_large_and_foreign(const char *path);
/* Returns "a Unity controller" or the like if the path has such a file's extension, or else NULL. */
const char *engine_format_of(const char *path);
bool has_model_extension(const char *path);
/* A file with the extension of a model or of an engine's file is taken for one, even if it is damaged, unless it starts
 * like a graph. */
bool starts_unlike_a_graph(const ag_text *bytes);

/* Whether diagnostics may show the text of a file that the user did not name. A stranger's scenario or link can lead to
 * any file on this machine, and logs may be public. So this is true only for what is surely a graph or a scenario. */
bool may_quote(const char *path, const ag_text *bytes);

#endif
