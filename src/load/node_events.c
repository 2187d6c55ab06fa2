/* Gathers the events of a node's clips into one list, by their place in the node's cycle. */
#include "base/maths.h"
#include "base/sort.h"
#include "load/loader.h"

/* The position at which a marked motion has this phase. */
static double unwarp(const ag_loader *loader, const ag_node_def *node, const ag_motion_def *motion, double phase) {
    const ag_sync_point *marks = ag_loaded_sync_points(loader) + node->sync_points.first;
    const double *knots = ag_loaded_sync_phases(loader) + motion->sync_phases;
    if (!node->sync_points_loop && (phase == 0 || phase == 1)) return phase;
    const double wanted = node->sync_points_loop ? knots[0] + ag_fraction(phase - knots[0]) : phase;
    uint32_t i = 0;
    while (i + 2 < node->sync_points.count && wanted >= knots[i + 1]) i++;
    const double share = (wanted - knots[i]) / (knots[i + 1] - knots[i]);
    const double position = ag_fraction(marks[i].position + share * (marks[i + 1].position - marks[i].position));
    /* On the seam it matters whether the event ends a cycle or starts one. */
    if (position < 1e-9 || position > 1 - 1e-9) return phase == 1 || (!node->sync_points_loop && phase > 0.5) ? 1 : 0;
    return position;
}

/* The offset is only a float, and an event that stands on it starts the cycle. */
static double unshift(const ag_motion_def *motion, double phase) {
    const double position = ag_fraction(phase - (double)motion->offset);
    return position < 1e-7 || position > 1 - 1e-7 ? 0 : position;
}

static void add_cues(ag_loader *loader, const ag_node_def *node, uint32_t index) {
    const ag_motion_def *motion = &ag_loaded_motions(loader)[node->motions.first + index];
    const ag_span events = ag_loaded_clips(loader)[motion->sample.clip].events;
    ag_node_event *cues = ag_add_node_events(loader, events.count);
    for (uint32_t i = 0; cues && i < events.count; i++) {
        double phase = ag_loaded_clip_events(loader)[events.first + i].phase;
        if (ag_is_reversed(motion)) phase = 1 - phase;
        if (motion->offset != 0) phase = unshift(motion, phase);
        if (motion->sync_phases != AG_NO_SYNC_PHASES) phase = unwarp(loader, node, motion, phase);
        cues[i] = (ag_node_event){.phase = phase, .clip_event = events.first + i, .motion = index};
        cues[i].order = ag_loaded_motion_details(loader)[node->motions.first + index].metadata.place;
    }
}

/* Cues of one phase come in file order, whichever way the node plays. */
static bool cue_before(const void *first, const void *second) {
    const ag_node_event *a = first, *b = second;
    if (a->phase != b->phase) return a->phase < b->phase;
    return a->order != b->order ? a->order < b->order : a->clip_event < b->clip_event;
}

static void link_in_reverse(ag_node_event *cues, uint32_t count) {
    for (uint32_t end = count, rank = 0; end > 0;) {
        uint32_t start = end - 1;
        while (start > 0 && cues[start - 1].phase == cues[start].phase) start--;
        for (uint32_t i = start; i < end; i++) cues[rank++].reverse = i;
        end = start;
    }
}

/* Returns how many it added. */
static uint32_t add_sorted(ag_loader *loader, const ag_node_def *node, bool of_poses) {
    const uint32_t first = loader->node_events.count;
    for (uint32_t i = 0; i < node->motions.count && !ag_stopped(loader); i++) {
        const ag_motion_def *motion = &ag_loaded_motions(loader)[node->motions.first + i];
        if (motion->kind == AG_MOTION_CLIP && (ag_loaded_clips(loader)[motion->sample.clip].duration == 0) == of_poses)
            add_cues(loader, node, i);
    }
    const uint32_t count = loader->node_events.count - first;
    if (!count) return 0;
    ag_sort(ag_loaded_node_events(loader) + first, count, sizeof(ag_node_event), cue_before);
    link_in_reverse(ag_loaded_node_events(loader) + first, count);
    return count;
}

void ag_gather_cues(ag_loader *loader, ag_node_def *node) {
    node->node_events.first = loader->node_events.count;
    node->node_events.count = add_sorted(loader, node, false);
    node->pose_event_count = add_sorted(loader, node, true);
}
