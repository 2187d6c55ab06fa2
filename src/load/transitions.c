/* Reads a layer's transitions. Besides those that are listed, it adds one for each `next`, and one from each entry that
 * no other leaves. Inner scopes get the lower ids, so the ids give the order in which a node tries its transitions. */
#include "base/hash.h"
#include "base/maths.h"
#include "load/nodes.h"
#include "load/units.h"

#include <string.h>

/* The kinds of node that are in a transition's `from`. */
typedef struct source_kinds {
    bool any;
    bool hop;          /* a sub-graph, or a sub-graph's entry */
    bool needs_reason; /* a plain node or an any, which the transition may leave only by a `when`, an `exitTime` or an
                          `after` */
} source_kinds;

static ag_transition_def start_transition(const ag_loader *loader, const ag_scope *scope, uint32_t place) {
    return (ag_transition_def){.terms.first = AG_HOLDS,
                               .list = (uint16_t)scope->entry,
                               .exit_time = -1,
                               .until = (double)INFINITY,
                               .after = {-1, -1},
                               .sources.first = loader->indices.count,
                               .metadata.place = place};
}

static void add_transition(ag_loader *loader, ag_transition_def *transition) {
    transition->sources.count = loader->indices.count - transition->sources.first;
    AG_PUSH(loader->memory, &loader->transitions, *transition);
    const double last = isinf(transition->until) ? transition->exit_time : transition->until;
    loader->header.last_exit_time = ag_max(loader->header.last_exit_time, ag_max(last, transition->exit_time));
}

static void add_source(ag_loader *loader, uint32_t id, const cJSON *at, source_kinds *seen) {
    ag_node_def *node = &ag_loaded_nodes(loader)[id];
    node->outgoing.count++;
    if (node->kind == AG_NODE_EXIT)
        ag_diagnose_at(loader, AG_CODE_BAD_TRANSITION, at, "no transition may leave exit%s",
                       node->parent == AG_NO_ID ? "" : ": list it from the sub-graph itself");
    seen->any |= node->kind == AG_NODE_ANY;
    seen->hop |= node->kind == AG_NODE_SUB_GRAPH || (node->kind == AG_NODE_ENTRY && node->parent != AG_NO_ID);
    seen->needs_reason |= node->kind == AG_NODE_PLAIN || node->kind == AG_NODE_ANY;
    ag_add_index(loader, id);
}

/* Adds each plain node with the tag that lies in the scope, at any depth. Returns whether there are any. */
static bool add_tagged_sources(ag_loader *loader, const ag_scope *scope, const cJSON *value, source_kinds *seen) {
    ag_fields fields;
    ag_read_fields(loader->reporter, value, &ag_tagged_keys, &fields);
    const cJSON *name = fields.values[AG_TAGGED_TAG];
    const uint32_t tag = name ? ag_use_tag(loader, name, name->valuestring) : AG_NONE, first = loader->indices.count;
    if (tag == AG_NONE || !ag_may_search_tags(loader, value)) return false;
    for (uint32_t id = scope->entry; id < scope->end && !ag_stopped(loader); id++)
        if (ag_loaded_node_has_tag(loader, id, tag) && ag_loaded_nodes(loader)[id].kind == AG_NODE_PLAIN)
            add_source(loader, id, value, seen);
    if (loader->indices.count > first) return true;
    if (loader->nodes_broken) return false;
    return ag_diagnose_at(loader, AG_CODE_UNKNOWN_TAG, name, "no plain node of this %s has the tag '%s'",
                          ag_loaded_nodes(loader)[scope->entry].parent == AG_NO_ID ? "layer" : "sub-graph",
                          name->valuestring);
}

static bool add_named_source(ag_loader *loader, const ag_scope *scope, const cJSON *name, source_kinds *seen) {
    const uint32_t id = ag_use_node(loader, scope->entry, name);
    if (id != AG_NONE) add_source(loader, id, name, seen);
    return id != AG_NONE;
}

