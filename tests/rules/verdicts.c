/* Pairs of graphs or rules that differ in one thing, of which one is proved and the other broken. */
#include "support/allocator.h"
#include "support/buffer.h"
#include "support/require.h"

#include <animgraph/rules.h>
#include <criterion/criterion.h>
#include <string.h>

#define PROVED AG_RULE_PROVED
#define BROKEN AG_RULE_BROKEN
/* It stands for AG_RULE_OVER_BUDGET too. */
#define UNSETTLED AG_RULE_IN_DOUBT

/* `swing` has its window from 0.2 to 0.4 s. */
#define START                                                                                                          \
    "{ variables: { p: false, q: false, x: 0, y: 0, n: { type: 'int' }, go: 'trigger', hit: 'trigger',"                \
    "  soon: { type: 'trigger', lifetime: 0.3 }, slow: { type: 'float', damping: 0.1 },"                               \
    "  pace: { type: 'float', value: 1, min: 0.5, max: 2 }, any_pace: 1 },\n"                                          \
    "  clips: { loop: 1, quick: 0.5, pose: 0, once: { duration: 1, loop: false }, long: { duration: 2, loop: false }," \
    "    swing: { duration: 1, loop: false, events: [{ time: 0.2, end: 0.4, name: 'w' }] },"                           \
    "    plain: { duration: 1, loop: false, events: [] } },\n"
#define ABC "nodes: { a: { motion: 'loop' }, b: { motion: 'once' }, c: { motion: 'loop' } }, "
/* The trigger `go` leads from a to b, which has these keys. */
#define TO_B(keys)                               \
    "nodes: { a: { motion: 'loop' }, b: { " keys \
    " }, c: { motion: 'loop' } }, transitions: [{ from: 'a', to: 'b', when: 'go' }, "

typedef struct rule_case {
    const char *rule;
    ag_verdict verdict;
} rule_case;

static ag_graph *load(const char *graph, const char *rule, const ag_load_options *options) {
    buffer text = {0};
    buffer_printf(&text, START "%s rules: [%s] }", graph, rule);
    ag_report *report;
    ag_graph *loaded = ag_graph_load_memory(text.bytes, text.size, options, &report);
    cr_assert(loaded, "%s", ag_report_text(report));
    ag_report_destroy(report);
    buffer_free(&text);
    return loaded;
}

static void expect_verdicts(const char *graph, const rule_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ag_graph *loaded = load(graph, cases[i].rule, &(ag_load_options){.skip_checks = true});
        ag_rule_result *result = ag_check_rule(loaded, 0, 3);
        cr_assert(result);
        const ag_verdict verdict = result->verdict == AG_RULE_OVER_BUDGET ? UNSETTLED : result->verdict;
        cr_expect(verdict == cases[i].verdict, "%s\n%s gives %d", graph, cases[i].rule, result->verdict);
        ag_rule_result_destroy(result);
        ag_graph_destroy(loaded);
    }
}

#define EXPECT(graph, ...) \
    expect_verdicts(graph, (const rule_case[]){__VA_ARGS__}, COUNT(((const rule_case[]){__VA_ARGS__})))

Test(never, follows_the_order_of_transitions) {
    EXPECT(ABC "transitions: [{ from: 'any', to: 'c', when: 'p' }, { from: 'any', to: 'b', when: 'go' }],",
           {"{ never: 'b', while: 'p' }", PROVED}, {"{ never: 'b', while: 'q' }", BROKEN}, {"{ never: 'b' }", BROKEN});
    EXPECT(ABC "transitions: [{ from: 'any', to: 'b', when: 'go' }, { from: 'any', to: 'c', when: 'p' }],",
           {"{ never: 'b', while: 'p' }", BROKEN});
}

Test(never, sees_a_node_that_is_only_still_current) {
    EXPECT(ABC "transitions: [{ from: 'a', to: 'b', when: 'go && !p' }, { from: 'b', to: 'c', when: 'p' }],",
           {"{ never: 'b', while: 'p' }", PROVED});
    EXPECT(ABC "transitions: [{ from: 'a', to: 'b', when: 'go && !p', duration: 0.1, interruptible: false },"
               "{ from: 'b', to: 'c', when: 'p' }],",
           {"{ never: 'b', while: 'p' }", BROKEN});
}

