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
    const scenario_player *played;
    ag_diagnostic *last_note; /* the failure itself, until it has a note */
    ag_node last_node;
} failure_notes;

static const char *path_of(const failure_notes *notes, ag_node node) {
    return ag_node_path(notes->analysis->graph, node);
}

static void note_at_step(failure_notes *notes, const scenario_step *at, ag_text *text) {
    notes->last_note = add_note(notes->last_note, &notes->file->source, at->offset, text);
}

static void note_in_graph(failure_notes *notes, uint32_t place, ag_text *text) {
    notes->last_note = add_note(notes->last_note, &notes->file->cached->source, place, text);
}

static void note_step(failure_notes *notes) {
    const step_analysis *found = notes->analysis;
    const scenario_player *played = notes->played;
    ag_text text = console_text();
    ag_text_printf(&text, "step %u ", (unsigned)played->step->number);
    if (played->step->update_count)
        ag_text_printf(&text, "runs from %s s to %s s, and %s", seconds(played->step_start).text,
                       seconds(played->time).text, found->visit ? "starts" : "stays");
    else
        ag_text_add(&text, "has no update, and stays");
    ag_text_printf(&text, " in '%s'", path_of(notes, found->first_node));
    if (found->goal_left >= 0 && notes->last_node != found->goal)
        ag_text_printf(&text, "; '%s' is left at %s s", path_of(notes, found->goal), seconds(found->goal_left).text);
    if (found->move_count > MOST_MOVES_KEPT)
        ag_text_printf(&text, "; the last %d of its %llu moves follow", MOST_MOVES_KEPT,
                       (unsigned long long)found->move_count);
    note_at_step(notes, played->step, &text);
}

static void note_move(failure_notes *notes, const move *made) {
    const ag_graph *graph = notes->analysis->graph;
    const ag_step *taken = &made->taken;
    const char *from = path_of(notes, taken->from), *to = path_of(notes, taken->to);
    ag_text text = console_text();
    ag_text_printf(&text, "at %s s, ", seconds(made->time).text);
    switch (taken->kind) {
    case AG_STEP_TRANSITION: ag_text_printf(&text, "took %s -> %s", from, to); break;
    case AG_STEP_HOP: ag_text_add(&text, "by way of "); break;
    case AG_STEP_PLAY: ag_text_printf(&text, "played %s -> %s", from, to); break;
    case AG_STEP_PLAY_REFUSED: ag_text_printf(&text, "did not play %s: %s has a higher priority", to, from); break;
    }
    if (taken->transition == AG_NONE) {
        note_at_step(notes, notes->played->step, &text);
        return;
    }
    (taken->kind == AG_STEP_HOP ? add_transition_words : add_conditions)(&text, graph, taken->transition);
    note_in_graph(notes, transition_info(graph, taken->transition).place, &text);
}

static bool fires(const scenario_step *step, ag_variable trigger) {
    for (uint32_t i = 0; i < step->assignment_count; i++)
        if (step->assignments[i].variable == trigger && step->assignments[i].value != 0) return true;
    return false;
}

/* Explains how long a trigger lasts, if this step or the one before fired it and it is now gone. */
static void note_trigger(failure_notes *notes, ag_variable trigger) {
    const scenario_step *fired = notes->played->step;
    AG_ASSERT(fired == &notes->file->scenario.steps[fired->number - 1]);
    if (!fires(fired, trigger) && fired->number > 1) fired--;
    bool waits = true;
    ag_get_bool(notes->played->instance, trigger, &waits);
    if (!fires(fired, trigger) || waits) return;
    const ag_variable_info info = variable_info(notes->analysis->graph, trigger);
    ag_text text = console_text();
    ag_text_printf(&text, "step %u fires %s, which ", (unsigned)fired->number, info.name);
    if (info.lifetime == 0)
        ag_text_add(&text, "has no lifetime: it counts only at the first instant of the next update");
    else if (isinf(info.lifetime))
        ag_text_add(&text, "has been used up or cleared since");
    else
        ag_text_printf(&text, "waits for %s s at most, or until a transition uses it", seconds(info.lifetime).text);
    note_at_step(notes, fired, &text);
}

