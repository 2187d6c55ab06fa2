/* One YAML document as a JSON tree whose values know their places. Every scalar is a text, and keys may repeat. */
#ifndef IMPORT_UNITY_DOCUMENT_H
#define IMPORT_UNITY_DOCUMENT_H

#include "import/formats/spans.h"

typedef struct yaml_result {
    const cJSON *root;   /* NULL if the document is empty, or has a problem */
    const char *problem; /* or NULL */
    ag_code code;
    uint32_t offset;
} yaml_result;

/* `start` is the offset of the text in its file. `unread` ends in NULL, and has keys whose lists and maps are left out.
 */
yaml_result parse_document(import_job *job, ag_arena *arena, span text, uint32_t start, const char *const *unread);

#endif
