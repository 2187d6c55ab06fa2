/* Aseprite's tags count the timeline. These exports leave frames out, repeat them or list them in another order. */
#include "imported.h"

TestSuite(timeline, .fini = forget);

#define TAG(name, from, to) "{name:'" name "',from:" #from ",to:" #to "},"
#define TAGS(tags) "frameTags:[" tags "],"
#define IDLE_AND_WALK TAGS(TAG("idle", 0, 1) TAG("walk", 2, 4))
#define LAYERS "layers:[{name:'body'},{name:'Layer 2'}],"

typedef enum form { AS_LIST, AS_SORTED_OBJECT } form;

/* `names` are separated by commas, and '*' stands for ".aseprite". The frames lie in one row, in this order. */
static const import_result *import_export(form shape, const char *names, const char *meta) {
    buffer text = {0};
    buffer_printf(&text, "{frames:%s", shape == AS_LIST ? "[" : "{");
    for (unsigned x = 0; *names; x += 8) {
        const int size = (int)strcspn(names, "*,");
        buffer_printf(&text, shape == AS_LIST ? "{filename:'%.*s%s'," : "'%.*s%s':{", size, names,
                      names[size] == '*' ? ".aseprite" : "");
        buffer_printf(&text, "duration:100,frame:{x:%u,y:0,w:8,h:6}},", x);
        names += (size_t)size + strspn(names + size, "*,");
    }
    buffer_printf(&text, "%s,meta:{image:'hero.png',size:{w:200,h:6},%s}}", shape == AS_LIST ? "]" : "}", meta);
    const import_result *result = import_text(text.bytes);
    buffer_free(&text);
    return result;
}

static void import_list(const char *names, const char *meta) { import_export(AS_LIST, names, meta); }

#define assert_plays(node, frames) assert_frames(node, 0, 0.1, frames)

static void assert_refused(form shape, const char *names, const char *meta, const char *advice) {
    cr_assert_eq(import_export(shape, names, meta)->graphs.count, 0, "%s gives %s", names, written());
    assert_reported(advice);
}

Test(timeline, reads_each_way_to_name_a_whole_export) {
    static const char *const exports[] = {
        "hero 0*,hero 1*,hero 2*,hero 3*,hero 4*",
        "walk 0*,walk 1*,walk 2*,walk 3*,walk 4*",
        "hero (1) 0*,hero (1) 1*,hero (1) 2*,hero (1) 3*,hero (1) 4*",
        "hero20,hero21,hero22,hero23,hero24",
        "0_hero2,1_hero2,2_hero2,3_hero2,4_hero2",
        "0-100,1-100,2-100,3-100,4-100",
        "idle:0,idle:1,walk:2,walk:3,walk:4",
        "idle1,idle2,walk1,walk2,walk3",
        "0 idle,1 idle,0 walk,1 walk,2 walk",
        "heroidle0,heroidle1,herowalk2,herowalk3,herowalk4",
        "idle,idle,walk,walk,walk",
        "0,1,0,1,2",
        "hero,hero,hero,hero,hero",
    };
    for (size_t i = 0; i < COUNT(exports); i++) {
        import_list(exports[i], IDLE_AND_WALK);
        cr_assert_str_eq(reported(), "", "%s: %s", exports[i], reported());
        assert_plays("idle", "0 1 0");
        assert_plays("walk", "2 3 4 2");
    }
}

Test(timeline, says_so_if_it_takes_the_numbers_to_count_from_one) {
    import_list("hero_001,hero_002,hero_003,hero_004,hero_005", IDLE_AND_WALK);
    assert_reported("taken to count from 1");
    assert_plays("walk", "2 3 4 2");
}

Test(timeline, follows_the_numbers_past_ignored_empty_frames) {
    static const char *const exports[] = {
        "hero 0*,hero 2*,hero 3*,hero 4*",
        "hero 1*,hero 2*,hero 3*,hero 4*",
        "0,2,3,4",
        "idle_1,walk_0,walk_1,walk_2",
        "idle_1,walk_2,walk_3,walk_4",
        "hero #idle 1*,hero #walk 0*,hero #walk 1*,hero #walk 2*",
    };
    for (size_t i = 0; i < COUNT(exports); i++) {
        import_list(exports[i], IDLE_AND_WALK);
        assert_reported("only 1 of the 2 frames of 'idle'");
        assert_plays("idle", "0 0");
        assert_plays("walk", "1 2 3 1");
    }
}

