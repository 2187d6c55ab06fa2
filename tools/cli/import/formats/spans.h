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
/* Takes what comes before the separator off `rest`, and the separator. Returns false if there was none, and then it
 * takes all. Both sides are trimmed. */
bool take_until(span *rest, char separator, span *before);
/* Without spaces, tabs and no-break spaces at either end. */
span trimmed(span it);

bool span_is(span it, const char *word);
/* The same, whatever the letter case. */
bool span_reads(span it, const char *word);
static inline char lower_case(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* Each returns false unless the whole span is such a number. */
bool span_number(span it, double *number);
bool span_whole(span it, int32_t *number);

#endif
