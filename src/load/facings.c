/* Makes the sprites of each facing of a sprite clip. */
#include "base/maths.h"
#include "load/flipbooks.h"
#include "load/variables.h"

#include <string.h>

/* ---- One facing ---- */

void ag_place_sprite(ag_sprite *sprite, const ag_placement *placement) {
    if (placement->flip_x) ag_flip(&sprite->flip_x, &sprite->target.x, sprite->target.width);
    if (placement->flip_y) ag_flip(&sprite->flip_y, &sprite->target.y, sprite->target.height);
    sprite->target.x += placement->offset[0];
    sprite->target.y += placement->offset[1];
    if (placement->is_mirror) ag_flip(&sprite->flip_x, &sprite->target.x, sprite->target.width);
}

static void check_on_sheet(ag_flipbook_reader *reader, ag_clip_frame frame, uint32_t facing) {
    const ag_sheet_def *sheet = frame.sheet == AG_NONE ? NULL : &ag_loaded_sheets(reader->loader)[frame.sheet];
    if (reader->warned || !sheet || !sheet->frame_count || frame.number < sheet->frame_count) return;
    reader->warned = true;
    ag_diagnose(reader->loader->reporter, AG_CODE_PAST_SHEET, frame.place,
                "%sframe %u is past the sheet '%s', whose last is %u, so it wraps round to %u",
                facing ? "a facing's " : "", (unsigned)frame.number,
                ag_loaded_text(reader->loader, sheet->metadata.name), (unsigned)sheet->frame_count - 1,
                (unsigned)(frame.number % sheet->frame_count));
    ag_relate(reader->loader->reporter, sheet->metadata.place, "this is the sheet");
}

/* What a facing shows. */
typedef struct facing_source {
    const ag_array *frames; /* of ag_clip_frame */
    uint32_t strides;       /* by which their numbers are moved on */
    bool is_mirror;
} facing_source;

/* Returns false after an error. */
static bool move_by_strides(ag_flipbook_reader *reader, uint32_t facing, uint32_t strides, ag_clip_frame *frame) {
    const cJSON *const *values = reader->fields->values;
    if (!strides || !values[AG_CLIP_FACINGS]) return true;
    frame->number += (int64_t)ag_number_or(values[AG_CLIP_STRIDE], reader->flipbook->frames) * strides;
    frame->tag = NULL;
    if (frame->number >= 0 && frame->number <= INT32_MAX) return true;
    return ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE,
                          values[values[AG_CLIP_STRIDE] ? AG_CLIP_STRIDE : AG_CLIP_FACINGS],
                          "facing %u would show frame %s, and frames are from 0 to 2147483647", (unsigned)facing,
                          ag_format_double((double)frame->number).text);
}

/* Adds a facing's sprites to the graph. Returns false after an error. */
static bool add_facing(ag_flipbook_reader *reader, uint32_t facing, facing_source source) {
    ag_loader *loader = reader->loader;
    const cJSON *at = reader->fields->values[AG_CLIP_FACINGS];
    const uint32_t count = source.frames->count;
    if (!ag_within_frame_limit(loader, at ? ag_json_offset(at) : reader->place,
                               (uint64_t)loader->sprite_frames.count + count))
        return false;
    ag_sprite *sprites = ag_add_sprite_frames(loader, count);
    ag_placement placement = reader->placement;
    placement.is_mirror = source.is_mirror;
    for (uint32_t i = 0; sprites && i < count; i++) {
        ag_clip_frame frame = AG_ITEMS(*source.frames, ag_clip_frame)[i];
        if (!move_by_strides(reader, facing, source.strides, &frame)) return false;
        check_on_sheet(reader, frame, source.strides);
        if (loader->has_equipment)
            AG_PUSH(loader->memory, &loader->frame_origins, (ag_frame_origin){frame.tag, frame.position, placement});
        sprites[i] = ag_cut_sprite(loader, frame.sheet, (uint32_t)frame.number, NULL);
        ag_place_sprite(&sprites[i], &placement);
        sprites[i].index = i;
        sprites[i].facing = facing;
    }
    return sprites != NULL;
}

