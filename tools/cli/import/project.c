/* Finds the assets of a Unity or Cocos project. Both engines give each asset an id, in a .meta file beside it. */
#include "common/input/files.h"
#include "common/input/source.h"
#include "common/paths.h"
#include "common/system.h"
#include "import/formats/spans.h"
#include "options.h"

#include <stdlib.h>
#include <string.h>

/* The folder entries that one search looks at. A file outside any project may lie at the top of a whole disk. */
enum { MOST_ENTRIES = 2000000, MOST_ENTRIES_OUTSIDE = 20000, MOST_FOLDER_DEPTH = 64 };
/* Unity's id is within this many bytes of the start of a .meta file. */
enum { GUID_BYTES = 256 };

typedef struct asset_search {
    engine_projects *all;
    uint32_t project, entries_left;
    ag_names seen; /* the folders that were searched, since links may lead to one again */
} asset_search;

/* Unity's .meta files are YAML, with a line "guid: ID". A brace before that line means JSON. NULL if there is none. */
static const char *unity_id(ag_arena *arena, text_span rest) {
    for (text_span line, key; take_line(&rest, &line) && !memchr(line.start, '{', span_size(line));) {
        if (!take_until(&line, ':', &key) || !span_is(key, "guid")) continue;
        const bool is_quoted = span_size(line) > 1 && (*line.start == '"' || *line.start == '\'');
        return keep_text(arena, "%.*s", (int)span_size(line) - (is_quoted ? 2 : 0), line.start + is_quoted);
    }
    return NULL;
}

/* Cocos's are JSON, with the key "uuid". */
static const char *cocos_id(ag_arena *arena, text_span text) {
    ag_document document = parse_quietly(text.start, span_size(text));
    const char *uuid = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(document.root, "uuid"));
    if (uuid) uuid = keep_text(arena, "%s", uuid);
    ag_document_free(console_memory(), &document);
    return uuid;
}

/* Returns the id in the first `most` bytes of a .meta file, or NULL. */
static const char *read_id(ag_arena *arena, const char *path, size_t most) {
    ag_text bytes = console_text();
    peek_file(path, most, &bytes);
    const char *id = unity_id(arena, span_of_text(&bytes));
    if (!id) id = cocos_id(arena, span_of_text(&bytes));
    ag_text_free(&bytes);
    return id && *id ? id : NULL;
}

static void note_meta(const asset_search *search, ag_arena *scratch, const char *path) {
    engine_projects *all = search->all;
    const char *id = read_id(scratch, path, GUID_BYTES);
    if (!id) id = read_id(scratch, path, AG_MAX_FILE_BYTES);
    if (id && ag_names_claim(console_memory(), &all->ids, search->project, id, all->paths.count))
        CONSOLE_PUSH(&all->paths, const char *,
                     keep_text(&all->arena, "%.*s", (int)(strlen(path) - strlen(".meta")), path));
}

static const char *path_within(ag_arena *arena, const char *folder, const char *name) {
    return keep_text(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

/* Takes files before folders, each sorted by name, so that of two assets with one id the same wins on every system.
 * Like Unity, it skips names that start with a point or end in a tilde. */
static void search_folder(asset_search *search, const char *folder, uint32_t depth) {
    if (depth >= MOST_FOLDER_DEPTH || !search->entries_left || !is_folder(folder)) return;
    if (!ag_names_claim(console_memory(), &search->seen, 0, identify_file(folder).text, 0)) return;
    ag_arena arena = {0};
    ag_array names = {0}, paths = {0};
    list_folder(&arena, folder, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = AG_ITEMS(names, const char *)[i];
        if (*name && *name != '.' && !ends_with(name, "~"))
            CONSOLE_PUSH(&paths, const char *, path_within(&arena, folder, name));
    }
    ag_array_free(console_memory(), &names);
    search->entries_left -= paths.count < search->entries_left ? paths.count : search->entries_left;
    sort_paths(&paths);
    const char *const *sorted = paths.items;
    for (uint32_t i = 0; i < paths.count; i++)
        if (ends_with(sorted[i], ".meta")) note_meta(search, &arena, sorted[i]);
    for (uint32_t i = 0; i < paths.count; i++)
        if (!ends_with(sorted[i], ".meta")) search_folder(search, sorted[i], depth + 1);
    ag_array_free(console_memory(), &paths);
    ag_arena_free(console_memory(), &arena);
}

/* Returns the project's folder as an absolute path that ends in a slash. That is the folder above the assets. Outside a
 * project it is the highest that a chain of .meta files leads to, as in a package, or else the input's own. */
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

/* Searches only the folders with assets, since an engine's caches hold many times more files. `is_guess` says that no
 * project was found, so that `root` may be any folder. */
static void search_root(asset_search *search, const char *root, bool is_guess) {
    static const char *const parts[] = {"Assets", "assets", "Packages", "Library/PackageCache"};
    ag_arena *arena = &search->all->arena;
    const bool has_assets =
        is_folder(path_within(arena, root, "Assets")) || is_folder(path_within(arena, root, "assets"));
    search->entries_left = is_guess ? MOST_ENTRIES_OUTSIDE : MOST_ENTRIES;
    if (!has_assets || is_guess) search_folder(search, root, 0);
    for (size_t i = 0; i < AG_COUNT(parts); i++) search_folder(search, path_within(arena, root, parts[i]), 0);
    ag_names_free(console_memory(), &search->seen);
}

static uint32_t project_of(engine_projects *projects, const char *input) {
    uint32_t project = ag_names_find(&projects->inputs, 0, input);
    if (project != AG_NONE) return project;
    bool is_project = projects->folder != NULL;
    const char *root = projects->folder;
    if (!root) {
        const char *near = path_seen_from(find_root(&projects->arena, input, &is_project), NULL);
        root = *near ? near : ".";
    }
    project = ag_names_intern(console_memory(), &projects->roots, 0, root, projects->count);
    ag_names_add(console_memory(), &projects->inputs, 0, input, project);
    if (project < projects->count) return project;
    search_root(&(asset_search){.all = projects, .project = projects->count++}, root, !is_project);
    CONSOLE_PUSH(&projects->ends, uint32_t, projects->paths.count);
    return project;
}

static const char *asset_at(const engine_projects *projects, uint32_t index) {
    const char *path = index < projects->paths.count ? AG_ITEMS(projects->paths, const char *)[index] : NULL;
    return path && !strncmp(path, "./", 2) ? path + 2 : path;
}

const char *find_project_asset(const char *input, const char *id, void *user) {
    engine_projects *projects = user;
    const uint32_t project = project_of(projects, input);
    return asset_at(projects, ag_names_find(&projects->ids, project, id));
}

const char *list_project_asset(const char *input, uint32_t index, void *user) {
    engine_projects *projects = user;
    const uint32_t project = project_of(projects, input);
    if (project >= projects->ends.count) return NULL;
    const uint32_t *ends = projects->ends.items, first = project ? ends[project - 1] : 0;
    return index < ends[project] - first ? asset_at(projects, first + index) : NULL;
}

void projects_free(engine_projects *projects) {
    ag_names_free(console_memory(), &projects->roots);
    ag_names_free(console_memory(), &projects->inputs);
    ag_names_free(console_memory(), &projects->ids);
    ag_array_free(console_memory(), &projects->paths);
    ag_array_free(console_memory(), &projects->ends);
    ag_arena_free(console_memory(), &projects->arena);
}
