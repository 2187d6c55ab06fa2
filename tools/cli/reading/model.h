/* Loads models as the command finds files, and notes which it has read. */
#ifndef CLI_READING_MODEL_H
#define CLI_READING_MODEL_H

#include "base/report.h"

#include <animgraph/pose.h>

/* As read_input up to a graph's limit, but a model is read up to its own. */
bool read_input_or_model(ag_reporter *reporter, const char *path, ag_text *bytes);

/* `bytes` are those of the file `path`. The paths of the files that they lead to are added to `read`, each followed by
 * a NUL. */
ag_rig *load_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read, ag_report **report);
bool check_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report);

#endif
