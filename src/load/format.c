#include "load/format.h"

const char *const ag_type_words[] = {"float", "int", "bool", "trigger", NULL};
const char *const ag_algorithm_words[] = {
    "1d", "freeform-directional", "freeform-cartesian", "simple-directional", "direct", NULL};
static const char *const forever[] = {"forever", NULL};
static const char *const never[] = {"never", NULL};
static const char *const reporters[] = {"heaviest", "all", NULL};
static const char *const curves[] = {"linear", "smooth", NULL};
static const char *const references[] = {"start", "rest", NULL};
static const char *const from_any[] = {"any", NULL};
static const char *const trigger[] = {"trigger", NULL};

const ag_key ag_variable_form = {.types = AG_JSON_NUMBER | AG_JSON_BOOL | AG_JSON_TEXT | AG_JSON_OBJECT,
                                 .help = "a number for a float, true or false for a bool, 'trigger', or an object",
                                 .words = trigger,
                                 .tables = {&ag_variable_keys}};
const ag_key ag_clip_form = {.types = AG_JSON_NUMBER | AG_JSON_OBJECT,
                             .help = "the duration of a looping clip in seconds, or an object",
                             .range = AG_NOT_NEGATIVE,
                             .tables = {&ag_clip_keys}};
const ag_key ag_frame_form = {
    .types = AG_JSON_NUMBER | AG_JSON_OBJECT, .range = AG_COUNTING, .tables = {&ag_range_keys}};
const ag_key ag_warning_form = {.types = AG_JSON_TEXT, .words = ag_warning_words};

#define KEY(key, text, ...) \
    { .name = (key), .help = (text), .types = __VA_ARGS__ }
#define FORM(...) (&(const ag_key){.types = __VA_ARGS__})
#define OBJECT_OF(...) FORM(AG_JSON_OBJECT, .tables = {__VA_ARGS__})
#define NAMES .items = FORM(AG_JSON_TEXT)
#define NUMBERS(count, kind) .length = (count), .items = FORM(AG_JSON_NUMBER, .range = (kind))
#define MOTION AG_JSON_TEXT | AG_JSON_OBJECT, .tables = {&ag_state_keys, &ag_tree_keys}
#define NOTES                                                                                                      \
    KEY("description", "a note for people", AG_JSON_TEXT),                                                         \
        KEY("meta", "any data for your own tools", AG_JSON_ANYTHING),                                              \
        KEY("allow", "the warnings to leave out for this part and all that it holds", AG_JSON_TEXT | AG_JSON_LIST, \
            .words = ag_warning_words, .items = &ag_warning_form)
#define NODES_AND_TRANSITIONS                                                                                   \
    KEY("nodes", "the nodes by name", AG_JSON_OBJECT, .members = OBJECT_OF(&ag_plain_keys, &ag_sub_graph_keys), \
        .required = true),                                                                                      \
        KEY("transitions", "the transitions, in the order in which they are tried", AG_JSON_LIST,               \
            .items = OBJECT_OF(&ag_transition_keys))
#define FRAMES(text)                                                                          \
    KEY("frames", text, AG_JSON_NUMBER | AG_JSON_OBJECT | AG_JSON_LIST, .range = AG_COUNTING, \
        .tables = {&ag_range_keys}, .items = &ag_frame_form)
#define TAGS(text) KEY("tags", text, AG_JSON_TEXT | AG_JSON_LIST, NAMES)
#define TABLE(what, keys) \
    { what, keys, AG_COUNT(keys) }

static const ag_key root[] = {
    NOTES,
    NODES_AND_TRANSITIONS,
    KEY("$schema", "where editors find the format's schema", AG_JSON_TEXT),
    KEY("version", "the version of the format", AG_JSON_NUMBER, .range = AG_COUNTING, .fallback = "1"),
    KEY("variables", "the variables by name", AG_JSON_OBJECT, .members = &ag_variable_form),
    KEY("sheets", "the sprite sheets by name", AG_JSON_OBJECT, .members = OBJECT_OF(&ag_sheet_keys)),
    KEY("clips", "the clips by name", AG_JSON_OBJECT, .members = &ag_clip_form),
    KEY("layers", "the layers above the base", AG_JSON_LIST, .items = OBJECT_OF(&ag_layer_keys)),
    KEY("model", "the glTF file whose animations are the clips, relative to this file", AG_JSON_TEXT),
    KEY("mirror", "how the model is mirrored, where its names and rest pose do not tell", AG_JSON_OBJECT,
        .tables = {&ag_mirror_keys}),
};
const ag_key_table ag_root_keys = TABLE("a graph", root);

