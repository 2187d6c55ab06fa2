/* Prints the exact samples over a grid of inputs. Its own arithmetic is exact, whatever flags it is built with. */
#include <animgraph/animgraph.h>
#include <stdio.h>

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/locomotion.json", NULL, NULL);
    if (!graph) return 1;
    ag_instance *instance = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);

    for (int speed = -8; speed <= 40; speed++) {
        for (int turn = -40; turn <= 40; turn++) {
            ag_set_float(instance, ag_find_variable(graph, "speed"), (float)speed / 32);
            ag_set_float(instance, ag_find_variable(graph, "turnSpeed"), (float)turn / 32);
            size_t count = 0;
            if (ag_update(instance, 1.0F / 64, output) != AG_OK) return 1;
            const ag_sample *samples = ag_samples(output, 0, &count);
            if (count == 0) return 1;
            for (size_t i = 0; i < count; i++)
                printf("%d %a %a\n", samples[i].clip, samples[i].time, samples[i].weight);
        }
    }

    ag_output_destroy(output);
    ag_instance_destroy(instance);
    ag_graph_destroy(graph);
}
