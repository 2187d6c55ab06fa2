/* The loader and the blend kernels agree on which clips are too short to have a cycle. */
#include "support/report_assert.h"

#include <criterion/criterion.h>
#include <string.h>

/* The kernels give this blend a cycle of 0, so its exit times hold at once, and the window is not empty after all. */
Test(short_clips, a_blend_of_them_may_lack_a_cycle) {
    static const char text[] =
        "{ variables: { x: 0 }, clips: { a: 1e-19 },"
        "  nodes: { a: { motion: { argument: 'x', thresholds: [0, 1], motions: ['a', 'a'] } }, b: {} },"
        "  transitions: [{ from: 'a', to: 'b', exitTime: 0.8, until: 0.5 }] }";
    ag_report *report;
    ag_graph_destroy(ag_graph_load_memory(text, strlen(text), NULL, &report));
    cr_expect_eq(count_code(report, "unreachable-node"), 0, "%s", ag_report_text(report));
    cr_expect(strstr(ag_report_text(report), "unless the source's cycle is 0"), "%s", ag_report_text(report));
    ag_report_destroy(report);
}
