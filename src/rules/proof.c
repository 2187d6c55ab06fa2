/* Visits the states of a proof, breadth first, and makes every run of each step from each. */
#include "rules/proof.h"

#include "eval/route.h"

#include <string.h>

/* What a run costs beside its conditions and its zone, in the solver's steps. */
enum { STEPS_PER_RUN = 20 };

void ag_stop_proof(ag_proof *proof, ag_proof_status status) {
    if (proof->status == AG_PROOF_HOLDS) proof->status = status;
    proof->run.has_ended = true;
}

/* ---- Visiting ---- */

static void make_run(ag_proof *proof, uint32_t id, ag_proof_step *step) {
    ag_load_proof_state(proof, id);
    proof->run = (ag_run){.needed_multiplier = AG_NONE};
    memset(proof->trigger_users, 0xFF, proof->subject.trigger_count * sizeof *proof->trigger_users);
    const size_t window_bytes = (size_t)proof->subject.layer_count * proof->graph->event_names.count;
    memset(proof->open_windows, 0, window_bytes);
    ag_backtrack(&proof->solver, (ag_checkpoint){0});
    proof->solver.steps += STEPS_PER_RUN + (ag_zone_bytes(proof->state.zone) + window_bytes) / 128;
    step(proof);
    const uint32_t next = proof->run.has_ended ? AG_NONE : ag_store_proof_state(proof);
    const uint32_t from = ag_stored_state_at(proof, id)->vertex;
    if (next != AG_NONE && ag_is_contest(proof))
        ag_add_run_to_contest(proof, from,
                              proof->run.has_arrived ? proof->goal : ag_stored_state_at(proof, next)->vertex,
                              proof->run.move);
    else if (proof->run.has_wanted_rest) /* the opponent's decisions may be why the player could not rest */
        ag_add_run_to_contest(proof, from, from, (ag_move_traits){.is_unsure = true});
    if (ag_is_out_of_steps(&proof->solver)) ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
}

static void visit(ag_proof *proof, uint32_t id) {
    ag_proof_step *steps[AG_MOST_STEP_KINDS];
    ag_load_proof_state(proof, id);
    const uint32_t count = ag_list_steps(proof, steps);
    for (uint32_t i = 0; i < count; i++)
        for (bool has_run = true; has_run && proof->status == AG_PROOF_HOLDS; has_run = ag_plan_next_run(proof))
            make_run(proof, id, steps[i]);
}

static void take_working_room(ag_proof *proof) {
    const ag_graph *graph = proof->graph;
    ag_memory *memory = &proof->memory;
    ag_arena *arena = &proof->arena;
    const uint32_t layers = proof->subject.layer_count, clocks = ag_entry_clock(layers);
    proof->state.layers = AG_TAKE(memory, arena, ag_proof_layer, layers);
    proof->state.triggers = AG_TAKE(memory, arena, uint8_t, proof->subject.trigger_count);
    proof->state.zone = (ag_zone){AG_TAKE(memory, arena, int64_t, (size_t)clocks * clocks), clocks};
    proof->timelines = AG_TAKE(memory, arena, const ag_timeline *, graph->choices.count);
    proof->trigger_users = AG_TAKE(memory, arena, uint32_t, proof->subject.trigger_count);
    proof->entered_marks = AG_TAKE(memory, arena, uint64_t, graph->nodes.count);
    proof->gateway_marks = AG_TAKE(memory, arena, uint64_t, graph->nodes.count);
    proof->open_windows = AG_TAKE(memory, arena, uint8_t, (size_t)layers * graph->event_names.count);
    proof->hops = AG_TAKE(memory, arena, ag_hop, graph->nodes.count);
    proof->queue = AG_TAKE(memory, arena, uint32_t, graph->nodes.count);
    proof->plans = AG_TAKE(memory, arena, ag_test_plan, graph->terms.count);
    proof->values = AG_TAKE(memory, arena, double, graph->variables.count);
    proof->horizons = AG_TAKE(memory, arena, ag_ticks, clocks);
    proof->clock_groups = AG_TAKE(memory, arena, uint32_t, clocks);
}

static void store_first_state(ag_proof *proof) {
    const ag_graph *graph = proof->graph;
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) {
        const uint32_t entry = ag_graph_layers(graph)[proof->subject.layers[layer].id].entry;
        proof->state.layers[layer].choice = (uint16_t)ag_graph_nodes(graph)[entry].choices.first;
        const uint32_t group = proof->is_exact ? 0 : 1 + layer;
        proof->clock_groups[ag_entry_clock(layer)] = proof->clock_groups[ag_section_clock(layer)] = group;
    }
    proof->horizons[AG_DEADLINE_CLOCK] = ag_ticks_of(proof->rule->within);
    ag_clear_zone(proof->state.zone);
    ag_forget_inputs(proof);
    proof->state.header.mode = AG_BEFORE_START;
    if (ag_is_contest(proof)) proof->goal = ag_add_vertex(&proof->contest, AG_PLAYER);
    ag_store_proof_state(proof);
}

/* ---- A whole proof ---- */

ag_proof_status ag_prove(ag_proof *proof, const ag_graph *graph, const ag_rule_def *rule, bool is_exact,
                         uint64_t most_steps, size_t most_bytes) {
    *proof = (ag_proof){
        .graph = graph, .rule = rule, .is_exact = is_exact, .quota = {ag_graph_memory(graph), most_bytes, false}};
    proof->memory.allocator = ag_quota_allocator(&proof->quota);
    proof->contest.memory = &proof->memory;
    proof->subject = ag_find_subject(graph, rule, is_exact, &proof->memory, &proof->arena);
    proof->has_subject = !proof->memory.failed;
    if (!proof->has_subject) return AG_PROOF_TOO_LARGE;
    proof->rule_layer = proof->subject.layer_indices[rule->layer];
    proof->solver = ag_start_solver(graph, &proof->memory, &proof->arena);
    proof->solver.step_limit = most_steps;
    if (!proof->memory.failed) take_working_room(proof);
    if (proof->memory.failed) return AG_PROOF_TOO_LARGE;
    store_first_state(proof);
    for (uint32_t id = 0; id < proof->states.count && proof->status == AG_PROOF_HOLDS; id++) visit(proof, id);
    if (proof->status == AG_PROOF_HOLDS && ag_is_contest(proof) && !proof->memory.failed)
        proof->status = ag_judge_reachable(proof);
    return proof->memory.failed ? AG_PROOF_TOO_LARGE : proof->status;
}

void ag_free_proof(ag_proof *proof) {
    ag_array *const arrays[] = {&proof->states,  &proof->key,         &proof->decisions,
                                &proof->guesses, &proof->state.facts, &proof->state.clauses};
    for (size_t i = 0; i < AG_COUNT(arrays); i++) ag_array_free(&proof->memory, arrays[i]);
    ag_free_key_set(&proof->keys, &proof->memory);
    ag_free_key_set(&proof->situations, &proof->memory);
    ag_free_contest(&proof->contest);
    ag_free_solver(&proof->solver);
    ag_arena_free(&proof->memory, &proof->arena);
}
