/* The load options: the game's clip details and replacements, and options that make no sense. */
#include "support/character_assert.h"
#include "support/report_assert.h"

#include <string.h>

static const char knight[] =
    "{ variables: { speed: 0 },\n"
    "  clips: { idle: 2, limp: { duration: 4, loop: false },\n"
    "    walk: { duration: 1, events: [{ time: 0.5, name: 'step' }] } },\n"
    "  nodes: { walk: { motion: 'walk' },\n"
    "    move: { motion: { motions: ['idle', 'walk'], thresholds: [-1, 1], argument: 'speed' } } } }";

TestSuite(options, .fini = stop);

static ag_clip_info clip_named(const char *name) {
    ag_clip_info info;
    cr_assert_eq(ag_describe_clip(hero.graph, ag_find_clip(hero.graph, name), &info), AG_OK, "no clip '%s'", name);
    return info;
}

static void assert_refused(ag_load_options options, const char *code) {
    ag_report *report = NULL;
    cr_assert_null(ag_graph_load_memory(knight, strlen(knight), &options, &report));
    cr_assert_eq(count_code(report, code), 1, "expected %s: %s", code, ag_report_text(report));
    ag_report_destroy(report);
}

Test(options, clip_details_win_over_the_file) {
    const ag_clip_details details[] = {{.name = "walk", .duration = 3},
                                       {.name = "idle", .loop = AG_PLAY_ONCE},
                                       {.name = "limp", .loop = AG_LOOP, .pose = true},
                                       {.name = "swim", .duration = 1}};
    start_with(knight, (ag_load_options){.clips = details, .clip_count = COUNT(details)});
    cr_assert(clip_named("walk").duration == 3);
    cr_assert(clip_named("walk").loop);
    cr_assert(clip_named("idle").duration == 2);
    cr_assert(!clip_named("idle").loop);
    cr_assert(clip_named("limp").duration == 0);
    cr_assert(clip_named("limp").loop);
    cr_assert_eq(ag_find_clip(hero.graph, "swim"), AG_NONE);
    step(2.5);
    assert_time("walk", 2.5);
    assert_near(event_at(1).time, 1.5);
}

static const char unlisted[] = "{ nodes: { a: { motion: 'walk' }, b: { motion: 'atack' } } }";

static void assert_says(const char *text, ag_load_options options, const char *says) {
    ag_report *report = NULL;
    cr_assert_null(ag_graph_load_memory(text, strlen(text), &options, &report));
    cr_assert(strstr(ag_report_text(report), says), "%s", ag_report_text(report));
    ag_report_destroy(report);
}

Test(options, without_any_list_each_clip_loops_for_a_second) {
    start(unlisted);
    cr_assert(clip_named("atack").duration == 1);
    cr_assert(clip_named("atack").loop);
}

Test(options, once_the_game_lists_clips_none_is_made_up) {
    const ag_clip_details details[] = {{.name = "walk", .loop = AG_PLAY_ONCE}, {.name = "attack", .duration = 0.4F}};
    ag_load_options options = {.clips = details, .clip_count = COUNT(details)};
    assert_says(unlisted, options, "no clip 'atack'; did you mean 'attack'?");
    assert_says("{ clips: {}, nodes: { a: { motion: 'walk' } } }", options, "'walk' needs 'duration'");
    options.replacements = &(ag_clip_replacement){"atack", "attack"};
    options.replacement_count = 1;
    start_with(unlisted, options);
    cr_assert(clip_named("walk").duration == 1);
    cr_assert(!clip_named("walk").loop);
    cr_assert(clip_named("attack").duration == 0.4F);
    options.replacements = &(ag_clip_replacement){"walk", "attac"};
    assert_says(knight, options, "the replacement 'attac' is neither");
}

Test(options, nor_is_a_replacement_for_a_sprite_or_one_that_is_nearly_a_spare_clip) {
    assert_says("{ clips: { a: { frames: [0], duration: 1 } }, nodes: { a: { motion: 'a' } } }",
                (ag_load_options){.replacements = &(ag_clip_replacement){"a", "goblin"}, .replacement_count = 1},
                "'goblin'");
    assert_says(knight,
                (ag_load_options){.replacements = &(ag_clip_replacement){"walk", "limb"}, .replacement_count = 1},
                "did you mean 'limp'?");
}

