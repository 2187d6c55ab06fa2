/* Parses a text for a test, and keeps the result until the next. */
#include "json/parsed.h"

#include "json/write.h"

#include <string.h>

parse_result parsed;

static const char *parse_and_check(const void *bytes, size_t size, tree_check check) {
    forget();
    parsed.memory.allocator = ledger_allocator(&parsed.counts);
    parsed.strict.memory = &parsed.memory;
    parsed.bytes = malloc(size ? size : 1); /* with no NUL, so that ASan sees a read past the end */
    REQUIRE(parsed.bytes);
    memcpy(parsed.bytes, bytes, size);
    ag_reporter reporter = ag_reporter_start(&parsed.memory);
    parsed.document = ag_json_parse(&reporter, parsed.bytes, size, AG_MAX_JSON_DEPTH);
    if (parsed.document.root) ag_json_write(&parsed.strict, parsed.document.root);
    if (parsed.document.root && check) check(&reporter, parsed.document.root);
    ag_reporter_finish(&reporter, "text", parsed.document.text, parsed.document.size, &parsed.report);
    return ag_text_string(&parsed.strict);
}

const char *parse_bytes(const void *bytes, size_t size) { return parse_and_check(bytes, size, NULL); }

const char *parse(const char *text) { return parse_bytes(text, strlen(text)); }

void expect_parse_mistakes(const mistake *mistakes, size_t count, tree_check check) {
    for (size_t i = 0; i < count; i++) {
        buffer text = without_marks(mistakes[i].marked);
        parse_and_check(text.bytes, text.size, check);
        expect_report(parsed.report, &mistakes[i]);
        buffer_free(&text);
    }
}

void forget(void) {
    ag_report_destroy(parsed.report);
    ag_text_free(&parsed.strict);
    ag_document_free(&parsed.memory, &parsed.document);
    free(parsed.bytes);
    REQUIRE(parsed.counts.live_blocks == 0);
    parsed = (parse_result){0};
}
