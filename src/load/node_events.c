/* Gathers the events and windows of a choice's clips into one list each, by their place in the cycle. */
#include "base/maths.h"
#include "base/sort.h"
#include "load/choices.h"

/* How far rounding may put an event from the end of a cycle. The second is for a `cycleOffset`, which is a float. */
#define DOUBLE_ROUNDING 1e-9
#define FLOAT_ROUNDING 1e-7

/* The position at which a motion that follows the sync points has this phase. */
static double synced_position(const ag_loader *loader, const ag_choice_def *choice, const ag_motion_def *motion,
                              double phase) {
    const ag_sync_point *points = ag_loaded_sync_points(loader) + choice->sync_points.first;
    const double *phases = ag_loaded_sync_phases(loader) + motion->sync_phases;
    if (!choice->sync_points_loop && (phase == 0 || phase == 1)) return phase;
    const double wanted = choice->sync_points_loop ? phases[0] + ag_fraction(phase - phases[0]) : phase;
    uint32_t i = 0;
    while (i + 2 < choice->sync_points.count && wanted >= phases[i + 1]) i++;
    const double share = (wanted - phases[i]) / (phases[i + 1] - phases[i]);
    const double position = ag_fraction(points[i].position + share * (points[i + 1].position - points[i].position));
    /* At the end of a cycle, the event's phase in its clip decides whether it ends this cycle or starts the next. */
    if (position < DOUBLE_ROUNDING || position > 1 - DOUBLE_ROUNDING)
        return phase == 1 || (!choice->sync_points_loop && phase > 0.5) ? 1 : 0;
    return position;
}

/* The same for a motion with a `cycleOffset`. An event that stands on the offset starts the cycle. */
static double offset_position(const ag_motion_def *motion, double phase) {
    const double position = ag_fraction(phase - (double)motion->offset);
    return position < FLOAT_ROUNDING || position > 1 - FLOAT_ROUNDING ? 0 : position;
}

/* The position at which a motion has this phase, counted from its end if it is reversed. */
static double position_of(const ag_loader *loader, const ag_choice_def *choice, const ag_motion_def *motion,
                          double phase) {
    if (motion->offset != 0) phase = offset_position(motion, phase);
    return motion->sync_phases == AG_NO_SYNC_PHASES ? phase : synced_position(loader, choice, motion, phase);
}

/* ---- Windows ---- */

/* Cycles. Two ends that are placed closer than this cannot be told apart. */
#define SAME_POSITION 1e-6

static void add_window(ag_loader *loader, ag_window_def window, double from, double to) {
    window.from = from;
    window.to = to;
    if (to - from > 2 * DOUBLE_ROUNDING) AG_PUSH(loader->memory, &loader->windows, window);
}

/* `from` and `to` are phases of the clip, from 0 to 1. An offset or sync points may carry them over the cycle's end. */
static void place_window(ag_loader *loader, const ag_choice_def *choice, ag_window_def window, double from, double to) {
    const ag_motion_def *motion = &ag_loaded_motions(loader)[choice->motions.first + window.motion];
    if (to <= from) return;
    const double start = position_of(loader, choice, motion, ag_is_reversed(motion) ? 1 - to : from);
    const double end = position_of(loader, choice, motion, ag_is_reversed(motion) ? 1 - from : to);
    const bool is_shifted = motion->offset != 0 || (motion->sync_phases != AG_NO_SYNC_PHASES && window.loops);
    if (is_shifted && fabs(end - start) < SAME_POSITION) {
        if (to - from > 0.5) add_window(loader, window, 0, 1);
    } else if (is_shifted && end < start) {
        add_window(loader, window, start, 1);
        add_window(loader, window, 0, end);
    } else {
        add_window(loader, window, start, end);
    }
}

static void add_windows(ag_loader *loader, const ag_choice_def *choice, uint32_t index) {
    const ag_motion_def *motion = &ag_loaded_motions(loader)[choice->motions.first + index];
    const ag_span events = ag_loaded_motion_details(loader)[choice->motions.first + index].events;
    for (uint32_t id = events.first; id < events.first + events.count; id++) {
        const ag_clip_event *event = &ag_loaded_clip_events(loader)[id];
        if (!event->is_window) continue;
        const ag_window_def window = {.clip_event = id,
                                      .name = event->name,
                                      .motion = index,
                                      .clip = motion->sample.clip,
                                      .loops = ag_motion_loops(loader, motion)};
        place_window(loader, choice, window, event->phase, ag_min(event->end, 1));
        place_window(loader, choice, window, 0, event->end - 1);
    }
}

/* Stops counting once it is past the limit. */
static uint32_t count_window_names(const ag_loader *loader, ag_span windows) {
    uint32_t names[AG_MAX_WINDOW_NAMES + 1], count = 0;
    for (uint32_t i = 0; i < windows.count && count < AG_COUNT(names); i++) {
        const uint32_t name = ag_loaded_windows(loader)[windows.first + i].name;
        uint32_t at = 0;
        while (at < count && names[at] != name) at++;
        if (at == count) names[count++] = name;
    }
    return count;
}

