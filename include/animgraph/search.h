/* What a search over a game's inputs finds: a list of inputs that leads a new instance to something, such as the breach
 * of a rule or a difference between two graphs. The conventions of animgraph.h hold here too. */
#ifndef ANIMGRAPH_SEARCH_H
#define ANIMGRAPH_SEARCH_H

#include <animgraph/debug.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ag_input_kind {
    AG_INPUT_SET = 0,     /* sets a variable. For a trigger, 1 fires it and 0 clears it */
    AG_INPUT_VARIANT = 1, /* ag_set_variant, with no fade */
    AG_INPUT_PLAY = 2,    /* ag_play or ag_play_clip, with no fade */
    AG_INPUT_UPDATE = 3   /* ag_update */
} ag_input_kind;

/* One call that a game makes. It has names and not ids, so that it fits several versions of a graph. The names belong
 * to the graphs that were searched. */
typedef struct ag_input {
    const char *name;  /* the variable, the variant (NULL for none) or the node's path */
    const char *layer; /* of the node */
    const char *clip;  /* for a slot; otherwise NULL */
    double value;      /* of the variable, which is 0 or 1 for a bool; or the `dt` of an update */
    uint32_t count;    /* how many such updates follow each other */
    ag_input_kind kind;
    ag_type type;        /* of the variable */
    bool force, restart; /* the request to play has those options */
} ag_input;

/* It starts from a new instance with this seed, and ends with an update. Between two updates the variables come first,
 * each at most once, then at most one variant, and then at most one request. That is one step of a scenario. */
typedef struct ag_input_list {
    const ag_input *inputs;
    uint32_t count;
    uint32_t seed;
} ag_input_list;

/* Makes the call, and returns its status. Only an update needs the output. A number fits a float, and an int if it is
 * whole. A bool and a trigger stand in for each other, as they do in a scenario. */
AG_API ag_status ag_apply_input(ag_instance *instance, const ag_input *input, ag_output *output);

#ifdef __cplusplus
}
#endif

#endif
