#include <animgraph/animgraph.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *text = "{ nodes: { idle: { motion: 'idle', sped: 2 } } }";
    ag_report *report = NULL;
    ag_graph *graph = ag_graph_load_memory(text, strlen(text), &(ag_load_options){.file_name = "guard.json"}, &report);

    size_t count;
    const ag_diagnostic *found = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++)
        printf("%s in %s, line %u, column %u\n", found[i].code, found[i].file, found[i].line, found[i].column);

    ag_report_destroy(report);
    ag_graph_destroy(graph);
}
