#include "rules/subject.h"

#include "check/choice_lists.h"

/* ---- Nodes ---- */

static bool stands_for(const ag_node_def *nodes, uint32_t named, uint32_t node) {
    if (nodes[named].kind != AG_NODE_ANY && nodes[named].kind != AG_NODE_SUB_GRAPH) return named == node;
    const uint32_t holder = nodes[named].kind == AG_NODE_ANY ? nodes[named].parent : named;
    return nodes[node].kind == AG_NODE_PLAIN && (holder == AG_NO_ID || ag_contains_node(nodes, holder, node));
}

/* An any does not stand for the nodes in `spared`, which may be NULL. */
static bool is_in_set(const ag_graph *graph, ag_node_set set, const bool *spared, uint32_t node) {
    const ag_node_def *nodes = ag_graph_nodes(graph);
    const uint32_t *indices = ag_graph_indices(graph);
    for (uint32_t i = 0; i < set.nodes.count; i++) {
        const uint32_t named = indices[set.nodes.first + i];
        const bool is_spared = spared && spared[node] && nodes[named].kind == AG_NODE_ANY;
        if (!is_spared && stands_for(nodes, named, node)) return true;
    }
    for (uint32_t i = 0; i < set.tags.count && nodes[node].kind == AG_NODE_PLAIN; i++)
        if (ag_node_has_tag(graph, node, indices[set.tags.first + i])) return true;
    return false;
}

static void mark_nodes(ag_subject *subject) {
    const ag_graph *graph = subject->graph;
    const ag_rule_def *rule = subject->rule;
    for (uint32_t id = 0; id < graph->nodes.count; id++) {
        const ag_node_def *node = &ag_graph_nodes(graph)[id];
        const bool is_in_layer = node->layer == rule->layer;
        subject->is_target[id] = is_in_layer && is_in_set(graph, rule->target, NULL, id);
        subject->is_from[id] = is_in_layer && is_in_set(graph, rule->from, subject->is_target, id);
        subject->is_played[id] = node->kind == AG_NODE_PLAIN &&
                                 (rule->plays_all || (is_in_layer && is_in_set(graph, rule->played, NULL, id)));
    }
}

/* A route may end anywhere in its layer. */
static void mark_late_starts(ag_subject *subject) {
    const ag_graph *graph = subject->graph;
    const ag_node_def *nodes = ag_graph_nodes(graph);
    for (uint32_t id = 0; id < graph->transitions.count; id++) {
        const ag_transition_def *transition = &ag_graph_transitions(graph)[id];
        if (!transition->sync && transition->offset == 0) continue;
        const ag_node_def *to = &nodes[transition->to];
        subject->may_start_late[ag_can_be_current(to) ? transition->to : ag_graph_layers(graph)[to->layer].entry] =
            true;
    }
    for (uint32_t id = 0; id < graph->nodes.count; id++)
        subject->may_start_late[id] |= subject->may_start_late[ag_graph_layers(graph)[nodes[id].layer].entry];
}

/* ---- Layers and variables ---- */

/* While the layers are being found, `layer_indices` holds these. */
enum { LEFT_OUT, RIVAL, READ };

/* Returns whether that layer was new to it. */
static bool take_layer(ag_subject *subject, uint32_t layer, uint32_t role) {
    if (subject->layer_indices[layer] >= role) return false;
    subject->layer_indices[layer] = role;
    return true;
}

/* Takes in what a condition reads, for a layer with this role. Returns whether anything was new. */
static bool take_condition(ag_subject *subject, ag_span terms, uint32_t role) {
    bool has_grown = false;
    for (uint32_t i = 0; i < terms.count; i++) {
        const ag_term *term = &ag_graph_terms(subject->graph)[terms.first + i];
        const ag_call *call = ag_state_call_of(subject->graph, term);
        subject->has_lengths |= term->left.kind == AG_OPERAND_LENGTH || term->right.kind == AG_OPERAND_LENGTH;
        if (call && ag_is_layer_call(call)) has_grown |= take_layer(subject, call->arguments[0], role);
        uint32_t variables[4];
        for (uint32_t k = ag_variables_of_term(subject->graph, term, variables); k-- > 0;) {
            has_grown |= !subject->variables[variables[k]].is_tested;
            subject->variables[variables[k]].is_tested = true;
        }
    }
    return has_grown;
}

/* Notes the triggers that a transition outside the subject may take away from it. Returns whether there are any. */
static bool note_rivalry(ag_subject *subject, const ag_transition_def *transition) {
    bool competes = false;
    for (uint32_t i = 0; i < transition->terms.count; i++) {
        const ag_term *term = &ag_graph_terms(subject->graph)[transition->terms.first + i];
        if (term->kind != AG_TERM_TRIGGER) continue;
        ag_subject_variable *variable = &subject->variables[term->left.variable];
        if (!variable->is_tested || ag_variable_at(subject->graph, term->left.variable)->lifetime == 0) continue;
        variable->is_tested_outside = competes = true;
    }
    return competes;
}

/* Goes through all transitions once. Returns whether the subject has grown. */
static bool take_more(ag_subject *subject, bool has_rivals) {
    const ag_graph *graph = subject->graph;
    bool has_grown = false;
    subject->lacks_rivals = false;
    for (uint32_t id = 0; id < graph->variables.count; id++) subject->variables[id].is_tested_outside = false;
    for (uint32_t id = graph->transitions.count; id-- > 0;) {
        const ag_transition_def *transition = &ag_graph_transitions(graph)[id];
        const uint32_t layer = ag_graph_nodes(graph)[transition->list].layer, role = subject->layer_indices[layer];
        if (role != LEFT_OUT) {
            has_grown |= take_condition(subject, transition->terms, role);
        } else if (note_rivalry(subject, transition)) {
            subject->lacks_rivals = true;
            has_grown |= has_rivals && take_layer(subject, layer, RIVAL);
        }
    }
    return has_grown;
}

