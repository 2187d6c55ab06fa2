/* Assimp 5.2 takes a glTF file's vertices for floats whatever they are, and gives no error. So this looks first. */
#include "mesh.h"

#include <SDL2/SDL.h>
#include <cjson/cJSON.h>
#include <stdio.h>

enum { GLTF_FLOAT = 5126, GLB_HEADER_SIZE = 20 };

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static cJSON *read_json(const char *path) {
    size_t size = 0;
    char *bytes = SDL_LoadFile(path, &size);
    const size_t start = bytes && size > GLB_HEADER_SIZE && !memcmp(bytes, "glTF", 4) ? GLB_HEADER_SIZE : 0;
    cJSON *root = bytes ? cJSON_ParseWithLength(bytes + start, size - start) : NULL;
    SDL_free(bytes);
    return root;
}

/* Returns an attribute that is stored in integers, or NULL. */
static const char *find_quantized(const cJSON *primitive, const cJSON *accessors) {
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0", "WEIGHTS_0"};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        const cJSON *index = member(member(primitive, "attributes"), names[i]);
        const cJSON *type = index ? member(cJSON_GetArrayItem(accessors, index->valueint), "componentType") : NULL;
        if (type && type->valueint != GLTF_FLOAT) return names[i];
    }
    return NULL;
}

bool mesh_check_floats(const char *path) {
    cJSON *root = read_json(path);
    const char *quantized = NULL;
    const cJSON *shape, *primitive;
    cJSON_ArrayForEach (shape, member(root, "meshes"))
        cJSON_ArrayForEach (primitive, member(shape, "primitives"))
            if (!quantized) quantized = find_quantized(primitive, member(root, "accessors"));
    cJSON_Delete(root);
    if (quantized)
        fprintf(stderr, "%s: error: a mesh's %s is quantized; export it in floats, as gltfpack -noq does\n", path,
                quantized);
    return !quantized;
}
