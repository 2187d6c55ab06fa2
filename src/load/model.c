/* Reads the graph's `model` and `mirror`, asks for the model, and looks up animations and joints in the model. */
#include "base/role_names.h"
#include "load/clips.h"

#include <string.h>

static uint32_t find(const ag_loader *loader, uint32_t space, const char *name) {
    return loader->model ? ag_names_find(&loader->model->names, space, name) : AG_NONE;
}

double ag_model_duration(const ag_loader *loader, const char *clip) {
    const uint32_t id = find(loader, AG_MODEL_ANIMATIONS, clip);
    return id == AG_NONE ? -1 : (double)loader->model->animations[id].duration;
}

ag_joint ag_check_joint(ag_loader *loader, uint32_t place, const char *name, bool may_be_curve) {
    const ag_joint joint = find(loader, AG_MODEL_JOINTS, name);
    if (!loader->model || joint != AG_NONE || (may_be_curve && find(loader, AG_MODEL_CURVES, name) != AG_NONE) ||
        !ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_UNKNOWN_JOINTS, name, 0))
        return joint;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->model->names, AG_MODEL_JOINTS, "", &suggestion);
    if (may_be_curve) ag_suggest_names(loader, &loader->model->names, AG_MODEL_CURVES, "", &suggestion);
    ag_suggest_role(&suggestion);
    ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_JOINT, place, "there is no joint '%s' in the model%s", name,
                suggestion.text);
    return AG_NONE;
}

static void add_mirrored_joint(ag_loader *loader, uint32_t place, const char *name, bool may_repeat) {
    if (!ag_check_name(loader, place, name)) return;
    ag_check_joint(loader, place, name, false);
    if (!ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_MIRRORED_JOINTS, name, 0) && !may_repeat)
        ag_diagnose(loader->reporter, AG_CODE_BAD_MIRROR, place, "'%s' has a partner already: list each pair once",
                    name);
    ag_add_index(loader, ag_store_text(loader, name));
}

static void load_mirror(ag_loader *loader, const cJSON *mirror) {
    ag_fields fields;
    if (!mirror || !ag_read_fields(loader->reporter, mirror, &ag_mirror_keys, &fields)) return;
    ag_mirror_def *def = &loader->header.mirror;
    *def =
        (ag_mirror_def){.joints.first = loader->indices.count, .place = ag_json_key_offset(mirror), .is_given = true};
    double axis[3];
    if (ag_read_numbers(loader->reporter, fields.values[AG_MIRROR_AXIS], AG_ANY_NUMBER, axis, 3)) {
        for (size_t i = 0; i < 3; i++) def->axis[i] = (float)axis[i];
        if (def->axis[0] == 0 && def->axis[1] == 0 && def->axis[2] == 0)
            ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, fields.values[AG_MIRROR_AXIS],
                           "'axis' needs a direction, such as [1, 0, 0]");
    }
    AG_EACH (loader, pair, fields.values[AG_MIRROR_JOINTS]) {
        if (!ag_check_type(loader->reporter, pair, AG_JSON_TEXT, "a joint's partner")) continue;
        add_mirrored_joint(loader, ag_json_key_offset(pair), pair->string, false);
        add_mirrored_joint(loader, ag_json_offset(pair), pair->valuestring, !strcmp(pair->string, pair->valuestring));
    }
    def->joints.count = loader->indices.count - def->joints.first;
}

static void read_max_error(ag_loader *loader, const ag_fields *root, ag_model_request *request) {
    const cJSON *value = root->values[AG_ROOT_MAX_ERROR_MM];
    request->max_error_mm = (float)ag_number_or(value, 0);
    if (request->max_error_mm > AG_MAX_ERROR_MM)
        ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, ag_json_offset(value), "'maxErrorMm' must be at most %d",
                    AG_MAX_ERROR_MM);
}

/* Returns whether the model can be asked for. If not, an error has been reported. */
static bool read_request(ag_loader *loader, const ag_fields *root, ag_model_request *request) {
    const uint32_t errors = loader->reporter->errors;
    if (request->path) ag_check_model_path(loader, request->path);
    read_max_error(loader, root, request);
    ag_read_animation_files(loader, root->values[AG_ROOT_ANIMATIONS], request);
    return loader->reporter->errors == errors &&
           (root->values[AG_ROOT_ANIMATIONS] || !ag_is_given(root, AG_ROOT_ANIMATIONS));
}

void ag_load_model(ag_loader *loader, const ag_fields *root) {
    const cJSON *animations = root->values[AG_ROOT_ANIMATIONS];
    ag_model_request request = {.root = root->object, .path = root->values[AG_ROOT_MODEL]};
    if (request.path) loader->header.model = ag_store_text(loader, request.path->valuestring);
    const cJSON *root_joint = ag_load_root_motion(loader, root);
    if (loader->hooks) request.root_joint = root_joint ? root_joint->valuestring : loader->hooks->root_joint;
    const bool is_sound = read_request(loader, root, &request);
    const bool has_whole_parts = !loader->hooks || ag_read_clip_parts(loader, root->values[AG_ROOT_CLIPS], &request);
    const uint32_t errors = loader->reporter->errors;
    if (is_sound && loader->hooks && !ag_stopped(loader))
        loader->model = loader->hooks->find_model(loader->hooks, loader->reporter, &request);
    const bool has_failed = loader->reporter->errors > errors;
    if (request.files.count && is_sound && !has_failed && !loader->model && !ag_is_given(root, AG_ROOT_MODEL))
        ag_diagnose(loader->reporter, AG_CODE_MISSING_KEY, ag_json_key_offset(animations),
                    "'animations' needs 'model', the path of the glTF file with the skeleton that plays them");
    const bool is_lost = !loader->model && !request.path && (ag_is_given(root, AG_ROOT_MODEL) || request.files.count);
    loader->model_broken = !is_sound || has_failed || is_lost || (loader->model && !has_whole_parts);
    ag_array_free(loader->memory, &request.files);
    ag_array_free(loader->memory, &request.parts);
    if (root_joint) ag_check_joint(loader, ag_json_offset(root_joint), root_joint->valuestring, false);
    load_mirror(loader, root->values[AG_ROOT_MIRROR]);
}