/* Returns whether all of them are known. */
static bool read_sources(ag_loader *loader, const ag_scope *scope, const cJSON *from, source_kinds *seen) {
    if (!from) return false;
    if (!ag_first_of(from)) ag_diagnose_at(loader, AG_CODE_BAD_TRANSITION, from, "'from' needs at least one node");
    bool known = ag_first_of(from) != NULL;
    for (const cJSON *item = ag_first_of(from); item && !ag_stopped(loader); item = ag_next_of(from, item))
        known &= (cJSON_IsObject(item) ? add_tagged_sources : add_named_source)(loader, scope, item, seen);
    return known;
}

/* Keeps the tags in a `from` for tools to show. read_sources reports those that are wrong. */
static ag_span list_source_tags(ag_loader *loader, const cJSON *from) {
    const uint32_t first = loader->indices.count;
    for (const cJSON *item = ag_first_of(from); item && !ag_stopped(loader); item = ag_next_of(from, item)) {
        const cJSON *name = cJSON_IsObject(item)
                                ? cJSON_GetObjectItemCaseSensitive(item, ag_tagged_keys.keys[AG_TAGGED_TAG].name)
                                : NULL;
        if (name && cJSON_IsString(name))
            ag_add_index(loader, ag_names_find(&loader->names, AG_SPACE_TAGS, name->valuestring));
    }
    return (ag_span){first, loader->indices.count - first};
}

static uint16_t read_destination(ag_loader *loader, const ag_scope *scope, const cJSON *to) {
    const uint32_t id = to ? ag_use_node(loader, scope->entry, to) : AG_NONE;
    if (id == AG_NONE) return AG_NO_ID;
    const ag_node_def *node = &ag_loaded_nodes(loader)[id];
    if (node->kind == AG_NODE_ANY)
        ag_diagnose_at(loader, AG_CODE_BAD_TRANSITION, to, "no transition may lead to any: it only stands in 'from'");
    if (node->kind == AG_NODE_ENTRY)
        ag_diagnose_at(loader, AG_CODE_BAD_TRANSITION, to, "no transition may lead to entry: lead to %s instead",
                       node->parent == AG_NO_ID ? "a node after it" : "the sub-graph");
    return (uint16_t)id;
}

static uint32_t draw_key_of(const ag_loader *loader, const ag_transition_def *transition) {
    uint64_t key = ag_hash_name(ag_loaded_text(loader, ag_loaded_nodes(loader)[transition->to].metadata.name));
    for (size_t i = 0; i < AG_COUNT(transition->after); i++) {
        const double seconds = fabs(transition->after[i]); /* -0 is 0 */
        uint64_t bits;
        memcpy(&bits, &seconds, sizeof bits);
        key = ag_mix_hash(key, bits);
    }
    return (uint32_t)key;
}

static void read_after(ag_loader *loader, const cJSON *after, ag_transition_def *transition) {
    if (!after) return;
    double range[2] = {after->valuedouble, after->valuedouble};
    if (cJSON_IsArray(after) && !ag_read_numbers(loader->reporter, after, AG_NOT_NEGATIVE, range, 2)) return;
    if (range[1] < range[0])
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, after,
                       "'after' is [least, most], so the smaller number comes first");
    ag_check_measure(loader, after, range[1], "'after' in seconds");
    transition->after[0] = range[0];
    transition->after[1] = range[1];
    if (transition->to != AG_NO_ID && !ag_stopped(loader)) transition->draw_key = draw_key_of(loader, transition);
    loader->has_counters = true;
}

