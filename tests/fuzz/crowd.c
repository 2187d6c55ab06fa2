/* The input chooses a graph as for calls.c, an instruction set, and the calls on a crowd in each frame. The crowd must
 * give the bits of single updates. No allocation fails here: tests/crowd/calls.c covers that. */
#include "support/drive.h"
#include "support/twins.h"

enum { MOST_FRAMES = 40 };

/* Half of the frames also pass one member through an instance, which gets calls with any arguments. */
static void play_frame(twins *all, input_bytes *input) {
    all->random.state = take_below(input, 65536);
    const size_t index = take_below(input, 2 * all->count + 1);
    if (index < all->count) {
        REQUIRE(ag_crowd_get_instance(all->crowd, index, all->spare) == AG_OK);
        give_input(all->spare, *input);
        *input = give_input(all->instances[index], *input);
        REQUIRE(ag_crowd_set_instance(all->crowd, index, all->spare) == AG_OK);
    }
    REQUIRE(!twins_play(all, 2));
}

bool fuzz(input_bytes input) {
    buffer text = extreme_graph(&input);
    const ag_load_options options = {.skip_checks = true, .max_playbacks = take_below(&input, 9)};
    ag_graph *graph = ag_graph_load_memory(text.bytes, text.size, &options, NULL);
    buffer_free(&text);
    if (!graph) return false;
    const ag_isa isa = (ag_isa)take_below(&input, AG_ISA_NEON + 1);
    twins all;
    twins_start(&all, graph, (dice){take_below(&input, 256)}, ag_isa_available(isa) ? isa : AG_ISA_BEST, 65);
    for (unsigned frame = 0; frame < MOST_FRAMES && input.size; frame++) play_frame(&all, &input);
    REQUIRE(!twins_end(&all));
    ag_graph_destroy(graph);
    return true;
}