static void note_blocker(failure_notes *notes, ag_transition transition, bool is_direct) {
    const blocker *found = &notes->analysis->blockers[transition];
    const ag_transition_info info = transition_info(notes->analysis->graph, transition);
    ag_text text = console_text();
    ag_text_printf(&text, "%s -> %s", path_of(notes, found->from), path_of(notes, info.to));
    if (!is_direct) ag_text_printf(&text, ", on the way to '%s',", path_of(notes, notes->analysis->goal));
    ag_text_add(&text, " was not taken: ");
    const bool lost_a_tie = found->left >= 0 && fabs(found->due - found->left) < SAME_INSTANT;
    if (lost_a_tie) {
        ag_text_printf(&text, "at %s s, its %s came, but an earlier one was taken", seconds(found->left).text,
                       found->reasons & AG_REASON_AFTER ? "'after'" : "exit time");
    } else {
        ag_text_printf(&text, "at %s s, %s", seconds(found->time).text, ag_text_string(&found->why));
        if (found->left > found->time)
            ag_text_printf(&text, "; '%s' was left at %s s", path_of(notes, found->from), seconds(found->left).text);
    }
    note_in_graph(notes, info.place, &text);
    if (found->trigger != AG_NONE && !lost_a_tie) note_trigger(notes, found->trigger);
}

/* Ranks a blocker by its distance from the goal, or returns AG_NONE if it is not worth a note. A transition that
 * only leads towards the goal counts only from the node in which the layer ended. */
static uint32_t rank_of(const step_analysis *analysis, ag_transition transition) {
    const blocker *found = &analysis->blockers[transition];
    const uint32_t distance = analysis->distances[transition_info(analysis->graph, transition).to];
    return found->size && (!distance || found->visit == analysis->visit) ? distance : AG_NONE;
}

static void note_at_node(failure_notes *notes, ag_node node, ag_text *text) {
    const ag_node_info info = node_info(notes->analysis->graph, node);
    if (info.kind == AG_NODE_PLAIN)
        note_in_graph(notes, info.place, text);
    else
        note_at_step(notes, notes->played->step, text);
}

static void note_no_path(failure_notes *notes) {
    const step_analysis *found = notes->analysis;
    const char *goal = path_of(notes, found->goal);
    ag_text text = console_text();
    if (!found->into_goal.count)
        ag_text_printf(&text, "no transition leads to '%s'", goal);
    else if (player_layer(notes->played, found->layer).finished)
        ag_text_add(&text, "the layer has finished, and only play leads on from exit");
    else
        ag_text_printf(&text, "no transitions lead from '%s' to '%s'", path_of(notes, notes->last_node), goal);
    note_at_node(notes, found->into_goal.count ? notes->last_node : found->goal, &text);
}

static void note_blockers(failure_notes *notes) {
    const step_analysis *found = notes->analysis;
    const ag_transition *blocked = found->blocked.items;
    uint32_t best = AG_NONE;
    for (uint32_t i = 0; i < found->blocked.count; i++)
        if (rank_of(found, blocked[i]) < best) best = rank_of(found, blocked[i]);
    for (uint32_t i = 0, shown = 0; best != AG_NONE && i < found->blocked.count && shown < MOST_BLOCKERS_SHOWN; i++) {
        if (rank_of(found, blocked[i]) != best) continue;
        note_blocker(notes, blocked[i], !best);
        shown++;
    }
    if (best == AG_NONE && notes->last_node != found->goal) note_no_path(notes);
}

void explain_step(ag_diagnostic *failure, const input *file, const scenario_player *played, const ag_instance *start,
                  ag_layer layer, ag_node goal) {
    step_analysis found;
    if (analysis_start(&found, start, layer, goal)) replay_step(&found, played, start);
    failure_notes notes = {&found, file, played, failure, ag_current_node(played->instance, layer)};
    const uint64_t first_kept = found.move_count > MOST_MOVES_KEPT ? found.move_count - MOST_MOVES_KEPT : 0;
    note_step(&notes);
    for (uint64_t i = first_kept; i < found.move_count; i++) note_move(&notes, &found.moves[i % MOST_MOVES_KEPT]);
    if (goal != AG_NONE && !console_is_broken() && (notes.last_node != goal || !found.visit)) note_blockers(&notes);
    analysis_free(&found);
}
