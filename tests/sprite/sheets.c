/* Where a frame lies on its sheet, and where it is drawn. No sheet or frame here is square. */
#include "sprite/sprite_assert.h"

#include <string.h>

#define FRAME(sheet, keys) CLIP_ON(sheet, "duration: 1, frames: " keys)

TestSuite(sheets, .fini = stop);

static ag_sprite load_sprite(const char *graph) {
    start(graph);
    step(0);
    return shown();
}

static void check_four(const void *floats, const double expected[4], int line) {
    float it[4];
    memcpy(it, floats, sizeof it);
    for (size_t i = 0; i < 4; i++)
        cr_assert(it[i] == (float)expected[i], "line %d gives %g, %g, %g, %g", line, (double)it[0], (double)it[1],
                  (double)it[2], (double)it[3]);
}

#define assert_four(floats, ...) check_four(&(floats), (double[]){__VA_ARGS__}, __LINE__)

static ag_sheet_info sheet_info(const char *name) {
    ag_sheet_info info;
    cr_assert_eq(ag_describe_sheet(hero.graph, ag_find_sheet(hero.graph, name), &info), AG_OK);
    return info;
}

Test(sheets, frame_5_of_4_by_2) {
    const ag_sprite sprite = load_sprite(FRAME("size: [400, 140], grid: [4, 2]", "5"));
    assert_four(sprite.uv, 0.25, 0.5, 0.5, 1);
    assert_four(sprite.source, 100, 70, 100, 70);
    assert_four(sprite.target, -50, -35, 100, 70);
    const ag_uv_transform transform = ag_sprite_uv_transform(&sprite);
    assert_four(transform, 0.25, 0.5, 0.25, 0.5);
}

static void check_grid(unsigned columns, unsigned rows) {
    char graph[512];
    snprintf(graph, sizeof graph, CLIP_ON("size: [%u, %u], grid: [%u, %u]", "frames: { length: 99 }, frameDuration: 1"),
             columns * 12, rows * 20, columns, rows);
    start(graph);
    for (unsigned frame = 0; frame < 99; frame++) {
        step(frame > 0);
        const unsigned column = frame % columns, row = frame / columns % rows;
        const ag_sprite sprite = shown();
        assert_four(sprite.source, column * 12, row * 20, 12, 20);
        assert_four(sprite.uv, (double)column / columns, (double)row / rows, (column + 1.0) / columns,
                    (row + 1.0) / rows);
    }
}

Test(sheets, frames_count_across_and_then_down_and_wrap) {
    for (unsigned columns = 1; columns <= 7; columns += 2)
        for (unsigned rows = 1; rows <= 6; rows++) check_grid(columns, rows);
}

Test(sheets, a_grid_with_no_size_gives_only_uvs) {
    const ag_sprite sprite = load_sprite(FRAME("grid: [4, 2]", "5"));
    assert_four(sprite.uv, 0.25, 0.5, 0.5, 1);
    assert_four(sprite.source, 0, 0, 0, 0);
    assert_four(sprite.target, 0, 0, 0, 0);
}

Test(sheets, one_that_is_not_cut_gives_only_its_id) {
    const ag_sprite sprite = load_sprite(FRAME("image: 'tank.shp'", "70"));
    cr_assert_eq(sprite.frame, 70);
    cr_assert_eq(sprite.sheet, ag_find_sheet(hero.graph, "s"));
    assert_four(sprite.uv, 0, 0, 0, 0);
    cr_assert_eq(sheet_info("s").frame_count, 0);
    cr_assert_eq(sheet_info("s").width, 0);
}

Test(sheets, a_frame_size_fits_as_many_as_it_can) {
    const ag_sprite sprite = load_sprite(FRAME("size: [110, 50], frameSize: [32, 20]", "4"));
    assert_four(sprite.source, 32, 20, 32, 20);
    assert_four(sprite.uv, 32.0 / 110, 0.4, 64.0 / 110, 0.8);
    cr_assert_eq(sheet_info("s").frame_count, 6);
}

Test(sheets, a_grid_may_use_part_of_the_image) {
    const ag_sprite sprite = load_sprite(FRAME("size: [128, 64], frameSize: [10, 20], grid: [3, 2]", "4"));
    assert_four(sprite.source, 10, 20, 10, 20);
    cr_assert_eq(sheet_info("s").frame_count, 6);
}

