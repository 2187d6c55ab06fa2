/* A random graph with extreme numbers in it. */
#include "drive.h"
#include "support/random_graph.h"

#include <string.h>

/* The next value from `at` on that is a number, or the text's end. */
static size_t find_number(const buffer *text, size_t at) {
    while (at < text->size && !(at && strchr(":[, ", text->bytes[at - 1]) && strchr("-0123456789", text->bytes[at])))
        at++;
    return at;
}

static void replace_number(buffer *text, input_bytes *choices) {
    static const char *const numbers[] = {"0",     "1",     "-1",     "1e-45",     "1e-38",   "1e-20",
                                          "1e-7",  "1e-6",  "1e-5",   "1e-4",      "1e6",     "1e20",
                                          "3e38",  "-3e38", "-1e-38", "1e-300",    "65536",   "0.5",
                                          "-1e20", "1e10",  "2e6",    "0.9999999", "1048576", "2147483647"};
    const size_t start = find_number(text, take_below(choices, 65536) % text->size);
    if (start == text->size) return;
    buffer changed = {0};
    buffer_append(&changed, text->bytes, start);
    buffer_printf(&changed, "%s%s", TAKE_ONE_OF(choices, numbers),
                  text->bytes + start + strspn(text->bytes + start, "-+.e0123456789"));
    buffer_free(text);
    *text = changed;
}

buffer extreme_graph(input_bytes *choices) {
    dice random = {take_below(choices, 65536)};
    const unsigned left_out = take_below(choices, 65536);
    buffer text = random_graph(&random, WITH_EVERYTHING & ~left_out);
    for (unsigned count = take_below(choices, 8); count; count--) replace_number(&text, choices);
    return text;
}
