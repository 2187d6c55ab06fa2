/* The rule that lets a build check again when a file changes, even one that only a scenario names. */
#include "../output.h"
#include "survey.h"

#include <string.h>

/* As compilers write it. The form has no way to hold a line break or a tab, so such a path is left out. */
static void add_path(ag_text *rule, const char *before, const char *path) {
    if (strpbrk(path, "\n\r\t")) return;
    ag_text_add(rule, before);
    for (; *path; path++) {
        ag_text_add(rule, *path == '$' ? "$" : *path == ' ' || *path == '#' ? "\\" : "");
        ag_text_append(rule, path, 1);
    }
}

/* Many graphs may share one model. */
static void add_other_files(ag_text *rule, const shelf *graphs) {
    ag_names seen = {0};
    for (const char *path = NULL; (path = next_file_read(graphs, path));)
        if (ag_names_claim(console_memory(), &seen, 0, path, 0)) add_path(rule, " \\\n  ", path);
    ag_names_free(console_memory(), &seen);
}

exit_status write_depfile(const survey *it, const char *path) {
    ag_text rule = console_text();
    add_path(&rule, "", path);
    ag_text_add(&rule, ":");
    for (uint32_t i = 0; i < it->files.items.count; i++) {
        const char *found = AG_ITEMS(it->files.items, found_file)[i].path;
        if (!find_on_shelf(&it->graphs, found)) add_path(&rule, " \\\n  ", found);
    }
    const shelved_graph *graph;
    for (uint32_t i = 0; (graph = shelf_item(&it->graphs, i)); i++)
        if (find_on_shelf(&it->graphs, graph->source.path)) add_path(&rule, " \\\n  ", graph->source.path);
    add_other_files(&rule, &it->graphs);
    ag_text_add(&rule, "\n");
    return write_output(path, &rule);
}
