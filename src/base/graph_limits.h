/* The limits of a graph. They are here so that the importers can keep to them too. What has no limit of its own, such
 * as the number of motions, events or terms, is bounded by the size of the file and the memory for loading. */
#ifndef AG_BASE_GRAPH_LIMITS_H
#define AG_BASE_GRAPH_LIMITS_H

enum {
    /* This also keeps the offsets within a graph in 32 bits. */
    AG_MAX_LOAD_MEBIBYTES = 800,

    /* These keep ids within 16 bits. A variable takes up to three cells, and a sub-graph four nodes. */
    AG_MAX_VARIABLES = 4096,
    AG_MAX_CLIPS = 16384,
    AG_MAX_NODES = 16384,       /* that the file lists */
    AG_MAX_TRANSITIONS = 65535, /* that the file lists */
    AG_MAX_LAYERS = 256,
    AG_MAX_SHEETS = 16384,
    AG_MAX_TAGS = 16384,
    AG_MAX_CALLS = 4096,    /* different ones, counted for each layer whose conditions make them */
    AG_MAX_CHOICES = 65535, /* see graph/choices.h */

    /* These bound recursion, and arrays on the stack. */
    AG_MAX_SUB_GRAPH_DEPTH = 8,
    AG_MAX_TREE_DEPTH = 16,
    AG_MAX_CONDITION_DEPTH = 64,
    AG_MAX_MARKERS = 64,   /* of one clip */
    AG_MAX_FACINGS = 1024, /* of one clip */
    AG_MAX_LEGS = 32,      /* of one item of `ik` */

    /* These bound work that takes much time and little memory. */
    AG_MAX_NAME_BYTES = 255,
    AG_MAX_NODE_TAGS = 64,
    AG_MAX_ATLAS_MEBIBYTES = 256, /* of all their files */
    AG_MAX_VARIANTS = 256,
    AG_MAX_IKS = 256,
    AG_MAX_RULES = 256,
    AG_MAX_WITHIN_SECONDS = 3600, /* of a rule */
    AG_MAX_AIM_JOINTS = 64,
    AG_MAX_WINDOW_NAMES = 64,     /* of one choice */
    AG_MAX_CHOICE_WINDOWS = 1024, /* counted once for each motion that plays their clip */
    AG_MAX_TAG_SEARCH = 1 << 27,  /* nodes and tags that are looked at to find the sources of transitions */
    AG_MAX_ALL_2D_MOTIONS = 1 << 19,
    AG_MAX_PLAYED_MARKERS = 1 << 22, /* counted once for each motion that plays their clip */

    /* One mistyped `length` can ask for billions. Unlike the limit on memory, this one can report its place. */
    AG_MAX_SPRITE_FRAMES = 1 << 19,
    AG_MAX_FRAME_SLICES = 1 << 22, /* the slices of an atlas times its frames */
};

/* The largest size of a duration in seconds, or of a place on a sheet. The product of two such numbers, or of one and
 * the cycles that an update's fast path can play, still fits in a float. */
#define AG_LARGEST_MEASURE 1e15
/* A cycle of fewer seconds counts as 0, because its inverse could overflow a float. */
#define AG_SHORTEST_CYCLE 1e-30

#endif
