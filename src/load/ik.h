/* Reads the graph's `ik`. */
#ifndef AG_LOAD_IK_H
#define AG_LOAD_IK_H

#include "load/loader.h"

/* The variables and the model must have been read. */
void ag_load_ik(ag_loader *loader, const cJSON *list);

#endif
