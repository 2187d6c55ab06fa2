/* The graphs of the golden run. */
#include "support/golden.h"
#include "support/random_graph.h"

/* Denormals wherever a number may stand, and conditions and warnings that turn on them. */
static const char tiny_numbers[] =
    "{ variables: { x: 1e-41, y: { type: 'float', min: 1e-40, max: 3 }, z: { type: 'float', min: -1, max: -1e-42 },\n"
    "    soft: { type: 'float', damping: 0.07 }, pace: 1, heading: { type: 'float', min: 1e-44 },\n"
    "    big: { type: 'int' }, go: { type: 'trigger', lifetime: 1e-310 }, on: true },\n"
    "  sheets: { s: { size: [301, 199], grid: [7, 3], pivot: [0.3, 0.7] } },\n"
    "  clips: { a: { duration: 0.7, events: [{ time: 1e-310, name: 'e', value: 1e-43 }] }, b: 1.1,\n"
    "    c: { sheet: 's', frames: [0, 1, 2], duration: 0.3, facings: 7, facing: 'heading', offset: [0.1, 1e-40],\n"
    "         fadeIn: 0.3, fadeOut: 1e-40 } },\n"
    "  nodes: {\n"
    "    line: { motion: { argument: 'x', motions: ['a', 'b'], thresholds: [1e-39, 0.3] }, priority: 2e-44 },\n"
    "    count: { motion: { argument: 'big', motions: ['a', 'b'], thresholds: [-2e7, 2e7] }, priority: 1e-44 },\n"
    "    slow: { motion: 'c', speedMultiplier: 'pace' }, slower: { motion: 'a', speed: -1e-40 },\n"
    "    ring: { motion: { algorithm: 'freeform-directional', argument: ['x', 'soft'], motions: ['a', 'b', 'c'],\n"
    "                      thresholds: [[1e-40, 0.7], [0.3, -1e-40], [-0.9, -0.1]] } } },\n"
    "  transitions: [{ from: 'line', to: 'count', when: 'x > 0 && x < 1e-38', duration: 1e-312 },\n"
    "    { from: 'count', to: 'slow', when: 'big > 16777216 || go', duration: 0.1 },\n"
    "    { from: 'slow', to: 'slower', when: 'y == 1e-40', exitTime: 1e-315, duration: 0.3, curve: 'smooth' },\n"
    "    { from: 'slower', to: 'ring', when: 'z < 0 && abs(soft) > 0', duration: 0.2 },\n"
    "    { from: 'ring', to: 'line', when: 'x < 0.1 && on' }, { from: 'line', to: 'ring', when: 'x > 1e-42' },\n"
    "    { from: 'ring', to: 'slow', when: 'y < 1e-41' }],\n"
    "  layers: [{ name: 'faint', weight: 'x', nodes: { n: { motion: 'c' } } }] }";

static void write_long_number(buffer *text, dice *random, int least_exponent, unsigned exponents) {
    buffer_printf(text, "%u.", 1 + roll_below(random, 9));
    for (unsigned left = 1 + roll_below(random, 45); left; left--) buffer_printf(text, "%u", roll_below(random, 10));
    buffer_printf(text, "e%d", least_exponent + (int)roll_below(random, exponents));
}

/* For the C library's strtod and printf, which `meta` goes through on its way back to text. */
static void write_long_numbers(buffer *text, dice *random) {
    buffer_printf(text, "{ nodes: { n: { motion: 'clip' } }, allow: ['unused-variable'], variables: {\n");
    for (unsigned i = 0; i < 100; i++) {
        buffer_printf(text, "  v%u: { type: 'float', value: ", i);
        write_long_number(text, random, -46, 84);
        buffer_printf(text, ", damping: ");
        write_long_number(text, random, -20, 40);
        buffer_printf(text, ", meta: ");
        write_long_number(text, random, -324, 361);
        buffer_printf(text, " },\n");
    }
    buffer_printf(text, "} }");
}

buffer golden_text(unsigned index) {
    dice random = {index};
    buffer text = {0};
    if (index == 0)
        write_long_numbers(&text, &random);
    else if (index <= 4) /* with other crowds and other input */
        buffer_append(&text, tiny_numbers, sizeof tiny_numbers - 1);
    else /* a plain graph takes other paths than a rich one */
        text = random_graph(&random, index % 3 ? WITH_EVERYTHING : (unsigned)roll(&random) & WITH_EVERYTHING);
    return text;
}
