/* Reads the `sheets` of a graph. Each is cut into a grid, into a list of rectangles, or as its atlas says. */
#include "load/sheets.h"
#include "base/maths.h"
#include "load/units.h"

#include <string.h>

typedef struct sheet_reader {
    ag_loader *loader;
    ag_fields fields;
    ag_sheet_layout layout;
    double size[2];   /* pixels, or 0 if unknown */
    double counts[2]; /* columns and rows */
} sheet_reader;

static const char *const across[] = {"wide", "high"};

/* A single number stands for both. If `value` is NULL or no pair, this returns false and leaves `pair` alone. */
static bool read_pair(const sheet_reader *reader, const cJSON *value, ag_range range, double pair[2]) {
    if (value && cJSON_IsNumber(value))
        pair[0] = pair[1] = value->valuedouble;
    else if (!ag_read_numbers(reader->loader->reporter, value, range, pair, 2))
        return false;
    return ag_check_measure(reader->loader, value, pair[fabs(pair[1]) > fabs(pair[0])], "each number of this pair");
}

static void check_fit(const sheet_reader *reader, const cJSON *at, const double needed[2]) {
    const unsigned axis = needed[0] <= reader->size[0];
    if (reader->size[axis] == 0 || needed[axis] <= reader->size[axis]) return;
    ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, at, "this needs an image %s pixels %s, but its 'size' says %s",
                   ag_format_double(needed[axis]).text, across[axis], ag_format_double(reader->size[axis]).text);
    ag_relate(reader->loader->reporter, ag_json_offset(reader->fields.values[AG_SHEET_SIZE]), "this is the size");
}

static void read_grid(sheet_reader *reader) {
    const cJSON *const *values = reader->fields.values;
    const uint32_t errors = reader->loader->reporter->errors;
    ag_sheet_region *first = &reader->layout.first;
    double spacing[2] = {0}, needed[2];
    const bool has_grid = read_pair(reader, values[AG_SHEET_GRID], AG_COUNT_OF_SOME, reader->counts);
    const bool has_frame = read_pair(reader, values[AG_SHEET_FRAME_SIZE], AG_COUNT_OF_SOME, first->size);
    read_pair(reader, values[AG_SHEET_MARGIN], AG_COUNTING, first->corner);
    read_pair(reader, values[AG_SHEET_SPACING], AG_COUNTING, spacing);
    if (reader->loader->reporter->errors > errors) return;
    for (unsigned axis = 0; axis < 2; axis++) {
        reader->layout.extent[axis] = reader->size[axis] > 0 ? reader->size[axis] : reader->counts[axis];
        /* A margin may be missing on the far side, unless the frames' size follows from it. */
        const double margins = first->corner[axis] * (has_frame ? 1 : 2);
        const double room = reader->layout.extent[axis] + spacing[axis] - margins;
        if (!has_frame) first->size[axis] = ag_max(room / reader->counts[axis] - spacing[axis], 1);
        reader->layout.pitch[axis] = first->size[axis] + spacing[axis];
        if (!has_grid) reader->counts[axis] = ag_max(floor(room / reader->layout.pitch[axis]), 1);
        needed[axis] = floor(margins + reader->counts[axis] * reader->layout.pitch[axis] - spacing[axis] + 0.5);
        first->source_size[axis] = first->size[axis];
        first->pivot[axis] = reader->layout.pivot[axis] * first->size[axis];
    }
    reader->layout.columns = (uint32_t)reader->counts[0];
    check_fit(reader, values[has_frame ? AG_SHEET_FRAME_SIZE : AG_SHEET_GRID], needed);
}

