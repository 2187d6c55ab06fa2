/* Packs an image as an atlas tool would: trimmed, and perhaps rotated. Drawing its sprite, by the UV transform or by
 * the corners, must put every pixel where flipping and moving the original would. */
#include "sprite/sprite_assert.h"
#include "support/buffer.h"
#include "support/dice.h"

#include <string.h>

enum { SHEET_WIDTH = 37, SHEET_HEIGHT = 23, REACH = 32 };

/* Pairs are x and y. */
typedef struct packing {
    int size[2], trim[2], source_size[2], place[2], pivot[2], offset[2];
    bool rotated, flip[2], mirrored;
} packing;

typedef int sheet_pixels[SHEET_HEIGHT][SHEET_WIDTH];
/* The character stands in its middle. */
typedef int screen_pixels[2 * REACH][2 * REACH];

static packing random_packing(dice *random) {
    packing it;
    for (size_t axis = 0; axis < 2; axis++) {
        it.size[axis] = 1 + (int)roll_below(random, 9);
        it.trim[axis] = (int)roll_below(random, 4);
        it.source_size[axis] = it.size[axis] + it.trim[axis] + (int)roll_below(random, 4);
        it.place[axis] = (int)roll_below(random, 14);
        it.pivot[axis] = (int)roll_below(random, 18) - 2;
        it.offset[axis] = (int)roll_below(random, 9) - 4;
        it.flip[axis] = roll_percent(random, 50);
    }
    it.rotated = roll_percent(random, 50);
    it.mirrored = roll_percent(random, 50);
    return it;
}

static const char *word(bool value) { return value ? "true" : "false"; }

static ag_sprite load_sprite(const packing *it) {
    buffer text = {0};
    buffer_printf(&text,
                  CLIP_ON("size: [%d, %d], rects: [{ rect: [%d, %d, %d, %d], rotated: %s, trim: [%d, %d],"
                          "                          sourceSize: [%d, %d], pivot: [%.17g, %.17g] }]",
                          "frames: 0, duration: 1, flipX: %s, flipY: %s, offset: [%d, %d],"
                          "facing: 'heading', facings: [{}, { mirror: 0 }]"),
                  word(it->flip[0]), word(it->flip[1]), it->offset[0], it->offset[1], SHEET_WIDTH, SHEET_HEIGHT,
                  it->place[0], it->place[1], it->size[it->rotated], it->size[!it->rotated], word(it->rotated),
                  it->trim[0], it->trim[1], it->source_size[0], it->source_size[1],
                  (double)it->pivot[0] / it->source_size[0], (double)it->pivot[1] / it->source_size[1]);
    start(text.bytes);
    buffer_free(&text);
    set_float("heading", it->mirrored ? 180 : 0);
    step(0);
    return shown();
}

static int on_screen(const packing *it, size_t axis, int pixel) {
    pixel += it->trim[axis] - it->pivot[axis];
    if (it->flip[axis]) pixel = -1 - pixel;
    pixel += it->offset[axis];
    return REACH + (axis == 0 && it->mirrored ? -1 - pixel : pixel);
}

/* Every pixel has a colour of its own. Turned clockwise, the bottom row becomes the left column. */
static void paint(const packing *it, sheet_pixels sheet, screen_pixels expected) {
    for (int y = 0; y < it->size[1]; y++) {
        for (int x = 0; x < it->size[0]; x++) {
            const int across = it->rotated ? it->size[1] - 1 - y : x, down = it->rotated ? x : y;
            sheet[it->place[1] + down][it->place[0] + across] = 1 + x + 16 * y;
            expected[on_screen(it, 1, y)][on_screen(it, 0, x)] = 1 + x + 16 * y;
        }
    }
}

/* Given a point of the screen, fills in its UV. Returns false if the sprite does not cover it. */
typedef bool (*renderer)(const ag_sprite *sprite, ag_corner *point);

static bool by_transform(const ag_sprite *sprite, ag_corner *point) {
    const ag_uv_transform transform = ag_sprite_uv_transform(sprite);
    const float u = (point->x - sprite->target.x) / sprite->target.width;
    const float v = (point->y - sprite->target.y) / sprite->target.height;
    point->u = (sprite->rotated ? v : u) * transform.scale[0] + transform.offset[0];
    point->v = (sprite->rotated ? u : v) * transform.scale[1] + transform.offset[1];
    return u > 0 && u < 1 && v > 0 && v < 1;
}

static bool by_corners(const ag_sprite *sprite, ag_corner *point) {
    ag_corner at[4];
    ag_sprite_corners(sprite, at);
    REQUIRE(at[0].x < at[1].x);
    REQUIRE(at[1].x == at[2].x);
    REQUIRE(at[3].x == at[0].x);
    REQUIRE(at[0].y == at[1].y);
    REQUIRE(at[1].y < at[2].y);
    REQUIRE(at[3].y == at[2].y);
    const float s = (point->x - at[0].x) / (at[2].x - at[0].x), t = (point->y - at[0].y) / (at[2].y - at[0].y);
    const float shares[4] = {(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t};
    for (size_t i = 0; i < 4; i++) {
        point->u += shares[i] * at[i].u;
        point->v += shares[i] * at[i].v;
    }
    return s > 0 && s < 1 && t > 0 && t < 1;
}

static void check_renderer(renderer render) {
    for (unsigned seed = 1; seed <= 400; seed++) {
        const packing packed = random_packing(&(dice){seed});
        sheet_pixels sheet = {{0}};
        screen_pixels expected = {{0}}, drawn = {{0}};
        paint(&packed, sheet, expected);
        const ag_sprite sprite = load_sprite(&packed);
        for (int y = 0; y < 2 * REACH; y++) {
            for (int x = 0; x < 2 * REACH; x++) {
                ag_corner point = {.x = (float)(x - REACH) + 0.5F, .y = (float)(y - REACH) + 0.5F};
                if (render(&sprite, &point))
                    drawn[y][x] = sheet[(int)(point.v * SHEET_HEIGHT)][(int)(point.u * SHEET_WIDTH)];
            }
        }
        cr_assert(!memcmp(drawn, expected, sizeof drawn), "seed %u", seed);
    }
}

TestSuite(pixels, .fini = stop);

Test(pixels, land_in_their_places_by_the_uv_transform) { check_renderer(by_transform); }

Test(pixels, land_in_their_places_by_the_corners) { check_renderer(by_corners); }
