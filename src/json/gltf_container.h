/* What a model's file is, by its bytes, and the chunks of a .glb. */
#ifndef AG_JSON_GLTF_CONTAINER_H
#define AG_JSON_GLTF_CONTAINER_H

#include "base/report.h"

/* Of a model's own file, and of its buffers' files together. */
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

bool ag_bytes_start_with(ag_bytes bytes, const char *start);
/* Whether a file that starts so is meant as a 3D model, even one that we cannot read. */
bool ag_looks_like_model(const void *bytes, size_t size);
/* Gives a file's JSON, or none after an error; and the buffer, if it is a .glb that has one. */
ag_bytes ag_gltf_unpack(ag_reporter *reporter, ag_bytes whole, ag_bytes *binary);

#endif
