/* An animator edits the graph while the game runs. The character carries on in the new graph without a hitch. */
#include <animgraph/animgraph.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char first_text[] = "{ variables: { speed: 0, tired: false },"
                                 "  nodes: { move: { motion: { argument: 'speed', motions: ['idle', 'walk'],"
                                 "                             thresholds: [0, 1] } } } }";
/* One variable has gone, another and a node have come, and the tree has grown: all the ids are different. */
static const char edited_text[] = "{ variables: { jump: 'trigger', speed: 0 },"
                                  "  nodes: { jump: { motion: 'jump', next: 'move' },"
                                  "           move: { motion: { argument: 'speed', motions: ['idle', 'walk', 'run'],"
                                  "                             thresholds: [0, 1, 2] } } },"
                                  "  transitions: [{ from: 'entry', to: 'move' },"
                                  "                { from: 'move', to: 'jump', when: 'jump' }] }";

/* Returns an instance of `edited` that carries on where `old` stands, or NULL. */
static ag_instance *carry_over(const ag_instance *old, const ag_graph *edited) {
    size_t size = 0;
    ag_instance_save(old, NULL, 0, &size); /* asks for the size */
    void *state = malloc(size);
    ag_instance *instance = ag_instance_create(edited);
    ag_report *report = NULL;
    if (ag_instance_save(old, state, size, &size) != AG_OK ||
        ag_instance_restore(instance, state, size, &report) != AG_OK) {
        ag_instance_destroy(instance);
        instance = NULL;
    }
    fputs(ag_report_text(report), stdout); /* what was dropped */
    ag_report_destroy(report);
    free(state);
    return instance;
}

static void walk_a_while(ag_instance *instance) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_output *output = ag_output_create(graph, 1);
    ag_set_float(instance, ag_find_variable(graph, "speed"), 0.5F);
    ag_update(instance, 0.75F, output);
    ag_output_destroy(output);
}

static bool is_walking(const char *when, const ag_instance *instance) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_layer_state layer;
    float speed;
    if (ag_get_layer(instance, AG_BASE_LAYER, &layer) != AG_OK ||
        ag_get_float(instance, ag_find_variable(graph, "speed"), &speed) != AG_OK)
        return false;
    printf("%s: in %s at position %g, with speed %g\n", when, ag_node_path(graph, layer.node), layer.position, speed);
    return layer.node == ag_find_node(graph, AG_BASE_LAYER, "move") && layer.position == 0.75 && speed == 0.5F;
}

int main(void) {
    ag_graph *first = ag_graph_load_memory(first_text, strlen(first_text), NULL, NULL);
    ag_instance *old = ag_instance_create(first);
    walk_a_while(old);
    const bool walked = is_walking("Before the edit", old);

    ag_graph *edited = ag_graph_load_memory(edited_text, strlen(edited_text), NULL, NULL);
    ag_instance *hero = carry_over(old, edited);
    ag_instance_destroy(old);
    ag_graph_destroy(first);
    const bool walks_on = hero && is_walking("After the edit", hero);

    ag_instance_destroy(hero);
    ag_graph_destroy(edited);
    return walked && walks_on ? 0 : 1;
}
