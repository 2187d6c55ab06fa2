/* Sheets that follow another, and show the same moment of an animation. */
#include "atlas_files.h"

#include <string.h>

static void add_art(void) {
    add_export("hero.json", "idle: 100 100; hit: 100 100 100", "");
    add_export("sword.json", "other: 100; hit: 100 100 100",
               "slices:[{name:'edge',keys:[{frame:2,bounds:{x:4,y:3,w:9,h:1}}]}]");
}

TestSuite(equipment, .init = add_art, .fini = stop);

#define GRAPH(sheets, clips, motion)                                                                             \
    "{ variables: { heading: 180 }, sheets: { " sheets " }, clips: { " clips " }, nodes: { a: { motion: " motion \
    " } } }"
#define HERO "hero: { atlas: 'hero.json' },"
#define SWORD "gear: { atlas: 'sword.json', follows: 'hero' },"

static bool find_gear(ag_sprite *gear) {
    const ag_sprite sprite = shown();
    return ag_get_equipment(hero.graph, &sprite, ag_find_sheet(hero.graph, "gear"), gear);
}

static ag_sprite gear(void) {
    ag_sprite found;
    cr_assert(find_gear(&found));
    return found;
}

/* The gear's frame at the start and after each further tenth of a second, with a point for none. */
static void assert_gear_frames(const char *expected) {
    char frames[16] = {0};
    for (size_t i = 0; i < strlen(expected); i++) {
        step(i ? 0.1 : 0);
        ag_sprite found;
        frames[i] = (char)(find_gear(&found) ? '0' + found.frame : '.');
    }
    cr_assert_str_eq(frames, expected);
}

Test(equipment, on_another_atlas_is_matched_by_tag) {
    start_on_files(GRAPH(SWORD HERO, "", "'hit'"));
    assert_gear_frames("1231");
    cr_assert_eq(gear().sheet, ag_find_sheet(hero.graph, "gear"));
}

Test(equipment, shows_nothing_in_a_tag_that_it_lacks) {
    start_on_files(GRAPH(HERO SWORD, "", "'idle'"));
    assert_gear_frames("..");
}

#define FRAME(name) "{filename:'" name ".aseprite',frame:{x:0,y:0,w:8,h:6},duration:100},"
#define NAMED(frames) "{frames:[" frames "],meta:{size:{w:8,h:6},frameTags:[{name:'hit',from:0,to:2}]}}"

Test(equipment, stays_in_step_if_its_empty_frames_were_left_out) {
    add_file("sword.json", NAMED(FRAME("x 0") FRAME("x 2")));
    start_on_files(GRAPH(HERO "gear: { atlas: 'sword.json', follows: 'hero', allow: 'adjusted' }", "", "'hit'"));
    assert_gear_frames("0.10");
}

Test(equipment, may_be_a_layer_of_the_same_export) {
    add_file("hero.json", NAMED(FRAME("x (body) 0") FRAME("x (body) 1") FRAME("x (body) 2") FRAME("x (hat) 1")));
    start_on_files(GRAPH(
        "hero: { atlas: 'hero.json', layer: 'body' }, gear: { atlas: 'hero.json', layer: 'hat', follows: 'hero' }", "",
        "'hit'"));
    assert_gear_frames(".3..");
    static const mistake mistakes[] = {
        {GRAPH("hero: { atlas: ^'hero.json' }", "", "'hit'"), "adjusted", "shows only 'body'"},
        {GRAPH("hero: { atlas: 'hero.json', layer: ^'Hat' }", "", "'hit'"), "unknown-layer", "did you mean 'hat'?"},
    };
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}

Test(equipment, on_a_grid_has_the_same_number) {
    start_on_files(
        GRAPH("hero: { size: [32, 6], grid: [4, 1] }, gear: { size: [8, 18], grid: [1, 3], follows: 'hero' }",
              "a: { sheet: 'hero', frames: [1, 3, 2], frameDuration: 0.1 }", "'a'"));
    assert_gear_frames("1.2");
    assert_rect(gear().source, "0 12 8 6");
}

Test(equipment, is_placed_and_faded_like_the_sprite) {
#define WITH_PIVOT "hero: { atlas: 'hero.json', pivot: [0.25, 1] }," SWORD
    static const char *const graphs[] = {
        GRAPH(WITH_PIVOT, "hit: { offset: [10, 0], fadeIn: 1, facing: 'heading', facings: [{}, { mirror: 0 }] }",
              "'hit'"),
        GRAPH(WITH_PIVOT, "hit: { offset: [10, 0], fadeIn: 1 }", "{ clip: 'hit', mirror: true }"),
        GRAPH(WITH_PIVOT, "hit: { offset: [-10, 0], fadeIn: 1, flipX: true }", "'hit'"),
    };
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start_on_files(graphs[i]);
        step(0.25);
        assert_rect(gear().target, "-16 -6 8 6");
        cr_assert(gear().flip_x);
        assert_near(gear().opacity, 0.25);
        cr_assert_eq(gear().clip, shown().clip);
    }
}

Test(equipment, may_have_a_pivot_of_its_own) {
    start_on_files(GRAPH(HERO "gear: { atlas: 'sword.json', follows: 'hero', pivot: [0, 0] }", "", "'hit'"));
    step(0);
    assert_rect(gear().target, "0 0 8 6");
}

Test(equipment, has_its_own_slices) {
    start_on_files(GRAPH(HERO SWORD, "", "'hit'"));
    step(0.1);
    const ag_sprite sword = gear(), body = shown();
    ag_slice_shape shape;
    cr_assert(ag_get_slice(hero.graph, &sword, ag_find_slice(hero.graph, "edge"), &shape));
    assert_rect(shape.rect, "0 0 9 1");
    cr_assert_not(ag_get_slice(hero.graph, &body, ag_find_slice(hero.graph, "edge"), &shape));
}

Test(equipment, is_found_only_for_the_sheet_that_it_follows) {
    start_on_files(GRAPH(HERO SWORD "other: { atlas: 'hero.json' }", "hit: { sheet: 'other' }", "'hit'"));
    assert_gear_frames(".");
    ag_sprite sprite = shown(), found;
    cr_assert_not(ag_get_equipment(hero.graph, &sprite, 0, &found));
    cr_assert_not(ag_get_equipment(hero.graph, &sprite, AG_NONE, &found));
    cr_assert_not(ag_get_equipment(hero.graph, NULL, 1, &found));
    sprite.index = 99;
    cr_assert_not(ag_get_equipment(hero.graph, &sprite, 1, &found));
}

Test(equipment, mistakes) {
    static const mistake mistakes[] = {
        {GRAPH(HERO "gear: { follows: ^'Hero' }", "", "'hit'"), "unknown-sheet", "did you mean 'hero'?"},
        {GRAPH(HERO "gear: { follows: ^'gear' }", "", "'hit'"), "out-of-range", NULL},
        {GRAPH(HERO SWORD "gem: { follows: ^'gear' }", "", "'hit'"), "out-of-range", "follows no sheet itself"},
        {GRAPH(HERO SWORD, "", "^'other'"), "unknown-clip", NULL},
    };
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}