Test(never, finds_one_exact_value) {
    EXPECT(
        ABC
        "transitions: [{ from: 'a', to: 'c', when: 'x < 0.3 || x > 0.3' }, { from: 'a', to: 'b', when: 'n == 41' }],",
        {"{ never: 'b' }", BROKEN}, {"{ never: 'b', while: 'in(base, a) && x != 0.3' }", PROVED},
        {"{ never: 'b', while: 'in(base, a) && length(x, y) < 0.2' }", PROVED});
}

Test(never, looks_behind_a_node_that_only_picks_the_next) {
    EXPECT(TO_B("") "{ from: 'b', to: 'c', when: 'n == 41 && x == 0.37 && y == -12.5 && p && !q' }, { from: 'b', to: "
                    "'exit', when: true }],",
           {"{ never: 'c' }", BROKEN});
}

Test(never, finds_the_request_and_the_values_together) {
    EXPECT("nodes: { a: { priority: 1 }, b: {} }, transitions: [{ from: 'b', to: 'a', when: true }],",
           {"{ never: 'b', while: 'n == 41 && x == 0.37', play: 'b' }", BROKEN});
}

Test(never, knows_that_a_timer_finds_the_inputs_that_a_layer_rested_with) {
    EXPECT(TO_B("motion: 'once'") "{ from: 'b', to: 'c', exitTime: 1 }, { from: 'b', to: 'exit', when: 'p' }],",
           {"{ never: 'c', while: 'p && in(base, b)' }", PROVED},
           {"{ never: 'c', while: 'q && in(base, b)' }", BROKEN});
}

Test(never, lets_only_a_buffered_trigger_wait_for_an_exit_time) {
    EXPECT(TO_B("motion: 'once', next: 'a'") "{ from: 'b', to: 'c', when: 'hit', exitTime: 1 }],",
           {"{ never: 'c' }", PROVED});
    EXPECT(TO_B("motion: 'once', next: 'a'") "{ from: 'b', to: 'c', when: 'soon', exitTime: 1 }],",
           {"{ never: 'c' }", BROKEN});
}

Test(never, compares_timers) {
    EXPECT(TO_B("motion: 'once', next: 'a'") "{ from: 'b', to: 'c', after: 1.01 }],", {"{ never: 'c' }", PROVED});
    EXPECT(TO_B("motion: 'once', next: 'a'") "{ from: 'b', to: 'c', after: 1 }],", {"{ never: 'c' }", BROKEN});
    EXPECT(TO_B("motion: 'once', next: 'a'") "{ from: 'b', to: 'c', after: [0.9, 3] }],", {"{ never: 'c' }", BROKEN});
    EXPECT(TO_B("motion: 'once', next: 'a', speedMultiplier: 'pace'") "{ from: 'b', to: 'c', after: 2.1 }],",
           {"{ never: 'c' }", PROVED});
    EXPECT(TO_B("motion: 'once', next: 'a', speedMultiplier: 'pace'") "{ from: 'b', to: 'c', after: 1.9 }],",
           {"{ never: 'c' }", BROKEN});
}

Test(never, reads_the_windows_of_the_node_that_is_left) {
    EXPECT(TO_B("motion: 'swing'") "{ from: 'b', to: 'c', when: 'hit', exitTime: 0.4 }],",
           {"{ never: 'c', while: 'window(w)' }", PROVED});
    EXPECT(TO_B("motion: 'swing'") "{ from: 'b', to: 'c', when: 'hit', exitTime: 0.39 }],",
           {"{ never: 'c', while: 'window(w)' }", BROKEN});
    EXPECT(TO_B("motion: 'swing', speed: -1") "{ from: 'b', to: 'c', when: 'hit', exitTime: 0.4 }],",
           {"{ never: 'c', while: 'window(w)' }", BROKEN});
}

