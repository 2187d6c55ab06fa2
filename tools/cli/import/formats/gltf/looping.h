/* Tells loops from one-shots, which glTF does not do. docs/importing.md gives the rule. */
#ifndef IMPORT_GLTF_LOOPING_H
#define IMPORT_GLTF_LOOPING_H

#include "import/formats/job.h"

typedef enum loop_kind {
    KIND_LOOP,
    KIND_ONE_SHOT,
    KIND_UNKNOWN /* the bound on the work was reached first */
} loop_kind;

/* Returns a kind for each of the model's animations. */
const loop_kind *classify_animations(import_job *job, const ag_model *model);

#endif
