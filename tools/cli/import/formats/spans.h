/* Pieces of a source's text, for the formats that are read line by line. */
#ifndef IMPORT_SPANS_H
#define IMPORT_SPANS_H

#include "job.h"

typedef struct span {
    const char *start, *end;
} span;

span span_of(const char *text);
static inline size_t span_size(span it) { return (size_t)(it.end - it.start); }
static inline place span_place(import_source *source, span it) {
    return (place){source, (uint32_t)(it.start - source->text)};
}
static inline char *span_copy(import_job *job, span it) { return job_copy(job, it.start, span_size(it)); }

/* Takes the first line off `rest`, without its LF, CRLF or CR. Returns false if there is none. */
bool take_line(span *rest, span *line);
/* Splits `rest` at the first separator, and trims both sides. Without one, it takes all and returns false. */
bool take_until(span *rest, char separator, span *before);
/* Removes spaces, tabs and no-break spaces from both ends. */
span trimmed(span it);

static inline bool span_starts_with(span it, const char *word) { return ag_starts_with(it.start, span_size(it), word); }
bool span_is(span it, const char *word);
bool span_is_any_case(span it, const char *word);

/* Each returns false unless the whole span is a number that fits a float, or an int32_t. */
bool span_to_number(span it, double *number);
bool span_to_int(span it, int32_t *number);

#endif
