/* Writes a random tree as a graph, and reads its weights. */
#include "property/tree_fixture.h"

nested_tree random_nested_tree(dice *random, blend_algorithm algorithm, bool nests) {
    nested_tree made = {.root = random_tree(random, algorithm, random_motion_count(random, true))};
    for (; nests && made.branch_count < MAX_BRANCHES && made.branch_count < made.root.count; made.branch_count++) {
        const blend_algorithm inner = (blend_algorithm)roll_below(random, BLEND_ALGORITHMS);
        made.branches[made.branch_count] = random_tree(random, inner, random_motion_count(random, true));
    }
    return made;
}

void random_arguments(dice *random, const tree *blend, float *variables) {
    static const double reaches[] = {2.5, 2.5, 2.5, 2.5, 0.3, 0.3, 1e-3, 10};
    static const double multiples[] = {1, 1, 0.5, 2, -1, -0.5, 0, 1.0001};
    const double reach = ROLL_ONE_OF(random, reaches);
    for (size_t i = 0; i < TREE_VARIABLES; i++) variables[i] = (float)roll_between(random, -reach, reach);
    if (blend->algorithm == BLEND_DIRECT || roll_percent(random, 60)) return;
    const point threshold = blend->thresholds[roll_below(random, blend->count)];
    const double multiple = ROLL_ONE_OF(random, multiples);
    variables[blend->arguments[1]] = (float)(threshold.y * multiple);
    variables[blend->arguments[0]] = (float)(threshold.x * multiple);
}

static void write_tree(buffer *text, const nested_tree *all, unsigned index, dice *shuffle) {
    const tree *written = index ? &all->branches[index - 1] : &all->root;
    unsigned order[MAX_TREE_MOTIONS];
    order_motions(order, written->count, shuffle);
    buffer_printf(text, "{\n  ");
    write_tree_keys(text, written, order);
    buffer_printf(text, "\n  motions: [");
    for (unsigned i = 0; i < written->count; i++) {
        if (!index && order[i] < all->branch_count)
            write_tree(text, all, order[i] + 1, shuffle);
        else
            buffer_printf(text, "'%u'", index * MAX_TREE_MOTIONS + order[i]);
        buffer_printf(text, ", ");
    }
    buffer_printf(text, "] }");
}

tree_fixture tree_fixture_start(unsigned seed, const nested_tree *nested, dice *shuffle) {
    tree_fixture fixture = {.running.seed = seed};
    buffer_printf(&fixture.running.text, "{ variables: { f0: 0, f1: 0, f2: 0, f3: 0 }, nodes: { only: { motion: ");
    write_tree(&fixture.running.text, nested, 0, shuffle);
    buffer_printf(&fixture.running.text, " } } }");
    trial_load(&fixture.running, NULL);
    fixture.instance = trial_instance(&fixture.running);
    fixture.output = trial_output(&fixture.running, 1, (ag_output_options){0});
    return fixture;
}

void read_weights(const tree_fixture *fixture, const float *variables, float *weights) {
    static const char *const names[] = {"f0", "f1", "f2", "f3"};
    const ag_graph *graph = fixture->running.graph;
    for (size_t i = 0; i < TREE_VARIABLES; i++)
        REQUIRE(ag_set_float(fixture->instance, ag_find_variable(graph, names[i]), variables[i]) == AG_OK);
    REQUIRE(ag_update(fixture->instance, 0.01F, fixture->output) == AG_OK);
    for (size_t i = 0; i < MAX_LEAVES; i++) weights[i] = 0;
    size_t count = 0;
    for (const ag_sample *it = ag_samples(fixture->output, 0, &count); count--; it++) {
        const unsigned long leaf = strtoul(ag_clip_name(graph, it->clip), NULL, 10);
        REQUIRE(leaf < MAX_LEAVES);
        REQUIRE(weights[leaf] == 0);
        weights[leaf] = it->weight;
    }
}

void tree_fixture_end(tree_fixture *ended) {
    ag_instance_destroy(ended->instance);
    ag_output_destroy(ended->output);
    trial_end(&ended->running);
}
