/* Splitting, comparing and reading spans. */
#include "spans.h"

#include <float.h>
#include <math.h>
#include <string.h>

text_span span_of(const char *text) { return (text_span){text, text + strlen(text)}; }

bool take_line(text_span *rest, text_span *line) {
    if (rest->start == rest->end) return false;
    *line = (text_span){rest->start, rest->start};
    while (line->end < rest->end && *line->end != '\n' && *line->end != '\r') line->end++;
    rest->start = line->end;
    if (rest->start < rest->end && *rest->start == '\r') rest->start++;
    if (rest->start < rest->end && *rest->start == '\n') rest->start++;
    return true;
}

bool take_until(text_span *rest, char separator, text_span *before) {
    const char *found = memchr(rest->start, separator, span_size(*rest));
    *before = trimmed((text_span){rest->start, found ? found : rest->end});
    *rest = trimmed((text_span){found ? found + 1 : rest->end, rest->end});
    return found != NULL;
}

/* The bytes of the space at one end of the span, or 0 if there is none. A no-break space has two. */
static size_t space_size(text_span span, bool at_end) {
    if (!span_size(span)) return 0;
    const char edge = *(at_end ? span.end - 1 : span.start);
    if (edge == ' ' || edge == '\t') return 1;
    return span_size(span) >= 2 && !memcmp(at_end ? span.end - 2 : span.start, "\xC2\xA0", 2) ? 2 : 0;
}

text_span trimmed(text_span span) {
    for (size_t size; (size = space_size(span, true));) span.end -= size;
    for (size_t size; (size = space_size(span, false));) span.start += size;
    return span;
}

bool span_is(text_span span, const char *word) {
    return span_size(span) == strlen(word) && !memcmp(span.start, word, span_size(span));
}

static bool same_in_any_case(text_span a, text_span b) {
    while (span_size(a) && span_size(b) && ag_lower_case(*a.start) == ag_lower_case(*b.start)) a.start++, b.start++;
    return !span_size(a) && !span_size(b);
}

bool span_is_any_case(text_span span, const char *word) { return same_in_any_case(span, span_of(word)); }

bool span_is_listed(text_span span, const char *list) {
    for (text_span rest = span_of(list), word; span_size(rest);) {
        take_until(&rest, '|', &word);
        if (same_in_any_case(span, word)) return true;
    }
    return false;
}

bool span_to_number(text_span span, double *number) {
    return span_size(span) && ag_read_number(span.start, span_size(span), number) == span_size(span) &&
           fabs(*number) <= FLT_MAX;
}

bool span_to_int(text_span span, int32_t *number) {
    double value;
    const bool may_be_thousands = span_size(span) > 4 && span.end[-4] == '.'; /* as in "1.000" */
    if (may_be_thousands || !span_to_number(span, &value)) return false;
    if (value != floor(value) || fabs(value) > INT32_MAX) return false;
    *number = (int32_t)value;
    return true;
}
