#include <animgraph/animgraph.h>
#include <stdio.h>

int main(void) {
    const ag_clip_replacement replacements[] = {{"walk", "goblin-shuffle"}};
    const ag_clip_details clips[] = {{.name = "goblin-shuffle", .duration = 0.6f, .loop = AG_LOOP}};
    const ag_load_options options = {
        .replacements = replacements, .replacement_count = 1, .clips = clips, .clip_count = 1};
    ag_graph *goblin = ag_graph_load_file("graphs/hero.json", &options, NULL);

    ag_clip_info clip;
    if (ag_describe_clip(goblin, ag_find_clip(goblin, "goblin-shuffle"), &clip) != AG_OK) return 1;
    printf("%s lasts %g s\n", clip.name, clip.duration);
    ag_graph_destroy(goblin);
}
