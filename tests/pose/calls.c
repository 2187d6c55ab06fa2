/* Wrong arguments, memory that runs out, and memory that is the caller's. */
#include "pose/fixture.h"
#include "support/random_model.h"
#include "support/report_assert.h"

#include <animgraph/character.h>
#include <string.h>

static drawn_model *drawn;

static void build(void) {
    drawn = draw_model(&(dice){5});
    fixture.source = drawn->source;
    make_rig_with(drawn_model_graph, (ag_rig_options){.root.joint = "node1"});
    advance(0.1);
}

static void finish(void) {
    clear_fixture();
    free(drawn);
}

TestSuite(calls, .init = build, .fini = finish);

Test(calls, bad_samples_are_refused_and_change_nothing) {
    const ag_transform before = local_of("node1");
    const struct {
        ag_sample sample;
        ag_status status;
    } cases[] = {{{.clip = 9, .layer = 1}, AG_ERROR_UNKNOWN_ID},
                 {{.layer = 5}, AG_ERROR_UNKNOWN_ID},
                 {{.layer = 0}, AG_ERROR_ARGUMENT},
                 {{.weight = -1, .layer = 1}, AG_ERROR_BAD_VALUE},
                 {{.weight = NAN, .layer = 1}, AG_ERROR_BAD_VALUE},
                 {{.time = INFINITY, .layer = 1}, AG_ERROR_BAD_VALUE},
                 {{.layer_weight = 2, .layer = 1}, AG_ERROR_BAD_VALUE},
                 {{.delta = NAN, .layer = 1}, AG_ERROR_BAD_VALUE}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const ag_sample samples[] = {{.weight = 1, .layer_weight = 1, .layer = 1}, cases[i].sample};
        ag_root_motion motion = {.turn = 7};
        cr_assert_eq(ag_pose_blend(fixture.pose, fixture.rig, samples, 2), cases[i].status, "case %zu", i);
        cr_assert_eq(ag_get_root_motion(fixture.rig, samples, 2, &motion), cases[i].status);
        cr_assert_eq(motion.turn, 7);
    }
    ag_transform after = before;
    after.scale[0] = NAN;
    cr_assert_eq(ag_pose_set_joint(fixture.pose, 1, &after), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_pose_set_joint(fixture.pose, 1, &(ag_transform){0}), AG_ERROR_BAD_VALUE);
    after = local_of("node1");
    cr_assert_arr_eq(&before, &after, sizeof before);
}

#define EXPECT_ALL(status, ...)                                                   \
    do {                                                                          \
        const ag_status given[] = {__VA_ARGS__};                                  \
        for (size_t i = 0; i < COUNT(given); i++)                                 \
            cr_expect_eq(given[i], status, "call %zu gave %d", i, (int)given[i]); \
    } while (0)

Test(calls, wrong_arguments_are_refused) {
    ag_pose *pose = fixture.pose;
    const ag_model *model = fixture.model;
    ag_matrix matrices[DRAWN_JOINTS], more[DRAWN_JOINTS];
    ag_transform transforms[DRAWN_JOINTS];
    float values[3];
    EXPECT_ALL(
        AG_ERROR_ARGUMENT, ag_pose_blend(NULL, fixture.rig, NULL, 0), ag_pose_blend(pose, NULL, NULL, 0),
        ag_pose_blend(pose, fixture.rig, NULL, 1), ag_pose_sample(NULL, 0, 0), ag_pose_transforms(NULL, transforms, 99),
        ag_pose_transforms(pose, NULL, 99), ag_pose_get_joint(pose, 0, NULL), ag_pose_set_joint(NULL, 0, transforms),
        ag_pose_curve(NULL, 0, values, 3), ag_pose_matrices(NULL, matrices, 99), ag_pose_skin(pose, 0, NULL, more, 99),
        ag_pose_skin(pose, 0, more, more, 99), ag_sample_curve(model, 0, 0, 0, NULL, 3), ag_inertia_reset(NULL),
        ag_get_root_motion(fixture.rig, NULL, 0, NULL), ag_describe_joint(model, 0, NULL),
        ag_pose_inertialize(pose, fixture.rig, hero.output, 1, 0, fixture.inertia),
        ag_pose_inertialize(pose, fixture.rig, hero.output, 0, 0, NULL));
    EXPECT_ALL(AG_ERROR_UNKNOWN_ID, ag_pose_sample(pose, AG_NONE, 0), ag_pose_get_joint(pose, AG_NONE, transforms),
               ag_pose_curve(pose, 2, values, 3), ag_pose_skin(pose, 1, matrices, more, 99),
               ag_sample_curve(model, 4, 0, 0, values, 3), ag_sample_curve(model, 0, 2, 0, values, 3),
               ag_describe_skin(model, 1, &(ag_skin_info){0}), ag_describe_curve(model, 2, &(ag_curve_info){0}),
               ag_describe_animation(model, 4, &(ag_animation_info){0}));
    const size_t few = ag_joint_count(model) - 1;
    EXPECT_ALL(AG_ERROR_NO_ROOM, ag_pose_transforms(pose, transforms, few), ag_pose_matrices(pose, matrices, few),
               ag_pose_skin(pose, 0, matrices, more, few), ag_pose_curve(pose, 1, values, 2),
               ag_sample_curve(model, 0, 1, 0, values, 2));
    EXPECT_ALL(AG_ERROR_BAD_VALUE, ag_pose_sample(pose, 0, NAN), ag_sample_curve(model, 0, 0, INFINITY, values, 3),
               ag_pose_inertialize(pose, fixture.rig, hero.output, 0, -1, fixture.inertia));
    cr_assert(!ag_pose_create(NULL, NULL));
    cr_assert(!ag_inertia_create(NULL));
    cr_assert(!ag_pose_create(model, &(ag_pose_options){.isa = (ag_isa)99}));
    cr_assert(!ag_rig_graph(NULL));
    cr_assert(!ag_joint_count(NULL));
    cr_assert_eq(ag_find_joint(model, NULL), AG_NONE);
    cr_assert_eq(ag_clip_animation(fixture.rig, 9), AG_NONE);
}

