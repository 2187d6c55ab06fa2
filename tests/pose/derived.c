/* Animations that are copied into another model, cut, or played there and back, held against their originals. */
#include "pose/fixture.h"
#include "support/random_model.h"

#include <string.h>

enum { SEEDS = 25 };
/* Drawn keys are at multiples of this many seconds, and may jump there. */
#define TICK 0x1p-7F

static drawn_model *drawn;
static ag_model *original, *combined;

static void clear_models(void) {
    ag_model_destroy(combined);
    ag_model_destroy(original);
    free(drawn);
    combined = original = NULL;
    drawn = NULL;
}

TestSuite(derived, .fini = clear_models);

static void draw_original(dice *random) {
    clear_models();
    drawn = draw_model(random);
    original = ag_model_create(&drawn->source, NULL, NULL);
    cr_assert_not_null(original);
}

static void combine(ag_combination combination) {
    ag_report *report;
    ag_model *made = ag_model_combine(&combination, NULL, &report);
    cr_assert_not_null(made, "%s", ag_report_text(report));
    ag_report_destroy(report);
    ag_model_destroy(combined);
    combined = made;
}

typedef struct sampled {
    ag_transform joints[DRAWN_JOINTS];
    float curves[4];
} sampled;

static sampled sample(const ag_model *model, const char *animation, float time) {
    sampled result = {0};
    ag_pose *pose = ag_pose_create(model, NULL);
    cr_assert_eq(ag_pose_sample(pose, ag_find_animation(model, animation), time), AG_OK, "%s", animation);
    cr_assert_eq(ag_pose_transforms(pose, result.joints, DRAWN_JOINTS), AG_OK);
    cr_assert_eq(ag_pose_curve(pose, 0, result.curves, 1), AG_OK);
    cr_assert_eq(ag_pose_curve(pose, 1, result.curves + 1, 3), AG_OK);
    ag_pose_destroy(pose);
    return result;
}

static void expect_same_pose(const sampled *actual, const sampled *expected, double radians, double distance) {
    double worst_angle = 0, worst_distance = 0;
    for (ag_joint joint = 0; joint < ag_joint_count(original); joint++) {
        const ag_transform *a = &actual->joints[joint], *b = &expected->joints[joint];
        const double rotation[4] = {a->rotation[0], a->rotation[1], a->rotation[2], a->rotation[3]};
        worst_angle = fmax(worst_angle, angle_between(rotation, b->rotation));
        for (size_t i = 0; i < 3; i++) {
            worst_distance = fmax(worst_distance, fabsf(a->translation[i] - b->translation[i]));
            worst_distance = fmax(worst_distance, fabsf(a->scale[i] - b->scale[i]));
        }
    }
    for (size_t i = 0; i < COUNT(actual->curves); i++)
        worst_distance = fmax(worst_distance, fabsf(actual->curves[i] - expected->curves[i]));
    assert_within(worst_angle, 0, radians);
    assert_within(worst_distance, 0, distance);
}

static float duration_of(const ag_model *model, const char *animation) {
    ag_animation_info info;
    cr_assert_eq(ag_describe_animation(model, ag_find_animation(model, animation), &info), AG_OK, "%s", animation);
    return info.duration;
}

static const char *const names[DRAWN_ANIMATIONS] = {"animation0", "animation1", "animation2", "animation3"};

Test(derived, a_library_with_the_same_skeleton_keeps_its_keys) {
    static const char *const copies[DRAWN_ANIMATIONS] = {"_animation0", "_animation1", "_animation2", "_animation3"};
    for (dice random = {1}, seeds = {0}; seeds.state < SEEDS; seeds.state++) {
        draw_original(&random);
        combine((ag_combination){original, &(ag_library){.model = original, .prefix = "_"}, .library_count = 1});
        for (size_t id = 0; id < DRAWN_ANIMATIONS; id++) {
            cr_assert_eq(duration_of(combined, copies[id]), duration_of(original, names[id]));
            for (unsigned step = 0; step < 20; step++) {
                const float time = (float)step * 0.0625F + (float)(step % 2) * 0.003F;
                const sampled expected = sample(original, names[id], time), own = sample(combined, names[id], time),
                              copy = sample(combined, copies[id], time);
                expect_same_pose(&own, &expected, ROTATION_BOUND, 5e-5);
                expect_same_pose(&copy, &expected, ROTATION_BOUND, 5e-5);
            }
        }
    }
}

Test(derived, combining_again_and_again_rounds_no_key_again) {
    dice random = {7};
    draw_original(&random);
    combine((ag_combination){.body = original});
    for (unsigned round = 0; round < 10; round++) combine((ag_combination){.body = combined});
    for (unsigned step = 0; step < 100; step++) {
        const sampled expected = sample(original, names[0], (float)step * 0.013F),
                      actual = sample(combined, names[0], (float)step * 0.013F);
        expect_same_pose(&actual, &expected, 1e-12, 0);
    }
}

