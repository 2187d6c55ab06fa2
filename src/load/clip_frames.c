/* Expands a sprite clip's `frames`, or a tag, into a list of frames. */
#include "load/flipbooks.h"

bool ag_within_frame_limit(ag_loader *loader, uint32_t place, uint64_t count) {
    return ag_within_limit(loader, place, count, AG_MAX_SPRITE_FRAMES,
                           "frames in all sprite clips, counting each facing's and each equipment's");
}

/* Returns 0 unless the frame is an atlas's. */
static double seconds_of(const ag_loader *loader, uint32_t sheet, int64_t number) {
    const ag_sheet_layout *layout = sheet == AG_NONE ? NULL : ag_layout_of(loader, sheet);
    if (!layout || !layout->atlas) return 0;
    const double own = ag_frame_at(layout->page, (uint32_t)number % layout->page->frames.count)->seconds;
    return own > 0 ? own : layout->frame_seconds;
}

static bool add_frames(ag_loader *loader, const cJSON *at, ag_clip_frame first, int64_t step, uint32_t length,
                       ag_array *frames) {
    if (!ag_within_frame_limit(loader, ag_json_offset(at), (uint64_t)frames->count + length)) return false;
    const int64_t last = first.number + step * (length - 1);
    if (last < 0 || last > INT32_MAX) {
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, at,
                       "this range ends at frame %s, and frames are from 0 to 2147483647",
                       ag_format_double((double)last).text);
        return false;
    }
    ag_clip_frame *added = AG_APPEND(loader->memory, frames, ag_clip_frame, length);
    for (uint32_t i = 0; added && i < length; i++) {
        const int64_t number = first.number + step * i;
        added[i] = (ag_clip_frame){.number = number,
                                   .sheet = first.sheet,
                                   .place = ag_json_offset(at),
                                   .seconds = seconds_of(loader, first.sheet, number)};
    }
    return added != NULL;
}

/* How many frames `length: '*'` stands for: up to the sheet's last, or going backwards down to its first. Returns 0
 * after an error. */
static uint32_t length_to_end(ag_loader *loader, const cJSON *at, ag_clip_frame first, int64_t step) {
    const ag_sheet_layout *layout = first.sheet == AG_NONE ? NULL : ag_layout_of(loader, first.sheet);
    if (layout ? layout->is_broken : loader->reporter->errors > 0) return 0;
    const uint32_t count = !layout         ? 0
                           : layout->atlas ? layout->page->exported
                                           : ag_loaded_sheets(loader)[first.sheet].frame_count;
    if (!count)
        ag_diagnose_at(
            loader, AG_CODE_OUT_OF_RANGE, at,
            "'*' runs to the sheet's last frame, so it needs a 'sheet' with 'atlas', 'grid', 'frameSize' or 'rects'");
    else if (first.number >= count)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, at, "this range starts after the sheet's last frame, which is %u",
                       (unsigned)count - 1);
    else if (!step)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, at, "with a 'step' of 0, '*' would never end");
    else
        return (uint32_t)(step < 0 ? first.number / -step : (count - 1 - first.number) / step) + 1;
    return 0;
}

static bool read_frame_or_range(ag_loader *loader, const cJSON *item, uint32_t sheet, ag_array *frames) {
    if (!ag_check_value(loader->reporter, item, &ag_frame_form, "a frame")) return false;
    if (cJSON_IsNumber(item))
        return add_frames(loader, item, (ag_clip_frame){.number = (int64_t)item->valuedouble, .sheet = sheet}, 0, 1,
                          frames);
    const uint32_t errors = loader->reporter->errors;
    ag_fields fields;
    ag_read_fields(loader->reporter, item, &ag_range_keys, &fields);
    const cJSON *const *values = fields.values;
    if (values[AG_RANGE_SHEET]) sheet = ag_use_sheet(loader, values[AG_RANGE_SHEET]);
    if (loader->reporter->errors > errors || !values[AG_RANGE_LENGTH]) return false;
    const ag_clip_frame first = {.number = (int64_t)ag_number_or(values[AG_RANGE_START], 0), .sheet = sheet};
    const int64_t step = (int64_t)ag_number_or(values[AG_RANGE_STEP], 1);
    const cJSON *given = values[AG_RANGE_LENGTH];
    const uint32_t length =
        cJSON_IsNumber(given) ? (uint32_t)given->valuedouble : length_to_end(loader, given, first, step);
    return length && add_frames(loader, item, first, step, length, frames);
}

bool ag_read_frames(ag_loader *loader, const cJSON *value, uint32_t sheet, ag_array *frames) {
    bool good = !cJSON_IsArray(value) || value->child;
    if (!good) ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, value, "'frames' needs at least one frame");
    for (const cJSON *item = ag_first_of(value); item && !ag_stopped(loader); item = ag_next_of(value, item))
        good &= read_frame_or_range(loader, item, sheet, frames);
    return good && !ag_stopped(loader);
}

bool ag_add_tag_frames(ag_loader *loader, ag_sheet_tag found, uint32_t place, ag_array *frames) {
    const ag_atlas_tag *tag = found.tag;
    if (!tag || !ag_within_frame_limit(loader, place, tag->length)) return false;
    ag_clip_frame *added = AG_APPEND(loader->memory, frames, ag_clip_frame, tag->length);
    for (uint32_t i = 0; added && i < tag->length; i++) {
        const ag_atlas_frame *frame = ag_tag_frame(tag, i, found.layer);
        const double seconds = frame->seconds > 0 ? frame->seconds : ag_layout_of(loader, found.sheet)->frame_seconds;
        added[i] = (ag_clip_frame){frame->number, found.sheet + frame->page,     place,
                                   tag,           tag->positions[tag->order[i]], seconds};
    }
    return added != NULL;
}
