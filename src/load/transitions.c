/* A layer's transitions: those listed, those of `next`, and those from an entry that nothing leaves.
 * They are numbered inner lists first, which is the order in which any node tries them. */
#include "base/maths.h"
#include "load/loader.h"

#include <string.h>

/* What the nodes in `from` are. */
typedef struct sources {
    bool any, hop, needs_reason;
} sources;

static ag_transition_def start_transition(const ag_loader *loader, const ag_scope *scope, uint32_t place) {
    return (ag_transition_def){.terms.first = AG_HOLDS,
                               .list = (uint16_t)scope->entry,
                               .exit_time = -1,
                               .until = (double)INFINITY,
                               .sources.first = loader->indices.count,
                               .metadata.place = place};
}

static void add_transition(ag_loader *loader, ag_transition_def *transition) {
    transition->sources.count = loader->indices.count - transition->sources.first;
    ag_transition_def *added = ag_add_transitions(loader, 1);
    if (added) *added = *transition;
    const double last = isinf(transition->until) ? transition->exit_time : transition->until;
    loader->header.last_exit_time = ag_max(loader->header.last_exit_time, ag_max(last, transition->exit_time));
}

static void add_source(ag_loader *loader, uint32_t id, const cJSON *at, sources *seen) {
    const ag_node_def *node = &ag_loaded_nodes(loader)[id];
    if (node->kind == AG_NODE_EXIT)
        ag_complain(loader, AG_CODE_BAD_TRANSITION, at, "no transition may leave exit%s",
                    node->parent == AG_NO_ID ? "" : ": list it from the sub-graph itself");
    seen->any |= node->kind == AG_NODE_ANY;
    seen->hop |= node->kind == AG_NODE_SUB_GRAPH || (node->kind == AG_NODE_ENTRY && node->parent != AG_NO_ID);
    seen->needs_reason |= node->kind == AG_NODE_PLAIN || node->kind == AG_NODE_ANY;
    ag_add_index(loader, id);
}

/* Returns whether all of them are known. */
static bool read_sources(ag_loader *loader, const ag_scope *scope, const cJSON *from, sources *seen) {
    if (!from) return false;
    if (!ag_first_of(from)) ag_complain(loader, AG_CODE_BAD_TRANSITION, from, "'from' needs at least one node");
    bool known = ag_first_of(from) != NULL;
    for (const cJSON *name = ag_first_of(from); name && !ag_stopped(loader); name = ag_next_of(from, name)) {
        const uint32_t id = ag_use_node(loader, scope->entry, name);
        if (id != AG_NONE) add_source(loader, id, name, seen);
        known &= id != AG_NONE;
    }
    return known;
}

static uint16_t read_destination(ag_loader *loader, const ag_scope *scope, const cJSON *to) {
    const uint32_t id = to ? ag_use_node(loader, scope->entry, to) : AG_NONE;
    if (id == AG_NONE) return AG_NO_ID;
    const ag_node_def *node = &ag_loaded_nodes(loader)[id];
    if (node->kind == AG_NODE_ANY)
        ag_complain(loader, AG_CODE_BAD_TRANSITION, to, "no transition may lead to any: it only stands in 'from'");
    if (node->kind == AG_NODE_ENTRY)
        ag_complain(loader, AG_CODE_BAD_TRANSITION, to, "no transition may lead to entry: lead to %s instead",
                    node->parent == AG_NO_ID ? "a node after it" : "the sub-graph");
    return (uint16_t)id;
}

static void read_timing(const ag_fields *fields, ag_transition_def *it) {
    const cJSON *const *values = fields->values;
    it->exit_time = ag_number_or(values[AG_TRANSITION_EXIT_TIME], it->exit_time);
    it->every_loop = it->exit_time >= 0 && ag_bool_or(values[AG_TRANSITION_EVERY_LOOP], false);
    it->until = ag_number_or(values[AG_TRANSITION_UNTIL], it->until);
    if (values[AG_TRANSITION_UNTIL]) it->until_place = ag_json_offset(values[AG_TRANSITION_UNTIL]);
    it->duration = ag_number_or(values[AG_TRANSITION_DURATION], 0);
    it->relative = ag_bool_or(values[AG_TRANSITION_RELATIVE], false);
    it->smooth = values[AG_TRANSITION_CURVE] && !strcmp(values[AG_TRANSITION_CURVE]->valuestring, "smooth");
    it->inertial = ag_bool_or(values[AG_TRANSITION_INERTIAL], false);
    it->offset = ag_number_or(values[AG_TRANSITION_OFFSET], 0);
    it->has_offset = values[AG_TRANSITION_OFFSET] != NULL;
    it->sync = ag_bool_or(values[AG_TRANSITION_SYNC], false);
    it->cancels = ag_bool_or(values[AG_TRANSITION_CANCELS], values[AG_TRANSITION_WHEN] != NULL);
    it->self = ag_bool_or(values[AG_TRANSITION_SELF], false);
    const cJSON *interruptible = values[AG_TRANSITION_INTERRUPTIBLE];
    it->interruptible = cJSON_IsString(interruptible)  ? AG_INTERRUPTED_FROM_ANY
                        : cJSON_IsFalse(interruptible) ? AG_INTERRUPTED_BY_NONE
                                                       : AG_INTERRUPTED_BY_ALL;
}

