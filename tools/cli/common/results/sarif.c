/* Writes --format sarif: SARIF 2.1.0, for code scanning and for editors. */
#include "base/names.h"
#include "common/diagnostics.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "results.h"

#include <ctype.h>
#include <string.h>

/* What each diagnostic code means, in one sentence. docs/diagnostics.md, docs/cli.md and docs/diff.md say more. */
static const char *const descriptions[][2] = {
    {"syntax", "The file is not valid JSON or JSON5, or is not text at all."},
    {"unsupported-version", "The file is in a version of its format that this release cannot read."},
    {"limit", "The file, or a count in it, is beyond one of the limits that keep loading and playing bounded."},
    {"unknown-key", "An object has a key that the format does not know, most often through a misspelling."},
    {"duplicate-key", "An object has the same key twice, so one of the values would be lost."},
    {"missing-key", "An object lacks a key that it needs."},
    {"wrong-type", "A value is not of the type that its key takes."},
    {"out-of-range", "A value has the right type, but is not among those that its key allows."},
    {"unknown-variable", "A name is used as a variable, but the graph declares none by that name."},
    {"unknown-clip", "A name is used as a clip, but neither the graph nor its model has one by that name."},
    {"unknown-node", "A path is used as a node's, but its layer has no such node."},
    {"unknown-sheet", "A name is used as a sprite sheet, but the graph has none by that name."},
    {"unknown-layer", "A name is used as a layer, but the graph has none by that name."},
    {"unknown-event", "A name is used as an event, but no clip has one by that name."},
    {"unknown-tag", "A name is used as a tag, but no node has that tag."},
    {"unknown-variant", "A name is used as a variant, but the graph has none by that name."},
    {"unknown-joint", "A name is used as a joint, but the model has none by that name."},
    {"bad-condition", "A transition's condition cannot be parsed, or compares what cannot be compared."},
    {"bad-transition", "A transition's ends or timing do not fit together."},
    {"bad-blend", "A blend tree's arguments, motions and thresholds do not fit together."},
    {"bad-reference", "One part of a file refers to another in a way that cannot be followed."},
    {"bad-model", "A model's skeleton or keys cannot be played."},
    {"duplicate-animation", "Two animations from different files have the same name."},
    {"bad-mirror", "A clip is mirrored, but the model's joints cannot be paired left and right."},
    {"bad-chain", "The joints of an IK solver do not form the chain that it needs."},
    {"unsupported-extension", "A glTF file requires an extension for its animation that animgraph cannot read."},
    {"broken-rule", "Some input makes the graph do what one of its rules forbids."},
    {"unreadable", "A file is missing, is not a regular file, or cannot be read."},
    {"bad-option", "An option of the call or the command has a value that cannot be used."},
    {"out-of-memory", "Memory ran out before the file was checked."},
    {"bad-state", "A saved state is damaged, or is not of this graph."},
    {"unknown-format", "The file is not of a kind that this command reads."},
    {"no-effect", "A key or an option is given where it changes nothing."},
    {"unused-variable", "A variable is declared, but nothing in the graph reads it."},
    {"unused-clip", "A clip is declared, but no node plays it."},
    {"unreachable-node", "No transition that can be taken leads to the node."},
    {"dead-end", "A character can get stuck in a node that has no way out, or at the exit of a sub-graph."},
    {"never-true", "No values of the variables make the condition hold."},
    {"shadowed-transition", "An earlier transition is always taken first, so this one never is."},
    {"instant-loop", "Transitions lead round in a circle without any time passing."},
    {"missed-trigger", "A transition tests a trigger at an instant when it has lapsed already."},
    {"no-centre", "A directional blend tree has no motion at its centre."},
    {"not-checked", "A search ran out of its budget, so a rule or a part of the graph was not checked."},
    {"marker-mismatch", "Clips that are blended in step do not have the same sync markers."},
    {"variant-mismatch", "A variant's replacement lacks an event, a window or the frames that its original has."},
    {"unmatched-joint", "An animation from another file moves a joint or a curve that has no match in the model."},
    {"past-sheet", "A sprite clip's frames reach beyond its sheet."},
    {"wrong-unit", "A number is so large that it is most likely meant in milliseconds, pixels or per cent."},
    {"missing-image", "A sprite sheet's image is not there, or is no image."},
    {"image-mismatch", "A sprite sheet's image has another size than the graph or its atlas says."},
    {"loop-seam", "A looping clip does not end in the pose that it starts with."},
    {"pose-jump", "A transition moves a joint much faster than its clips do."},
    {"foot-slide", "A blend's clips step at different times, or a threshold is far from its clip's root speed."},
    {"not-imported", "Something in another tool's file has no counterpart in a graph, and is left out."},
    {"adjusted", "Something in another tool's file is changed so that a graph can hold it."},
    {"state-dropped", "A part of a saved state no longer fits the graph, and is left out."},
    {"nothing-to-check", "The paths hold no graph or scenario, or no scenario has an expectation."},
    {"failed-expectation", "A step of a scenario did not do what it expects."},
    {"updated-expectation", "An expectation failed, and was rewritten to say what the graph does now."},
    {"not-updated", "A scenario has expectations that fail, but its file could not be rewritten."},
    {"low-coverage", "The scenarios reach a smaller share of the nodes and transitions than is required."},
    {"uncovered-node", "No scenario enters the node."},
    {"uncovered-transition", "No scenario takes the transition."},
    {"uncovered-variant", "No scenario has an update in the variant."},
    {"overflow", "An update had more transitions or events than there is room for."},
    {"added", "The new graph has a part that the old one lacks."},
    {"removed", "The old graph has a part that the new one lacks."},
    {"changed", "A key of the graph has another value."},
    {"renamed", "A part of the graph has another name."},
    {"reordered", "Parts whose order matters, such as transitions, are in another order."},
    {"plays-differently", "There is an input on which the two graphs play differently."},
};

