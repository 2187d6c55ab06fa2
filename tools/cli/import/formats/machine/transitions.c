/* Writes a layer's transitions. Each goes into the innermost sub-graph's list that keeps its place in the order. */
#include "write.h"

/* The innermost sub-graph that is or holds both. */
static machine_node *outer_of(machine_node *a, machine_node *b) {
    while (a != b) {
        if (a->depth < b->depth)
            b = b->parent;
        else
            a = a->parent;
    }
    return a;
}

/* A node tries inner lists first, so once one of its transitions is listed further out, the later ones must be too. */
static machine_node *find_scope(const machine_transition *transition, machine_node *innermost) {
    machine_node *from = transition->from, *scope = outer_of(innermost, transition->to->parent);
    return from->scope = from->scope ? outer_of(from->scope, scope) : scope;
}

static cJSON *write_path(import_job *job, const machine_node *scope, const machine_node *node) {
    const char *path = node->name;
    for (node = node->parent; node != scope; node = node->parent) path = job_printf(job, "%s/%s", node->name, path);
    return new_text(job, path);
}

/* Whether a state that the transition may leave has clip events. */
static bool source_has_events(const machine_transition *transition) {
    const machine_node *from = transition->from, *top = from->parent;
    if (from->kind != AG_NODE_ANY) return from->clips.with_events > 0;
    uint32_t count = 0;
    const machine_node *node = top;
    while ((node = next_node(top, node)) && !node->clips.with_events) count++;
    job_spend(transition->origin.at, count / LINKS_IN_A_STEP);
    return node != NULL;
}

/* What the engine's rules mean for all of a layer's transitions. */
typedef struct layer_rules {
    bool yields_to_any;     /* the transitions of nodes inside sub-graphs must be listed after those from any */
    bool any_may_resume;    /* one from any may lead to a loop that is fading out, which the engine would restart */
    bool others_may_resume; /* the same, for the other transitions */
} layer_rules;

static layer_rules find_rules(const state_machine *machine, const machine_layer *layer) {
    layer_rules rules = {0};
    FOR_EACH (machine_transition, transition, layer->transitions) {
        rules.yields_to_any |= layer->any_goes_first && transition->from->kind == AG_NODE_ANY;
        if (machine->resumes_loops || transition->duration == 0) continue;
        rules.any_may_resume |= transition->interruption != AG_INTERRUPTED_BY_NONE;
        rules.others_may_resume |= transition->interruption == AG_INTERRUPTED_BY_ALL;
    }
    return rules;
}

/* All transitions from any that cover a node share one list, since only within a list does one that leads to the
 * current node hold back the rest. */
static machine_node *innermost_scope(const machine_layer *layer, const machine_node *from, layer_rules rules) {
    if (rules.yields_to_any && from->kind == AG_NODE_PLAIN) return layer->root;
    machine_node *scope = from->parent;
    while (from->kind == AG_NODE_ANY && is_under_any(scope)) scope = scope->parent;
    return scope;
}

/* An offset, even one of 0, keeps a loop from being resumed. */
static bool needs_offset(const machine_transition *transition, layer_rules rules) {
    const bool may_loop =
        transition->to->kind == AG_NODE_PLAIN ? transition->to->clips.loops : !is_layer_exit(transition->to);
    const bool may_resume = transition->from->kind == AG_NODE_ANY ? rules.any_may_resume : rules.others_may_resume;
    return transition->offset > 0 || (transition->duration > 0 && may_loop && may_resume);
}

static void write_timing(import_job *job, cJSON *keys, const machine_transition *transition, layer_rules rules) {
    if (transition->exit_time >= 0) put_float(keys, "exitTime", transition->exit_time);
    if (transition->every_loop) put_bool(keys, "everyLoop", true);
    if (transition->until >= 0) put_float(keys, "until", transition->until);
    if (transition->duration > 0) put_float(keys, "duration", transition->duration);
    if (transition->duration > 0 && transition->relative) put_bool(keys, "relativeDuration", true);
    if (needs_offset(transition, rules)) put_float(keys, "offset", transition->offset);
    if (transition->sync) put_bool(keys, "sync", true);
    if (transition->duration > 0 && transition->interruption != AG_INTERRUPTED_BY_ALL)
        put(keys, "interruptible",
            transition->interruption == AG_INTERRUPTED_FROM_ANY ? new_text(job, "any") : new_bool(job, false));
}

static void write_transition(const state_machine *machine, const machine_transition *transition, machine_node *scope,
                             layer_rules rules) {
    import_job *job = machine->job;
    if (!scope->transitions) scope->transitions = new_list(job);
    cJSON *keys = put(scope->transitions, NULL, with_origin(new_object(job), &transition->origin));
    put(keys, "from", write_path(job, scope, transition->from));
    put(keys, "to", write_path(job, scope, transition->to));
    const char *when = condition_text(transition);
    if (!when && transition->exit_time < 0 && has_timing(transition->from)) when = "true";
    if (when) put_text(keys, "when", when);
    write_timing(job, keys, transition, rules);
    /* In both engines a state reports its events for as long as it has weight. With `sync`, the destination
     * is the same state, and reports them. */
    if (when && transition->duration > 0 && !transition->sync && source_has_events(transition))
        put_bool(keys, "cancels", false);
    if (transition->self && transition->from->kind == AG_NODE_ANY) put_bool(keys, "self", true);
    put_if_filled(keys, "meta", new_copy(job, transition->meta));
}

/* If no transition leaves an entry, the engines stay there, but a graph would start in its first node. */
static void close_entry(const state_machine *machine, machine_node *sub_graph) {
    if (!sub_graph->children.count || sub_graph->entry->scope) return;
    machine_transition *closed = new_transition(sub_graph->origin.at, sub_graph->entry, sub_graph->children.first);
    closed->never = true;
    write_transition(machine, closed, sub_graph, (layer_rules){0});
}

void write_transitions(const state_machine *machine, const machine_layer *layer) {
    const layer_rules rules = find_rules(machine, layer);
    FOR_EACH (machine_transition, transition, layer->transitions) {
        if (machine->job->exhausted) return;
        machine_node *innermost = innermost_scope(layer, transition->from, rules);
        FOR_EACH (machine_transition, special, transition->special_cases)
            if (!special->never) write_transition(machine, special, find_scope(special, innermost), rules);
        if (!transition->is_left_out) write_transition(machine, transition, find_scope(transition, innermost), rules);
    }
    for (machine_node *node = layer->root; node; node = next_node(layer->root, node))
        if (node->kind == AG_NODE_SUB_GRAPH) close_entry(machine, node);
}
