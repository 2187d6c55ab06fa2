/* Compares the verdicts on small graphs with those of a search that tries every input in every state.
 *
 * All times of such a graph are multiples of two frames, so the search can also act between any two of them. */
#include "eval/variables.h"
#include "rules/judge.h"
#include "rules/key_set.h"
#include "rules/small_graph.h"

#include <string.h>

#define FRAME 0.125F
enum { MOST_STATES = 3000, MOST_STEPS = 256, MOST_KEY_NUMBERS = 128, BUDGET = 4 };
/* A move's lowest bits say whether it sets p, sets q, fires `go`, asks for a node, and lasts a frame or none. Its next
 * digit says whether it clears, fires or leaves `soon`, and its last which variant or x it sets. */
enum { SETS_P = 1, SETS_Q = 2, FIRES_GO = 4, ASKS = 8, LASTS = 16, SOON_DIGIT = 32, FEATURE_DIGIT = 3 * SOON_DIGIT };
enum { MOVES = 3 * FEATURE_DIGIT, X_ID = 4 };

static const rule_test tests[] = {{"p", "p", NULL, 1, 1},       {"!p", "p", NULL, 0, 0},
                                  {"q", "q", NULL, 1, 1},       {"go", "go", NULL, 1, 1},
                                  {"soon", "soon", NULL, 1, 1}, {"in(base, n1)", NULL, "n1", 1, 1}};

/* ---- Every state ---- */

typedef struct search {
    const ag_graph *graph;
    const test_rule *rule;
    graph_feature feature;
    ag_memory memory;
    ag_arena arena;
    ag_key_set keys;
    ag_instance *states[MOST_STATES];
    uint16_t next[MOST_STATES][MOVES]; /* the state that each move leads to */
    bool arrives[MOST_STATES];         /* some input leads from it to the target */
    ag_instance *before, *after;
    ag_output *output;
    bool is_broken, is_too_large;
    bool has_loop; /* some update with no input and no time takes a transition */
} search;

/* Returns how many numbers it has written. No bound lies beyond two cycles. */
static uint32_t describe_playback(const search *all, const ag_playback *playback, float *key) {
    const bool loops = ag_graph_choices(all->graph)[playback->choice].loops;
    key[0] = playback->choice;
    key[1] = (float)(playback->played < 2 ? playback->played : 1 + playback->played - floor(playback->played));
    if (all->feature <= SUB_GRAPH) return 2;
    key[2] = (float)(loops ? playback->position - floor(playback->position) : playback->position) + 0.0F;
    key[3] = (float)(playback->flags & (AG_PLAYBACK_BACKWARD | AG_PLAYBACK_OVER));
    key[4] = playback->weight > 0 ? 1.0F : 0.0F;
    return 5;
}

/* All that decides what an instance does next. The variables matter only to a `reaches`, since every move sets them. */
static uint32_t make_key(const search *all, const ag_instance *instance, float *key) {
    const ag_graph *graph = all->graph;
    const ag_variable_def *soon = ag_variable_at(graph, ag_find_variable(graph, "soon"));
    uint32_t count = 0;
    for (ag_variable id = 0; id < 2 && all->rule->kind == AG_RULE_REACHES; id++)
        key[count++] = (float)instance->cells[ag_variable_at(graph, id)->cell].whole;
    if (all->rule->kind == AG_RULE_REACHES) key[count++] = instance->cells[ag_variable_at(graph, X_ID)->cell].number;
    key[count++] = instance->variant_number;
    key[count++] = instance->cells[soon->cell].bits ? (float)ag_trigger_left(instance, soon) : -1;
    for (ag_layer id = 0; id < graph->layers.count; id++) {
        const ag_layer_instance *layer = ag_read_layer(instance, id);
        count += describe_playback(all, &layer->playbacks[layer->current], key + count);
        for (uint32_t i = 0; all->feature == RESUMED_LOOPS && i < layer->count; i++)
            if (i != layer->current && ag_graph_choices(graph)[layer->playbacks[i].choice].loops)
                count += describe_playback(all, &layer->playbacks[i], key + count);
        key[count++] = (float)ag_read_counters(graph, layer).waited;
        key[count++] = (float)(layer->duration - layer->elapsed);
        key[count++] = layer->interruptible;
    }
    return count;
}

