/* animgraph schema */
#include "base/suggest.h"
#include "common/command_line.h"
#include "common/output.h"
#include "common/overwriting.h"
#include "common/reading/scenario_keys.h"
#include "load/format.h"
#include "text.h"

#include <string.h>

static const ag_key either = {"animgraph", "an animation graph, or a scenario that plays one", .types = AG_JSON_OBJECT,
                              .tables = {&ag_root_keys, &scenario_keys}};
static const ag_key kinds[] = {
    {"graph", "an animation graph for animgraph", .types = AG_JSON_OBJECT, .tables = {&ag_root_keys}},
    {"scenario", "a scenario that plays an animgraph graph", .types = AG_JSON_OBJECT, .tables = {&scenario_keys}},
};

static const ag_key *choose_root(const command_line *line) {
    if (!line->file_count) return &either;
    ag_suggestion suggestion = {.wanted = line->files[0]};
    for (size_t i = 0; i < AG_COUNT(kinds); i++) {
        if (!strcmp(line->files[0], kinds[i].name)) return &kinds[i];
        ag_suggest(&suggestion, kinds[i].name);
    }
    usage_error(line, "the kind must be graph or scenario, not '%s'%s", line->files[0], suggestion.text);
    return NULL;
}

static exit_status schema(const command_line *line) {
    const ag_key *root = choose_root(line);
    if (!root || !check_output(line, &output_option, &schema_output)) return STATUS_TROUBLE;
    ag_text text = console_text();
    add_schema(&text, root);
    return write_output(option_value(line, &output_option), &text);
}

const command schema_command = {
    .name = "schema",
    .summary = "Write a JSON Schema, so that editors complete and check keys",
    .details = "KIND is graph or scenario. Without it, the schema takes files of both kinds.",
    .example = "-o animgraph.schema.json",
    .perform = schema,
    .options = (const option *const[]){&output_option, &force_option, NULL},
    .files = KIND_OR_NOTHING,
};
