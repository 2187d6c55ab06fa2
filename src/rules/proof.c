/* Visits the states of a proof, breadth first, and makes every run of each step from each. */
#include "rules/proof.h"

#include "check/destinations.h"
#include "eval/playback.h"

typedef struct stored_state {
    int64_t *bounds;   /* of its zone */
    uint32_t key;      /* its number in `keys` */
    uint32_t previous; /* the next older state with that key, or AG_NONE */
    uint32_t vertex;   /* in the contest, if there is one */
} stored_state;

typedef struct decision {
    uint32_t taken, count;
    uint32_t vertex; /* AG_NONE until some run through it has led to a state */
    ag_side side;
} decision;

/* What a run costs beside its conditions and its zone, in the solver's steps. */
enum { STEPS_PER_RUN = 20 };

static bool is_contest(const ag_proof *proof) { return proof->rule->kind == AG_RULE_REACHABLE; }
static stored_state *state_at(const ag_proof *proof, uint32_t id) { return &AG_ITEMS(proof->states, stored_state)[id]; }
static size_t layers_size(const ag_proof *proof) { return proof->subject.layer_count * sizeof(ag_proof_layer); }

void ag_stop_proof(ag_proof *proof, ag_proof_status status) {
    if (proof->status == AG_PROOF_HOLDS) proof->status = status;
    proof->run.has_ended = true;
}

/* ---- Decisions ---- */

uint32_t ag_decide(ag_proof *proof, ag_side side, uint32_t count) {
    if (count == 1 || proof->run.has_ended) return 0;
    if (proof->run.depth == proof->decisions.count) {
        const decision next = {0, count, AG_NONE, side};
        if (ag_is_out_of_steps(&proof->solver) || !AG_PUSH(&proof->memory, &proof->decisions, next)) {
            ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
            return 0;
        }
    }
    return AG_ITEMS(proof->decisions, decision)[proof->run.depth++].taken;
}

bool ag_decide_truth(ag_proof *proof, ag_side side, ag_truth truth) {
    return truth == AG_EITHER ? ag_decide(proof, side, 2) : truth == AG_TRUE;
}

bool ag_narrow_either_way(ag_proof *proof, ag_clock_limit one, ag_clock_limit other) {
    const ag_zone zone = proof->state.zone;
    const unsigned possible = (ag_zone_allows(zone, one) ? AG_TRUE : 0) | (ag_zone_allows(zone, other) ? AG_FALSE : 0);
    const bool is_first = ag_decide_truth(proof, AG_OPPONENT, (ag_truth)possible);
    proof->run.has_ended |= !ag_narrow_zone(zone, is_first ? one : other);
    return is_first;
}

/* Counts the decisions on, as an odometer does. Returns false after the last run. */
static bool plan_next_run(ag_proof *proof) {
    for (; proof->decisions.count; proof->decisions.count--) {
        decision *last = &AG_ITEMS(proof->decisions, decision)[proof->decisions.count - 1];
        if (++last->taken < last->count) return true;
    }
    return false;
}

/* Adds the run to the contest, as moves from the state's vertex through those of its decisions. */
static void add_run_to_contest(ag_proof *proof, uint32_t from, uint32_t to, bool is_sure) {
    for (uint32_t i = 0; i < proof->decisions.count; i++) {
        decision *made = &AG_ITEMS(proof->decisions, decision)[i];
        if (made->vertex == AG_NONE) {
            made->vertex = ag_add_vertex(&proof->contest, made->side);
            ag_add_move(&proof->contest, from, made->vertex, true);
        }
        from = made->vertex;
    }
    ag_add_move(&proof->contest, from, to, is_sure);
}

