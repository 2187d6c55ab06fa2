/* Reads a glTF file's meshes and materials with Assimp, and ties them to the joints that animgraph has read from it. */
#include "mesh.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct mesh_reader {
    mesh *shape;
    const char *path;
    const ag_model *model;
    const struct aiScene *scene;
    const char *const *hidden;
} mesh_reader;

/* ---- Materials ---- */

static stbi_uc *read_image(const mesh_reader *reader, const char *name, int *width, int *height) {
    /* "*3" is the fourth image within the file, whose mWidth is its size in bytes. */
    const unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : reader->scene->mNumTextures;
    if (index < reader->scene->mNumTextures) {
        const struct aiTexture *image = reader->scene->mTextures[index];
        return stbi_load_from_memory((const stbi_uc *)image->pcData, (int)image->mWidth, width, height, NULL, 4);
    }
    const char *slash = strrchr(reader->path, '/');
    char beside[4096];
    snprintf(beside, sizeof beside, "%.*s%s", slash ? (int)(slash + 1 - reader->path) : 0, reader->path, name);
    return stbi_load(beside, width, height, NULL, 4);
}

static material read_material(const mesh_reader *reader, const struct aiMaterial *from) {
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    material read = {.color = {{color.r, color.g, color.b, color.a}}};
    struct aiString text;
    if (aiGetMaterialString(from, "$mat.gltf.alphaMode", 0, 0, &text) == AI_SUCCESS)
        read.has_holes = strcmp(text.data, "OPAQUE") != 0;
    if (aiGetMaterialString(from, AI_MATKEY_TEXTURE_DIFFUSE(0), &text) != AI_SUCCESS) return read;
    read.pixels = read_image(reader, text.data, &read.width, &read.height);
    if (!read.pixels)
        fprintf(stderr, "%s: warning: the image '%s' is left out: %s\n", reader->path, text.data,
                stbi_failure_reason());
    return read;
}

/* ---- Joints ---- */

/* A node with no name is "nodes[3]" to Assimp, and the joint 3 to animgraph. */
static ag_joint find_joint(const ag_model *model, const char *name) {
    const ag_joint joint = ag_find_joint(model, name);
    if (joint != AG_NONE || strncmp(name, "nodes", 5) != 0 || !name[5]) return joint;
    const unsigned long index = strtoul(name + 6, NULL, 10);
    return index < ag_joint_count(model) ? (ag_joint)index : AG_NONE;
}

static mat4s convert_matrix(struct aiMatrix4x4 rows) {
    mat4s matrix;
    memcpy(&matrix, &rows, sizeof matrix);
    return glms_mat4_transpose(matrix);
}

/* A mesh's node often repeats the name of its bone. Such a node is carried by its parent's joint. */
static bone bone_for_node(const ag_model *model, const struct aiNode *node, bone parent) {
    const ag_joint joint = find_joint(model, node->mName.data);
    ag_joint_info info;
    if (ag_describe_joint(model, joint, &info) == AG_OK && info.parent == parent.joint)
        return (bone){joint, glms_mat4_identity()};
    return (bone){parent.joint, glms_mat4_mul(parent.to_joint, convert_matrix(node->mTransformation))};
}

/* ---- Meshes ---- */

static vec3s convert_vector(struct aiVector3D from) { return xyz(from.x, from.y, from.z); }

static vertex read_vertex(const struct aiMesh *from, unsigned i) {
    vertex read = {.position = convert_vector(from->mVertices[i]), .color = glms_vec3_one()};
    if (from->mNormals) read.normal = convert_vector(from->mNormals[i]);
    if (from->mColors[0]) read.color = xyz(from->mColors[0][i].r, from->mColors[0][i].g, from->mColors[0][i].b);
    if (from->mTextureCoords[0]) read.uv = glms_vec2(convert_vector(from->mTextureCoords[0][i]));
    return read;
}

/* Keeps the heaviest. */
static void add_weight(vertex *corner, uint32_t bone_index, float weight) {
    int lightest = 0;
    for (int i = 1; i < BONES_PER_VERTEX; i++)
        if (corner->weights[i] < corner->weights[lightest]) lightest = i;
    if (weight <= corner->weights[lightest]) return;
    corner->bones[lightest] = bone_index;
    corner->weights[lightest] = weight;
}

