/* A few instances are updated in batches. Each has a reference instance, which is updated alone on the portable path,
 * and is sometimes replaced by a restored or an unpacked state. The two must never differ. */
#include "drive.h"

#include "support/compare.h"

#include <math.h>
#include <string.h>

enum { CROWD = 3, MAX_CALLS = 100 };

typedef struct drive_state {
    const ag_graph *graph;
    ag_instance *crowd[CROWD], *references[CROWD], *before;
    ag_output *batch, *single;
} drive_state;

static void compare_with_reference(drive_state *it, size_t index, float dt) {
    REQUIRE(ag_instance_copy(it->before, it->references[index]) == AG_OK);
    REQUIRE(ag_update(it->references[index], dt, it->single) == AG_OK);
    check_update_of(it->before, it->references[index], dt, it->single, 0);
    REQUIRE(!output_difference(it->batch, index, it->single, 0));
}

static void update_each(drive_state *it, const float dts[CROWD]) {
    buffer before = {0};
    bool is_valid = true, same_dt = true;
    const size_t size = ag_instance_size(it->graph);
    for (size_t i = 0; i < CROWD; i++) {
        buffer_append(&before, it->crowd[i], size);
        is_valid &= isfinite(dts[i]) && dts[i] >= 0;
        same_dt &= same_bits(dts[i], dts[0]);
    }
    const ag_status status = same_dt ? ag_update_many(it->crowd, CROWD, dts[0], it->batch)
                                     : ag_update_each(it->crowd, CROWD, dts, it->batch);
    REQUIRE(status == (is_valid ? AG_OK : AG_ERROR_BAD_VALUE));
    for (size_t i = 0; i < CROWD; i++) {
        if (is_valid) compare_with_reference(it, i, dts[i]);
        REQUIRE(is_valid || !memcmp(before.bytes + i * size, it->crowd[i], size));
    }
    buffer_free(&before);
}

static void update_all(drive_state *it, float dt) { update_each(it, (float[CROWD]){dt, dt, dt}); }

/* Goes by way of a difference from the next instance of the crowd, and then by way of a whole state. */
static void unpack_reference(drive_state *it, size_t index) {
    const size_t next = (index + 1) % CROWD;
    buffer difference = packed_state(it->crowd[index], it->crowd[next]);
    REQUIRE(ag_instance_unpack(it->before, it->references[next], difference.bytes, difference.size) == AG_OK);
    buffer whole = packed_state(it->before, NULL);
    REQUIRE(ag_instance_unpack(it->references[index], NULL, whole.bytes, whole.size) == AG_OK);
    buffer_free(&whole);
    buffer_free(&difference);
}

static void restore_reference(drive_state *it, size_t index) {
    buffer state = saved_state(it->crowd[index]);
    REQUIRE(!state_difference(it->crowd[index], it->references[index]));
    REQUIRE(ag_instance_restore(it->references[index], state.bytes, state.size, NULL) == AG_OK);
    REQUIRE(!state_difference(it->crowd[index], it->references[index]));
    buffer_free(&state);
    unpack_reference(it, index);
    REQUIRE(!state_difference(it->crowd[index], it->references[index]));
}

static void update_with_own_dts(drive_state *it, input_bytes *calls) {
    float dts[CROWD];
    for (size_t i = 0; i < CROWD; i++) dts[i] = take_float(calls);
    update_each(it, dts);
}

static void resample(drive_state *it, size_t index) {
    REQUIRE(ag_resample(it->crowd[index], it->batch) == AG_OK);
    REQUIRE(ag_resample(it->references[index], it->single) == AG_OK);
    REQUIRE(!output_difference(it->batch, 0, it->single, 0));
    check_update_of(it->references[index], it->references[index], 0, it->single, 0);
}

static void make_call(drive_state *it, input_bytes *calls) {
    const unsigned choice = take_below(calls, (size_t)16 * CROWD), index = choice / 16, next = (index + 1) % CROWD;
    switch (choice % 16) {
    case 0:
    case 1: update_all(it, 1.0F / 60); break;
    case 2:
    case 3: update_all(it, take_float(calls)); break;
    case 4: update_with_own_dts(it, calls); break;
    case 5: restore_reference(it, index); break;
    case 6: resample(it, index); break;
    case 7: check_explanation(it->crowd[index], take_below(calls, ag_layer_count(it->graph))); break;
    case 8:
        REQUIRE(!ag_instance_reset(it->crowd[index]));
        REQUIRE(!ag_instance_reset(it->references[index]));
        break;
    case 9:
        REQUIRE(!ag_instance_copy(it->crowd[index], it->crowd[next]));
        REQUIRE(!ag_instance_copy(it->references[index], it->references[next]));
        break;
    default: give_input(it->references[index], *calls); *calls = give_input(it->crowd[index], *calls);
    }
}

static ag_instance *new_instance(const ag_graph *graph, const ag_instance *start) {
    ag_instance *instance = ag_instance_create(graph);
    if (instance && start) REQUIRE(ag_instance_copy(instance, start) == AG_OK);
    return instance;
}

static bool set_up(drive_state *it, const ag_instance *start, input_bytes *calls) {
    const ag_isa isa = (ag_isa)take_below(calls, AG_ISA_NEON + 1);
    it->batch =
        ag_output_create_with(it->graph, CROWD, &(ag_output_options){.isa = ag_isa_available(isa) ? isa : AG_ISA_BEST});
    it->single = ag_output_create_with(it->graph, 1, &(ag_output_options){.max_trace = 4, .isa = AG_ISA_PORTABLE});
    it->before = new_instance(it->graph, NULL);
    bool is_complete = it->batch && it->single && it->before;
    for (size_t i = 0; i < CROWD; i++) {
        it->crowd[i] = new_instance(it->graph, start);
        it->references[i] = new_instance(it->graph, start);
        is_complete &= it->crowd[i] && it->references[i];
    }
    REQUIRE(is_complete || fuzz_out_of_memory());
    return is_complete;
}

void drive(const ag_graph *graph, const ag_instance *start, input_bytes calls) {
    drive_state it = {.graph = graph};
    if (set_up(&it, start, &calls)) {
        for (unsigned i = 0; i < MAX_CALLS && calls.size; i++) make_call(&it, &calls);
        update_all(&it, 0.25F);
        restore_reference(&it, 0);
        update_all(&it, 1);
        restore_reference(&it, 0);
    }
    for (size_t i = 0; i < CROWD; i++) {
        ag_instance_destroy(it.crowd[i]);
        ag_instance_destroy(it.references[i]);
    }
    ag_instance_destroy(it.before);
    ag_output_destroy(it.batch);
    ag_output_destroy(it.single);
}
