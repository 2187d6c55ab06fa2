/* The directions in which a sprite clip is drawn, and the pictures of each. */
#include "base/maths.h"
#include "load/sprites.h"

typedef struct reading {
    ag_loader *loader;
    const ag_fields *fields;
    const ag_frame *frames;
    ag_flipbook *flipbook;
    uint32_t sheet;
    int64_t stride;
    double offset[2];
    bool warned;
} reading;

static void flip(bool *flipped, float *start, float length) {
    *flipped = !*flipped;
    *start = 0 - (*start + length);
}

static void check_on_sheet(reading *it, ag_frame frame, uint32_t facing) {
    const ag_sheet_def *sheet = frame.sheet == AG_NONE ? NULL : &ag_loaded_sheets(it->loader)[frame.sheet];
    if (it->warned || !sheet || !sheet->frame_count || frame.number < sheet->frame_count) return;
    it->warned = true;
    ag_diagnose(it->loader->reporter, AG_CODE_PAST_SHEET, frame.place,
                "%sframe %u is past the sheet '%s', whose last is %u, so it wraps round to %u",
                facing ? "a facing's " : "", (unsigned)frame.number, ag_loaded_text(it->loader, sheet->metadata.name),
                (unsigned)sheet->frame_count - 1, (unsigned)(frame.number % sheet->frame_count));
    ag_relate(it->loader->reporter, sheet->metadata.place, "this is the sheet");
}

static ag_sprite *pictures_of(const reading *it, uint32_t facing) {
    return ag_loaded_sprite_frames(it->loader) + it->flipbook->sprite_frames + (size_t)facing * it->flipbook->frames;
}

/* Returns false after an error. */
static bool draw_facing(reading *it, uint32_t facing, const ag_frame *frames, uint32_t strides) {
    const cJSON *const *values = it->fields->values;
    for (uint32_t i = 0; i < it->flipbook->frames; i++) {
        ag_frame frame = frames[i];
        frame.number += it->stride * strides;
        if (frame.number < 0 || frame.number > INT32_MAX) {
            ag_complain(it->loader, AG_CODE_OUT_OF_RANGE,
                        values[values[AG_CLIP_STRIDE] ? AG_CLIP_STRIDE : AG_CLIP_FACINGS],
                        "facing %u would show frame %s, and frames are from 0 to 2147483647", (unsigned)facing,
                        ag_format_double((double)frame.number).text);
            return false;
        }
        check_on_sheet(it, frame, strides);
        ag_sprite picture = ag_cut_picture(it->loader, frame);
        if (cJSON_IsTrue(values[AG_CLIP_FLIP_X])) flip(&picture.flip_x, &picture.target.x, picture.target.width);
        if (cJSON_IsTrue(values[AG_CLIP_FLIP_Y])) flip(&picture.flip_y, &picture.target.y, picture.target.height);
        picture.target.x += (float)it->offset[0];
        picture.target.y += (float)it->offset[1];
        picture.index = i;
        picture.facing = facing;
        pictures_of(it, facing)[i] = picture;
    }
    return true;
}

static void draw_own_frames(reading *it, uint32_t facing, const cJSON *value) {
    ag_array frames = {0};
    const bool good = ag_read_frames(it->loader, value, it->sheet, &frames);
    if (good && frames.count == it->flipbook->frames)
        draw_facing(it, facing, frames.items, 0);
    else if (good)
        ag_complain(it->loader, AG_CODE_OUT_OF_RANGE, value,
                    "a facing needs as many frames as its clip, which is %u, not %u", (unsigned)it->flipbook->frames,
                    (unsigned)frames.count);
    ag_array_free(it->loader->memory, &frames);
}

static const cJSON *mirror_of(const cJSON *facing) {
    return cJSON_IsObject(facing) ? cJSON_GetObjectItemCaseSensitive(facing, "mirror") : NULL;
}

static void draw_mirror(const reading *it, uint32_t facing, const cJSON *mirror, const bool *is_mirror) {
    const uint32_t original = (uint32_t)mirror->valuedouble;
    if (original >= it->flipbook->facings || is_mirror[original]) {
        ag_complain(it->loader, AG_CODE_OUT_OF_RANGE, mirror,
                    "'mirror' must be a facing from 0 to %u that is no mirror itself",
                    (unsigned)it->flipbook->facings - 1);
        return;
    }
    for (uint32_t i = 0; i < it->flipbook->frames; i++) {
        ag_sprite picture = pictures_of(it, original)[i];
        flip(&picture.flip_x, &picture.target.x, picture.target.width);
        picture.facing = facing;
        pictures_of(it, facing)[i] = picture;
    }
}

