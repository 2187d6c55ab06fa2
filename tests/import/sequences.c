/* The fields of OpenRA's sequences. */
#include "imported.h"

TestSuite(sequences, .fini = forget);

#define SEQUENCE "tank:\n\tgo:\n"
#define NEW SEQUENCE "\t\tFilename: tank.shp\n"
#define F(text) "\t\t" text "\n"
#define PART(key, file) "\t\t\t" key ":\n" P("Filename: " file)
#define P(text) "\t\t\t\t" text "\n"

Test(sequences, give_the_sprite_of_each_facing_and_time) {
    static const struct {
        const char *text;
        double facing;
        const char *frames, *written;
    } cases[] = {
        {NEW, 0, "0 0", "'frames':0,'frameDuration':0.04}"},
        {NEW F("Start: 5") F("Length: 3") F("Tick: 80"), 0, "5 5 6 6 7 7 5", "{'start':5,'length':3}"},
        {NEW F("Length: 3") F("Facings: 4"), 44.9, "0 1 2 0", "'facings':4,'facing':'facing'"},
        {NEW F("Length: 3") F("Facings: 4"), 45, "3 4 5 3", "'variables':{'facing':0}"},
        {NEW F("Length: 3") F("Facings: -4"), 90, "9 10 11", "'facings':-4"},
        {NEW F("Length: 2") F("Facings: 4") F("Stride: 5"), 180, "10 11 10", "'stride':5"},
        {NEW F("Length: 2") F("Facings: 2") F("Stride: 0"), 180, "0 1 0", "'facings':[{},"},
        {NEW F("Start: 1") F("Length: 3") F("Facings: -4") F("Transpose: true"), 90, "4 8 12 4",
         "'step':4},'frameDuration':0.04,'facings':-4,'stride':1"},
        {NEW F("Frames: 7, 3,9"), 0, "7 7", "'frames':7"},
        {NEW F("Frames: 7, 3, 9") F("Start: 1") F("Length: *"), 0, "3 9 3", "[3,9]"},
        {NEW F("Frames: 7, 3, 17, 13") F("Length: 2") F("Facings: 2"), 180, "17 13", "'facings':2,'stride':10"},
        {NEW F("Frames: 7, 3, 8, 1") F("Length: 2") F("Facings: 2"), 180, "8 1", "[{},{'frames':[8,1]}]"},
        {NEW F("Length: 4") F("Reverses: True"), 0, "0 1 2 3 2 1 0 1", "'pingPong':true"},
        {NEW F("Length: 3") F("Facings: 2") F("Reverses: True"), 180, "3 4 5 4 3", "'pingPong':true"},
        {NEW F("Facings: 32") F("UseClassicFacings: True"), 45, "3", "'facingLimits':[7.03125,"},
        {NEW F("Facings: 32") F("UseClassicFacings: True"), 351.5625, "0", "351.5625]"},
        {SEQUENCE F("Start: 2") F("Length: 2") F("Facings: 8"), 90, "6 7 6", "'image':'tank'"},
        {"tank:\n go: wheel#1\n  Start: 2 # why\n", 0, "2", "'image':'wheel#1'"},
        {"tank:\n    go: # why\n        Filename: a\\#b.shp#why\n", 0, "0", "'image':'a#b.shp'"},
        {"---\r\ntank:\r\n  go:  \r\n\r\n    Start: 3\t\r\n", 0, "3", "'image':'tank'"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        import_text(cases[i].text);
        assert_silent();
        assert_written(cases[i].written);
        assert_frames("go", cases[i].facing, 0.04, cases[i].frames);
    }
}

Test(sequences, count_their_frames_from_the_options) {
    const char *text = NEW F("Start: 2") F("Length: *") "\tstop:\n" F("Filename: tank.shp");
    import_text(text);
    assert_reported("5:3: warning: 'go' of 'tank' is left out");
    assert_reported("--frame-count tank.shp=N");
    assert_written("'nodes':{'stop':{'motion':'stop'}},");
    assert_written("'meta':{'leftOut':['go']}");
    options.frame_counts = (frame_count[]){{"TANK", 5}, {"tank.tem", 9}};
    options.frame_count_count = 2;
    import_text(text);
    assert_silent();
    assert_frames("go", 0, 0.04, "2 3 4 2");
    import_text(NEW F("Start: 5") F("Length: *"));
    assert_reported("error: 'go' starts at frame 5, but there are only 5");
}

Test(sequences, combine_files) {
    options.frame_counts = (frame_count[]){{"c.shp", 2}};
    options.frame_count_count = 1;
    import_text(NEW F("Start: 1") F("Length: *") F("Combine:") PART("0", "a.shp") P("Start: 4") P("Length: 3")
                    PART("1", "b.shp") P("Frames: 9, 2") P("Length: 2") PART("2", "c.shp") P("Length: *"));
    assert_silent();
    assert_frames("go", 0, 0.04, "5 6 b.shp:9 2 c.shp:0 1 a.shp:5");
}

Test(sequences, take_the_offset_and_flips_that_all_parts_share) {
    import_text(NEW F("Offset: 1, 2") F("FlipY: True") F("Length: 2") F("Combine:") PART("0", "a.shp") P("FlipX: True")
                    P("Offset: 3, -2") PART("1", "a.shp") P("FlipX: True") P("Offset: 3,-2, 0"));
    assert_silent();
    assert_written("'flipX':true,'flipY':true,'offset':[4,0]}");
    cr_assert(sprite_at("go", 0, 0).flip_x);
    cr_assert(sprite_at("go", 0, 0).flip_y);
    import_text(NEW F("Length: 2") F("Combine:") PART("0", "a.shp") PART("1", "a.shp") P("FlipX: True"));
    assert_reported("one offset and one flip");
    assert_written("0.04,'meta':{'Combine':{'1':{'FlipX':true}}}");
}

Test(sequences, number_files_by_a_pattern) {
    add_png("art/hull-09.png", 8, 8);
    import_text(SEQUENCE F("FilenamePattern: hull-{0:D2}.png") F("\tStart: 8") F("\tCount: 3") F("Length: *"));
    assert_silent();
    assert_frames("go", 0, 0.04, "0 art/hull-09.png:0 hull-10.png:0 hull-08.png:0");
}

Test(sequences, take_the_file_of_a_tileset) {
    const char *text = NEW F("TilesetFilenames:") F("\tSNOW: tank.sno") F("\tDESERT: tank.des");
    import_text(text);
    assert_reported("--tileset");
    assert_written("{'tank.shp':{'image':'tank.shp'}}");
    assert_written("'meta':{'TilesetFilenames':{'SNOW':'tank.sno','DESERT':'tank.des'}}");
    import_text(SEQUENCE F("TilesetFilenames:") F("\tSNOW: tank.sno"));
    assert_written("'image':'tank.sno'");
    options.tileset = "desert";
    import_text(text);
    assert_silent();
    assert_written("'image':'tank.des'");
    options.tileset = "MOON";
    import_text(text);
    assert_reported("no sequence has a file for the tileset 'MOON'");
    assert_written("'image':'tank.shp'");
}

Test(sequences, keep_other_fields_and_warn_once_of_each) {
    import_text(NEW F("ZOffset: -511") F("Remap: 001122") F("AlphaFade: True")
                    F("Offset: 1, 2, 3") "\tstop:\n" F("ZOffset: 1c0"));
    assert_written("'offset':[1,2],'meta':{'ZOffset':-511,'Remap':'001122','AlphaFade':true,'Offset':'1, 2, 3'}");
    assert_reported("4:3: warning: a graph has no key for 'ZOffset', so it is kept in 'meta' (and 1 more like it)");
}

Test(sequences, report_each_mistake_at_its_place) {
    static const mistake mistakes[] = {
        {NEW F("^Lenght: 2"), "not-imported", "did you mean 'Length'?"},
        {NEW F("^Tick: 0"), "adjusted", "40 ms"},
        {NEW F("Start: 1") F("^Start: 2"), "adjusted", "given twice"},
        {"tank:\n\tgo: ^old\n" F("Filename: a"), "not-imported", "'old' is left out"},
        {"tank:\n\t^go:\n" F("Length: 2"), "adjusted", "needs 'Start'"},
        {NEW F("Start: ^one"), "wrong-type", "whole number"},
        {NEW F("Length: ^0") F("Tick: ^-40"), "out-of-range out-of-range", "1 or more"},
        {NEW F("Facings: ^6"), "out-of-range", "power of two"},
        {NEW F("Facings: ^0"), "out-of-range", NULL},
        {NEW F("Length: ^*") F("Facings: 8"), "out-of-range", "'Facings'"},
        {NEW F("Facings: 8") F("UseClassicFacings: ^True"), "out-of-range", "32"},
        {NEW F("Reverses: ^1") F("Offset: ^3"), "wrong-type wrong-type", NULL},
        {NEW F("Frames: ^1, x"), "wrong-type", NULL},
        {SEQUENCE F("FilenamePattern: ^a{1}.png"), "wrong-type", "{0}"},
        {"tank:\n\t^go:\n" F("Frames: 1, 2") F("Length: 3"), "out-of-range", "lists only 2"},
        {"tank:\n\t^go:\n" F("Start: 2147483647") F("Length: 2"), "out-of-range", NULL},
        {"tank:\n\t^go:\n" F("Start: 0") F("Length: 2000000") F("Facings: 1024"), "limit", NULL},
        {NEW F("Combine:") "\t\t\t^0:\n" P("Length: 2"), "missing-key", "'Filename'"},
        {NEW F("Start: 1") F("\t^Length: 2"), "syntax", "under 'Start'"},
        {NEW "\t^Length: 2", "syntax", "under a sequence"},
        {"tank:\n\t\t^Start: 2", "syntax", "more than one level"},
        {NEW F("^: 2"), "syntax", NULL},
        {NEW F("^Length 4") F("^Tick=80"), "not-imported not-imported", "a ':' goes between"},
        {NEW F("^Tick\xEF\xBC\x9A"
               "80"),
         "not-imported", "is U+FF1A"},
    };
    expect_import_mistakes(mistakes, COUNT(mistakes));
}

Test(sequences, refuse_a_file_name_that_no_graph_may_have) {
    cr_assert_eq(import_text("tank:\n\tgo:\n" F("Filename: a\x01.shp"))->graphs.count, 0);
    assert_reported("holds a control character");
}

Test(sequences, need_no_line_for_their_unit) {
    static const char *const files[] = {
        "idle:\n\tStart: 0\ngo:\n\tStart: 2\n\tLength: 2\n",
        "\tidle:\n\t\tStart: 0\n\tgo:\n\t\tStart: 2\n\t\tLength: 2\n",
        "    idle:\n        Start: 0\n    go:\n        Start: 2\n        Length: 2\n",
        "Defaults:\n\tLength: 2\nidle:\ngo:\n\tStart: 2\n",
        "^Pair:\n\tLength: 2\nidle:\ngo:\n\tInherits: ^Pair\n\tStart: 2\n",
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        const import_result *result = import_all(named("art/tank.yaml", files[i]));
        assert_silent();
        cr_assert_eq(result->graphs.count, 1);
        cr_expect_str_eq(AG_ITEMS(result->graphs, imported_graph)->name, "tank");
        assert_written("'image':'tank'");
        assert_frames("go", 0, 0.04, "2 3 2");
    }
}

Test(sequences, without_a_line_for_their_unit_take_its_name_from_the_options) {
    options.unit = "jeep";
    import_text("go:\n\tStart: 2\n");
    assert_written("'image':'jeep'");
}
