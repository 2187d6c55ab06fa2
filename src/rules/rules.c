/* Checks a rule by a rough proof, and if need be by an exact one. Each that fails is followed by a search for inputs
 * that break the rule. */
#include "base/float_mode.h"
#include "check/check.h"
#include "rules/counterexample.h"

/* A proof may hold so much memory, and the search half as much beside it. */
enum { PROOF_MEBIBYTES = 160 };
/* A proof may take so many steps for each of the search's, since its own are quicker. */
enum { PROOF_STEPS_PER_STEP = 3 };
/* A search that an exact proof may make needless gets only this part of the budget. Most breaches are found at once. */
enum { SHORT_SEARCHES_PER_BUDGET = 10 };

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

/* Only a finished proof can tell that an instance is stuck. The other kinds need no more than its subject. */
static bool can_search(const ag_proof *proof, ag_proof_status status) {
    return proof->rule->kind == AG_RULE_REACHABLE ? status == AG_PROOF_SUSPECTS : proof->has_subject;
}

static ag_verdict verdict_of(const ag_proof *proof, ag_proof_status status) {
    if (status != AG_PROOF_HOLDS) return status == AG_PROOF_TOO_LARGE ? AG_RULE_OVER_BUDGET : AG_RULE_IN_DOUBT;
    return proof->rule->kind == AG_RULE_REACHES && !proof->has_met_premise ? AG_RULE_NEVER_APPLIES : AG_RULE_PROVED;
}

static void check_once(owned_result *owned, const ag_graph *graph, const ag_rule_def *rule, bool is_exact,
                       uint64_t steps) {
    const size_t bytes = (size_t)PROOF_MEBIBYTES << 20;
    ag_proof proof;
    const ag_proof_status status = ag_prove(&proof, graph, rule, is_exact, PROOF_STEPS_PER_STEP * steps, bytes);
    owned->memory.failed |= proof.quota.source.failed;
    owned->result.verdict = verdict_of(&proof, status);
    if (status != AG_PROOF_HOLDS && !owned->memory.failed && can_search(&proof, status)) {
        const bool is_last = is_exact || status == AG_PROOF_TOO_LARGE || rule->kind == AG_RULE_REACHABLE;
        const ag_search_budget budget = {is_last ? steps : steps / SHORT_SEARCHES_PER_BUDGET, bytes / 2};
        ag_find_counterexample(&proof, budget, &owned->result, &owned->memory, &owned->arena);
    }
    ag_free_proof(&proof);
}

ag_rule_result *ag_check_rule(const ag_graph *graph, uint32_t rule, uint32_t budget) {
    if (rule >= ag_rule_count(graph)) return NULL;
    ag_memory memory = ag_graph_memory(graph);
    owned_result *owned = ag_allocate(&memory, sizeof *owned);
    if (!owned) return NULL;
    *owned = (owned_result){.result = {.node = AG_NONE, .last_node = AG_NONE, .transition = AG_NONE}, .memory = memory};
    const uint64_t steps = ag_steps_of_budget(budget);
    const ag_rule_def *def = &ag_graph_rules(graph)[rule];
    const ag_float_mode host = ag_enter_float_mode();
    check_once(owned, graph, def, false, steps);
    if (owned->result.verdict == AG_RULE_IN_DOUBT && !owned->memory.failed) check_once(owned, graph, def, true, steps);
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