Test(options, events_markers_and_a_reference_follow_the_game_s_duration) {
    static const char text[] =
        "{ variables: { go: false }, clips: { other: { duration: 1, markers: [{ time: 0, name: 'l' }, { time: 0.25, "
        "name: 'r' }] },"
        "    walk: { duration: 1, events: [{ time: 0.5, name: 'step' }], markers: [{ time: 0, name: 'l' }, { time: "
        "0.5, name: 'r' }] } },"
        "  nodes: { a: { motion: 'walk' }, b: { motion: 'other' } }, transitions: [{ from: 'a', to: 'b', when: 'go', "
        "sync: true }],"
        "  layers: [{ name: 'top', additive: true, reference: { clip: 'walk', time: 0.5 }, nodes: {} }] }";
    static const float durations[] = {0.25F, 2};
    for (size_t i = 0; i < COUNT(durations); i++) {
        start_with(text,
                   (ag_load_options){.clips = &(ag_clip_details){"walk", .duration = durations[i]}, .clip_count = 1});
        step(durations[i] / 2);
        assert_events("enter a, clip step");
        assert_near(event_at(1).time, durations[i] / 2);
        set_bool("go", true);
        step(0);
        assert_time("other", 0.25);
        ag_layer_info layer;
        cr_assert_eq(ag_describe_layer(hero.graph, 1, &layer), AG_OK);
        assert_near(layer.reference_time, durations[i] / 2);
    }
}

Test(options, without_a_duration_in_the_file_its_times_are_the_game_s_seconds) {
    static const char text[] =
        "{ clips: { a: { events: [{ time: 0.5, name: 'step' }] } }, nodes: { a: { motion: 'a' } } }";
    start_with(text, (ag_load_options){.clips = &(ag_clip_details){"a", .duration = 2}, .clip_count = 1});
    step(1);
    assert_near(event_at(1).time, 0.5);
    assert_says(text, (ag_load_options){.clips = &(ag_clip_details){"a", .duration = 0.4F}, .clip_count = 1},
                "ends at 0.4");
}

Test(options, two_clips_that_share_a_replacement_keep_their_own_events_and_looping) {
    const ag_clip_replacement replacements[] = {{"light", "punch"}, {"heavy", "punch"}};
    start_with("{ clips: { light: { duration: 1, loop: false, events: [{ time: 0.5, name: 'hit', value: 10 }] },"
               "    heavy: { duration: 2, events: [{ time: 0.5, name: 'hit', value: 30 }] } },"
               "  nodes: { light: { motion: 'light', next: 'heavy' }, heavy: { motion: 'heavy' } } }",
               (ag_load_options){.replacements = replacements, .replacement_count = 2});
    step(3.75);
    assert_events("enter light, clip hit, finish light, leave light, enter heavy, clip hit, clip hit");
    cr_assert(event_at(1).value == 10);
    cr_assert(event_at(5).value == 30);
    cr_assert_str_eq(ag_clip_name(hero.graph, event_at(1).clip), "punch");
    cr_assert_str_eq(ag_clip_name(hero.graph, event_at(5).clip), "punch");
}

Test(options, an_undeclared_replacement_takes_over_the_original_s_details) {
    const ag_clip_replacement replacement = {"walk", "hop"};
    const ag_clip_details details = {.name = "hop", .duration = 3};
    start_with(knight, (ag_load_options){.replacements = &replacement, .replacement_count = 1});
    cr_assert(clip_named("hop").duration == 1);
    cr_assert(clip_named("hop").loop);
    start_with(knight, (ag_load_options){
                           .replacements = &replacement, .replacement_count = 1, .clips = &details, .clip_count = 1});
    step(2);
    assert_time("hop", 2);
    assert_events("enter walk, clip step");
    assert_near(event_at(1).time, 1.5);
    cr_assert_eq(event_at(1).clip, ag_find_clip(hero.graph, "hop"));
}

Test(options, a_declared_replacement_keeps_its_own_details) {
    start_with(knight,
               (ag_load_options){.replacements = &(ag_clip_replacement){"walk", "limp"}, .replacement_count = 1});
    step(5);
    assert_time("limp", 4);
    assert_events("enter walk, finish walk");
    play("move", (ag_play_options){0});
    step(0);
    assert_weight("limp", 0.5);
}

