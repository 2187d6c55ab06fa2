/* Finds what goes with a sprite: its slices, and the same frame of a piece of equipment. */
#include "base/float_mode.h"
#include "graph/graph.h"

/* `from` counts from the start of the unflipped target, which has this `start` and `length` once it is flipped. */
static float place(float from, float size, bool is_flipped, float start, float length) {
    return start + (is_flipped ? length - (from + size) : from);
}

static const ag_slice_def *find_slice(const ag_graph *graph, const ag_sprite *sprite, ag_slice slice) {
    if (sprite->sheet >= graph->sheets.count) return NULL;
    const ag_sheet_def *sheet = &ag_graph_sheets(graph)[sprite->sheet];
    if (sheet->slices == AG_NONE) return NULL;
    const uint32_t *starts = ag_graph_indices(graph) + sheet->slices + sprite->frame % sheet->frame_count;
    for (uint32_t i = starts[0]; i < starts[1]; i++)
        if (ag_graph_slices(graph)[i].slice == slice) return &ag_graph_slices(graph)[i];
    return NULL;
}

bool ag_get_slice(const ag_graph *graph, const ag_sprite *sprite, ag_slice slice, ag_slice_shape *shape) {
    const ag_slice_def *def = graph && sprite && shape ? find_slice(graph, sprite, slice) : NULL;
    if (!def) return false;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_rect target = sprite->target, rect = def->shape.rect;
    *shape = (ag_slice_shape){.rect = {place(rect.x, rect.width, sprite->flip_x, target.x, target.width),
                                       place(rect.y, rect.height, sprite->flip_y, target.y, target.height), rect.width,
                                       rect.height},
                              .has_point = def->shape.has_point};
    if (shape->has_point) {
        shape->point[0] = place(def->shape.point[0], 0, sprite->flip_x, target.x, target.width);
        shape->point[1] = place(def->shape.point[1], 0, sprite->flip_y, target.y, target.height);
    }
    ag_leave_float_mode(host);
    return true;
}

/* The index in `sprite_frames` that a sprite was copied from, or AG_NONE. */
static uint32_t index_of(const ag_graph *graph, const ag_sprite *sprite) {
    if (sprite->clip >= graph->clips.count) return AG_NONE;
    const ag_flipbook *flipbook = &ag_graph_clips(graph)[sprite->clip].flipbook;
    if (sprite->facing >= flipbook->facings) return AG_NONE;
    const ag_facing_def facing = ag_facing_at(graph, flipbook, sprite->facing);
    return sprite->index < facing.frames ? facing.sprite_frames + sprite->index : AG_NONE;
}

bool ag_get_equipment(const ag_graph *graph, const ag_sprite *sprite, ag_sheet sheet, ag_sprite *equipment) {
    if (!graph || !sprite || !equipment || sheet >= graph->sheets.count) return false;
    const uint32_t index = index_of(graph, sprite);
    if (index == AG_NONE) return false;
    const ag_sheet_def *sheets = ag_graph_sheets(graph);
    const ag_sprite *frames = ag_graph_sprite_frames(graph), *original = &frames[index];
    if (original->sheet == AG_NONE || sheets[original->sheet].first_page != sheets[sheet].follows) return false;
    ag_sprite found = frames[sheets[sheet].sprite_frames + ag_graph_indices(graph)[graph->sprite_ranks + index]];
    if (found.sheet == AG_NONE) return false;
    const ag_float_mode host = ag_enter_float_mode();
    if (sprite->flip_x != original->flip_x) ag_flip(&found.flip_x, &found.target.x, found.target.width);
    found.opacity = sprite->opacity;
    found.weight = sprite->weight;
    found.clip = sprite->clip;
    *equipment = found;
    ag_leave_float_mode(host);
    return true;
}
