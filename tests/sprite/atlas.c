/* A sheet's `atlas`, and its tags as clips. tests/import has the export settings, which the same reader handles. */
#include "atlas_files.h"

#include <string.h>

static void add_art(void) { add_export("art/a.json", "idle: 100 200; die!: 100 100 100; sway~: 100 100 100", ""); }

TestSuite(atlas, .init = add_art, .fini = stop);

#define GRAPH(sheet, clips, motion)                                                    \
    "{ variables: { heading: 0 }, sheets: { s: { " sheet " } }, clips: { " clips " }," \
    "  nodes: { a: { motion: " motion ", meta: { final: true } } } }"
#define ART "atlas: 'art/a.json'"
#define PLAYING(motion) GRAPH(ART, "", motion)
#define AS_CLIP(keys) GRAPH(ART, "a: { " keys " }", "'a'")

static ag_sheet_info sheet_info(ag_sheet sheet) {
    ag_sheet_info info;
    cr_assert_eq(ag_describe_sheet(hero.graph, sheet, &info), AG_OK);
    return info;
}

Test(atlas, a_tag_is_a_clip_with_its_frames_durations) {
    start_on_files("{ sheets: { s: { " ART " } }, nodes: { a: { motion: 'idle' } } }");
    assert_frames(6, 0.1, "1 1 0 1 1 0");
    cr_assert_eq(ag_clip_count(hero.graph), 1);
}

Test(atlas, a_tag_says_how_it_plays) {
    start_on_files(PLAYING("'die'"));
    assert_frames(4, 0.1, "3 4 4 4");
    start_on_files(PLAYING("'sway'"));
    assert_frames(5, 0.1, "6 7 6 5 6");
}

Test(atlas, a_clip_of_a_tags_name_adds_to_it) {
    start_on_files(GRAPH(ART, "die: { events: [{ frame: 1, name: 'thud' }], flipX: true }", "'die'"));
    step(0.09);
    assert_events("enter a");
    assert_frames(1, 0.02, "-3");
    assert_events("clip thud");
    assert_frames(3, 0.1, "-4 -4 -4");
}

