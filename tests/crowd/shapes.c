/* Graphs at the limits of what the vector path takes, which random graphs seldom reach. In each, a crowd must still
 * give the bits of single updates. */
#include "support/trial_assert.h"
#include "support/twins.h"

/* `text` has all of the graph but its variables and clips. */
static void check_graph(buffer text) {
    trial running = {0};
    buffer_printf(&running.text,
                  "{ variables: { x: 0, y: 0, n: { type: 'int' }, flag: false }, clips: { a: 1, b: 0.7, ");
    for (int clip = 0; clip < 2; clip++) {
        buffer_printf(&running.text, "marked%d: { duration: %d, markers: [", clip, 2 + clip);
        for (int i = 0; i < 12; i++)
            buffer_printf(&running.text, "{ time: %g, name: 'm%d' },", i * (0.1 + 0.05 * clip), i);
        buffer_printf(&running.text, "] },");
    }
    buffer_printf(&running.text, "}, %s }", text.bytes);
    buffer_free(&text);
    trial_load(&running, NULL);
    for (unsigned seed = 0; seed < 8; seed++) {
        twins all;
        twins_start(&all, running.graph, (dice){seed}, AG_ISA_BEST, MOST_TWINS);
        const char *in_play = twins_play(&all, 60), *at_end = twins_end(&all);
        assert_trial(&running, !in_play && !at_end, "the crowd differs in %s", in_play ? in_play : at_end);
    }
    trial_end(&running);
}

/* The layer is in `yes` exactly while the condition holds. */
static void check_condition(const char *condition) {
    buffer text = {0};
    buffer_printf(
        &text,
        "nodes: { no: { motion: 'a' }, yes: { motion: 'b' } }, layers: [{ name: 'upper', nodes: { no: {}, yes: {} },"
        "transitions: [{ from: 'no', to: 'yes', when: '%s' }, { from: 'yes', to: 'no', when: '!(%s)' }] }]",
        condition, condition);
    check_graph(text);
}

Test(shapes, conditions_see_every_kind_of_comparison_change) {
    static const char *const conditions[] = {"x > 0.25",
                                             "x >= 0.25",
                                             "x == 1",
                                             "x != 0",
                                             "abs(x) > 0.5",
                                             "0.5 < abs(x)",
                                             "x < y",
                                             "abs(x) >= abs(y)",
                                             "n == 2",
                                             "n < x",
                                             "length(x, y) < 1",
                                             "length(x, y) > y",
                                             "length(x, n) > 1.5",
                                             "length(n, n) < 2",
                                             "flag && in(base, yes)"};
    for (size_t i = 0; i < COUNT(conditions); i++) check_condition(conditions[i]);
}

Test(shapes, conditions_with_more_comparisons_than_a_crowd_watches) {
    buffer floats = {0}, ints = {0};
    for (int i = 0; i < 20; i++) {
        buffer_printf(&floats, "x == %d || ", 10 + i);
        buffer_printf(&ints, "n == %d || ", 10 + i);
    }
    buffer_printf(&floats, "x > 0.5");
    buffer_printf(&ints, "n == 1");
    check_condition(floats.bytes);
    check_condition(ints.bytes);
    buffer_free(&floats);
    buffer_free(&ints);
}

Test(shapes, more_trees_at_once_than_there_are_groups) {
    buffer text = {0};
    buffer_printf(&text, "nodes: { start: { motion: { random: [");
    for (int i = 0; i < 200; i++)
        buffer_printf(&text, "{ argument: 'x', motions: ['a', 'b'], thresholds: [0, %d] },", i + 1);
    buffer_printf(&text, "] } } }");
    check_graph(text);
}

Test(shapes, a_tree_with_more_motions_than_a_group_has_rows) {
    buffer text = {0};
    buffer_printf(&text, "nodes: { start: { motion: { argument: 'x', motions: [");
    for (int i = 0; i < 30; i++) buffer_printf(&text, "'%c',", 'a' + i % 2);
    buffer_printf(&text, "], thresholds: [");
    for (int i = 0; i < 30; i++) buffer_printf(&text, "%g,", i * 0.1 - 1);
    buffer_printf(&text, "] } } }");
    check_graph(text);
}

Test(shapes, a_tree_with_more_sync_points_than_the_vectors_take) {
    buffer text = {0};
    buffer_printf(
        &text, "nodes: { start: { motion: { argument: 'x', motions: ['marked0', 'marked1'], thresholds: [0, 1] } } }");
    check_graph(text);
}

Test(shapes, fades_with_more_playbacks_than_a_tile_has_columns) {
    buffer text = {0};
    buffer_printf(&text, "nodes: {");
    for (int i = 0; i < 10; i++) buffer_printf(&text, "n%d: { motion: 'a' },", i);
    buffer_printf(&text, "}, transitions: [");
    for (int i = 0; i < 10; i++)
        buffer_printf(&text, "{ from: 'n%d', to: 'n%d', after: 0.1, duration: 5 },", i, (i + 1) % 10);
    buffer_printf(&text, "]");
    check_graph(text);
}