Test(options, replacements_can_swap_two_clips) {
    const ag_clip_replacement swap[] = {{"walk", "idle"}, {"idle", "walk"}};
    start_with(knight, (ag_load_options){.replacements = swap, .replacement_count = 2});
    step(1.5);
    assert_time("idle", 1.5);
    set_float("speed", -1);
    play("move", (ag_play_options){0});
    step(0);
    assert_weight("walk", 1);
}

Test(options, replacing_an_unknown_clip_is_an_error) {
    assert_refused((ag_load_options){.replacements = &(ag_clip_replacement){"wlak", "hop"}, .replacement_count = 1},
                   "unknown-clip");
}

Test(options, that_make_no_sense_are_refused) {
    const ag_clip_details details[] = {{.duration = 1},
                                       {.name = "walk", .duration = -1},
                                       {.name = "walk", .duration = NAN},
                                       {.name = "walk", .duration = 2e15F},
                                       {.name = "walk", .duration = INFINITY},
                                       {.name = "walk", .loop = (ag_looping)3}};
    for (size_t i = 0; i < COUNT(details); i++)
        assert_refused((ag_load_options){.clips = &details[i], .clip_count = 1}, "bad-option");
    const ag_clip_replacement replacements[] = {{"walk", NULL}, {NULL, "hop"}};
    for (size_t i = 0; i < COUNT(replacements); i++)
        assert_refused((ag_load_options){.replacements = &replacements[i], .replacement_count = 1}, "bad-option");
    assert_refused((ag_load_options){.clip_count = 1}, "bad-option");
    assert_refused((ag_load_options){.replacement_count = 1}, "bad-option");
    assert_refused((ag_load_options){.max_playbacks = 9}, "bad-option");
    const ag_allocator whole = ledger_allocator(&hero.memory);
    assert_refused((ag_load_options){.allocator = {whole.allocate, NULL, whole.user}}, "bad-option");
    assert_refused((ag_load_options){.allocator = {NULL, whole.release, whole.user}}, "bad-option");
}

Test(options, and_the_text_need_not_outlive_the_call) {
    buffer text = {0}, name = {0};
    buffer_printf(&text, "{ nodes: { a: { motion: 'walk' }, any: { motion: 'walk' } } }");
    buffer_printf(&name, "hop");
    const ag_clip_replacement replacement = {"walk", name.bytes};
    start_with(text.bytes,
               (ag_load_options){.replacements = &replacement, .replacement_count = 1, .file_name = name.bytes});
    memset(text.bytes, '?', text.size);
    memset(name.bytes, '?', name.size);
    step(0);
    assert_weight("hop", 1);
    assert_node("a");
    cr_assert_str_eq(ag_report_diagnostics(hero.report, &(size_t){0})->file, "hop");
    buffer_free(&text);
    buffer_free(&name);
}

Test(options, a_report_names_the_path_unless_told_otherwise) {
    ag_report *report = NULL;
    cr_assert_null(ag_graph_load_file("CMakeLists.txt", NULL, &report));
    cr_assert_str_eq(ag_report_diagnostics(report, &(size_t){0})->file, "CMakeLists.txt");
    ag_report_destroy(report);
    cr_assert_null(ag_graph_load_file("graphs/none.json", &(ag_load_options){.file_name = "pack:7"}, &report));
    cr_assert_str_eq(ag_report_diagnostics(report, &(size_t){0})->file, "pack:7");
    cr_assert_eq(count_code(report, "unreadable"), 1);
    ag_report_destroy(report);
}

Test(options, no_path_and_no_text_are_errors) {
    ag_report *of_path = NULL, *of_text = NULL;
    cr_assert_null(ag_graph_load_file(NULL, NULL, &of_path));
    cr_assert_null(ag_graph_load_memory(NULL, 10, NULL, &of_text));
    cr_assert(strstr(ag_report_text(of_path), "error"));
    cr_assert(strstr(ag_report_text(of_text), "error"));
    cr_assert_null(ag_graph_load_memory(NULL, 0, NULL, NULL));
    ag_report_destroy(of_path);
    ag_report_destroy(of_text);
}
