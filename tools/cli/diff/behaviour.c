#include "behaviour.h"

#include "common/console.h"
#include "common/graph_info.h"
#include "common/scenario/input_list.h"
#include "run/record.h"

/* A smaller difference needs a scenario with a tolerance of its own. That is this share of the difference. */
#define SMALL_DIFFERENCE 5e-3
#define TOLERANCE_SHARE 0.1

static uint32_t place_of(const ag_graph *graph, ag_node node) {
    return node == AG_NONE ? AG_NOWHERE : node_info(graph, node).place;
}

static void describe_difference(behaviour *found, const cached_graph *old, const cached_graph *new) {
    const ag_comparison *comparison = found->comparison;
    found->shown = comparison->is_beyond_samples ? find_other_pose(old->rig, new->rig, &comparison->inputs)
                                                 : (other_pose){comparison->inputs, NULL};
    ag_text words = console_text();
    add_input_words(&words, &found->shown.inputs);
    found->verdict = "They play differently.";
    found->inputs = LASTING_TEXT("%s", ag_text_string(&words));
    found->old_result = LASTING_TEXT("%s", comparison->results[0]);
    found->new_result = LASTING_TEXT("%s", comparison->results[1]);
    found->old_place = place_of(old->graph, comparison->nodes[0]);
    found->new_place = place_of(new->graph, comparison->nodes[1]);
    ag_text_free(&words);

    scenario script;
    if (!scenario_of_inputs(lasting_arena(), old->graph, &comparison->inputs, &script))
        found->note = "No scenario can show that, since only the new graph takes this input.";
    else if (comparison->is_beyond_samples && !found->shown.expectation)
        found->note = "No scenario was found that notices this.";
    found->has_scenario = !found->note;
}

static void describe_doubt(behaviour *found) {
    const ag_comparison *comparison = found->comparison;
    found->verdict = "They seem to play alike: no difference was found, but that is not proved.";
    if (!comparison->doubtful_node)
        found->note =
            LASTING_TEXT("Only one of them names the file '%s', which is not compared.", comparison->other_file);
    else if (comparison->is_over_budget)
        found->note =
            LASTING_TEXT("The proof fails at '%s', and the search used up its budget.", comparison->doubtful_node);
    else
        found->note = LASTING_TEXT("The proof fails at '%s'.", comparison->doubtful_node);
}

behaviour compare_behaviour(const cached_graph *old, const cached_graph *new, uint32_t budget) {
    const ag_compare_options options = {budget, find_changed_clips(old->rig, new->rig)};
    behaviour found = {.likeness = AG_NOT_REFUTED,
                       .verdict = "They could not be compared.",
                       .old_place = AG_NOWHERE,
                       .new_place = AG_NOWHERE,
                       .comparison = ag_compare_graphs(old->graph, new->graph, &options)};
    if (!found.comparison) {
        console_memory()->failed = true;
        return found;
    }
    found.likeness = found.comparison->likeness;
    if (found.likeness == AG_DIFFERENT) {
        describe_difference(&found, old, new);
    } else if (found.likeness == AG_NOT_REFUTED) {
        describe_doubt(&found);
    } else {
        const char *node = found.comparison->unreachable_node;
        found.verdict = "They play alike, which is proved.";
        if (node) found.note = LASTING_TEXT("That leaves out a request to play '%s', which nothing leads to.", node);
    }
    return found;
}

void behaviour_free(behaviour *found) {
    ag_comparison_destroy(found->comparison);
    found->comparison = NULL;
}

/* A power of ten, which is short to read; or 0 for the default. */
static double tolerance_for(double difference) {
    static const double tolerances[] = {1e-4, 1e-5, 1e-6};
    size_t chosen = 0;
    while (chosen + 1 < AG_COUNT(tolerances) && tolerances[chosen] > difference * TOLERANCE_SHARE) chosen++;
    return difference < SMALL_DIFFERENCE ? tolerances[chosen] : 0;
}

ag_text behaviour_scenario(const behaviour *found, const cached_graph *old, const char *old_path, const char *target) {
    scenario script;
    if (!scenario_of_inputs(lasting_arena(), old->graph, &found->shown.inputs, &script)) return console_text();
    script.description =
        LASTING_TEXT("%s: the old graph %s, and the new one %s", found->inputs, found->old_result, found->new_result);
    return make_recording(&(recording){
        old->graph, old_path, &old->source, &script, target, .tolerance = tolerance_for(found->comparison->size),
        .with_tags = found->comparison->is_in_tags, .last_keys = found->shown.expectation});
}
