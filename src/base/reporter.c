/* Gathers diagnostics, and sifts them. */
#include "base/hints.h"
#include "base/report.h"
#include "base/sort.h"
#include "base/utf8.h"

#include <string.h>

enum { LONGEST_MESSAGE = 4000 };

typedef struct allowance {
    ag_code_set codes;
    uint32_t start, end;
} allowance;

ag_reporter ag_reporter_start(ag_memory *memory) { return (ag_reporter){.memory = memory, .messages = {memory, {0}}}; }

static bool is_about_a_name(ag_code code) {
    return code == AG_CODE_UNKNOWN_KEY || (code >= AG_CODE_UNKNOWN_VARIABLE && code <= AG_CODE_UNKNOWN_EVENT);
}

/* A name that is not found may look just like one that is there. A message that is passed on has its hint already. */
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
    if (reporter->errors == AG_MOST_OF_A_SEVERITY) {
        ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "stopped after %d errors", AG_MOST_OF_A_SEVERITY);
        reporter->kept_last = false;
    }
    if (code == AG_CODE_LIMIT) reporter->stopped = true;
}

void ag_diagnose(ag_reporter *reporter, ag_code code, uint32_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_vdiagnose(reporter, code, offset, format, arguments);
    va_end(arguments);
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

void ag_concern(ag_reporter *reporter, uint32_t node, uint32_t transition) {
    ag_finding *last = last_finding(reporter);
    if (!last) return;
    last->node = node;
    last->transition = transition;
}

void ag_allow(ag_reporter *reporter, ag_code_set codes, uint32_t start, uint32_t end) {
    allowance *added = AG_APPEND(reporter->memory, &reporter->allowances, allowance, 1);
    if (added) *added = (allowance){codes, start, end};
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

static void extend(uint32_t *allowed_until, const allowance *it) {
    for (unsigned code = 0; code < AG_CODE_COUNT; code++)
        if (it->codes >> code & 1 && it->end > allowed_until[code]) allowed_until[code] = it->end;
}

/* Puts the findings in order, without the warnings that are allowed or too many. */
static void sift(ag_reporter *reporter) {
    ag_finding *findings = reporter->findings.items;
    allowance *allowances = reporter->allowances.items;
    ag_sort(findings, reporter->findings.count, sizeof *findings, finding_before);
    ag_sort(allowances, reporter->allowances.count, sizeof *allowances, allowance_before);
    uint32_t allowed_until[AG_CODE_COUNT] = {0}, begun = 0, kept = 0, warnings = 0;
    for (uint32_t i = 0; i < reporter->findings.count; i++) {
        const ag_finding it = findings[i];
        while (begun < reporter->allowances.count && allowances[begun].start <= it.offset)
            extend(allowed_until, &allowances[begun++]);
        if (it.offset < allowed_until[it.code]) continue;
        const bool may_go = ag_code_severity(it.code) == AG_SEVERITY_WARNING && it.code != AG_CODE_NOT_CHECKED;
        if (may_go && ++warnings > AG_MOST_OF_A_SEVERITY)
            reporter->left_out++;
        else
            findings[kept++] = it;
    }
    reporter->findings.count = kept;
}

bool ag_reporter_finish(ag_reporter *reporter, const char *file, const char *text, size_t size, ag_report **report) {
    if (report) {
        sift(reporter);
        *report = ag_pack_report(reporter, file, text, size);
    }
    ag_array_free(reporter->memory, &reporter->findings);
    ag_array_free(reporter->memory, &reporter->allowances);
    ag_text_free(&reporter->messages);
    return !reporter->errors && !reporter->memory->failed;
}
