/* Reads a sprite clip into a flipbook: its frames, the facings in which it is drawn, and how long each frame is shown.
 * Every frame of every facing becomes a finished ag_sprite here, so that the game's look-up is only a copy. */
#include "base/maths.h"
#include "load/clips.h"
#include "load/sheets.h"
#include "load/variables.h"

/* ---- Frames ---- */

/* One frame of a clip, once its ranges have been expanded. */
typedef struct clip_frame {
    int64_t number; /* on the sheet */
    uint32_t sheet; /* or AG_NONE */
    uint32_t place; /* the byte of the file at which it stands */
} clip_frame;

static bool within_frame_limit(ag_loader *loader, const cJSON *at, uint64_t count) {
    return ag_within_limit(loader, ag_json_offset(at), count, AG_MAX_SPRITE_FRAMES,
                           "frames in all sprite clips, counting each facing's");
}

static bool add_frames(ag_loader *loader, const cJSON *at, clip_frame first, int64_t step, uint32_t length,
                       ag_array *frames) {
    if (!within_frame_limit(loader, at, (uint64_t)frames->count + length)) return false;
    const int64_t last = first.number + step * (length - 1);
    if (last < 0 || last > INT32_MAX) {
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, at,
                       "this range ends at frame %s, and frames are from 0 to 2147483647",
                       ag_format_double((double)last).text);
        return false;
    }
    clip_frame *added = AG_APPEND(loader->memory, frames, clip_frame, length);
    for (uint32_t i = 0; added && i < length; i++)
        added[i] = (clip_frame){first.number + step * i, first.sheet, ag_json_offset(at)};
    return added != NULL;
}

static bool read_frame_or_range(ag_loader *loader, const cJSON *item, uint32_t sheet, ag_array *frames) {
    if (!ag_check_value(loader->reporter, item, &ag_frame_form, "a frame")) return false;
    if (cJSON_IsNumber(item))
        return add_frames(loader, item, (clip_frame){.number = (int64_t)item->valuedouble, .sheet = sheet}, 0, 1,
                          frames);
    const uint32_t errors = loader->reporter->errors;
    ag_fields fields;
    ag_read_fields(loader->reporter, item, &ag_range_keys, &fields);
    const cJSON *const *values = fields.values;
    if (values[AG_RANGE_SHEET]) sheet = ag_use_sheet(loader, values[AG_RANGE_SHEET]);
    if (loader->reporter->errors > errors || !values[AG_RANGE_LENGTH]) return false;
    const clip_frame first = {.number = (int64_t)ag_number_or(values[AG_RANGE_START], 0), .sheet = sheet};
    return add_frames(loader, item, first, (int64_t)ag_number_or(values[AG_RANGE_STEP], 1),
                      (uint32_t)values[AG_RANGE_LENGTH]->valuedouble, frames);
}

/* Appends to `frames`, and returns whether all were good. `sheet` is the clip's. */
static bool read_frames(ag_loader *loader, const cJSON *value, uint32_t sheet, ag_array *frames) {
    bool good = !cJSON_IsArray(value) || value->child;
    if (!good) ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, value, "'frames' needs at least one frame");
    for (const cJSON *item = ag_first_of(value); item && !ag_stopped(loader); item = ag_next_of(value, item))
        good &= read_frame_or_range(loader, item, sheet, frames);
    return good && !ag_stopped(loader);
}

/* ---- Facings ---- */

typedef struct facing_reader {
    ag_loader *loader;
    const ag_fields *fields;
    const clip_frame *frames; /* of the first facing */
    ag_flipbook *flipbook;
    uint32_t sheet;
    int64_t stride;   /* what each facing adds to the frames' numbers */
    double offset[2]; /* pixels */
    bool warned;      /* of a frame that is past its sheet */
} facing_reader;

static void flip(bool *flipped, float *start, float length) {
    *flipped = !*flipped;
    *start = 0 - (*start + length);
}

