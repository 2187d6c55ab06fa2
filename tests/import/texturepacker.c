/* TexturePacker's atlases, whose clips come from the frames' names or from lists. */
#include "atlases.h"

TestSuite(texturepacker, .fini = forget);

Test(texturepacker, orders_frames_by_the_numbers_in_their_names) {
    import_text(ATLAS(UNTIMED("run_10.png", 0) UNTIMED("Hit (2).PNG", 8) UNTIMED("run_9.png", 16) UNTIMED("sky.v", 24)
                          UNTIMED("run_008.png", 32) UNTIMED("Hit (1).PNG", 40) UNTIMED("7.png", 48),
                      ABOUT(56, 6)));
    assert_reported("'--fps N' sets that (and 1 more like it)");
    assert_frames("run", 0, 0.1, "4 2 0 4");
    assert_frames("Hit", 0, 0.1, "5 1 5");
    assert_frames("sky.v", 0, 0.1, "3 3");
    assert_frames("hero", 0, 0.1, "6 6");
}

Test(texturepacker, finds_the_number_before_a_scale) {
    import_text(ATLAS(UNTIMED("run_2@2x.png", 0) UNTIMED("run_1@2x.png", 8), ABOUT(16, 6)));
    assert_frames("run", 0, 0.1, "1 0 1");
}

Test(texturepacker, orders_equal_numbers_whatever_the_order_of_the_file) {
    import_text(ATLAS(UNTIMED("a1", 0) UNTIMED("a01", 8), ABOUT(16, 6)));
    assert_frames("a", 0, 0.1, "1 0 1");
}

Test(texturepacker, takes_its_lists_in_place_of_tags) {
    import_text("{frames:[" UNTIMED("a", 0) "],animations:{a:['a']},meta:{" ABOUT(8, 6) "frameTags:[{name:'b'}]}}");
    assert_written("'nodes':{'a':{'motion':'a'}}");
}

Test(texturepacker, takes_its_rate_from_the_options) {
    options.frames_per_second = 12;
    import_text(ATLAS(UNTIMED("a1", 0) UNTIMED("a2", 8), ABOUT(16, 6)));
    assert_silent();
    assert_written("'frameDuration':0.0833333333}");
    assert_frames("a", 0, 1.0 / 24, "0 0 1 1 0");
}

Test(texturepacker, turns_trims_and_pivots) {
    import_text("{frames:{a1:{frame:" RECT(1, 2, 4, 10) ",rotated:true,spriteSourceSize:" RECT(
        3, 5, 4, 10) ",sourceSize:{w:8,h:20},pivot:{x:0.25,y:1}},a2:{frame:" RECT(0, 0, 2, 2) ",anchor:{x:0,y:1}}},"
                                                                                              "meta:{" ABOUT(11,
                                                                                                             6) "}}");
    const ag_sprite turned = sprite_at("a", 0, 0);
    cr_assert(turned.rotated);
    assert_rect(turned.source, "1 2 10 4");
    assert_rect(turned.target, "1 -15 4 10");
    assert_rect(sprite_at("a", 0, 0.1).target, "0 -2 2 2");
}

Test(texturepacker, plays_listed_animations) {
    import_text("{frames:[" UNTIMED("a1", 0) UNTIMED("a2", 8)
                    UNTIMED("b1", 16) "],"
                                      "animations:{wave:['a2','a1','gone','a1'],none:[]},meta:{" ABOUT(24, 6) "}}");
    assert_frames("wave", 0, 0.1, "1 0 0 1");
    assert_frames("b", 0, 0.1, "2");
    assert_not_written("'a':");
    assert_reported("there is no frame 'gone'");
    assert_reported("'none' is left out");
}

#define PAGE(name, frames, others) \
    ATLAS(frames, "image:'" name ".png',size:{w:16,h:6},related_multi_packs:[" others "]")

Test(texturepacker, follows_a_multi_pack) {
    const file first = named("p/0.json", PAGE("0", UNTIMED("a1", 0) UNTIMED("a3", 8), "'1.json'"));
    const file second = named("p/1.json", PAGE("1", UNTIMED("a2", 0), "'0.json'"));
    add_to_disk(first);
    cr_assert_eq(import_files(&first, 1)->graphs.count, 0);
    assert_reported("the page 'p/1.json' cannot be read");
    add_to_disk(second);
    import_files(&first, 1);
    assert_written("'atlas':'p/0.json'");
    assert_frames("a", 0, 0.1, "0 p/1.png:0 p/0.png:1 0");
    import_all(second, first);
    assert_frames("a", 0, 0.1, "0 p/1.png:0 p/0.png:1 0");
    assert_not_written("a_2");
}

Test(texturepacker, reads_the_textures_of_one_file) {
    import_text("{textures:[{image:'x.png',size:{w:8,h:6},frames:[" UNTIMED(
        "a2", 0) "]},"
                 "{image:'y.png',size:{w:8,h:6},frames:[" UNTIMED("a1", 0) "]}]}");
    assert_frames("a", 0, 0.1, "0 art/x.png:0 art/y.png:0");
}

Test(texturepacker, keeps_apart_files_that_share_names) {
    import_all(named("bat.json", PAGE("bat", UNTIMED("a1", 0) UNTIMED("a2", 8), "")),
               named("owl.json", PAGE("owl", UNTIMED("a2", 0) UNTIMED("a1", 8), "")));
    assert_frames("a", 0, 0.1, "0 1 0");
    assert_frames("a_2", 0, 0.1, "1 0 1");
}

Test(texturepacker, names_what_a_graph_does_not_read) {
    import_text("{frames:{a:{frame:" RECT(0, 0, 8,
                                          6) ",borders:{left:1,left:2}}},by:1,by:2,meta:{" ABOUT(8, 6) "scale:'0.5'}}");
    assert_reported("'borders'");
    assert_reported("'scale'");
}
