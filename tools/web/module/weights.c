/* Gives the weights of a 2D blend tree over an area, for tools that draw it. */
#include "draw/blend_tree.h"
#include "module.h"

#include <stdlib.h>

/* Writes the weight of each of the tree's motions at each point of a square grid, row by row. Returns false if memory
 * runs out. */
EXPORT bool js_tree_weights(const ag_graph *graph, ag_node node, uint32_t index, uint32_t side, double left, double top,
                            double step_x, double step_y, float *weights) {
    blend_tree *tree = malloc(sizeof *tree);
    if (!tree) return false;
    read_blend_tree(tree, graph, node, index);
    tree_evaluator evaluator;
    const bool is_ready = evaluator_start(&evaluator, tree);
    for (uint32_t row = 0; row < side && is_ready; row++) {
        for (uint32_t column = 0; column < side; column++, weights += tree->motion_count) {
            evaluator_set(&evaluator, 0, left + step_x * column);
            evaluator_set(&evaluator, 1, top + step_y * row);
            evaluator_get_weights(&evaluator, weights);
        }
    }
    evaluator_free(&evaluator);
    free(tree);
    return is_ready;
}
