/* Searches folders for the files that may be graphs or scenarios. */
#include "base/names.h"
#include "common/paths.h"
#include "common/system.h"
#include "file_scan.h"

#include <errno.h>
#include <string.h>

const cli_option exclude_option = {"--exclude", NULL, "PATTERN",
                                   "Leave out a folder's files and folders with this name or path. May be repeated"};

typedef struct file_search {
    file_scan *scan;
    uint32_t links_followed; /* on the way to the folder that is being searched */
    ag_names seen;           /* from a file's identity to its index in the scan's files, or to A_FOLDER */
} file_search;

enum { A_FOLDER = INT32_MAX };

static void add_file(file_search *search, const char *path, bool is_named, int error) {
    /* The report of an earlier run may lie in one of the folders, and is no input. */
    if (is_same_file(path, option_value(search->scan->line, &report_option))) return;
    const file_identity identity = identify_file(path);
    const uint32_t earlier = error ? AG_NONE : ag_names_find(&search->seen, 0, identity.text);
    if (earlier < search->scan->files.count) {
        AG_ITEMS(search->scan->files, found_file)[earlier].is_named |= is_named;
        return;
    }
    if (!error && *identity.text)
        ag_names_add(console_memory(), &search->seen, 0, identity.text, search->scan->files.count);
    CONSOLE_PUSH(&search->scan->files, found_file, {path, is_named, search->links_followed > 0, error});
}

static bool is_wanted(const file_search *search, const char *name) {
    if (search->scan->use == INPUT_TO_VALIDATE && engine_format_of(name)) return true;
    return has_extension(name, "json|json5|jsonc");
}

/* Tries the pattern on the whole path, and on what follows each slash. */
static bool matches(const char *pattern, const char *path) {
    const char *slash = strchr(path, '/');
    return matches_pattern(pattern, path) || (slash && matches(pattern, slash + 1));
}

/* A pattern may be a name as a shell completes it, so "./drafts/" means "drafts". */
static bool is_excluded(const file_search *search, const char *path) {
    const command_line *line = search->scan->line;
    for (const given_option *given = line->options; given < line->options + line->option_count; given++) {
        if (given->option != &exclude_option) continue;
        const char *typed = given->value + (starts_with(given->value, "./") ? strlen("./") : 0);
        ag_text pattern = console_text();
        ag_text_append(&pattern, typed, strlen(typed) - ends_with(typed, "/"));
        const bool is_match = matches(ag_text_string(&pattern), path);
        ag_text_free(&pattern);
        if (is_match) return true;
    }
    return false;
}

/* Whether `path` is a link to a folder above `folder`. Following it would take the search outside what it was given. */
static bool leads_up(const char *folder, const char *path) {
    const char *from = resolve_links(folder), *to = resolve_links(path);
    return from && to && part_below(to, from);
}

static void search_folder(file_search *search, const char *folder);

static void visit(file_search *search, const char *folder, const char *path) {
    if (is_excluded(search, path)) return;
    const file_status file = describe_file(path);
    if (file.error) {
        const bool is_broken_link = file.error == ENOENT || file.error == ELOOP;
        if (!is_broken_link || is_wanted(search, path)) add_file(search, path, false, file.error);
    } else if (file.is_folder) {
        if (!leads_up(folder, path)) search_folder(search, path);
    } else if (file.is_regular && is_wanted(search, path)) {
        add_file(search, path, false, 0);
    }
}

/* Returns 0, or an errno. */
static int list_paths(const char *folder, ag_array *paths) {
    ag_array names = {0};
    const int error = list_folder(lasting_arena(), folder, &names);
    const char *start = strcmp(folder, ".") ? folder : "";
    const char *separator = !*start || ends_with(start, "/") ? "" : "/";
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = AG_ITEMS(names, const char *)[i];
        if (*name && *name != '.') CONSOLE_PUSH(paths, const char *, LASTING_TEXT("%s%s%s", start, separator, name));
    }
    ag_array_free(console_memory(), &names);
    sort_paths(paths);
    return error;
}

static void search_folder(file_search *search, const char *folder) {
    const file_identity identity = identify_file(folder);
    if (console_is_broken() || !ag_names_claim(console_memory(), &search->seen, 0, identity.text, A_FOLDER)) return;
    ag_array paths = {0};
    const int error = list_paths(folder, &paths);
    if (error) add_file(search, folder, false, error);
    /* With a trailing slash, a link would be resolved. */
    const bool is_linked = is_link(LASTING_TEXT("%.*s", (int)strlen(folder) - ends_with(folder, "/"), folder));
    search->links_followed += is_linked;
    for (uint32_t i = 0; i < paths.count; i++) visit(search, folder, AG_ITEMS(paths, const char *)[i]);
    search->links_followed -= is_linked;
    ag_array_free(console_memory(), &paths);
}

void find_files(file_scan *scan) {
    file_search state = {.scan = scan};
    for (uint32_t i = 0; i < scan->line->file_count; i++) {
        if (is_folder(scan->line->files[i]))
            search_folder(&state, scan->line->files[i]);
        else
            add_file(&state, scan->line->files[i], true, 0);
    }
    ag_names_free(console_memory(), &state.seen);
}
