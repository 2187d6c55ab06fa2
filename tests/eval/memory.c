/* Instances and outputs: creating them, and placing them in the caller's memory. */
#include "support/character_assert.h"
#include "support/compare.h"
#include "support/random_play.h"

#include <string.h>

static void set_up(void) {
    buffer text = buffer_from_file("graphs/hero.json");
    start(text.bytes);
    buffer_free(&text);
}

TestSuite(memory, .init = set_up, .fini = stop);

/* The block is aligned to AG_ALIGNMENT and nothing larger, is not zeroed, and ends where ASan notices an overrun. */
static char *minimally_aligned_block(size_t size) {
    char *block = malloc(size + AG_ALIGNMENT);
    REQUIRE(block);
    return (char *)memset(block, 0xEE, size + AG_ALIGNMENT) + AG_ALIGNMENT;
}

static void free_block(char *block) { free(block - AG_ALIGNMENT); }

static void run_beside_the_hero(ag_instance *const *instances, size_t count, ag_output *output) {
    dice random = {1};
    for (unsigned frame = 0; frame < 300; frame++) {
        for (size_t i = 0; i < count; i++) give_random_input(&(dice){random.state}, instances[i]);
        give_random_input(&random, hero.instance);
        const float dt = random_dt(&random);
        step((double)dt);
        cr_assert_eq(ag_update_many(instances, count, dt, output), AG_OK);
        for (size_t i = 0; i < count; i++) cr_assert_null(output_difference(hero.output, 0, output, i));
    }
}

Test(memory, of_the_caller_serves_instances_and_outputs_on_every_instruction_set) {
    enum { CROWD = 19 };
    const size_t stride = ag_instance_size(hero.graph), requests = hero.memory.requests;
    cr_assert(stride);
    cr_assert_eq(stride % AG_ALIGNMENT, 0);
    for (ag_isa isa = AG_ISA_BEST; ag_isa_name(isa); isa++) {
        if (!ag_isa_available(isa)) continue;
        const ag_output_options options = {.isa = isa, .max_trace = 3};
        const size_t size = ag_output_size(hero.graph, CROWD, &options);
        char *column = minimally_aligned_block(CROWD * stride), *room = minimally_aligned_block(size);
        ag_instance *instances[CROWD];
        for (size_t i = 0; i < CROWD; i++) instances[i] = ag_instance_init(column + i * stride, stride, hero.graph);
        cr_assert_eq((void *)instances[1], column + stride);
        ag_instance_reset(hero.instance);
        run_beside_the_hero(instances, CROWD, ag_output_init(room, size, hero.graph, CROWD, &options));
        free_block(column);
        free_block(room);
    }
    cr_assert_eq(hero.memory.requests, requests);
}

Test(memory, that_is_too_small_misaligned_or_null_is_refused) {
    const size_t instance_size = ag_instance_size(hero.graph), output_size = ag_output_size(hero.graph, 1, NULL);
    char *room = minimally_aligned_block(instance_size + output_size);
    cr_expect_null(ag_instance_init(room, instance_size - 1, hero.graph));
    cr_expect_null(ag_instance_init(room + 4, instance_size, hero.graph));
    cr_expect_null(ag_instance_init(NULL, instance_size, hero.graph));
    cr_expect_null(ag_instance_init(room, instance_size, NULL));
    cr_expect_null(ag_output_init(room, output_size - 1, hero.graph, 1, NULL));
    cr_expect_null(ag_output_init(room + 4, output_size, hero.graph, 1, NULL));
    cr_expect_null(ag_output_init(NULL, output_size, hero.graph, 1, NULL));
    cr_expect_null(ag_output_init(room, output_size, NULL, 1, NULL));
    cr_expect_null(ag_output_init(room, output_size, hero.graph, 0, NULL));
    free_block(room);
}

