/* The grammar of relaxed JSON, its errors, and the places of values. */
#include "json/parsed.h"

#include <string.h>

TestSuite(syntax, .fini = forget);

Test(syntax, strict_json_comes_back_as_it_was) {
    static const char text[] = "{\"a\":[1,-2.5,1e+30,true,false,null,\"x\\n\\\"\\\\\"],\"\":{},\"b\":[[]]}";
    cr_assert_str_eq(parse(text), text);
}

Test(syntax, relaxed_forms_mean_their_strict_ones) {
    static const char *const cases[][2] = {
        {"// first\n[1, /* ] \n */ 2] // last", "[1,2]"},
        {"[1 /**/, 2 /***/]", "[1,2]"},
        {"{ a: [1, 2,], }", "{\"a\":[1,2]}"},
        {"{ $schema: 1, turn-left: 2, _x9: 3, h\xC3\xA9ros: 4, true: 5 }",
         "{\"$schema\":1,\"turn-left\":2,\"_x9\":3,\"h\xC3\xA9ros\":4,\"true\":5}"},
        {"{ 'a b': 'say \"hi\"', c: 'it\\'s' }", "{\"a b\":\"say \\\"hi\\\"\",\"c\":\"it's\"}"},
        {"[.5, +1, -.25, 1E2]", "[0.5,1,-0.25,100]"},
        {"[\r\n1, // one\r\n\t2\r\n]\r\n", "[1,2]"},
        {"['// kept', '/* kept */']", "[\"// kept\",\"/* kept */\"]"},
        {"['a\\\\', 'b']", "[\"a\\\\\",\"b\"]"},
        {"'\\u0041\\u00e9\\uD83D\\ude00\\/'", "\"A\xC3\xA9\xF0\x9F\x98\x80/\""},
        {"'\\b\\f\\r\\t'", "\"\\u0008\\u000c\\u000d\\u0009\""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) cr_expect_str_eq(parse(cases[i][0]), cases[i][1]);
}

Test(syntax, broken_structure) {
    static const mistake mistakes[] = {
        {"^", "syntax", "empty"},
        {"^ // nothing else", "syntax", "empty"},
        {"[1 ^2]", "syntax", "',' or ']'"},
        {"[1^/2]", "syntax", NULL},
        {"[1,^,2]", "syntax", "a value"},
        {"[^,]", "syntax", "a value"},
        {"{\n  a: 1\n  ^b: 2\n}", "syntax", "',' or '}'"},
        {"{ a ^1 }", "syntax", "':'"},
        {"{ a: ^}", "syntax", "a value"},
        {"{ ^: 1 }", "syntax", "a key"},
        {"{ a: ^[1, 2", "syntax", "never closed"},
        {"[1, 2^}", "syntax", NULL},
        {"{} ^junk", "syntax", "the end of the file"},
        {"[1] ^/* open", "syntax", "comment is never closed"},
        {"[1] ^/*/", "syntax", "comment is never closed"},
    };
    expect_parse_mistakes(mistakes, COUNT(mistakes), NULL);
}

Test(syntax, broken_values) {
    static const mistake mistakes[] = {
        {"[^'open]", "syntax", "not closed"},
        {"[^'two\nlines']", "syntax", "not closed"},
        {"^'ends in \\", "syntax", "not closed"},
        {"'a^\x01'", "syntax", "control character"},
        {"'C:^\\graphs'", "syntax", "backslash"},
        {"'^\\uZZZZ'", "syntax", "escape"},
        {"'^\\u12'", "syntax", "escape"},
        {"'a^\\u0000b'", "syntax", "\\u0000"},
        {"'^\\uD83D'", "syntax", "surrogate"},
        {"'^\\uDE00\\uD83D'", "syntax", "surrogate"},
        {"[^01]", "syntax", "spare 0"},
        {"[1.2^.3]", "syntax", "number"},
        {"[0^x10]", "syntax", "number"},
        {"[0.2^s]", "syntax", "number"},
        {"[^-]", "syntax", NULL},
        {"[^NaN]", "syntax", NULL},
        {"[^-Infinity]", "syntax", NULL},
    };
    expect_parse_mistakes(mistakes, COUNT(mistakes), NULL);
}

Test(syntax, common_causes_are_named) {
    static const mistake mistakes[] = {
        {"{ motion: ^walk }", "syntax", "quotes"},
        {"{ loop: ^False }", "syntax", "did you mean 'false'"},
        {"{ duration: 0^,5 }", "syntax", "decimal comma"},
        {"{ a: ^\xE2\x80\x9Cwalk\xE2\x80\x9D }", "syntax", "'\xE2\x80\x9C' is U+201C"},
        {"{ a:^\xC2\xA0 1 }", "syntax", "invisible character here, U+00A0"},
        {"{\n^# note\n}", "syntax", "//"},
        {"{\n^<<<<<<< HEAD\n}", "syntax", "merge-conflict"},
        {"^version https://git-lfs.github.com/spec/v1\n", "syntax", "LFS"},
    };
    expect_parse_mistakes(mistakes, COUNT(mistakes), NULL);
}

Test(syntax, each_repeated_key_is_reported_and_the_first_kept) {
    static const mistake mistakes[] = {
        {"{ a: 1, A: 2 }", "", NULL},
        {"{ a:0,b:0,c:0,d:0,e:0,f:0,g:0,h:0,i:0,j:0,k:0,l:0,m:0,n:0,o:0,p:0,q:0,^c:0 }", "duplicate-key", "'c'"},
        {"[{ a: 1, ^'\\u0061': 2, b: { c: 3, ^c: 4 }, ^\"a\": 5 }]", "duplicate-key duplicate-key duplicate-key", NULL},
    };
    expect_parse_mistakes(mistakes, COUNT(mistakes), NULL);
    cr_assert_str_eq(ag_text_string(&parsed.strict), "[{\"a\":1,\"b\":{\"c\":3}}]");
}

static bool parses_nested(size_t depth) {
    buffer text = {0};
    buffer_repeat(&text, "[", depth);
    buffer_repeat(&text, "]", depth);
    const bool read = *parse(text.bytes);
    buffer_free(&text);
    cr_assert_eq(count_code(parsed.report, "limit"), !read);
    return read;
}

Test(syntax, nests_64_deep_and_no_deeper) {
    cr_assert(parses_nested(64));
    cr_assert_not(parses_nested(65));
    cr_assert_not(parses_nested(1000000));
}

Test(syntax, every_value_knows_its_place) {
    static const char text[] = "/* . */ { 'key': [ 1.5, 'two' ] }";
    parse(text);
    const cJSON *root = parsed.document.root, *list = root->child, *second = list->child->next;
    cr_assert(ag_json_offset(root) == 8);
    cr_assert(ag_json_end(root) == strlen(text));
    cr_assert(ag_json_key_offset(list) == 10);
    cr_assert(ag_json_offset(list) == 17);
    cr_assert(ag_json_count(list) == 2);
    cr_assert(ag_json_offset(second) == 24);
    cr_assert(ag_json_end(second) == 29);
}

Test(syntax, a_text_cut_at_any_byte_gives_one_error) {
    static const char text[] =
        "{ a: [1.5e+3, -.5, true, null], /* c */ 'b\\u00e9\\ud83d\\ude00': \"\xE2\x82\xAC\\\\\" // d\n}";
    cr_assert_str_neq(parse(text), "");
    for (size_t size = 0; size < strlen(text); size++) {
        cr_assert_str_eq(parse_bytes(text, size), "");
        cr_assert_eq(count_code(parsed.report, "syntax"), 1, "cut at %zu: %s", size, ag_report_text(parsed.report));
    }
}
