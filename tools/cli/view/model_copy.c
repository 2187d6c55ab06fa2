/* Puts a model into the page: the numbers that its skeleton is posed from, and no other byte of its files. They become
 * one flat list of values, in which each part starts with its count. An array of floats stands there as an index into
 * the page's floats. tools/web/module/model.c reads the values back in the same order. */
#include "common/diagnostics.h"
#include "common/json_writer.h"
#include "view.h"

#include <string.h>

#define FNV_OFFSET_BASIS 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U

typedef struct model_copy {
    ag_text *json;
    const ag_rig *rig;
    ag_text floats;  /* all arrays, little-endian as in WebAssembly */
    ag_names stored; /* maps an array's size and hash to its byte offset in `floats` */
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

/* The page shows no curve, but it needs their names, since a layer's mask may list one. */
static void add_skeleton(model_copy *copy, const ag_model_source *source, const ag_model *model) {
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
    json_number(copy->json, NULL, ag_curve_count(model));
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++)
        json_string(copy->json, NULL, curve.name);
}

static void add_track(model_copy *copy, const ag_track_source *track) {
    const size_t width = track->kind == AG_TRACK_ROTATION ? 4 : 3;
    const size_t per_key = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 * width : width;
    json_number(copy->json, NULL, track->target);
    json_number(copy->json, NULL, track->kind);
    json_number(copy->json, NULL, track->interpolation);
    json_number(copy->json, NULL, track->key_count);
    add_floats(copy, track->times, track->key_count);
    add_floats(copy, track->values, track->key_count * per_key);
}

/* An animation that the graph does not play keeps only its rotations. Those are needed because a joint's whole range of
 * motion decides which way round it is blended. */
static bool is_needed(const ag_track_source *track, bool is_played) {
    return track->kind == AG_TRACK_ROTATION || (is_played && track->kind != AG_TRACK_CURVE);
}

static void add_animation(model_copy *copy, const ag_animation_source *source, const ag_animation_info *info) {
    const bool is_played = ag_find_clip(ag_rig_graph(copy->rig), info->name) != AG_NONE;
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->track_count; i++) count += is_needed(&source->tracks[i], is_played);
    json_string(copy->json, NULL, info->name);
    json_float(copy->json, NULL, info->duration);
    json_number(copy->json, NULL, count);
    for (uint32_t i = 0; i < source->track_count; i++)
        if (is_needed(&source->tracks[i], is_played)) add_track(copy, &source->tracks[i]);
}

static void add_model_source(const ag_model_source *source, const ag_model *model, void *user) {
    model_copy *copy = user;
    json_open_list(copy->json, "values");
    add_skeleton(copy, source, model);
    json_number(copy->json, NULL, ag_animation_count(model));
    ag_animation_info info;
    for (ag_animation id = 0; ag_describe_animation(model, id, &info) == AG_OK; id++)
        add_animation(copy, &source->animations[id], &info);
    json_close_list(copy->json);
}

bool add_model_copy(ag_text *json, const cached_graph *graph) {
    if (!graph->model_path) return true;
    model_copy copy = {json, graph->rig, console_text(), {.root = 0}};
    ag_report *report = NULL;
    json_open_object(json, "model");
    const bool is_read = ag_visit_model_file(graph->model_path, NULL, add_model_source, &copy, &report);
    if (!is_read) write_report(report);
    json_base64(json, "floats", "", copy.floats.bytes.items, copy.floats.bytes.count);
    json_close_object(json);
    ag_report_destroy(report);
    ag_names_free(console_memory(), &copy.stored);
    ag_text_free(&copy.floats);
    return is_read;
}
