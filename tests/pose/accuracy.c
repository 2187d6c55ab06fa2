/* The bound on how far a stored animation strays, and the memory that it saves. */
#include "model/joint_keys.h"
#include "pose/fixture.h"
#include "support/random_figure.h"
#include "support/reference_pose.h"

TestSuite(accuracy, .fini = clear_fixture);

enum { FIGURES = 40, TIMES = 15 };
#define DEFAULT_MM 0.2

static ag_model *create(const ag_model_source *source, float max_error_mm) {
    ag_model *model = ag_model_create(source, &(ag_model_options){.max_error_mm = max_error_mm}, NULL);
    cr_assert_not_null(model);
    return model;
}

/* A third of the times are those of keys. */
static float draw_time(dice *random, const ag_animation_source *animation) {
    const ag_track_source *track = &animation->tracks[roll_below(random, animation->track_count)];
    const double end = track->times[track->key_count - 1];
    return roll_percent(random, 33) ? track->times[roll_below(random, track->key_count)]
                                    : (float)roll_between(random, -0.02 * end, 1.02 * end);
}

static double worst_stray(dice *random, const ag_model_source *source, const ag_model *model, ag_animation animation) {
    ag_pose *pose = ag_pose_create(model, NULL);
    const double size = figure_size(source);
    double worst = 0;
    for (unsigned i = 0; i < TIMES; i++) {
        const float time = draw_time(random, source->animations);
        cr_assert_eq(ag_pose_sample(pose, animation, time), AG_OK);
        worst = fmax(worst, stray_mm(source, size, 0, time, pose));
    }
    ag_pose_destroy(pose);
    return worst;
}

Test(accuracy, random_figures_keep_within_each_bound_and_a_looser_one_takes_less_memory) {
    static const float bounds[] = {0.05F, 0, 2, 100};
    size_t bytes[COUNT(bounds)] = {0};
    for (unsigned seed = 0; seed < FIGURES; seed++) {
        dice random = {seed};
        drawn_figure *figure = draw_figure(&random);
        for (size_t i = 0; i < COUNT(bounds); i++) {
            ag_model *model = create(&figure->source, bounds[i]);
            const double stray = worst_stray(&random, &figure->source, model, 0);
            cr_assert_leq(stray, bounds[i] > 0 ? bounds[i] : DEFAULT_MM, "seed %u: %g mm with the bound %g", seed,
                          stray, (double)bounds[i]);
            bytes[i] += animation_bytes(model);
            ag_model_destroy(model);
        }
        free(figure);
    }
    for (size_t i = 1; i < COUNT(bounds); i++) cr_assert_lt(bytes[i], bytes[i - 1] * 95 / 100);
}

Test(accuracy, by_default_no_rotation_is_off_by_more_than_the_stated_angle) {
    for (unsigned seed = 0; seed < FIGURES; seed++) {
        dice random = {seed};
        drawn_figure *figure = draw_figure(&random);
        ag_model *model = create(&figure->source, 0);
        ag_pose *pose = ag_pose_create(model, NULL);
        for (unsigned i = 0; i < TIMES * figure->animation.track_count / 8; i++) {
            const ag_track_source *track = &figure->tracks[roll_below(&random, figure->animation.track_count)];
            if (track->kind != AG_TRACK_ROTATION) continue;
            const float time = draw_time(&random, &figure->animation);
            double expected[4];
            ag_transform actual;
            evaluate_track(track, 4, time, expected);
            REQUIRE(!ag_pose_sample(pose, 0, time) && !ag_pose_get_joint(pose, track->target, &actual));
            cr_assert_leq(angle_between(expected, actual.rotation), ROTATION_BOUND, "seed %u", seed);
        }
        ag_pose_destroy(pose);
        ag_model_destroy(model);
        free(figure);
    }
}

