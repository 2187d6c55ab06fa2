/* Gathers diagnostics at byte offsets of a text, and turns them into a report with lines and columns. */
#ifndef AG_BASE_REPORT_H
#define AG_BASE_REPORT_H

#include "base/codes.h"
#include "base/text.h"

#define AG_NOWHERE UINT32_MAX

typedef struct ag_reporter {
    ag_memory *memory;
    ag_array entries;
    ag_text messages;
    uint32_t errors, left_out;
    bool stopped; /* by an error after which reading on makes no sense */
} ag_reporter;

ag_reporter ag_reporter_start(ag_memory *memory);
void ag_diagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, ...) AG_PRINTF(4, 5);
void ag_vdiagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, va_list arguments)
    AG_PRINTF(4, 0);

static inline bool ag_reporter_stopped(const ag_reporter *reporter) {
    return reporter->stopped || reporter->memory->failed;
}

/* A suggestion looks at every name, and a file with more errors than this is past being helped by one. */
static inline bool ag_should_suggest(const ag_reporter *reporter) { return reporter->errors < 100; }

/* Frees the reporter, and gives its report if `report` is not NULL. Returns whether there was no error. */
bool ag_reporter_finish(ag_reporter *reporter, const char *file, const char *text, size_t size, ag_report **report);

typedef struct ag_place {
    uint32_t offset, line, column;
} ag_place;

#define AG_FIRST_PLACE ((ag_place){0, 1, 1})

/* Moves on to a later offset. */
void ag_place_advance(ag_place *place, const char *text, size_t size, uint32_t offset);

#endif
