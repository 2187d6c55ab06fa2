/* The transitions of a random graph. */
#include "support/random_graph.h"

static void write_comparison(graph_writer *writer) {
    static const char *const left[] = {"f0", "f1", "f2", "abs(f3)", "i0", "i1"};
    static const char *const operators[] = {"<", "<=", ">", ">=", "<", ">", "==", "!="};
    static const char *const right[] = {"-1", "0", "0.5", "1", "1", "f3", "abs(i1)"};
    static const char *const lengths[] = {"length(f0, f2)", "length(f3, i0)"};
    const bool is_length = sometimes(writer, WITH_CALLS, 15);
    buffer_printf(&writer->text, "%s ",
                  is_length ? ROLL_ONE_OF(writer->random, lengths) : ROLL_ONE_OF(writer->random, left));
    buffer_printf(&writer->text, "%s ", ROLL_ONE_OF(writer->random, operators));
    buffer_printf(&writer->text, "%s", ROLL_ONE_OF(writer->random, right));
}

static void write_layer_call(graph_writer *writer) {
    static const char *const layers[] = {"base", "layer1", "layer2"}, *const nodes[] = {"n0", "n1", "`n1`", "entry"};
    const char *layer = layers[roll_below(writer->random, writer->layer)];
    if (roll_percent(writer->random, 30)) buffer_printf(&writer->text, "!");
    if (sometimes(writer, WITH_TAGS, 40))
        buffer_printf(&writer->text, "tagged(%s, a)", layer);
    else
        buffer_printf(&writer->text, "in(%s, %s)", layer, ROLL_ONE_OF(writer->random, nodes));
}

static void write_test(graph_writer *writer, bool negated) {
    static const char *const bools[] = {"b0", "b1", "!b0", "!b1", "b0", "`b 2`", "true", "false"};
    static const char *const windows[] = {"window(w0)", "window(w1)", "!window(w0)"};
    if (sometimes(writer, WITH_WINDOWS, 10))
        buffer_printf(&writer->text, "%s", ROLL_ONE_OF(writer->random, windows));
    else if (writer->layer && sometimes(writer, WITH_CALLS, 20))
        write_layer_call(writer);
    else if (!negated && roll_percent(writer->random, 25))
        buffer_printf(&writer->text, "t%u", roll_below(writer->random, 3));
    else if (roll_percent(writer->random, 40))
        buffer_printf(&writer->text, "%s", ROLL_ONE_OF(writer->random, bools));
    else
        write_comparison(writer);
}

static void write_condition(graph_writer *writer, unsigned depth, bool negated) {
    if (depth == 3 || roll_percent(writer->random, 60)) {
        write_test(writer, negated);
        return;
    }
    const bool negates = roll_percent(writer->random, 15);
    buffer_printf(&writer->text, "%s(", negates ? "!" : "");
    write_condition(writer, depth + 1, negated || negates);
    buffer_printf(&writer->text, " %s ", roll_percent(writer->random, 75) ? "&&" : "||");
    write_condition(writer, depth + 1, negated || negates);
    buffer_printf(&writer->text, ")");
}

static void write_when(graph_writer *writer, bool needs_trigger) {
    buffer_printf(&writer->text, "when: '");
    if (needs_trigger) buffer_printf(&writer->text, "t%u", roll_below(writer->random, 3));
    if (!needs_trigger || roll_percent(writer->random, 30)) {
        if (needs_trigger) buffer_printf(&writer->text, " && ");
        write_condition(writer, 0, false);
    }
    buffer_printf(&writer->text, "', ");
}

static void write_exit_time(graph_writer *writer) {
    static const double exit_times[] = {0.125, 0.25, 0.5, 0.5, 0.9, 1, 1, 1.5};
    const double exit_time = ROLL_ONE_OF(writer->random, exit_times);
    buffer_printf(&writer->text, "exitTime: %g, ", exit_time);
    if (roll_percent(writer->random, 20)) buffer_printf(&writer->text, "everyLoop: true, ");
    if (roll_percent(writer->random, 20)) buffer_printf(&writer->text, "until: %g, ", exit_time + 0.5);
}

static void write_wait(graph_writer *writer) {
    static const char *const afters[] = {"0", "0.125", "0.25", "0.5", "1", "[0.1, 0.4]", "[0, 2]"};
    const bool has_after = sometimes(writer, WITH_AFTER, 30);
    if (has_after) buffer_printf(&writer->text, "after: %s, ", ROLL_ONE_OF(writer->random, afters));
    if (!has_after || roll_percent(writer->random, 30)) write_exit_time(writer);
}

/* Conditions with neither a trigger nor an exit time are kept few, or most graphs would be one instant loop. */
static void write_timing(graph_writer *writer) {
    const bool waits = roll_percent(writer->random, 50);
    if (waits) write_wait(writer);
    if (!waits || roll_percent(writer->random, 60)) write_when(writer, roll_percent(writer->random, waits ? 20 : 65));
    if (!waits && roll_percent(writer->random, 10)) buffer_printf(&writer->text, "until: 0.75, ");
}

