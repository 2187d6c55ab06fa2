/* Reads one tree of a node, and writes it as a graph of its own in order to evaluate it. */
#include "blend_tree.h"

#include "base/assert.h"
#include "common/console.h"

#include <string.h>

void read_blend_tree(blend_tree *tree, const ag_graph *graph, ag_node node, uint32_t index) {
    ag_describe_motion(graph, node, index, &tree->info);
    tree->motion_count = 0;
    ag_motion_info motion;
    for (uint32_t i = index + 1; ag_describe_motion(graph, node, i, &motion) == AG_OK; i++) {
        if (motion.parent != index) continue;
        AG_ASSERT(tree->motion_count < MOST_TREE_MOTIONS);
        tree->motions[tree->motion_count++] = motion;
    }
}

/* Adds the names '0', '1' and so on. Ids follow the order of declaration, so each name is its own id. */
static void add_names(ag_text *text, const char *before, uint32_t count, const char *after_each) {
    ag_text_add(text, before);
    for (uint32_t i = 0; i < count; i++) ag_text_printf(text, "'%u'%s,", (unsigned)i, after_each);
}

static void add_thresholds(ag_text *text, const blend_tree *tree) {
    ag_text_add(text, "thresholds: [");
    for (uint32_t i = 0; i < tree->motion_count; i++) {
        const float *threshold = tree->motions[i].threshold;
        if (is_planar(tree))
            ag_text_printf(text, "[%s, %s],", ag_format_float(threshold[0]).text, ag_format_float(threshold[1]).text);
        else
            ag_text_printf(text, "%s,", ag_format_float(threshold[0]).text);
    }
    ag_text_add(text, "],");
}

static ag_graph *load_as_graph(const blend_tree *tree) {
    const uint32_t argument_count = is_direct(tree) ? tree->motion_count : is_planar(tree) ? 2 : 1;
    ag_text text = console_text();
    add_names(&text, "{ variables: {", argument_count, ": 0");
    add_names(&text, "}, clips: {", tree->motion_count, ": 1");
    add_names(&text, "}, nodes: { tree: { motion: { motions: [", tree->motion_count, "");
    add_names(&text, "], argument: [", argument_count, "");
    ag_text_printf(&text, "], algorithm: '%s',", tree->info.algorithm);
    if (!is_direct(tree)) add_thresholds(&text, tree);
    ag_text_printf(&text, "angleScale: %s, normalize: %s } } } }", ag_format_float(tree->info.angle_scale).text,
                   tree->info.adds_up     ? "'never'"
                   : tree->info.normalize ? "true"
                                          : "false");
    ag_graph *graph = ag_graph_load_memory(ag_text_string(&text), text.bytes.count, NULL, NULL);
    ag_text_free(&text);
    return graph;
}

bool evaluator_start(tree_evaluator *evaluator, const blend_tree *tree) {
    evaluator->graph = load_as_graph(tree);
    evaluator->instance = ag_instance_create(evaluator->graph);
    evaluator->output = ag_output_create(evaluator->graph, 1);
    const bool started = ag_update(evaluator->instance, 0, evaluator->output) == AG_OK;
    if (!started) console_memory()->failed = true;
    return started;
}

void evaluator_free(tree_evaluator *evaluator) {
    ag_output_destroy(evaluator->output);
    ag_instance_destroy(evaluator->instance);
    ag_graph_destroy(evaluator->graph);
}

void evaluator_set(const tree_evaluator *evaluator, uint32_t argument, double value) {
    ag_set_float(evaluator->instance, argument, (float)value);
}

void evaluator_get_weights(const tree_evaluator *evaluator, float *weights) {
    memset(weights, 0, ag_clip_count(evaluator->graph) * sizeof *weights);
    ag_resample(evaluator->instance, evaluator->output);
    size_t count;
    const ag_sample *samples = ag_samples(evaluator->output, 0, &count);
    for (size_t i = 0; i < count; i++) weights[samples[i].clip] = samples[i].weight;
}
