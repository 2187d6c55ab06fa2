/* The keys of the graph format. Loading, its messages and `animgraph schema` all follow these lists.
 *
 * To add a key, add a row to the list of its object:
 *
 *     KEY(id, name, help, types, further fields of ag_key...)
 *
 * The row gives both the entry of the object's table and the id, by which the loader then finds the checked value:
 * `fields.values[id]`. format.c defines the shorthands that the rows use, and lists the keys that people often write by
 * mistake. */
#ifndef AG_LOAD_FORMAT_H
#define AG_LOAD_FORMAT_H

#include "base/graph_limits.h"
#include "json/keys.h"

enum { AG_FORMAT_VERSION = 1 };

/* Numbers the keys of a list from `first` on. */
#define AG_KEY_ID(id, ...) id,
#define AG_NUMBER_KEYS(list, first) enum { list##_BEFORE = (first)-1, list(AG_KEY_ID) list##_END }

/* The root and each variable, sheet, clip, node, motion, transition and layer start with these keys. */
#define AG_METADATA_KEYS(KEY)                                                                   \
    KEY(AG_KEY_DESCRIPTION, "description", "a note for people", AG_JSON_TEXT)                   \
    KEY(AG_KEY_META, "meta", "any data for your own tools", AG_JSON_ANYTHING)                   \
    KEY(AG_KEY_ALLOW, "allow", "the warnings to leave out for this part and all that it holds", \
        AG_JSON_TEXT | AG_JSON_LIST, .words = ag_warning_words, .items = &ag_warning_form)
AG_NUMBER_KEYS(AG_METADATA_KEYS, 0);
enum { AG_OWN_KEYS = AG_METADATA_KEYS_END };

/* The root, a layer and a sub-graph go on with these. */
#define AG_SCOPE_KEYS(KEY)                                                                                        \
    KEY(AG_KEY_NODES, "nodes", "the nodes by name", AG_JSON_OBJECT,                                               \
        .members = OBJECT_OF(&ag_plain_keys, &ag_sub_graph_keys), .required = true)                               \
    KEY(AG_KEY_TRANSITIONS, "transitions", "the transitions, in the order in which they are tried", AG_JSON_LIST, \
        .items = OBJECT_OF(&ag_transition_keys))
AG_NUMBER_KEYS(AG_SCOPE_KEYS, AG_OWN_KEYS);

#define AG_ROOT_KEYS(KEY)                                                                                             \
    KEY(AG_ROOT_SCHEMA, "$schema", "where editors find the format's schema", AG_JSON_TEXT)                            \
    KEY(AG_ROOT_VERSION, "version", "the version of the format", AG_JSON_NUMBER, .range = AG_COUNTING,                \
        .fallback = "1")                                                                                              \
    KEY(AG_ROOT_VARIABLES, "variables", "the variables by name", AG_JSON_OBJECT, .members = &ag_variable_form)        \
    KEY(AG_ROOT_SHEETS, "sheets", "the sprite sheets by name", AG_JSON_OBJECT, .members = OBJECT_OF(&ag_sheet_keys))  \
    KEY(AG_ROOT_CLIPS, "clips", "the clips by name", AG_JSON_OBJECT, .members = &ag_clip_form)                        \
    KEY(AG_ROOT_VARIANTS, "variants", "sets of clip replacements by name, which an instance can switch between",      \
        AG_JSON_OBJECT, .members = FORM(AG_JSON_OBJECT, .members = FORM(AG_JSON_TEXT)))                               \
    KEY(AG_ROOT_LAYERS, "layers", "the layers above the base", AG_JSON_LIST, .items = OBJECT_OF(&ag_layer_keys))      \
    KEY(AG_ROOT_MODEL, "model", "the glTF file whose animations are the clips, relative to this file", AG_JSON_TEXT)  \
    KEY(AG_ROOT_ANIMATIONS, "animations", "further glTF files whose animations become clips", AG_JSON_LIST,           \
        .items = &ag_animation_file_form)                                                                             \
    KEY(AG_ROOT_MAX_ERROR_MM, "maxErrorMm", "how far stored animations may stray, in millimetres on a figure of 2 m", \
        AG_JSON_NUMBER, .range = AG_POSITIVE, .fallback = "0.2")                                                      \
    KEY(AG_ROOT_IK, "ik", "the IK solvers, in the order in which they run after the layers", AG_JSON_LIST,            \
        .items = OBJECT_OF(&ag_two_bone_keys, &ag_aim_keys, &ag_feet_keys))                                           \
    KEY(AG_ROOT_MIRROR, "mirror", "how the model is mirrored, where its names and rest pose do not tell",             \
        AG_JSON_OBJECT, .tables = {&ag_mirror_keys})                                                                  \
    KEY(AG_ROOT_ROOT_MOTION, "root", "the joint whose motion moves the character, and which parts of that motion do", \
        AG_JSON_OBJECT, .tables = {&ag_root_motion_keys})                                                             \
    KEY(AG_ROOT_RULES, "rules", "what the graph must do for every input, which 'validate' proves", AG_JSON_LIST,      \
        .items = OBJECT_OF(&ag_never_keys, &ag_reachable_keys, &ag_reaches_keys))
