#include "quoting.h"

#include "base/hints.h"
#include "common/console.h"
#include "model.h"
#include "json/json.h"

#include <string.h>

/* It looks at the text, which need not parse. */
static bool has_key(const char *text, const char *key) {
    for (const char *at = text; (at = strstr(at, key)); at++) {
        const char *after = at + strlen(key);
        if (at != text && strchr("\"'{, \t\r\n", at[-1]) && after[strspn(after, "\"' \t")] == ':') return true;
    }
    return false;
}

/* Other tools' files have `nodes` or `steps` too, but hardly these together. */
static bool has_our_keys(const char *text) {
    static const char *const pairs[][2] = {{"nodes", "motion"},       {"nodes", "transitions"}, {"nodes", "clips"},
                                           {"motion", "transitions"}, {"motion", "clips"},      {"graph", "steps"}};
    const char first = text[strspn(text, " \t\r\n")];
    if (first != '{' && first != '/' && first != '<') return false; /* an object, a comment, or a merge conflict */
    for (size_t i = 0; i < AG_COUNT(pairs); i++)
        if (has_key(text, pairs[i][0]) && has_key(text, pairs[i][1])) return true;
    return false;
}

static bool loads_as_graph(const char *path, const ag_text *bytes) {
    ag_text read = console_text();
    ag_report *report = NULL;
    ag_rig *rig = load_rig(path, bytes, (ag_rig_options){.graph.skip_checks = true}, &read, &report);
    const bool loads = rig != NULL;
    ag_rig_destroy(rig);
    ag_report_destroy(report);
    ag_text_free(&read);
    return loads;
}

bool may_quote(const char *path, const ag_text *bytes) {
    if (!strncmp(ag_text_string(bytes), AG_LFS_POINTER, strlen(AG_LFS_POINTER))) return true;
    ag_reporter unheard = ag_reporter_start(console_memory());
    ag_document decoded = {.text = ""};
    ag_json_decode(&unheard, &decoded, ag_text_string(bytes), bytes->bytes.count);
    const bool is_ours =
        decoded.text && has_our_keys(keep_text(&decoded.arena, "%.*s", (int)decoded.size, decoded.text));
    ag_document_free(console_memory(), &decoded);
    ag_reporter_finish(&unheard, path, "", 0, NULL);
    return is_ours || loads_as_graph(path, bytes);
}
