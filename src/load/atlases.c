/* Opens and parses the files of an atlas for its reader. A report covers one file, so their diagnostics are repeated at
 * the sheet's `atlas`. */
#include "load/atlases.h"

#include "base/file.h"

#include <string.h>

#define NOT_AN_ATLAS "this is not the JSON that Aseprite or TexturePacker exports"

typedef struct atlas_opener {
    ag_loader *loader;
    ag_loaded_atlas *loaded;
    uint32_t place; /* of the sheet's `atlas` */
} atlas_opener;

typedef struct opened_file {
    ag_atlas_file file;
    const atlas_opener *opener;
    ag_text path; /* as it is opened */
    ag_reporter reporter;
    ag_file_bytes bytes;
    ag_document document;
} opened_file;

static opened_file *file_at(const ag_loaded_atlas *loaded, uint32_t index) {
    return AG_ITEMS(loaded->files, opened_file *)[index];
}

static bool mentions(const ag_document *document, const char *text) {
    size_t at = 0;
    while (at < document->size && !ag_starts_with(document->text + at, document->size - at, text)) at++;
    return at < document->size;
}

static bool looks_like_atlas(const ag_document *document) {
    size_t at = 0;
    while (at < document->size && strchr(" \t\r\n", document->text[at])) at++;
    if (at == document->size || document->text[at] != '{') return false;
    return mentions(document, "\"frames\"") && mentions(document, "\"frame\"");
}

/* A graph may name any file. A syntax error quotes the file, so it is passed on only if that looks like an atlas. */
static void parse(opened_file *opened) {
    const ag_file_bytes *bytes = &opened->bytes;
    opened->document = ag_json_parse_with_repeats(&opened->reporter, bytes->bytes, bytes->size, AG_MAX_JSON_DEPTH);
    const cJSON *root = opened->file.root = opened->document.root;
    if (root ? ag_is_atlas(root) : opened->reporter.stopped || looks_like_atlas(&opened->document)) return;
    ag_reporter_finish(&opened->reporter, "", "", 0, NULL);
    opened->reporter = ag_reporter_start(opened->opener->loader->memory);
    ag_diagnose(&opened->reporter, AG_CODE_UNKNOWN_FORMAT, AG_NOWHERE, "%s",
                ag_starts_with(bytes->bytes, bytes->size, AG_LFS_POINTER)
                    ? "this is a Git LFS pointer: run 'git lfs pull'"
                    : NOT_AN_ATLAS);
}

/* `path` is relative to the graph's file. */
static opened_file *add_file(const atlas_opener *opener, const char *path) {
    ag_loader *loader = opener->loader;
    opened_file *opened = AG_TAKE(loader->memory, &opener->loaded->atlas.arena, opened_file, 1);
    if (!opened ||
        !ag_array_extend(loader->memory, &opener->loaded->files, (const void *)&opened, sizeof(opened_file *), 1))
        return NULL;
    *opened = (opened_file){.file = {path, NULL, &opened->reporter},
                            .opener = opener,
                            .path.memory = loader->memory,
                            .reporter = ag_reporter_start(loader->memory)};
    return opened;
}

/* An export that stands in the graph has its places there, so it needs no report of its own. */
static ag_atlas_file *use_embedded(const atlas_opener *opener, const cJSON *root) {
    if (!ag_is_atlas(root)) {
        ag_diagnose_at(opener->loader, AG_CODE_UNKNOWN_FORMAT, root, NOT_AN_ATLAS);
        return NULL;
    }
    opened_file *opened = add_file(opener, AG_EMBEDDED_ATLAS_PATH);
    if (!opened) return NULL;
    opened->file.root = root;
    opened->file.reporter = opener->loader->reporter;
    return &opened->file;
}

static ag_atlas_file *open_atlas_file(const atlas_opener *opener, const char *path) {
    ag_loader *loader = opener->loader;
    opened_file *opened = add_file(opener, path);
    if (!opened) return NULL;
    ag_add_path_beside(&opened->path, loader->file, path);
    if (ag_stopped(loader)) return NULL;
    ag_note_file(loader->reporter, ag_text_string(&opened->path));
    opened->bytes = ag_open_file(&opened->reporter, loader->files, ag_text_string(&opened->path), AG_MAX_FILE_BYTES);
    loader->atlas_bytes += opened->bytes.size;
    if (!ag_within_limit(loader, opener->place, loader->atlas_bytes >> 20, AG_MAX_ATLAS_MEBIBYTES, "MiB of atlases"))
        return NULL;
    if (opened->bytes.bytes) parse(opened);
    return opened->reporter.errors || loader->memory->failed ? NULL : &opened->file;
}

static ag_atlas_file *open_page(ag_atlas_place at, const char *path) {
    return open_atlas_file(((const opened_file *)at.file)->opener, path);
}

/* Of the warnings of one kind only the first is kept. In a graph they all say that something was adjusted. */
static void report_warnings(const ag_atlas *atlas) {
    ag_names kinds = {0};
    for (uint32_t i = 0; i < atlas->warnings.count; i++) {
        const ag_atlas_warning *warning = &AG_ITEMS(atlas->warnings, ag_atlas_warning)[i];
        if (ag_names_claim(atlas->memory, &kinds, 0, warning->kind, 0))
            ag_diagnose(warning->at.file->reporter, AG_CODE_ADJUSTED, warning->at.offset, "%s", warning->message);
    }
    ag_names_free(atlas->memory, &kinds);
}