AG_NUMBER_KEYS(AG_ROOT_KEYS, AG_SCOPE_KEYS_END);

/* An item of the root's `rules` goes on from the metadata with these keys, and then with those of its kind. The first
 * of those names the kind. */
#define AG_RULE_KEYS(KEY)                                                                               \
    KEY(AG_RULE_LAYER, "layer", "the layer whose nodes it names", AG_JSON_TEXT, .fallback = "\"base\"") \
    KEY(AG_RULE_PLAY, "play", "the nodes that the game may ask to play meanwhile, or true for all",     \
        AG_JSON_BOOL | NODES, .fallback = "false")
AG_NUMBER_KEYS(AG_RULE_KEYS, AG_OWN_KEYS);

#define AG_NEVER_KEYS(KEY)                                                                                  \
    KEY(AG_NEVER_NODES, "never", "the nodes that are neither entered nor current", NODES, .required = true) \
    KEY(AG_NEVER_WHILE, "while", "the condition under which they are forbidden", AG_JSON_TEXT)
AG_NUMBER_KEYS(AG_NEVER_KEYS, AG_RULE_KEYS_END);

#define AG_REACHABLE_KEYS(KEY) \
    KEY(AG_REACHABLE_NODES, "reachable", "the nodes to one of which some input always leads", NODES, .required = true)
AG_NUMBER_KEYS(AG_REACHABLE_KEYS, AG_RULE_KEYS_END);

#define AG_REACHES_KEYS(KEY)                                                                                   \
    KEY(AG_REACHES_NODES, "reaches", "the nodes of which one must be entered", NODES, .required = true)        \
    KEY(AG_REACHES_FROM, "from", "the nodes at which the rule applies", NODES, .required = true)               \
    KEY(AG_REACHES_WHEN, "when", "the condition that the game makes hold there", AG_JSON_TEXT)                 \
    KEY(AG_REACHES_WITHIN, "within", "the seconds that it may take", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE, \
        .required = true)
AG_NUMBER_KEYS(AG_REACHES_KEYS, AG_RULE_KEYS_END);

/* An item of the root's `animations`. */
#define AG_ANIMATION_FILE_KEYS(KEY)                                                                                    \
    KEY(AG_ANIMATION_FILE_FILE, "file", "the glTF file, relative to this one", AG_JSON_TEXT, .required = true)         \
    KEY(AG_ANIMATION_FILE_PREFIX, "prefix", "text to put before the names of its animations", AG_JSON_TEXT)            \
    KEY(AG_ANIMATION_FILE_JOINTS, "joints", "its joints, each with the model's joint that follows it", AG_JSON_OBJECT, \
        .members = FORM(AG_JSON_TEXT))
AG_NUMBER_KEYS(AG_ANIMATION_FILE_KEYS, 0);

#define AG_MIRROR_KEYS(KEY)                                                                            \
    KEY(AG_MIRROR_AXIS, "axis", "the sideways direction in model space, as [x, y, z]", AG_JSON_LIST,   \
        NUMBERS(3, AG_ANY_NUMBER))                                                                     \
    KEY(AG_MIRROR_JOINTS, "joints", "joints, each with its partner on the other side", AG_JSON_OBJECT, \
        .members = FORM(AG_JSON_TEXT))
AG_NUMBER_KEYS(AG_MIRROR_KEYS, 0);

/* The root's `root`. That of a clip has the keys before AG_ROOT_MOTION_JOINT. */
#define AG_ROOT_MOTION_KEYS(KEY)                                                                                   \
    KEY(AG_ROOT_MOTION_TRAVEL, "travel", "whether the joint's travel over the ground moves the character",         \
        AG_JSON_BOOL)                                                                                              \
    KEY(AG_ROOT_MOTION_TURN, "turn", "whether its turn about 'up' turns the character", AG_JSON_BOOL)              \
    KEY(AG_ROOT_MOTION_VERTICAL, "vertical", "whether its rise and fall move the character", AG_JSON_BOOL)         \
    KEY(AG_ROOT_MOTION_JOINT, "joint", "the joint that root motion is taken from", AG_JSON_TEXT, .required = true) \
    KEY(AG_ROOT_MOTION_UP, "up", "the upward direction in model space, as [x, y, z]", AG_JSON_LIST,                \
        NUMBERS(3, AG_ANY_NUMBER), .fallback = "[0, 1, 0]")
AG_NUMBER_KEYS(AG_ROOT_MOTION_KEYS, 0);

