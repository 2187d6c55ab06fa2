/* Edits of one graph, each with its verdict. */
#include "compare/rivals.h"
#include "support/allocator.h"
#include "support/buffer.h"

#include <criterion/criterion.h>
#include <string.h>

static const char original[] =
    "{ variables: { x: 0, n: { type: 'int' }, p: false, go: 'trigger', late: { type: 'trigger', lifetime: 0.2 } },\n"
    "  sheets: { s: { size: [64, 16], grid: [4, 1], pivot: [0.5, 1] } },\n"
    "  clips: { idle: 1, walk: 2, spare: 3, heavy: 4, blink: { sheet: 's', frames: [0, 1, 2], frameDuration: 0.1 },\n"
    "           cut: { duration: 0.5, loop: false, events: [{ time: 0.4, name: 'strike', value: 3 }] } },\n"
    "  variants: { armed: { walk: 'heavy' } },\n"
    "  nodes: { idle: { motion: 'idle', tags: ['calm', 'low'] }, attack: { motion: 'cut', next: 'idle' },\n"
    "           move: { motion: { argument: 'x', motions: ['idle', 'walk'], thresholds: [1, 4] } },\n"
    "           fidget: { motion: { random: ['idle', 'blink'], weights: [9, 1] } },\n"
    "           hurt: { motion: 'cut', priority: 1, next: 'idle' }, emote: { motion: 'idle', next: 'idle' },\n"
    "           lost: { motion: 'spare' } },\n"
    "  transitions: [\n"
    "    { from: 'entry', to: 'idle' },\n"
    "    { from: 'any', to: 'hurt', when: 'n < 0' },\n"
    "    { from: 'idle', to: 'move', when: 'x > 1 && !p', duration: 0.2 },\n"
    "    { from: 'idle', to: 'fidget', when: 'x < -1 || p' },\n"
    "    { from: 'idle', to: 'attack', when: 'go' },\n"
    "    { from: 'idle', to: 'lost', when: 'x > 5 && !p', duration: 0.3 },\n"
    "    { from: 'attack', to: 'fidget', when: 'late', exitTime: 0.6, duration: 0.1 },\n"
    "    { from: 'move', to: 'idle', when: 'x <= 1' },\n"
    "  ],\n"
    "  layers: [{ name: 'arms', mask: { spine: 0.5, head: 1 }, nodes: { hold: { motion: 'idle' }, up: {}, down: {} },\n"
    "             transitions: [{ from: 'up', to: 'down', when: 'in(base, move)' }, { from: 'up', to: 'hold', when: "
    "'tagged(base, calm)' },\n"
    "                           { from: 'entry', to: 'hold' }, { from: 'hold', to: 'up', after: 9 }] }] }";

typedef struct edit {
    const char *before, *after;
    const char *old_result, *new_result; /* the starts of those texts, if the graphs differ */
} edit;

static ag_graph *load_with(edit change, ag_allocator allocator) {
    const char *at = strstr(original, change.before);
    cr_assert_not_null(at, "%s", change.before);
    buffer text = {0};
    buffer_printf(&text, "%.*s%s%s", (int)(at - original), original, change.after, at + strlen(change.before));
    ag_report *report;
    ag_graph *graph =
        ag_graph_load_memory(text.bytes, text.size, &(ag_load_options){allocator, .skip_checks = true}, &report);
    cr_assert_not_null(graph, "%s", ag_report_text(report));
    ag_report_destroy(report);
    buffer_free(&text);
    return graph;
}

typedef struct compared {
    ag_graph *graphs[2];
    ag_comparison *result;
} compared;

static compared compare_edit(edit change) {
    compared made = {{load_with((edit){"", "", NULL, NULL}, (ag_allocator){0}), load_with(change, (ag_allocator){0})},
                     NULL};
    made.result = ag_compare_graphs(made.graphs[0], made.graphs[1], &(ag_compare_options){.budget = 4});
    cr_assert_not_null(made.result);
    return made;
}

static void end_compared(const compared *made) {
    ag_comparison_destroy(made->result);
    ag_graph_destroy(made->graphs[0]);
    ag_graph_destroy(made->graphs[1]);
}

static bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

static void expect_difference(edit change, bool is_beyond_samples) {
    const compared made = compare_edit(change);
    const ag_comparison *found = made.result;
    cr_assert_eq(found->likeness, AG_DIFFERENT, "%s", change.after);
    cr_expect(starts_with(found->results[0], change.old_result), "%s: the old graph %s", change.after,
              found->results[0]);
    cr_expect(starts_with(found->results[1], change.new_result), "%s: the new graph %s", change.after,
              found->results[1]);
    cr_expect_eq(found->is_beyond_samples, is_beyond_samples, "%s", change.after);
    end_compared(&made);
}