/* ---- Storing states ---- */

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
static void load_state(ag_proof *proof, uint32_t id) {
    ag_proof_state *state = &proof->state;
    const ag_stored_key *key = &AG_ITEMS(proof->keys.keys, ag_stored_key)[state_at(proof, id)->key];
    const char *at = read_from_key(key->bytes, &state->header, sizeof state->header);
    at = read_from_key(at, state->layers, layers_size(proof));
    at = read_from_key(at, state->triggers, proof->subject.trigger_count);
    at = read_from_key(at, &state->facts.count, sizeof state->facts.count);
    at = read_from_key(at, state->facts.items, state->facts.count * sizeof(ag_fact));
    state->clauses.count = (uint32_t)((size_t)(key->bytes + key->size - at) / sizeof(ag_clause));
    read_from_key(at, state->clauses.items, state->clauses.count * sizeof(ag_clause));
    memcpy(state->zone.bounds, state_at(proof, id)->bounds, ag_zone_bytes(state->zone));
}

/* A larger zone stands for a smaller one. In an exact contest it may not, since the opponent could then win by going
 * round in one layer while the clocks of another never get on. */
static bool stands_for_state(const ag_proof *proof, const stored_state *known) {
    const ag_zone zone = proof->state.zone, other = {known->bounds, zone.clocks};
    return ag_zone_contains(other, zone) && (!is_contest(proof) || !proof->is_exact || ag_zone_contains(zone, other));
}

/* Returns a stored state that stands for the one in hand, or AG_NONE if memory runs out. */
static uint32_t store_state(ag_proof *proof) {
    ag_stored_key *key = store_key(proof);
    if (!key) return AG_NONE;
    for (uint32_t id = key->value; id != AG_NONE; id = state_at(proof, id)->previous) {
        proof->solver.steps += proof->state.zone.clocks / 2;
        if (stands_for_state(proof, state_at(proof, id))) return id;
    }
    const size_t bytes = ag_zone_bytes(proof->state.zone);
    const stored_state added = {ag_arena_take(&proof->memory, &proof->arena, bytes),
                                (uint32_t)(key - AG_ITEMS(proof->keys.keys, ag_stored_key)), key->value,
                                is_contest(proof) ? ag_add_vertex(&proof->contest, AG_PLAYER) : AG_NONE};
    if (proof->memory.failed || !AG_PUSH(&proof->memory, &proof->states, added)) return AG_NONE;
    memcpy(added.bounds, proof->state.zone.bounds, bytes);
    return key->value = proof->states.count - 1;
}

/* ---- Visiting ---- */

static void make_run(ag_proof *proof, uint32_t id, ag_proof_step *step) {
    load_state(proof, id);
    proof->run = (ag_run){0};
    memset(proof->trigger_users, 0xFF, proof->subject.trigger_count * sizeof *proof->trigger_users);
    ag_backtrack(&proof->solver, (ag_checkpoint){0});
    proof->solver.steps += STEPS_PER_RUN + ag_zone_bytes(proof->state.zone) / 128;
    step(proof);
    const uint32_t next = proof->run.has_ended ? AG_NONE : store_state(proof);
    const uint32_t from = state_at(proof, id)->vertex;
    if (next != AG_NONE && is_contest(proof))
        add_run_to_contest(proof, from, proof->run.has_arrived ? proof->goal : state_at(proof, next)->vertex,
                           !proof->run.is_unsure);
    else if (proof->run.has_wanted_rest) /* the opponent's decisions may be why the player could not rest */
        add_run_to_contest(proof, from, from, false);
    if (ag_is_out_of_steps(&proof->solver)) ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
}

static void visit(ag_proof *proof, uint32_t id) {
    ag_proof_step *steps[AG_MOST_STEP_KINDS];
    load_state(proof, id);
    const uint32_t count = ag_list_steps(proof, steps);
    for (uint32_t i = 0; i < count; i++)
        for (bool has_run = true; has_run && proof->status == AG_PROOF_HOLDS; has_run = plan_next_run(proof))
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
    proof->window_marks = AG_TAKE(memory, arena, uint64_t, graph->event_names.count);
    proof->open_windows = AG_TAKE(memory, arena, bool, graph->event_names.count);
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
    if (is_contest(proof)) proof->goal = ag_add_vertex(&proof->contest, AG_PLAYER);
    store_state(proof);
}

/* ---- The verdict on `reachable` ---- */

