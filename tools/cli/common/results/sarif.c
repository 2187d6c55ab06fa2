/* --format sarif: SARIF 2.1.0, for code scanning and for editors. */
#include "base/names.h"
#include "common/diagnostics.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "results.h"

#include <ctype.h>
#include <string.h>

static void add_text_object(ag_text *json, const char *key, ag_text *text) {
    json_open_object(json, key);
    json_string(json, "text", ag_text_string(text));
    json_close_object(json);
    ag_text_free(text);
}

/* In a message, braces would be placeholders and "[text](target)" a link. */
static void add_message(ag_text *json, const char *message) {
    const bool has_link = strstr(message, "](") != NULL;
    ag_text text = console_text();
    for (const char *at = message; *at; at++) {
        if (*at == '{' || *at == '}') ag_text_append(&text, at, 1);
        if (has_link && strchr("[]\\", *at)) ag_text_add(&text, "\\");
        ag_text_append(&text, at, 1);
    }
    add_text_object(json, "message", &text);
}

static void add_uri(ag_text *json, const char *path) {
    ag_text uri = console_text();
    while (!strncmp(path, "./", 2) && path[2] && path[2] != '/') path += 2;
    const bool has_drive = root_length(path) > 1 && path[1] == ':';
    if (root_length(path)) ag_text_add(&uri, has_drive ? "file:///" : root_length(path) > 1 ? "file:" : "file://");
    if (has_drive) {
        ag_text_append(&uri, path, 2);
        path += 2;
    }
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        ag_text_printf(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    json_open_object(json, "artifactLocation");
    json_string(json, "uri", ag_text_string(&uri));
    json_close_object(json);
    ag_text_free(&uri);
}

static void add_location(ag_text *json, const ag_diagnostic *it) {
    json_open_object(json, "physicalLocation");
    add_uri(json, it->file);
    if (it->line) {
        json_open_object(json, "region");
        json_number(json, "startLine", it->line);
        json_number(json, "startColumn", it->column);
        json_close_object(json);
    }
    json_close_object(json);
}

static void add_notes(ag_text *json, const ag_diagnostic *first) {
    json_open_list(json, "relatedLocations");
    uint32_t id = 0;
    for (const ag_diagnostic *note = first; note; note = note->related) {
        json_open_object(json, NULL);
        json_number(json, "id", ++id);
        add_location(json, note);
        add_message(json, note->message);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_result(ag_text *json, const ag_diagnostic *it, uint32_t rule) {
    json_open_object(json, NULL);
    json_string(json, "ruleId", it->code);
    json_number(json, "ruleIndex", rule);
    json_string(json, "level", severity_name(it->severity));
    add_message(json, it->message);
    json_open_list(json, "locations");
    json_open_object(json, NULL);
    add_location(json, it);
    json_close_object(json);
    json_close_list(json);
    if (it->related) add_notes(json, it->related);
    json_close_object(json);
}

/* "unknown-key" has the title "Unknown key". */
static ag_text title_of(const char *code) {
    ag_text title = console_text();
    for (const char *at = code; *at; at++)
        ag_text_printf(&title, "%c", at == code ? toupper(*at) : *at == '-' ? ' ' : *at);
    return title;
}

static void add_rule(ag_text *json, const ag_diagnostic *example) {
    json_open_object(json, NULL);
    json_string(json, "id", example->code);
    ag_text text = title_of(example->code);
    add_text_object(json, "shortDescription", &text);
    ag_text_add(&text, describe_code(example->code));
    add_text_object(json, "fullDescription", &text);
    ag_text_printf(&text, "See '%s' in animgraph's docs/diagnostics.md or docs/cli.md.", example->code);
    add_text_object(json, "help", &text);
    json_open_object(json, "defaultConfiguration");
    json_string(json, "level", severity_name(example->severity));
    json_close_object(json);
    json_close_object(json);
}

/* A rule for each code that occurs. `rules` receives their indices. */
static void add_tool(ag_text *json, const results *it, ag_names *rules) {
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_string(json, "name", "animgraph");
    json_string(json, "version", ag_version());
    json_open_list(json, "rules");
    for (uint32_t i = 0, count = 0; i < it->diagnostics.count; i++) {
        const ag_diagnostic *diagnostic = &AG_ITEMS(it->diagnostics, ag_diagnostic)[i];
        if (!ag_names_claim(console_memory(), rules, 0, diagnostic->code, count)) continue;
        count++;
        add_rule(json, diagnostic);
    }
    json_close_list(json);
    json_close_object(json);
    json_close_object(json);
}

static void add_run(ag_text *json, const results *it) {
    ag_names rules = {0};
    json_open_object(json, NULL);
    add_tool(json, it, &rules);
    json_string(json, "columnKind", "unicodeCodePoints");
    json_open_list(json, "results");
    for (uint32_t i = 0; i < it->diagnostics.count; i++) {
        const ag_diagnostic *diagnostic = &AG_ITEMS(it->diagnostics, ag_diagnostic)[i];
        add_result(json, diagnostic, ag_names_find(&rules, 0, diagnostic->code));
    }
    json_close_list(json);
    json_close_object(json);
    ag_names_free(console_memory(), &rules);
}

void add_sarif_results(ag_text *json, const results *it) {
    json_open_object(json, NULL);
    json_string(json, "$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_string(json, "version", "2.1.0");
    json_open_list(json, "runs");
    add_run(json, it);
    json_close_list(json);
    json_close_object(json);
    ag_text_add(json, "\n");
}
