/* Sync markers: gives a node its marks, and each marked motion its phase at every mark. */
#include "base/maths.h"
#include "load/loader.h"

/* A motion's markers in the order in which the node passes them. A one-shot's two ends count among them. */
typedef struct sequence {
    uint32_t count; /* of segments */
    double phases[AG_MAX_MARKERS + 2];
    uint32_t names[AG_MAX_MARKERS + 2];
    bool loop;
} sequence;

static const ag_clip_def *marked_clip(const ag_loader *loader, const ag_motion_def *motion) {
    const ag_clip_def *clip = motion->kind != AG_MOTION_CLIP ? NULL : &ag_loaded_clips(loader)[motion->sample.clip];
    return clip && clip->markers.count ? clip : NULL;
}

/* `rank` counts in the order of passing, and may go into a second cycle. */
static const ag_clip_event *marker_at(const ag_loader *loader, const ag_motion_def *motion, uint32_t rank) {
    const ag_span markers = ag_loaded_clips(loader)[motion->sample.clip].markers;
    if (rank >= markers.count) rank -= markers.count;
    return ag_loaded_clip_events(loader) + markers.first + (ag_is_reversed(motion) ? markers.count - 1 - rank : rank);
}

static double phase_of(const ag_motion_def *motion, const ag_clip_event *marker) {
    return ag_is_reversed(motion) ? 1 - marker->phase : marker->phase;
}

/* A loop's starts at its marker number `rotation`, and ends with the same one a cycle later. */
static void read_sequence(const ag_loader *loader, const ag_motion_def *motion, uint32_t rotation, sequence *it) {
    const ag_clip_def *clip = marked_clip(loader, motion);
    const uint32_t count = clip->markers.count, skipped = !clip->loop;
    it->loop = clip->loop;
    it->count = count + skipped;
    for (uint32_t i = 0; i <= count; i++) {
        const ag_clip_event *marker = marker_at(loader, motion, i + rotation);
        it->phases[i + skipped] = phase_of(motion, marker) + (i + rotation >= count);
        it->names[i + skipped] = marker->name;
    }
    if (clip->loop) return;
    it->phases[0] = 0;
    it->phases[it->count] = 1;
    it->names[0] = it->names[it->count] = AG_NONE;
}

static bool same_names(const ag_loader *loader, const ag_motion_def *motion, uint32_t rotation,
                       const sequence *leader) {
    const ag_clip_def *clip = marked_clip(loader, motion);
    const uint32_t skipped = !clip->loop;
    if (clip->loop != leader->loop || clip->markers.count + skipped != leader->count) return false;
    for (uint32_t i = 0; i < clip->markers.count; i++)
        if (marker_at(loader, motion, i + rotation)->name != leader->names[i + skipped]) return false;
    return true;
}

/* Where several rotations fit, as with left, right, left, right, it takes the one that shifts the clip least. */
static bool fit(const ag_loader *loader, const ag_motion_def *motion, const sequence *leader, sequence *best) {
    const ag_clip_def *clip = marked_clip(loader, motion);
    double least = 1;
    uint32_t chosen = 0;
    for (uint32_t rotation = 0; rotation < (clip->loop ? clip->markers.count : 1); rotation++) {
        const double start = clip->loop ? phase_of(motion, marker_at(loader, motion, rotation)) : 0;
        const double shift = fabs(ag_fraction(start - leader->phases[0] + 0.5) - 0.5);
        if (shift >= least || !same_names(loader, motion, rotation, leader)) continue;
        least = shift;
        chosen = rotation;
    }
    read_sequence(loader, motion, chosen, best);
    return least < 1;
}

static void report_mismatch(ag_loader *loader, const cJSON *at, const ag_motion_def *a, const ag_motion_def *b) {
    const ag_clip_def *first = marked_clip(loader, a), *second = marked_clip(loader, b);
    ag_complain(loader, AG_CODE_MARKER_MISMATCH, at,
                "the markers of '%s' and '%s' %s, so this node ignores its markers",
                ag_loaded_text(loader, first->metadata.name), ag_loaded_text(loader, second->metadata.name),
                first->loop != second->loop ? "cannot pass together, as only one of the clips loops"
                                            : "do not pass with the same names in the same order");
}

