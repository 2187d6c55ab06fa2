/* libFuzzer's entry point, and the helpers that all targets share. */
#include "fuzz.h"

#include "base/utf8.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A few bytes can ask for half a million frames. Filling those would take most of a fuzzer's time. */
enum { MAX_BYTES = 8 << 20 };

static ledger *current;

ag_allocator fuzz_allocator(void) { return ledger_allocator(current); }

bool fuzz_out_of_memory(void) { return current->refusals > 0; }

bool fuzz_with(ledger *memory, input_bytes input) {
    current = memory;
    memory->most_bytes = MAX_BYTES;
    const bool is_accepted = fuzz(input);
    REQUIRE(memory->live_blocks == 0);
    current = NULL;
    return is_accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_with(&(ledger){0}, (input_bytes){(const char *)data, size});
    return 0;
}

input_bytes take_part(input_bytes *input) {
    static const char line[] = "\n%%\n";
    const input_bytes whole = *input;
    for (size_t at = 0; at + strlen(line) <= whole.size; at++) {
        if (whole.bytes[at] != '\n' || memcmp(whole.bytes + at, line, strlen(line)) != 0) continue;
        *input = (input_bytes){whole.bytes + at + strlen(line), whole.size - at - strlen(line)};
        return (input_bytes){whole.bytes, at};
    }
    input->size = 0;
    return whole;
}

static unsigned take_byte(input_bytes *input) {
    if (!input->size) return 0;
    input->size--;
    return (unsigned char)*input->bytes++;
}

unsigned take_below(input_bytes *input, size_t bound) {
    const unsigned low = take_byte(input);
    return (unsigned)((bound > 256 ? low | take_byte(input) << 8 : low) % bound);
}

float take_float(input_bytes *input) {
    static const float extremes[] = {-0.0F, 1e-45F, FLT_MIN, 1e-6F,    1e-5F,    1e6F,      3.2e7F, 1e20F,
                                     -1e6F, -1e20F, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN,    1.0F / 60};
    const unsigned kind = take_byte(input);
    if (kind < 128) return (float)kind / 64;
    if (kind < 192) return (float)(kind - 127) / -16;
    if (kind < 240) return extremes[kind % COUNT(extremes)];
    uint32_t bits = take_below(input, 65536);
    bits |= (uint32_t)take_below(input, 65536) << 16;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static void check_diagnostic(const ag_diagnostic *it) {
    REQUIRE(*it->code);
    REQUIRE(ag_utf8_is_valid(it->message, strlen(it->message)));
    REQUIRE(!it->line == !it->column);
    REQUIRE(it->excerpt_offset <= strlen(it->excerpt));
    if (it->related) check_diagnostic(it->related);
}

bool check_report(const ag_report *report) {
    size_t count;
    bool has_error = false;
    const ag_diagnostic *all = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++) {
        check_diagnostic(&all[i]);
        REQUIRE(!i || !all[i].line || all[i].line >= all[i - 1].line);
        REQUIRE(fuzz_out_of_memory() || strcmp(all[i].code, "out-of-memory") != 0);
        has_error |= all[i].severity == AG_SEVERITY_ERROR;
    }
    REQUIRE(!count == !*ag_report_text(report));
    REQUIRE(!strpbrk(ag_report_text(report), "\r\x1B"));
    return has_error;
}

// NOLINTNEXTLINE(readability-non-const-parameter): ag_file_system gives the types
bool open_no_file(const char *path, const void **bytes, size_t *size, void *user) {
    (void)path, (void)bytes, (void)size, (void)user;
    return false;
}

ag_graph *load_checked(input_bytes text, ag_load_options options, ag_report **report) {
    ag_report *own;
    options.allocator = fuzz_allocator();
    if (!options.files.open) options.files.open = open_no_file;
    ag_graph *graph = ag_graph_load_memory(text.bytes, text.size, &options, &own);
    REQUIRE(check_report(own) == !graph);
    if (report)
        *report = own;
    else
        ag_report_destroy(own);
    return graph;
}
