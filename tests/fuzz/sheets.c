/* The input is a graph's text, the atlases "a" and "b" that it may name, and then choices of calls. */
#include "support/drive.h"

#include <animgraph/debug.h>
#include <math.h>
#include <string.h>

/* A file can ask for many of each, and the checks multiply them. */
enum { MOST_FRAMES = 256, MOST_IDS = 8 };

static bool open_file(const char *path, const void **bytes, size_t *size, void *user) {
    const input_bytes *files = user;
    if (strcmp(path, "a") != 0 && strcmp(path, "b") != 0) return false;
    *bytes = files[*path - 'a'].bytes;
    *size = files[*path - 'a'].size;
    return true;
}

static void check_sprite(const ag_graph *graph, const ag_sprite *sprite) {
    REQUIRE(sprite->sheet == AG_NONE || sprite->sheet < ag_sheet_count(graph));
    REQUIRE(sprite->uv.right <= 1);
    REQUIRE(sprite->uv.bottom <= 1);
    ag_slice_shape shape;
    for (ag_slice slice = 0; slice < MOST_IDS; slice++) {
        if (!ag_get_slice(graph, sprite, slice, &shape)) continue;
        REQUIRE(ag_find_slice(graph, ag_slice_name(graph, slice)) == slice);
        REQUIRE(shape.rect.width > 0);
        REQUIRE(shape.rect.height > 0);
        REQUIRE(!isnan(shape.rect.x + shape.point[0]));
    }
}

static void check_frames(const ag_graph *graph, ag_clip clip) {
    ag_sprite sprite, equipment;
    for (uint32_t i = 0; i < MOST_FRAMES && ag_describe_frame(graph, clip, i, &sprite) == AG_OK; i++) {
        check_sprite(graph, &sprite);
        for (ag_sheet sheet = 0; sheet < MOST_IDS; sheet++) {
            if (!ag_get_equipment(graph, &sprite, sheet, &equipment)) continue;
            check_sprite(graph, &equipment);
            REQUIRE(equipment.flip_x == sprite.flip_x);
            REQUIRE(equipment.index == sprite.index);
        }
    }
}

bool fuzz(input_bytes input) {
    const input_bytes text = take_part(&input);
    input_bytes files[2];
    for (size_t i = 0; i < COUNT(files); i++) files[i] = take_part(&input);
    ag_graph *graph = load_checked(text, (ag_load_options){.check_budget = 1, .files = {open_file, NULL, files}}, NULL);
    if (!graph) return false;
    for (ag_clip clip = 0; clip < MOST_IDS; clip++) check_frames(graph, clip);
    drive(graph, NULL, input);
    ag_graph_destroy(graph);
    return true;
}
