/* Plays a step again, and inspects the moments that show why a transition was not taken. */
#include "analysis.h"

#include <math.h>

/* Variables do not change within a step. So it is enough to inspect its first updates, its last one, and those in
 * which the layer moves or sees a change. */
enum { FIRST_UPDATES_INSPECTED = 600, MOST_INSPECTIONS = 4000 };
/* The limit for one update, since each inspection inside it plays it again. */
enum { MOST_INSPECTIONS_INSIDE = 12 };

typedef struct step_replay {
    step_analysis *analysis;
    probed_player probed;
    uint32_t inspections;
    unsigned inspections_inside; /* of the last update */
} step_replay;

static moment moment_at(const step_replay *replay, const ag_instance *probe, float seconds) {
    return (moment){.instance = probe, .time = player_time_of(&replay->probed.player, seconds), .seconds = seconds};
}

/* Returns a moment whose instance is from the start of the last update. */
static moment rewound_moment(step_replay *replay, float seconds) {
    moment now = moment_at(replay, rewind_probe(&replay->probed), seconds);
    now.traced = replay->probed.player.output;
    return now;
}

static void inspect(step_replay *replay, moment now) {
    replay->inspections++;
    record_blockers(replay->analysis, &now);
}

static void inspect_inside(step_replay *replay, float seconds) {
    ag_instance *probe = rewind_probe(&replay->probed);
    ag_update(probe, seconds, replay->probed.probe.own_output);
    inspect(replay, moment_at(replay, probe, seconds));
}

/* Inspects the node in which the update's first instant ends. Its transitions were tried with that instant's
 * triggers, so those are fired again. */
static void inspect_after_transitions(step_replay *replay) {
    ag_instance *probe = rewind_probe(&replay->probed);
    ag_update(probe, 0, replay->probed.probe.own_output);
    bool was_set, is_set;
    for (ag_variable variable = 0; variable < ag_variable_count(replay->probed.player.graph); variable++)
        if (ag_get_bool(replay->probed.before, variable, &was_set) == AG_OK &&
            ag_get_bool(probe, variable, &is_set) == AG_OK && was_set && !is_set)
            ag_fire(probe, variable);
    moment now = moment_at(replay, probe, 0);
    now.has_refired = true;
    inspect(replay, now);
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

/* Returns the first time in the last update, from `start` on and before `end`, at which a condition may change by
 * itself: a window of the layer opens or closes, or an earlier layer enters a node. Returns `end` if there is none. */
static float next_change(const step_replay *replay, float start, float end) {
    size_t count;
    const ag_event *events = ag_events(replay->probed.player.output, 0, &count);
    for (size_t i = 0; i < count && events[i].time < end; i++) {
        const ag_event *event = &events[i];
        const bool is_edge = event->kind == AG_EVENT_OPEN || event->kind == AG_EVENT_CLOSE;
        const bool matters = event->layer == replay->analysis->layer
                                 ? is_edge
                                 : event->layer < replay->analysis->layer && event->kind == AG_EVENT_ENTER;
        if (matters && event->time >= start) return event->time;
    }
    return end;
}

static bool is_worth_inspecting(const step_replay *replay) {
    if (!replay->analysis->blockers) return false;
    if (replay->probed.player.updates_done == replay->probed.player.step->update_count) return true;
    return replay->inspections < MOST_INSPECTIONS &&
           (replay->probed.player.updates_done <= FIRST_UPDATES_INSPECTED || next_in_trace(replay, NULL) ||
            next_change(replay, 0, INFINITY) < INFINITY);
}

/* Inspects the middle of each stretch between two changes, from `start` to `end` seconds into the last update. */
static void inspect_stretches(step_replay *replay, float start, float end) {
    while (start < end && replay->inspections_inside++ < MOST_INSPECTIONS_INSIDE) {
        const float change = next_change(replay, nextafterf(start, end), end);
        inspect_inside(replay, (start + change) / 2);
        start = change;
    }
}

/* Inspects each node that the layer stays in: as the update starts, or between entering and leaving it. */
static void follow_update(step_replay *replay) {
    const bool inspects = is_worth_inspecting(replay);
    const ag_step *taken = next_in_trace(replay, NULL);
    if (inspects && (!taken || taken->kind != AG_STEP_PLAY)) inspect(replay, rewound_moment(replay, 0));
    replay->inspections_inside = 0;
    float arrived = 0;
    while (taken) {
        if (inspects) inspect_stretches(replay, arrived, taken->time);
        const move made = {*taken, player_time_of(&replay->probed.player, taken->time)};
        if (inspects) record_blockers_of_move(replay->analysis, &made, (moment[]){rewound_moment(replay, taken->time)});
        record_move(replay->analysis, &made);
        arrived = taken->time;
        taken = next_in_trace(replay, taken);
        if (inspects && arrived == 0 && (!taken || taken->time > 0)) inspect_after_transitions(replay);
    }
    const float dt = (float)replay->probed.player.dt;
    if (inspects) inspect_stretches(replay, next_change(replay, arrived, dt), dt);
}

void replay_step(step_analysis *analysis, const scenario_player *played, const ag_instance *start) {
    step_replay replay = {.analysis = analysis};
    scenario_player *player = &replay.probed.player;
    if (probed_start(&replay.probed, analysis->graph, ag_get_seed(start), true)) {
        player_resume_step(player, played, start);
        while (!console_is_broken() && probed_update(&replay.probed)) follow_update(&replay);
        if (analysis->blockers)
            record_blockers(analysis, &(moment){.instance = player->instance, .time = player->time});
    }
    probed_free(&replay.probed);
}
