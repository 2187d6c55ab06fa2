/* Gathers diagnostics, filters them, and packs them into a report: one block with their lines, columns and excerpts. */
#include "base/report.h"

#include "base/hints.h"
#include "base/sort.h"
#include "base/utf8.h"

#include <string.h>

enum {
    MOST_OF_A_SEVERITY = 1000, /* so that the report on a file that is no graph at all stays small */
    LONGEST_MESSAGE = 4000,    /* bytes */
    EXCERPT_REACH = 120        /* the bytes of a line that an excerpt shows on either side of the place */
};

/* ---- Gathering ---- */

typedef struct allowance {
    ag_code_set codes;
    uint32_t start, end;
} allowance;

ag_reporter ag_reporter_start(ag_memory *memory) { return (ag_reporter){.memory = memory, .messages = {memory, {0}}}; }

void ag_note_file(ag_reporter *reporter, const char *path) {
    if (ag_names_find(&reporter->paths, 0, path) != AG_NONE) return;
    const uint32_t offset = ag_names_add(reporter->memory, &reporter->paths, 0, path, 0);
    if (offset) AG_PUSH(reporter->memory, &reporter->path_offsets, offset);
}

void ag_note_files_of(ag_reporter *reporter, const ag_report *report) {
    size_t count;
    const char *const *paths = ag_report_files(report, &count);
    for (size_t i = 0; i < count; i++) ag_note_file(reporter, paths[i]);
}

static bool is_about_a_name(ag_code code) {
    return code == AG_CODE_UNKNOWN_KEY || (code >= AG_CODE_UNKNOWN_VARIABLE && code <= AG_CODE_UNKNOWN_EVENT);
}

/* An unknown name may differ from a known one by a stray character. A forwarded message has its hint already. */
static void add_hint(ag_text *messages, uint32_t start) {
    const char *message = ag_text_string(messages) + start;
    const ag_hint hint = ag_character_hint(message, messages->bytes.count - start);
    if (*hint.text && !strstr(message, hint.text)) ag_text_add(messages, hint.text);
}

static uint32_t AG_PRINTF(3, 0) add_message(ag_text *messages, bool has_name, const char *format, va_list arguments) {
    const uint32_t start = messages->bytes.count;
    ag_text_vprintf(messages, format, arguments);
    if (messages->bytes.count - start > LONGEST_MESSAGE) {
        uint32_t end = start + LONGEST_MESSAGE;
        while (end > start && ag_utf8_continues(ag_text_string(messages)[end])) end--;
        ag_text_truncate(messages, end);
        ag_text_add(messages, "...");
    }
    if (has_name) add_hint(messages, start);
    ag_text_append(messages, "", 1);
    return start;
}

void ag_vdiagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, va_list arguments) {
    reporter->kept_last = false;
    if (ag_reporter_stopped(reporter) || reporter->allowed & ag_code_bit(code)) return;
    ag_finding *added = AG_APPEND(reporter->memory, &reporter->findings, ag_finding, 1);
    if (!added) return;
    const uint32_t message = add_message(&reporter->messages, is_about_a_name(code), format, arguments);
    *added = (ag_finding){code, offset, message, AG_NOWHERE, 0, AG_NONE, AG_NONE};
    reporter->kept_last = true;
    reporter->errors += ag_code_severity(code) == AG_SEVERITY_ERROR;
    if (reporter->errors == MOST_OF_A_SEVERITY) {
        ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "stopped after %d errors", MOST_OF_A_SEVERITY);
        reporter->kept_last = false;
    }
    if (code == AG_CODE_LIMIT) reporter->stopped = true;
}

bool ag_diagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_vdiagnose(reporter, code, offset, format, arguments);
    va_end(arguments);
    return false;
}

static ag_finding *last_finding(const ag_reporter *reporter) {
    return reporter->kept_last ? &AG_ITEMS(reporter->findings, ag_finding)[reporter->findings.count - 1] : NULL;
}

void ag_relate(ag_reporter *reporter, uint32_t offset, const char *format, ...) {
    ag_finding *last = last_finding(reporter);
    if (!last) return;
    va_list arguments;
    va_start(arguments, format);
    last->related_offset = offset;
    last->related_message = add_message(&reporter->messages, false, format, arguments);
    va_end(arguments);
}

void ag_attach_ids(ag_reporter *reporter, uint32_t node, uint32_t transition) {
    ag_finding *last = last_finding(reporter);
    if (!last) return;
    last->node = node;
    last->transition = transition;
}

