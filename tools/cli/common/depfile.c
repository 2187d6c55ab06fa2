/* Writes --depfile: the rule by which a build checks again when any file changes, even one that only a scenario
 * names. */
#include "depfile.h"

#include "common/output.h"
#include "common/paths.h"
#include "common/system.h"

#include <string.h>

/* Make reads these characters as syntax, or Ninja as the end of a name. No escape for them works in both and also
 * survives CMake, which rewrites depfiles. */
#define NOT_WRITABLE "\"&'*:;<=>?[\\^`|"

const cli_option depfile_option = {"--depfile", NULL, "FILE",
                                   "If all is well, write a Make rule by which FILE depends on every file read"};
const cli_option or_always_option = {"--or-always", NULL, NULL,
                                     "If the depfile cannot name a file, have CMake or Ninja run this at every build"};

bool check_depfile(const command_line *line, const cli_option *output, const char *what) {
    const char *other = option_value(line, output), *depfile = option_value(line, &depfile_option);
    if (!depfile && has_option(line, &or_always_option)) return usage_error(line, "--or-always needs --depfile");
    if (other && depfile && !strcmp(other, depfile) && !names_a_stream(other))
        return usage_error(line, "--depfile would overwrite '%s', which is %s", depfile, what);
    return check_output(line, &depfile_option, &depfile_output);
}

typedef struct depfile_rule {
    ag_text text;
    ag_names listed; /* the prerequisites so far */
    /* A file that does not exist, and so keeps the rule out of date, stands in for each that cannot be named. If this
     * is NULL, such a file is refused. */
    const char *stand_in;
    bool is_refused;
} depfile_rule;

/* Returns the first character that Make or Ninja would misread, or NULL. */
static const char *find_unwritable(const char *path, bool is_target) {
    for (const char *at = path; *at; at++) {
        if (at == path + 1 && root_length(path) > 1 && *at == ':') continue; /* as in C:/art */
        const bool is_control = (unsigned char)*at < ' ' || *at == 0x7F;
        const bool is_pattern = is_target && *at == '%';
        const bool is_home = *at == '~' && (size_t)(at - path) == strspn(path, "./");
        const bool is_bad_end = !at[1] && strchr(") ", *at); /* to Make, a(b) is a member of an archive */
        if (is_control || is_pattern || is_home || is_bad_end || strchr(NOT_WRITABLE, *at)) return at;
    }
    return NULL;
}

static const escape_table escapes = {['$'] = "$$", [' '] = "\\ ", ['#'] = "\\#"};

/* The character may be in the name of a folder above the build, as in "Bob's game". A relative path then avoids it. */
static const char *choose_path(const char *path, bool is_target) {
    path = typed_path(path);
    return find_unwritable(path, is_target) ? path_seen_from(path, NULL) : path;
}

static void add_path(depfile_rule *rule, const char *path, bool is_target) {
    const char *unwritable = find_unwritable(path, is_target);
    rule->is_refused |= unwritable != NULL;
    if (unwritable)
        console_error("animgraph: a depfile cannot name '%s', since Make or Ninja would misread its '%c': rename it",
                      path, *unwritable);
    else
        add_escaped(&rule->text, path, escapes);
}

static void add_prerequisite(depfile_rule *rule, const char *path) {
    path = choose_path(path, false);
    if (rule->stand_in && find_unwritable(path, false)) path = rule->stand_in;
    if (!ag_names_claim(console_memory(), &rule->listed, 0, path, 0)) return;
    ag_text_add(&rule->text, " \\\n  ");
    add_path(rule, path, false);
}

/* Make stops at a prerequisite that is missing, unless that has a rule. With an empty one, the check runs at each build
 * until the image is there. */
static void add_rules_for_missing_images(depfile_rule *rule, const graph_cache *graphs) {
    enum { MISSING_IMAGES = 1 }; /* a name space of `listed` */
    for (const char *image = NULL; (image = next_image_checked(graphs, image));) {
        const char *path = choose_path(image, false);
        if (*identify_file(image).text || find_unwritable(path, true)) continue;
        if (!ag_names_claim(console_memory(), &rule->listed, MISSING_IMAGES, path, 0)) continue;
        add_path(rule, path, true);
        ag_text_add(&rule->text, ":\n");
    }
}

exit_status write_depfile(const command_line *line, const graph_cache *graphs, const char *const *paths, size_t count) {
    const char *path = option_value(line, &depfile_option);
    if (!path) return STATUS_FINE;
    depfile_rule made = {.text = console_text()};
    const char *target = choose_path(path, true);
    if (has_option(line, &or_always_option)) made.stand_in = LASTING_TEXT("%s.always", target);
    add_path(&made, target, true);
    ag_text_add(&made.text, ":");
    for (size_t i = 0; i < count; i++)
        if (!find_cached_graph(graphs, paths[i])) add_prerequisite(&made, paths[i]);
    const cached_graph *graph;
    for (uint32_t i = 0; (graph = cached_graph_at(graphs, i)); i++)
        if (find_cached_graph(graphs, graph->source.path)) add_prerequisite(&made, graph->source.path);
    for (const char *other = NULL; (other = next_file_read(graphs, other));) add_prerequisite(&made, other);
    for (const char *image = NULL; (image = next_image_checked(graphs, image));) add_prerequisite(&made, image);
    ag_text_add(&made.text, "\n");
    add_rules_for_missing_images(&made, graphs);
    const exit_status status = made.is_refused ? STATUS_TROUBLE : write_output(path, &made.text);
    ag_text_free(&made.text);
    ag_names_free(console_memory(), &made.listed);
    return status;
}