Test(timeline, allows_for_empty_frames_at_the_end_where_no_range_is_likely) {
    import_list("boom 0*,boom 1*", TAGS(TAG("burst", 0, 3)));
    assert_plays("burst", "0 1 0");
    import_list("hero 0*,hero 2*,hero 3*", IDLE_AND_WALK);
    assert_plays("walk", "1 2 1");
}

Test(timeline, leaves_out_a_tag_whose_frames_are_all_empty) {
    import_list("hero 2*,hero 3*,hero 4*", IDLE_AND_WALK);
    assert_reported("'idle' is left out");
    assert_plays("walk", "0 1 2 0");
}

Test(timeline, gives_split_tags_their_own_frames) {
    import_list("hero #hit1*,hero #all 0*,hero #all 1*,hero #all 2*,hero #2 0*,hero #2 1*",
                TAGS(TAG("hit1", 1, 1) TAG("all", 3, 5) TAG("2", 4, 5)));
    assert_silent();
    assert_plays("hit1", "0 0");
    assert_plays("all", "1 2 3 1");
    assert_plays("2", "4 5 4");
}

Test(timeline, tells_split_tags_of_one_name_apart_by_their_order) {
    import_list("a #fall 0*,a #fall 1*,a #fall 0*,a #fall 1*", TAGS(TAG("fall", 1, 2) TAG("fall", 5, 6)));
    assert_plays("fall", "0 1 0");
    assert_plays("fall_2", "2 3 2");
}

Test(timeline, imports_one_exported_tag_and_the_tags_inside_it) {
    static const char *const exports[] = {"hero #walk 0*,hero #walk 1*,hero #walk 2*", "walk0,walk1,walk2"};
    for (size_t i = 0; i < COUNT(exports); i++) {
        import_list(exports[i], TAGS(TAG("idle", 0, 2) TAG("walk", 2, 4) TAG("step", 3, 4)));
        assert_reported("'idle' is left out");
        assert_written("'to':'walk'");
        assert_plays("walk", "0 1 2 0");
        assert_plays("step", "1 2 1");
    }
}

Test(timeline, does_not_guess_the_inner_tags_of_a_range_of_one_tag) {
    import_list("hero #walk 0*,hero #walk 1*", TAGS(TAG("walk", 2, 5) TAG("step", 2, 3)));
    assert_reported("'step' is left out");
    assert_plays("walk", "0 1 0");
}

Test(timeline, joins_frames_that_are_named_after_an_inner_tag) {
    import_list("all_0,mid_0,mid_1,all_3,_4", TAGS(TAG("all", 0, 3) TAG("mid", 1, 2)));
    assert_plays("all", "0 1 2 3 0");
    assert_plays("mid", "1 2 1");
    assert_reported("frame 4 is in no tag");
}

Test(timeline, undoes_sorted_keys) {
    static const char names[] = "a 0*,a 1*,a 10*,a 2*,a 3*,a 4*,a 5*,a 6*,a 7*,a 8*,a 9*";
    import_export(AS_SORTED_OBJECT, names, TAGS(TAG("walk", 0, 8) TAG("attack", 9, 10)));
    assert_plays("walk", "0 1 3 4");
    assert_plays("attack", "10 2 10");
    import_export(AS_SORTED_OBJECT, names, "");
    assert_plays("hero", "0 1 3 4 5 6 7 8 9 10 2 0");
    import_export(AS_SORTED_OBJECT, "a #hit*,a #run 0*,a #run 1*", TAGS(TAG("run", 0, 1) TAG("hit", 2, 2)));
    assert_plays("run", "1 2 1");
    assert_plays("hit", "0 0");
}

/* What the second layer draws this long after it starts to play "walk". */
static ag_rect upper_layer_at(double seconds) {
    ag_instance_reset(hero.instance);
    ag_play(hero.instance, ag_find_node(hero.graph, 1, "walk"), NULL);
    step(seconds);
    ag_sprite sprite;
    cr_assert(ag_get_sprite(hero.instance, 1, hero.output, 0, &sprite));
    return sprite.source;
}

