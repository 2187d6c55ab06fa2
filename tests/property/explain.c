/* The candidate that an explanation finds nothing against is the one that an update of no time takes first. */
#include "support/random_play.h"
#include "support/trial_assert.h"

static const ag_step *first_step(const ag_output *output, ag_layer layer) {
    size_t count = 0;
    for (const ag_step *step = ag_trace(output, 0, &count); count--; step++)
        if (step->layer == layer) return step;
    return NULL;
}

typedef struct explain_tally {
    size_t taken, stayed;
    uint32_t reasons;
} explain_tally;

static void check_layer(const trial *running, const ag_explanation *explanation, const ag_step *step,
                        explain_tally *tally) {
    const char *text = ag_explanation_text(explanation);
    size_t count = 0, chosen = 0;
    for (const ag_candidate *it = ag_explanation_candidates(explanation, &count); count--; it++) {
        tally->reasons |= it->reasons;
        assert_trial(running, it->why, "a candidate without words:\n%s", text);
        assert_trial(running, *it->why, "a candidate without words:\n%s", text);
        if (it->reasons) continue;
        chosen++;
        assert_trial(running, step, "not taken:\n%s", text);
        assert_trial(running, step->transition == it->transition, "not taken:\n%s", text);
        assert_trial(running, step->to == it->to, "not taken:\n%s", text);
    }
    assert_trial(running, chosen == (step != NULL), "%zu were said to hold:\n%s", chosen, text);
    ++*(step ? &tally->taken : &tally->stayed);
}

static void check_instance(const trial *running, const ag_instance *instance, ag_output *output, explain_tally *tally) {
    ag_instance *probe = trial_instance(running);
    REQUIRE(ag_instance_copy(probe, instance) == AG_OK);
    REQUIRE(ag_update(probe, 0, output) == AG_OK);
    for (ag_layer layer = 0; layer < ag_layer_count(running->graph); layer++) {
        ag_explanation *explanation = ag_explain(instance, layer);
        REQUIRE(explanation);
        check_layer(running, explanation, first_step(output, layer), tally);
        ag_explanation_destroy(explanation);
    }
    ag_instance_destroy(probe);
}

Test(explain, agrees_with_the_next_update) {
    explain_tally tally = {0};
    for (unsigned seed = first_seed(), end = end_seed(500); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        ag_instance *instance = trial_instance(&running);
        ag_output *output = trial_output(&running, 1, (ag_output_options){.max_trace = 256});
        for (unsigned frame = 0; frame < 40; frame++) {
            set_random_variables(&running.random, instance);
            check_instance(&running, instance, output, &tally);
            give_random_input(&running.random, instance);
            REQUIRE(ag_update(instance, random_dt(&running.random), output) == AG_OK);
        }
        ag_output_destroy(output);
        ag_instance_destroy(instance);
        trial_end(&running);
    }
    cr_assert_gt(tally.taken, 1000);
    cr_assert_gt(tally.stayed, 1000);
    cr_assert_eq(tally.reasons, 2 * AG_REASON_EARLIER - 1, "some reason never came up: %u", (unsigned)tally.reasons);
}
