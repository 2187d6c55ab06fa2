/* The clips and motions of a random graph. */
#include "support/random_graph.h"
#include "support/random_tree.h"

/* Round fractions make instants coincide, with each other and with the ends of updates. */
static const double fractions[] = {0, 0.125, 0.25, 0.3, 0.5, 0.5, 0.75, 0.9, 1};

static void write_plain_events(graph_writer *writer, double duration) {
    for (unsigned left = 1 + roll_below(writer->random, 3); left; left--) {
        const double time = ROLL_ONE_OF(writer->random, fractions) * duration;
        const unsigned name = roll_below(writer->random, 4);
        buffer_printf(&writer->text, "{ time: %g, name: 'e%u', value: %u }, ", time, name, left);
    }
}

/* On a loop, a window that ends before it starts wraps round. */
static void write_window(graph_writer *writer, double duration, bool loops, unsigned name) {
    double start = ROLL_ONE_OF(writer->random, fractions), end = ROLL_ONE_OF(writer->random, fractions);
    if (start == end || (end < start && !loops)) {
        start = start == 1 ? 0 : start;
        end = 1;
    }
    const unsigned value = roll_below(writer->random, 100);
    buffer_printf(&writer->text, "{ time: %g, end: %g, name: 'w%u', value: %u, text: 't%u' }, ", start * duration,
                  end * duration, name, value, value);
}

/* The first clip has both windows, so that any condition may name them. */
static void write_events(graph_writer *writer, double duration, bool loops, bool is_first, bool has_frames) {
    const bool has_events = sometimes(writer, WITH_EVENTS, 50);
    const bool has_windows = duration > 0 && sometimes(writer, WITH_WINDOWS, is_first ? 100 : 50);
    if (!has_events && !has_windows) return;
    buffer_printf(&writer->text, "events: [");
    if (has_events && has_frames) buffer_printf(&writer->text, "{ frame: 2, name: 'e0' }, ");
    if (has_events) write_plain_events(writer, duration);
    for (unsigned left = !has_windows ? 0 : is_first ? 2 : 1 + roll_below(writer->random, 3); left; left--)
        write_window(writer, duration, loops, is_first ? left - 1 : roll_below(writer->random, 2));
    buffer_printf(&writer->text, "], ");
}

/* A few clips get a third marker, and so do not match the others. */
static void write_markers(graph_writer *writer, double duration, bool loops) {
    static const char *const names[] = {"left", "right", "extra"};
    const unsigned count = roll_percent(writer->random, 10) ? 3 : 2;
    const unsigned rotation = loops ? roll_below(writer->random, count) : 0;
    buffer_printf(&writer->text, "markers: [");
    for (unsigned i = 0; i < count; i++) {
        const double fraction = (5 * i + roll_below(writer->random, 4)) / 16.0;
        buffer_printf(&writer->text, "{ time: %g, name: '%s' }, ", fraction * duration, names[(i + rotation) % count]);
    }
    buffer_printf(&writer->text, "], ");
}

static void write_clip(graph_writer *writer, unsigned index) {
    static const double durations[] = {0.25, 0.5, 0.5, 0.7, 1, 1, 1.3, 2};
    const bool needs_windows = !index && writer->features & WITH_WINDOWS;
    const double duration =
        !needs_windows && sometimes(writer, WITH_POSES, 8) ? 0 : ROLL_ONE_OF(writer->random, durations);
    const bool loops = !sometimes(writer, WITH_ONE_SHOTS, 40);
    buffer_printf(&writer->text, "  c%u: { ", index);
    if (!loops || !sometimes(writer, WITH_VARIANTS, 50))
        buffer_printf(&writer->text, "loop: %s, ", loops ? "true" : "false");
    const bool is_uneven = duration > 0 && sometimes(writer, WITH_SPRITES, 12);
    if (is_uneven)
        write_uneven_facings(writer, duration);
    else if (sometimes(writer, WITH_SPRITES, 50))
        write_random_sprite(writer, duration);
    else
        buffer_printf(&writer->text, "duration: %g, ", duration);
    write_events(writer, duration, loops, !index, is_uneven);
    if (duration > 0 && sometimes(writer, WITH_MARKERS, 40)) write_markers(writer, duration, loops);
    buffer_printf(&writer->text, "},\n");
}

void write_random_clips(graph_writer *writer) {
    buffer_printf(&writer->text, "clips: {\n");
    for (unsigned i = 0; i < RANDOM_CLIPS; i++) write_clip(writer, i);
    buffer_printf(&writer->text, "},\n");
}

void write_random_variants(graph_writer *writer) {
    buffer_printf(&writer->text, "variants: {\n");
    for (unsigned i = 0, count = 1 + roll_below(writer->random, 5); i < count; i++) {
        buffer_printf(&writer->text, "  v%u: { ", i);
        for (unsigned clip = 0; clip < RANDOM_CLIPS; clip++)
            if (roll_percent(writer->random, 35))
                buffer_printf(&writer->text, "c%u: 'c%u', ", clip, roll_below(writer->random, RANDOM_CLIPS));
        buffer_printf(&writer->text, "},\n");
    }
    buffer_printf(&writer->text, "},\n");
}

static void write_clip_motion(graph_writer *writer) {
    static const double speeds[] = {-1, -1, -0.5, 0.5, 1.5, 2};
    const unsigned clip = roll_below(writer->random, RANDOM_CLIPS);
    if (sometimes(writer, WITH_SPEEDS, 20))
        buffer_printf(&writer->text, "{ clip: 'c%u', speed: %g }", clip, ROLL_ONE_OF(writer->random, speeds));
    else if (sometimes(writer, WITH_OFFSETS, 8))
        buffer_printf(&writer->text, "{ clip: 'c%u', cycleOffset: %g, mirror: true }", clip, 0.25 * (clip % 4));
    else
        buffer_printf(&writer->text, "'c%u'", clip);
}

static void write_tree(graph_writer *writer, unsigned depth) {
    const blend_algorithm algorithm = (blend_algorithm)roll_below(writer->random, BLEND_ALGORITHMS);
    const unsigned count = random_motion_count(writer->random, sometimes(writer, WITH_WIDE_TREES, depth ? 10 : 50));
    const tree made = random_tree(writer->random, algorithm, count);
    unsigned order[MAX_TREE_MOTIONS];
    order_motions(order, count, writer->random);
    buffer_printf(&writer->text, "{ ");
    write_tree_keys(&writer->text, &made, order);
    buffer_printf(&writer->text, "motions: [");
    for (unsigned i = 0; i < count; i++) {
        write_random_motion(writer, depth + 1);
        buffer_printf(&writer->text, ", ");
    }
    buffer_printf(&writer->text, "] }");
}

void write_random_motion(graph_writer *writer, unsigned depth) {
    if (depth < 3 && sometimes(writer, WITH_TREES, depth ? 6 : 45))
        write_tree(writer, depth);
    else
        write_clip_motion(writer);
}

void write_node_motion(graph_writer *writer) {
    static const char *const keys[] = {"", "repeat: false, ", "weights: [3, 1, 0], ",
                                       "weights: [1, 0.5, 2], repeat: false, "};
    if (!sometimes(writer, WITH_RANDOM_MOTIONS, 15)) {
        write_random_motion(writer, 0);
        return;
    }
    buffer_printf(&writer->text, "{ %srandom: [", ROLL_ONE_OF(writer->random, keys));
    for (unsigned i = 0; i < 3; i++) {
        write_random_motion(writer, i ? 1 : 0);
        buffer_printf(&writer->text, ", ");
    }
    buffer_printf(&writer->text, "] }");
}
