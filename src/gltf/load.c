/* The public calls that load a model from glTF: opens the file, reads its parts in order, and builds the model. */
#include "base/file.h"
#include "base/float_mode.h"
#include "gltf/reader.h"
#include "model/build.h"

#include <animgraph/debug.h>

/* About what a parsed JSON value takes. It turns `max_megabytes` into a limit on their number. */
enum { BYTES_PER_VALUE = 64 };
/* The limit on steps through the JSON. A file comes near it only if some object has hundreds of keys. */
enum { FREE_STEPS = 1 << 24, STEPS_PER_VALUE = 256 };

static void read_parts(ag_gltf *file) {
    const cJSON *root = file->document.root;
    file->steps_left = FREE_STEPS + (uint64_t)file->document.value_count * STEPS_PER_VALUE;
    ag_gltf_read_asset(file);
    file->buffers = ag_gltf_index_list(file, root, "buffers", sizeof(ag_bytes));
    file->views = ag_gltf_index_list(file, root, "bufferViews", sizeof(ag_bytes));
    file->accessors = ag_gltf_index_list(file, root, "accessors", sizeof(ag_gltf_accessor));
    ag_gltf_read_nodes(file);
    ag_gltf_read_skins(file);
    ag_gltf_read_morphs(file);
    ag_gltf_read_animations(file);
    file->model.curves = file->curves.items;
    file->model.curve_count = file->curves.count;
    ag_gltf_close_buffers(file);
}

static ag_model *read_model(ag_gltf *file, ag_bytes whole, ag_model_visitor *visit, void *user) {
    const size_t budget = ag_model_budget(file->options);
    file->bytes_left = budget;
    file->file_bytes_left = AG_MAX_MODEL_BYTES;
    file->rules = (ag_json_rules){(uint32_t)(budget / BYTES_PER_VALUE), AG_MAX_JSON_DEPTH, "extras"};
    const ag_bytes json = ag_gltf_unpack(file->reporter, whole, &file->binary);
    if (json.at) file->document = ag_json_parse_by(file->reporter, (const char *)json.at, json.size, &file->rules);
    if (!file->document.root) return NULL;
    read_parts(file);
    ag_model *model = ag_gltf_failed(file) ? NULL : ag_build_model(file->reporter, &file->model, file->options);
    if (model && visit) visit(&file->model, model, user);
    const ag_memory *memory = file->reporter->memory;
    ag_names_free(memory, &file->required);
    ag_names_free(memory, &file->pointers);
    ag_array_free(memory, &file->curves);
    ag_arena_free(memory, &file->arena);
    return model;
}

/* The bytes come from `path` if that is not NULL. */
static ag_model *load(const char *path, const void *bytes, size_t size, const ag_model_options *options,
                      ag_model_visitor *visit, void *user, ag_report **report) {
    static const ag_model_options defaults = {0};
    if (!options) options = &defaults;
    const ag_float_mode host = ag_enter_float_mode();
    ag_memory memory;
    ag_reporter reporter = ag_start_model_report(&memory, options);
    if (!path && !bytes) ag_diagnose(&reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the path or the bytes are NULL");
    ag_file_bytes opened = {.bytes = reporter.errors ? NULL : bytes, .size = size};
    if (path && !reporter.errors) opened = ag_open_file(&reporter, &options->files, path, AG_MAX_MODEL_BYTES);

    ag_gltf file = {.reporter = &reporter, .options = options, .path = path ? path : options->file_name};
    ag_model *model = opened.bytes ? read_model(&file, (ag_bytes){opened.bytes, opened.size}, visit, user) : NULL;
    const char *name = options->file_name ? options->file_name : path ? path : "<memory>";
    if (!ag_reporter_finish(&reporter, name, file.document.text, file.document.size, report)) {
        ag_model_destroy(model);
        model = NULL;
    }
    ag_document_free(&memory, &file.document);
    ag_close_file(&opened);
    ag_leave_float_mode(host);
    return model;
}

ag_model *ag_model_load_file(const char *path, const ag_model_options *options, ag_report **report) {
    return load(path, NULL, 0, options, NULL, NULL, report);
}

ag_model *ag_model_load_memory(const void *bytes, size_t size, const ag_model_options *options, ag_report **report) {
    return load(NULL, bytes || size ? bytes : "", size, options, NULL, NULL, report);
}

bool ag_visit_model_file(const char *path, const ag_model_options *options, ag_model_visitor *visit, void *user,
                         ag_report **report) {
    ag_model *model = load(path, NULL, 0, options, visit, user, report);
    const bool is_visited = model != NULL;
    ag_model_destroy(model);
    return is_visited;
}
