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

static void add_event(ag_loader *loader, const ag_fields *fields, bool is_marker, double when) {
    ag_clip_event *event = ag_add_clip_events(loader, 1);
    if (!event) return;
    const cJSON *frame = fields->values[AG_CLIP_EVENT_FRAME];
    *event = (ag_clip_event){.phase = when,
                             .name = name_id(loader, fields->values[AG_CLIP_EVENT_NAME]->valuestring, is_marker),
                             .place = ag_json_offset(frame ? frame : fields->values[AG_CLIP_EVENT_TIME]),
                             .value = (float)ag_number_or(fields->values[AG_CLIP_EVENT_VALUE], 0),
                             .on_frame = frame != NULL};
}

/* With `pingPong`, an event comes each time that its frame is shown, and a marker only on the way there. */
static void add_on_frame(ag_loader *loader, const ag_fields *fields, bool is_marker, const ag_flipbook *flipbook) {
    const cJSON *frame = fields->values[AG_CLIP_EVENT_FRAME];
    const uint32_t index = (uint32_t)frame->valuedouble;
    if (index >= flipbook->frames) {
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, frame,
                       "'frame' is a place in the clip's frames, from 0 to %u, and not a number on the sheet",
                       (unsigned)flipbook->frames - 1);
        return;
    }
    const double *starts = ag_loaded_bounds(loader) + flipbook->starts;
    add_event(loader, fields, is_marker, starts[index]);
    const uint32_t on_the_way_back = flipbook->steps - index;
    if (!is_marker && index && on_the_way_back >= flipbook->frames && flipbook->steps > flipbook->frames)
        add_event(loader, fields, is_marker, starts[on_the_way_back]);
}

static void read_event(ag_loader *loader, const cJSON *item, bool is_marker, const ag_fields *clip,
                       const ag_flipbook *flipbook) {
    const ag_key_table *keys = is_marker ? &ag_marker_keys : &ag_event_keys;
    ag_fields fields;
    if (!ag_read_fields(loader->reporter, item, keys, &fields)) return;
    const cJSON *time = fields.values[AG_CLIP_EVENT_TIME], *frame = fields.values[AG_CLIP_EVENT_FRAME],
                *name = fields.values[AG_CLIP_EVENT_NAME];
    if (!ag_is_given(&fields, AG_CLIP_EVENT_TIME) && !ag_is_given(&fields, AG_CLIP_EVENT_FRAME))
        ag_report_missing(loader->reporter, item, keys, flipbook->frames ? AG_CLIP_EVENT_FRAME : AG_CLIP_EVENT_TIME);
    if (!ag_check_either(loader, time, frame) || !name ||
        !ag_check_name(loader, ag_json_offset(name), name->valuestring))
        return;
    if (time)
        add_event(loader, &fields, is_marker, time->valuedouble);
    else if (frame && flipbook->frames)
        add_on_frame(loader, &fields, is_marker, flipbook);
    else if (frame && !ag_has_sprite_keys(clip))
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(frame),
                    "'frame' is only for a clip with 'frames': give a 'time'");
}

ag_span ag_read_clip_events(ag_loader *loader, const ag_fields *clip, const ag_flipbook *flipbook, bool markers) {
    const cJSON *list = clip->values[markers ? AG_CLIP_MARKERS : AG_CLIP_EVENTS];
    const uint32_t first = loader->clip_events.count;
    if (markers && list)
        ag_within_limit(loader, ag_json_offset(list), ag_json_count(list), AG_MAX_MARKERS, "markers in a clip");
    AG_EACH (loader, item, list) read_event(loader, item, markers, clip, flipbook);
    return (ag_span){first, loader->clip_events.count - first};
}

static double phase_of(ag_loader *loader, const ag_clip_event *event, double duration, const char *clip) {
    const double time = event->phase;
    /* A duration from the game has been rounded to a float. */
    if ((float)time > (float)duration)
        ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, event->place, "'time' is %s, but the clip '%s' ends at %s",
                    ag_format_double(time).text, clip, ag_format_float((float)duration).text);
    return time == 0 ? 0 : (float)time >= (float)duration ? 1 : time / duration;
}

/* The originals stay in seconds, since a replacement may inherit them too. */
ag_span ag_copy_as_phases(ag_loader *loader, ag_span events, double duration, const char *clip) {
    const uint32_t first = loader->clip_events.count;
    if (duration < 0 || !events.count || !ag_add_clip_events(loader, events.count)) return (ag_span){first, 0};
    for (uint32_t i = 0; i < events.count; i++) {
        ag_clip_event event = ag_loaded_clip_events(loader)[events.first + i];
        if (!event.on_frame) event.phase = phase_of(loader, &event, duration, clip);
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
