/* Works out when each frame of a sprite clip starts. */
#include "base/maths.h"
#include "load/clips.h"
#include "load/flipbooks.h"

#include <string.h>

/* A frame that starts this soon counts as started, as an instant just past an update's end does. */
#define SLACK_SECONDS 1e-5
/* In a long clip, the float of a sample's time is coarser than that. */
#define LEAST_SLACK_PHASE 0x1p-22

/* Frames that are picked by number share a clip's `duration` equally, as on any other sheet. */
static bool has_times_from_atlas(const ag_flipbook_reader *reader, const ag_array *frames) {
    const ag_clip_frame *all = frames->items;
    for (uint32_t i = 0; i < frames->count; i++)
        if (all[i].seconds == 0) return false;
    return all->tag || !ag_is_given(reader->fields, AG_CLIP_DURATION);
}

/* Sets how long each frame is. Returns the seconds of one unit of those lengths, or -1. */
static double read_lengths(const ag_flipbook_reader *reader, const ag_array *frames, double *lengths) {
    const cJSON *each = reader->fields->values[AG_CLIP_FRAME_DURATION];
    const ag_clip_frame *all = frames->items;
    const bool is_timed = has_times_from_atlas(reader, frames);
    for (uint32_t i = 0; i < frames->count; i++) lengths[i] = is_timed && !cJSON_IsNumber(each) ? all[i].seconds : 1;
    if (!cJSON_IsArray(each)) return ag_number_or(each, is_timed ? 1 : -1);
    /* A list is for the first facing, and for those that have as many frames. */
    if (frames != &reader->frames && ag_json_count(each) != frames->count) return 1;
    return ag_read_numbers(reader->loader->reporter, each, AG_POSITIVE, lengths, frames->count) ? 1 : -1;
}

double ag_time_frames(const ag_flipbook_reader *reader, const ag_array *frames, ag_facing_def *facing) {
    ag_loader *loader = reader->loader;
    const ag_atlas_tag *tag = AG_ITEMS(*frames, ag_clip_frame)->tag;
    const bool is_ping_pong = ag_bool_or(reader->fields->values[AG_CLIP_PING_PONG], tag && tag->is_ping_pong);
    const uint32_t count = frames->count, steps = is_ping_pong && count > 2 ? 2 * count - 2 : count;
    double *starts = ag_add_bounds(loader, steps + 1);
    if (!starts) return -1;
    const uint32_t first = loader->bounds.count - (steps + 1);
    *facing = (ag_facing_def){.frames = count, .steps = steps, .starts = first, .own_starts = first, .length = 1};
    if (steps > loader->header.most_steps) loader->header.most_steps = steps;
    double *ends = starts + 1, sum = 0;
    const double unit = read_lengths(reader, frames, ends);
    for (uint32_t i = count; i < steps; i++) ends[i] = ends[steps - i];
    for (uint32_t i = 0; i < steps; i++) ends[i] = sum += ends[i];
    for (uint32_t i = 0; i < steps; i++) ends[i] /= sum;
    return sum * unit;
}

/* ---- Facings with times of their own ---- */

/* The edges of a frame at which something happens. On a ping-pong's way back, a window's two ends change places. */
enum { AT_START = 1, AT_END = 2, AT_START_GOING_BACK = 4, AT_END_GOING_BACK = 8 };

static void mark_frame(uint8_t *marks, uint32_t count, const cJSON *frame, unsigned edges) {
    const double index = ag_number_or(frame, -1);
    if (index >= 0 && index < count) marks[(uint32_t)index] |= (uint8_t)edges;
}

/* The events are checked later, so this passes over any that is wrong. */
static void mark_events(uint8_t *marks, uint32_t count, const cJSON *list) {
    const cJSON *event;
    cJSON_ArrayForEach (event, list) {
        if (!cJSON_IsObject(event)) continue;
        const cJSON *frame = cJSON_GetObjectItemCaseSensitive(event, ag_event_keys.keys[AG_CLIP_EVENT_FRAME].name),
                    *last = cJSON_GetObjectItemCaseSensitive(event, ag_event_keys.keys[AG_CLIP_EVENT_END_FRAME].name);
        mark_frame(marks, count, frame, AT_START | (last ? AT_END_GOING_BACK : AT_START_GOING_BACK));
        mark_frame(marks, count, last, AT_END | AT_START_GOING_BACK);
    }
}

