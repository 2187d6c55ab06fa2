/* Puts the rewritten values into a scenario's text, tests the result, and only then replaces the file. */
#include "update.h"

#include "base/sort.h"
#include "base/utf8.h"
#include "check.h"
#include "common/input/files.h"
#include "common/output.h"
#include "describe.h"
#include "value_edit.h"

/* A message shows this many bytes of a long value, from a little before its first change. */
enum { MOST_BYTES_SHOWN = 120, BYTES_BEFORE_CHANGE = 30 };

/* Plays the scenario without reporting, and returns whether it passes. `rewrites` is as in a step_checker. */
static bool passes_quietly(const input *file, ag_array *rewrites) {
    step_checker checker = checker_start(file, NULL, false);
    checker.rewrites = rewrites;
    checker.quote = usual_quote(&file->document);
    while (check_next_step(&checker)) continue;
    checker_free(&checker);
    return !checker.failures && !console_memory()->failed;
}

static bool comes_first(const void *a, const void *b) {
    return ag_json_offset(((const rewritten_value *)a)->value) < ag_json_offset(((const rewritten_value *)b)->value);
}

static ag_text splice(const ag_document *document, const ag_array *rewrites) {
    ag_text text = console_text();
    uint32_t copied = 0;
    for (uint32_t i = 0; i < rewrites->count; i++) {
        const rewritten_value *rewrite = &AG_ITEMS(*rewrites, rewritten_value)[i];
        ag_text_append(&text, document->text + copied, ag_json_offset(rewrite->value) - copied);
        ag_text_add(&text, ag_text_string(&rewrite->text));
        copied = ag_json_end(rewrite->value);
    }
    ag_text_append(&text, document->text + copied, document->size - copied);
    return text;
}

static void add_utf16_unit(ag_text *bytes, uint32_t unit, bool is_big_endian) {
    const unsigned char pair[] = {(unsigned char)(unit >> 8), (unsigned char)unit};
    ag_text_append(bytes, (const char *)&pair[!is_big_endian], 1);
    ag_text_append(bytes, (const char *)&pair[is_big_endian], 1);
}

static void add_utf16(ag_text *bytes, const ag_text *text, bool is_big_endian) {
    enum { FIRST_PAIRED = 0x10000, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00 };
    uint32_t character;
    const char *at = ag_text_string(text), *end = at + text->bytes.count;
    for (size_t length; at < end && (length = ag_utf8_decode(at, (size_t)(end - at), &character)); at += length) {
        if (character >= FIRST_PAIRED) {
            add_utf16_unit(bytes, HIGH_SURROGATE + ((character - FIRST_PAIRED) >> 10), is_big_endian);
            character = LOW_SURROGATE + (character & 0x3FF);
        }
        add_utf16_unit(bytes, character, is_big_endian);
    }
}

/* Gives UTF-8 text the encoding and the byte order mark of the file's old bytes. */
static ag_text encode_like(const input *file, const ag_text *text) {
    const char *old = ag_text_string(&file->bytes);
    ag_text bytes = console_text();
    if (ag_has_utf16_bom(old, file->bytes.bytes.count)) {
        ag_text_append(&bytes, old, 2);
        add_utf16(&bytes, text, old[0] == '\xFE');
    } else {
        ag_text_append(&bytes, old, file->bytes.bytes.count - file->document.size);
        ag_text_append(&bytes, ag_text_string(text), text->bytes.count);
    }
    return bytes;
}

/* Whether the file on the disk is still the one that was read. An editor may have saved it since. */
static bool is_unchanged(const input *file) {
    ag_text now = console_text();
    const bool is_same = read_quietly(file->path, AG_MAX_FILE_BYTES, &now) &&
                         now.bytes.count == file->bytes.bytes.count &&
                         !memcmp(ag_text_string(&now), ag_text_string(&file->bytes), now.bytes.count);
    ag_text_free(&now);
    return is_same;
}

/* Returns false. */
static bool refuse(file_scan *scan, const input *file, exit_status status, const char *cause) {
    const ag_diagnostic error =
        make_diagnostic(AG_SEVERITY_ERROR, "not-updated", file->path, "the file is left as it is: %s", cause);
    results_add(&scan->results, &error);
    scan->status = worse_status(scan->status, status);
    return false;
}