static uint16_t add_state(search *all, const ag_instance *instance) {
    float key[MOST_KEY_NUMBERS];
    const uint32_t size = make_key(all, instance, key) * (uint32_t)sizeof *key;
    all->is_too_large |= all->keys.keys.count == MOST_STATES;
    if (all->is_too_large) return 0;
    ag_stored_key *stored = ag_intern_key(&all->keys, key, size, &all->memory, &all->arena);
    REQUIRE(stored);
    if (stored->value == AG_NONE) {
        stored->value = all->keys.keys.count - 1;
        all->states[stored->value] = ag_instance_create(all->graph);
        ag_instance_copy(all->states[stored->value], instance);
    }
    return (uint16_t)stored->value;
}

/* Returns its `dt`. With `is_premise`, it sets only the variables that the rule names. */
static float give_move(const search *all, ag_instance *instance, unsigned move, bool is_premise) {
    const unsigned values[] = {(move & SETS_P) != 0, (move & SETS_Q) != 0, (move & FIRES_GO) != 0,
                               move % FEATURE_DIGIT / SOON_DIGIT};
    for (ag_variable id = 0; id < COUNT(values); id++) {
        if (is_premise && !names_variable(all->rule, all->graph, id)) continue;
        if (id < 2) ag_set_bool(instance, id, values[id]);
        if (id >= 2 && (values[id] < 2 || is_premise)) (values[id] ? ag_fire : ag_clear_trigger)(instance, id);
    }
    const unsigned setting = move / FEATURE_DIGIT;
    if (all->feature == VARIANT && !is_premise) ag_set_variant(instance, setting ? 0 : AG_NO_VARIANT, 0);
    if (all->feature == MULTIPLIER && !is_premise) ag_set_float(instance, X_ID, 1 - (float)setting);
    if (move & ASKS && !is_premise) ag_play(instance, all->rule->played, &(ag_play_options){.restart = true});
    return move & LASTS ? FRAME : 0;
}

static unsigned count_moves(const search *all) {
    return all->feature == MULTIPLIER ? MOVES : all->feature == VARIANT ? 2 * FEATURE_DIGIT : FEATURE_DIGIT;
}

static void try_move(search *all, uint32_t state, unsigned move) {
    const test_rule *rule = all->rule;
    if (rule->kind == AG_RULE_REACHES) {
        ag_instance_copy(all->before, all->states[state]);
        const float dt = give_move(all, all->before, move, true) > 0 ? FRAME : rule->within;
        const bool is_repeated = move & ASKS || move >= FEATURE_DIGIT;
        all->is_broken |=
            !is_repeated && meets_premise(rule, all->before) && is_late(rule, all->before, dt, all->output);
    }
    ag_instance_copy(all->before, all->states[state]);
    const float dt = give_move(all, all->before, move, false);
    ag_instance_copy(all->after, all->before);
    REQUIRE(ag_update(all->after, dt, all->output) == AG_OK);
    all->is_broken |= rule->kind == AG_RULE_NEVER && breaks_never(rule, all->before, all->after, all->output);
    all->arrives[state] |= is_at_target(rule, all->before) || time_of_arrival(rule, all->graph, all->output) >= 0;
    all->next[state][move] = add_state(all, all->after);
    size_t steps;
    REQUIRE(ag_update(all->after, 0, all->output) == AG_OK);
    ag_trace(all->output, 0, &steps);
    all->has_loop |= steps > 0;
}

static bool is_excused(const search *all, const ag_instance *instance) {
    const bool reads_base = all->rule->layer == AG_BASE_LAYER || ag_graph_layers(all->graph)[1].reads_layers;
    return reads_base && ag_graph_nodes(all->graph)[ag_current_node(instance, AG_BASE_LAYER)].final;
}

