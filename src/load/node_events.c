/* Gathers the events of a node's clips into one list, by their place in the node's cycle. */
#include "base/maths.h"
#include "base/sort.h"
#include "load/nodes.h"

/* How far rounding may put an event from the end of a cycle. The second is for a `cycleOffset`, which is a float. */
#define DOUBLE_ROUNDING 1e-9
#define FLOAT_ROUNDING 1e-7

/* The node's position at which a motion that follows the sync points has this phase. */
static double synced_position(const ag_loader *loader, const ag_node_def *node, const ag_motion_def *motion,
                              double phase) {
    const ag_sync_point *points = ag_loaded_sync_points(loader) + node->sync_points.first;
    const double *phases = ag_loaded_sync_phases(loader) + motion->sync_phases;
    if (!node->sync_points_loop && (phase == 0 || phase == 1)) return phase;
    const double wanted = node->sync_points_loop ? phases[0] + ag_fraction(phase - phases[0]) : phase;
    uint32_t i = 0;
    while (i + 2 < node->sync_points.count && wanted >= phases[i + 1]) i++;
    const double share = (wanted - phases[i]) / (phases[i + 1] - phases[i]);
    const double position = ag_fraction(points[i].position + share * (points[i + 1].position - points[i].position));
    /* At the end of a cycle, the event's phase in its clip decides whether it ends this cycle or starts the next. */
    if (position < DOUBLE_ROUNDING || position > 1 - DOUBLE_ROUNDING)
        return phase == 1 || (!node->sync_points_loop && phase > 0.5) ? 1 : 0;
    return position;
}

/* The same for a motion with a `cycleOffset`. An event that stands on the offset starts the cycle. */
static double offset_position(const ag_motion_def *motion, double phase) {
    const double position = ag_fraction(phase - (double)motion->offset);
    return position < FLOAT_ROUNDING || position > 1 - FLOAT_ROUNDING ? 0 : position;
}

static void add_events(ag_loader *loader, const ag_node_def *node, uint32_t index) {
    const ag_motion_def *motion = &ag_loaded_motions(loader)[node->motions.first + index];
    const ag_span events = ag_loaded_clips(loader)[motion->sample.clip].events;
    ag_node_event *added = ag_add_node_events(loader, events.count);
    for (uint32_t i = 0; added && i < events.count; i++) {
        double phase = ag_loaded_clip_events(loader)[events.first + i].phase;
        if (ag_is_reversed(motion)) phase = 1 - phase;
        if (motion->offset != 0) phase = offset_position(motion, phase);
        if (motion->sync_phases != AG_NO_SYNC_PHASES) phase = synced_position(loader, node, motion, phase);
        added[i] = (ag_node_event){.phase = phase, .clip_event = events.first + i, .motion = index};
        added[i].order = ag_loaded_motion_details(loader)[node->motions.first + index].metadata.place;
    }
}

/* Events of one phase come in file order, whichever way the node plays. */
static bool event_before(const void *first, const void *second) {
    const ag_node_event *a = first, *b = second;
    if (a->phase != b->phase) return a->phase < b->phase;
    return a->order != b->order ? a->order < b->order : a->clip_event < b->clip_event;
}

/* Sets the order for playing backwards: the last phase first, but the events of one phase still in file order. */
static void link_in_reverse(ag_node_event *events, uint32_t count) {
    for (uint32_t end = count, rank = 0; end > 0;) {
        uint32_t start = end - 1;
        while (start > 0 && events[start - 1].phase == events[start].phase) start--;
        for (uint32_t i = start; i < end; i++) events[rank++].reverse = i;
        end = start;
    }
}

/* Adds the events of either the poses or the other clips, and returns how many those are. */
static uint32_t add_sorted(ag_loader *loader, const ag_node_def *node, bool of_poses) {
    const uint32_t first = loader->node_events.count;
    for (uint32_t i = 0; i < node->motions.count && !ag_stopped(loader); i++) {
        const ag_motion_def *motion = &ag_loaded_motions(loader)[node->motions.first + i];
        if (motion->kind == AG_MOTION_CLIP && (ag_loaded_clips(loader)[motion->sample.clip].duration == 0) == of_poses)
            add_events(loader, node, i);
    }
    const uint32_t count = loader->node_events.count - first;
    if (!count) return 0;
    ag_sort(ag_loaded_node_events(loader) + first, count, sizeof(ag_node_event), event_before);
    link_in_reverse(ag_loaded_node_events(loader) + first, count);
    return count;
}

void ag_gather_node_events(ag_loader *loader, ag_node_def *node) {
    node->node_events.first = loader->node_events.count;
    node->node_events.count = add_sorted(loader, node, false);
    node->zero_length_event_count = add_sorted(loader, node, true);
}
