/* Plays a step again, and stops at the moments that tell why a transition was not taken. */
#include "analysis.h"

/* Variables hold still within a step, so its first updates, its last, and those that move the layer tell all. */
enum { FIRST_UPDATES_JUDGED = 600, MOST_MOMENTS = 4000 };
/* Each look into an update plays it again. */
enum { MOST_LOOKS_INSIDE = 12 };

typedef struct replay {
    inquiry *inquiry;
    player player;
    player probe;        /* for looking into an update */
    ag_instance *before; /* the last update */
    uint32_t moments;
} replay;

static const ag_instance *rewind_probe(replay *it) {
    player_rewind_update(&it->probe, &it->player, it->before);
    return it->probe.instance;
}

static void judge_probe(replay *it, float seconds, bool is_rearmed) {
    it->moments++;
    judge_moment(it->inquiry, it->probe.instance, player_time_of(&it->player, seconds), is_rearmed);
}

static void judge_before_choosing(replay *it) {
    rewind_probe(it);
    judge_probe(it, 0, false);
}

static void judge_inside(replay *it, float seconds) {
    rewind_probe(it);
    ag_update(it->probe.instance, seconds, it->probe.output);
    judge_probe(it, seconds, false);
}

/* The node that the first instant ends in was judged with that instant's triggers, which no state after it has. */
static void judge_after_choosing(replay *it) {
    rewind_probe(it);
    ag_update(it->probe.instance, 0, it->probe.output);
    bool was_set, is_set;
    for (ag_variable variable = 0; variable < ag_variable_count(it->player.graph); variable++)
        if (ag_get_bool(it->before, variable, &was_set) == AG_OK &&
            ag_get_bool(it->probe.instance, variable, &is_set) == AG_OK && was_set && !is_set)
            ag_fire(it->probe.instance, variable);
    judge_probe(it, 0, true);
}

/* The layer's next step in the last update's trace after `previous`, or its first; or NULL. */
static const ag_step *next_in_trace(const replay *it, const ag_step *previous) {
    size_t count;
    const ag_step *trace = ag_trace(it->player.output, 0, &count);
    for (size_t i = previous ? (size_t)(previous - trace) + 1 : 0; i < count; i++)
        if (trace[i].layer == it->inquiry->layer) return &trace[i];
    return NULL;
}

static bool is_worth_judging(const replay *it) {
    if (!it->inquiry->obstacles) return false;
    if (it->player.updates_done == it->player.step->update_count) return true;
    return it->moments < MOST_MOMENTS && (it->player.updates_done <= FIRST_UPDATES_JUDGED || next_in_trace(it, NULL));
}

/* Each node that the layer stays in is judged as the update starts, or half way to being left. */
static void follow_update(replay *it) {
    const bool judges = is_worth_judging(it);
    const ag_step *taken = next_in_trace(it, NULL);
    if (judges && (!taken || taken->kind != AG_STEP_PLAY)) judge_before_choosing(it);
    unsigned looks = 0;
    for (float arrived = 0; taken;) {
        if (judges && taken->time > arrived && looks++ < MOST_LOOKS_INSIDE)
            judge_inside(it, (arrived + taken->time) / 2);
        const move made = {*taken, player_time_of(&it->player, taken->time)};
        if (judges) judge_move(it->inquiry, &made, rewind_probe(it));
        note_move(it->inquiry, &made);
        arrived = taken->time;
        taken = next_in_trace(it, taken);
        if (judges && arrived == 0 && (!taken || taken->time > 0)) judge_after_choosing(it);
    }
}

static void play(replay *it, const player *played, const ag_instance *start) {
    player_resume_step(&it->player, played, start);
    ag_instance_copy(it->before, start);
    while (!console_is_broken() && player_update(&it->player)) {
        follow_update(it);
        ag_instance_copy(it->before, it->player.instance);
    }
    if (it->inquiry->obstacles) judge_moment(it->inquiry, it->player.instance, it->player.time, false);
}

void replay_step(inquiry *it, const player *played, const ag_instance *start) {
    replay again = {.inquiry = it, .before = ag_instance_create(it->graph)};
    if (!again.before) console_memory()->failed = true;
    if (again.before && player_start(&again.player, it->graph, true) && player_start(&again.probe, it->graph, false))
        play(&again, played, start);
    player_free(&again.probe);
    player_free(&again.player);
    ag_instance_destroy(again.before);
}
