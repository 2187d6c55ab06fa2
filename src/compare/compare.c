/* Compares two graphs. It first tries to prove them alike (proof.h). If that leaves suspects, it searches for inputs
 * on which they differ, and heads for the suspects.
 *
 * There are several searches, so that the result is as easy to understand and to test as it can be. The first makes no
 * request to play, and wants a plain difference. Each later one allows more, and runs only if that could help. */
#include "base/float_mode.h"
#include "compare/difference.h"
#include "compare/proof.h"

#include <animgraph/compare.h>

/* The default budget grows with the graphs, since each of their updates costs more. */
enum { STEPS_PER_BUDGET_UNIT = 1000000, LEAST_BUDGET = 40, TRANSITIONS_PER_BUDGET_UNIT = 2, MOST_BUDGET = 400 };
/* The estimate where no suspect can be reached. The graphs may have parted unseen, so such a state still counts. */
enum { FAR_AWAY = 64 };

typedef struct comparison {
    ag_comparison result; /* comes first, so that the two have one address */
    ag_memory memory;
    ag_arena arena;
} comparison;

typedef struct comparer {
    ag_comparison *result;
    ag_memory *memory;
    ag_arena *arena;
    ag_pair pair;
    ag_proof proof;
    ag_standing_differences standing;
    uint32_t *hops[AG_VERSIONS]; /* for each node: to the nearest suspect */
    bool *is_playable[AG_VERSIONS];
    uint64_t steps_left;
    ag_visibility wanted;                /* by the search in hand, or a better one */
    bool has_seen[AG_NO_DIFFERENCE + 1]; /* for each visibility */
} comparer;

/* ---- Searching ---- */

static bool is_difference(ag_searched_update *update, void *user) {
    comparer *work = user;
    const ag_visibility visibility = ag_find_difference(&work->pair, &work->standing, update, NULL).visibility;
    work->has_seen[visibility] = true;
    return visibility <= work->wanted;
}

static uint32_t hops_to_suspect(const ag_instance *const *instances, void *user) {
    const comparer *work = user;
    uint32_t least = FAR_AWAY;
    AG_EACH_VERSION (version) {
        for (ag_layer layer = 0; layer < work->pair.graphs[version]->layers.count; layer++) {
            const uint32_t hops = work->hops[version][ag_current_node(instances[version], layer)];
            if (hops != AG_NONE && (least == FAR_AWAY || hops < least)) least = hops;
        }
    }
    return least;
}

/* Returns the layer that has all the suspects, or AG_NONE. */
static ag_layer only_suspect_layer(const comparer *work) {
    ag_layer found = AG_NONE;
    AG_EACH_VERSION (version) {
        for (ag_node id = 0; id < work->pair.graphs[version]->nodes.count; id++) {
            const ag_layer layer = ag_graph_nodes(work->pair.graphs[version])[id].layer;
            if (!work->proof.is_suspect[version][id]) continue;
            if (found != AG_NONE && layer != found) return AG_NONE;
            found = layer;
        }
    }
    return found;
}

static bool transitions_lead_to_suspect(const comparer *work) {
    AG_EACH_VERSION (version)
        for (ag_layer layer = 0; layer < work->pair.graphs[version]->layers.count; layer++)
            if (work->hops[version][ag_graph_layers(work->pair.graphs[version])[layer].entry] != AG_NONE) return true;
    return false;
}

static void prepare_searches(comparer *work) {
    AG_EACH_VERSION (version) {
        const ag_graph *graph = work->pair.graphs[version];
        work->hops[version] = AG_TAKE(work->memory, work->arena, uint32_t, graph->nodes.count);
        work->is_playable[version] = AG_TAKE(work->memory, work->arena, bool, graph->nodes.count);
        if (work->memory->failed) return;
        ag_count_hops_to(graph, work->proof.is_suspect[version], work->hops[version], work->memory);
        for (ag_node id = 0; id < graph->nodes.count; id++)
            work->is_playable[version][id] = ag_is_reached_in_either(&work->pair, &work->proof, version, id);
    }
}

static const char *keep_words(comparer *work, const ag_text *words) {
    char *kept = AG_TAKE(work->memory, work->arena, char, words->bytes.count + 1);
    return kept ? memcpy(kept, ag_text_string(words), words->bytes.count) : NULL;
}

