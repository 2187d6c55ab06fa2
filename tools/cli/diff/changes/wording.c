/* Puts parts and values into words. A key is called by its name in the file, unless the manual has a plainer word. */
#include "changes.h"

#include "base/utf8.h"
#include "json/write.h"

/* A longer value is cut, to about this many bytes. Of two values, this much is shown before the first difference. */
enum { MOST_VALUE_BYTES = 160, CONTEXT_BYTES = 30 };

/* ---- Values ---- */

static bool is_plain_word(const char *text) {
    const char *at = text;
    while (ag_is_letter(*at) || *at == '_' || (at > text && ag_is_digit(*at))) at++;
    return at > text && !*at;
}

/* Writes a value as people write graphs: keys have no quotes, and texts have single ones. */
static void add_value(ag_text *text, const cJSON *value) {
    if (cJSON_IsString(value)) {
        ag_text_printf(text, "'%s'", value->valuestring);
    } else if (!value->child) {
        ag_json_write(text, value);
    } else {
        const bool is_object = cJSON_IsObject(value);
        ag_text_add(text, is_object ? "{ " : "[");
        for (const cJSON *item = value->child; item; item = item->next) {
            if (is_object) ag_text_printf(text, is_plain_word(item->string) ? "%s: " : "'%s': ", item->string);
            add_value(text, item);
            ag_text_add(text, item->next ? ", " : is_object ? " }" : "]");
        }
    }
}

static const char *whole_value(const cJSON *value) {
    ag_text text = console_text();
    if (value) add_value(&text, value);
    return lasting_copy(&text);
}

/* Keeps what follows the offset `start`, as far as it fits. */
static const char *excerpt(const char *text, size_t start) {
    while (start && ag_utf8_continues(text[start])) start--;
    size_t end = start;
    while (text[end] && (end - start < MOST_VALUE_BYTES || ag_utf8_continues(text[end]))) end++;
    return LASTING_TEXT("%s%.*s%s", start ? "…" : "", (int)(end - start), text + start, text[end] ? "…" : "");
}

/* ---- Keys ---- */

typedef struct key_wording {
    const char *words; /* or NULL for its name */
    const ag_key_table *table;
    unsigned key;
    bool is_seconds;
} key_wording;

static const key_wording wordings[] = {
    {"source", &ag_transition_keys, AG_TRANSITION_FROM, false},
    {"destination", &ag_transition_keys, AG_TRANSITION_TO, false},
    {"condition", &ag_transition_keys, AG_TRANSITION_WHEN, false},
    {"exit time", &ag_transition_keys, AG_TRANSITION_EXIT_TIME, false},
    {"fade", &ag_transition_keys, AG_TRANSITION_DURATION, true},
    {NULL, &ag_transition_keys, AG_TRANSITION_AFTER, true},
    {"first value", &ag_variable_keys, AG_VARIABLE_VALUE, false},
    {NULL, &ag_variable_keys, AG_VARIABLE_DAMPING, true},
    {NULL, &ag_variable_keys, AG_VARIABLE_LIFETIME, true},
    {NULL, &ag_clip_keys, AG_CLIP_DURATION, true},
    {NULL, &ag_clip_keys, AG_CLIP_FRAME_DURATION, true},
    {NULL, &ag_event_keys, AG_CLIP_EVENT_TIME, true},
    {NULL, &ag_event_keys, AG_CLIP_EVENT_END, true},
    {NULL, &ag_plain_keys, AG_PLAIN_CYCLE, true},
};

static key_wording wording_of(const graph_part *member) {
    key_wording found = {0};
    for (size_t i = 0; i < AG_COUNT(wordings); i++)
        if (is_key(member, wordings[i].table, wordings[i].key)) found = wordings[i];
    if (!found.words) found.words = member->name;
    return found;
}

static const char *unit_of(const graph_part *member, key_value of) {
    if (!member || !wording_of(member).is_seconds || cJSON_IsString(of.value)) return "";
    const bool is_relative = is_key(member, &ag_transition_keys, AG_TRANSITION_DURATION) &&
                             part_at(of.object, key_name(&ag_transition_keys, AG_TRANSITION_RELATIVE));
    return is_relative ? " cycles" : " s";
}

const char *detail_of(const graph_part *key, key_value old, key_value new) {
    const char *old_text = whole_value(old.value), *new_text = whole_value(new.value);
    size_t same = 0;
    while (old_text[same] && old_text[same] == new_text[same]) same++;
    const bool fits = strlen(old_text) <= MOST_VALUE_BYTES && strlen(new_text) <= MOST_VALUE_BYTES;
    const size_t start = fits || same < CONTEXT_BYTES ? 0 : same - CONTEXT_BYTES;
    const char *before = LASTING_TEXT("%s%s", excerpt(old_text, start), unit_of(key, old));
    const char *after = LASTING_TEXT("%s%s", excerpt(new_text, start), unit_of(key, new));
    if (!key) return LASTING_TEXT("from %s to %s", before, after);
    const char *words = wording_of(key).words;
    if (!old.value) return LASTING_TEXT("%s set to %s", words, after);
    if (!new.value) return LASTING_TEXT("%s no longer set (was %s)", words, before);
    return LASTING_TEXT("%s from %s to %s", words, before, after);
}

