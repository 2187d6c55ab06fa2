/* Layers: state machines that run side by side. */
#ifndef AG_GRAPH_LAYERS_H
#define AG_GRAPH_LAYERS_H

#include "graph/common.h"

typedef struct ag_layer_def {
    float weight;             /* is multiplied by the value in `weight_cell` */
    uint16_t weight_cell;     /* AG_CELL_OF_ONE if the weight is a number */
    uint16_t weight_variable; /* or AG_NO_ID */
    uint16_t entry;           /* its first node; the others follow */
    uint16_t reference_clip;  /* that an additive layer's clips are measured from, or AG_NO_ID */
    bool additive;
    bool model_space;         /* its rotations are blended in model space */
    bool masked;              /* it has a `mask`, even an empty one */
    bool from_rest;           /* an additive layer's clips are measured from the rest pose */
    bool lists_transitions;   /* apart from one that only says where the layer starts */
    bool adds_up;             /* one of its trees does */
    float reference_time;     /* seconds into `reference_clip` */
    uint32_t route_variables; /* the dirty bits of the variables that decide routes through its sub-graphs */
    uint32_t most_motions;    /* of any of its choices */
    uint32_t most_samples;    /* that any of its choices gives at once */
    ag_span calls;            /* that its conditions make */
    bool reads_windows;       /* one of those is a `window()` */
    bool reads_layers;        /* one is an `in()` or a `tagged()` */
    ag_span mask, excluded;   /* of `indices`: the names of joints, as offsets into `strings` */
    uint32_t mask_weights;    /* the first of `floats`, with one for each joint of `mask` */
    ag_metadata metadata;
} ag_layer_def;

#endif
