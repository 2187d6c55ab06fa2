/* Reads the `sheets` of a graph. Each is cut into a grid, or into a list of rectangles. All pairs are x and y. */
#include "load/sheets.h"
#include "base/maths.h"

/* A frame of a sheet, in pixels. */
typedef struct sheet_cell {
    double corner[2], size[2]; /* as it lies on the sheet */
    double shift[2];           /* from the pivot to its top left corner, once it is upright */
    bool rotated;
} sheet_cell;

/* How the sheet with the same index is cut: into `cells`, or else into a grid of `first` and its neighbours. */
typedef struct sheet_layout {
    ag_span cells; /* of the loader's `cells` */
    sheet_cell first;
    double pitch[2];  /* pixels from one frame of the grid to the next */
    double extent[2]; /* what UVs are fractions of: the image's size, or if that is unknown the grid's counts */
    uint32_t columns;
} sheet_layout;

typedef struct sheet_reader {
    ag_loader *loader;
    ag_fields fields;
    sheet_layout layout;
    double size[2], pivot[2]; /* pixels, or 0 if unknown; and fractions of a frame */
    double counts[2];         /* columns and rows */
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
    sheet_cell *first = &reader->layout.first;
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
        first->shift[axis] = 0 - reader->pivot[axis] * first->size[axis];
    }
    reader->layout.columns = (uint32_t)reader->counts[0];
    check_fit(reader, values[has_frame ? AG_SHEET_FRAME_SIZE : AG_SHEET_GRID], needed);
}

static void read_cell(const sheet_reader *reader, const cJSON *item, sheet_cell *cell) {
    ag_reporter *reporter = reader->loader->reporter;
    if (!ag_check_type(reporter, item, AG_JSON_LIST | AG_JSON_OBJECT, "an item of 'rects'")) return;
    ag_fields fields = {.values[AG_RECT_RECT] = item};
    if (cJSON_IsObject(item)) ag_read_fields(reporter, item, &ag_rect_keys, &fields);
    double rect[4] = {0}, trim[2] = {0}, pivot[2] = {reader->pivot[0], reader->pivot[1]};
    if (ag_read_numbers(reporter, fields.values[AG_RECT_RECT], AG_NOT_NEGATIVE, rect, 4))
        check_fit(reader, fields.values[AG_RECT_RECT], (double[]){rect[0] + rect[2], rect[1] + rect[3]});
    *cell = (sheet_cell){
        {rect[0], rect[1]}, {rect[2], rect[3]}, .rotated = ag_bool_or(fields.values[AG_RECT_ROTATED], false)};
    read_pair(reader, fields.values[AG_RECT_TRIM], AG_ANY_NUMBER, trim);
    read_pair(reader, fields.values[AG_RECT_PIVOT], AG_ANY_NUMBER, pivot);
    double source_size[2] = {cell->size[cell->rotated], cell->size[!cell->rotated]};
    read_pair(reader, fields.values[AG_RECT_SOURCE_SIZE], AG_NOT_NEGATIVE, source_size);
    for (unsigned axis = 0; axis < 2; axis++) cell->shift[axis] = trim[axis] - pivot[axis] * source_size[axis];
}

static void read_cells(sheet_reader *reader) {
    ag_loader *loader = reader->loader;
    const cJSON *rects = reader->fields.values[AG_SHEET_RECTS];
    for (unsigned key = AG_SHEET_GRID; key < AG_SHEET_RECTS; key++)
        if (!ag_check_either(loader, rects, reader->fields.values[key])) break;
    if (!rects->child) ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, rects, "'rects' needs at least one frame");
    reader->layout =
        (sheet_layout){{loader->cells.count, ag_json_count(rects)}, .extent = {reader->size[0], reader->size[1]}};
    reader->counts[0] = reader->layout.cells.count;
    reader->counts[1] = 1;
    sheet_cell *cell = AG_APPEND(loader->memory, &loader->cells, sheet_cell, reader->layout.cells.count);
    AG_EACH (loader, item, rects) read_cell(reader, item, cell++);
}

