/* Turns the markers of a choice's clips into its sync points, and gives each motion its phase at every point. The
 * first clip with markers is the leader, whose order of names the others must fit. */
#include "base/maths.h"
#include "load/choices.h"

/* A motion's markers in the order in which the node passes them. A one-shot's two ends count among them. */
typedef struct marker_sequence {
    uint32_t count;                    /* of the segments between them, so the arrays hold one more */
    double phases[AG_MAX_MARKERS + 2]; /* rising, and so above 1 in a loop's second cycle */
    uint32_t names[AG_MAX_MARKERS + 2];
    bool loop;
} marker_sequence;

/* A tree has none. */
static ag_span markers_of(const ag_loader *loader, const ag_motion_def *motion) {
    return ag_loaded_motion_details(loader)[motion - ag_loaded_motions(loader)].markers;
}

/* `rank` counts in the order of passing, and may go into a second cycle. */
static const ag_clip_event *marker_at(const ag_loader *loader, const ag_motion_def *motion, uint32_t rank) {
    const ag_span markers = markers_of(loader, motion);
    if (rank >= markers.count) rank -= markers.count;
    return ag_loaded_clip_events(loader) + markers.first + (ag_is_reversed(motion) ? markers.count - 1 - rank : rank);
}

static double phase_of(const ag_motion_def *motion, const ag_clip_event *marker) {
    return ag_is_reversed(motion) ? 1 - marker->phase : marker->phase;
}

/* A loop's sequence starts at its marker number `rotation`, and ends with the same marker a cycle later. */
static void read_sequence(const ag_loader *loader, const ag_motion_def *motion, uint32_t rotation,
                          marker_sequence *sequence) {
    const bool loops = ag_motion_loops(loader, motion);
    const uint32_t count = markers_of(loader, motion).count, skipped = !loops;
    AG_ASSERT(count <= AG_MAX_MARKERS);
    sequence->loop = loops;
    sequence->count = count + skipped;
    for (uint32_t i = 0; i <= count; i++) {
        const ag_clip_event *marker = marker_at(loader, motion, i + rotation);
        sequence->phases[i + skipped] = phase_of(motion, marker) + (i + rotation >= count);
        sequence->names[i + skipped] = marker->name;
    }
    if (loops) return;
    sequence->phases[0] = 0;
    sequence->phases[sequence->count] = 1;
    sequence->names[0] = sequence->names[sequence->count] = AG_NONE;
}

static bool same_names(const ag_loader *loader, const ag_motion_def *motion, uint32_t rotation,
                       const marker_sequence *leader) {
    const bool loops = ag_motion_loops(loader, motion);
    const uint32_t count = markers_of(loader, motion).count, skipped = !loops;
    if (loops != leader->loop || count + skipped != leader->count) return false;
    for (uint32_t i = 0; i < count; i++)
        if (marker_at(loader, motion, i + rotation)->name != leader->names[i + skipped]) return false;
    return true;
}

/* Finds the rotation at which a motion's markers have the leader's names, and returns false if there is none. If
 * several fit, as with left, right, left, right, it takes the one that shifts the clip least. */
static bool fit(const ag_loader *loader, const ag_motion_def *motion, const marker_sequence *leader,
                marker_sequence *best) {
    const bool loops = ag_motion_loops(loader, motion);
    double least = 1;
    uint32_t chosen = 0;
    for (uint32_t rotation = 0; rotation < (loops ? markers_of(loader, motion).count : 1); rotation++) {
        const double start = loops ? phase_of(motion, marker_at(loader, motion, rotation)) : 0;
        const double shift = fabs(ag_fraction(start - leader->phases[0] + 0.5) - 0.5);
        if (shift >= least || !same_names(loader, motion, rotation, leader)) continue;
        least = shift;
        chosen = rotation;
    }
    read_sequence(loader, motion, chosen, best);
    return least < 1;
}

static const char *clip_name(const ag_loader *loader, const ag_motion_def *motion) {
    return ag_loaded_text(loader, ag_loaded_clips(loader)[motion->sample.clip].metadata.name);
}

