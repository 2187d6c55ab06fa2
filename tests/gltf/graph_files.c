/* A graph's `animations` and the parts of an animation, through the game's file system and with a model cache. */
#include "fixture.h"
#include "model/model.h"

#include <animgraph/debug.h>

#define CHANNEL(node) "{sampler: 0, target: {node: " #node ", path: 'translation'}}"
#define SLIDE(name, node) "{name: '" name "', channels: [" CHANNEL(node) "], samplers: [{input: 0, output: 1}]}"
#define PLAYING(clip) "nodes: { a: { motion: '" clip "' } }"
#define MODEL "model: 'body.glb', "

static void put_glb(const char *path, const char *members) {
    buffer whole = built_glb(members);
    put_file(path, whole.bytes, whole.size);
    buffer_free(&whole);
}

/* Every animation lasts 2 s, in which it slides a joint from 0 to 4 along x. */
static void put_files(void) {
    SCALARS(0, 2);
    VECTORS(3, 0, 0, 0, 4, 0, 0);
    put_glb("art/body.glb", "nodes: [{name: 'lid'}, {name: 'latch'}], animations: [" SLIDE("open", 0) "]");
    put_glb("art/bare.glb", "nodes: [{name: 'lid'}, {name: 'latch'}]");
    put_glb("art/moves/Lift.v2.glb",
            "nodes: [{name: 'latch'}, {name: 'lid'}], animations: [" SLIDE("mixamo.com", 1) "]");
    put_glb("art/many.glb", "nodes: [{name: 'lid'}], animations: [" SLIDE("open", 0) ", " SLIDE("shut", 0) "]");
    put_glb("art/odd.glb", "nodes: [{name: 'lid'}, {name: 'cover'}], animations: [{samplers: [{input: 0, output: 1}], "
                           "channels: [" CHANNEL(0) ", " CHANNEL(1) "]}]");
    put_file("art/cut.glb", "glTF\2\0\0\0\xFF\0\0\0", 12);
    put_file("art/notes.txt", "{ the secret", 12);
}

static ag_rig *rig;

static void unload_rig(void) {
    ag_rig_destroy(rig);
    ag_report_destroy(loaded.report);
    buffer_free(&loaded.opened);
    rig = NULL;
    loaded.report = NULL;
}

static void forget_rig(void) {
    unload_rig();
    forget_model();
}

TestSuite(graph_files, .init = put_files, .fini = forget_rig);

static ag_rig_options rig_options(void) {
    ag_rig_options options = {.graph = {.allocator = ledger_allocator(&loaded.memory), .file_name = "art/chest.json"},
                              .model_file = fixture_options()};
    options.model_file.file_name = NULL;
    return options;
}

static bool load_with(const char *graph, ag_rig_options options) {
    unload_rig();
    buffer_extend(&loaded.opened, 0);
    rig = ag_rig_load_memory(graph, strlen(graph), &options, &loaded.report);
    return rig != NULL;
}

static void load_cleanly(const char *graph, ag_rig_options options) {
    load_with(graph, options);
    cr_assert_str_empty(ag_report_text(loaded.report), "%s", ag_report_text(loaded.report));
    cr_assert(rig);
}

static float duration_of(const ag_graph *graph, const char *clip) {
    ag_clip_info info;
    cr_assert_eq(ag_describe_clip(graph, ag_find_clip(graph, clip), &info), AG_OK, "no clip %s", clip);
    return info.duration;
}

/* Plays the graph for so many seconds, and returns how far the joint has slid. */
static float slide_after(float seconds, const char *joint) {
    ag_instance *instance = ag_instance_create(ag_rig_graph(rig));
    ag_output *output = ag_output_create(ag_rig_graph(rig), 1);
    ag_pose *pose = ag_pose_create(ag_rig_model(rig), NULL);
    ag_update(instance, seconds, output);
    size_t count;
    const ag_sample *samples = ag_samples(output, 0, &count);
    ag_transform transform = {0};
    cr_expect_eq(ag_pose_blend(pose, rig, samples, count), AG_OK);
    cr_expect_eq(ag_pose_get_joint(pose, ag_find_joint(ag_rig_model(rig), joint), &transform), AG_OK);
    ag_pose_destroy(pose);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return transform.translation[0];
}

