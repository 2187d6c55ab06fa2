/* `animgraph header` writes a C header of a graph's ids and names, or checks that one is up to date. */
#include "common/diagnostics.h"
#include "common/input/input.h"
#include "common/output.h"
#include "header.h"

#include <string.h>

/* Every other kind of name has a limit in the format. */
enum { MOST_EVENT_NAMES = 65536 };

static const cli_option prefix_option = {"--prefix", NULL, "NAME",
                                         "What each identifier starts with (default: the name of the graph's file)"};
static const cli_option check_option = {"--check", NULL, NULL, "Write nothing, and fail if the output is out of date"};

/* The prefix AG would clash with the library's own names, such as AG_NODE_ENTRY. */
static bool is_usable_prefix(const char *prefix) {
    const bool is_ours = !strcmp(prefix, "AG") || !strncmp(prefix, "AG_", 3);
    return *prefix >= 'A' && *prefix <= 'Z' && !is_ours;
}

static ag_text prefix_of_file(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    const char *dot = strrchr(path, '.');
    ag_text stem = console_text(), prefix = console_text();
    ag_text_append(&stem, path, dot ? (size_t)(dot - path) : strlen(path));
    add_identifier_words(&prefix, ag_text_string(&stem));
    if (!is_usable_prefix(ag_text_string(&prefix))) {
        ag_text_truncate(&prefix, 0);
        ag_text_add(&prefix, "GRAPH");
        add_identifier_words(&prefix, ag_text_string(&stem));
    }
    ag_text_free(&stem);
    return prefix;
}

static bool read_prefix(const command_line *line, ag_text *prefix) {
    const char *given = option_value(line, &prefix_option);
    if (!given) {
        *prefix = prefix_of_file(line->files[0]);
        return true;
    }
    add_identifier_words(prefix, given);
    return is_usable_prefix(ag_text_string(prefix)) ||
           usage_error(line, "--prefix must start with a letter, and not with the library's AG, unlike '%s'", given);
}

/* A header that is up to date is not rewritten, so that tuning a fade does not rebuild the game. */
static exit_status write_header(const command_line *line, const input *file, const char *prefix) {
    const char *path = option_value(line, &output_option);
    ag_text header = console_text();
    add_header(&header, file->graph, prefix);
    exit_status status = file_holds(path, &header) ? STATUS_FINE : STATUS_FAILED;
    if (status != STATUS_FINE && has_option(line, &check_option))
        console_error("%s: error: missing, or out of date for '%s'; run the same command without --check", path,
                      file->path);
    else if (status != STATUS_FINE)
        status = write_output(path, &header);
    ag_text_free(&header);
    return status;
}

static exit_status header_of_input(const command_line *line, const char *prefix) {
    input file = input_open(line->files[0], INPUT_TO_RUN);
    exit_status status = file.status;
    if (status != STATUS_FINE) {
        input_write_diagnostics(&file, stderr);
    } else if (file.is_scenario) {
        usage_error(line, "header takes a graph, but '%s' is a scenario", file.path);
        status = STATUS_TROUBLE;
    } else if (ag_event_name_count(file.graph) > MOST_EVENT_NAMES) {
        status = report_past_limit(file.path, MOST_EVENT_NAMES, "names of events in a header");
    } else {
        status = write_header(line, &file, prefix);
    }
    input_close(&file);
    return status;
}

static bool check_target(const command_line *line) {
    const char *path = option_value(line, &output_option);
    if (has_option(line, &check_option) && (!path || !strcmp(path, "-")))
        return usage_error(line, "--check needs the header to look at: -o FILE");
    return has_option(line, &check_option) || check_output(line, &output_option, &header_output);
}

static exit_status header(const command_line *line) {
    ag_text prefix = console_text();
    const exit_status status = check_target(line) && read_prefix(line, &prefix)
                                   ? header_of_input(line, ag_text_string(&prefix))
                                   : STATUS_TROUBLE;
    ag_text_free(&prefix);
    return status;
}

const cli_command header_command = {
    .name = "header",
    .summary = "Write a C header of a graph's ids and names",
    .details = "A name that is changed in the graph then breaks the game's build, and not its play.",
    .example = "hero.json -o hero.h",
    .perform = header,
    .options = (const cli_option *const[]){&output_option, &force_option, &prefix_option, &check_option, NULL},
};
