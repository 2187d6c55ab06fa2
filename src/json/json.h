/* Parses relaxed JSON into a cJSON tree in which every value knows its place in the text.
 *
 * The tree is built here, in an arena, and not by cJSON_Parse: that accepts no relaxed syntax, keeps no places, writes
 * a global, and allocates through hooks that belong to the host. Never pass these trees to cJSON_Delete. */
#ifndef AG_JSON_JSON_H
#define AG_JSON_JSON_H

#include "base/report.h"

/* An installed cJSON has its header in a folder, and cJSON's source tree does not. */
#ifdef __has_include
#if __has_include(<cJSON.h>)
#include <cJSON.h>
#endif
#endif
#ifndef CJSON_VERSION_MAJOR
#include <cjson/cJSON.h>
#endif

enum { AG_MAX_FILE_BYTES = 16 << 20, AG_MAX_JSON_DEPTH = 64 };

typedef struct ag_json_value {
    cJSON item;
    uint32_t offset, end; /* of its first byte, and of the byte after its last */
    uint32_t key_offset;  /* of its key; the same as `offset` if it has none */
} ag_json_value;

typedef struct ag_document {
    cJSON *root;      /* NULL if the text could not be read */
    const char *text; /* UTF-8 without a byte order mark. All offsets count its bytes */
    size_t size;
    ag_arena arena;
    uint32_t value_count;
} ag_document;

/* The limits for a format such as glTF, whose files are larger than a graph's and hold other programs' data. */
typedef struct ag_json_rules {
    uint32_t most_values;
    unsigned max_depth;
    const char *unread_key; /* a list, object or text under this key is skipped, and becomes cJSON_Raw; or NULL */
} ag_json_rules;

/* Repeated keys are reported and left out of the tree. `bytes` must outlive the document. */
ag_document ag_json_parse(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth);
/* This one keeps repeated keys, which some foreign formats have. */
ag_document ag_json_parse_with_repeats(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth);
/* This one keeps them too, and takes a text of up to 1 GiB. */
ag_document ag_json_parse_by(ag_reporter *reporter, const char *bytes, size_t size, const ag_json_rules *rules);
/* Parses a skipped value in place. If it has an error, it becomes null. */
void ag_json_expand(ag_reporter *reporter, ag_document *document, cJSON *raw, const ag_json_rules *rules);
void ag_document_free(const ag_memory *memory, ag_document *document);

static inline uint32_t ag_json_offset(const cJSON *value) { return ((const ag_json_value *)value)->offset; }
static inline uint32_t ag_json_end(const cJSON *value) { return ((const ag_json_value *)value)->end; }
static inline uint32_t ag_json_key_offset(const cJSON *value) { return ((const ag_json_value *)value)->key_offset; }
static inline uint32_t ag_json_count(const cJSON *value) { return (uint32_t)cJSON_GetArraySize(value); }

/* The first and the last stage of ag_json_parse. Decoding checks the bytes, and sets the document's `text`. */
bool ag_json_decode(ag_reporter *reporter, ag_document *document, const char *bytes, size_t size);
bool ag_json_decode_any_size(ag_reporter *reporter, ag_document *document, const char *bytes, size_t size);
void ag_json_drop_repeated_keys(ag_reporter *reporter, cJSON *value);

#endif