Test(never, follows_routes) {
    EXPECT("nodes: { a: {}, g: { tags: 'in', nodes: { left: {}, right: {} }, transitions: ["
           "{ from: 'entry', to: 'left', when: 'x < 0' }, { from: 'entry', to: 'right', when: 'x > 0' },"
           "{ from: 'any', to: 'exit', when: 'x == 0' }] } },"
           "transitions: [{ from: 'a', to: 'g', when: 'go' }, { from: 'g', to: 'a' }],",
           {"{ never: 'g', while: 'x == 0' }", PROVED}, {"{ never: { tag: 'in' }, while: 'x == 0' }", PROVED},
           {"{ never: 'g/left', while: 'x > 0' }", BROKEN}, {"{ never: 'g/any', while: 'x > 0' }", BROKEN});
}

Test(never, lets_only_a_lasting_transition_from_any_block_others) {
    EXPECT(ABC "transitions: [{ from: 'any', to: 'a', when: 'go' }, { from: 'any', to: 'b', when: 'go' }],",
           {"{ never: 'b' }", BROKEN});
    EXPECT(ABC "transitions: [{ from: 'any', to: 'a', when: 'p' }, { from: 'any', to: 'b', when: 'p' }],",
           {"{ never: 'b' }", PROVED});
}

#define WITH_G(inner) \
    "nodes: { a: {}, c: {}, g: { nodes: { u: {}, v: {} }, transitions: [" inner "] } }, transitions: ["

Test(never, lets_a_hop_use_up_a_trigger) {
    EXPECT(WITH_G("{ from: 'entry', to: 'u', when: 'go' }") "{ from: 'a', to: 'g', when: 'p' },"
                                                            "{ from: 'g/u', to: 'c', when: 'go' }, { from: 'g/u', to: "
                                                            "'g/v', when: true }],",
           {"{ never: 'c' }", PROVED});
}

Test(never, does_not_restart_a_sub_graph_from_any) {
    EXPECT(WITH_G("{ from: 'u', to: 'v', after: 1 }") "{ from: 'any', to: 'g', when: 'p' }],",
           {"{ never: 'g/u', while: 'in(base, g/v)' }", PROVED});
}

Test(never, enters_a_node_twice_only_by_a_fade_that_ends_the_loop) {
    EXPECT(TO_B("") "{ from: 'b', to: 'b', when: true, duration: 0.1, interruptible: false }, { from: 'b', to: 'c', "
                    "when: true }],",
           {"{ never: 'c' }", PROVED});
    EXPECT(TO_B("") "{ from: 'b', to: 'b', when: true, duration: 0.1 }, { from: 'b', to: 'c', when: true }],",
           {"{ never: 'c' }", BROKEN});
}

Test(never, serves_a_request_in_place_of_a_next) {
    EXPECT(TO_B("motion: 'once', priority: 1, next: 'a'") "],",
           {"{ never: 'c', while: 'in(base, b)', play: 'c' }", BROKEN});
}

/* From its start, a is left before it has played one cycle. */
#define BACK_TO_A(keys)                                                                                         \
    ABC "transitions: [{ from: 'a', to: 'c', exitTime: 1 }, { from: 'a', to: 'b', after: 0.9, duration: 0.5 }," \
        "{ from: 'b', to: 'a', when: 'go', " keys " }],"

Test(never, lets_a_loop_start_late) {
    EXPECT(BACK_TO_A("duration: 0.2, offset: 0"), {"{ never: 'c' }", PROVED});
    EXPECT(BACK_TO_A("duration: 0.2"), {"{ never: 'c' }", BROKEN});
    EXPECT(BACK_TO_A("sync: true"), {"{ never: 'c' }", BROKEN});
}

#define OUTSIDE_WINDOW \
    TO_B("motion: 'swing'") "{ from: 'b', to: 'c', when: '!window(w)', exitTime: 0.25, until: 0.35 }],"

Test(never, reads_the_windows_of_each_variant) {
    EXPECT("variants: { v: { swing: 'long' } }, " OUTSIDE_WINDOW, {"{ never: 'c' }", PROVED});
    EXPECT("variants: { v: { swing: 'plain' } }, " OUTSIDE_WINDOW, {"{ never: 'c' }", BROKEN});
}

#define WITH_UPPER(transitions)                                                                       \
    TO_B("motion: 'once', next: 'a'")                                                                 \
    "], layers: [{ name: 'top', nodes: { off: {}, on: { motion: 'long' }, late: {} }, transitions: [" \
    "{ from: 'off', to: 'on', when: 'go && in(base, b)' }, " transitions "] }],"

