/* Finds the files that a model needs to be drawn. The library opens no image, and no buffer that holds only meshes. */
#include "common/input/files.h"
#include "common/paths.h"
#include "load/format.h"
#include "view.h"
#include "json/gltf_container.h"

#include <string.h>

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *find_model_path(const cached_graph *graph) {
    ag_document document = parse_quietly(graph->source.text, graph->source.size);
    const char *path = cJSON_GetStringValue(member(document.root, ag_root_keys.keys[AG_ROOT_MODEL].name));
    const char *kept = path ? keep_copy(lasting_arena(), path) : NULL;
    ag_document_free(console_memory(), &document);
    return kept;
}

/* As in the library, only a relative path is followed. */
static void add_side_file(model_files *model, const char *uri, bool is_image) {
    ag_text relative = console_text(), path = console_text();
    if (ag_gltf_decode_uri(uri, &relative) && ag_gltf_is_relative(ag_text_string(&relative))) {
        ag_add_path_beside(&path, model->path, ag_text_string(&relative));
        model->side_files[model->side_file_count++] =
            (side_file){LASTING_TEXT("%s", uri), LASTING_TEXT("%s", ag_text_string(&path)), is_image};
    }
    ag_text_free(&relative);
    ag_text_free(&path);
}

static void add_side_files(model_files *model, const cJSON *list, bool are_images) {
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        const char *uri = cJSON_GetStringValue(member(item, "uri"));
        if (uri && *uri) add_side_file(model, uri, are_images);
    }
}

static void read_uris(model_files *model, ag_bytes whole) {
    ag_reporter discarded = ag_reporter_start(console_memory());
    ag_bytes binary = {0};
    const ag_bytes json = ag_gltf_unpack(&discarded, whole, &binary);
    const ag_json_rules rules = {UINT32_MAX, AG_MAX_JSON_DEPTH, "extras"};
    ag_document document = {0};
    if (json.at) document = ag_json_parse_by(&discarded, (const char *)json.at, json.size, &rules);
    const cJSON *buffers = member(document.root, "buffers"), *images = member(document.root, "images");
    model->side_files = LASTING_ITEMS(side_file, ag_json_count(buffers) + ag_json_count(images));
    if (model->side_files) {
        add_side_files(model, buffers, false);
        add_side_files(model, images, true);
    }
    ag_document_free(console_memory(), &document);
    ag_reporter_finish(&discarded, "", "", 0, NULL);
}

model_files find_model_files(const input *file) {
    model_files model = {.path = ag_rig_model(file->rig) ? find_model_path(file->cached) : NULL};
    ag_text bytes = console_text();
    if (model.path && read_quietly(path_beside(file->graph_path, model.path), AG_MAX_MODEL_BYTES, &bytes))
        read_uris(&model, (ag_bytes){bytes.bytes.items, bytes.bytes.count});
    ag_text_free(&bytes);
    return model;
}
