/* The sheets of a random graph, and the keys that make one of its clips a sprite clip. */
#include "support/random_graph.h"

enum { SHEET_FRAMES = 60 };

/* An export with tags of 3, 5 and 4 frames, whose durations differ. */
static void write_tagged_sheet(buffer *text) {
    buffer_printf(text, "  tagged: { atlas: { frames: [\n");
    for (unsigned i = 0; i < 12; i++)
        buffer_printf(text, "{ frame: { x: %u, y: 0, w: 8, h: 8 }, duration: %u },\n", 8 * i, 50 + i * i % 7 * 25);
    buffer_printf(text,
                  "], meta: { size: { w: 96, h: 8 }, frameTags: [{ name: 'tE', from: 0, to: 2 },\n"
                  "{ name: 'tN', from: 3, to: 7 }, { name: 'tS', from: 8, to: 11, direction: 'pingpong' }] } } },\n");
}

void write_random_sheets(graph_writer *writer) {
    buffer *text = &writer->text;
    buffer_printf(text, "sheets: {\n  grid: { size: [203, 101], grid: [10, 6], margin: 1, pivot: [0.3, 0.9] },\n");
    buffer_printf(text, "  atlas: { image: 'atlas.png', size: [300, 70], rects: [\n");
    for (unsigned i = 0; i < SHEET_FRAMES; i++) {
        if (i % 8)
            buffer_printf(text, "[%u, %u, 7, 11], ", i * 4, i % 3);
        else
            buffer_printf(text, "{ rect: [%u, 30, 9, 5], rotated: true, sourceSize: [8, 12], trim: [1, 2] },\n", i);
    }
    buffer_printf(text, "] },\n");
    write_tagged_sheet(text);
    buffer_printf(text, "},\n");
}

/* The frames last 1, 2, 1, 2 and so on parts of the whole. */
static void write_frame_durations(graph_writer *writer, unsigned frames, bool ping_pong, double duration) {
    const unsigned steps = ping_pong && frames > 2 ? 2 * frames - 2 : frames, parts = steps + steps / 2;
    buffer_printf(&writer->text, "frameDuration: [");
    for (unsigned i = 0; i < frames; i++) buffer_printf(&writer->text, "%.17g, ", duration * (1 + i % 2) / parts);
    buffer_printf(&writer->text, "], ");
}

static void write_facings(graph_writer *writer, unsigned frames) {
    static const char *const counted[] = {"8", "-5, stride: 7", "3, facingLimits: [0.5, 100, 270]"};
    buffer_printf(&writer->text, "facing: 'heading', facings: ");
    if (roll_percent(writer->random, 60))
        buffer_printf(&writer->text, "%s, ", ROLL_ONE_OF(writer->random, counted));
    else
        buffer_printf(&writer->text, "[{}, { frames: { length: %u, step: 3 } }, { mirror: 0 }, {}], ", frames);
}

void write_random_sprite(graph_writer *writer, double duration) {
    static const char *const sheets[] = {"", "sheet: 'grid', ", "sheet: 'atlas', "};
    static const char *const flips[] = {"", "", "flipX: true, offset: [0.1, -3], ", "flipY: true, "};
    static const double fades[] = {0.05, 0.125, 0.3, 1};
    buffer *text = &writer->text;
    dice *random = writer->random;
    const unsigned frames = 1 + roll_below(random, 6);
    const bool ping_pong = roll_percent(random, 25);
    buffer_printf(text, "frames: { start: %u, length: %u }, ", roll_below(random, 12), frames);
    buffer_printf(text, "%s%s", ROLL_ONE_OF(random, sheets), ping_pong ? "pingPong: true, " : "");
    buffer_printf(text, "%s", ROLL_ONE_OF(random, flips));
    if (duration > 0 && roll_percent(random, 50))
        write_frame_durations(writer, frames, ping_pong, duration);
    else
        buffer_printf(text, "duration: %g, ", duration);
    if (sometimes(writer, WITH_OPACITY, 30)) buffer_printf(text, "fadeIn: %g, ", ROLL_ONE_OF(random, fades));
    if (sometimes(writer, WITH_OPACITY, 30)) buffer_printf(text, "fadeOut: %g, ", ROLL_ONE_OF(random, fades));
    if (roll_percent(random, 50)) write_facings(writer, frames);
}

void write_uneven_facings(graph_writer *writer, double duration) {
    buffer_printf(&writer->text, "tag: 't{}', facings: ['E', 'N', { mirror: 1 }, 'S'], facing: 'heading', ");
    write_frame_durations(writer, 3, false, duration);
}
