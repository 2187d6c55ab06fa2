/* Reads the sprites of the character under test. */
#include "sprite/sprite_assert.h"

#include <string.h>

ag_sprite shown(void) {
    ag_sprite sprite;
    if (!ag_get_sprite(hero.instance, AG_BASE_LAYER, hero.output, 0, &sprite)) cr_assert_fail("nothing is drawn");
    return sprite;
}

bool shows_nothing(void) {
    ag_sprite sprite = {0};
    return !ag_get_sprite(hero.instance, AG_BASE_LAYER, hero.output, 0, &sprite) && sprite.clip == AG_NONE &&
           sprite.sheet == AG_NONE && sprite.opacity == 0;
}

ag_sprite sprite_of(const char *clip) {
    const ag_sample sample = sample_of(clip);
    ag_sprite sprite;
    cr_assert_eq(ag_sample_sprite(hero.instance, &sample, &sprite), AG_OK);
    return sprite;
}

const char *frames_over(unsigned updates, double dt) {
    static char text[512];
    text[0] = '\0';
    for (unsigned i = 0; i < updates; i++) {
        step(dt);
        const size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%s%u", i ? " " : "", shown().flip_x ? "-" : "",
                 (unsigned)shown().frame);
    }
    return text;
}
