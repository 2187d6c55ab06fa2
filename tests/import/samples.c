/* Plays files from real games, which their licences keep out of the repository. */
#include "imported.h"

#include <stdlib.h>
#include <unistd.h>

static void need_samples(void) {
    if (access("../shared/samples", R_OK)) cr_skip_test("there is no ../shared/samples");
}

static void import_shared(const char *folder, const char *name) {
    need_samples();
    buffer path = {0};
    buffer_printf(&path, "../shared/%s/%s", folder, name);
    buffer text = buffer_from_file(path.bytes);
    import_all({name, text.bytes, text.size});
    buffer_free(&text);
    buffer_free(&path);
}

TestSuite(samples, .fini = forget);

Test(samples, the_published_ini_file_plays) {
    options.sheet_size[0] = 250;
    options.sheet_size[1] = 280;
    import_shared("examples", "sample-animation.ini");
    assert_reported("'TranstionOut' is read as 'TransitionOut'");
    assert_rect(sprite_at("sample-animation", 0, 0.7).source, "100 70 50 70");
    assert_near(sprite_at("sample-animation", 0, 0.25).opacity, 0.5);
}

Test(samples, the_published_sequences_play) {
    options.frame_counts = (frame_count[]){{"factmake", 32}};
    options.frame_count_count = 1;
    import_shared("examples", "sequences.yaml");
    assert_silent();
    assert_frames("make", 0, 0.62, "0 15 31 14");
}

static void play_once(const char *clip) {
    buffer text = {0};
    buffer_printf(&text, "%s", written());
    start_with(text.bytes, (ag_load_options){.clips = &(ag_clip_details){clip, .loop = AG_PLAY_ONCE}, .clip_count = 1});
    buffer_free(&text);
}

/* | File | Unit | Sequence | Fields | Angle | Time | Facing | Frame | **Sprite** | */
static void check_row(const char *row) {
    char path[64], unit[32], sequence[32], angle[16], time[32], sprite[16];
    cr_assert_eq(sscanf(row, " | %63s | %31s | %31s |%*[^|]| %15s | %31[^|]|%*[^|]|%*[^|]| **%15[0-9]", path, unit,
                        sequence, angle, time, sprite),
                 6);
    options.unit = unit;
    import_shared("samples/openra", path);
    if (strstr(time, "once")) play_once(sequence);
    const double degrees = strtod(angle, NULL) * 360 / (strncmp(path, "2011", 4) ? 1024 : 256);
    cr_expect_eq(sprite_at(sequence, degrees, strtod(time, NULL) / 1000).frame, strtoul(sprite, NULL, 10),
                 "%s %s at %s after %s", unit, sequence, angle, time);
    options.unit = NULL;
}

Test(samples, each_worked_example_of_openra_gives_its_sprite) {
    need_samples();
    buffer notes = buffer_from_file("../shared/formats/openra.md");
    unsigned rows = 0;
    for (const char *row = notes.bytes; (row = strstr(row, "\n| 20")); row++, rows++) check_row(row);
    cr_assert_geq(rows, 23);
    buffer_free(&notes);
}
