#include "art/fixture.h"

#include "base/codes.h"
#include "model/geometry.h"

#include <stdlib.h>

enum {
    ROOT,
    HIPS,
    SPINE,
    HEAD,
    LEFT_THIGH,
    LEFT_SHIN,
    LEFT_FOOT,
    RIGHT_THIGH,
    RIGHT_SHIN,
    RIGHT_FOOT,
    LEFT_ARM,
    LEFT_FOREARM,
    LEFT_HAND,
    RIGHT_ARM,
    RIGHT_FOREARM,
    RIGHT_HAND,
    TARGET,
    JOINTS
};
enum { KEYS = 41 };

static const struct {
    const char *name;
    ag_joint parent;
    ag_vector offset;
} skeleton[JOINTS] = {
    {"root", AG_NONE, {0, 0, 0}},
    {"hips", ROOT, {0, 0.9, 0}},
    {"spine", HIPS, {0, 0.3, 0}},
    {"head", SPINE, {0, 0.4, 0}},
    {"thigh.L", HIPS, {0.1, 0, 0}},
    {"shin.L", LEFT_THIGH, {0, -0.45, 0}},
    {"foot.L", LEFT_SHIN, {0, -0.45, 0}},
    {"thigh.R", HIPS, {-0.1, 0, 0}},
    {"shin.R", RIGHT_THIGH, {0, -0.45, 0}},
    {"foot.R", RIGHT_SHIN, {0, -0.45, 0}},
    {"upper_arm.L", SPINE, {0.2, 0.2, 0}},
    {"forearm.L", LEFT_ARM, {0.25, 0, 0}},
    {"hand.L", LEFT_FOREARM, {0.25, 0, 0}},
    {"upper_arm.R", SPINE, {-0.2, 0.2, 0}},
    {"forearm.R", RIGHT_ARM, {-0.25, 0, 0}},
    {"hand.R", RIGHT_FOREARM, {-0.25, 0, 0}},
    {"target", ROOT, {0, 0, 1}},
};

typedef struct design {
    const char *name;
    double duration, travel;
    double strides, stance, delay; /* the last two are shares of a stride */
    double sink[2], wave;          /* of the hips at the start and the end, and of the hand in the middle */
} design;

static const design designs[] = {
    {"idle", .duration = 2},
    {"walk", 1, 1, .strides = 1, .stance = 0.6},
    {"run", 0.5, 2, .strides = 1, .stance = 0.3},
    {"late", 0.5, 2, .strides = 1, .stance = 0.3, .delay = 0.3},
    {"twice", 2, 2, .strides = 2, .stance = 0.6},
    {"clipped", 0.95, .strides = 0.95, .stance = 0.6},
    {"fall", 1, .sink = {0, 0.8}},
    {"lie", 1, .sink = {0.8, 0.8}},
    {"wave", 1, .wave = 0.8},
};

/* A foot goes back along the ground, and then forwards through the air. */
static ag_vector step_at(const design *clip, double stride) {
    const double phase = ag_fraction(stride - clip->delay);
    if (phase < clip->stance) return (ag_vector){0, 0, 0.3 - 0.6 * phase / clip->stance};
    const double swung = (phase - clip->stance) / (1 - clip->stance);
    return (ag_vector){0, 0.15 * ag_sine(AG_PI * swung), 0.6 * swung - 0.3};
}

static ag_vector shift_at(const design *clip, size_t joint, double phase) {
    if (joint == ROOT) return (ag_vector){0, 0, clip->travel * phase};
    if (joint == HIPS) return (ag_vector){0, -clip->sink[0] - (clip->sink[1] - clip->sink[0]) * phase, 0};
    if (joint == RIGHT_HAND) return (ag_vector){0, clip->wave * ag_sine(AG_PI * phase), 0};
    if (joint == TARGET) return (ag_vector){0, 0, 5 * phase};
    const bool steps = clip->strides > 0 && (joint == LEFT_FOOT || joint == RIGHT_FOOT);
    return steps ? step_at(clip, clip->strides * phase + (joint == LEFT_FOOT ? 0 : 0.5)) : (ag_vector){0};
}

typedef struct keys {
    float times[KEYS], values[JOINTS][KEYS][3];
    ag_track_source tracks[JOINTS];
} keys;

static ag_animation_source make_animation(const design *clip, double units, keys *room) {
    for (size_t joint = 0; joint < JOINTS; joint++) {
        for (size_t key = 0; key < KEYS; key++) {
            const double phase = (double)key / (KEYS - 1);
            room->times[key] = (float)(phase * clip->duration);
            ag_store_vector(room->values[joint][key],
                            ag_scaled(ag_plus(skeleton[joint].offset, shift_at(clip, joint, phase)), units));
        }
        room->tracks[joint] = (ag_track_source){
            .times = room->times, .values = room->values[joint][0], .key_count = KEYS, .target = (uint32_t)joint};
    }
    return (ag_animation_source){.name = clip->name, .tracks = room->tracks, .track_count = JOINTS};
}

ag_model *make_figure(float units_per_metre) {
    ag_joint_source joints[JOINTS];
    for (size_t i = 0; i < JOINTS; i++) {
        joints[i] =
            (ag_joint_source){skeleton[i].name, skeleton[i].parent, {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
        ag_store_vector(joints[i].rest.translation, ag_scaled(skeleton[i].offset, units_per_metre));
    }
    keys *room = calloc(COUNT(designs), sizeof *room);
    cr_assert(room);
    ag_animation_source animations[COUNT(designs)];
    for (size_t i = 0; i < COUNT(designs); i++) animations[i] = make_animation(&designs[i], units_per_metre, &room[i]);
    const ag_model_source source = {
        .joints = joints, .animations = animations, .joint_count = JOINTS, .animation_count = COUNT(designs)};
    ag_model *figure = ag_model_create(&source, NULL, NULL);
    free(room);
    cr_assert(figure);
    return figure;
}

static ag_report *check_allowing(const ag_model *figure, const char *text, const char *allowed) {
    ag_report *report = NULL;
    ag_rig_destroy(ag_check_art_memory(text, strlen(text),
                                       &(ag_art_options){.rig = {.graph.allow = allowed, .model = figure}}, &report));
    return report;
}

ag_report *check_with_figure(const ag_model *figure, const char *text) { return check_allowing(figure, text, NULL); }

static void expect_with_figure(const ag_model *figure, const char *code, const char *marked, const char *says) {
    buffer text = without_marks(marked), codes = {0}, others = {0};
    buffer_extend(&codes, 0);
    for (size_t marks = strlen(marked) - text.size; marks; marks--) buffer_printf(&codes, "%s ", code);
    for (const char *const *word = ag_warning_words; *word; word++)
        if (strcmp(*word, code) != 0 && strcmp(*word, "not-checked") != 0) buffer_printf(&others, "%s,", *word);
    ag_report *report = check_allowing(figure, text.bytes, others.bytes);
    expect_report(report, &(mistake){marked, codes.bytes, says});
    ag_report_destroy(report);
    buffer_free(&text);
    buffer_free(&codes);
    buffer_free(&others);
}

void expect_motion_warnings(const char *code, const mistake *cases, size_t count) {
    static const float units[] = {1, 100, 0.01F};
    for (size_t i = 0; i < COUNT(units); i++) {
        ag_model *figure = make_figure(units[i]);
        for (size_t j = 0; j < count; j++) expect_with_figure(figure, code, cases[j].marked, i ? NULL : cases[j].says);
        ag_model_destroy(figure);
    }
}
