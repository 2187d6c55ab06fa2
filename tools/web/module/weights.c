/* The map under a pad. */
#include "draw/probe.h"
#include "module.h"

const double *view_weights(ag_node node, uint32_t tree, uint32_t cells, double left, double top, double step_x,
                           double step_y) {
    static blend_tree read;
    static float weights[MOST_TREE_MOTIONS];
    ag_motion_info motion;
    ag_describe_motion(shown.graph, node, tree, &read.info);
    read.motion_count = 0;
    for (uint32_t i = tree + 1; ag_describe_motion(shown.graph, node, i, &motion) == AG_OK; i++)
        if (motion.parent == tree) read.motions[read.motion_count++] = motion;
    probe scales;
    const bool is_ready = probe_start(&scales, &read);
    start_list();
    for (uint32_t row = 0; row < cells && is_ready; row++) {
        for (uint32_t column = 0; column < cells; column++) {
            probe_set(&scales, 0, left + step_x * column);
            probe_set(&scales, 1, top + step_y * row);
            probe_weigh(&scales, weights);
            for (uint32_t i = 0; i < read.motion_count; i++) tell(weights[i]);
        }
    }
    probe_free(&scales);
    return finish_list();
}
