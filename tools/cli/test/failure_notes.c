/* Words what the analysis of a failed step found, as the notes of the failure. */
#include "analysis.h"
#include "base/assert.h"
#include "describe.h"

#include <math.h>

enum { MOST_BLOCKERS_SHOWN = 4 };

/* Times that differ by fewer seconds than this are one instant to the evaluator, allowing for the rounding of a
 * float. */
#define SAME_INSTANT 2e-5

typedef struct failure_notes {
    const step_analysis *analysis;
    const input *file;
    const player *played;
    diagnostic_draft *failure;
    ag_node last_node;
} failure_notes;

static const char *path_of(const failure_notes *it, ag_node node) { return ag_node_path(it->analysis->graph, node); }

static void note_at_step(const failure_notes *it, const step *at, ag_text *text) {
    draft_add_note(it->failure, &it->file->source, at->offset, text);
}

static void note_in_graph(const failure_notes *it, uint32_t place, ag_text *text) {
    draft_add_note(it->failure, &it->file->cached->source, place, text);
}

static void note_step(const failure_notes *it) {
    const step_analysis *found = it->analysis;
    const player *played = it->played;
    ag_text text = console_text();
    ag_text_printf(&text, "step %u ", (unsigned)played->step->number);
    if (played->step->update_count)
        ag_text_printf(&text, "runs from %s s to %s s, and %s", seconds(played->step_start).text,
                       seconds(played->time).text, found->visit ? "starts" : "stays");
    else
        ag_text_add(&text, "has no update, and stays");
    ag_text_printf(&text, " in '%s'", path_of(it, found->first_node));
    if (found->goal_left >= 0 && it->last_node != found->goal)
        ag_text_printf(&text, "; '%s' is left at %s s", path_of(it, found->goal), seconds(found->goal_left).text);
    if (found->move_count > MOST_MOVES_KEPT)
        ag_text_printf(&text, "; the last %d of its %llu moves follow", MOST_MOVES_KEPT,
                       (unsigned long long)found->move_count);
    note_at_step(it, played->step, &text);
}

static void note_move(const failure_notes *it, const move *made) {
    const ag_graph *graph = it->analysis->graph;
    const ag_step *taken = &made->taken;
    const char *from = path_of(it, taken->from), *to = path_of(it, taken->to);
    ag_text text = console_text();
    ag_text_printf(&text, "at %s s, ", seconds(made->time).text);
    switch (taken->kind) {
    case AG_STEP_TRANSITION: ag_text_printf(&text, "took %s -> %s", from, to); break;
    case AG_STEP_HOP: ag_text_add(&text, "by way of "); break;
    case AG_STEP_PLAY: ag_text_printf(&text, "played %s -> %s", from, to); break;
    case AG_STEP_PLAY_REFUSED: ag_text_printf(&text, "did not play %s: %s has a higher priority", to, from); break;
    }
    if (taken->transition == AG_NONE) {
        note_at_step(it, it->played->step, &text);
        return;
    }
    (taken->kind == AG_STEP_HOP ? add_transition_words : add_conditions)(&text, graph, taken->transition);
    note_in_graph(it, transition_info(graph, taken->transition).place, &text);
}

static bool fires(const step *it, ag_variable trigger) {
    for (uint32_t i = 0; i < it->assignment_count; i++)
        if (it->assignments[i].variable == trigger && it->assignments[i].value != 0) return true;
    return false;
}

/* Explains how long a trigger lasts, if this step or the one before fired it and it is now gone. */
static void note_trigger(const failure_notes *it, ag_variable trigger) {
    const step *fired = it->played->step;
    AG_ASSERT(fired == &it->file->scenario.steps[fired->number - 1]);
    if (!fires(fired, trigger) && fired->number > 1) fired--;
    bool waits = true;
    ag_variable_info info;
    if (!fires(fired, trigger) || ag_get_bool(it->played->instance, trigger, &waits) != AG_OK || waits ||
        ag_describe_variable(it->analysis->graph, trigger, &info) != AG_OK)
        return;
    ag_text text = console_text();
    ag_text_printf(&text, "step %u fires %s, which ", (unsigned)fired->number, info.name);
    if (info.lifetime == 0)
        ag_text_add(&text, "has no lifetime: it counts only at the first instant of the next update");
    else if (isinf(info.lifetime))
        ag_text_add(&text, "has been used up or cleared since");
    else
        ag_text_printf(&text, "waits for %s s at most, or until a transition uses it", seconds(info.lifetime).text);
    note_at_step(it, fired, &text);
}

