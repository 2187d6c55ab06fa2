/* The last text that was parsed. Suites that use it have `.fini = forget`. */
#ifndef TESTS_JSON_PARSED_H
#define TESTS_JSON_PARSED_H

#include "support/allocator.h"
#include "support/report_assert.h"
#include "json/json.h"

#include <criterion/criterion.h>

typedef struct parse_result {
    ledger counts;
    ag_memory memory;
    char *bytes;
    ag_document document;
    ag_text strict; /* the tree, written again */
    ag_report *report;
} parse_result;

extern parse_result parsed;

typedef void (*tree_check)(ag_reporter *reporter, const cJSON *root);

/* Returns the tree as strict JSON, or "" if there is none. */
const char *parse_bytes(const void *bytes, size_t size);
const char *parse(const char *text);
/* `check` may be NULL. */
void expect_parse_mistakes(const mistake *mistakes, size_t count, tree_check check);
void forget(void);

#endif
