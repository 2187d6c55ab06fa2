#include "load/format.h"

const char *const ag_type_words[] = {"float", "int", "bool", "trigger", NULL};
const char *const ag_algorithm_words[] = {
    "1d", "freeform-directional", "freeform-cartesian", "simple-directional", "direct", NULL};
static const char *const forever[] = {"forever", NULL};
static const char *const reporters[] = {"heaviest", "all", NULL};
static const char *const curves[] = {"linear", "smooth", NULL};
static const char *const from_any[] = {"any", NULL};

#define KEY(key, text, ...) \
    { .name = (key), .help = (text), .types = __VA_ARGS__ }
#define NOTES                                                                                                      \
    KEY("description", "a note for people", AG_JSON_TEXT),                                                         \
        KEY("meta", "any data for your own tools", AG_JSON_ANYTHING),                                              \
        KEY("allow", "the warnings to leave out for this part and all that it holds", AG_JSON_TEXT | AG_JSON_LIST, \
            .words = ag_warning_words)
#define NODES_AND_TRANSITIONS                                            \
    KEY("nodes", "the nodes by name", AG_JSON_OBJECT, .required = true), \
        KEY("transitions", "the transitions, in the order in which they are tried", AG_JSON_LIST)
#define FRAMES (AG_JSON_NUMBER | AG_JSON_OBJECT | AG_JSON_LIST)
#define TABLE(what, keys) \
    { what, keys, AG_COUNT(keys) }

static const ag_key root[] = {
    NOTES,
    NODES_AND_TRANSITIONS,
    KEY("$schema", "where editors find the format's schema", AG_JSON_TEXT),
    KEY("version", "the version of the format", AG_JSON_NUMBER, .range = AG_COUNTING),
    KEY("variables", "the variables by name", AG_JSON_OBJECT),
    KEY("sheets", "the sprite sheets by name", AG_JSON_OBJECT),
    KEY("clips", "the clips by name", AG_JSON_OBJECT),
    KEY("layers", "the layers above the base", AG_JSON_LIST),
};
const ag_key_table ag_root_keys = TABLE("a graph", root);

static const ag_key layer[] = {
    NOTES,
    NODES_AND_TRANSITIONS,
    KEY("name", "what the game calls the layer", AG_JSON_TEXT, .required = true),
    KEY("weight", "a number or a float variable, clamped to [0, 1]", AG_JSON_NUMBER | AG_JSON_TEXT),
    KEY("additive", "whether it adds to the layers below", AG_JSON_BOOL),
    KEY("mask", "the joints that it moves, each with its descendants", AG_JSON_LIST),
};
const ag_key_table ag_layer_keys = TABLE("a layer", layer);

static const ag_key sub_graph[] = {NOTES, NODES_AND_TRANSITIONS};
const ag_key_table ag_sub_graph_keys = TABLE("a sub-graph", sub_graph);

static const ag_key plain[] = {
    NOTES,
    KEY("motion", "a clip or a blend tree", AG_JSON_TEXT | AG_JSON_OBJECT),
    KEY("speed", "how fast it plays; negative plays backwards", AG_JSON_NUMBER),
    KEY("speedMultiplier", "a float variable that multiplies its speed", AG_JSON_TEXT),
    KEY("priority", "any and play do not lead from it to a node of lower priority", AG_JSON_NUMBER),
    KEY("next", "the node that follows after one cycle", AG_JSON_TEXT),
    KEY("events", "which clips of a blend report their events", AG_JSON_TEXT, .words = reporters),
};
const ag_key_table ag_plain_keys = TABLE("a node", plain);

