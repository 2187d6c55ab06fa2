/* Uses the ids of a generated header, and looks up no name. After an edit of the graph's names, renew the header:
 * animgraph header graphs/platformer.json -o tools/examples/platformer.h */
#include "platformer.h"

#include <animgraph/animgraph.h>
#include <stdio.h>

static ag_graph *load(void) {
    ag_graph *graph = ag_graph_load_file("graphs/platformer.json", NULL, NULL);
    if (graph && !PLATFORMER_MATCHES(graph)) {
        fputs("platformer.json does not match the header that this game was built with\n", stderr);
        ag_graph_destroy(graph);
        return NULL;
    }
    return graph;
}

static bool jump(ag_instance *player, ag_output *output) {
    ag_set_float(player, PLATFORMER_FLOAT_VERTICAL_SPEED, 5);
    ag_fire(player, PLATFORMER_TRIGGER_JUMP);
    ag_update(player, 0.1F, output);
    const bool is_jumping = ag_is_in(player, PLATFORMER_NODE_JUMP);

    size_t count;
    const ag_sample *sample = ag_samples(output, 0, &count);
    if (count && sample->clip == PLATFORMER_CLIP_JUMP) printf("%s: %g s\n", PLATFORMER_NAME_OF_CLIP_JUMP, sample->time);
    return is_jumping;
}

int main(void) {
    ag_graph *graph = load();
    if (!graph) return 1;
    ag_instance *player = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    const bool jumped = player && output && jump(player, output);
    ag_output_destroy(output);
    ag_instance_destroy(player);
    ag_graph_destroy(graph);
    return jumped ? 0 : 1;
}
