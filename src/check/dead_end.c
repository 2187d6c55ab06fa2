/* The warning dead-end, for two places where a character gets stuck:
 *
 * - the exit of a sub-graph, if a transition leads there and no hop can lead on;
 * - a node with no way out. An edge is none if it leads only to final nodes or back to its source, or if it can be
 *   missed, since it has an `until` or needs a window, or if its exit time never comes. It is enough that one option of
 * the node gets stuck, or one variant.
 *
 * A node needs no way out if it is final, if it goes on to a final node whatever the game does, if the layer opens with
 * it, or if the game is meant to play its way out. */
#include "base/maths.h"
#include "check/checker.h"

static void check_sub_graph(const ag_checker *checker, uint32_t id) {
    const ag_node_def *node = &checker->nodes[id];
    const uint32_t to_exit = checker->node_info[id].reached_by; /* as a gateway, a sub-graph stands for its exit */
    if (to_exit == AG_NONE || checker->nodes[checker->transitions[to_exit].to].final) return;
    AG_EACH_EDGE (hop, checker, id)
        if (hop->route_flags) return;
    ag_diagnose(checker->reporter, AG_CODE_DEAD_END, node->metadata.place, "nothing leads on from the exit of '%s', %s",
                ag_node_path(checker->graph, id),
                node->outgoing.count ? "since no transition from it can hold by then"
                                     : "so the transitions to it are never taken");
    ag_relate(checker->reporter, checker->transitions[to_exit].metadata.place, "this leads to the exit");
    ag_attach_ids(checker->reporter, id, AG_NONE);
}

/* ---- Nodes that need no way out ---- */

/* What holds for all nodes of a layer. */
typedef struct layer_habits {
    float usual_priority; /* the lowest of its plain nodes', and at least 0 */
    bool game_leads_back; /* the game is meant to play the loop that the layer opens with, or it plays every node */
} layer_habits;

/* The edges from the entry are followed, and those from a one-shot that have no condition. `queue` is working room. */
static void mark_opening(ag_checker *checker, uint32_t entry, uint32_t *queue) {
    uint32_t queued = 0;
    queue[queued++] = entry;
    for (uint32_t i = 0; i < queued; i++) {
        if (i && checker->nodes[queue[i]].may_loop) continue;
        AG_EACH_EDGE (edge, checker, queue[i]) {
            if (ag_is_out_of_steps(&checker->solver)) return;
            if (i && !checker->transition_info[edge->id].always_holds) continue;
            const ag_destinations *found = ag_destinations_of(checker, edge);
            for (const uint32_t *to = found->nodes; to < found->nodes + found->count; to++) {
                if (!checker->node_info[*to].is_opening) queue[queued++] = *to;
                checker->node_info[*to].is_opening = true;
            }
        }
    }
}

static layer_habits find_habits(const ag_checker *checker, uint32_t layer) {
    const ag_layer_def *def = &ag_graph_layers(checker->graph)[layer];
    layer_habits habits = {INFINITY, !def->lists_transitions};
    for (uint32_t id = def->entry; id < ag_layer_end(checker->graph, layer); id++) {
        const ag_node_def *node = &checker->nodes[id];
        if (node->kind != AG_NODE_PLAIN) continue;
        habits.usual_priority = ag_min_float(habits.usual_priority, ag_max_float(node->priority, 0));
        habits.game_leads_back |= checker->node_info[id].is_opening && node->for_play && node->may_loop;
    }
    return habits;
}

/* A game that alone starts a node knows that it is there. But it counts on a one-shot to end by itself, and a higher
 * priority then refuses its requests for good. */
static bool game_plays_way_out(const ag_checker *checker, uint32_t id, layer_habits habits) {
    const ag_node_def *node = &checker->nodes[id];
    const bool only_game_enters = checker->node_info[id].reached_by == AG_NONE;
    if (node->priority <= habits.usual_priority) return only_game_enters || habits.game_leads_back;
    const bool ends = !node->may_loop && node->driver == AG_NO_ID && (node->may_have_cycle || node->is_slot);
    return only_game_enters && !ends;
}

/* ---- Ways out ---- */

typedef enum edge_use { EDGE_LEADS_ON, EDGE_ENDS, EDGE_RESTARTS, EDGE_IS_SKIPPED } edge_use;

/* The best that the edge can do at the node. One that has no route at all leads on, since the mistake then lies in a
 * sub-graph. */
static edge_use use_of(ag_checker *checker, uint32_t node, const ag_edge *edge) {
    if (checker->transition_info[edge->id].never_holds || ag_is_skipped_at(checker, node, edge)) return EDGE_IS_SKIPPED;
    const ag_destinations *found = ag_destinations_of(checker, edge);
    edge_use best = found->count ? EDGE_IS_SKIPPED : EDGE_LEADS_ON;
    for (const uint32_t *to = found->nodes; to < found->nodes + found->count; to++) {
        if (edge->from_any && checker->nodes[*to].priority < checker->nodes[node].priority) continue;
        const edge_use use = *to == node ? EDGE_RESTARTS : ag_is_final(checker->nodes, *to) ? EDGE_ENDS : EDGE_LEADS_ON;
        if (use < best) best = use;
    }
    return best;
}