static void read_region(const sheet_reader *reader, const cJSON *item, ag_sheet_region *region) {
    ag_reporter *reporter = reader->loader->reporter;
    if (!ag_check_type(reporter, item, AG_JSON_LIST | AG_JSON_OBJECT, "an item of 'rects'")) return;
    ag_fields fields = {.values[AG_RECT_RECT] = item};
    if (cJSON_IsObject(item)) ag_read_fields(reporter, item, &ag_rect_keys, &fields);
    double rect[4] = {0}, pivot[2] = {reader->layout.pivot[0], reader->layout.pivot[1]};
    if (ag_read_numbers(reporter, fields.values[AG_RECT_RECT], AG_NOT_NEGATIVE, rect, 4))
        check_fit(reader, fields.values[AG_RECT_RECT], (double[]){rect[0] + rect[2], rect[1] + rect[3]});
    *region = (ag_sheet_region){
        {rect[0], rect[1]}, {rect[2], rect[3]}, .rotated = ag_bool_or(fields.values[AG_RECT_ROTATED], false)};
    read_pair(reader, fields.values[AG_RECT_TRIM], AG_ANY_NUMBER, region->trim);
    read_pair(reader, fields.values[AG_RECT_PIVOT], AG_ANY_NUMBER, pivot);
    for (unsigned axis = 0; axis < 2; axis++) region->source_size[axis] = region->size[axis ^ region->rotated];
    read_pair(reader, fields.values[AG_RECT_SOURCE_SIZE], AG_NOT_NEGATIVE, region->source_size);
    for (unsigned axis = 0; axis < 2; axis++) region->pivot[axis] = pivot[axis] * region->source_size[axis];
    ag_check_pivot(reader->loader, fields.values[AG_RECT_PIVOT], pivot, region->source_size);
}

static void read_regions(sheet_reader *reader) {
    ag_loader *loader = reader->loader;
    const cJSON *rects = reader->fields.values[AG_SHEET_RECTS];
    for (unsigned key = AG_SHEET_GRID; key < AG_SHEET_RECTS; key++)
        if (!ag_check_either(loader, rects, reader->fields.values[key])) break;
    if (!rects->child) ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, rects, "'rects' needs at least one frame");
    reader->layout.regions = (ag_span){loader->regions.count, ag_json_count(rects)};
    memcpy(reader->layout.extent, reader->size, sizeof reader->size);
    reader->counts[0] = reader->layout.regions.count;
    reader->counts[1] = 1;
    ag_sheet_region *region =
        AG_APPEND(loader->memory, &loader->regions, ag_sheet_region, reader->layout.regions.count);
    AG_EACH (loader, item, rects) read_region(reader, item, region++);
}

static void read_layout(sheet_reader *reader) {
    const ag_fields *fields = &reader->fields;
    const cJSON *const *values = fields->values;
    const bool has_gaps = values[AG_SHEET_MARGIN] || values[AG_SHEET_SPACING];
    const bool is_cut = ag_is_given(fields, AG_SHEET_GRID) || ag_is_given(fields, AG_SHEET_FRAME_SIZE) ||
                        ag_is_given(fields, AG_SHEET_RECTS);
    const bool needs_size = has_gaps || values[AG_SHEET_FRAME_SIZE] || values[AG_SHEET_RECTS];
    const bool has_size = read_pair(reader, values[AG_SHEET_SIZE], AG_COUNT_OF_SOME, reader->size);
    ag_warn_no_effect(reader->loader, values[AG_SHEET_LAYER], "without 'atlas'");
    ag_warn_no_effect(reader->loader, values[AG_SHEET_FRAME_DURATION], "without 'atlas'");
    if (needs_size && !ag_is_given(fields, AG_SHEET_SIZE))
        ag_report_missing(reader->loader->reporter, fields->object, &ag_sheet_keys, AG_SHEET_SIZE);
    if (needs_size && !has_size) return;
    if (values[AG_SHEET_RECTS])
        read_regions(reader);
    else if (values[AG_SHEET_GRID] || values[AG_SHEET_FRAME_SIZE])
        read_grid(reader);
    else if (has_gaps && !is_cut)
        ag_report_missing(reader->loader->reporter, fields->object, &ag_sheet_keys, AG_SHEET_FRAME_SIZE);
}

