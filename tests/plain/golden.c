/* One hash of a long run of many graphs, which every CPU, instruction set, compiler and level of optimisation must
 * give. A deliberate change to the arithmetic, to a message or to the run changes it everywhere alike: then put the new
 * one here. */
#include "support/golden.h"
#include "support/compare.h"

#include <inttypes.h>

#define GOLDEN UINT64_C(0x81D5A3A5EB2ADA2F)

enum { ISAS = AG_ISA_NEON + 1 };

/* Each instruction set has a digest of its own, so that a failure names it. */
static void digest_graph(uint64_t digests[ISAS], unsigned index) {
    buffer text = golden_text(index);
    uint64_t loading = 0;
    ag_graph *graph = golden_load(&loading, &text, index);
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++)
        if (ag_isa_available(isa))
            digests[isa] = digest_number(digest_number(digests[isa], loading), golden_run(graph, index, isa));
    ag_graph_destroy(graph);
    buffer_free(&text);
}

int main(void) {
    REQUIRE(!ag_isa_name((ag_isa)ISAS) && ag_isa_available(AG_ISA_PORTABLE));
    uint64_t digests[ISAS] = {0};
    for (unsigned index = 0; index < GOLDEN_GRAPHS; index++) digest_graph(digests, index);
    bool same = true;
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++) {
        if (!ag_isa_available(isa)) continue;
        printf("%s: 0x%016" PRIX64 ", %s\n", ag_isa_name(isa), digests[isa],
               digests[isa] == GOLDEN ? "golden" : "WRONG");
        same &= digests[isa] == GOLDEN;
    }
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