/* The ways in which edges can be missed. */
enum { MISSED_UNTIL = 1, MISSED_WINDOW = 2 };

/* Whether the edge is of no use after the choice has played for a while: MISSED_UNTIL, MISSED_WINDOW or 0. */
static unsigned how_it_is_missed(ag_checker *checker, const ag_choice_def *choice, const ag_edge *edge) {
    if (checker->nodes[choice->node].speed == 0) return 0;
    const bool has_cycle = choice->frequency > 0; /* without one, no `until` ever passes */
    if (has_cycle && !isinf(edge->transition->until)) return MISSED_UNTIL;
    if (!checker->solver.tested[edge->id].windows || !ag_is_one_shot(choice)) return 0;
    const bool needs_window =
        ag_solve_in_view(&checker->solver, (ag_view){AG_VIEW_OVER, 0}, edge->id, true) == AG_IMPOSSIBLE;
    return needs_window ? MISSED_WINDOW : 0;
}

static bool waits_at_standstill(const ag_checker *checker, const ag_choice_def *choice, const ag_edge *edge) {
    const bool stands_still =
        checker->nodes[choice->node].speed == 0 && choice->frequency > 0 && !choice->may_lack_cycle;
    return stands_still && edge->transition->exit_time > checker->node_info[choice->node].played_on_entry;
}

/* How a choice gets stuck. */
typedef struct trap {
    uint32_t choice;
    unsigned missed;    /* MISSED_ values */
    bool can_end;       /* an edge leads to a final node */
    bool waits_in_vain; /* for an exit time, at a speed of 0 */
    bool restarts;      /* whatever the game does */
} trap;

/* Assumes that no edge of this use holds while the choice plays. Returns false if one must, or if one leads on and
 * cannot be missed. */
static bool assume_not_taken(ag_checker *checker, trap *found, edge_use use) {
    ag_solver *solver = &checker->solver;
    const ag_choice_def *choice = &ag_graph_choices(checker->graph)[found->choice];
    AG_EACH_CANDIDATE (edge, checker, choice->node) {
        solver->steps++;
        if (ag_is_out_of_steps(solver)) return false;
        if (use_of(checker, choice->node, edge) != use) continue;
        if (waits_at_standstill(checker, choice, edge)) {
            found->waits_in_vain = true;
            continue;
        }
        if (use == EDGE_LEADS_ON) {
            const unsigned how = how_it_is_missed(checker, choice, edge);
            if (!how) return false;
            found->missed |= how;
        }
        found->can_end |= use == EDGE_ENDS;
        /* An ending that waits for an earlier layer need not come. */
        const bool may_wait = use == EDGE_ENDS && !solver->tested[edge->id].windows;
        const ag_view view = {may_wait ? AG_VIEW_UNKNOWN : AG_VIEW_THROUGHOUT, (uint16_t)found->choice};
        if (!ag_assume_in_view(solver, view, edge->id, false)) return false;
    }
    return true;
}

/* Whether some values keep the layer at the node. `values` is working room. */
static bool can_get_stuck(ag_checker *checker, trap *found, double *values) {
    ag_solver *solver = &checker->solver;
    const ag_checkpoint before = ag_checkpoint_of(solver);
    bool stuck = assume_not_taken(checker, found, EDGE_LEADS_ON) && assume_not_taken(checker, found, EDGE_ENDS) &&
                 ag_find_values(solver, values);
    if (stuck) found->restarts = !assume_not_taken(checker, found, EDGE_RESTARTS) || !ag_find_values(solver, values);
    if (found->restarts && found->missed) stuck = false; /* each restart brings another chance */
    ag_backtrack(solver, before);
    return stuck && !ag_is_out_of_steps(solver);
}

/* ---- The message ---- */

/* Says which option and which variant the choice is, where the node has others. */
static void write_choice(const ag_checker *checker, uint32_t id, ag_text *text) {
    const ag_choice_def *choice = &ag_graph_choices(checker->graph)[id];
    const ag_node_def *node = &checker->nodes[choice->node];
    if (node->is_random)
        ag_text_printf(text, " if it draws option %u of %u", (unsigned)(choice->original - node->choices.first + 1),
                       (unsigned)node->choices.count);
    if (choice->original == id) return;
    uint32_t variant = 0;
    while (ag_choice_in_variant(checker->graph, choice->original, variant + 1) != id) variant++;
    ag_text_printf(text, " in the variant '%s'", ag_variant_name(checker->graph, variant));
}

