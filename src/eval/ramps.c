/* The seconds from which a sprite's opacity follows. No update is quiet while they count. */
#include "eval/run.h"

void ag_move_ramps(ag_run *run, double time) {
    const double seconds = time - run->ramp_time;
    run->ramp_time = time;
    for (ag_track *track = run->tracks; track < run->tracks + run->layer->count; track++) {
        const double away = track->ramp.away + (track == ag_current_track(run) ? -seconds : seconds);
        track->ramp.age = ag_min(track->ramp.age + seconds, track->node->fade_in);
        track->ramp.away = ag_clamp(away, 0, track->node->fade_out);
    }
}

bool ag_ramp_is_moving(ag_run *run, const ag_track *track) {
    const double rest = track == ag_current_track(run) ? 0 : (double)track->node->fade_out;
    return track->ramp.age < (double)track->node->fade_in || track->ramp.away != rest;
}
