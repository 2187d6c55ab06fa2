/* Pieces of a source's text, for the formats that are read line by line. */
#ifndef IMPORT_SPANS_H
#define IMPORT_SPANS_H

#include "job.h"

typedef struct text_span {
    const char *start, *end;
} text_span;

text_span span_of(const char *text);
static inline text_span span_of_text(const ag_text *text) {
    return (text_span){ag_text_string(text), ag_text_string(text) + text->bytes.count};
}
static inline size_t span_size(text_span span) { return (size_t)(span.end - span.start); }
static inline place span_place(import_source *source, text_span span) {
    return (place){source, (uint32_t)(span.start - source->text)};
}
static inline char *span_copy(import_job *job, text_span span) { return job_copy(job, span.start, span_size(span)); }

/* Takes the first line off `rest`, without its LF, CRLF or CR. Returns false if there is none. */
bool take_line(text_span *rest, text_span *line);
/* Splits `rest` at the first separator, and trims both sides. Without one, it takes all and returns false. */
bool take_until(text_span *rest, char separator, text_span *before);
/* Removes spaces, tabs and no-break spaces from both ends. */
text_span trimmed(text_span span);

static inline bool span_starts_with(text_span span, const char *word) {
    return ag_starts_with(span.start, span_size(span), word);
}
bool span_is(text_span span, const char *word);
bool span_is_any_case(text_span span, const char *word);
/* Whether the span, in any letter case, is in a list of words such as "png|jpg". */
bool span_is_listed(text_span span, const char *list);

/* Each returns false unless the whole span is a number that fits a float, or an int32_t. */
bool span_to_number(text_span span, double *number);
bool span_to_int(text_span span, int32_t *number);

#endif