static void check_on_sheet(facing_reader *reader, clip_frame frame, uint32_t facing) {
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

static ag_sprite *sprites_of(const facing_reader *reader, uint32_t facing) {
    AG_ASSERT(facing < reader->flipbook->facings);
    return ag_loaded_sprite_frames(reader->loader) + reader->flipbook->sprite_frames +
           (size_t)facing * reader->flipbook->frames;
}

/* Makes a facing's sprites from `frames`, moved on by so many strides. Returns false after an error. */
static bool make_facing(facing_reader *reader, uint32_t facing, const clip_frame *frames, uint32_t strides) {
    const cJSON *const *values = reader->fields->values;
    for (uint32_t i = 0; i < reader->flipbook->frames; i++) {
        clip_frame frame = frames[i];
        frame.number += reader->stride * strides;
        if (frame.number < 0 || frame.number > INT32_MAX) {
            ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE,
                           values[values[AG_CLIP_STRIDE] ? AG_CLIP_STRIDE : AG_CLIP_FACINGS],
                           "facing %u would show frame %s, and frames are from 0 to 2147483647", (unsigned)facing,
                           ag_format_double((double)frame.number).text);
            return false;
        }
        check_on_sheet(reader, frame, strides);
        ag_sprite sprite = ag_cut_sprite(reader->loader, frame.sheet, (uint32_t)frame.number);
        if (cJSON_IsTrue(values[AG_CLIP_FLIP_X])) flip(&sprite.flip_x, &sprite.target.x, sprite.target.width);
        if (cJSON_IsTrue(values[AG_CLIP_FLIP_Y])) flip(&sprite.flip_y, &sprite.target.y, sprite.target.height);
        sprite.target.x += (float)reader->offset[0];
        sprite.target.y += (float)reader->offset[1];
        sprite.index = i;
        sprite.facing = facing;
        sprites_of(reader, facing)[i] = sprite;
    }
    return true;
}

static void make_from_own_frames(facing_reader *reader, uint32_t facing, const cJSON *value) {
    ag_array frames = {0};
    const bool good = read_frames(reader->loader, value, reader->sheet, &frames);
    if (good && frames.count == reader->flipbook->frames)
        make_facing(reader, facing, frames.items, 0);
    else if (good)
        ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, value,
                       "a facing needs as many frames as its clip, which is %u, not %u",
                       (unsigned)reader->flipbook->frames, (unsigned)frames.count);
    ag_array_free(reader->loader->memory, &frames);
}

static const cJSON *mirror_of(const cJSON *facing) {
    return cJSON_IsObject(facing) ? cJSON_GetObjectItemCaseSensitive(facing, "mirror") : NULL;
}

static void make_mirror(const facing_reader *reader, uint32_t facing, const cJSON *mirror, const bool *is_mirror) {
    const uint32_t original = (uint32_t)mirror->valuedouble;
    if (original >= reader->flipbook->facings || is_mirror[original]) {
        ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, mirror,
                       "'mirror' must be a facing from 0 to %u that is no mirror itself",
                       (unsigned)reader->flipbook->facings - 1);
        return;
    }
    for (uint32_t i = 0; i < reader->flipbook->frames; i++) {
        ag_sprite sprite = sprites_of(reader, original)[i];
        flip(&sprite.flip_x, &sprite.target.x, sprite.target.width);
        sprite.facing = facing;
        sprites_of(reader, facing)[i] = sprite;
    }
}

static void make_listed_facings(facing_reader *reader, const cJSON *list) {
    const uint32_t errors = reader->loader->reporter->errors;
    bool is_mirror[AG_MAX_FACINGS] = {0};
    uint32_t facing = 0, strides = 0;
    AG_EACH (reader->loader, item, list) {
        ag_fields fields;
        ag_read_fields(reader->loader->reporter, item, &ag_facing_keys, &fields);
        const cJSON *frames = fields.values[AG_FACING_FRAMES];
        if (frames && ag_check_either(reader->loader, frames, fields.values[AG_FACING_MIRROR]))
            make_from_own_frames(reader, facing, frames);
        if (!fields.given && !make_facing(reader, facing, reader->frames, strides++)) return;
        is_mirror[facing++] = mirror_of(item) != NULL;
    }
    if (reader->loader->reporter->errors > errors) return;
    facing = 0;
    AG_EACH (reader->loader, item, list) {
        if (mirror_of(item)) make_mirror(reader, facing, mirror_of(item), is_mirror);
        facing++;
    }
}

