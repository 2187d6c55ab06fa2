/* The names, curves, props, places and limits of a model that is combined from others. */
#include "model/combine.h"
#include "pose/cast.h"
#include "support/random_model.h"

static ag_model *models[3];
static size_t model_count;
static ag_report *report;

static void clear_models(void) {
    dismiss_cast();
    while (model_count) ag_model_destroy(models[--model_count]);
    ag_report_destroy(report);
    report = NULL;
}

TestSuite(combining, .fini = clear_models);

/* Makes a model of what the fixture has been given, and starts the fixture afresh. */
static const ag_model *finish_model(void) {
    ag_model *model = models[model_count++] = ag_model_create(&fixture.source, NULL, NULL);
    cr_assert_not_null(model);
    clear_fixture();
    return model;
}

/* The result becomes the fixture's model. */
static bool try_combining(const ag_model *body, const ag_library *libraries, uint32_t count) {
    clear_fixture();
    ag_report_destroy(report);
    fixture.model = ag_model_combine(&(ag_combination){body, libraries, .library_count = count}, NULL, &report);
    fixture.pose = ag_pose_create(fixture.model, NULL);
    return fixture.model != NULL;
}

static void combine_and_pose(const ag_model *body, const ag_model *library, float time) {
    const bool is_combined = try_combining(body, &(ag_library){.model = library}, 1);
    cr_assert(is_combined, "%s", ag_report_text(report));
    cr_assert_eq(ag_pose_sample(fixture.pose, ag_animation_count(body), time), AG_OK);
}

#define assert_says(text) cr_assert(strstr(ag_report_text(report), text), "%s", ag_report_text(report))

static const ag_model *model_with(const char *first, const char *second) {
    add_joint("door", AG_NONE, 0, 0, 0);
    if (first) add_animation(first);
    if (second) add_animation(second);
    return finish_model();
}

Test(combining, only_a_lone_animation_is_renamed_and_a_prefix_goes_before_any_name) {
    const ag_model *body = model_with("own", NULL), *lone = model_with("mixamo.com", NULL),
                   *pair = model_with("a", "b");
    const ag_library libraries[] = {{lone, .animation_name = "Run"},
                                    {lone, .animation_name = "Run", .prefix = "x/"},
                                    {pair, .animation_name = "Pack", .prefix = "y_"}};
    cr_assert(try_combining(body, libraries, COUNT(libraries)));
    static const char *const expected[] = {"own", "Run", "x/Run", "y_a", "y_b"};
    cr_assert_eq(ag_animation_count(fixture.model), COUNT(expected));
    for (uint32_t id = 0; id < COUNT(expected); id++) cr_assert_eq(ag_find_animation(fixture.model, expected[id]), id);
}

Test(combining, two_animations_of_one_name_are_an_error_whose_cure_is_a_prefix) {
    const ag_model *body = model_with("idle", NULL), *library = model_with("run", "idle");
    cr_assert(!try_combining(body, &(ag_library){library, .file_name = "moves.glb"}, 1));
    assert_says("in 'moves.glb': the animation 'idle' has the name of one in the model; give this item a 'prefix'");
    cr_assert(!try_combining(body, (ag_library[]){{library, .prefix = "a"}, {library, .prefix = "a"}}, 2));
    assert_says("'arun' has the name of one in an earlier item; give this item another 'prefix' [duplicate-animation]");
}

Test(combining, a_library_without_animations_gets_a_warning) {
    const ag_model *empty = model_with(NULL, NULL);
    cr_assert(try_combining(empty, &(ag_library){.model = empty}, 1));
    assert_says("there is no animation to take [no-effect]");
}

Test(combining, missing_arguments_are_errors) {
    const ag_model *body = model_with("idle", NULL);
    cr_assert_null(ag_model_combine(NULL, NULL, NULL));
    cr_assert(!try_combining(NULL, NULL, 0));
    cr_assert(!try_combining(body, NULL, 1));
    cr_assert(!try_combining(body, &(ag_library){0}, 1));
    cr_assert(!try_combining(body, &(ag_library){body, .prefix = "a", .joint_count = 1}, 1));
    assert_says("[bad-option]");
}

