#include "load/rules.h"

#include "load/nodes.h"

#include <string.h>

/* ---- Sets of nodes ---- */

static void add_named_node(ag_loader *loader, uint32_t layer, const cJSON *name) {
    const uint32_t id = ag_use_node(loader, ag_loaded_layers(loader)[layer].entry, name);
    if (id == AG_NONE) return;
    const ag_node_def *node = &ag_loaded_nodes(loader)[id];
    if (ag_can_be_current(node) || node->kind == AG_NODE_SUB_GRAPH || node->kind == AG_NODE_ANY)
        ag_add_index(loader, id);
    else
        ag_diagnose_at(loader, AG_CODE_UNKNOWN_NODE, name, "a layer is never in '%s': name a plain node or a sub-graph",
                       name->valuestring);
}

static void add_tag(ag_loader *loader, uint32_t layer, const cJSON *value) {
    ag_fields fields;
    ag_read_fields(loader->reporter, value, &ag_tagged_keys, &fields);
    const cJSON *name = fields.values[AG_TAGGED_TAG];
    const uint32_t tag = name ? ag_use_tag(loader, name, name->valuestring) : AG_NONE;
    if (tag == AG_NONE || loader->nodes_broken || !ag_may_search_tags(loader, value)) return;
    const ag_node_def *nodes = ag_loaded_nodes(loader);
    const ag_layer_def *def = &ag_loaded_layers(loader)[layer];
    for (uint32_t id = def->entry; id < loader->nodes.count && nodes[id].layer == layer; id++) {
        if (!ag_loaded_node_has_tag(loader, id, tag) || nodes[id].kind != AG_NODE_PLAIN) continue;
        ag_add_index(loader, tag);
        return;
    }
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_TAG, name, "no plain node of the layer '%s' has the tag '%s'",
                   ag_loaded_text(loader, def->metadata.name), name->valuestring);
}

/* `value` is a node's path, `{ tag }`, or a list of those. It may be NULL. */
static ag_node_set read_node_set(ag_loader *loader, uint32_t layer, const cJSON *value) {
    ag_node_set set = {.nodes.first = loader->indices.count};
    if (!value) return set;
    if (!ag_first_of(value))
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, value, "'%s' needs at least one node", value->string);
    for (const cJSON *item = ag_first_of(value); item && !ag_stopped(loader); item = ag_next_of(value, item))
        if (!cJSON_IsObject(item)) add_named_node(loader, layer, item);
    set.nodes.count = loader->indices.count - set.nodes.first;
    set.tags.first = loader->indices.count;
    for (const cJSON *item = ag_first_of(value); item && !ag_stopped(loader); item = ag_next_of(value, item))
        if (cJSON_IsObject(item)) add_tag(loader, layer, item);
    set.tags.count = loader->indices.count - set.tags.first;
    return set;
}

/* Stores words such as "'walk', 'run' or a node tagged 'busy'". */
static uint32_t store_in_words(ag_loader *loader, ag_node_set set) {
    ag_text words = {loader->memory, {0}};
    const uint32_t count = set.nodes.count + set.tags.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t id = ag_loaded_indices(loader)[set.nodes.first + i];
        const bool is_tag = i >= set.nodes.count;
        const uint32_t name = is_tag ? ag_loaded_tag_names(loader)[id] : ag_loaded_nodes(loader)[id].metadata.name;
        if (i) ag_text_add(&words, i + 1 == count ? " or " : ", ");
        ag_text_printf(&words, "%s'%s'", is_tag ? "a node tagged " : "", ag_loaded_text(loader, name));
    }
    const uint32_t offset = ag_store_text(loader, ag_text_string(&words));
    ag_text_free(&words);
    return offset;
}

/* ---- The three kinds ---- */

static void read_condition(ag_loader *loader, const cJSON *text, ag_rule_def *rule) {
    if (!text) return;
    ag_transition_def holder = {.terms.first = AG_HOLDS};
    ag_load_condition(loader, text, &holder);
    rule->terms = holder.terms;
    rule->metadata.name = holder.metadata.name;
}

static void read_never(ag_loader *loader, const ag_fields *fields, ag_rule_def *rule) {
    rule->target = read_node_set(loader, rule->layer, fields->values[AG_NEVER_NODES]);
    read_condition(loader, fields->values[AG_NEVER_WHILE], rule);
}

