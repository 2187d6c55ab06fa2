/* Tries to prove that two graphs play alike.
 *
 * The proof is by induction over the instants. If both graphs are at nodes of the same name and in the same state, and
 * those nodes play the same and their scans decide the same, then that is so at the next instant too. So it is enough
 * to check each node that either graph can reach. One that fails the check is a suspect. A suspect proves no
 * difference, but tells the search where to look for one.
 *
 *   reach.c       which edges can be taken, and which nodes can be reached
 *   same_scans.c  whether the scans at a node decide the same for all values of the variables
 *   pair.h        whether the nodes play the same */
#ifndef AG_COMPARE_PROOF_H
#define AG_COMPARE_PROOF_H

#include "check/checker.h"
#include "compare/pair.h"
#include "search/merged.h"

typedef struct ag_likeness_proof {
    bool *is_reached[AG_VERSIONS], *is_suspect[AG_VERSIONS]; /* for each node */
    bool has_suspects;
    const char *unreachable_change; /* the path of a plain node that is not reached, and fails the check; or NULL */
    ag_array aims;                  /* of ag_aim: conditions under which a suspect's scans may decide differently */
} ag_likeness_proof;

/* The flags are put in `arena`, and the caller must free `aims`. It must also check `memory->failed`. */
ag_likeness_proof ag_prove_alike(const ag_pair *pair, uint64_t max_steps, ag_memory *memory, ag_arena *arena);

static inline bool ag_is_reached_in_either(const ag_pair *pair, const ag_likeness_proof *proof, unsigned version,
                                           ag_node node) {
    const ag_node other = pair->other_nodes[version][node];
    return proof->is_reached[version][node] || (other != AG_NONE && proof->is_reached[!version][other]);
}

/* The rest is shared by the proof's own files. */

typedef struct ag_prover {
    const ag_pair *pair;
    ag_memory *memory;
    ag_likeness_proof proof;
    ag_checker checkers[AG_VERSIONS];
    ag_merged merged;
    ag_array scans[AG_VERSIONS]; /* working room of same_scans.c */
    uint64_t max_steps;          /* of the merged solver */
} ag_prover;

/* reach.c */
/* Runs the analyses that set each edge's `may_be_taken`. They report to `reporter`. */
void ag_find_takeable_edges(ag_checker *checker, uint64_t max_steps);
void ag_mark_reached_nodes(const ag_checker *checker, bool *is_reached);

/* same_scans.c. If they may not, it adds an aim. */
bool ag_scans_decide_alike(ag_prover *prover, const ag_node nodes[AG_VERSIONS]);

#endif
