/* States that one platform saves or packs continue alike on another.
 *
 *   test_plain_exchange save FILE          plays, writes the states, plays on, and writes the hash of that play
 *   test_plain_exchange restore FILE...    starts from the states in each file, and must reach the same hash
 *
 * With no argument it does both, in memory. */
#include "support/compare.h"
#include "support/golden.h"

#include <string.h>

enum { GRAPHS = 24, FRAMES = 25 };

typedef struct reader {
    const buffer *file;
    size_t at;
} reader;

static void put_number(buffer *file, uint64_t number) {
    for (unsigned i = 0; i < 8; i++) buffer_append(file, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

static const char *take(reader *from, uint64_t size) {
    REQUIRE(size <= from->file->size - from->at);
    from->at += (size_t)size;
    return from->file->bytes + from->at - size;
}

static uint64_t take_number(reader *from) {
    uint64_t number = 0;
    for (unsigned i = 0; i < 8; i++) number |= (uint64_t)(uint8_t)*take(from, 1) << 8 * i;
    return number;
}

static uint64_t continue_playing(golden_game *game) {
    game->digest = 0;
    game->random = (dice){1};
    golden_play(game, FRAMES);
    return golden_end(game);
}

static void put_state(buffer *file, buffer state) {
    put_number(file, state.size);
    buffer_append(file, state.bytes, state.size);
    buffer_free(&state);
}

/* The instances of a crowd take turns at these. A difference is from the instance before. */
enum { SAVED, PACKED, DIFFERENCE, FORMS };

static size_t form_of(unsigned graph_index, size_t i) {
    return i ? (graph_index + i) % FORMS : graph_index % DIFFERENCE;
}

static void save(buffer *file, const ag_graph *graph, unsigned index) {
    golden_game game = golden_start(graph, index, AG_ISA_BEST);
    golden_play(&game, FRAMES);
    for (size_t i = 0; i < game.count; i++) {
        golden_input(0, &game.random, game.instances[i]); /* so that triggers and requests are waiting */
        const ag_instance *baseline = form_of(index, i) == DIFFERENCE ? game.instances[i - 1] : NULL;
        put_state(file, form_of(index, i) == SAVED ? saved_state(game.instances[i])
                                                   : packed_state(game.instances[i], baseline));
    }
    put_number(file, continue_playing(&game));
}

static bool continues_alike(reader *from, const ag_graph *graph, unsigned index) {
    golden_game game = golden_start(graph, index, AG_ISA_BEST);
    for (size_t i = 0; i < game.count; i++) {
        const uint64_t size = take_number(from);
        const char *state = take(from, size);
        if (form_of(index, i) == SAVED)
            REQUIRE(ag_instance_restore(game.instances[i], state, (size_t)size, NULL) == AG_OK);
        else
            REQUIRE(ag_instance_unpack(game.instances[i], i ? game.instances[i - 1] : NULL, state, (size_t)size) ==
                    AG_OK);
    }
    return continue_playing(&game) == take_number(from);
}

static bool restore_all(ag_graph *const *graphs, const buffer *file, const char *name) {
    reader from = {file, 0};
    unsigned alike = 0;
    for (unsigned i = 0; i < GRAPHS; i++) alike += continues_alike(&from, graphs[i], i);
    printf("%s: the crowds of %u of %d graphs continue alike\n", name, alike, GRAPHS);
    return alike == GRAPHS && from.at == file->size;
}

static bool write_file(const buffer *file, const char *path) {
    FILE *stream = fopen(path, "wb");
    REQUIRE(stream);
    const bool written = fwrite(file->bytes, 1, file->size, stream) == file->size;
    return fclose(stream) == 0 && written;
}

static bool restore_files(ag_graph *const *graphs, char **paths) {
    bool alike = true;
    for (; *paths; paths++) {
        buffer file = buffer_from_file(*paths);
        alike &= restore_all(graphs, &file, *paths);
        buffer_free(&file);
    }
    return alike;
}

/* Into memory, to be restored at once, if `path` is NULL. */
static bool save_all(ag_graph *const *graphs, const char *path) {
    buffer file = {0};
    for (unsigned i = 0; i < GRAPHS; i++) save(&file, graphs[i], i);
    const bool done = path ? write_file(&file, path) : restore_all(graphs, &file, "memory");
    buffer_free(&file);
    return done;
}

int main(int argc, char **argv) {
    const bool restores = argc > 2 && strcmp(argv[1], "restore") == 0;
    const bool saves = argc == 3 && strcmp(argv[1], "save") == 0;
    REQUIRE(restores || saves || argc == 1);
    ag_graph *graphs[GRAPHS];
    for (unsigned i = 0; i < GRAPHS; i++) {
        buffer text = golden_text(i);
        graphs[i] = golden_load(&(uint64_t){0}, &text, i);
        buffer_free(&text);
    }
    const bool passed = restores ? restore_files(graphs, argv + 2) : save_all(graphs, saves ? argv[2] : NULL);
    for (unsigned i = 0; i < GRAPHS; i++) ag_graph_destroy(graphs[i]);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
