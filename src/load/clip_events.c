/* A clip's `events` and `markers`. */
#include "base/maths.h"
#include "base/sort.h"
#include "load/sprites.h"

static uint32_t name_event(ag_loader *loader, const char *name) {
    const uint32_t known = ag_names_find(&loader->names, AG_SPACE_EVENTS, name), id = loader->event_names.count;
    if (known != AG_NONE) return known;
    uint32_t *text = ag_add_event_names(loader, 1);
    if (text) *text = ag_names_add(loader->memory, &loader->names, AG_SPACE_EVENTS, name, id);
    return id;
}

/* Markers' names are only compared, so each is numbered by the first marker that has it. */
static uint32_t name_marker(ag_loader *loader, const char *name) {
    return ag_names_intern(loader->memory, &loader->names, AG_SPACE_MARKERS, name, loader->clip_events.count - 1);
}

static void add_moment(ag_loader *loader, const ag_fields *fields, bool is_marker, double when) {
    ag_clip_event *moment = ag_add_clip_events(loader, 1);
    if (!moment) return;
    const cJSON *frame = fields->values[AG_CLIP_EVENT_FRAME];
    *moment = (ag_clip_event){
        .phase = when,
        .name = (is_marker ? name_marker : name_event)(loader, fields->values[AG_CLIP_EVENT_NAME]->valuestring),
        .place = ag_json_offset(frame ? frame : fields->values[AG_CLIP_EVENT_TIME]),
        .value = (float)ag_number_or(fields->values[AG_CLIP_EVENT_VALUE], 0),
        .on_frame = frame != NULL};
}

static void add_on_frame(ag_loader *loader, const ag_fields *fields, bool is_marker, const ag_flipbook *flipbook) {
    const cJSON *frame = fields->values[AG_CLIP_EVENT_FRAME];
    const uint32_t index = (uint32_t)frame->valuedouble;
    if (index >= flipbook->frames) {
        ag_complain(loader, AG_CODE_OUT_OF_RANGE, frame,
                    "'frame' is a place in the clip's frames, from 0 to %u, and not a number on the sheet",
                    (unsigned)flipbook->frames - 1);
        return;
    }
    add_moment(loader, fields, is_marker, ag_step_start(loader, flipbook, index));
    const uint32_t on_the_way_back = flipbook->steps - index;
    if (!is_marker && index && on_the_way_back >= flipbook->frames && flipbook->steps > flipbook->frames)
        add_moment(loader, fields, is_marker, ag_step_start(loader, flipbook, on_the_way_back));
}

static void read_moment(ag_loader *loader, const cJSON *item, bool is_marker, const ag_fields *clip,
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
        add_moment(loader, &fields, is_marker, time->valuedouble);
    else if (frame && flipbook->frames)
        add_on_frame(loader, &fields, is_marker, flipbook);
    else if (frame && !ag_has_sprite_keys(clip))
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(frame),
                    "'frame' is only for a clip with 'frames': give a 'time'");
}

ag_span ag_read_moments(ag_loader *loader, const ag_fields *clip, const ag_flipbook *flipbook, bool markers) {
    const cJSON *list = clip->values[markers ? AG_CLIP_MARKERS : AG_CLIP_EVENTS];
    const uint32_t first = loader->clip_events.count;
    if (markers && list)
        ag_within_limit(loader, ag_json_offset(list), ag_json_count(list), AG_MAX_MARKERS, "markers in a clip");
    AG_EACH (loader, item, list) read_moment(loader, item, markers, clip, flipbook);
    return (ag_span){first, loader->clip_events.count - first};
}

static double phase_of(ag_loader *loader, const ag_clip_event *moment, double duration, const char *clip) {
    const double time = moment->phase;
    /* A duration from the game has been rounded to a float. */
    if ((float)time > (float)duration)
        ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, moment->place, "'time' is %s, but the clip '%s' ends at %s",
                    ag_format_double(time).text, clip, ag_format_float((float)duration).text);
    return time == 0 ? 0 : (float)time >= (float)duration ? 1 : time / duration;
}

ag_span ag_place_moments(ag_loader *loader, ag_span moments, double duration, const char *clip) {
    const uint32_t first = loader->clip_events.count;
    if (duration < 0 || !moments.count || !ag_add_clip_events(loader, moments.count)) return (ag_span){first, 0};
    for (uint32_t i = 0; i < moments.count; i++) {
        ag_clip_event moment = ag_loaded_clip_events(loader)[moments.first + i];
        if (!moment.on_frame) moment.phase = phase_of(loader, &moment, duration, clip);
        ag_loaded_clip_events(loader)[first + i] = moment;
    }
    return (ag_span){first, moments.count};
}

static bool moment_before(const void *first, const void *second) {
    const ag_clip_event *a = first, *b = second;
    return a->phase != b->phase ? a->phase < b->phase : a->place < b->place;
}

void ag_order_markers(ag_loader *loader, const ag_clip_def *clip) {
    if (!clip->markers.count || loader->reporter->errors) return;
    ag_clip_event *markers = ag_loaded_clip_events(loader) + clip->markers.first;
    for (uint32_t i = 0; i < clip->markers.count && clip->loop; i++) markers[i].phase = ag_fraction(markers[i].phase);
    ag_sort(markers, clip->markers.count, sizeof *markers, moment_before);
    for (uint32_t i = 1; i < clip->markers.count; i++)
        if (markers[i].phase - markers[i - 1].phase < 1e-9)
            ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, markers[i].place,
                        "another marker of this clip has the same time%s",
                        clip->loop && markers[i].phase == 0 ? " (a loop's end is its start)" : "");
}