void ag_allow(ag_reporter *reporter, ag_code_set codes, uint32_t start, uint32_t end) {
    AG_PUSH(reporter->memory, &reporter->allowances, (allowance){codes, start, end});
}

bool ag_is_allowed(const ag_reporter *reporter, ag_code code, uint32_t offset) {
    ag_code_set allowed = reporter->allowed;
    const allowance *stretches = reporter->allowances.items;
    for (uint32_t i = 0; i < reporter->allowances.count; i++)
        if (stretches[i].start <= offset && offset < stretches[i].end) allowed |= stretches[i].codes;
    return (allowed & ag_code_bit(code)) != 0;
}

void ag_allow_listed(ag_reporter *reporter, const char *list) {
    while (list && *(list += strspn(list, ", "))) {
        const size_t length = strcspn(list, ", ");
        const ag_code code = ag_find_warning(list, length);
        if (code == AG_CODE_COUNT)
            ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "allow names '%.*s', which is no warning",
                        (int)length, list);
        else
            reporter->allowed |= ag_code_bit(code);
        list += length;
    }
}

static bool finding_before(const void *a, const void *b) {
    const ag_finding *first = a, *second = b;
    return first->offset != second->offset ? first->offset < second->offset : first->message < second->message;
}

static bool allowance_before(const void *a, const void *b) {
    return ((const allowance *)a)->start < ((const allowance *)b)->start;
}

/* Sorts the findings by place, and drops the warnings that are silenced or too many. */
static void filter_findings(ag_reporter *reporter) {
    ag_finding *findings = reporter->findings.items;
    allowance *allowances = reporter->allowances.items;
    ag_sort(findings, reporter->findings.count, sizeof *findings, finding_before);
    ag_sort(allowances, reporter->allowances.count, sizeof *allowances, allowance_before);
    uint32_t allowed_until[AG_CODE_COUNT] = {0}, begun = 0, kept = 0, warnings = 0;
    for (uint32_t i = 0; i < reporter->findings.count; i++) {
        const ag_finding finding = findings[i];
        for (; begun < reporter->allowances.count && allowances[begun].start <= finding.offset; begun++)
            for (unsigned code = 0; code < AG_CODE_COUNT; code++)
                if (allowances[begun].codes >> code & 1 && allowances[begun].end > allowed_until[code])
                    allowed_until[code] = allowances[begun].end;
        if (finding.offset < allowed_until[finding.code]) continue;
        const bool is_capped =
            ag_code_severity(finding.code) == AG_SEVERITY_WARNING && finding.code != AG_CODE_NOT_CHECKED;
        if (!is_capped || ++warnings <= MOST_OF_A_SEVERITY) findings[kept++] = finding;
    }
    reporter->findings.count = kept;
    if (warnings > MOST_OF_A_SEVERITY) reporter->left_out += warnings - MOST_OF_A_SEVERITY;
}

/* ---- Packing ---- */

struct ag_report {
    ag_memory memory;
    size_t size;            /* bytes of the whole block */
    size_t count, left_out; /* diagnostics that it holds, and warnings that were too many */
    const char *text;
    const ag_diagnostic *diagnostics;
    const char *const *files;
    size_t file_count;
};

static const ag_diagnostic no_memory = {.code = "out-of-memory",
                                        .message = "out of memory",
                                        .file = "",
                                        .excerpt = "",
                                        .node = AG_NONE,
                                        .transition = AG_NONE};
static const ag_report no_memory_report = {
    .count = 1, .text = "error: out of memory [out-of-memory]\n", .diagnostics = &no_memory};

/* A diagnostic or a note, with its texts as offsets into the draft's strings. */
typedef struct row {
    ag_place place;
    uint32_t index; /* in the report: the diagnostics, and then the notes */
    uint32_t message, excerpt, excerpt_offset;
} row;

typedef struct report_draft {
    const ag_reporter *reporter;
    const char *text; /* the file's contents */
    size_t size;
    ag_array rows;
    ag_text strings;       /* the file's name, the rows' texts, the paths of the files, and the report as text */
    uint32_t paths, lines; /* the offsets at which those last two start */
} report_draft;

