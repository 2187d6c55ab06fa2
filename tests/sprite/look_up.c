/* Which sample is drawn, and what the calls refuse. */
#include "sprite/sprite_assert.h"
#include "support/compare.h"

#include <string.h>

static const char graph[] =
    "{ variables: { x: 0, heading: 0, on: true, count: { type: 'int' } }, sheets: { s: { grid: [8, 2] } }, clips: {"
    "    walk: { frames: [0, 1], frameDuration: 0.5 }, run: { frames: [4, 5, 6, 7], frameDuration: 0.25 }, bones: 1,"
    "    hat: { sheet: 's', frames: 9, duration: 1, facings: 4, facing: 'heading', fadeIn: 1 } },"
    "  nodes: { move: { motion: { argument: 'x', motions: ['walk', 'run', 'bones'], thresholds: [0, 1, 2] } },"
    "           hat: { motion: 'hat' }, none: {} },"
    "  layers: [{ name: 'top', weight: 0.5, nodes: { worn: { motion: 'hat' } } }] }";

/* A second graph from the same text, and an instance of it, which the hero's output must refuse. */
static ag_graph *foreign_graph;
static ag_instance *foreign_instance;

static void start_both(void) {
    start(graph);
    foreign_graph = ag_graph_load_memory(graph, strlen(graph), NULL, NULL);
    foreign_instance = ag_instance_create(foreign_graph);
}

static void stop_both(void) {
    ag_instance_destroy(foreign_instance);
    ag_graph_destroy(foreign_graph);
    stop();
}

TestSuite(look_up, .init = start_both, .fini = stop_both);

Test(look_up, a_blend_draws_its_heaviest_clip_at_the_shared_position) {
    set_float("x", 0.25);
    assert_frames(1, 0.75, "1");
    cr_assert_eq(shown().weight, 0.75F);
    cr_assert_eq(shown().opacity, 1);
    cr_assert_eq(sprite_of("run").weight, 0.25F);
    set_float("x", 0.75);
    assert_frames(1, 0, "7");
    cr_assert_eq(shown().clip, ag_find_clip(hero.graph, "run"));
}

Test(look_up, clips_without_frames_are_passed_over) {
    set_float("x", 1.9);
    assert_frames(1, 0, "4");
    set_float("x", 2);
    step(0);
    cr_assert(shows_nothing());
}

Test(look_up, a_cross_fade_changes_over_at_its_middle) {
    step(0);
    play("hat", (ag_play_options){.fade = 0.5F});
    assert_frames(4, 0.125, "0 9 9 9");
}

Test(look_up, a_node_with_no_motion_draws_nothing) {
    play("none", (ag_play_options){0});
    step(0.1);
    cr_assert(shows_nothing());
}

Test(look_up, each_layer_has_its_own_sprite) {
    set_float("heading", 90);
    assert_frames(1, 0.5, "1");
    ag_sprite sprite;
    cr_assert(ag_get_sprite(hero.instance, ag_find_layer(hero.graph, "top"), hero.output, 0, &sprite));
    cr_assert_eq(sprite.frame, 10);
    cr_assert_eq(sprite.opacity, 0.5F);
    cr_assert_eq(sprite.weight, 1);
}

Test(look_up, a_batch_gives_each_instance_its_own_and_allocates_nothing) {
    ag_instance *crowd[] = {hero.instance, ag_instance_create(hero.graph), ag_instance_create(hero.graph)};
    use_output(3, (ag_output_options){0});
    const size_t requests = hero.memory.requests;
    cr_assert_eq(ag_play(crowd[1], node_id("none"), NULL), AG_OK);
    cr_assert_eq(ag_play(crowd[2], node_id("hat"), NULL), AG_OK);
    cr_assert_eq(ag_face(crowd[2], variable_id("heading"), 0, -1), AG_OK);
    cr_assert_eq(ag_update_each(crowd, 3, (float[]){0.5F, 0, 0.25F}, hero.output), AG_OK);
    ag_sprite all[3], one;
    cr_assert_eq(ag_get_sprites(crowd, 3, AG_BASE_LAYER, hero.output, all), AG_OK);
    cr_assert_eq(all[0].frame, 1);
    cr_assert_eq(all[1].clip, AG_NONE);
    cr_assert_eq(all[2].frame, 12);
    cr_assert_eq(all[2].opacity, 0.25F);
    for (size_t i = 0; i < 3; i++) {
        cr_assert_eq(ag_get_sprite(crowd[i], AG_BASE_LAYER, hero.output, i, &one), i != 1);
        cr_assert(same_sprite(&one, &all[i]));
    }
    cr_assert_eq(hero.memory.requests, requests);
    ag_instance_destroy(crowd[1]);
    ag_instance_destroy(crowd[2]);
}

static const ag_sprite untouched = {.frame = 77, .clip = 77};

static void assert_untouched(const ag_sprite *sprite) { cr_assert(same_sprite(sprite, &untouched)); }

