#include "model.h"

#include "common/paths.h"
#include "common/system.h"
#include "load/format.h"
#include "source.h"
#include "json/gltf_container.h"

#include <string.h>

static bool read_quietly(const char *path, ag_text *contents) {
    ag_reporter unheard = ag_reporter_start(console_memory());
    const bool is_read = ag_read_file(&unheard, path, AG_MAX_MODEL_BYTES, contents);
    ag_reporter_finish(&unheard, path, "", 0, NULL);
    return is_read;
}

typedef struct lender {
    const char *origin; /* the file that the paths lead from */
    ag_text *read;
    ag_array lent; /* of ag_text */
    bool has_failed;
} lender;

/* The library looks beside the origin, but a pipe's paths lead from the current folder. */
static bool lend(const char *path, const void **bytes, size_t *size, void *user) {
    lender *it = user;
    const size_t folder =
        names_a_descriptor(it->origin) ? (size_t)folder_length(it->origin, (int)strlen(it->origin)) : 0;
    if (!strncmp(path, it->origin, folder)) path += folder;
    ag_text *contents = AG_APPEND(console_memory(), &it->lent, ag_text, 1);
    if (contents) *contents = console_text();
    it->has_failed = !contents || !read_quietly(path, contents);
    if (it->has_failed) return false;
    ag_text_append(it->read, path, strlen(path) + 1);
    *bytes = ag_text_string(contents);
    *size = contents->bytes.count;
    return true;
}

/* A file system cannot say why it lacks a file. Returns true if the load is to be done again, from the disk, for that.
 */
static bool finish_lending(lender *it, ag_report *report) {
    for (uint32_t i = 0; i < it->lent.count; i++) ag_text_free(&AG_ITEMS(it->lent, ag_text)[i]);
    ag_array_free(console_memory(), &it->lent);
    if (it->has_failed) ag_report_destroy(report);
    return it->has_failed;
}

ag_rig *load_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read, ag_report **report) {
    lender files = {.origin = path, .read = read};
    options.graph.file_name = path;
    options.optional_model = true;
    ag_rig_options lending = options;
    lending.model_file.files = (ag_file_system){lend, NULL, &files};
    ag_rig *rig = ag_rig_load_memory(ag_text_string(bytes), bytes->bytes.count, &lending, report);
    if (!finish_lending(&files, *report)) return rig;
    return ag_rig_load_memory(ag_text_string(bytes), bytes->bytes.count, &options, report);
}

ag_model *load_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report) {
    lender files = {.origin = path, .read = read};
    const ag_model_options lending = {.files = {lend, NULL, &files}, .file_name = path}, plain = {.file_name = path};
    ag_model *model = ag_model_load_memory(ag_text_string(bytes), bytes->bytes.count, &lending, report);
    if (!finish_lending(&files, *report)) return model;
    return ag_model_load_memory(ag_text_string(bytes), bytes->bytes.count, &plain, report);
}

static ag_model *load_quietly(const char *path, ag_text *read) {
    lender files = {.origin = path, .read = read};
    ag_model *model = ag_model_load_file(path, &(ag_model_options){.files = {lend, NULL, &files}}, NULL);
    finish_lending(&files, NULL);
    return model;
}

const char *model_path_of(ag_arena *arena, const char *graph_path, const char *text, size_t size) {
    const char *key = ag_root_keys.keys[AG_ROOT_MODEL].name;
    if (!strstr(text, key)) return NULL; /* this spares most large graphs from being parsed twice */
    ag_document document = parse_quietly(text, size);
    const char *written = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(document.root, key));
    const char *path = written ? path_beside(arena, graph_path, written) : NULL;
    ag_document_free(console_memory(), &document);
    return path;
}

const ag_model *shared_model(model_cache *cache, const char *path, ag_text *read) {
    /* Buffers lie beside the path that names a model, so a link in another folder may give another model. */
    ag_text folder = console_text(), key = console_text();
    ag_text_printf(&folder, "%.*s.", folder_length(path, (int)strlen(path)), path);
    ag_text_printf(&key, "%s %s", identify_file(path).text, identify_file(ag_text_string(&folder)).text);
    const uint32_t index =
        ag_names_intern(console_memory(), &cache->indices, 0, ag_text_string(&key), cache->models.count);
    ag_text_free(&folder);
    ag_text_free(&key);
    if (index < cache->models.count) return AG_ITEMS(cache->models, ag_model *)[index];
    ag_model **added = AG_APPEND(console_memory(), &cache->models, ag_model *, 1);
    if (added) *added = load_quietly(path, read);
    return added ? *added : NULL;
}

void model_cache_free(model_cache *cache) {
    for (uint32_t i = 0; i < cache->models.count; i++) ag_model_destroy(AG_ITEMS(cache->models, ag_model *)[i]);
    ag_array_free(console_memory(), &cache->models);
    ag_names_free(console_memory(), &cache->indices);
}
