/* Loads the graph and drives its one character. It also has the module's memory. */
#include "common/scenario/scenario.h"
#include "module.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_EVENTS = 4096, MOST_TRACE_STEPS = 1024 };

character shown;
static ag_memory memory;
static ag_text result = {&memory, {0}};

/* These two stand in for the command's, since the module shares some of its files. */
ag_memory *console_memory(void) { return &memory; }
ag_text console_text(void) { return (ag_text){&memory, {0}}; }

ag_text *start_result(void) {
    ag_text_truncate(&result, 0);
    return &result;
}

/* Makes room for an argument from JavaScript. It is zeroed and one byte longer, so that a text ends in a NUL. */
EXPORT void *view_allocate(size_t size) {
    void *bytes = calloc(size + 1, 1);
    if (!bytes) abort();
    return bytes;
}

EXPORT void view_release(void *bytes) { free(bytes); }

static bool make_character(void) {
    const ag_output_options room = {.max_events = MOST_EVENTS, .max_trace = MOST_TRACE_STEPS};
    const ag_character_options options = {.workspace = ag_workspace_create(shown.rig, &room)};
    const size_t size = ag_round_up(ag_character_size(shown.rig, &options), _Alignof(root_total));
    shown.state_size = size + sizeof(root_total);
    char *state = options.workspace ? malloc(shown.state_size) : NULL;
    if (!state) return false;
    shown.character = ag_character_init(state, size, shown.rig, &options);
    shown.moved = (root_total *)(void *)(state + size);
    *shown.moved = NO_ROOT_MOTION;
    shown.instance = ag_character_instance(shown.character);
    return ag_character_resample(shown.character, &shown.frame) == AG_OK;
}

/* Returns the errors, or an empty text. If there is a model, view_load_model must come first, and so must view_add_file
 * for each atlas. */
EXPORT const char *view_load(const char *graph) {
    ag_report *report = NULL;
    const ag_rig_options options = {
        .graph = {.skip_checks = true, .files.open = open_page_file}, .model = shown.model, .optional_model = true};
    shown.rig = ag_rig_load_memory(graph, strlen(graph), &options, &report);
    shown.graph = ag_rig_graph(shown.rig);
    if (!shown.rig) return ag_report_text(report);
    ag_report_destroy(report);
    return make_character() ? "" : "out of memory";
}

EXPORT void *view_state(void) { return shown.character; }
EXPORT size_t view_state_size(void) { return shown.state_size; }

EXPORT void view_set(ag_variable variable, double value) {
    ag_variable_info info;
    if (ag_describe_variable(shown.graph, variable, &info) == AG_OK)
        make_assignment(shown.instance, &(variable_assignment){value, variable, info.type});
}

/* `clip` is for a slot, or AG_NONE. */
EXPORT void view_play(ag_node node, ag_clip clip, float fade, float offset, float speed, bool restart, bool force,
                      bool inertial) {
    const ag_play_options options = {
        .fade = fade, .restart = restart, .force = force, .inertial = inertial, .offset = offset, .speed = speed};
    if (clip == AG_NONE)
        ag_play(shown.instance, node, &options);
    else
        ag_play_clip(shown.instance, node, clip, &options);
}

EXPORT void view_stop(ag_layer layer, float fade) { ag_stop(shown.instance, layer, fade); }

EXPORT void view_set_variant(int32_t variant, float fade) {
    ag_set_variant(shown.instance, variant_from_page(variant), fade);
}

EXPORT void view_set_seed(uint32_t seed) { ag_set_seed(shown.instance, seed); }

EXPORT void view_update(float dt) {
    if (ag_character_advance(shown.character, dt, &shown.frame) == AG_OK)
        add_root_motion(shown.moved, &shown.frame.root_motion);
}

/* Gives the samples and the pose without an update. */
EXPORT void view_resample(void) { ag_character_resample(shown.character, &shown.frame); }
