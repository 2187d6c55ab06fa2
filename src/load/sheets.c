/* The `sheets` of a graph: grids, and lists of rectangles. */
#include "base/maths.h"
#include "load/sprites.h"

typedef struct reading {
    ag_loader *loader;
    ag_fields fields;
    ag_layout layout;
    double size[2], pivot[2];
    double counts[2]; /* columns and rows */
} reading;

static const char *const across[] = {"wide", "high"};

static bool read_pair(const reading *it, const cJSON *value, ag_range range, double pair[2]) {
    if (value && cJSON_IsNumber(value))
        pair[0] = pair[1] = value->valuedouble;
    else if (!ag_read_numbers(it->loader->reporter, value, range, pair, 2))
        return false;
    return ag_check_measure(it->loader, value, pair[fabs(pair[1]) > fabs(pair[0])], "each number of this pair");
}

static void check_fit(const reading *it, const cJSON *at, const double needed[2]) {
    const unsigned axis = needed[0] <= it->size[0];
    if (it->size[axis] == 0 || needed[axis] <= it->size[axis]) return;
    ag_complain(it->loader, AG_CODE_OUT_OF_RANGE, at, "this needs an image %s pixels %s, but its 'size' says %s",
                ag_format_double(needed[axis]).text, across[axis], ag_format_double(it->size[axis]).text);
    ag_relate(it->loader->reporter, ag_json_offset(it->fields.values[AG_SHEET_SIZE]), "this is the size");
}

static void read_grid(reading *it) {
    const cJSON *const *values = it->fields.values;
    const uint32_t errors = it->loader->reporter->errors;
    ag_cell *first = &it->layout.first;
    double spacing[2] = {0}, needed[2];
    const bool has_grid = read_pair(it, values[AG_SHEET_GRID], AG_COUNT_OF_SOME, it->counts);
    const bool has_frame = read_pair(it, values[AG_SHEET_FRAME_SIZE], AG_COUNT_OF_SOME, first->size);
    read_pair(it, values[AG_SHEET_MARGIN], AG_COUNTING, first->corner);
    read_pair(it, values[AG_SHEET_SPACING], AG_COUNTING, spacing);
    if (it->loader->reporter->errors > errors) return;
    for (unsigned axis = 0; axis < 2; axis++) {
        it->layout.extent[axis] = it->size[axis] > 0 ? it->size[axis] : it->counts[axis];
        /* A margin may be missing on the far side, unless the frames' size follows from it. */
        const double margins = first->corner[axis] * (has_frame ? 1 : 2);
        const double room = it->layout.extent[axis] + spacing[axis] - margins;
        if (!has_frame) first->size[axis] = ag_max(room / it->counts[axis] - spacing[axis], 1);
        it->layout.pitch[axis] = first->size[axis] + spacing[axis];
        if (!has_grid) it->counts[axis] = ag_max(floor(room / it->layout.pitch[axis]), 1);
        needed[axis] = floor(margins + it->counts[axis] * it->layout.pitch[axis] - spacing[axis] + 0.5);
        first->shift[axis] = 0 - it->pivot[axis] * first->size[axis];
    }
    it->layout.columns = (uint32_t)it->counts[0];
    check_fit(it, values[has_frame ? AG_SHEET_FRAME_SIZE : AG_SHEET_GRID], needed);
}

static void read_cell(const reading *it, const cJSON *item, ag_cell *cell) {
    ag_reporter *reporter = it->loader->reporter;
    if (!ag_check_type(reporter, item, AG_JSON_LIST | AG_JSON_OBJECT, "an item of 'rects'")) return;
    ag_fields fields = {.values[AG_RECT_RECT] = item};
    if (cJSON_IsObject(item)) ag_read_fields(reporter, item, &ag_rect_keys, &fields);
    double rect[4] = {0}, trim[2] = {0}, pivot[2] = {it->pivot[0], it->pivot[1]};
    if (ag_read_numbers(reporter, fields.values[AG_RECT_RECT], AG_NOT_NEGATIVE, rect, 4))
        check_fit(it, fields.values[AG_RECT_RECT], (double[]){rect[0] + rect[2], rect[1] + rect[3]});
    *cell =
        (ag_cell){{rect[0], rect[1]}, {rect[2], rect[3]}, .rotated = ag_bool_or(fields.values[AG_RECT_ROTATED], false)};
    read_pair(it, fields.values[AG_RECT_TRIM], AG_ANY_NUMBER, trim);
    read_pair(it, fields.values[AG_RECT_PIVOT], AG_ANY_NUMBER, pivot);
    double source_size[2] = {cell->size[cell->rotated], cell->size[!cell->rotated]};
    read_pair(it, fields.values[AG_RECT_SOURCE_SIZE], AG_NOT_NEGATIVE, source_size);
    for (unsigned axis = 0; axis < 2; axis++) cell->shift[axis] = trim[axis] - pivot[axis] * source_size[axis];
}

static void read_cells(reading *it) {
    ag_loader *loader = it->loader;
    const cJSON *rects = it->fields.values[AG_SHEET_RECTS];
    for (unsigned key = AG_SHEET_GRID; key < AG_SHEET_RECTS; key++)
        if (!ag_check_either(loader, rects, it->fields.values[key])) break;
    if (!rects->child) ag_complain(loader, AG_CODE_OUT_OF_RANGE, rects, "'rects' needs at least one frame");
    it->layout = (ag_layout){{loader->cells.count, ag_json_count(rects)}, .extent = {it->size[0], it->size[1]}};
    it->counts[0] = it->layout.cells.count;
    it->counts[1] = 1;
    ag_cell *cell = AG_APPEND(loader->memory, &loader->cells, ag_cell, it->layout.cells.count);
    AG_EACH (loader, item, rects) read_cell(it, item, cell++);
}

