/* The limits that take a large graph to reach. tests/load/limits.c and tests/sprite/limits.c have the others. */
#include "limits/caps.h"
#include "support/report_assert.h"

#include <string.h>

static void set_up(void) {
    cap_at_a_gibibyte();
    cap_time();
}

TestSuite(totals, .init = set_up);

/* `refusal` is NULL if it must load. */
static void load_shape(const char *pattern, unsigned size, const char *refusal) {
    char *text = write_shape(pattern, size);
    ag_report *report;
    ag_graph *graph = ag_graph_load_memory(text, strlen(text), &(ag_load_options){.skip_checks = true}, &report);
    const char *said = ag_report_text(report);
    cr_assert_eq(graph == NULL, refusal != NULL, "at %u: %.300s", size, said);
    cr_assert_eq(count_code(report, "limit"), refusal != NULL, "at %u: %.300s", size, said);
    if (refusal) cr_assert(strstr(said, refusal), "at %u: %.300s", size, said);
    ag_graph_destroy(graph);
    ag_report_destroy(report);
    free(text);
}

static void check_limit(const char *pattern, unsigned most, const char *refusal) {
    load_shape(pattern, most, NULL);
    load_shape(pattern, most + 1, refusal);
}

Test(totals, nodes_with_those_that_are_built_in) {
    check_limit("{ nodes: { $16382(g#: { nodes: {} },$) $(n#: {},$) }, layers: [{ name: 'l', nodes: {} }] }", 1,
                "65535 nodes");
}

Test(totals, motions_of_all_2d_trees) {
    check_limit("{ variables: { x: 0 }, nodes: { $(n#: { motion: { argument: ['x', 'x'], motions: [$64('a',$)],"
                "thresholds: [$16([#, 0], [-1, #], [#.5, -#.5], [#.25, 1#],$)] } },$) } }",
                8192, "524288 motions");
}

Test(totals, depth_of_a_condition) {
    check_limit("{ nodes: { a: {} }, transitions: [{ from: 'a', to: 'a', when: '$(($)true$()$)' }] }", 64, "64 levels");
    check_limit("{ nodes: { a: {} }, transitions: [{ from: 'a', to: 'a', when: '$(!$)true' }] }", 64, "64 levels");
}

/* 65,536 motions with 64 each, and then as many with one as the size says. */
Test(totals, markers_of_all_motions) {
    check_limit("{ variables: { x: 0 }, clips: { a: { duration: 64, markers: [$64({ time: #, name: 'm#' },$)] },"
                "b: { duration: 1, markers: [{ time: 0, name: 'm' }] } },"
                "nodes: { $16384(n#: { motion: " SHAPE_TREE(4) " },$) $(entry: { motion: 'b' },$) } }",
                0, "4194304 markers");
}

/* Terms, motions and events have no limit of their own. The limit on memory stops them. */
Test(totals, terms_of_conditions) {
    load_shape("{ variables: { b: true }, nodes: { a: {} }, transitions: [{ from: 'a', to: 'a', when: '$(b||$)b' }] }",
               5500000, "800 MiB");
}

Test(totals, motions_of_all_trees) {
    static const char pattern[] = "{ variables: { x: 0 }, nodes: { $(n#: { motion: " SHAPE_TREE(1024) " },$) } }";
    load_shape(pattern, 1024, NULL);
    load_shape(pattern, 1800, "800 MiB");
}

Test(totals, events_of_all_motions) {
    load_shape("{ variables: { x: 0 }, clips: { a: { duration: 1, events: [$({ time: 0, name: 'e' },$)] } },"
               "nodes: { a: { motion: " SHAPE_TREE(1024) " } } }",
               100000, "800 MiB");
}

/* Within every other limit. Its sprites, events and conditions fit, but not with seven million values besides. */
Test(totals, memory_of_a_load) {
    static const char pattern[] =
        "{ variables: { x: 0 }, meta: [$(0,0,0,0,0,0,0,0,$)], clips: { a: { frames: { length: 524288 }, duration: 1,"
        "events: [$4096({ time: 0, name: 'e' },$)] } }, nodes: { a: { motion: " SHAPE_TREE(1024) " } } }";
    load_shape(pattern, 0, NULL);
    load_shape(pattern, 900000, "800 MiB");
}

Test(totals, an_endless_file) {
    ag_report *report;
    cr_assert_null(ag_graph_load_file("/dev/zero", NULL, &report));
    cr_assert(strstr(ag_report_text(report), "not a regular file"), "%s", ag_report_text(report));
    ag_report_destroy(report);
}
