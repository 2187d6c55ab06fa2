/* Checks a rule in up to three stages: a proof, a more exact proof, and a search for inputs that break it. */
#include "base/float_mode.h"
#include "rules/counterexample.h"

enum { DEFAULT_BUDGET = 100, STEPS_PER_BUDGET_UNIT = 1000000 };
/* A proof may hold so much memory, and the search half as much beside it. */
enum { PROOF_MEBIBYTES = 160 };

/* The public result comes first, so that its address is that of the whole. */
typedef struct owned_result {
    ag_rule_result result;
    ag_memory memory;
    ag_arena arena; /* holds its inputs */
} owned_result;

uint32_t ag_rule_count(const ag_graph *graph) { return graph ? graph->rules.count : 0; }

ag_status ag_describe_rule(const ag_graph *graph, uint32_t rule, ag_rule_info *info) {
    if (!graph || !info) return AG_ERROR_ARGUMENT;
    if (rule >= graph->rules.count) return AG_ERROR_UNKNOWN_ID;
    const ag_rule_def *def = &ag_graph_rules(graph)[rule];
    *info = (ag_rule_info){.description = ag_graph_text(graph, def->metadata.description),
                           .meta = ag_graph_text(graph, def->metadata.meta),
                           .target = ag_graph_text(graph, def->target_text),
                           .condition = ag_graph_text(graph, def->metadata.name),
                           .kind = (ag_rule_kind)def->kind,
                           .layer = def->layer,
                           .place = def->metadata.place,
                           .within = (float)def->within,
                           .allows_not_checked = def->allows_not_checked,
                           .allows_never_true = def->allows_never_true};
    return AG_OK;
}

static bool could_be_more_exact(const ag_proof *proof) {
    return !proof->is_exact && (proof->subject.layer_count > 1 || proof->subject.lacks_rivals);
}

/* Only a finished proof can tell that an instance is stuck. The other kinds need no more than its subject, and so wait
 * until no further proof is to come. */
static bool is_worth_searching(const ag_proof *proof, ag_proof_status status, bool is_last) {
    return proof->rule->kind == AG_RULE_REACHABLE ? status == AG_PROOF_SUSPECTS : is_last && proof->has_subject;
}

/* Returns whether the result is final. */
static bool check_once(owned_result *owned, const ag_graph *graph, const ag_rule_def *rule, bool is_exact,
                       uint64_t steps) {
    const size_t bytes = (size_t)PROOF_MEBIBYTES << 20;
    ag_rule_result *result = &owned->result;
    ag_proof proof;
    const ag_proof_status status = ag_prove(&proof, graph, rule, is_exact, steps, bytes);
    owned->memory.failed |= proof.quota.source.failed;
    bool is_final = status == AG_PROOF_HOLDS || status == AG_PROOF_TOO_LARGE || !could_be_more_exact(&proof);
    if (status == AG_PROOF_HOLDS) {
        result->verdict =
            rule->kind == AG_RULE_REACHES && !proof.has_met_premise ? AG_RULE_NEVER_APPLIES : AG_RULE_PROVED;
    } else {
        result->verdict = status == AG_PROOF_TOO_LARGE ? AG_RULE_OVER_BUDGET : AG_RULE_IN_DOUBT;
        if (!owned->memory.failed && is_worth_searching(&proof, status, is_final))
            is_final |= ag_find_counterexample(&proof, (ag_search_budget){steps, bytes / 2}, result, &owned->memory,
                                               &owned->arena);
    }
    ag_free_proof(&proof);
    return is_final || owned->memory.failed;
}

ag_rule_result *ag_check_rule(const ag_graph *graph, uint32_t rule, uint32_t budget) {
    if (rule >= ag_rule_count(graph)) return NULL;
    ag_memory memory = ag_graph_memory(graph);
    owned_result *owned = ag_allocate(&memory, sizeof *owned);
    if (!owned) return NULL;
    *owned = (owned_result){.result = {.node = AG_NONE, .last_node = AG_NONE, .transition = AG_NONE}, .memory = memory};
    const uint64_t steps = (uint64_t)(budget ? budget : DEFAULT_BUDGET) * STEPS_PER_BUDGET_UNIT;
    const ag_rule_def *def = &ag_graph_rules(graph)[rule];
    const ag_float_mode host = ag_enter_float_mode();
    if (!check_once(owned, graph, def, false, steps)) check_once(owned, graph, def, true, steps);
    ag_leave_float_mode(host);
    if (!owned->memory.failed) return &owned->result;
    ag_rule_result_destroy(&owned->result);
    return NULL;
}

void ag_rule_result_destroy(ag_rule_result *result) {
    if (!result) return;
    owned_result *owned = (owned_result *)(void *)result;
    const ag_memory memory = owned->memory;
    ag_arena_free(&memory, &owned->arena);
    ag_release(&memory, owned, sizeof *owned);
}
