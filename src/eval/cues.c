/* Clip events: a cursor that walks a node's cues in the direction of play, cycle after cycle. */
#include "eval/run.h"

/* In one update. A blend may hold millions for each one that it reports, cycle after cycle. */
enum { MOST_SILENT_CUES = 1 << 25 };

static const ag_cue *cue_at(const ag_graph *graph, const ag_track *track, uint32_t rank) {
    const ag_cue *cues = ag_graph_cues(graph) + track->node->cues.first;
    return &cues[ag_is_backward(track) ? cues[rank].reverse : rank];
}

static double place_of(const ag_graph *graph, const ag_track *track, double cycle, uint32_t rank) {
    return cycle + ag_along(track, cue_at(graph, track, rank)->phase);
}

static double cycle_of(const ag_track *track, double place) { return track->node->loops ? floor(place) : 0; }

/* The rank of the cycle's first cue beyond `place`; the number of cues if there is none. */
static uint32_t rank_after(const ag_graph *graph, const ag_track *track, double cycle, double place) {
    uint32_t low = 0, high = track->node->cues.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (place_of(graph, track, cycle, middle) > place)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

double ag_cue_after(const ag_graph *graph, const ag_track *track, double place) {
    const double cycle = cycle_of(track, place);
    const uint32_t rank = rank_after(graph, track, cycle, place), count = track->node->cues.count;
    if (rank < count) return place_of(graph, track, cycle, rank);
    return count && track->node->loops ? place_of(graph, track, cycle + 1, 0) : AG_NEVER;
}

double ag_cue_up_to(const ag_graph *graph, const ag_track *track, double place) {
    const double cycle = cycle_of(track, place);
    const uint32_t rank = rank_after(graph, track, cycle, place), count = track->node->cues.count;
    if (rank) return place_of(graph, track, cycle, rank - 1);
    return count && track->node->loops ? place_of(graph, track, cycle - 1, count - 1) : -AG_NEVER;
}

/* The heaviest state motion whose clip has events, and of equals the first in the file. */
static uint32_t find_loudest(const ag_graph *graph, const ag_track *track) {
    const ag_cue *cues = ag_graph_cues(graph) + track->node->cues.first,
                 *end = cues + track->node->cues.count + track->node->pose_cues;
    float most = 0;
    for (const ag_cue *cue = cues; cue < end; cue++)
        most = ag_max_float(most, ag_motion_weight(&track->blend, cue->motion));
    const float enough = most * (1 - AG_EQUAL_WEIGHTS);
    const ag_cue *first = NULL;
    for (const ag_cue *cue = cues; cue < end; cue++)
        if (ag_motion_weight(&track->blend, cue->motion) >= enough && (!first || cue->order < first->order))
            first = cue;
    return first ? first->motion : 0;
}

static const ag_motion_def *motion_of(const ag_graph *graph, const ag_track *track, const ag_cue *cue) {
    return &ag_graph_motions(graph)[track->node->motions.first + cue->motion];
}

static bool is_heard(const ag_graph *graph, ag_track *track, const ag_cue *cue, double cycle) {
    if (ag_motion_weight(&track->blend, cue->motion) == 0) return false;
    if (cycle != 0 && !ag_graph_clips(graph)[motion_of(graph, track, cue)->sample.clip].loop) return false;
    if (track->node->all_events) return true;
    if (track->loudest == AG_NONE) track->loudest = find_loudest(graph, track);
    return cue->motion == track->loudest;
}

/* Moves the cursor on, if need be, to a cue that this update reports. */
static void find_heard(const ag_run *run, ag_track *track) {
    const uint32_t count = track->node->cues.count;
    const double from = ag_along(track, track->playback.position);
    track->cue_time = AG_NEVER;
    for (uint32_t silent = 0; !ag_events_are_full(run); silent++, track->cue_rank++) {
        if (track->cue_rank == count) {
            if (!track->node->loops) return;
            track->cue_rank = 0;
            track->cue_cycle++;
        }
        /* After a silent cycle only cycle 0 can differ: there the clips that do not loop move too. */
        if (silent >= count && track->cue_cycle > 0) return;
        if (silent >= count && track->cue_cycle < 0) {
            track->cue_cycle = 0;
            track->cue_rank = 0;
        }
        const double time = ag_time_after(track, place_of(run->graph, track, track->cue_cycle, track->cue_rank) - from);
        if (time > run->dt + AG_LATE_END) return;
        if (is_heard(run->graph, track, cue_at(run->graph, track, track->cue_rank), track->cue_cycle)) {
            track->cue_time = time;
            return;
        }
        if (++run->output->silent_cues > MOST_SILENT_CUES) run->ends->overflow |= AG_OVERFLOW_EVENTS;
    }
}

void ag_seat_cues(ag_run *run, ag_track *track, double place, bool from_place_on) {
    if (!ag_awaits_cues(track)) return;
    track->cue_cycle = cycle_of(track, place + AG_ROUNDING);
    const double behind = AG_ROUNDING + track->speed * AG_SAME_INSTANT; /* a place from `sync` is no more exact */
    track->cue_rank = rank_after(run->graph, track, track->cue_cycle, place + (from_place_on ? -behind : AG_ROUNDING));
    find_heard(run, track);
}

static void record(ag_run *run, const ag_track *track, const ag_cue *cue) {
    ag_event *event = ag_record_event(run, track, AG_EVENT_CLIP);
    if (!event) return;
    const ag_moment *moment = &ag_graph_moments(run->graph)[cue->moment];
    event->name = ag_event_name_text(run->graph, moment->name);
    event->name_id = moment->name;
    event->clip = motion_of(run->graph, track, cue)->sample.clip;
    event->value = moment->value;
    const float faded = ag_shown_fade(run->graph, run->layer, ag_fade_elapsed(run));
    event->weight = ag_motion_weight(&track->blend, cue->motion) *
                    ag_weight_in_fade(&track->playback, faded, track == ag_current_track(run));
}

static bool is_due(const ag_run *run, const ag_track *track, bool new_cycle_too) {
    if (track->cue_time > run->horizon) return false;
    return new_cycle_too || place_of(run->graph, track, 0, track->cue_rank) > 0;
}

void ag_report_cues(ag_run *run, ag_track *track, bool new_cycle_too) {
    while (is_due(run, track, new_cycle_too) && !ag_events_are_full(run)) {
        record(run, track, cue_at(run->graph, track, track->cue_rank));
        track->cue_rank++;
        find_heard(run, track);
    }
}

void ag_report_poses(ag_run *run, ag_track *track) {
    const ag_cue *cues = ag_graph_cues(run->graph) + track->node->cues.first + track->node->cues.count;
    for (uint32_t i = 0; i < track->node->pose_cues && !(track->playback.flags & AG_CANCELLED); i++)
        if (is_heard(run->graph, track, &cues[i], 0)) record(run, track, &cues[i]);
}

void ag_report_jump(ag_run *run, const ag_track *track) {
    ag_track jump = *track;
    jump.playback.flags = track->playback.position < track->jumped_from ? AG_BACKWARD : 0;
    const double from =
        ag_along(&jump, track->jumped_from) + (track->is_new ? -1 : 1) * ag_driven_slack(track->jumped_from);
    const double to = ag_along(&jump, track->playback.position) + ag_driven_slack(track->playback.position);
    if (!track->node->cues.count || track->playback.flags & AG_CANCELLED) return;
    double cycle = cycle_of(&jump, track->is_new ? to : from);
    for (uint32_t rank = rank_after(run->graph, &jump, cycle, from); !ag_events_are_full(run); rank++) {
        if (rank == track->node->cues.count) {
            if (!track->node->loops) return;
            rank = 0;
            cycle++;
        }
        if (place_of(run->graph, &jump, cycle, rank) > to) return;
        if (is_heard(run->graph, &jump, cue_at(run->graph, &jump, rank), cycle))
            record(run, track, cue_at(run->graph, &jump, rank));
        else if (++run->output->silent_cues > MOST_SILENT_CUES)
            run->ends->overflow |= AG_OVERFLOW_EVENTS;
    }
}

void ag_skip_cues(ag_run *run, ag_track *track) {
    for (uint32_t left = track->node->cues.count; left && is_due(run, track, false); left--) {
        track->cue_rank++;
        find_heard(run, track);
    }
}
