/* An allocator that counts, checks the size of each release, and fails when told to. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <animgraph/animgraph.h>

/* The counts of one allocator, and its settings for failing. Start with {0}. */
typedef struct ledger {
    size_t requests, refusals;
    size_t live_blocks, live_bytes;
    size_t peak_bytes, total_bytes;
    size_t most_bytes;      /* the limit on live_bytes, or 0 for none */
    size_t failing_request; /* the request to refuse, counted from 1, or 0 for none */
    bool keeps_failing;     /* whether all later requests are refused too */
} ledger;

ag_allocator ledger_allocator(ledger *counts);

static inline bool ledger_has_failed(const ledger *counts) {
    return counts->failing_request && counts->requests >= counts->failing_request;
}

#endif
