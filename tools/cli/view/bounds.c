#include "bounds.h"

#include "common/paths.h"
#include "page.h"

#include <animgraph/sprite.h>
#include <stdlib.h>
#include <string.h>

const option allow_path_option = {"--allow-path", NULL, "PATH",
                                  "Take in this file, or this folder's, though outside the project. May be repeated"};

typedef struct bounds {
    ag_array roots;   /* of const char *: the real paths of folders and files */
    ag_names refused; /* so that each is named once */
    ag_arena arena;
    bool is_crossed;
} bounds;

/* NULL if the path leads nowhere. */
static const char *keep_real_path(bounds *it, const char *path) {
    char *real = real_path(path);
    const char *kept = real ? keep_text(&it->arena, "%s", real) : NULL;
    free(real);
    return kept;
}

static void add_root(bounds *it, const char *path) {
    const char *real = keep_real_path(it, path);
    const char **added = real ? AG_APPEND(console_memory(), &it->roots, const char *, 1) : NULL;
    if (added) *added = real;
}

/* The nearest folder, from this one up, that has a `.git`; or NULL. */
static const char *find_work_tree(bounds *it, const char *folder) {
    const char *real = keep_real_path(it, folder);
    const char *path = real ? keep_text(&it->arena, "%s%s", real, ends_with(real, "/") ? "" : "/") : "";
    for (int length = (int)strlen(path); length; length = folder_length(path, length - 1)) {
        if (*identify_file(keep_text(&it->arena, "%.*s.git", length, path)).text)
            return keep_text(&it->arena, "%.*s", length, path);
        if (length <= root_length(path)) break;
    }
    return NULL;
}

/* It follows from the file that the user named, and never from what that file says. */
static void add_project(bounds *it, const char *named) {
    const int length = names_a_descriptor(named) ? 0 : folder_length(named, (int)strlen(named));
    const char *folder = keep_text(&it->arena, "%.*s.", length, named), *work_tree = find_work_tree(it, folder);
    add_root(it, work_tree ? work_tree : folder);
    if (!work_tree) add_root(it, ".");
}

/* What follows the root in the path, from its slash on; or NULL if the path is not below it. */
static const char *part_below(const char *root, const char *path) {
    const size_t length = strlen(root) - ends_with(root, "/");
    return !strncmp(root, path, length) && (path[length] == '/' || !path[length]) ? path + length : NULL;
}

static void check_path(bounds *it, const char *path) {
    const char *real = keep_real_path(it, path);
    if (!real) return; /* nothing can be read there */
    bool is_hidden = false;
    for (uint32_t i = 0; i < it->roots.count; i++) {
        const char *below = part_below(AG_ITEMS(it->roots, const char *)[i], real);
        if (below && !strstr(below, "/.")) return;
        is_hidden |= below != NULL;
    }
    it->is_crossed = true;
    if (!ag_names_claim(console_memory(), &it->refused, 0, real, 0)) return;
    ag_text text = console_text();
    add_printable(&text, "animgraph: the page would take in '%s', which %s ('%s'): if that is meant, add --allow-path",
                  path, is_hidden ? "has a hidden path" : "is outside the project", real);
    ag_text_add(&text, "\n");
    console_write(stderr, &text);
}

bool check_bounds(const command_line *line, const input *file) {
    bounds it = {0};
    add_project(&it, file->path);
    for (uint32_t i = 0; i < line->option_count; i++)
        if (line->options[i].option == &allow_path_option) add_root(&it, line->options[i].value);
    /* The user chose the file that is named, but not where a link leads. */
    if (!names_a_descriptor(file->path) && is_link(file->path)) check_path(&it, file->path);
    if (file->graph_path != file->path) check_path(&it, file->graph_path);
    for (const char *path = NULL; (path = next_file_read(&file->own_cache, path));) check_path(&it, path);
    const char **images = list_images(&it.arena, file);
    for (ag_sheet id = 0; images && id < ag_sheet_count(file->graph); id++)
        if (images[id]) check_path(&it, images[id]);
    ag_array_free(console_memory(), &it.roots);
    ag_names_free(console_memory(), &it.refused);
    ag_arena_free(console_memory(), &it.arena);
    return !it.is_crossed;
}
