/* Whether two sprite clips show the same. `a` is always a part of the old graph, and `b` of the new one. */
#include "compare/pair.h"

static bool same_rect(ag_rect a, ag_rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static const char *sheet_name(const ag_graph *graph, ag_sheet sheet) {
    return sheet == AG_NONE ? NULL : ag_graph_text(graph, ag_graph_sheets(graph)[sheet].metadata.name);
}

/* Whether the other version's sprite has each slice that this version's has. */
static bool has_slices_of(const ag_pair *pair, unsigned version, const ag_sprite *own, const ag_sprite *other) {
    const ag_graph *graph = pair->graphs[version], *other_graph = pair->graphs[!version];
    for (ag_slice slice = 0; slice < graph->slice_names.count; slice++) {
        ag_slice_shape a, b;
        if (!ag_get_slice(graph, own, slice, &a)) continue;
        if (!ag_get_slice(other_graph, other, ag_find_slice(other_graph, ag_slice_name(graph, slice)), &b))
            return false;
        if (!same_rect(a.rect, b.rect) || a.has_point != b.has_point || a.point[0] != b.point[0] ||
            a.point[1] != b.point[1])
            return false;
    }
    return true;
}

static bool same_frame(const ag_pair *pair, const ag_sprite *a, const ag_sprite *b) {
    const bool has_same_uv = a->uv.left == b->uv.left && a->uv.top == b->uv.top && a->uv.right == b->uv.right &&
                             a->uv.bottom == b->uv.bottom;
    return a->frame == b->frame && a->index == b->index && a->facing == b->facing && a->flip_x == b->flip_x &&
           a->flip_y == b->flip_y && a->rotated == b->rotated && has_same_uv && same_rect(a->source, b->source) &&
           same_rect(a->target, b->target) &&
           ag_same_text(sheet_name(pair->graphs[AG_OLD], a->sheet), sheet_name(pair->graphs[AG_NEW], b->sheet)) &&
           has_slices_of(pair, AG_OLD, a, b) && has_slices_of(pair, AG_NEW, b, a);
}

static bool has_equipment_of(const ag_pair *pair, unsigned version, const ag_sprite *const sprites[AG_VERSIONS]) {
    const ag_graph *graph = pair->graphs[version], *other = pair->graphs[!version];
    for (ag_sheet sheet = 0; pair->has_equipment && sheet < graph->sheets.count; sheet++) {
        ag_sprite worn[AG_VERSIONS];
        if (ag_graph_sheets(graph)[sheet].follows == AG_NONE ||
            !ag_get_equipment(graph, sprites[version], sheet, &worn[version]))
            continue;
        if (!ag_get_equipment(other, sprites[!version], ag_find_sheet(other, sheet_name(graph, sheet)),
                              &worn[!version]) ||
            !same_frame(pair, &worn[AG_OLD], &worn[AG_NEW]))
            return false;
    }
    return true;
}

bool ag_same_picture(const ag_pair *pair, const ag_sprite *a, const ag_sprite *b) {
    const ag_sprite *const sprites[AG_VERSIONS] = {a, b};
    return same_frame(pair, a, b) && has_equipment_of(pair, AG_OLD, sprites) && has_equipment_of(pair, AG_NEW, sprites);
}

static bool same_bounds(const ag_pair *pair, uint32_t old_first, uint32_t new_first, uint32_t count) {
    if (old_first == AG_NONE || new_first == AG_NONE) return old_first == new_first;
    for (uint32_t i = 0; i < count; i++)
        if (ag_graph_bounds(pair->graphs[AG_OLD])[old_first + i] !=
            ag_graph_bounds(pair->graphs[AG_NEW])[new_first + i])
            return false;
    return true;
}

static bool same_facing(const ag_pair *pair, const ag_clip clips[AG_VERSIONS], ag_facing_def a, ag_facing_def b) {
    if (a.frames != b.frames || a.steps != b.steps || a.length != b.length ||
        !same_bounds(pair, a.starts, b.starts, a.steps + 1) ||
        !same_bounds(pair, a.own_starts, b.own_starts, a.steps + 1))
        return false;
    for (uint32_t i = 0; i < a.frames; i++) {
        ag_sprite old_sprite = ag_graph_sprite_frames(pair->graphs[AG_OLD])[a.sprite_frames + i];
        ag_sprite new_sprite = ag_graph_sprite_frames(pair->graphs[AG_NEW])[b.sprite_frames + i];
        old_sprite.clip = clips[AG_OLD];
        new_sprite.clip = clips[AG_NEW];
        if (!ag_same_picture(pair, &old_sprite, &new_sprite)) return false;
    }
    return true;
}

bool ag_same_flipbook(const ag_pair *pair, ag_clip old_id, ag_clip new_id) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    const ag_flipbook *a = &ag_graph_clips(old_graph)[old_id].flipbook,
                      *b = &ag_graph_clips(new_graph)[new_id].flipbook;
    if (!a->frames || !b->frames) return a->frames == b->frames;
    if (a->facings != b->facings || a->slack != b->slack || a->after_end != b->after_end || a->fade_in != b->fade_in ||
        a->fade_out != b->fade_out || a->half_facing[0] != b->half_facing[0] ||
        a->half_facing[1] != b->half_facing[1] || !same_bounds(pair, a->limits, b->limits, a->facings + 1) ||
        !ag_same_variable(pair, ag_facing_variable(old_graph, old_id), ag_facing_variable(new_graph, new_id)))
        return false;
    for (uint32_t i = 0; i < a->facings; i++)
        if (!same_facing(pair, (const ag_clip[]){old_id, new_id}, ag_facing_at(old_graph, a, i),
                         ag_facing_at(new_graph, b, i)))
            return false;
    return true;
}
