#include <animgraph/animgraph.h>

#include "door.h"

int main(void) {
    ag_graph *graph = ag_graph_load_file("art/door.json", NULL, NULL);
    const bool agrees = graph && ag_find_variable(graph, "open") == GATE_BOOL_OPEN;
    ag_graph_destroy(graph);
    return !agrees;
}
