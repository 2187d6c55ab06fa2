/* `animgraph diff` lists the changes between two graphs, and says whether they play alike. Git can call it too. */
#include "common/output.h"
#include "import/options.h"
#include "report.h"

#include <stdlib.h>

/* In millions of steps, as --budget takes it. */
enum { LARGEST_BUDGET = 1000000 };

/* Markdown comes after the formats that `validate` has. */
enum { FORMAT_MARKDOWN = FORMAT_JUNIT + 1 };

static const cli_option diff_format_option = {"--format", NULL, "FORMAT",
                                              "text (the default), markdown, json, sarif, github or junit"};
static const cli_option scenario_option = {"--output", "-o", "FILE",
                                           "If they play differently, write a scenario that passes only on OLD"};
static const cli_option budget_option = {"--budget", NULL, "MILLIONS",
                                         "The steps that the search for a difference in play may take"};

typedef struct diff_request {
    version_paths old, new;
    bool is_from_git;
    uint32_t format, budget;
    const char *scenario; /* from -o, or NULL */
} diff_request;

/* ---- The command line ---- */

/* Git's operands. The last two come only with a rename or a copy. */
enum {
    GIT_PATH,
    GIT_OLD_FILE,
    GIT_OLD_HASH,
    GIT_OLD_MODE,
    GIT_NEW_FILE,
    GIT_NEW_HASH,
    GIT_NEW_MODE,
    GIT_NEW_PATH,
    GIT_NOTES
};

static bool is_git_mode(const char *word) { return !strcmp(word, ".") || (*word && !word[strspn(word, "01234567")]); }

static bool has_git_operands(const command_line *line) {
    return line->file_count > GIT_NEW_MODE && line->file_count <= GIT_NOTES + 1 &&
           is_git_mode(line->files[GIT_OLD_MODE]) && is_git_mode(line->files[GIT_NEW_MODE]);
}

/* Git gives only the path of a file that has a conflict. */
static bool is_unmerged(const command_line *line) { return line->file_count == 1 && getenv("GIT_DIFF_PATH_TOTAL"); }

/* Git runs a driver in the repository's root. With --relative, its paths lead from the folder in which it was called.
 */
static const char *home_of_git_path(const char *path) {
    const char *prefix = getenv("GIT_PREFIX"), *below = LASTING_TEXT("%s%s", prefix ? prefix : "", path);
    return !*identify_file(path).text && *identify_file(below).text ? below : path;
}

static bool read_operands(const command_line *line, diff_request *request) {
    const char *const *words = line->files;
    request->is_from_git = has_git_operands(line);
    if (request->is_from_git) {
        const char *path = words[GIT_PATH], *new_path = line->file_count > GIT_NEW_PATH ? words[GIT_NEW_PATH] : path;
        request->old = (version_paths){words[GIT_OLD_FILE], LASTING_TEXT("a/%s", path), home_of_git_path(path)};
        request->new = (version_paths){words[GIT_NEW_FILE], new_path, home_of_git_path(new_path)};
        return true;
    }
    if (line->file_count != 2) return usage_error(line, "diff takes two files, the old one and the new one");
    request->old = (version_paths){words[0], words[0], words[0]};
    request->new = (version_paths){words[1], words[1], words[1]};
    return strcmp(words[0], "/dev/stdin") != 0 || strcmp(words[1], "/dev/stdin") != 0 ||
           usage_error(line, "only one of the two files can be standard input");
}

static bool read_request(const command_line *line, diff_request *request) {
    const char *names[FORMAT_MARKDOWN + 2] = {[FORMAT_MARKDOWN] = "markdown"};
    memcpy(names, format_names, FORMAT_MARKDOWN * sizeof *names);
    *request = (diff_request){.format = choose_format(line, &diff_format_option, names),
                              .scenario = option_value(line, &scenario_option)};
    return request->format != AG_NONE && read_operands(line, request) &&
           option_count(line, &budget_option, 1, LARGEST_BUDGET, &request->budget) &&
           check_output(line, &scenario_option, &recording_output);
}

/* ---- The comparison ---- */

static behaviour compare_play(const diff_request *request, const graph_version *old, const graph_version *new) {
    if (!old->is_absent && !new->is_absent) return compare_behaviour(old->loaded, new->loaded, request->budget);
    return (behaviour){.likeness = AG_DIFFERENT,
                       .new_place = AG_NOWHERE,
                       .verdict = old->is_absent ? "The graph is new." : "The graph is gone."};
}

/* The scenario can name the old file only if that lies where it belongs. */
static exit_status write_scenario(const diff_request *request, diff_report *report) {
    if (!request->scenario || !report->play.has_scenario) return STATUS_FINE;
    const version_paths *paths = &report->old->paths;
    const cached_graph *old = report->old->loaded;
    const char *path = strcmp(paths->content, paths->home) ? "" : paths->content;
    ag_text text = behaviour_scenario(&report->play, old, path, request->scenario);
    const exit_status status = write_output(request->scenario, &text);
    if (status == STATUS_FINE) report->scenario = request->scenario;
    return status;
}