#define AG_LAYER_KEYS(KEY)                                                                                           \
    KEY(AG_LAYER_NAME, "name", "what the game calls the layer", AG_JSON_TEXT, .required = true)                      \
    KEY(AG_LAYER_WEIGHT, "weight", "a number or a float variable, clamped to [0, 1]", AG_JSON_NUMBER | AG_JSON_TEXT, \
        .fallback = "1")                                                                                             \
    KEY(AG_LAYER_ADDITIVE, "additive", "whether it adds to the layers below", AG_JSON_BOOL, .fallback = "false")     \
    KEY(AG_LAYER_MASK, "mask", "the joints that it moves, each with its descendants; as an object, with a weight",   \
        AG_JSON_LIST | AG_JSON_OBJECT, NAMES, .members = FORM(AG_JSON_NUMBER, .range = AG_FRACTION))                 \
    KEY(AG_LAYER_SPACE, "space",                                                                                     \
        "'model' blends its rotations in model space, so that an aim holds as the hips swing", AG_JSON_TEXT,         \
        .words = WORDS("local", "model"), .fallback = "\"local\"")                                                   \
    KEY(AG_LAYER_EXCLUDE, "exclude", "the joints that it leaves alone, each with its descendants", AG_JSON_LIST,     \
        NAMES)                                                                                                       \
    KEY(AG_LAYER_REFERENCE, "reference", "additive: the pose that its clips add their difference from",              \
        AG_JSON_TEXT | AG_JSON_OBJECT, .words = WORDS("start", "rest"), .tables = {&ag_reference_keys},              \
        .fallback = "\"start\"")
AG_NUMBER_KEYS(AG_LAYER_KEYS, AG_SCOPE_KEYS_END);

/* An item of the root's `ik` goes on from the metadata with these keys, and then with those of its type. */
#define AG_IK_KEYS(KEY)                                                                                             \
    KEY(AG_IK_TYPE, "type", "'two-bone', 'aim' or 'feet'", AG_JSON_TEXT, .words = WORDS("two-bone", "aim", "feet"), \
        .required = true)                                                                                           \
    KEY(AG_IK_WEIGHT, "weight", "a number or a float variable, clamped to [0, 1]", NUMBER_OR_VARIABLE, .fallback = "1")
AG_NUMBER_KEYS(AG_IK_KEYS, AG_OWN_KEYS);

#define AG_TWO_BONE_KEYS(KEY)                                                                                      \
    KEY(AG_TWO_BONE_JOINTS, "joints", "the shoulder or hip, the elbow or knee, and the hand or foot", LIMB)        \
    KEY(AG_TWO_BONE_TARGET, "target", "the point in model space for the third joint", IK_VECTOR, .required = true) \
    KEY(AG_TWO_BONE_POLE, "pole", "a point in model space that the middle joint is turned towards", IK_VECTOR)
AG_NUMBER_KEYS(AG_TWO_BONE_KEYS, AG_IK_KEYS_END);

#define AG_AIM_KEYS(KEY)                                                                                             \
    KEY(AG_AIM_JOINTS, "joints", "the joints that share the turn, from the top down", AG_JSON_LIST, NAMES,           \
        .required = true)                                                                                            \
    KEY(AG_AIM_TARGET, "target", "the point in model space to aim at", IK_VECTOR, .required = true)                  \
    KEY(AG_AIM_AXIS, "axis", "what aims, in the last joint's own axes; by default what points forwards at rest",     \
        IK_VECTOR)                                                                                                   \
    KEY(AG_AIM_LEVEL, "level", "whether the last joint keeps its roll, as a level head does", AG_JSON_BOOL,          \
        .fallback = "false")                                                                                         \
    KEY(AG_AIM_LIMIT, "limit", "the most degrees that the axis turns", NUMBER_OR_VARIABLE, .range = AG_NOT_NEGATIVE, \
        .fallback = "180")
AG_NUMBER_KEYS(AG_AIM_KEYS, AG_IK_KEYS_END);

#define AG_FEET_KEYS(KEY)                                                                                           \
    KEY(AG_FEET_PELVIS, "pelvis", "the joint that is lowered with the lowest foot", AG_JSON_TEXT, .required = true) \
    KEY(AG_FEET_LEGS, "legs", "the legs, each with its joints and its ground", AG_JSON_LIST,                        \
        .items = OBJECT_OF(&ag_leg_keys), .required = true)                                                         \
    KEY(AG_FEET_UP, "up", "the way up in model space; by default that of 'root', or else +Y", IK_VECTOR)
AG_NUMBER_KEYS(AG_FEET_KEYS, AG_IK_KEYS_END);

