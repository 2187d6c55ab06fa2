/* The names in a scenario, as ids of its graph. One that is not there is reported, and gives AG_NONE. */
#ifndef CLI_READING_LOOKUP_H
#define CLI_READING_LOOKUP_H

#include "scenario.h"

ag_variable look_up_variable(const scenario_reader *reader, const char *name, uint32_t offset);
ag_clip look_up_clip(const scenario_reader *reader, const char *name, uint32_t offset);
ag_event_name look_up_event_name(const scenario_reader *reader, const char *name, uint32_t offset);
/* The layer that an object's `key` names, or the base layer if it has no such key. */
ag_layer look_up_layer(const scenario_reader *reader, const ag_fields *fields, unsigned key);
/* Says nothing if the layer is AG_NONE, since that has been reported. */
ag_node look_up_node(const scenario_reader *reader, ag_layer layer, const char *path, uint32_t offset);

#endif