/* Adds the reader's sheet. `def` has its metadata, but for the name. */
static void add_sheet(const sheet_reader *reader, ag_sheet_def def, const char *name) {
    ag_loader *loader = reader->loader;
    const uint32_t id = loader->sheets.count, place = def.metadata.place;
    if (!ag_within_limit(loader, place, id + 1, AG_MAX_SHEETS, "sheets") || !ag_check_name(loader, place, name)) return;
    if (ag_names_find(&loader->names, AG_SPACE_SHEETS, name) != AG_NONE)
        ag_diagnose(loader->reporter, AG_CODE_DUPLICATE_KEY, place,
                    "'%s' is the name of both a sheet and a page of an atlas: rename the sheet", name);
    else
        def.metadata.name = ag_add_name(loader, AG_SPACE_SHEETS, name, id);
    def.width = (uint32_t)reader->size[0];
    def.height = (uint32_t)reader->size[1];
    if (!reader->layout.is_broken)
        def.frame_count = (uint32_t)ag_min(reader->counts[0] * reader->counts[1], UINT32_MAX);
    if (AG_PUSH(loader->memory, &loader->layouts, reader->layout)) AG_PUSH(loader->memory, &loader->sheets, def);
}

/* ---- Atlases ---- */

static const char *layer_name(const ag_atlas_page *page, uint32_t layer) {
    return AG_ITEMS(page->layers, const char *)[layer];
}

/* Without a name it is the bottom one. Returns AG_NONE if the page has none of that name. */
static uint32_t find_layer(const ag_atlas_page *page, const cJSON *name) {
    for (uint32_t layer = 0; name && layer < page->layers.count; layer++)
        if (!strcmp(layer_name(page, layer), name->valuestring)) return layer;
    return name ? AG_NONE : 0;
}

static bool check_layer(const sheet_reader *reader, const ag_atlas *atlas) {
    const cJSON *name = reader->fields.values[AG_SHEET_LAYER];
    const ag_atlas_page *first = ag_page_at(atlas, 0);
    if (!name && first->layers.count > 1)
        ag_diagnose_at(
            reader->loader, AG_CODE_ADJUSTED, reader->fields.values[AG_SHEET_ATLAS],
            "the export is split into %u layers, and this sheet shows only '%s': give a sheet for each, with "
            "its 'layer'",
            (unsigned)first->layers.count, layer_name(first, 0));
    if (!name) return true;
    for (uint32_t i = 0; i < atlas->pages.count; i++)
        if (find_layer(ag_page_at(atlas, i), name) != AG_NONE) return true;
    ag_suggestion suggestion = {.wanted = name->valuestring};
    for (uint32_t i = 0; i < first->layers.count && ag_should_suggest(reader->loader->reporter); i++)
        ag_suggest(&suggestion, layer_name(first, i));
    return ag_diagnose_at(reader->loader, AG_CODE_UNKNOWN_LAYER, name, "the atlas has no layer '%s'%s",
                          name->valuestring,
                          first->layers.count > 1 ? suggestion.text : ": export it with Split Layers (--split-layers)");
}

/* The sheet's `size` is for an export that does not give one. */
static void read_page_size(sheet_reader *reader, const ag_atlas_page *page, const cJSON *given) {
    memcpy(reader->size, page->size, sizeof reader->size);
    if (page->has_size)
        ag_warn_no_effect(reader->loader, given, "with an atlas that gives the image's size");
    else if (read_pair(reader, given, AG_COUNT_OF_SOME, reader->size))
        check_fit(reader, reader->fields.values[AG_SHEET_ATLAS], page->size);
    else if (!given)
        ag_diagnose_at(reader->loader, AG_CODE_ADJUSTED, reader->fields.values[AG_SHEET_ATLAS],
                       "the atlas does not give the image's size, so it is taken as %ux%u, which the frames fill: give "
                       "'size' if it is larger",
                       (unsigned)page->size[0], (unsigned)page->size[1]);
    memcpy(reader->layout.extent, reader->size, sizeof reader->size);
}