static void write_fade(graph_writer *writer) {
    static const double durations[] = {0.05, 0.125, 0.25, 0.25, 0.3, 0.5, 1};
    static const char *const interruptible[] = {"true", "false", "'any'"};
    const unsigned duration = roll_below(writer->random, COUNT(durations));
    buffer_printf(&writer->text, "duration: %g, ", durations[duration]);
    if (writer->features & WITH_INERTIA && duration == 3) buffer_printf(&writer->text, "inertial: true, ");
    if (roll_percent(writer->random, 15)) buffer_printf(&writer->text, "relativeDuration: true, ");
    if (roll_percent(writer->random, 30)) buffer_printf(&writer->text, "curve: 'smooth', ");
    if (roll_percent(writer->random, 30))
        buffer_printf(&writer->text, "interruptible: %s, ", ROLL_ONE_OF(writer->random, interruptible));
    if (roll_percent(writer->random, 30))
        buffer_printf(&writer->text, "cancels: %s, ", roll_percent(writer->random, 50) ? "true" : "false");
}

static void write_start(graph_writer *writer) {
    static const char *const starts[] = {"offset: 0", "offset: 0.25", "offset: 0.6", "sync: true", "sync: true"};
    if (roll_percent(writer->random, 30)) buffer_printf(&writer->text, "%s, ", ROLL_ONE_OF(writer->random, starts));
}

static void write_plain_node(graph_writer *writer, const graph_scope *scope) {
    if (scope->sub_graphs && roll_percent(writer->random, 10))
        buffer_printf(&writer->text, "'g0/n%u'", roll_below(writer->random, 2));
    else
        buffer_printf(&writer->text, "'n%u'", roll_below(writer->random, scope->nodes));
}

void write_random_destination(graph_writer *writer, const graph_scope *scope) {
    if (scope->depth ? roll_percent(writer->random, 25) : sometimes(writer, WITH_EXIT, 3))
        buffer_printf(&writer->text, "'exit'");
    else if (scope->sub_graphs && roll_percent(writer->random, 30))
        buffer_printf(&writer->text, "'g%u'", roll_below(writer->random, scope->sub_graphs));
    else
        write_plain_node(writer, scope);
}

static void write_source(graph_writer *writer, const graph_scope *scope) {
    if (sometimes(writer, WITH_ANY, 20)) {
        const bool inner = scope->sub_graphs && roll_percent(writer->random, 30);
        buffer_printf(&writer->text, "'%s'", inner ? "g0/any" : "any");
        if (roll_percent(writer->random, 25)) buffer_printf(&writer->text, ", self: true");
    } else if (sometimes(writer, WITH_TAGS, 8)) {
        buffer_printf(&writer->text, roll_percent(writer->random, 50) ? "{ tag: 'a' }" : "['n1', { tag: 'a' }]");
    } else if (roll_percent(writer->random, 10)) {
        buffer_printf(&writer->text, "['n0', 'n%u']", 1 + roll_below(writer->random, scope->nodes - 1));
    } else {
        write_plain_node(writer, scope);
    }
}

static void open_transition(graph_writer *writer, const graph_scope *scope) {
    buffer_printf(&writer->text, "  { to: ");
    write_random_destination(writer, scope);
    buffer_printf(&writer->text, ", from: ");
}

static void write_transition(graph_writer *writer, const graph_scope *scope) {
    open_transition(writer, scope);
    write_source(writer, scope);
    buffer_printf(&writer->text, ", ");
    write_timing(writer);
    if (sometimes(writer, WITH_FADES, 70)) write_fade(writer);
    write_start(writer);
    buffer_printf(&writer->text, "},\n");
}

/* The last of a node's hops mostly has no condition, so that there is a route. */
static void write_hops(graph_writer *writer, const graph_scope *scope, const char *from, bool may_fade) {
    for (unsigned left = roll_below(writer->random, 4); left; left--) {
        open_transition(writer, scope);
        buffer_printf(&writer->text, "'%s', ", from);
        if (left > 1 || roll_percent(writer->random, 20)) write_when(writer, false);
        if (may_fade && sometimes(writer, WITH_FADES, 40)) write_fade(writer);
        buffer_printf(&writer->text, "},\n");
    }
}

void write_random_transitions(graph_writer *writer, const graph_scope *scope) {
    buffer_printf(&writer->text, "transitions: [\n");
    write_hops(writer, scope, "entry", scope->depth == 0);
    for (unsigned i = 0; i < scope->sub_graphs; i++) write_hops(writer, scope, i ? "g1" : "g0", false);
    for (unsigned left = scope->nodes + roll_below(writer->random, scope->nodes + 2); left; left--)
        write_transition(writer, scope);
    buffer_printf(&writer->text, "],\n");
}
