/* Reads the root's `rules`, after all layers. */
#ifndef AG_LOAD_RULES_H
#define AG_LOAD_RULES_H

#include "load/loader.h"

void ag_load_rules(ag_loader *loader, const cJSON *rules);

#endif
