/* Reads what a graph adds to its model's animations: the files in `animations`, and the clips that play a part of an
 * animation. rig.c makes the model from those. A graph that is loaded without its model is checked here too. */
#include "load/clips.h"
#include "load/sheets.h"

static const unsigned part_keys[] = {AG_CLIP_ANIMATION, AG_CLIP_START, AG_CLIP_END, AG_CLIP_PING_PONG};

/* ---- Files ---- */

bool ag_check_model_path(ag_loader *loader, const cJSON *path) {
    if (*path->valuestring) return ag_check_path(loader, path);
    return ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, path, "'%s' is empty: give the path of a .glb or .gltf file",
                          path->string ? path->string : "file");
}

static void read_file(ag_loader *loader, const cJSON *item, ag_model_request *request) {
    ag_fields fields = {.values[AG_ANIMATION_FILE_FILE] = item};
    if (!ag_check_value(loader->reporter, item, &ag_animation_file_form, "an item of 'animations'")) return;
    if (cJSON_IsObject(item)) ag_read_fields(loader->reporter, item, &ag_animation_file_keys, &fields);
    const ag_animation_file file = {fields.values[AG_ANIMATION_FILE_FILE], fields.values[AG_ANIMATION_FILE_PREFIX],
                                    fields.values[AG_ANIMATION_FILE_JOINTS]};
    if (file.path) ag_check_model_path(loader, file.path);
    if (file.prefix) ag_check_name(loader, ag_json_offset(file.prefix), file.prefix->valuestring);
    AG_EACH (loader, match, file.joints) ag_check_type(loader->reporter, match, AG_JSON_TEXT, "the model's joint");
    if (ag_within_limit(loader, ag_json_offset(item), request->files.count + 1, AG_MAX_CLIPS, "files of animations"))
        AG_PUSH(loader->memory, &request->files, file);
}

void ag_read_animation_files(ag_loader *loader, const cJSON *list, ag_model_request *request) {
    AG_EACH (loader, item, list) read_file(loader, item, request);
}

/* ---- Parts ---- */

static bool has_part_key(const cJSON *clip) {
    for (size_t i = 0; cJSON_IsObject(clip) && i < AG_COUNT(part_keys); i++)
        if (cJSON_GetObjectItemCaseSensitive(clip, ag_clip_keys.keys[part_keys[i]].name)) return true;
    return false;
}

/* The first key that makes the clip differ from the animation of its name, or NULL. */
static const cJSON *first_part_key(const ag_fields *clip) {
    for (size_t i = 0; i < AG_COUNT(part_keys); i++) {
        const cJSON *value = clip->values[part_keys[i]];
        const bool is_default = part_keys[i] == AG_CLIP_START ? ag_number_or(value, 0) == 0 : cJSON_IsFalse(value);
        if (value && !is_default) return value;
    }
    return NULL;
}

static bool has_wrong_part_key(const ag_fields *clip) {
    for (size_t i = 0; i < AG_COUNT(part_keys); i++)
        if (ag_is_given(clip, part_keys[i]) && !clip->values[part_keys[i]]) return true;
    return false;
}

static ag_clip_part part_of(const ag_fields *clip) {
    return (ag_clip_part){clip->object, clip->values[AG_CLIP_ANIMATION], clip->values[AG_CLIP_START],
                          clip->values[AG_CLIP_END], ag_bool_or(clip->values[AG_CLIP_PING_PONG], false)};
}

/* A clip's mistakes are reported when it is declared, which is after the model is made. */
static ag_fields peek_at_clip(ag_loader *loader, const cJSON *clip) {
    ag_reporter silent = ag_reporter_start(loader->memory);
    ag_fields fields;
    ag_read_fields(&silent, clip, &ag_clip_keys, &fields);
    ag_reporter_finish(&silent, "", "", 0, NULL);
    return fields;
}

bool ag_read_clip_parts(ag_loader *loader, const cJSON *clips, ag_model_request *request) {
    bool are_whole = true;
    AG_EACH (loader, clip, clips) {
        if (!has_part_key(clip) || request->parts.count == AG_MAX_CLIPS) continue;
        const ag_fields fields = peek_at_clip(loader, clip);
        if (ag_has_sprite_keys(&fields) || ag_is_sheet_tag(loader, clip->string)) continue;
        are_whole &= !has_wrong_part_key(&fields);
        const ag_clip_part part = part_of(&fields);
        if (first_part_key(&fields) && !has_wrong_part_key(&fields)) AG_PUSH(loader->memory, &request->parts, part);
    }
    return are_whole;
}

static void refuse_on_sprite_clip(ag_loader *loader, const cJSON *value) {
    if (!value) return;
    ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(value),
                "'%s' is for the animations of a model, and this is a sprite clip: choose its frames with 'frames'",
                value->string);
}

/* Without the model, a part with an `end` still has a known duration. It is worked out in floats, as the model's is. */
static void measure_part(ag_loader *loader, const ag_clip_part *part, ag_declared_clip *def) {
    if (!part->end) return;
    const float length = (float)part->end->valuedouble - (float)ag_number_or(part->start, 0);
    if (length < 0)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, part->end, "the end of '%s' is before its start",
                       part->clip->string);
    else if (ag_check_measure(loader, part->end, part->end->valuedouble, "'end'") && !def->has_duration)
        def->clip.duration = part->ping_pong ? 2 * length : length;
    def->has_duration = true;
}

void ag_check_clip_part(ag_loader *loader, const ag_fields *clip, ag_declared_clip *def) {
    const cJSON *key = first_part_key(clip);
    const ag_clip_part part = part_of(clip);
    def->has_duration |= has_wrong_part_key(clip);
    if (ag_has_sprite_keys(clip) || def->clip.flipbook.frames) {
        refuse_on_sprite_clip(loader, part.animation);
        refuse_on_sprite_clip(loader, part.start);
        refuse_on_sprite_clip(loader, part.end);
    } else if (!key || loader->model || loader->model_broken) {
        return;
    } else if (loader->header.model) {
        measure_part(loader, &part, def);
    } else {
        ag_diagnose(loader->reporter, AG_CODE_MISSING_KEY, ag_json_key_offset(key),
                    "a clip with '%s' needs the graph's 'model'%s", key->string,
                    cJSON_IsBool(key) ? ", or 'frames' if it is a sprite clip" : ", the path of its glTF file");
        def->has_duration = true;
    }
}