Test(look_up, get_sprite_refuses_bad_arguments) {
    ag_sprite sprite = untouched;
    cr_assert_not(ag_get_sprite(hero.instance, 0, hero.output, 0, &sprite), "before any update");
    step(0);
    cr_assert_not(ag_get_sprite(NULL, 0, hero.output, 0, &sprite));
    cr_assert_not(ag_get_sprite(foreign_instance, 0, hero.output, 0, &sprite));
    cr_assert_not(ag_get_sprite(hero.instance, 2, hero.output, 0, &sprite));
    cr_assert_not(ag_get_sprite(hero.instance, AG_NONE, hero.output, 0, &sprite));
    cr_assert_not(ag_get_sprite(hero.instance, 0, NULL, 0, &sprite));
    cr_assert_not(ag_get_sprite(hero.instance, 0, hero.output, 1, &sprite));
    cr_assert_not(ag_get_sprite(hero.instance, 0, hero.output, 0, NULL));
    assert_untouched(&sprite);
}

Test(look_up, get_sprites_refuses_bad_arguments) {
    ag_instance *crowd[] = {hero.instance, ag_instance_create(hero.graph), hero.instance};
    ag_instance *with_null[] = {hero.instance, NULL}, *with_foreign[] = {hero.instance, foreign_instance};
    use_output(3, (ag_output_options){0});
    cr_assert_eq(ag_update_many(crowd, 2, 0, hero.output), AG_OK);
    ag_sprite sprites[3] = {untouched, untouched, untouched};
    cr_assert_eq(ag_get_sprites(NULL, 2, 0, hero.output, sprites), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_get_sprites(crowd, 2, 0, NULL, sprites), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_get_sprites(crowd, 2, 0, hero.output, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_get_sprites(with_null, 2, 0, hero.output, sprites), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_get_sprites(with_foreign, 2, 0, hero.output, sprites), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_get_sprites(crowd, 2, AG_NONE, hero.output, sprites), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_get_sprites(crowd, 3, 0, hero.output, sprites), AG_ERROR_NO_ROOM);
    cr_assert_eq(ag_get_sprites(NULL, 0, 0, hero.output, NULL), AG_OK);
    assert_untouched(&sprites[0]);
    cr_assert_eq(ag_get_sprites(crowd, 1, 0, hero.output, sprites), AG_OK);
    assert_untouched(&sprites[1]);
    ag_instance_destroy(crowd[1]);
}

static ag_status status_of(ag_sample sample) {
    ag_sprite sprite = untouched;
    const ag_status status = ag_sample_sprite(hero.instance, &sample, &sprite);
    assert_untouched(&sprite);
    return status;
}

Test(look_up, sample_sprite_refuses_bad_arguments) {
    const uint16_t walk = (uint16_t)ag_find_clip(hero.graph, "walk");
    const ag_sample good = {.clip = walk};
    ag_sprite sprite;
    cr_assert_eq(ag_sample_sprite(NULL, &good, &sprite), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_sample_sprite(hero.instance, NULL, &sprite), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_sample_sprite(hero.instance, &good, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(status_of((ag_sample){.clip = 4}), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(status_of((ag_sample){.clip = walk, .layer = 2}), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(status_of((ag_sample){.clip = (uint16_t)ag_find_clip(hero.graph, "bones")}), AG_ERROR_WRONG_TYPE);
    static const float times[] = {-0.1F, 1.1F, NAN, INFINITY};
    for (size_t i = 0; i < COUNT(times); i++)
        cr_assert_eq(status_of((ag_sample){.clip = walk, .time = times[i]}), AG_ERROR_BAD_VALUE);
}

Test(look_up, face_refuses_bad_arguments) {
    const ag_variable heading = variable_id("heading");
    ag_instance *before = ag_instance_create(hero.graph);
    cr_assert_eq(ag_face(NULL, heading, 0, 1), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_face(hero.instance, AG_NONE, 0, 1), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_face(hero.instance, variable_id("on"), 0, 0), AG_ERROR_WRONG_TYPE);
    cr_assert_eq(ag_face(hero.instance, variable_id("count"), 0, 1), AG_ERROR_WRONG_TYPE);
    static const float directions[][2] = {{NAN, 1}, {1, NAN}, {0, NAN}, {NAN, 0}, {INFINITY, 1}, {1, -INFINITY}};
    for (size_t i = 0; i < COUNT(directions); i++)
        cr_assert_eq(ag_face(hero.instance, heading, directions[i][0], directions[i][1]), AG_ERROR_BAD_VALUE);
    cr_assert_null(state_difference(hero.instance, before));
    ag_instance_destroy(before);
}

Test(look_up, sheets_and_geometry_refuse_bad_arguments) {
    ag_sheet_info info = {.width = 77};
    cr_assert_eq(ag_sheet_count(NULL), 0);
    cr_assert_eq(ag_find_sheet(NULL, "s"), AG_NONE);
    cr_assert_eq(ag_find_sheet(hero.graph, NULL), AG_NONE);
    cr_assert_eq(ag_find_sheet(hero.graph, "hat"), AG_NONE);
    cr_assert_eq(ag_describe_sheet(NULL, 0, &info), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_describe_sheet(hero.graph, 0, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_describe_sheet(hero.graph, 1, &info), AG_ERROR_UNKNOWN_ID);
    ag_corner corners[4] = {{.x = 77}};
    ag_sprite_corners(NULL, corners);
    ag_sprite_corners(&untouched, NULL);
    cr_assert_eq(info.width, 77);
    cr_assert_eq(corners[0].x, 77);
    cr_assert_eq(ag_sprite_uv_transform(NULL).scale[0], 0);
}
