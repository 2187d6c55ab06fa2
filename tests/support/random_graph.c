/* The variables, nodes and layers of a random graph. */
#include "support/random_graph.h"

static void write_variables(graph_writer *writer) {
    static const double lifetimes[] = {0.1, 0.25, 0.5};
    buffer *text = &writer->text;
    buffer_printf(text, "variables: {\n  f0: { type: 'float', value: 0.5, min: -1.5, max: 2 }, f2: 0.25, f3: -1,\n");
    buffer_printf(text, "  f1: { type: 'float'%s },\n", sometimes(writer, WITH_DAMPING, 100) ? ", damping: 0.1" : "");
    buffer_printf(text, "  pace: { type: 'float', value: 1, min: -2, max: 2 }, share: 0.75,\n");
    buffer_printf(text, "  i0: { type: 'int', min: -1, max: 2 }, i1: { type: 'int', value: 1 },\n");
    buffer_printf(text, "  b0: false, b1: true, 'b 2': { type: 'bool' }, t0: 'trigger',\n");
    if (writer->features & WITH_SPRITES) buffer_printf(text, "  heading: { type: 'float', min: -400, max: 400 },\n");
    const double lifetime = sometimes(writer, WITH_LIFETIMES, 100) ? ROLL_ONE_OF(writer->random, lifetimes) : 0;
    buffer_printf(text, "  t1: { type: 'trigger', lifetime: %g },\n", lifetime);
    buffer_printf(text, "  t2: { type: 'trigger', lifetime: %s },\n},\n", lifetime > 0 ? "'forever'" : "0");
}

static void write_motion_key(graph_writer *writer) {
    buffer_printf(&writer->text, "motion: ");
    write_node_motion(writer);
    buffer_printf(&writer->text, ", ");
}

static void write_plain_node(graph_writer *writer, const graph_scope *scope, unsigned index) {
    static const double speeds[] = {-1, -0.5, 0.5, 1.25, 2};
    buffer *text = &writer->text;
    buffer_printf(text, "  n%u: { ", index);
    if (!sometimes(writer, WITH_POSES, 6)) write_motion_key(writer);
    if (sometimes(writer, WITH_SLOTS, 6)) buffer_printf(text, "slot: true, ");
    if (writer->features & WITH_TAGS && (!index || roll_percent(writer->random, 40)))
        buffer_printf(text, "tags: %s, ", !index ? "'a'" : roll_percent(writer->random, 50) ? "'b'" : "['a', 'b']");
    if (sometimes(writer, WITH_SPEEDS, 25)) buffer_printf(text, "speed: %g, ", ROLL_ONE_OF(writer->random, speeds));
    if (sometimes(writer, WITH_MULTIPLIERS, 25)) buffer_printf(text, "speedMultiplier: 'pace', ");
    if (sometimes(writer, WITH_CYCLES, 10))
        buffer_printf(text, "cycle: %g, ", 0.25 * (1 + roll_below(writer->random, 6)));
    if (sometimes(writer, WITH_DRIVERS, 10)) buffer_printf(text, "position: 'f0', ");
    if (sometimes(writer, WITH_PRIORITY, 25)) buffer_printf(text, "priority: %u, ", 1 + roll_below(writer->random, 2));
    if (sometimes(writer, WITH_EVENTS, 20)) buffer_printf(text, "events: 'all', ");
    if (roll_percent(writer->random, 25)) {
        buffer_printf(text, "next: ");
        write_random_destination(writer, scope);
    }
    buffer_printf(text, " },\n");
}

static void write_built_in(graph_writer *writer, const char *name) {
    buffer_printf(&writer->text, "  %s: { ", name);
    write_motion_key(writer);
    buffer_printf(&writer->text, "},\n");
}

static void write_scope(graph_writer *writer, unsigned depth) {
    graph_scope scope = {.depth = depth, .nodes = 2 + roll_below(writer->random, depth ? 2 : 5)};
    if (depth < 3 && sometimes(writer, WITH_SUB_GRAPHS, depth ? 20 : 60))
        scope.sub_graphs = 1 + roll_below(writer->random, 2);
    buffer_printf(&writer->text, "nodes: {\n");
    if (!depth && roll_percent(writer->random, 20)) write_built_in(writer, "entry");
    if (!depth && sometimes(writer, WITH_EXIT, 50)) write_built_in(writer, "exit");
    for (unsigned i = 0; i < scope.nodes; i++) write_plain_node(writer, &scope, i);
    for (unsigned i = 0; i < scope.sub_graphs; i++) {
        buffer_printf(&writer->text, "  g%u: {\n", i);
        if (sometimes(writer, WITH_TAGS, 30)) buffer_printf(&writer->text, "tags: 'a', ");
        write_scope(writer, depth + 1);
        buffer_printf(&writer->text, "  },\n");
    }
    buffer_printf(&writer->text, "},\n");
    write_random_transitions(writer, &scope);
}

static void write_layers(graph_writer *writer) {
    static const char *const keys[] = {"", "weight: 0.5,", "weight: 'share', additive: true,", "mask: ['spine'],"};
    buffer_printf(&writer->text, "layers: [\n");
    for (unsigned i = 0, count = 1 + roll_below(writer->random, 3); i < count; i++) {
        buffer_printf(&writer->text, "{ name: 'layer%u', %s\n", i + 1, ROLL_ONE_OF(writer->random, keys));
        writer->layer = i + 1;
        write_scope(writer, 0);
        buffer_printf(&writer->text, "},\n");
    }
    buffer_printf(&writer->text, "],\n");
}

buffer random_graph(dice *random, unsigned features) {
    graph_writer writer = {.random = random, .features = features};
    buffer_printf(&writer.text, "{\n");
    write_variables(&writer);
    if (features & WITH_SPRITES) write_random_sheets(&writer);
    write_random_clips(&writer);
    if (sometimes(&writer, WITH_VARIANTS, 50)) write_random_variants(&writer);
    write_scope(&writer, 0);
    if (sometimes(&writer, WITH_LAYERS, 50)) write_layers(&writer);
    buffer_printf(&writer.text, "}\n");
    return writer.text;
}
