/* Turns a machine into a graph: its nodes, its layers and its root. */
#include "write.h"
#include "import/formats/naming.h"

static void name_nodes(const state_machine *machine, const machine_node *parent) {
    scope_namer names = {.kind = NAME_OF_NODE};
    FOR_EACH (machine_node, node, parent->children) reserve_name(machine->job, &names, node->engine_name);
    FOR_EACH (machine_node, node, parent->children) {
        const char *reason;
        node->name = take_name(machine->job, &names, node->engine_name, &reason);
        if (reason) part_changed(node->origin, "it is called '%s', since %s", node->name, reason);
        name_nodes(machine, node);
    }
}

static void write_plain(const state_machine *machine, cJSON *keys, const machine_node *node) {
    const bool has_rate = node->motion || node->cycle > 0;
    if (node->motion) put(keys, "motion", write_motion(machine, node->motion));
    if (node->cycle > 0) put_float(keys, "cycle", node->cycle);
    if (has_rate && node->speed != 1) put_float(keys, "speed", node->speed);
    if (has_rate && node->multiplier) put_text(keys, "speedMultiplier", node->multiplier->name);
    if (node->motion && node->position) put_text(keys, "position", node->position->name);
    if (node->priority && is_under_any(node)) put_number(keys, "priority", node->priority);
    if (node->clips.with_events > 1) put_text(keys, "events", "all");
    if (node->tag && *node->tag) put_text(keys, "tags", node->tag);
}

static void write_scope(const state_machine *machine, cJSON *keys, const machine_node *parent) {
    cJSON *nodes = put_object(keys, "nodes");
    if (parent->entry->priority) write_plain(machine, put_object(nodes, "entry"), parent->entry);
    FOR_EACH (machine_node, node, parent->children) {
        cJSON *own = put(nodes, node->name, with_origin(new_object(machine->job), &node->origin));
        (node->kind == AG_NODE_PLAIN ? write_plain : write_scope)(machine, own, node);
        put_if_filled(own, "meta", node->meta);
    }
    if (parent->transitions) put(keys, "transitions", parent->transitions);
}

static void write_states(const state_machine *machine, cJSON *keys, const machine_layer *layer) {
    name_nodes(machine, layer->root);
    write_transitions(machine, layer);
    write_scope(machine, keys, layer->root);
}

static void write_blending(cJSON *keys, const machine_layer *layer) {
    if (layer->weight != 1) put_float(keys, "weight", layer->weight);
    if (layer->additive) put_bool(keys, "additive", true);
    if (layer->needs_reference && layer->references_differ) {
        part_lost(layer->origin, "its clips have different reference poses, so each is added from its own start");
    } else if (layer->needs_reference) {
        cJSON *reference = put_object(keys, "reference");
        put_text(reference, "clip", layer->reference->name);
        put_float(reference, "time", layer->reference_time);
    }
    if (layer->mask) put(keys, "mask", layer->mask);
    if (layer->exclude) put(keys, "exclude", layer->exclude);
}

/* The base layer has no keys for a weight, a mask or an additive mode. */
static bool can_be_base(const machine_layer *layer) {
    return layer->weight == 1 && !layer->additive && !layer->mask && !layer->exclude;
}

static void write_layers(const state_machine *machine, cJSON *all, const machine_layer *first) {
    import_job *job = machine->job;
    scope_namer names = {.kind = NAME_OF_OTHER};
    take_name(job, &names, "base", NULL);
    FOR_EACH (machine_layer, layer, machine->layers) reserve_name(job, &names, layer->engine_name);
    for (const machine_layer *layer = first; layer; layer = layer->next) {
        cJSON *keys = put(all, NULL, with_origin(new_object(job), &layer->origin));
        const char *reason,
            *name = take_name(job, &names, *layer->engine_name ? layer->engine_name : layer->origin.what, &reason);
        if (reason || !*layer->engine_name)
            part_changed(layer->origin, "it is called '%s', since %s", name, reason ? reason : "it has no name");
        put_text(keys, "name", name);
        write_blending(keys, layer);
        write_states(machine, keys, layer);
        put_if_filled(keys, "meta", layer->root->meta);
    }
}

static cJSON *write_root(state_machine *machine) {
    cJSON *root = with_origin(new_object(machine->job), &machine->origin);
    put_if_filled(root, "root", write_root_motion(machine));
    put_if_filled(root, "variables", write_variables(machine));
    put_if_filled(root, "clips", write_clips(machine));
    put_if_filled(root, "variants", write_variants(machine));
    if (!machine->layers.count) add_layer(machine, machine->origin.at, "");
    const machine_layer *layer = machine->layers.first;
    if (can_be_base(layer)) {
        if (*layer->engine_name) put_text(layer->root->meta, "name", layer->engine_name);
        put_if_filled(machine->meta, "base", layer->root->meta);
        write_states(machine, root, layer);
        layer = layer->next;
    } else {
        part_changed(layer->origin, "it has a mask, a weight or an additive mode, so it lies above an empty 'base'");
        put_object(root, "nodes");
    }
    if (layer) write_layers(machine, put_list(root, "layers"), layer);
    put_if_filled(root, "meta", machine->meta);
    return root;
}

/* Each graph gets a source of its own, so that its warnings are not counted as repeats of another graph's. */
static import_source *source_for(import_job *job, const machine_file *wanted) {
    machine_file *base = wanted->base;
    if (wanted == base) return base->source;
    import_source *again = base->is_input || base->is_read ? add_named_file(job, base->path) : NULL;
    base->is_read = true;
    return again ? again : base->source;
}

/* `wanted` is the file whose clips the graph plays as its own. `input` is a file in its project. */
static void add_graph(const machine_engine *engine, const machine_file *wanted, import_source *input,
                      scope_namer *names, bool is_only_graph) {
    import_job *job = input->job;
    import_source *source = source_for(job, wanted);
    state_machine *machine = JOB_NEW(job, state_machine, 1);
    *machine = (state_machine){.job = job,
                               .origin = {whole_of(wanted->source), "the graph"},
                               .input = input,
                               .id = wanted->base->id,
                               .override = wanted->is_override ? wanted : NULL,
                               .angle_scale = 1,
                               .meta = new_object(job)};
    if (!job->options.validation) choose_variants(machine, wanted->base, is_only_graph);
    engine->read_base(machine, source);
    if (job->failed) return;
    const char *reason, *name = take_name(job, names, stem_of(job, wanted->source->path), &reason);
    if (reason && !is_only_graph) part_changed(machine->origin, "its file is called '%s', since %s", name, reason);
    const imported_graph graph = {.name = name, .root = write_root(machine), .is_state_machine = true};
    if (!job->failed) verify_graph(job, graph.root);
    JOB_PUSH(job, &job->result.graphs, imported_graph) = graph;
}

static bool share_a_base(const machine_file *inputs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!inputs[i].base || inputs[i].base != inputs[0].base) return false;
    return true;
}

void import_machines(import_job *job, const machine_engine *engine) {
    const uint32_t count = job->sources.count;
    const machine_file *inputs = relate_inputs(job, engine);
    scope_namer names = {.kind = NAME_OF_FILE};
    job->result.is_collection = true;
    if (count > 1 && !job->options.is_for_folder && share_a_base(inputs, count)) {
        add_graph(engine, inputs[0].base, inputs[0].source, &names, true);
        return;
    }
    job->result.has_several = count > 1;
    for (uint32_t i = 0; i < count; i++)
        if (inputs[i].base) add_graph(engine, &inputs[i], inputs[i].source, &names, count == 1);
}
