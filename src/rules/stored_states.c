/* Keeps the states that a proof has met. All of one but its zone is a key, under which it lists the zones. */
#include "rules/proof.h"

#include <string.h>

static size_t layers_size(const ag_proof *proof) { return proof->subject.layer_count * sizeof(ag_proof_layer); }

static void add_to_key(ag_proof *proof, const void *bytes, size_t size) {
    if (size) ag_array_extend(&proof->memory, &proof->key, bytes, 1, size);
}

static ag_stored_key *store_key(ag_proof *proof) {
    const ag_proof_state *state = &proof->state;
    proof->key.count = 0;
    add_to_key(proof, &state->header, sizeof state->header);
    add_to_key(proof, state->layers, layers_size(proof));
    add_to_key(proof, state->triggers, proof->subject.trigger_count);
    add_to_key(proof, &state->facts.count, sizeof state->facts.count);
    add_to_key(proof, state->facts.items, state->facts.count * sizeof(ag_fact));
    add_to_key(proof, state->clauses.items, state->clauses.count * sizeof(ag_clause));
    proof->solver.steps += proof->key.count / 4;
    return proof->memory.failed
               ? NULL
               : ag_intern_key(&proof->keys, proof->key.items, proof->key.count, &proof->memory, &proof->arena);
}

/* Returns what follows in the key. */
static const char *read_from_key(const char *at, void *bytes, size_t size) {
    if (size) memcpy(bytes, at, size);
    return at + size;
}

/* The arrays have held these facts and clauses before, so they have room for them. */
void ag_load_proof_state(ag_proof *proof, uint32_t id) {
    ag_proof_state *state = &proof->state;
    const ag_stored_key *key = &AG_ITEMS(proof->keys.keys, ag_stored_key)[ag_stored_state_at(proof, id)->key];
    const char *at = read_from_key(key->bytes, &state->header, sizeof state->header);
    at = read_from_key(at, state->layers, layers_size(proof));
    at = read_from_key(at, state->triggers, proof->subject.trigger_count);
    at = read_from_key(at, &state->facts.count, sizeof state->facts.count);
    at = read_from_key(at, state->facts.items, state->facts.count * sizeof(ag_fact));
    state->clauses.count = (uint32_t)((size_t)(key->bytes + key->size - at) / sizeof(ag_clause));
    read_from_key(at, state->clauses.items, state->clauses.count * sizeof(ag_clause));
    memcpy(state->zone.bounds, ag_stored_state_at(proof, id)->bounds, ag_zone_bytes(state->zone));
}

/* A larger zone stands for a smaller one. In an exact contest it may not, since the opponent could then win by going
 * round in one layer while the clocks of another never get on. */
static bool stands_for_state(const ag_proof *proof, const ag_stored_state *known) {
    const ag_zone zone = proof->state.zone, other = {known->bounds, zone.clocks};
    return ag_zone_contains(other, zone) &&
           (!ag_is_contest(proof) || !proof->is_exact || ag_zone_contains(zone, other));
}

uint32_t ag_store_proof_state(ag_proof *proof) {
    ag_stored_key *key = store_key(proof);
    if (!key) return AG_NONE;
    for (uint32_t id = key->value; id != AG_NONE; id = ag_stored_state_at(proof, id)->previous) {
        proof->solver.steps += proof->state.zone.clocks / 2;
        if (stands_for_state(proof, ag_stored_state_at(proof, id))) return id;
    }
    const size_t bytes = ag_zone_bytes(proof->state.zone);
    const ag_stored_state added = {ag_arena_take(&proof->memory, &proof->arena, bytes),
                                   (uint32_t)(key - AG_ITEMS(proof->keys.keys, ag_stored_key)), key->value,
                                   ag_is_contest(proof) ? ag_add_vertex(&proof->contest, AG_PLAYER) : AG_NONE};
    if (proof->memory.failed || !AG_PUSH(&proof->memory, &proof->states, added)) return AG_NONE;
    memcpy(added.bounds, proof->state.zone.bounds, bytes);
    return key->value = proof->states.count - 1;
}