Test(never, follows_layers_that_read_each_other) {
    EXPECT(WITH_UPPER("{ from: 'on', to: 'off', when: '!in(base, b)' }, { from: 'on', to: 'late', exitTime: 0.6 }"),
           {"{ layer: 'top', never: 'on', while: 'in(base, a)' }", PROVED},
           {"{ never: 'b', while: 'in(top, on)' }", BROKEN});
    EXPECT(WITH_UPPER("{ from: 'on', to: 'off', when: '!in(base, b)' }, { from: 'on', to: 'late', exitTime: 0.4 }"),
           {"{ layer: 'top', never: 'late' }", BROKEN});
}

Test(never, lets_a_later_layer_see_a_trigger_that_was_used) {
    EXPECT(TO_B("motion: 'once'") "{ from: 'b', to: 'c', when: 'go' }],"
                                  "layers: [{ name: 'top', nodes: { u: {}, v: {} }, transitions: [{ from: 'u', to: "
                                  "'v', when: 'go && in(base, b)' }] }],",
           {"{ layer: 'top', never: 'v' }", BROKEN});
}

Test(never, leaves_out_requests_unless_asked) {
    EXPECT("nodes: { a: {}, b: {}, c: { priority: 1 }, d: {} }, transitions: [{ from: 'any', to: 'c', when: 'p' }, { "
           "from: 'b', to: 'd', when: 'q' }],",
           {"{ never: 'd' }", PROVED}, {"{ never: 'd', play: 'b' }", BROKEN}, {"{ never: 'd', play: 'c' }", PROVED},
           {"{ never: 'b', while: 'in(base, c)', play: true }", PROVED});
}

Test(reachable, finds_a_way_that_can_be_missed) {
    EXPECT(TO_B("motion: 'once'") "{ from: 'b', to: 'a', when: 'hit' }],", {"{ reachable: 'a' }", PROVED},
           {"{ reachable: 'c' }", BROKEN});
    EXPECT(TO_B("motion: 'once'") "{ from: 'b', to: 'a', when: 'hit', until: 2 }],", {"{ reachable: 'a' }", BROKEN});
    EXPECT(TO_B("motion: 'swing'") "{ from: 'b', to: 'a', when: 'window(w) && p' }],", {"{ reachable: 'a' }", BROKEN});
    EXPECT(TO_B("motion: 'once', meta: { final: true }") "],", {"{ reachable: 'a' }", PROVED});
}

Test(reachable, knows_what_the_game_can_steer) {
    EXPECT(TO_B("motion: 'once', speedMultiplier: 'any_pace', next: 'a'") "],", {"{ reachable: 'a' }", PROVED});
    EXPECT(TO_B("motion: { argument: 'x', motions: ['pose', 'once'], thresholds: [0, 1] }, next: 'a'") "],",
           {"{ reachable: 'a' }", PROVED});
    EXPECT(TO_B("motion: 'once', speed: 0, next: 'a'") "],", {"{ reachable: 'a' }", BROKEN});
}

Test(reachable, counts_each_random_motion) {
    EXPECT(TO_B("motion: { random: ['swing', 'plain'] }") "{ from: 'b', to: 'a', when: 'window(w)' }],",
           {"{ reachable: 'a' }", BROKEN});
    EXPECT(
        TO_B("motion: { random: ['swing', 'plain'], weights: [1, 0] }") "{ from: 'b', to: 'a', when: 'window(w)' }],",
        {"{ reachable: 'a' }", PROVED});
}

Test(reachable, counts_a_lucky_wait) {
    EXPECT("nodes: { a: {}, b: { next: 'a' }, c: { next: 'a' }, d: { next: 'a' }, e: { next: 'a' } }, transitions: ["
           "{ from: 'a', to: 'b', after: [4, 8] }, { from: 'a', to: 'c', after: [5, 9] },"
           "{ from: 'a', to: 'd', after: 7 }, { from: 'a', to: 'e', after: [7.5, 9] }],",
           {"{ reachable: 'b' }", PROVED}, {"{ reachable: 'c' }", PROVED}, {"{ reachable: 'd' }", PROVED},
           {"{ reachable: 'e' }", BROKEN});
}

#define DOOR TO_B("motion: 'once', speedMultiplier: 'any_pace'")

