/* Says whether two versions of a graph play alike, and if not, on which inputs they differ. docs/diff.md says what is
 * compared. The conventions of animgraph.h hold here too. */
#ifndef ANIMGRAPH_COMPARE_H
#define ANIMGRAPH_COMPARE_H

#include <animgraph/search.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ag_likeness {
    AG_PROVED_ALIKE = 0, /* no input makes them play differently */
    AG_NOT_REFUTED = 1,  /* that could not be proved, but the search found no such input */
    AG_DIFFERENT = 2
} ag_likeness;

typedef struct ag_compare_options {
    uint32_t budget; /* millions of steps that the searches may take; default 40 to 400, by the graphs' size */
    /* The comparison reads no model. A caller that has compared the two may give a flag for each clip of the old graph,
     * which says that its keyframes have changed. */
    const bool *changed_clips;
} ag_compare_options;

/* Its strings hold the graphs' names as they are. */
typedef struct ag_comparison {
    ag_likeness likeness;

    /* AG_NOT_REFUTED has one or both of these: the path of a node at which the proof fails, and the path of a model or
     * an image that only one of the graphs names. */
    const char *doubtful_node, *other_file;
    bool is_over_budget; /* a search ended with states left to visit */

    /* AG_PROVED_ALIKE: the path of a node that has changed or exists only in one graph, but which nothing leads to and
     * which is not meant to be played. NULL if there is none. */
    const char *unreachable_node;

    /* The rest is for AG_DIFFERENT. */
    ag_input_list inputs;   /* the graphs differ after the last of these, and not before */
    const char *results[2]; /* what the old and the new graph do then, as in "enters attack" */
    ag_node nodes[2];       /* the current node of the layer that differs, in each graph; or AG_NONE */
    double size;            /* by how much a weight or a time differs; infinite for any other difference */
    bool is_in_tags;        /* only the current nodes' tags differ */
    /* The old graph's layers have the same samples and events in both. What differs is a pose, where a sprite is drawn,
     * or which layers there are. */
    bool is_beyond_samples;
} ag_comparison;

/* Returns NULL if a graph is NULL, or if memory runs out. It uses the old graph's allocator, and takes at most 64 MiB
 * beside some copies of the graphs' conditions. Destroy the result before the graphs. */
AG_API ag_comparison *ag_compare_graphs(const ag_graph *old_graph, const ag_graph *new_graph,
                                        const ag_compare_options *options);
AG_API void ag_comparison_destroy(ag_comparison *comparison);

#ifdef __cplusplus
}
#endif

#endif
