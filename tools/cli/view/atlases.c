/* Puts the files of a graph's atlases into the page, whose module loads the graph again. */
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "view.h"

typedef struct atlas_copier {
    ag_text *json;
    const char *graph_path;
    ag_names copied; /* the paths that the page has */
    ag_array files;  /* of ag_text: their bytes, which are kept until the load ends */
} atlas_copier;

/* The graph is loaded without a path of its own, as in the page. So this gets the paths that the page will ask for. */
static bool copy_file(const char *path, const void **bytes, size_t *size, void *user) {
    atlas_copier *copier = user;
    ag_text *file = AG_APPEND(console_memory(), &copier->files, ag_text, 1);
    if (!file) return false;
    *file = console_text();
    if (!read_quietly(path_beside(copier->graph_path, path), AG_MAX_FILE_BYTES, file)) return false;
    *bytes = ag_text_string(file);
    *size = file->bytes.count;
    if (!ag_names_claim(console_memory(), &copier->copied, 0, path, 0)) return true;
    json_open_object(copier->json, NULL);
    json_string(copier->json, "path", path);
    json_base64(copier->json, "bytes", "", *bytes, *size);
    json_close_object(copier->json);
    return true;
}

void add_atlases(ag_text *json, const input *file, const ag_text *graph_copy) {
    atlas_copier copier = {.json = json, .graph_path = file->graph_path};
    json_open_list(json, "files");
    const ag_load_options options = {.files = {copy_file, NULL, &copier}};
    if (ag_sheet_count(file->graph))
        ag_graph_destroy(ag_graph_load_memory(ag_text_string(graph_copy), graph_copy->bytes.count, &options, NULL));
    json_close_list(json);
    for (uint32_t i = 0; i < copier.files.count; i++) ag_text_free(&AG_ITEMS(copier.files, ag_text)[i]);
    ag_array_free(console_memory(), &copier.files);
    ag_names_free(console_memory(), &copier.copied);
}
