/* A random graph with IK and layers in model space, for a random model. */
#include "support/random_model.h"

enum { TRIES = 40 };

static const char layers[] =
    "{ variables: { x: 0, y: 0, go: 'trigger' }, mirror: { axis: [1, 0, 0.5] },"
    "  nodes: { a: { motion: 'animation0' }, b: { motion: 'animation3' } },"
    "  transitions: [{ from: 'a', to: 'b', when: 'go', duration: 0.3, inertial: true }],"
    "  layers: [{ name: 'aim', space: 'model', weight: 'y', mask: { node1: 0.4, node2: 1, curve0: 0.5 },"
    "             nodes: { a: { motion: { algorithm: 'direct', normalize: 'never', argument: ['x', 'y'],"
    "                                     motions: ['animation1', { clip: 'animation2', mirror: true }] } } } },"
    "           { name: 'lean', space: 'model', additive: true, weight: 'x', exclude: ['node2'],"
    "             nodes: { a: { motion: 'animation2' } } },"
    "           { name: 'part', mask: { node0: 0.7 }, nodes: { a: { motion: 'animation3' } } }],"
    "  ik: [";

/* Fills `line` from the bottom up with a joint and some of its ancestors. Returns false if it has too few. */
static bool draw_line(dice *random, const drawn_model *model, unsigned *line, size_t count) {
    ag_joint joint = roll_below(random, model->source.joint_count);
    for (; count && joint != AG_NONE; joint = model->joints[joint].parent)
        if (roll_percent(random, 85)) line[--count] = joint;
    return !count;
}

static bool find_line(dice *random, const drawn_model *model, unsigned *line, size_t count) {
    for (int i = 0; i < TRIES; i++)
        if (draw_line(random, model, line, count)) return true;
    return false;
}

buffer draw_ik_graph(dice *random, const drawn_model *model) {
    buffer text = {0};
    unsigned line[4];
    buffer_printf(&text, "%s", layers);
    if (find_line(random, model, line, 4))
        buffer_printf(&text,
                      "{ type: 'feet', pelvis: 'node%u', legs: ["
                      "  { joints: ['node%u', 'node%u', 'node%u'], ground: 'x', normal: ['y', 1, 0.2] },"
                      "  { joints: ['node%u', 'node%u', 'node%u'], ground: 'y' }] },",
                      line[0], line[1], line[2], line[3], line[1], line[2], line[3]);
    if (find_line(random, model, line, 2))
        buffer_printf(&text,
                      "{ type: 'aim', joints: ['node%u', 'node%u'], target: ['x', 1, 'y'], limit: 70, weight: 'x' },",
                      line[0], line[1]);
    for (int has_pole = 0; has_pole < 2 && find_line(random, model, line, 3); has_pole++)
        buffer_printf(&text,
                      "{ type: 'two-bone', joints: ['node%u', 'node%u', 'node%u'], target: ['y', 'x', 0.5], %s },",
                      line[0], line[1], line[2], has_pole ? "pole: [1, 'y', 2]" : "weight: 'y'");
    buffer_printf(&text,
                  "{ type: 'aim', joints: ['node1'], axis: ['x', 'y', 0], level: true, target: [0, 1, 'x'] }] }");
    return text;
}
