/* The graph's `model`, and what is said of clips and joints that it lacks. */
#include "load/loader.h"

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

void ag_check_mask_joint(ag_loader *loader, const cJSON *joint) {
    const char *name = joint->valuestring;
    if (!loader->model || find(loader, AG_OUTLINE_JOINTS, name) != AG_NONE ||
        find(loader, AG_OUTLINE_CURVES, name) != AG_NONE ||
        !ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_UNKNOWN_JOINTS, name, 0))
        return;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->model->names, AG_OUTLINE_JOINTS, "", &suggestion);
    ag_suggest_names(loader, &loader->model->names, AG_OUTLINE_CURVES, "", &suggestion);
    ag_complain(loader, AG_CODE_UNKNOWN_JOINT, joint, "there is no joint '%s' in the model%s", name, suggestion.text);
}
