/* The state of reading one glTF file into an ag_model_source. Only the first error is reported. After it every look-up
 * finds nothing, so code need only check a result before it uses it. */
#ifndef AG_GLTF_READER_H
#define AG_GLTF_READER_H

#include "base/names.h"
#include "json/gltf_container.h"
#include "json/keys.h"

#include <animgraph/pose.h>

/* One of the file's lists, made indexable. */
typedef struct ag_gltf_list {
    const char *name; /* its key, for messages */
    const cJSON **items;
    void *records; /* one for each item, zeroed at first: what it was read into, so that none is read twice */
    uint32_t count;
} ag_gltf_list;

typedef struct ag_gltf_accessor {
    const float *values;   /* NULL until it is read */
    uint32_t count, width; /* elements, and floats in each */
} ag_gltf_accessor;

typedef struct ag_gltf_mesh {
    const float *weights;      /* the default of each morph target, or NULL */
    const char **target_names; /* or NULL */
    uint32_t target_count;
    bool is_read;
} ag_gltf_mesh;

typedef struct ag_gltf {
    ag_reporter *reporter;
    const ag_model_options *options;
    const char *path; /* that the URIs of buffers are relative to; may be NULL */
    ag_document document;
    ag_json_rules rules;
    ag_bytes binary; /* the second chunk of a .glb */
    ag_arena arena;

    ag_gltf_list nodes, meshes, accessors, views, buffers;
    ag_names required;         /* the extensions that the file requires and this reader lacks */
    ag_names pointers;         /* from a JSON pointer to its curve */
    ag_array files;            /* of ag_file_bytes */
    ag_array curves;           /* of ag_curve_source */
    ag_curve *weights_of_node; /* AG_NONE for a node without morph targets */
    ag_model_source model;

    uint64_t bytes_left;    /* of `max_megabytes` */
    uint64_t steps_left;    /* calls of ag_gltf_next */
    size_t file_bytes_left; /* of AG_MAX_MODEL_BYTES, for buffers */
    ag_code_set warned;     /* the codes that have been reported */
} ag_gltf;

static inline bool ag_gltf_failed(const ag_gltf *file) {
    return file->reporter->errors || file->reporter->memory->failed;
}

/* ---- fields.c ---- */

/* Reports at `value`, with its path before the message, as in "accessors[3].count" " must be ...". Each code is
 * reported only once. Always returns false. */
bool ag_gltf_report(ag_gltf *file, ag_code code, const cJSON *value, const char *format, ...) AG_PRINTF(4, 5);
/* Zeroed memory that counts against `max_megabytes`. If it exceeds that, the error is reported at `owner`. */
void *ag_gltf_take(ag_gltf *file, const cJSON *owner, uint64_t count, size_t size);
#define AG_GLTF_TAKE(file, owner, type, count) ((type *)ag_gltf_take(file, owner, count, sizeof(type)))

/* The next of a list's or an object's items; the first if `item` is NULL. */
cJSON *ag_gltf_next(ag_gltf *file, const cJSON *container, const cJSON *item);
// NOLINTNEXTLINE(bugprone-macro-parentheses): the macro declares a variable
#define AG_GLTF_EACH(file, item, container) for (cJSON *item = NULL; (item = ag_gltf_next(file, container, item));)

/* These return NULL if the value is absent or null. If it has none of `types`, they also report an error, as
 * ag_gltf_require does for an absent one. `value` and `object` may be NULL. */
const cJSON *ag_gltf_typed(ag_gltf *file, const cJSON *value, int types);
const cJSON *ag_gltf_get(ag_gltf *file, const cJSON *object, const char *key, int types);
const cJSON *ag_gltf_require(ag_gltf *file, const cJSON *object, const char *key, int types);
/* Looks a key up without checking any type. The parser skips `extras`, so this parses them on demand. */
const cJSON *ag_gltf_peek(ag_gltf *file, const cJSON *object, const char *key);
/* NULL if it has none, or an empty one. */
const char *ag_gltf_name(ag_gltf *file, const cJSON *object);