static void mark_steering(ag_subject *subject, uint32_t variable) {
    if (variable != AG_NO_ID) subject->variables[variable].steers_motion = true;
}

static void describe_variables(ag_subject *subject) {
    const ag_graph *graph = subject->graph;
    for (uint32_t id = 0; id < graph->nodes.count; id++) {
        mark_steering(subject, ag_graph_nodes(graph)[id].multiplier);
        mark_steering(subject, ag_graph_nodes(graph)[id].driver);
    }
    for (uint32_t id = 1; id < graph->motion_details.count; id++) {
        const ag_motion_detail *detail = &ag_graph_motion_details(graph)[id];
        mark_steering(subject, detail->arguments[0]);
        mark_steering(subject, detail->arguments[1]);
        mark_steering(subject, detail->weight_variable);
    }
    for (uint32_t i = 0; i < subject->rule->terms.count; i++) {
        uint32_t variables[4];
        const ag_term *term = &ag_graph_terms(graph)[subject->rule->terms.first + i];
        for (uint32_t k = ag_variables_of_term(graph, term, variables); k-- > 0;)
            subject->variables[variables[k]].is_in_rule = true;
    }
    for (uint32_t id = 0; id < graph->variables.count; id++) {
        if (!subject->variables[id].is_tested || ag_variable_at(graph, id)->type != AG_TYPE_TRIGGER) continue;
        subject->variables[id].trigger = subject->trigger_count;
        subject->triggers[subject->trigger_count++] = id;
    }
}

static void mark_windows(const ag_subject *subject, ag_subject_layer *layer) {
    const ag_graph *graph = subject->graph;
    const ag_span calls = ag_graph_layers(graph)[layer->id].calls;
    for (uint32_t i = 0; i < calls.count; i++) {
        const ag_call *call = &ag_graph_calls(graph)[calls.first + i].call;
        if (call->function == AG_FUNCTION_WINDOW) layer->reads_window[call->arguments[0]] = true;
    }
    for (uint32_t i = 0; layer->id == subject->rule->layer && i < subject->rule->terms.count; i++) {
        const ag_call *call = ag_state_call_of(graph, &ag_graph_terms(graph)[subject->rule->terms.first + i]);
        if (call && call->function == AG_FUNCTION_WINDOW) layer->reads_window[call->arguments[0]] = true;
    }
}

/* Writes them unless `requests` is NULL, and returns their number. */
static uint32_t list_requests(const ag_subject *subject, uint32_t layer, uint32_t *requests) {
    const ag_graph *graph = subject->graph;
    uint32_t count = 0;
    for (uint32_t id = 0; id < graph->choices.count; id++) {
        const ag_choice_def *choice = &ag_graph_choices(graph)[id];
        const ag_node_def *node = &ag_graph_nodes(graph)[choice->node];
        if (node->layer != layer || !subject->is_played[choice->node] || choice->requested_as != id) continue;
        if (!node->is_playable && ag_is_own_choice(choice)) continue;
        if (requests) requests[count] = id;
        count++;
    }
    return count;
}

static void add_layer(ag_subject *subject, uint32_t id, bool is_read, ag_memory *memory, ag_arena *arena) {
    ag_subject_layer *layer = &subject->layers[subject->layer_count++];
    *layer = (ag_subject_layer){.id = id, .is_read = is_read, .request_count = list_requests(subject, id, NULL)};
    layer->reads_window = AG_TAKE(memory, arena, bool, subject->graph->event_names.count);
    layer->requests = AG_TAKE(memory, arena, uint32_t, layer->request_count);
    if (memory->failed) return;
    mark_windows(subject, layer);
    list_requests(subject, id, layer->requests);
}

ag_subject ag_find_subject(const ag_graph *graph, const ag_rule_def *rule, bool has_rivals, ag_memory *memory,
                           ag_arena *arena) {
    ag_subject subject = {.graph = graph, .rule = rule};
    subject.layers = AG_TAKE(memory, arena, ag_subject_layer, graph->layers.count);
    subject.layer_indices = AG_TAKE(memory, arena, uint32_t, graph->layers.count);
    subject.variables = AG_TAKE(memory, arena, ag_subject_variable, graph->variables.count);
    subject.triggers = AG_TAKE(memory, arena, uint32_t, graph->triggers.count);
    subject.is_target = AG_TAKE(memory, arena, bool, graph->nodes.count);
    subject.is_from = AG_TAKE(memory, arena, bool, graph->nodes.count);
    subject.is_played = AG_TAKE(memory, arena, bool, graph->nodes.count);
    subject.may_start_late = AG_TAKE(memory, arena, bool, graph->nodes.count);
    if (memory->failed) return subject;
    mark_nodes(&subject);
    mark_late_starts(&subject);
    take_layer(&subject, rule->layer, READ);
    take_condition(&subject, rule->terms, READ);
    while (take_more(&subject, has_rivals)) continue;
    describe_variables(&subject);
    for (uint32_t id = 0; id < graph->layers.count; id++) {
        const uint32_t role = subject.layer_indices[id];
        subject.layer_indices[id] = role == LEFT_OUT ? AG_NONE : subject.layer_count;
        if (role != LEFT_OUT) add_layer(&subject, id, role == READ, memory, arena);
    }
    return subject;
}
