/* Repeats the golden run under each of a host's settings. */
#include "support/host.h"

#include "support/compare.h"
#include "support/golden.h"
#include "support/trial.h"

enum { SKIPPED = 77 };

/* Each graph runs on the next instruction set in turn. */
static uint64_t run(const buffer *texts, unsigned count) {
    uint64_t digest = 0;
    ag_isa isa = AG_ISA_BEST;
    for (unsigned i = 0; i < count; i++) {
        do isa = ag_isa_name(isa) ? isa + 1 : AG_ISA_PORTABLE;
        while (!ag_isa_available(isa));
        ag_graph *graph = golden_load(&digest, &texts[i], i);
        digest = digest_number(digest, golden_run(graph, i, isa));
        if (i < GOLDEN_MODELS) digest = digest_number(digest, golden_poses(i, isa));
        ag_graph_destroy(graph);
    }
    return digest;
}

int try_host_settings(const host_setting *settings, unsigned count, bool (*set)(const host_setting *),
                      void (*reset)(const host_setting *)) {
    const unsigned wanted = end_seed(GOLDEN_GRAPHS / 10) - first_seed();
    const unsigned graphs = wanted < GOLDEN_GRAPHS ? wanted : GOLDEN_GRAPHS;
    buffer texts[GOLDEN_GRAPHS];
    for (unsigned i = 0; i < graphs; i++) texts[i] = golden_text(i);
    const uint64_t expected = run(texts, graphs);
    unsigned tried = 0, same = 0;
    for (const host_setting *it = settings; it < settings + count; it++) {
        const bool available = set(it), is_same = available && run(texts, graphs) == expected;
        if (available) reset(it);
        printf("%s: %s\n", it->name, is_same ? "the same bits" : available ? "OTHER BITS" : "not on this machine");
        fflush(stdout); /* the next may trap */
        tried += available;
        same += is_same;
    }
    for (unsigned i = 0; i < graphs; i++) buffer_free(&texts[i]);
    return !tried ? SKIPPED : same == tried ? EXIT_SUCCESS : EXIT_FAILURE;
}
