/* A crowd goes through batches. Each member's twin goes alone, on the portable path, and is now and then replaced by
 * what its saved state restores. The two must never differ. */
#include "drive.h"

#include "support/compare.h"

#include <math.h>
#include <string.h>

enum { CROWD = 3, MOST_CALLS = 100 };

typedef struct stage {
    const ag_graph *graph;
    ag_instance *crowd[CROWD], *twins[CROWD], *before;
    ag_output *batch, *single;
} stage;

static void compare_with_twin(stage *it, size_t index, float dt) {
    REQUIRE(ag_instance_copy(it->before, it->twins[index]) == AG_OK);
    REQUIRE(ag_update(it->twins[index], dt, it->single) == AG_OK);
    check_update_of(it->before, it->twins[index], dt, it->single, 0);
    REQUIRE(!output_difference(it->batch, index, it->single, 0));
}

static void update_each(stage *it, const float dts[CROWD]) {
    buffer before = {0};
    bool is_valid = true, is_even = true;
    const size_t size = ag_instance_size(it->graph);
    for (size_t i = 0; i < CROWD; i++) {
        buffer_append(&before, it->crowd[i], size);
        is_valid &= isfinite(dts[i]) && dts[i] >= 0;
        is_even &= same_bits(dts[i], dts[0]);
    }
    const ag_status status = is_even ? ag_update_many(it->crowd, CROWD, dts[0], it->batch)
                                     : ag_update_each(it->crowd, CROWD, dts, it->batch);
    REQUIRE(status == (is_valid ? AG_OK : AG_ERROR_BAD_VALUE));
    for (size_t i = 0; i < CROWD; i++) {
        if (is_valid) compare_with_twin(it, i, dts[i]);
        REQUIRE(is_valid || !memcmp(before.bytes + i * size, it->crowd[i], size));
    }
    buffer_free(&before);
}

static void update_all(stage *it, float dt) { update_each(it, (float[CROWD]){dt, dt, dt}); }

static void restore_twin(stage *it, size_t index) {
    buffer state = saved_state(it->crowd[index]);
    REQUIRE(!state_difference(it->crowd[index], it->twins[index]));
    REQUIRE(ag_instance_restore(it->twins[index], state.bytes, state.size, NULL) == AG_OK);
    REQUIRE(!state_difference(it->crowd[index], it->twins[index]));
    buffer_free(&state);
}

static void update_apart(stage *it, input_bytes *calls) {
    float dts[CROWD];
    for (size_t i = 0; i < CROWD; i++) dts[i] = take_float(calls);
    update_each(it, dts);
}

static void resample(stage *it, size_t index) {
    REQUIRE(ag_resample(it->crowd[index], it->batch) == AG_OK && ag_resample(it->twins[index], it->single) == AG_OK);
    REQUIRE(!output_difference(it->batch, 0, it->single, 0));
    check_update_of(it->twins[index], it->twins[index], 0, it->single, 0);
}

static void make_call(stage *it, input_bytes *calls) {
    const unsigned choice = take_below(calls, (size_t)16 * CROWD), index = choice / 16, next = (index + 1) % CROWD;
    switch (choice % 16) {
    case 0:
    case 1: update_all(it, 1.0F / 60); break;
    case 2:
    case 3: update_all(it, take_float(calls)); break;
    case 4: update_apart(it, calls); break;
    case 5: restore_twin(it, index); break;
    case 6: resample(it, index); break;
    case 7: check_explanation(it->crowd[index], take_below(calls, ag_layer_count(it->graph))); break;
    case 8: REQUIRE(!ag_instance_reset(it->crowd[index]) && !ag_instance_reset(it->twins[index])); break;
    case 9:
        REQUIRE(!ag_instance_copy(it->crowd[index], it->crowd[next]));
        REQUIRE(!ag_instance_copy(it->twins[index], it->twins[next]));
        break;
    default: give_input(it->twins[index], *calls); *calls = give_input(it->crowd[index], *calls);
    }
}

static ag_instance *new_instance(const ag_graph *graph, const ag_instance *start) {
    ag_instance *instance = ag_instance_create(graph);
    if (instance && start) REQUIRE(ag_instance_copy(instance, start) == AG_OK);
    return instance;
}

static bool set_up(stage *it, const ag_instance *start, input_bytes *calls) {
    const ag_isa isa = (ag_isa)take_below(calls, AG_ISA_NEON + 1);
    it->batch =
        ag_output_create_with(it->graph, CROWD, &(ag_output_options){.isa = ag_isa_available(isa) ? isa : AG_ISA_BEST});
    it->single = ag_output_create_with(it->graph, 1, &(ag_output_options){.max_trace = 4, .isa = AG_ISA_PORTABLE});
    it->before = new_instance(it->graph, NULL);
    bool is_whole = it->batch && it->single && it->before;
    for (size_t i = 0; i < CROWD; i++) {
        it->crowd[i] = new_instance(it->graph, start);
        it->twins[i] = new_instance(it->graph, start);
        is_whole &= it->crowd[i] && it->twins[i];
    }
    REQUIRE(is_whole || fuzz_ran_out());
    return is_whole;
}

void drive(const ag_graph *graph, const ag_instance *start, input_bytes calls) {
    stage it = {.graph = graph};
    if (set_up(&it, start, &calls)) {
        for (unsigned i = 0; i < MOST_CALLS && calls.size; i++) make_call(&it, &calls);
        update_all(&it, 0.25F);
        restore_twin(&it, 0);
        update_all(&it, 1);
        restore_twin(&it, 0);
    }
    for (size_t i = 0; i < CROWD; i++) {
        ag_instance_destroy(it.crowd[i]);
        ag_instance_destroy(it.twins[i]);
    }
    ag_instance_destroy(it.before);
    ag_output_destroy(it.batch);
    ag_output_destroy(it.single);
}
