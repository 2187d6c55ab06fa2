/* The main of a target without libFuzzer. Each file that is named is tried whole, cut short at each byte, and with
 * each allocation failing in turn. */
#include "fuzz.h"

#include <string.h>

/* Past this many, a seed's cuts and failures are spread out, so that a large one cannot slow the tests. */
enum { MOST_TRIES = 2000 };

/* In a block of its own size, so that ASan sees a read past the end. */
static bool try_bytes(ledger *memory, input_bytes input) {
    char *copy = malloc(input.size ? input.size : 1);
    REQUIRE(copy);
    memcpy(copy, input.bytes, input.size);
    const bool is_taken = fuzz_with(memory, (input_bytes){copy, input.size});
    free(copy);
    return is_taken;
}

static size_t cut_at_each_byte(input_bytes whole) {
    size_t tries = 0;
    for (size_t size = 0; size < whole.size; size += whole.size / MOST_TRIES + 1, tries++)
        try_bytes(&(ledger){0}, (input_bytes){whole.bytes, size});
    return tries;
}

static size_t fail_each_allocation(input_bytes whole, size_t requests) {
    size_t tries = 0;
    for (size_t request = 1; request <= requests; request += requests / MOST_TRIES + 1, tries++) {
        try_bytes(&(ledger){.failing_request = request}, whole);
        try_bytes(&(ledger){.failing_request = request, .keeps_failing = true}, whole);
    }
    return tries;
}

int main(int count, char **paths) {
    size_t taken = 0;
    for (int i = 1; i < count; i++) {
        buffer file = buffer_from_file(paths[i]);
        const input_bytes whole = {file.bytes, file.size};
        ledger memory = {0};
        printf("%s: ", paths[i]);
        fflush(stdout);
        const bool is_taken = try_bytes(&memory, whole);
        const size_t cuts = cut_at_each_byte(whole), failures = fail_each_allocation(whole, memory.requests);
        printf("%s, %zu cuts, %zu allocations\n", is_taken ? "taken" : "refused", cuts, failures);
        taken += is_taken;
        buffer_free(&file);
    }
    return taken ? 0 : 1;
}
