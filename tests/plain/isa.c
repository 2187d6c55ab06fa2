/* Every instruction set of this machine gives the portable path's bits. It needs no Criterion, so it cross-builds. */
#include "support/batch_check.h"
#include "support/twins.h"

enum { SEEDS = 60, FRAMES = 20 };

static const char *crowd_difference(const trial *running, ag_isa isa) {
    twins all;
    twins_start(&all, running->graph, running->random, isa, MOST_TWINS);
    const char *in_play = twins_play(&all, FRAMES), *at_end = twins_end(&all);
    return in_play ? in_play : at_end;
}

static bool matches_portable(ag_isa isa) {
    batch_counts counts = {0};
    for (unsigned seed = first_seed(), end = end_seed(SEEDS); seed < end; seed++) {
        trial running = trial_start(seed, WITH_EVERYTHING);
        const char *difference = batch_difference(&running, isa, FRAMES, &counts);
        if (!difference && seed % 2) difference = crowd_difference(&running, isa);
        if (difference) {
            trial_print(&running);
            fprintf(stderr, "%s differs from portable in %s\n", ag_isa_name(isa), difference);
        }
        trial_end(&running);
        if (difference) return false;
    }
    printf("%s: the same bits in %zu updates, %zu of them mid-fade\n", ag_isa_name(isa), counts.updates, counts.fading);
    REQUIRE(counts.fading > 0);
    REQUIRE(counts.in_other_node > 0);
    return true;
}

int main(void) {
    REQUIRE(ag_isa_available(AG_ISA_PORTABLE));
#if defined(AG_X86)
    REQUIRE(ag_isa_available(AG_ISA_SSE2));
#elif defined(AG_NEON)
    REQUIRE(ag_isa_available(AG_ISA_NEON));
#endif
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++) {
        if (!ag_isa_available(isa))
            printf("%s: not on this machine\n", ag_isa_name(isa));
        else if (!matches_portable(isa))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
