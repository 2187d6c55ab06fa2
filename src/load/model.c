/* The graph's `model` and `mirror`, and what is said of clips and joints that the model lacks. */
#include "load/loader.h"

#include <string.h>

void ag_load_model(ag_loader *loader, const ag_fields *root) {
    const cJSON *path = root->values[AG_ROOT_MODEL];
    const uint32_t errors = loader->reporter->errors;
    if (path) loader->header.model = ag_store_text(loader, path->valuestring);
    if (path && !*path->valuestring)
        ag_complain(loader, AG_CODE_OUT_OF_RANGE, path, "'model' is empty: give the path of a .glb or .gltf file");
    else if ((!path || ag_check_path(loader, path)) && loader->hooks)
        loader->model = loader->hooks->find_model(loader->hooks, loader->reporter, root->object, path);
    loader->model_broken =
        !loader->model && ag_is_given(root, AG_ROOT_MODEL) && (!path || loader->reporter->errors > errors);
}

static uint32_t find(const ag_loader *loader, uint32_t space, const char *name) {
    return loader->model ? ag_names_find(&loader->model->names, space, name) : AG_NONE;
}

double ag_model_duration(const ag_loader *loader, const char *clip) {
    const uint32_t id = find(loader, AG_OUTLINE_ANIMATIONS, clip);
    return id == AG_NONE ? -1 : (double)loader->model->durations[id];
}

static void report_unread_model(ag_loader *loader, ag_code code, uint32_t place, const char *clip) {
    ag_diagnose(loader->reporter, code, place,
                "the duration of '%s' is in the model, which only ag_rig_load_file reads: load the graph with that, or "
                "give the duration in 'clips' or in the options",
                clip);
}

void ag_report_unknown_clip(ag_loader *loader, uint32_t place, const char *clip) {
    if (loader->model_broken || !ag_is_first_blame(loader, AG_SPACE_CLIPS, clip)) return;
    ag_suggestion suggestion = {.wanted = clip};
    if (loader->model)
        ag_suggest_names(loader, &loader->model->names, AG_OUTLINE_ANIMATIONS, "", &suggestion);
    else
        ag_suggest_names(loader, &loader->own_names, AG_SPACE_DECLARED, "", &suggestion);
    ag_suggest_names(loader, &loader->own_names, AG_SPACE_DETAILS, "", &suggestion);
    if (!loader->model && loader->header.model && !*suggestion.text)
        report_unread_model(loader, AG_CODE_UNKNOWN_CLIP, place, clip);
    else
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, place, "there is no clip '%s'%s%s", clip,
                    loader->model ? " in the model" : "", suggestion.text);
}

void ag_report_missing_duration(ag_loader *loader, uint32_t place, const char *clip, bool has_frames) {
    if (!has_frames && (loader->model || loader->model_broken)) return; /* it is reported as unknown */
    if (!has_frames && loader->header.model)
        report_unread_model(loader, AG_CODE_MISSING_KEY, place, clip);
    else
        ag_diagnose(loader->reporter, AG_CODE_MISSING_KEY, place, "the clip '%s' needs %s", clip,
                    has_frames ? "'frameDuration', or a 'duration' for its frames to share"
                               : "'duration': its length in seconds, or 0 for a pose");
}

static void check_joint(ag_loader *loader, uint32_t place, const char *name, bool may_be_curve) {
    if (!loader->model || find(loader, AG_OUTLINE_JOINTS, name) != AG_NONE ||
        (may_be_curve && find(loader, AG_OUTLINE_CURVES, name) != AG_NONE) ||
        !ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_UNKNOWN_JOINTS, name, 0))
        return;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->model->names, AG_OUTLINE_JOINTS, "", &suggestion);
    if (may_be_curve) ag_suggest_names(loader, &loader->model->names, AG_OUTLINE_CURVES, "", &suggestion);
    ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_JOINT, place, "there is no joint '%s' in the model%s", name,
                suggestion.text);
}

void ag_check_mask_joint(ag_loader *loader, const cJSON *joint) {
    check_joint(loader, ag_json_offset(joint), joint->valuestring, true);
}

static void add_mirrored_joint(ag_loader *loader, uint32_t place, const char *name, bool may_repeat) {
    if (!ag_check_name(loader, place, name)) return;
    check_joint(loader, place, name, false);
    if (!ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_MIRRORED_JOINTS, name, 0) && !may_repeat)
        ag_diagnose(loader->reporter, AG_CODE_BAD_MIRROR, place, "'%s' has a partner already: list each pair once",
                    name);
    ag_add_index(loader, ag_store_text(loader, name));
}

void ag_load_mirror(ag_loader *loader, const cJSON *mirror) {
    ag_fields fields;
    if (!mirror || !ag_read_fields(loader->reporter, mirror, &ag_mirror_keys, &fields)) return;
    ag_mirror_def *it = &loader->header.mirror;
    *it = (ag_mirror_def){.joints.first = loader->indices.count, .place = ag_json_key_offset(mirror), .is_given = true};
    double axis[3];
    if (ag_read_numbers(loader->reporter, fields.values[AG_MIRROR_AXIS], AG_ANY_NUMBER, axis, 3)) {
        for (size_t i = 0; i < 3; i++) it->axis[i] = (float)axis[i];
        if (it->axis[0] == 0 && it->axis[1] == 0 && it->axis[2] == 0)
            ag_complain(loader, AG_CODE_OUT_OF_RANGE, fields.values[AG_MIRROR_AXIS],
                        "'axis' needs a direction, such as [1, 0, 0]");
    }
    AG_EACH (loader, pair, fields.values[AG_MIRROR_JOINTS]) {
        if (!ag_check_type(loader->reporter, pair, AG_JSON_TEXT, "a joint's partner")) continue;
        add_mirrored_joint(loader, ag_json_key_offset(pair), pair->string, false);
        add_mirrored_joint(loader, ag_json_offset(pair), pair->valuestring, !strcmp(pair->string, pair->valuestring));
    }
    it->joints.count = loader->indices.count - it->joints.first;
}
