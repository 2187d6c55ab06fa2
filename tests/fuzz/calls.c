/* The input chooses a random graph, extreme numbers to put into it, and a series of calls. */
#include "support/drive.h"

bool fuzz(input_bytes input) {
    buffer text = extreme_graph(&input);
    const ag_load_options options = {.skip_checks = true, .max_playbacks = take_below(&input, 9)};
    ag_graph *graph = load_checked((input_bytes){text.bytes, text.size}, options, NULL);
    buffer_free(&text);
    if (!graph) return false;
    drive(graph, NULL, input);
    ag_graph_destroy(graph);
    return true;
}