#define EXPECT_SLIDE(seconds, joint, distance) cr_expect_float_eq(slide_after(seconds, joint), distance, 1e-5)

Test(graph_files, the_only_animation_of_a_file_takes_its_name) {
    load_cleanly("{ model: 'bare.glb', animations: ['moves/Lift.v2.glb'], " PLAYING("Lift.v2") " }", rig_options());
    cr_expect_str_eq(loaded.opened.bytes, "art/bare.glb art/moves/Lift.v2.glb ");
    cr_expect_eq(duration_of(ag_rig_graph(rig), "Lift.v2"), 2);
    EXPECT_SLIDE(0.5F, "lid", 1);
    EXPECT_SLIDE(0.5F, "latch", 0);
}

Test(graph_files, a_prefix_goes_before_every_name) {
    load_cleanly("{ " MODEL "animations: [{ file: 'many.glb', prefix: 'b_' }, { file: 'many.glb', prefix: 'c_' }, "
                 "{ file: 'moves/Lift.v2.glb', prefix: 'd_' }], " PLAYING("b_shut") " }",
                 rig_options());
    static const char *const names[] = {"open", "b_open", "b_shut", "c_open", "c_shut", "d_Lift.v2"};
    for (ag_animation id = 0; id < COUNT(names); id++)
        cr_expect_eq(ag_find_animation(ag_rig_model(rig), names[id]), id);
    cr_expect_str_eq(loaded.opened.bytes, "art/body.glb art/many.glb art/moves/Lift.v2.glb ");
}

Test(graph_files, an_item_s_joints_say_which_follows_which) {
    load_cleanly("{ " MODEL "animations: [{ file: 'odd.glb', joints: { cover: 'latch' } }], " PLAYING("odd") " }",
                 rig_options());
    EXPECT_SLIDE(1, "latch", 2);
}

Test(graph_files, a_part_plays_from_its_start) {
    load_cleanly("{ " MODEL
                 "clips: { ajar: { animation: 'open', start: 0.5, end: 1.5, loop: false } }, " PLAYING("ajar") " }",
                 rig_options());
    cr_expect_eq(duration_of(ag_rig_graph(rig), "ajar"), 1);
    EXPECT_SLIDE(0.25F, "lid", 1.5F);
    EXPECT_SLIDE(5, "lid", 3);
}

Test(graph_files, a_clip_may_be_a_part_of_the_animation_of_its_name) {
    load_cleanly("{ " MODEL "clips: { open: { start: 1.5 }, whole: { animation: 'open' } }, "
                 "nodes: { a: { motion: 'open', next: 'b' }, b: { motion: 'whole' } } }",
                 rig_options());
    cr_expect_eq(duration_of(ag_rig_graph(rig), "open"), 0.5F);
    cr_expect_eq(duration_of(ag_rig_graph(rig), "whole"), 2);
}

Test(graph_files, a_ping_pong_goes_there_and_back) {
    load_cleanly("{ " MODEL "clips: { open: { pingPong: true } }, " PLAYING("open") " }", rig_options());
    cr_expect_eq(duration_of(ag_rig_graph(rig), "open"), 4);
    EXPECT_SLIDE(1.5F, "lid", 3);
    EXPECT_SLIDE(3.5F, "lid", 1);
}