#define AG_LEG_KEYS(KEY)                                                                                          \
    KEY(AG_LEG_JOINTS, "joints", "the hip, the knee and the foot", LIMB)                                          \
    KEY(AG_LEG_GROUND, "ground", "how far the ground under the foot lies above level ground", NUMBER_OR_VARIABLE, \
        .required = true)                                                                                         \
    KEY(AG_LEG_NORMAL, "normal", "that ground's normal in model space, to which the foot is tilted", IK_VECTOR)
AG_NUMBER_KEYS(AG_LEG_KEYS, 0);

/* A layer's `reference`. */
#define AG_REFERENCE_KEYS(KEY)                                                                   \
    KEY(AG_REFERENCE_CLIP, "clip", "the clip that has the pose", AG_JSON_TEXT, .required = true) \
    KEY(AG_REFERENCE_TIME, "time", "seconds into the clip", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE, .fallback = "0")
AG_NUMBER_KEYS(AG_REFERENCE_KEYS, 0);

#define AG_SUB_GRAPH_KEYS(KEY)                                                             \
    KEY(AG_SUB_GRAPH_TAGS, "tags", "words that the game can ask about, for all its nodes", \
        AG_JSON_TEXT | AG_JSON_LIST, NAMES)
AG_NUMBER_KEYS(AG_SUB_GRAPH_KEYS, AG_SCOPE_KEYS_END);

/* A node that is not a sub-graph. */
#define AG_PLAIN_KEYS(KEY)                                                                                             \
    KEY(AG_PLAIN_MOTION, "motion", "a clip, a blend tree, or a random one of several", AG_JSON_TEXT | AG_JSON_OBJECT,  \
        .tables = {&ag_clip_motion_keys, &ag_tree_keys, &ag_random_keys})                                              \
    KEY(AG_PLAIN_SPEED, "speed", "how fast it plays; negative plays backwards", AG_JSON_NUMBER, .fallback = "1")       \
    KEY(AG_PLAIN_MULTIPLIER, "speedMultiplier", "a float variable that multiplies its speed", AG_JSON_TEXT)            \
    KEY(AG_PLAIN_CYCLE, "cycle", "its length in seconds, whatever its clips", AG_JSON_NUMBER, .range = AG_POSITIVE)    \
    KEY(AG_PLAIN_POSITION, "position", "a float variable that says where in its cycle it is", AG_JSON_TEXT)            \
    KEY(AG_PLAIN_PRIORITY, "priority", "any and play do not lead from it to a node of lower priority", AG_JSON_NUMBER, \
        .fallback = "0")                                                                                               \
    KEY(AG_PLAIN_NEXT, "next", "the node that follows after one cycle", AG_JSON_TEXT)                                  \
    KEY(AG_PLAIN_SLOT, "slot", "whether the game gives it a clip with the request to play it", AG_JSON_BOOL,           \
        .fallback = "false")                                                                                           \
    KEY(AG_PLAIN_EVENTS, "events", "which clips of a blend report their events", AG_JSON_TEXT,                         \
        .words = WORDS("heaviest", "all"), .fallback = "\"heaviest\"")                                                 \
    KEY(AG_PLAIN_TAGS, "tags", "words that the game can ask about", AG_JSON_TEXT | AG_JSON_LIST, NAMES)
AG_NUMBER_KEYS(AG_PLAIN_KEYS, AG_OWN_KEYS);

#define AG_VARIABLE_KEYS(KEY)                                                                                  \
    KEY(AG_VARIABLE_TYPE, "type", "'float', 'int', 'bool' or 'trigger'", AG_JSON_TEXT, .words = ag_type_words, \
        .required = true)                                                                                      \
    KEY(AG_VARIABLE_VALUE, "value", "its value at the start", AG_JSON_NUMBER | AG_JSON_BOOL)                   \
    KEY(AG_VARIABLE_MIN, "min", "values that are set are raised to this", AG_JSON_NUMBER)                      \
    KEY(AG_VARIABLE_MAX, "max", "values that are set are lowered to this", AG_JSON_NUMBER)                     \
    KEY(AG_VARIABLE_DAMPING, "damping", "the half-life in seconds of its way to what was set", AG_JSON_NUMBER, \
        .range = AG_NOT_NEGATIVE, .fallback = "0")                                                             \
    KEY(AG_VARIABLE_LIFETIME, "lifetime", "seconds that a fired trigger waits to be used",                     \
        AG_JSON_NUMBER | AG_JSON_TEXT, .words = WORDS("forever"), .range = AG_NOT_NEGATIVE, .fallback = "0")
AG_NUMBER_KEYS(AG_VARIABLE_KEYS, AG_OWN_KEYS);