/* Keys this far apart need every term of the slerp's series. */
Test(accuracy, a_fast_swing_keeps_within_the_stated_angle_between_its_keys) {
    const ag_joint body = add_joint("body", AG_NONE, 0, 0, 0);
    add_animation("swing");
    HOLD(ROTATION, body, ABOUT_X(0));
    for (int degrees = 5; degrees <= 44; degrees += 3) {
        const ag_joint arm = add_joint(NULL, body, (float)degrees, 0, 0);
        TRACK(ROTATION, arm, LINEAR, FLOATS(0, 1, 2, 3),
              FLOATS(ABOUT_X(-degrees), ABOUT_X(degrees), ABOUT_X(-degrees), ABOUT_X(degrees)));
    }
    make_model();
    for (int step = 0; step < 16; step++) {
        const float time = (float)step / 16;
        cr_assert_eq(ag_pose_sample(fixture.pose, 0, time), AG_OK);
        for (const ag_track_source *track = fixture.tracks; track < fixture.tracks + fixture.track_count; track++) {
            double expected[4];
            ag_transform actual;
            evaluate_track(track, 4, time, expected);
            REQUIRE(!ag_pose_get_joint(fixture.pose, track->target, &actual));
            cr_assert_leq(angle_between(expected, actual.rotation), ROTATION_BOUND);
        }
    }
}

/* Each round cuts the animation anew, so that its keys are not those that were rounded before. */
Test(accuracy, combining_again_and_again_keeps_within_the_bound) {
    for (unsigned seed = 0; seed < FIGURES / 2; seed++) {
        dice random = {seed};
        drawn_figure *figure = draw_figure(&random);
        ag_model *model = create(&figure->source, 0);
        const double size = figure_size(&figure->source);
        for (unsigned round = 1; round <= 5; round++) {
            const ag_derived_animation part = {.name = "move", .animation = "move", .start = 0.25F};
            ag_model *combined =
                ag_model_combine(&(ag_combination){.body = model, .derived = &part, .derived_count = 1}, NULL, NULL);
            ag_model_destroy(model);
            model = combined;
            ag_pose *pose = ag_pose_create(model, NULL);
            for (unsigned i = 0; i < 8; i++) {
                const float time = (float)roll_below(&random, 700) / 1024;
                cr_assert_eq(ag_pose_sample(pose, 0, time), AG_OK);
                const double stray = stray_mm(&figure->source, size, 0, time + 0.25 * round, pose);
                cr_assert_leq(stray, DEFAULT_MM, "seed %u, round %u: %g mm", seed, round, stray);
            }
            ag_pose_destroy(pose);
        }
        ag_model_destroy(model);
        free(figure);
    }
}

Test(accuracy, a_combination_does_not_swell_the_animations_of_a_loosely_stored_model) {
    dice random = {3};
    drawn_figure *figure = draw_figure(&random);
    ag_model *model = create(&figure->source, 5),
             *combined = ag_model_combine(&(ag_combination){.body = model}, NULL, NULL);
    cr_assert_leq(animation_bytes(combined), animation_bytes(model) * 105 / 100);
    cr_assert_leq(worst_stray(&random, &figure->source, combined, 0), 5);
    ag_model_destroy(combined);
    ag_model_destroy(model);
    free(figure);
}

static void sample_on(const ag_model *model, ag_isa isa, float time, ag_transform transforms[FIGURE_JOINTS]) {
    ag_pose *pose = ag_pose_create(model, &(ag_pose_options){.isa = isa});
    REQUIRE(!ag_pose_sample(pose, 0, time) && !ag_pose_transforms(pose, transforms, FIGURE_JOINTS));
    ag_pose_destroy(pose);
}

Test(accuracy, every_instruction_set_gives_the_same_bits_in_every_format) {
    for (unsigned seed = 0; seed < FIGURES; seed++) {
        dice random = {seed};
        drawn_figure *figure = draw_figure(&random);
        ag_model *model = create(&figure->source, seed % 2 ? 5 : 0);
        const float time = draw_time(&random, &figure->animation);
        ag_transform expected[FIGURE_JOINTS] = {0}, actual[FIGURE_JOINTS] = {0};
        sample_on(model, AG_ISA_PORTABLE, time, expected);
        for (ag_isa isa = AG_ISA_SSE2; ag_isa_name(isa); isa++) {
            if (!ag_isa_available(isa)) continue;
            sample_on(model, isa, time, actual);
            cr_assert(!memcmp(actual, expected, sizeof actual), "seed %u, %s", seed, ag_isa_name(isa));
        }
        ag_model_destroy(model);
        free(figure);
    }
}

