#include "file_kind.h"

#include "base/suggest.h"
#include "bytes.h"
#include "common/console.h"
#include "load/format.h"
#include "scenario_keys.h"
#include "source.h"

#include <string.h>

static const ag_key *find_key(const ag_key_table *table, const char *name, size_t length) {
    for (size_t i = 0; i < table->count; i++)
        if (!strncmp(table->keys[i].name, name, length) && !table->keys[i].name[length]) return &table->keys[i];
    return NULL;
}

/* Keys such as `version`, `description` and `meta` are in everybody's files. */
static bool is_telling(const ag_key *key) {
    return key && (key->required || !(key->types & ~(AG_JSON_OBJECT | AG_JSON_LIST)));
}

/* ---- Text that parses ---- */

/* What a root's keys say for one kind. */
typedef struct evidence {
    uint32_t fitting; /* telling keys that have their type, and misspellings of the required ones */
    uint32_t mistyped, foreign;
    uint32_t missing; /* required keys */
} evidence;

static const ag_key *find_misspelt(const ag_key_table *table, const cJSON *member) {
    ag_suggestion suggestion = {.wanted = member->string};
    for (const ag_key *key = table->keys; key < table->keys + table->count; key++)
        if (key->required && member->type & key->types && ag_suggest(&suggestion, key->name)) return key;
    return NULL;
}

static bool holds_a_node(const cJSON *nodes) {
    const char *motion = ag_plain_keys.keys[AG_PLAIN_MOTION].name;
    for (const cJSON *node = nodes->child; node; node = node->next)
        if (cJSON_IsObject(node) && cJSON_GetObjectItemCaseSensitive(node, motion)) return true;
    return false;
}

static evidence gather(const cJSON *root, const ag_key_table *table) {
    evidence it = {0};
    uint32_t present = 0;
    for (const cJSON *member = root->child; member; member = member->next) {
        const ag_key *exact = find_key(table, member->string, strlen(member->string));
        const ag_key *key = exact ? exact : find_misspelt(table, member);
        const bool fits = key && member->type & key->types;
        it.foreign += !key;
        it.fitting += is_telling(key) && fits;
        it.mistyped += is_telling(key) && !fits;
        if (fits && (exact || holds_a_node(member))) present |= 1U << (key - table->keys);
    }
    for (size_t i = 0; i < table->count; i++) it.missing += table->keys[i].required && !(present >> i & 1);
    return it;
}

/* 0 if the root is not of this kind. */
static uint32_t likeness(const cJSON *root, const ag_key_table *table) {
    const evidence it = gather(root, table);
    const bool is_ours = !it.missing || it.fitting >= it.foreign;
    return is_ours ? 2 * it.fitting + it.mistyped + !it.missing : 0;
}

static file_kind kind_of_root(const cJSON *root) {
    if (!cJSON_IsObject(root)) return FILE_OTHER;
    const uint32_t graph = likeness(root, &ag_root_keys), scenario = likeness(root, &scenario_keys);
    return scenario > graph ? FILE_SCENARIO : graph ? FILE_GRAPH : FILE_OTHER;
}

/* ---- Text that does not ---- */

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$'; }

/* It is another tool's only if none of our words is in it, and it is a list or has a quoted key that we do not know. */
static file_kind kind_of_words(const char *text, size_t size) {
    bool is_graph = false, is_foreign = size && text[0] == '[';
    for (size_t start = 0, end; start < size; start = end + 1) {
        for (end = start; end < size && is_letter(text[end]);) end++;
        if (end == start) continue;
        const ag_key *of_graph = find_key(&ag_root_keys, text + start, end - start);
        const ag_key *of_scenario = find_key(&scenario_keys, text + start, end - start);
        const bool is_key = end + 1 < size && (text[end] == ':' || text[end + 1] == ':');
        if (is_key && is_telling(of_scenario)) return FILE_SCENARIO;
        is_graph |= is_telling(of_graph) || is_telling(of_scenario);
        is_foreign |= is_key && text[end] == '"' && !of_graph;
    }
    return is_graph || !is_foreign ? FILE_GRAPH : FILE_OTHER;
}

file_kind kind_of_document(const ag_document *document, const ag_text *bytes) {
    if (document->root) return kind_of_root(document->root);
    if (document->text) return kind_of_words(document->text, document->size);
    return kind_of_words(ag_text_string(bytes), bytes->bytes.count);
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

bool has_state_machine_name(const char *path) {
    static const char *const endings[] = {".controller", ".overrideController", ".animgraph", ".animgraphvari"};
    const char *end = strrchr(path, '.');
    for (size_t i = 0; end && i < AG_COUNT(endings); i++)
        if (!strcmp(end, endings[i])) return true;
    return false;
}