Test(reachable, steers_a_rate_that_conditions_test_too) {
    EXPECT(DOOR "{ from: 'b', to: 'c', when: 'any_pace > 0', exitTime: 1 }, { from: 'c', to: 'b', when: 'hit' },"
                "{ from: 'b', to: 'a', when: 'any_pace < 0', exitTime: 1 }],",
           {"{ reachable: 'a' }", PROVED}, {"{ reachable: 'c' }", PROVED});
}

/* The node b must stand still to stay current, so the rule is false. */
Test(reachable, does_not_count_on_a_rate_that_a_condition_rules_out) {
    EXPECT(
        TO_B("motion: 'once', speedMultiplier: 'any_pace', next: 'a'") "{ from: 'b', to: 'c', when: 'any_pace != 0' },"
                                                                       "{ from: 'c', to: 'b', when: 'hit' }],",
        {"{ reachable: 'a' }", UNSETTLED});
}

/* Once b has played forwards to its end, it can only turn round, which leads to c. */
#define JAMMED_DOOR                                                                                                    \
    "nodes: { a: {}, b: { motion: 'once', speedMultiplier: 'any_pace' }, c: { meta: { final: true } } },"              \
    "transitions: [{ from: 'a', to: 'b', when: 'go' }, { from: 'b', to: 'a', when: 'any_pace > 0 && p', until: 1 },"   \
    "{ from: 'b', to: 'c', when: 'any_pace < 0', until: 1 }, { from: 'b', to: 'a', when: 'any_pace < 0', exitTime: 1 " \
    "}],"

Test(reachable, does_not_choose_a_direction_after_seeing_the_turn) {
    EXPECT(JAMMED_DOOR, {"{ reachable: 'a' }", UNSETTLED});
}

Test(reachable, does_not_outwait_a_layer_that_moves_on) {
    EXPECT(
        JAMMED_DOOR
        "layers: [{ name: 'mid', nodes: { m: {} }, transitions: [{ from: 'm', to: 'm', when: 'hit' }, { from: 'm', to: "
        "'m', after: 5 }] },"
        "{ name: 'top', nodes: { u: { motion: 'loop' }, v: { next: 'u' } },"
        "  transitions: [{ from: 'u', to: 'v', when: 'in(base, a) && in(mid, m)', exitTime: 1, everyLoop: true }] }],",
        {"{ layer: 'top', reachable: 'v' }", UNSETTLED});
}

Test(reachable, lets_time_pass_in_one_layer_while_another_goes_round) {
    EXPECT(TO_B("motion: 'long', next: 'a'") "{ from: 'a', to: 'c', when: 'p' }, { from: 'c', to: 'a', after: 0.773 }],"
                                             "layers: [{ name: 'mid', nodes: { m: {}, n: { motion: 'once', speed: "
                                             "0.71, next: 'm' } },"
                                             "  transitions: [{ from: 'm', to: 'n', when: 'hit && in(base, a)' }] },"
                                             "{ name: 'top', nodes: { u: {}, v: { motion: 'once', speed: 2.3, next: "
                                             "'u' }, w: { motion: 'once', next: 'u' } },"
                                             "  transitions: [{ from: 'any', to: 'v', when: 'in(mid, n)' }, { from: "
                                             "'u', to: 'w', after: [2, 5] }] }],",
           {"{ layer: 'top', reachable: 'w' }", PROVED});
}

Test(reachable, goes_through_a_node_that_only_picks_the_next) {
    EXPECT(TO_B("") "{ from: 'b', to: 'c', when: 'p' }, { from: 'b', to: 'a', when: '!p' }, { from: 'c', to: 'a', "
                    "when: 'hit' }],",
           {"{ reachable: 'c' }", PROVED});
}

Test(reaches, is_exact_at_its_limit) {
    EXPECT(TO_B("motion: 'once', next: 'c'") "],", {"{ from: 'a', when: 'go', reaches: 'b', within: 0 }", PROVED},
           {"{ from: 'a', when: 'go', reaches: 'c', within: 1 }", PROVED},
           {"{ from: 'a', when: 'go', reaches: 'c', within: 0.999 }", BROKEN},
           {"{ from: 'b', reaches: 'c', within: 1 }", PROVED}, {"{ from: 'a', reaches: 'b', within: 100 }", BROKEN});
}

