#include <animgraph/sprite.h>
#include <stdio.h>

int main(void) {
    ag_graph *graph = ag_graph_load_file("graphs/sprite-hero.json", NULL, NULL);
    if (!graph) return 1;
    ag_instance *hero = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    const ag_variable facing = ag_find_variable(graph, "facing");
    const ag_node idle = ag_find_node(graph, AG_BASE_LAYER, "idle"), run = ag_find_node(graph, AG_BASE_LAYER, "run"),
                  attack = ag_find_node(graph, AG_BASE_LAYER, "attack");

    for (int frame = 0; frame < 7; frame++) {
        const float right = frame < 4 ? -1 : 0;
        ag_face(hero, facing, right, 0); /* (0, 0) keeps the last direction */
        ag_play(hero, frame == 2 ? attack : right != 0 ? run : idle, NULL);
        ag_update(hero, 0.1f, output);

        ag_sprite sprite;
        if (ag_get_sprite(hero, AG_BASE_LAYER, output, 0, &sprite))
            printf("%s: frame %u at (%g, %g)%s\n", ag_clip_name(graph, sprite.clip), (unsigned)sprite.frame,
                   sprite.source.x, sprite.source.y, sprite.flip_x ? ", mirrored" : "");
    }

    ag_output_destroy(output);
    ag_instance_destroy(hero);
    ag_graph_destroy(graph);
}