/* Passes the file's diagnostics on. After this only its tree is left. */
static void close_atlas_file(const atlas_opener *opener, opened_file *opened) {
    ag_reporter *reporter = opener->loader->reporter;
    ag_report *report = NULL;
    const bool has_findings = opened->reporter.findings.count && !reporter->memory->failed;
    ag_reporter_finish(&opened->reporter, ag_text_string(&opened->path), opened->document.text, opened->document.size,
                       has_findings ? &report : NULL);
    size_t count;
    for (const ag_diagnostic *each = ag_report_diagnostics(report, &count); count--; each++) {
        if (each->line)
            ag_diagnose(reporter, ag_find_code(each->code), opener->place, "in the atlas, at %s:%u:%u: %s", each->file,
                        (unsigned)each->line, (unsigned)each->column, each->message);
        else
            ag_diagnose(reporter, ag_find_code(each->code), opener->place, "in the atlas '%s': %s", each->file,
                        each->message);
    }
    ag_report_destroy(report);
    ag_close_file(&opened->bytes);
    ag_text_free(&opened->path);
}

static bool check_paths(ag_loader *loader, const cJSON *paths) {
    if (cJSON_IsArray(paths) && !paths->child)
        return ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, paths, "'atlas' needs at least one file");
    for (const cJSON *path = ag_first_of(paths); path; path = ag_next_of(paths, path)) {
        if (!ag_check_type(loader->reporter, path, AG_JSON_TEXT, "an item of 'atlas'")) return false;
        if (!*path->valuestring)
            return ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, path, "this is empty: give the path of a JSON file");
        if (!ag_check_path(loader, path)) return false;
    }
    return true;
}

static bool read_files(const atlas_opener *opener, const cJSON *paths) {
    ag_atlas *atlas = &opener->loaded->atlas;
    ag_atlas_file **files = AG_TAKE(atlas->memory, &atlas->arena, ag_atlas_file *, 1 + ag_json_count(paths));
    if (!files) return false;
    uint32_t count = 0;
    for (const cJSON *path = ag_first_of(paths); path; path = ag_next_of(paths, path)) {
        files[count] = cJSON_IsObject(path) ? use_embedded(opener, path) : open_atlas_file(opener, path->valuestring);
        if (!files[count++]) return false;
    }
    return ag_read_atlas(atlas, files, count);
}

static void keep_pages(const atlas_opener *opener) {
    ag_atlas *atlas = &opener->loaded->atlas;
    ag_loaded_page *pages = opener->loaded->pages =
        AG_TAKE(atlas->memory, &atlas->arena, ag_loaded_page, atlas->pages.count);
    for (uint32_t i = 0; pages && i < atlas->pages.count; i++) {
        const ag_atlas_page *page = ag_page_at(atlas, i);
        pages[i].slices = ag_load_slices(opener->loader, page, opener->place);
        /* In Phaser's variant, `info` holds the frames too. */
        const cJSON *meta = cJSON_GetObjectItemCaseSensitive(page->at.file->root, "meta");
        pages[i].meta = i && page->at.file == ag_page_at(atlas, i - 1)->at.file ? pages[i - 1].meta
                                                                                : ag_store_json(opener->loader, meta);
    }
}

static ag_loaded_atlas *load_atlas(ag_loader *loader, const cJSON *paths) {
    ag_loaded_atlas *loaded = ag_allocate(loader->memory, sizeof *loaded);
    if (!loaded ||
        !ag_array_extend(loader->memory, &loader->atlases, (const void *)&loaded, sizeof(ag_loaded_atlas *), 1)) {
        ag_release(loader->memory, loaded, sizeof *loaded);
        return NULL;
    }
    *loaded =
        (ag_loaded_atlas){.atlas = {.memory = loader->memory, .open_file = open_page, .steps = &loader->atlas_steps}};
    const atlas_opener opener = {loader, loaded, ag_json_offset(paths)};
    const bool is_read = read_files(&opener, paths);
    if (is_read) report_warnings(&loaded->atlas);
    for (uint32_t i = 0; i < loaded->files.count; i++) close_atlas_file(&opener, file_at(loaded, i));
    if (is_read) keep_pages(&opener);
    return loaded;
}

static const ag_loaded_atlas *find_or_load(ag_loader *loader, const cJSON *paths) {
    if (!check_paths(loader, paths)) return NULL;
    ag_text key = {loader->memory, {0}};
    for (const cJSON *path = ag_first_of(paths); path; path = ag_next_of(paths, path))
        ag_text_printf(&key, "%s\n", path->valuestring);
    const uint32_t count = loader->atlases.count,
                   index = ag_names_intern(loader->memory, &loader->own_names, AG_SPACE_ATLASES, ag_text_string(&key),
                                           count);
    ag_text_free(&key);
    return index < count ? AG_ITEMS(loader->atlases, ag_loaded_atlas *)[index] : load_atlas(loader, paths);
}

const ag_loaded_atlas *ag_use_atlas(ag_loader *loader, const cJSON *paths) {
    const ag_loaded_atlas *loaded = cJSON_IsObject(paths) ? load_atlas(loader, paths) : find_or_load(loader, paths);
    return loaded && loaded->pages && !ag_stopped(loader) ? loaded : NULL;
}

void ag_free_atlases(ag_loader *loader) {
    for (uint32_t i = 0; i < loader->atlases.count; i++) {
        ag_loaded_atlas *loaded = AG_ITEMS(loader->atlases, ag_loaded_atlas *)[i];
        for (uint32_t file = 0; file < loaded->files.count; file++)
            ag_document_free(loader->memory, &file_at(loaded, file)->document);
        ag_array_free(loader->memory, &loaded->files);
        ag_free_atlas(&loaded->atlas);
        ag_release(loader->memory, loaded, sizeof *loaded);
    }
    ag_array_free(loader->memory, &loader->atlases);
}
