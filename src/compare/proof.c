#include "compare/proof.h"

/* ---- Layers ---- */

static bool makes_call(const ag_graph *graph, ag_layer layer, const ag_call *wanted, const char *name) {
    const ag_span calls = ag_graph_layers(graph)[layer].calls;
    for (uint32_t i = 0; i < calls.count; i++) {
        const ag_call *call = &ag_graph_calls(graph)[calls.first + i].call;
        if (call->function == wanted->function && call->arguments[0] == wanted->arguments[0] &&
            !strcmp(ag_name_in_call(graph, call), name))
            return true;
    }
    return false;
}

/* A layer scans whenever the result of any of its calls changes, and that scan takes a deferred transition. */
static bool has_layer_calls_of(const ag_pair *pair, unsigned version, ag_layer layer) {
    const ag_graph *graph = pair->graphs[version];
    const ag_span calls = ag_graph_layers(graph)[layer].calls;
    for (uint32_t i = 0; i < calls.count; i++) {
        const ag_call *call = &ag_graph_calls(graph)[calls.first + i].call;
        if (ag_is_layer_call(call) && !makes_call(pair->graphs[!version], layer, call, ag_name_in_call(graph, call)))
            return false;
    }
    return true;
}

static bool same_layer(const ag_pair *pair, ag_layer layer) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    if (!ag_same_text(ag_layer_name(old_graph, layer), ag_layer_name(new_graph, layer))) return false;
    const ag_layer_def *a = &ag_graph_layers(old_graph)[layer], *b = &ag_graph_layers(new_graph)[layer];
    return old_graph->max_playbacks == new_graph->max_playbacks && old_graph->shows_cuts == new_graph->shows_cuts &&
           a->weight == b->weight && ag_same_variable(pair, a->weight_variable, b->weight_variable) &&
           ag_same_joints(pair, layer) && ag_same_reference(pair, layer) && a->reads_windows == b->reads_windows &&
           has_layer_calls_of(pair, AG_OLD, layer) && has_layer_calls_of(pair, AG_NEW, layer);
}

/* ---- Nodes ---- */

/* Priorities are only compared with each other, so their numbers may change if their order does not. */
static bool has_same_rank(ag_prover *prover, const ag_node nodes[AG_VERSIONS]) {
    const ag_graph *graph = prover->pair->graphs[AG_OLD];
    const ag_node_def *old_nodes = ag_graph_nodes(graph), *new_nodes = ag_graph_nodes(prover->pair->graphs[AG_NEW]);
    const float a = old_nodes[nodes[AG_OLD]].priority, b = new_nodes[nodes[AG_NEW]].priority;
    const uint32_t layer = old_nodes[nodes[AG_OLD]].layer;
    for (uint32_t id = ag_graph_layers(graph)[layer].entry; a != b && id < ag_layer_end(graph, layer); id++) {
        const ag_node other = prover->pair->other_nodes[AG_OLD][id];
        if (++prover->merged.solver.steps > prover->max_steps) return false;
        if (other == AG_NONE || !ag_can_be_current(&old_nodes[id]) ||
            !ag_is_reached_in_either(prover->pair, &prover->proof, AG_OLD, id))
            continue;
        const float x = old_nodes[id].priority, y = new_nodes[other].priority;
        if ((a < x) != (b < y) || (a > x) != (b > y)) return false;
    }
    return true;
}

static bool passes_check(ag_prover *prover, const ag_node nodes[AG_VERSIONS]) {
    const ag_node_def *node = &ag_graph_nodes(prover->pair->graphs[AG_OLD])[nodes[AG_OLD]];
    if (node->kind != ag_graph_nodes(prover->pair->graphs[AG_NEW])[nodes[AG_NEW]].kind) return false;
    if (node->kind == AG_NODE_ANY) return true; /* its transitions are checked at the nodes under it */
    return ag_scans_decide_alike(prover, nodes) && ag_same_node(prover->pair, nodes[AG_OLD], nodes[AG_NEW]) &&
           (!ag_can_be_current(node) || has_same_rank(prover, nodes));
}

