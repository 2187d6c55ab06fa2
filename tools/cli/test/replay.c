/* Plays a step again, and inspects the moments that show why a transition was not taken. */
#include "analysis.h"

/* Variables do not change within a step. So it is enough to inspect its first updates, its last one, and those in
 * which the layer moves. */
enum { FIRST_UPDATES_INSPECTED = 600, MOST_INSPECTIONS = 4000 };
/* The limit for one update, since each inspection inside it plays it again. */
enum { MOST_INSPECTIONS_INSIDE = 12 };

typedef struct step_replay {
    step_analysis *analysis;
    probed_player probed;
    uint32_t inspections;
} step_replay;

static void inspect(step_replay *replay, const ag_instance *probe, float seconds, bool has_refired) {
    replay->inspections++;
    record_blockers(replay->analysis, probe, player_time_of(&replay->probed.player, seconds), has_refired);
}

static void inspect_inside(step_replay *replay, float seconds) {
    ag_instance *probe = rewind_probe(&replay->probed);
    ag_update(probe, seconds, replay->probed.probe.output);
    inspect(replay, probe, seconds, false);
}

/* Inspects the node in which the update's first instant ends. Its transitions were tried with that instant's
 * triggers, so those are fired again. */
static void inspect_after_transitions(step_replay *replay) {
    ag_instance *probe = rewind_probe(&replay->probed);
    ag_update(probe, 0, replay->probed.probe.output);
    bool was_set, is_set;
    for (ag_variable variable = 0; variable < ag_variable_count(replay->probed.player.graph); variable++)
        if (ag_get_bool(replay->probed.before, variable, &was_set) == AG_OK &&
            ag_get_bool(probe, variable, &is_set) == AG_OK && was_set && !is_set)
            ag_fire(probe, variable);
    inspect(replay, probe, 0, true);
}

/* Returns the layer's next entry in the last update's trace after `previous`, which may be NULL. Returns NULL at the
 * end. */
static const ag_step *next_in_trace(const step_replay *replay, const ag_step *previous) {
    size_t count;
    const ag_step *trace = ag_trace(replay->probed.player.output, 0, &count);
    for (size_t i = previous ? (size_t)(previous - trace) + 1 : 0; i < count; i++)
        if (trace[i].layer == replay->analysis->layer) return &trace[i];
    return NULL;
}

static bool is_worth_inspecting(const step_replay *replay) {
    if (!replay->analysis->blockers) return false;
    if (replay->probed.player.updates_done == replay->probed.player.step->update_count) return true;
    return replay->inspections < MOST_INSPECTIONS &&
           (replay->probed.player.updates_done <= FIRST_UPDATES_INSPECTED || next_in_trace(replay, NULL));
}

/* Inspects each node that the layer stays in: as the update starts, or halfway between entering and leaving it. */
static void follow_update(step_replay *replay) {
    const bool inspects = is_worth_inspecting(replay);
    const ag_step *taken = next_in_trace(replay, NULL);
    if (inspects && (!taken || taken->kind != AG_STEP_PLAY)) inspect(replay, rewind_probe(&replay->probed), 0, false);
    unsigned looks = 0;
    for (float arrived = 0; taken;) {
        if (inspects && taken->time > arrived && looks++ < MOST_INSPECTIONS_INSIDE)
            inspect_inside(replay, (arrived + taken->time) / 2);
        const move made = {*taken, player_time_of(&replay->probed.player, taken->time)};
        if (inspects) record_blockers_of_move(replay->analysis, &made, rewind_probe(&replay->probed));
        record_move(replay->analysis, &made);
        arrived = taken->time;
        taken = next_in_trace(replay, taken);
        if (inspects && arrived == 0 && (!taken || taken->time > 0)) inspect_after_transitions(replay);
    }
}

void replay_step(step_analysis *analysis, const scenario_player *played, const ag_instance *start) {
    step_replay replay = {.analysis = analysis};
    scenario_player *player = &replay.probed.player;
    if (probed_start(&replay.probed, analysis->graph, ag_get_seed(start), true)) {
        player_resume_step(player, played, start);
        while (!console_is_broken() && probed_update(&replay.probed)) follow_update(&replay);
        if (analysis->blockers) record_blockers(analysis, player->instance, player->time, false);
    }
    probed_free(&replay.probed);
}