static void make_counted_facings(facing_reader *reader, bool clockwise) {
    const uint32_t count = reader->flipbook->facings;
    for (uint32_t facing = 0; facing < count; facing++)
        if (!make_facing(reader, facing, reader->frames, clockwise ? (count - facing) % count : facing)) return;
}

static void read_limits(const facing_reader *reader, const cJSON *list) {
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

static void read_direction(const facing_reader *reader) {
    ag_loader *loader = reader->loader;
    const cJSON *const *values = reader->fields->values;
    ag_use_float(loader, values[AG_CLIP_FACING], "'facing' must be a float variable", &reader->flipbook->facing_slot);
    if (reader->flipbook->facings > 1 && !ag_is_given(reader->fields, AG_CLIP_FACING))
        ag_report_missing(loader->reporter, reader->fields->object, &ag_clip_keys, AG_CLIP_FACING);
    if (values[AG_CLIP_FACINGS] && values[AG_CLIP_FACING_LIMITS]) read_limits(reader, values[AG_CLIP_FACING_LIMITS]);
    for (unsigned key = AG_CLIP_FACING; key <= AG_CLIP_FACING_LIMITS && !ag_is_given(reader->fields, AG_CLIP_FACINGS);
         key++)
        if (!loader->reporter->errors) ag_warn_no_effect(loader, values[key], "without 'facings'");
}

static void read_facings(ag_loader *loader, const ag_fields *fields, const clip_frame *frames, uint32_t sheet,
                         ag_flipbook *flipbook) {
    const cJSON *facings = fields->values[AG_CLIP_FACINGS], *at = facings ? facings : fields->values[AG_CLIP_FRAMES];
    const double count = cJSON_IsArray(facings) ? ag_json_count(facings) : ag_number_or(facings, 1);
    facing_reader reader = {loader, fields,
                            frames, flipbook,
                            sheet,  .stride = (int64_t)ag_number_or(fields->values[AG_CLIP_STRIDE], flipbook->frames)};
    ag_read_numbers(loader->reporter, fields->values[AG_CLIP_OFFSET], AG_ANY_NUMBER, reader.offset, 2);
    flipbook->facings = (uint32_t)fabs(count);
    flipbook->limits = AG_NONE;
    flipbook->sprite_frames = loader->sprite_frames.count;
    if (!flipbook->facings) ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, at, "'facings' needs at least one facing");
    if (!flipbook->facings ||
        !ag_within_limit(loader, ag_json_offset(at), flipbook->facings, AG_MAX_FACINGS, "facings of a clip") ||
        !within_frame_limit(loader, at, flipbook->sprite_frames + (uint64_t)flipbook->facings * flipbook->frames) ||
        !ag_add_sprite_frames(loader, (size_t)flipbook->facings * flipbook->frames))
        return;
    flipbook->half_facing = (UINT64_C(1) << (AG_TURN_BITS - 1)) / flipbook->facings;
    read_direction(&reader);
    if (cJSON_IsArray(facings))
        make_listed_facings(&reader, facings);
    else
        make_counted_facings(&reader, count < 0);
}

/* ---- Timing ---- */

/* A frame that starts this soon counts as started, as an instant just past an update's end does. */
#define SLACK_SECONDS 1e-5
/* In a long clip, the float of a sample's time is coarser than that. */
#define LEAST_SLACK_PHASE 0x1p-22