Test(memory, sizes_that_make_no_sense_are_zero) {
    cr_expect_not(ag_instance_size(NULL));
    cr_expect_not(ag_instance_create(NULL));
    cr_expect_not(ag_output_size(NULL, 1, NULL));
    cr_expect_not(ag_output_create(NULL, 1));
    cr_expect_not(ag_output_size(hero.graph, 0, NULL));
    cr_expect_not(ag_output_create(hero.graph, 0));
    for (size_t divisor = 1; divisor <= 512; divisor *= 2)
        cr_expect(!ag_output_size(hero.graph, SIZE_MAX / divisor, NULL), "SIZE_MAX / %zu", divisor);
}

Test(memory, that_runs_out_gives_null) {
    hero.memory.failing_request = hero.memory.requests + 1;
    hero.memory.keeps_failing = true;
    cr_expect_null(ag_instance_create(hero.graph));
    cr_expect_null(ag_output_create(hero.graph, 1));
}

Test(memory, an_output_uses_the_instruction_set_asked_for_or_is_not_made) {
    cr_assert_neq(ag_output_isa(hero.output), AG_ISA_BEST);
    cr_assert(ag_isa_available(ag_output_isa(hero.output)));
    static const char *const names[] = {"best", "portable", "sse2", "avx2", "avx512", "neon", "simd128", NULL};
    for (unsigned i = AG_ISA_PORTABLE; i < COUNT(names); i++) {
        const ag_isa isa = (ag_isa)i;
        if (names[i]) {
            cr_expect_str_eq(ag_isa_name(isa), names[i]);
        } else {
            cr_expect_null(ag_isa_name(isa));
            cr_expect_not(ag_isa_available(isa));
        }
        ag_output *output = ag_output_create_with(hero.graph, 1, &(ag_output_options){.isa = isa});
        cr_expect_eq(output != NULL, ag_isa_available(isa), "set %u", i);
        if (output) cr_expect_eq(ag_output_isa(output), isa, "set %u", i);
        ag_output_destroy(output);
    }
    if (ag_isa_available(AG_ISA_SSE2)) cr_assert_not(ag_isa_available(AG_ISA_NEON));
}

static bool holds_nothing(const ag_output *output, size_t index) {
    size_t samples = 1, events = 1, steps = 1;
    ag_samples(output, index, &samples);
    ag_events(output, index, &events);
    ag_trace(output, index, &steps);
    return !samples && !events && !steps && !ag_overflow(output, index);
}

Test(memory, an_output_holds_only_the_last_call) {
    use_output(2, (ag_output_options){.max_trace = 4});
    cr_expect(holds_nothing(hero.output, 0));
    cr_expect(holds_nothing(NULL, 0));
    ag_instance *other = ag_instance_create(hero.graph);
    cr_assert_eq(ag_update_many((ag_instance *[]){hero.instance, other}, 2, 0.1F, hero.output), AG_OK);
    cr_expect_not(holds_nothing(hero.output, 1));
    cr_expect(holds_nothing(hero.output, 2));
    cr_expect(holds_nothing(hero.output, SIZE_MAX));
    step(0.1);
    cr_expect_not(holds_nothing(hero.output, 0));
    cr_expect(holds_nothing(hero.output, 1));
    cr_assert_eq(ag_update_many(&other, 0, 0.1F, hero.output), AG_OK);
    cr_expect(holds_nothing(hero.output, 0));
    ag_instance_destroy(other);
}

Test(memory, an_instance_can_be_copied_onto_itself) {
    step(0.25);
    const ag_layer_state before = layer_state(0);
    cr_assert_eq(ag_instance_copy(hero.instance, hero.instance), AG_OK);
    cr_assert_eq(layer_state(0).node, before.node);
    cr_assert_eq(layer_state(0).position, before.position);
}

Test(memory, instances_stay_small) {
    cr_expect_leq(ag_instance_size(hero.graph), 1024);
    ag_graph *locomotion = ag_graph_load_file("graphs/locomotion.json", NULL, NULL);
    cr_assert_not_null(locomotion);
    cr_expect_leq(ag_instance_size(locomotion), 512);
    ag_graph_destroy(locomotion);
}
