/* Loads graphs and their models, and finds them again by the identity of their files. */
#include "graph_cache.h"
#include "common/paths.h"
#include "files.h"

#include <string.h>

static source_file keep_source(const char *path, const ag_text *bytes) {
    ag_text decoded = decode_quietly(bytes);
    const char *text = LASTING_TEXT("%s", ag_text_string(&decoded));
    ag_text_free(&decoded);
    return source_of(LASTING_TEXT("%s", path), text, strlen(text));
}

static ag_text *other_files(graph_cache *cache) {
    cache->other_files.memory = console_memory();
    return &cache->other_files;
}

void note_file_read(graph_cache *cache, const char *path) {
    ag_text_append(other_files(cache), path, strlen(path) + 1);
}

static const char *next_path(const ag_text *paths, const char *path) {
    const char *start = ag_text_string(paths), *next = path ? path + strlen(path) + 1 : start;
    return next < start + paths->bytes.count ? next : NULL;
}

const char *next_file_read(const graph_cache *cache, const char *path) { return next_path(&cache->other_files, path); }
const char *next_image_checked(const graph_cache *cache, const char *path) { return next_path(&cache->images, path); }

bool check_lone_model(graph_cache *cache, const char *path, const ag_text *bytes, ag_report **report) {
    ag_model *model = load_model(path, bytes, other_files(cache), report);
    const bool loads = model != NULL;
    ag_model_destroy(model);
    return loads;
}

/* A model's buffers are found beside the path that names it, so the folder of that path is a part of its identity. */
static const char *identify_model(const char *path, void *user) {
    (void)user;
    const char *folder = LASTING_TEXT("%.*s.", folder_length(path, (int)strlen(path)), path);
    const file_identity file = identify_file(path);
    return *file.text ? LASTING_TEXT("%s %s", file.text, identify_file(folder).text) : NULL;
}

static ag_model_cache *shared_models(graph_cache *cache) {
    if (!cache->models) cache->models = ag_model_cache_create(&(ag_model_cache_options){.identify = identify_model});
    return cache->models;
}

const cached_graph *cache_graph_text(graph_cache *cache, const char *path, const ag_text *bytes, ag_report **report) {
    cached_graph *added = LASTING_ITEMS(cached_graph, 1);
    if (!added || !CONSOLE_PUSH(&cache->graphs, cached_graph *, added)) return NULL;
    added->source = keep_source(path, bytes);
    const ag_rig_options options = {
        .graph = cache->options, .root.joint = cache->root_joint, .cache = shared_models(cache)};
    cache->images.memory = console_memory();
    added->rig = load_and_check_rig(path, bytes, options, other_files(cache), &cache->images, report);
    added->graph = ag_rig_graph(added->rig);
    added->reached = LASTING_ITEMS(bool, ag_node_count(added->graph) + ag_transition_count(added->graph) +
                                             ag_variant_count(added->graph));
    return added;
}

const cached_graph *cache_graph_file(graph_cache *cache, const char *path, const ag_text *bytes, ag_report **report) {
    const cached_graph *added = cache_graph_text(cache, path, bytes, report);
    const file_identity identity = identify_file(path);
    if (added && *identity.text)
        ag_names_add(console_memory(), &cache->indices, 0, identity.text, cache->graphs.count - 1);
    cache->file_count++;
    return added;
}

ag_rig *load_with_root_joint(graph_cache *cache, const cached_graph *graph, const char *joint, ag_report **report) {
    const ag_rig_options options = {.root.joint = joint, .cache = shared_models(cache)};
    ag_text text = console_text();
    ag_text_append(&text, graph->source.text, graph->source.size);
    ag_rig *rig = load_rig(graph->source.path, &text, options, other_files(cache), report);
    ag_text_free(&text);
    return rig;
}

const cached_graph *cached_graph_at(const graph_cache *cache, uint32_t index) {
    return index < cache->graphs.count ? AG_ITEMS(cache->graphs, cached_graph *)[index] : NULL;
}

const cached_graph *find_cached_graph(const graph_cache *cache, const char *path) {
    return cached_graph_at(cache, ag_names_find(&cache->indices, 0, identify_file(path).text));
}

void graph_cache_free(graph_cache *cache) {
    for (uint32_t i = 0; i < cache->graphs.count; i++) {
        cached_graph *item = AG_ITEMS(cache->graphs, cached_graph *)[i];
        ag_rig_destroy(item->rig);
        source_free(&item->source);
    }
    ag_array_free(console_memory(), &cache->graphs);
    ag_model_cache_destroy(cache->models);
    ag_names_free(console_memory(), &cache->indices);
    ag_text_free(other_files(cache));
    if (cache->images.memory) ag_text_free(&cache->images);
}
