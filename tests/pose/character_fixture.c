#include "pose/character_fixture.h"

#include <string.h>

enum { MOST_MADE = 16 };

static struct {
    ag_model *models[MOST_MADE];
    ag_rig *rigs[MOST_MADE];
    ag_character *characters[MOST_MADE];
    size_t model_count, rig_count, character_count;
} made;

void build_figure(void) {
    const ag_joint body = add_joint("body", AG_NONE, 0, 1, 0), arm = add_joint("arm", body, 0, 0, 0);
    add_joint("hand", arm, 0, 0.5F, 0);
    const ag_curve glow = add_curve("glow", 1, NULL);
    add_animation("low");
    TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 4), FLOATS(0, 0, 0, 0, 0, 0));
    add_animation("high");
    TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 4), FLOATS(1, 0, 0, 1, 0, 0));
    HOLD(ROTATION, arm, ABOUT_Z(90));
    HOLD(CURVE, glow, 1);
    add_animation("slide");
    TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 4), FLOATS(0, 0, 0, 4, 0, 0));
    TRACK(CURVE, glow, LINEAR, FLOATS(0, 4), FLOATS(0, 4));
}

void clear_characters(void) {
    while (made.character_count) ag_character_destroy(made.characters[--made.character_count]);
    while (made.rig_count) ag_rig_destroy(made.rigs[--made.rig_count]);
    while (made.model_count) ag_model_destroy(made.models[--made.model_count]);
    clear_fixture();
}

const ag_model *new_model(void) {
    ag_model *model = ag_model_create(&fixture.source, NULL, NULL);
    REQUIRE(model && made.model_count < MOST_MADE);
    return made.models[made.model_count++] = model;
}

const ag_rig *new_rig(const ag_model *model, const char *graph) {
    const ag_rig_options options = {
        .graph.allocator = ledger_allocator(&fixture.memory), .model = model, .optional_model = true};
    ag_report *report;
    ag_rig *rig = ag_rig_load_memory(graph, strlen(graph), &options, &report);
    cr_assert_not_null(rig, "%s", ag_report_text(report));
    ag_report_destroy(report);
    REQUIRE(made.rig_count < MOST_MADE);
    return made.rigs[made.rig_count++] = rig;
}

ag_character *new_character(const ag_rig *rig, ag_character_options options) {
    ag_character *created = ag_character_create(rig, &options);
    REQUIRE(created && made.character_count < MOST_MADE);
    return made.characters[made.character_count++] = created;
}

ag_character *new_figure(void) {
    return new_character(new_rig(new_model(), FIGURE_GRAPH("")), (ag_character_options){0});
}

ag_character *twin_of(const ag_character *original) {
    ag_character *twin = new_character(ag_character_rig(original), (ag_character_options){0});
    REQUIRE(ag_character_copy(twin, original) == AG_OK);
    return twin;
}

ag_frame run_frames(ag_character *played, int count) {
    ag_frame frame = {0};
    while (count--) REQUIRE(ag_character_update(played, DT, &frame) == AG_OK);
    return frame;
}

void fire_go(ag_character *played) {
    ag_instance *instance = ag_character_instance(played);
    REQUIRE(ag_fire(instance, ag_find_variable(ag_instance_graph(instance), "go")) == AG_OK);
}

void play_node(ag_character *played, const char *node, ag_play_options options) {
    ag_instance *instance = ag_character_instance(played);
    REQUIRE(ag_play(instance, ag_find_node(ag_instance_graph(instance), AG_BASE_LAYER, node), &options) == AG_OK);
}

ag_matrix joint_of(ag_character *posed, const char *joint) {
    ag_frame frame;
    const ag_joint id = ag_find_joint(ag_rig_model(ag_character_rig(posed)), joint);
    REQUIRE(id != AG_NONE);
    REQUIRE(ag_character_pose(posed, &frame) == AG_OK);
    return frame.joints[id];
}

double arm_of(ag_character *posed) { return joint_of(posed, "arm").m[12]; }

uint64_t pose_bits(ag_character *posed) {
    ag_frame frame;
    REQUIRE(ag_character_pose(posed, &frame) == AG_OK);
    return digest_frame_pose(0, ag_rig_model(ag_character_rig(posed)), &frame);
}