static bool has_last_frame(const ag_checker *checker, uint32_t id) {
    const ag_choice_def *choice = &ag_graph_choices(checker->graph)[id];
    return ag_is_one_shot(choice) && choice->motions.count && checker->nodes[choice->node].speed != 0;
}

static void write_trap(const ag_checker *checker, trap found, ag_text *text) {
    static const char *const since[] = {"", " once each 'until' has passed", " once its windows have closed",
                                        " once its windows have closed and each 'until' has passed"};
    const bool holds_frame = has_last_frame(checker, found.choice) && !found.restarts;
    ag_text_add(text, holds_frame ? "holds its last frame for good" : "is never left");
    if (holds_frame || found.missed) write_choice(checker, found.choice, text);
    ag_text_add(text, since[found.missed]);
    if (found.waits_in_vain) ag_text_add(text, ", since its 'speed' of 0 lets no exit time come");
    if (found.can_end) ag_text_add(text, ", unless a final node takes over");
    if (checker->node_info[ag_graph_choices(checker->graph)[found.choice].node].reached_by == AG_NONE)
        ag_text_add(text, ", and its 'priority' refuses the game's requests");
    ag_text_add(text, holds_frame ? ": give it a 'next'" : ": give it a way out");
}

static void report_node(const ag_checker *checker, trap found) {
    const uint32_t node = ag_graph_choices(checker->graph)[found.choice].node;
    const ag_checked_node *info = &checker->node_info[node];
    ag_text what = {checker->memory, {0}};
    write_trap(checker, found, &what);
    ag_diagnose(checker->reporter, AG_CODE_DEAD_END, checker->nodes[node].metadata.place,
                "'%s' %s, or 'meta: { final: true }' if that is meant", ag_node_path(checker->graph, node),
                ag_text_string(&what));
    if (info->triggered_route != AG_NONE)
        ag_relate(checker->reporter, checker->transitions[info->triggered_route].metadata.place,
                  "a trigger leads there from here");
    else if (info->reached_by != AG_NONE)
        ag_relate(checker->reporter, checker->transitions[info->reached_by].metadata.place, "this leads there");
    ag_attach_ids(checker->reporter, node, AG_NONE);
    ag_text_free(&what);
}

/* ---- Each node in turn ---- */

/* Tries the choices that have a last frame, or else the others. Returns whether it warned. */
static bool check_choices(ag_checker *checker, uint32_t node, bool with_last_frame, double *values) {
    AG_EACH_CHOICE (id, checker->solver.choice_lists, node) {
        if (ag_is_out_of_steps(&checker->solver)) return false;
        if (!ag_is_own_choice(&ag_graph_choices(checker->graph)[id]) || has_last_frame(checker, id) != with_last_frame)
            continue;
        trap found = {.choice = id};
        if (!can_get_stuck(checker, &found, values)) continue;
        report_node(checker, found);
        return true;
    }
    return false;
}

static void check_node(ag_checker *checker, uint32_t id, layer_habits habits, double *values) {
    const ag_checked_node *info = &checker->node_info[id];
    if (!info->reached || game_plays_way_out(checker, id, habits)) return;
    if (info->is_opening && info->triggered_route == AG_NONE) return;
    ag_begin_query(checker);
    const bool warned =
        check_choices(checker, id, true, values) || (!info->is_opening && check_choices(checker, id, false, values));
    if (!warned && ag_is_out_of_steps(&checker->solver)) ag_note_unchecked(checker, checker->nodes[id].metadata.place);
}

static void check_layer(ag_checker *checker, uint32_t layer, uint32_t *queue, double *values) {
    const uint32_t entry = ag_graph_layers(checker->graph)[layer].entry;
    ag_begin_query(checker);
    mark_opening(checker, entry, queue);
    if (ag_is_out_of_steps(&checker->solver)) {
        ag_note_unchecked(checker, checker->nodes[entry].metadata.place);
        return;
    }
    const layer_habits habits = find_habits(checker, layer);
    for (uint32_t id = entry; id < ag_layer_end(checker->graph, layer); id++) {
        if (ag_is_final(checker->nodes, id)) continue;
        if (checker->nodes[id].kind == AG_NODE_SUB_GRAPH) check_sub_graph(checker, id);
        if (checker->nodes[id].kind == AG_NODE_PLAIN) check_node(checker, id, habits, values);
    }
}

void ag_check_dead_ends(ag_checker *checker) {
    double *values = AG_TAKE(checker->memory, &checker->arena, double, checker->graph->variables.count);
    uint32_t *queue = AG_TAKE(checker->memory, &checker->arena, uint32_t, checker->graph->nodes.count);
    for (uint32_t layer = 0; layer < checker->graph->layers.count && !checker->memory->failed; layer++)
        check_layer(checker, layer, queue, values);
}
