/* Gives each of several glTF files its role: one is the model, and the others add their animations to it. */
#ifndef IMPORT_GLTF_FILES_H
#define IMPORT_GLTF_FILES_H

#include "import/formats/job.h"

/* Every source must have a model. docs/importing.md gives the rule. With several sources, the result gets a note. */
import_source *choose_model(import_job *job);
/* Returns the other sources that have animations, sorted by path, and with prefixes where names would clash. */
ag_array list_libraries(import_job *job, const import_source *body); /* of ag_library */

#endif
