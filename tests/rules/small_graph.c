#include "rules/small_graph.h"

typedef struct layer_plan {
    unsigned nodes;
    bool is_upper;
    graph_feature feature;
} layer_plan;

static const char *roll_condition(dice *random, layer_plan plan) {
    static const char *const conditions[] = {
        "p",       "!p",        "q",      "p && !q",         "go",        "go", "soon",
        "go && q", "soon && p", "p || q", "go && window(w)", "!window(w)"};
    static const char *const upper_conditions[] = {"in(base, n1)", "!in(base, n0) && q", "soon"};
    static const char *const rate_conditions[] = {"x > 0", "x < 0", "x > 0 && p"};
    if (plan.is_upper && roll_percent(random, 50)) return ROLL_ONE_OF(random, upper_conditions);
    if (plan.feature == MULTIPLIER && roll_percent(random, 40)) return ROLL_ONE_OF(random, rate_conditions);
    return ROLL_ONE_OF(random, conditions);
}

static bool is_sub_graph(layer_plan plan, unsigned node) { return plan.feature == SUB_GRAPH && node == 2; }

static void write_transition(buffer *text, dice *random, layer_plan plan) {
    static const char *const inner_sources[] = {"/any", "/s0", "/s1"};
    static const char *const resuming_fades[] = {"duration: 0.25", "duration: 0.25", "sync: true"};
    static const char *const timings[] = {"exitTime: 1",
                                          "exitTime: 0.5",
                                          "exitTime: 1",
                                          "after: 0.75",
                                          "exitTime: 0.5, everyLoop: true",
                                          "exitTime: 0.5, until: 1"};
    static const char *const fades[] = {"duration: 0.25, interruptible: false, offset: 0",
                                        "duration: 0.5, interruptible: 'any', offset: 0", "offset: 0.5",
                                        "duration: 0.5, relativeDuration: true, inertial: true, interruptible: false"};
    const bool is_from_any = roll_percent(random, 25), has_timing = roll_percent(random, 45);
    const unsigned source = roll_below(random, plan.nodes);
    buffer_printf(text, is_from_any ? "  { from: 'any', " : "  { from: 'n%u%s', ", source,
                  is_sub_graph(plan, source) ? ROLL_ONE_OF(random, inner_sources) : "");
    buffer_printf(text, "to: 'n%u'", roll_below(random, plan.nodes));
    if (!has_timing || roll_percent(random, 40)) buffer_printf(text, ", when: '%s'", roll_condition(random, plan));
    if (has_timing) buffer_printf(text, ", %s", ROLL_ONE_OF(random, timings));
    if (plan.feature == RESUMED_LOOPS && roll_percent(random, 60))
        buffer_printf(text, ", %s", ROLL_ONE_OF(random, resuming_fades));
    else if (roll_percent(random, 25))
        buffer_printf(text, ", %s", ROLL_ONE_OF(random, fades));
    if (is_from_any && roll_percent(random, 15)) buffer_printf(text, ", self: true");
    buffer_printf(text, " },\n");
}

static void write_sub_graph(buffer *text, dice *random, layer_plan plan) {
    buffer_printf(text,
                  "  n2: { nodes: { s0: { motion: 'swing', next: 'exit' }, s1: { motion: 'loop' } }, transitions: [\n");
    buffer_printf(text, "    { from: 'entry', to: 's1', when: '%s' },\n", roll_condition(random, plan));
    buffer_printf(text, "    { from: 'entry', to: 's0', when: '%s' },\n",
                  roll_percent(random, 60) ? "true" : roll_condition(random, plan));
    buffer_printf(text, "    { from: 'any', to: 's1', when: '%s' },\n", roll_condition(random, plan));
    buffer_printf(text, "    { from: 's1', to: 'exit', when: '%s' }] },\n", roll_condition(random, plan));
}

static void write_node(buffer *text, dice *random, layer_plan plan, unsigned node) {
    static const char *const motions[] = {"loop", "once", "once", "swing", "pose"};
    const bool is_loop = plan.feature == RESUMED_LOOPS && node < 2;
    buffer_printf(text, "  n%u: { motion: '%s'", node, is_loop ? "loop" : ROLL_ONE_OF(random, motions));
    if (roll_percent(random, 15)) buffer_printf(text, ", priority: 1");
    if (plan.feature == MULTIPLIER && roll_percent(random, 60)) buffer_printf(text, ", speedMultiplier: 'x'");
    if (!plan.is_upper && node == 2 && roll_percent(random, 30)) buffer_printf(text, ", meta: { final: true }");
    buffer_printf(text, " },\n");
}

static void write_layer(buffer *text, dice *random, layer_plan plan) {
    buffer_printf(text, "nodes: {\n");
    for (unsigned node = 0; node < plan.nodes; node++) {
        if (is_sub_graph(plan, node))
            write_sub_graph(text, random, plan);
        else
            write_node(text, random, plan, node);
    }
    buffer_printf(text, "},\ntransitions: [\n");
    for (unsigned left = plan.nodes + roll_below(random, plan.nodes + 1); left; left--)
        write_transition(text, random, plan);
    if (plan.feature == SUB_GRAPH)
        buffer_printf(text, "  { from: 'n2', to: 'n1', when: '%s' }, { from: 'n2', to: 'n0' },\n",
                      roll_condition(random, plan));
    buffer_printf(text, "],\n");
}

trial start_small_graph(unsigned seed, graph_feature feature) {
    static const char *const variants[] = {"once: 'swing', swing: 'short'", "loop: 'once'",
                                           "once: 'loop', pose: 'once'"};
    trial started = {.seed = seed, .random = {seed}};
    buffer *text = &started.text;
    dice *random = &started.random;
    buffer_printf(text, "{ variables: { p: false, q: false, go: 'trigger', soon: { type: 'trigger', lifetime: 0.25 },\n"
                        "  x: { type: 'float', value: 1, min: -1, max: 1 } },\n"
                        "clips: { loop: { duration: 0.5, loop: true }, once: { duration: 0.5, loop: false }, pose: 0,\n"
                        "  short: { duration: 0.5, events: [] },\n"
                        "  swing: { duration: 1, loop: false, events: [{ time: 0.25, end: 0.75, name: 'w' }] } },\n");
    if (feature == VARIANT) buffer_printf(text, "variants: { other: { %s } },\n", ROLL_ONE_OF(random, variants));
    const bool has_upper = feature <= SUB_GRAPH && roll_percent(random, 40);
    write_layer(text, random, (layer_plan){has_upper ? 3 : 3 + roll_below(random, 2), false, feature});
    if (has_upper) {
        buffer_printf(text, "layers: [{ name: 'upper',\n");
        write_layer(text, random, (layer_plan){2, true, NO_FEATURE});
        buffer_printf(text, "}],\n");
    }
    buffer_printf(text, "}\n");
    trial_load(&started, &(ag_load_options){.skip_checks = true});
    return started;
}
