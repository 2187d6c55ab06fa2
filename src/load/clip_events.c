/* Reads a clip's `events` and `markers`. Both become an ag_clip_event. */
#include "base/maths.h"
#include "base/sort.h"
#include "load/clips.h"

/* Markers whose phases are closer than this have the same time. */
#define SAME_PHASE 1e-9

/* The names of markers are only compared, so each is numbered by the first marker that has it. */
static uint32_t name_id(ag_loader *loader, const char *name, bool is_marker) {
    if (!is_marker) return ag_intern_name(loader, AG_SPACE_EVENTS, &loader->event_names, name);
    return ag_names_intern(loader->memory, &loader->names, AG_SPACE_MARKERS, name, loader->clip_events.count - 1);
}

/* An item of `events` or `markers` that is being read. */
typedef struct event_reader {
    ag_loader *loader;
    ag_fields fields;
    const ag_flipbook *flipbook;
    bool is_marker;
    bool may_wrap; /* the file has the clip as a loop */
} event_reader;

static const cJSON *either(const cJSON *one, const cJSON *other) { return one ? one : other; }

/* `end` is ignored unless the event is a window. Both are phases if the event is on a frame, and otherwise seconds. */
static void add_event(const event_reader *reader, double start, double end) {
    ag_loader *loader = reader->loader;
    ag_clip_event *event = ag_add_clip_events(loader, 1);
    if (!event) return;
    const cJSON *const *values = reader->fields.values;
    const cJSON *text = values[AG_CLIP_EVENT_TEXT], *frame = values[AG_CLIP_EVENT_FRAME];
    const cJSON *ending = values[frame ? AG_CLIP_EVENT_END_FRAME : AG_CLIP_EVENT_END];
    *event = (ag_clip_event){.phase = start,
                             .end = end,
                             .name = name_id(loader, values[AG_CLIP_EVENT_NAME]->valuestring, reader->is_marker),
                             .place = ag_json_offset(either(frame, values[AG_CLIP_EVENT_TIME])),
                             .end_place = ending ? ag_json_offset(ending) : 0,
                             .value = (float)ag_number_or(values[AG_CLIP_EVENT_VALUE], 0),
                             .is_window = ending != NULL,
                             .may_wrap = reader->may_wrap,
                             .on_frame = frame != NULL};
    if (text) event->text = ag_store_text(loader, text->valuestring);
}

static bool check_frame(const event_reader *reader, const cJSON *frame) {
    if (frame->valuedouble < reader->flipbook->frames) return true;
    return ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, frame,
                          "'%s' is a place in the clip's frames, from 0 to %u, and not a number on the sheet",
                          frame->string, (unsigned)reader->flipbook->frames - 1);
}

/* With `pingPong`, an event or a window comes each time that its frames are shown, and a marker only on the way there.
 */
static void add_on_frames(const event_reader *reader, uint32_t first, uint32_t last) {
    const ag_flipbook *flipbook = reader->flipbook;
    const double *starts = ag_loaded_bounds(reader->loader) + flipbook->starts;
    add_event(reader, starts[first], starts[last + 1]);
    /* On the way back, a step shows the frame `steps - step`. Neither end of the frames is shown again. */
    const uint32_t first_step = flipbook->steps - last > flipbook->frames ? flipbook->steps - last : flipbook->frames;
    const uint32_t last_step = flipbook->steps - (first ? first : 1);
    if (!reader->is_marker && first_step <= last_step) add_event(reader, starts[first_step], starts[last_step + 1]);
}

static bool check_wrap(const event_reader *reader, const cJSON *start, const cJSON *end) {
    if (end->valuedouble >= start->valuedouble || reader->may_wrap) return true;
    return ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, end,
                          "'%s' is before '%s', but only a window on a looping clip may wrap round", end->string,
                          start->string);
}

static void read_frames(const event_reader *reader) {
    const cJSON *frame = reader->fields.values[AG_CLIP_EVENT_FRAME];
    const cJSON *end = either(reader->fields.values[AG_CLIP_EVENT_END_FRAME], frame);
    if (!check_frame(reader, frame) || !check_frame(reader, end) || !check_wrap(reader, frame, end)) return;
    const ag_flipbook *flipbook = reader->flipbook;
    const uint32_t first = (uint32_t)frame->valuedouble, last = (uint32_t)end->valuedouble;
    if (first <= last) {
        add_on_frames(reader, first, last);
    } else if (flipbook->steps > flipbook->frames) {
        add_on_frames(reader, first, flipbook->frames - 1);
        add_on_frames(reader, 0, last);
    } else {
        const double *starts = ag_loaded_bounds(reader->loader) + flipbook->starts;
        add_event(reader, starts[first], 1 + starts[last + 1]);
    }
}

static void read_times(const event_reader *reader) {
    const cJSON *time = reader->fields.values[AG_CLIP_EVENT_TIME], *end = reader->fields.values[AG_CLIP_EVENT_END];
    if (end && end->valuedouble == time->valuedouble)
        ag_diagnose_at(reader->loader, AG_CODE_OUT_OF_RANGE, end,
                       "this window ends as it starts, and so is never open: leave out 'end' for a plain event");
    else if (!end || check_wrap(reader, time, end))
        add_event(reader, time->valuedouble, ag_number_or(end, 0));
}

/* A window's two ends are both in seconds, or both in frames. */
static bool check_end_key(const event_reader *reader, unsigned end_key, unsigned start_key, const char *cure) {
    const cJSON *end = reader->fields.values[end_key], *start = reader->fields.values[start_key];
    if (!end || !start) return true;
    return ag_diagnose(reader->loader->reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(end),
                       "an event with '%s' has no '%s': give '%s'", start->string, end->string, cure);
}

