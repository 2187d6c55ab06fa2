/* Compares two graphs. It first tries to prove them alike (proof.h), and failing that to refute it (refute.h). */
#include "base/float_mode.h"
#include "check/check.h"
#include "compare/refute.h"

/* The default budget grows with the graphs, since each of their updates costs more. */
enum { LEAST_BUDGET = 40, TRANSITIONS_PER_BUDGET_UNIT = 2, MOST_BUDGET = 400 };
/* The searches get the whole budget. The proof gets it divided by this for each graph's analyses, and for its own. */
enum { PROOF_SHARE = 4 };

typedef struct owned_comparison {
    ag_comparison result; /* comes first, so that the two have one address */
    ag_memory memory;
    ag_arena arena;
} owned_comparison;

/* ---- What a proof leaves out ---- */

/* Returns the first model or image that the new graph names in place of another, or NULL. */
static const char *find_other_file(const ag_pair *pair) {
    const ag_graph *old_graph = pair->graphs[AG_OLD], *new_graph = pair->graphs[AG_NEW];
    const char *old_model = ag_graph_text(old_graph, old_graph->model);
    const char *new_model = ag_graph_text(new_graph, new_graph->model);
    if (!pair->changed_clips && !ag_same_text(old_model, new_model)) return new_model ? new_model : old_model;
    for (ag_sheet id = 0; id < old_graph->sheets.count; id++) {
        ag_sheet_info a, b;
        ag_describe_sheet(old_graph, id, &a);
        if (ag_describe_sheet(new_graph, ag_find_sheet(new_graph, a.name), &b) == AG_OK &&
            !ag_same_text(a.image, b.image))
            return b.image ? b.image : a.image;
    }
    return NULL;
}

static const char *first_suspect(const ag_pair *pair, const ag_likeness_proof *proof) {
    const char *found = NULL;
    AG_EACH_VERSION (version) {
        const ag_graph *graph = pair->graphs[version];
        for (ag_node id = 0; id < graph->nodes.count; id++) {
            if (!proof->is_suspect[version][id]) continue;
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
    return ag_steps_of_budget(budget);
}

static void compare(owned_comparison *made, const ag_pair *pair, uint32_t budget) {
    ag_comparison *result = &made->result;
    const uint64_t steps = steps_of_budget(pair, budget);
    ag_likeness_proof proof = ag_prove_alike(pair, steps / PROOF_SHARE, &made->memory, &made->arena);
    const bool has_doubts = !made->memory.failed && (proof.has_suspects || ag_differing_pose_key(pair));
    if (has_doubts) ag_refute(pair, &proof, steps, &made->memory, &made->arena, result);
    ag_array_free(&made->memory, &proof.aims);
    if (result->likeness == AG_DIFFERENT) return;
    result->other_file = find_other_file(pair);
    if (has_doubts) {
        result->doubtful_node = first_suspect(pair, &proof);
    } else if (!result->other_file) {
        result->likeness = AG_PROVED_ALIKE;
        result->unreachable_node = proof.unreachable_change;
    }
}

ag_comparison *ag_compare_graphs(const ag_graph *old_graph, const ag_graph *new_graph,
                                 const ag_compare_options *options) {
    if (!old_graph || !new_graph) return NULL;
    ag_memory memory = ag_graph_memory(old_graph);
    owned_comparison *made = ag_allocate(&memory, sizeof *made);
    if (!made) return NULL;
    const ag_float_mode host = ag_enter_float_mode();
    *made = (owned_comparison){.result = {.likeness = AG_NOT_REFUTED, .nodes = {AG_NONE, AG_NONE}}, .memory = memory};
    ag_pair pair = ag_pair_graphs(old_graph, new_graph, &made->memory, &made->arena);
    pair.changed_clips = options ? options->changed_clips : NULL;
    if (!made->memory.failed) compare(made, &pair, options ? options->budget : 0);
    ag_leave_float_mode(host);
    if (!made->memory.failed) return &made->result;
    ag_comparison_destroy(&made->result);
    return NULL;
}

void ag_comparison_destroy(ag_comparison *comparison) {
    if (!comparison) return;
    owned_comparison *made = (owned_comparison *)comparison;
    const ag_memory memory = made->memory;
    ag_arena_free(&memory, &made->arena);
    ag_release(&memory, made, sizeof *made);
}
