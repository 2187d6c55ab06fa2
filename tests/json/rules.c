/* Parsing by a foreign format's rules: a limit of values, and a key whose value is not read. */
#include "parsed.h"

#include <string.h>

static ag_memory memory;
static ag_reporter reporter;
static ag_document document;
static const ag_json_rules rules = {4, 2, "extras"};

static void clean_up(void) {
    ag_reporter_finish(&reporter, "", "", 0, NULL);
    ag_document_free(&memory, &document);
}

TestSuite(rules, .fini = clean_up);

static cJSON *parse_by_rules(const char *text) {
    if (reporter.memory) clean_up();
    reporter = ag_reporter_start(&memory);
    document = ag_json_parse_by(&reporter, text, strlen(text), &rules);
    cr_expect_eq(reporter.errors, !document.root, "%s", text);
    return document.root;
}

Test(rules, values_are_counted) {
    cr_expect(parse_by_rules("[1, 2, 3]"));
    cr_expect_null(parse_by_rules("[1, 2, 3, 4]"));
    cr_expect(parse_by_rules("{extras: [[[1, 2, 3, \"\\\"]\", {}]]], next: 1}"));
    cr_expect_null(parse_by_rules("{extras: [\"]}\\"));
}

Test(rules, what_was_passed_over_can_be_read_later) {
    cJSON *extras = parse_by_rules("{extras: [1, 2]}")->child;
    cr_assert(cJSON_IsRaw(extras));
    cr_assert(!extras->child);
    ag_json_expand(&reporter, &document, extras, &rules);
    cr_assert(cJSON_IsArray(extras));
    cr_assert(ag_json_count(extras) == 2);
    cr_expect_eq(ag_json_offset(extras->child->next), 13);

    extras = parse_by_rules("{extras: [1, 2, 3]}")->child;
    ag_json_expand(&reporter, &document, extras, &rules);
    cr_expect(cJSON_IsNull(extras));
    cr_expect(!extras->child);
}
