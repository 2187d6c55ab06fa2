/* A graph against its model. */
#include "pose/fixture.h"
#include "support/report_assert.h"

#include <string.h>

static void build(void) {
    const ag_joint spine = add_joint("spine", AG_NONE, 0, 0, 0);
    add_animation("walk");
    TRACK(TRANSLATION, spine, LINEAR, FLOATS(0, 2), FLOATS(0, 0, 0, 2, 0, 0));
    add_animation("limp");
    TRACK(TRANSLATION, spine, LINEAR, FLOATS(0, 4), FLOATS(0, 0, 0, 0, 4, 0));
    make_model();
}

TestSuite(rigs, .init = build, .fini = clear_fixture);

static void expect_of_rig(mistake expected, ag_rig_options options) {
    buffer text = without_marks(expected.marked);
    ag_report *report;
    options.graph.allocator = ledger_allocator(&fixture.memory);
    ag_rig *rig = ag_rig_load_memory(text.bytes, text.size, &options, &report);
    expect_report(report, &expected);
    cr_assert_eq(!rig, strstr(ag_report_text(report), "error") != NULL, "%s", expected.marked);
    ag_report_destroy(report);
    ag_rig_destroy(rig);
    buffer_free(&text);
}

#define WALKING "nodes: { a: { motion: 'walk' } }"
#define LAYER(keys) "{ " WALKING ", layers: [{ name: 'top', " keys ", " WALKING " }] }"

Test(rigs, clips_and_masks_are_checked_with_suggestions) {
    const mistake mistakes[] = {
        {"{ nodes: { a: { motion: ^'Walk' } } }", "unknown-clip", "no clip 'Walk' in the model; did you mean 'walk'?"},
        {"{ clips: { ^wlak: { loop: false } }, nodes: { a: { motion: 'wlak' } } }", "unknown-clip",
         "did you mean 'walk'?"},
        {"{ clips: { ^rest: 1 }, " WALKING " }", "unknown-clip", "in the model"},
        {"{ clips: { walk: ^1 }, " WALKING " }", "no-effect", "in the model, 'walk' lasts 2 s"},
        {"{ clips: { walk: 2.001 }, " WALKING " }", "", NULL},
        {"{ clips: { walk: { events: [{ time: ^2.5, name: 'step' }] } }, " WALKING " }", "out-of-range", NULL},
        {LAYER("mask: [^'Spine', 'Spine']"), "unknown-joint", "no joint 'Spine' in the model; did you mean 'spine'?"},
        {"{ root: { joint: ^'spin' }, " WALKING " }", "unknown-joint", "did you mean 'spine'?"},
        {LAYER("^reference: 'rest'"), "no-effect", "without 'additive'"},
        {LAYER("additive: true, reference: { clip: ^'limb' }"), "unknown-clip", "did you mean 'limp'?"},
        {LAYER("additive: true, reference: { clip: 'limp', time: ^5 }"), "out-of-range", "lasts 4 s"},
    };
    for (size_t i = 0; i < COUNT(mistakes); i++) expect_of_rig(mistakes[i], (ag_rig_options){.model = fixture.model});
}

Test(rigs, the_root_joint_of_the_game_stands_in_for_that_of_the_graph) {
    const ag_rig_options options = {.model = fixture.model, .root.joint = "spine"};
    expect_of_rig((mistake){"{ root: { joint: 'gone' }, " WALKING " }", "", NULL}, options);
    expect_of_rig((mistake){"{ clips: { walk: { root: false } }, " WALKING " }", "", NULL}, options);
}

Test(rigs, a_model_that_is_missing_is_one_mistake) {
    const mistake mistakes[] = {
        {"^{ " WALKING " }", "missing-key", "the graph needs 'model'"},
        {"{ model: ^'', " WALKING " }", "out-of-range", "'model' is empty"},
        {"{ model: ^3, " WALKING " }", "wrong-type", NULL},
        {"{ model: ^'gone.glb', clips: { limp: {} }, " WALKING " }", "unreadable",
         "in the model 'art/gone.glb': cannot read"},
    };
    for (size_t i = 0; i < COUNT(mistakes); i++)
        expect_of_rig(mistakes[i], (ag_rig_options){.graph.file_name = "art/hero.json"});
    expect_of_rig((mistake){"{ " WALKING " }", "", NULL}, (ag_rig_options){.optional_model = true});
}