/* Sets, for each of the facing's steps that must start together with one of the first facing's, that one's phase. */
static void pin_marked_frames(const ag_flipbook_reader *reader, const uint8_t *marks, const ag_facing_def *own,
                              double *pins) {
    const ag_flipbook *first = reader->flipbook;
    const double *starts = ag_loaded_bounds(reader->loader) + first->starts;
    for (uint32_t i = 0; i < own->frames && i < first->frames; i++) {
        if (marks[i] & AT_START) pins[i] = starts[i];
        if (marks[i] & AT_END) pins[i + 1] = starts[i + 1];
        const uint32_t own_return = own->steps - i, first_return = first->steps - i;
        if (!i || own_return < own->frames || first_return < first->frames) continue;
        if (marks[i] & AT_START_GOING_BACK) pins[own_return] = starts[first_return];
        if (marks[i] & AT_END_GOING_BACK) pins[own_return + 1] = starts[first_return + 1];
    }
}

/* Between two pins, the steps keep their proportions. A pin that would leave a step no time is passed over. */
static void stretch_between_pins(double *starts, double *pins, uint32_t steps) {
    pins[steps] = 1;
    double old_from = 0;
    for (uint32_t from = 0, to = 1; to <= steps; to++) {
        if (to < steps && (pins[to] <= starts[from] || pins[to] >= 1 || starts[to] <= old_from || starts[to] >= 1))
            continue;
        const double old_to = starts[to], scale = (pins[to] - starts[from]) / (old_to - old_from);
        for (uint32_t i = from + 1; i < to; i++)
            starts[i] = ag_min(starts[from] + (starts[i] - old_from) * scale, pins[to]);
        starts[to] = pins[to];
        old_from = old_to;
        from = to;
    }
}

static bool moves_any(const double *starts, const double *pins, uint32_t steps) {
    for (uint32_t i = 1; i < steps; i++)
        if (pins[i] > 0 && fabs(pins[i] - starts[i]) > AG_SAME_SHARE) return true;
    return false;
}

/* The facing keeps its own starts, and gets a copy of them that is moved. */
static void move_to_pins(const ag_flipbook_reader *reader, ag_facing_def *facing, double *pins) {
    ag_loader *loader = reader->loader;
    const uint32_t count = facing->steps + 1;
    double *starts = ag_add_bounds(loader, count);
    if (!starts) return;
    memcpy(starts, ag_loaded_bounds(loader) + facing->own_starts, count * sizeof *starts);
    stretch_between_pins(starts, pins, facing->steps);
    facing->starts = loader->bounds.count - count;
    reader->flipbook->has_paces = true;
}

void ag_align_with_events(const ag_flipbook_reader *reader) {
    ag_loader *loader = reader->loader;
    const ag_flipbook *flipbook = reader->flipbook;
    ag_arena scratch = {0};
    uint8_t *marks = AG_TAKE(loader->memory, &scratch, uint8_t, flipbook->frames);
    if (!marks) return;
    mark_events(marks, flipbook->frames, reader->fields->values[AG_CLIP_EVENTS]);
    mark_events(marks, flipbook->frames, reader->fields->values[AG_CLIP_MARKERS]);
    for (uint32_t i = 1; i < flipbook->facings; i++) {
        ag_facing_def *facing = &ag_loaded_facings(loader)[flipbook->uneven_facings + i];
        double *pins = AG_TAKE(loader->memory, &scratch, double, facing->steps + 1);
        if (!pins) break;
        pin_marked_frames(reader, marks, facing, pins);
        if (moves_any(ag_loaded_bounds(loader) + facing->starts, pins, facing->steps))
            move_to_pins(reader, facing, pins);
    }
    ag_arena_free(loader->memory, &scratch);
}

/* ---- Once the clip's duration is known ---- */

static double shortest_step(const ag_loader *loader, uint32_t first_start, uint32_t steps) {
    const double *starts = ag_loaded_bounds(loader) + first_start;
    double shortest = 1;
    for (uint32_t i = 0; i < steps; i++) shortest = ag_min(shortest, starts[i + 1] - starts[i]);
    return shortest;
}

void ag_time_flipbook(const ag_loader *loader, ag_clip_def *clip) {
    ag_flipbook *flipbook = &clip->flipbook;
    if (!flipbook->frames || clip->duration < AG_SHORTEST_CYCLE) return;
    flipbook->per_second = 1 / clip->duration;
    flipbook->after_end = clip->loop ? 0 : flipbook->steps - 1;
    flipbook->slack = ag_max(SLACK_SECONDS * flipbook->per_second, LEAST_SLACK_PHASE);
    flipbook->slack = ag_min(flipbook->slack, shortest_step(loader, flipbook->starts, flipbook->steps) / 2);
    for (uint32_t i = 0; flipbook->uneven_facings != AG_NONE && i < flipbook->facings; i++) {
        const ag_facing_def *facing = &ag_loaded_facings(loader)[flipbook->uneven_facings + i];
        flipbook->slack = ag_min(flipbook->slack, shortest_step(loader, facing->starts, facing->steps) / 2);
    }
}