Test(combining, names_match_in_any_case_and_without_a_prefix) {
    static const char *const prefixes[] = {"rig:", "Armature|", "mixamorig", "Fox_"};
    for (size_t i = 0; i < COUNT(prefixes); i++) {
        char names[2][32];
        sprintf(names[0], "%sBODY", prefixes[i]);
        sprintf(names[1], "%sTail_1", prefixes[i]);
        add_joint(names[1], add_joint(names[0], AG_NONE, 0, 0, 0), 0, 1, 0);
        add_animation("wag");
        HOLD(ROTATION, 1, ABOUT_Y(30));
        const ag_model *library = finish_model();
        add_joint("tail.1", add_joint("body", AG_NONE, 0, 0, 0), 0, 1, 0);
        combine_and_pose(finish_model(), library, 0);
        assert_rotation("tail.1", ABOUT_Y(30));
        clear_models();
    }
}

Test(combining, a_prop_slides_and_grows_along_the_same_axes_in_model_space) {
    add_joint("prop", add_joint("arm", add_joint("base", AG_NONE, 0, 0, 0), 0, 1, 0), 1, 0, 0);
    add_animation("draw");
    TRACK(TRANSLATION, 2, LINEAR, FLOATS(0, 1), FLOATS(1, 0, 0, 1, 0, 0.5F));
    TRACK(SCALE, 2, LINEAR, FLOATS(0, 1), FLOATS(1, 1, 1, 3, 1, 1));
    const ag_model *library = finish_model();
    add_joint("prop", add_joint("arm", add_joint("base", AG_NONE, 0, 0, 0), 0, 2, 0), 0, -2, 0);
    memcpy(fixture.joints[1].rest.rotation, FLOATS(ABOUT_Z(90)), 4 * sizeof(float));
    combine_and_pose(finish_model(), library, 1);
    assert_vector(matrix_of("prop").m + 12, 2, 2, 1, 1e-3);
    assert_vector(local_of("prop").scale, 1, 3, 1, 1e-5);
}

Test(combining, curves_match_by_name_and_morph_targets_by_their_own) {
    static const char *const source_parts[] = {"smile", "blink", "sneer"}, *const parts[] = {"blink", "frown", "smile"};
    add_curve("glow", 2, NULL);
    fixture.curves[add_curve("Head", 3, NULL)].part_names = source_parts;
    add_curve("fog", 1, NULL);
    add_animation("greet");
    TRACK(CURVE, 0, LINEAR, FLOATS(0, 1), FLOATS(0, 0, 2, 4));
    TRACK(CURVE, 1, CUBIC_SPLINE, FLOATS(0, 1), FLOATS(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.2F, 0.4F, 0.6F, 0, 0, 0));
    TRACK(CURVE, 2, LINEAR, FLOATS(0, 1), FLOATS(0, 1));
    const ag_model *library = finish_model();
    fixture.curves[add_curve("Face", 3, FLOATS(0, 0.7F, 0))].part_names = parts;
    add_curve("glow", 2, NULL);
    combine_and_pose(finish_model(), library, 0.5F);
    assert_near(curve_of("glow", 1), 2);
    assert_near(curve_of("Face", 0), 0.2);
    assert_near(curve_of("Face", 1), 0.7);
    assert_near(curve_of("Face", 2), 0.1);
    assert_says("this moving curve has no match in the model: 'fog'");
}

static uint32_t number_subject(ag_subject subject, void *user) {
    (void)user;
    return 100 * (uint32_t)subject.kind + 10 * subject.item + subject.match;
}