Test(accuracy, an_animation_s_bytes_are_all_that_it_allocates) {
    dice random = {5};
    drawn_figure *figure = draw_figure(&random);
    const ag_model_options options = {.allocator = ledger_allocator(&fixture.memory)};
    ag_model *model = ag_model_create(&figure->source, &options, NULL);
    const size_t held = fixture.memory.live_bytes, counted = animation_bytes(model);
    ag_model_destroy(model);
    figure->animation.track_count = 0;
    model = ag_model_create(&figure->source, &options, NULL);
    cr_assert_eq(held - fixture.memory.live_bytes, counted - animation_bytes(model));
    ag_model_destroy(model);
    free(figure);
}

Test(accuracy, max_error_mm_must_be_in_its_range) {
    static const float wrong[] = {-1, 101, NAN, INFINITY};
    for (size_t i = 0; i < COUNT(wrong); i++) {
        ag_report *report;
        cr_assert_null(ag_model_create(&fixture.source, &(ag_model_options){.max_error_mm = wrong[i]}, &report));
        cr_assert(strstr(ag_report_text(report), "max_error_mm must be from 0 to 100"), "%s", ag_report_text(report));
        ag_report_destroy(report);
    }
}

/* An additive layer measures a clip that never moves from rest, and any other from its own start. */
Test(accuracy, a_faint_motion_survives_the_loosest_bound_and_a_combination) {
    const ag_joint hips = add_joint("hips", AG_NONE, 0, 1, 0);
    add_animation("breathe");
    HOLD(ROTATION, hips, ABOUT_X(0));
    for (int i = 0; i < 4; i++) HOLD(ROTATION, add_joint(NULL, hips, (float)i, 0, 0), ABOUT_X(0));
    TRACK(TRANSLATION, 1, LINEAR, FLOATS(0, 1), FLOATS(0, 0, 0, 0, 0.002F, 0));
    ag_model *model = create(&fixture.source, 100),
             *combined = ag_model_combine(&(ag_combination){.body = model}, NULL, NULL);
    ag_animation_info info;
    cr_assert_eq(ag_describe_animation(combined, 0, &info), AG_OK);
    cr_assert(info.moves);
    ag_model_destroy(combined);
    ag_model_destroy(model);
}

/* Each track of the figure gets times of its own, so that a shared timeline has many more keys than any of them. */
Test(accuracy, a_combination_does_not_swell_tracks_whose_key_times_differ) {
    dice random = {1};
    drawn_figure *figure = draw_crowd(&random, 1, 0);
    for (uint32_t i = 0; i < figure->animation.track_count; i++)
        for (size_t key = 1; key + 1 < FIGURE_KEYS; key++)
            figure->times[i][key] += (float)roll_between(&random, -0.01, 0.01);
    ag_model *model = create(&figure->source, 0),
             *combined = ag_model_combine(&(ag_combination){.body = model}, NULL, NULL);
    cr_assert_leq(animation_bytes(combined), animation_bytes(model) * 105 / 100);
    ag_model_destroy(combined);
    ag_model_destroy(model);
    free(figure);
}

/* ---- Scenes ---- */

/* An exporter may give every node a track, and so the scene's root too. */
Test(accuracy, figures_that_stand_far_apart_under_one_animated_node_keep_the_bound_of_their_own_size) {
    for (unsigned seed = 0; seed < 5; seed++) {
        dice random = {seed};
        drawn_figure *scene = draw_crowd(&random, 4, 20);
        ag_model *model = create(&scene->source, 0);
        ag_pose *pose = ag_pose_create(model, NULL);
        for (unsigned i = 0; i < TIMES; i++) {
            const float time = draw_time(&random, &scene->animation);
            cr_assert_eq(ag_pose_sample(pose, 0, time), AG_OK);
            const double stray = stray_mm(&scene->source, 2, 0, time, pose);
            cr_assert_leq(stray, DEFAULT_MM, "seed %u: %g mm", seed, stray);
        }
        ag_pose_destroy(pose);
        ag_model_destroy(model);
        free(scene);
    }
}

