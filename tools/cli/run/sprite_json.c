/* Writes the keys that a sample of a sprite clip has in `run --json`. */
#include "common/json_writer.h"
#include "run.h"

#include <animgraph/sprite.h>

static void add_floats(ag_text *json, const char *key, const float *numbers, size_t count) {
    json_open_list(json, key);
    for (size_t i = 0; i < count; i++) json_float(json, NULL, numbers[i]);
    json_close_list(json);
}

static void add_rect(ag_text *json, const char *key, ag_rect rect) {
    if (rect.width != 0) add_floats(json, key, (const float[]){rect.x, rect.y, rect.width, rect.height}, 4);
}

/* In a graph that has slices, the key is there even on a frame that has none. */
static void add_slices(ag_text *json, const ag_graph *graph, const ag_sprite *sprite) {
    if (!ag_slice_count(graph)) return;
    json_open_object(json, "slices");
    for (ag_slice slice = 0; slice < ag_slice_count(graph); slice++) {
        ag_slice_shape shape;
        if (!ag_get_slice(graph, sprite, slice, &shape)) continue;
        json_open_object(json, ag_slice_name(graph, slice));
        add_rect(json, "rect", shape.rect);
        if (shape.has_point) add_floats(json, "point", shape.point, AG_COUNT(shape.point));
        json_close_object(json);
    }
    json_close_object(json);
}

static void add_place_on_sheet(ag_text *json, const ag_graph *graph, const ag_sprite *sprite) {
    const ag_uv uv = sprite->uv;
    ag_sheet_info sheet;
    if (ag_describe_sheet(graph, sprite->sheet, &sheet) != AG_OK) return;
    json_string(json, "sheet", sheet.name);
    json_bool(json, "rotated", sprite->rotated);
    if (uv.left != uv.right) add_floats(json, "uv", (const float[]){uv.left, uv.top, uv.right, uv.bottom}, 4);
    add_rect(json, "rect", sprite->source);
    add_rect(json, "target", sprite->target);
    add_slices(json, graph, sprite);
}

static void add_equipment(ag_text *json, const ag_graph *graph, const ag_sprite *sprite) {
    bool has_any = false;
    ag_sheet_info sheet;
    for (ag_sheet id = 0; ag_describe_sheet(graph, id, &sheet) == AG_OK; id++) {
        ag_sprite equipment;
        if (!ag_get_equipment(graph, sprite, id, &equipment)) continue;
        if (!has_any) json_open_object(json, "equipment");
        has_any = true;
        json_open_object(json, sheet.name);
        json_number(json, "frame", equipment.frame);
        add_place_on_sheet(json, graph, &equipment);
        json_close_object(json);
    }
    if (has_any) json_close_object(json);
}

void add_sprite_keys(ag_text *json, const ag_instance *instance, const ag_graph *graph, const ag_sample *sample) {
    ag_sprite sprite;
    if (ag_sample_sprite(instance, sample, &sprite) != AG_OK) return;
    json_number(json, "frame", sprite.frame);
    json_float(json, "opacity", sprite.opacity);
    json_number(json, "facing", sprite.facing);
    json_bool(json, "flipX", sprite.flip_x);
    json_bool(json, "flipY", sprite.flip_y);
    add_place_on_sheet(json, graph, &sprite);
    add_equipment(json, graph, &sprite);
}
