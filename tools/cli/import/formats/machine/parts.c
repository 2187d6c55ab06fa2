/* Builds a machine's layers, nodes and transitions, and gives warnings about its parts. */
#include "base/assert.h"
#include "base/graph_limits.h"
#include "build.h"

/* The topic holds the place and the message, so that each part gets a warning of its own. */
void warn_of_part(ag_code code, origin of, const char *format, ...) {
    import_job *job = job_at(of.at);
    va_list arguments;
    va_start(arguments, format);
    const char *message = job_vprintf(job, format, arguments);
    va_end(arguments);
    warn_at(code, of.at, job_printf(job, "%u %s", (unsigned)of.at.offset, message), "%s: %s", of.what, message);
}

static machine_node *new_node(machine_node *parent, ag_node_kind kind, place at, const char *engine_name) {
    import_job *job = job_at(at);
    machine_node *node = JOB_NEW(job, machine_node, 1);
    const char *path = job_printf(job, "%s%s%.255s", parent->engine_path, parent->depth ? "/" : "", engine_name);
    const char *noun = kind == AG_NODE_SUB_GRAPH ? "state machine" : "state";
    *node = (machine_node){.parent = parent,
                           .origin = {at, job_printf(job, "%s, %s '%s'", parent->layer, noun, path)},
                           .kind = kind,
                           .engine_name = engine_name,
                           .layer = parent->layer,
                           .engine_path = path,
                           .depth = parent->depth + 1,
                           .speed = 1,
                           .meta = new_object(job)};
    return node;
}

static void add_built_in_nodes(machine_node *parent) {
    parent->entry = new_node(parent, AG_NODE_ENTRY, parent->origin.at, "Entry");
    parent->exit = new_node(parent, AG_NODE_EXIT, parent->origin.at, "Exit");
    parent->any = new_node(parent, AG_NODE_ANY, parent->origin.at, "Any State");
    parent->entry->name = "entry";
    parent->exit->name = "exit";
    parent->any->name = "any";
}

machine_layer *add_layer(state_machine *machine, place at, const char *engine_name) {
    machine_layer *layer = JOB_NEW(machine->job, machine_layer, 1);
    const char *what = *engine_name ? job_printf(machine->job, "layer '%.255s'", engine_name)
                                    : job_printf(machine->job, "layer %u", (unsigned)machine->layers.count);
    const origin of = {at, what};
    *layer = (machine_layer){
        .origin = of, .engine_name = engine_name, .root = JOB_NEW(machine->job, machine_node, 1), .weight = 1};
    *layer->root = (machine_node){.origin = of, .kind = AG_NODE_SUB_GRAPH, .layer = what, .engine_path = ""};
    layer->root->meta = new_object(machine->job);
    add_built_in_nodes(layer->root);
    LIST_ADD(machine->layers, layer);
    return layer;
}

machine_node *add_node(machine_node *parent, ag_node_kind kind, place at, const char *engine_name) {
    machine_node *node = new_node(parent, kind, at, engine_name);
    if (kind == AG_NODE_SUB_GRAPH && node->depth > AG_MAX_SUB_GRAPH_DEPTH) {
        refuse(AG_CODE_LIMIT, at, "%s: the limit is %d state machines inside each other", node->origin.what,
               AG_MAX_SUB_GRAPH_DEPTH);
        return NULL;
    }
    if (kind == AG_NODE_SUB_GRAPH) add_built_in_nodes(node);
    LIST_ADD(parent->children, node);
    return node;
}

machine_node *next_node(const machine_node *top, const machine_node *node) {
    if (node->children.first) return node->children.first;
    while (node != top && !node->next) node = node->parent;
    return node == top ? NULL : node->next;
}

bool is_under_any(const machine_node *node) {
    while ((node = node->parent) && !node->any->out_count) continue;
    return node != NULL;
}

machine_transition *new_transition(place at, machine_node *from, machine_node *to) {
    machine_transition *transition = JOB_NEW(job_at(at), machine_transition, 1);
    const char *to_path = !to ? "?" : to->depth ? to->engine_path : "Entry";
    const char *what = job_printf(job_at(at), "%s, transition '%s' -> '%s'", from->layer, from->engine_path, to_path);
    *transition = (machine_transition){.origin = {at, what}, .from = from, .to = to, .exit_time = -1, .until = -1};
    transition->meta = new_object(job_at(at));
    return transition;
}

/* An offset must be below 1. One that is changed to fit is rounded down to five decimals. */
#define LAST_OFFSET 0.9999
#define FIVE_DECIMALS 1e5

static void raise_to_zero(origin of, const char *what, double *number) {
    if (*number < -NEGLIGIBLE) part_changed(of, "its %s is below 0, and is taken as 0", what);
    if (*number < NEGLIGIBLE) *number = 0;
}

void fit_offset(machine_transition *transition, bool loops) {
    raise_to_zero(transition->origin, "offset", &transition->offset);
    if (transition->offset > 1 - NEGLIGIBLE) {
        const double within = loops ? ag_fraction(transition->offset + NEGLIGIBLE) : 1;
        transition->offset = ag_min(floor(within * FIVE_DECIMALS) / FIVE_DECIMALS, LAST_OFFSET);
        part_changed(transition->origin, "it starts past the end of its destination, and now starts at %s of it",
                     ag_format_float((float)transition->offset).text);
    }
}

void add_transition(machine_layer *layer, machine_transition *transition) {
    AG_ASSERT(transition->to);
    raise_to_zero(transition->origin, "duration", &transition->duration);
    fit_offset(transition, transition->to->clips.loops);
    machine_node *from = transition->from;
    *(from->last_out ? &from->last_out->next_out : &from->first_out) = transition;
    from->last_out = transition;
    from->out_count += !transition->is_alternative;
    transition->rank = from->out_count - 1;
    from->is_timed |=
        transition->every_loop || transition->exit_time > 0 || (transition->relative && transition->duration > 0);
    from->has_unconditional |= !transition->terms.count && !transition->never;
    transition->to->is_reached = true;
    LIST_ADD(layer->transitions, transition);
}

void leave_transition_out(machine_transition *transition, const char *why) {
    if (!transition->is_left_out) part_lost(transition->origin, "it is left out, since %s", why);
    transition->is_left_out = true;
}

void warn_of_interruption(const machine_transition *transition) {
    const bool has_interrupters = transition->from->kind == AG_NODE_ANY ? !transition->is_ordered
                                  : transition->is_ordered              ? transition->rank > 0
                                                                        : transition->from->out_count > 1;
    if (transition->yields_to_source && transition->duration > 0 && has_interrupters)
        part_lost(transition->origin,
                  "its source's other transitions do not interrupt it, since the source is left at once");
}

void keep_script(machine_node *node, place at, const char *name, const cJSON *settings) {
    cJSON *scripts = member_of(node->meta, "scripts");
    if (!scripts) scripts = put_list(node->meta, "scripts");
    cJSON *script = put_object(scripts, NULL);
    put_text(script, "script", name);
    put_if_filled(script, "settings", new_copy(job_at(at), settings)); /* the copy drops repeated keys */
    part_lost((origin){at, node->origin.what}, "the script '%.255s' does not run, and is kept in 'meta'", name);
}
