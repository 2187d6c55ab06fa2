/* The input is a saved state for the graph in state.json or gameplay.json. It is tried as it is, and then with its size
 * and checksum repaired, so that the fuzzer gets past the header. */
#include "support/drive.h"

#include "state/format.h"
#include "support/compare.h"

#include <string.h>

/* Each file is loaded with room for every playback, and for fewer than a state may hold. No graph is ever freed. */
static const ag_graph *graph_for(size_t size) {
    static ag_graph *graphs[4];
    const size_t index = size % COUNT(graphs);
    if (!graphs[index])
        graphs[index] = ag_graph_load_file(index / 2 ? "tests/fuzz/gameplay.json" : "tests/fuzz/state.json",
                                           &(ag_load_options){.max_playbacks = index % 2 ? 2 : 8}, NULL);
    REQUIRE(graphs[index]);
    return graphs[index];
}

static bool restore(input_bytes state) {
    const ag_graph *graph = graph_for(state.size);
    ag_instance *instance = ag_instance_create(graph), *untouched = ag_instance_create(graph);
    REQUIRE(ag_set_float(instance, 0, 0.5F) == AG_OK);
    REQUIRE(ag_instance_copy(untouched, instance) == AG_OK);
    ag_report *report;
    const ag_status status = ag_instance_restore(instance, state.bytes, state.size, &report);
    REQUIRE(check_report(report) == (status != AG_OK));
    if (status == AG_OK)
        drive(graph, instance, (input_bytes){"\0\6\5\7\0\0", 6});
    else
        REQUIRE(!memcmp(instance, untouched, ag_instance_size(graph)));
    ag_report_destroy(report);
    ag_instance_destroy(untouched);
    ag_instance_destroy(instance);
    return status == AG_OK;
}

static void put_word(char *at, uint32_t word) {
    for (unsigned i = 0; i < 4; i++) at[i] = (char)(word >> 8 * i);
}

bool fuzz(input_bytes input) {
    if (restore(input)) return true;
    if (input.size < AG_STATE_HEADER_BYTES) return false;
    char *repaired = malloc(input.size);
    REQUIRE(repaired);
    memcpy(repaired, input.bytes, input.size);
    put_word(repaired + 8, (uint32_t)input.size);
    put_word(repaired + 12,
             ag_checksum((uint8_t *)repaired + AG_STATE_HEADER_BYTES, input.size - AG_STATE_HEADER_BYTES));
    const bool is_accepted = restore((input_bytes){repaired, input.size});
    free(repaired);
    return is_accepted;
}
