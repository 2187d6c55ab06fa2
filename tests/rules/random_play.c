/* Checks random rules of random graphs. Random play must never break one that is proved, and a counterexample must. */
#include "support/random_play.h"
#include "rules/judge.h"

#include <math.h>

enum { RULES_PER_GRAPH = 3, GAMES = 4, UPDATES = 500, MOST_STEPS = 4096, BUDGET = 2 };

static const rule_test tests[] = {{"b0", "b0", NULL, 1, 1},
                                  {"!b1", "b1", NULL, 0, 0},
                                  {"b1", "b1", NULL, 1, 1},
                                  {"f0 >= 0.5", "f0", NULL, 0.5, INFINITY},
                                  {"f2 <= 0", "f2", NULL, -INFINITY, 0},
                                  {"pace >= 1", "pace", NULL, 1, INFINITY},
                                  {"i0 == 1", "i0", NULL, 1, 1},
                                  {"t0", "t0", NULL, 1, 1},
                                  {"t1", "t1", NULL, 1, 1},
                                  {"t2", "t2", NULL, 1, 1},
                                  {"in(base, n1)", NULL, "n1", 1, 1},
                                  {"!in(base, n0)", NULL, "n0", 0, 0}};

typedef struct game {
    trial *trial;
    const test_rule *rule;
    ag_instance *instance, *before;
    ag_output *output;
} game;

static void give_input(game *played) {
    static const float fades[] = {0, 0.25F, 1};
    dice *random = &played->trial->random;
    const ag_graph *graph = played->trial->graph;
    const uint32_t variants = ag_variant_count(graph), variant = roll_below(random, variants + 1);
    if (roll_percent(random, 60)) set_random_variables(random, played->instance);
    if (roll_percent(random, 5)) ag_set_variant(played->instance, variant < variants ? variant : AG_NO_VARIANT, 0.25F);
    if (played->rule->played == AG_NONE || !roll_percent(random, 10)) return;
    ag_play_options options = {.fade = ROLL_ONE_OF(random, fades)};
    options.restart = roll_percent(random, 30);
    if (ag_play_clip(played->instance, played->rule->played, roll_below(random, ag_clip_count(graph)), &options))
        ag_play(played->instance, played->rule->played, &options);
}

static void update(game *played, float dt) {
    ag_instance_copy(played->before, played->instance);
    REQUIRE(ag_update(played->instance, dt, played->output) == AG_OK);
}

/* Sets what the rule names at random, and nothing else. A trigger of those is fired anew, or cleared. */
static void try_premise(game *played) {
    dice *random = &played->trial->random;
    ag_instance *copy = played->before;
    ag_instance_copy(copy, played->instance);
    for (unsigned i = 0; i < played->rule->test_count; i++) {
        const rule_test *test = played->rule->tests[i];
        const ag_variable id = test->variable ? ag_find_variable(played->trial->graph, test->variable) : AG_NONE;
        const double value = roll_between(random, fmax(test->least, -2), fmin(test->most, 2));
        if (id != AG_NONE && ag_fire(copy, id) && ag_set_bool(copy, id, value > 0) &&
            ag_set_int(copy, id, (int32_t)value))
            REQUIRE(ag_set_float(copy, id, (float)value) == AG_OK);
    }
    if (!meets_premise(played->rule, copy)) return;
    const float dt = roll_percent(random, 50) ? played->rule->within : 0.05F;
    assert_trial(played->trial, !is_late(played->rule, copy, dt, played->output), "a proved 'reaches' is late");
}

static void play_against_proof(game *played) {
    dice *random = &played->trial->random;
    for (unsigned i = 0; i < GAMES * UPDATES; i++) {
        if (i % UPDATES == 0) {
            ag_instance_reset(played->instance);
            ag_set_seed(played->instance, (uint32_t)roll(random));
        }
        give_input(played);
        update(played, random_dt(random));
        if (ag_overflow(played->output, 0) & AG_OVERFLOW_TRANSITIONS)
            ag_instance_reset(played->instance);
        else if (played->rule->kind == AG_RULE_REACHES)
            try_premise(played);
        else
            assert_trial(played->trial, !breaks_never(played->rule, played->before, played->instance, played->output),
                         "a proved 'never' is broken in update %u", i);
    }
}

