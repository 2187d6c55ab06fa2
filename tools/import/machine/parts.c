/* Layers, nodes and transitions, and what is said about them. */
#include "base/maths.h"
#include "machine.h"

/* Each is reported by itself, so that all can be accounted for. */
#define WARN(it, report, of, format)                                                                                   \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    const char *message = job_vprintf((it)->job, format, arguments);                                                   \
    va_end(arguments);                                                                                                 \
    report((it)->job, (of).at, job_printf((it)->job, "%u %s", (unsigned)(of).at.offset, message), "%s: %s", (of).what, \
           message)

void lose(const machine *it, origin of, const char *format, ...) { WARN(it, leave_out, of, format); }
void change(const machine *it, origin of, const char *format, ...) { WARN(it, adjust, of, format); }

cJSON *keep_in(const machine *it, cJSON **meta, const char *key, cJSON *value) {
    if (!*meta) *meta = new_object(it->job);
    return put(it->job, *meta, key, value);
}

void **keyed(machine *it, uint32_t space, const char *key) {
    const uint32_t index = ag_names_intern(&it->job->memory, &it->keys, space, key, it->keyed.count);
    if (index == it->keyed.count) JOB_PUSH(it->job, &it->keyed, void *) = NULL;
    return &AG_ITEMS(it->keyed, void *)[index];
}

static machine_node *new_node(const machine *it, machine_node *parent, ag_node_kind kind, place at,
                              const char *wanted) {
    machine_node *node = JOB_NEW(it->job, machine_node, 1);
    const char *path = job_printf(it->job, "%s%s%.255s", parent->wanted_path, parent->depth ? "/" : "", wanted);
    const char *noun = kind == AG_NODE_SUB_GRAPH ? "state machine" : "state";
    *node = (machine_node){.parent = parent,
                           .origin = {at, job_printf(it->job, "%s, %s '%s'", parent->layer, noun, path)},
                           .kind = kind,
                           .wanted = wanted,
                           .layer = parent->layer,
                           .wanted_path = path,
                           .depth = parent->depth + 1,
                           .speed = 1};
    return node;
}

static void add_built_in_nodes(const machine *it, machine_node *parent) {
    parent->entry = new_node(it, parent, AG_NODE_ENTRY, parent->origin.at, "Entry");
    parent->exit = new_node(it, parent, AG_NODE_EXIT, parent->origin.at, "Exit");
    parent->any = new_node(it, parent, AG_NODE_ANY, parent->origin.at, "Any State");
    parent->entry->name = "entry";
    parent->exit->name = "exit";
    parent->any->name = "any";
}

machine_layer *add_layer(machine *it, place at, const char *wanted) {
    machine_layer *layer = JOB_NEW(it->job, machine_layer, 1);
    const char *what = *wanted ? job_printf(it->job, "layer '%.255s'", wanted)
                               : job_printf(it->job, "layer %u", (unsigned)it->layers.count);
    const origin of = {at, what};
    *layer = (machine_layer){.origin = of, .wanted = wanted, .root = JOB_NEW(it->job, machine_node, 1), .weight = 1};
    *layer->root = (machine_node){.origin = of, .kind = AG_NODE_SUB_GRAPH, .layer = what, .wanted_path = ""};
    add_built_in_nodes(it, layer->root);
    LIST_ADD(it->layers, layer);
    return layer;
}

machine_node *add_node(const machine *it, machine_node *parent, ag_node_kind kind, place at, const char *wanted) {
    machine_node *node = new_node(it, parent, kind, at, wanted);
    if (kind == AG_NODE_SUB_GRAPH && node->depth > AG_MAX_SUB_GRAPH_DEPTH) {
        refuse(it->job, AG_CODE_LIMIT, at, "%s: the limit is %d state machines inside each other", node->origin.what,
               AG_MAX_SUB_GRAPH_DEPTH);
        return NULL;
    }
    if (kind == AG_NODE_SUB_GRAPH) add_built_in_nodes(it, node);
    LIST_ADD(parent->children, node);
    return node;
}

machine_node *next_node(const machine_node *top, const machine_node *node) {
    if (node->children.first) return node->children.first;
    while (node != top && !node->next) node = node->parent;
    return node == top ? NULL : node->next;
}

bool is_under_any(const machine_node *node) {
    while ((node = node->parent) && !node->any->ways_out) continue;
    return node != NULL;
}

machine_transition *new_transition(const machine *it, place at, machine_node *from, machine_node *to) {
    machine_transition *transition = JOB_NEW(it->job, machine_transition, 1);
    const char *what = job_printf(it->job, "%s, transition '%s' -> '%s'", from->layer, from->wanted_path,
                                  !to         ? "?"
                                  : to->depth ? to->wanted_path
                                              : "Entry");
    *transition = (machine_transition){.origin = {at, what}, .from = from, .to = to, .exit_time = -1, .until = -1};
    return transition;
}

/* Editors leave such crumbs where a handle was dragged back to 0. */
#define NEGLIGIBLE 1e-6

static void raise_to_zero(const machine *it, origin of, const char *what, double *number) {
    if (*number < -NEGLIGIBLE) change(it, of, "its %s is below 0, and is taken as 0", what);
    if (*number < NEGLIGIBLE) *number = 0;
}

void fit_offset(const machine *it, machine_transition *transition, bool loops) {
    raise_to_zero(it, transition->origin, "offset", &transition->offset);
    if (transition->offset > 1 - NEGLIGIBLE) {
        const double within = loops ? ag_fraction(transition->offset + NEGLIGIBLE) : 1;
        transition->offset = ag_min(floor(within * 1e5) / 1e5, 0.9999);
        change(it, transition->origin, "it starts past the end of its destination, and now starts at %s of it",
               ag_format_float((float)transition->offset).text);
    }
}

void add_transition(const machine *it, machine_layer *layer, machine_transition *transition) {
    raise_to_zero(it, transition->origin, "duration", &transition->duration);
    fit_offset(it, transition, transition->to->clips.loops);
    machine_node *from = transition->from;
    *(from->last_way ? &from->last_way->next_way : &from->first_way) = transition;
    from->last_way = transition;
    from->ways_out += !transition->is_alternative;
    transition->rank = from->ways_out - 1;
    from->is_timed |=
        transition->every_loop || transition->exit_time > 0 || (transition->relative && transition->duration > 0);
    from->has_sure_way |= !transition->tests.count && !transition->never;
    transition->to->is_reached = true;
    LIST_ADD(layer->transitions, transition);
}

void leave_transition_out(const machine *it, machine_transition *transition, const char *why) {
    if (!transition->is_left_out) lose(it, transition->origin, "it is left out, since %s", why);
    transition->is_left_out = true;
}

void lose_interruption(const machine *it, const machine_transition *transition) {
    lose(it, transition->origin,
         "its source's other transitions do not interrupt it, since the source is left at once");
}

void keep_script(const machine *it, machine_node *node, place at, const char *name, cJSON *settings) {
    import_job *job = it->job;
    cJSON *scripts = member_of(node->meta, "scripts");
    if (!scripts) scripts = keep_in(it, &node->meta, "scripts", new_list(job));
    cJSON *script = put(job, scripts, NULL, new_object(job));
    put(job, script, "script", new_text(job, name));
    if (settings->child) put(job, script, "settings", settings);
    lose(it, (origin){at, node->origin.what}, "the script '%.255s' does not run, and is kept in 'meta'", name);
}