static void note_blocker(const failure_notes *it, ag_transition transition, bool is_direct) {
    const blocker *found = &it->analysis->blockers[transition];
    const ag_transition_info info = transition_info(it->analysis->graph, transition);
    ag_text text = console_text();
    ag_text_printf(&text, "%s -> %s", path_of(it, found->from), path_of(it, info.to));
    if (!is_direct) ag_text_printf(&text, ", on the way to '%s',", path_of(it, it->analysis->goal));
    ag_text_add(&text, " was not taken: ");
    const bool lost_a_tie = found->left >= 0 && fabs(found->due - found->left) < SAME_INSTANT;
    if (lost_a_tie) {
        ag_text_printf(&text, "at %s s, its exit time came, but an earlier one was taken", seconds(found->left).text);
    } else {
        ag_text_printf(&text, "at %s s, %s", seconds(found->time).text, ag_text_string(&found->why));
        if (found->left > found->time)
            ag_text_printf(&text, "; '%s' was left at %s s", path_of(it, found->from), seconds(found->left).text);
    }
    note_in_graph(it, info.place, &text);
    if (found->trigger != AG_NONE && !lost_a_tie) note_trigger(it, found->trigger);
}

/* Ranks a blocker by its distance from the goal, or returns AG_NONE if it is not worth a note. A transition that
 * only leads towards the goal counts only from the node in which the layer ended. */
static uint32_t rank_of(const step_analysis *it, ag_transition transition) {
    const blocker *found = &it->blockers[transition];
    const uint32_t distance = it->distances[transition_info(it->graph, transition).to];
    return found->size && (!distance || found->visit == it->visit) ? distance : AG_NONE;
}

static void note_at_node(const failure_notes *it, ag_node node, ag_text *text) {
    const ag_node_info info = node_info(it->analysis->graph, node);
    if (info.kind == AG_NODE_PLAIN)
        note_in_graph(it, info.place, text);
    else
        note_at_step(it, it->played->step, text);
}

static void note_no_path(const failure_notes *it) {
    const step_analysis *found = it->analysis;
    const char *goal = path_of(it, found->goal);
    ag_text text = console_text();
    if (!found->into_goal.count)
        ag_text_printf(&text, "no transition leads to '%s'", goal);
    else if (player_layer(it->played, found->layer).finished)
        ag_text_add(&text, "the layer has finished, and only play leads on from exit");
    else
        ag_text_printf(&text, "no transitions lead from '%s' to '%s'", path_of(it, it->last_node), goal);
    note_at_node(it, found->into_goal.count ? it->last_node : found->goal, &text);
}

static void note_blockers(const failure_notes *it) {
    const step_analysis *found = it->analysis;
    const ag_transition *blocked = found->blocked.items;
    uint32_t best = AG_NONE;
    for (uint32_t i = 0; i < found->blocked.count; i++)
        if (rank_of(found, blocked[i]) < best) best = rank_of(found, blocked[i]);
    for (uint32_t i = 0, shown = 0; best != AG_NONE && i < found->blocked.count && shown < MOST_BLOCKERS_SHOWN; i++) {
        if (rank_of(found, blocked[i]) != best) continue;
        note_blocker(it, blocked[i], !best);
        shown++;
    }
    if (best == AG_NONE && it->last_node != found->goal) note_no_path(it);
}

void explain_step(diagnostic_draft *failure, const input *file, const player *played, const ag_instance *start,
                  ag_layer layer, ag_node goal) {
    step_analysis found;
    if (analysis_start(&found, start, layer, goal)) replay_step(&found, played, start);
    const failure_notes it = {&found, file, played, failure, ag_current_node(played->instance, layer)};
    const uint64_t first_kept = found.move_count > MOST_MOVES_KEPT ? found.move_count - MOST_MOVES_KEPT : 0;
    note_step(&it);
    for (uint64_t i = first_kept; i < found.move_count; i++) note_move(&it, &found.moves[i % MOST_MOVES_KEPT]);
    if (goal != AG_NONE && !console_is_broken() && (it.last_node != goal || !found.visit)) note_blockers(&it);
    analysis_free(&found);
}