Test(edits, that_change_nothing_are_proved) {
    static const char *const edits[][2] = {
        {"x: 0, n: { type: 'int' },", "n: { type: 'int', description: 'Health' }, unused: 1, x: 0, // a comment\n"},
        {"idle: 1, walk: 2,", "extra: 7, walk: 2, idle: { duration: 1, loop: true },"},
        {"spare: 3", "spare: 5"},
        {"idle: { motion: 'idle', tags: ['calm', 'low'] }, attack: { motion: 'cut', next: 'idle' },",
         "attack: { next: 'idle', motion: 'cut' }, idle: { motion: 'idle', speed: 1, tags: ['low', 'calm'] },"},
        {"['idle', 'walk'], thresholds: [1, 4]", "['walk', 'idle'], thresholds: [4, 1]"},
        {"spine: 0.5, head: 1", "head: 1, spine: 0.5"},
        {"priority: 1", "priority: 10"},
        {"n < 0", "n <= -1"},
        {"to: 'down', when: 'in(base, move)' }, { from: 'up', to: 'hold', when: 'tagged(base, calm)'",
         "to: 'hold', when: 'tagged(base, calm)' }, { from: 'up', to: 'down', when: 'in(base, move)'"},
        {"type: 'int'", "type: 'int', value: 7, min: -3, max: 100"},
        {"to: 'idle' },", "to: 'idle', duration: 1 },"},
        {"x > 1 && !p", "!(p || 1 >= x)"},
        {"when: 'x < -1 || p' }", "when: 'p' }, { from: 'idle', to: 'fidget', when: 'x < -1' }"},
        {"when: 'go' }", "when: 'go', duration: 0, offset: 0, interruptible: false }"},
        {"to: 'move', when: 'x > 1 && !p', duration: 0.2 },\n    { from: 'idle', to: 'fidget', when: 'x < -1 || p' }",
         "to: 'fidget', when: 'x < -1 || p' },\n    { from: 'idle', to: 'move', when: 'x > 1 && !p', duration: 0.2 }"},
        {"duration: 0.3", "duration: 0.9"},
        {"{ from: 'idle', to: 'lost', when: 'x > 5 && !p', duration: 0.3 },", ""},
    };
    for (size_t i = 0; i < COUNT(edits); i++) {
        const compared made = compare_edit((edit){edits[i][0], edits[i][1], NULL, NULL});
        cr_expect_eq(made.result->likeness, AG_PROVED_ALIKE, "%s", edits[i][1]);
        end_compared(&made);
    }
}

Test(edits, that_change_play_are_found) {
    static const edit edits[] = {
        {"type: 'int'", "type: 'int', min: 0", "enters hurt", "stays in idle"},
        {"idle: 1,", "idle: 2,", "plays idle at ", "plays idle at "},
        {"transitions: [\n", "transitions: [{ from: 'lost', to: 'idle', when: 'p' },", "stays in lost", "enters idle"},
        {"x <= 1", "x < 1", "enters idle", "stays in move"},
        {"n < 0", "n < 0 && n != -12345", "enters hurt", "stays in idle"},
        {"x > 1 && !p", "x > 1 && !p && x != 3.25", "enters move", "stays in idle"},
        {"to: 'fidget', when: 'x < -1 || p' },\n    { from: 'idle', to: 'attack', when: 'go' }",
         "to: 'attack', when: 'go' },\n    { from: 'idle', to: 'fidget', when: 'x < -1 || p' }", "enters fidget",
         "enters attack"},
        {"duration: 0.2", "duration: 0.25", "enters move with a fade of 0.2 s", "enters move with a fade of 0.25 s"},
        {"duration: 0.2", "duration: 0.2, interruptible: false", "enters idle", "stays in move"},
        {"duration: 0.1 }", "duration: 0.1, inertial: true }", "enters fidget by a cross-fade",
         "enters fidget by inertialization"},
        {"value: 3", "value: 4", "reports the event strike with the value 3",
         "reports the event strike with the value 4"},
        {"lifetime: 0.2", "lifetime: 0.21", "enters idle 0.2 s later", "enters fidget"},
        {"[1, 4]", "[1, 5]", "plays idle with a weight of 0.", "plays idle with a weight of 0."},
        {"heavy: 4", "heavy: 5", "plays idle at ", "plays idle at "},
        {"[9, 1]", "[8, 2]", "plays idle with a weight of 1", "does not play idle"},
        {"[0, 1, 2]", "[0, 1, 3]", "shows frame 2 of blink", "shows frame 3 of blink"},
        {"['calm', 'low']", "'calm'", "is in idle, which has the tag low", "is in idle, which lacks that tag"},
        {"head: 1", "head: 0.9", "plays hold in the layer arms", "plays it with another mask or kind of blending"},
        {"to: 'up'", "to: 'down'", "enters up in the layer arms", "enters down"},
        {"name: 'arms'", "name: 'hands'", "plays arms as layer 2", "plays hands as layer 2"},
        {"emote: { motion: 'idle'", "emote: { motion: 'walk'", "plays idle with a weight of 1", "does not play idle"},
    };
    for (size_t i = 0; i < COUNT(edits); i++) expect_difference(edits[i], false);
}

