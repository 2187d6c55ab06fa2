/* What each diagnostic code means, in a sentence. docs/diagnostics.md and docs/cli.md say more. */
#include "results.h"

#include <string.h>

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
    {"unknown-joint", "A name is used as a joint, but the model has none by that name."},
    {"bad-condition", "A transition's condition cannot be parsed, or compares what cannot be compared."},
    {"bad-transition", "A transition's ends or timing do not fit together."},
    {"bad-blend", "A blend tree's arguments, motions and thresholds do not fit together."},
    {"bad-reference", "One part of a file refers to another in a way that cannot be followed."},
    {"bad-model", "A model's skeleton or keys cannot be played."},
    {"bad-mirror", "A clip is mirrored, but the model's joints cannot be paired left and right."},
    {"unsupported-extension", "A glTF file requires an extension for its animation that animgraph cannot read."},
    {"unreadable", "A file is missing, is not a regular file, or cannot be read."},
    {"bad-option", "An option of the call or the command has a value that cannot be used."},
    {"out-of-memory", "Memory ran out before the file was checked."},
    {"bad-state", "A saved state is damaged, or is not of this graph."},
    {"unknown-format", "The file is not of a kind that this command reads."},
    {"no-effect", "A key or an option is given where it changes nothing."},
    {"unused-variable", "A variable is declared, but nothing in the graph reads it."},
    {"unused-clip", "A clip is declared, but no node plays it."},
    {"unreachable-node", "No transition that can be taken leads to the node."},
    {"dead-end", "A character can get stuck in a one-shot that has no way out, or at the exit of a sub-graph."},
    {"never-true", "No values of the variables make the condition hold."},
    {"shadowed-transition", "An earlier transition is always taken first, so this one never is."},
    {"instant-loop", "Transitions lead round in a circle without any time passing."},
    {"missed-trigger", "A transition tests a trigger at an instant when it has lapsed already."},
    {"no-centre", "A directional blend tree has no motion at its centre."},
    {"not-checked", "The search for warnings ran out of its budget, so a part of the graph was not checked."},
    {"marker-mismatch", "Clips that are blended in step do not have the same sync markers."},
    {"past-sheet", "A sprite clip's frames reach beyond its sheet."},
    {"not-imported", "Something in another tool's file has no counterpart in a graph, and is left out."},
    {"adjusted", "Something in another tool's file is changed so that a graph can hold it."},
    {"state-dropped", "A part of a saved state no longer fits the graph, and is left out."},
    {"nothing-to-check", "The paths hold no graph or scenario, or no scenario has an expectation."},
    {"failed-expectation", "A step of a scenario did not do what it expects."},
    {"low-coverage", "The scenarios reach a smaller share of the nodes and transitions than is required."},
    {"uncovered-node", "No scenario enters the node."},
    {"uncovered-transition", "No scenario takes the transition."},
    {"overflow", "An update had more transitions or events than there is room for."},
};

const char *describe_code(const char *code) {
    for (size_t i = 0; i < AG_COUNT(descriptions); i++)
        if (!strcmp(code, descriptions[i][0])) return descriptions[i][1];
    return code;
}