static void read_layout(reading *it) {
    const ag_fields *fields = &it->fields;
    const cJSON *const *values = fields->values;
    const bool has_gaps = values[AG_SHEET_MARGIN] || values[AG_SHEET_SPACING];
    const bool is_cut = ag_is_given(fields, AG_SHEET_GRID) || ag_is_given(fields, AG_SHEET_FRAME_SIZE) ||
                        ag_is_given(fields, AG_SHEET_RECTS);
    const bool needs_size = has_gaps || values[AG_SHEET_FRAME_SIZE] || values[AG_SHEET_RECTS];
    const bool has_size = read_pair(it, values[AG_SHEET_SIZE], AG_COUNT_OF_SOME, it->size);
    read_pair(it, values[AG_SHEET_PIVOT], AG_ANY_NUMBER, it->pivot);
    if (needs_size && !ag_is_given(fields, AG_SHEET_SIZE))
        ag_report_missing(it->loader->reporter, fields->object, &ag_sheet_keys, AG_SHEET_SIZE);
    if (needs_size && !has_size) return;
    if (values[AG_SHEET_RECTS])
        read_cells(it);
    else if (values[AG_SHEET_GRID] || values[AG_SHEET_FRAME_SIZE])
        read_grid(it);
    else if (has_gaps && !is_cut)
        ag_report_missing(it->loader->reporter, fields->object, &ag_sheet_keys, AG_SHEET_FRAME_SIZE);
}

static void load_sheet(ag_loader *loader, const cJSON *member) {
    const uint32_t place = ag_json_key_offset(member), id = loader->sheets.count, errors = loader->reporter->errors;
    if (!ag_within_limit(loader, place, id + 1, AG_MAX_SHEETS, "sheets") ||
        !ag_check_name(loader, place, member->string))
        return;
    reading it = {.loader = loader, .pivot = {0.5, 0.5}};
    ag_read_fields(loader->reporter, member, &ag_sheet_keys, &it.fields);
    read_layout(&it);
    ag_layout *layout = AG_APPEND(loader->memory, &loader->layouts, ag_layout, 1);
    ag_sheet_def *sheet = layout ? ag_add_sheets(loader, 1) : NULL;
    if (!sheet) return;
    *layout = it.layout;
    const cJSON *image = it.fields.values[AG_SHEET_IMAGE];
    *sheet = (ag_sheet_def){.width = (uint32_t)it.size[0],
                            .height = (uint32_t)it.size[1],
                            .metadata = ag_read_metadata(loader, &it.fields, place)};
    if (image && ag_check_path(loader, image)) sheet->image = ag_store_text(loader, image->valuestring);
    if (loader->reporter->errors == errors)
        sheet->frame_count = (uint32_t)ag_min(it.counts[0] * it.counts[1], UINT32_MAX);
    sheet->metadata.name = ag_names_add(loader->memory, &loader->names, AG_SPACE_SHEETS, member->string, id);
}

void ag_load_sheets(ag_loader *loader, const cJSON *sheets) {
    AG_EACH (loader, member, sheets) load_sheet(loader, member);
}

uint32_t ag_use_sheet(ag_loader *loader, const cJSON *name) {
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_SHEETS, name->valuestring);
    if (id != AG_NONE || loader->sheets_broken || !ag_is_first_blame(loader, AG_SPACE_SHEETS, name->valuestring))
        return id;
    ag_suggestion suggestion = {.wanted = name->valuestring};
    ag_suggest_names(loader, &loader->names, AG_SPACE_SHEETS, "", &suggestion);
    ag_complain(loader, AG_CODE_UNKNOWN_SHEET, name, "there is no sheet '%s'%s", name->valuestring, suggestion.text);
    return AG_NONE;
}

static ag_cell cell_of(const ag_loader *loader, const ag_layout *layout, uint32_t index) {
    if (layout->cells.count) return AG_ITEMS(loader->cells, ag_cell)[layout->cells.first + index];
    const uint32_t column = index % layout->columns, row = index / layout->columns;
    ag_cell cell = layout->first;
    cell.corner[0] += column * layout->pitch[0];
    cell.corner[1] += row * layout->pitch[1];
    return cell;
}

ag_sprite ag_cut_picture(const ag_loader *loader, ag_frame frame) {
    ag_sprite it = {.frame = (uint32_t)frame.number, .sheet = frame.sheet, .opacity = 1};
    const ag_sheet_def *sheet = frame.sheet == AG_NONE ? NULL : &ag_loaded_sheets(loader)[frame.sheet];
    if (!sheet || !sheet->frame_count) return it;
    const ag_layout *layout = &AG_ITEMS(loader->layouts, ag_layout)[frame.sheet];
    const ag_cell cell = cell_of(loader, layout, it.frame % sheet->frame_count);
    const double x = cell.corner[0], y = cell.corner[1], width = layout->extent[0], height = layout->extent[1];
    it.uv = (ag_uv){(float)(x / width), (float)(y / height), (float)((x + cell.size[0]) / width),
                    (float)((y + cell.size[1]) / height)};
    if (!sheet->width) return it;
    it.source = (ag_rect){(float)x, (float)y, (float)cell.size[0], (float)cell.size[1]};
    it.target = (ag_rect){(float)cell.shift[0], (float)cell.shift[1], (float)cell.size[cell.rotated],
                          (float)cell.size[!cell.rotated]};
    it.rotated = cell.rotated;
    return it;
}