static bool has_stuck_state(search *all) {
    const uint32_t count = all->keys.keys.count;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t state = count; state-- > 0;)
            for (unsigned move = 0; move < count_moves(all) && !all->arrives[state]; move++)
                has_grown |= all->arrives[state] = all->arrives[all->next[state][move]];
    }
    for (uint32_t state = 0; state < count; state++)
        if (!all->arrives[state] && !is_excused(all, all->states[state])) return true;
    return false;
}

typedef enum finding { HOLDS, IS_BROKEN, IS_TOO_LARGE } finding;

static finding search_all(const trial *running, graph_feature feature, const test_rule *rule, bool *has_loop) {
    search *all = calloc(1, sizeof *all);
    REQUIRE(all);
    all->graph = running->graph;
    all->rule = rule;
    all->feature = feature;
    all->before = trial_instance(running);
    all->after = trial_instance(running);
    all->output = trial_output(running, 1, (ag_output_options){.max_trace = MOST_STEPS});
    add_state(all, all->before);
    for (uint32_t state = 0; state < all->keys.keys.count && !all->is_broken && !all->is_too_large; state++)
        for (unsigned move = 0; move < count_moves(all); move++) {
            const bool is_repeated = move & ASKS && rule->played == AG_NONE;
            if (is_repeated)
                all->next[state][move] = all->next[state][move - ASKS];
            else
                try_move(all, state, move);
        }
    if (rule->kind == AG_RULE_REACHABLE && !all->is_too_large) all->is_broken = has_stuck_state(all);
    const finding found = all->is_broken ? IS_BROKEN : all->is_too_large ? IS_TOO_LARGE : HOLDS;
    *has_loop = all->has_loop;
    for (uint32_t state = 0; state < all->keys.keys.count; state++) ag_instance_destroy(all->states[state]);
    ag_instance_destroy(all->before);
    ag_instance_destroy(all->after);
    ag_output_destroy(all->output);
    ag_free_key_set(&all->keys, &all->memory);
    ag_arena_free(&all->memory, &all->arena);
    free(all);
    return found;
}

/* Where transitions go round once in each update, each length of an update is a case of its own. Neither search tries
 * them all, so there the verdicts need only not contradict each other. So it is with the features for which the proof
 * assumes the worst. */
Test(exhaustive, gives_the_same_verdicts) {
    unsigned counts[IS_TOO_LARGE + 1] = {0}, inexact = 0;
    for (unsigned seed = first_seed(); seed < end_costly_seed(100); seed++) {
        const graph_feature feature = (graph_feature)(seed % FEATURE_COUNT);
        trial running = start_small_graph(seed, feature);
        const test_rule rule = random_rule(&running.random, running.graph, tests, COUNT(tests));
        load_with_rule(&running, &rule);
        bool has_loop;
        const finding found = search_all(&running, feature, &rule, &has_loop);
        ag_rule_result *result = ag_check_rule(running.graph, 0, BUDGET);
        REQUIRE(result);
        const bool is_proved = result->verdict == AG_RULE_PROVED || result->verdict == AG_RULE_NEVER_APPLIES;
        assert_trial(&running, !is_proved || found != IS_BROKEN, "a rule that is broken is proved");
        const bool differs = found != IS_TOO_LARGE && !(found == HOLDS ? is_proved : result->verdict == AG_RULE_BROKEN);
        assert_trial(&running, !differs || has_loop || feature > SUB_GRAPH, "the verdict is %d, and the rule %s",
                     result->verdict, found == HOLDS ? "holds" : "is broken");
        inexact += differs;
        counts[found]++;
        ag_rule_result_destroy(result);
        trial_end(&running);
    }
    cr_log_info("%u hold, %u are broken and %u are too large. In %u the verdicts differ", counts[HOLDS],
                counts[IS_BROKEN], counts[IS_TOO_LARGE], inexact);
    cr_expect(counts[HOLDS] > 0, "no rule holds");
    cr_expect(counts[IS_BROKEN] > 0, "no rule is broken");
}