/* Each segment gets the mean of its shares in the clips, whatever their weights will be. */
static void add_marks(ag_loader *loader, ag_node_def *node, const sequence *leader, const double *lengths,
                      uint32_t marked) {
    node->sync_points.first = loader->sync_points.count;
    ag_sync_point *marks = ag_add_sync_points(loader, leader->count + 1);
    if (!marks) return;
    double position = leader->phases[0];
    for (uint32_t i = 0; i < leader->count; i++) {
        const double length = lengths[i] / marked;
        marks[i] = (ag_sync_point){position, length > 1e-12 ? 1 / length : 0, leader->names[i]};
        position += length;
    }
    marks[leader->count] = (ag_sync_point){leader->phases[0] + 1, 0, leader->names[leader->count]};
    node->sync_points.count = leader->count + 1;
    node->sync_points_loop = leader->loop;
}

static const ag_motion_def *first_marked(const ag_loader *loader, const ag_node_def *node) {
    for (uint32_t i = 0; i < node->motions.count; i++) {
        const ag_motion_def *motion = &ag_loaded_motions(loader)[node->motions.first + i];
        if (marked_clip(loader, motion)) return motion;
    }
    return NULL;
}

static void add_knots(ag_loader *loader, ag_motion_def *motion, const sequence *it) {
    const uint32_t first = loader->sync_phases.count;
    double *knots = ag_add_sync_phases(loader, it->count + 1);
    if (!knots) return;
    for (uint32_t i = 0; i <= it->count; i++) knots[i] = it->phases[i];
    motion->sync_phases = first & AG_NO_SYNC_PHASES; /* the limit on markers keeps it below that */
}

/* Knots that leave a motion's phase as the position. */
static void follow_marks(const ag_loader *loader, const ag_node_def *node, sequence *it) {
    it->count = node->sync_points.count - 1;
    for (uint32_t i = 0; i <= it->count; i++)
        it->phases[i] = ag_loaded_sync_points(loader)[node->sync_points.first + i].position;
}

void ag_align_markers(ag_loader *loader, ag_node_def *node, const cJSON *at) {
    const ag_motion_def *first = first_marked(loader, node);
    if (!first) return;
    ag_motion_def *motions = ag_loaded_motions(loader) + node->motions.first;
    sequence leader, own = {0};
    read_sequence(loader, first, 0, &leader);
    double lengths[AG_MAX_MARKERS + 1] = {0};
    uint32_t marked = 0;
    for (uint32_t i = 0; i < node->motions.count; i++) {
        if (!marked_clip(loader, &motions[i])) continue;
        loader->played_markers += marked_clip(loader, &motions[i])->markers.count;
        if (!ag_within_limit(loader, ag_json_offset(at), loader->played_markers, AG_MAX_PLAYED_MARKERS,
                             "markers in all motions"))
            return;
        if (!fit(loader, &motions[i], &leader, &own)) {
            report_mismatch(loader, at, first, &motions[i]);
            return;
        }
        for (uint32_t j = 0; j < own.count; j++) lengths[j] += own.phases[j + 1] - own.phases[j];
        marked++;
    }
    add_marks(loader, node, &leader, lengths, marked);
    /* A lone marked clip has the node's marks as its own, so they matter only to `sync`. */
    if (marked < 2) return;
    if (node->sampler == AG_SAMPLER_IN_PHASE) node->sampler = AG_SAMPLER_SYNCED;
    for (uint32_t i = 0; i < node->motions.count && !ag_stopped(loader); i++) {
        if (marked_clip(loader, &motions[i]))
            fit(loader, &motions[i], &leader, &own);
        else if (node->sampler == AG_SAMPLER_SYNCED)
            follow_marks(loader, node, &own);
        else
            continue;
        add_knots(loader, &motions[i], &own);
    }
}