static void draw_listed(reading *it, const cJSON *list) {
    const uint32_t errors = it->loader->reporter->errors;
    bool is_mirror[AG_MAX_FACINGS] = {0};
    uint32_t facing = 0, strides = 0;
    AG_EACH (it->loader, item, list) {
        ag_fields fields;
        ag_read_fields(it->loader->reporter, item, &ag_facing_keys, &fields);
        const cJSON *frames = fields.values[AG_FACING_FRAMES];
        if (frames && ag_check_either(it->loader, frames, fields.values[AG_FACING_MIRROR]))
            draw_own_frames(it, facing, frames);
        if (!fields.given && !draw_facing(it, facing, it->frames, strides++)) return;
        is_mirror[facing++] = mirror_of(item) != NULL;
    }
    if (it->loader->reporter->errors > errors) return;
    facing = 0;
    AG_EACH (it->loader, item, list) {
        if (mirror_of(item)) draw_mirror(it, facing, mirror_of(item), is_mirror);
        facing++;
    }
}

static void draw_counted(reading *it, bool clockwise) {
    const uint32_t count = it->flipbook->facings;
    for (uint32_t facing = 0; facing < count; facing++)
        if (!draw_facing(it, facing, it->frames, clockwise ? (count - facing) % count : facing)) return;
}

static void read_limits(const reading *it, const cJSON *list) {
    ag_loader *loader = it->loader;
    it->flipbook->limits = loader->bounds.count;
    if (!ag_add_bounds(loader, 1 + it->flipbook->facings)) return;
    double *limits = ag_loaded_bounds(loader) + it->flipbook->limits + 1;
    if (!ag_read_numbers(loader->reporter, list, AG_NOT_NEGATIVE, limits, it->flipbook->facings)) return;
    for (const cJSON *item = list->child; item; item = item->next, limits++) {
        *limits = (float)*limits; /* as the variable is */
        if (*limits <= 360 && (item == list->child || *limits > limits[-1])) continue;
        ag_complain(loader, AG_CODE_OUT_OF_RANGE, item,
                    "each of 'facingLimits' must be above the one before, and at most 360");
        return;
    }
}

static void read_direction(const reading *it) {
    ag_loader *loader = it->loader;
    const cJSON *const *values = it->fields->values;
    const uint32_t id = !values[AG_CLIP_FACING]
                            ? AG_NONE
                            : ag_use_variable(loader, values[AG_CLIP_FACING], 1U << AG_TYPE_FLOAT, AG_CODE_WRONG_TYPE,
                                              "'facing' must be a float variable");
    if (id != AG_NONE) it->flipbook->facing_slot = ag_loaded_variables(loader)[id].slot;
    if (it->flipbook->facings > 1 && !ag_is_given(it->fields, AG_CLIP_FACING))
        ag_report_missing(loader->reporter, it->fields->object, &ag_clip_keys, AG_CLIP_FACING);
    if (values[AG_CLIP_FACINGS] && values[AG_CLIP_FACING_LIMITS]) read_limits(it, values[AG_CLIP_FACING_LIMITS]);
    for (unsigned key = AG_CLIP_FACING; key <= AG_CLIP_FACING_LIMITS && !ag_is_given(it->fields, AG_CLIP_FACINGS);
         key++)
        if (!loader->reporter->errors) ag_warn_no_effect(loader, values[key], "without 'facings'");
}

void ag_read_facings(ag_loader *loader, const ag_fields *fields, const ag_frame *frames, uint32_t sheet,
                     ag_flipbook *flipbook) {
    const cJSON *facings = fields->values[AG_CLIP_FACINGS], *at = facings ? facings : fields->values[AG_CLIP_FRAMES];
    const double count = cJSON_IsArray(facings) ? ag_json_count(facings) : ag_number_or(facings, 1);
    reading it = {loader,   fields, frames,
                  flipbook, sheet,  .stride = (int64_t)ag_number_or(fields->values[AG_CLIP_STRIDE], flipbook->frames)};
    ag_read_numbers(loader->reporter, fields->values[AG_CLIP_OFFSET], AG_ANY_NUMBER, it.offset, 2);
    flipbook->facings = (uint32_t)fabs(count);
    flipbook->limits = AG_NONE;
    flipbook->sprite_frames = loader->sprite_frames.count;
    if (!flipbook->facings) ag_complain(loader, AG_CODE_OUT_OF_RANGE, at, "'facings' needs at least one facing");
    if (!flipbook->facings ||
        !ag_within_limit(loader, ag_json_offset(at), flipbook->facings, AG_MAX_FACINGS, "facings of a clip") ||
        !ag_within_picture_limit(loader, at,
                                 flipbook->sprite_frames + (uint64_t)flipbook->facings * flipbook->frames) ||
        !ag_add_sprite_frames(loader, (size_t)flipbook->facings * flipbook->frames))
        return;
    flipbook->half_facing = (UINT64_C(1) << (AG_TURN_BITS - 1)) / flipbook->facings;
    read_direction(&it);
    if (cJSON_IsArray(facings))
        draw_listed(&it, facings);
    else
        draw_counted(&it, count < 0);
}
