/* The model inside the page: the numbers that its skeleton is posed from, and no other byte of its files.
 * tools/web/module/model.c reads it. */
#include "common/diagnostics.h"
#include "common/json_writer.h"
#include "gltf/visit.h"
#include "page.h"

#include <string.h>

typedef struct model_copy {
    ag_text *json;
    const ag_rig *rig;
    ag_text floats;  /* little-endian, as WebAssembly is */
    ag_names stored; /* the hash of each array, to its place in `floats` */
} model_copy;

static void append_float(ag_text *bytes, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    const char parts[] = {(char)bits, (char)(bits >> 8), (char)(bits >> 16), (char)(bits >> 24)};
    ag_text_append(bytes, parts, sizeof parts);
}

/* Adds the array's place among the floats. Tracks share many arrays, and each is stored once. */
static void add_floats(model_copy *it, const char *key, const void *floats, size_t count) {
    const uint32_t start = it->floats.bytes.count;
    for (size_t i = 0; i < count; i++) append_float(&it->floats, ((const float *)floats)[i]);
    const char *all = ag_text_string(&it->floats);
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    for (uint32_t at = start; at < it->floats.bytes.count; at++)
        hash = (hash ^ (unsigned char)all[at]) * 0x100000001B3U;
    char name[24];
    snprintf(name, sizeof name, "%llx", (unsigned long long)hash);
    const uint32_t size = it->floats.bytes.count - start;
    const uint32_t earlier = ag_names_intern(console_memory(), &it->stored, size, name, start);
    const bool is_repeat = earlier < start && !memcmp(all + earlier, all + start, size);
    if (is_repeat) ag_text_truncate(&it->floats, start);
    const uint32_t place = (is_repeat ? earlier : start) / (uint32_t)sizeof(float);
    json_number(it->json, key, place);
}

static void add_joints(model_copy *it, const ag_model_source *source) {
    json_open_list(it->json, "joints");
    for (uint32_t i = 0; i < source->joint_count; i++) {
        json_open_object(it->json, NULL);
        json_string(it->json, "name", source->joints[i].name);
        json_number(it->json, "parent", source->joints[i].parent);
        add_floats(it, "rest", &source->joints[i].rest, sizeof(ag_transform) / sizeof(float));
        json_close_object(it->json);
    }
    json_close_list(it->json);
}

static void add_skins(model_copy *it, const ag_model_source *source) {
    json_open_list(it->json, "skins");
    for (uint32_t i = 0; i < source->skin_count; i++) {
        const ag_skin_source *skin = &source->skins[i];
        json_open_object(it->json, NULL);
        json_open_list(it->json, "joints");
        for (uint32_t k = 0; k < skin->joint_count; k++) json_number(it->json, NULL, skin->joints[k]);
        json_close_list(it->json);
        if (skin->inverse_binds)
            add_floats(it, "inverseBinds", skin->inverse_binds, skin->joint_count * sizeof(ag_matrix) / sizeof(float));
        json_close_object(it->json);
    }
    json_close_list(it->json);
}

/* The page shows no curve, but a layer's mask may name one. */
static void add_curve_names(const model_copy *it, const ag_model *model) {
    ag_curve_info curve;
    json_open_list(it->json, "curves");
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++) json_string(it->json, NULL, curve.name);
    json_close_list(it->json);
}

static void add_track(model_copy *it, const ag_track_source *track) {
    const size_t width = track->kind == AG_TRACK_ROTATION ? 4 : 3;
    const size_t per_key = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 * width : width;
    json_open_object(it->json, NULL);
    json_number(it->json, "joint", track->target);
    json_number(it->json, "kind", track->kind);
    json_number(it->json, "interpolation", track->interpolation);
    json_number(it->json, "keys", track->key_count);
    add_floats(it, "times", track->times, track->key_count);
    add_floats(it, "values", track->values, track->key_count * per_key);
    json_close_object(it->json);
}

/* Of an animation that the graph does not play only the rotations count: a joint's whole range of motion decides which
 * way round it is blended. */
static void add_animation(model_copy *it, const ag_animation_source *source, const ag_animation_info *info) {
    const bool is_played = ag_find_clip(ag_rig_graph(it->rig), info->name) != AG_NONE;
    json_open_object(it->json, NULL);
    json_string(it->json, "name", info->name);
    json_float(it->json, "duration", info->duration);
    json_open_list(it->json, "tracks");
    for (uint32_t i = 0; i < source->track_count; i++) {
        const ag_track_kind kind = source->tracks[i].kind;
        if (kind == AG_TRACK_ROTATION || (is_played && kind != AG_TRACK_CURVE)) add_track(it, &source->tracks[i]);
    }
    json_close_list(it->json);
    json_close_object(it->json);
}

static void add_outline(const ag_model_source *source, const ag_model *model, void *user) {
    model_copy *it = user;
    json_open_object(it->json, "outline");
    add_joints(it, source);
    add_skins(it, source);
    add_curve_names(it, model);
    json_open_list(it->json, "animations");
    ag_animation_info info;
    for (ag_animation id = 0; ag_describe_animation(model, id, &info) == AG_OK; id++)
        add_animation(it, &source->animations[id], &info);
    json_close_list(it->json);
    json_close_object(it->json);
}

bool add_model_copy(ag_text *json, const cached_graph *graph) {
    if (!graph->model_path) return true;
    model_copy it = {json, graph->rig, console_text(), {.root = 0}};
    ag_report *report = NULL;
    json_open_object(json, "model");
    const bool is_read = ag_visit_model_file(graph->model_path, &(ag_source_visitor){add_outline, &it}, &report);
    if (!is_read) write_report(stderr, report);
    json_base64(json, "floats", "", it.floats.bytes.items, it.floats.bytes.count);
    json_close_object(json);
    ag_report_destroy(report);
    ag_names_free(console_memory(), &it.stored);
    ag_text_free(&it.floats);
    return is_read;
}