/* The keys from AG_CLIP_FRAMES on make it a sprite clip. */
#define AG_CLIP_KEYS(KEY)                                                                                             \
    KEY(AG_CLIP_DURATION, "duration", "its length in seconds, or 0 for a pose", AG_JSON_NUMBER,                       \
        .range = AG_NOT_NEGATIVE)                                                                                     \
    KEY(AG_CLIP_LOOP, "loop", "whether it starts again at its end", AG_JSON_BOOL, .fallback = "true")                 \
    KEY(AG_CLIP_EVENTS, "events", "what to report when its time passes", AG_JSON_LIST,                                \
        .items = OBJECT_OF(&ag_event_keys))                                                                           \
    KEY(AG_CLIP_MARKERS, "markers", "the times that pass together with like markers of other clips", AG_JSON_LIST,    \
        .items = OBJECT_OF(&ag_marker_keys))                                                                          \
    KEY(AG_CLIP_ROOT, "root", "which parts of its root motion move the character; false for none",                    \
        AG_JSON_BOOL | AG_JSON_OBJECT, .tables = {&ag_clip_root_keys}, .fallback = "true")                            \
    KEY(AG_CLIP_ANIMATION, "animation", "the model's animation to play, if it has another name", AG_JSON_TEXT)        \
    KEY(AG_CLIP_START, "start", "the second of the animation at which the clip starts", AG_JSON_NUMBER,               \
        .range = AG_NOT_NEGATIVE, .fallback = "0")                                                                    \
    KEY(AG_CLIP_END, "end", "the second of the animation at which the clip ends", AG_JSON_NUMBER,                     \
        .range = AG_NOT_NEGATIVE)                                                                                     \
    KEY(AG_CLIP_PING_PONG, "pingPong", "go there and back, without repeating either end", AG_JSON_BOOL,               \
        .fallback = "false")                                                                                          \
    KEY(AG_CLIP_FRAMES, "frames", "a sprite clip's frames: a number, a range, or a list of both", FRAMES)             \
    KEY(AG_CLIP_TAG, "tag", "the atlas's tag to play, if it has another name; {} stands for each text in 'facings'",  \
        AG_JSON_TEXT)                                                                                                 \
    KEY(AG_CLIP_SHEET, "sheet", "the sheet that holds its frames", AG_JSON_TEXT)                                      \
    KEY(AG_CLIP_FRAME_DURATION, "frameDuration", "seconds for each frame, or a list with one for each",               \
        AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_POSITIVE, NUMBERS(0, AG_POSITIVE))                                 \
    KEY(AG_CLIP_FADE_IN, "fadeIn", "seconds over which its opacity rises after it starts", AG_JSON_NUMBER,            \
        .range = AG_NOT_NEGATIVE, .fallback = "0")                                                                    \
    KEY(AG_CLIP_FADE_OUT, "fadeOut",                                                                                  \
        "seconds over which its opacity falls before a one-shot ends, or after a loop is left", AG_JSON_NUMBER,       \
        .range = AG_NOT_NEGATIVE, .fallback = "0")                                                                    \
    KEY(AG_CLIP_FLIP_X, "flipX", "draw it mirrored", AG_JSON_BOOL, .fallback = "false")                               \
    KEY(AG_CLIP_FLIP_Y, "flipY", "draw it upside down", AG_JSON_BOOL, .fallback = "false")                            \
    KEY(AG_CLIP_OFFSET, "offset", "[x, y] pixels to move it right and down", AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER), \
        .fallback = "[0, 0]")                                                                                         \
    KEY(AG_CLIP_FACINGS, "facings",                                                                                   \
        "how many directions it is drawn in, negative if they run clockwise; or a list of them",                      \
        AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_WHOLE, .items = &ag_facing_form)                                   \
    KEY(AG_CLIP_FACING, "facing", "the float variable that holds its direction, in degrees anticlockwise",            \
        AG_JSON_TEXT)                                                                                                 \
    KEY(AG_CLIP_STRIDE, "stride", "what each facing adds to the frames' numbers", AG_JSON_NUMBER, .range = AG_WHOLE)  \
    KEY(AG_CLIP_FACING_LIMITS, "facingLimits", "for each facing, the angle from which the next one is shown",         \
        AG_JSON_LIST, NUMBERS(0, AG_NOT_NEGATIVE))
AG_NUMBER_KEYS(AG_CLIP_KEYS, AG_OWN_KEYS);

/* A clip's event. A marker has the keys before AG_CLIP_EVENT_VALUE. */
#define AG_CLIP_EVENT_KEYS(KEY)                                                                                 \
    KEY(AG_CLIP_EVENT_TIME, "time", "seconds into the clip", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE)          \
    KEY(AG_CLIP_EVENT_FRAME, "frame", "in place of a time: a place in the clip's frames, counted from 0",       \
        AG_JSON_NUMBER, .range = AG_COUNTING)                                                                   \
    KEY(AG_CLIP_EVENT_NAME, "name", "what it is called", AG_JSON_TEXT, .required = true)                        \
    KEY(AG_CLIP_EVENT_VALUE, "value", "a number to report with it", AG_JSON_NUMBER, .fallback = "0")            \
    KEY(AG_CLIP_EVENT_TEXT, "text", "text to report with it", AG_JSON_TEXT)                                     \
    KEY(AG_CLIP_EVENT_END, "end", "makes it a window, which closes at this second of the clip", AG_JSON_NUMBER, \
        .range = AG_NOT_NEGATIVE)                                                                               \
    KEY(AG_CLIP_EVENT_END_FRAME, "endFrame", "with 'frame', makes it a window whose last frame is this one",    \
        AG_JSON_NUMBER, .range = AG_COUNTING)