static bool add_bone(const mesh_reader *reader, bone added, const char *name) {
    *MESH_ADD(reader->shape->bones, reader->shape->bone_count, 1) = added;
    if (added.joint == AG_NONE) fprintf(stderr, "%s: error: cannot tell which joint '%s' is\n", reader->path, name);
    return added.joint != AG_NONE;
}

static bool read_weights(const mesh_reader *reader, const struct aiMesh *from, vertex *vertices) {
    for (unsigned i = 0; i < from->mNumBones; i++) {
        const struct aiBone *source = from->mBones[i];
        const uint32_t index = reader->shape->bone_count;
        const bone read = {find_joint(reader->model, source->mName.data), convert_matrix(source->mOffsetMatrix)};
        if (!add_bone(reader, read, source->mName.data)) return false;
        for (unsigned w = 0; w < source->mNumWeights; w++)
            add_weight(&vertices[source->mWeights[w].mVertexId], index, source->mWeights[w].mWeight);
    }
    return true;
}

/* A vertex that has no weight follows the bone of its mesh's node. */
static void normalize_weights(vertex *corner, uint32_t node_bone) {
    float sum = 0;
    for (int i = 0; i < BONES_PER_VERTEX; i++) sum += corner->weights[i];
    if (sum == 0) add_weight(corner, node_bone, 1);
    for (int i = 0; sum > 0 && i < BONES_PER_VERTEX; i++) corner->weights[i] /= sum;
}

static bool read_part(const mesh_reader *reader, const struct aiMesh *from, uint32_t node_bone) {
    mesh *shape = reader->shape;
    const uint32_t first_vertex = shape->vertex_count, index_count = 3 * from->mNumFaces;
    *MESH_ADD(shape->parts, shape->part_count, 1) = (part){shape->index_count, index_count, from->mMaterialIndex};
    uint32_t *indices = MESH_ADD(shape->indices, shape->index_count, index_count);
    for (uint32_t i = 0; i < index_count; i++) indices[i] = first_vertex + from->mFaces[i / 3].mIndices[i % 3];

    vertex *vertices = MESH_ADD(shape->vertices, shape->vertex_count, from->mNumVertices);
    for (unsigned i = 0; i < from->mNumVertices; i++) vertices[i] = read_vertex(from, i);
    if (!read_weights(reader, from, vertices)) return false;
    for (unsigned i = 0; i < from->mNumVertices; i++) normalize_weights(&vertices[i], node_bone);
    return true;
}

static bool is_hidden(const mesh_reader *reader, const struct aiNode *node) {
    for (const char *const *name = reader->hidden; *name; name++)
        if (!strcmp(*name, node->mName.data)) return true;
    return false;
}

static bool read_node(const mesh_reader *reader, const struct aiNode *node, bone parent) {
    if (is_hidden(reader, node)) return true;
    const bone own = bone_for_node(reader->model, node, parent);
    const uint32_t own_index = reader->shape->bone_count;
    if (node->mNumMeshes && !add_bone(reader, own, node->mName.data)) return false;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *from = reader->scene->mMeshes[node->mMeshes[i]];
        const bool has_triangles = from->mPrimitiveTypes & aiPrimitiveType_TRIANGLE;
        if (has_triangles && !read_part(reader, from, own_index)) return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!read_node(reader, node->mChildren[i], own)) return false;
    return true;
}

static bool read_scene(const mesh_reader *reader) {
    const struct aiScene *scene = reader->scene;
    mesh *shape = reader->shape;
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        *MESH_ADD(shape->materials, shape->material_count, 1) = read_material(reader, scene->mMaterials[i]);
    if (scene->mRootNode && !read_node(reader, scene->mRootNode, (bone){AG_NONE, glms_mat4_identity()})) return false;
    if (!shape->index_count) fprintf(stderr, "%s: error: there is no mesh to draw\n", reader->path);
    return shape->index_count > 0;
}

bool mesh_load(mesh *shape, const char *path, const ag_model *model, const char *const *hidden) {
    if (!mesh_check_floats(path)) return false;
    /* Assimp turns glTF's texture coordinates upside down, and FlipUVs turns them back. */
    const unsigned steps = aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_FlipUVs;
    const struct aiScene *scene = aiImportFile(path, steps);
    if (!scene) fprintf(stderr, "%s: error: Assimp cannot read its meshes: %s\n", path, aiGetErrorString());
    const bool is_read = scene && read_scene(&(mesh_reader){shape, path, model, scene, hidden});
    aiReleaseImport(scene);
    return is_read;
}
