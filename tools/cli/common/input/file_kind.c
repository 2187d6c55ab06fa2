/* Decides what a file is from the keys of its root. */
#include "file_kind.h"

#include "base/suggest.h"
#include "common/paths.h"
#include "common/scenario/scenario_keys.h"
#include "common/system.h"
#include "files.h"
#include "load/format.h"
#include "source.h"

#include <string.h>

/* Whether the root has this key, with a value of the right type. */
static bool has_key(const cJSON *root, const ag_key *key) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(root, key->name);
    return value && value->type & key->types;
}

/* Whether every key of the root is in the table, or is a misspelling of a required one. The root must also have some
 * content, unlike { version: 3 }: a list, an object or a required key. */
static bool has_only_keys_of(const cJSON *root, const ag_key_table *table) {
    bool has_content = false;
    for (const cJSON *member = root->child; member; member = member->next) {
        bool is_known = false;
        for (const ag_key *key = table->keys; key < table->keys + table->count; key++) {
            const bool is_same = !strcmp(member->string, key->name);
            is_known |= is_same || (key->required && ag_suggest(&(ag_suggestion){.wanted = member->string}, key->name));
            has_content |= is_same && key->required;
        }
        if (!is_known) return false;
        has_content |= cJSON_IsObject(member) || cJSON_IsArray(member);
    }
    return has_content;
}

static file_kind kind_of_root(const cJSON *root) {
    const ag_key *of_graph = ag_root_keys.keys, *of_scenario = scenario_keys.keys;
    if (!cJSON_IsObject(root)) return FILE_OTHER;
    if (has_key(root, &of_scenario[SCENARIO_GRAPH]) && has_key(root, &of_scenario[SCENARIO_STEPS]))
        return FILE_SCENARIO;
    if (has_key(root, &of_graph[AG_KEY_NODES]) || has_key(root, &of_graph[AG_KEY_TRANSITIONS])) return FILE_GRAPH;
    if (has_only_keys_of(root, &scenario_keys)) return FILE_SCENARIO;
    return has_only_keys_of(root, &ag_root_keys) ? FILE_GRAPH : FILE_OTHER;
}

/* Searches for `key:` at any depth, in text that need not parse. */
static bool mentions_key(const ag_text *decoded, const char *key) {
    const char *text = ag_text_string(decoded);
    for (const char *at = text; (at = strstr(at, key)); at++) {
        const char *after = at + strlen(key);
        if (at != text && strchr("\"'{, \t\r\n", at[-1]) && after[strspn(after, "\"' \t")] == ':') return true;
    }
    return false;
}

file_kind kind_of_document(const ag_document *document, const ag_text *bytes) {
    if (document->root) return kind_of_root(document->root);
    ag_text text = decode_quietly(bytes);
    const file_kind kind = mentions_key(&text, "steps") ? FILE_SCENARIO : FILE_GRAPH;
    ag_text_free(&text);
    return kind;
}

file_kind kind_of_file(const char *path) {
    ag_text bytes = console_text();
    if (!peek_file(path, AG_MAX_FILE_BYTES, &bytes)) return FILE_OTHER;
    ag_document document = parse_quietly(ag_text_string(&bytes), bytes.bytes.count);
    const file_kind kind = kind_of_document(&document, &bytes);
    ag_document_free(console_memory(), &document);
    ag_text_free(&bytes);
    return kind;
}

bool is_large_and_foreign(const char *path) {
    if (describe_file(path).size <= AG_MAX_FILE_BYTES || engine_format_of(path)) return false;
    ag_text start = peek_text(path, AG_MAX_FILE_BYTES);
    const bool is_foreign = start.bytes.count && !mentions_key(&start, "nodes") && !mentions_key(&start, "steps");
    ag_text_free(&start);
    return is_foreign;
}

const char *engine_format_of(const char *path) {
    if (ends_with(path, ".controller") || ends_with(path, ".overrideController")) return "a Unity controller";
    return ends_with(path, ".animgraph") || ends_with(path, ".animgraphvari") ? "a Cocos animation graph" : NULL;
}

bool has_model_extension(const char *path) { return ends_with(path, ".glb") || ends_with(path, ".gltf"); }

bool starts_unlike_a_graph(const ag_text *bytes) {
    ag_text text = decode_quietly(bytes);
    const char *start = ag_text_string(&text);
    const size_t first = strspn(start, " \t\r\n");
    const bool is_foreign = first < text.bytes.count && start[first] != '{' && start[first] != '/';
    ag_text_free(&text);
    return is_foreign;
}

/* Other tools' files have `nodes` or `steps` too, but hardly ever one of these pairs. */
static bool mentions_our_keys(const ag_text *decoded) {
    static const char *const pairs[][2] = {{"nodes", "motion"},       {"nodes", "transitions"}, {"nodes", "clips"},
                                           {"motion", "transitions"}, {"motion", "clips"},      {"graph", "steps"}};
    const char *text = ag_text_string(decoded), first = text[strspn(text, " \t\r\n")];
    if (first != '{' && first != '/' && first != '<') return false; /* an object, a comment, or a merge conflict */
    for (size_t i = 0; i < AG_COUNT(pairs); i++)
        if (mentions_key(decoded, pairs[i][0]) && mentions_key(decoded, pairs[i][1])) return true;
    return false;
}

static bool loads_as_graph(const char *path, const ag_text *bytes) {
    ag_text read = console_text();
    ag_report *report = NULL;
    ag_rig *rig = load_rig(path, bytes, (ag_rig_options){0}, &read, &report);
    const bool loads = rig != NULL;
    ag_rig_destroy(rig);
    ag_report_destroy(report);
    ag_text_free(&read);
    return loads;
}

bool may_quote(const char *path, const ag_text *bytes) {
    ag_text text = decode_quietly(bytes);
    const bool is_ours = starts_with(ag_text_string(bytes), AG_LFS_POINTER) || mentions_our_keys(&text);
    ag_text_free(&text);
    return is_ours || loads_as_graph(path, bytes);
}
