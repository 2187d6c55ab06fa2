/* Shows a tool the arrays that a glTF file is read into, so that it can pass the model on without the file. */
#ifndef AG_GLTF_VISIT_H
#define AG_GLTF_VISIT_H

#include <animgraph/pose.h>

typedef struct ag_source_visitor {
    /* `model` was built from `source`. Both last only for the call. */
    void (*visit)(const ag_model_source *source, const ag_model *model, void *user);
    void *user;
} ag_source_visitor;

/* Returns false, without a visit, if the file has errors. */
bool ag_visit_model_file(const char *path, const ag_source_visitor *visitor, ag_report **report);

#endif
