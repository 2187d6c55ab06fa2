#include <animgraph/animgraph.h>

#ifdef __clang_analyzer__
enum { GATE_BOOL_OPEN }; /* clang-tidy runs without the build that generates the header */
#else
#include "door.h"
#endif

int main(void) {
    ag_graph *graph = ag_graph_load_file("art/door.json", NULL, NULL);
    const bool agrees = graph && ag_find_variable(graph, "open") == GATE_BOOL_OPEN;
    ag_graph_destroy(graph);
    return !agrees;
}
