#include "graph_cache.h"

#include "json/json.h"

#include <string.h>

static void keep_source(cached_graph *into, const char *path, const ag_text *bytes) {
    ag_reporter unheard = ag_reporter_start(console_memory());
    ag_document decoded = {0};
    const bool is_text = ag_json_decode(&unheard, &decoded, ag_text_string(bytes), bytes->bytes.count);
    const char *text = keep_text(&into->arena, "%.*s", is_text ? (int)decoded.size : 0, is_text ? decoded.text : "");
    into->source = source_of(keep_text(&into->arena, "%s", path), text, *text ? decoded.size : 0);
    ag_document_free(console_memory(), &decoded);
    ag_reporter_finish(&unheard, path, "", 0, NULL);
}

static ag_text *other_files(graph_cache *it) {
    it->other_files.memory = console_memory();
    return &it->other_files;
}

void note_file_read(graph_cache *it, const char *path) { ag_text_append(other_files(it), path, strlen(path) + 1); }

const char *next_file_read(const graph_cache *it, const char *path) {
    const char *start = ag_text_string(&it->other_files), *next = path ? path + strlen(path) + 1 : start;
    return next < start + it->other_files.bytes.count ? next : NULL;
}

bool check_lone_model(graph_cache *it, const char *path, const ag_text *bytes, ag_report **report) {
    ag_model *model = load_model(path, bytes, other_files(it), report);
    const bool is_sound = model != NULL;
    ag_model_destroy(model);
    return is_sound;
}

const cached_graph *cache_graph_text(graph_cache *it, const char *path, const ag_text *bytes, ag_report **report) {
    cached_graph *added = ag_allocate(console_memory(), sizeof *added);
    cached_graph **place = added ? AG_APPEND(console_memory(), &it->graphs, cached_graph *, 1) : NULL;
    if (!place) {
        ag_release(console_memory(), added, sizeof *added);
        return NULL;
    }
    *added = (cached_graph){.index = it->graphs.count - 1};
    keep_source(added, path, bytes);
    added->model_path = model_path_of(&added->arena, path, added->source.text, added->source.size);
    const ag_model *model = added->model_path ? shared_model(&it->models, added->model_path, other_files(it)) : NULL;
    const ag_rig_options options = {.graph = it->options, .model = model, .root.joint = it->root_joint};
    added->rig = load_rig(path, bytes, options, other_files(it), report);
    added->graph = ag_rig_graph(added->rig);
    return *place = added;
}

const cached_graph *cache_graph_file(graph_cache *it, const char *path, const ag_text *bytes, ag_report **report) {
    const cached_graph *added = cache_graph_text(it, path, bytes, report);
    const file_identity identity = identify_file(path);
    if (added && *identity.text) ag_names_add(console_memory(), &it->files, 0, identity.text, added->index);
    it->file_count++;
    return added;
}

const cached_graph *cached_graph_at(const graph_cache *it, uint32_t index) {
    return index < it->graphs.count ? AG_ITEMS(it->graphs, cached_graph *)[index] : NULL;
}

const cached_graph *find_cached_graph(const graph_cache *it, const char *path) {
    return cached_graph_at(it, ag_names_find(&it->files, 0, identify_file(path).text));
}

void graph_cache_free(graph_cache *it) {
    for (uint32_t i = 0; i < it->graphs.count; i++) {
        cached_graph *item = AG_ITEMS(it->graphs, cached_graph *)[i];
        ag_rig_destroy(item->rig);
        source_free(&item->source);
        ag_arena_free(console_memory(), &item->arena);
        ag_release(console_memory(), item, sizeof *item);
    }
    ag_array_free(console_memory(), &it->graphs);
    model_cache_free(&it->models);
    ag_names_free(console_memory(), &it->files);
    ag_text_free(other_files(it));
}
