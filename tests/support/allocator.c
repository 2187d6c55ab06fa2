/* The counting allocator. It keeps the size of each block in a header before it. */
#include "support/allocator.h"

#include "support/require.h"

#include <string.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static bool refuses(const ledger *counts, size_t size) {
    if (counts->most_bytes && counts->live_bytes + size > counts->most_bytes) return true;
    return counts->keeps_failing ? ledger_has_failed(counts) : counts->requests == counts->failing_request;
}

static void *allocate(size_t size, void *user) {
    ledger *counts = user;
    counts->requests++;
    if (refuses(counts, size)) {
        counts->refusals++;
        return NULL;
    }
    block_header *header = malloc(sizeof *header + size);
    REQUIRE(header);
    header->size = size;
    counts->live_blocks++;
    counts->live_bytes += size;
    counts->total_bytes += size;
    if (counts->live_bytes > counts->peak_bytes) counts->peak_bytes = counts->live_bytes;
    /* Fresh memory is often zero, which would hide a field that nobody sets. */
    return memset(header + 1, 0xA5, size);
}

static void release(void *memory, size_t size, void *user) {
    ledger *counts = user;
    REQUIRE(memory);
    block_header *header = (block_header *)memory - 1;
    REQUIRE(header->size == size);
    counts->live_blocks--;
    counts->live_bytes -= size;
    free(header);
}

ag_allocator ledger_allocator(ledger *counts) { return (ag_allocator){allocate, release, counts}; }
