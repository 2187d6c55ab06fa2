/* Makes the sprites of equipment. A sheet that `follows` another gets one for each sprite that the clips take from that
 * other, so that the game's look-up is only a copy. */
#include "load/flipbooks.h"

static void link_sheet(ag_loader *loader, uint32_t id, const cJSON *name) {
    const uint32_t followed = ag_use_sheet(loader, name);
    if (followed == AG_NONE) return;
    if (ag_layout_of(loader, followed)->follows) {
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, name, "'follows' must name a sheet that follows no sheet itself");
        return;
    }
    ag_loaded_sheets(loader)[id].follows = ag_loaded_sheets(loader)[followed].first_page;
    loader->has_equipment = true;
}

void ag_link_equipment(ag_loader *loader) {
    for (uint32_t id = 0; id < loader->sheets.count; id++)
        if (ag_layout_of(loader, id)->follows && ag_loaded_sheets(loader)[id].first_page == id)
            link_sheet(loader, id, ag_layout_of(loader, id)->follows);
}

/* Returns NULL if the export left that position out. */
static const ag_atlas_frame *frame_at_position(ag_sheet_tag found, uint32_t position) {
    const ag_atlas_tag *tag = found.tag;
    uint32_t row = 0;
    for (uint32_t count = tag->rows; count > 1; count -= count / 2)
        if (tag->positions[row + count / 2] <= position) row += count / 2;
    return tag->positions[row] == position ? tag->frames[(size_t)row * tag->layers + found.layer] : NULL;
}

/* Finds the equipment's sheet and frame. Two atlases are matched by tag, since their exports may differ in their
 * order and in the empty frames that they leave out. Returns false if it has no such frame. */
static bool match_frame(const ag_loader *loader, const ag_frame_origin *origin, uint32_t *sheet, uint32_t *frame) {
    const ag_sheet_layout *layout = ag_layout_of(loader, *sheet);
    if (origin->tag && layout->atlas) {
        const ag_sheet_tag found = ag_find_sheet_tag(loader, *sheet, origin->tag->name);
        const ag_atlas_frame *same = found.tag ? frame_at_position(found, origin->position) : NULL;
        if (!same) return false;
        *sheet += same->page;
        *frame = same->number;
        return same->size[0] > 0 && same->size[1] > 0;
    }
    const uint32_t count = ag_loaded_sheets(loader)[*sheet].frame_count;
    const bool numbers_all_layers = layout->atlas && layout->page->layers.count > 1;
    return !numbers_all_layers && (!count || *frame < count);
}

/* Equipment that was drawn on a canvas of the same size stays in place on it, unless the graph gives it a pivot. */
static ag_sprite cut_beside(const ag_loader *loader, const ag_sprite *original, uint32_t sheet, uint32_t frame) {
    const ag_sheet_def *sheets = ag_loaded_sheets(loader);
    if (ag_layout_of(loader, sheet)->has_pivot || !sheets[sheet].frame_count || !sheets[original->sheet].frame_count)
        return ag_cut_sprite(loader, sheet, frame, NULL);
    const ag_sheet_region own = ag_region_of(loader, sheet, frame),
                          other = ag_region_of(loader, original->sheet, original->frame);
    const bool shares_canvas = own.source_size[0] == other.source_size[0] && own.source_size[1] == other.source_size[1];
    return ag_cut_sprite(loader, sheet, frame, shares_canvas ? other.pivot : NULL);
}

static ag_sprite sprite_beside(const ag_loader *loader, uint32_t index, uint32_t sheet) {
    const ag_sprite *original = &ag_loaded_sprite_frames(loader)[index];
    const ag_frame_origin *origin = &AG_ITEMS(loader->frame_origins, ag_frame_origin)[index];
    const uint32_t count = ag_loaded_sheets(loader)[original->sheet].frame_count;
    uint32_t frame = count ? original->frame % count : original->frame;
    if (!match_frame(loader, origin, &sheet, &frame)) return (ag_sprite){.sheet = AG_NONE};
    ag_sprite sprite = cut_beside(loader, original, sheet, frame);
    ag_place_sprite(&sprite, &origin->placement);
    sprite.index = original->index;
    sprite.facing = original->facing;
    return sprite;
}

/* One for each sheet. The sheets that follow the same one form a list. */
typedef struct sheet_tally {
    uint32_t sprites;              /* that the clips take from it, on any of its pages */
    uint32_t first_follower, next; /* sheets, plus 1 so that 0 ends the list */
} sheet_tally;

static sheet_tally *tally_of(const ag_loader *loader, sheet_tally *tallies, uint32_t index) {
    const uint32_t sheet = ag_loaded_sprite_frames(loader)[index].sheet;
    return sheet == AG_NONE ? NULL : &tallies[ag_loaded_sheets(loader)[sheet].first_page];
}

static void make_room(ag_loader *loader, sheet_tally *tallies) {
    for (uint32_t id = 0; id < loader->sheets.count && !ag_stopped(loader); id++) {
        ag_sheet_def *sheet = &ag_loaded_sheets(loader)[id];
        if (sheet->follows == AG_NONE) continue;
        sheet_tally *followed = &tallies[sheet->follows];
        tallies[id].next = followed->first_follower;
        followed->first_follower = id + 1;
        sheet->sprite_frames = loader->sprite_frames.count;
        if (ag_within_frame_limit(loader, sheet->metadata.place, (uint64_t)sheet->sprite_frames + followed->sprites))
            ag_add_sprite_frames(loader, followed->sprites);
    }
}

void ag_make_equipment(ag_loader *loader) {
    if (!loader->has_equipment || loader->reporter->errors || ag_stopped(loader)) return;
    ag_array scratch = {0};
    sheet_tally *tallies = AG_APPEND(loader->memory, &scratch, sheet_tally, loader->sheets.count);
    if (!tallies) return;
    const uint32_t count = loader->sprite_frames.count, ranks = loader->header.sprite_ranks = loader->indices.count;
    for (uint32_t i = 0; i < count; i++) {
        sheet_tally *tally = tally_of(loader, tallies, i);
        ag_add_index(loader, tally ? tally->sprites++ : AG_NONE);
    }
    make_room(loader, tallies);
    for (uint32_t i = 0; i < count && !ag_stopped(loader); i++) {
        const sheet_tally *tally = tally_of(loader, tallies, i);
        for (uint32_t link = tally ? tally->first_follower : 0; link; link = tallies[link - 1].next) {
            const uint32_t at = ag_loaded_sheets(loader)[link - 1].sprite_frames + ag_loaded_indices(loader)[ranks + i];
            ag_loaded_sprite_frames(loader)[at] = sprite_beside(loader, i, link - 1);
        }
    }
    ag_array_free(loader->memory, &scratch);
}