static void suspect(ag_prover *prover, unsigned version, ag_node node) {
    const ag_node other = prover->pair->other_nodes[version][node];
    prover->proof.is_suspect[version][node] = prover->proof.has_suspects = true;
    if (other != AG_NONE) prover->proof.is_suspect[!version][other] = true;
}

static void check_layer(ag_prover *prover, unsigned version, ag_layer layer) {
    const ag_graph *graph = prover->pair->graphs[version];
    const bool is_same = same_layer(prover->pair, layer);
    for (ag_node id = ag_graph_layers(graph)[layer].entry; id < ag_layer_end(graph, layer); id++) {
        const ag_node other = prover->pair->other_nodes[version][id];
        if (!ag_is_reached_in_either(prover->pair, &prover->proof, version, id) ||
            (version == AG_NEW && other != AG_NONE))
            continue;
        if (other == AG_NONE || !passes_check(prover, (const ag_node[]){id, other}) || !is_same)
            suspect(prover, version, id);
    }
}

static const char *find_unreachable_change(ag_prover *prover) {
    AG_EACH_VERSION (version) {
        const ag_graph *graph = prover->pair->graphs[version];
        for (ag_node id = 0; id < graph->nodes.count; id++) {
            const ag_node other = prover->pair->other_nodes[version][id];
            if (ag_graph_nodes(graph)[id].kind != AG_NODE_PLAIN ||
                ag_is_reached_in_either(prover->pair, &prover->proof, version, id))
                continue;
            if (other == AG_NONE || (version == AG_OLD && !passes_check(prover, (const ag_node[]){id, other})))
                return ag_node_path(graph, id);
        }
    }
    return NULL;
}

/* ---- The whole ---- */

static void check_graphs(ag_prover *prover) {
    for (unsigned version = AG_OLD; version < AG_VERSIONS && !prover->memory->failed; version++) {
        ag_find_takeable_edges(&prover->checkers[version], prover->max_steps);
        if (!prover->memory->failed)
            ag_mark_reached_nodes(&prover->checkers[version], prover->proof.is_reached[version]);
    }
    AG_EACH_VERSION (version)
        for (ag_layer layer = 0; layer < prover->pair->graphs[version]->layers.count && !prover->memory->failed;
             layer++)
            check_layer(prover, version, layer);
}

ag_likeness_proof ag_prove_alike(const ag_pair *pair, uint64_t max_steps, ag_memory *memory, ag_arena *arena) {
    ag_prover prover = {.pair = pair, .memory = memory, .max_steps = max_steps};
    ag_arena own_arena = {0};
    ag_reporter silent = ag_reporter_start(memory);
    silent.allowed = ~(ag_code_set)0;
    AG_EACH_VERSION (version) {
        const ag_graph *graph = pair->graphs[version];
        prover.proof.is_reached[version] = AG_TAKE(memory, arena, bool, graph->nodes.count);
        prover.proof.is_suspect[version] = AG_TAKE(memory, arena, bool, graph->nodes.count);
        prover.checkers[version] = ag_start_checker(graph, &silent);
    }
    const ag_search_options both = {.graphs = {pair->graphs[AG_OLD], pair->graphs[AG_NEW]}};
    prover.merged = ag_merge_conditions(&both, memory, &own_arena);
    check_graphs(&prover);
    if (!memory->failed && !prover.proof.has_suspects)
        prover.proof.unreachable_change = find_unreachable_change(&prover);

    AG_EACH_VERSION (version) {
        ag_free_checker(&prover.checkers[version]);
        ag_array_free(memory, &prover.scans[version]);
    }
    ag_free_solver(&prover.merged.solver);
    ag_arena_free(memory, &own_arena);
    ag_reporter_finish(&silent, "", "", 0, NULL);
    return prover.proof;
}
