/* Looks up the arguments of a call in a condition, and lists the call for its layer. */
#include "load/nodes.h"
#include "load/variables.h"

#include <stdio.h>

static uint32_t use_window(ag_loader *loader, const cJSON *when, const char *name) {
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_EVENTS, name);
    if (ag_names_find(&loader->own_names, AG_SPACE_WINDOWS, name) != AG_NONE) return id;
    if (!ag_is_first_error(loader, AG_SPACE_EVENTS, name)) return AG_NONE;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->own_names, AG_SPACE_WINDOWS, "", &suggestion);
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_EVENT, when, "no clip has a window '%s'%s", name,
                   id == AG_NONE ? suggestion.text : ": give that event an 'end', or on a sprite an 'endFrame'");
    return AG_NONE;
}

uint32_t ag_use_layer(ag_loader *loader, const cJSON *at, const char *name) {
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_LAYERS, name);
    if (id != AG_NONE || loader->nodes_broken) return id;
    ag_suggestion suggestion = {.wanted = name};
    ag_suggest_names(loader, &loader->names, AG_SPACE_LAYERS, "", &suggestion);
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_LAYER, at, "there is no layer '%s'%s", name, suggestion.text);
    return AG_NONE;
}

/* Layers choose in their order, so only an earlier one has chosen when this one does. A rule may ask about any. */
static uint32_t use_earlier_layer(ag_loader *loader, const cJSON *when, const char *name) {
    if (loader->is_in_rules) return ag_use_layer(loader, when, name);
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_LAYERS, name);
    if (id < loader->layers.count - 1) return id;
    ag_suggestion suggestion = {.wanted = name};
    if (id == AG_NONE) ag_suggest_names(loader, &loader->names, AG_SPACE_LAYERS, "", &suggestion);
    ag_diagnose_at(loader, AG_CODE_UNKNOWN_LAYER, when, "no layer '%s' is listed before this one%s", name,
                   *suggestion.text ? suggestion.text : ", and a condition sees only earlier layers");
    return AG_NONE;
}

static uint32_t use_node_of(ag_loader *loader, const cJSON *when, uint32_t layer, const char *const names[2]) {
    const uint32_t id = ag_names_find(&loader->names, AG_SPACE_NODES + layer, names[1]);
    if (id == AG_NONE) {
        ag_suggestion suggestion = {.wanted = names[1]};
        ag_suggest_names(loader, &loader->names, AG_SPACE_NODES + layer, "", &suggestion);
        ag_diagnose_at(loader, AG_CODE_UNKNOWN_NODE, when, "the layer '%s' has no node '%s'%s", names[0], names[1],
                       suggestion.text);
        return AG_NONE;
    }
    const ag_node_def *node = &ag_loaded_nodes(loader)[id];
    if (ag_can_be_current(node) || node->kind == AG_NODE_SUB_GRAPH) return id;
    ag_diagnose_at(loader, AG_CODE_BAD_CONDITION, when, "a layer is never in '%s': name a plain node or a sub-graph",
                   names[1]);
    return AG_NONE;
}

static uint32_t use_number(ag_loader *loader, const cJSON *when, const char *name) {
    const uint32_t id = ag_use_variable(loader, when, name);
    if (id == AG_NONE || ag_is_numeric(ag_loaded_variables(loader)[id].type)) return id;
    if (!ag_is_first_error(loader, AG_SPACE_VARIABLES, name)) return AG_NONE;
    ag_diagnose_at(loader, AG_CODE_BAD_CONDITION, when, "'length' needs floats or ints, and '%s' is neither", name);
    ag_relate_type(loader, id);
    return AG_NONE;
}

/* Returns whether all are known. */
static bool find_arguments(ag_loader *loader, const cJSON *when, const char *const names[2], ag_call *call) {
    uint32_t *ids = call->arguments;
    if (call->function == AG_FUNCTION_WINDOW) {
        ids[0] = use_window(loader, when, names[0]);
        return ids[0] != AG_NONE;
    }
    ids[0] = (call->function == AG_FUNCTION_LENGTH ? use_number : use_earlier_layer)(loader, when, names[0]);
    if (ids[0] == AG_NONE) return false;
    if (call->function == AG_FUNCTION_IN)
        ids[1] = use_node_of(loader, when, ids[0], names);
    else
        ids[1] = (call->function == AG_FUNCTION_LENGTH ? use_number : ag_use_tag)(loader, when, names[1]);
    return ids[1] != AG_NONE;
}

uint32_t ag_use_call(ag_loader *loader, const cJSON *when, ag_function function, const char *const names[2]) {
    ag_call_def def = {.call = {function, {AG_NONE, AG_NONE}}};
    if (!find_arguments(loader, when, names, &def.call)) return AG_NONE;
    const unsigned owner = loader->is_in_rules ? 0 : loader->layers.count;
    char key[48];
    snprintf(key, sizeof key, "%u %u %u %u", owner, (unsigned)function, (unsigned)def.call.arguments[0],
             (unsigned)def.call.arguments[1]);
    const uint32_t known = ag_names_find(&loader->own_names, AG_SPACE_CALLS, key), id = loader->calls.count;
    if (known != AG_NONE) return known;
    if (!ag_within_limit(loader, ag_json_offset(when), id + 1, AG_MAX_CALLS, "different calls in conditions"))
        return AG_NONE;
    if (function != AG_FUNCTION_LENGTH && !loader->is_in_rules) def.cell = ag_add_cell(loader);
    if (!AG_PUSH(loader->memory, &loader->calls, def)) return AG_NONE;
    ag_names_add(loader->memory, &loader->own_names, AG_SPACE_CALLS, key, id);
    if (loader->is_in_rules) return id;
    ag_layer_def *layer = &ag_loaded_layers(loader)[loader->layers.count - 1];
    layer->calls.count++;
    layer->reads_windows |= function == AG_FUNCTION_WINDOW;
    layer->reads_layers |= function == AG_FUNCTION_IN || function == AG_FUNCTION_TAGGED;
    return id;
}
