/* Gives the page the tree of a text, with the place of every value. So it edits by the parser that loads the graph. */
#include "../module.h"
#include "json/json.h"

/* `name` is NULL in a list, and `text` unless it is a string. The offsets count bytes. */
IMPORT("visitValue")
void host_visit_value(uint32_t depth, int type, const char *name, const char *text, double number, uint32_t key_offset,
                      uint32_t offset, uint32_t end);

static void visit(const cJSON *value, uint32_t depth) {
    host_visit_value(depth, value->type, value->string, value->valuestring, value->valuedouble,
                     ag_json_key_offset(value), ag_json_offset(value), ag_json_end(value));
    for (const cJSON *child = value->child; child; child = child->next) visit(child, depth + 1);
}

/* Visits each value before those inside it, and none if the text has an error. */
EXPORT void js_visit_json(const char *text, size_t size) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_document document = ag_json_parse(&reporter, text, size, AG_MAX_JSON_DEPTH);
    if (ag_reporter_finish(&reporter, "", "", 0, NULL) && document.root) visit(document.root, 0);
    ag_document_free(console_memory(), &document);
}