AG_NUMBER_KEYS(AG_CLIP_EVENT_KEYS, 0);

/* An item of a sprite clip's `frames`. */
#define AG_RANGE_KEYS(KEY)                                                                                  \
    KEY(AG_RANGE_START, "start", "the first frame", AG_JSON_NUMBER, .range = AG_COUNTING, .fallback = "0")  \
    KEY(AG_RANGE_LENGTH, "length", "how many frames, or '*' for all up to the sheet's last",                \
        AG_JSON_NUMBER | AG_JSON_TEXT, .words = WORDS("*"), .range = AG_COUNT_OF_SOME, .required = true)    \
    KEY(AG_RANGE_STEP, "step", "what each frame adds to the one before", AG_JSON_NUMBER, .range = AG_WHOLE, \
        .fallback = "1")                                                                                    \
    KEY(AG_RANGE_SHEET, "sheet", "the sheet that holds these frames, if it is not the clip's", AG_JSON_TEXT)
AG_NUMBER_KEYS(AG_RANGE_KEYS, 0);

/* An item of a sprite clip's `facings`. */
#define AG_FACING_KEYS(KEY)                                                                             \
    KEY(AG_FACING_FRAMES, "frames", "its own frames, as many as the clip has", FRAMES)                  \
    KEY(AG_FACING_MIRROR, "mirror", "the facing that it shows flipped, counted from 0", AG_JSON_NUMBER, \
        .range = AG_COUNTING)
AG_NUMBER_KEYS(AG_FACING_KEYS, 0);

/* The keys from AG_SHEET_GRID to AG_SHEET_SPACING describe a grid. */
#define AG_SHEET_KEYS(KEY)                                                                                             \
    KEY(AG_SHEET_ATLAS, "atlas",                                                                                       \
        "an export of Aseprite or TexturePacker: its path from this file, those of its pages, or its JSON",            \
        AG_JSON_TEXT | AG_JSON_LIST | AG_JSON_OBJECT, NAMES, .members = FORM(AG_JSON_ANYTHING))                        \
    KEY(AG_SHEET_LAYER, "layer", "the layer to show, of an atlas that was exported with Split Layers", AG_JSON_TEXT)   \
    KEY(AG_SHEET_FRAME_DURATION, "frameDuration", "seconds for each frame, if the atlas does not say", AG_JSON_NUMBER, \
        .range = AG_POSITIVE)                                                                                          \
    KEY(AG_SHEET_FOLLOWS, "follows", "the sheet that this one is equipment for", AG_JSON_TEXT)                         \
    KEY(AG_SHEET_IMAGE, "image", "the image's path, relative to this file", AG_JSON_TEXT)                              \
    KEY(AG_SHEET_SIZE, "size", "the image's [width, height] in pixels", AG_JSON_LIST, NUMBERS(2, AG_COUNT_OF_SOME))    \
    KEY(AG_SHEET_GRID, "grid", "[columns, rows] of equal frames", AG_JSON_LIST, NUMBERS(2, AG_COUNT_OF_SOME))          \
    KEY(AG_SHEET_FRAME_SIZE, "frameSize", "a frame's [width, height] in pixels", AG_JSON_LIST,                         \
        NUMBERS(2, AG_COUNT_OF_SOME))                                                                                  \
    KEY(AG_SHEET_MARGIN, "margin", "pixels around the grid: a number or [x, y]", AG_JSON_NUMBER | AG_JSON_LIST,        \
        .range = AG_COUNTING, NUMBERS(2, AG_COUNTING), .fallback = "0")                                                \
    KEY(AG_SHEET_SPACING, "spacing", "pixels between frames: a number or [x, y]", AG_JSON_NUMBER | AG_JSON_LIST,       \
        .range = AG_COUNTING, NUMBERS(2, AG_COUNTING), .fallback = "0")                                                \
    KEY(AG_SHEET_RECTS, "rects", "each frame's [x, y, width, height], in place of a grid", AG_JSON_LIST,               \
        .items = FORM(AG_JSON_LIST | AG_JSON_OBJECT, NUMBERS(4, AG_NOT_NEGATIVE), .tables = {&ag_rect_keys}))          \
    KEY(AG_SHEET_PIVOT, "pivot", "the point of a frame that stands at the character's position, as [x, y] fractions",  \
        AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER), .fallback = "[0.5, 0.5]")