static void gather_windows(ag_loader *loader, ag_choice_def *choice) {
    const uint32_t place = ag_loaded_motion_details(loader)[choice->motions.first].metadata.place;
    choice->windows = (ag_span){loader->windows.count, 0};
    for (uint32_t i = 0; i < choice->motions.count && choice->windows.count <= AG_MAX_CHOICE_WINDOWS; i++) {
        add_windows(loader, choice, i);
        choice->windows.count = loader->windows.count - choice->windows.first;
    }
    const uint32_t names = count_window_names(loader, choice->windows);
    if (ag_within_limit(loader, place, choice->windows.count, AG_MAX_CHOICE_WINDOWS, "windows in a node's motion"))
        ag_within_limit(loader, place, names, AG_MAX_WINDOW_NAMES, "names of windows in a node's motion");
    if (names > loader->header.most_open_windows) loader->header.most_open_windows = names;
}

/* These belong to no choice, so they are never opened. */
void ag_add_windows_of_clips(ag_loader *loader) {
    for (uint32_t clip = 0; clip < loader->clips.count; clip++) {
        const ag_span events = ag_loaded_clips(loader)[clip].events;
        for (uint32_t id = events.first; id < events.first + events.count; id++) {
            const ag_clip_event *event = &ag_loaded_clip_events(loader)[id];
            if (!event->is_window) continue;
            add_window(loader, (ag_window_def){.clip_event = id, .name = event->name, .clip = (uint16_t)clip}, 0, 1);
            if (!loader->header.most_open_windows) loader->header.most_open_windows = 1;
        }
    }
}

/* ---- Events ---- */

static void add_event(ag_loader *loader, const ag_choice_def *choice, ag_node_event event) {
    event.order = ag_loaded_motion_details(loader)[choice->motions.first + event.motion].metadata.place;
    AG_PUSH(loader->memory, &loader->node_events, event);
}

static void add_plain_events(ag_loader *loader, const ag_choice_def *choice, uint32_t index) {
    const ag_motion_def *motion = &ag_loaded_motions(loader)[choice->motions.first + index];
    const ag_span events = ag_loaded_motion_details(loader)[choice->motions.first + index].events;
    for (uint32_t id = events.first; id < events.first + events.count; id++) {
        const ag_clip_event *event = &ag_loaded_clip_events(loader)[id];
        if (event->is_window) continue;
        const double phase =
            position_of(loader, choice, motion, ag_is_reversed(motion) ? 1 - event->phase : event->phase);
        add_event(loader, choice, (ag_node_event){.phase = phase, .clip_event = id, .motion = index});
    }
}

static void add_window_edges(ag_loader *loader, const ag_choice_def *choice) {
    for (uint32_t i = 0; i < choice->windows.count; i++) {
        const ag_window_def *window = &ag_loaded_windows(loader)[choice->windows.first + i];
        ag_node_event edge = {window->from, window->clip_event, window->motion, .kind = AG_WINDOW_START};
        add_event(loader, choice, edge);
        edge.phase = window->to;
        edge.kind = AG_WINDOW_END;
        add_event(loader, choice, edge);
    }
}

/* At one phase, the edges of this kind come first, since they close windows. The rest keep the order of the file. */
static bool comes_before(const ag_node_event *a, const ag_node_event *b, ag_node_event_kind closing) {
    if ((a->kind == closing) != (b->kind == closing)) return a->kind == closing;
    if (a->order != b->order) return a->order < b->order;
    return a->clip_event < b->clip_event;
}

static bool before_forwards(const void *first, const void *second) {
    const ag_node_event *a = first, *b = second;
    return a->phase != b->phase ? a->phase < b->phase : comes_before(a, b, AG_WINDOW_END);
}

static bool before_backwards(const void *first, const void *second) {
    const ag_node_event *a = first, *b = second;
    return a->phase != b->phase ? a->phase > b->phase : comes_before(a, b, AG_WINDOW_START);
}

/* Sorts the events, and sets the order for playing backwards. That is found by sorting a copy, in which each event's
 * `reverse` says where it came from. */
static void sort_events(ag_loader *loader, ag_node_event *events, uint32_t count) {
    ag_sort(events, count, sizeof *events, before_forwards);
    for (uint32_t i = 0; i < count; i++) events[i].reverse = i;
    ag_array copy = {0};
    if (ag_array_extend(loader->memory, &copy, events, sizeof *events, count)) {
        ag_sort(copy.items, count, sizeof *events, before_backwards);
        for (uint32_t i = 0; i < count; i++) events[i].reverse = AG_ITEMS(copy, ag_node_event)[i].reverse;
    }
    ag_array_free(loader->memory, &copy);
}

/* Adds the events of either the poses or the other clips, and returns how many those are. */
static uint32_t add_sorted(ag_loader *loader, const ag_choice_def *choice, bool of_poses) {
    const uint32_t first = loader->node_events.count;
    for (uint32_t i = 0; i < choice->motions.count && !ag_stopped(loader); i++) {
        const ag_motion_def *motion = &ag_loaded_motions(loader)[choice->motions.first + i];
        if (motion->kind == AG_MOTION_CLIP && (ag_loaded_clips(loader)[motion->sample.clip].duration == 0) == of_poses)
            add_plain_events(loader, choice, i);
    }
    if (!of_poses) add_window_edges(loader, choice);
    const uint32_t count = loader->node_events.count - first;
    if (count) sort_events(loader, ag_loaded_node_events(loader) + first, count);
    return count;
}

void ag_gather_node_events(ag_loader *loader, ag_choice_def *choice) {
    gather_windows(loader, choice);
    choice->node_events.first = loader->node_events.count;
    choice->node_events.count = add_sorted(loader, choice, false);
    choice->zero_length_event_count = add_sorted(loader, choice, true);
}
