/* The `frames` of a sprite clip, or of one of its facings. */
#include "load/sprites.h"

bool ag_within_picture_limit(ag_loader *loader, const cJSON *at, uint64_t count) {
    return ag_within_limit(loader, ag_json_offset(at), count > AG_MAX_SPRITE_FRAMES ? SIZE_MAX : (size_t)count,
                           AG_MAX_SPRITE_FRAMES, "frames in all sprite clips, counting each facing's");
}

static bool add_frames(ag_loader *loader, const cJSON *at, ag_frame first, int64_t step, uint32_t length,
                       ag_array *frames) {
    if (!ag_within_picture_limit(loader, at, (uint64_t)frames->count + length)) return false;
    const int64_t last = first.number + step * (length - 1);
    if (last < 0 || last > INT32_MAX) {
        ag_complain(loader, AG_CODE_OUT_OF_RANGE, at,
                    "this range ends at frame %s, and frames are from 0 to 2147483647",
                    ag_format_double((double)last).text);
        return false;
    }
    ag_frame *added = AG_APPEND(loader->memory, frames, ag_frame, length);
    for (uint32_t i = 0; added && i < length; i++)
        added[i] = (ag_frame){first.number + step * i, first.sheet, ag_json_offset(at)};
    return added != NULL;
}

static bool read_item(ag_loader *loader, const cJSON *item, uint32_t sheet, ag_array *frames) {
    if (!ag_check_value(loader->reporter, item, &ag_frame_form, "a frame")) return false;
    if (cJSON_IsNumber(item))
        return add_frames(loader, item, (ag_frame){.number = (int64_t)item->valuedouble, .sheet = sheet}, 0, 1, frames);
    const uint32_t errors = loader->reporter->errors;
    ag_fields fields;
    ag_read_fields(loader->reporter, item, &ag_range_keys, &fields);
    const cJSON *const *values = fields.values;
    if (values[AG_RANGE_SHEET]) sheet = ag_use_sheet(loader, values[AG_RANGE_SHEET]);
    if (loader->reporter->errors > errors || !values[AG_RANGE_LENGTH]) return false;
    const ag_frame first = {.number = (int64_t)ag_number_or(values[AG_RANGE_START], 0), .sheet = sheet};
    return add_frames(loader, item, first, (int64_t)ag_number_or(values[AG_RANGE_STEP], 1),
                      (uint32_t)values[AG_RANGE_LENGTH]->valuedouble, frames);
}

bool ag_read_frames(ag_loader *loader, const cJSON *value, uint32_t sheet, ag_array *frames) {
    bool good = !cJSON_IsArray(value) || value->child;
    if (!good) ag_complain(loader, AG_CODE_OUT_OF_RANGE, value, "'frames' needs at least one frame");
    for (const cJSON *item = ag_first_of(value); item && !ag_stopped(loader); item = ag_next_of(value, item))
        good &= read_item(loader, item, sheet, frames);
    return good && !ag_stopped(loader);
}