Test(atlas, a_clips_own_keys_win_over_its_tag) {
    static const char *const cases[][2] = {
        {AS_CLIP("tag: 'die', loop: true"), "3 4 2 3"},
        {AS_CLIP("tag: 'sway', pingPong: false"), "6 7 5 6"},
        {AS_CLIP("tag: 'die', loop: true, pingPong: true"), "3 4 3 2"},
        {AS_CLIP("tag: 'idle', frameDuration: 0.1"), "1 0 1 0"},
        {AS_CLIP("tag: 'idle', frameDuration: [0.2, 0.1]"), "0 1 0 0"},
        {AS_CLIP("tag: 'idle', duration: 0.6"), "0 1 1 1"},
        {GRAPH(ART, "idle: 0.6", "'idle'"), "0 1 1 1"},
        {AS_CLIP("sheet: 's', frames: { start: 6, length: '*' }, frameDuration: 0.1"), "7 6 7 6"},
        {AS_CLIP("sheet: 's', frames: [1, 0]"), "1 0 1 1"},
        {AS_CLIP("sheet: 's', frames: [1, 0], duration: 0.2"), "0 1 0 1"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_on_files(cases[i][0]);
        assert_frames(4, 0.1, cases[i][1]);
    }
}

#define EMBEDDED(width) \
    "atlas: { meta: { size: { w: 8, h: 8 } }, frames: [{ frame: { x: 0, y: 0, w: " width ", h: 8 }, duration: 50 }] }"

Test(atlas, may_stand_in_the_graph) {
    start_on_files(GRAPH(EMBEDDED("7"), "", "'unnamed'"));
    step(0);
    assert_rect(shown().source, "0 0 7 8");
    static const mistake mistakes[] = {{GRAPH(EMBEDDED("^-1"), "", "'unnamed'"), "out-of-range", NULL},
                                       {GRAPH("atlas: ^{ file: 'a.json' }", "", "'a'"), "unknown-format", NULL}};
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}

Test(atlas, a_damaged_file_that_only_mentions_frames_is_not_quoted) {
    add_file("other.json", "{ \"unit\": \"frames\", \"token\": secret }");
    static const mistake mistakes[] = {{GRAPH("atlas: ^'other.json'", "", "'a'"), "unknown-format", "not the JSON"}};
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}

Test(atlas, the_sheet_has_its_image_relative_to_the_graph) {
    start_on_files(PLAYING("'idle'"));
    cr_assert_str_eq(sheet_info(0).image, "art/x.png");
    cr_assert_eq(sheet_info(0).width, 400);
    cr_assert_eq(sheet_info(0).frame_count, 8);
    start_on_files(GRAPH(ART ", image: 'x.ktx'", "", "'idle'"));
    cr_assert_str_eq(sheet_info(0).image, "x.ktx");
}

Test(atlas, the_sheets_pivot_wins) {
    start_on_files(GRAPH(ART ", pivot: [0.25, 1]", "", "'idle'"));
    step(0);
    assert_rect(shown().target, "-2 -6 8 6");
}

Test(atlas, the_games_options_apply_to_tags) {
    ag_load_options options = with_files();
    options.clips = &(ag_clip_details){.name = "sway", .duration = 0.8F};
    options.replacements = &(ag_clip_replacement){"idle", "sway"};
    options.clip_count = options.replacement_count = 1;
    start_with(PLAYING("'idle'"), options);
    assert_frames(4, 0.2, "6 7 6 5");
}

Test(atlas, a_graph_file_and_its_atlas_come_from_the_games_file_system) {
    add_file("file.json", PLAYING("'idle'"));
    const ag_load_options options = {.files = with_files().files};
    ag_report *report;
    ag_graph *graph = ag_graph_load_file("graphs/file.json", &options, &report);
    cr_assert(graph, "%s", ag_report_text(report));
    size_t count;
    const char *const *paths = ag_report_files(report, &count);
    cr_assert_eq(count, 2);
    cr_assert_str_eq(paths[1], "graphs/art/a.json");
    ag_report_destroy(report);
    ag_graph_destroy(graph);
}

Test(atlas, a_new_export_keeps_the_graphs_ids) {
    const char *graph = "{ sheets: { s: { " ART " } }, nodes: { a: { motion: 'idle' }, b: { motion: 'sway' } } }";
    add_export("art/a.json", "idle: 100; sway: 100", "slices:[{name:'b'},{name:'a'}]");
    start_on_files(graph);
    const uint64_t before = ag_graph_fingerprint(hero.graph);
    add_export("art/a.json", "new: 100; sway: 100 100; idle: 100 100", "slices:[{name:'a'},{name:'b'}]");
    start_on_files(graph);
    cr_assert_eq(ag_graph_fingerprint(hero.graph), before);
    assert_frames(2, 0.1, "4 3");
}

#define PAGE(name, frames, more) "{frames:{" frames "},meta:{image:'" name ".png',size:{w:16,h:6}," more "}}"
#define CELL(name, x) "'" name "':{frame:{x:" #x ",y:0,w:8,h:6}},"

Test(atlas, a_clip_runs_over_the_pages_of_a_pack) {
    add_file("p/0.json", PAGE("0", CELL("a1", 0) CELL("a3", 8), "related_multi_packs:['1.json']"));
    add_file("p/1.json", PAGE("1", CELL("a2", 0), ""));
    static const char *const graphs[] = {GRAPH("atlas: 'p/0.json', frameDuration: 0.5", "", "'a'"),
                                         GRAPH("atlas: ['p/0.json', 'p/1.json'], frameDuration: 0.5", "", "'a'")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start_on_files(graphs[i]);
        step(0.5);
        cr_assert_str_eq(sheet_info(shown().sheet).name, "s/2");
        cr_assert_str_eq(sheet_info(shown().sheet).image, "p/1.png");
        step(0.5);
        cr_assert_eq(shown().sheet, 0);
        assert_frame(1);
    }
}

Test(atlas, a_clips_sheet_chooses_among_tags_of_one_name) {
    add_export("b.json", "other: 100; idle: 100", "");
    start_on_files(GRAPH(ART " }, t: { atlas: 'b.json'", "idle: { sheet: 't' }", "'idle'"));
    assert_frames(1, 0, "1");
}

Test(atlas, mistakes_in_files_name_the_file) {
    add_file("cut.json", "{\"frames\": [\n{\"frame\": ");
    add_file("wrong.json", "{frames:[\n{frame:{x:0,y:0,w:-1,h:1}}],meta:{}}");
    add_file("secret.json", "password=hunter2");
    add_file("lfs.json", "version https://git-lfs.github.com/spec/v1");
    add_file("pack.json", PAGE("0", CELL("a1", 0), "related_multi_packs:['gone.json']"));
    add_file("short.json",
             "{frames:[{frame:{x:0,y:0,w:1,h:1}}],meta:{size:{w:1,h:1},frameTags:[{name:'a',from:0,to:1}]}}");
    add_file("sizeless.json", "{frames:{a:{frame:{x:4,y:0,w:8,h:6}}}}");
    static const mistake mistakes[] = {
        {GRAPH("atlas: ^'gone.json'", "b: { events: [{ frame: 1, name: 'x' }] }", "'a'"), "unreadable",
         "'graphs/gone.json'"},
        {GRAPH("atlas: ^'cut.json'", "", "'a'"), "syntax", "graphs/cut.json:2:"},
        {GRAPH("atlas: ^'wrong.json'", "", "'a'"), "out-of-range", "graphs/wrong.json:2:19"},
        {GRAPH("atlas: ^'secret.json'", "", "'a'"), "unknown-format", "secret.json': this is not the JSON"},
        {GRAPH("atlas: ^'lfs.json'", "", "'a'"), "unknown-format", "git lfs pull"},
        {GRAPH("atlas: ^'pack.json'", "", "'a'"), "unreadable", "'graphs/gone.json'"},
        {GRAPH("atlas: ^'short.json'", "", "'a'"), "adjusted", "only 1 of the 2 frames of 'a'"},
        {GRAPH("atlas: 'short.json', allow: 'adjusted'", "", "'a'"), "", NULL},
        {GRAPH("atlas: ^'sizeless.json'", "", "'a'"), "adjusted", "taken as 12x6"},
        {GRAPH("atlas: 'sizeless.json', size: [16, 8]", "", "'a'"), "", NULL},
        {GRAPH("atlas: ^'sizeless.json', size: [8, 8]", "", "'a'"), "out-of-range", "12 pixels wide"},
    };
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}

Test(atlas, mistakes_in_the_graph) {
    static const mistake mistakes[] = {
        {GRAPH("atlas: ^''", "", "'a'"), "out-of-range", "is empty"},
        {GRAPH("atlas: ^[]", "", "'a'"), "out-of-range", NULL},
        {GRAPH("atlas: [^1]", "", "'a'"), "wrong-type", NULL},
        {GRAPH("atlas: ^1", "", "'a'"), "wrong-type", NULL},
        {GRAPH(ART ", ^grid: [2, 2]", "", "'idle'"), "duplicate-key", NULL},
        {GRAPH(ART ", ^size: [400, 6]", "", "'idle'"), "no-effect", NULL},
        {GRAPH(ART ", layer: ^'hat'", "", "'idle'"), "unknown-layer", "Split Layers"},
        {GRAPH("^layer: 'hat'", "a: 1", "'a'"), "no-effect", "without 'atlas'"},
        {PLAYING("^'idel'"), "unknown-clip", "did you mean 'idle'?"},
        {GRAPH(ART, "^Die: { loop: false }", "'Die'"), "unknown-clip", "no tag 'Die'; did you mean 'die'?"},
        {AS_CLIP("tag: ^'swey'"), "unknown-clip", "did you mean 'sway'?"},
        {AS_CLIP("sheet: 's', tag: ^'run'"), "unknown-clip", "the sheet 's' has no tag 'run'"},
        {AS_CLIP("tag: 'idle', ^frames: 0"), "duplicate-key", NULL},
        {AS_CLIP("tag: 'idle', frameDuration: ^[1]"), "wrong-type", NULL},
        {AS_CLIP("tag: 'idle', events: [{ frame: ^2, name: 'x' }]"), "out-of-range", "from 0 to 1"},
        {GRAPH("", "a: { tag: ^'idle' }", "'a'"), "unknown-clip", "no sheet has an 'atlas'"},
        {GRAPH(ART " }, t: { " ART, "", "^'idle'"), "unknown-clip", "'s' and 't' both have the tag 'idle'"},
    };
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}

#define WITH(keys, nodes) "{ sheets: { s: { " ART " } }, " keys " nodes: { idle: { motion: 'idle' }, " nodes " } }"

Test(atlas, a_slot_can_play_any_tag) {
    start_on_files(WITH("", "slot: { slot: true, next: 'idle' }"));
    cr_assert_eq(ag_play_clip(hero.instance, node_id("slot"), ag_find_clip(hero.graph, "sway"), NULL), AG_OK);
    assert_frames(4, 0.1, "6 7 6 0");
    const uint64_t before = ag_graph_fingerprint(hero.graph);
    add_export("art/a.json", "sway: 100; die: 100; idle: 100", "");
    start_on_files(WITH("", "slot: { slot: true, next: 'idle' }"));
    cr_assert_eq(ag_graph_fingerprint(hero.graph), before);
}

Test(atlas, a_variant_can_name_a_tag) {
    start_on_files(WITH("variants: { drunk: { idle: 'sway' }, dead: { idle: 'die' } },", ""));
    cr_assert_eq(ag_set_variant(hero.instance, ag_find_variant(hero.graph, "drunk"), 0), AG_OK);
    assert_frames(5, 0.1, "6 7 6 5 6");
    ag_instance_reset(hero.instance);
    cr_assert_eq(ag_set_variant(hero.instance, ag_find_variant(hero.graph, "dead"), 0), AG_OK);
    assert_frames(4, 0.1, "3 4 4 4");
}

Test(atlas, a_window_wraps_round_only_on_a_tag_that_loops) {
    static const mistake mistakes[] = {
        {AS_CLIP("tag: 'idle', events: [{ frame: 1, endFrame: 0, name: 'x' }]"), "", NULL},
        {AS_CLIP("tag: 'die', events: [{ frame: 2, endFrame: ^0, name: 'x' }]"), "out-of-range", "looping clip"},
    };
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}

// NOLINTNEXTLINE(readability-non-const-parameter): ag_file_system gives the types
static bool open_any(const char *path, const void **bytes, size_t *size, void *user) {
    (void)path;
    *bytes = ((const buffer *)user)->bytes;
    *size = ((const buffer *)user)->size;
    return true;
}

static void assert_limit(const char *graph, buffer *atlas, const char *limit) {
    ag_report *report;
    cr_assert_null(
        ag_graph_load_memory(graph, strlen(graph), &(ag_load_options){.files = {open_any, NULL, atlas}}, &report));
    cr_assert(strstr(ag_report_text(report), limit), "%s", ag_report_text(report));
    ag_report_destroy(report);
    buffer_free(atlas);
}

Test(atlas, its_layers_and_its_work_have_limits) {
    buffer atlas = {0};
    buffer_printf(&atlas, "{meta:{},frames:[");
    for (unsigned i = 0; i < 257; i++)
        buffer_printf(&atlas, "{filename:'x (%u).ase',frame:{x:0,y:0,w:1,h:1},duration:1},", i);
    buffer_printf(&atlas, "]}");
    assert_limit(PLAYING("'a'"), &atlas, "the limit is 256 layers");
    buffer_printf(&atlas, "{frames:[{frame:{x:0,y:0,w:1,h:1}}],meta:{frameTags:[{from:0,to:0,repeat:'9999999'}]}}");
    assert_limit(PLAYING("'a'"), &atlas, "the limit of 4194304 frames");
}
