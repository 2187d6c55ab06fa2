/* A diagnostic of the command's own, such as a failed expectation, while its notes are gathered. */
#ifndef CLI_RESULTS_REMARK_H
#define CLI_RESULTS_REMARK_H

#include "common/reading/source.h"
#include "results.h"

/* Start with it zeroed. */
typedef struct remark {
    ag_diagnostic head;
    ag_diagnostic *last_note;
    ag_arena arena;
} remark;

/* About a file as a whole, until it is given a place. `code` is static. */
void remark_start(remark *it, ag_severity severity, const char *code, const char *path, const char *format, ...)
    AG_PRINTF(5, 6);
void remark_place(remark *it, const source_file *in, uint32_t offset);
/* The place, and the line there to show with a caret. */
void remark_quote(remark *it, const source_file *in, uint32_t offset);
/* Empties the text. */
void remark_note(remark *it, const source_file *in, uint32_t offset, ag_text *message);
/* Adds it to the results, and frees it. */
void remark_deliver(remark *it, results *to);

#endif
