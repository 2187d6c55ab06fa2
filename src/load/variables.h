/* Reads a graph's variables, and looks them up for the parts that use them. */
#ifndef AG_LOAD_VARIABLES_H
#define AG_LOAD_VARIABLES_H

#include "load/loader.h"

void ag_load_variables(ag_loader *loader, const cJSON *variables);
/* Takes any type. An error goes to the value `at`. */
uint32_t ag_use_variable(ag_loader *loader, const cJSON *at, const char *name);
/* Takes a float, or an int too if `may_be_int`. `need` starts the message for another type. */
uint32_t ag_use_number(ag_loader *loader, const cJSON *name, bool may_be_int, const char *need);
/* Takes a float, and sets `cell` unless that is NULL. Returns AG_NO_ID after an error, or if `name` is not a text. */
uint16_t ag_use_float(ag_loader *loader, const cJSON *name, const char *need, uint16_t *cell);
/* Adds a note on the variable's declaration to the last diagnostic. */
void ag_relate_type(ag_loader *loader, uint32_t variable);

#endif