Test(derived, a_part_plays_as_that_stretch_of_its_original_and_ping_pong_plays_it_back) {
    for (dice random = {2}, seeds = {0}; seeds.state < SEEDS; seeds.state++) {
        draw_original(&random);
        const char *name = names[seeds.state % DRAWN_ANIMATIONS];
        const unsigned half_ticks = (unsigned)(duration_of(original, name) / TICK);
        const float start = (float)roll_below(&random, half_ticks) * TICK / 2;
        const float length = (float)(1 + roll_below(&random, half_ticks)) * TICK / 2;
        const ag_derived_animation derived[] = {{"part", name, start, start + length, true, false},
                                                {"both", name, start, start + length, true, true}};
        combine((ag_combination){original, .derived = derived, .derived_count = COUNT(derived)});
        assert_near(duration_of(combined, "part"), length);
        assert_near(duration_of(combined, "both"), 2 * length);
        for (unsigned eighths = 1; (float)eighths * TICK / 8 < length; eighths += 12) {
            const float time = (float)eighths * TICK / 8;
            const sampled expected = sample(original, name, start + time), part = sample(combined, "part", time),
                          there = sample(combined, "both", time), back = sample(combined, "both", 2 * length - time);
            expect_same_pose(&part, &expected, ROTATION_BOUND, 1e-4);
            expect_same_pose(&there, &expected, ROTATION_BOUND, 1e-4);
            expect_same_pose(&back, &expected, ROTATION_BOUND, 1e-4);
        }
    }
}

Test(derived, a_part_of_no_length_is_a_pose) {
    dice random = {3};
    draw_original(&random);
    const ag_derived_animation still = {"still", names[3], 0.25F, 0.25F, true, false};
    combine((ag_combination){original, .derived = &still, .derived_count = 1});
    cr_assert_eq(duration_of(combined, "still"), 0);
    const sampled expected = sample(original, names[3], 0.25F), actual = sample(combined, "still", 9);
    expect_same_pose(&actual, &expected, ROTATION_BOUND, 2e-5);
}

Test(derived, one_replaces_its_namesake_but_others_are_still_made_from_the_original) {
    dice random = {4};
    draw_original(&random);
    const ag_derived_animation derived[] = {{names[1], names[1], .end = 0.125F, .has_end = true},
                                            {"rest", names[1], .start = 0.125F}};
    combine((ag_combination){original, .derived = derived, .derived_count = COUNT(derived)});
    cr_assert_eq(ag_animation_count(combined), DRAWN_ANIMATIONS + 1);
    cr_assert_eq(ag_find_animation(combined, names[1]), 1);
    assert_near(duration_of(combined, names[1]), 0.125);
    assert_near(duration_of(combined, "rest"), duration_of(original, names[1]) - 0.125F);
}

Test(derived, an_end_that_is_rounded_up_is_the_end) {
    dice random = {5};
    draw_original(&random);
    const ag_derived_animation all = {"all", names[0], .end = duration_of(original, names[0]) + 0.004F,
                                      .has_end = true};
    combine((ag_combination){original, .derived = &all, .derived_count = 1});
    cr_assert_eq(duration_of(combined, "all"), duration_of(original, names[0]));
}

Test(derived, mistakes_are_named) {
    static const struct {
        ag_derived_animation derived;
        const char *says;
    } mistakes[] = {
        {{"a", .animation = "animatoin0"}, "did you mean 'animation0'? [unknown-clip]"},
        {{"a", .animation = "first"}, "there is no animation 'first'"},
        {{"a", "animation0", .start = -1}, "the start of 'a' must be from 0 to"},
        {{"a", "animation0", .start = NAN}, "the start of 'a' must be from 0 to"},
        {{"a", "animation0", .end = 99, .has_end = true}, "the end of 'a' must be from 0 to"},
        {{"a", "animation0", .start = 0.2F, .end = 0.1F, .has_end = true}, "is before its start [out-of-range]"},
        {{"first", .animation = "animation0"}, "are called 'first' [duplicate-animation]"},
        {{NULL, .animation = "animation0"}, "derived[1] needs a name and an animation [bad-option]"},
    };
    dice random = {6};
    draw_original(&random);
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        const ag_derived_animation derived[] = {{"first", .animation = names[0]}, mistakes[i].derived};
        ag_report *report;
        cr_assert_null(
            ag_model_combine(&(ag_combination){original, .derived = derived, .derived_count = 2}, NULL, &report));
        cr_assert(strstr(ag_report_text(report), mistakes[i].says), "%s", ag_report_text(report));
        ag_report_destroy(report);
    }
}
