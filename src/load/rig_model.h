/* Makes a rig's model from what its graph asks for: the model's file, further files, and parts of animations. */
#ifndef AG_LOAD_RIG_MODEL_H
#define AG_LOAD_RIG_MODEL_H

#include "load/hooks.h"

/* `graph_file` may be NULL. Returns NULL if there is no model, and after an error. If neither the game nor its cache
 * owns the model, `own_model` is set to it, for the caller to destroy. */
const ag_model *ag_make_rig_model(ag_reporter *reporter, const ag_model_request *request, const ag_rig_options *options,
                                  const char *graph_file, ag_model **own_model);

#endif
