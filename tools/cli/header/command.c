/* `animgraph header` writes a C header of a graph's ids and names, or checks that one is up to date. */
#include "common/depfile.h"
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

static const char *prefix_of_name(const char *name) {
    const char *words = identifier_words(name);
    return words + (*words == '_');
}

/* Returns that of --prefix, or else makes one from the file's name. */
static const char *choose_prefix(const command_line *line) {
    if (has_option(line, &prefix_option)) return prefix_of_name(option_value(line, &prefix_option));
    const char *name = line->files[0];
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    const char *dot = strrchr(name, '.'), *stem = dot ? LASTING_TEXT("%.*s", (int)(dot - name), name) : name;
    return is_usable_prefix(prefix_of_name(stem)) ? prefix_of_name(stem)
                                                  : LASTING_TEXT("GRAPH%s", identifier_words(stem));
}

/* A header that is up to date is not rewritten, so that tuning a fade does not rebuild the game. */
static exit_status write_header(const command_line *line, const input *file) {
    if (file->is_scenario) {
        usage_error(line, "header takes a graph, but '%s' is a scenario", file->path);
        return STATUS_TROUBLE;
    }
    if (ag_event_name_count(file->graph) > MOST_EVENT_NAMES)
        return report_past_limit(file->path, MOST_EVENT_NAMES, "names of events in a header");
    const char *path = option_value(line, &output_option);
    ag_text header = console_text();
    add_header(&header, file->graph, choose_prefix(line));
    exit_status status = file_holds(path, &header) ? STATUS_FINE : STATUS_FAILED;
    if (status != STATUS_FINE && has_option(line, &check_option))
        console_error("%s: error: missing, or out of date for '%s'; run the same command without --check", path,
                      file->path);
    else if (status != STATUS_FINE)
        status = write_output(path, &header);
    ag_text_free(&header);
    return status == STATUS_FINE ? write_depfile(line, file->cache, NULL, 0) : status;
}

static bool check_target(const command_line *line) {
    const char *path = option_value(line, &output_option);
    if (has_option(line, &check_option) && (!path || !strcmp(path, "-")))
        return usage_error(line, "--check needs the header to look at: -o FILE");
    return has_option(line, &check_option) || check_output(line, &output_option, &header_output);
}

static bool check_prefix(const command_line *line) {
    const char *given = option_value(line, &prefix_option);
    return !given || is_usable_prefix(prefix_of_name(given)) ||
           usage_error(line, "--prefix must start with a letter, and not with the library's AG, unlike '%s'", given);
}

static exit_status header(const command_line *line) {
    if (!check_target(line) || !check_prefix(line) || !check_depfile(line, &output_option, "the header"))
        return STATUS_TROUBLE;
    return with_input(line, INPUT_TO_RUN, NULL, write_header);
}

const cli_command header_command = {
    .name = "header",
    .summary = "Write a C header of a graph's ids and names",
    .details = "A name that is changed in the graph then breaks the game's build, and not its play.",
    .example = "hero.json -o hero.h",
    .perform = header,
    .options = (const cli_option *const[]){&output_option, &force_option, &prefix_option, &check_option,
                                           &depfile_option, &or_always_option, NULL},
};