static void describe(ag_searched_update *update, void *user) {
    comparer *work = user;
    ag_text words[AG_VERSIONS] = {{work->memory, {0}}, {work->memory, {0}}};
    const ag_difference found = ag_find_difference(&work->pair, &work->standing, update, words);
    ag_comparison *result = work->result;
    result->likeness = AG_DIFFERENT;
    result->is_over_budget = false;
    result->size = found.size;
    result->is_in_tags = found.is_in_tags;
    result->is_beyond_scenarios = found.visibility == AG_BEYOND_SCENARIOS;
    AG_EACH_VERSION (version) {
        result->results[version] = keep_words(work, &words[version]);
        result->nodes[version] = ag_current_node(update->after[version], found.layer);
        ag_text_free(&words[version]);
    }
}

/* It may take one of so many `parts` of the steps that are left. */
static void search(comparer *work, ag_visibility wanted, bool plays, unsigned parts) {
    if (work->result->likeness == AG_DIFFERENT || work->memory->failed) return;
    const ag_layer layer = only_suspect_layer(work);
    const ag_search_options options = {.graphs = {work->pair.graphs[AG_OLD], work->pair.graphs[AG_NEW]},
                                       .is_goal = is_difference,
                                       .estimate = hops_to_suspect,
                                       .on_found = describe,
                                       .user = work,
                                       .aims = work->proof.aims.items,
                                       .aim_count = work->proof.aims.count,
                                       .layer = layer,
                                       .has_layer = layer != AG_NONE,
                                       .plays = plays,
                                       .forces = plays,
                                       .watches_samples = true,
                                       .only_first_graph = wanted != AG_BEYOND_SCENARIOS,
                                       .playable = {work->is_playable[AG_OLD], work->is_playable[AG_NEW]},
                                       .max_steps = work->steps_left / parts + 1};
    work->wanted = wanted;
    const ag_search_result result = ag_search(&options, work->memory, work->arena);
    work->steps_left -= result.steps < options.max_steps - 1 ? result.steps : options.max_steps - 1;
    work->result->is_over_budget |= result.is_over_budget;
    work->result->inputs = result.inputs;
}

static bool takes_more_inputs(const comparer *work) {
    const ag_graph *old_graph = work->pair.graphs[AG_OLD], *new_graph = work->pair.graphs[AG_NEW];
    for (ag_variable id = 0; id < new_graph->variables.count; id++) {
        const ag_variable other = ag_find_variable(old_graph, ag_variable_name(new_graph, id));
        if (other == AG_NONE || ag_variable_at(old_graph, other)->type != ag_variable_at(new_graph, id)->type)
            return true;
    }
    for (ag_node id = 0; id < new_graph->nodes.count; id++) {
        const ag_node other = work->pair.other_nodes[AG_NEW][id];
        if (work->proof.is_suspect[AG_NEW][id] && (other == AG_NONE || ag_graph_nodes(new_graph)[id].is_slot ||
                                                   !ag_graph_nodes(old_graph)[other].is_playable))
            return true;
    }
    return !work->pair.has_same_variants;
}

static void search_for_difference(comparer *work) {
    prepare_searches(work);
    if (work->memory->failed) return;
    if (work->proof.has_suspects) {
        if (transitions_lead_to_suspect(work)) search(work, AG_PLAIN, false, 2);
        if (work->has_seen[AG_FAINT]) search(work, AG_FAINT, false, 2);
        search(work, AG_PLAIN, true, 2);
        if (work->has_seen[AG_FAINT]) search(work, AG_FAINT, true, 1);
    }
    if (work->standing.pose_key || work->has_seen[AG_BEYOND_SCENARIOS] || takes_more_inputs(work)) {
        search(work, AG_BEYOND_SCENARIOS, false, 2);
        search(work, AG_BEYOND_SCENARIOS, true, 1);
    }
}

/* ---- What a proof leaves out ---- */

static const char *find_unreachable_change(const comparer *work) {
    AG_EACH_VERSION (version) {
        const ag_graph *graph = work->pair.graphs[version];
        for (ag_node id = 0; id < graph->nodes.count; id++) {
            const ag_node other = work->pair.other_nodes[version][id];
            if (ag_graph_nodes(graph)[id].kind != AG_NODE_PLAIN) continue;
            if (ag_is_reached_in_either(&work->pair, &work->proof, version, id)) continue;
            if (other == AG_NONE || (version == AG_OLD && !ag_same_node(&work->pair, id, other)))
                return ag_node_path(graph, id);
        }
    }
    return NULL;
}

