/* An allocator that counts, checks the size of each release, and fails when told to. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <animgraph/animgraph.h>

typedef struct ledger {
    size_t requests, refusals;
    size_t live_blocks, live_bytes;
    size_t peak_bytes, total_bytes;
    size_t most_bytes;      /* that may be live; 0 for any number */
    size_t failing_request; /* from 1; 0 for none */
    bool keeps_failing;     /* so do all after it */
} ledger;

ag_allocator ledger_allocator(ledger *counts);

static inline bool ledger_has_failed(const ledger *counts) {
    return counts->failing_request && counts->requests >= counts->failing_request;
}

#endif