static void add_report(const diff_request *request, const diff_report *report, command_results *results) {
    if (report->scenario && ag_is_listed(report->scenario, "-|/dev/stdout")) return; /* the scenario took its place */
    if (request->format == FORMAT_MARKDOWN)
        add_markdown_report(&results->lines, report);
    else
        (request->format == FORMAT_TEXT ? add_text_report : add_diagnostics_of)(results, report);
}

static void outline_version(graph_outline *outline, const graph_version *version, bool is_old) {
    const cached_graph *loaded = version->loaded;
    outline_graph(outline, loaded->graph, loaded->source.text, loaded->source.size, is_old);
}

static exit_status compare_versions(const diff_request *request, const graph_version *old, const graph_version *new,
                                    command_results *results) {
    graph_outline old_outline, new_outline;
    outline_version(&old_outline, old, true);
    outline_version(&new_outline, new, false);
    ag_array changes = find_changes(&old_outline, &new_outline);
    diff_report report = {old, new, changes.items, changes.count, new_outline.root, compare_play(request, old, new),
                          NULL};
    exit_if_out_of_memory();
    const exit_status written = write_scenario(request, &report);
    add_report(request, &report, results);
    const bool differs = report.play.likeness == AG_DIFFERENT;
    behaviour_free(&report.play);
    ag_array_free(console_memory(), &changes);
    outline_free(&new_outline);
    outline_free(&old_outline);
    return worse_status(written, differs ? STATUS_FAILED : STATUS_FINE);
}

/* The errors so far are lines of text, which have been held back. */
static void turn_errors_into_markdown(command_results *results, const char *name) {
    ag_text errors = results->lines;
    results->lines = console_text();
    add_markdown_errors(&results->lines, name, ag_text_string(&errors));
    ag_text_free(&errors);
}

static exit_status load_and_compare(const diff_request *request, version_loader *loader) {
    command_results *results = loader->results;
    graph_version old, new;
    exit_status status = version_open(&old, loader, request->old, request->new.home);
    status = worse_status(status, version_open(&new, loader, request->new, request->old.home));
    const char *name = (new.is_absent ? &old : &new)->paths.name;
    if (status == STATUS_FINE)
        status = compare_versions(request, &old, &new, results);
    else if (request->format == FORMAT_MARKDOWN)
        turn_errors_into_markdown(results, name);
    else if (request->is_from_git && request->format == FORMAT_TEXT)
        results_print(results, STYLE_PLAIN, "", "Not compared. 'git diff --no-ext-diff' shows the lines that changed.");
    const outcome result = status == STATUS_FINE ? OUTCOME_PASSED : OUTCOME_FAILED;
    results_add_file(results, (file_result){.path = name, .detail = "not compared", .outcome = result});
    version_close(&new);
    version_close(&old);
    return status;
}

static command_results start_results(const diff_request *request) {
    const bool is_markdown = request->format == FORMAT_MARKDOWN;
    command_results results = results_start("diff", is_markdown ? FORMAT_TEXT : (result_format)request->format, NULL);
    results.holds_lines = is_markdown;
    if (request->is_from_git && request->format == FORMAT_TEXT)
        results_print(&results, STYLE_BOLD, "animgraph diff", " %s b/%s", request->old.name, request->new.name);
    return results;
}

static exit_status diff(const command_line *line) {
    if (is_unmerged(line)) {
        console_error("* Unmerged path %s", line->files[0]);
        return STATUS_FINE;
    }
    diff_request request;
    engine_projects assets = {0};
    version_loader loader = {.graphs.options.skip_checks = true};
    exit_status status = STATUS_TROUBLE;
    if (read_request(line, &request) && read_import_options(line, lasting_arena(), &assets, &loader.importing)) {
        command_results results = start_results(&request);
        loader.results = &results;
        loader.importing.validation = &loader.graphs.options; /* so that a controller's overrides are left out */
        status = load_and_compare(&request, &loader);
        if (request.is_from_git) status = STATUS_FINE; /* any other would stop Git at this file */
        status = worse_status(status, results_finish(&results));
    }
    graph_cache_free(&loader.graphs);
    projects_free(&assets);
    return status;
}

const cli_command diff_command = {
    .name = "diff",
    .summary = "List the changes between two graphs, and find an input on which they play differently",
    .details = "The status is 0 if they play alike, and 1 if not. Either may be a Unity controller or a Cocos graph.\n"
               "It also takes the operands that Git gives to a diff driver, and then has the status 0.",
    .example = "old/hero.json graphs/hero.json --format markdown",
    .perform = diff,
    .options = (const cli_option *const[]){&scenario_option, &force_option, &diff_format_option, &json_option,
                                           &budget_option, &project_option, &fps_option, &era_option, NULL},
    .files = OLD_AND_NEW,
};
