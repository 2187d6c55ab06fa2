/* Reads the `frames` of an atlas, which may be a list or an object. */
#include "atlas/reader.h"

#include <string.h>

/* Aseprite's inner padding makes `frame` larger than `spriteSourceSize`. It is drawn, so the source grows by it. */
static void read_geometry(ag_atlas_frame *frame, const cJSON *item) {
    ag_atlas_file *file = frame->at.file;
    double rect[4] = {0}, pivot[2] = {0.5, 0.5};
    ag_read_letters(file, item, "frame", "xywh", AG_COUNTING, rect);
    double kept[4] = {0, 0, rect[2], rect[3]};
    ag_read_letters(file, item, "spriteSourceSize", "xywh", AG_ANY_NUMBER, kept);
    double whole[2] = {kept[2], kept[3]};
    ag_read_letters(file, item, "sourceSize", "wh", AG_NOT_NEGATIVE, whole);
    if (!ag_read_letters(file, item, "pivot", "xy", AG_ANY_NUMBER, pivot))
        ag_read_letters(file, item, "anchor", "xy", AG_ANY_NUMBER, pivot);
    frame->rotated = cJSON_IsTrue(ag_typed_member(file, item, "rotated", AG_JSON_BOOL));
    const double excess = rect[2] - kept[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        frame->corner[axis] = rect[axis];
        frame->size[axis] = rect[2 + (axis ^ frame->rotated)];
        frame->padding[axis] = excess > 0 && excess == rect[3] - kept[3] ? excess / 2 : 0;
        frame->source_size[axis] = whole[axis] + 2 * frame->padding[axis];
        frame->trim[axis] = kept[axis];
        frame->pivot[axis] = pivot[axis] * frame->source_size[axis];
    }
}

static void read_frame(ag_atlas_frame *frame, const cJSON *item) {
    ag_atlas_file *file = frame->at.file;
    if (!ag_member_of(item, "frame") || cJSON_IsNull(ag_member_of(item, "frame")))
        ag_diagnose(file->reporter, AG_CODE_MISSING_KEY, frame->at.offset,
                    "a frame needs 'frame': its x, y, w and h on the image");
    read_geometry(frame, item);
    const cJSON *name = ag_typed_member(file, item, "filename", AG_JSON_TEXT),
                *duration = ag_member_of(item, "duration");
    frame->name = item->string ? item->string : name ? name->valuestring : "";
    if (!duration || !ag_check_number(file->reporter, duration, AG_POSITIVE, "a frame's 'duration' in milliseconds"))
        return;
    if (duration->valuedouble > INT32_MAX)
        ag_diagnose(file->reporter, AG_CODE_OUT_OF_RANGE, ag_json_offset(duration), "this is too long for a frame");
    frame->seconds = duration->valuedouble / 1000;
}

static bool has_sorted_keys(const cJSON *object) {
    if (!cJSON_IsObject(object)) return false;
    for (const cJSON *member = object->child; member && member->next; member = member->next)
        if (strcmp(member->string, member->next->string) > 0) return false;
    return true;
}

bool ag_read_atlas_frames(ag_atlas *atlas, ag_atlas_page *page, const cJSON *frames) {
    ag_atlas_file *file = page->at.file;
    const uint32_t count = ag_json_count(frames);
    if (!count) return ag_atlas_refuse(atlas, AG_CODE_OUT_OF_RANGE, ag_place_in(file, frames), "there are no frames");
    if (!ag_atlas_spend(atlas, ag_place_in(file, frames), count)) return false;
    ag_atlas_frame *all = AG_ATLAS_NEW(atlas, ag_atlas_frame, count);
    ag_atlas_frame **listed = all ? AG_APPEND(atlas->memory, &page->frames, ag_atlas_frame *, count) : NULL;
    if (!listed) return false;
    /* No exporter writes a frame's own keys in alphabetical order. */
    page->is_sorted = cJSON_IsObject(frames) && count > 1 && has_sorted_keys(frames->child);
    for (const cJSON *item = frames->child; item && !ag_reporter_stopped(file->reporter); item = item->next) {
        const uint32_t number = page->exported++;
        listed[number] = &all[number];
        all[number] = (ag_atlas_frame){
            .item = item, .at = ag_place_in(file, item), .page = atlas->pages.count - 1, .number = number};
        if (ag_check_type(file->reporter, item, AG_JSON_OBJECT, "a frame")) read_frame(&all[number], item);
    }
    return !file->reporter->errors && !atlas->memory->failed;
}