Test(timeline, gives_each_split_layer_a_layer_of_the_graph) {
    static const char *const exports[][2] = {
        {"a (body) 0*,a (body) 1*,a (Layer 2) 0*,a (Layer 2) 1*", TAGS(TAG("walk", 0, 1))},
        {"a (body) #walk 0*,a (body) #walk 1*,a (Layer 2) #walk 0*,a (Layer 2) #walk 1*", TAGS(TAG("walk", 3, 4))},
        {"body/walk/0,body/walk/1,Layer 2/walk/0,Layer 2/walk/1", LAYERS TAGS(TAG("walk", 0, 1))},
    };
    for (size_t i = 0; i < COUNT(exports); i++) {
        import_list(exports[i][0], exports[i][1]);
        assert_written("'layers':[{'name':'Layer 2','nodes':{'walk':{'motion':'walk (Layer 2)'}},"
                       "'transitions':[{'from':'entry','to':'walk'}]}]");
        assert_plays("walk", "0 1 0");
        assert_rect(upper_layer_at(0.1), "24 0 8 6");
    }
}

Test(timeline, keeps_layers_in_step_and_in_order_with_empty_cels_and_sorted_keys) {
    import_export(AS_SORTED_OBJECT, "a (Layer 2) 1*,a (body) 0*,a (body) 1*,a (body) 2*",
                  LAYERS TAGS(TAG("walk", 0, 2)));
    assert_plays("walk", "1 2 3 1");
    assert_rect(upper_layer_at(0), "0 0 0 0");
    assert_rect(upper_layer_at(0.1), "0 0 8 6");
    assert_rect(upper_layer_at(0.2), "0 0 0 0");
}

Test(timeline, gives_a_layer_a_node_for_the_animations_of_other_files) {
#define FILE_OF(names) "{frames:[" names "],meta:{image:'a.png',size:{w:8,h:6}}}"
#define FRAME(name) "{filename:'" name ".ase',frame:{x:0,y:0,w:8,h:6},duration:100},"
    import_all(named("bat.json", FILE_OF(FRAME("bat"))),
               named("owl.json", FILE_OF(FRAME("owl (eyes)") FRAME("owl (base)"))));
    assert_written("{'name':'base_2','nodes':{'bat':{},'owl':{'motion':'owl (base_2)'}}");
}

Test(timeline, finds_each_packed_sprites_tags) {
    import_list("bat 0*,bat 1*,bat 2*,owl 0*,owl 2*", TAGS(TAG("a", 0, 0) TAG("b", 1, 2) TAG("c", 0, 2)));
    assert_plays("b", "1 2 1");
    assert_plays("c", "3 4 3");
    import_list("bat (1) 0*,bat (1) 1*,bat (2) 0*,bat (2) 1*", TAGS(TAG("fly", 0, 1) TAG("fly", 0, 1)));
    assert_plays("fly_2", "2 3 2");
    import_list("fly 0*,fly 1*,owl 0*,owl 1*", TAGS(TAG("fly", 0, 1) TAG("sit", 0, 1)));
    assert_plays("sit", "2 3 2");
    import_list("bat #fly 0*,bat #fly 1*,owl #fly*", TAGS(TAG("fly", 1, 2) TAG("fly", 4, 4)));
    assert_plays("fly_2", "2 2");
    import_list("bat*,owl*", "");
    assert_plays("bat", "0 0");
    assert_plays("owl", "1 1");
}

Test(timeline, refuses_an_export_that_could_mean_other_frames) {
    assert_refused(AS_LIST, "hero 0*,hero 1*,hero 2*", IDLE_AND_WALK, "All frames");
    assert_refused(AS_LIST, "hero,hero,hero,hero", IDLE_AND_WALK, "Ignore Empty");
    assert_refused(AS_LIST, "hero 1*,hero 2*,hero 3*,hero 4*,hero 5*", IDLE_AND_WALK, "from 0 or from 1");
    assert_refused(AS_LIST, "a_1,a_3,a_4,a_5", IDLE_AND_WALK, "from 0 or from 1");
    assert_refused(AS_LIST, "a_1,a_2,a_3,a_4", IDLE_AND_WALK, "from 0 or from 1");
    assert_refused(AS_LIST, "a 0,a 1,a 0,a 1", TAGS(TAG("a", 0, 1) TAG("b", 3, 4)), "{tag}");
    assert_refused(AS_LIST, "a 0,a 1,a 0,a 1", "", "{layer}");
    assert_refused(AS_LIST, "bat 0*,bat 1*,owl 0*,owl 1*", TAGS(TAG("a", 0, 1)), "Split Tags");
    assert_refused(AS_LIST, "bat 2*,bat 3*,owl 0*,owl 1*", TAGS(TAG("a", 0, 3)), "Split Tags");
    assert_refused(AS_LIST, "bat*,owl*,cat*", TAGS(TAG("a", 0, 0) TAG("b", 0, 0)), "Split Tags");
    assert_refused(AS_LIST, "bat_fly 0,bat_fly 2,owl_sit 0,owl_hop 0",
                   TAGS(TAG("bat_fly", 0, 2) TAG("owl_sit", 0, 0) TAG("owl_hop", 1, 1)), "Ignore Empty");
    assert_refused(AS_SORTED_OBJECT, "bat 0*,owl 0*", TAGS(TAG("a", 0, 0) TAG("b", 0, 0)), "Array");
    assert_refused(AS_SORTED_OBJECT, "a (arm) 0*,a (body) 0*", "", "Array");
}