Test(reaches, leaves_the_other_variables_as_they_were) {
    EXPECT(ABC "transitions: [{ from: 'any', to: 'c', when: 'p || hit' }, { from: 'a', to: 'b', when: 'go' }],",
           {"{ from: 'a', when: 'go', reaches: 'b', within: 0 }", PROVED},
           {"{ from: 'a', when: 'go || hit', reaches: 'b', within: 0 }", BROKEN});
    EXPECT(ABC "transitions: [{ from: 'a', to: 'c', when: 'go && p' }, { from: 'a', to: 'b', when: 'go' }],",
           {"{ from: 'a', when: 'go', reaches: 'b', within: 0 }", BROKEN},
           {"{ from: 'a', when: 'go && !p', reaches: 'b', within: 0 }", PROVED});
    EXPECT(ABC "transitions: [{ from: 'a', to: 'c', when: 'soon && p' }, { from: 'a', to: 'b', when: 'p' }],",
           {"{ from: 'a', when: 'p', reaches: 'b', within: 0 }", BROKEN});
}

#define GUARDED(seconds)                                                     \
    ABC "transitions: [{ from: 'a', to: 'b', when: 'go', duration: " seconds \
        ", interruptible: false }, { from: 'b', to: 'c', when: 'soon' }],"

Test(reaches, lets_a_trigger_expire_behind_a_fade) {
    EXPECT(GUARDED("0.3"), {"{ from: 'b', when: 'soon', reaches: 'c', within: 0.3 }", PROVED},
           {"{ from: 'b', when: 'soon', reaches: 'c', within: 0.2 }", BROKEN});
    EXPECT(GUARDED("0.31"), {"{ from: 'b', when: 'soon', reaches: 'c', within: 5 }", BROKEN});
}

#define LATE_TRIGGER \
    ABC "transitions: [{ from: 'a', to: 'b', when: 'go' }, { from: 'b', to: 'c', when: 'soon', exitTime: 0.25 }],"

Test(reaches, sees_another_layer_use_the_trigger) {
    EXPECT(LATE_TRIGGER, {"{ from: 'b', when: 'soon', reaches: 'c', within: 1 }", PROVED});
    EXPECT(LATE_TRIGGER
           "layers: [{ name: 'top', nodes: { u: {}, v: {} }, transitions: [{ from: 'u', to: 'v', when: 'soon' }] }],",
           {"{ from: 'b', when: 'soon', reaches: 'c', within: 1 }", BROKEN});
    EXPECT(LATE_TRIGGER
           "layers: [{ name: 'top', nodes: { u: {}, v: {} }, transitions: [{ from: 'v', to: 'u', when: 'soon' }] }],",
           {"{ from: 'b', when: 'soon', reaches: 'c', within: 1 }", PROVED});
}

Test(reaches, takes_the_slowest_rate) {
    EXPECT(TO_B("motion: 'once', speedMultiplier: 'pace', next: 'c'") "],",
           {"{ from: 'b', reaches: 'c', within: 2 }", PROVED}, {"{ from: 'b', reaches: 'c', within: 1.9 }", BROKEN},
           {"{ from: 'b', when: 'pace >= 1', reaches: 'c', within: 1 }", PROVED});
    EXPECT(TO_B("motion: 'once', speedMultiplier: 'any_pace', next: 'c'") "],",
           {"{ from: 'b', reaches: 'c', within: 60 }", BROKEN});
    EXPECT(TO_B("motion: { argument: 'x', motions: ['once', 'long'], thresholds: [0, 1] }, next: 'c'") "],",
           {"{ from: 'b', reaches: 'c', within: 2 }", PROVED}, {"{ from: 'b', reaches: 'c', within: 1.9 }", BROKEN});
    EXPECT("variants: { heavy: { once: 'long' } }, " TO_B("motion: 'once', next: 'c'") "],",
           {"{ from: 'b', reaches: 'c', within: 2 }", PROVED}, {"{ from: 'b', reaches: 'c', within: 1.9 }", BROKEN});
}