static bool replace_file(file_scan *scan, const input *file, const input *updated) {
    if (names_a_stream(file->path)) return refuse(scan, file, STATUS_TROUBLE, "a pipe cannot be rewritten");
    if (updated->status != STATUS_FINE)
        return refuse(scan, file, STATUS_FAILED,
                      LASTING_TEXT("with the new values, %s",
                                   ag_report_diagnostics(updated->reports[REPORT_OF_FILE], NULL)->message));
    if (!passes_quietly(updated, NULL))
        return refuse(scan, file, STATUS_FAILED,
                      "it would still fail, since a step has too many events or takes too much work");
    if (!is_unchanged(file)) return refuse(scan, file, STATUS_TROUBLE, "it has changed since it was read");
    ag_text bytes = console_text();
    ag_text_append(&bytes, ag_text_string(&updated->bytes), updated->bytes.bytes.count);
    return rewrite_file(file->path, &bytes) == STATUS_FINE ||
           refuse(scan, file, STATUS_TROUBLE, "it cannot be written");
}

/* Adds a value's text on one line. A long one is cut, so that the byte at `change` shows. */
static void add_excerpt(ag_text *message, const char *text, size_t size, size_t change) {
    size_t at = change > BYTES_BEFORE_CHANGE && size > MOST_BYTES_SHOWN ? change - BYTES_BEFORE_CHANGE : 0;
    while (ag_utf8_continues(text[at])) at--;
    if (at) ag_text_add(message, "...");
    for (const size_t end = message->bytes.count + MOST_BYTES_SHOWN;
         at < size && (message->bytes.count < end || ag_utf8_continues(text[at]));) {
        const size_t space = strspn(text + at, " \t\r\n");
        ag_text_append(message, space ? " " : text + at, 1);
        at += space ? space : 1;
    }
    if (at < size) ag_text_add(message, "...");
}

static void report_rewrite(file_scan *scan, const input *file, const rewritten_value *rewrite) {
    const uint32_t offset = ag_json_offset(rewrite->value), old_size = ag_json_end(rewrite->value) - offset;
    const char *before = file->document.text + offset, *after = ag_text_string(&rewrite->text);
    size_t change = 0;
    while (change < old_size && before[change] == after[change]) change++;
    ag_text message = console_text();
    ag_text_printf(&message, "changed %s from ", rewrite->value->string);
    add_excerpt(&message, before, old_size, change);
    ag_text_add(&message, " to ");
    add_excerpt(&message, after, rewrite->text.bytes.count, change);
    ag_diagnostic warning = step_diagnostic(file, rewrite->step, rewrite->layer, AG_SEVERITY_WARNING,
                                            "updated-expectation", ag_text_string(&message));
    set_place(&warning, &file->source, offset);
    results_add(&scan->results, &warning);
    ag_text_free(&message);
}

static bool apply_rewrites(file_scan *scan, input *file, ag_array *rewrites) {
    ag_sort(rewrites->items, rewrites->count, sizeof(rewritten_value), comes_first);
    ag_text text = splice(&file->document, rewrites);
    input updated = input_with_new_steps(file, encode_like(file, &text));
    ag_text_free(&text);
    if (console_memory()->failed || !replace_file(scan, file, &updated)) {
        input_close(&updated);
        return false;
    }
    for (uint32_t i = 0; i < rewrites->count; i++) report_rewrite(scan, file, &AG_ITEMS(*rewrites, rewritten_value)[i]);
    input_replace(file, &updated);
    return true;
}

uint32_t update_scenario(file_scan *scan, input *file) {
    ag_array rewrites = {0};
    passes_quietly(file, &rewrites);
    const uint32_t count = rewrites.count && apply_rewrites(scan, file, &rewrites) ? rewrites.count : 0;
    for (uint32_t i = 0; i < rewrites.count; i++) ag_text_free(&AG_ITEMS(rewrites, rewritten_value)[i].text);
    ag_array_free(console_memory(), &rewrites);
    return count;
}