static void refuse_timing(ag_loader *loader, const cJSON *member) {
    ag_diagnose(loader->reporter, AG_CODE_BAD_TRANSITION, ag_json_key_offset(member),
                "a transition from a sub-graph or its entry takes only 'when', not '%s': the timing comes from the "
                "transition that leads there",
                member->string);
}

static void check_timing(ag_loader *loader, const cJSON *value, const ag_fields *fields, sources seen) {
    const cJSON *const *values = fields->values;
    if (seen.hop) {
        for (unsigned key = AG_TRANSITION_EXIT_TIME; key < ag_transition_keys.count; key++)
            if (values[key]) refuse_timing(loader, values[key]);
    } else if (cJSON_IsTrue(values[AG_TRANSITION_SELF]) && !seen.any) {
        ag_diagnose(loader->reporter, AG_CODE_BAD_TRANSITION, ag_json_key_offset(values[AG_TRANSITION_SELF]),
                    "'self' is only for transitions from any: one from a node may lead to that node without it");
    }
    const bool has_exit_time = ag_is_given(fields, AG_TRANSITION_EXIT_TIME);
    if (seen.needs_reason && !has_exit_time && !ag_is_given(fields, AG_TRANSITION_WHEN))
        ag_complain(loader, AG_CODE_BAD_TRANSITION, value,
                    "say when this transition is taken: 'when' for a condition, \"exitTime: 1\" for the end of a "
                    "cycle, or \"when: true\" for at once");
    if (seen.hop) return;
    if (!has_exit_time && cJSON_IsTrue(values[AG_TRANSITION_EVERY_LOOP]))
        ag_warn_no_effect(loader, values[AG_TRANSITION_EVERY_LOOP], "without 'exitTime'");
    if (cJSON_IsTrue(values[AG_TRANSITION_SYNC]))
        ag_warn_no_effect(loader, values[AG_TRANSITION_OFFSET], "with 'sync'");
    const cJSON *inertial = cJSON_IsTrue(values[AG_TRANSITION_INERTIAL]) ? values[AG_TRANSITION_INERTIAL] : NULL;
    if (ag_is_given(fields, AG_TRANSITION_DURATION)) {
        if (inertial) ag_warn_no_effect(loader, values[AG_TRANSITION_CURVE], "with 'inertial'");
        return;
    }
    ag_warn_no_effect(loader, inertial, "without a 'duration'");
    ag_warn_no_effect(loader, values[AG_TRANSITION_CURVE], "without a 'duration'");
    if (cJSON_IsTrue(values[AG_TRANSITION_RELATIVE]))
        ag_warn_no_effect(loader, values[AG_TRANSITION_RELATIVE], "without a 'duration'");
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
    ag_transition_def it = start_transition(loader, scope, place);
    sources seen = {0};
    if (read_sources(loader, scope, fields.values[AG_TRANSITION_FROM], &seen))
        check_timing(loader, value, &fields, seen);
    it.to = read_destination(loader, scope, fields.values[AG_TRANSITION_TO]);
    it.metadata = ag_read_metadata(loader, &fields, place);
    read_timing(&fields, &it);
    if (fields.values[AG_TRANSITION_WHEN]) ag_load_condition(loader, fields.values[AG_TRANSITION_WHEN], &it);
    add_transition(loader, &it);
    const bool only_starts = !seen.needs_reason && !seen.hop && !fields.values[AG_TRANSITION_WHEN];
    ag_loaded_layers(loader)[loader->layers.count - 1].lists_transitions |= !only_starts;
}

static void load_next(ag_loader *loader, const ag_scope *scope, ag_next next) {
    ag_transition_def it = start_transition(loader, scope, ag_json_key_offset(next.value));
    sources seen = {0};
    add_source(loader, next.node, next.value, &seen);
    if (seen.hop) refuse_timing(loader, next.value);
    it.to = read_destination(loader, scope, next.value);
    it.exit_time = 1;
    it.implied = true;
    add_transition(loader, &it);
}

static void count_exits(const ag_loader *loader, const ag_transition_def *transition) {
    for (uint32_t i = 0; i < transition->sources.count; i++)
        ag_loaded_nodes(loader)[ag_loaded_indices(loader)[transition->sources.first + i]].outgoing.count++;
}

static void leave_entry(ag_loader *loader, const ag_scope *scope) {
    ag_node_def *entry = &ag_loaded_nodes(loader)[scope->entry];
    if (entry->outgoing.count || scope->first_listed == AG_NONE) return;
    ag_transition_def it = start_transition(loader, scope, ag_loaded_nodes(loader)[scope->first_listed].metadata.place);
    ag_add_index(loader, scope->entry);
    it.to = (uint16_t)scope->first_listed;
    it.implied = true;
    add_transition(loader, &it);
    entry->outgoing.count++;
}

void ag_load_transitions(ag_loader *loader) {
    const uint32_t first = loader->transitions.count;
    const ag_scope *scopes = loader->scopes.items;
    for (const ag_scope *scope = scopes; scope < scopes + loader->scopes.count; scope++) {
        AG_EACH (loader, value, scope->transitions) load_listed(loader, scope, value);
        for (uint32_t i = 0; i < scope->nexts.count && !ag_stopped(loader); i++)
            load_next(loader, scope, AG_ITEMS(loader->nexts, ag_next)[scope->nexts.first + i]);
    }
    for (uint32_t i = first; i < loader->transitions.count; i++) count_exits(loader, &ag_loaded_transitions(loader)[i]);
    for (uint32_t i = 0; i < loader->scopes.count; i++) leave_entry(loader, &scopes[i]);
}
