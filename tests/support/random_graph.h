/* Random graphs as text. Each loads without an error, and depends only on the dice and the features. */
#ifndef TESTS_SUPPORT_RANDOM_GRAPH_H
#define TESTS_SUPPORT_RANDOM_GRAPH_H

#include "support/buffer.h"
#include "support/dice.h"

enum {
    WITH_TREES = 1 << 0,
    WITH_WIDE_TREES = 1 << 1,
    WITH_POSES = 1 << 2,
    WITH_ONE_SHOTS = 1 << 3,
    WITH_SPEEDS = 1 << 4, /* negative ones too */
    WITH_MULTIPLIERS = 1 << 5,
    WITH_DAMPING = 1 << 6,
    WITH_LIFETIMES = 1 << 7,
    WITH_FADES = 1 << 8,
    WITH_ANY = 1 << 9,
    WITH_EXIT = 1 << 10,
    WITH_PRIORITY = 1 << 11,
    WITH_SUB_GRAPHS = 1 << 12,
    WITH_LAYERS = 1 << 13,
    WITH_EVENTS = 1 << 14,
    WITH_MARKERS = 1 << 15,
    WITH_SPRITES = 1 << 16,
    WITH_OPACITY = 1 << 17, /* of sprites */
    WITH_INERTIA = 1 << 18,
    WITH_OFFSETS = 1 << 19, /* and mirrors */
    WITH_CYCLES = 1 << 20,
    WITH_DRIVERS = 1 << 21,
    WITH_WINDOWS = 1 << 22, /* on clips, and in conditions */
    WITH_RANDOM_MOTIONS = 1 << 23,
    WITH_VARIANTS = 1 << 24,
    WITH_SLOTS = 1 << 25,
    WITH_AFTER = 1 << 26,
    WITH_CALLS = 1 << 27, /* length(), in() and tagged() */
    WITH_TAGS = 1 << 28,
    WITH_EVERYTHING = (1 << 29) - 1
};

buffer random_graph(dice *random, unsigned features);

/* The rest is shared by the files that write the parts of a graph. */

typedef struct graph_writer {
    buffer text;
    dice *random;
    unsigned features;
    unsigned layer; /* that is being written; 0 for the base */
} graph_writer;

/* A layer or a sub-graph. Its plain nodes are n0, n1 and so on, at least two; its sub-graphs are g0 and g1.
 * With tags, n0 has the tag a, and any node may have b. With windows, the clips have w0 and w1. */
typedef struct graph_scope {
    unsigned depth, nodes, sub_graphs;
} graph_scope;

enum { RANDOM_CLIPS = 12 };

static inline bool sometimes(graph_writer *writer, unsigned feature, unsigned percent) {
    return (writer->features & feature) && roll_percent(writer->random, percent);
}

void write_random_clips(graph_writer *writer);
void write_random_variants(graph_writer *writer);
void write_random_sheets(graph_writer *writer);
/* The keys of a sprite clip that lasts this long. */
void write_random_sprite(graph_writer *writer, double duration);
/* The same for one whose first facing has three frames and lasts this long, and whose others differ in both. */
void write_uneven_facings(graph_writer *writer, double duration);
void write_random_motion(graph_writer *writer, unsigned depth);
/* The value of a node's `motion`, which may be a random one. */
void write_node_motion(graph_writer *writer);
void write_random_destination(graph_writer *writer, const graph_scope *scope);
void write_random_transitions(graph_writer *writer, const graph_scope *scope);

#endif