/* ---- Parts ---- */

static bool is_rule(const graph_part *part) { return is_key(part->parent, &ag_root_keys, AG_ROOT_RULES); }

/* The key by which an item of a list is known, such as an event's name or a rule's kind; or NULL. */
static const graph_part *title_of(const graph_part *item) {
    if (item->name || !item->table || is_transition(item)) return NULL;
    FOR_PARTS (member, item)
        if (member->form->required && (is_rule(item) || member->form->types == AG_JSON_TEXT)) return member;
    return NULL;
}

static bool is_said_elsewhere(const graph_part *member) {
    const graph_part *owner = member->parent;
    if (is_transition(owner)) return member->form->required;
    return member == title_of(owner) || (is_scope(owner) && ag_is_listed(member->name, "nodes|transitions"));
}

static void add_keys(ag_text *text, const graph_part *object, bool metadata) {
    FOR_PARTS (member, object)
        if (!is_said_elsewhere(member) && ag_is_listed(member->name, "description|meta|allow") == metadata)
            ag_text_printf(text, "%s%s %s%s", text->bytes.count ? ", " : "", wording_of(member).words,
                           excerpt(whole_value(member->written), 0),
                           unit_of(member, (key_value){object, member->written}));
}

const char *summary_of(const graph_part *part) {
    if (!part->table) return excerpt(whole_value(part->written), 0);
    ag_text text = console_text();
    add_keys(&text, part, false);
    add_keys(&text, part, true);
    return lasting_copy(&text);
}

/* The path of a sub-graph with a slash after it, or nothing for a layer. */
static const char *prefix_of(const graph_part *scope, bool is_latest) {
    return is_node(scope) ? LASTING_TEXT("%s/", path_of_node(scope, is_latest)) : "";
}

const char *path_of_node(const graph_part *node, bool is_latest) {
    return LASTING_TEXT("%s%s", prefix_of(node->parent->parent, is_latest), is_latest ? latest_name(node) : node->name);
}

static const char *ends_of(const graph_part *transition) {
    const char *prefix = prefix_of(transition->parent->parent, false);
    ag_text sources = console_text();
    FOR_PARTS (source, part_at(transition, key_name(&ag_transition_keys, AG_TRANSITION_FROM))) {
        const graph_part *text = source->table ? source->first : source;
        ag_text_printf(&sources, "%s%s%s", source->index ? ", " : "", source->table ? "tag " : prefix,
                       text->written->valuestring);
    }
    const graph_part *to = part_at(transition, key_name(&ag_transition_keys, AG_TRANSITION_TO));
    return LASTING_TEXT("%s -> %s%s", excerpt(lasting_copy(&sources), 0), prefix, to->written->valuestring);
}

/* A table says what its objects are, after an article. The members of `variants` have no table. */
static const char *noun_of(const graph_part *part) {
    if (part->table) return strchr(part->table->what, ' ') + 1;
    return is_key(part->parent, &ag_root_keys, AG_ROOT_VARIANTS) ? "variant" : "entry for";
}

static const char *own_words(const graph_part *part) {
    if (part->parent->kind == PART_OBJECT) return part->name;
    if (is_transition(part)) return LASTING_TEXT("transition %s", ends_of(part));
    const graph_part *title = title_of(part);
    if (title && is_rule(part))
        return LASTING_TEXT("rule %u (%s %s)", (unsigned)part->index + 1, title->name,
                            excerpt(whole_value(title->written), 0));
    const char *name = is_node(part) ? path_of_node(part, false) : title ? title->written->valuestring : part->name;
    if (name) return LASTING_TEXT("%s '%s'", noun_of(part), name);
    return LASTING_TEXT("%s %u", noun_of(part), (unsigned)part->index + 1);
}

const char *short_subject_of(const graph_part *part) {
    if (!is_transition(part)) return own_words(part);
    const graph_part *when = part_at(part, key_name(&ag_transition_keys, AG_TRANSITION_WHEN));
    if (!when || !cJSON_IsString(when->written)) return ends_of(part);
    return LASTING_TEXT("%s (when %s)", ends_of(part), excerpt(when->written->valuestring, 0));
}

/* Keys such as `nodes` are left out, and so are sub-graphs, since paths name them. */
const char *subject_of(const graph_part *part) {
    if (!part->parent) return "the graph";
    const char *subject = own_words(part);
    for (const graph_part *outer = part->parent; outer->parent; outer = outer->parent)
        if (outer->parent->kind != PART_OBJECT && outer->table != &ag_sub_graph_keys)
            subject = LASTING_TEXT("%s, %s", own_words(outer), subject);
    return subject;
}
