/* A path is UTF-8 on every system, whatever its code page. The files are made in the current folder. */
#include "support/require.h"

#include <animgraph/animgraph.h>
#include <string.h>

#if defined(_WIN32)
#include <wchar.h>
#define NATIVE(text) L##text
#define CREATE(name) _wfopen(name, L"wb")
#define REMOVE _wremove
#else
#define NATIVE(text) text
#define CREATE(name) fopen(name, "wb")
#define REMOVE remove
#endif

#define NAME "héros 英雄 герой 🦊.json"
#define EXPANDED(macro, text) macro(text)

static void is_refused(const char *path, const char *text) {
    ag_report *report = NULL;
    REQUIRE(!ag_graph_load_file(path, NULL, &report));
    REQUIRE(strstr(ag_report_text(report), text));
    ag_report_destroy(report);
}

int main(void) {
    FILE *file = CREATE(EXPANDED(NATIVE, NAME));
    REQUIRE(file);
    REQUIRE(fputs("{ nodes: { idle: {} } }", file) >= 0);
    REQUIRE(fclose(file) == 0);
    ag_graph *graph = ag_graph_load_file(NAME, NULL, NULL);
    REQUIRE(REMOVE(EXPANDED(NATIVE, NAME)) == 0);
    REQUIRE(ag_find_node(graph, AG_BASE_LAYER, "idle") != AG_NONE);
    ag_graph_destroy(graph);

    is_refused(NAME, NAME ": error: cannot read the file: there is no such file");
    is_refused("h\xE9ros.json", "cannot read the file");
#if !defined(__wasm__)
    is_refused(".", "it is a folder");
#endif
    return EXIT_SUCCESS;
}
