/* Puts a model into the page: the numbers that its skeleton is posed from, and no other byte of its files. They become
 * one flat list of values, in which each part starts with its count. An array of floats stands there as an index into
 * the page's floats. tools/web/module/model_copy.c reads the values back in the same order.
 *
 * Each glTF file is copied as it was read, and a small graph follows that says how to combine them. So the module
 * retargets as the command did, and gets the same bits. */
#include "common/diagnostics.h"
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "load/format.h"
#include "view.h"
#include "json/write.h"

#include <string.h>

#define FNV_OFFSET_BASIS 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

typedef struct model_copy {
    ag_text *json;
    const cached_graph *graph;
    bool is_combined; /* the rig plays animations that are made from those of the files */
    ag_text floats;   /* all arrays, little-endian as in WebAssembly */
    ag_names stored;  /* maps an array's size and hash to its byte offset in `floats` */
} model_copy;

static void append_float(ag_text *bytes, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    const char parts[] = {(char)bits, (char)(bits >> 8), (char)(bits >> 16), (char)(bits >> 24)};
    ag_text_append(bytes, parts, sizeof parts);
}

/* Stores an array, and adds the index of its first float to the JSON. Tracks share many arrays, so each is stored
 * once. */
static void add_floats(model_copy *copy, const void *floats, size_t count) {
    const uint32_t start = copy->floats.bytes.count;
    for (size_t i = 0; i < count; i++) append_float(&copy->floats, ((const float *)floats)[i]);
    const char *all = ag_text_string(&copy->floats);
    uint64_t hash = FNV_OFFSET_BASIS;
    for (uint32_t at = start; at < copy->floats.bytes.count; at++) hash = (hash ^ (unsigned char)all[at]) * FNV_PRIME;
    char name[2 * sizeof hash + 1];
    snprintf(name, sizeof name, "%llx", (unsigned long long)hash);
    const uint32_t size = copy->floats.bytes.count - start;
    const uint32_t earlier = ag_names_intern(console_memory(), &copy->stored, size, name, start);
    const bool is_repeat = earlier < start && !memcmp(all + earlier, all + start, size);
    if (is_repeat) ag_text_truncate(&copy->floats, start);
    const uint32_t place = (is_repeat ? earlier : start) / (uint32_t)sizeof(float);
    json_number(copy->json, NULL, place);
}

static void add_skeleton(model_copy *copy, const ag_model_source *source) {
    json_number(copy->json, NULL, source->joint_count);
    for (uint32_t i = 0; i < source->joint_count; i++) {
        json_string(copy->json, NULL, source->joints[i].name);
        json_number(copy->json, NULL, source->joints[i].parent);
        add_floats(copy, &source->joints[i].rest, sizeof(ag_transform) / sizeof(float));
    }
    json_number(copy->json, NULL, source->skin_count);
    for (uint32_t i = 0; i < source->skin_count; i++) {
        const ag_skin_source *skin = &source->skins[i];
        json_number(copy->json, NULL, skin->joint_count);
        for (uint32_t k = 0; k < skin->joint_count; k++) json_number(copy->json, NULL, skin->joints[k]);
        if (skin->inverse_binds)
            add_floats(copy, skin->inverse_binds, skin->joint_count * sizeof(ag_matrix) / sizeof(float));
        else
            json_null(copy->json, NULL);
    }
}

/* The page shows no curve, but it needs their names, since a layer's mask may list one. To combine files it needs their
 * parts and tracks too, since a file in which nothing has a match is refused. */
static void add_curves(model_copy *copy, const ag_model *model) {
    json_number(copy->json, NULL, ag_curve_count(model));
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++) {
        const uint32_t name_count = copy->is_combined && curve.part_names ? curve.width : 0;
        json_string(copy->json, NULL, curve.name);
        json_number(copy->json, NULL, curve.width);
        json_number(copy->json, NULL, curve.joint);
        json_number(copy->json, NULL, name_count);
        for (uint32_t i = 0; i < name_count; i++) json_string(copy->json, NULL, curve.part_names[i]);
    }
}

static size_t width_of(const ag_model_source *source, const ag_track_source *track) {
    if (track->kind != AG_TRACK_CURVE) return track->kind == AG_TRACK_ROTATION ? 4 : 3;
    return track->part_count ? track->part_count : source->curves[track->target].width;
}

static void add_track(model_copy *copy, const ag_track_source *track, size_t width) {
    const size_t per_key = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 * width : width;
    json_number(copy->json, NULL, track->target);
    json_number(copy->json, NULL, track->kind);
    json_number(copy->json, NULL, track->interpolation);
    json_number(copy->json, NULL, track->key_count);
    if (track->kind == AG_TRACK_CURVE) {
        json_number(copy->json, NULL, track->first_part);
        json_number(copy->json, NULL, track->part_count);
    }
    add_floats(copy, track->times, track->key_count);
    add_floats(copy, track->values, track->key_count * per_key);
}

