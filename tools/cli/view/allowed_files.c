/* Decides which files may go into a page. A graph from a stranger can name any file, and a page is passed around. */
#include "common/paths.h"
#include "view.h"

#include <string.h>

const cli_option allow_path_option = {
    "--allow-path", NULL, "PATH", "Take in this file, or this folder's, though outside the project. May be repeated"};

typedef struct file_check {
    ag_array roots;   /* of const char *: the real paths of the folders and files that are allowed */
    ag_names refused; /* the real paths that have been reported, so that none is reported twice */
    bool has_refused;
} file_check;

static void add_root(file_check *check, const char *path) {
    const char *real = resolve_links(path);
    if (real) CONSOLE_PUSH(&check->roots, const char *, real);
}

/* Returns the nearest folder that has a `.git`, from this one upwards, or NULL. */
static const char *find_work_tree(const char *folder) {
    const char *real = resolve_links(folder);
    const char *path = real ? LASTING_TEXT("%s%s", real, ends_with(real, "/") ? "" : "/") : "";
    for (int length = (int)strlen(path); length; length = folder_length(path, length - 1)) {
        if (*identify_file(LASTING_TEXT("%.*s.git", length, path)).text) return LASTING_TEXT("%.*s", length, path);
        if (length <= root_length(path)) break;
    }
    return NULL;
}

/* The project is found from the file that the user named, and never from that file's content. */
static void add_project(file_check *check, const char *named) {
    const int length = names_a_descriptor(named) ? 0 : folder_length(named, (int)strlen(named));
    const char *folder = LASTING_TEXT("%.*s.", length, named), *work_tree = find_work_tree(folder);
    add_root(check, work_tree ? work_tree : folder);
    if (!work_tree) add_root(check, ".");
}

static void check_path(file_check *check, const char *path) {
    const char *real = resolve_links(path);
    if (!real) return; /* A file that does not exist cannot get into the page. */
    bool is_hidden = false;
    for (uint32_t i = 0; i < check->roots.count; i++) {
        const char *below = part_below(AG_ITEMS(check->roots, const char *)[i], real);
        if (below && !strstr(below, "/.")) return;
        is_hidden |= below != NULL;
    }
    check->has_refused = true;
    if (!ag_names_claim(console_memory(), &check->refused, 0, real, 0)) return;
    console_error("animgraph: the page would take in '%s', which %s ('%s'): if that is meant, add --allow-path", path,
                  is_hidden ? "has a hidden path" : "is outside the project", real);
}

bool check_allowed_files(const command_line *line, const input *file, const model_files *model) {
    file_check check = {0};
    add_project(&check, file->path);
    for (uint32_t i = 0; i < line->option_count; i++)
        if (line->options[i].option == &allow_path_option) add_root(&check, line->options[i].value);
    /* The user chose the file on the command line, but not its target if it is a link. */
    if (!names_a_descriptor(file->path) && is_link(file->path)) check_path(&check, file->path);
    if (file->graph_path != file->path) check_path(&check, file->graph_path);
    for (const char *path = NULL; (path = next_file_read(file->cache, path));) check_path(&check, path);
    for (uint32_t i = 0; i < model->side_file_count; i++)
        check_path(&check, path_beside(file->graph_path, model->side_files[i].path));
    const char **images = list_images(file);
    for (ag_sheet id = 0; images && id < ag_sheet_count(file->graph); id++)
        if (images[id]) check_path(&check, images[id]);
    ag_array_free(console_memory(), &check.roots);
    ag_names_free(console_memory(), &check.refused);
    return !check.has_refused;
}