/* A layer at a final node may rightly keep the rule's layer from its target. */
static bool is_excused(const ag_proof *proof) {
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        if (proof->subject.layers[layer].is_read && ag_is_final(ag_graph_nodes(proof->graph), ag_node_in(proof, layer)))
            return true;
    return false;
}

/* A place is the part of a state that can be read off an instance. It has this for each layer. */
typedef struct layer_place {
    uint16_t choice, section, interruptible;
} layer_place;

static void make_place_key(ag_proof *proof) {
    proof->key.count = 0;
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) {
        const ag_proof_layer *state = &proof->state.layers[layer];
        const layer_place place = {state->choice, state->section, state->interruptible};
        add_to_key(proof, &place, sizeof place);
    }
}

static bool is_between_updates(const ag_proof *proof) {
    return proof->state.header.mode == AG_BEFORE_START || proof->state.header.mode == AG_INPUTS_OPEN;
}

static ag_proof_status judge_contest(ag_proof *proof) {
    for (uint32_t id = 0; id < proof->states.count; id++) {
        load_state(proof, id);
        if (proof->subject.is_target[ag_node_in(proof, proof->rule_layer)])
            ag_add_move(&proof->contest, state_at(proof, id)->vertex, proof->goal, true);
    }
    ag_solve_contest(&proof->contest, proof->goal);
    ag_proof_status status = AG_PROOF_HOLDS;
    /* If the first state is stuck, the place that shows it may be a final one. */
    const bool has_excuses = ag_vertex_at(&proof->contest, state_at(proof, 0)->vertex)->has_path;
    for (uint32_t id = 0; id < proof->states.count && !proof->memory.failed; id++) {
        load_state(proof, id);
        if (!is_between_updates(proof) || (has_excuses && is_excused(proof))) continue;
        const ag_vertex *vertex = ag_vertex_at(&proof->contest, state_at(proof, id)->vertex);
        if (!vertex->is_won) status = AG_PROOF_UNDECIDED;
        if (proof->state.header.mode == AG_BEFORE_START) continue;
        make_place_key(proof);
        ag_stored_key *place =
            ag_intern_key(&proof->places, proof->key.items, proof->key.count, &proof->memory, &proof->arena);
        if (place) place->value = vertex->has_path || place->value == 1;
    }
    for (uint32_t i = 0; i < proof->places.keys.count; i++)
        if (AG_ITEMS(proof->places.keys, ag_stored_key)[i].value == 0) status = AG_PROOF_SUSPECTS;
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
    make_place_key(proof);
    const ag_stored_key *place = ag_find_stored_key(&proof->places, proof->key.items, proof->key.count);
    return place && place->value == 0;
}

void ag_mark_stuck_nodes(const ag_proof *proof, bool *is_marked) {
    for (uint32_t i = 0; i < proof->places.keys.count; i++) {
        const ag_stored_key *place = &AG_ITEMS(proof->places.keys, ag_stored_key)[i];
        layer_place own;
        memcpy(&own, place->bytes + sizeof own * proof->rule_layer, sizeof own);
        is_marked[ag_graph_choices(proof->graph)[own.choice].node] |= place->value == 0;
    }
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
    if (proof->status == AG_PROOF_HOLDS && is_contest(proof) && !proof->memory.failed)
        proof->status = judge_contest(proof);
    return proof->memory.failed ? AG_PROOF_TOO_LARGE : proof->status;
}

void ag_free_proof(ag_proof *proof) {
    ag_array *const arrays[] = {&proof->states,  &proof->key,         &proof->decisions,
                                &proof->guesses, &proof->state.facts, &proof->state.clauses};
    for (size_t i = 0; i < AG_COUNT(arrays); i++) ag_array_free(&proof->memory, arrays[i]);
    ag_free_key_set(&proof->keys, &proof->memory);
    ag_free_key_set(&proof->places, &proof->memory);
    ag_free_contest(&proof->contest);
    ag_free_solver(&proof->solver);
    ag_arena_free(&proof->memory, &proof->arena);
}
