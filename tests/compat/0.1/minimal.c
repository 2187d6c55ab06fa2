/* Loads a graph, sets a variable, and prints the samples of one update. It compiles as C and as C++. */
#include <animgraph/animgraph.h>
#include <stdio.h>

int main(void) {
    ag_report *report = NULL; /* errors and warnings; may be passed as NULL */
    ag_graph *graph = ag_graph_load_file("graphs/locomotion.json", NULL /* options */, &report);
    if (!graph) fputs(ag_report_text(report), stderr);
    ag_report_destroy(report);
    if (!graph) return 1;

    ag_variable speed = ag_find_variable(graph, "speed");
    ag_instance *hero = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1); /* room for one instance; one output per thread */

    ag_set_float(hero, speed, 0.7f);    /* setters and updates return ag_status; AG_OK is 0 */
    ag_update(hero, 1.0f / 60, output); /* or ag_update_many(instances, count, dt, output) */

    size_t count;
    const ag_sample *samples = ag_samples(output, 0 /* which instance of the call */, &count);
    for (size_t i = 0; i < count; i++)
        printf("%s %g %g\n", ag_clip_name(graph, samples[i].clip), samples[i].time, samples[i].weight);

    ag_output_destroy(output);
    ag_instance_destroy(hero);
    ag_graph_destroy(graph);
}
