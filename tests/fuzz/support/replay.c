/* The main function of a target in a build without libFuzzer. Each file that is named is tried whole, truncated at
 * each byte, and with each allocation failing in turn. */
#include "fuzz.h"

#include <string.h>

/* A file with more bytes or allocations than this has only every n-th one tried, so that the test stays quick. */
enum { MAX_TRIES = 2000 };

/* The input is copied into a block of exactly its size, so that ASan sees a read past the end. */
static bool try_bytes(ledger *memory, input_bytes input) {
    char *copy = malloc(input.size ? input.size : 1);
    REQUIRE(copy);
    memcpy(copy, input.bytes, input.size);
    const bool is_accepted = fuzz_with(memory, (input_bytes){copy, input.size});
    free(copy);
    return is_accepted;
}

static size_t truncate_at_each_byte(input_bytes whole) {
    size_t tries = 0;
    for (size_t size = 0; size < whole.size; size += whole.size / MAX_TRIES + 1, tries++)
        try_bytes(&(ledger){0}, (input_bytes){whole.bytes, size});
    return tries;
}

static size_t fail_each_allocation(input_bytes whole, size_t requests) {
    size_t tries = 0;
    for (size_t request = 1; request <= requests; request += requests / MAX_TRIES + 1, tries++) {
        try_bytes(&(ledger){.failing_request = request}, whole);
        try_bytes(&(ledger){.failing_request = request, .keeps_failing = true}, whole);
    }
    return tries;
}

int main(int count, char **paths) {
    size_t accepted = 0;
    for (int i = 1; i < count; i++) {
        buffer file = buffer_from_file(paths[i]);
        const input_bytes whole = {file.bytes, file.size};
        ledger memory = {0};
        printf("%s: ", paths[i]);
        fflush(stdout);
        const bool is_accepted = try_bytes(&memory, whole);
        const size_t truncations = truncate_at_each_byte(whole),
                     failures = fail_each_allocation(whole, memory.requests);
        printf("%s, %zu truncations, %zu allocations\n", is_accepted ? "accepted" : "refused", truncations, failures);
        accepted += is_accepted;
        buffer_free(&file);
    }
    return accepted ? 0 : 1;
}
