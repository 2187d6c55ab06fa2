/* The seconds from which a sprite's opacity follows. No update is quiet while they count. */
#include "eval/run.h"

void ag_move_ramps(ag_layer_update *update, double time) {
    const double seconds = time - update->ramp_time;
    update->ramp_time = time;
    for (ag_active_playback *active = update->playbacks; active < update->playbacks + update->layer->count; active++) {
        const double away = active->opacity_timer.away + (active == ag_current_playback(update) ? -seconds : seconds);
        active->opacity_timer.age = ag_min(active->opacity_timer.age + seconds, active->node->fade_in);
        active->opacity_timer.away = ag_clamp(away, 0, active->node->fade_out);
    }
}

bool ag_ramp_is_moving(ag_layer_update *update, const ag_active_playback *active) {
    const double rest = active == ag_current_playback(update) ? 0 : (double)active->node->fade_out;
    return active->opacity_timer.age < (double)active->node->fade_in || active->opacity_timer.away != rest;
}
