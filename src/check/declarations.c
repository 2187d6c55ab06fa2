/* The warnings unused-variable, unused-clip and no-centre, which need no solver. */
#include "check/checker.h"

static void check_centres(const ag_checker *checker, const ag_choice_def *choice) {
    for (uint32_t i = 0; i < choice->trees.count; i++) {
        const ag_tree_def *tree = &ag_graph_trees(checker->graph)[choice->trees.first + i];
        if (tree->algorithm != AG_BLEND_DIRECTIONAL || tree->has_origin) continue;
        ag_diagnose(
            checker->reporter, AG_CODE_NO_CENTRE,
            ag_graph_motion_details(checker->graph)[choice->motions.first + tree->motion].metadata.place,
            "this freeform-directional tree has no motion at [0, 0], so its weights jump as the input passes there");
        ag_attach_ids(checker->reporter, choice->node, AG_NONE);
    }
}

void ag_check_declarations(ag_checker *checker) {
    const ag_graph *graph = checker->graph;
    for (uint32_t i = 0; i < graph->variables.count; i++)
        if (!ag_variable_at(graph, i)->used)
            ag_diagnose(checker->reporter, AG_CODE_UNUSED_VARIABLE, ag_variable_at(graph, i)->metadata.place,
                        "nothing reads the variable '%s'", ag_variable_name(graph, i));
    for (uint32_t i = 0; i < graph->clips.count; i++)
        if (!ag_graph_clips(graph)[i].used)
            ag_diagnose(checker->reporter, AG_CODE_UNUSED_CLIP, ag_graph_clips(graph)[i].metadata.place,
                        "no motion plays the clip '%s'", ag_clip_name(graph, i));
    /* A variant has the same trees as its original. */
    for (uint32_t i = 0; i < graph->choices.count; i++)
        if (ag_graph_choices(graph)[i].original == i) check_centres(checker, &ag_graph_choices(graph)[i]);
}