static const ag_key variable[] = {
    NOTES,
    KEY("type", "'float', 'int', 'bool' or 'trigger'", AG_JSON_TEXT, .words = ag_type_words, .required = true),
    KEY("value", "its value at the start", AG_JSON_NUMBER | AG_JSON_BOOL),
    KEY("min", "values that are set are raised to this", AG_JSON_NUMBER),
    KEY("max", "values that are set are lowered to this", AG_JSON_NUMBER),
    KEY("damping", "the half-life in seconds of its way to what was set", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("lifetime", "seconds that a fired trigger waits to be used", AG_JSON_NUMBER | AG_JSON_TEXT, .words = forever,
        .range = AG_NOT_NEGATIVE),
};
const ag_key_table ag_variable_keys = TABLE("a variable", variable);

static const ag_key clip[] = {
    NOTES,
    KEY("duration", "its length in seconds, or 0 for a pose", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("loop", "whether it starts again at its end", AG_JSON_BOOL),
    KEY("events", "what to report when its time passes", AG_JSON_LIST),
    KEY("markers", "the times that pass together with like markers of other clips", AG_JSON_LIST),
    KEY("frames", "a sprite clip's frames: a number, a range, or a list of both", FRAMES, .range = AG_COUNTING),
    KEY("sheet", "the sheet that holds its frames", AG_JSON_TEXT),
    KEY("frameDuration", "seconds for each frame, or a list with one for each", AG_JSON_NUMBER | AG_JSON_LIST,
        .range = AG_POSITIVE),
    KEY("pingPong", "go there and back, without repeating either end", AG_JSON_BOOL),
    KEY("fadeIn", "seconds over which its opacity rises after it starts", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("fadeOut", "seconds over which its opacity falls before a one-shot ends, or after a loop is left",
        AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("flipX", "draw it mirrored", AG_JSON_BOOL),
    KEY("flipY", "draw it upside down", AG_JSON_BOOL),
    KEY("offset", "[x, y] pixels to move it right and down", AG_JSON_LIST),
    KEY("facings", "how many directions it is drawn in, negative if they run clockwise; or a list of them",
        AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_WHOLE),
    KEY("facing", "the float variable that holds its direction, in degrees anticlockwise", AG_JSON_TEXT),
    KEY("stride", "what each facing adds to the frames' numbers", AG_JSON_NUMBER, .range = AG_WHOLE),
    KEY("facingLimits", "for each facing, the angle from which the next one is shown", AG_JSON_LIST),
};
const ag_key_table ag_clip_keys = TABLE("a clip", clip);

static const ag_key moment[] = {
    KEY("time", "seconds into the clip", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("frame", "in place of a time: a place in the clip's frames, counted from 0", AG_JSON_NUMBER,
        .range = AG_COUNTING),
    KEY("name", "what it is called", AG_JSON_TEXT, .required = true),
    KEY("value", "a number to report with it", AG_JSON_NUMBER),
};
const ag_key_table ag_event_keys = TABLE("an event", moment);
const ag_key_table ag_marker_keys = {"a marker", moment, AG_MOMENT_VALUE};

static const ag_key range[] = {
    KEY("start", "the first frame", AG_JSON_NUMBER, .range = AG_COUNTING),
    KEY("length", "how many frames", AG_JSON_NUMBER, .range = AG_COUNT_OF_SOME, .required = true),
    KEY("step", "what each frame adds to the one before", AG_JSON_NUMBER, .range = AG_WHOLE),
    KEY("sheet", "the sheet that holds these frames, if it is not the clip's", AG_JSON_TEXT),
};
const ag_key_table ag_range_keys = TABLE("a range of frames", range);

static const ag_key facing[] = {
    KEY("frames", "its own frames, as many as the clip has", FRAMES, .range = AG_COUNTING),
    KEY("mirror", "the facing that it shows flipped, counted from 0", AG_JSON_NUMBER, .range = AG_COUNTING),
};
const ag_key_table ag_facing_keys = TABLE("a facing", facing);

static const ag_key sheet[] = {
    NOTES,
    KEY("image", "the image's path, relative to this file", AG_JSON_TEXT),
    KEY("size", "the image's [width, height] in pixels", AG_JSON_LIST),
    KEY("grid", "[columns, rows] of equal frames", AG_JSON_LIST),
    KEY("frameSize", "a frame's [width, height] in pixels", AG_JSON_LIST),
    KEY("margin", "pixels around the grid: a number or [x, y]", AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_COUNTING),
    KEY("spacing", "pixels between frames: a number or [x, y]", AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_COUNTING),
    KEY("rects", "each frame's [x, y, width, height], in place of a grid", AG_JSON_LIST),
    KEY("pivot", "the point of a frame that stands at the character's position, as [x, y] fractions", AG_JSON_LIST),
};
const ag_key_table ag_sheet_keys = TABLE("a sheet", sheet);

static const ag_key rect[] = {
    KEY("rect", "[x, y, width, height] as it lies on the sheet", AG_JSON_LIST, .required = true),
    KEY("rotated", "whether the sheet holds it turned a quarter clockwise", AG_JSON_BOOL),
    KEY("sourceSize", "its [width, height] before it was trimmed", AG_JSON_LIST),
    KEY("trim", "the pixels trimmed from its [left, top]", AG_JSON_LIST),
    KEY("pivot", "its own pivot, as [x, y] fractions of its source size", AG_JSON_LIST),
};
const ag_key_table ag_rect_keys = TABLE("a frame of a sheet", rect);

static const ag_key state[] = {
    NOTES,
    KEY("clip", "the clip to play (a blend tree has 'motions' instead)", AG_JSON_TEXT, .required = true),
    KEY("speed", "how fast it plays; negative plays backwards", AG_JSON_NUMBER, .range = AG_NOT_ZERO),
};
const ag_key_table ag_state_keys = TABLE("a state motion", state);

static const ag_key tree[] = {
    NOTES,
    KEY("motions", "the clips or further trees to blend", AG_JSON_LIST, .required = true),
    KEY("argument", "the float or int variables that steer it", AG_JSON_TEXT | AG_JSON_LIST, .required = true),
    KEY("algorithm", "how the weights follow from the argument", AG_JSON_TEXT, .words = ag_algorithm_words),
    KEY("thresholds", "for each motion, the argument at which it has all the weight", AG_JSON_LIST),
    KEY("normalize", "direct: scale the weights up to a sum of 1 too", AG_JSON_BOOL),
    KEY("angleScale", "freeform-directional: how much angle counts against length", AG_JSON_NUMBER,
        .range = AG_POSITIVE),
};
const ag_key_table ag_tree_keys = TABLE("a blend tree", tree);

static const ag_key transition[] = {
    NOTES,
    KEY("from", "the node or nodes that it leaves", AG_JSON_TEXT | AG_JSON_LIST, .required = true),
    KEY("to", "the node that it leads to", AG_JSON_TEXT, .required = true),
    KEY("when", "a condition over the variables", AG_JSON_TEXT | AG_JSON_BOOL),
    KEY("exitTime", "cycles that the source must have played", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("everyLoop", "hold only as each loop passes the exit time", AG_JSON_BOOL),
    KEY("until", "cycles of the source after which it holds no more", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("duration", "the cross-fade in seconds", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("relativeDuration", "count the duration in cycles of the source", AG_JSON_BOOL),
    KEY("curve", "the shape of the fade", AG_JSON_TEXT, .words = curves),
    KEY("offset", "where in its cycle the destination starts", AG_JSON_NUMBER, .range = AG_BELOW_ONE),
    KEY("sync", "start the destination at the source's position", AG_JSON_BOOL),
    KEY("cancels", "whether the source stops reporting events while it fades", AG_JSON_BOOL),
    KEY("interruptible", "which transitions may be taken during the fade", AG_JSON_BOOL | AG_JSON_TEXT,
        .words = from_any),
    KEY("self", "from any: may restart the current node", AG_JSON_BOOL),
};
const ag_key_table ag_transition_keys = TABLE("a transition", transition);
