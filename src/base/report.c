#include "base/report.h"

#include "base/sort.h"
#include "base/utf8.h"

#include <string.h>

/* Beyond these a file is not a graph with mistakes, and its report should not outgrow it. */
enum { MOST_OF_A_SEVERITY = 1000, LONGEST_MESSAGE = 4000 };

#define CODE_ROW(id, name, severity) {name, AG_SEVERITY_##severity},
static const struct {
    const char *name;
    ag_severity severity;
} codes[] = {AG_CODES(CODE_ROW)};

typedef struct entry {
    ag_code code;
    ag_place place;
    uint32_t message;
} entry;

struct ag_report {
    ag_memory memory;
    size_t size, count;
    const char *text;
    const ag_diagnostic *diagnostics;
};

static const ag_diagnostic no_memory = {.code = "out-of-memory", .message = "out of memory", .file = ""};
static const ag_report no_memory_report = {
    .count = 1, .text = "error: out of memory [out-of-memory]\n", .diagnostics = &no_memory};

ag_reporter ag_reporter_start(ag_memory *memory) { return (ag_reporter){.memory = memory, .messages = {memory, {0}}}; }

static void shorten(ag_text *messages, uint32_t start) {
    if (messages->bytes.count - start <= LONGEST_MESSAGE) return;
    uint32_t end = start + LONGEST_MESSAGE;
    while (end > start && ag_utf8_continues(ag_text_string(messages)[end])) end--;
    ag_text_truncate(messages, end);
    ag_text_add(messages, "...");
}

void ag_vdiagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, va_list arguments) {
    if (ag_reporter_stopped(reporter)) return;
    const bool is_error = codes[code].severity == AG_SEVERITY_ERROR;
    if (!is_error && reporter->entries.count - reporter->errors >= MOST_OF_A_SEVERITY) {
        reporter->left_out++;
        return;
    }
    entry *added = AG_APPEND(reporter->memory, &reporter->entries, entry, 1);
    if (!added) return;
    *added = (entry){code, {offset, 0, 0}, reporter->messages.bytes.count};
    ag_text_vprintf(&reporter->messages, format, arguments);
    shorten(&reporter->messages, added->message);
    ag_text_append(&reporter->messages, "", 1);
    reporter->errors += is_error;
    if (reporter->errors == MOST_OF_A_SEVERITY)
        ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "stopped after %d errors", MOST_OF_A_SEVERITY);
    if (code == AG_CODE_LIMIT) reporter->stopped = true;
}

void ag_diagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_vdiagnose(reporter, code, offset, format, arguments);
    va_end(arguments);
}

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

static bool entry_before(const void *a, const void *b) {
    const entry *first = a, *second = b;
    if (first->place.offset != second->place.offset) return first->place.offset < second->place.offset;
    return first->message < second->message;
}

static void locate(ag_reporter *reporter, const char *text, size_t size) {
    entry *entries = reporter->entries.items;
    ag_sort(entries, reporter->entries.count, sizeof *entries, entry_before);
    ag_place place = AG_FIRST_PLACE;
    for (uint32_t i = 0; i < reporter->entries.count && entries[i].place.offset != AG_NOWHERE; i++) {
        ag_place_advance(&place, text, size, entries[i].place.offset);
        entries[i].place = place;
    }
}

static void write_lines(const ag_reporter *reporter, const char *file, ag_text *lines) {
    const entry *entries = reporter->entries.items;
    for (uint32_t i = 0; i < reporter->entries.count; i++) {
        const entry *it = &entries[i];
        ag_text_add_printable(lines, file);
        if (it->place.line) ag_text_printf(lines, ":%u:%u", (unsigned)it->place.line, (unsigned)it->place.column);
        ag_text_add(lines, codes[it->code].severity == AG_SEVERITY_ERROR ? ": error: " : ": warning: ");
        ag_text_add_printable(lines, ag_text_string(&reporter->messages) + it->message);
        ag_text_printf(lines, " [%s]\n", codes[it->code].name);
    }
    if (reporter->left_out) ag_text_printf(lines, "and %u more warnings\n", (unsigned)reporter->left_out);
}

static const char *put(char **cursor, const char *bytes, size_t size) {
    const char *start = memcpy(*cursor, bytes, size + 1);
    *cursor += size + 1;
    return start;
}

static ag_report *pack(const ag_reporter *reporter, const char *file, const ag_text *lines) {
    const size_t count = reporter->entries.count;
    const size_t size = sizeof(ag_report) + count * sizeof(ag_diagnostic) + strlen(file) + lines->bytes.count +
                        reporter->messages.bytes.count + 3;
    ag_report *report = reporter->memory->failed ? NULL : ag_allocate(reporter->memory, size);
    if (!report) return NULL;
    ag_diagnostic *diagnostics = (ag_diagnostic *)(report + 1);
    char *cursor = (char *)(diagnostics + count);
    file = put(&cursor, file, strlen(file));
    const char *messages = put(&cursor, ag_text_string(&reporter->messages), reporter->messages.bytes.count);
    const char *text = put(&cursor, ag_text_string(lines), lines->bytes.count);
    *report = (ag_report){*reporter->memory, size, count, text, diagnostics};
    for (size_t i = 0; i < count; i++) {
        const entry *it = &AG_ITEMS(reporter->entries, entry)[i];
        diagnostics[i] = (ag_diagnostic){.code = codes[it->code].name,
                                         .message = messages + it->message,
                                         .file = file,
                                         .line = it->place.line,
                                         .column = it->place.column,
                                         .severity = codes[it->code].severity};
    }
    return report;
}

bool ag_reporter_finish(ag_reporter *reporter, const char *file, const char *text, size_t size, ag_report **report) {
    if (report) {
        ag_text lines = {reporter->memory, {0}};
        if (!reporter->memory->failed) {
            locate(reporter, text, size);
            write_lines(reporter, file, &lines);
        }
        *report = pack(reporter, file, &lines);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): casts away a const, of what is never written or released
        if (!*report) *report = (ag_report *)(uintptr_t)&no_memory_report;
        ag_text_free(&lines);
    }
    ag_array_free(reporter->memory, &reporter->entries);
    ag_text_free(&reporter->messages);
    return !reporter->errors && !reporter->memory->failed;
}

const char *ag_report_text(const ag_report *report) { return report ? report->text : ""; }

const ag_diagnostic *ag_report_diagnostics(const ag_report *report, size_t *count) {
    if (count) *count = report ? report->count : 0;
    return report ? report->diagnostics : NULL;
}

void ag_report_destroy(ag_report *report) {
    if (!report || report == &no_memory_report) return;
    const ag_memory memory = report->memory;
    ag_release(&memory, report, report->size);
}