/* Sets the phase at which each step starts. Returns the sum of their lengths, which are 1 if `lengths` is NULL. */
static double read_starts(ag_loader *loader, const cJSON *lengths, ag_flipbook *flipbook, double *starts) {
    double *ends = starts + 1, sum = 0;
    for (uint32_t i = 0; i < flipbook->frames; i++) ends[i] = 1;
    const bool good = !lengths || ag_read_numbers(loader->reporter, lengths, AG_POSITIVE, ends, flipbook->frames);
    for (uint32_t i = flipbook->frames; i < flipbook->steps; i++) ends[i] = ends[flipbook->steps - i];
    for (uint32_t i = 0; i < flipbook->steps; i++) ends[i] = sum += ends[i];
    for (uint32_t i = 0; i < flipbook->steps; i++) ends[i] /= sum;
    return good ? sum : -1;
}

static void read_durations(ag_loader *loader, const ag_fields *fields, double *starts, ag_declared_clip *into) {
    const cJSON *each = fields->values[AG_CLIP_FRAME_DURATION];
    const double sum = read_starts(loader, cJSON_IsArray(each) ? each : NULL, &into->clip.flipbook, starts);
    if (!each || !ag_check_either(loader, each, fields->values[AG_CLIP_DURATION])) return;
    into->clip.duration = sum * ag_number_or(each, 1);
    ag_check_measure(loader, each, into->clip.duration, "the seconds of all frames together");
}

static void read_with_frames(ag_loader *loader, const ag_fields *fields, ag_array *frames, ag_declared_clip *into) {
    const cJSON *const *values = fields->values;
    const uint32_t sheet = values[AG_CLIP_SHEET] ? ag_use_sheet(loader, values[AG_CLIP_SHEET]) : AG_NONE;
    if (!read_frames(loader, values[AG_CLIP_FRAMES], sheet, frames)) return;
    const bool is_ping_pong = ag_bool_or(values[AG_CLIP_PING_PONG], false) && frames->count > 2;
    const uint32_t steps = is_ping_pong ? 2 * frames->count - 2 : frames->count;
    double *starts = ag_add_bounds(loader, steps + 1);
    if (!starts) return;
    if (steps > loader->header.most_steps) loader->header.most_steps = steps;
    ag_flipbook *flipbook = &into->clip.flipbook;
    *flipbook = (ag_flipbook){.frames = frames->count,
                              .steps = steps,
                              .starts = loader->bounds.count - (steps + 1),
                              .fade_in = (float)ag_number_or(values[AG_CLIP_FADE_IN], 0),
                              .fade_out = (float)ag_number_or(values[AG_CLIP_FADE_OUT], 0)};
    flipbook->needs_playback = flipbook->fade_in > 0 || flipbook->fade_out > 0;
    read_durations(loader, fields, starts, into);
    read_facings(loader, fields, frames->items, sheet, flipbook);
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

void ag_read_flipbook(ag_loader *loader, const ag_fields *fields, ag_declared_clip *into) {
    if (!ag_has_sprite_keys(fields)) return;
    ag_array frames = {0};
    if (fields->values[AG_CLIP_FRAMES])
        read_with_frames(loader, fields, &frames, into);
    else if (!ag_is_given(fields, AG_CLIP_FRAMES))
        report_no_frames(loader, fields);
    ag_array_free(loader->memory, &frames);
    into->has_duration |= ag_is_given(fields, AG_CLIP_FRAME_DURATION) || !into->clip.flipbook.frames;
}

void ag_time_flipbook(const ag_loader *loader, ag_clip_def *clip) {
    ag_flipbook *flipbook = &clip->flipbook;
    if (!flipbook->frames || clip->duration < AG_SHORTEST_CYCLE) return;
    flipbook->per_second = 1 / clip->duration;
    flipbook->after_end = clip->loop ? 0 : flipbook->steps - 1;
    flipbook->slack = ag_max(SLACK_SECONDS * flipbook->per_second, LEAST_SLACK_PHASE);
    const double *starts = ag_loaded_bounds(loader) + flipbook->starts;
    for (uint32_t i = 0; i < flipbook->steps; i++)
        flipbook->slack = ag_min(flipbook->slack, (starts[i + 1] - starts[i]) / 2);
}
