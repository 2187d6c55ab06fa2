/* The stages by which write.c turns a machine into a graph. Importers do not call these. */
#ifndef IMPORT_MACHINE_WRITE_H
#define IMPORT_MACHINE_WRITE_H

#include "build.h"

/* These two set each variable's and each clip's `name`, so they must come first. */
cJSON *write_variables(const state_machine *machine);
cJSON *write_clips(const state_machine *machine);
/* The graph's `root`. It is empty if no clip has a root joint. */
cJSON *write_root_motion(const state_machine *machine);
/* Returns a name for a clip that only the variant plays, and that is like `clip` or takes its place. */
const char *name_in_variant(const machine_clip *clip, const machine_variant *variant);
/* Lists the variants that the machine is to get, before it is read. `is_only_graph` says that no other graph is made.
 */
void choose_variants(state_machine *machine, machine_file *base, bool is_only_graph);
cJSON *write_variants(const state_machine *machine);
cJSON *write_motion(const state_machine *machine, const machine_motion *motion);
/* Returns the transition's `when`, or NULL if it has no terms. */
const char *condition_text(const machine_transition *transition);
/* Fills the `transitions` of the layer's sub-graphs. */
void write_transitions(const state_machine *machine, const machine_layer *layer);
/* Loads the graph, and reports what is wrong with it at the origins of its values. */
void verify_graph(import_job *job, const cJSON *root);

#endif
