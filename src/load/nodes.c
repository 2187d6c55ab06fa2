/* Reads the `nodes` of a layer or a sub-graph, and looks them up by their paths. */
#include "load/nodes.h"
#include "load/choices.h"
#include "load/variables.h"

#include <stdio.h>
#include <string.h>

/* The nodes that every scope has, in the order of their ids. */
static const struct {
    const char *name;
    uint8_t kind;
    const char *mistaken_names; /* what other engines call it */
} built_ins[] = {{"entry", AG_NODE_ENTRY, "Start|start"},
                 {"exit", AG_NODE_EXIT, "End|end"},
                 {"any", AG_NODE_ANY, "*|all|Any State|AnyState|anyState|any_state"}};

static uint32_t space_of_layer(const ag_loader *loader) { return AG_SPACE_NODES + loader->layers.count - 1; }

/* The result is valid until the next call. */
static const char *path_of(ag_loader *loader, uint32_t parent, const char *name) {
    ag_text_truncate(&loader->path, 0);
    if (parent != AG_NO_ID) {
        ag_text_add(&loader->path, ag_loaded_text(loader, ag_loaded_nodes(loader)[parent].metadata.name));
        ag_text_add(&loader->path, "/");
    }
    ag_text_add(&loader->path, name);
    return ag_text_string(&loader->path);
}

static uint32_t add_node(ag_loader *loader, uint32_t parent, const char *name, uint8_t kind, uint32_t place) {
    const uint32_t id = loader->nodes.count;
    if (!ag_within_limit(loader, place, id + 1, AG_NO_ID, "nodes, counting each entry, exit and any")) return AG_NONE;
    const char *path = path_of(loader, parent, name);
    ag_node_def *node = ag_stopped(loader) ? NULL : ag_add_nodes(loader, 1);
    if (!node) return AG_NONE;
    *node = (ag_node_def){.rate = 1,
                          .speed = 1,
                          .kind = kind,
                          .slot_choices = AG_NONE,
                          .last_option_cell = AG_NO_ID,
                          .for_play = parent != AG_NO_ID && ag_loaded_nodes(loader)[parent].for_play,
                          .any = AG_NO_ID,
                          .layer = (uint16_t)(loader->layers.count - 1),
                          .parent = (uint16_t)parent,
                          .entry = AG_NO_ID,
                          .multiplier = AG_NO_ID,
                          .driver = AG_NO_ID,
                          .metadata.place = place};
    node->metadata.name = ag_add_name(loader, space_of_layer(loader), path, id);
    return id;
}

static void read_node_metadata(ag_loader *loader, ag_node_def *node, const ag_fields *fields) {
    const uint32_t name = node->metadata.name;
    node->metadata = ag_read_metadata(loader, fields, ag_json_key_offset(fields->object));
    node->metadata.name = name;
    const cJSON *meta = fields->values[AG_KEY_META];
    node->final = cJSON_IsObject(meta) && cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(meta, "final"));
    node->for_play |= (ag_allowed_by(fields) & ag_code_bit(AG_CODE_UNREACHABLE_NODE)) != 0;
}

static uint32_t declare_tag(ag_loader *loader, const cJSON *name) {
    const uint32_t place = ag_json_offset(name);
    if (!ag_check_type(loader->reporter, name, AG_JSON_TEXT, "a tag") ||
        !ag_check_name(loader, place, name->valuestring))
        return AG_NONE;
    const uint32_t id = ag_intern_name(loader, AG_SPACE_TAGS, &loader->tag_names, name->valuestring);
    return ag_within_limit(loader, place, id + 1, AG_MAX_TAGS, "tags") ? id : AG_NONE;
}

