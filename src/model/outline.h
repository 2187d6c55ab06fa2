/* The part of a model that loading a graph needs: its names and durations. Reading them links no code for models. */
#ifndef AG_MODEL_OUTLINE_H
#define AG_MODEL_OUTLINE_H

#include "base/names.h"

/* The name spaces of a model. */
enum { AG_OUTLINE_JOINTS, AG_OUTLINE_SKINS, AG_OUTLINE_CURVES, AG_OUTLINE_ANIMATIONS, AG_OUTLINE_SPACES };

typedef struct ag_outline {
    ag_names names;   /* from a name to its id, in each space */
    float *durations; /* seconds, for each animation */
} ag_outline;

#endif
