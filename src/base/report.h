/* Gathers diagnostics at byte offsets of a text, and turns them into a report with lines and columns. */
#ifndef AG_BASE_REPORT_H
#define AG_BASE_REPORT_H

#include "base/codes.h"
#include "base/names.h"
#include "base/text.h"

#define AG_NOWHERE UINT32_MAX /* the offset of a diagnostic that has no place in the text */

/* A bit for each ag_code. */
typedef uint64_t ag_code_set;
_Static_assert(AG_CODE_COUNT < 64, "a set has a bit for each code");

static inline ag_code_set ag_code_bit(ag_code code) { return (ag_code_set)1 << code; }

/* A diagnostic while it is gathered. Its places are offsets into the text, and its messages into `messages`. */
typedef struct ag_finding {
    ag_code code;
    uint32_t offset, message;
    uint32_t related_offset, related_message; /* the offset is AG_NOWHERE if there is no related place */
    uint32_t node, transition;                /* the ids that it is about, or AG_NONE */
} ag_finding;

typedef struct ag_reporter {
    ag_memory *memory;
    ag_array findings;   /* of ag_finding */
    ag_array allowances; /* the stretches of text in which some warnings are silenced */
    ag_text messages;
    ag_names paths;            /* of the files that were opened */
    ag_array path_offsets;     /* of uint32_t: where their texts are in `paths`, in order */
    ag_code_set allowed;       /* the warnings that are silenced everywhere */
    uint32_t errors, left_out; /* how many errors it has, and how many warnings were too many to keep */
    bool stopped;              /* after a `limit` error, nothing more is read or reported */
    bool kept_last;            /* the last call of ag_diagnose added a finding */
} ag_reporter;

ag_reporter ag_reporter_start(ag_memory *memory);
/* Reports an error or a warning. It returns false, so that a check can end in `return ag_diagnose(...)`. */
bool ag_diagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, ...) AG_PRINTF(4, 5);
void ag_vdiagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, va_list arguments)
    AG_PRINTF(4, 0);
/* These two add to the diagnostic given last: another place to look at, and the ids that it is about. */
void ag_relate(ag_reporter *reporter, uint32_t offset, const char *format, ...) AG_PRINTF(3, 4);
void ag_attach_ids(ag_reporter *reporter, uint32_t node, uint32_t transition);
/* Silences these warnings from the offset `start` up to `end`, whether they are reported before this call or after. */
void ag_allow(ag_reporter *reporter, ag_code_set codes, uint32_t start, uint32_t end);
/* Whether the warning is silenced at this offset so far. It looks at every stretch. */
bool ag_is_allowed(const ag_reporter *reporter, ag_code code, uint32_t offset);
/* Silences from now on the warnings of a list such as "dead-end,unused-clip", which may be NULL. */
void ag_allow_listed(ag_reporter *reporter, const char *list);

/* Adds a file to those that the report lists. ag_open_file does so by itself, for the reporter that it is given. */
void ag_note_file(ag_reporter *reporter, const char *path);
/* Adds the files of a load that was a part of this one. */
void ag_note_files_of(ag_reporter *reporter, const ag_report *report);

static inline bool ag_reporter_stopped(const ag_reporter *reporter) {
    return reporter->stopped || reporter->memory->failed;
}

/* A suggestion looks at every name, so only the first errors of a file get one. */
enum { AG_MOST_SUGGESTIONS = 100 };
static inline bool ag_should_suggest(const ag_reporter *reporter) { return reporter->errors < AG_MOST_SUGGESTIONS; }

/* Frees the reporter, and gives its report if `report` is not NULL. Returns whether there was no error. */
bool ag_reporter_finish(ag_reporter *reporter, const char *file, const char *text, size_t size, ag_report **report);

typedef struct ag_place {
    uint32_t offset, line, column; /* the offset counts bytes from 0, and the column characters from 1 */
} ag_place;

#define AG_FIRST_PLACE ((ag_place){0, 1, 1})

/* Moves a place on to a later offset, and counts the lines and columns on the way. */
void ag_place_advance(ag_place *place, const char *text, size_t size, uint32_t offset);

#endif