/* ---- A list of facings ---- */

typedef struct listed_facing {
    const cJSON *text, *frames, *mirror; /* at most one of them */
    uint32_t strides;                    /* of an item that has none */
    ag_array own_frames;                 /* of ag_clip_frame */
} listed_facing;

static void read_item(const ag_flipbook_reader *reader, const cJSON *item, listed_facing *facing) {
    ag_loader *loader = reader->loader;
    if (!ag_check_value(loader->reporter, item, &ag_facing_form, "a facing")) return;
    ag_fields fields = {0};
    if (cJSON_IsObject(item)) ag_read_fields(loader->reporter, item, &ag_facing_keys, &fields);
    *facing = (listed_facing){.text = cJSON_IsString(item) ? item : NULL,
                              .frames = fields.values[AG_FACING_FRAMES],
                              .mirror = fields.values[AG_FACING_MIRROR]};
    if (!ag_check_either(loader, facing->frames, facing->mirror)) facing->frames = NULL;
    if (facing->text && !reader->has_gap)
        ag_diagnose_at(loader, AG_CODE_WRONG_TYPE, item,
                       "a text in 'facings' fills the gap in the clip's 'tag', so that needs one, as in 'walk_{}'");
    if (reader->has_gap && !facing->text && !ag_is_given(&fields, AG_FACING_MIRROR))
        ag_diagnose_at(loader, AG_CODE_WRONG_TYPE, item,
                       "the clip's 'tag' has a gap, so each facing must be a text that fills it, or a 'mirror'");
}

static void read_own_frames(const ag_flipbook_reader *reader, listed_facing *facing) {
    if (!ag_read_frames(reader->loader, facing->frames, reader->sheet, &facing->own_frames) ||
        facing->own_frames.count == reader->frames.count)
        return;
    ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, facing->frames,
                   "a facing needs as many frames as its clip, which is %u, not %u", (unsigned)reader->frames.count,
                   (unsigned)facing->own_frames.count);
}

static void read_tag_frames(const ag_flipbook_reader *reader, listed_facing *facing) {
    ag_loader *loader = reader->loader;
    const char *pattern = reader->fields->values[AG_CLIP_TAG]->valuestring;
    ag_text name = {loader->memory, {0}};
    for (const char *gap; (gap = strstr(pattern, AG_GAP)) && name.bytes.count <= AG_MAX_NAME_BYTES;
         pattern = gap + strlen(AG_GAP)) {
        ag_text_append(&name, pattern, (size_t)(gap - pattern));
        ag_text_add(&name, facing->text->valuestring);
    }
    ag_text_add(&name, pattern);
    const uint32_t place = ag_json_offset(facing->text);
    if (ag_check_name(loader, place, ag_text_string(&name)))
        ag_add_tag_frames(loader, ag_use_sheet_tag(loader, reader->sheet, ag_text_string(&name), place), place,
                          &facing->own_frames);
    ag_text_free(&name);
}

static void check_mirror(const ag_flipbook_reader *reader, const cJSON *mirror) {
    const uint32_t original = (uint32_t)mirror->valuedouble, count = reader->listed.count;
    if (original >= count || AG_ITEMS(reader->listed, listed_facing)[original].mirror)
        ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, mirror,
                       "'mirror' must be a facing from 0 to %u that is no mirror itself", (unsigned)count - 1);
}