/* Another layer, or the game, may show the part by giving it a scale of 1. */
Test(accuracy, a_part_that_a_scale_of_about_0_hides_keeps_its_motion) {
    static const float scales[] = {0, 1e-5F};
    for (size_t i = 0; i < 2 * COUNT(scales); i++) {
        const ag_joint body = add_joint("body", AG_NONE, 0, 0, 0), wing = add_joint("wing", body, 0, 1, 0),
                       tip = add_joint("tip", wing, 1, 0, 0), foot = add_joint("foot", body, 0, -1, 0);
        for (size_t axis = 0; axis < 3; axis++) fixture.joints[i % 2 ? body : wing].rest.scale[axis] = scales[i / 2];
        add_animation("spread");
        for (ag_joint joint = body; joint <= foot; joint++) HOLD(ROTATION, joint, ABOUT_X(0));
        HOLD(TRANSLATION, tip, 1.5F, 0, 0);
        make_model();
        cr_assert_eq(ag_pose_sample(fixture.pose, 0, 0), AG_OK);
        assert_vector(local_of("tip").translation, 1.5, 0, 0, 1e-4);
        clear_fixture();
    }
}

/* ---- Long tracks ---- */

enum { LONG_KEYS = 20000 };
static float long_times[LONG_KEYS], long_vectors[LONG_KEYS][3], long_rotations[LONG_KEYS][4];

/* For 11 minutes, it travels 1 km along a wavy line, and spins about a slanted axis. */
static void add_long_tracks(ag_joint joint) {
    for (size_t key = 0; key < LONG_KEYS; key++) {
        const double step = (double)key, sine = sin(0.11 * step);
        long_times[key] = (float)(step / 30);
        memcpy(long_vectors[key], FLOATS((float)(0.05 * step), (float)(0.02 * sine), 0), sizeof long_vectors[key]);
        memcpy(long_rotations[key], FLOATS((float)(0.6 * sine), (float)(0.8 * sine), 0, (float)cos(0.11 * step)),
               sizeof long_rotations[key]);
    }
    TRACK(TRANSLATION, joint, LINEAR, FLOATS(0), FLOATS(0, 0, 0))->values = long_vectors[0];
    TRACK(ROTATION, joint, LINEAR, FLOATS(0), FLOATS(0, 0, 0, 1))->values = long_rotations[0];
    for (size_t i = fixture.track_count - 2; i < fixture.track_count; i++) {
        fixture.tracks[i].times = long_times;
        fixture.tracks[i].key_count = LONG_KEYS;
    }
}

static void expect_keys_kept(const ag_model *model, ag_joint joint, double radians) {
    ag_pose *pose = ag_pose_create(model, NULL);
    for (size_t key = 0; key < LONG_KEYS; key += 37) {
        ag_transform actual;
        REQUIRE(!ag_pose_sample(pose, 0, long_times[key]) && !ag_pose_get_joint(pose, joint, &actual));
        const float *rotation = long_rotations[key];
        assert_vector(actual.translation, long_vectors[key][0], long_vectors[key][1], 0, 0);
        assert_within(
            angle_between((const double[]){rotation[0], rotation[1], rotation[2], rotation[3]}, actual.rotation), 0,
            radians);
    }
    ag_pose_destroy(pose);
}

Test(accuracy, a_prop_of_one_joint_has_no_size_and_so_keeps_its_translations) {
    add_joint("prop", AG_NONE, 0, 0, 0);
    add_animation("fly");
    add_long_tracks(0);
    make_model();
    expect_keys_kept(fixture.model, 0, ROTATION_BOUND);
}

Test(accuracy, a_root_keeps_its_motion_at_the_loosest_bound) {
    const ag_joint root = add_joint("root", AG_NONE, 0, 0, 0), hips = add_joint("hips", root, 0, 1, 0);
    const ag_joint limbs[] = {add_joint("head", hips, 0, 1, 0), add_joint("foot", hips, 0, -1, 0)};
    add_animation("run");
    HOLD(ROTATION, root, ABOUT_X(0));
    add_long_tracks(hips);
    for (size_t i = 0; i < COUNT(limbs); i++) HOLD(ROTATION, limbs[i], ABOUT_X(10));
    ag_model *model = create(&fixture.source, 100);
    expect_keys_kept(model, hips, 3e-5);
    ag_model_destroy(model);
}

