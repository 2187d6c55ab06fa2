/* On every instruction set, a crowd gives the same bits as single updates on the portable path. */
#include "support/trial_assert.h"
#include "support/twins.h"

static twin_counts check_trial(const trial *running, ag_isa isa, unsigned frames) {
    twins all;
    twins_start(&all, running->graph, running->random, isa, MOST_TWINS);
    const char *in_play = twins_play(&all, frames), *at_end = twins_end(&all);
    assert_trial(running, !in_play && !at_end, "a crowd on %s differs in %s", ag_isa_name(isa),
                 in_play ? in_play : at_end);
    return all.counts;
}

/* Each instruction set gets input of its own. */
static void check_crowds(ag_isa isa) {
    if (!ag_isa_available(isa)) cr_skip_test("this machine has no %s", ag_isa_name(isa));
    twin_counts total = {0};
    for (unsigned seed = first_seed(), end = end_costly_seed(200); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        running.random.state += isa;
        const twin_counts counts = check_trial(&running, isa, 60);
        total.updates += counts.updates;
        total.fading += counts.fading;
        total.uneventful += counts.uneventful;
        trial_end(&running);
    }
    cr_assert_gt(total.fading, total.updates / 20, "too few members were mid-fade");
    cr_assert_gt(total.uneventful, total.updates / 2, "too few updates could stay on the vector path");
}

Test(crowd, equals_single_updates_on_portable) { check_crowds(AG_ISA_PORTABLE); }
Test(crowd, equals_single_updates_on_sse2) { check_crowds(AG_ISA_SSE2); }
Test(crowd, equals_single_updates_on_avx2) { check_crowds(AG_ISA_AVX2); }
Test(crowd, equals_single_updates_on_avx512) { check_crowds(AG_ISA_AVX512); }
Test(crowd, equals_single_updates_on_neon) { check_crowds(AG_ISA_NEON); }

Test(crowd, equals_single_updates_on_the_example_graphs) {
    static const char *const paths[] = {"graphs/hero.json", "graphs/platformer.json", "graphs/locomotion.json",
                                        "graphs/sprite-hero.json"};
    for (unsigned seed = first_seed(), end = end_costly_seed(32); seed < end; seed++) {
        trial running = {.seed = seed, .random = {seed}, .text = buffer_from_file(paths[seed % COUNT(paths)])};
        trial_load(&running, NULL);
        check_trial(&running, AG_ISA_BEST, 400);
        trial_end(&running);
    }
}
