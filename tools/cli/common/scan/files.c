#define _XOPEN_SOURCE 700
#include "files.h"

#include "base/names.h"
#include "common/paths.h"
#include "common/reading/file_kind.h"
#include "common/system.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const option exclude_option = {"--exclude", NULL, "PATTERN",
                               "Leave out a folder's files and folders with this name or path. May be repeated"};

typedef struct search {
    const command_line *line;
    bool with_state_machines;
    uint32_t links_followed; /* on the way to the folder that is being searched */
    found_files found;
    ag_names seen; /* the index of each file, and A_FOLDER */
} search;

enum { A_FOLDER = INT32_MAX };

static void add_file(search *it, const char *path, bool is_named, int error) {
    const file_identity identity = identify_file(path);
    const uint32_t earlier = error ? AG_NONE : ag_names_find(&it->seen, 0, identity.text);
    if (earlier < it->found.items.count) {
        AG_ITEMS(it->found.items, found_file)[earlier].is_named |= is_named;
        return;
    }
    if (!error && *identity.text) ag_names_add(console_memory(), &it->seen, 0, identity.text, it->found.items.count);
    found_file *added = AG_APPEND(console_memory(), &it->found.items, found_file, 1);
    if (added) *added = (found_file){path, is_named, it->links_followed > 0, error};
}

static bool is_wanted(const search *it, const char *name) {
    if (it->with_state_machines && has_state_machine_name(name)) return true;
    const char *end = strrchr(name, '.');
    return end && (!strcasecmp(end, ".json") || !strcasecmp(end, ".json5") || !strcasecmp(end, ".jsonc"));
}

/* A pattern is tried on the whole path, and on each end of it that starts with a name. */
static bool matches(const char *pattern, const char *path) {
    const char *slash = strchr(path, '/');
    return matches_pattern(pattern, path) || (slash && matches(pattern, slash + 1));
}

/* As a shell completes it: "./drafts/" stands for "drafts". */
static bool matches_as_typed(const char *typed, const char *path) {
    ag_text pattern = console_text();
    if (!strncmp(typed, "./", 2)) typed += 2;
    ag_text_append(&pattern, typed, strlen(typed) - (*typed && typed[strlen(typed) - 1] == '/'));
    const bool is_match = matches(ag_text_string(&pattern), path);
    ag_text_free(&pattern);
    return is_match;
}

static bool is_excluded(const search *it, const char *path) {
    for (const given_option *given = it->line->options; given < it->line->options + it->line->option_count; given++)
        if (given->option == &exclude_option && matches_as_typed(given->value, path)) return true;
    return false;
}

/* Whether `path` is a link to a folder that holds `folder`, through which a search would leave what it was given. */
static bool leads_up(const char *folder, const char *path) {
    char *from = real_path(folder), *to = real_path(path);
    const size_t length = to ? strlen(to) : 0;
    const bool is_above = from && to && !strncmp(from, to, length) && (from[length] == '/' || to[length - 1] == '/');
    free(from);
    free(to);
    return is_above;
}

static void search_folder(search *it, const char *folder);

static void visit(search *it, const char *folder, const char *path) {
    if (is_excluded(it, path)) return;
    struct stat file;
    if (stat(path, &file)) {
        const bool is_broken_link = errno == ENOENT || errno == ELOOP;
        if (!is_broken_link || is_wanted(it, path)) add_file(it, path, false, errno);
    } else if (S_ISDIR(file.st_mode)) {
        if (!leads_up(folder, path)) search_folder(it, path);
    } else if (S_ISREG(file.st_mode) && is_wanted(it, path)) {
        add_file(it, path, false, 0);
    }
}

/* Returns 0, or an errno. */
static int list_folder(search *it, const char *folder, ag_array *paths) {
    DIR *stream = opendir(folder);
    if (!stream) return errno;
    const char *start = strcmp(folder, ".") ? folder : "";
    const char *separator = !*start || start[strlen(start) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry; (errno = 0, entry = readdir(stream));) {
        const char **added = entry->d_name[0] == '.' ? NULL : AG_APPEND(console_memory(), paths, const char *, 1);
        if (added) *added = keep_text(&it->found.arena, "%s%s%s", start, separator, entry->d_name);
    }
    const int error = errno;
    closedir(stream);
    sort_paths(paths);
    return error;
}

static void search_folder(search *it, const char *folder) {
    const file_identity identity = identify_file(folder);
    if (console_is_broken() || !ag_names_claim(console_memory(), &it->seen, 0, identity.text, A_FOLDER)) return;
    ag_array paths = {0};
    const int error = list_folder(it, folder, &paths);
    if (error) add_file(it, folder, false, error);
    const int length = (int)strlen(folder) - ends_with(folder, "/"); /* with its slash, a link is its folder */
    const bool is_linked = is_link(keep_text(&it->found.arena, "%.*s", length, folder));
    it->links_followed += is_linked;
    for (uint32_t i = 0; i < paths.count; i++) visit(it, folder, AG_ITEMS(paths, const char *)[i]);
    it->links_followed -= is_linked;
    ag_array_free(console_memory(), &paths);
}

found_files find_files(const command_line *line, bool with_state_machines) {
    search it = {.line = line, .with_state_machines = with_state_machines};
    for (uint32_t i = 0; i < line->file_count; i++) {
        if (is_folder(line->files[i]))
            search_folder(&it, line->files[i]);
        else
            add_file(&it, line->files[i], true, 0);
    }
    ag_names_free(console_memory(), &it.seen);
    return it.found;
}

void found_files_free(found_files *it) {
    ag_array_free(console_memory(), &it->items);
    ag_arena_free(console_memory(), &it->arena);
}