Test(edits, that_no_scenario_expects_are_found_too) {
    static const edit edits[] = {
        {"[0.5, 1]", "[0.5, 0.5]", "shows frame 0 of blink",
         "shows it with another rectangle, pivot, sheet, slice or equipment"},
        {"}] }] }", "}] }, { name: 'face', nodes: { smile: {} } }] }", "has no layer 3", "plays face as layer 3"},
        {"variants:", "root: { joint: 'hips' }, variants:", "makes its pose with the old 'root'",
         "makes it with another"},
    };
    for (size_t i = 0; i < COUNT(edits); i++) expect_difference(edits[i], true);
}

Test(edits, a_faint_difference_has_its_size) {
    const compared made = compare_edit((edit){"value: 3", "value: 3.0005", NULL, NULL});
    cr_expect_eq(made.result->likeness, AG_DIFFERENT);
    cr_expect_float_eq(made.result->size, 0.0005, 1e-6);
    cr_expect(replay_differs(made.graphs[0], made.graphs[1], &made.result->inputs));
    end_compared(&made);
}

Test(edits, a_proof_names_the_unreachable_node_that_it_leaves_out) {
    const compared made = compare_edit((edit){"spare: 3", "spare: 5", NULL, NULL});
    cr_expect_str_eq(made.result->unreachable_node, "lost");
    end_compared(&made);
}

Test(edits, what_is_neither_proved_nor_refuted_names_a_node) {
    const compared made = compare_edit((edit){"when: 'x < -1 || p'", "when: 'x < -1 || p || x > 2'", NULL, NULL});
    cr_expect_eq(made.result->likeness, AG_NOT_REFUTED);
    cr_expect_str_eq(made.result->doubtful_node, "idle");
    end_compared(&made);
}

Test(edits, a_lack_of_memory_gives_no_verdict_and_leaks_nothing) {
    ledger counts = {0};
    ag_graph *old_graph = load_with((edit){"", "", NULL, NULL}, ledger_allocator(&counts));
    ag_graph *new_graph = load_with((edit){"x > 1 && !p", "x >= 1 && !p", NULL, NULL}, (ag_allocator){0});
    const size_t blocks = counts.live_blocks;
    for (size_t failing = 1, is_done = false; !is_done; failing++) {
        counts.failing_request = counts.requests + failing;
        ag_comparison *found = ag_compare_graphs(old_graph, new_graph, NULL);
        is_done = found != NULL;
        cr_assert_eq(is_done, !ledger_has_failed(&counts));
        ag_comparison_destroy(found);
        cr_assert_eq(counts.live_blocks, blocks);
    }
    ag_graph_destroy(old_graph);
    ag_graph_destroy(new_graph);
}

Test(edits, a_random_wait_is_the_same_whatever_other_transitions_there_are) {
    const char *const last = "{ from: 'move', to: 'idle', when: 'x <= 1' },";
    const struct {
        const char *text;
        ag_likeness likeness;
    } ends[] = {
        {"{ from: 'idle', to: 'fidget', after: [1, 2] },", AG_PROVED_ALIKE},
        {"{ from: 'fidget', to: 'move', when: false }, { from: 'idle', to: 'fidget', after: [1, 2] },",
         AG_PROVED_ALIKE},
        {"{ from: 'hurt', to: 'fidget', after: [1, 2], when: false }, { from: 'idle', to: 'fidget', after: [1, 2] },",
         AG_PROVED_ALIKE},
        {"{ from: 'idle', to: 'fidget', after: [1, 2.5] },", AG_DIFFERENT}};
    ag_graph *old_graph = load_with((edit){last, ends[0].text, NULL, NULL}, (ag_allocator){0});
    for (size_t i = 0; i < COUNT(ends); i++) {
        ag_graph *new_graph = load_with((edit){last, ends[i].text, NULL, NULL}, (ag_allocator){0});
        ag_comparison *found = ag_compare_graphs(old_graph, new_graph, &(ag_compare_options){.budget = 4});
        cr_expect_eq(found->likeness, ends[i].likeness, "%s", ends[i].text);
        ag_comparison_destroy(found);
        ag_graph_destroy(new_graph);
    }
    ag_graph_destroy(old_graph);
}
