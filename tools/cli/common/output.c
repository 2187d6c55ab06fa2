/* Replaces files safely, and recognises what the commands wrote earlier. */
#include "output.h"

#include "common/input/files.h"
#include "common/input/source.h"
#include "json_writer.h"
#include "paths.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A longer file is recognised by its start alone. */
enum { MOST_BYTES_READ = 64 << 20 };

/* This and the next two functions return 0, or an errno. */
static int write_and_close(FILE *file, const ag_text *text) {
    if (!file) return errno;
    const int error = fwrite(ag_text_string(text), 1, text->bytes.count, file) == text->bytes.count ? 0 : errno;
    return fclose(file) && !error ? errno : error;
}

/* Writes a temporary file beside `path`, and then renames it over that. */
static int replace(const char *path, const ag_text *text) {
    ag_text name = console_text();
    ag_text_append(&name, path, (size_t)folder_length(path, (int)strlen(path)));
    ag_text_add(&name, ".animgraph-XXXXXX");
    FILE *file = console_memory()->failed ? NULL : create_replacement(name.bytes.items, path);
    int error = write_and_close(file, text);
    if (file && !error) error = move_file(ag_text_string(&name), path);
    if (file && error) remove(ag_text_string(&name));
    ag_text_free(&name);
    return error;
}

/* Replaces the target of a link and not the link. A device or a pipe is written in place. */
static int write_file(const char *path, const ag_text *text) {
    const file_status old = describe_file(path);
    if (old.error) return replace(path, text);
    if (!old.is_regular) return write_and_close(fopen(path, "wb"), text);
    char *target = real_path(path);
    const int error = target ? replace(target, text) : errno;
    free(target);
    return error;
}

bool names_a_stream(const char *path) {
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/stderr") ||
           names_a_descriptor(path);
}

exit_status rewrite_file(const char *path, ag_text *text) {
    if (console_memory()->failed) {
        ag_text_free(text);
        return STATUS_TROUBLE;
    }
    if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout")) {
        console_write(stdout, text);
        return STATUS_FINE;
    }
    /* A stream is appended to, because the shell may have opened it on a log. */
    const int error =
        names_a_stream(path) ? write_and_close(open_descriptor(path, "ab"), text) : write_file(path, text);
    ag_text_free(text);
    if (!error) return STATUS_FINE;
    console_error("animgraph: cannot write '%s': %s", path, strerror(error));
    return STATUS_TROUBLE;
}

static bool has_been_read(const char *path) {
    const char *read;
    for (uint32_t i = 0; (read = path_read_at(i)); i++)
        if (is_same_file(path, read)) return true;
    return false;
}

/* check_output knows only the files on the command line, and not those that they lead to. */
exit_status write_output(const char *path, ag_text *text) {
    if (!would_replace_content(path) || !has_been_read(path)) return rewrite_file(path, text);
    ag_text_free(text);
    console_error("animgraph: the output would overwrite '%s', which this run reads", path);
    return STATUS_TROUBLE;
}

/* Whether the last line is the summary of `validate` or `test`, as it is in the formats `text` and `github`. */
static bool ends_with_counts(const char *text, const char *path) {
    (void)path;
    const char *line = text + strlen(text) - ends_with(text, "\n");
    while (line > text && line[-1] != '\n') line--;
    return matches_pattern("* graph* scenario* checked*: * error*, * warning*\n", line) ||
           (ag_is_digit(*line) && matches_pattern("* passed, * failed\n", line));
}

/* Our depfile has one rule, whose target is the file itself. A compiler's has another target, and a makefile has
 * more rules. */
static bool is_depfile(const char *text, const char *path) {
    const char *colon = strstr(text, ": \\\n  ");
    if (!colon || colon + strlen(": \\") != strchr(text, '\n')) return false;
    for (const char *end = strchr(text, '\n'); end && end[1]; end = strchr(end + 1, '\n'))
        if (!starts_with(end - 1, "\\\n  ")) return false;
    const char *name = path + folder_length(path, (int)strlen(path));
    while (*name && name[strcspn(name, " #$")]) name += strcspn(name, " #$") + 1; /* skips what would be escaped */
    return strlen(name) <= (size_t)(colon - text) && starts_with(colon - strlen(name), name);
}

static bool is_recorded_step(const cJSON *step) {
    const cJSON *expect = cJSON_GetObjectItemCaseSensitive(step, "expect");
    const cJSON *first = cJSON_IsArray(expect) ? expect->child : expect;
    return cJSON_GetObjectItemCaseSensitive(first, "node") && cJSON_GetObjectItemCaseSensitive(first, "weights");
}

