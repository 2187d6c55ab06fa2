/* What the formats share: recognising them, names, and standing up to damaged input. */
#include "atlases.h"

TestSuite(formats, .fini = forget);

static const char *const examples[] = {
    "[Animation]\nFile=a.png\nFrames=2\nDuration=1\nTransitionIn=true 0.5\nFrameWidth=8\nFrameHeight=8\n",
    ATLAS(CELL(0, 0) CELL(8, 0), ABOUT(16, 6) "frameTags:[{name:'a',from:0,to:1,direction:'pingpong',repeat:'3'}]"),
    ("^A:\n\tDefaults:\n\t\tFilename: a\nb:\n\tInherits: ^A\n\tc:\n\t\tFacings: -2\n\t\tCombine:\n\t\t\t0:\n"
     "\t\t\t\tFilename: d\n\t\t\t\tFrames: 1, 2\n"),
};

Test(formats, give_the_same_graph_from_utf16) {
    for (size_t i = 0; i < COUNT(examples); i++) {
        buffer wide = {0}, expected = {0};
        import_text(examples[i]);
        buffer_printf(&expected, "%s", written());
        buffer_append(&wide, "\xFF\xFE", 2);
        for (const char *at = examples[i]; *at; at++) buffer_append(&wide, (char[]){*at, 0}, 2);
        import_all({"art/hero.txt", wide.bytes, wide.size});
        cr_expect_str_eq(written(), expected.bytes);
        buffer_free(&wide);
        buffer_free(&expected);
    }
}

static void expect_graph_or_error(const char *text) {
    const import_result *result = import_text(text);
    cr_assert_eq(!result->graphs.count, strstr(reported(), ": error: ") != NULL, "%s", text);
}

Test(formats, give_a_valid_graph_or_an_error_whatever_byte_is_changed) {
    for (size_t i = 0; i < COUNT(examples); i++) {
        buffer text = {0};
        buffer_printf(&text, "%s", examples[i]);
        for (size_t at = 0; at < text.size; at++) {
            static const char others[] = "09-\t\n:,x"; /* and the NUL, which cuts it short */
            for (size_t k = 0; k < sizeof others; k++) {
                text.bytes[at] = others[k];
                expect_graph_or_error(text.bytes);
            }
            text.bytes[at] = examples[i][at];
        }
        buffer_free(&text);
    }
}

Test(formats, say_what_a_file_is_not) {
    static const char *const cases[][2] = {
        {" \n", "the file is empty"},
        {"\x89PNG\r\n", "1:1: error: the byte 0x89 is not UTF-8"},
        {"{nodes: {}}", "a graph already"},
        {"version https://git-lfs", "git lfs pull"},
        {"File=caf\xE9.png", "1:9: error: the byte 0xE9 is not UTF-8"},
        {"{name: 1}", "nor an OpenRA sequence file [unknown-format]"},
        {"tank:\n\tHealth:\n\t\tHP: 5\n", "[unknown-format]"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        cr_assert_eq(import_text(cases[i][0])->graphs.count, 0);
        assert_reported(cases[i][1]);
    }
    import_all(named("a", examples[0]), named("b", examples[1]));
    assert_reported("b: error: this is Aseprite or TexturePacker JSON, and cannot be imported together with");
}

Test(formats, warn_of_an_option_that_they_have_no_use_for) {
    options.unit = "tank";
    import_text(examples[1]);
    assert_reported("'--unit' has no effect on Aseprite");
}

Test(formats, make_the_names_of_nodes_valid) {
    static const char *const names[][2] = {{"a/b", "a_b_2"}, {"a_b", "a_b"},   {"exit", "exit_"},  {"", "unnamed"},
                                           {"hop", "hop"},   {"hop", "hop_3"}, {"hop_2", "hop_2"}, {"Hop", "Hop"}};
    buffer text = {0};
    buffer_printf(&text, "{meta:{" ABOUT(8, 6) "frameTags:[");
    for (size_t i = 0; i < COUNT(names); i++) buffer_printf(&text, "{name:'%s',from:0,to:0},", names[i][0]);
    buffer_printf(&text, "{from:0,to:0,name:'a");
    buffer_repeat(&text, "\xC3\xA9", 200);
    buffer_printf(&text, "'}]},frames:[" CELL(0, 0) "]}");
    import_text(text.bytes);
    for (size_t i = 0; i < COUNT(names); i++)
        cr_expect_str_eq(ag_clip_name(hero.graph, sprite_at(names[i][1], 0, 0).clip), names[i][1]);
    size_t longest = 0;
    for (ag_clip i = 0; i < ag_clip_count(hero.graph); i++)
        if (strlen(ag_clip_name(hero.graph, i)) > longest) longest = strlen(ag_clip_name(hero.graph, i));
    cr_assert_eq(longest, 229);
    assert_reported("'exit' is called 'exit_'");
    assert_reported("too long");
    buffer_free(&text);
}

Test(formats, make_the_names_of_files_valid) {
    static const char *const names[][2] = {{"..", "_."},      {"../up", "_._up"}, {"a\\b*", "a_b_"},
                                           {"Tank", "Tank"},  {"tank", "tank_2"}, {"nul.husk", "_nul.husk"},
                                           {"COM1", "_COM1"}, {"comb", "comb"}};
    buffer text = {0};
    for (size_t i = 0; i < COUNT(names); i++) buffer_printf(&text, "%s:\n\tgo:\n\t\tStart: 0\n", names[i][0]);
    const import_result *result = import_text(text.bytes);
    cr_assert_eq(result->graphs.count, COUNT(names));
    for (size_t i = 0; i < COUNT(names); i++)
        cr_expect_str_eq(AG_ITEMS(result->graphs, imported_graph)[i].name, names[i][1]);
    assert_reported("the graph of 'tank' is called 'tank_2.json'");
    buffer_free(&text);
}
