/* Loads models as the command finds files, and notes which it has read. */
#ifndef CLI_READING_MODEL_H
#define CLI_READING_MODEL_H

#include "base/names.h"
#include "base/report.h"

#include <animgraph/pose.h>

/* `bytes` are those of the file `path`. The paths of the files that they lead to are added to `read`, each followed by
 * a NUL. */
ag_rig *load_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read, ag_report **report);
ag_model *load_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report);

/* The models that graphs have named. Zeroed, it is empty. */
typedef struct model_cache {
    ag_array models; /* of ag_model *, which is NULL for one with errors */
    ag_names indices;
} model_cache;

/* Where the `model` in a graph's text leads, from the current folder; or NULL. `text` ends in a NUL. */
const char *model_path_of(ag_arena *arena, const char *graph_path, const char *text, size_t size);
/* Loads it the first time. It is NULL if it has errors, which load_rig then tells at the graph's own line. */
const ag_model *shared_model(model_cache *cache, const char *path, ag_text *read);
/* After the rigs that use the models. */
void model_cache_free(model_cache *cache);

#endif
