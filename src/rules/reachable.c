/* The verdict on a `reachable`, once its proof has met all states, and which instances that shows to be stuck. */
#include "rules/proof.h"

#include "check/destinations.h"
#include "eval/playback.h"

#include <string.h>

/* A layer at a final node may rightly keep the rule's layer from its target. */
static bool is_excused(const ag_proof *proof) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        if (proof->subject.layers[layer].is_read && ag_is_final(ag_graph_nodes(proof->graph), ag_node_in(proof, layer)))
            return true;
    return false;
}

/* A situation is the part of a state that can be read off an instance. It has this for each layer. */
typedef struct layer_situation {
    uint16_t choice, section, interruptible;
} layer_situation;

static void make_situation_key(ag_proof *proof) {
    proof->key.count = 0;
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) {
        const ag_proof_layer *state = &proof->state.layers[layer];
        const layer_situation situation = {state->choice, state->section, state->interruptible};
        ag_array_extend(&proof->memory, &proof->key, &situation, 1, sizeof situation);
    }
}

static bool is_between_updates(const ag_proof *proof) {
    return proof->state.header.mode == AG_BEFORE_START || proof->state.header.mode == AG_INPUTS_OPEN;
}

ag_proof_status ag_judge_reachable(ag_proof *proof) {
    for (uint32_t id = 0; id < proof->states.count; id++) {
        ag_load_proof_state(proof, id);
        if (proof->subject.is_target[ag_node_in(proof, proof->rule_layer)])
            ag_add_move(&proof->contest, ag_stored_state_at(proof, id)->vertex, proof->goal, (ag_move_traits){0});
    }
    ag_solve_contest(&proof->contest, proof->goal, proof->solver.step_limit - proof->solver.steps);
    ag_proof_status status = AG_PROOF_HOLDS;
    /* If the first state is stuck, the situation that shows it may be a final one. */
    const bool has_excuses = ag_vertex_at(&proof->contest, ag_stored_state_at(proof, 0)->vertex)->has_path;
    for (uint32_t id = 0; id < proof->states.count && !proof->memory.failed; id++) {
        ag_load_proof_state(proof, id);
        if (!is_between_updates(proof) || (has_excuses && is_excused(proof))) continue;
        const ag_vertex *vertex = ag_vertex_at(&proof->contest, ag_stored_state_at(proof, id)->vertex);
        if (!vertex->is_won) status = AG_PROOF_UNDECIDED;
        if (proof->state.header.mode == AG_BEFORE_START) continue;
        make_situation_key(proof);
        ag_stored_key *situation =
            ag_intern_key(&proof->situations, proof->key.items, proof->key.count, &proof->memory, &proof->arena);
        if (situation) situation->value = vertex->has_path || situation->value == 1;
    }
    for (uint32_t i = 0; i < proof->situations.keys.count; i++)
        if (AG_ITEMS(proof->situations.keys, ag_stored_key)[i].value == 0) status = AG_PROOF_SUSPECTS;
    return status;
}

bool ag_is_stuck(ag_proof *proof, const ag_instance *instance) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) {
        const ag_layer_instance *stored = ag_read_layer(instance, proof->subject.layers[layer].id);
        const ag_playback *current = &stored->playbacks[stored->current];
        ag_proof_layer *state = &proof->state.layers[layer];
        state->choice = ag_graph_choices(proof->graph)[current->choice].original;
        state->interruptible = stored->interruptible;
        if (!proof->timelines[state->choice]) return false;
        state->section = (uint16_t)ag_section_at(proof->timelines[state->choice], current->played + AG_ROUNDING_CYCLES);
    }
    make_situation_key(proof);
    const ag_stored_key *situation = ag_find_stored_key(&proof->situations, proof->key.items, proof->key.count);
    return situation && situation->value == 0;
}

void ag_mark_stuck_nodes(const ag_proof *proof, bool *is_marked) {
    for (uint32_t i = 0; i < proof->situations.keys.count; i++) {
        const ag_stored_key *situation = &AG_ITEMS(proof->situations.keys, ag_stored_key)[i];
        layer_situation own;
        memcpy(&own, situation->bytes + sizeof own * proof->rule_layer, sizeof own);
        is_marked[ag_graph_choices(proof->graph)[own.choice].node] |= situation->value == 0;
    }
}
