/* On every instruction set, a batch gives the same bits as single updates on the portable path. */
#include "support/batch_check.h"
#include "support/trial_assert.h"

static void check_batches(ag_isa isa) {
    if (!ag_isa_available(isa)) cr_skip_test("this machine has no %s", ag_isa_name(isa));
    batch_counts counts = {0};
    for (unsigned seed = first_seed(), end = end_costly_seed(250); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        const char *difference = batch_difference(&running, isa, 40, &counts);
        assert_trial(&running, !difference, "a batch on %s differs in %s", ag_isa_name(isa), difference);
        trial_end(&running);
    }
    cr_assert_gt(counts.fading, counts.updates / 20, "too few instances were mid-fade");
    cr_assert_gt(counts.in_other_node, counts.updates / 4, "too few instances were in different nodes");
}

Test(batch, equals_single_updates_on_portable) { check_batches(AG_ISA_PORTABLE); }
Test(batch, equals_single_updates_on_sse2) { check_batches(AG_ISA_SSE2); }
Test(batch, equals_single_updates_on_avx2) { check_batches(AG_ISA_AVX2); }
Test(batch, equals_single_updates_on_avx512) { check_batches(AG_ISA_AVX512); }
Test(batch, equals_single_updates_on_neon) { check_batches(AG_ISA_NEON); }
