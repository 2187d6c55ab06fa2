/* Reads every node as a joint, whatever scene it is in, and reads the skins. */
#include "gltf/reader.h"
#include "model/lanes.h"

static ag_transform read_rest(ag_gltf *file, const cJSON *node) {
    ag_transform rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const cJSON *list = ag_gltf_get(file, node, "matrix", AG_JSON_LIST);
    if (!list) {
        ag_gltf_floats(file, ag_gltf_get(file, node, "translation", AG_JSON_LIST), rest.translation, 3);
        ag_gltf_floats(file, ag_gltf_get(file, node, "rotation", AG_JSON_LIST), rest.rotation, 4);
        ag_gltf_floats(file, ag_gltf_get(file, node, "scale", AG_JSON_LIST), rest.scale, 3);
        return rest;
    }
    ag_matrix matrix = {{0}};
    ag_gltf_floats(file, list, matrix.m, 16);
    if (!ag_decompose(&matrix, &rest))
        ag_gltf_report(file, AG_CODE_ADJUSTED, list,
                       " has shear or perspective, which a joint cannot: that is left out");
    return rest;
}

static void adopt_children(ag_gltf *file, ag_joint_source *joints, ag_joint parent) {
    const cJSON *children = ag_gltf_get(file, file->nodes.items[parent], "children", AG_JSON_LIST);
    AG_GLTF_EACH (file, item, children) {
        const ag_joint child = ag_gltf_index(file, item, &file->nodes);
        if (child == AG_NONE) return;
        if (joints[child].parent != AG_NONE && joints[child].parent != parent)
            ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, item, " is nodes[%u], which is a child of nodes[%u] already",
                           (unsigned)child, (unsigned)joints[child].parent);
        joints[child].parent = parent;
    }
}

void ag_gltf_read_nodes(ag_gltf *file) {
    file->nodes = ag_gltf_index_list(file, file->document.root, "nodes", sizeof(ag_joint_source));
    ag_joint_source *joints = file->nodes.records;
    for (ag_joint id = 0; id < file->nodes.count; id++) {
        joints[id].name = ag_gltf_name(file, file->nodes.items[id]);
        joints[id].parent = AG_NONE;
        joints[id].rest = read_rest(file, file->nodes.items[id]);
    }
    for (ag_joint id = 0; id < file->nodes.count; id++) adopt_children(file, joints, id);
    file->model.joints = joints;
    file->model.joint_count = file->nodes.count;
}

static void read_skin(ag_gltf *file, const cJSON *skin, ag_skin_source *into) {
    const cJSON *list = ag_gltf_require(file, skin, "joints", AG_JSON_LIST);
    ag_joint *joints = AG_GLTF_TAKE(file, skin, ag_joint, ag_json_count(list));
    AG_GLTF_EACH (file, item, list) joints[into->joint_count++] = ag_gltf_index(file, item, &file->nodes);
    into->joints = joints;
    into->name = ag_gltf_name(file, skin);
    ag_gltf_check_extensions(file, skin);
    const cJSON *index = ag_gltf_get(file, skin, "inverseBindMatrices", AG_JSON_NUMBER);
    const ag_gltf_accessor *matrices = ag_gltf_read_accessor(file, index, "MAT4", AG_GLTF_FLOATS);
    if (!matrices) return;
    into->inverse_binds = (const ag_matrix *)matrices->values;
    if (matrices->count < into->joint_count)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, index, " must have a matrix for each of %u joints, but has %u",
                       (unsigned)into->joint_count, (unsigned)matrices->count);
}

void ag_gltf_read_skins(ag_gltf *file) {
    const ag_gltf_list skins = ag_gltf_index_list(file, file->document.root, "skins", sizeof(ag_skin_source));
    for (ag_skin id = 0; id < skins.count; id++) read_skin(file, skins.items[id], (ag_skin_source *)skins.records + id);
    file->model.skins = skins.records;
    file->model.skin_count = skins.count;
}