/* Returns whether the inputs break a `never` in their last update, or a `reaches` by their end. */
static bool replay(game *played, const ag_input_list *list) {
    const test_rule *rule = played->rule;
    double waited = -1;
    ag_set_seed(played->instance, list->seed);
    for (const ag_input *input = list->inputs; input < list->inputs + list->count; input++) {
        assert_trial(played->trial, !input->force, "a request is forced");
        if (input->kind != AG_INPUT_UPDATE) {
            REQUIRE(ag_apply_input(played->instance, input, NULL) == AG_OK);
            waited = -1;
        }
        for (uint32_t i = 0; input->kind == AG_INPUT_UPDATE && i < input->count; i++) {
            if (waited < 0 && meets_premise(rule, played->instance)) waited = 0;
            update(played, (float)input->value);
            const double arrival = time_of_arrival(rule, played->trial->graph, played->output);
            if (waited >= 0)
                waited = arrival >= 0 && waited + arrival <= (double)rule->within ? -1 : waited + input->value;
        }
    }
    if (rule->kind == AG_RULE_REACHES) return waited >= (double)rule->within - 1e-5;
    return breaks_never(rule, played->before, played->instance, played->output);
}

static void check_counterexample(game *played, const ag_rule_result *result) {
    const bool is_broken = replay(played, &result->inputs);
    assert_trial(played->trial, ag_current_node(played->instance, played->rule->layer) == result->last_node,
                 "the inputs end elsewhere");
    if (played->rule->kind != AG_RULE_REACHABLE) {
        assert_trial(played->trial, is_broken, "the counterexample breaks nothing");
        return;
    }
    for (unsigned i = 0; i < UPDATES; i++) {
        give_input(played);
        update(played, random_dt(&played->trial->random));
        assert_trial(played->trial,
                     !is_at_target(played->rule, played->instance) &&
                         time_of_arrival(played->rule, played->trial->graph, played->output) < 0,
                     "a character that was stuck gets there");
    }
}

static ag_verdict check_random_rule(trial *running, const test_rule *rule) {
    load_with_rule(running, rule);
    ag_rule_result *result = ag_check_rule(running->graph, 0, BUDGET);
    REQUIRE(result);
    game played = {running, rule, trial_instance(running), trial_instance(running),
                   trial_output(running, 1, (ag_output_options){.max_trace = MOST_STEPS})};
    const ag_verdict verdict = result->verdict;
    if (verdict == AG_RULE_BROKEN) check_counterexample(&played, result);
    if (verdict <= AG_RULE_NEVER_APPLIES && rule->kind != AG_RULE_REACHABLE) play_against_proof(&played);
    ag_instance_destroy(played.instance);
    ag_instance_destroy(played.before);
    ag_output_destroy(played.output);
    ag_rule_result_destroy(result);
    return verdict;
}

Test(random_play, agrees_with_every_verdict) {
    unsigned counts[AG_RULE_REACHES + 1][AG_RULE_IN_DOUBT + 1] = {{0}};
    for (unsigned seed = first_seed(); seed < end_costly_seed(60); seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING & ~WITH_WIDE_TREES);
        for (unsigned i = 0; i < RULES_PER_GRAPH; i++) {
            const test_rule rule = random_rule(&running.random, running.graph, tests, COUNT(tests));
            counts[rule.kind][check_random_rule(&running, &rule)]++;
        }
        trial_end(&running);
    }
    for (unsigned kind = 0; kind < COUNT(counts); kind++) {
        const unsigned *count = counts[kind];
        cr_log_info("kind %u: %u proved, %u never apply, %u broken, %u over budget, %u in doubt", kind, count[0],
                    count[1], count[2], count[3], count[4]);
        cr_expect(count[AG_RULE_PROVED] + count[AG_RULE_NEVER_APPLIES] > 0, "no rule of kind %u is proved", kind);
        cr_expect(count[AG_RULE_BROKEN] > 0, "no rule of kind %u is broken", kind);
    }
}
