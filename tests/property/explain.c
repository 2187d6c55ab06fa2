/* If ag_explain gives no reason against a candidate, an update of 0 seconds takes that transition first. */
#include "support/random_play.h"
#include "support/trial_assert.h"

static const ag_step *first_step(const ag_output *output, ag_layer layer) {
    size_t count = 0;
    for (const ag_step *step = ag_trace(output, 0, &count); count--; step++)
        if (step->layer == layer) return step;
    return NULL;
}

typedef struct explain_counts {
    size_t taken, stayed;
    uint32_t reasons;
} explain_counts;

static void check_layer(const trial *running, const ag_explanation *explanation, const ag_step *step,
                        explain_counts *counts) {
    const char *text = ag_explanation_text(explanation);
    size_t count = 0, chosen = 0;
    for (const ag_candidate *it = ag_explanation_candidates(explanation, &count); count--; it++) {
        counts->reasons |= it->reasons;
        assert_trial(running, it->why, "a candidate without words:\n%s", text);
        assert_trial(running, *it->why, "a candidate without words:\n%s", text);
        if (it->reasons) continue;
        chosen++;
        assert_trial(running, step, "not taken:\n%s", text);
        assert_trial(running, step->transition == it->transition, "not taken:\n%s", text);
        assert_trial(running, step->to == it->to, "not taken:\n%s", text);
    }
    assert_trial(running, chosen == (step != NULL), "%zu were said to hold:\n%s", chosen, text);
    ++*(step ? &counts->taken : &counts->stayed);
}

static void check_instance(const trial *running, const ag_instance *instance, ag_output *output,
                           explain_counts *counts) {
    ag_instance *probe = trial_instance(running);
    REQUIRE(ag_instance_copy(probe, instance) == AG_OK);
    REQUIRE(ag_update(probe, 0, output) == AG_OK);
    for (ag_layer layer = 0; layer < ag_layer_count(running->graph); layer++) {
        ag_explanation *explanation = ag_explain(instance, layer);
        REQUIRE(explanation);
        check_layer(running, explanation, first_step(output, layer), counts);
        ag_explanation_destroy(explanation);
    }
    ag_instance_destroy(probe);
}

Test(explain, agrees_with_the_next_update) {
    explain_counts counts = {0};
    for (unsigned seed = first_seed(), end = end_seed(500); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        ag_instance *instance = trial_instance(&running);
        ag_output *output = trial_output(&running, 1, (ag_output_options){.max_trace = 256});
        for (unsigned frame = 0; frame < 40; frame++) {
            set_random_variables(&running.random, instance);
            check_instance(&running, instance, output, &counts);
            give_random_input(&running.random, instance);
            REQUIRE(ag_update(instance, random_dt(&running.random), output) == AG_OK);
        }
        ag_output_destroy(output);
        ag_instance_destroy(instance);
        trial_end(&running);
    }
    cr_assert_gt(counts.taken, 1000);
    cr_assert_gt(counts.stayed, 1000);
    cr_assert_eq(counts.reasons, 2 * AG_REASON_AFTER - 1, "some reason never came up: %u", (unsigned)counts.reasons);
}
