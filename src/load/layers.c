/* Reads the base layer, and the `layers` above it. */
#include "load/clips.h"
#include "load/nodes.h"
#include "load/variables.h"

#include <string.h>

static void load_state_machine(ag_loader *loader, const ag_fields *fields, ag_layer_def *layer) {
    const uint32_t first_transition = loader->transitions.count;
    loader->nodes_broken = false;
    layer->calls.first = loader->calls.count;
    layer->entry = (uint16_t)ag_load_scope(loader, fields, AG_NO_ID, layer->metadata.place);
    if (!ag_stopped(loader)) ag_load_transitions(loader);
    if (!loader->reporter->errors && !ag_stopped(loader)) ag_list_candidates(loader, layer, first_transition);
    for (uint32_t i = 0; i < loader->scopes.count; i++)
        ag_array_free(loader->memory, &AG_ITEMS(loader->scopes, ag_scope)[i].nexts);
    ag_array_free(loader->memory, &loader->scopes);
}

static ag_layer_def *add_layer(ag_loader *loader, uint32_t place) {
    if (!ag_within_limit(loader, place, loader->layers.count + 1, AG_MAX_LAYERS, "layers, the base included"))
        return NULL;
    ag_layer_def *layer = ag_add_layers(loader, 1);
    if (layer)
        *layer = (ag_layer_def){
            .weight = 1, .weight_variable = AG_NO_ID, .reference_clip = AG_NO_ID, .metadata.place = place};
    return layer;
}

static void read_name(ag_loader *loader, const cJSON *name, ag_layer_def *layer) {
    if (!name || !ag_check_name(loader, ag_json_offset(name), name->valuestring)) return;
    const uint32_t other = ag_names_find(&loader->names, AG_SPACE_LAYERS, name->valuestring);
    if (other == AG_NONE) {
        layer->metadata.name = ag_add_name(loader, AG_SPACE_LAYERS, name->valuestring, loader->layers.count - 1);
        return;
    }
    ag_diagnose_at(loader, AG_CODE_DUPLICATE_KEY, name, "there is a layer '%s' already%s", name->valuestring,
                   other == AG_BASE_LAYER ? ": the one that the root's nodes make" : "");
    if (other != AG_BASE_LAYER)
        ag_relate(loader->reporter, ag_loaded_layers(loader)[other].metadata.place, "this is the first");
}

static void add_joint(ag_loader *loader, uint32_t place, const char *name) {
    if (!ag_check_name(loader, place, name)) return;
    ag_check_joint(loader, place, name, true);
    ag_add_index(loader, ag_store_text(loader, name));
}

/* `joints` is a list of names, or an object whose keys are those. */
static ag_span read_joints(ag_loader *loader, const cJSON *joints) {
    const uint32_t first = loader->indices.count;
    AG_EACH (loader, joint, joints) {
        if (cJSON_IsObject(joints))
            add_joint(loader, ag_json_key_offset(joint), joint->string);
        else if (ag_check_type(loader->reporter, joint, AG_JSON_TEXT, "a joint's name"))
            add_joint(loader, ag_json_offset(joint), joint->valuestring);
    }
    return (ag_span){first, loader->indices.count - first};
}

static void read_mask(ag_loader *loader, const cJSON *mask, ag_layer_def *layer) {
    layer->masked = mask != NULL;
    layer->mask = read_joints(loader, mask);
    layer->mask_weights = loader->floats.count;
    AG_EACH (loader, joint, mask) {
        const bool has_weight =
            cJSON_IsObject(mask) && ag_check_number(loader->reporter, joint, AG_FRACTION, "a joint's weight");
        const float weight = has_weight ? (float)joint->valuedouble : 1;
        AG_PUSH(loader->memory, &loader->floats, weight);
    }
}

static void read_reference(ag_loader *loader, const cJSON *reference, ag_layer_def *layer) {
    if (!layer->additive) ag_warn_no_effect(loader, reference, "without 'additive'");
    layer->from_rest = reference && cJSON_IsString(reference) && !strcmp(reference->valuestring, "rest");
    ag_fields fields;
    if (!cJSON_IsObject(reference) || !ag_read_fields(loader->reporter, reference, &ag_reference_keys, &fields)) return;
    const cJSON *name = fields.values[AG_REFERENCE_CLIP], *time = fields.values[AG_REFERENCE_TIME];
    const uint32_t id = name ? ag_use_clip(loader, name) : AG_NONE;
    if (id == AG_NONE) return;
    ag_clip_def *clip = &ag_loaded_clips(loader)[id];
    clip->used = true;
    layer->reference_clip = (uint16_t)id;
    const double seconds = ag_number_or(time, 0), authored = AG_ITEMS(loader->authored_durations, double)[id];
    if (authored >= 0 && (float)seconds > (float)authored)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, time, "'time' is past the end of '%s', which lasts %s s",
                       name->valuestring, ag_format_float((float)authored).text);
    else if (authored > 0)
        layer->reference_time = (float)(seconds * (clip->duration / authored));
}

static void load_layer(ag_loader *loader, const cJSON *value) {
    ag_fields fields;
    if (!ag_read_fields(loader->reporter, value, &ag_layer_keys, &fields)) return;
    ag_layer_def *layer = add_layer(loader, ag_json_offset(value));
    if (!layer) return;
    layer->metadata = ag_read_metadata(loader, &fields, ag_json_offset(value));
    layer->additive = ag_bool_or(fields.values[AG_LAYER_ADDITIVE], false);
    read_name(loader, fields.values[AG_LAYER_NAME], layer);
    const cJSON *weight = fields.values[AG_LAYER_WEIGHT];
    layer->weight = (float)ag_number_or(weight, 1);
    layer->weight_variable =
        ag_use_float(loader, weight, "'weight' must be a number or a float variable", &layer->weight_cell);
    const cJSON *space = fields.values[AG_LAYER_SPACE];
    layer->model_space = space && !strcmp(space->valuestring, "model");
    read_mask(loader, fields.values[AG_LAYER_MASK], layer);
    layer->excluded = read_joints(loader, fields.values[AG_LAYER_EXCLUDE]);
    read_reference(loader, fields.values[AG_LAYER_REFERENCE], layer);
    load_state_machine(loader, &fields, layer);
}

void ag_load_layers(ag_loader *loader, const ag_fields *root) {
    ag_layer_def *base = add_layer(loader, ag_json_offset(root->object));
    if (!base) return;
    base->metadata.name = ag_add_name(loader, AG_SPACE_LAYERS, "base", AG_BASE_LAYER);
    load_state_machine(loader, root, base);
    AG_EACH (loader, layer, root->values[AG_ROOT_LAYERS]) load_layer(loader, layer);
}