static const char *describe_code(const char *code) {
    for (size_t i = 0; i < AG_COUNT(descriptions); i++)
        if (!strcmp(code, descriptions[i][0])) return descriptions[i][1];
    return code;
}

static void add_text_object(ag_text *json, const char *key, const char *text) {
    json_open_object(json, key);
    json_string(json, "text", text);
    json_close_object(json);
}

/* Escapes braces, which SARIF takes for placeholders, and "[text](target)", which it takes for a link. */
static void add_message(ag_text *json, const char *message) {
    static const escape_table braces = {['{'] = "{{", ['}'] = "}}"};
    static const escape_table braces_and_links = {
        ['{'] = "{{", ['}'] = "}}", ['['] = "\\[", [']'] = "\\]", ['\\'] = "\\\\"};
    ag_text text = console_text();
    add_escaped(&text, message, strstr(message, "](") ? braces_and_links : braces);
    add_text_object(json, "message", ag_text_string(&text));
    ag_text_free(&text);
}

static void add_uri(ag_text *json, const char *path) {
    ag_text uri = console_text();
    while (!strncmp(path, "./", 2) && path[2] && path[2] != '/') path += 2;
    const bool has_drive = root_length(path) > 1 && path[1] == ':';
    if (root_length(path)) ag_text_add(&uri, has_drive ? "file:///" : root_length(path) > 1 ? "file:" : "file://");
    if (has_drive) {
        ag_text_append(&uri, path, 2);
        path += 2;
    }
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        ag_text_printf(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    json_open_object(json, "artifactLocation");
    json_string(json, "uri", ag_text_string(&uri));
    json_close_object(json);
    ag_text_free(&uri);
}

static void add_location(ag_text *json, const ag_diagnostic *diagnostic) {
    json_open_object(json, "physicalLocation");
    add_uri(json, diagnostic->file);
    if (diagnostic->line) {
        json_open_object(json, "region");
        json_number(json, "startLine", diagnostic->line);
        json_number(json, "startColumn", diagnostic->column);
        json_close_object(json);
    }
    json_close_object(json);
}

static void add_notes(ag_text *json, const ag_diagnostic *first) {
    json_open_list(json, "relatedLocations");
    uint32_t id = 0;
    for (const ag_diagnostic *note = first; note; note = note->related) {
        json_open_object(json, NULL);
        json_number(json, "id", ++id);
        add_location(json, note);
        add_message(json, note->message);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_result(ag_text *json, const ag_diagnostic *diagnostic, uint32_t rule) {
    json_open_object(json, NULL);
    json_string(json, "ruleId", diagnostic->code);
    json_number(json, "ruleIndex", rule);
    json_string(json, "level", severity_name(diagnostic->severity));
    add_message(json, diagnostic->message);
    json_open_list(json, "locations");
    json_open_object(json, NULL);
    add_location(json, diagnostic);
    json_close_object(json);
    json_close_list(json);
    if (diagnostic->related) add_notes(json, diagnostic->related);
    json_close_object(json);
}

/* "unknown-key" has the title "Unknown key". */
static const char *title_of(const char *code) {
    char *title = keep_copy(lasting_arena(), code);
    for (char *at = title; at && *at; at++) *at = (char)(at == title ? toupper(*at) : *at == '-' ? ' ' : *at);
    return title;
}

static void add_rule(ag_text *json, const ag_diagnostic *example) {
    json_open_object(json, NULL);
    json_string(json, "id", example->code);
    add_text_object(json, "shortDescription", title_of(example->code));
    add_text_object(json, "fullDescription", describe_code(example->code));
    add_text_object(
        json, "help",
        LASTING_TEXT("See '%s' in animgraph's docs/diagnostics.md, docs/cli.md or docs/diff.md.", example->code));
    json_open_object(json, "defaultConfiguration");
    json_string(json, "level", severity_name(example->severity));
    json_close_object(json);
    json_close_object(json);
}

/* Adds a rule for each code that occurs. `rules` receives each code's index. */
static void add_tool(ag_text *json, const command_results *results, ag_names *rules) {
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_string(json, "name", "animgraph");
    json_string(json, "version", ag_version());
    json_open_list(json, "rules");
    for (uint32_t i = 0, count = 0; i < results->diagnostics.count; i++) {
        const ag_diagnostic *diagnostic = &AG_ITEMS(results->diagnostics, ag_diagnostic)[i];
        if (!ag_names_claim(console_memory(), rules, 0, diagnostic->code, count)) continue;
        count++;
        add_rule(json, diagnostic);
    }
    json_close_list(json);
    json_close_object(json);
    json_close_object(json);
}

static void add_run(ag_text *json, const command_results *results) {
    ag_names rules = {0};
    json_open_object(json, NULL);
    add_tool(json, results, &rules);
    json_string(json, "columnKind", "unicodeCodePoints");
    json_open_list(json, "results");
    for (uint32_t i = 0; i < results->diagnostics.count; i++) {
        const ag_diagnostic *diagnostic = &AG_ITEMS(results->diagnostics, ag_diagnostic)[i];
        add_result(json, diagnostic, ag_names_find(&rules, 0, diagnostic->code));
    }
    json_close_list(json);
    json_close_object(json);
    ag_names_free(console_memory(), &rules);
}

void add_sarif_results(ag_text *json, const command_results *results) {
    json_open_object(json, NULL);
    json_string(json, "$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_string(json, "version", "2.1.0");
    json_open_list(json, "runs");
    add_run(json, results);
    json_close_list(json);
    json_close_object(json);
    ag_text_add(json, "\n");
}
