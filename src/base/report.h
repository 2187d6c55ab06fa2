/* Gathers diagnostics at byte offsets of a text, and turns them into a report with lines and columns. */
#ifndef AG_BASE_REPORT_H
#define AG_BASE_REPORT_H

#include "base/codes.h"
#include "base/text.h"

#define AG_NOWHERE UINT32_MAX

/* Beyond this many a file is not a graph with mistakes, and its report should not outgrow it. */
enum { AG_MOST_OF_A_SEVERITY = 1000 };

/* A bit for each ag_code. */
typedef uint64_t ag_code_set;
_Static_assert(AG_CODE_COUNT < 64, "a set has a bit for each code");

static inline ag_code_set ag_code_bit(ag_code code) { return (ag_code_set)1 << code; }

/* A diagnostic while it is gathered. Its messages are offsets into the reporter's. */
typedef struct ag_finding {
    ag_code code;
    uint32_t offset, message;
    uint32_t related_offset, related_message; /* the offset is AG_NOWHERE if there is no related place */
    uint32_t node, transition;
} ag_finding;

typedef struct ag_reporter {
    ag_memory *memory;
    ag_array findings, allowances;
    ag_text messages;
    ag_code_set allowed; /* everywhere */
    uint32_t errors, left_out;
    bool stopped;   /* by an error after which reading on makes no sense */
    bool kept_last; /* the last call of ag_diagnose added a finding */
} ag_reporter;

ag_reporter ag_reporter_start(ag_memory *memory);
void ag_diagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, ...) AG_PRINTF(4, 5);
void ag_vdiagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, va_list arguments)
    AG_PRINTF(4, 0);
/* These two add to the diagnostic given last: another place to look at, and the ids that it is about. */
void ag_relate(ag_reporter *reporter, uint32_t offset, const char *format, ...) AG_PRINTF(3, 4);
void ag_concern(ag_reporter *reporter, uint32_t node, uint32_t transition);
/* Leaves out these warnings from `start` up to `end`, whether they are given before this call or after. */
void ag_allow(ag_reporter *reporter, ag_code_set codes, uint32_t start, uint32_t end);
/* Leaves out from now on those of a list such as "dead-end,unused-clip", which may be NULL. */
void ag_allow_listed(ag_reporter *reporter, const char *list);

static inline bool ag_reporter_stopped(const ag_reporter *reporter) {
    return reporter->stopped || reporter->memory->failed;
}

/* A suggestion looks at every name, and a file with more errors than this is past being helped by one. */
static inline bool ag_should_suggest(const ag_reporter *reporter) { return reporter->errors < 100; }

/* Frees the reporter, and gives its report if `report` is not NULL. Returns whether there was no error. */
bool ag_reporter_finish(ag_reporter *reporter, const char *file, const char *text, size_t size, ag_report **report);
/* The last stage of that, for findings that are in order. It never returns NULL. */
ag_report *ag_pack_report(const ag_reporter *reporter, const char *file, const char *text, size_t size);

typedef struct ag_place {
    uint32_t offset, line, column;
} ag_place;

#define AG_FIRST_PLACE ((ag_place){0, 1, 1})

/* Moves on to a later offset. */
void ag_place_advance(ag_place *place, const char *text, size_t size, uint32_t offset);

#endif