static ag_span load_tags(ag_loader *loader, const cJSON *tags) {
    const uint32_t first = loader->indices.count;
    if (!tags) return (ag_span){first, 0};
    ag_within_limit(loader, ag_json_offset(tags), ag_json_count(tags), AG_MAX_NODE_TAGS, "tags on a node");
    for (const cJSON *name = ag_first_of(tags); name && !ag_stopped(loader); name = ag_next_of(tags, name)) {
        const uint32_t id = declare_tag(loader, name);
        uint32_t at = first;
        while (at < loader->indices.count && ag_loaded_indices(loader)[at] != id) at++;
        if (at < loader->indices.count)
            ag_diagnose_at(loader, AG_CODE_NO_EFFECT, name, "the tag '%s' is listed already", name->valuestring);
        else if (id != AG_NONE)
            ag_add_index(loader, id);
    }
    return (ag_span){first, loader->indices.count - first};
}

/* The `cycle` goes into the rate, and each of its motions then counts as lasting 1 s. */
static void read_cycle(ag_loader *loader, ag_node_def *node, const cJSON *cycle) {
    const double seconds = cycle->valuedouble;
    if (seconds < 1 / AG_LARGEST_MEASURE || seconds > AG_LARGEST_MEASURE)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, cycle, "'cycle' must be from 1e-15 to 1e15 seconds");
    node->cycle = (float)seconds;
    node->rate /= seconds;
}

static void warn_of_unused_keys(ag_loader *loader, const ag_node_def *node, const cJSON *const *values) {
    if (!ag_can_be_current(node)) {
        for (unsigned key = AG_OWN_KEYS; key < ag_plain_keys.count; key++)
            if (key != AG_PLAIN_NEXT)
                ag_warn_no_effect(loader, values[key],
                                  node->kind == AG_NODE_ANY ? "on any, which is never played"
                                                            : "on a sub-graph's entry or exit, which is never played");
        return;
    }
    if (node->kind != AG_NODE_PLAIN)
        ag_warn_no_effect(loader, values[AG_PLAIN_SLOT], "on entry or exit, which the game cannot play");
    if (!node->may_play_clips && !node->is_slot && !loader->reporter->errors) {
        for (unsigned key = AG_PLAIN_SPEED; key <= AG_PLAIN_MULTIPLIER && !values[AG_PLAIN_CYCLE]; key++)
            ag_warn_no_effect(loader, values[key], "without a 'motion'");
        ag_warn_no_effect(loader, values[AG_PLAIN_POSITION], "without a 'motion'");
    }
}

static void load_plain(ag_loader *loader, uint32_t id, const cJSON *member, ag_scope *scope) {
    ag_fields fields;
    if (!ag_read_fields(loader->reporter, member, &ag_plain_keys, &fields)) return;
    ag_node_def *node = &ag_loaded_nodes(loader)[id];
    read_node_metadata(loader, node, &fields);
    const cJSON *const *values = fields.values;
    node->rate = ag_number_or(values[AG_PLAIN_SPEED], 1);
    node->speed = (float)node->rate;
    node->priority = (float)ag_number_or(values[AG_PLAIN_PRIORITY], 0);
    node->is_slot = ag_bool_or(values[AG_PLAIN_SLOT], false) && node->kind == AG_NODE_PLAIN;
    node->is_playable = node->kind == AG_NODE_PLAIN && (!node->is_slot || values[AG_PLAIN_MOTION]);
    node->all_events = values[AG_PLAIN_EVENTS] && !strcmp(values[AG_PLAIN_EVENTS]->valuestring, "all");
    node->for_play |= values[AG_PLAIN_PRIORITY] || values[AG_PLAIN_NEXT] || node->is_slot;
    node->multiplier =
        ag_use_float(loader, values[AG_PLAIN_MULTIPLIER], "'speedMultiplier' must be a float variable", NULL);
    if (values[AG_PLAIN_CYCLE]) read_cycle(loader, node, values[AG_PLAIN_CYCLE]);
    node->driver = ag_use_float(loader, values[AG_PLAIN_POSITION], "'position' must be a float variable", NULL);
    node->tags = load_tags(loader, values[AG_PLAIN_TAGS]);
    ag_load_node_choices(loader, id, values[AG_PLAIN_MOTION]);
    if (values[AG_PLAIN_NEXT]) AG_PUSH(loader->memory, &scope->nexts, (ag_next){values[AG_PLAIN_NEXT], id});
    warn_of_unused_keys(loader, node, values);
}