/* A whole number from `least` up; 0 for NULL or after an error. */
uint32_t ag_gltf_uint(ag_gltf *file, const cJSON *value, uint32_t least);
/* The index of a text among `words`, which end in NULL; AG_NONE for NULL or after an error. */
uint32_t ag_gltf_enum(ag_gltf *file, const cJSON *value, const char *const *words);
/* Leaves `numbers` as they are if the list is NULL. */
void ag_gltf_floats(ag_gltf *file, const cJSON *list, float *numbers, uint32_t count);

ag_gltf_list ag_gltf_index_list(ag_gltf *file, const cJSON *object, const char *key, size_t record_size);
/* The item that a value refers to; AG_NONE for NULL or after an error. */
uint32_t ag_gltf_index(ag_gltf *file, const cJSON *value, const ag_gltf_list *list);

/* ---- asset.c ---- */

/* Checks that the root is of glTF 2, and notes the extensions that it requires. */
void ag_gltf_read_asset(ag_gltf *file);
/* Reports an error if an object that animation needs uses one of the `required` extensions. */
bool ag_gltf_check_extensions(ag_gltf *file, const cJSON *object);

/* ---- buffers.c and accessors.c ---- */

/* The bytes of the view that `index` refers to, or none after an error. `stride` is 0 if it has none. */
ag_bytes ag_gltf_read_view(ag_gltf *file, const cJSON *index, uint32_t *stride);
/* The part of a buffer that an object's `buffer`, `byteOffset` and `byteLength` give, or no bytes after an error. */
ag_bytes ag_gltf_read_range(ag_gltf *file, const cJSON *object);
/* Whether the view's own buffer has bytes. That of a compressed view may be a mere placeholder. */
bool ag_gltf_has_data(ag_gltf *file, const cJSON *view);
void ag_gltf_close_buffers(ag_gltf *file);

/* The component types that a use of an accessor allows, from the strictest. */
typedef enum ag_gltf_numbers { AG_GLTF_FLOATS, AG_GLTF_FLOATS_OR_NORMALIZED, AG_GLTF_ANY_NUMBERS } ag_gltf_numbers;

/* The accessor that `index` refers to, which must be of `type` unless that is NULL. NULL after an error. */
const ag_gltf_accessor *ag_gltf_read_accessor(ag_gltf *file, const cJSON *index, const char *type,
                                              ag_gltf_numbers numbers);

/* ---- meshopt.c and meshopt_filters.c ---- */

bool ag_gltf_is_meshopt(const char *extension);
/* The `size` bytes of a compressed view. Returns none after an error, and if the view's own buffer is to be read. */
ag_bytes ag_gltf_decompress(ag_gltf *file, const cJSON *view, uint32_t size);

/* ---- The model's parts ---- */

void ag_gltf_read_nodes(ag_gltf *file);
void ag_gltf_read_skins(ag_gltf *file);
void ag_gltf_read_morphs(ag_gltf *file);
void ag_gltf_read_animations(ag_gltf *file);

/* The names of a node's properties that a channel may animate, in the order of ag_track_kind. */
extern const char *const ag_gltf_paths[];

/* What a channel animates. */
typedef struct ag_gltf_target {
    const cJSON *pointer; /* NULL unless the channel uses KHR_animation_pointer */
    ag_joint node;        /* AG_NONE if the pointer leads elsewhere */
    ag_track_kind kind;
    uint32_t weight; /* the one morph weight of the node, or AG_NONE */
} ag_gltf_target;

/* Fills in the target if a JSON pointer leads to one of those paths, or to one morph weight. */
void ag_gltf_read_node_pointer(const ag_gltf *file, const char *pointer, ag_gltf_target *target);
/* The curve for any other pointer, which is added on first use. AG_NONE after an error. */
ag_curve ag_gltf_curve_of_pointer(ag_gltf *file, const cJSON *pointer, uint32_t width);

#endif
