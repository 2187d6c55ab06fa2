/* How OpenRA's files merge, and its units inherit. */
#include "imported.h"

static void choose_unit(void) { options.unit = "tank"; }

TestSuite(inheritance, .init = choose_unit, .fini = forget);

#define GO(fields) "\tgo:\n\t\t" fields "\n"
#define BASE "^Base:\n" GO("Start: 4\n\t\tLength: 2") "\tstop:\n"

Test(inheritance, takes_children_in_order) {
    static const char *const cases[][2] = {
        {BASE "tank:\n\tInherits: ^Base\n", "4 5 4"},
        {BASE "tank:\n\tInherits: ^Base\n" GO("Start: 7"), "7 8 7"},
        {BASE "tank:\n" GO("Start: 7") "\tInherits@late: ^Base\n", "4 5 4"},
        {BASE "tank:\n\tInherits: ^Base\n" GO("Start:"), "4 5 4"},
        {BASE "tank:\n\tInherits: ^Base\n" GO("-Length:"), "4 4"},
        {BASE "tank:\n\tInherits: ^Base\n\t-go:\n" GO("Length: 3"), "0 1 2"},
        {"tank:\n\tInherits: car\n" BASE "car:\n\tInherits: ^Base\n" GO("Length: 3"), "4 5 6 4"},
        {BASE "a:\n\tInherits: ^Base\nb:\n\tInherits: ^Base\ntank:\n\tInherits@a: a\n\tInherits@b: b\n", "4 5 4"},
        {"^Pair:\n\tLength: 2\ntank:\n" GO("Inherits: ^Pair"), "0 1 0"},
        {"tank:\n" GO("Start: 1\n\t\tFilename: a") "tank:\n" GO("Start: 2"), "2"},
        {"tank:\n" GO("Start: 1") "\tDefaults:\n\t\tStart: 9\n\t\tLength: 2\n", "1 2 1"},
        {"tank:\n" GO("Start:") "\tDefaults:\n\t\tStart: 9\n", "0"},
        {"^A:\n\tDefaults:\n\t\tLength: 2\ntank:\n\tInherits: ^A\n\tDefaults:\n\t\tStart: 9\n\tgo:\n", "9 10 9"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        import_text(cases[i][0]);
        assert_silent();
        assert_frames("go", 0, 0.04, cases[i][1]);
        assert_not_written("Defaults");
    }
}

Test(inheritance, lets_the_earlier_old_file_win_and_the_later_new_one) {
    const file first = named("a", "tank:\n" GO("Start: 1"));
    const file second = named("b", "tank:\n" GO("Start: 5\n\t\tLength: 2"));
    import_all(first, second);
    assert_frames("go", 0, 0.04, "1 2 1");
    import_all(first, second, named("c", "car:\n" GO("Filename: car.shp")));
    assert_frames("go", 0, 0.04, "5 6 5");
    options.era = ERA_NEW;
    import_all(first, second);
    assert_frames("go", 0, 0.04, "5 6 5");
}

Test(inheritance, merges_files_before_it_inherits) {
    import_all(named("a", "tank:\n\tInherits: ^Gone\n"), named("b", "tank:\n\tInherits: ^Base\n\t-stop:\n"),
               named("c", BASE), named("d", "^Base:\n" GO("Start: 8")));
    assert_silent();
    assert_frames("go", 0, 0.04, "8 9 8");
    assert_not_written("stop");
}

Test(inheritance, names_sprite_files_as_the_files_do) {
    const file defaults = named("a", "tank:\n\tDefaults: hull\n" GO("Start: 1") "\ticon: cameo\n");
    import_files(&defaults, 1);
    assert_written("'sheets':{'hull':{'image':'hull'},'cameo':{'image':'cameo'}}");
    import_all(defaults, named("b", "car:\n" GO("Filename: car.shp")));
    assert_not_written("sheet");
    import_text("tank:\n\tDefaults:\n\t\tFilename: a.shp\n" GO("Filename:"));
    assert_not_written("sheet");
}

Test(inheritance, gives_a_graph_for_each_unit_that_is_left) {
    options.unit = NULL;
    const import_result *result = import_text(BASE "a:\n\tInherits: ^Base\nb:\n\tgo:\nc:\n\tgo:\nd:\n-b:\n");
    cr_assert(result->has_several);
    cr_assert_eq(result->graphs.count, 2);
    cr_assert_str_eq(AG_ITEMS(result->graphs, imported_graph)[1].name, "c");
    assert_reported("'d' gets no graph");
}

Test(inheritance, reports_each_mistake_at_its_place) {
    static const mistake mistakes[] = {
        {"tank:\n\tInherits: ^truk\ntruck:\n" GO("Start: 0"), "unknown-key", "did you mean 'truck'?"},
        {"tank:\n\tInherits: ^other\n" GO("Start: 0"), "unknown-key", "pass that too"},
        {"tank:\n\t^Inherits:\n" GO("Start: 0"), "unknown-key", NULL},
        {"tank:\n\tInherits: a\n" GO("Start: 0") "a:\n\tInherits: ^tank\n", "duplicate-key", "inherits from itself"},
        {"a:\n" GO("Start: 0") "tank:\n\tInherits@1: a\n\tInherits@2: ^a\n", "duplicate-key", "twice"},
        {"tank:\n\t^-stop:\n" GO("Start: 0"), "unknown-key", "to remove"},
        {"tank:\n\tDefaults:\n\t\t^Combine:\n\t\t\ta:\n\tgo:\n", "not-imported", "'Defaults'"},
        {"tank:\n\tDefaults:\n\t\tTick: ^x\n\tgo:\n\tstop:\n", "wrong-type", NULL},
        {"tank:\n" GO("Start: 0") "broken:\n\tInherits: nothing\n", "", NULL},
    };
    expect_import_mistakes(mistakes, COUNT(mistakes));
}

/* In the pattern, 0 stands for the number of a unit and 1 for that of the next. */
static void expect_limit(const char *pattern, unsigned count, const char *says) {
    buffer text = {0};
    buffer_printf(&text, "tank:\n\tInherits: u0\n");
    for (unsigned i = 0; i < count; i++)
        for (const char *at = pattern; *at; at++)
            if (*at == '0' || *at == '1')
                buffer_printf(&text, "%u", i + (*at == '1'));
            else
                buffer_append(&text, at, 1);
    buffer_printf(&text, "u%u:\n" GO("Start: 0"), count);
    import_text(text.bytes);
    assert_reported(says);
    buffer_free(&text);
}

Test(inheritance, keys_nest_32_deep_and_no_deeper) {
    buffer text = {0};
    buffer_printf(&text, "tank:\n" GO("Start: 0"));
    for (unsigned depth = 3; depth <= 33; depth++) {
        buffer_repeat(&text, "\t", depth - 1);
        buffer_printf(&text, "More:\n");
        if (depth < 32) continue;
        cr_assert_eq(import_text(text.bytes)->graphs.count, depth == 32, "%s", reported());
    }
    assert_reported("deeper than the limit of 32");
    buffer_free(&text);
}

Test(inheritance, stops_at_a_long_chain) { expect_limit("u0:\n\tInherits: u1\n", 1000, "deeper than the limit"); }

Test(inheritance, stops_at_a_tree_that_doubles) {
    expect_limit("u0:\n\ta:\n\t\tInherits: u1\n\tb:\n\t\tInherits: u1\n", 28, "grows past the limit");
}
