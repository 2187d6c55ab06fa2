/* Whatever goes wrong during a load, it says so and leaks nothing. */
#include "support/allocator.h"
#include "support/random_play.h"
#include "support/report_assert.h"
#include "support/trial_assert.h"

#include <string.h>

typedef ag_graph *(*loader)(const void *source, const ag_load_options *options, ag_report **report);

static ag_graph *from_path(const void *path, const ag_load_options *options, ag_report **report) {
    return ag_graph_load_file(path, options, report);
}

static ag_graph *from_text(const void *text, const ag_load_options *options, ag_report **report) {
    return ag_graph_load_memory(text, strlen(text), options, report);
}

/* Returns whether the failing request was reached. */
static bool load_with_failure(loader load, const void *source, ag_load_options options, ledger memory) {
    options.allocator = ledger_allocator(&memory);
    ag_report *report = NULL;
    ag_graph *graph = load(source, &options, &report);
    const bool failed = ledger_has_failed(&memory);
    cr_assert_not(failed && graph, "it loaded although request %zu failed", memory.failing_request);
    cr_assert_eq(count_code(report, "out-of-memory"), failed, "request %zu: %s", memory.failing_request,
                 ag_report_text(report));
    ag_graph_destroy(graph);
    ag_report_destroy(report);
    cr_assert_eq(memory.live_blocks, 0, "a leak when request %zu fails", memory.failing_request);
    return failed;
}

static void fail_each_allocation(loader load, const void *source, ag_load_options options) {
    size_t request = 1;
    for (; load_with_failure(load, source, options, (ledger){.failing_request = request}); request++)
        load_with_failure(load, source, options, (ledger){.failing_request = request, .keeps_failing = true});
    cr_assert_gt(request, 3, "the allocator was hardly used");
}

Test(robustness, each_allocation_fails_in_the_hero) {
    fail_each_allocation(from_path, "graphs/hero.json", (ag_load_options){0});
}

Test(robustness, each_allocation_fails_in_random_graphs) {
    const ag_clip_replacement replacements[] = {{"c0", "other"}, {"c1", "c2"}};
    const ag_load_options options = {.replacements = replacements,
                                     .replacement_count = COUNT(replacements),
                                     .clips = &(ag_clip_details){.name = "other", .duration = 3},
                                     .clip_count = 1};
    for (unsigned seed = first_seed(), end = end_costly_seed(8); seed < end; seed++) {
        buffer text = random_graph(&(dice){seed}, WITH_EVERYTHING);
        fail_each_allocation(from_text, text.bytes, options);
        buffer_free(&text);
    }
}

Test(robustness, each_allocation_fails_in_a_graph_with_errors) {
    fail_each_allocation(from_text,
                         "{ variables: { go: [], go: 0 }, nodes: { a: { motion: { motions: [1] }, sped: 2 } },"
                         "  transitions: [{ from: 'a', to: 'b', when: 'x >', curve: 'cubic' }] }",
                         (ag_load_options){0});
}

static void exercise(const ag_graph *graph, dice random) {
    ag_instance *instance = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    for (unsigned frame = 0; frame < 20; frame++) {
        give_random_input(&random, instance);
        REQUIRE(ag_update(instance, random_dt(&random), output) == AG_OK);
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

/* Returns whether it loaded. The copy has no NUL, so that ASan sees a read past the end. */
static bool load_damaged(const trial *damaged, size_t size) {
    char *copy = malloc(size ? size : 1);
    REQUIRE(copy);
    memcpy(copy, damaged->text.bytes, size);
    ledger memory = {0};
    ag_report *report = NULL;
    ag_graph *graph =
        ag_graph_load_memory(copy, size, &(ag_load_options){.allocator = ledger_allocator(&memory)}, &report);
    free(copy);
    const bool loaded = graph != NULL;
    assert_trial(damaged, loaded != (strstr(ag_report_text(report), ": error: ") != NULL), "%s",
                 ag_report_text(report));
    if (loaded) exercise(graph, damaged->random);
    ag_graph_destroy(graph);
    ag_report_destroy(report);
    assert_trial(damaged, memory.live_blocks == 0, "a leak at a size of %zu", size);
    return loaded;
}

Test(robustness, the_hero_is_cut_at_each_byte) {
    trial whole = {.text = buffer_from_file("graphs/hero.json")};
    const size_t closed = (size_t)(strrchr(whole.text.bytes, '}') + 1 - whole.text.bytes);
    for (size_t size = 0; size <= whole.text.size; size++)
        cr_assert_eq(load_damaged(&whole, size), size >= closed, "cut at %zu", size);
    trial_end(&whole);
}

/* Swaps a number or a quoted text for some other value, which gets past the parser and into the loader. */
static void replace_a_value(trial *damaged) {
    static const char *const values[] = {"0",    "-1",   "1e30", "1e-30", "3e38",   "0.5",       "true",    "null",
                                         "[]",   "{}",   "''",   "'n0'",  "'g0'",   "'exit'",    "'any'",   "'t0'",
                                         "'b0'", "'f0'", "'c0'", "[[]]",  "[0, 0]", "'g0/exit'", "'entry'", "'direct'"};
    const char *text = damaged->text.bytes,
               *start = strstr(text + roll_below(&damaged->random, damaged->text.size), ": ");
    if (!start || !strchr("'-0123456789", start[2])) return;
    start += 2;
    const char *end = *start == '\'' ? start + 2 + strcspn(start + 1, "'") : start + strcspn(start, ", ");
    buffer edited = {0};
    buffer_printf(&edited, "%.*s%s%s", (int)(start - text), text, ROLL_ONE_OF(&damaged->random, values), end);
    buffer_free(&damaged->text);
    damaged->text = edited;
}

Test(robustness, graphs_with_odd_values_are_refused_or_run) {
    size_t loaded = 0, refused = 0;
    for (unsigned seed = first_seed(), end = end_costly_seed(2000); seed < end; seed++) {
        trial damaged = {.seed = seed, .random = {seed}};
        damaged.text = random_graph(&damaged.random, WITH_EVERYTHING & ~WITH_WIDE_TREES);
        for (unsigned left = 1 + roll_below(&damaged.random, 3); left; left--) replace_a_value(&damaged);
        ++*(load_damaged(&damaged, damaged.text.size) ? &loaded : &refused);
        trial_end(&damaged);
    }
    cr_assert(loaded > 100, "%zu loaded, %zu refused", loaded, refused);
    cr_assert(refused > 100, "%zu loaded, %zu refused", loaded, refused);
}
