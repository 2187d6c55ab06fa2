/* Loads the graph, and drives its one instance. */
#include "common/scenario/scenario.h"
#include "module.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_EVENTS = 4096, MOST_TRACE_STEPS = 1024 };

character shown;

static bool make_character(void) {
    const size_t instance_size = ag_instance_size(shown.graph), inertia_size = ag_inertia_size(shown.model);
    char *state = malloc(instance_size + inertia_size);
    shown.state_size = instance_size + inertia_size;
    shown.instance = ag_instance_init(state, instance_size, shown.graph);
    shown.output = ag_output_create_with(
        shown.graph, 1, &(ag_output_options){.max_events = MOST_EVENTS, .max_trace = MOST_TRACE_STEPS});
    if (!shown.instance || !shown.output || !shown.model) return shown.instance && shown.output;
    shown.inertia = ag_inertia_init(state + instance_size, inertia_size, shown.model);
    shown.pose = ag_pose_create(shown.model, NULL);
    shown.matrices = calloc(ag_joint_count(shown.model) + 1, sizeof *shown.matrices);
    return shown.pose && shown.matrices;
}

const char *view_load(const char *graph) {
    ag_report *report = NULL;
    const ag_rig_options options = {.graph.skip_checks = true, .model = shown.model, .optional_model = true};
    shown.rig = ag_rig_load_memory(graph, strlen(graph), &options, &report);
    shown.graph = ag_rig_graph(shown.rig);
    if (!shown.rig) return ag_report_text(report);
    ag_report_destroy(report);
    return make_character() ? "" : "out of memory";
}

void *view_state(void) { return shown.instance; }
size_t view_state_size(void) { return shown.state_size; }

void view_set(ag_variable variable, double value) {
    ag_variable_info info;
    if (ag_describe_variable(shown.graph, variable, &info) == AG_OK)
        make_assignment(shown.instance, &(assignment){value, variable, info.type});
}

void view_play(ag_node node, float fade, bool restart, bool force, bool inertial) {
    ag_play(shown.instance, node,
            &(ag_play_options){.fade = fade, .restart = restart, .force = force, .inertial = inertial});
}

void view_update(float dt) {
    ag_update(shown.instance, dt, shown.output);
    if (shown.model) ag_pose_inertialize(shown.pose, shown.rig, shown.output, 0, dt, shown.inertia);
}

/* With a copy of the inertia, since a look is no update. */
void view_resample(void) {
    ag_resample(shown.instance, shown.output);
    const size_t size = ag_inertia_size(shown.model);
    void *copy = size ? malloc(size) : NULL;
    if (copy) ag_pose_inertialize(shown.pose, shown.rig, shown.output, 0, 0, memcpy(copy, shown.inertia, size));
    free(copy);
}
