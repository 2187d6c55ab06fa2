/* What the files that read a scenario share. Every name is looked up in the graph, so that a misspelling is an
 * error. */
#ifndef CLI_SCENARIO_READER_H
#define CLI_SCENARIO_READER_H

#include "base/names.h"
#include "scenario.h"

typedef struct scenario_reader {
    ag_reporter *reporter;
    ag_arena *arena;
    const ag_graph *graph;
    const scenario_context *context;
    ag_names *unknown; /* the names that have been reported as unknown; NULL to report each use */
} scenario_reader;

typedef enum name_kind {
    NAME_OF_VARIABLE,
    NAME_OF_CLIP,
    NAME_OF_LAYER,
    NAME_OF_EVENT,
    NAME_OF_TAG,
    NAME_OF_VARIANT
} name_kind;

/* Each returns the id of a name. If there is no such name, it reports that at `offset` and returns AG_NONE. */
uint32_t look_up(const scenario_reader *reader, name_kind kind, const char *name, uint32_t offset);
ag_joint look_up_joint(const scenario_reader *reader, const char *name, uint32_t offset);
/* Reports nothing if the layer is AG_NONE, since the layer has been reported. */
ag_node look_up_node(const scenario_reader *reader, ag_layer layer, const char *path, uint32_t offset);
/* Returns the layer that an object's `key` names, or the base layer if it has no such key. */
ag_layer look_up_layer(const scenario_reader *reader, const ag_fields *fields, unsigned key);
/* Whether a mistake with this name is met for the first time. It is one mistake, however many steps repeat it. */
bool is_new_mistake(const scenario_reader *reader, const char *name);

/* Reads a member `variable: value`. */
variable_assignment read_assignment(const scenario_reader *reader, const cJSON *member);
/* Reads a step's `expect`. */
void read_expectations(const scenario_reader *reader, const cJSON *value, scenario_step *into);

#endif
