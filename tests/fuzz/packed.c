/* The input is a packed state for the graph in gameplay.json. It is tried as it is. Then its body is given a right
 * header and trailer, as a whole state and as a difference, so that the fuzzer gets inside. */
#include "support/drive.h"

#include "state/packed.h"
#include "support/compare.h"

#include <string.h>

/* The graph has room for every playback, for two, or shows cuts. None is ever freed. */
static const ag_graph *graph_for(input_bytes input) {
    static const uint32_t max_playbacks[] = {8, 2, 1};
    static ag_graph *graphs[COUNT(max_playbacks)];
    const size_t index = take_below(&input, COUNT(graphs));
    if (!graphs[index])
        graphs[index] = ag_graph_load_file("tests/fuzz/gameplay.json",
                                           &(ag_load_options){.max_playbacks = max_playbacks[index]}, NULL);
    REQUIRE(graphs[index]);
    return graphs[index];
}

/* In the middle of two fades and a window. */
static ag_instance *new_baseline(const ag_graph *graph) {
    ag_instance *instance = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    REQUIRE(ag_update(instance, 0.25F, output) == AG_OK);
    REQUIRE(ag_fire(instance, ag_find_variable(graph, "t")) == AG_OK);
    REQUIRE(ag_set_variant(instance, 0, 0.5F) == AG_OK);
    REQUIRE(ag_update(instance, 0.125F, output) == AG_OK);
    ag_output_destroy(output);
    return instance;
}

static int count_open_windows(const ag_instance *instance, ag_event_name name) {
    int count = 0;
    ag_window_state window;
    for (ag_layer layer = 0; layer < ag_layer_count(ag_instance_graph(instance)); layer++)
        for (uint32_t i = 0; ag_get_window(instance, layer, i, &window) == AG_OK; i++) count += window.name_id == name;
    return count;
}

/* The events of an update must lead from the windows that were open before it to those that are open after it. */
static void check_windows(const ag_instance *before, float dt) {
    const ag_graph *graph = ag_instance_graph(before);
    ag_instance *after = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    REQUIRE(ag_instance_copy(after, before) == AG_OK);
    REQUIRE(ag_update(after, dt, output) == AG_OK);
    for (ag_event_name name = 0; name < ag_event_name_count(graph); name++) {
        int open = count_open_windows(before, name);
        size_t count;
        for (const ag_event *it = ag_events(output, 0, &count); count--; it++) {
            if (it->name_id == name) open += (it->kind == AG_EVENT_OPEN) - (it->kind == AG_EVENT_CLOSE);
            REQUIRE(open >= 0);
        }
        REQUIRE(open == count_open_windows(after, name));
    }
    ag_output_destroy(output);
    ag_instance_destroy(after);
}

/* Unpacks into a copy of the baseline, which serves as its own. */
static bool unpack(const ag_instance *baseline, input_bytes state) {
    const ag_graph *graph = ag_instance_graph(baseline);
    ag_instance *instance = ag_instance_create(graph);
    REQUIRE(ag_instance_copy(instance, baseline) == AG_OK);
    const bool is_accepted = ag_instance_unpack(instance, instance, state.bytes, state.size) == AG_OK;
    if (is_accepted) {
        check_windows(instance, 0.3F);
        drive(graph, instance, (input_bytes){"\0\6\5\7\0\0", 6});
    } else {
        REQUIRE(!memcmp(instance, baseline, ag_instance_size(graph)));
    }
    ag_instance_destroy(instance);
    return is_accepted;
}

/* A body must end in its last byte, which few inputs do. So this finds where it ends, and cuts it there. */
static buffer repair(const ag_graph *graph, const ag_instance *baseline, const char *header, input_bytes body) {
    ag_coder reader = {
        .job = AG_CODER_READS, .input = (const uint8_t *)body.bytes, .input_bits = 8 * (uint64_t)body.size};
    ag_decode_body(&reader, graph, baseline, NULL);
    buffer state = {0};
    buffer_append(&state, header, AG_PACKED_HEADER_BYTES);
    buffer_append(&state, body.bytes, reader.failed ? body.size : (size_t)(reader.bits + 7) / 8);
    char *last = &state.bytes[state.size - 1];
    if (!reader.failed && reader.bits % 8) *last = (char)(*last & ((1 << reader.bits % 8) - 1));
    buffer_extend(&state, AG_PACKED_TRAILER_BYTES);
    ag_seal_packed_state(graph, baseline, (uint8_t *)state.bytes, state.size - AG_PACKED_TRAILER_BYTES);
    return state;
}

static bool unpack_repaired(const ag_instance *baseline, bool is_difference, input_bytes body) {
    buffer valid = packed_state(baseline, is_difference ? baseline : NULL);
    buffer state = repair(ag_instance_graph(baseline), is_difference ? baseline : NULL, valid.bytes, body);
    const bool is_accepted = unpack(baseline, (input_bytes){state.bytes, state.size});
    buffer_free(&state);
    buffer_free(&valid);
    return is_accepted;
}

bool fuzz(input_bytes input) {
    ag_instance *baseline = new_baseline(graph_for(input));
    bool is_accepted = unpack(baseline, input);
    if (input.size > AG_PACKED_HEADER_BYTES) {
        const input_bytes body = {input.bytes + AG_PACKED_HEADER_BYTES, input.size - AG_PACKED_HEADER_BYTES};
        is_accepted |= unpack_repaired(baseline, false, body);
        is_accepted |= unpack_repaired(baseline, true, body);
    }
    ag_instance_destroy(baseline);
    return is_accepted;
}
