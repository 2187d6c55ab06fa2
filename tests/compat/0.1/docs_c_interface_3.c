#include <animgraph/debug.h>
#include <stdio.h>

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/platformer.json", NULL, NULL);
    for (ag_variable id = 0; id < ag_variable_count(graph); id++) {
        ag_variable_info variable;
        if (ag_describe_variable(graph, id, &variable) == AG_OK && variable.type == AG_TYPE_TRIGGER)
            printf("%s waits %g s\n", variable.name, variable.lifetime);
    }
    ag_graph_destroy(graph);
}
