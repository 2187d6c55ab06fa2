/* Describes a graph's sprites to the page: their equipment, their slices, and the box that they all fit in. */
#include "base/maths.h"
#include "common/json_writer.h"
#include "module.h"

#include <stdlib.h>

typedef struct sprite_bounds {
    float half_width, top, bottom;
} sprite_bounds;

static void take_in(sprite_bounds *bounds, ag_rect rect) {
    bounds->half_width = ag_max_float(bounds->half_width, ag_max_float(-rect.x, rect.x + rect.width));
    bounds->top = ag_min_float(bounds->top, rect.y);
    bounds->bottom = ag_max_float(bounds->bottom, rect.y + rect.height);
}

static void take_in_sprite(sprite_bounds *bounds, const ag_sprite *sprite) {
    take_in(bounds, sprite->target);
    ag_slice_shape shape;
    for (ag_slice slice = 0; slice < ag_slice_count(shown.graph); slice++)
        if (ag_get_slice(shown.graph, sprite, slice, &shape)) take_in(bounds, shape.rect);
}

/* The box holds each frame flipped or not. A graph without sprites has none. */
static void add_bounds(ag_text *json, const ag_array *equipment) {
    sprite_bounds bounds = {0};
    ag_sprite sprite = {.clip = AG_NONE}, worn;
    for (ag_clip clip = 0; clip < ag_clip_count(shown.graph); clip++)
        for (uint32_t frame = 0; ag_describe_frame(shown.graph, clip, frame, &sprite) == AG_OK; frame++) {
            take_in_sprite(&bounds, &sprite);
            for (uint32_t i = 0; i < equipment->count; i++)
                if (ag_get_equipment(shown.graph, &sprite, AG_ITEMS(*equipment, ag_sheet)[i], &worn))
                    take_in_sprite(&bounds, &worn);
        }
    if (sprite.clip == AG_NONE) return;
    json_open_object(json, "spriteBounds");
    json_float(json, "halfWidth", bounds.half_width);
    json_float(json, "top", bounds.top);
    json_float(json, "bottom", bounds.bottom);
    json_close_object(json);
}

/* Returns whether clips play each sheet. The caller frees that. */
static bool *find_played_sheets(void) {
    bool *is_played = calloc(ag_sheet_count(shown.graph) + 1, sizeof *is_played);
    if (!is_played) abort();
    ag_sprite sprite;
    for (ag_clip clip = 0; clip < ag_clip_count(shown.graph); clip++)
        for (uint32_t frame = 0; ag_describe_frame(shown.graph, clip, frame, &sprite) == AG_OK; frame++)
            if (sprite.sheet != AG_NONE) is_played[sprite.sheet] = true;
    return is_played;
}

void describe_sprites(ag_text *json) {
    bool *is_played = find_played_sheets();
    ag_array equipment = {0};
    ag_sheet_info sheet;
    json_open_list(json, "equipment");
    for (ag_sheet id = 0; ag_describe_sheet(shown.graph, id, &sheet) == AG_OK; id++) {
        if (sheet.follows == AG_NONE) continue;
        AG_PUSH(console_memory(), &equipment, id);
        json_open_object(json, NULL);
        json_number(json, "sheet", id);
        json_string(json, "name", sheet.name);
        json_bool(json, "isPlayed", is_played[id]);
        json_close_object(json);
    }
    json_close_list(json);
    add_bounds(json, &equipment);
    ag_array_free(console_memory(), &equipment);
    free(is_played);
}
