/* Plays a step again, and inspects the moments that show why a transition was not taken. */
#include "analysis.h"

/* Variables do not change within a step. So it is enough to inspect its first updates, its last one, and those in
 * which the layer moves. */
enum { FIRST_UPDATES_INSPECTED = 600, MOST_INSPECTIONS = 4000 };
/* The limit for one update, since each inspection inside it plays it again. */
enum { MOST_INSPECTIONS_INSIDE = 12 };

typedef struct replay {
    step_analysis *analysis;
    player player;
    player probe;        /* replays a part of an update */
    ag_instance *before; /* a copy of the instance from before the last update */
    uint32_t inspections;
} replay;

static const ag_instance *rewind_probe(replay *it) {
    player_rewind_update(&it->probe, &it->player, it->before);
    return it->probe.instance;
}

static void inspect_probe(replay *it, float seconds, bool has_refired) {
    it->inspections++;
    record_blockers(it->analysis, it->probe.instance, player_time_of(&it->player, seconds), has_refired);
}

static void inspect_before_transitions(replay *it) {
    rewind_probe(it);
    inspect_probe(it, 0, false);
}

static void inspect_inside(replay *it, float seconds) {
    rewind_probe(it);
    ag_update(it->probe.instance, seconds, it->probe.output);
    inspect_probe(it, seconds, false);
}

/* Inspects the node in which the update's first instant ends. Its transitions were tried with that instant's
 * triggers, so those are fired again. */
static void inspect_after_transitions(replay *it) {
    rewind_probe(it);
    ag_update(it->probe.instance, 0, it->probe.output);
    bool was_set, is_set;
    for (ag_variable variable = 0; variable < ag_variable_count(it->player.graph); variable++)
        if (ag_get_bool(it->before, variable, &was_set) == AG_OK &&
            ag_get_bool(it->probe.instance, variable, &is_set) == AG_OK && was_set && !is_set)
            ag_fire(it->probe.instance, variable);
    inspect_probe(it, 0, true);
}

/* Returns the layer's next entry in the last update's trace after `previous`, which may be NULL. Returns NULL at the
 * end. */
static const ag_step *next_in_trace(const replay *it, const ag_step *previous) {
    size_t count;
    const ag_step *trace = ag_trace(it->player.output, 0, &count);
    for (size_t i = previous ? (size_t)(previous - trace) + 1 : 0; i < count; i++)
        if (trace[i].layer == it->analysis->layer) return &trace[i];
    return NULL;
}

static bool is_worth_inspecting(const replay *it) {
    if (!it->analysis->blockers) return false;
    if (it->player.updates_done == it->player.step->update_count) return true;
    return it->inspections < MOST_INSPECTIONS &&
           (it->player.updates_done <= FIRST_UPDATES_INSPECTED || next_in_trace(it, NULL));
}

/* Inspects each node that the layer stays in: as the update starts, or halfway between entering and leaving it. */
static void follow_update(replay *it) {
    const bool inspects = is_worth_inspecting(it);
    const ag_step *taken = next_in_trace(it, NULL);
    if (inspects && (!taken || taken->kind != AG_STEP_PLAY)) inspect_before_transitions(it);
    unsigned looks = 0;
    for (float arrived = 0; taken;) {
        if (inspects && taken->time > arrived && looks++ < MOST_INSPECTIONS_INSIDE)
            inspect_inside(it, (arrived + taken->time) / 2);
        const move made = {*taken, player_time_of(&it->player, taken->time)};
        if (inspects) record_blockers_of_move(it->analysis, &made, rewind_probe(it));
        record_move(it->analysis, &made);
        arrived = taken->time;
        taken = next_in_trace(it, taken);
        if (inspects && arrived == 0 && (!taken || taken->time > 0)) inspect_after_transitions(it);
    }
}

static void play(replay *it, const player *played, const ag_instance *start) {
    player_resume_step(&it->player, played, start);
    ag_instance_copy(it->before, start);
    while (!console_is_broken() && player_update(&it->player)) {
        follow_update(it);
        ag_instance_copy(it->before, it->player.instance);
    }
    if (it->analysis->blockers) record_blockers(it->analysis, it->player.instance, it->player.time, false);
}

void replay_step(step_analysis *it, const player *played, const ag_instance *start) {
    replay again = {.analysis = it, .before = ag_instance_create(it->graph)};
    if (!again.before) console_memory()->failed = true;
    if (again.before && player_start(&again.player, it->graph, true) && player_start(&again.probe, it->graph, false))
        play(&again, played, start);
    player_free(&again.probe);
    player_free(&again.player);
    ag_instance_destroy(again.before);
}
