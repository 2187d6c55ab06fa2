/* The slices of an atlas. Its frames are 8 by 6 pixels, so the character stands at (4, 3) of each. */
#include "atlas_files.h"

#define KEY(frame, x, y, w, h, more) "{frame:" #frame ",bounds:{x:" #x ",y:" #y ",w:" #w ",h:" #h "}," more "},"
#define SLICE(name, keys) "{name:'" name "',keys:[" keys "]},"
#define SLICES(slices) "slices:[" slices "]"
#define HAND SLICE("hand", KEY(0, 5, 1, 2, 3, "pivot:{x:2,y:1}"))

static void add_art(void) {
    add_export("a.json", "a: 100 100 100 100",
               SLICES(SLICE("hit", KEY(3, 0, 0, 0, 0, "") KEY(1, 6, 2, 5, 1, "")) HAND));
}

TestSuite(slices, .init = add_art, .fini = stop);

#define GRAPH(keys, motion)                                                                          \
    "{ variables: { heading: 180 }, sheets: { s: { atlas: 'a.json' } }, clips: { a: { " keys " } }," \
    "  nodes: { a: { motion: " motion " } } }"
#define PLAIN GRAPH("", "'a'")

/* The slice on what is shown, as "x y width height", with " at x y" if it has a point; or "none". */
static const char *shape_of(const char *name) {
    static char text[256];
    const ag_sprite sprite = shown();
    ag_slice_shape shape;
    if (!ag_get_slice(hero.graph, &sprite, ag_find_slice(hero.graph, name), &shape)) return "none";
    if (!shape.has_point) return rect_text(shape.rect);
    snprintf(text, sizeof text, "%s at %g %g", rect_text(shape.rect), (double)shape.point[0], (double)shape.point[1]);
    return text;
}

#define assert_slice(name, expected) cr_assert_str_eq(shape_of(name), expected)

Test(slices, have_ids_in_the_order_of_their_names) {
    start_on_files(PLAIN);
    cr_assert_eq(ag_slice_count(hero.graph), 2);
    cr_assert_str_eq(ag_slice_name(hero.graph, 0), "hand");
    cr_assert_eq(ag_find_slice(hero.graph, "hit"), 1);
    cr_assert_eq(ag_find_slice(hero.graph, "foot"), AG_NONE);
    cr_assert_null(ag_slice_name(hero.graph, 2));
}

Test(slices, hold_from_their_first_key_until_one_with_no_area) {
    start_on_files(PLAIN);
    static const char *const shapes[] = {"none", "2 -1 5 1", "2 -1 5 1", "none"};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        step(i ? 0.1 : 0);
        assert_slice("hit", shapes[i]);
    }
}

Test(slices, are_flipped_and_moved_with_the_sprite) {
    static const char *const cases[][2] = {
        {PLAIN, "1 -2 2 3 at 3 -1"},
        {GRAPH("flipX: true", "'a'"), "-3 -2 2 3 at -3 -1"},
        {GRAPH("flipY: true", "'a'"), "1 -1 2 3 at 3 1"},
        {GRAPH("offset: [10, 20]", "'a'"), "11 18 2 3 at 13 19"},
        {GRAPH("offset: [10, 0], facing: 'heading', facings: [{}, { mirror: 0 }]", "'a'"), "-13 -2 2 3 at -13 -1"},
        {GRAPH("offset: [10, 0]", "{ clip: 'a', mirror: true }"), "-13 -2 2 3 at -13 -1"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_on_files(cases[i][0]);
        step(0);
        assert_slice("hand", cases[i][1]);
    }
}

#define ON_CANVAS(w, h, more)                                                                                   \
    "{frames:[{frame:{x:0,y:0,w:" #w ",h:" #h "},spriteSourceSize:{x:5,y:1,w:2,h:4},sourceSize:{w:8,h:6}," more \
    "duration:100}],meta:{size:{w:9,h:9}," SLICES(HAND) "}}"

Test(slices, stay_in_place_if_the_frame_is_trimmed_padded_or_turned) {
    static const char *const exports[] = {ON_CANVAS(2, 4, ""), ON_CANVAS(4, 6, ""), ON_CANVAS(2, 4, "rotated:true,")};
    for (size_t i = 0; i < COUNT(exports); i++) {
        add_file("a.json", exports[i]);
        start_on_files(GRAPH("flipX: true", "'a'"));
        step(0);
        assert_slice("hand", "-3 -2 2 3 at -3 -1");
    }
}

Test(slices, count_from_the_origin_slice) {
    add_export("a.json", "a: 100", SLICES(HAND SLICE("origin", KEY(0, 4, 5, 1, 1, "pivot:{x:0,y:1}"))));
    start_on_files(PLAIN);
    step(0);
    assert_slice("hand", "1 -5 2 3 at 3 -4");
}

Test(slices, of_one_name_are_numbered) {
    add_export("a.json", "a: 100", SLICES(HAND SLICE("hand", KEY(0, 0, 0, 1, 1, ""))));
    start_on_files(PLAIN);
    step(0);
    assert_slice("hand_2", "-4 -3 1 1");
}

#define FRAME(name) "{filename:'" name ".aseprite',frame:{x:0,y:0,w:8,h:6},duration:100},"
#define NAMED(frames, meta) "{frames:[" frames "],meta:{size:{w:8,h:6}," meta "}}"

Test(slices, count_the_timeline_and_not_the_exported_frames) {
    add_file("a.json", NAMED(FRAME("x #a 0") FRAME("x #a 1"),
                             "frameTags:[{name:'a',from:5,to:6}]," SLICES(SLICE("hit", KEY(6, 4, 3, 1, 1, "")))));
    start_on_files(PLAIN);
    step(0);
    assert_slice("hit", "none");
    step(0.1);
    assert_slice("hit", "0 0 1 1");
}

Test(slices, of_packed_sprites_go_to_each_in_turn_or_are_left_out) {
    add_file("a.json", NAMED(FRAME("b") FRAME("a"), SLICES(HAND SLICE("hand", KEY(0, 4, 3, 1, 1, "")))));
    start_on_files(PLAIN);
    step(0);
    assert_slice("hand", "0 0 1 1");
    add_file("a.json", NAMED(FRAME("b") FRAME("a"), SLICES(HAND)));
    start_with(PLAIN, with_files());
    cr_assert_eq(count_code(hero.report, "adjusted"), 1);
    step(0);
    assert_slice("hand", "none");
}

Test(slices, are_found_without_allocating_and_refuse_bad_arguments) {
    start_on_files(PLAIN);
    step(0);
    const size_t requests = hero.memory.requests;
    const ag_sprite sprite = shown(), nothing = {.sheet = AG_NONE, .clip = AG_NONE};
    ag_slice_shape shape;
    cr_assert(ag_get_slice(hero.graph, &sprite, 0, &shape));
    cr_assert_eq(hero.memory.requests, requests);
    cr_assert_not(ag_get_slice(hero.graph, &sprite, AG_NONE, &shape));
    cr_assert_not(ag_get_slice(hero.graph, &nothing, 0, &shape));
    cr_assert_not(ag_get_slice(NULL, &sprite, 0, &shape));
    cr_assert_not(ag_get_slice(hero.graph, NULL, 0, &shape));
    cr_assert_not(ag_get_slice(hero.graph, &sprite, 0, NULL));
}