Test(graph_files, the_events_of_a_part_count_from_its_start) {
    load_cleanly("{ " MODEL
                 "clips: { late: { animation: 'open', start: 1, events: [{ time: 0.25, name: 'creak' }] } }, " PLAYING(
                     "late") " }",
                 rig_options());
    ag_instance *instance = ag_instance_create(ag_rig_graph(rig));
    ag_output *output = ag_output_create(ag_rig_graph(rig), 1);
    ag_update(instance, 0.5F, output);
    size_t count;
    const ag_event *events = ag_events(output, 0, &count);
    cr_assert_eq(count, 2);
    cr_expect_eq(events[1].name_id, ag_find_event_name(ag_rig_graph(rig), "creak"));
    cr_expect_float_eq(events[1].time, 0.25, 1e-6);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

Test(graph_files, the_game_s_own_model_gets_the_animations_and_stays_as_it_was) {
    const ag_model_options model_options = fixture_options();
    loaded.model = ag_model_load_file("art/bare.glb", &model_options, NULL);
    ag_rig_options options = rig_options();
    options.model = loaded.model;
    load_cleanly("{ animations: ['many.glb'], clips: { ajar: { animation: 'shut', end: 1 } }, " PLAYING("ajar") " }",
                 options);
    EXPECT_SLIDE(1.5F, "lid", 1);
    cr_expect_eq(ag_animation_count(loaded.model), 0);
    load_cleanly("{ model: 'gone.glb', animations: [], nodes: { a: {} } }", options);
    cr_expect_eq(ag_rig_model(rig), loaded.model);
}

Test(graph_files, without_a_rig_a_part_has_the_same_duration) {
    static const char graph[] =
        "{ " MODEL "animations: ['moves/Lift.v2.glb'], nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b' } }, "
        "clips: { a: { animation: 'open', start: 0.1, end: 0.7, pingPong: true }, b: { animation: 'Lift.v2', duration: "
        "2 } } }";
    load_cleanly(graph, rig_options());
    ag_graph *alone = ag_graph_load_memory(graph, strlen(graph), NULL, NULL);
    cr_assert(alone);
    cr_expect_eq(duration_of(alone, "a"), duration_of(ag_rig_graph(rig), "a"));
    cr_expect_eq(duration_of(alone, "b"), duration_of(ag_rig_graph(rig), "b"));
    ag_graph_destroy(alone);
}

#define SPRITE "sheets: { s: { grid: [2, 2] } }, clips: { a: { sheet: 's', frames: [0, 1], duration: 1, "

Test(graph_files, mistakes_that_show_without_a_rig) {
    static const mistake mistakes[] = {
        {"{ ^animations: ['many.glb'], " PLAYING("open") " }", "missing-key", "'animations' needs 'model'"},
        {"{ clips: { a: { ^animation: 'open' } }, " PLAYING("a") " }", "missing-key", "needs the graph's 'model'"},
        {"{ clips: { a: { duration: 1, ^pingPong: true } }, " PLAYING("a") " }", "missing-key", "or 'frames'"},
        {"{ " MODEL "clips: { a: ^{ animation: 'open' } }, " PLAYING("a") " }", "missing-key", "ag_rig_load_file"},
        {"{ " MODEL "animations: ['many.glb'], nodes: { a: { motion: ^'shut' } } }", "unknown-clip",
         "ag_rig_load_file"},
        {"{ " MODEL "clips: { a: { start: 2, end: ^1 } }, " PLAYING("a") " }", "out-of-range", "before its start"},
        {"{ " SPRITE "^start: 1, ^end: 2, ^animation: 'b' } }, " PLAYING("a") " }",
         "unknown-key unknown-key unknown-key", "this is a sprite clip"}};
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(graph_files, each_mistake_has_one_error_at_its_place) {
    static const mistake mistakes[] = {
        {"{ " MODEL "animations: [^'gone.glb', ^'lost.glb'], " PLAYING("gone") " }", "unreadable unreadable",
         "in the animations 'art/gone.glb': cannot read the file"},
        {"{ model: ^'gone.glb', animations: [^'lost.glb'], " PLAYING("lost") " }", "unreadable unreadable", NULL},
        {"{ " MODEL "animations: [{ file: ^'cut.glb' }], " PLAYING("cut") " }", "syntax", "art/cut.glb"},
        {"{ " MODEL "animations: [^'notes.txt'], " PLAYING("open") " }", "syntax", "'art/notes.txt': this is not glTF"},
        {"{ " MODEL "animations: [^'many.glb'], " PLAYING("shut") " }", "duplicate-animation", "'prefix'"},
        {"{ " MODEL "animations: [^'bare.glb'], " PLAYING("open") " }", "no-effect", "no animation"},
        {"{ " MODEL "animations: [^''], " PLAYING("any") " }", "out-of-range", "is empty"},
        {"{ " MODEL "animations: [^'moves\\run.glb'], " PLAYING("run") " }", "out-of-range", "separate folders"},
        {"{ " MODEL "animations: [^3], " PLAYING("any") " }", "wrong-type", "an item of 'animations'"},
        {"{ " MODEL "animations: ^'many.glb', " PLAYING("shut") " }", "wrong-type", NULL},
        {"{ " MODEL "animations: [^{ prefix: 'a' }], " PLAYING("any") " }", "missing-key", "'file'"},
        {"{ " MODEL "animations: [{ file: 'odd.glb', joints: { cover: ^1 } }], " PLAYING("odd") " }", "wrong-type",
         NULL},
        {"{ " MODEL "animations: [{ file: 'odd.glb', joints: { lid: 'lid', cover: ^'lach' } }], " PLAYING("odd") " }",
         "unknown-joint", "latch"},
        {"{ " MODEL "animations: [{ file: 'odd.glb', joints: { ^covr: 'latch' } }], " PLAYING("odd") " }",
         "unknown-joint", "cover"},
        {"{ " MODEL "animations: [^'odd.glb'], " PLAYING("odd") " }", "unmatched-joint", "cover"},
        {"{ " MODEL "animations: ['moves/Lift.v2.glb'], nodes: { a: { motion: ^'Lift.v3' } } }", "unknown-clip",
         "did you mean 'Lift.v2'"},
        {"{ " MODEL "clips: { a: { animation: ^'opn' } }, " PLAYING("a") " }", "unknown-clip", "did you mean 'open'"},
        {"{ " MODEL "clips: { ^a: { end: 1 } }, " PLAYING("a") " }", "unknown-clip", NULL},
        {"{ " MODEL "clips: { a: { animation: ^7 } }, " PLAYING("a") " }", "wrong-type", NULL},
        {"{ " MODEL "clips: { a: { animation: 'open', start: ^-1 } }, " PLAYING("a") " }", "out-of-range", NULL},
        {"{ " MODEL "clips: { a: { animation: 'open', start: ^3 } }, " PLAYING("a") " }", "out-of-range", "0 to 2"},
        {"{ " MODEL "clips: { a: { animation: 'open', end: ^2.5 } }, " PLAYING("a") " }", "out-of-range", "0 to 2"},
        {"{ " MODEL "clips: { open: { start: 1, end: ^0.5 } }, " PLAYING("open") " }", "out-of-range", "before"},
        {"{ " MODEL "clips: { open: { end: 1, duration: ^2 } }, " PLAYING("open") " }", "no-effect", "lasts 1 s"},
        {"{ " MODEL "clips: { open: { end: 1, events: [{ time: ^1.5, name: 'e' }] } }, " PLAYING("open") " }",
         "out-of-range", NULL},
        {"{ " MODEL SPRITE "pingPong: true, ^start: 1 } }, " PLAYING("a") " }", "unknown-key", "sprite clip"},
        {"^{ animations: ['many.glb'], " PLAYING("open") " }", "missing-key", "needs 'model'"}};
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        buffer text = without_marks(mistakes[i].marked);
        load_with(text.bytes, rig_options());
        expect_report(loaded.report, &mistakes[i]);
        cr_expect_null(strstr(ag_report_text(loaded.report), "secret"));
        buffer_free(&text);
    }
}

Test(graph_files, the_files_together_are_held_to_the_limit) {
    buffer graph = {0};
    buffer_printf(&graph, "{ " MODEL "nodes: {}, animations: [");
    for (int i = 0; i < 2000; i++) buffer_printf(&graph, "{ file: 'many.glb', prefix: '%d' },", i);
    buffer_printf(&graph, "] }");
    loaded.max_megabytes = 1;
    cr_expect_not(load_with(graph.bytes, rig_options()));
    cr_expect_eq(count_code(loaded.report, "limit"), 1);
    buffer_free(&graph);
}

/* ---- With a cache ---- */

static ag_rig_options caching_options(const char *(*identify)(const char *path, void *user)) {
    ag_rig_options options = rig_options();
    options.cache = ag_model_cache_create(&(ag_model_cache_options){options.graph.allocator, identify, NULL});
    cr_assert(options.cache);
    return options;
}

static void destroy_cache(ag_rig_options options) {
    unload_rig();
    ag_model_cache_destroy(options.cache);
}

Test(graph_files, graphs_with_the_same_files_share_one_model_and_each_get_its_warnings) {
    const ag_rig_options options = caching_options(NULL);
    cr_assert(load_with("{ " MODEL "animations: ['odd.glb'], " PLAYING("odd") " }", options));
    const ag_model *first = ag_rig_model(rig);
    const mistake second = {"{ " PLAYING("open") ",\n" MODEL "animations: [^'odd.glb'] }", "unmatched-joint", "cover"};
    buffer text = without_marks(second.marked);
    cr_assert(load_with(text.bytes, options));
    buffer_free(&text);
    expect_report(loaded.report, &second);
    cr_expect_eq(ag_rig_model(rig), first);
    cr_expect_str_empty(loaded.opened.bytes);
    size_t count;
    const char *const *files = ag_report_files(loaded.report, &count);
    cr_assert_eq(count, 2);
    cr_expect_str_eq(files[1], "art/odd.glb");
    destroy_cache(options);
}

Test(graph_files, graphs_that_differ_share_only_the_files) {
    static const char *const differences[] = {"animations: [{ file: 'odd.glb' }]",
                                              "animations: [{ file: 'odd.glb', prefix: 'p' }]",
                                              "animations: [{ file: 'odd.glb', joints: { cover: 'latch' } }]",
                                              "animations: [{ file: 'odd.glb', joints: { cover: '' } }]",
                                              "clips: { a: { animation: 'open' } }",
                                              "clips: { b: { animation: 'open' } }",
                                              "clips: { a: { animation: 'open', start: 1 } }",
                                              "clips: { a: { animation: 'open', end: 0 } }",
                                              "clips: { a: { animation: 'open', end: 1 } }",
                                              "clips: { a: { animation: 'open', pingPong: true } }"};
    const ag_rig_options options = caching_options(NULL);
    const ag_model *models[COUNT(differences)];
    for (size_t i = 0; i < COUNT(differences); i++) {
        char graph[200];
        snprintf(graph, sizeof graph, "{ " MODEL "%s, nodes: {} }", differences[i]);
        cr_assert(load_with(graph, options), "%s", ag_report_text(loaded.report));
        cr_expect_str_eq(loaded.opened.bytes, i ? "" : "art/body.glb art/odd.glb ");
        models[i] = ag_rig_model(rig);
        for (size_t k = 0; k < i; k++) cr_expect_neq(models[i], models[k], "%s", differences[i]);
    }
    destroy_cache(options);
}

static float bound_of_first_animation(void) { return ag_rig_model(rig)->animations[0].accuracy.bound * 2000; }

Test(graph_files, each_max_error_has_its_own_model_and_the_game_s_wins_over_the_graph_s) {
    ag_rig_options options = caching_options(NULL);
    load_cleanly("{ " MODEL PLAYING("open") " }", options);
    const ag_model *usual = ag_rig_model(rig);
    load_cleanly("{ " MODEL "maxErrorMm: 2, " PLAYING("open") " }", options);
    const ag_model *loose = ag_rig_model(rig);
    cr_expect_float_eq(bound_of_first_animation(), 2, 1e-6);
    load_cleanly("{ " MODEL "maxErrorMm: 0.01, clips: { a: { animation: 'open' } }, " PLAYING("a") " }", options);
    cr_expect_float_eq(bound_of_first_animation(), 0.01, 1e-6);
    load_cleanly("{ " MODEL "maxErrorMm: 0.2, " PLAYING("open") " }", options);
    cr_expect_eq(ag_rig_model(rig), usual);
    options.model_file.max_error_mm = 2;
    load_cleanly("{ " MODEL "maxErrorMm: 7, " PLAYING("open") " }", options);
    cr_expect_eq(ag_rig_model(rig), loose);
    cr_expect_not(load_with("{ " MODEL "maxErrorMm: 101, " PLAYING("open") " }", options));
    cr_expect(strstr(ag_report_text(loaded.report), "'maxErrorMm' must be at most 100"));
    destroy_cache(options);
}

static const char *name_without_folders(const char *path, void *user) {
    (void)user;
    return strrchr(path, '/');
}

Test(graph_files, the_game_says_which_paths_are_one_file) {
    const ag_rig_options options = caching_options(name_without_folders);
    load_cleanly("{ " MODEL PLAYING("open") " }", options);
    load_cleanly("{ model: 'moves/../body.glb', " PLAYING("open") " }", options);
    cr_expect_str_empty(loaded.opened.bytes);
    destroy_cache(options);
}

Test(graph_files, a_file_that_failed_is_tried_again) {
    const ag_rig_options options = caching_options(NULL);
    cr_expect_not(load_with("{ model: 'new.glb', nodes: { a: {} } }", options));
    put_glb("art/new.glb", "nodes: [{}]");
    load_cleanly("{ model: 'new.glb', nodes: { a: {} } }", options);
    destroy_cache(options);
}

Test(graph_files, the_game_s_model_may_stand_for_a_file) {
    const ag_model_options model_options = fixture_options();
    loaded.model = ag_model_load_file("art/many.glb", &model_options, NULL);
    const ag_rig_options options = caching_options(NULL);
    cr_expect_eq(ag_model_cache_add(options.cache, "art/packed.glb", loaded.model), AG_OK);
    cr_expect_eq(ag_model_cache_add(options.cache, "art/packed.glb", loaded.model), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_model_cache_add(options.cache, "art/other.glb", NULL), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_model_cache_add(NULL, "art/other.glb", loaded.model), AG_ERROR_ARGUMENT);
    load_cleanly("{ model: 'bare.glb', animations: ['packed.glb'], " PLAYING("shut") " }", options);
    cr_expect_str_eq(loaded.opened.bytes, "art/bare.glb ");
    destroy_cache(options);
    cr_expect_eq(ag_animation_count(loaded.model), 2);
}

Test(graph_files, a_cache_still_works_after_memory_ran_out) {
    static const char graph[] =
        "{ model: 'bare.glb', animations: ['many.glb'], clips: { open: { end: 1 } }, " PLAYING("open") " }";
    for (size_t request = 1;; request++) {
        const ag_rig_options options = caching_options(NULL);
        loaded.memory.failing_request = loaded.memory.requests + request;
        const bool loads = load_with(graph, options), has_failed = ledger_has_failed(&loaded.memory);
        cr_expect(loads || count_code(loaded.report, "out-of-memory"), "%s", ag_report_text(loaded.report));
        loaded.memory.failing_request = 0;
        load_cleanly(graph, options);
        destroy_cache(options);
        cr_assert_eq(loaded.memory.live_blocks, 0);
        if (!has_failed) return;
    }
}
