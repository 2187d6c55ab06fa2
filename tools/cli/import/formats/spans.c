/* Splitting, comparing and reading spans. */
#include "spans.h"

#include <float.h>
#include <math.h>
#include <string.h>

span span_of(const char *text) { return (span){text, text + strlen(text)}; }

bool take_line(span *rest, span *line) {
    if (rest->start == rest->end) return false;
    *line = (span){rest->start, rest->start};
    while (line->end < rest->end && *line->end != '\n' && *line->end != '\r') line->end++;
    rest->start = line->end;
    if (rest->start < rest->end && *rest->start == '\r') rest->start++;
    if (rest->start < rest->end && *rest->start == '\n') rest->start++;
    return true;
}

bool take_until(span *rest, char separator, span *before) {
    const char *found = memchr(rest->start, separator, span_size(*rest));
    *before = trimmed((span){rest->start, found ? found : rest->end});
    *rest = trimmed((span){found ? found + 1 : rest->end, rest->end});
    return found != NULL;
}

/* The bytes of the space at one end of the span, or 0 if there is none. A no-break space has two. */
static size_t space_size(span it, bool at_end) {
    if (!span_size(it)) return 0;
    const char edge = *(at_end ? it.end - 1 : it.start);
    if (edge == ' ' || edge == '\t') return 1;
    return span_size(it) >= 2 && !memcmp(at_end ? it.end - 2 : it.start, "\xC2\xA0", 2) ? 2 : 0;
}

span trimmed(span it) {
    for (size_t size; (size = space_size(it, true));) it.end -= size;
    for (size_t size; (size = space_size(it, false));) it.start += size;
    return it;
}

bool span_is(span it, const char *word) {
    return span_size(it) == strlen(word) && !memcmp(it.start, word, span_size(it));
}

bool span_is_any_case(span it, const char *word) {
    while (it.start < it.end && *word && ag_lower_case(*it.start) == ag_lower_case(*word)) it.start++, word++;
    return it.start == it.end && !*word;
}

bool span_to_number(span it, double *number) {
    return span_size(it) && ag_read_number(it.start, span_size(it), number) == span_size(it) &&
           fabs(*number) <= FLT_MAX;
}

bool span_to_int(span it, int32_t *number) {
    double value;
    const bool may_be_thousands = span_size(it) > 4 && it.end[-4] == '.'; /* as in "1.000" */
    if (may_be_thousands || !span_to_number(it, &value)) return false;
    if (value != floor(value) || fabs(value) > INT32_MAX) return false;
    *number = (int32_t)value;
    return true;
}
