/* The warnings missing-image and image-mismatch. */
#include "art/images.h"
#include "art/fixture.h"

typedef struct image {
    const char *path, *bytes;
    size_t size;
} image;

#define IMAGE(path, bytes) \
    { path, bytes, sizeof(bytes) - 1 }
#define ZEROS "\0\0\0\0"

/* The headers of images of 300 by 40 pixels. */
static const image sized[] = {
    IMAGE("art/a.png", "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\x2C\0\0\0\x28"),
    IMAGE("art/a.gif", "GIF89a\x2C\1\x28\0"),
    IMAGE("art/a.jpg", "\xFF\xD8\xFF\xE1\0\4\xFF\xC0\xFF\xC4\0\2\xFF\xFF\xC2\0\x11\x08\0\x28\1\x2C"),
    IMAGE("art/a.bmp", "BM" ZEROS ZEROS ZEROS "\x28\0\0\0\x2C\1\0\0\xD8\xFF\xFF\xFF"),
    IMAGE("art/lossy.webp", "RIFF" ZEROS "WEBPVP8 " ZEROS "\0\0\0\x9D\1\x2A\x2C\1\x28\0"),
    IMAGE("art/lossless.webp", "RIFF" ZEROS "WEBPVP8L" ZEROS "\x2F\x2B\xC1\x09\0"),
    IMAGE("art/extended.webp", "RIFF" ZEROS "WEBPVP8X" ZEROS ZEROS "\x2B\1\0\x27\0\0"),
    IMAGE("art/a.qoi", "qoif\0\0\1\x2C\0\0\0\x28"),
    IMAGE("art/a.dds", "DDS " ZEROS ZEROS "\x28\0\0\0\x2C\1\0\0"),
    IMAGE("art/a.ktx", "\xABKTX 11\xBB\r\n\x1A\n\1\2\3\4" ZEROS ZEROS ZEROS ZEROS ZEROS "\x2C\1\0\0\x28\0\0\0"),
    IMAGE("art/a.ktx2", "\xABKTX 20\xBB\r\n\x1A\n" ZEROS ZEROS "\x2C\1\0\0\x28\0\0\0"),
};
static const image others[] = {
    IMAGE("art/empty.png", ""),
    IMAGE("art/pointer.png", "version https://git-lfs.github.com/spec/v1\n"),
    IMAGE("art/page.PNG", "<html>"),
    IMAGE("art/own.tex", "a format of the game's own"),
};

static bool open_image(const char *path, const void **bytes, size_t *size, void *user) {
    ++*(unsigned *)user;
    for (size_t i = 0; i < COUNT(sized) + COUNT(others); i++) {
        const image *file = i < COUNT(sized) ? &sized[i] : &others[i - COUNT(sized)];
        if (strcmp(path, file->path) != 0) continue;
        *bytes = file->bytes;
        *size = file->size;
        return true;
    }
    return false;
}

/* `opened` is the counter for open_image. */
static ag_report *check_images(const char *text, void *opened) {
    const ag_art_options options = {.rig = {.graph.file_name = "art/hero.json", .optional_model = true},
                                    .images = {open_image, NULL, opened}};
    ag_report *report = NULL;
    ag_rig *rig = ag_check_art_memory(text, strlen(text), &options, &report);
    cr_expect(rig, "%s", ag_report_text(report));
    ag_rig_destroy(rig);
    return report;
}

#define SHEETS(sheets) "{ sheets: { " sheets " }, nodes: { a: {} } }"

Test(images, are_there_and_have_their_size) {
    static const mistake cases[] = {
        {SHEETS("s: { image: 'a.png', size: [300, 40] }, t: { image: 'a.gif', grid: [7, 7] }, u: {}"), "", NULL},
        {SHEETS("^s: { image: 'a.png', size: [40, 300] }"), "image-mismatch",
         "is 300x40 pixels, but the sheet 's' is cut as if it were 40x300"},
        {SHEETS("^s: { image: 'b.png' }"), "missing-image", "the image 'art/b.png' of the sheet 's' is not there"},
        {SHEETS("s: { image: 'b.png', allow: 'missing-image' }, ^t: { image: 'b.png' }"), "missing-image", NULL},
        {SHEETS("^s: { image: 'empty.png' }"), "missing-image", "is empty"},
        {SHEETS("^s: { image: 'pointer.png' }"), "missing-image", "git lfs pull"},
        {SHEETS("^s: { image: 'page.PNG' }"), "missing-image", "is no image"},
        {SHEETS("s: { image: 'own.tex', size: [8, 8] }, t: { image: 'res://b.png' }"), "", NULL},
    };
    for (const mistake *tested = cases; tested < cases + COUNT(cases); tested++) {
        unsigned opened = 0;
        buffer text = without_marks(tested->marked);
        ag_report *report = check_images(text.bytes, &opened);
        expect_report(report, tested);
        ag_report_destroy(report);
        buffer_free(&text);
    }
}

Test(images, each_is_opened_once_and_is_listed_in_the_report) {
    unsigned opened = 0;
    ag_report *report = check_images(SHEETS("s: { image: 'a.png' }, t: { image: 'a.png' }"), &opened);
    size_t count;
    const char *const *files = ag_report_files(report, &count);
    cr_expect_eq(opened, 1);
    cr_assert_eq(count, 1);
    cr_expect_str_eq(files[0], "art/a.png");
    ag_report_destroy(report);
}

Test(images, a_header_gives_its_size_and_a_part_of_one_gives_none) {
    for (const image *file = sized; file < sized + COUNT(sized); file++) {
        for (size_t size = 1; size <= file->size; size++) {
            uint8_t *exact = malloc(size); /* so that a sanitizer sees a read past its end */
            cr_assert(exact);
            const ag_image_header header = ag_read_image_header(memcpy(exact, file->bytes, size), size);
            free(exact);
            cr_expect_eq(header.width && header.height, size == file->size, "%s, %zu bytes", file->path, size);
            if (size < file->size) continue;
            cr_expect_eq(header.width, 300, "%s", file->path);
            cr_expect_eq(header.height, 40, "%s", file->path);
        }
    }
}
