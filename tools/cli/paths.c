#define _XOPEN_SOURCE 700
#include "paths.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Here a folder is an absolute path that ends in a slash. */
static void follow_links(ag_text *folder, const char *path) {
    char *real = realpath(path, NULL);
    if (!real) return;
    ag_text_truncate(folder, 0);
    ag_text_printf(folder, "%s%s", real, real[1] ? "/" : "");
    free(real);
}

/* The parent of a link is that of the folder it leads to. */
static void go_up(ag_text *folder) {
    follow_links(folder, ag_text_string(folder));
    uint32_t size = folder->bytes.count;
    while (size > 1 && (size == folder->bytes.count || ag_text_string(folder)[size - 1] != '/')) size--;
    ag_text_truncate(folder, size);
}

static ag_text folder_of(const char *path, bool without_links) {
    ag_text folder = console_text();
    follow_links(&folder, path[0] == '/' ? "/" : ".");
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        if (!strncmp(path, "../", 3))
            go_up(&folder);
        else if (slash != path && strncmp(path, "./", 2) != 0)
            ag_text_append(&folder, path, (size_t)(slash + 1 - path));
        if (without_links) follow_links(&folder, ag_text_string(&folder));
    }
    return folder;
}

static ag_text route(const char *from, const char *path, bool without_links) {
    ag_text folder = folder_of(path, without_links), result = console_text();
    const char *to = ag_text_string(&folder), *slash = strrchr(path, '/');
    size_t shared = 0;
    for (size_t at = 0; from[at] && from[at] == to[at]; at++)
        if (from[at] == '/') shared = at + 1;
    for (const char *at = from + shared; *at; at++)
        if (*at == '/') ag_text_add(&result, "../");
    ag_text_printf(&result, "%s%s", to + shared, slash ? slash + 1 : path);
    ag_text_free(&folder);
    return result;
}

static bool is_stream(const char *path) {
    struct stat file;
    return !path || !strncmp(path, "/dev/std", 8) || (!stat(path, &file) && !S_ISREG(file.st_mode));
}

/* The way through a link is as right as the way to where it leads, so the shorter is taken. */
ag_text path_seen_from(const char *path, const char *viewer) {
    ag_text from = folder_of(is_stream(viewer) ? "" : viewer, true);
    ag_text ways[] = {route(ag_text_string(&from), path, false), route(ag_text_string(&from), path, true)};
    const bool shorter = ways[1].bytes.count < ways[0].bytes.count;
    ag_text_free(&ways[!shorter]);
    ag_text_free(&from);
    return ways[shorter];
}