AG_NUMBER_KEYS(AG_SHEET_KEYS, AG_OWN_KEYS);

/* An item of a sheet's `rects`. */
#define AG_RECT_KEYS(KEY)                                                                                         \
    KEY(AG_RECT_RECT, "rect", "[x, y, width, height] as it lies on the sheet", AG_JSON_LIST, .required = true,    \
        NUMBERS(4, AG_NOT_NEGATIVE))                                                                              \
    KEY(AG_RECT_ROTATED, "rotated", "whether the sheet holds it turned a quarter clockwise", AG_JSON_BOOL,        \
        .fallback = "false")                                                                                      \
    KEY(AG_RECT_SOURCE_SIZE, "sourceSize", "its [width, height] before it was trimmed", AG_JSON_LIST,             \
        NUMBERS(2, AG_NOT_NEGATIVE))                                                                              \
    KEY(AG_RECT_TRIM, "trim", "the pixels trimmed from its [left, top]", AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER), \
        .fallback = "[0, 0]")                                                                                     \
    KEY(AG_RECT_PIVOT, "pivot", "its own pivot, as [x, y] fractions of its source size", AG_JSON_LIST,            \
        NUMBERS(2, AG_ANY_NUMBER))
AG_NUMBER_KEYS(AG_RECT_KEYS, 0);

/* A motion that plays one clip. */
#define AG_CLIP_MOTION_KEYS(KEY)                                                                            \
    KEY(AG_CLIP_MOTION_CLIP, "clip", "the clip to play (a blend tree has 'motions' instead)", AG_JSON_TEXT, \
        .required = true)                                                                                   \
    KEY(AG_CLIP_MOTION_SPEED, "speed", "how fast it plays; negative plays backwards", AG_JSON_NUMBER,       \
        .range = AG_NOT_ZERO, .fallback = "1")                                                              \
    KEY(AG_CLIP_MOTION_CYCLE_OFFSET, "cycleOffset", "how many cycles a looping clip is ahead of its node",  \
        AG_JSON_NUMBER, .range = AG_BELOW_ONE, .fallback = "0")                                             \
    KEY(AG_CLIP_MOTION_MIRROR, "mirror", "whether left and right are swapped", AG_JSON_BOOL, .fallback = "false")
AG_NUMBER_KEYS(AG_CLIP_MOTION_KEYS, AG_OWN_KEYS);

/* A motion that blends others. */
#define AG_TREE_KEYS(KEY)                                                                                      \
    KEY(AG_TREE_MOTIONS, "motions", "the clips or further trees to blend", AG_JSON_LIST, .required = true,     \
        .items = FORM(MOTION))                                                                                 \
    KEY(AG_TREE_ARGUMENT, "argument", "the float or int variables that steer it", AG_JSON_TEXT | AG_JSON_LIST, \
        .required = true, NAMES)                                                                               \
    KEY(AG_TREE_ALGORITHM, "algorithm", "how the weights follow from the argument", AG_JSON_TEXT,              \
        .words = ag_algorithm_words)                                                                           \
    KEY(AG_TREE_THRESHOLDS, "thresholds", "for each motion, the argument at which it has all the weight",      \
        AG_JSON_LIST, .items = FORM(AG_JSON_NUMBER | AG_JSON_LIST, NUMBERS(2, AG_ANY_NUMBER)))                 \
    KEY(AG_TREE_NORMALIZE, "normalize",                                                                        \
        "direct: true scales the weights to a sum of 1, false only down to it, and 'never' leaves them",       \
        AG_JSON_BOOL | AG_JSON_TEXT, .words = WORDS("never"), .fallback = "false")                             \
    KEY(AG_TREE_ANGLE_SCALE, "angleScale", "freeform-directional: how much angle counts against length",       \
        AG_JSON_NUMBER, .range = AG_POSITIVE, .fallback = "1")
AG_NUMBER_KEYS(AG_TREE_KEYS, AG_OWN_KEYS);

/* A node's motion that is drawn anew for each playback. */
#define AG_RANDOM_KEYS(KEY)                                                                                  \
    KEY(AG_RANDOM_OPTIONS, "random", "the clips or trees to draw from", AG_JSON_LIST, .required = true,      \
        .items = FORM(MOTION))                                                                               \
    KEY(AG_RANDOM_WEIGHTS, "weights", "for each of them, how likely it is against the others", AG_JSON_LIST, \
        NUMBERS(0, AG_NOT_NEGATIVE))                                                                         \
    KEY(AG_RANDOM_REPEAT, "repeat", "whether the same one may be drawn twice running", AG_JSON_BOOL, .fallback = "true")
