/* Reads the `frames` of an atlas, which may be a list or an object. */
#include "atlas.h"

#include <math.h>
#include <string.h>

/* Smaller numbers count as 0, and those above INT32_MAX are errors, so that no sum or ratio leaves a float's range. */
#define SMALLEST_NUMBER 1e-20

const cJSON *typed_member(import_source *source, const cJSON *object, const char *key, int types) {
    const cJSON *member = member_of(object, key);
    if (!member || cJSON_IsNull(member)) return NULL;
    return ag_check_type(&source->reporter, member, types, key) ? member : NULL;
}

bool read_letters(import_source *source, const cJSON *owner, const char *key, const char *letters, ag_range range,
                  double *numbers) {
    const cJSON *object = typed_member(source, owner, key, AG_JSON_OBJECT);
    for (; object && *letters; letters++) {
        const char letter[] = {*letters, '\0'}, quoted[] = {'\'', *letters, '\'', '\0'};
        const cJSON *member = member_of(object, letter);
        if (!member)
            return refuse(AG_CODE_MISSING_KEY, (place){source, ag_json_offset(object)}, "'%s' needs %s", key, quoted);
        if (!ag_check_number(&source->reporter, member, range, quoted)) return false;
        const double size = fabs(member->valuedouble);
        if (size > INT32_MAX)
            return refuse(AG_CODE_OUT_OF_RANGE, (place){source, ag_json_offset(member)}, "%s is too large for an image",
                          quoted);
        *numbers++ = size < SMALLEST_NUMBER ? 0 : member->valuedouble;
    }
    return object != NULL;
}

void keep_unknown(import_source *source, const cJSON *object, const char *known, cJSON *meta) {
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        if (ag_is_listed(member->string, known)) continue;
        warn_lost(place_of(source, member), member->string, "a graph has no key for '%s', so it is kept in 'meta'",
                  member->string);
        put(meta, member->string, new_copy(source->job, member));
    }
}

text_span without_extension(text_span name) {
    const char *extensions = "png|jpg|jpeg|gif|bmp|tga|webp|psd|svg|tif|tiff|swf|ase|aseprite";
    const char *point = strrchr(name.start, '.');
    if (point && span_is_listed((text_span){point + 1, name.end}, extensions)) name.end = point;
    return name;
}

const char *default_name(const import_source *source) {
    return span_copy(source->job, without_extension(span_of(stem_of(source->job, source->path))));
}

/* Aseprite's inner padding makes `frame` larger than `spriteSourceSize`. It is drawn, so the source grows by it. */
static void read_geometry(atlas_frame *frame, const cJSON *item) {
    import_source *source = frame->at.source;
    double rect[4] = {0};
    read_letters(source, item, "frame", "xywh", AG_COUNTING, rect);
    double kept[4] = {0, 0, rect[2], rect[3]};
    read_letters(source, item, "spriteSourceSize", "xywh", AG_ANY_NUMBER, kept);
    double whole[2] = {kept[2], kept[3]};
    read_letters(source, item, "sourceSize", "wh", AG_NOT_NEGATIVE, whole);
    frame->rotated = cJSON_IsTrue(typed_member(source, item, "rotated", AG_JSON_BOOL));
    const double excess = rect[2] - kept[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        frame->corner[axis] = rect[axis];
        frame->size[axis] = rect[2 + (axis ^ frame->rotated)];
        frame->padding[axis] = excess > 0 && excess == rect[3] - kept[3] ? excess / 2 : 0;
        frame->source_size[axis] = whole[axis] + 2 * frame->padding[axis];
        frame->trim[axis] = kept[axis];
        frame->pivot[axis] = DEFAULT_PIVOT;
    }
    if (!read_letters(source, item, "pivot", "xy", AG_ANY_NUMBER, frame->pivot))
        read_letters(source, item, "anchor", "xy", AG_ANY_NUMBER, frame->pivot);
}

static void read_frame(atlas_frame *frame, const cJSON *item) {
    import_source *source = frame->at.source;
    if (!member_of(item, "frame") || cJSON_IsNull(member_of(item, "frame")))
        refuse(AG_CODE_MISSING_KEY, frame->at, "a frame needs 'frame': its x, y, w and h on the image");
    read_geometry(frame, item);
    const cJSON *name = typed_member(source, item, "filename", AG_JSON_TEXT), *duration = member_of(item, "duration");
    frame->name = item->string ? item->string : name ? name->valuestring : "";
    if (duration && ag_check_number(&source->reporter, duration, AG_POSITIVE, "a frame's 'duration' in milliseconds"))
        frame->seconds = duration->valuedouble / 1000;
}

static bool has_sorted_keys(const cJSON *object) {
    if (!cJSON_IsObject(object)) return false;
    for (const cJSON *member = object->child; member && member->next; member = member->next)
        if (strcmp(member->string, member->next->string) > 0) return false;
    return true;
}

bool read_frames(import_job *job, atlas_page *page, const cJSON *frames) {
    const char *known = "filename|frame|rotated|trimmed|spriteSourceSize|sourceSize|duration|pivot|anchor";
    import_source *source = page->source;
    if (!frames->child) return refuse(AG_CODE_OUT_OF_RANGE, place_of(source, frames), "there are no frames");
    page->frames = JOB_NEW(job, atlas_frame, ag_json_count(frames) + 1);
    /* No exporter writes a frame's own keys in alphabetical order. */
    page->is_sorted = cJSON_IsObject(frames) && frames->child->next && has_sorted_keys(frames->child);
    cJSON *extras = new_object(job);
    for (const cJSON *item = frames->child; item && !ag_reporter_stopped(&source->reporter); item = item->next) {
        if (!ag_check_type(&source->reporter, item, AG_JSON_OBJECT, "a frame")) continue;
        atlas_frame *frame = &page->frames[page->count];
        *frame = (atlas_frame){.at = place_of(source, item), .on_sheet = {page->sheet, page->count++}};
        read_frame(frame, item);
        cJSON *extra = new_object(job);
        keep_unknown(source, item, known, extra);
        if (extra->child) put(extras, job_printf(job, "%u", (unsigned)frame->on_sheet.number), extra);
    }
    put_if_filled(page->meta, "frames", extras);
    return !source->reporter.errors;
}