/* The keys take 12.8 MB as given. As steps they have two frames each, which take 20 MB before they are rounded. */
Test(accuracy, a_long_capture_loads_if_its_keys_fit_the_budget_as_given_and_as_stored) {
    enum { JOINTS = 32 };
    add_animation("capture");
    const ag_joint root = add_joint(NULL, AG_NONE, 0, 0, 0);
    add_long_tracks(root);
    fixture.tracks[1].interpolation = AG_INTERPOLATION_STEP;
    for (ag_joint joint = 0; joint < JOINTS; joint++) {
        if (joint != root) add_joint(NULL, root, (float)joint, 0, 0);
        fixture.tracks[joint] = fixture.tracks[1];
        fixture.tracks[joint].target = joint;
    }
    fixture.animations[0].track_count = JOINTS;
    for (size_t key = 0; key < LONG_KEYS; key++) long_rotations[key][3] = 20; /* a sway, and no spin */
    ag_model *model = ag_model_create(&fixture.source, &(ag_model_options){.max_megabytes = 14}, NULL);
    cr_assert_not_null(model);
    ag_model_destroy(model);
}

/* ---- One joint's keys ---- */

/* A group that is cut in two is stored as floats, which round a little differently. */
static bool are_close(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(a[i] - b[i]) <= 1e-6F * fmaxf(fabsf(a[i]), 1))) return false;
    return true;
}

static void expect_one_change(const ag_transform *before, const ag_transform *after, uint32_t count, ag_joint joint,
                              ag_track_kind kind) {
    for (ag_joint id = 0; id < count; id++) {
        ag_transform expected = before[id];
        if (id == joint && kind == AG_TRACK_ROTATION)
            memcpy(expected.rotation, FLOATS(0, 1, 0, 0), sizeof expected.rotation);
        if (id == joint && kind != AG_TRACK_ROTATION)
            memcpy(kind == AG_TRACK_SCALE ? expected.scale : expected.translation, FLOATS(0, 1, 0),
                   sizeof expected.scale);
        const bool is_same = are_close(expected.translation, after[id].translation, 3) &&
                             are_close(expected.rotation, after[id].rotation, 4) &&
                             are_close(expected.scale, after[id].scale, 3);
        cr_assert(is_same, "joint %u, after a change to %u", (unsigned)id, (unsigned)joint);
    }
}

/* Root motion relies on this, for a joint that may be at rest, constant, or in a group with others. */
Test(accuracy, replacing_any_joint_s_keys_changes_no_other) {
    const ag_timeline another = ag_timeline_of((const float[]){0, 1}, 2, false);
    for (unsigned seed = 0; seed < FIGURES; seed++) {
        dice random = {seed};
        drawn_figure *figure = draw_figure(&random);
        ag_model *model = create(&figure->source, 0);
        ag_animation_def *animation = &model->animations[0];
        const ag_animation_def original = *animation;
        ag_memory memory = {0};
        ag_arena arena = {0};
        for (unsigned round = 0; round < 6; round++) {
            const ag_joint joint = roll_below(&random, figure->source.joint_count);
            const ag_track_kind kind = (ag_track_kind)(round % 3);
            ag_transform before[FIGURE_JOINTS], after[FIGURE_JOINTS];
            sample_on(model, AG_ISA_BEST, 0, before);
            ag_quaternion frames[2];
            ag_joint_keys keys = ag_read_joint_keys(&memory, &arena, model, animation->track_blocks, joint, kind);
            if (roll_percent(&random, 50)) keys = (ag_joint_keys){&another, frames, kind};
            for (uint32_t i = 0; i < ag_frame_count(keys.timeline); i++) keys.frames[i] = (ag_quaternion){{0, 1, 0}, 0};
            const ag_track_block *replaced =
                ag_replace_joint_keys(&memory, &arena, model, animation->track_blocks, joint, &keys);
            animation->track_blocks = AG_TAKE(&memory, &arena, ag_track_block, ag_track_block_count(model));
            memcpy(animation->track_blocks, replaced, ag_track_block_count(model) * sizeof *replaced);
            sample_on(model, AG_ISA_BEST, 0, after);
            expect_one_change(before, after, figure->source.joint_count, joint, kind);
        }
        *animation = original;
        ag_arena_free(&memory, &arena);
        ag_model_destroy(model);
        free(figure);
    }
}