Test(reaches, lets_a_damped_variable_go_on_moving) {
    EXPECT(TO_B("motion: 'once', next: 'c'") "{ from: 'b', to: 'a', when: 'slow > 1' }],",
           {"{ from: 'b', reaches: 'c', within: 1 }", BROKEN},
           {"{ from: 'b', when: 'slow < 1', reaches: 'c', within: 1 }", PROVED},
           {"{ from: 'b', when: 'slow > 2', reaches: 'a', within: 0 }", PROVED});
}

Test(reaches, turns_a_node_round_only_if_its_rate_changes) {
    EXPECT(DOOR "{ from: 'b', to: 'c', exitTime: 1 }],",
           {"{ from: 'b', when: 'any_pace >= 1', reaches: 'c', within: 1 }", PROVED},
           {"{ from: 'b', when: 'any_pace >= 1', reaches: 'c', within: 0.9 }", BROKEN});
}

Test(reaches, finds_a_seed_for_the_ends_of_a_random_wait) {
    EXPECT(TO_B("") "{ from: 'b', to: 'c', after: [1, 2] }, { from: 'b', to: 'a', after: 1.001, when: 'p' }],",
           {"{ from: 'b', when: '!p', reaches: 'c', within: 2 }", PROVED},
           {"{ from: 'b', when: '!p', reaches: 'c', within: 1.999 }", BROKEN},
           {"{ never: 'c', while: 'p && in(base, b)' }", BROKEN});
}

Test(reaches, sees_the_same_windows_as_the_first_instant) {
    EXPECT(
        TO_B("motion: { argument: 'x', motions: ['swing', 'plain'], thresholds: [0, 1] }, events: 'all'") "{ from: "
                                                                                                          "'b', to: "
                                                                                                          "'c', when: "
                                                                                                          "'hit && "
                                                                                                          "!window(w)' "
                                                                                                          "}],",
        {"{ from: 'b', when: 'hit && !window(w)', reaches: 'c', within: 0 }", PROVED},
        {"{ from: 'b', when: 'hit && x < 2 && !window(w)', reaches: 'c', within: 0 }", PROVED},
        {"{ from: 'b', when: 'hit', reaches: 'c', within: 0 }", BROKEN});
}

Test(reaches, says_when_it_never_applies) {
    EXPECT(TO_B("motion: 'once'") "{ from: 'c', to: 'a', when: 'p' }],",
           {"{ from: 'c', when: 'p', reaches: 'a', within: 0 }", AG_RULE_NEVER_APPLIES},
           {"{ from: 'c', when: 'p', reaches: 'a', within: 0, play: 'c' }", PROVED},
           {"{ from: 'a', when: 'pace > 2', reaches: 'c', within: 0 }", AG_RULE_NEVER_APPLIES});
}

/* ---- Size ---- */

/* Each action has a trigger and a bool of its own, so one instant can take 2^actions chains. */
static buffer graph_of_actions(unsigned actions, const char *rule) {
    buffer text = {0};
    buffer_printf(&text, "{ variables: { dead: false");
    for (unsigned i = 0; i < actions; i++) buffer_printf(&text, ", t%u: 'trigger', can%u: false", i, i);
    buffer_printf(&text, " },\nnodes: { idle: { motion: 'a' }, die: { motion: 'a' }");
    for (unsigned i = 0; i < actions; i++) buffer_printf(&text, ", a%u: { motion: 'a', next: 'idle' }", i);
    buffer_printf(
        &text,
        " },\nclips: { a: { duration: 1, loop: false } },\ntransitions: [{ from: 'any', to: 'die', when: 'dead' }");
    for (unsigned i = 0; i < actions; i++)
        buffer_printf(&text, ", { from: 'any', to: 'a%u', when: 't%u && can%u' }", i, i, i);
    buffer_printf(&text, "],\nrules: [%s] }", rule);
    return text;
}

static ag_verdict verdict_with_actions(unsigned actions, const char *rule, uint32_t budget) {
    buffer text = graph_of_actions(actions, rule);
    ag_graph *graph = ag_graph_load_memory(text.bytes, text.size, NULL, NULL);
    ag_rule_result *result = ag_check_rule(graph, 0, budget);
    REQUIRE(result);
    const ag_verdict verdict = result->verdict;
    ag_rule_result_destroy(result);
    ag_graph_destroy(graph);
    buffer_free(&text);
    return verdict;
}