AG_NUMBER_KEYS(AG_RANDOM_KEYS, AG_OWN_KEYS);

/* A transition's `from`, or an item of it, that stands for several nodes. */
#define AG_TAGGED_KEYS(KEY) \
    KEY(AG_TAGGED_TAG, "tag", "each plain node with this tag is a source", AG_JSON_TEXT, .required = true)
AG_NUMBER_KEYS(AG_TAGGED_KEYS, 0);

/* The keys from AG_TRANSITION_EXIT_TIME on are its timing. */
#define AG_TRANSITION_KEYS(KEY)                                                                                        \
    KEY(AG_TRANSITION_FROM, "from", "the node or nodes that it leaves", NODES, .required = true)                       \
    KEY(AG_TRANSITION_TO, "to", "the node that it leads to", AG_JSON_TEXT, .required = true)                           \
    KEY(AG_TRANSITION_WHEN, "when", "a condition over the variables", AG_JSON_TEXT | AG_JSON_BOOL)                     \
    KEY(AG_TRANSITION_EXIT_TIME, "exitTime", "cycles that the source must have played", AG_JSON_NUMBER,                \
        .range = AG_NOT_NEGATIVE)                                                                                      \
    KEY(AG_TRANSITION_EVERY_LOOP, "everyLoop", "hold only as each loop passes the exit time", AG_JSON_BOOL,            \
        .fallback = "false")                                                                                           \
    KEY(AG_TRANSITION_UNTIL, "until", "cycles of the source after which it holds no more", AG_JSON_NUMBER,             \
        .range = AG_NOT_NEGATIVE)                                                                                      \
    KEY(AG_TRANSITION_AFTER, "after", "seconds that the source must have been current, or [least, most] to draw them", \
        AG_JSON_NUMBER | AG_JSON_LIST, .range = AG_NOT_NEGATIVE, NUMBERS(2, AG_NOT_NEGATIVE))                          \
    KEY(AG_TRANSITION_DURATION, "duration", "the cross-fade in seconds", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE,     \
        .fallback = "0")                                                                                               \
    KEY(AG_TRANSITION_RELATIVE, "relativeDuration", "count the duration in cycles of the source", AG_JSON_BOOL,        \
        .fallback = "false")                                                                                           \
    KEY(AG_TRANSITION_CURVE, "curve", "the shape of the fade", AG_JSON_TEXT, .words = WORDS("linear", "smooth"),       \
        .fallback = "\"linear\"")                                                                                      \
    KEY(AG_TRANSITION_INERTIAL, "inertial",                                                                            \
        "stop sampling the source at once, and let the difference between the poses decay", AG_JSON_BOOL,              \
        .fallback = "false")                                                                                           \
    KEY(AG_TRANSITION_OFFSET, "offset", "where in its cycle the destination starts", AG_JSON_NUMBER,                   \
        .range = AG_BELOW_ONE)                                                                                         \
    KEY(AG_TRANSITION_SYNC, "sync", "start the destination at the source's position", AG_JSON_BOOL,                    \
        .fallback = "false")                                                                                           \
    KEY(AG_TRANSITION_CANCELS, "cancels", "whether the source stops reporting events while it fades", AG_JSON_BOOL)    \
    KEY(AG_TRANSITION_INTERRUPTIBLE, "interruptible", "which transitions may be taken during the fade",                \
        AG_JSON_BOOL | AG_JSON_TEXT, .words = WORDS("any"), .fallback = "true")                                        \
    KEY(AG_TRANSITION_SELF, "self", "from any: may restart the current node", AG_JSON_BOOL, .fallback = "false")
AG_NUMBER_KEYS(AG_TRANSITION_KEYS, AG_OWN_KEYS);

extern const ag_key_table ag_root_keys, ag_layer_keys, ag_sub_graph_keys, ag_plain_keys, ag_variable_keys, ag_clip_keys,
    ag_event_keys, ag_marker_keys, ag_random_keys, ag_tagged_keys, ag_clip_motion_keys, ag_tree_keys,
    ag_transition_keys, ag_sheet_keys, ag_rect_keys, ag_range_keys, ag_facing_keys, ag_reference_keys, ag_mirror_keys,
    ag_animation_file_keys, ag_root_motion_keys, ag_clip_root_keys;
extern const ag_key_table ag_two_bone_keys, ag_aim_keys, ag_feet_keys, ag_leg_keys;
extern const ag_key_table ag_never_keys, ag_reachable_keys, ag_reaches_keys;

/* The values that have a short form beside their table, and an item of `allow`. */
extern const ag_key ag_variable_form, ag_clip_form, ag_frame_form, ag_facing_form, ag_warning_form,
    ag_animation_file_form, ag_ik_number_form;

/* In the order of ag_type and ag_algorithm. */
extern const char *const ag_type_words[], *const ag_algorithm_words[];

#endif
