/* Listing a clip's frames without playing it. */
#include "sprite/sprite_assert.h"

TestSuite(describe, .fini = stop);

Test(describe, frames_come_facing_by_facing) {
    start(CLIP_ON("size: [64, 32], grid: [4, 2]",
                  "frames: { start: 2, length: 2 }, frameDuration: 1, facing: 'heading', facings: 3"));
    ag_sprite sprite;
    for (uint32_t i = 0; i < 6; i++) {
        cr_assert_eq(ag_describe_frame(hero.graph, 0, i, &sprite), AG_OK);
        cr_expect_eq(sprite.frame, 2 + i);
        cr_expect_eq(sprite.facing, i / 2);
        cr_expect_eq(sprite.index, i % 2);
    }
    cr_expect_eq(sprite.clip, 0);
    cr_expect_eq(sprite.sheet, 0);
    cr_expect_eq(sprite.source.x, 48);
    cr_expect_eq(sprite.weight, 1);
    cr_expect_eq(sprite.opacity, 1);
    cr_expect_eq(ag_describe_frame(hero.graph, 0, 6, &sprite), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_facing_variable(hero.graph, 0), variable_id("heading"));
}

Test(describe, a_clip_with_one_facing_has_no_facing_variable) {
    start(CLIP("frames: [0], duration: 1, fadeIn: 1"));
    cr_expect_eq(ag_facing_variable(hero.graph, 0), AG_NONE);
    ag_sprite sprite;
    cr_assert_eq(ag_describe_frame(hero.graph, 0, 0, &sprite), AG_OK);
    cr_expect_eq(sprite.opacity, 1);
}

Test(describe, other_clips_and_wrong_arguments) {
    start(CLIP("duration: 1"));
    ag_sprite sprite;
    cr_expect_eq(ag_describe_frame(hero.graph, 0, 0, &sprite), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_describe_frame(hero.graph, 1, 0, &sprite), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_describe_frame(hero.graph, 0, 0, NULL), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_describe_frame(NULL, 0, 0, &sprite), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_facing_variable(hero.graph, 0), AG_NONE);
    cr_expect_eq(ag_facing_variable(hero.graph, AG_NONE), AG_NONE);
    cr_expect_eq(ag_facing_variable(NULL, 0), AG_NONE);
}