Test(rigs, a_load_that_reads_no_model_never_guesses_a_duration) {
    const mistake mistakes[] = {
        {"{ model: 'a.glb', nodes: { a: { motion: ^'walk' } } }", "unknown-clip", "only ag_rig_load_file reads"},
        {"{ model: 'a.glb', clips: { walk: ^{ loop: false } }, " WALKING " }", "missing-key",
         "only ag_rig_load_file reads"},
        {"{ model: 'a.glb', clips: { walk: 2 }, " WALKING " }", "", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(rigs, the_model_gives_durations_and_the_file_adds_loop_and_events) {
    make_rig("{ model: 'unread.glb', clips: { walk: { loop: false, events: [{ time: 1.5, name: 'step' }] } }, " WALKING
             " }");
    advance(3);
    assert_events("enter a, clip step, finish a");
    assert_near(event_at(1).time, 1.5);
    assert_near(local_of("spine").translation[0], 2);
    ag_graph_info info;
    cr_assert_eq(ag_describe_graph(hero.graph, &info), AG_OK);
    cr_assert_str_eq(info.model, "unread.glb");
    cr_assert_eq(ag_clip_count(hero.graph), 1);
}

Test(rigs, a_replacement_plays_its_own_animation_whether_or_not_the_original_is_in_the_model) {
    const ag_clip_replacement replacements[] = {{"walk", "limp"}, {"stroll", "limp"}};
    make_rig_with("{ clips: { walk: { events: [{ time: 1, name: 'step' }] } }, " WALKING " }",
                  (ag_rig_options){.graph = {.replacements = replacements, .replacement_count = 1}});
    advance(3);
    assert_near(event_at(1).time, 2);
    assert_vector(local_of("spine").translation, 0, 3, 0, 1e-6);
    make_rig_with("{ nodes: { a: { motion: 'stroll' } } }",
                  (ag_rig_options){.graph = {.replacements = replacements + 1, .replacement_count = 1}});
    advance(3);
    assert_vector(local_of("spine").translation, 0, 3, 0, 1e-6);
}

Test(rigs, the_root_joint_must_exist) {
    ag_report *report;
    const char text[] = "{ " WALKING " }";
    const ag_rig_options options = {.model = fixture.model, .root = {.joint = "spin", .up = {NAN}}};
    cr_assert_null(ag_rig_load_memory(text, strlen(text), &options, &report));
    cr_assert(count_code(report, "unknown-joint"));
    cr_assert(count_code(report, "bad-option"));
    cr_assert(strstr(ag_report_text(report), "did you mean 'spine'?"));
    ag_report_destroy(report);
}

static int open_files;

static bool open_file(const char *path, const void **bytes, size_t *size, void *user) {
    const char *text = !strcmp(path, "pak/hero.json")       ? "{ model: 'art/hero.gltf', nodes: { a: {} } }"
                       : !strcmp(path, "pak/art/hero.gltf") ? user
                                                            : NULL;
    *bytes = text;
    *size = text ? strlen(text) : 0;
    open_files += text != NULL;
    return text != NULL;
}

static void close_file(const void *bytes, size_t size, void *user) {
    (void)user;
    open_files -= strlen(bytes) == size;
}

Test(rigs, the_games_file_system_serves_the_graph_and_its_model) {
    char model[] = "{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{\"name\": \"door\"}]}";
    const ag_rig_options options = {.graph.allocator = ledger_allocator(&fixture.memory),
                                    .model_file.files = {open_file, close_file, model}};
    ag_rig *rig = ag_rig_load_file("pak/hero.json", &options, NULL);
    cr_assert_eq(ag_find_joint(ag_rig_model(rig), "door"), 0);
    ag_rig_destroy(rig);
    *strrchr(model, ']') = '?';
    const char *paths[] = {"pak/hero.json", "hero.json"},
               *says[] = {"pak/hero.json:1:10: error: in the model, at pak/art/hero.gltf:2:", "there is no such file"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        ag_report *report;
        cr_assert_null(ag_rig_load_file(paths[i], &options, &report));
        cr_assert(strstr(ag_report_text(report), says[i]), "%s", ag_report_text(report));
        ag_report_destroy(report);
    }
    cr_assert_eq(open_files, 0);
}

static bool loads_with(ledger *memory) {
    const ag_rig_options options = {.graph.allocator = ledger_allocator(memory), .root.joint = "root"};
    ag_report *report;
    ag_rig *rig = ag_rig_load_file("graphs/mannequin.json", &options, &report);
    const bool is_loaded = rig != NULL;
    REQUIRE(is_loaded || strstr(ag_report_text(report), "[out-of-memory]"));
    ag_report_destroy(report);
    ag_rig_destroy(rig);
    REQUIRE(memory->live_blocks == 0);
    return is_loaded;
}

Test(rigs, each_allocation_of_a_graph_with_its_model_may_fail) {
    ledger whole = {0};
    cr_assert(loads_with(&whole));
    for (size_t request = 1; request <= whole.requests; request++) {
        cr_assert(!loads_with(&(ledger){.failing_request = request}), "request %zu", request);
        REQUIRE(!loads_with(&(ledger){.failing_request = request, .keeps_failing = true}));
    }
}
