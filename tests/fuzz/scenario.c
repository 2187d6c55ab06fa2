/* The input is a scenario or a graph, and then the choice of a command to run on it. graph.json lies beside it. */
#include "support/command.h"

#include "common/console.h"
#include "common/input/source.h"
#include "json/keys.h"

#include <math.h>
#include <string.h>

enum { MAX_UPDATES = 300 };

/* A scenario may not name a file outside its folder. Many updates would be slow and find nothing new, so a high count
 * is tried only if it is high enough to be refused. */
static bool is_worth_trying(const cJSON *root) {
    const char *graph = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(root, "graph"));
    const cJSON *steps = cJSON_GetObjectItemCaseSensitive(root, "steps");
    double updates = 0, long_ones = 0;
    for (const cJSON *it = steps ? steps->child : NULL; it; it = it->next) {
        const double dt = ag_number_or(cJSON_GetObjectItemCaseSensitive(it, "dt"), 1.0 / 60);
        const double seconds = ag_number_or(cJSON_GetObjectItemCaseSensitive(it, "seconds"), 0);
        const double count =
            seconds > 0 && dt > 0 ? ceil(seconds / dt) : ag_number_or(cJSON_GetObjectItemCaseSensitive(it, "count"), 1);
        updates += count > 0 && count <= 1e7 + 1 ? count : 0;
        long_ones += dt > 100 ? count : 0;
    }
    return updates <= MAX_UPDATES && long_ones <= 1 && !(graph && strpbrk(graph, "/\\"));
}

static bool is_tried(input_bytes text) {
    *console_memory() = (ag_memory){0};
    ag_document document = parse_quietly(text.bytes, text.size);
    const bool is_worth = is_worth_trying(document.root);
    ag_document_free(console_memory(), &document);
    return is_worth;
}

bool fuzz(input_bytes input) {
    static const char *const commands[] = {"test --coverage",
                                           "test --format junit",
                                           "run --explain",
                                           "run --json --explain",
                                           "run --record -",
                                           "validate --format sarif",
                                           "validate",
                                           "draw",
                                           "draw --format dot",
                                           "draw --format mermaid",
                                           "draw --node move",
                                           "header",
                                           "view",
                                           "test --update"};
    static bool has_graph;
    if (!has_graph) {
        buffer graph = buffer_from_file("tests/fuzz/state.json");
        has_graph = put_file("graph.json", (input_bytes){graph.bytes, graph.size}) != NULL;
        buffer_free(&graph);
    }
    const input_bytes text = take_part(&input);
    return is_tried(text) && run_words(TAKE_ONE_OF(&input, commands), put_file("input.json", text)) != 2;
}