Test(combining, each_diagnostic_is_placed_at_its_subject) {
    const ag_model *body = model_with("idle", NULL);
    const ag_joint_match pairs[] = {{"door", "gate"}, {"lid", "door"}};
    const ag_library libraries[] = {{body, .prefix = "a"}, {body, .joints = pairs, .joint_count = 2}};
    const ag_derived_animation derived[] = {
        {"b", .animation = "none"}, {"c", "idle", .start = 1}, {"d", "aidle", .end = 1, .has_end = true}};
    static const uint32_t expected[] = {100 * AG_SUBJECT_LIBRARY + 10,    100 * AG_SUBJECT_JOINT_TO + 10,
                                        100 * AG_SUBJECT_JOINT_FROM + 11, 100 * AG_SUBJECT_DERIVED,
                                        100 * AG_SUBJECT_START + 10,      100 * AG_SUBJECT_END + 20};
    ag_memory memory = {0};
    ag_reporter reporter = ag_reporter_start(&memory);
    cr_assert_null(ag_combine_models(&reporter, &(ag_combination){body, libraries, derived, 2, 3, NULL},
                                     &(ag_model_options){0}, &(ag_locator){number_subject, NULL}));
    cr_assert_eq(reporter.findings.count, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++)
        cr_assert_eq(AG_ITEMS(reporter.findings, ag_finding)[i].offset, expected[i]);
    ag_reporter_finish(&reporter, "", NULL, 0, NULL);
}

Test(combining, running_out_of_memory_anywhere_leaks_nothing) {
    humanoid_design target = plain_design(KAYKIT);
    target.has_fingers = false;
    design_cast(plain_design(MIXAMO), target);
    combine_cast();
    const ag_library libraries[] = {{actor.model, .prefix = "a"}, {puppet.model, .prefix = "b"}};
    const ag_derived_animation part = {"part", "awalk", 0.2F, 0.4F, true, true};
    for (size_t request = 1;; request++) {
        ledger memory = {.failing_request = request};
        ag_model *model = ag_model_combine(&(ag_combination){puppet.model, libraries, &part, 2, 1, NULL},
                                           &(ag_model_options){.allocator = ledger_allocator(&memory)}, NULL);
        ag_model_destroy(model);
        cr_assert_eq(memory.live_blocks, 0);
        cr_assert_eq(model == NULL, ledger_has_failed(&memory));
        if (model) break;
    }
}

Test(combining, the_memory_that_it_takes_is_limited) {
    design_cast(plain_design(MIXAMO), plain_design(KAYKIT));
    combine_cast();
    ag_library libraries[400];
    char prefixes[COUNT(libraries)][8];
    for (unsigned i = 0; i < COUNT(libraries); i++) {
        sprintf(prefixes[i], "%u", i);
        libraries[i] = (ag_library){actor.model, .prefix = prefixes[i]};
    }
    ledger memory = {0};
    const ag_model_options options = {.allocator = ledger_allocator(&memory), .max_megabytes = 1};
    cr_assert_null(ag_model_combine(&(ag_combination){puppet.model, libraries, .library_count = COUNT(libraries)},
                                    &options, &report));
    assert_says("the limit is 1 MiB of keys");
    cr_assert_lt(memory.peak_bytes, 4 << 20);
    clear_models();
}

/* Drawn skeletons have scales of any size and sign, and take their names from a humanoid whatever their shape. */
Test(combining, any_two_skeletons_give_finite_poses_or_an_error) {
    humanoid *named = make_humanoid(plain_design(UNREAL));
    unsigned combined = 0;
    for (dice random = {1}, seeds = {0}; seeds.state < 12; seeds.state++) {
        for (size_t i = 0; i < 2; i++) {
            drawn_model *drawn = draw_model(&random);
            for (ag_joint id = 0; id < drawn->source.joint_count; id++)
                drawn->joints[id].name = named->joints[roll_below(&random, named->source.joint_count)].name;
            drawn->source.animation_count = (uint32_t)i;
            drawn->source.skin_count = roll_below(&random, 2);
            models[model_count++] = ag_model_create(&drawn->source, NULL, NULL);
            free(drawn);
        }
        if (try_combining(models[0], &(ag_library){.model = models[1]}, 1)) {
            cr_assert_eq(ag_pose_sample(fixture.pose, 0, 0.3F), AG_OK);
            for (ag_joint id = 0; id < ag_joint_count(fixture.model); id++) {
                ag_transform local;
                cr_assert_eq(ag_pose_get_joint(fixture.pose, id, &local), AG_OK);
                cr_assert(isfinite(local.translation[0] + local.rotation[3] + local.scale[0]));
            }
            combined++;
        } else {
            assert_says("[unknown-joint]");
        }
        clear_models();
    }
    cr_assert_gt(combined, 8);
    free(named);
}
