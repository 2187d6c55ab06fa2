/* Writes each transition into the innermost list that keeps its place in the order. */
#include "machine.h"

static machine_node *outer_of(machine_node *a, machine_node *b) {
    while (a != b) {
        if (a->depth < b->depth)
            b = b->parent;
        else
            a = a->parent;
    }
    return a;
}

/* A node tries inner lists first, so once one of its transitions stands further out, the later ones must too. */
static machine_node *find_scope(const machine_layer *layer, const machine_transition *transition, bool yields_to_any) {
    machine_node *from = transition->from, *scope = outer_of(from->parent, transition->to->parent);
    if (yields_to_any && from->kind == AG_NODE_PLAIN) scope = layer->root;
    return from->scope = from->scope ? outer_of(from->scope, scope) : scope;
}

static cJSON *write_path(import_job *job, const machine_node *scope, const machine_node *node) {
    const char *path = node->name;
    for (node = node->parent; node != scope; node = node->parent) path = job_printf(job, "%s/%s", node->name, path);
    return new_text(job, path);
}

static bool leaves_events_behind(const machine *it, const machine_transition *transition) {
    const machine_node *from = transition->from, *top = from->parent;
    if (from->kind != AG_NODE_ANY) return from->clips.with_events > 0;
    uint32_t count = 0;
    const machine_node *node = top;
    while ((node = next_node(top, node)) && !node->clips.with_events) count++;
    job_spend(it->job, transition->origin.at, count / 64);
    return node != NULL;
}

static void write_timing(import_job *job, cJSON *keys, const machine_transition *it) {
    if (it->exit_time >= 0) put_float(job, keys, "exitTime", it->exit_time);
    if (it->every_loop) put(job, keys, "everyLoop", new_bool(job, true));
    if (it->until >= 0) put_float(job, keys, "until", it->until);
    if (it->duration > 0) put_float(job, keys, "duration", it->duration);
    if (it->duration > 0 && it->relative) put(job, keys, "relativeDuration", new_bool(job, true));
    if (it->offset > 0) put_float(job, keys, "offset", it->offset);
    if (it->duration > 0 && it->gate != AG_INTERRUPTED_BY_ALL)
        put(job, keys, "interruptible",
            it->gate == AG_INTERRUPTED_FROM_ANY ? new_text(job, "any") : new_bool(job, false));
}

static void write_transition(const machine *it, const machine_transition *transition, machine_node *scope) {
    import_job *job = it->job;
    const ag_node_kind kind = transition->from->kind;
    if (!scope->transitions) scope->transitions = new_list(job);
    cJSON *keys = put(job, scope->transitions, NULL, with_origin(new_object(job), &transition->origin));
    put(job, keys, "from", write_path(job, scope, transition->from));
    put(job, keys, "to", write_path(job, scope, transition->to));
    const char *when = condition_text(it, transition);
    if (!when && transition->exit_time < 0 && (kind == AG_NODE_PLAIN || kind == AG_NODE_ANY)) when = "true";
    if (when) put(job, keys, "when", new_text(job, when));
    write_timing(job, keys, transition);
    /* In both engines a state reports its events for as long as it has weight. */
    if (when && transition->duration > 0 && leaves_events_behind(it, transition))
        put(job, keys, "cancels", new_bool(job, false));
    if (transition->self && kind == AG_NODE_ANY) put(job, keys, "self", new_bool(job, true));
    if (transition->meta) put(job, keys, "meta", new_copy(job, transition->meta));
}

void write_transitions(const machine *it, const machine_layer *layer) {
    bool yields_to_any = false;
    FOR_EACH (machine_transition, transition, layer->transitions)
        yields_to_any |= layer->any_goes_first && transition->from->kind == AG_NODE_ANY;
    FOR_EACH (machine_transition, transition, layer->transitions)
        if (!it->job->exhausted) write_transition(it, transition, find_scope(layer, transition, yields_to_any));
}