/* Fills the reader's `listed`, and returns whether all of them are good. */
static bool read_list(ag_flipbook_reader *reader, const cJSON *list) {
    ag_loader *loader = reader->loader;
    const uint32_t errors = loader->reporter->errors;
    listed_facing *all = AG_APPEND(loader->memory, &reader->listed, listed_facing, ag_json_count(list)), *facing = all;
    uint32_t strides = 0;
    uint64_t total = 0;
    bool has_tags = true;
    AG_EACH (loader, item, list) {
        read_item(reader, item, facing);
        if (facing->frames && !reader->has_gap) read_own_frames(reader, facing);
        if (facing->text && reader->has_gap) read_tag_frames(reader, facing);
        if (!facing->text && !facing->frames && !facing->mirror) facing->strides = strides++;
        has_tags &= !(facing->text || facing->frames) || facing->own_frames.count;
        total += facing++->own_frames.count;
        ag_within_frame_limit(loader, ag_json_offset(list), total);
    }
    if (loader->reporter->errors > errors || ag_stopped(loader)) return false;
    for (uint32_t i = 0; i < reader->listed.count; i++)
        if (all[i].mirror) check_mirror(reader, all[i].mirror);
    return has_tags && loader->reporter->errors == errors;
}

static facing_source source_of(const ag_flipbook_reader *reader, uint32_t facing) {
    const uint32_t count = reader->flipbook->facings;
    if (!reader->listed.count) {
        const bool is_clockwise = ag_number_or(reader->fields->values[AG_CLIP_FACINGS], 1) < 0;
        return (facing_source){&reader->frames, is_clockwise ? (count - facing) % count : facing, false};
    }
    const listed_facing *all = reader->listed.items, *item = &all[facing];
    const listed_facing *shown = item->mirror ? &all[(uint32_t)item->mirror->valuedouble] : item;
    return (facing_source){shown->own_frames.count ? &shown->own_frames : &reader->frames, shown->strides,
                           shown != item};
}

/* ---- Facings with times of their own ---- */

static bool is_timed_like_first(const ag_flipbook_reader *reader, const ag_facing_def *facing) {
    const ag_flipbook *first = reader->flipbook;
    const double *bounds = ag_loaded_bounds(reader->loader);
    if (facing->frames != first->frames || facing->steps != first->steps || facing->length != 1) return false;
    for (uint32_t i = 0; i < first->steps; i++)
        if (bounds[facing->starts + i] != bounds[first->starts + i]) return false;
    return true;
}

/* A clip's `duration` holds for each of its facings. */
static double length_of(const ag_flipbook_reader *reader, double seconds, double first_seconds) {
    if (ag_is_given(reader->fields, AG_CLIP_DURATION) || first_seconds < AG_SHORTEST_CYCLE) return 1;
    const double length = ag_max(seconds, AG_SHORTEST_CYCLE) / first_seconds;
    return fabs(length - 1) > AG_SAME_SHARE ? length : 1;
}

/* If all facings turn out to be timed alike, their times are dropped again, and the look-up stays the faster one. */
static void time_each_facing(const ag_flipbook_reader *reader) {
    ag_loader *loader = reader->loader;
    ag_flipbook *flipbook = reader->flipbook;
    const uint32_t first = loader->facings.count, first_bound = loader->bounds.count;
    ag_facing_def *facings = ag_add_facings(loader, flipbook->facings);
    bool are_alike = true;
    double first_seconds = 0;
    for (uint32_t i = 0, sprite = flipbook->sprite_frames; facings && i < flipbook->facings;
         sprite += facings[i++].frames) {
        const double seconds = ag_time_frames(reader, source_of(reader, i).frames, &facings[i]);
        if (seconds < 0) return;
        if (i == 0) first_seconds = seconds;
        facings[i].length = length_of(reader, seconds, first_seconds);
        flipbook->has_paces |= facings[i].length != 1;
        facings[i].sprite_frames = sprite;
        are_alike &= is_timed_like_first(reader, &facings[i]);
    }
    if (are_alike) {
        loader->facings.count = first;
        loader->bounds.count = first_bound;
    } else {
        flipbook->uneven_facings = first;
        flipbook->needs_playback = true;
        ag_align_with_events(reader);
    }
}

/* ---- The direction ---- */

