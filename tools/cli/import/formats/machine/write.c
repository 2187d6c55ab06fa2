/* Turns a machine into a graph: its nodes, its layers and its root. */
#include "write.h"
#include "import/formats/naming.h"

static void name_nodes(const machine *it, const machine_node *parent) {
    namer names = {.kind = NAME_OF_NODE};
    FOR_EACH (machine_node, node, parent->children) reserve_name(it->job, &names, node->engine_name);
    FOR_EACH (machine_node, node, parent->children) {
        const char *reason;
        node->name = take_name(it->job, &names, node->engine_name, &reason);
        if (reason) part_changed(it, node->origin, "it is called '%s', since %s", node->name, reason);
        name_nodes(it, node);
    }
}

static void write_plain(const machine *it, cJSON *keys, const machine_node *node) {
    import_job *job = it->job;
    const bool has_rate = node->motion || node->cycle > 0;
    if (node->motion) put(job, keys, "motion", write_motion(it, node->motion));
    if (node->cycle > 0) put_float(job, keys, "cycle", node->cycle);
    if (has_rate && node->speed != 1) put_float(job, keys, "speed", node->speed);
    if (has_rate && node->multiplier) put(job, keys, "speedMultiplier", new_text(job, node->multiplier->name));
    if (node->motion && node->position) put(job, keys, "position", new_text(job, node->position->name));
    if (node->priority && is_under_any(node)) put_number(job, keys, "priority", node->priority);
    if (node->clips.with_events > 1) put(job, keys, "events", new_text(job, "all"));
    if (node->tag && *node->tag) put(job, keys, "tags", new_text(job, node->tag));
}

static void write_scope(const machine *it, cJSON *keys, const machine_node *parent) {
    import_job *job = it->job;
    cJSON *nodes = put(job, keys, "nodes", new_object(job));
    if (parent->entry->priority) write_plain(it, put(job, nodes, "entry", new_object(job)), parent->entry);
    FOR_EACH (machine_node, node, parent->children) {
        cJSON *own = put(job, nodes, node->name, with_origin(new_object(job), &node->origin));
        (node->kind == AG_NODE_PLAIN ? write_plain : write_scope)(it, own, node);
        put_if_filled(job, own, "meta", node->meta);
    }
    if (parent->transitions) put(job, keys, "transitions", parent->transitions);
}

static void write_states(const machine *it, cJSON *keys, const machine_layer *layer) {
    name_nodes(it, layer->root);
    write_transitions(it, layer);
    write_scope(it, keys, layer->root);
}

static void write_reference(const machine *it, cJSON *keys, const machine_layer *layer) {
    if (layer->references_differ) {
        part_lost(it, layer->origin, "its clips have different reference poses, so each is added from its own start");
        return;
    }
    cJSON *reference = put(it->job, keys, "reference", new_object(it->job));
    put(it->job, reference, "clip", new_text(it->job, layer->reference->name));
    put_float(it->job, reference, "time", layer->reference_time);
}

static void write_blending(const machine *it, cJSON *keys, const machine_layer *layer) {
    import_job *job = it->job;
    if (layer->weight != 1) put_float(job, keys, "weight", layer->weight);
    if (layer->additive) put(job, keys, "additive", new_bool(job, true));
    if (layer->needs_reference) write_reference(it, keys, layer);
    if (layer->mask) put(job, keys, "mask", layer->mask);
    if (layer->exclude) put(job, keys, "exclude", layer->exclude);
}

/* The base layer has no keys for a weight, a mask or an additive mode. */
static bool can_be_base(const machine_layer *layer) {
    return layer->weight == 1 && !layer->additive && !layer->mask && !layer->exclude;
}

static void write_base(const machine *it, cJSON *root, const machine_layer *layer) {
    if (*layer->engine_name) put(it->job, layer->root->meta, "name", new_text(it->job, layer->engine_name));
    put_if_filled(it->job, it->meta, "base", layer->root->meta);
    write_states(it, root, layer);
}

static void write_layers(const machine *it, cJSON *all, const machine_layer *first) {
    import_job *job = it->job;
    namer names = {.kind = NAME_OF_OTHER};
    take_name(job, &names, "base", NULL);
    FOR_EACH (machine_layer, layer, it->layers) reserve_name(job, &names, layer->engine_name);
    for (const machine_layer *layer = first; layer; layer = layer->next) {
        cJSON *keys = put(job, all, NULL, with_origin(new_object(job), &layer->origin));
        const char *reason,
            *name = take_name(job, &names, *layer->engine_name ? layer->engine_name : layer->origin.what, &reason);
        if (reason || !*layer->engine_name)
            part_changed(it, layer->origin, "it is called '%s', since %s", name, reason ? reason : "it has no name");
        put(job, keys, "name", new_text(job, name));
        write_blending(it, keys, layer);
        write_states(it, keys, layer);
        put_if_filled(job, keys, "meta", layer->root->meta);
    }
}

static cJSON *write_root(machine *it) {
    import_job *job = it->job;
    cJSON *root = with_origin(new_object(job), &it->origin);
    put_if_filled(job, root, "variables", write_variables(it));
    put_if_filled(job, root, "clips", write_clips(it));
    if (!it->layers.count) add_layer(it, it->origin.at, "");
    const machine_layer *layer = it->layers.first;
    if (can_be_base(layer)) {
        write_base(it, root, layer);
        layer = layer->next;
    } else {
        part_changed(it, layer->origin,
                     "it has a mask, a weight or an additive mode, so it lies above an empty 'base'");
        put(job, root, "nodes", new_object(job));
    }
    if (layer) write_layers(it, put(job, root, "layers", new_list(job)), layer);
    put_if_filled(job, root, "meta", it->meta);
    return root;
}

void import_machines(import_job *job, void (*read)(machine *it, import_source *source)) {
    const uint32_t inputs = job->sources.count;
    namer names = {.kind = NAME_OF_FILE};
    job->result.is_collection = true;
    job->result.has_several = inputs > 1;
    for (uint32_t i = 0; i < inputs; i++) {
        import_source *source = job_source(job, i);
        machine *it = JOB_NEW(job, machine, 1);
        *it =
            (machine){.job = job, .origin = {whole_of(source), "the graph"}, .angle_scale = 1, .meta = new_object(job)};
        read(it, source);
        if (job->failed) continue;
        const char *reason, *name = take_name(job, &names, stem_of(job, source->path), &reason);
        if (reason && inputs > 1) part_changed(it, it->origin, "its file is called '%s', since %s", name, reason);
        const imported_graph graph = {.name = name, .root = write_root(it), .is_state_machine = true};
        if (!job->failed) verify_graph(job, graph.root);
        JOB_PUSH(job, &job->result.graphs, imported_graph) = graph;
    }
}