/* A recording is exactly as the recorder lays it out. A scenario that someone wrote or commented is not. */
static bool is_recording(const char *text, const char *path) {
    (void)path;
    ag_document document = parse_quietly(text, strlen(text));
    const cJSON *steps = cJSON_GetObjectItemCaseSensitive(document.root, "steps");
    bool is_ours = cJSON_IsArray(steps) && cJSON_GetObjectItemCaseSensitive(document.root, "graph");
    for (const cJSON *step = is_ours ? steps->child : NULL; step; step = step->next) is_ours &= is_recorded_step(step);
    ag_text tidy = console_text();
    if (is_ours) add_tidy_json(&tidy, document.root);
    is_ours = is_ours && !strcmp(ag_text_string(&tidy), text);
    ag_text_free(&tidy);
    ag_document_free(console_memory(), &document);
    return is_ours;
}

enum { MOST_SIGNATURES = 3 };

/* A file is of this kind if it has one of the signatures, or if `recognises` says so. Both see its text as UTF-8 with
 * LF line ends. */
struct output_kind {
    const char *name; /* completes "it is not ..." */
    struct {
        const char *start, *part; /* how the text starts, and something else that it contains */
    } signatures[MOST_SIGNATURES];
    bool (*recognises)(const char *text, const char *path); /* or NULL */
};

#define SCHEMA_START "{\n  \"$schema\": \"http://json-schema.org/"

const output_kind page_output = {
    "a page of 'animgraph view'", {{"<!doctype html>\n", " \xC2\xB7 animgraph</title>\n"}}, NULL};
const output_kind picture_output = {"a picture of 'animgraph draw'",
                                    {{"digraph animgraph {\n", ""},
                                     {"flowchart TB\n", "\n  classDef caption fill:"},
                                     {"<svg ", "</title>\n<style>text{fill:#1f2328}.dim{"}},
                                    NULL};
const output_kind header_output = {
    "a header of 'animgraph header'", {{"/* The ids and names of a graph. Written by `animgraph header`", ""}}, NULL};
const output_kind schema_output = {"a schema of 'animgraph schema'",
                                   {{SCHEMA_START, "\"title\": \"animgraph\""},
                                    {SCHEMA_START, "animation graph for animgraph"},
                                    {SCHEMA_START, "plays an animgraph graph"}},
                                   NULL};
const output_kind report_output = {"a report of 'animgraph validate' or 'animgraph test'",
                                   {{"{\"diagnostics\": [", ""},
                                    {"{\"$schema\":", "\"driver\": {\"name\": \"animgraph\""},
                                    {"<?xml ", "\n<testsuites name=\"animgraph "}},
                                   ends_with_counts};
const output_kind depfile_output = {"a depfile of 'animgraph validate' or 'animgraph test'", .recognises = is_depfile};
const output_kind recording_output = {"a recording as 'animgraph run' wrote it", .recognises = is_recording};

static bool is_of_kind(const output_kind *kind, const char *text, const char *path) {
    for (size_t i = 0; i < MOST_SIGNATURES && kind->signatures[i].start; i++)
        if (starts_with(text, kind->signatures[i].start) && strstr(text, kind->signatures[i].part)) return true;
    return kind->recognises && kind->recognises(text, path);
}

bool would_replace_content(const char *path) {
    if (!path || names_a_stream(path)) return false;
    const file_status file = describe_file(path);
    return file.is_regular && file.size > 0;
}

/* Returns the file as UTF-8 with LF line ends, or nothing if it is binary. */
static ag_text read_text(const char *path) {
    ag_text decoded = peek_text(path, MOST_BYTES_READ), text = console_text();
    const char *at = ag_text_string(&decoded);
    for (const bool is_text = strlen(at) == decoded.bytes.count; is_text && *at; at++)
        if (!starts_with(at, "\r\n")) ag_text_append(&text, at, 1);
    ag_text_free(&decoded);
    return text;
}

bool file_holds(const char *path, const ag_text *text) {
    if (!would_replace_content(path)) return false;
    ag_text held = read_text(path);
    const bool holds = !strcmp(ag_text_string(&held), ag_text_string(text));
    ag_text_free(&held);
    return holds;
}

bool check_output(const command_line *line, const cli_option *target, const output_kind *kind) {
    return may_replace(line, target, option_value(line, target), kind);
}

bool may_replace(const command_line *line, const cli_option *target, const char *path, const output_kind *kind) {
    if (!would_replace_content(path)) return true;
    for (uint32_t i = 0; i < line->file_count && line->command->files != KIND_OR_NOTHING; i++)
        if (is_same_file(path, line->files[i]))
            return usage_error(line, "%s would overwrite '%s', which this run reads", target->name, path);
    if (has_option(line, &force_option)) return true;
    ag_text held = read_text(path);
    const bool is_earlier_output = is_of_kind(kind, ag_text_string(&held), path);
    ag_text_free(&held);
    return is_earlier_output || usage_error(line, "%s would overwrite '%s', which is not %s: add --force to replace it",
                                            target->name, path, kind->name);
}