static void read_event(ag_loader *loader, const cJSON *item, bool is_marker, const ag_fields *clip,
                       const ag_clip_def *def) {
    const ag_flipbook *flipbook = &def->flipbook;
    const ag_key_table *keys = is_marker ? &ag_marker_keys : &ag_event_keys;
    event_reader reader = {.loader = loader, .flipbook = flipbook, .is_marker = is_marker, .may_wrap = def->loop};
    const ag_fields *fields = &reader.fields;
    if (!ag_read_fields(loader->reporter, item, keys, &reader.fields)) return;
    const cJSON *time = fields->values[AG_CLIP_EVENT_TIME], *frame = fields->values[AG_CLIP_EVENT_FRAME],
                *name = fields->values[AG_CLIP_EVENT_NAME];
    if (name && (ag_is_given(fields, AG_CLIP_EVENT_END) || ag_is_given(fields, AG_CLIP_EVENT_END_FRAME)))
        ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_WINDOWS, name->valuestring, 0);
    if (!ag_is_given(fields, AG_CLIP_EVENT_TIME) && !ag_is_given(fields, AG_CLIP_EVENT_FRAME))
        ag_report_missing(loader->reporter, item, keys, flipbook->frames ? AG_CLIP_EVENT_FRAME : AG_CLIP_EVENT_TIME);
    if (!ag_check_either(loader, time, frame) || !name ||
        !ag_check_name(loader, ag_json_offset(name), name->valuestring) ||
        !check_end_key(&reader, AG_CLIP_EVENT_END_FRAME, AG_CLIP_EVENT_TIME, "end") ||
        !check_end_key(&reader, AG_CLIP_EVENT_END, AG_CLIP_EVENT_FRAME, "endFrame"))
        return;
    if (time)
        read_times(&reader);
    else if (frame && flipbook->frames)
        read_frames(&reader);
    else if (frame && !ag_has_sprite_keys(clip))
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(frame),
                    "'frame' is only for a clip with 'frames': give a 'time'");
}

ag_span ag_read_clip_events(ag_loader *loader, const ag_fields *clip, const ag_clip_def *def, bool markers) {
    const cJSON *list = clip->values[markers ? AG_CLIP_MARKERS : AG_CLIP_EVENTS];
    const uint32_t first = loader->clip_events.count;
    if (markers && list)
        ag_within_limit(loader, ag_json_offset(list), ag_json_count(list), AG_MAX_MARKERS, "markers in a clip");
    AG_EACH (loader, item, list) read_event(loader, item, markers, clip, def);
    return (ag_span){first, loader->clip_events.count - first};
}

static double phase_of(double time, double duration) {
    /* A duration from the game has been rounded to a float. */
    return time == 0 ? 0 : (float)time >= (float)duration ? 1 : time / duration;
}

static void report_past_end(ag_loader *loader, uint32_t place, const char *key, double time, double duration,
                            const char *clip) {
    ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, place, "'%s' is %s, but the clip '%s' ends at %s", key,
                ag_format_double(time).text, clip, ag_format_float((float)duration).text);
}

/* A window wraps round if its end is before its start, or past the end of its loop. */
static void convert_to_phases(ag_loader *loader, ag_clip_event *event, double duration, const char *clip) {
    const double time = event->phase, end = event->end;
    event->phase = phase_of(time, duration);
    if ((float)time > (float)duration) {
        report_past_end(loader, event->place, "time", time, duration, clip);
    } else if (!event->is_window || (float)end <= (float)duration) {
        event->end = phase_of(end, duration) + (end < time);
    } else if (event->may_wrap && (float)end <= (float)(time + duration)) {
        event->end = ag_min(end / duration, event->phase + 1);
    } else {
        report_past_end(loader, event->end_place, "end", end, duration, clip);
    }
}

/* The originals stay in seconds, since a replacement may inherit them too. */
ag_span ag_copy_as_phases(ag_loader *loader, ag_span events, double duration, const char *clip) {
    const uint32_t first = loader->clip_events.count;
    if (duration < 0 || !events.count || !ag_add_clip_events(loader, events.count)) return (ag_span){first, 0};
    for (uint32_t i = 0; i < events.count; i++) {
        ag_clip_event event = ag_loaded_clip_events(loader)[events.first + i];
        if (!event.on_frame) convert_to_phases(loader, &event, duration, clip);
        ag_loaded_clip_events(loader)[first + i] = event;
    }
    return (ag_span){first, events.count};
}

static bool marker_before(const void *first, const void *second) {
    const ag_clip_event *a = first, *b = second;
    return a->phase != b->phase ? a->phase < b->phase : a->place < b->place;
}

void ag_order_markers(ag_loader *loader, const ag_clip_def *clip) {
    if (!clip->markers.count || loader->reporter->errors) return;
    ag_clip_event *markers = ag_loaded_clip_events(loader) + clip->markers.first;
    for (uint32_t i = 0; i < clip->markers.count && clip->loop; i++) markers[i].phase = ag_fraction(markers[i].phase);
    ag_sort(markers, clip->markers.count, sizeof *markers, marker_before);
    for (uint32_t i = 1; i < clip->markers.count; i++)
        if (markers[i].phase - markers[i - 1].phase < SAME_PHASE)
            ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, markers[i].place,
                        "another marker of this clip has the same time%s",
                        clip->loop && markers[i].phase == 0 ? " (a loop's end is its start)" : "");
}
