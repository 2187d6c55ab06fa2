/* Recognises a glTF file, splits a .glb into its chunks, and reads the paths in it. */
#ifndef AG_JSON_GLTF_CONTAINER_H
#define AG_JSON_GLTF_CONTAINER_H

#include "base/report.h"

#include <string.h>

/* The limit for a model's own file, and again for the files of all its buffers together. */
enum { AG_MAX_MODEL_BYTES = 512 << 20 };

typedef struct ag_bytes {
    const unsigned char *at; /* NULL for none */
    size_t size;
} ag_bytes;

static inline uint32_t ag_little_endian(const unsigned char *at, size_t size) {
    uint32_t number = 0;
    while (size--) number = number << 8 | at[size];
    return number;
}

static inline bool ag_bytes_start_with(ag_bytes bytes, const char *start) {
    return ag_starts_with((const char *)bytes.at, bytes.size, start);
}

/* Whether a file that starts with these bytes is a .glb, or JSON with one of glTF's keys in its root. */
bool ag_looks_like_model(const void *bytes, size_t size);
/* Returns a file's JSON, or no bytes after an error. Sets `binary` if it is a .glb with a BIN chunk. */
ag_bytes ag_gltf_unpack(ag_reporter *reporter, ag_bytes whole, ag_bytes *binary);

/* Appends the path that a URI stands for, with its escapes decoded. Returns false if it holds %00. */
bool ag_gltf_decode_uri(const char *uri, ag_text *path);
/* Whether such a path has neither a root nor a scheme. A drive, as in C:/art, looks like a scheme too. */
static inline bool ag_gltf_is_relative(const char *path) { return *path != '/' && path[strcspn(path, ":/")] != ':'; }

#endif
