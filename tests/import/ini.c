/* `[Animation]` INI files, however they are typed. */
#include "imported.h"

TestSuite(ini, .fini = forget);

#define SHEET "File=hero.png\nFrameWidth=20\nFrameHeight=30\n"
#define WALK SHEET "Frames=6\nDuration=0.6\n"

static void add_image(void) { add_png("art/hero.png", 80, 60); }

Test(ini, reads_frames_across_and_down_the_image) {
    add_image();
    options.sheet_size[0] = options.sheet_size[1] = 200; /* the image's own size wins */
    import_text("[Animation]\n" WALK);
    assert_silent();
    cr_assert_str_eq(written(), "{'sheets':{'hero':{'image':'art/hero.png','size':[80,60],'frameSize':[20,30]}},"
                                "'clips':{'hero':{'sheet':'hero','frames':{'length':6},'duration':0.6}},"
                                "'nodes':{'hero':{'motion':'hero'}},'transitions':[{'from':'entry','to':'hero'}]}");
    assert_frames("hero", 0, 0.1, "0 1 2 3 4 5 0");
    assert_rect(sprite_at("hero", 0, 0.5).source, "20 30 20 30");
}

Test(ini, plays_once_and_fades) {
    add_image();
    import_text(WALK "Loop=false\nTransitionIn=true 0.2\nTransitionOut=true 0.1");
    assert_frames("hero", 0, 0.2, "0 2 4 5 5");
    assert_near(sprite_at("hero", 0, 0.05).opacity, 0.25);
    assert_near(sprite_at("hero", 0, 0.55).opacity, 0.5);
}

Test(ini, gives_one_graph_however_it_is_typed) {
    static const char *const texts[] = {
        WALK "Loop=false\nTransitionIn=true 0.25\nTransitionOut=false",
        "\xEF\xBB\xBF[ animation ] \r\nFILE = hero.png  \r\nframewidth=20\t\r\nFrameHeight=30\r\n\r\nframes=6\r\n"
        "duration=0,6\r\nloop=FALSE\r\ntransitionin=True\xC2\xA0 0,25\r\n",
        "; a walk\r# by hand\rFile=\"hero.png\" ; here\r  FrameWidth=20.0\rFrameHeight=30 # high\rFrames=6\r"
        "Duration=.6\rLoop=no\rTransitionIn=true, 0,25\rTransitionOut=false 0.5\r",
    };
    add_image();
    import_text(texts[0]);
    buffer expected = {0};
    buffer_printf(&expected, "%s", written());
    for (size_t i = 1; i < COUNT(texts); i++) {
        import_text(texts[i]);
        assert_silent();
        cr_expect_str_eq(written(), expected.bytes);
    }
    buffer_free(&expected);
}

Test(ini, imports_without_its_image) {
    import_text(WALK);
    assert_reported("art/hero.txt:1:6: warning: 'hero.png' is missing");
    assert_reported("--sheet-size WxH");
    assert_written("'meta':{'frameSize':[20,30]}");
    assert_frames("hero", 0, 0.1, "0 1 2 3 4 5 0");
    options.sheet_size[0] = 60;
    options.sheet_size[1] = 90;
    import_text(WALK);
    assert_silent();
    assert_rect(sprite_at("hero", 0, 0.5).source, "40 30 20 30");
}

Test(ini, wraps_frames_that_the_image_lacks) {
    add_png("art/hero.png", 45, 60);
    import_text(WALK);
    assert_reported("holds 4 of these 6 frames");
    assert_frames("hero", 0, 0.1, "0 1 2 3 0 1 0");
}

Test(ini, joins_files_and_shares_their_sheets) {
    add_image();
    import_all(named("art/walk.ini", WALK), named("art/run.ini", SHEET "Frames=2\nDuration=1"),
               named("other/walk.ini", WALK));
    assert_written("'run':{'sheet':'hero',");
    assert_written("'walk_2':{'sheet':'hero_2',");
    assert_written("'hero_2':{'image':'other/hero.png'");
    assert_frames("run", 0, 0.5, "0 1 0");
}

Test(ini, finds_images_by_foreign_paths) {
    add_image();
    add_png("art/sheets/a #1.png", 40, 30);
    import_text("File=sheets\\a #1.png\nFrameWidth=20\nFrameHeight=30\nFrames=2\nDuration=1");
    assert_silent();
    assert_written("'image':'art/sheets/a #1.png','size':[40,30]");
    import_text("File=C:\\Game\\hero.png\nFrameWidth=20\nFrameHeight=30\nFrames=2\nDuration=1");
    assert_reported("expects 'hero.png' beside this file");
    assert_written("'image':'art/hero.png','size':[80,60]");
}

Test(ini, keeps_what_it_does_not_know) {
    add_image();
    import_text(WALK "Author=me\nAuthor=you\nTranstionOut=true 0.1");
    assert_written("'fadeOut':0.1,'meta':{'Author':'me'}");
}

Test(ini, reports_each_mistake_at_its_place) {
    static const mistake mistakes[] = {
        {WALK "^TranstionOut=false", "adjusted", "is read as 'TransitionOut'"},
        {WALK "^Lop=true", "not-imported", "did you mean 'Loop'?"},
        {WALK "^[Sound]\nFile=step.wav\nanything", "not-imported", "section is left out"},
        {WALK "^frames=2", "duplicate-key", "'Frames' is given twice"},
        {WALK "Loop=^maybe", "wrong-type", "true or false"},
        {WALK "TransitionIn=^true", "wrong-type", "the seconds of the fade"},
        {WALK "TransitionIn=^1.5\nTransitionOut=^1,5", "wrong-type wrong-type", NULL},
        {WALK "TransitionIn=^true -1", "wrong-type", NULL},
        {SHEET "Frames=^0\nDuration=^2s", "wrong-type wrong-type", NULL},
        {SHEET "Frames=^1,000\nDuration=^1e99", "wrong-type wrong-type", NULL},
        {SHEET "Frames=^2000000000\nDuration=1", "limit", NULL},
        {SHEET "Frames=^[\n  ^(0, 0),\n]", "wrong-type syntax", "the number of frames"},
        {"^" SHEET, "missing-key", "'Duration'"},
        {"File=hero.png\nFrameWidth=20\nFrameHeight=^61\nFrames=1\nDuration=1", "out-of-range", "image of 80x60"},
    };
    add_image();
    expect_import_mistakes(mistakes, COUNT(mistakes));
}
