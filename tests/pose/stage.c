#include "pose/stage.h"

#include <string.h>

pose_stage stage;

ag_joint add_joint(const char *name, ag_joint parent, float x, float y, float z) {
    stage.source.joints = stage.joints;
    stage.joints[stage.source.joint_count] =
        (ag_joint_source){.name = name, .parent = parent, .rest = {{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}}};
    return stage.source.joint_count++;
}

static const float *keep(const float *numbers, size_t count) {
    cr_assert_leq(stage.number_count + count, COUNT(stage.numbers));
    stage.number_count += count;
    return memcpy(stage.numbers + stage.number_count - count, numbers, count * sizeof *numbers);
}

ag_curve add_curve(const char *name, uint32_t width, const float *rest) {
    stage.source.curves = stage.curves;
    stage.curves[stage.source.curve_count] =
        (ag_curve_source){.name = name, .rest = rest ? keep(rest, width) : NULL, .width = width};
    return stage.source.curve_count++;
}

void add_animation(const char *name) {
    stage.source.animations = stage.animations;
    stage.animations[stage.source.animation_count++] =
        (ag_animation_source){.name = name, .tracks = stage.tracks + stage.track_count};
}

ag_track_source *add_track(ag_track_kind kind, uint32_t target, ag_interpolation interpolation, const float *times,
                           size_t key_count, const float *values, size_t value_count) {
    stage.animations[stage.source.animation_count - 1].track_count++;
    ag_track_source *track = &stage.tracks[stage.track_count++];
    *track = (ag_track_source){
        .key_count = (uint32_t)key_count, .target = target, .kind = kind, .interpolation = interpolation};
    track->times = keep(times, key_count);
    track->values = keep(values, value_count);
    return track;
}

void make_model(void) {
    ag_report *report;
    stage.model =
        ag_model_create(&stage.source, &(ag_model_options){.allocator = ledger_allocator(&stage.memory)}, &report);
    cr_assert_not_null(stage.model, "%s", ag_report_text(report));
    ag_report_destroy(report);
    stage.pose = ag_pose_create(stage.model, NULL);
    stage.inertia = ag_inertia_create(stage.model);
}

static void drop_rig(void) {
    ag_output_destroy(hero.output);
    ag_instance_destroy(hero.instance);
    ag_report_destroy(hero.report);
    ag_rig_destroy(stage.rig);
    hero = (character){0};
    stage.rig = NULL;
}

void make_rig_with(const char *graph, ag_rig_options options) {
    drop_rig();
    if (!stage.model) make_model();
    options.model = stage.model;
    options.graph.allocator = ledger_allocator(&stage.memory);
    stage.rig = ag_rig_load_memory(graph, strlen(graph), &options, &hero.report);
    cr_assert_not_null(stage.rig, "%s", ag_report_text(hero.report));
    hero.graph = (ag_graph *)(uintptr_t)ag_rig_graph(stage.rig); // NOLINT(performance-no-int-to-ptr): it is only read
    hero.instance = ag_instance_create(hero.graph);
    hero.output = ag_output_create(hero.graph, 1);
    cr_assert_eq(ag_inertia_reset(stage.inertia), AG_OK);
}

void make_rig(const char *graph) { make_rig_with(graph, (ag_rig_options){0}); }

void strike(void) {
    drop_rig();
    ag_inertia_destroy(stage.inertia);
    ag_pose_destroy(stage.pose);
    ag_model_destroy(stage.model);
    REQUIRE(stage.memory.live_blocks == 0);
    memset(&stage, 0, sizeof stage);
}

void advance(double dt) {
    step(dt);
    cr_assert_eq(ag_pose_inertialize(stage.pose, stage.rig, hero.output, 0, (float)dt, stage.inertia), AG_OK);
}

ag_transform local_of(const char *joint) {
    ag_transform transform;
    cr_assert_eq(ag_pose_get_joint(stage.pose, ag_find_joint(stage.model, joint), &transform), AG_OK, "%s", joint);
    return transform;
}

ag_matrix matrix_of(const char *joint) {
    ag_matrix matrices[MOST_ON_STAGE];
    const ag_joint id = ag_find_joint(stage.model, joint);
    REQUIRE(id != AG_NONE && ag_pose_matrices(stage.pose, matrices, COUNT(matrices)) == AG_OK);
    return matrices[id];
}

double curve_of(const char *curve, size_t part) {
    float values[MOST_ON_STAGE];
    REQUIRE(ag_pose_curve(stage.pose, ag_find_curve(stage.model, curve), values, COUNT(values)) == AG_OK);
    return values[part];
}

double angle_between(const double a[4], const float b[4]) {
    double of_a = 0, of_b = 0, apart = 0, together = 0;
    for (size_t i = 0; i < 4; i++) {
        of_a += a[i] * a[i];
        of_b += (double)b[i] * (double)b[i];
    }
    for (size_t i = 0; i < 4; i++) {
        apart += pow(a[i] / sqrt(of_a) - (double)b[i] / sqrt(of_b), 2);
        together += pow(a[i] / sqrt(of_a) + (double)b[i] / sqrt(of_b), 2);
    }
    return 4 * asin(sqrt(fmin(apart, together)) / 2);
}
