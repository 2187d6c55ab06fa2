/* Makes the model from the arrays that tools/cli/viewing/model_copy.c has put into the page. */
#include "module.h"
#include "json/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct model_reader {
    const float *floats;
    ag_arena arena;
} model_reader;

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static uint32_t whole_at(const cJSON *object, const char *key) { return (uint32_t)member(object, key)->valuedouble; }

/* NULL where the value is null. */
static const char *name_of(const cJSON *object) { return member(object, "name")->valuestring; }

static const float *floats_at(const model_reader *it, const cJSON *object, const char *key) {
    return member(object, key) ? it->floats + whole_at(object, key) : NULL;
}

typedef void (*item_reader)(model_reader *it, const cJSON *item, void *into);

static void *read_list(model_reader *it, const cJSON *list, size_t item_size, item_reader read, uint32_t *count) {
    *count = ag_json_count(list);
    char *items = ag_arena_take(console_memory(), &it->arena, item_size * *count + 1), *next = items;
    if (!items) abort();
    for (const cJSON *item = list->child; item; item = item->next, next += item_size) read(it, item, next);
    return items;
}

static void read_joint(model_reader *it, const cJSON *item, void *into) {
    ag_joint_source *joint = into;
    *joint = (ag_joint_source){.name = name_of(item), .parent = whole_at(item, "parent")};
    memcpy(&joint->rest, floats_at(it, item, "rest"), sizeof joint->rest);
}

static void read_joint_id(model_reader *it, const cJSON *item, void *into) {
    (void)it;
    *(ag_joint *)into = (ag_joint)item->valuedouble;
}

static void read_skin(model_reader *it, const cJSON *item, void *into) {
    ag_skin_source *skin = into;
    skin->joints = read_list(it, member(item, "joints"), sizeof(ag_joint), read_joint_id, &skin->joint_count);
    skin->inverse_binds = (const ag_matrix *)floats_at(it, item, "inverseBinds");
}

static void read_curve(model_reader *it, const cJSON *item, void *into) {
    (void)it;
    *(ag_curve_source *)into = (ag_curve_source){.name = item->valuestring, .width = 1};
}

static void read_track(model_reader *it, const cJSON *item, void *into) {
    *(ag_track_source *)into = (ag_track_source){.times = floats_at(it, item, "times"),
                                                 .values = floats_at(it, item, "values"),
                                                 .key_count = whole_at(item, "keys"),
                                                 .target = whole_at(item, "joint"),
                                                 .kind = (ag_track_kind)whole_at(item, "kind"),
                                                 .interpolation = (ag_interpolation)whole_at(item, "interpolation")};
}

static void read_animation(model_reader *it, const cJSON *item, void *into) {
    ag_animation_source *animation = into;
    animation->name = name_of(item);
    animation->duration = (float)member(item, "duration")->valuedouble;
    animation->tracks =
        read_list(it, member(item, "tracks"), sizeof(ag_track_source), read_track, &animation->track_count);
}

const char *view_load_model(const char *outline, const float *floats) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    const ag_json_rules rules = {UINT32_MAX, AG_MAX_JSON_DEPTH, NULL};
    ag_document document = ag_json_parse_by(&reporter, outline, strlen(outline), &rules);
    if (!ag_reporter_finish(&reporter, "", "", 0, NULL)) return "out of memory";
    const cJSON *root = document.root;
    model_reader it = {floats, {0}};
    ag_model_source source = {0};
    source.joints = read_list(&it, member(root, "joints"), sizeof *source.joints, read_joint, &source.joint_count);
    source.skins = read_list(&it, member(root, "skins"), sizeof *source.skins, read_skin, &source.skin_count);
    source.curves = read_list(&it, member(root, "curves"), sizeof *source.curves, read_curve, &source.curve_count);
    source.animations =
        read_list(&it, member(root, "animations"), sizeof *source.animations, read_animation, &source.animation_count);
    ag_report *report = NULL;
    shown.model = ag_model_create(&source, NULL, &report);
    ag_arena_free(console_memory(), &it.arena);
    ag_document_free(console_memory(), &document);
    if (!shown.model) return ag_report_text(report);
    ag_report_destroy(report);
    return "";
}