/* Each page is a sheet. The first has the name that the graph gives, and the next are "name/2", "name/3" and so on. */
static void add_page(sheet_reader *reader, ag_sheet_def def, const ag_loaded_atlas *loaded, uint32_t index) {
    ag_loader *loader = reader->loader;
    const cJSON *const *values = reader->fields.values;
    const ag_atlas_page *page = reader->layout.page = ag_page_at(&loaded->atlas, index);
    reader->layout.layer = find_layer(page, values[AG_SHEET_LAYER]);
    read_page_size(reader, page, index ? NULL : values[AG_SHEET_SIZE]);
    reader->counts[0] = page->frames.count;
    reader->counts[1] = 1;
    if (index || !def.image) def.image = page->image ? ag_store_text(loader, page->image) : 0;
    if (!def.metadata.meta) def.metadata.meta = loaded->pages[index].meta;
    def.has_atlas = true;
    def.slices = loaded->pages[index].slices;
    ag_text name = {loader->memory, {0}};
    ag_text_add(&name, reader->fields.object->string);
    if (index) ag_text_printf(&name, "/%u", (unsigned)index + 1);
    add_sheet(reader, def, ag_text_string(&name));
    ag_text_free(&name);
}

/* Returns false after an error, and has then added no sheet. */
static bool add_atlas(sheet_reader *reader, ag_sheet_def def) {
    const cJSON *const *values = reader->fields.values;
    for (unsigned key = AG_SHEET_GRID; key <= AG_SHEET_RECTS; key++)
        if (!ag_check_either(reader->loader, values[AG_SHEET_ATLAS], values[key])) return false;
    const ag_loaded_atlas *loaded =
        values[AG_SHEET_ATLAS] ? ag_use_atlas(reader->loader, values[AG_SHEET_ATLAS]) : NULL;
    if (!loaded || !check_layer(reader, &loaded->atlas)) return false;
    reader->layout.atlas = &loaded->atlas;
    reader->layout.frame_seconds = ag_number_or(values[AG_SHEET_FRAME_DURATION], AG_DEFAULT_FRAME_SECONDS);
    for (uint32_t i = 0; i < loaded->atlas.pages.count && !ag_stopped(reader->loader); i++)
        add_page(reader, def, loaded, i);
    return true;
}

/* ---- All sheets ---- */

/* The cure for a pivot goes by the size of the sheet's first frame. */
static void check_sheet_units(const sheet_reader *reader, uint32_t id) {
    ag_loader *loader = reader->loader;
    if (ag_stopped(loader) || id >= loader->sheets.count) return;
    const ag_sheet_def *sheet = &ag_loaded_sheets(loader)[id];
    const ag_sheet_region first =
        sheet->frame_count && sheet->width ? ag_region_of(loader, id, 0) : (ag_sheet_region){0};
    if (reader->layout.has_pivot)
        ag_check_pivot(loader, reader->fields.values[AG_SHEET_PIVOT], reader->layout.pivot, first.source_size);
    if (sheet->has_atlas) ag_check_frame_time(loader, reader->fields.values[AG_SHEET_FRAME_DURATION]);
}

static void load_sheet(ag_loader *loader, const cJSON *member) {
    const uint32_t errors = loader->reporter->errors;
    sheet_reader reader = {.loader = loader, .layout.pivot = {0.5, 0.5}};
    ag_read_fields(loader->reporter, member, &ag_sheet_keys, &reader.fields);
    const cJSON *const *values = reader.fields.values;
    reader.layout.has_pivot = read_pair(&reader, values[AG_SHEET_PIVOT], AG_ANY_NUMBER, reader.layout.pivot);
    reader.layout.follows = values[AG_SHEET_FOLLOWS];
    ag_sheet_def def = {.first_page = loader->sheets.count,
                        .slices = AG_NONE,
                        .follows = AG_NONE,
                        .metadata = ag_read_metadata(loader, &reader.fields, ag_json_key_offset(member))};
    if (values[AG_SHEET_IMAGE] && ag_check_path(loader, values[AG_SHEET_IMAGE]))
        def.image = ag_store_text(loader, values[AG_SHEET_IMAGE]->valuestring);
    const bool has_atlas = ag_is_given(&reader.fields, AG_SHEET_ATLAS);
    loader->has_atlas |= has_atlas;
    if (!has_atlas || !add_atlas(&reader, def)) {
        if (!has_atlas) read_layout(&reader);
        loader->atlas_broken |= has_atlas;
        reader.layout.is_broken = has_atlas || loader->reporter->errors > errors;
        add_sheet(&reader, def, member->string);
    }
    check_sheet_units(&reader, def.first_page);
}

