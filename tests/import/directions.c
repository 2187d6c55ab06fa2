/* Tags whose names differ only in a direction become one clip with facings. */
#include "imported.h"

TestSuite(directions, .fini = forget);

/* `names` are separated by commas. Each tag has one frame, whose number is its place in the list. A name that ends in
 * '!' plays once, and one that ends in '+' lasts twice as long. */
static void import_tags(const char *names) {
    buffer frames = {0}, tags = {0}, text = {0};
    for (unsigned i = 0; *names; i++) {
        const int size = (int)strcspn(names, "!+,");
        buffer_printf(&frames, "{frame:{x:%u,y:0,w:8,h:6},duration:%d},", 8 * i, names[size] == '+' ? 200 : 100);
        buffer_printf(&tags, "{name:'%.*s',from:%u,to:%u,repeat:'%d'},", size, names, i, i, names[size] == '!');
        names += (size_t)size + strspn(names + size, "!+,");
    }
    buffer_printf(&text, "{frames:[%s],meta:{image:'hero.png',size:{w:999,h:6},frameTags:[%s]}}", frames.bytes,
                  tags.bytes);
    import_text(text.bytes);
    buffer_free(&frames);
    buffer_free(&tags);
    buffer_free(&text);
}

/* The frames from east on, an eighth of a turn apart. The angles are a degree past each, to avoid ties. A frame that is
 * mirrored has a minus. */
static void assert_turn(const char *node, const char *expected) {
    buffer shown = {0};
    for (unsigned i = 0; i < 8; i++) {
        const ag_sprite sprite = sprite_at(node, 1 + 45 * i, 0);
        buffer_printf(&shown, "%s%s%u", i ? " " : "", sprite.flip_x ? "-" : "", (unsigned)sprite.frame);
    }
    cr_assert_str_eq(shown.bytes, expected, "%s shows %s in %s", node, shown.bytes, written());
    buffer_free(&shown);
}

Test(directions, make_one_node_of_eight_tags_in_any_order) {
    import_tags("walk_S,walk_SE,walk_E,walk_NE,walk_N,walk_NW,walk_W,walk_SW,die");
    assert_silent();
    assert_written("'clips':{'walk':{'tag':'walk_{}','facings':['E','NE','N','NW','W','SW','S','SE'],"
                   "'facing':'facing'}},'nodes':{'walk':{'motion':'walk'},'die':{'motion':'die'}}");
    assert_turn("walk", "2 3 4 5 6 7 0 1");
}

Test(directions, may_be_sixteen) {
    import_tags("a_E,a_ENE,a_NE,a_NNE,a_N,a_NNW,a_NW,a_WNW,a_W,a_WSW,a_SW,a_SSW,a_S,a_SSE,a_SE,a_ESE");
    assert_written("'facing':'facing'}},'nodes':{'a':{'motion':'a'}}");
    assert_turn("a", "0 2 4 6 8 10 12 14");
    cr_assert_eq(sprite_at("a", 23, 0).frame, 1);
}

Test(directions, are_found_in_each_common_spelling) {
    static const char *const cases[] = {
        "walk_right,walk_up,walk_left,walk_down",
        "walkRight,walkUp,walkLeft,walkDown",
        "walk-e,walk-n,walk-w,walk-s",
        "walk East,walk North,walk West,walk South",
        "right_walk,up_walk,left_walk,down_walk",
        "walk (right),walk (back),walk (left),walk (front)",
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        import_tags(cases[i]);
        assert_silent();
        assert_turn("walk", "0 1 1 2 2 3 3 0");
    }
}

Test(directions, may_be_two_words) {
    import_tags("run_right,run_up_right,run_up,run_down,run_down_right");
    assert_turn("run", "0 1 2 -1 -0 -4 3 4");
}

Test(directions, may_be_the_whole_name) {
    import_tags("left,right");
    assert_turn("hero", "1 1 0 0 0 0 1 1");
}

Test(directions, mirror_the_side_that_is_not_drawn) {
    import_tags("a_left,a_up,a_down");
    assert_turn("a", "-0 1 1 0 0 2 2 -0");
}

Test(directions, that_are_uneven_get_limits) {
    import_tags("a_NE,a_SE");
    assert_written("'facingLimits':[90,180,270,360]");
    assert_turn("a", "0 0 -0 -0 -1 -1 1 1");
    import_tags("a_N,a_SW");
    assert_turn("a", "-1 0 0 0 1 1 -1 -1");
}

Test(directions, are_not_guessed_from_too_little) {
    static const char *const cases[] = {"jump_up,jump_down", "walk_left,run_right", "a_E,a_right,a_W", "a_E,a_W!",
                                        "cleft,cright"};
    for (size_t i = 0; i < COUNT(cases); i++) {
        import_tags(cases[i]);
        assert_not_written("facings");
    }
}

Test(directions, leave_a_tag_of_the_same_name_its_own_node) {
    import_tags("a_E,a_W,a");
    assert_turn("a", "0 0 1 1 1 1 0 0");
    assert_frames("a_2", 0, 0.1, "2");
}

Test(directions, may_differ_in_length) {
    import_tags("a_E,a_W+");
    assert_turn("a", "0 0 1 1 1 1 0 0");
}
