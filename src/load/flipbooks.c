/* A sprite clip: its frames, and how long each is shown. */
#include "base/maths.h"
#include "load/sprites.h"

/* Seconds: a frame that starts this soon counts as started, as an instant just past an update's end does. */
#define SLACK 1e-5

double ag_step_start(const ag_loader *loader, const ag_flipbook *flipbook, uint32_t step) {
    return ag_loaded_bounds(loader)[flipbook->starts + step];
}

/* `lengths` is NULL if all are equal. Returns their sum, which is then the number of steps. */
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
    if (!ag_read_frames(loader, values[AG_CLIP_FRAMES], sheet, frames)) return;
    const bool returns = ag_bool_or(values[AG_CLIP_PING_PONG], false) && frames->count > 2;
    const uint32_t steps = returns ? 2 * frames->count - 2 : frames->count;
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
    ag_read_facings(loader, fields, frames->items, sheet, flipbook);
}

/* A key that is misspelt or wrong has had its error, and may never have been meant for a sprite. */
static void report_no_frames(ag_loader *loader, const ag_fields *fields) {
    for (unsigned key = AG_CLIP_FRAMES; key < ag_clip_keys.count; key++) {
        if (!fields->values[key]) continue;
        ag_complain(loader, AG_CODE_MISSING_KEY, fields->object,
                    "a clip with '%s' is a sprite clip, and needs 'frames'", fields->values[key]->string);
        return;
    }
}

void ag_read_book(ag_loader *loader, const ag_fields *fields, ag_declared_clip *into) {
    if (!ag_has_sprite_keys(fields)) return;
    ag_array frames = {0};
    if (fields->values[AG_CLIP_FRAMES])
        read_with_frames(loader, fields, &frames, into);
    else if (!ag_is_given(fields, AG_CLIP_FRAMES))
        report_no_frames(loader, fields);
    ag_array_free(loader->memory, &frames);
    into->has_duration |= ag_is_given(fields, AG_CLIP_FRAME_DURATION) || !into->clip.flipbook.frames;
}

void ag_time_book(const ag_loader *loader, ag_clip_def *clip) {
    ag_flipbook *flipbook = &clip->flipbook;
    if (!flipbook->frames || clip->duration < 1e-30) return;
    flipbook->per_second = 1 / clip->duration;
    flipbook->after_end = clip->loop ? 0 : flipbook->steps - 1;
    /* In a long clip, a sample's float is coarser than that. */
    flipbook->slack = ag_max(SLACK * flipbook->per_second, 0x1p-22);
    const double *starts = ag_loaded_bounds(loader) + flipbook->starts;
    for (uint32_t i = 0; i < flipbook->steps; i++)
        flipbook->slack = ag_min(flipbook->slack, (starts[i + 1] - starts[i]) / 2);
}
