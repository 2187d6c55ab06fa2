/* Joins paths and finds relative ones, allowing for symbolic links and for the drives of Windows. */
#include "paths.h"

#include "base/sort.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

bool starts_with(const char *text, const char *start) { return !strncmp(text, start, strlen(start)); }

bool names_a_descriptor(const char *path) {
    return !strcmp(path, "/dev/stdin") || starts_with(path, "/dev/fd/") || starts_with(path, "/proc/self/fd/");
}

bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    char lower[16] = "";
    if (!dot || strlen(dot) > sizeof lower) return false;
    for (size_t i = 0; dot[i + 1]; i++) lower[i] = (char)ag_lower_case(dot[i + 1]);
    return ag_is_listed(lower, extensions);
}

char *with_slashes(char *path) {
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    return path;
}

const char *typed_path(const char *path) {
    char *copy = AG_HAS_WINDOWS_PATHS ? keep_copy(lasting_arena(), path) : NULL;
    return copy ? with_slashes(copy) : path;
}

bool is_folder(const char *path) { return describe_file(path).is_folder; }

void make_folders(const char *path) {
    ag_text part = console_text();
    for (const char *at = path; *at; at++) {
        ag_text_append(&part, at, 1);
        if (at[1] == '/' || !at[1]) make_one_folder(ag_text_string(&part));
    }
    ag_text_free(&part);
}

bool is_same_file(const char *a, const char *b) {
    if (!a || !b) return false;
    const file_identity first = identify_file(a), second = identify_file(b);
    return *first.text && !strcmp(first.text, second.text);
}

static bool path_before(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b) < 0; }

void sort_paths(ag_array *paths) { ag_sort(paths->items, paths->count, sizeof(char *), path_before); }

int root_length(const char *path) {
    if (!AG_HAS_WINDOWS_PATHS) return path[0] == '/';
    if (path[0] && path[1] == ':') return 2 + (path[2] == '/' || path[2] == '\\');
    const char *server_end = strncmp(path, "//", 2) ? NULL : strchr(path + 2, '/');
    const char *share_end = server_end ? strchr(server_end + 1, '/') : NULL;
    return share_end ? (int)(share_end + 1 - path) : ag_is_separator(path[0]);
}

int folder_length(const char *path, int end) {
    while (end && !ag_is_separator(path[end - 1])) end--;
    return end;
}

const char *resolve_links(const char *path) {
    char *real = real_path(path);
    const char *kept = real ? LASTING_TEXT("%s", real) : NULL;
    free(real);
    return kept;
}

const char *part_below(const char *root, const char *path) {
    const size_t length = strlen(root) - ends_with(root, "/");
    return !strncmp(root, path, length) && (path[length] == '/' || !path[length]) ? path + length : NULL;
}

/* GitHub and SARIF viewers find 'art/hero.json' but not 'tests/../art/hero.json'. So the shorter form is used,
 * unless a link makes it another file. */
const char *path_beside(const char *neighbour, const char *path) {
    int length =
        root_length(path) || names_a_descriptor(neighbour) ? 0 : folder_length(neighbour, (int)strlen(neighbour));
    const char *joined = LASTING_TEXT("%.*s%s", length, neighbour, path);
    while (!strncmp(path, "./", 2)) path += 2;
    for (; length && !strncmp(path, "../", 3); path += 3) length = folder_length(neighbour, length - 1);
    const char *shorter = LASTING_TEXT("%.*s%s", length, neighbour, path);
    return is_same_file(joined, shorter) ? shorter : joined;
}

/* Sets `folder` to the real path of `path`, if that exists. From here on, a folder is absolute and ends in a slash. */
static void follow_links(ag_text *folder, const char *path) {
    char *real = real_path(path);
    if (!real) return;
    ag_text_truncate(folder, 0);
    ag_text_printf(folder, "%s%s", real, real[strlen(real) - 1] == '/' ? "" : "/");
    free(real);
}

/* The parent of a link is the parent of its target, so links are followed first. */
static void go_up(ag_text *folder) {
    follow_links(folder, ag_text_string(folder));
    uint32_t size = folder->bytes.count;
    const uint32_t root = (uint32_t)root_length(ag_text_string(folder));
    while (size > root && (size == folder->bytes.count || ag_text_string(folder)[size - 1] != '/')) size--;
    ag_text_truncate(folder, size);
}

static ag_text folder_of(const char *path, bool without_links) {
    ag_text folder = console_text();
    char root[FILENAME_MAX] = ".";
    if (root_length(path)) snprintf(root, sizeof root, "%.*s", root_length(path), path);
    follow_links(&folder, root);
    if (folder.bytes.count) path += root_length(path);
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        if (!strncmp(path, "../", 3))
            go_up(&folder);
        else if (slash != path && strncmp(path, "./", 2) != 0)
            ag_text_append(&folder, path, (size_t)(slash + 1 - path));
        if (without_links) follow_links(&folder, ag_text_string(&folder));
    }
    return folder;
}

static const char *relative_path(const char *from, const char *path, bool without_links) {
    ag_text folder = folder_of(path, without_links), ascent = console_text();
    const char *to = ag_text_string(&folder), *slash = strrchr(path, '/');
    size_t shared = 0;
    for (size_t at = 0; from[at] && from[at] == to[at]; at++)
        if (from[at] == '/') shared = at + 1;
    if (shared < (size_t)root_length(to)) shared = 0; /* no relative path leads to another drive */
    for (const char *at = from + shared; shared && *at; at++)
        if (*at == '/') ag_text_add(&ascent, "../");
    const char *result = LASTING_TEXT("%s%s%s", ag_text_string(&ascent), to + shared, slash ? slash + 1 : path);
    ag_text_free(&ascent);
    ag_text_free(&folder);
    return result;
}

static bool is_stream(const char *path) {
    if (!path || starts_with(path, "/dev/std")) return true;
    const file_status file = describe_file(path);
    return !file.error && !file.is_regular;
}

/* The path through a link and the path to its target are both right, so the shorter one is taken. */
const char *path_seen_from(const char *path, const char *viewer) {
    ag_text from = folder_of(is_stream(viewer) ? "" : viewer, true);
    const char *through_links = relative_path(ag_text_string(&from), path, false);
    const char *to_target = relative_path(ag_text_string(&from), path, true);
    ag_text_free(&from);
    return strlen(to_target) < strlen(through_links) ? to_target : through_links;
}

/* A drive or a scheme, as in C:/art or res://art, counts as a root too. */
static bool is_rooted(const char *path) {
    const size_t first = strcspn(path, "/\\");
    return !first || path[first - 1] == ':';
}

void aim_path(ag_arena *arena, cJSON *value, const char *path, const char *viewer) {
    char *seen = keep_copy(arena, path_seen_from(path, viewer));
    if (seen) value->valuestring = seen;
}

void move_path(ag_arena *arena, cJSON *value, const char *from, const char *to) {
    if (!is_rooted(value->valuestring)) aim_path(arena, value, path_beside(from, value->valuestring), to);
}
