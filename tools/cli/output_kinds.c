#include "output_kinds.h"

#include "paths.h"
#include "reading/source.h"
#include "system.h"
#include "tidy_json.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

static bool is_page(const char *text, const char *path) {
    (void)path;
    return starts_with(text, "<!doctype html>\n") && strstr(text, " \xC2\xB7 animgraph</title>\n");
}

static bool is_picture(const char *text, const char *path) {
    (void)path;
    return starts_with(text, "digraph animgraph {\n") ||
           (starts_with(text, "flowchart TB\n") && strstr(text, "\n  classDef caption fill:")) ||
           (starts_with(text, "<svg ") && strstr(text, "</title>\n<style>text{fill:#1f2328}.dim{"));
}

static bool is_header(const char *text, const char *path) {
    (void)path;
    return starts_with(text, "/* The ids and names of a graph. Written by `animgraph header`");
}

static bool is_schema(const char *text, const char *path) {
    (void)path;
    return starts_with(text, "{\n  \"$schema\": \"http://json-schema.org/") &&
           (strstr(text, "\"title\": \"animgraph\"") || strstr(text, "animation graph for animgraph") ||
            strstr(text, "plays an animgraph graph"));
}

/* The formats `text` and `github` end with the counts of `validate` or of `test`. */
static bool ends_with_counts(const char *text) {
    const char *line = text + strlen(text) - ends_with(text, "\n");
    while (line > text && line[-1] != '\n') line--;
    return matches_pattern("* graph* scenario* checked*: * error*, * warning*\n", line) ||
           (*line >= '0' && *line <= '9' && matches_pattern("* passed, * failed\n", line));
}

static bool is_report(const char *text, const char *path) {
    (void)path;
    return starts_with(text, "{\"diagnostics\": [") ||
           (starts_with(text, "{\"$schema\":") && strstr(text, "\"driver\": {\"name\": \"animgraph\"")) ||
           (starts_with(text, "<?xml ") && strstr(text, "\n<testsuites name=\"animgraph ")) || ends_with_counts(text);
}

/* Ours has one rule, whose target is the file itself. A compiler's has another target, and a makefile has more. */
static bool is_depfile(const char *text, const char *path) {
    const char *colon = strstr(text, ": \\\n  ");
    if (!colon || colon + strlen(": \\") != strchr(text, '\n')) return false;
    for (const char *end = strchr(text, '\n'); end && end[1]; end = strchr(end + 1, '\n'))
        if (!starts_with(end - 1, "\\\n  ")) return false;
    const char *name = path + folder_length(path, (int)strlen(path));
    while (*name && name[strcspn(name, " #$")]) name += strcspn(name, " #$") + 1; /* past what is escaped */
    return strlen(name) <= (size_t)(colon - text) && starts_with(colon - strlen(name), name);
}

static bool expects_everything(const cJSON *step) {
    const cJSON *expect = cJSON_GetObjectItemCaseSensitive(step, "expect");
    const cJSON *first = cJSON_IsArray(expect) ? expect->child : expect;
    return cJSON_GetObjectItemCaseSensitive(first, "node") && cJSON_GetObjectItemCaseSensitive(first, "weights");
}

/* A scenario that someone wrote, or added a comment to, does not have the recorder's layout. */
static bool is_recording(const char *text, const char *path) {
    (void)path;
    ag_document document = parse_quietly(text, strlen(text));
    const cJSON *steps = cJSON_GetObjectItemCaseSensitive(document.root, "steps");
    bool is_ours = cJSON_IsArray(steps) && cJSON_GetObjectItemCaseSensitive(document.root, "graph");
    for (const cJSON *step = is_ours ? steps->child : NULL; step; step = step->next)
        is_ours &= expects_everything(step);
    ag_text tidy = console_text();
    if (is_ours) add_tidy_json(&tidy, document.root);
    is_ours = is_ours && !strcmp(ag_text_string(&tidy), text);
    ag_text_free(&tidy);
    ag_document_free(console_memory(), &document);
    return is_ours;
}

const output_kind page_output = {"a page of 'animgraph view'", is_page};
const output_kind picture_output = {"a picture of 'animgraph draw'", is_picture};
const output_kind header_output = {"a header of 'animgraph header'", is_header};
const output_kind schema_output = {"a schema of 'animgraph schema'", is_schema};
const output_kind report_output = {"a report of 'animgraph validate' or 'animgraph test'", is_report};
const output_kind depfile_output = {"a depfile of 'animgraph validate' or 'animgraph test'", is_depfile};
const output_kind recording_output = {"a recording as 'animgraph run' wrote it", is_recording};
