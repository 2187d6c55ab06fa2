/* Plays a step again, and inspects the moments that show why a transition was not taken. */
#include "analysis.h"

/* Variables do not change within a step. So it is enough to inspect its first updates, its last one, and those in
 * which the layer moves. */
enum { FIRST_UPDATES_INSPECTED = 600, MOST_INSPECTIONS = 4000 };
/* The limit for one update, since each inspection inside it plays it again. */
enum { MOST_INSPECTIONS_INSIDE = 12 };

typedef struct step_replay {
    step_analysis *analysis;
    scenario_player player;
    scenario_player probe; /* replays a part of an update */
    ag_instance *before;   /* a copy of the instance from before the last update */
    uint32_t inspections;
} step_replay;

static const ag_instance *rewind_probe(step_replay *replay) {
    player_rewind_update(&replay->probe, &replay->player, replay->before);
    return replay->probe.instance;
}

static void inspect_probe(step_replay *replay, float seconds, bool has_refired) {
    replay->inspections++;
    record_blockers(replay->analysis, replay->probe.instance, player_time_of(&replay->player, seconds), has_refired);
}

static void inspect_before_transitions(step_replay *replay) {
    rewind_probe(replay);
    inspect_probe(replay, 0, false);
}

static void inspect_inside(step_replay *replay, float seconds) {
    rewind_probe(replay);
    ag_update(replay->probe.instance, seconds, replay->probe.output);
    inspect_probe(replay, seconds, false);
}

/* Inspects the node in which the update's first instant ends. Its transitions were tried with that instant's
 * triggers, so those are fired again. */
static void inspect_after_transitions(step_replay *replay) {
    rewind_probe(replay);
    ag_update(replay->probe.instance, 0, replay->probe.output);
    bool was_set, is_set;
    for (ag_variable variable = 0; variable < ag_variable_count(replay->player.graph); variable++)
        if (ag_get_bool(replay->before, variable, &was_set) == AG_OK &&
            ag_get_bool(replay->probe.instance, variable, &is_set) == AG_OK && was_set && !is_set)
            ag_fire(replay->probe.instance, variable);
    inspect_probe(replay, 0, true);
}

/* Returns the layer's next entry in the last update's trace after `previous`, which may be NULL. Returns NULL at the
 * end. */
static const ag_step *next_in_trace(const step_replay *replay, const ag_step *previous) {
    size_t count;
    const ag_step *trace = ag_trace(replay->player.output, 0, &count);
    for (size_t i = previous ? (size_t)(previous - trace) + 1 : 0; i < count; i++)
        if (trace[i].layer == replay->analysis->layer) return &trace[i];
    return NULL;
}

static bool is_worth_inspecting(const step_replay *replay) {
    if (!replay->analysis->blockers) return false;
    if (replay->player.updates_done == replay->player.step->update_count) return true;
    return replay->inspections < MOST_INSPECTIONS &&
           (replay->player.updates_done <= FIRST_UPDATES_INSPECTED || next_in_trace(replay, NULL));
}

/* Inspects each node that the layer stays in: as the update starts, or halfway between entering and leaving it. */
static void follow_update(step_replay *replay) {
    const bool inspects = is_worth_inspecting(replay);
    const ag_step *taken = next_in_trace(replay, NULL);
    if (inspects && (!taken || taken->kind != AG_STEP_PLAY)) inspect_before_transitions(replay);
    unsigned looks = 0;
    for (float arrived = 0; taken;) {
        if (inspects && taken->time > arrived && looks++ < MOST_INSPECTIONS_INSIDE)
            inspect_inside(replay, (arrived + taken->time) / 2);
        const move made = {*taken, player_time_of(&replay->player, taken->time)};
        if (inspects) record_blockers_of_move(replay->analysis, &made, rewind_probe(replay));
        record_move(replay->analysis, &made);
        arrived = taken->time;
        taken = next_in_trace(replay, taken);
        if (inspects && arrived == 0 && (!taken || taken->time > 0)) inspect_after_transitions(replay);
    }
}

static void play(step_replay *replay, const scenario_player *played, const ag_instance *start) {
    player_resume_step(&replay->player, played, start);
    ag_instance_copy(replay->before, start);
    while (!console_is_broken() && player_update(&replay->player)) {
        follow_update(replay);
        ag_instance_copy(replay->before, replay->player.instance);
    }
    if (replay->analysis->blockers)
        record_blockers(replay->analysis, replay->player.instance, replay->player.time, false);
}

void replay_step(step_analysis *analysis, const scenario_player *played, const ag_instance *start) {
    step_replay again = {.analysis = analysis, .before = ag_instance_create(analysis->graph)};
    if (!again.before) console_memory()->failed = true;
    if (again.before && player_start(&again.player, analysis->graph, true) &&
        player_start(&again.probe, analysis->graph, false))
        play(&again, played, start);
    player_free(&again.probe);
    player_free(&again.player);
    ag_instance_destroy(again.before);
}