static void report_mismatch(ag_loader *loader, uint32_t place, const ag_motion_def *a, const ag_motion_def *b) {
    ag_diagnose(loader->reporter, AG_CODE_MARKER_MISMATCH, place,
                "the markers of '%s' and '%s' %s, so this node ignores its markers", clip_name(loader, a),
                clip_name(loader, b),
                ag_motion_loops(loader, a) != ag_motion_loops(loader, b)
                    ? "cannot pass together, as only one of the clips loops"
                    : "do not pass with the same names in the same order");
    if (!a->sample.variant_number) return;
    const ag_metadata *variant = &ag_loaded_variants(loader)[a->sample.variant_number - 1].metadata;
    ag_relate(loader->reporter, variant->place, "that is in the variant '%s'", ag_loaded_text(loader, variant->name));
}

#define SHORTEST_SEGMENT 1e-12 /* cycles; a shorter one counts as empty */

/* Each segment gets the mean of its lengths in the clips, whatever their weights will be. `lengths` has the sums. */
static void add_points(ag_loader *loader, ag_choice_def *choice, const marker_sequence *leader, const double *lengths,
                       uint32_t marked) {
    choice->sync_points.first = loader->sync_points.count;
    ag_sync_point *points = ag_add_sync_points(loader, leader->count + 1);
    if (!points) return;
    double position = leader->phases[0];
    for (uint32_t i = 0; i < leader->count; i++) {
        const double length = lengths[i] / marked;
        points[i] = (ag_sync_point){position, length > SHORTEST_SEGMENT ? 1 / length : 0, leader->names[i]};
        position += length;
    }
    points[leader->count] = (ag_sync_point){leader->phases[0] + 1, 0, leader->names[leader->count]};
    choice->sync_points.count = leader->count + 1;
    choice->sync_points_loop = leader->loop;
}

static const ag_motion_def *first_marked(const ag_loader *loader, const ag_choice_def *choice) {
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        const ag_motion_def *motion = &ag_loaded_motions(loader)[choice->motions.first + i];
        if (markers_of(loader, motion).count) return motion;
    }
    return NULL;
}

static void add_phases(ag_loader *loader, ag_motion_def *motion, const marker_sequence *sequence) {
    const uint32_t first = loader->sync_phases.count;
    ag_array_extend(loader->memory, &loader->sync_phases, sequence->phases, sizeof(double), sequence->count + 1);
    AG_ASSERT(first < AG_NO_SYNC_PHASES); /* by the limit on memory */
    motion->sync_phases = first & AG_NO_SYNC_PHASES;
}

/* The sequence for a motion without markers, whose phase is simply the node's position. */
static void follow_points(const ag_loader *loader, const ag_choice_def *choice, marker_sequence *sequence) {
    sequence->count = choice->sync_points.count - 1;
    for (uint32_t i = 0; i <= sequence->count; i++)
        sequence->phases[i] = ag_loaded_sync_points(loader)[choice->sync_points.first + i].position;
}

void ag_gather_sync_points(ag_loader *loader, ag_choice_def *choice) {
    const ag_motion_def *first = first_marked(loader, choice);
    if (!first) return;
    ag_motion_def *motions = ag_loaded_motions(loader) + choice->motions.first;
    const uint32_t place = ag_loaded_motion_details(loader)[choice->motions.first].metadata.place;
    marker_sequence leader, own = {0};
    read_sequence(loader, first, 0, &leader);
    double lengths[AG_MAX_MARKERS + 1] = {0};
    uint32_t marked = 0;
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        if (!markers_of(loader, &motions[i]).count) continue;
        loader->played_markers += markers_of(loader, &motions[i]).count;
        if (!ag_within_limit(loader, place, loader->played_markers, AG_MAX_PLAYED_MARKERS, "markers in all motions"))
            return;
        if (!fit(loader, &motions[i], &leader, &own)) {
            report_mismatch(loader, place, first, &motions[i]);
            return;
        }
        for (uint32_t j = 0; j < own.count; j++) lengths[j] += own.phases[j + 1] - own.phases[j];
        marked++;
    }
    add_points(loader, choice, &leader, lengths, marked);
    /* With only one marked clip, the sync points are its own markers, and matter only to a transition's `sync`. */
    if (marked < 2) return;
    if (choice->sampler == AG_SAMPLER_IN_PHASE) choice->sampler = AG_SAMPLER_SYNCED;
    for (uint32_t i = 0; i < choice->motions.count && !ag_stopped(loader); i++) {
        if (markers_of(loader, &motions[i]).count)
            fit(loader, &motions[i], &leader, &own);
        else if (choice->sampler == AG_SAMPLER_SYNCED)
            follow_points(loader, choice, &own);
        else
            continue;
        add_phases(loader, &motions[i], &own);
    }
}
