/* The stages by which write.c turns a machine into a graph. Importers do not call these. */
#ifndef IMPORT_MACHINE_WRITE_H
#define IMPORT_MACHINE_WRITE_H

#include "build.h"

/* These two set each variable's and each clip's `name`, so they must come first. */
cJSON *write_variables(const state_machine *machine);
cJSON *write_clips(const state_machine *machine);
cJSON *write_motion(const state_machine *machine, const machine_motion *motion);
/* Returns the transition's `when`, or NULL if it has no terms. */
const char *condition_text(const machine_transition *transition);
/* Fills the `transitions` of the layer's sub-graphs. */
void write_transitions(const state_machine *machine, const machine_layer *layer);
/* Loads the graph, and reports what is wrong with it at the origins of its values. */
void verify_graph(import_job *job, const cJSON *root);

#endif