Test(size, does_not_try_each_combination_of_inputs) {
    cr_expect(verdict_with_actions(30, "{ never: 'a29', while: 'dead' }", 10) == PROVED);
    cr_expect(verdict_with_actions(30, "{ reachable: 'idle' }", 10) == PROVED);
    cr_expect(verdict_with_actions(30, "{ from: 'a7', reaches: 'idle', within: 1 }", 10) == PROVED);
}

Test(size, says_when_the_budget_runs_out) {
    cr_expect(verdict_with_actions(200, "{ never: 'a199', while: 'dead' }", 1) == AG_RULE_OVER_BUDGET);
}

/* ---- The interface ---- */

Test(interface, describes_a_rule) {
    ag_graph *graph = load(
        ABC, "{ reaches: ['b', 'c'], from: 'a', when: 'p', within: 0.5, description: 'Why', allow: 'not-checked' }",
        NULL);
    ag_rule_info info;
    cr_assert(ag_describe_rule(graph, 0, &info) == AG_OK);
    cr_expect(info.kind == AG_RULE_REACHES);
    cr_expect_str_eq(info.target, "'b' or 'c'");
    cr_expect_str_eq(info.condition, "p");
    cr_expect_str_eq(info.description, "Why");
    cr_expect(info.within == 0.5F);
    cr_expect(info.allows_not_checked);
    cr_expect(!info.allows_never_true);
    cr_expect(ag_describe_rule(graph, 1, &info) == AG_ERROR_UNKNOWN_ID);
    cr_expect(ag_check_rule(graph, 1, 0) == NULL);
    cr_expect(ag_check_rule(NULL, 0, 0) == NULL);
    ag_graph_destroy(graph);
}

Test(interface, gives_values_within_their_limits) {
    ag_graph *graph = load(TO_B("motion: 'once', speedMultiplier: 'pace', next: 'c'") "],",
                           "{ from: 'b', reaches: 'c', within: 1.9 }", NULL);
    ag_rule_result *result = ag_check_rule(graph, 0, 1);
    unsigned settings = 0;
    for (const ag_input *input = result->inputs.inputs; input < result->inputs.inputs + result->inputs.count; input++) {
        if (input->kind != AG_INPUT_SET || strcmp(input->name, "pace") != 0) continue;
        cr_expect(input->value == 0.5, "pace is set to %g", input->value);
        settings++;
    }
    cr_expect(settings == 1);
    ag_rule_result_destroy(result);
    ag_graph_destroy(graph);
}

Test(interface, adds_nothing_to_an_instance) {
    ag_graph *plain = load(ABC, "", NULL),
             *ruled = load(ABC, "{ never: 'b', while: 'window(w) || in(base, c)' }", NULL);
    cr_expect(ag_instance_size(plain) == ag_instance_size(ruled));
    cr_expect(ag_graph_fingerprint(plain) == ag_graph_fingerprint(ruled));
    ag_graph_destroy(plain);
    ag_graph_destroy(ruled);
}

Test(interface, survives_each_failure_to_allocate) {
    static const char *const rules[] = {"{ never: 'c', while: 'q' }", "{ reachable: 'a' }",
                                        "{ from: 'a', when: 'go', reaches: 'c', within: 0.5 }"};
    for (size_t i = 0; i < COUNT(rules); i++) {
        ledger counts = {0};
        ag_graph *graph = load(TO_B("motion: 'once'") "{ from: 'b', to: 'c', when: 'p && x > 1', exitTime: 1 }],",
                               rules[i], &(ag_load_options){.allocator = ledger_allocator(&counts)});
        const size_t blocks = counts.live_blocks;
        for (size_t failing = 1; failing == 1 || ledger_has_failed(&counts); failing++) {
            counts.failing_request = counts.requests + failing;
            ag_rule_result *result = ag_check_rule(graph, 0, 1);
            cr_assert(result ? result->verdict == BROKEN : ledger_has_failed(&counts), "%s, request %zu", rules[i],
                      failing);
            ag_rule_result_destroy(result);
            cr_assert(counts.live_blocks == blocks, "%s, request %zu leaks", rules[i], failing);
        }
        ag_graph_destroy(graph);
    }
}