static const ag_key mirror[] = {
    KEY("axis", "the sideways direction in model space, as [x, y, z]", AG_JSON_LIST, NUMBERS(3, AG_ANY_NUMBER)),
    KEY("joints", "joints, each with its partner on the other side", AG_JSON_OBJECT, .members = FORM(AG_JSON_TEXT)),
};
const ag_key_table ag_mirror_keys = TABLE("a mirror", mirror);

static const ag_key layer[] = {
    NOTES,
    NODES_AND_TRANSITIONS,
    KEY("name", "what the game calls the layer", AG_JSON_TEXT, .required = true),
    KEY("weight", "a number or a float variable, clamped to [0, 1]", AG_JSON_NUMBER | AG_JSON_TEXT, .fallback = "1"),
    KEY("additive", "whether it adds to the layers below", AG_JSON_BOOL, .fallback = "false"),
    KEY("mask", "the joints that it moves, each with its descendants", AG_JSON_LIST, NAMES),
    KEY("exclude", "the joints that it leaves alone, each with its descendants", AG_JSON_LIST, NAMES),
    KEY("reference", "additive: the pose that its clips add their difference from", AG_JSON_TEXT | AG_JSON_OBJECT,
        .words = references, .tables = {&ag_reference_keys}, .fallback = "\"start\""),
};
const ag_key_table ag_layer_keys = TABLE("a layer", layer);

static const ag_key reference[] = {
    KEY("clip", "the clip that has the pose", AG_JSON_TEXT, .required = true),
    KEY("time", "seconds into the clip", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE, .fallback = "0"),
};
const ag_key_table ag_reference_keys = TABLE("a reference pose", reference);

static const ag_key sub_graph[] = {NOTES, NODES_AND_TRANSITIONS,
                                   TAGS("words that the game can ask about, for all its nodes")};
const ag_key_table ag_sub_graph_keys = TABLE("a sub-graph", sub_graph);

static const ag_key plain[] = {
    NOTES,
    KEY("motion", "a clip or a blend tree", MOTION),
    KEY("speed", "how fast it plays; negative plays backwards", AG_JSON_NUMBER, .fallback = "1"),
    KEY("speedMultiplier", "a float variable that multiplies its speed", AG_JSON_TEXT),
    KEY("cycle", "its length in seconds, whatever its clips", AG_JSON_NUMBER, .range = AG_POSITIVE),
    KEY("position", "a float variable that says where in its cycle it is", AG_JSON_TEXT),
    KEY("priority", "any and play do not lead from it to a node of lower priority", AG_JSON_NUMBER, .fallback = "0"),
    KEY("next", "the node that follows after one cycle", AG_JSON_TEXT),
    KEY("events", "which clips of a blend report their events", AG_JSON_TEXT, .words = reporters,
        .fallback = "\"heaviest\""),
    TAGS("words that the game can ask about"),
};
const ag_key_table ag_plain_keys = TABLE("a node", plain);

static const ag_key variable[] = {
    NOTES,
    KEY("type", "'float', 'int', 'bool' or 'trigger'", AG_JSON_TEXT, .words = ag_type_words, .required = true),
    KEY("value", "its value at the start", AG_JSON_NUMBER | AG_JSON_BOOL),
    KEY("min", "values that are set are raised to this", AG_JSON_NUMBER),
    KEY("max", "values that are set are lowered to this", AG_JSON_NUMBER),
    KEY("damping", "the half-life in seconds of its way to what was set", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE,
        .fallback = "0"),
    KEY("lifetime", "seconds that a fired trigger waits to be used", AG_JSON_NUMBER | AG_JSON_TEXT, .words = forever,
        .range = AG_NOT_NEGATIVE, .fallback = "0"),
};
const ag_key_table ag_variable_keys = TABLE("a variable", variable);

