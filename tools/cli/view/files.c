/* Puts a graph's atlases and glTF files into the page, whose module loads the graph again. */
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "view.h"
#include "json/gltf_container.h"

/* As base64, twice as much would be longer than a browser's longest string. */
enum { MOST_BYTES = 256 << 20 };

typedef struct file_copier {
    ag_text *json;
    const char *graph_path;
    ag_names copied; /* the paths that the page has */
    ag_array files;  /* of ag_text: their bytes, which are kept until the load ends */
    size_t size;     /* of all that were to be copied */
} file_copier;

static void copy_bytes(file_copier *copier, const char *path, const ag_text *bytes) {
    if (!ag_names_claim(console_memory(), &copier->copied, 0, path, 0) || copier->size > MOST_BYTES) return;
    copier->size += bytes->bytes.count;
    if (copier->size > MOST_BYTES) {
        console_error(
            "animgraph: '%s' takes the files of the page past their limit of %d MiB: export smaller textures, "
            "and animations without their meshes",
            path_beside(copier->graph_path, path), MOST_BYTES >> 20);
        return;
    }
    json_open_object(copier->json, NULL);
    json_string(copier->json, "path", path);
    json_base64(copier->json, "bytes", "", bytes->bytes.items, bytes->bytes.count);
    json_close_object(copier->json);
}

/* The graph is loaded without a path of its own, as in the page. So this gets the paths that the page will ask for. */
static bool copy_loaded_file(const char *path, const void **bytes, size_t *size, void *user) {
    file_copier *copier = user;
    ag_text *file = AG_APPEND(console_memory(), &copier->files, ag_text, 1);
    if (!file) return false;
    *file = console_text();
    if (copier->size > MOST_BYTES || !read_quietly(path_beside(copier->graph_path, path), AG_MAX_MODEL_BYTES, file))
        return false;
    *bytes = ag_text_string(file);
    *size = file->bytes.count;
    copy_bytes(copier, path, file);
    return true;
}

static void copy_loaded_files(file_copier *copier, const cached_graph *graph) {
    const ag_file_system files = {copy_loaded_file, NULL, copier};
    const ag_rig_options options = {.graph = {.files = files, .skip_checks = true},
                                    .model_file = {.files = files, .meshopt = meshopt_decoder},
                                    .optional_model = true};
    ag_rig_destroy(ag_rig_load_memory(graph->source.text, graph->source.size, &options, NULL));
    for (uint32_t i = 0; i < copier->files.count; i++) ag_text_free(&AG_ITEMS(copier->files, ag_text)[i]);
    ag_array_free(console_memory(), &copier->files);
}

/* The page says which files it lacks, and draws what it can without them. */
static void copy_side_file(file_copier *copier, const side_file *file) {
    ag_text bytes = console_text();
    if (copier->size <= MOST_BYTES &&
        read_quietly(path_beside(copier->graph_path, file->path), AG_MAX_MODEL_BYTES, &bytes) &&
        (!file->is_image || image_url_prefix(&bytes)))
        copy_bytes(copier, file->path, &bytes);
    ag_text_free(&bytes);
}

static void add_model(ag_text *json, const model_files *model) {
    json_open_object(json, "model");
    json_string(json, "path", model->path);
    json_open_list(json, "sideFiles");
    for (uint32_t i = 0; i < model->side_file_count; i++) {
        json_open_object(json, NULL);
        json_string(json, "uri", model->side_files[i].uri);
        json_string(json, "path", model->side_files[i].path);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
}

bool add_files(ag_text *json, const input *file, const model_files *model) {
    file_copier copier = {.json = json, .graph_path = file->graph_path};
    json_open_list(json, "files");
    if (model->path || ag_sheet_count(file->graph)) copy_loaded_files(&copier, file->cached);
    for (uint32_t i = 0; i < model->side_file_count; i++) copy_side_file(&copier, &model->side_files[i]);
    json_close_list(json);
    if (model->path) add_model(json, model);
    ag_names_free(console_memory(), &copier.copied);
    return copier.size <= MOST_BYTES;
}