Test(calls, objects_of_another_model_or_graph_are_refused) {
    ag_model *other = ag_model_create(&(ag_model_source){0}, NULL, NULL);
    ag_pose *pose = ag_pose_create(other, NULL);
    ag_inertia *inertia = ag_inertia_create(other);
    ag_rig *twin = ag_rig_load_memory(drawn_model_graph, strlen(drawn_model_graph),
                                      &(ag_rig_options){.model = fixture.model}, NULL);
    EXPECT_ALL(AG_ERROR_WRONG_GRAPH, ag_pose_blend(pose, fixture.rig, NULL, 0),
               ag_pose_inertialize(fixture.pose, fixture.rig, hero.output, 0, 0, inertia),
               ag_pose_inertialize(fixture.pose, twin, hero.output, 0, 0, fixture.inertia));
    cr_assert_eq(ag_pose_matrices(pose, NULL, 0), AG_OK);
    ag_rig_destroy(twin);
    ag_inertia_destroy(inertia);
    ag_pose_destroy(pose);
    ag_model_destroy(other);
}

/* The blocks are exactly as large as asked for, so that ASan sees any byte beyond. */
Test(calls, the_callers_memory_serves_at_any_alignment_and_nothing_allocates) {
    const size_t size = ag_pose_size(fixture.model, NULL), held = ag_inertia_size(fixture.model),
                 requests = fixture.memory.requests;
    for (size_t shift = 0; shift < 64; shift += AG_ALIGNMENT) {
        char *memory = malloc(shift + size), *past = malloc(held);
        cr_assert(!ag_pose_init(memory + shift, size - 1, fixture.model, NULL));
        cr_assert(!ag_pose_init(memory + 4, size, fixture.model, NULL));
        cr_assert(!ag_inertia_init(past, held - 1, fixture.model));
        cr_assert(!ag_inertia_init(past + 4, held, fixture.model));
        ag_pose *pose = ag_pose_init(memory + shift, size, fixture.model, NULL);
        ag_inertia *inertia = ag_inertia_init(past, held, fixture.model);
        ag_matrix matrices[DRAWN_JOINTS];
        set_float("x", 0.5);
        for (int frame = 0; frame < 8; frame++) {
            fire("go");
            step(0.1);
            REQUIRE(ag_pose_inertialize(pose, fixture.rig, hero.output, 0, 0.1F, inertia) == AG_OK);
            REQUIRE(ag_pose_matrices(pose, matrices, DRAWN_JOINTS) == AG_OK);
        }
        free(past);
        free(memory);
    }
    cr_assert_eq(fixture.memory.requests, requests);
}

Test(calls, each_allocation_may_fail) {
    for (ledger memory = {.failing_request = 1};; memory = (ledger){.failing_request = memory.failing_request + 1}) {
        ag_report *report;
        ag_model *model =
            ag_model_create(&drawn->source, &(ag_model_options){.allocator = ledger_allocator(&memory)}, &report);
        ag_rig *rig = NULL;
        if (model) {
            ag_report_destroy(report);
            const ag_rig_options options = {.graph = {.allocator = ledger_allocator(&memory), .skip_checks = true},
                                            .model = model,
                                            .root.joint = "node1"};
            rig = ag_rig_load_memory(drawn_model_graph, strlen(drawn_model_graph), &options, &report);
        }
        REQUIRE(rig || count_code(report, "out-of-memory"));
        ag_pose *pose = ag_pose_create(ag_rig_model(rig), NULL);
        ag_inertia *inertia = ag_inertia_create(ag_rig_model(rig));
        ag_workspace *workspace = ag_workspace_create(rig, NULL);
        ag_character *whole = ag_character_create(rig, NULL);
        const bool is_complete = pose && inertia && workspace && whole;
        ag_character_destroy(whole);
        ag_workspace_destroy(workspace);
        ag_inertia_destroy(inertia);
        ag_pose_destroy(pose);
        ag_report_destroy(report);
        ag_rig_destroy(rig);
        ag_model_destroy(model);
        cr_assert_eq(memory.live_blocks, 0, "request %zu", memory.failing_request);
        cr_assert_neq(is_complete, ledger_has_failed(&memory), "request %zu", memory.failing_request);
        if (is_complete) break;
    }
}
