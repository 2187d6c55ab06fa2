/* Reads the `root` of the graph and of its clips, which say what part of a joint's motion moves the character. */
#include "load/clips.h"

static ag_root_parts read_parts(const ag_fields *fields, ag_root_parts inherited) {
    return (ag_root_parts){.travel = ag_bool_or(fields->values[AG_ROOT_MOTION_TRAVEL], inherited.travel),
                           .turn = ag_bool_or(fields->values[AG_ROOT_MOTION_TURN], inherited.turn),
                           .vertical = ag_bool_or(fields->values[AG_ROOT_MOTION_VERTICAL], inherited.vertical)};
}

static void read_up(ag_loader *loader, const cJSON *value, float up[3]) {
    double numbers[3];
    if (!ag_read_numbers(loader->reporter, value, AG_ANY_NUMBER, numbers, 3)) return;
    for (size_t i = 0; i < 3; i++) up[i] = (float)numbers[i];
    if (up[0] == 0 && up[1] == 0 && up[2] == 0)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, value, "'up' needs a direction, such as [0, 1, 0]");
}

const cJSON *ag_load_root_motion(ag_loader *loader, const ag_fields *graph) {
    const bool game_names_joint = loader->hooks && loader->hooks->root_joint;
    loader->has_root_joint = game_names_joint || ag_is_given(graph, AG_ROOT_ROOT_MOTION);
    ag_root_def *def = &loader->header.root;
    *def = (ag_root_def){.up = {0, 1, 0}, .parts = {.travel = true, .turn = true}};
    const cJSON *value = graph->values[AG_ROOT_ROOT_MOTION];
    ag_fields fields;
    if (!value || !ag_read_fields(loader->reporter, value, &ag_root_motion_keys, &fields)) return NULL;
    def->parts = read_parts(&fields, def->parts);
    read_up(loader, fields.values[AG_ROOT_MOTION_UP], def->up);
    const cJSON *joint = fields.values[AG_ROOT_MOTION_JOINT];
    if (!joint || !ag_check_name(loader, ag_json_offset(joint), joint->valuestring)) return NULL;
    def->joint = ag_store_text(loader, joint->valuestring);
    return game_names_joint ? NULL : joint;
}

ag_root_parts ag_read_clip_root(ag_loader *loader, const cJSON *value, const ag_clip_def *clip) {
    if (clip->flipbook.frames)
        ag_warn_no_effect(loader, value, "on a sprite clip");
    else if (!loader->has_root_joint)
        ag_warn_no_effect(loader, value, "until the graph names its root joint, as in \"root: { joint: 'hips' }\"");
    if (cJSON_IsFalse(value)) return (ag_root_parts){0};
    ag_fields fields = {0};
    if (cJSON_IsObject(value)) ag_read_fields(loader->reporter, value, &ag_clip_root_keys, &fields);
    return read_parts(&fields, loader->header.root.parts);
}