void ag_load_sheets(ag_loader *loader, const cJSON *sheets) {
    AG_EACH (loader, member, sheets) load_sheet(loader, member);
    if (ag_stopped(loader)) return;
    ag_link_equipment(loader);
    ag_index_tags(loader);
}

uint32_t ag_use_sheet(ag_loader *loader, const cJSON *name) {
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_SHEETS, name->valuestring);
    if (id != AG_NONE || loader->sheets_broken || !ag_is_first_error(loader, AG_SPACE_SHEETS, name->valuestring))
        return id;
    ag_suggestion suggestion = {.wanted = name->valuestring};
    ag_suggest_names(loader, &loader->names, AG_SPACE_SHEETS, "", &suggestion);
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_SHEET, name, "there is no sheet '%s'%s", name->valuestring, suggestion.text);
    return AG_NONE;
}

/* An atlas's source includes the padding, and a region's does not. */
static ag_sheet_region region_of_atlas(const ag_sheet_layout *layout, const ag_atlas_frame *frame) {
    ag_sheet_region region = {.rotated = frame->rotated};
    for (unsigned axis = 0; axis < 2; axis++) {
        const double padding = frame->padding[axis];
        region.corner[axis] = frame->corner[axis];
        region.size[axis] = frame->size[axis];
        region.source_size[axis] = frame->source_size[axis] - 2 * padding;
        region.trim[axis] = frame->trim[axis] - padding;
        region.pivot[axis] =
            layout->has_pivot ? layout->pivot[axis] * region.source_size[axis] : frame->pivot[axis] - padding;
    }
    return region;
}

ag_sheet_region ag_region_of(const ag_loader *loader, uint32_t id, uint32_t frame) {
    const ag_sheet_layout *layout = ag_layout_of(loader, id);
    const uint32_t index = frame % ag_loaded_sheets(loader)[id].frame_count;
    if (layout->atlas) return region_of_atlas(layout, ag_frame_at(layout->page, index));
    if (layout->regions.count) return AG_ITEMS(loader->regions, ag_sheet_region)[layout->regions.first + index];
    AG_ASSERT(layout->columns > 0);
    const uint32_t column = index % layout->columns, row = index / layout->columns;
    ag_sheet_region region = layout->first;
    region.corner[0] += column * layout->pitch[0];
    region.corner[1] += row * layout->pitch[1];
    return region;
}

ag_sprite ag_cut_sprite(const ag_loader *loader, uint32_t id, uint32_t frame, const double *pivot) {
    ag_sprite sprite = {.frame = frame, .sheet = id, .opacity = 1};
    const ag_sheet_def *sheet = id == AG_NONE ? NULL : &ag_loaded_sheets(loader)[id];
    if (!sheet || !sheet->frame_count) return sprite;
    const ag_sheet_layout *layout = ag_layout_of(loader, id);
    const ag_sheet_region region = ag_region_of(loader, id, frame);
    if (!pivot) pivot = region.pivot;
    const double x = region.corner[0], y = region.corner[1], width = layout->extent[0], height = layout->extent[1];
    sprite.uv = (ag_uv){(float)(x / width), (float)(y / height), (float)((x + region.size[0]) / width),
                        (float)((y + region.size[1]) / height)};
    if (!sheet->width) return sprite;
    sprite.source = (ag_rect){(float)x, (float)y, (float)region.size[0], (float)region.size[1]};
    sprite.target = (ag_rect){(float)(region.trim[0] - pivot[0]), (float)(region.trim[1] - pivot[1]),
                              (float)region.size[region.rotated], (float)region.size[!region.rotated]};
    sprite.rotated = region.rotated;
    return sprite;
}
