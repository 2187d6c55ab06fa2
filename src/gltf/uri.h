/* The two kinds of URI that lead to a buffer: a relative path, and the data itself. */
#ifndef AG_GLTF_URI_H
#define AG_GLTF_URI_H

#include "gltf/reader.h"

bool ag_gltf_is_data(const cJSON *uri);
/* Decodes it in place, so only once. Gives none after an error. */
ag_bytes ag_gltf_decode_data(ag_gltf *file, const cJSON *uri);
/* Appends the path, without its escapes. */
bool ag_gltf_decode_path(ag_gltf *file, const cJSON *uri, ag_text *path);

#endif
