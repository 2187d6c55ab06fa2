#include "check/choice_lists.h"

ag_choice_lists ag_list_choices(const ag_graph *graph, ag_memory *memory, ag_arena *arena) {
    const ag_choice_def *choices = ag_graph_choices(graph);
    ag_choice_lists lists;
    lists.first = AG_TAKE(memory, arena, uint32_t, graph->nodes.count);
    lists.next = AG_TAKE(memory, arena, uint32_t, graph->choices.count);
    if (memory->failed) return lists;
    for (uint32_t node = 0; node < graph->nodes.count; node++) lists.first[node] = AG_NONE;
    for (uint32_t id = graph->choices.count; id-- > 0;) {
        if (choices[choices[id].original].weight == 0) continue;
        lists.next[id] = lists.first[choices[id].node];
        lists.first[choices[id].node] = id;
    }
    return lists;
}
