/* Which loads check the art, and what happens when the budget or the memory runs out. */
#include "art/fixture.h"
#include "support/allocator.h"

static const char faulty[] =
    "{ root: { joint: 'root' }, variables: { speed: 0 }, sheets: { s: { image: 'no-such-image.png' } },"
    "  nodes: { a: { motion: { argument: 'speed', motions: ['walk', 'late'], thresholds: [1, 8] } },"
    "           b: { motion: 'fall' } },"
    "  transitions: [{ from: 'a', to: 'b', exitTime: 1 }, { from: 'b', to: 'a', after: 5 }] }";

Test(loading, only_one_that_asks_checks_the_art) {
    ag_model *figure = make_figure(1);
    ag_art_options options = {.rig.model = figure};
    ag_report *plain = NULL, *skipped = NULL, *checked = check_with_figure(figure, faulty);
    ag_rig_destroy(ag_rig_load_memory(faulty, strlen(faulty), &options.rig, &plain));
    options.rig.graph.skip_checks = true;
    ag_rig_destroy(ag_check_art_memory(faulty, strlen(faulty), &options, &skipped));
    cr_expect_str_eq(ag_report_text(plain), "");
    cr_expect_str_eq(ag_report_text(skipped), "");
    cr_expect_eq(count_code(checked, "missing-image"), 1);
    cr_expect_eq(count_code(checked, "loop-seam"), 1);
    cr_expect_eq(count_code(checked, "pose-jump"), 2);
    cr_expect_eq(count_code(checked, "foot-slide"), 2);
    ag_report_destroy(plain);
    ag_report_destroy(skipped);
    ag_report_destroy(checked);
    ag_model_destroy(figure);
}

Test(loading, reads_a_graph_and_its_image_from_the_disk) {
    ag_report *report = NULL;
    ag_rig *rig = ag_check_art_file("graphs/sprite-hero.json", &(ag_art_options){.rig.optional_model = true}, &report);
    size_t count;
    const char *const *files = ag_report_files(report, &count);
    cr_expect(rig);
    cr_expect_str_eq(ag_report_text(report), "");
    cr_assert_eq(count, 2);
    cr_expect_str_eq(files[1], "graphs/sprite-hero.png");
    ag_report_destroy(report);
    ag_rig_destroy(rig);
}

Test(loading, says_so_if_the_budget_runs_out) {
    enum { NODES = 100 };
    ag_model *figure = make_figure(1);
    buffer text = {0};
    buffer_printf(&text, "{ variables: { x: 0 }, nodes: {");
    for (unsigned i = 0; i < NODES; i++)
        buffer_printf(&text, "n%u: { motion: { argument: 'x', motions: ['walk', 'run'], thresholds: [0, 1] } },", i);
    buffer_printf(&text, "} }");
    ag_report *report = NULL;
    ag_rig_destroy(ag_check_art_memory(text.bytes, text.size,
                                       &(ag_art_options){.rig = {.graph.check_budget = 1, .model = figure}}, &report));
    cr_expect_eq(count_code(report, "not-checked"), 1, "%s", ag_report_text(report));
    cr_expect_eq(count_code(report, "foot-slide"), 0);
    ag_report_destroy(report);
    buffer_free(&text);
    ag_model_destroy(figure);
}

Test(loading, leaks_nothing_whichever_allocation_fails) {
    ag_model *figure = make_figure(1);
    bool has_loaded = false;
    for (size_t request = 1; !has_loaded; request++) {
        ledger memory = {.failing_request = request};
        ag_report *report = NULL;
        const ag_art_options options = {.rig = {.graph.allocator = ledger_allocator(&memory), .model = figure}};
        ag_rig *rig = ag_check_art_memory(faulty, strlen(faulty), &options, &report);
        has_loaded = rig != NULL;
        cr_assert_eq(has_loaded, !ledger_has_failed(&memory), "request %zu: %s", request, ag_report_text(report));
        ag_rig_destroy(rig);
        ag_report_destroy(report);
        cr_assert_eq(memory.live_blocks, 0, "request %zu", request);
    }
    ag_model_destroy(figure);
}