/* Returns the first model or image that the new graph names in place of another, or NULL. */
static const char *find_other_file(const ag_pair *pair) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    const char *old_model = ag_graph_text(old_graph, old_graph->model),
               *new_model = ag_graph_text(new_graph, new_graph->model);
    if (!ag_same_text(old_model, new_model)) return new_model ? new_model : old_model;
    for (ag_sheet id = 0; id < old_graph->sheets.count; id++) {
        ag_sheet_info a, b;
        ag_describe_sheet(old_graph, id, &a);
        if (ag_describe_sheet(new_graph, ag_find_sheet(new_graph, a.name), &b) == AG_OK &&
            !ag_same_text(a.image, b.image))
            return b.image ? b.image : a.image;
    }
    return NULL;
}

static const char *first_suspect(const comparer *work) {
    const char *found = NULL;
    AG_EACH_VERSION (version) {
        const ag_graph *graph = work->pair.graphs[version];
        for (ag_node id = 0; id < graph->nodes.count; id++) {
            if (!work->proof.is_suspect[version][id]) continue;
            if (ag_graph_nodes(graph)[id].kind == AG_NODE_PLAIN) return ag_node_path(graph, id);
            if (!found) found = ag_node_path(graph, id);
        }
    }
    return found;
}

/* ---- The whole ---- */

static uint64_t steps_of_budget(const ag_pair *pair, uint32_t budget) {
    const uint32_t transitions = pair->graphs[AG_OLD]->transitions.count + pair->graphs[AG_NEW]->transitions.count;
    const uint32_t by_size = transitions / TRANSITIONS_PER_BUDGET_UNIT;
    if (!budget) budget = by_size < LEAST_BUDGET ? LEAST_BUDGET : by_size < MOST_BUDGET ? by_size : MOST_BUDGET;
    return (uint64_t)budget * STEPS_PER_BUDGET_UNIT;
}

static void compare(comparer *work, uint32_t budget) {
    ag_comparison *result = work->result;
    work->steps_left = steps_of_budget(&work->pair, budget);
    work->standing = ag_find_standing_differences(&work->pair);
    work->proof = ag_prove_alike(&work->pair, work->steps_left / 4, work->memory, work->arena);
    if (work->memory->failed) return;
    const bool has_doubts = work->proof.has_suspects || work->standing.pose_key;
    if (has_doubts) search_for_difference(work);
    if (result->likeness == AG_DIFFERENT) return;
    result->other_file = find_other_file(&work->pair);
    if (has_doubts) {
        result->doubtful_node = first_suspect(work);
    } else if (!result->other_file) {
        result->likeness = AG_PROVED_ALIKE;
        result->unreachable_node = find_unreachable_change(work);
    }
}

ag_comparison *ag_compare_graphs(const ag_graph *old_graph, const ag_graph *new_graph,
                                 const ag_compare_options *options) {
    if (!old_graph || !new_graph) return NULL;
    ag_memory memory = ag_graph_memory(old_graph);
    comparison *made = ag_allocate(&memory, sizeof *made);
    if (!made) return NULL;
    const ag_float_mode host = ag_enter_float_mode();
    *made = (comparison){.result = {.likeness = AG_NOT_REFUTED, .nodes = {AG_NONE, AG_NONE}}, .memory = memory};
    comparer work = {.result = &made->result, .memory = &made->memory, .arena = &made->arena};
    work.pair = ag_pair_graphs(old_graph, new_graph, work.memory, work.arena);
    if (!work.memory->failed) compare(&work, options ? options->budget : 0);
    ag_array_free(work.memory, &work.proof.aims);
    ag_leave_float_mode(host);
    if (!work.memory->failed) return &made->result;
    ag_comparison_destroy(&made->result);
    return NULL;
}

void ag_comparison_destroy(ag_comparison *result) {
    if (!result) return;
    comparison *made = (comparison *)result;
    const ag_memory memory = made->memory;
    ag_arena_free(&memory, &made->arena);
    ag_release(&memory, made, sizeof *made);
}