static const ag_key clip[] = {
    NOTES,
    KEY("duration", "its length in seconds, or 0 for a pose", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("loop", "whether it starts again at its end", AG_JSON_BOOL, .fallback = "true"),
    KEY("events", "what to report when its time passes", AG_JSON_LIST, .items = OBJECT_OF(&ag_event_keys)),
    KEY("markers", "the times that pass together with like markers of other clips", AG_JSON_LIST,
        .items = OBJECT_OF(&ag_marker_keys)),
    FRAMES("a sprite clip's frames: a number, a range, or a list of both"),
    KEY("sheet", "the sheet that holds its frames", AG_JSON_TEXT),
    KEY("frameDuration", "seconds for each frame, or a list with one for each", AG_JSON_NUMBER | AG_JSON_LIST,
        .range = AG_POSITIVE, NUMBERS(0, AG_POSITIVE)),
    KEY("pingPong", "go there and back, without repeating either end", AG_JSON_BOOL, .fallback = "false"),
    KEY("fadeIn", "seconds over which its opacity rises after it starts", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE,
        .fallback = "0"),
    KEY("fadeOut", "seconds over which its opacity falls before a one-shot ends, or after a loop is left",
        AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE, .fallback = "0"),
    KEY("flipX", "draw it mirrored", AG_JSON_BOOL, .fallback = "false"),
    KEY("flipY", "draw it upside down", AG_JSON_BOOL, .fallback = "false"),
    KEY("offset", "[x, y] pixels to move it right and down", AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER),
        .fallback = "[0, 0]"),
    KEY("facings", "how many directions it is drawn in, negative if they run clockwise; or a list of them",
        AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_WHOLE, .items = OBJECT_OF(&ag_facing_keys)),
    KEY("facing", "the float variable that holds its direction, in degrees anticlockwise", AG_JSON_TEXT),
    KEY("stride", "what each facing adds to the frames' numbers", AG_JSON_NUMBER, .range = AG_WHOLE),
    KEY("facingLimits", "for each facing, the angle from which the next one is shown", AG_JSON_LIST,
        NUMBERS(0, AG_NOT_NEGATIVE)),
};
const ag_key_table ag_clip_keys = TABLE("a clip", clip);

static const ag_key moment[] = {
    KEY("time", "seconds into the clip", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("frame", "in place of a time: a place in the clip's frames, counted from 0", AG_JSON_NUMBER,
        .range = AG_COUNTING),
    KEY("name", "what it is called", AG_JSON_TEXT, .required = true),
    KEY("value", "a number to report with it", AG_JSON_NUMBER, .fallback = "0"),
};
const ag_key_table ag_event_keys = TABLE("an event", moment);
const ag_key_table ag_marker_keys = {"a marker", moment, AG_MOMENT_VALUE};

static const ag_key range[] = {
    KEY("start", "the first frame", AG_JSON_NUMBER, .range = AG_COUNTING, .fallback = "0"),
    KEY("length", "how many frames", AG_JSON_NUMBER, .range = AG_COUNT_OF_SOME, .required = true),
    KEY("step", "what each frame adds to the one before", AG_JSON_NUMBER, .range = AG_WHOLE, .fallback = "1"),
    KEY("sheet", "the sheet that holds these frames, if it is not the clip's", AG_JSON_TEXT),
};
const ag_key_table ag_range_keys = TABLE("a range of frames", range);

static const ag_key facing[] = {
    FRAMES("its own frames, as many as the clip has"),
    KEY("mirror", "the facing that it shows flipped, counted from 0", AG_JSON_NUMBER, .range = AG_COUNTING),
};
const ag_key_table ag_facing_keys = TABLE("a facing", facing);

static const ag_key sheet[] = {
    NOTES,
    KEY("image", "the image's path, relative to this file", AG_JSON_TEXT),
    KEY("size", "the image's [width, height] in pixels", AG_JSON_LIST, NUMBERS(2, AG_COUNT_OF_SOME)),
    KEY("grid", "[columns, rows] of equal frames", AG_JSON_LIST, NUMBERS(2, AG_COUNT_OF_SOME)),
    KEY("frameSize", "a frame's [width, height] in pixels", AG_JSON_LIST, NUMBERS(2, AG_COUNT_OF_SOME)),
    KEY("margin", "pixels around the grid: a number or [x, y]", AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_COUNTING,
        NUMBERS(2, AG_COUNTING), .fallback = "0"),
    KEY("spacing", "pixels between frames: a number or [x, y]", AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_COUNTING,
        NUMBERS(2, AG_COUNTING), .fallback = "0"),
    KEY("rects", "each frame's [x, y, width, height], in place of a grid", AG_JSON_LIST,
        .items = FORM(AG_JSON_LIST | AG_JSON_OBJECT, NUMBERS(4, AG_NOT_NEGATIVE), .tables = {&ag_rect_keys})),
    KEY("pivot", "the point of a frame that stands at the character's position, as [x, y] fractions", AG_JSON_LIST,
        NUMBERS(2, AG_ANY_NUMBER), .fallback = "[0.5, 0.5]"),
};
const ag_key_table ag_sheet_keys = TABLE("a sheet", sheet);

static const ag_key rect[] = {
    KEY("rect", "[x, y, width, height] as it lies on the sheet", AG_JSON_LIST, .required = true,
        NUMBERS(4, AG_NOT_NEGATIVE)),
    KEY("rotated", "whether the sheet holds it turned a quarter clockwise", AG_JSON_BOOL, .fallback = "false"),
    KEY("sourceSize", "its [width, height] before it was trimmed", AG_JSON_LIST, NUMBERS(2, AG_NOT_NEGATIVE)),
    KEY("trim", "the pixels trimmed from its [left, top]", AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER),
        .fallback = "[0, 0]"),
    KEY("pivot", "its own pivot, as [x, y] fractions of its source size", AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER)),
};
const ag_key_table ag_rect_keys = TABLE("a frame of a sheet", rect);