static void load_sub_graph(ag_loader *loader, uint32_t id, const cJSON *member) {
    uint32_t depth = 0;
    for (uint32_t at = id; at != AG_NO_ID; at = ag_loaded_nodes(loader)[at].parent) depth++;
    const uint32_t place = ag_json_key_offset(member);
    if (!ag_within_limit(loader, place, depth, AG_MAX_SUB_GRAPH_DEPTH, "sub-graphs inside each other")) return;
    ag_fields fields;
    ag_read_fields(loader->reporter, member, &ag_sub_graph_keys, &fields);
    read_node_metadata(loader, &ag_loaded_nodes(loader)[id], &fields);
    ag_loaded_nodes(loader)[id].tags = load_tags(loader, fields.values[AG_SUB_GRAPH_TAGS]);
    const uint32_t entry = ag_load_scope(loader, &fields, id, place); /* This may move the nodes. */
    ag_loaded_nodes(loader)[id].entry = (uint16_t)entry;
}

/* A sub-graph has `nodes`. If that key is misspelt, it still has `transitions`, an object of objects, and no `motion`.
 * Any other node with `transitions` is a plain one, whose author expects each node to list its own. */
static bool is_sub_graph(const cJSON *node) {
    if (!cJSON_IsObject(node)) return false;
    if (cJSON_GetObjectItemCaseSensitive(node, "nodes")) return true;
    if (!cJSON_GetObjectItemCaseSensitive(node, "transitions") || cJSON_GetObjectItemCaseSensitive(node, "motion"))
        return false;
    for (const cJSON *member = node->child; member; member = member->next)
        if (cJSON_IsObject(member) && cJSON_IsObject(member->child) &&
            !ag_is_listed(member->string, "meta|transitions"))
            return true;
    return false;
}

static void load_node(ag_loader *loader, ag_scope *scope, const cJSON *member) {
    for (uint32_t i = 0; i < AG_COUNT(built_ins); i++) {
        if (strcmp(member->string, built_ins[i].name) != 0) continue;
        load_plain(loader, scope->entry + i, member, scope);
        return;
    }
    const uint32_t place = ag_json_key_offset(member), parent = ag_loaded_nodes(loader)[scope->entry].parent;
    if (!ag_check_name(loader, place, member->string)) return;
    if (strchr(member->string, '/')) {
        ag_diagnose(loader->reporter, AG_CODE_OUT_OF_RANGE, place,
                    "a node's name holds no '/': that joins the names of a path");
        loader->nodes_broken = true;
        return;
    }
    if (!ag_within_limit(loader, place, ++loader->listed_nodes, AG_MAX_NODES, "nodes")) return;
    const bool nested = is_sub_graph(member);
    const uint32_t id = add_node(loader, parent, member->string, nested ? AG_NODE_SUB_GRAPH : AG_NODE_PLAIN, place);
    if (id == AG_NONE) return;
    if (scope->first_listed == AG_NONE) scope->first_listed = id;
    if (nested)
        load_sub_graph(loader, id, member);
    else
        load_plain(loader, id, member, scope);
}

/* Every node has a choice: also a sub-graph, and a built-in node that the file does not list. */
static void add_empty_choices(ag_loader *loader, uint32_t entry, uint32_t parent) {
    if (parent != AG_NO_ID) ag_load_node_choices(loader, parent, NULL);
    for (uint32_t id = entry; id < entry + AG_COUNT(built_ins) && id < loader->nodes.count; id++)
        if (!ag_loaded_nodes(loader)[id].choices.count) ag_load_node_choices(loader, id, NULL);
}

