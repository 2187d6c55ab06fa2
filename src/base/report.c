/* A finished report: one block that holds the diagnostics with their lines, columns and excerpts. */
#include "base/report.h"

#include "base/sort.h"
#include "base/utf8.h"

#include <string.h>

/* Bytes of a line that an excerpt shows on either side of the place. */
enum { EXCERPT_REACH = 120 };

struct ag_report {
    ag_memory memory;
    size_t size, count, left_out;
    const char *text;
    const ag_diagnostic *diagnostics;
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

typedef struct draft {
    const ag_reporter *reporter;
    const char *text;
    size_t size;
    ag_array rows;
    ag_text strings; /* the file's name comes first */
    uint32_t lines;
} draft;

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

static uint32_t add_string(draft *it, const char *string) {
    const uint32_t start = it->strings.bytes.count;
    ag_text_append(&it->strings, string, strlen(string) + 1);
    return start;
}

static bool ends_line(char c) { return c == '\n' || c == '\r' || !c; }

static void add_excerpt(draft *it, row *into) {
    const char *text = it->text;
    const size_t at = into->place.offset;
    size_t start = at, end = at;
    while (start > 0 && at - start < EXCERPT_REACH && !ends_line(text[start - 1])) start--;
    while (end < it->size && end - at < EXCERPT_REACH && !ends_line(text[end])) end++;
    const bool cut_before = start > 0 && !ends_line(text[start - 1]),
               cut_after = end < it->size && !ends_line(text[end]);
    while (cut_before && start < at && ag_utf8_continues(text[start])) start++;
    while (cut_after && end > at && ag_utf8_continues(text[end])) end--;
    into->excerpt = it->strings.bytes.count;
    ag_text_add(&it->strings, cut_before ? "..." : "");
    into->excerpt_offset = it->strings.bytes.count - into->excerpt + (uint32_t)(at - start);
    if (end > start) ag_text_append(&it->strings, text + start, end - start);
    add_string(it, cut_after ? "..." : "");
}

static void add_row(draft *it, uint32_t offset, uint32_t message) {
    row *added = AG_APPEND(it->reporter->memory, &it->rows, row, 1);
    if (!added) return;
    *added = (row){.place.offset = offset, .index = it->rows.count - 1};
    added->message = add_string(it, ag_text_string(&it->reporter->messages) + message);
    added->excerpt = added->message - 1; /* the NUL of the string before */
}

static bool placed_before(const void *a, const void *b) {
    return ((const row *)a)->place.offset < ((const row *)b)->place.offset;
}

static bool listed_before(const void *a, const void *b) { return ((const row *)a)->index < ((const row *)b)->index; }

/* In one pass over the text. */
static void locate(draft *it) {
    row *rows = it->rows.items;
    ag_sort(rows, it->rows.count, sizeof *rows, placed_before);
    ag_place place = AG_FIRST_PLACE;
    for (uint32_t i = 0; i < it->rows.count && rows[i].place.offset != AG_NOWHERE; i++) {
        ag_place_advance(&place, it->text, it->size, rows[i].place.offset);
        rows[i].place = place;
        add_excerpt(it, &rows[i]);
    }
    ag_sort(rows, it->rows.count, sizeof *rows, listed_before);
}

static void write_lines(draft *it, const char *file) {
    const ag_reporter *reporter = it->reporter;
    ag_text *lines = &it->strings;
    it->lines = lines->bytes.count;
    for (uint32_t i = 0; i < reporter->findings.count; i++) {
        const ag_finding *finding = &AG_ITEMS(reporter->findings, ag_finding)[i];
        const ag_place place = AG_ITEMS(it->rows, row)[i].place;
        ag_text_add_printable(lines, file);
        if (place.line) ag_text_printf(lines, ":%u:%u", (unsigned)place.line, (unsigned)place.column);
        ag_text_add(lines, ag_code_severity(finding->code) == AG_SEVERITY_ERROR ? ": error: " : ": warning: ");
        ag_text_add_printable(lines, ag_text_string(&reporter->messages) + finding->message);
        ag_text_printf(lines, " [%s]\n", ag_code_name(finding->code));
    }
    if (reporter->left_out) ag_text_printf(lines, "and %u more warnings\n", (unsigned)reporter->left_out);
}

static ag_diagnostic describe(const ag_finding *finding, const row *it, const char *strings, ag_severity severity) {
    return (ag_diagnostic){.code = ag_code_name(finding->code),
                           .message = strings + it->message,
                           .file = strings,
                           .excerpt = strings + it->excerpt,
                           .line = it->place.line,
                           .column = it->place.column,
                           .excerpt_offset = it->excerpt_offset,
                           .severity = severity,
                           .node = finding->node,
                           .transition = finding->transition};
}

static ag_report *pack(const draft *it) {
    ag_memory *memory = it->reporter->memory;
    const size_t count = it->reporter->findings.count, string_bytes = (size_t)it->strings.bytes.count + 1;
    const size_t size = sizeof(ag_report) + it->rows.count * sizeof(ag_diagnostic) + string_bytes;
    ag_report *report = memory->failed ? NULL : ag_allocate(memory, size);
    if (!report) return NULL;
    ag_diagnostic *diagnostics = (ag_diagnostic *)(report + 1);
    const char *strings = memcpy(diagnostics + it->rows.count, ag_text_string(&it->strings), string_bytes);
    *report = (ag_report){*memory, size, count, it->reporter->left_out, strings + it->lines, diagnostics};
    const row *rows = it->rows.items;
    for (size_t i = 0, note = count; i < count; i++) {
        const ag_finding *finding = &AG_ITEMS(it->reporter->findings, ag_finding)[i];
        diagnostics[i] = describe(finding, &rows[i], strings, ag_code_severity(finding->code));
        if (finding->related_offset == AG_NOWHERE) continue;
        diagnostics[note] = describe(finding, &rows[note], strings, AG_SEVERITY_NOTE);
        diagnostics[i].related = &diagnostics[note++];
    }
    return report;
}

ag_report *ag_pack_report(const ag_reporter *reporter, const char *file, const char *text, size_t size) {
    draft it = {reporter, text, size, {0}, {reporter->memory, {0}}, 0};
    const ag_finding *findings = reporter->findings.items;
    add_string(&it, file);
    for (uint32_t i = 0; i < reporter->findings.count && !reporter->memory->failed; i++)
        add_row(&it, findings[i].offset, findings[i].message);
    for (uint32_t i = 0; i < reporter->findings.count && !reporter->memory->failed; i++)
        if (findings[i].related_offset != AG_NOWHERE)
            add_row(&it, findings[i].related_offset, findings[i].related_message);
    if (!reporter->memory->failed) {
        locate(&it);
        write_lines(&it, file);
    }
    ag_report *report = pack(&it);
    ag_array_free(reporter->memory, &it.rows);
    ag_text_free(&it.strings);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): casts away a const, of what is never written or released
    return report ? report : (ag_report *)(uintptr_t)&no_memory_report;
}

const char *ag_report_text(const ag_report *report) { return report ? report->text : ""; }

const ag_diagnostic *ag_report_diagnostics(const ag_report *report, size_t *count) {
    if (count) *count = report ? report->count : 0;
    return report ? report->diagnostics : NULL;
}

size_t ag_report_left_out(const ag_report *report) { return report ? report->left_out : 0; }

void ag_report_destroy(ag_report *report) {
    if (!report || report == &no_memory_report) return;
    const ag_memory memory = report->memory;
    ag_release(&memory, report, report->size);
}
