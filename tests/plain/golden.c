/* One hash of a long run of many graphs and models, which every CPU, instruction set, compiler and level of
 * optimisation must give. A deliberate change to the arithmetic, to a message or to the run changes it everywhere
 * alike: then put the new one here. With the name of an instruction set as its argument, it runs that alone. */
#include "support/golden.h"
#include "support/compare.h"

#include <inttypes.h>
#include <string.h>

#define GOLDEN UINT64_C(0xE474D58D5FE30890)

enum { ISAS = AG_ISA_SIMD128 + 1 };

typedef struct isa_digest {
    ag_isa isa;
    uint64_t digest;
} isa_digest;

static void digest_graph(isa_digest *all, size_t count, unsigned index) {
    buffer text = golden_text(index);
    uint64_t loading = 0;
    ag_graph *graph = golden_load(&loading, &text, index);
    for (isa_digest *it = all; it < all + count; it++)
        it->digest = digest_number(digest_number(it->digest, loading), golden_run(graph, index, it->isa));
    ag_graph_destroy(graph);
    buffer_free(&text);
}

int main(int argc, char **argv) {
    REQUIRE(!ag_isa_name((ag_isa)ISAS));
    isa_digest all[ISAS];
    size_t count = 0, golden = 0;
    for (ag_isa isa = AG_ISA_PORTABLE; ag_isa_name(isa); isa++) {
        if (argc > 1 && strcmp(argv[1], ag_isa_name(isa)) != 0) continue;
        if (ag_isa_available(isa))
            all[count++] = (isa_digest){isa, 0};
        else
            printf("%s: not on this machine\n", ag_isa_name(isa));
    }
    for (unsigned index = 0; count && index < GOLDEN_GRAPHS; index++) digest_graph(all, count, index);
    for (isa_digest *it = all; it < all + count; it++) {
        for (unsigned index = 0; index < GOLDEN_MODELS; index++)
            it->digest = digest_number(it->digest, golden_poses(index, it->isa));
        printf("%s: 0x%016" PRIX64 ", %s\n", ag_isa_name(it->isa), it->digest,
               it->digest == GOLDEN ? "golden" : "WRONG");
        golden += it->digest == GOLDEN;
    }
    return count && golden == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
