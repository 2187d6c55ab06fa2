/* "I pressed attack again, and nothing happened." Asks the instance what it did, and what it is waiting for. */
#include <animgraph/debug.h>
#include <stdio.h>

static void print_trace(const ag_graph *graph, const ag_output *output) {
    size_t count;
    const ag_step *steps = ag_trace(output, 0, &count);
    for (const ag_step *step = steps; step < steps + count; step++)
        if (step->kind == AG_STEP_TRANSITION && step->layer == AG_BASE_LAYER)
            printf("at %g s: %s -> %s\n", step->time, ag_node_path(graph, step->from), ag_node_path(graph, step->to));
}

/* The seconds until the transition to `node` is taken, if only its exit time holds it back; otherwise -1. */
static double wait_for(const ag_instance *hero, ag_node node) {
    ag_explanation *explanation = ag_explain(hero, AG_BASE_LAYER);
    fputs(ag_explanation_text(explanation), stdout);

    double seconds = -1;
    size_t count;
    const ag_candidate *candidates = ag_explanation_candidates(explanation, &count);
    for (size_t i = 0; i < count; i++)
        if (candidates[i].to == node && candidates[i].reasons == AG_REASON_EXIT_TIME)
            seconds = candidates[i].seconds_left;
    ag_explanation_destroy(explanation);
    return seconds;
}

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/hero.json", NULL, NULL);
    if (!graph) {
        fputs("Cannot load graphs/hero.json.\n", stderr);
        return 1;
    }
    const ag_variable attack = ag_find_variable(graph, "attack");
    const ag_node backslash = ag_find_node(graph, AG_BASE_LAYER, "combo/backslash");
    ag_instance *hero = ag_instance_create(graph);
    ag_output *output = ag_output_create_with(graph, 1, &(ag_output_options){.max_trace = 16});

    ag_fire(hero, attack);
    ag_update(hero, 0.15F, output);
    print_trace(graph, output);

    ag_fire(hero, attack);
    const double seconds = wait_for(hero, backslash);
    printf("The second attack is due in %.3f s.\n", seconds);
    ag_update(hero, (float)seconds, output);
    print_trace(graph, output);
    const bool came_on_time = seconds > 0 && ag_is_in(hero, backslash);

    ag_output_destroy(output);
    ag_instance_destroy(hero);
    ag_graph_destroy(graph);
    return came_on_time ? 0 : 1;
}
