/* The model, the rig and the pose that the tests of poses share. */
#include "pose/fixture.h"

#include <string.h>

pose_fixture fixture;

ag_joint add_joint(const char *name, ag_joint parent, float x, float y, float z) {
    fixture.source.joints = fixture.joints;
    fixture.joints[fixture.source.joint_count] =
        (ag_joint_source){.name = name, .parent = parent, .rest = {{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}}};
    return fixture.source.joint_count++;
}

static const float *keep(const float *numbers, size_t count) {
    cr_assert_leq(fixture.number_count + count, COUNT(fixture.numbers));
    fixture.number_count += count;
    return memcpy(fixture.numbers + fixture.number_count - count, numbers, count * sizeof *numbers);
}

ag_curve add_curve(const char *name, uint32_t width, const float *rest) {
    fixture.source.curves = fixture.curves;
    fixture.curves[fixture.source.curve_count] =
        (ag_curve_source){.name = name, .rest = rest ? keep(rest, width) : NULL, .width = width};
    return fixture.source.curve_count++;
}

void add_animation(const char *name) {
    fixture.source.animations = fixture.animations;
    fixture.animations[fixture.source.animation_count++] =
        (ag_animation_source){.name = name, .tracks = fixture.tracks + fixture.track_count};
}

ag_track_source *add_track(ag_track_kind kind, uint32_t target, ag_interpolation interpolation, const float *times,
                           size_t key_count, const float *values, size_t value_count) {
    fixture.animations[fixture.source.animation_count - 1].track_count++;
    ag_track_source *track = &fixture.tracks[fixture.track_count++];
    *track = (ag_track_source){
        .key_count = (uint32_t)key_count, .target = target, .kind = kind, .interpolation = interpolation};
    track->times = keep(times, key_count);
    track->values = keep(values, value_count);
    return track;
}

void make_model(void) {
    ag_report *report;
    fixture.model =
        ag_model_create(&fixture.source, &(ag_model_options){.allocator = ledger_allocator(&fixture.memory)}, &report);
    cr_assert_not_null(fixture.model, "%s", ag_report_text(report));
    ag_report_destroy(report);
    fixture.pose = ag_pose_create(fixture.model, NULL);
    fixture.inertia = ag_inertia_create(fixture.model);
}

static void drop_rig(void) {
    ag_output_destroy(hero.output);
    ag_instance_destroy(hero.instance);
    ag_report_destroy(hero.report);
    ag_rig_destroy(fixture.rig);
    hero = (character){0};
    fixture.rig = NULL;
}

void make_rig_with(const char *graph, ag_rig_options options) {
    drop_rig();
    if (!fixture.model) make_model();
    options.model = fixture.model;
    options.graph.allocator = ledger_allocator(&fixture.memory);
    fixture.rig = ag_rig_load_memory(graph, strlen(graph), &options, &hero.report);
    cr_assert_not_null(fixture.rig, "%s", ag_report_text(hero.report));
    hero.graph = (ag_graph *)(uintptr_t)ag_rig_graph(fixture.rig); // NOLINT(performance-no-int-to-ptr): it is only read
    hero.instance = ag_instance_create(hero.graph);
    hero.output = ag_output_create(hero.graph, 1);
    cr_assert_eq(ag_inertia_reset(fixture.inertia), AG_OK);
}

void make_rig(const char *graph) { make_rig_with(graph, (ag_rig_options){0}); }

void clear_fixture(void) {
    drop_rig();
    ag_inertia_destroy(fixture.inertia);
    ag_pose_destroy(fixture.pose);
    ag_model_destroy(fixture.model);
    REQUIRE(fixture.memory.live_blocks == 0);
    memset(&fixture, 0, sizeof fixture);
}

void advance(double dt) {
    step(dt);
    cr_assert_eq(ag_pose_inertialize(fixture.pose, fixture.rig, hero.output, 0, (float)dt, fixture.inertia), AG_OK);
}

ag_transform local_of(const char *joint) {
    ag_transform transform;
    cr_assert_eq(ag_pose_get_joint(fixture.pose, ag_find_joint(fixture.model, joint), &transform), AG_OK, "%s", joint);
    return transform;
}

ag_matrix matrix_of(const char *joint) {
    ag_matrix matrices[MAX_FIXTURE_ITEMS];
    const ag_joint id = ag_find_joint(fixture.model, joint);
    REQUIRE(id != AG_NONE);
    REQUIRE(ag_pose_matrices(fixture.pose, matrices, COUNT(matrices)) == AG_OK);
    return matrices[id];
}

double curve_of(const char *curve, size_t part) {
    float values[MAX_FIXTURE_ITEMS];
    REQUIRE(ag_pose_curve(fixture.pose, ag_find_curve(fixture.model, curve), values, COUNT(values)) == AG_OK);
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