uint32_t ag_load_scope(ag_loader *loader, const ag_fields *fields, uint32_t parent, uint32_t place) {
    ag_scope scope = {fields->values[AG_KEY_TRANSITIONS], loader->nodes.count, .first_listed = AG_NONE};
    for (size_t i = 0; i < AG_COUNT(built_ins); i++)
        add_node(loader, parent, built_ins[i].name, built_ins[i].kind, place);
    loader->nodes_broken |= !fields->values[AG_KEY_NODES];
    AG_EACH (loader, member, fields->values[AG_KEY_NODES]) load_node(loader, &scope, member);
    scope.end = loader->nodes.count;
    if (!ag_stopped(loader) && !loader->reporter->errors) add_empty_choices(loader, scope.entry, parent);
    if (!AG_PUSH(loader->memory, &loader->scopes, scope)) ag_array_free(loader->memory, &scope.nexts);
    return scope.entry;
}

uint32_t ag_use_tag(ag_loader *loader, const cJSON *at, const char *name) {
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_TAGS, name);
    if (id != AG_NONE || loader->nodes_broken || !ag_is_first_error(loader, AG_SPACE_TAGS, name)) return id;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->names, AG_SPACE_TAGS, "", &suggestion);
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_TAG, at, "no node has the tag '%s'%s", name, suggestion.text);
    return AG_NONE;
}

bool ag_may_search_tags(ag_loader *loader, const cJSON *at) {
    return ag_within_limit(loader, ag_json_offset(at), loader->tag_search_steps, AG_MAX_TAG_SEARCH,
                           "nodes and tags to look through for all sources by tag");
}

bool ag_loaded_node_has_tag(ag_loader *loader, uint32_t id, uint32_t tag) {
    for (; id != AG_NO_ID; id = ag_loaded_nodes(loader)[id].parent) {
        const ag_span tags = ag_loaded_nodes(loader)[id].tags;
        loader->tag_search_steps += 1 + tags.count;
        for (uint32_t i = 0; i < tags.count; i++)
            if (ag_loaded_indices(loader)[tags.first + i] == tag) return true;
    }
    return false;
}

static bool is_further_out(ag_loader *loader, uint32_t space, uint32_t parent, const char *name) {
    while (parent != AG_NO_ID) {
        parent = ag_loaded_nodes(loader)[parent].parent;
        if (ag_names_find(&loader->names, space, path_of(loader, parent, name)) != AG_NONE) return true;
    }
    return false;
}

uint32_t ag_use_node(ag_loader *loader, uint32_t entry, const cJSON *name) {
    if (!ag_check_type(loader->reporter, name, AG_JSON_TEXT, "a node's name")) return AG_NONE;
    const uint32_t parent = ag_loaded_nodes(loader)[entry].parent;
    const uint32_t space = AG_SPACE_NODES + ag_loaded_nodes(loader)[entry].layer;
    const uint32_t id = ag_names_find(&loader->names, space, path_of(loader, parent, name->valuestring));
    if (id != AG_NONE || loader->nodes_broken) return id;
    if (!ag_is_first_error(loader, space, ag_text_string(&loader->path))) return AG_NONE;
    if (is_further_out(loader, space, parent, name->valuestring)) {
        ag_diagnose_at(loader, AG_CODE_UNKNOWN_NODE, name,
                       "'%s' is outside this sub-graph: lead to 'exit', or list the transition further out",
                       name->valuestring);
        return AG_NONE;
    }
    ag_suggestion suggestion = {.wanted = name->valuestring};
    ag_suggest_names(loader, &loader->names, space, path_of(loader, parent, ""), &suggestion);
    for (size_t i = 0; i < AG_COUNT(built_ins) && !*suggestion.text; i++)
        if (ag_is_listed(name->valuestring, built_ins[i].mistaken_names))
            snprintf(suggestion.text, sizeof suggestion.text, ": write '%s' for the built-in node", built_ins[i].name);
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_NODE, name, "there is no node '%s'%s", name->valuestring, suggestion.text);
    return AG_NONE;
}
