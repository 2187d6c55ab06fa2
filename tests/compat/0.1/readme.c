#include <animgraph/animgraph.h>
#include <stdio.h>

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/locomotion.json", NULL, NULL);
    if (!graph) return 1;
    ag_variable speed = ag_find_variable(graph, "speed");
    ag_instance *hero = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);

    /* In every frame: */
    ag_set_float(hero, speed, 0.25f);
    ag_update(hero, 1.0f / 60, output);
    size_t count;
    const ag_sample *samples = ag_samples(output, 0, &count);
    for (size_t i = 0; i < count; i++)
        printf("%s at %.3f s, weight %.2f\n", ag_clip_name(graph, samples[i].clip), samples[i].time, samples[i].weight);

    ag_output_destroy(output);
    ag_instance_destroy(hero);
    ag_graph_destroy(graph);
}
