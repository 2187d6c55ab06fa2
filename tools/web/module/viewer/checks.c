/* What `validate` checks beyond a load: the art, and the rules. The page's worker calls these. */
#include "../module.h"
#include "common/json_writer.h"
#include "common/rule_words.h"

#include <animgraph/art.h>

/* This has the parameters of ag_rig_load_memory. */
EXPORT ag_rig *js_load_with_art(const void *text, size_t size, const ag_rig_options *options, ag_report **report) {
    return ag_check_art_memory(text, size, &(ag_art_options){.rig = *options}, report);
}

static void add_input(ag_text *json, const ag_input *input) {
    json_open_object(json, NULL);
    json_string(json, "kind", (const char *const[]){"variable", "variant", "play", "update"}[input->kind]);
    json_string(json, "name", input->name);
    json_string(json, "layer", input->layer);
    json_string(json, "clip", input->clip);
    json_double(json, "value", input->value);
    json_number(json, "count", input->count);
    json_bool(json, "force", input->force);
    json_close_object(json);
}

static void add_result(ag_text *json, const ag_graph *graph, const ag_rule_info *rule, const ag_rule_result *result) {
    static const char *const verdicts[] = {"proved", "never-applies", "broken", "over-budget", "in-doubt"};
    const bool is_broken = result->verdict == AG_RULE_BROKEN;
    ag_text words = console_text();
    add_rule_verdict(&words, graph, rule, result);
    json_open_object(json, NULL);
    json_string(json, "verdict", verdicts[result->verdict]);
    json_string(json, "message", ag_text_string(&words));
    json_string(json, "description", rule->description);
    json_bool(json, "isAllowed",
              result->verdict == AG_RULE_NEVER_APPLIES ? rule->allows_never_true : rule->allows_not_checked);
    json_number(json, "place", rule->place);
    json_number(json, "causePlace", is_broken ? add_breach_cause(&words, graph, rule, result) : rule->place);
    json_number(json, "seed", result->inputs.seed);
    json_open_list(json, "inputs");
    for (uint32_t i = 0; is_broken && i < result->inputs.count; i++) add_input(json, &result->inputs.inputs[i]);
    json_close_list(json);
    json_close_object(json);
    ag_text_free(&words);
}

/* Returns the page's RuleResult as JSON, which lasts until the next call. Returns NULL if memory runs out. */
EXPORT const char *js_check_rule(const ag_graph *graph, uint32_t id) {
    static ag_text json;
    if (json.memory) ag_text_free(&json);
    json = console_text();
    ag_rule_info rule;
    ag_rule_result *result = ag_describe_rule(graph, id, &rule) == AG_OK ? ag_check_rule(graph, id, 0) : NULL;
    if (!result) return NULL;
    add_result(&json, graph, &rule, result);
    ag_rule_result_destroy(result);
    return ag_text_string(&json);
}