void ag_place_advance(ag_place *place, const char *text, size_t size, uint32_t offset) {
    for (; place->offset < offset && place->offset < size; place->offset++) {
        const char *at = text + place->offset;
        const bool lone_return = *at == '\r' && (place->offset + 1 == size || at[1] != '\n');
        if (*at == '\n' || lone_return) {
            place->line++;
            place->column = 1;
        } else {
            place->column += !ag_utf8_continues(*at);
        }
    }
}

static uint32_t add_string(report_draft *draft, const char *string) {
    const uint32_t start = draft->strings.bytes.count;
    ag_text_append(&draft->strings, string, strlen(string) + 1);
    return start;
}

static bool ends_line(char c) { return c == '\n' || c == '\r' || !c; }

static void add_excerpt(report_draft *draft, row *into) {
    const char *text = draft->text;
    const size_t at = into->place.offset;
    size_t start = at, end = at;
    while (start > 0 && at - start < EXCERPT_REACH && !ends_line(text[start - 1])) start--;
    while (end < draft->size && end - at < EXCERPT_REACH && !ends_line(text[end])) end++;
    const bool cut_before = start > 0 && !ends_line(text[start - 1]),
               cut_after = end < draft->size && !ends_line(text[end]);
    while (cut_before && start < at && ag_utf8_continues(text[start])) start++;
    while (cut_after && end > at && ag_utf8_continues(text[end])) end--;
    into->excerpt = draft->strings.bytes.count;
    ag_text_add(&draft->strings, cut_before ? "..." : "");
    into->excerpt_offset = draft->strings.bytes.count - into->excerpt + (uint32_t)(at - start);
    if (end > start) ag_text_append(&draft->strings, text + start, end - start);
    add_string(draft, cut_after ? "..." : "");
}

static void add_row(report_draft *draft, uint32_t offset, uint32_t message) {
    row *added = AG_APPEND(draft->reporter->memory, &draft->rows, row, 1);
    if (!added) return;
    *added = (row){.place.offset = offset, .index = draft->rows.count - 1};
    added->message = add_string(draft, ag_text_string(&draft->reporter->messages) + message);
    added->excerpt = added->message - 1; /* empty: this is the NUL that ends the string before */
}

static bool placed_before(const void *a, const void *b) {
    return ((const row *)a)->place.offset < ((const row *)b)->place.offset;
}

static bool listed_before(const void *a, const void *b) { return ((const row *)a)->index < ((const row *)b)->index; }

/* Finds each row's line, column and excerpt, in one pass over the text. */
static void locate(report_draft *draft) {
    row *rows = draft->rows.items;
    ag_sort(rows, draft->rows.count, sizeof *rows, placed_before);
    ag_place place = AG_FIRST_PLACE;
    for (uint32_t i = 0; i < draft->rows.count && rows[i].place.offset != AG_NOWHERE; i++) {
        ag_place_advance(&place, draft->text, draft->size, rows[i].place.offset);
        rows[i].place = place;
        add_excerpt(draft, &rows[i]);
    }
    ag_sort(rows, draft->rows.count, sizeof *rows, listed_before);
}

static void add_paths(report_draft *draft) {
    const ag_reporter *reporter = draft->reporter;
    draft->paths = draft->strings.bytes.count;
    for (uint32_t i = 0; i < reporter->path_offsets.count; i++)
        add_string(draft, ag_names_text(&reporter->paths, AG_ITEMS(reporter->path_offsets, uint32_t)[i]));
}

static void write_lines(report_draft *draft, const char *file) {
    const ag_reporter *reporter = draft->reporter;
    ag_text *lines = &draft->strings;
    draft->lines = lines->bytes.count;
    for (uint32_t i = 0; i < reporter->findings.count; i++) {
        const ag_finding *finding = &AG_ITEMS(reporter->findings, ag_finding)[i];
        const ag_place place = AG_ITEMS(draft->rows, row)[i].place;
        ag_text_add_printable(lines, file);
        if (place.line) ag_text_printf(lines, ":%u:%u", (unsigned)place.line, (unsigned)place.column);
        ag_text_add(lines, ag_code_severity(finding->code) == AG_SEVERITY_ERROR ? ": error: " : ": warning: ");
        ag_text_add_printable(lines, ag_text_string(&reporter->messages) + finding->message);
        ag_text_printf(lines, " [%s]\n", ag_code_name(finding->code));
    }
    if (reporter->left_out) ag_text_printf(lines, "and %u more warnings\n", (unsigned)reporter->left_out);
}

