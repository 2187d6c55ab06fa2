/* Reads a sprite clip, whose frames come from its `frames` or from a tag of an atlas. */
#include "load/flipbooks.h"
#include "load/clips.h"
#include "load/units.h"

#include <string.h>

/* A tag may itself have "{}" in its name. */
static bool has_gap(const ag_fields *fields) {
    const cJSON *tag = fields->values[AG_CLIP_TAG], *facing;
    if (!tag || !strstr(tag->valuestring, AG_GAP)) return false;
    cJSON_ArrayForEach (facing, fields->values[AG_CLIP_FACINGS])
        if (cJSON_IsString(facing)) return true;
    return false;
}

static bool read_tag(ag_flipbook_reader *reader, const char *name) {
    ag_loader *loader = reader->loader;
    const cJSON *tag = reader->fields->values[AG_CLIP_TAG];
    if (tag) name = tag->valuestring;
    const bool is_known = reader->sheet == AG_NONE ? ag_is_sheet_tag(loader, name)
                                                   : ag_find_sheet_tag(loader, reader->sheet, name).tag != NULL;
    if (tag && !is_known && strstr(name, AG_GAP))
        return ag_diagnose_at(loader, AG_CODE_MISSING_KEY, tag,
                              "the gap in this 'tag' needs texts in 'facings' to fill it, as in ['E', 'N', 'W', 'S']");
    const ag_sheet_tag found = ag_use_sheet_tag(loader, reader->sheet, name, reader->place);
    if (found.tag) reader->sheet = found.sheet;
    return ag_add_tag_frames(loader, found, reader->place, &reader->frames);
}

/* Returns whether the reader has its frames, or will get them from its facings. */
static bool read_source(ag_flipbook_reader *reader, const char *name) {
    const cJSON *const *values = reader->fields->values, *frames = values[AG_CLIP_FRAMES], *tag = values[AG_CLIP_TAG];
    if (frames || tag) reader->place = ag_json_offset(frames ? frames : tag);
    if (values[AG_CLIP_SHEET]) reader->sheet = ag_use_sheet(reader->loader, values[AG_CLIP_SHEET]);
    if (!ag_check_either(reader->loader, frames, tag)) return false;
    if (frames) return ag_read_frames(reader->loader, frames, reader->sheet, &reader->frames);
    if (ag_is_given(reader->fields, AG_CLIP_SHEET) && reader->sheet == AG_NONE) return false;
    reader->has_gap = has_gap(reader->fields);
    return reader->has_gap || read_tag(reader, name);
}

static void read_duration(ag_flipbook_reader *reader, ag_declared_clip *into) {
    const cJSON *const *values = reader->fields->values, *each = values[AG_CLIP_FRAME_DURATION];
    ag_facing_def first = {0};
    const double seconds = ag_time_frames(reader, &reader->frames, &first);
    reader->flipbook->frames = first.frames;
    reader->flipbook->steps = first.steps;
    reader->flipbook->starts = first.starts;
    if (!ag_check_either(reader->loader, each, values[AG_CLIP_DURATION]) || into->has_duration || seconds < 0) return;
    into->clip.duration = seconds;
    into->has_duration = true;
    ag_check_measure(reader->loader, each ? each : reader->fields->object, seconds,
                     "the seconds of all frames together");
}

/* What the clip does not say, its tag does. */
static void take_from_tag(const ag_flipbook_reader *reader, const ag_atlas_tag *tag, ag_clip_def *clip) {
    if (!ag_is_given(reader->fields, AG_CLIP_LOOP)) clip->loop = !tag->plays_once;
    if (!clip->metadata.meta) clip->metadata.meta = ag_store_json(reader->loader, tag->user_data);
}

static void read_flipbook(ag_flipbook_reader *reader, const char *name, ag_declared_clip *into) {
    const cJSON *const *values = reader->fields->values;
    if (!read_source(reader, name)) return;
    *reader->flipbook = (ag_flipbook){.limits = AG_NONE,
                                      .uneven_facings = AG_NONE,
                                      .fade_in = (float)ag_number_or(values[AG_CLIP_FADE_IN], 0),
                                      .fade_out = (float)ag_number_or(values[AG_CLIP_FADE_OUT], 0)};
    reader->flipbook->needs_playback = reader->flipbook->fade_in > 0 || reader->flipbook->fade_out > 0;
    double offset[2] = {0};
    ag_read_numbers(reader->loader->reporter, values[AG_CLIP_OFFSET], AG_ANY_NUMBER, offset, 2);
    reader->placement = (ag_placement){.offset = {(float)offset[0], (float)offset[1]},
                                       .flip_x = cJSON_IsTrue(values[AG_CLIP_FLIP_X]),
                                       .flip_y = cJSON_IsTrue(values[AG_CLIP_FLIP_Y])};
    const bool has_facings = ag_list_facings(reader);
    ag_read_direction(reader);
    if (!reader->frames.count) return;
    read_duration(reader, into);
    ag_check_flipbook_units(reader->loader, reader->fields, reader->flipbook->steps);
    if (has_facings) ag_make_facings(reader);
    const ag_atlas_tag *tag = AG_ITEMS(reader->frames, ag_clip_frame)->tag;
    if (tag) take_from_tag(reader, tag, &into->clip);
}

/* Only an accepted key counts. A misspelt one has had its error, and may not have been meant for a sprite at all. */
static void report_no_frames(ag_loader *loader, const ag_fields *fields) {
    for (unsigned key = AG_CLIP_FRAMES; key < ag_clip_keys.count; key++) {
        if (!fields->values[key]) continue;
        ag_diagnose_at(loader, AG_CODE_MISSING_KEY, fields->object,
                       "a clip with '%s' is a sprite clip, and needs 'frames'", fields->values[key]->string);
        return;
    }
}

/* Whether a clip without `frames` or `tag` stands for the tag of its own name. If there is no such tag, that is the
 * likely mistake in a clip that has nothing else to go by. */
static bool means_own_tag(const ag_loader *loader, const char *name, const ag_fields *fields) {
    if (!loader->has_atlas || ag_is_given(fields, AG_CLIP_ANIMATION)) return false;
    if (ag_has_sprite_keys(fields) || ag_is_sheet_tag(loader, name)) return true;
    return !ag_is_given(fields, AG_CLIP_DURATION) && !loader->header.model && !loader->model &&
           ag_names_find(&loader->own_names, AG_SPACE_DETAILS, name) == AG_NONE;
}

void ag_read_flipbook(ag_loader *loader, const char *name, ag_fields *fields, ag_declared_clip *into) {
    const bool has_source = ag_is_given(fields, AG_CLIP_FRAMES) || ag_is_given(fields, AG_CLIP_TAG);
    const bool plays_own_tag = !has_source && means_own_tag(loader, name, fields);
    if (plays_own_tag) fields->given |= 1U << AG_CLIP_TAG;
    if (!ag_has_sprite_keys(fields)) return;
    ag_flipbook_reader reader = {loader, fields, &into->clip.flipbook, AG_NONE, .place = into->clip.metadata.place};
    if (fields->values[AG_CLIP_FRAMES] || fields->values[AG_CLIP_TAG] || plays_own_tag)
        read_flipbook(&reader, name, into);
    else if (!has_source)
        report_no_frames(loader, fields);
    ag_free_flipbook_reader(&reader);
    into->has_duration |= ag_is_given(fields, AG_CLIP_FRAME_DURATION) || !into->clip.flipbook.frames;
}