static void read_timing(const ag_fields *fields, ag_transition_def *transition) {
    const cJSON *const *values = fields->values;
    transition->exit_time = ag_number_or(values[AG_TRANSITION_EXIT_TIME], transition->exit_time);
    transition->every_loop = transition->exit_time >= 0 && ag_bool_or(values[AG_TRANSITION_EVERY_LOOP], false);
    transition->until = ag_number_or(values[AG_TRANSITION_UNTIL], transition->until);
    if (values[AG_TRANSITION_UNTIL]) transition->until_place = ag_json_offset(values[AG_TRANSITION_UNTIL]);
    transition->duration = ag_number_or(values[AG_TRANSITION_DURATION], 0);
    transition->relative = ag_bool_or(values[AG_TRANSITION_RELATIVE], false);
    transition->smooth = values[AG_TRANSITION_CURVE] && !strcmp(values[AG_TRANSITION_CURVE]->valuestring, "smooth");
    transition->inertial = ag_bool_or(values[AG_TRANSITION_INERTIAL], false);
    transition->offset = ag_number_or(values[AG_TRANSITION_OFFSET], 0);
    transition->has_offset = values[AG_TRANSITION_OFFSET] != NULL;
    transition->sync = ag_bool_or(values[AG_TRANSITION_SYNC], false);
    transition->cancels = ag_bool_or(values[AG_TRANSITION_CANCELS], values[AG_TRANSITION_WHEN] != NULL);
    transition->self = ag_bool_or(values[AG_TRANSITION_SELF], false);
    const cJSON *interruptible = values[AG_TRANSITION_INTERRUPTIBLE];
    transition->interruptible = cJSON_IsString(interruptible)  ? AG_INTERRUPTED_FROM_ANY
                                : cJSON_IsFalse(interruptible) ? AG_INTERRUPTED_BY_NONE
                                                               : AG_INTERRUPTED_BY_ALL;
}

static void refuse_timing(ag_loader *loader, const cJSON *member) {
    ag_diagnose(loader->reporter, AG_CODE_BAD_TRANSITION, ag_json_key_offset(member),
                "a transition from a sub-graph or its entry takes only 'when', not '%s': the timing comes from the "
                "transition that leads there",
                member->string);
}

static const cJSON *if_true(const cJSON *value) { return cJSON_IsTrue(value) ? value : NULL; }

static void check_timing(ag_loader *loader, const cJSON *value, const ag_fields *fields, source_kinds seen) {
    const cJSON *const *values = fields->values;
    if (seen.hop) {
        for (unsigned key = AG_TRANSITION_EXIT_TIME; key < ag_transition_keys.count; key++)
            if (values[key]) refuse_timing(loader, values[key]);
    } else if (cJSON_IsTrue(values[AG_TRANSITION_SELF]) && !seen.any) {
        ag_diagnose(loader->reporter, AG_CODE_BAD_TRANSITION, ag_json_key_offset(values[AG_TRANSITION_SELF]),
                    "'self' is only for transitions from any: one from a node may lead to that node without it");
    }
    const bool has_exit_time = ag_is_given(fields, AG_TRANSITION_EXIT_TIME);
    const bool has_reason =
        has_exit_time || ag_is_given(fields, AG_TRANSITION_WHEN) || ag_is_given(fields, AG_TRANSITION_AFTER);
    if (seen.needs_reason && !has_reason)
        ag_diagnose_at(loader, AG_CODE_BAD_TRANSITION, value,
                       "say when this transition is taken: 'when' for a condition, \"exitTime: 1\" for the end of a "
                       "cycle, 'after' for a time, or \"when: true\" for at once");
    if (seen.hop) return;
    if (!has_exit_time) ag_warn_no_effect(loader, if_true(values[AG_TRANSITION_EVERY_LOOP]), "without 'exitTime'");
    if (cJSON_IsTrue(values[AG_TRANSITION_SYNC]))
        ag_warn_no_effect(loader, values[AG_TRANSITION_OFFSET], "with 'sync'");
    const cJSON *inertial = if_true(values[AG_TRANSITION_INERTIAL]);
    if (ag_is_given(fields, AG_TRANSITION_DURATION)) {
        if (inertial) ag_warn_no_effect(loader, values[AG_TRANSITION_CURVE], "with 'inertial'");
        return;
    }
    ag_warn_no_effect(loader, inertial, "without a 'duration'");
    ag_warn_no_effect(loader, values[AG_TRANSITION_CURVE], "without a 'duration'");
    ag_warn_no_effect(loader, if_true(values[AG_TRANSITION_RELATIVE]), "without a 'duration'");
    if (!cJSON_IsTrue(values[AG_TRANSITION_INTERRUPTIBLE]))
        ag_warn_no_effect(loader, values[AG_TRANSITION_INTERRUPTIBLE],
                          "without a 'duration': it guards the fade, and not the node");
}