static ag_diagnostic describe(const ag_finding *finding, const row *entry, const char *strings, ag_severity severity) {
    return (ag_diagnostic){.code = ag_code_name(finding->code),
                           .message = strings + entry->message,
                           .file = strings,
                           .excerpt = strings + entry->excerpt,
                           .line = entry->place.line,
                           .column = entry->place.column,
                           .excerpt_offset = entry->excerpt_offset,
                           .severity = severity,
                           .node = finding->node,
                           .transition = finding->transition};
}

static ag_report *pack(const report_draft *draft) {
    ag_memory *memory = draft->reporter->memory;
    const size_t count = draft->reporter->findings.count, string_bytes = (size_t)draft->strings.bytes.count + 1;
    const size_t file_count = draft->reporter->path_offsets.count;
    const size_t size =
        sizeof(ag_report) + draft->rows.count * sizeof(ag_diagnostic) + file_count * sizeof(char *) + string_bytes;
    ag_report *report = memory->failed ? NULL : ag_allocate(memory, size);
    if (!report) return NULL;
    ag_diagnostic *diagnostics = (ag_diagnostic *)(report + 1);
    const char **files = (const char **)(diagnostics + draft->rows.count);
    const char *strings = memcpy((void *)(files + file_count), ag_text_string(&draft->strings), string_bytes);
    *report = (ag_report){*memory,     size,  count,     draft->reporter->left_out, strings + draft->lines,
                          diagnostics, files, file_count};
    for (size_t i = 0; i < file_count; i++)
        files[i] = i ? files[i - 1] + strlen(files[i - 1]) + 1 : strings + draft->paths;
    const row *rows = draft->rows.items;
    for (size_t i = 0, note = count; i < count; i++) {
        const ag_finding *finding = &AG_ITEMS(draft->reporter->findings, ag_finding)[i];
        diagnostics[i] = describe(finding, &rows[i], strings, ag_code_severity(finding->code));
        if (finding->related_offset == AG_NOWHERE) continue;
        diagnostics[note] = describe(finding, &rows[note], strings, AG_SEVERITY_NOTE);
        diagnostics[i].related = &diagnostics[note++];
    }
    return report;
}

static ag_report *make_report(ag_reporter *reporter, const char *file, const char *text, size_t size) {
    report_draft draft = {reporter, text, size, .strings.memory = reporter->memory};
    filter_findings(reporter);
    const ag_finding *findings = reporter->findings.items;
    add_string(&draft, file);
    for (uint32_t i = 0; i < reporter->findings.count && !reporter->memory->failed; i++)
        add_row(&draft, findings[i].offset, findings[i].message);
    for (uint32_t i = 0; i < reporter->findings.count && !reporter->memory->failed; i++)
        if (findings[i].related_offset != AG_NOWHERE)
            add_row(&draft, findings[i].related_offset, findings[i].related_message);
    if (!reporter->memory->failed) {
        locate(&draft);
        add_paths(&draft);
        write_lines(&draft, file);
    }
    ag_report *report = pack(&draft);
    ag_array_free(reporter->memory, &draft.rows);
    ag_text_free(&draft.strings);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): casts away const, since nothing writes or frees this report
    return report ? report : (ag_report *)(uintptr_t)&no_memory_report;
}

bool ag_reporter_finish(ag_reporter *reporter, const char *file, const char *text, size_t size, ag_report **report) {
    if (report) *report = make_report(reporter, file, text, size);
    ag_array_free(reporter->memory, &reporter->findings);
    ag_array_free(reporter->memory, &reporter->allowances);
    ag_text_free(&reporter->messages);
    ag_names_free(reporter->memory, &reporter->paths);
    ag_array_free(reporter->memory, &reporter->path_offsets);
    return !reporter->errors && !reporter->memory->failed;
}

const char *ag_report_text(const ag_report *report) { return report ? report->text : ""; }

const ag_diagnostic *ag_report_diagnostics(const ag_report *report, size_t *count) {
    if (count) *count = report ? report->count : 0;
    return report ? report->diagnostics : NULL;
}

size_t ag_report_left_out(const ag_report *report) { return report ? report->left_out : 0; }

const char *const *ag_report_files(const ag_report *report, size_t *count) {
    if (count) *count = report ? report->file_count : 0;
    return report ? report->files : NULL;
}

void ag_report_destroy(ag_report *report) {
    if (!report || report == &no_memory_report) return;
    const ag_memory memory = report->memory;
    ag_release(&memory, report, report->size);
}
