/* Each node whose mesh has morph targets gets a curve of their weights. Nothing else of a mesh is read. */
#include "gltf/reader.h"

static uint32_t count_targets(ag_gltf *file, const cJSON *mesh) {
    const cJSON *primitives = ag_gltf_get(file, mesh, "primitives", AG_JSON_LIST);
    uint32_t most = 0;
    AG_GLTF_EACH (file, primitive, primitives) {
        const uint32_t count = ag_json_count(ag_gltf_get(file, primitive, "targets", AG_JSON_LIST));
        if (count > most) most = count;
    }
    return most;
}

/* `extras.targetNames` is only a convention among exporters, so names that do not fit are ignored. */
static const char **read_target_names(ag_gltf *file, const cJSON *mesh, uint32_t count) {
    const cJSON *list = ag_gltf_peek(file, ag_gltf_peek(file, mesh, "extras"), "targetNames");
    if (!cJSON_IsArray(list) || ag_json_count(list) != count) return NULL;
    const char **names = ag_gltf_take(file, list, count, sizeof *names), **next = names;
    AG_GLTF_EACH (file, name, list) {
        if (!cJSON_IsString(name)) return NULL;
        *next++ = name->valuestring;
    }
    return names;
}

static const float *read_weights(ag_gltf *file, const cJSON *owner, uint32_t count, const float *fallback) {
    const cJSON *list = ag_gltf_get(file, owner, "weights", AG_JSON_LIST);
    if (!list || !list->child) return fallback;
    float *weights = AG_GLTF_TAKE(file, list, float, count);
    ag_gltf_floats(file, list, weights, count);
    return weights;
}

static const ag_gltf_mesh *read_mesh(ag_gltf *file, uint32_t index) {
    const cJSON *mesh = file->meshes.items[index];
    ag_gltf_mesh *record = (ag_gltf_mesh *)file->meshes.records + index;
    if (record->is_read) return record;
    record->is_read = true;
    record->target_count = count_targets(file, mesh);
    if (!record->target_count) return record;
    record->weights = read_weights(file, mesh, record->target_count, NULL);
    record->target_names = read_target_names(file, mesh, record->target_count);
    return record;
}

/* The curve is left without a name, so that the build gives it its joint's. */
static ag_curve add_curve(ag_gltf *file, ag_joint joint) {
    const cJSON *node = file->nodes.items[joint];
    const uint32_t index = ag_gltf_index(file, ag_gltf_get(file, node, "mesh", AG_JSON_NUMBER), &file->meshes);
    const ag_gltf_mesh *mesh = index == AG_NONE ? NULL : read_mesh(file, index);
    if (!mesh || !mesh->target_count) return AG_NONE;
    ag_curve_source *curve = AG_APPEND(file->reporter->memory, &file->curves, ag_curve_source, 1);
    if (!curve) return AG_NONE;
    *curve = (ag_curve_source){.rest = read_weights(file, node, mesh->target_count, mesh->weights),
                               .part_names = mesh->target_names,
                               .width = mesh->target_count,
                               .joint = joint,
                               .has_joint = true};
    return file->curves.count - 1;
}

void ag_gltf_read_morphs(ag_gltf *file) {
    file->meshes = ag_gltf_index_list(file, file->document.root, "meshes", sizeof(ag_gltf_mesh));
    file->weights_of_node = AG_GLTF_TAKE(file, file->document.root, ag_curve, file->nodes.count);
    for (ag_joint id = 0; file->weights_of_node && id < file->nodes.count; id++)
        file->weights_of_node[id] = add_curve(file, id);
}