static void load_listed(ag_loader *loader, const ag_scope *scope, const cJSON *value) {
    const uint32_t place = ag_json_offset(value);
    ag_fields fields;
    if (!ag_within_limit(loader, place, ++loader->listed_transitions, AG_MAX_TRANSITIONS, "transitions") ||
        !ag_read_fields(loader->reporter, value, &ag_transition_keys, &fields))
        return;
    const ag_span tags = list_source_tags(loader, fields.values[AG_TRANSITION_FROM]);
    ag_transition_def transition = start_transition(loader, scope, place);
    transition.tags = tags;
    source_kinds seen = {0};
    if (read_sources(loader, scope, fields.values[AG_TRANSITION_FROM], &seen))
        check_timing(loader, value, &fields, seen);
    transition.to = read_destination(loader, scope, fields.values[AG_TRANSITION_TO]);
    transition.metadata = ag_read_metadata(loader, &fields, place);
    read_timing(&fields, &transition);
    read_after(loader, fields.values[AG_TRANSITION_AFTER], &transition);
    ag_check_transition_units(loader, &fields);
    if (fields.values[AG_TRANSITION_WHEN]) ag_load_condition(loader, fields.values[AG_TRANSITION_WHEN], &transition);
    add_transition(loader, &transition);
    const bool only_starts = !seen.needs_reason && !seen.hop && !fields.values[AG_TRANSITION_WHEN];
    ag_loaded_layers(loader)[loader->layers.count - 1].lists_transitions |= !only_starts;
}

static void load_next(ag_loader *loader, const ag_scope *scope, ag_next next) {
    ag_transition_def transition = start_transition(loader, scope, ag_json_key_offset(next.value));
    source_kinds seen = {0};
    add_source(loader, next.node, next.value, &seen);
    if (seen.hop) refuse_timing(loader, next.value);
    transition.to = read_destination(loader, scope, next.value);
    transition.exit_time = 1;
    transition.implied = true;
    add_transition(loader, &transition);
}

static void add_default_start(ag_loader *loader, const ag_scope *scope) {
    ag_node_def *entry = &ag_loaded_nodes(loader)[scope->entry];
    if (entry->outgoing.count || scope->first_listed == AG_NONE) return;
    ag_transition_def transition =
        start_transition(loader, scope, ag_loaded_nodes(loader)[scope->first_listed].metadata.place);
    ag_add_index(loader, scope->entry);
    transition.to = (uint16_t)scope->first_listed;
    transition.implied = true;
    add_transition(loader, &transition);
    entry->outgoing.count++;
}

void ag_load_transitions(ag_loader *loader) {
    const ag_scope *scopes = loader->scopes.items;
    for (const ag_scope *scope = scopes; scope < scopes + loader->scopes.count; scope++) {
        AG_EACH (loader, value, scope->transitions) load_listed(loader, scope, value);
        for (uint32_t i = 0; i < scope->nexts.count && !ag_stopped(loader); i++)
            load_next(loader, scope, AG_ITEMS(scope->nexts, ag_next)[i]);
    }
    for (uint32_t i = 0; i < loader->scopes.count; i++) add_default_start(loader, &scopes[i]);
}
