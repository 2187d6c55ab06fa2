/* A clip's `events` and `markers`. */
#include "base/maths.h"
#include "base/sort.h"
#include "load/loader.h"

static uint32_t name_event(ag_loader *loader, const char *name) {
    const uint32_t known = ag_names_find(&loader->names, AG_SPACE_EVENTS, name), id = loader->event_names.count;
    if (known != AG_NONE) return known;
    uint32_t *text = ag_add_event_names(loader, 1);
    if (text) *text = ag_names_add(loader->memory, &loader->names, AG_SPACE_EVENTS, name, id);
    return id;
}

/* Markers' names are only compared, so each is numbered by the first marker that has it. */
static uint32_t name_marker(ag_loader *loader, const char *name) {
    const uint32_t known = ag_names_find(&loader->names, AG_SPACE_MARKERS, name), id = loader->moments.count - 1;
    if (known != AG_NONE) return known;
    ag_names_add(loader->memory, &loader->names, AG_SPACE_MARKERS, name, id);
    return id;
}

ag_span ag_read_moments(ag_loader *loader, const cJSON *list, bool markers) {
    const uint32_t first = loader->moments.count;
    if (markers && list)
        ag_within_limit(loader, ag_json_offset(list), ag_json_count(list), AG_MAX_MARKERS, "markers in a clip");
    AG_EACH (loader, item, list) {
        ag_fields fields;
        ag_read_fields(loader->reporter, item, markers ? &ag_marker_keys : &ag_event_keys, &fields);
        const cJSON *time = fields.values[AG_MOMENT_TIME], *name = fields.values[AG_MOMENT_NAME];
        if (!time || !name || !ag_check_name(loader, ag_json_offset(name), name->valuestring)) continue;
        ag_moment *moment = ag_add_moments(loader, 1);
        if (!moment) break;
        *moment = (ag_moment){.phase = time->valuedouble,
                              .name = (markers ? name_marker : name_event)(loader, name->valuestring),
                              .place = ag_json_offset(time),
                              .value = (float)ag_number_or(fields.values[AG_MOMENT_VALUE], 0)};
    }
    return (ag_span){first, loader->moments.count - first};
}

ag_span ag_place_moments(ag_loader *loader, ag_span moments, double duration, const char *clip) {
    const uint32_t first = loader->moments.count;
    if (duration < 0 || !moments.count || !ag_add_moments(loader, moments.count)) return (ag_span){first, 0};
    for (uint32_t i = 0; i < moments.count; i++) {
        ag_moment moment = ag_loaded_moments(loader)[moments.first + i];
        const double time = moment.phase;
        /* A duration from the game has been rounded to a float. */
        if ((float)time > (float)duration)
            ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, moment.place,
                        "'time' is %s, but the clip '%s' ends at %s", ag_format_double(time).text, clip,
                        ag_format_float((float)duration).text);
        moment.phase = time == 0 ? 0 : (float)time >= (float)duration ? 1 : time / duration;
        ag_loaded_moments(loader)[first + i] = moment;
    }
    return (ag_span){first, moments.count};
}

static bool moment_before(const void *first, const void *second) {
    const ag_moment *a = first, *b = second;
    return a->phase != b->phase ? a->phase < b->phase : a->place < b->place;
}

void ag_order_markers(ag_loader *loader, const ag_clip_def *clip) {
    if (!clip->markers.count || loader->reporter->errors) return;
    ag_moment *markers = ag_loaded_moments(loader) + clip->markers.first;
    for (uint32_t i = 0; i < clip->markers.count && clip->loop; i++) markers[i].phase = ag_fraction(markers[i].phase);
    ag_sort(markers, clip->markers.count, sizeof *markers, moment_before);
    for (uint32_t i = 1; i < clip->markers.count; i++)
        if (markers[i].phase - markers[i - 1].phase < 1e-9)
            ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, markers[i].place,
                        "another marker of this clip has the same time%s",
                        clip->loop && markers[i].phase == 0 ? " (a loop's end is its start)" : "");
}
