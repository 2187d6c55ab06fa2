/* Relaxed JSON text to a cJSON tree in which every value knows its place.
 *
 * The tree is built here, in an arena, and not by cJSON_Parse: that accepts no relaxed syntax, keeps no places, writes
 * a global, and allocates through hooks that belong to the host. Never pass these trees to cJSON_Delete. */
#ifndef AG_JSON_JSON_H
#define AG_JSON_JSON_H

#include "base/report.h"

/* An install has it in a folder, and cJSON's source does not. */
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
    uint32_t offset, end;
    uint32_t key_offset; /* `offset` if it has no key */
} ag_json_value;

typedef struct ag_document {
    cJSON *root;      /* NULL if the text could not be read */
    const char *text; /* as UTF-8 without a BOM: what the offsets count in */
    size_t size;
    ag_arena arena;
    uint32_t value_count;
} ag_document;

/* For a format whose files are larger than a graph's, and hold other programs' data. */
typedef struct ag_json_rules {
    uint32_t most_values;
    unsigned max_depth;
    const char *unread_key; /* its lists, objects and texts are passed over, and become cJSON_Raw. May be NULL */
} ag_json_rules;

/* Repeated keys are reported and left out of the tree. `bytes` must outlive the document. */
ag_document ag_json_parse(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth);
/* For foreign formats, in which a key may come twice. */
ag_document ag_json_parse_with_repeats(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth);
/* The same, for a text of any size up to 1 GiB. */
ag_document ag_json_parse_by(ag_reporter *reporter, const char *bytes, size_t size, const ag_json_rules *rules);
/* Reads a cJSON_Raw after all, in place. If it cannot be read, it becomes null. */
void ag_json_expand(ag_reporter *reporter, ag_document *document, cJSON *raw, const ag_json_rules *rules);
void ag_document_free(const ag_memory *memory, ag_document *document);

static inline uint32_t ag_json_offset(const cJSON *value) { return ((const ag_json_value *)value)->offset; }
static inline uint32_t ag_json_end(const cJSON *value) { return ((const ag_json_value *)value)->end; }
static inline uint32_t ag_json_key_offset(const cJSON *value) { return ((const ag_json_value *)value)->key_offset; }
static inline uint32_t ag_json_count(const cJSON *value) { return (uint32_t)cJSON_GetArraySize(value); }

/* The stages of ag_json_parse. */
bool ag_json_decode(ag_reporter *reporter, ag_document *document, const char *bytes, size_t size);
bool ag_json_decode_any_size(ag_reporter *reporter, ag_document *document, const char *bytes, size_t size);
void ag_json_drop_repeated_keys(ag_reporter *reporter, cJSON *value);

#endif