/* An animation that the graph does not play keeps only its rotations. Those are needed because a joint's whole range of
 * motion decides which way round it is blended. */
static bool is_needed(const model_copy *copy, const ag_track_source *track, bool is_played) {
    return copy->is_combined || track->kind == AG_TRACK_ROTATION || (is_played && track->kind != AG_TRACK_CURVE);
}

static void add_animation(model_copy *copy, const ag_model_source *source, ag_animation id,
                          const ag_animation_info *info) {
    const ag_track_source *tracks = source->animations[id].tracks;
    const uint32_t track_count = source->animations[id].track_count;
    const bool is_played = ag_find_clip(copy->graph->graph, info->name) != AG_NONE;
    uint32_t count = 0;
    for (uint32_t i = 0; i < track_count; i++) count += is_needed(copy, &tracks[i], is_played);
    json_string(copy->json, NULL, info->name);
    json_float(copy->json, NULL, info->duration);
    json_number(copy->json, NULL, count);
    for (uint32_t i = 0; i < track_count; i++)
        if (is_needed(copy, &tracks[i], is_played)) add_track(copy, &tracks[i], width_of(source, &tracks[i]));
}

static void add_model_source(const ag_model_source *source, const ag_model *model, void *user) {
    model_copy *copy = user;
    add_skeleton(copy, source);
    add_curves(copy, model);
    json_number(copy->json, NULL, ag_animation_count(model));
    ag_animation_info info;
    for (ag_animation id = 0; ag_describe_animation(model, id, &info) == AG_OK; id++)
        add_animation(copy, source, id, &info);
}

/* Adds a file under a new path, which `path` is set to. That has the file's name, which may name an animation, but none
 * of its folders, since a page is passed around. */
static bool add_file(model_copy *copy, cJSON *path, uint32_t index) {
    const char *on_disk = path_beside(copy->graph->source.path, path->valuestring), *name = path->valuestring;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    path->valuestring = keep_copy(lasting_arena(), LASTING_TEXT("%u/%s", (unsigned)index, index ? name : "model"));
    if (!path->valuestring) return false;
    json_string(copy->json, NULL, path->valuestring);
    ag_report *report = NULL;
    const bool is_read =
        ag_visit_model_file(on_disk, &(ag_model_options){.meshopt = meshopt_decoder}, add_model_source, copy, &report);
    if (!is_read) write_report(report);
    ag_report_destroy(report);
    return is_read;
}

static cJSON *root_member(const cJSON *root, unsigned key) {
    return cJSON_GetObjectItemCaseSensitive(root, ag_root_keys.keys[key].name);
}

/* `keys` is the result of take_model_keys. */
static bool add_values(model_copy *copy, const cJSON *keys) {
    const cJSON *files = root_member(keys, AG_ROOT_ANIMATIONS);
    copy->is_combined = ag_json_count(files) || ag_json_count(root_member(keys, AG_ROOT_CLIPS));
    json_float(copy->json, NULL, (float)ag_number_or(root_member(keys, AG_ROOT_MAX_ERROR_MM), 0));
    json_number(copy->json, NULL, 1 + ag_json_count(files));
    uint32_t index = 0;
    bool is_read = add_file(copy, root_member(keys, AG_ROOT_MODEL), index++);
    for (cJSON *item = files ? files->child : NULL; item && is_read; item = item->next)
        is_read = add_file(copy, animation_file_path(item), index++);
    ag_text text = console_text();
    if (is_read) ag_json_write(&text, keys);
    json_string(copy->json, NULL, ag_text_string(&text));
    ag_text_free(&text);
    return is_read;
}

bool add_model_copy(ag_text *json, const cached_graph *graph) {
    if (!ag_rig_model(graph->rig)) return true;
    model_copy copy = {.json = json, .graph = graph, .floats = console_text()};
    ag_document document = parse_quietly(graph->source.text, graph->source.size);
    const cJSON *keys = take_model_keys(document.root, graph);
    json_open_object(json, "model");
    json_open_list(json, "values");
    const bool is_read = keys && add_values(&copy, keys);
    json_close_list(json);
    json_base64(json, "floats", "", copy.floats.bytes.items, copy.floats.bytes.count);
    json_close_object(json);
    ag_document_free(console_memory(), &document);
    ag_names_free(console_memory(), &copy.stored);
    ag_text_free(&copy.floats);
    return is_read;
}