static void read_limits(const ag_flipbook_reader *reader, const cJSON *list) {
    ag_loader *loader = reader->loader;
    reader->flipbook->limits = loader->bounds.count;
    if (!ag_add_bounds(loader, 1 + reader->flipbook->facings)) return;
    double *limits = ag_loaded_bounds(loader) + reader->flipbook->limits + 1;
    if (!ag_read_numbers(loader->reporter, list, AG_NOT_NEGATIVE, limits, reader->flipbook->facings)) return;
    for (const cJSON *item = list->child; item; item = item->next, limits++) {
        *limits = (float)*limits; /* rounded like the variable that it is compared with */
        if (*limits <= 360 && (item == list->child || *limits > limits[-1])) continue;
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, item,
                       "each of 'facingLimits' must be above the one before, and at most 360");
        return;
    }
}

/* A tie goes to the next facing. Of four it goes to left or right, which in two quarters is the facing before. */
static void decide_ties(ag_flipbook *flipbook) {
    const uint64_t half = (UINT64_C(1) << (AG_TURN_BITS - 1)) / flipbook->facings;
    flipbook->half_facing[0] = flipbook->facings == 4 ? half - AG_TURN_ROUNDING : half + AG_TURN_ROUNDING;
    flipbook->half_facing[1] = half + AG_TURN_ROUNDING;
}

void ag_read_direction(const ag_flipbook_reader *reader) {
    ag_loader *loader = reader->loader;
    if (!reader->flipbook->facings) return;
    decide_ties(reader->flipbook);
    const cJSON *const *values = reader->fields->values;
    ag_use_float(loader, values[AG_CLIP_FACING], "'facing' must be a float variable", &reader->flipbook->facing_cell);
    if (reader->flipbook->facings > 1 && !ag_is_given(reader->fields, AG_CLIP_FACING))
        ag_report_missing(loader->reporter, reader->fields->object, &ag_clip_keys, AG_CLIP_FACING);
    if (values[AG_CLIP_FACINGS] && values[AG_CLIP_FACING_LIMITS]) read_limits(reader, values[AG_CLIP_FACING_LIMITS]);
    for (unsigned key = AG_CLIP_FACING; key <= AG_CLIP_FACING_LIMITS && !ag_is_given(reader->fields, AG_CLIP_FACINGS);
         key++)
        if (!loader->reporter->errors) ag_warn_no_effect(loader, values[key], "without 'facings'");
}

/* ---- All facings ---- */

bool ag_list_facings(ag_flipbook_reader *reader) {
    ag_loader *loader = reader->loader;
    const cJSON *facings = reader->fields->values[AG_CLIP_FACINGS];
    if (!facings) {
        reader->flipbook->facings = 1;
        return true;
    }
    const uint32_t count = cJSON_IsArray(facings) ? ag_json_count(facings) : (uint32_t)fabs(ag_number_or(facings, 1));
    if (!count) return ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, facings, "'facings' needs at least one facing");
    if (!ag_within_limit(loader, ag_json_offset(facings), count, AG_MAX_FACINGS, "facings of a clip")) return false;
    reader->flipbook->facings = count;
    if (!cJSON_IsArray(facings)) return true;
    if (!read_list(reader, facings)) return false;
    if (!reader->has_gap) return true;
    const ag_array *first = source_of(reader, 0).frames;
    return ag_array_extend(loader->memory, &reader->frames, first->items, sizeof(ag_clip_frame), first->count);
}

void ag_make_facings(ag_flipbook_reader *reader) {
    const uint32_t errors = reader->loader->reporter->errors;
    reader->flipbook->sprite_frames = reader->loader->sprite_frames.count;
    for (uint32_t facing = 0; facing < reader->flipbook->facings; facing++)
        if (!add_facing(reader, facing, source_of(reader, facing))) return;
    if (reader->has_gap && !errors) time_each_facing(reader);
}

void ag_free_flipbook_reader(ag_flipbook_reader *reader) {
    for (uint32_t i = 0; i < reader->listed.count; i++)
        ag_array_free(reader->loader->memory, &AG_ITEMS(reader->listed, listed_facing)[i].own_frames);
    ag_array_free(reader->loader->memory, &reader->listed);
    ag_array_free(reader->loader->memory, &reader->frames);
}