Test(sheets, margin_and_spacing_give_the_same_with_a_grid_or_a_frame_size) {
    static const char *const graphs[] = {
        FRAME("size: [64, 35], margin: [3, 5], spacing: [2, 1], grid: [3, 2]", "5"),
        FRAME("size: [64, 35], margin: [3, 5], spacing: [2, 1], frameSize: [18, 12]", "5"),
        FRAME("size: [64, 35], margin: [3, 5], spacing: [2, 1], frameSize: [18, 12], grid: [3, 2]", "5")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        const ag_sprite sprite = load_sprite(graphs[i]);
        assert_four(sprite.source, 43, 18, 18, 12);
        assert_four(sprite.uv, 43.0 / 64, 18.0 / 35, 61.0 / 64, 30.0 / 35);
        cr_assert_eq(sheet_info("s").frame_count, 6);
    }
}

Test(sheets, the_far_margin_may_be_missing) {
    const ag_sprite sprite = load_sprite(FRAME("size: [36, 22], margin: 2, spacing: 2, frameSize: [10, 20]", "2"));
    assert_four(sprite.source, 26, 2, 10, 20);
    cr_assert_eq(sheet_info("s").frame_count, 3);
}

#define RECTS                                                           \
    "size: [200, 100], pivot: [0.5, 1], rects: [[0, 0, 30, 40],"        \
    "  { rect: [50, 10, 20, 30], sourceSize: [32, 48], trim: [2, 8] }," \
    "  { rect: [100, 20, 30, 20], rotated: true, pivot: [0, 0.5] },"    \
    "  { rect: [150, 20, 30, 20], rotated: true, sourceSize: [32, 48], trim: [2, 8] }]"

Test(sheets, rects_list_each_frame) {
    const ag_sprite sprite = load_sprite(FRAME(RECTS, "4"));
    assert_four(sprite.source, 0, 0, 30, 40);
    assert_four(sprite.uv, 0, 0, 0.15, 0.4);
    assert_four(sprite.target, -15, -40, 30, 40);
    cr_assert_not(sprite.rotated);
    cr_assert_eq(sheet_info("s").frame_count, 4);
}

Test(sheets, a_trimmed_frame_stays_where_it_was) {
    const ag_sprite sprite = load_sprite(FRAME(RECTS, "1"));
    assert_four(sprite.source, 50, 10, 20, 30);
    assert_four(sprite.target, -14, -40, 20, 30);
}

Test(sheets, a_rotated_frame_is_drawn_upright) {
    ag_sprite sprite = load_sprite(FRAME(RECTS, "2"));
    cr_assert(sprite.rotated);
    assert_four(sprite.source, 100, 20, 30, 20);
    assert_four(sprite.uv, 0.5, 0.2, 0.65, 0.4);
    assert_four(sprite.target, 0, -15, 20, 30);
    sprite = load_sprite(FRAME(RECTS, "3"));
    assert_four(sprite.target, -14, -40, 20, 30);
}

Test(sheets, flips_turn_about_the_pivot_and_leave_the_offset) {
    const ag_sprite sprite = load_sprite(FRAME(RECTS, "1, flipX: true, flipY: true, offset: [100, 200]"));
    cr_assert(sprite.flip_x);
    cr_assert(sprite.flip_y);
    assert_four(sprite.source, 50, 10, 20, 30);
    assert_four(sprite.target, 94, 210, 20, 30);
}

Test(sheets, a_range_may_be_on_another_sheet) {
    start("{ sheets: { wide: { grid: [4, 1] }, tall: { grid: [1, 2] } }, nodes: { a: { motion: 'a' } }, clips: {"
          "  a: { sheet: 'wide', frames: [1, { start: 1, length: 1, sheet: 'tall' }], frameDuration: 1 } } }");
    step(0);
    const ag_sprite first = shown();
    step(1);
    const ag_sprite second = shown();
    cr_assert_eq(first.sheet, ag_find_sheet(hero.graph, "wide"));
    cr_assert_eq(second.sheet, ag_find_sheet(hero.graph, "tall"));
    assert_four(first.uv, 0.25, 0, 0.5, 1);
    assert_four(second.uv, 0, 0.5, 1, 1);
}

Test(sheets, describe_themselves) {
    start(FRAME("image: '../art/h\xC3\xA9ro.png', size: [400, 280], grid: [8, 4], description: 'd', meta: { x: 1 }",
                "0"));
    const ag_sheet_info info = sheet_info("s");
    cr_assert_eq(ag_sheet_count(hero.graph), 1);
    cr_assert_str_eq(info.name, "s");
    cr_assert_str_eq(info.image, "../art/h\xC3\xA9ro.png");
    cr_assert_str_eq(info.description, "d");
    cr_assert_str_eq(info.meta, "{\"x\":1}");
    cr_assert_eq(info.width, 400);
    cr_assert_eq(info.height, 280);
    cr_assert_eq(info.frame_count, 32);
    start(FRAME("grid: [2147483647, 2147483646]", "0"));
    cr_assert_not(sheet_info("s").image);
    cr_assert_eq(sheet_info("s").frame_count, UINT32_MAX);
}
