/* Makes a model from the values and floats in a viewer's page. tools/cli/view/model_copy.c has their order. */
#include "module.h"
#include "json/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct model_reader {
    const cJSON *next; /* in the list of values */
    const float *floats;
    ag_arena arena;
} model_reader;

static const cJSON *read_value(model_reader *reader) {
    const cJSON *value = reader->next;
    reader->next = value->next;
    return value;
}

static uint32_t read_integer(model_reader *reader) { return (uint32_t)read_value(reader)->valuedouble; }

static const float *read_floats(model_reader *reader) {
    const cJSON *index = read_value(reader);
    return cJSON_IsNull(index) ? NULL : reader->floats + (uint32_t)index->valuedouble;
}

/* Reads a count, and returns so many zeroed items. */
static void *start_list(model_reader *reader, size_t item_size, uint32_t *count) {
    *count = read_integer(reader);
    void *items = ag_arena_take(console_memory(), &reader->arena, item_size * *count + 1);
    if (!items) abort();
    return items;
}

static void read_skeleton(model_reader *reader, ag_model_source *source) {
    ag_joint_source *joint = start_list(reader, sizeof *joint, &source->joint_count);
    for (source->joints = joint; joint < source->joints + source->joint_count; joint++) {
        joint->name = read_value(reader)->valuestring;
        joint->parent = read_integer(reader);
        memcpy(&joint->rest, read_floats(reader), sizeof joint->rest);
    }
    ag_skin_source *skin = start_list(reader, sizeof *skin, &source->skin_count);
    for (source->skins = skin; skin < source->skins + source->skin_count; skin++) {
        ag_joint *id = start_list(reader, sizeof *id, &skin->joint_count);
        for (skin->joints = id; id < skin->joints + skin->joint_count; id++) *id = read_integer(reader);
        skin->inverse_binds = (const ag_matrix *)read_floats(reader);
    }
}

static void read_curves(model_reader *reader, ag_model_source *source) {
    ag_curve_source *curve = start_list(reader, sizeof *curve, &source->curve_count);
    for (source->curves = curve; curve < source->curves + source->curve_count; curve++) {
        curve->name = read_value(reader)->valuestring;
        curve->width = read_integer(reader);
        curve->joint = read_integer(reader);
        curve->has_joint = curve->joint != AG_NONE;
        uint32_t name_count;
        const char **names = (const char **)start_list(reader, sizeof *names, &name_count);
        for (uint32_t i = 0; i < name_count; i++) names[i] = read_value(reader)->valuestring;
        if (name_count) curve->part_names = names;
    }
}

static void read_animation(model_reader *reader, ag_animation_source *animation) {
    animation->name = read_value(reader)->valuestring;
    animation->duration = (float)read_value(reader)->valuedouble;
    ag_track_source *track = start_list(reader, sizeof *track, &animation->track_count);
    for (animation->tracks = track; track < animation->tracks + animation->track_count; track++) {
        track->target = read_integer(reader);
        track->kind = (ag_track_kind)read_integer(reader);
        track->interpolation = (ag_interpolation)read_integer(reader);
        track->key_count = read_integer(reader);
        if (track->kind == AG_TRACK_CURVE) {
            track->first_part = read_integer(reader);
            track->part_count = read_integer(reader);
        }
        track->times = read_floats(reader);
        track->values = read_floats(reader);
    }
}

/* Reads one file's path and model into the cache. */
static bool read_file(model_reader *reader, const ag_model_options *options, ag_model_cache *cache,
                      ag_report **report) {
    const char *path = read_value(reader)->valuestring;
    ag_model_source source = {0};
    read_skeleton(reader, &source);
    read_curves(reader, &source);
    ag_animation_source *animations = start_list(reader, sizeof *animations, &source.animation_count);
    for (uint32_t i = 0; i < source.animation_count; i++) read_animation(reader, &animations[i]);
    source.animations = animations;
    ag_report_destroy(*report);
    const ag_model *model = ag_model_create(&source, options, report);
    ag_arena_free(console_memory(), &reader->arena);
    return model && ag_model_cache_add(cache, path, model) == AG_OK;
}

/* The rig is loaded only for its model, which the cache keeps. */
static const ag_model *combine_files(const char *graph, ag_model_cache *cache, ag_report **report) {
    ag_report_destroy(*report);
    ag_rig *rig =
        ag_rig_load_memory(graph, strlen(graph), &(ag_rig_options){.graph.skip_checks = true, .cache = cache}, report);
    const ag_model *model = ag_rig_model(rig);
    ag_rig_destroy(rig);
    return model;
}

/* The model is never freed, since a page has only one. Returns NULL if it has errors, or if memory runs out. */
EXPORT const ag_model *js_model_from_copy(const char *json, const float *floats, ag_report **report) {
    *report = NULL;
    ag_reporter reporter = ag_reporter_start(console_memory());
    const ag_json_rules rules = {UINT32_MAX, AG_MAX_JSON_DEPTH, NULL};
    ag_document document = ag_json_parse_by(&reporter, json, strlen(json), &rules);
    if (!ag_reporter_finish(&reporter, "", "", 0, NULL)) return NULL;
    model_reader reader = {document.root->child, floats, {0}};
    ag_model_cache *cache = ag_model_cache_create(NULL);
    const ag_model_options options = {.max_error_mm = (float)read_value(&reader)->valuedouble};
    bool is_read = true;
    for (uint32_t count = read_integer(&reader); count && is_read; count--)
        is_read = read_file(&reader, &options, cache, report);
    const ag_model *model = is_read ? combine_files(read_value(&reader)->valuestring, cache, report) : NULL;
    ag_document_free(console_memory(), &document);
    return model;
}