static void read_reachable(ag_loader *loader, const ag_fields *fields, ag_rule_def *rule) {
    rule->target = read_node_set(loader, rule->layer, fields->values[AG_REACHABLE_NODES]);
}

static void read_reaches(ag_loader *loader, const ag_fields *fields, ag_rule_def *rule) {
    rule->from = read_node_set(loader, rule->layer, fields->values[AG_REACHES_FROM]);
    rule->target = read_node_set(loader, rule->layer, fields->values[AG_REACHES_NODES]);
    read_condition(loader, fields->values[AG_REACHES_WHEN], rule);
    const cJSON *within = fields->values[AG_REACHES_WITHIN];
    rule->within = ag_number_or(within, 0);
    if (rule->within > AG_MAX_WITHIN_SECONDS)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, within, "'within' counts seconds, and is at most %d",
                       AG_MAX_WITHIN_SECONDS);
}

/* In the order of ag_rule_kind. */
static const struct rule_form {
    const ag_key_table *keys;
    void (*read)(ag_loader *loader, const ag_fields *fields, ag_rule_def *rule);
} forms[] = {{&ag_never_keys, read_never}, {&ag_reachable_keys, read_reachable}, {&ag_reaches_keys, read_reaches}};

/* The first key of a kind's own decides, so that a misspelt one among them gets a suggestion. */
static uint32_t find_kind(const cJSON *rule) {
    for (const cJSON *member = rule->child; member; member = member->next)
        for (uint32_t kind = 0; kind < AG_COUNT(forms); kind++)
            if (!strcmp(member->string, forms[kind].keys->keys[AG_RULE_KEYS_END].name)) return kind;
    for (const cJSON *member = rule->child; member; member = member->next)
        for (uint32_t kind = 0; kind < AG_COUNT(forms); kind++)
            for (size_t key = AG_RULE_KEYS_END; key < forms[kind].keys->count; key++)
                if (!strcmp(member->string, forms[kind].keys->keys[key].name)) return kind;
    return AG_NONE;
}

/* ---- What all rules have ---- */

static uint32_t read_layer(ag_loader *loader, const ag_fields *fields) {
    if (!ag_is_given(fields, AG_RULE_LAYER)) return AG_BASE_LAYER;
    const cJSON *name = fields->values[AG_RULE_LAYER];
    return name ? ag_use_layer(loader, name, name->valuestring) : AG_NONE;
}

static void read_play(ag_loader *loader, const cJSON *play, ag_rule_def *rule) {
    rule->plays_all = cJSON_IsTrue(play);
    if (!cJSON_IsBool(play)) rule->played = read_node_set(loader, rule->layer, play);
}

static void load_rule(ag_loader *loader, const cJSON *value) {
    const uint32_t place = ag_json_offset(value);
    if (!ag_within_limit(loader, place, loader->rules.count + 1, AG_MAX_RULES, "rules") ||
        !ag_check_type(loader->reporter, value, AG_JSON_OBJECT, "a rule"))
        return;
    const uint32_t kind = find_kind(value);
    if (kind == AG_NONE) {
        ag_diagnose(loader->reporter, AG_CODE_MISSING_KEY, place, "a rule needs 'never', 'reachable' or 'reaches'");
        return;
    }
    ag_fields fields;
    ag_read_fields(loader->reporter, value, forms[kind].keys, &fields);
    const ag_code_set allowed = loader->reporter->allowed | ag_allowed_by(&fields);
    ag_rule_def rule = {.kind = (uint8_t)kind,
                        .allows_not_checked = (allowed & ag_code_bit(AG_CODE_NOT_CHECKED)) != 0,
                        .allows_never_true = (allowed & ag_code_bit(AG_CODE_NEVER_TRUE)) != 0,
                        .layer = read_layer(loader, &fields),
                        .terms.first = AG_HOLDS,
                        .metadata = ag_read_metadata(loader, &fields, place)};
    if (rule.layer == AG_NONE) return;
    forms[kind].read(loader, &fields, &rule);
    read_play(loader, fields.values[AG_RULE_PLAY], &rule);
    if (!ag_stopped(loader)) rule.target_text = store_in_words(loader, rule.target);
    AG_PUSH(loader->memory, &loader->rules, rule);
}

void ag_load_rules(ag_loader *loader, const cJSON *rules) {
    loader->is_in_rules = true;
    loader->nodes_broken = loader->reporter->errors > 0;
    AG_EACH (loader, value, rules) load_rule(loader, value);
    loader->is_in_rules = false;
}