static void read_layout(sheet_reader *reader) {
    const ag_fields *fields = &reader->fields;
    const cJSON *const *values = fields->values;
    const bool has_gaps = values[AG_SHEET_MARGIN] || values[AG_SHEET_SPACING];
    const bool is_cut = ag_is_given(fields, AG_SHEET_GRID) || ag_is_given(fields, AG_SHEET_FRAME_SIZE) ||
                        ag_is_given(fields, AG_SHEET_RECTS);
    const bool needs_size = has_gaps || values[AG_SHEET_FRAME_SIZE] || values[AG_SHEET_RECTS];
    const bool has_size = read_pair(reader, values[AG_SHEET_SIZE], AG_COUNT_OF_SOME, reader->size);
    read_pair(reader, values[AG_SHEET_PIVOT], AG_ANY_NUMBER, reader->pivot);
    if (needs_size && !ag_is_given(fields, AG_SHEET_SIZE))
        ag_report_missing(reader->loader->reporter, fields->object, &ag_sheet_keys, AG_SHEET_SIZE);
    if (needs_size && !has_size) return;
    if (values[AG_SHEET_RECTS])
        read_cells(reader);
    else if (values[AG_SHEET_GRID] || values[AG_SHEET_FRAME_SIZE])
        read_grid(reader);
    else if (has_gaps && !is_cut)
        ag_report_missing(reader->loader->reporter, fields->object, &ag_sheet_keys, AG_SHEET_FRAME_SIZE);
}

static void load_sheet(ag_loader *loader, const cJSON *member) {
    const uint32_t place = ag_json_key_offset(member), id = loader->sheets.count, errors = loader->reporter->errors;
    if (!ag_within_limit(loader, place, id + 1, AG_MAX_SHEETS, "sheets") ||
        !ag_check_name(loader, place, member->string))
        return;
    sheet_reader reader = {.loader = loader, .pivot = {0.5, 0.5}};
    ag_read_fields(loader->reporter, member, &ag_sheet_keys, &reader.fields);
    read_layout(&reader);
    sheet_layout *layout = AG_APPEND(loader->memory, &loader->layouts, sheet_layout, 1);
    ag_sheet_def *sheet = layout ? ag_add_sheets(loader, 1) : NULL;
    if (!sheet) return;
    *layout = reader.layout;
    const cJSON *image = reader.fields.values[AG_SHEET_IMAGE];
    *sheet = (ag_sheet_def){.width = (uint32_t)reader.size[0],
                            .height = (uint32_t)reader.size[1],
                            .metadata = ag_read_metadata(loader, &reader.fields, place)};
    if (image && ag_check_path(loader, image)) sheet->image = ag_store_text(loader, image->valuestring);
    if (loader->reporter->errors == errors)
        sheet->frame_count = (uint32_t)ag_min(reader.counts[0] * reader.counts[1], UINT32_MAX);
    sheet->metadata.name = ag_add_name(loader, AG_SPACE_SHEETS, member->string, id);
}

void ag_load_sheets(ag_loader *loader, const cJSON *sheets) {
    AG_EACH (loader, member, sheets) load_sheet(loader, member);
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

static sheet_cell cell_of(const ag_loader *loader, const sheet_layout *layout, uint32_t index) {
    if (layout->cells.count) return AG_ITEMS(loader->cells, sheet_cell)[layout->cells.first + index];
    AG_ASSERT(layout->columns > 0);
    const uint32_t column = index % layout->columns, row = index / layout->columns;
    sheet_cell cell = layout->first;
    cell.corner[0] += column * layout->pitch[0];
    cell.corner[1] += row * layout->pitch[1];
    return cell;
}

ag_sprite ag_cut_sprite(const ag_loader *loader, uint32_t id, uint32_t frame) {
    ag_sprite sprite = {.frame = frame, .sheet = id, .opacity = 1};
    const ag_sheet_def *sheet = id == AG_NONE ? NULL : &ag_loaded_sheets(loader)[id];
    if (!sheet || !sheet->frame_count) return sprite;
    const sheet_layout *layout = &AG_ITEMS(loader->layouts, sheet_layout)[id];
    const sheet_cell cell = cell_of(loader, layout, sprite.frame % sheet->frame_count);
    const double x = cell.corner[0], y = cell.corner[1], width = layout->extent[0], height = layout->extent[1];
    sprite.uv = (ag_uv){(float)(x / width), (float)(y / height), (float)((x + cell.size[0]) / width),
                        (float)((y + cell.size[1]) / height)};
    if (!sheet->width) return sprite;
    sprite.source = (ag_rect){(float)x, (float)y, (float)cell.size[0], (float)cell.size[1]};
    sprite.target = (ag_rect){(float)cell.shift[0], (float)cell.shift[1], (float)cell.size[cell.rotated],
                              (float)cell.size[!cell.rotated]};
    sprite.rotated = cell.rotated;
    return sprite;
}
