#define _XOPEN_SOURCE 700
#include "project.h"

#include "common/input/files.h"
#include "common/paths.h"
#include "common/system.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

/* A file outside any project may lie at the top of a whole disk. */
enum { MOST_ENTRIES = 2000000, MOST_ENTRIES_OUTSIDE = 20000, DEEPEST = 64, GUID_BYTES = 256 };

const option project_option = {"--project", NULL, "FOLDER",
                               "Unity, Cocos: where the .meta files are (default: the project that holds the file)"};

typedef struct search {
    projects *all;
    uint32_t project, entries_left;
    ag_names seen; /* folders, which links may lead to again */
} search;

static void note_meta(search *it, const char *path) {
    ag_text id = console_text();
    for (size_t most = GUID_BYTES; !id.bytes.count && most <= AG_MAX_FILE_BYTES;
         most *= AG_MAX_FILE_BYTES / GUID_BYTES) {
        ag_text bytes = console_text();
        if (peek_file(path, most, &bytes)) add_asset_id(&id, ag_text_string(&bytes), bytes.bytes.count);
        ag_text_free(&bytes);
    }
    projects *all = it->all;
    const bool is_new = id.bytes.count && ag_names_find(&all->ids, it->project, ag_text_string(&id)) == AG_NONE;
    const char **kept = is_new ? AG_APPEND(console_memory(), &all->paths, const char *, 1) : NULL;
    if (kept) {
        *kept = keep_text(&all->arena, "%.*s", (int)(strlen(path) - strlen(".meta")), path);
        ag_names_add(console_memory(), &all->ids, it->project, ag_text_string(&id), all->paths.count - 1);
    }
    ag_text_free(&id);
}

/* Files before folders and each by name, so that of two with one id the same wins everywhere. Unity hides what starts
 * with a point or ends in a tilde. */
static void search_folder(search *it, const char *folder, uint32_t depth) {
    DIR *stream = depth < DEEPEST && it->entries_left ? opendir(folder) : NULL;
    if (!stream) return;
    const bool is_new = ag_names_claim(console_memory(), &it->seen, 0, identify_file(folder).text, 0);
    ag_arena arena = {0};
    ag_array paths = {0};
    for (const struct dirent *entry; is_new && (entry = readdir(stream));) {
        const bool is_hidden = entry->d_name[0] == '.' || ends_with(entry->d_name, "~");
        const char **added = is_hidden ? NULL : AG_APPEND(console_memory(), &paths, const char *, 1);
        if (added) *added = keep_text(&arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", entry->d_name);
    }
    closedir(stream);
    it->entries_left -= paths.count < it->entries_left ? paths.count : it->entries_left;
    sort_paths(&paths);
    const char *const *sorted = paths.items;
    for (uint32_t i = 0; i < paths.count; i++)
        if (ends_with(sorted[i], ".meta")) note_meta(it, sorted[i]);
    for (uint32_t i = 0; i < paths.count; i++)
        if (!ends_with(sorted[i], ".meta")) search_folder(it, sorted[i], depth + 1);
    ag_array_free(console_memory(), &paths);
    ag_arena_free(console_memory(), &arena);
}

/* Absolute, and ending in a slash. It is the folder above the assets; or else the highest that has a .meta file of its
 * own, as those of a package do; or else the input's. */
static const char *find_root(ag_arena *arena, const char *input, bool *is_project) {
    char *real = names_a_descriptor(input) ? NULL : real_path(input), *here = real ? NULL : real_path(".");
    const char *path = real ? keep_text(arena, "%s", real) : keep_text(arena, "%s/-", here ? here : ".");
    free(real);
    free(here);
    const int own = folder_length(path, (int)strlen(path));
    int length = own;
    for (; length > root_length(path); length = folder_length(path, length - 1)) {
        const char *folder = keep_text(arena, "%.*s", length, path);
        *is_project = ends_with(folder, "/Assets/") || ends_with(folder, "/assets/") || ends_with(folder, "/Packages/");
        if (*is_project) return keep_text(arena, "%.*s", folder_length(path, length - 1), path);
    }
    for (length = own;
         length > root_length(path) && *identify_file(keep_text(arena, "%.*s.meta", length - 1, path)).text;)
        length = folder_length(path, length - 1);
    return keep_text(arena, "%.*s", length, path);
}

/* An engine's own caches hold many times more than its assets do, so a project's other folders are passed over. */
static void search_root(search *it, const char *root, bool is_guess) {
    static const char *const parts[] = {"Assets", "assets", "Packages", "Library/PackageCache"};
    const bool has_assets = is_folder(keep_text(&it->all->arena, "%s/Assets", root)) ||
                            is_folder(keep_text(&it->all->arena, "%s/assets", root));
    it->entries_left = is_guess ? MOST_ENTRIES_OUTSIDE : MOST_ENTRIES;
    if (!has_assets || is_guess) search_folder(it, root, 0);
    for (size_t i = 0; i < AG_COUNT(parts); i++)
        search_folder(it, keep_text(&it->all->arena, "%s%s%s", root, ends_with(root, "/") ? "" : "/", parts[i]), 0);
    ag_names_free(console_memory(), &it->seen);
}

static uint32_t project_of(projects *it, const char *input) {
    uint32_t project = ag_names_find(&it->inputs, 0, input);
    if (project != AG_NONE) return project;
    bool is_project = it->folder != NULL;
    const char *root = it->folder;
    if (!root) {
        ag_text near = path_seen_from(find_root(&it->arena, input, &is_project), NULL);
        root = keep_text(&it->arena, "%s", near.bytes.count ? ag_text_string(&near) : ".");
        ag_text_free(&near);
    }
    project = ag_names_intern(console_memory(), &it->roots, 0, root, it->count);
    ag_names_add(console_memory(), &it->inputs, 0, input, project);
    if (project == it->count) search_root(&(search){.all = it, .project = it->count++}, root, !is_project);
    return project;
}

static const char *find_asset(const char *input, const char *id, void *user) {
    projects *it = user;
    const uint32_t project = project_of(it, input), index = ag_names_find(&it->ids, project, id);
    const char *path = index < it->paths.count ? AG_ITEMS(it->paths, const char *)[index] : NULL;
    return path && !strncmp(path, "./", 2) ? path + 2 : path;
}

bool use_projects(const command_line *line, projects *it, import_options *options) {
    const char *folder = option_value(line, &project_option);
    it->folder = folder ? typed_path(&it->arena, folder) : NULL;
    options->find_asset = find_asset;
    options->project = it;
    options->has_project_folder = folder != NULL;
    return !folder || is_folder(folder) || usage_error(line, "--project must be a folder, and '%s' is none", folder);
}

void projects_free(projects *it) {
    ag_names_free(console_memory(), &it->roots);
    ag_names_free(console_memory(), &it->inputs);
    ag_names_free(console_memory(), &it->ids);
    ag_array_free(console_memory(), &it->paths);
    ag_arena_free(console_memory(), &it->arena);
}
