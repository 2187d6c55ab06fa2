/* Aseprite exports with the default settings. timeline.c has the other settings. */
#include "atlases.h"

TestSuite(aseprite, .fini = forget);

#define FOUR CELL(0, 0) CELL(8, 0) CELL(16, 0) CELL(24, 0)
#define TAGGED(tags) ATLAS(FOUR, ABOUT(32, 6) "frameTags:[" tags "]")
#define ALL(more) TAGGED("{name:'a',from:0,to:3," more "}")

Test(aseprite, plays_each_direction_and_repeat) {
    static const char *const cases[][2] = {
        {ALL("direction:'forward'"), "0 1 2 3 0 1"},
        {ALL("direction:'reverse'"), "3 2 1 0 3 2"},
        {ALL("direction:'pingpong'"), "0 1 2 3 2 1 0 1"},
        {ALL("direction:'pingpong_reverse'"), "3 2 1 0 1 2 3 2"},
        {ALL("repeat:'0'"), "0 1 2 3 0 1"},
        {ALL("repeat:'1'"), "0 1 2 3 3 3"},
        {ALL("repeat:2,direction:'reverse'"), "3 2 1 0 3 2 1 0 0 0"},
        {ALL("repeat:'1',direction:'pingpong'"), "0 1 2 3 3 3"},
        {ALL("repeat:'2',direction:'pingpong'"), "0 1 2 3 2 1 0 0 0"},
        {ALL("repeat:'3',direction:'pingpong_reverse'"), "3 2 1 0 1 2 3 2 1 0 0"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        import_text(cases[i][0]);
        assert_silent();
        assert_frames("a", 0, 0.1, cases[i][1]);
    }
}

Test(aseprite, keeps_each_frames_duration_on_the_way_back) {
    import_text(ATLAS(TIMED("", 0, 50) TIMED("", 8, 100) TIMED("", 16, 150),
                      ABOUT(24, 6) "frameTags:[{name:'a',from:0,to:2,direction:'pingpong_reverse'}]"));
    assert_frames("a", 0, 0.05, "2 2 2 1 1 0 1 1 2");
}

Test(aseprite, keeps_the_order_and_the_repeated_keys_of_an_object) {
    import_all(named("bat.aseprite.json",
                     "{frames:{b:" CELL(16, 0) "a:" CELL(0, 0) "b:" CELL(8, 0) "},meta:{" ABOUT(24, 6) "}}"));
    assert_silent();
    assert_rect(sprite_at("bat", 0, 0).source, "16 0 8 6");
    assert_rect(sprite_at("bat", 0, 0.2).source, "8 0 8 6");
}

Test(aseprite, writes_only_a_reference_and_a_node_for_each_tag) {
    import_text(TAGGED("{name:'a',from:0,to:1},{name:'b',from:2,to:3,repeat:'1'}"));
    cr_assert_str_eq(written(), "{'sheets':{'hero':{'atlas':'art/hero.txt'}},'nodes':{'a':{'motion':'a'},"
                                "'b':{'motion':'b'}},'transitions':[{'from':'entry','to':'a'}]}");
}

Test(aseprite, finds_each_frame_however_the_sheet_is_laid_out) {
    static const char *const cases[][2] = {
        {ATLAS(CELL(0, 0) CELL(8, 0) CELL(0, 6), ABOUT(16, 12)), "0 6 8 6"},
        {ATLAS(CELL(1, 1) CELL(11, 1) CELL(1, 10), ABOUT(20, 17)), "1 10 8 6"},
        {ATLAS(CELL(0, 0) CELL(8, 0) CELL(0, 0), ABOUT(16, 6)), "0 0 8 6"},
        {ATLAS(CELL(0, 0) CELL(4, 0) CELL(8, 0), ABOUT(16, 6)), "8 0 8 6"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        import_text(cases[i][0]);
        assert_rect(sprite_at("hero", 0, 0.2).source, cases[i][1]);
    }
}

Test(aseprite, looks_beside_the_file_for_an_image_of_another_machine) {
    import_text(ATLAS(FOUR, "image:'C:\\\\art\\\\out\\\\bat.png',size:{w:32,h:6}"));
    ag_sheet_info sheet;
    ag_describe_sheet(hero.graph, 0, &sheet);
    cr_assert_str_eq(sheet.image, "art/bat.png");
    assert_not_written("'image'");
}

#define TRIMMED(w, h) \
    "{frame:" RECT(0, 0, w, h) ",spriteSourceSize:" RECT(3, 1, 8, 6) ",sourceSize:{w:20,h:10},duration:100},"
#define KEY(frame, x, y) "{frame:" #frame ",bounds:" RECT(2, 3, 4, 4) ",pivot:{x:" #x ",y:" #y "}},"

Test(aseprite, puts_trimmed_and_padded_frames_where_they_were) {
    import_text(ATLAS(TRIMMED(8, 6) TRIMMED(12, 10), ABOUT(12, 10)));
    assert_rect(sprite_at("hero", 0, 0).target, "-7 -4 8 6");
    assert_rect(sprite_at("hero", 0, 0.1).target, "-9 -6 12 10");
}

Test(aseprite, takes_pivots_from_a_slice) {
    import_text(ATLAS(TRIMMED(8, 6) TRIMMED(8, 6) TRIMMED(8, 6) TRIMMED(12, 10),
                      ABOUT(12, 10) "slices:[{name:'hand',keys:[" KEY(0, 9, 9) "]},"
                                                                               "{name:'Pivot',keys:[" KEY(1, 3, 2)
                                                                                   KEY(2, 4, 2) "]}]"));
    assert_silent();
    assert_rect(sprite_at("hero", 0, 0).target, "-2 -4 8 6");
    assert_rect(sprite_at("hero", 0, 0.1).target, "-2 -4 8 6");
    assert_rect(sprite_at("hero", 0, 0.2).target, "-3 -4 8 6");
    assert_rect(sprite_at("hero", 0, 0.3).target, "-5 -6 12 10");
}

Test(aseprite, keeps_user_data) {
    import_text(ATLAS(FOUR, ABOUT(32, 6) "frameTags:[{name:'a',from:0,to:3,data:'loud',color:'#ff0000ff'}],"
                                         "layers:[{name:'plain'},{name:'fx',cels:[{frame:1,data:'step'}]}]"));
    assert_silent();
    ag_clip_info clip;
    ag_describe_clip(hero.graph, 0, &clip);
    cr_assert(strstr(clip.meta, "\"data\":\"loud\",\"color\":\"#ff0000ff\""), "%s", clip.meta);
    ag_sheet_info sheet;
    ag_describe_sheet(hero.graph, 0, &sheet);
    cr_assert(strstr(sheet.meta, "\"cels\":[{\"frame\":1,\"data\":\"step\"}]"), "%s", sheet.meta);
}

Test(aseprite, finds_the_tags_of_packed_sprites_by_the_frames_names) {
    import_text(ATLAS(TIMED("bat_fly 0", 0, 100) TIMED("bat_fly 1", 8, 100) TIMED("owl_sit 0", 16, 100)
                          TIMED("owl_fly 0", 24, 100) TIMED("owl_fly 1", 32, 100),
                      ABOUT(40, 6) "frameTags:[{name:'fly',from:0,to:1},{name:'sit',from:0,to:0},"
                                   "{name:'fly',from:1,to:2}]"));
    assert_frames("fly", 0, 0.1, "0 1 0");
    assert_frames("sit", 0, 0.1, "2 2");
    assert_frames("fly_2", 0, 0.1, "3 4 3");
}

#define TWO_SPRITES \
    TIMED("bat 0.ase", 0, 100) TIMED("bat 1.ase", 8, 100) TIMED("owl 0.ase", 16, 100) TIMED("owl 1.ase", 24, 100)

Test(aseprite, tells_packed_sprites_apart) {
    import_text(ATLAS(TWO_SPRITES, ABOUT(32, 6) "frameTags:[]"));
    assert_frames("owl", 0, 0.1, "2 3 2");
    import_text(ATLAS(TWO_SPRITES, ABOUT(32, 6) "frameTags:[{name:'a',from:0,to:1},{name:'b',from:0,to:1}]"));
    assert_frames("b", 0, 0.1, "2 3 2");
}

Test(aseprite, starts_no_tag_before_the_first_frame) {
    import_text(TAGGED("{name:'a',from:-2,to:1},{name:'b',from:2,to:3}"));
    assert_frames("a", 0, 0.1, "0 1 0");
    assert_frames("b", 0, 0.1, "2 3 2");
}

Test(aseprite, does_without_the_images_name_and_size) {
    import_text(ATLAS(FOUR, ""));
    assert_written("'hero':{'atlas':'art/hero.txt','size':[32,6]}");
    assert_reported("no 'image' is named");
    assert_reported("--sheet-size");
    add_png("art/hero.png", 64, 8);
    import_text(ATLAS(FOUR, ""));
    assert_written("'image':'art/hero.png','size':[64,8]");
}

Test(aseprite, reports_each_mistake_at_its_place) {
    static const mistake mistakes[] = {
        {ALL("^direction:'sideways'"), "adjusted", "plays forward"},
        {ALL("^repeat:'twice'"), "wrong-type", "'twice'"},
        {TAGGED("^{name:'a',from:0,to:3,repeat:'2000000000'}"), "limit", NULL},
        {TAGGED("^{name:'a',from:0,to:4}"), "not-imported", "only 4 of the 5 frames"},
        {TAGGED("^{name:'b',from:2,to:1}"), "not-imported", "is left out"},
        {TAGGED("^{name:'a',from:0}"), "missing-key", NULL},
        {TAGGED("{name:'a',from:^0.5,to:1},^7"), "wrong-type wrong-type", NULL},
        {ATLAS(CELL(0, 0) "^" CELL(8, 0), ABOUT(16, 6) "frameTags:[{name:'a',from:0,to:0}]"), "not-imported", "no tag"},
        {ATLAS("^" CELL(9, 0), ABOUT(16, 6)), "out-of-range", "the image is 16x6"},
        {ATLAS("{frame:^{x:0,y:0,w:1},duration:^0}", ""), "missing-key out-of-range", NULL},
        {ATLAS("^{duration:1},^[]", ""), "missing-key wrong-type", NULL},
        {"{^frames:[],meta:{}}", "out-of-range", "no frames"},
        {"{frames:^3,meta:{}}", "wrong-type", NULL},
        {"{frames:[{} ^{}]}", "syntax", NULL},
    };
    expect_import_mistakes(mistakes, COUNT(mistakes));
}

#define OF_HEIGHT(h)                                                             \
    ATLAS("{frame:" RECT(0, 0, 8, 6) ",sourceSize:{w:8,h:" #h "},duration:100}", \
          ABOUT(8, 6) "slices:[{name:'pivot',keys:[" KEY(0, 1, 2) "]}]")

Test(aseprite, gives_no_number_beyond_a_float_for_an_extreme_size) {
    cr_assert_eq(import_text(OF_HEIGHT(1e-48))->graphs.count, 1);
    cr_assert_eq(import_text(OF_HEIGHT(3e38))->graphs.count, 0);
    assert_reported("'h' is too large for an image");
}