static const ag_key state[] = {
    NOTES,
    KEY("clip", "the clip to play (a blend tree has 'motions' instead)", AG_JSON_TEXT, .required = true),
    KEY("speed", "how fast it plays; negative plays backwards", AG_JSON_NUMBER, .range = AG_NOT_ZERO, .fallback = "1"),
    KEY("cycleOffset", "how many cycles a looping clip is ahead of its node", AG_JSON_NUMBER, .range = AG_BELOW_ONE,
        .fallback = "0"),
    KEY("mirror", "whether left and right are swapped", AG_JSON_BOOL, .fallback = "false"),
};
const ag_key_table ag_state_keys = TABLE("a state motion", state);

static const ag_key tree[] = {
    NOTES,
    KEY("motions", "the clips or further trees to blend", AG_JSON_LIST, .required = true, .items = FORM(MOTION)),
    KEY("argument", "the float or int variables that steer it", AG_JSON_TEXT | AG_JSON_LIST, .required = true, NAMES),
    KEY("algorithm", "how the weights follow from the argument", AG_JSON_TEXT, .words = ag_algorithm_words),
    KEY("thresholds", "for each motion, the argument at which it has all the weight", AG_JSON_LIST,
        .items = FORM(AG_JSON_NUMBER | AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER))),
    KEY("normalize", "direct: true scales the weights to a sum of 1, false only down to it, and 'never' leaves them",
        AG_JSON_BOOL | AG_JSON_TEXT, .words = never, .fallback = "false"),
    KEY("angleScale", "freeform-directional: how much angle counts against length", AG_JSON_NUMBER,
        .range = AG_POSITIVE, .fallback = "1"),
};
const ag_key_table ag_tree_keys = TABLE("a blend tree", tree);

static const ag_key transition[] = {
    NOTES,
    KEY("from", "the node or nodes that it leaves", AG_JSON_TEXT | AG_JSON_LIST, .required = true, NAMES),
    KEY("to", "the node that it leads to", AG_JSON_TEXT, .required = true),
    KEY("when", "a condition over the variables", AG_JSON_TEXT | AG_JSON_BOOL),
    KEY("exitTime", "cycles that the source must have played", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("everyLoop", "hold only as each loop passes the exit time", AG_JSON_BOOL, .fallback = "false"),
    KEY("until", "cycles of the source after which it holds no more", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE),
    KEY("duration", "the cross-fade in seconds", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE, .fallback = "0"),
    KEY("relativeDuration", "count the duration in cycles of the source", AG_JSON_BOOL, .fallback = "false"),
    KEY("curve", "the shape of the fade", AG_JSON_TEXT, .words = curves, .fallback = "\"linear\""),
    KEY("inertial", "stop sampling the source at once, and let the difference between the poses decay", AG_JSON_BOOL,
        .fallback = "false"),
    KEY("offset", "where in its cycle the destination starts", AG_JSON_NUMBER, .range = AG_BELOW_ONE),
    KEY("sync", "start the destination at the source's position", AG_JSON_BOOL, .fallback = "false"),
    KEY("cancels", "whether the source stops reporting events while it fades", AG_JSON_BOOL),
    KEY("interruptible", "which transitions may be taken during the fade", AG_JSON_BOOL | AG_JSON_TEXT,
        .words = from_any, .fallback = "true"),
    KEY("self", "from any: may restart the current node", AG_JSON_BOOL, .fallback = "false"),
};
const ag_key_table ag_transition_keys = TABLE("a transition", transition);
