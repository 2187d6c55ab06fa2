/* Reads the buffer views that EXT_meshopt_compression or KHR_meshopt_compression has compressed. The game supplies
 * meshoptimizer's decoder, so that the library need not link it. */
#include "gltf/meshopt_filters.h"
#include "gltf/reader.h"

#include <string.h>

static const char *const extension_names[] = {"EXT_meshopt_compression", "KHR_meshopt_compression", NULL};

enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES };
enum { LARGEST_STRIDE = 256 };
/* What a decoder returns for a first byte that it does not know, and that byte in version 1 of the attribute codec. */
enum { UNKNOWN_HEADER = -1, HEADER_OF_VERSION_1 = 0xA1 };

typedef struct compressed_view {
    const cJSON *extension;
    uint32_t mode, count, stride; /* elements, and bytes in each */
    ag_meshopt_filter filter;
} compressed_view;

bool ag_gltf_is_meshopt(const char *extension) {
    return !strcmp(extension, extension_names[0]) || !strcmp(extension, extension_names[1]);
}

static const cJSON *find_extension(ag_gltf *file, const cJSON *view) {
    const cJSON *extensions = ag_gltf_get(file, view, "extensions", AG_JSON_OBJECT), *found = NULL;
    for (const char *const *name = extension_names; *name && !found; name++)
        found = ag_gltf_get(file, extensions, *name, AG_JSON_OBJECT);
    return found;
}

/* Returns the strides that the mode and the filter allow, or NULL if this is one of them. The decoder would abort on
 * any other. */
static const char *wanted_stride(const compressed_view *view) {
    const uint32_t stride = view->stride;
    if (view->mode == MODE_INDICES) return stride == 2 || stride == 4 ? NULL : "2 or 4";
    if (view->filter == AG_FILTER_QUATERNION) return stride == 8 ? NULL : "8";
    if (view->filter == AG_FILTER_OCTAHEDRAL || view->filter == AG_FILTER_COLOR)
        return stride == 4 || stride == 8 ? NULL : "4 or 8";
    return stride % 4 == 0 && stride <= LARGEST_STRIDE ? NULL : "a multiple of 4, up to 256";
}

static bool check_layout(ag_gltf *file, const compressed_view *view, uint32_t size) {
    if (view->mode == MODE_TRIANGLES)
        ag_gltf_report(file, AG_CODE_WRONG_TYPE, view->extension, " holds triangles, which only a mesh can use");
    if (view->mode != MODE_ATTRIBUTES && view->filter != AG_FILTER_NONE)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, view->extension, " has a filter, which only ATTRIBUTES can have");
    if (wanted_stride(view))
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, view->extension, " has a byteStride of %u, which must be %s",
                       (unsigned)view->stride, wanted_stride(view));
    if ((uint64_t)view->count * view->stride != size)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, view->extension,
                       " has %u elements of %u bytes, but its view's byteLength is %u", (unsigned)view->count,
                       (unsigned)view->stride, (unsigned)size);
    return !ag_gltf_failed(file);
}

static compressed_view read_extension(ag_gltf *file, const cJSON *extension) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR", NULL};
    compressed_view view = {.extension = extension};
    view.mode = ag_gltf_enum(file, ag_gltf_require(file, extension, "mode", AG_JSON_TEXT), modes);
    view.count = ag_gltf_uint(file, ag_gltf_require(file, extension, "count", AG_JSON_NUMBER), 1);
    view.stride = ag_gltf_uint(file, ag_gltf_require(file, extension, "byteStride", AG_JSON_NUMBER), 1);
    const uint32_t filter = ag_gltf_enum(file, ag_gltf_get(file, extension, "filter", AG_JSON_TEXT), filters);
    view.filter = filter == AG_NONE ? AG_FILTER_NONE : (ag_meshopt_filter)filter;
    return view;
}

/* Returns no bytes after an error, and also if the decoder is too old and there is a fallback. */
static ag_bytes decode(ag_gltf *file, const compressed_view *view, bool has_fallback) {
    const ag_meshopt_decoder *decoder = &file->options->meshopt;
    const ag_bytes packed = ag_gltf_read_range(file, view->extension);
    unsigned char *bytes = packed.at ? ag_gltf_take(file, view->extension, view->count, view->stride) : NULL;
    if (!bytes) return (ag_bytes){0};
    const int result = (view->mode == MODE_INDICES ? decoder->indices : decoder->attributes)(
        bytes, view->count, view->stride, packed.at, packed.size);
    if (!result) {
        ag_undo_meshopt_filter(view->filter, bytes, view->count, view->stride);
        return (ag_bytes){bytes, (size_t)view->count * view->stride};
    }
    if (result != UNKNOWN_HEADER || packed.at[0] != HEADER_OF_VERSION_1)
        ag_gltf_report(file, AG_CODE_SYNTAX, view->extension, " has damaged data, which cannot be decoded");
    else if (!has_fallback)
        ag_gltf_report(file, AG_CODE_UNSUPPORTED_EXTENSION, view->extension,
                       " is of version 1 of the codec, which this build's meshoptimizer is too old to read: pack the "
                       "file with 'gltfpack -c' or '-cc', and not '-cz', or build with meshoptimizer 0.23 or later");
    return (ag_bytes){0};
}

ag_bytes ag_gltf_decompress(ag_gltf *file, const cJSON *view, uint32_t size) {
    const cJSON *extension = find_extension(file, view);
    if (!extension) return (ag_bytes){0};
    const bool has_fallback = ag_gltf_has_data(file, view);
    if (!file->options->meshopt.attributes || !file->options->meshopt.indices) {
        if (!has_fallback)
            ag_gltf_report(file, AG_CODE_UNSUPPORTED_EXTENSION, view,
                           " needs the extension %s, and there is no decoder: in a game, link meshoptimizer and set "
                           "the model option 'meshopt' to AG_MESHOPT_DECODER; for the command, install "
                           "meshoptimizer (Debian: libmeshoptimizer-dev) and build it again",
                           extension->string);
        return (ag_bytes){0};
    }
    const compressed_view compressed = read_extension(file, extension);
    return check_layout(file, &compressed, size) ? decode(file, &compressed, has_fallback) : (ag_bytes){0};
}