#define PIVOT(frame, x) "{frame:" #frame ",bounds:{x:0,y:0,w:1,h:1},pivot:{x:" #x ",y:0}},"
#define SLICE(name, keys) "{name:'" name "',keys:[" keys "]},"
#define SLICES(slices) "slices:[" slices "],"

Test(timeline, takes_no_origin_from_a_slice_of_another_name) {
    import_list("a 0*,a 1*", SLICES(SLICE("hand", PIVOT(0, 1) PIVOT(1, 7))));
    assert_rect(sprite_at("hero", 0, 0).target, "-4 -3 8 6");
    assert_rect(sprite_at("hero", 0, 0.1).target, "-4 -3 8 6");
}

Test(timeline, counts_a_slices_keys_on_the_timeline_too) {
    import_list("a #walk 0*,a #walk 1*,a #walk 2*", IDLE_AND_WALK SLICES(SLICE("origin", PIVOT(0, 1) PIVOT(3, 2))));
    assert_rect(sprite_at("walk", 0, 0).target, "-1 0 8 6");
    assert_rect(sprite_at("walk", 0, 0.1).target, "-2 0 8 6");
}

Test(timeline, gives_each_packed_sprite_its_own_origin_or_refuses) {
    import_list("bat 0*,owl 0*", SLICES(SLICE("pivot", PIVOT(0, 1)) SLICE("pivot", PIVOT(0, 2))));
    assert_rect(sprite_at("bat", 0, 0).target, "-1 0 8 6");
    assert_rect(sprite_at("owl", 0, 0).target, "-2 0 8 6");
    assert_refused(AS_LIST, "bat 0*,owl 0*", SLICES(SLICE("pivot", PIVOT(0, 1))), "a sheet of its own");
    assert_refused(AS_LIST, "a #walk 0*,a #walk 1*", SLICES(SLICE("pivot", PIVOT(0, 1) PIVOT(3, 2))), "Tags");
}

#define NESTED(outer, inner) TAGS("{name:'a',from:0,to:4," outer "},{name:'b',from:1,to:3," inner "}")

Test(timeline, plays_the_direction_and_repeats_of_inner_tags) {
    static const char *const cases[][2] = {
        {NESTED("", "repeat:'2'"), "0 1 2 3 1 2 3 4 0"},
        {NESTED("", "direction:'pingpong'"), "0 1 2 3 2 1 4 0"},
        {NESTED("direction:'pingpong'", "direction:'reverse'"), "0 3 2 1 4 1 2 3 0 3"},
        {NESTED("direction:'reverse',repeat:'1'", "repeat:'2'"), "4 3 2 1 3 2 1 0 0"},
        {NESTED("", "repeat:'2'") "version:'1.2.40'", "0 1 2 3 4 0"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        import_list("x 0*,x 1*,x 2*,x 3*,x 4*", cases[i][0]);
        assert_plays("a", cases[i][1]);
    }
}

Test(timeline, refuses_tags_that_are_nested_too_deep) {
    buffer tags = {0};
    buffer_printf(&tags, "frameTags:[{name:'all',from:0,to:99},");
    for (unsigned to = 98; to > 30; to--) buffer_printf(&tags, "{name:'b',from:0,to:%u,direction:'reverse'},", to);
    buffer_printf(&tags, "]");
    assert_refused(AS_LIST, "a 0*,a 99*", tags.bytes, "nested more than 64 deep");
    buffer_free(&tags);
}
