/* Turns the lists of format.h into tables, and names the cure for keys that people often write by mistake. */
#include "load/format.h"

/* Shorthands for the rows of format.h. */
#define FORM(...) (&(const ag_key){.types = __VA_ARGS__})
#define OBJECT_OF(...) FORM(AG_JSON_OBJECT, .tables = {__VA_ARGS__})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NAMES .items = FORM(AG_JSON_TEXT)
#define NUMBERS(count, kind) .length = (count), .items = FORM(AG_JSON_NUMBER, .range = (kind))
#define NUMBER_OR_VARIABLE (AG_JSON_NUMBER | AG_JSON_TEXT)
#define IK_VECTOR AG_JSON_LIST, .length = 3, .items = &ag_ik_number_form
#define LIMB AG_JSON_LIST, .length = 3, NAMES, .required = true
#define MOTION AG_JSON_TEXT | AG_JSON_OBJECT, .tables = {&ag_clip_motion_keys, &ag_tree_keys}
#define NODES                                     \
    AG_JSON_TEXT | AG_JSON_OBJECT | AG_JSON_LIST, \
        .tables = {&ag_tagged_keys}, .items = FORM(AG_JSON_TEXT | AG_JSON_OBJECT, .tables = {&ag_tagged_keys})
#define FRAMES                                                                                        \
    AG_JSON_NUMBER | AG_JSON_OBJECT | AG_JSON_LIST, .range = AG_COUNTING, .tables = {&ag_range_keys}, \
                                                    .items = &ag_frame_form

const char *const ag_type_words[] = {"float", "int", "bool", "trigger", NULL};
const char *const ag_algorithm_words[] = {
    "1d", "freeform-directional", "freeform-cartesian", "simple-directional", "direct", NULL};

const ag_key ag_variable_form = {.types = AG_JSON_NUMBER | AG_JSON_BOOL | AG_JSON_TEXT | AG_JSON_OBJECT,
                                 .help = "a number for a float, true or false for a bool, 'trigger', or an object",
                                 .words = WORDS("trigger"),
                                 .tables = {&ag_variable_keys}};
const ag_key ag_clip_form = {.types = AG_JSON_NUMBER | AG_JSON_OBJECT,
                             .help = "the duration of a looping clip in seconds, or an object",
                             .range = AG_NOT_NEGATIVE,
                             .tables = {&ag_clip_keys}};
const ag_key ag_frame_form = {
    .types = AG_JSON_NUMBER | AG_JSON_OBJECT, .range = AG_COUNTING, .tables = {&ag_range_keys}};
const ag_key ag_facing_form = {.types = AG_JSON_TEXT | AG_JSON_OBJECT,
                               .help = "the text that fills the gap in the clip's 'tag', or an object",
                               .tables = {&ag_facing_keys}};
const ag_key ag_animation_file_form = {.types = AG_JSON_TEXT | AG_JSON_OBJECT,
                                       .help = "the path of a glTF file, or an object",
                                       .tables = {&ag_animation_file_keys}};
const ag_key ag_ik_number_form = {.types = NUMBER_OR_VARIABLE, .help = "a number or a float variable"};
const ag_key ag_warning_form = {.types = AG_JSON_TEXT, .words = ag_warning_words};

/* Many of these are the words of Unity or Godot. Each list ends in an empty item. */
static const ag_mistaken_key root_mistakes[] = {
    {"parameters|params|vars", .meant = "variables"},
    {"initial|initialState|default|defaultState|start|entry",
     .cure = "a layer starts at its first node, or where a transition from 'entry' leads"},
    {"rootMotion|applyRootMotion|rootJoint|rootBone|root_motion_track", .cure = "write \"root: { joint: 'hips' }\""},
    {"anyState|anyStateTransitions", .cure = "list them in 'transitions', with \"from: 'any'\""},
    {0}};

static const ag_mistaken_key never_mistakes[] = {{"when|if", .meant = "while"}, {0}};

static const ag_mistaken_key reachable_mistakes[] = {
    {"from|when|within", .cure = "write 'reaches' for a rule about what happens from one node"}, {0}};

static const ag_mistaken_key reaches_mistakes[] = {
    {"to", .meant = "reaches"}, {"while|if", .meant = "when"}, {"in|seconds|timeout", .meant = "within"}, {0}};

static const ag_mistaken_key layer_mistakes[] = {
    {"defaultWeight", .meant = "weight"},
    {"avatarMask|filter|filters", .meant = "mask"},
    {"blending|blendingMode|blendMode", .cure = "a layer overrides those below, unless it has \"additive: true\""},
    {"variables|clips", .cure = "all layers share those of the root"},
    {0}};

static const ag_mistaken_key two_bone_mistakes[] = {{"bones|chain", .meant = "joints"},
                                                    {"hint|magnet|poleTarget|poleVector", .meant = "pole"},
                                                    {"goal|effector", .meant = "target"},
                                                    {0}};

static const ag_mistaken_key aim_mistakes[] = {{"bones|chain", .meant = "joints"},
                                               {"forward|aimAxis", .meant = "axis"},
                                               {"maxAngle|clamp", .meant = "limit"},
                                               {0}};

static const ag_mistaken_key feet_mistakes[] = {{"hips", .meant = "pelvis"}, {"feet", .meant = "legs"}, {0}};

static const ag_mistaken_key plain_mistakes[] = {
    {"clip|animation|anim|blendTree|tree", .meant = "motion"},
    {"transitions", .cure = "list them further out, beside 'nodes', and give each a 'from'"},
    {"loop|looping|loopTime|duration|frames",
     .cure = "describe its clip under the root's 'clips', with 'duration' and 'loop'"},
    {"motions|thresholds|argument", .cure = "a blend tree goes inside 'motion'"},
    {"mirror|cycleOffset", .cure = "it goes inside 'motion', beside 'clip'"},
    {"random|weights", .cure = "it goes inside 'motion'"},
    {"when|exitTime|to", .cure = "it belongs to a transition"},
    {"default|initial|start", .cure = "a layer starts at its first node, or where a transition from 'entry' leads"},
    {"speedParameter", .meant = "speedMultiplier"},
    {"timeScale|time_scale", .meant = "speed"},
    {0}};

static const ag_mistaken_key variable_mistakes[] = {{"default|defaultValue|initial", .meant = "value"}, {0}};

static const ag_mistaken_key clip_mistakes[] = {
    {"looping|loopTime|loopMode|loop_mode|wrapMode|repeat", .meant = "loop"},
    {"length", .meant = "duration"},
    {"rootMotion", .meant = "root"},
    {"priority|next|speed|tags", .cure = "give it to the node that plays the clip"},
    {"once|oneShot", .cure = "write \"loop: false\""},
    {"fps|frameRate", .cure = "give 'frameDuration', the seconds for each frame", .meant = "frameDuration"},
    {0}};

static const ag_mistaken_key clip_root_mistakes[] = {
    {"joint|up", .cure = "it is the same for all clips, so give it in the graph's own 'root'"}, {0}};

static const ag_mistaken_key event_mistakes[] = {
    {"duration|length", .cure = "give a window its 'end', in seconds from the clip's start"},
    {"until|endTime", .meant = "end"},
    {"string|stringParameter", .meant = "text"},
    {0}};

static const ag_mistaken_key clip_motion_mistakes[] = {
    {"loop|looping|duration", .cure = "describe the clip under the root's 'clips', with 'duration' and 'loop'"},
    {"priority|next", .cure = "give it to the node, beside 'motion'"},
    {"threshold|position", .cure = "list it in the tree's 'thresholds'"},
    {"timeScale", .meant = "speed"},
    {0}};

static const ag_mistaken_key tree_mistakes[] = {{"parameter|blendParameter|variable", .meant = "argument"},
                                                {"children|clips", .meant = "motions"},
                                                {"type|blendType", .meant = "algorithm"},
                                                {"positions|points", .meant = "thresholds"},
                                                {0}};

static const ag_mistaken_key transition_mistakes[] = {
    {"condition|conditions|if|on|trigger|advance_condition|advance_expression", .meant = "when"},
    {"fade|crossfade|crossFade|blendTime|transitionDuration|xfade_time", .meant = "duration"},
    {"hasExitTime", .cure = "give an 'exitTime' in cycles, or leave it out for none", .meant = "exitTime"},
    {"switch_mode", .cure = "write \"exitTime: 1\" to wait for the end, or \"sync: true\" to keep the position"},
    {"hasFixedDuration|fixedDuration", .cure = "a 'duration' is in seconds, unless 'relativeDuration' is true"},
    {"delay|wait|timeout", .meant = "after"},
    {"canTransitionToSelf", .meant = "self"},
    {"interruptionSource", .meant = "interruptible"},
    {"priority", .cure = "transitions are tried in the order of their list"},
    {0}};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and initializers
#define ROW(id, key, text, ...) [id] = {.name = (key), .help = (text), .types = __VA_ARGS__},
#define WITH_METADATA(list) AG_METADATA_KEYS(ROW) list(ROW)
#define WITH_NODES(list) AG_METADATA_KEYS(ROW) AG_SCOPE_KEYS(ROW) list(ROW)
#define WITH_IK(list) AG_METADATA_KEYS(ROW) AG_IK_KEYS(ROW) list(ROW)
#define WITH_RULE(list) AG_METADATA_KEYS(ROW) AG_RULE_KEYS(ROW) list(ROW)
#define TABLE(object, what, mistakes, ...)                                                        \
    static const ag_key object##_rows[] = {__VA_ARGS__};                                          \
    _Static_assert(AG_COUNT(object##_rows) <= AG_MOST_KEYS, "ag_fields needs room for each key"); \
    const ag_key_table ag_##object##_keys = {what, object##_rows, AG_COUNT(object##_rows), mistakes}
// NOLINTEND(bugprone-macro-parentheses)

TABLE(root, "a graph", root_mistakes, WITH_NODES(AG_ROOT_KEYS));
TABLE(animation_file, "a file of animations", NULL, AG_ANIMATION_FILE_KEYS(ROW));
TABLE(never, "a rule with 'never'", never_mistakes, WITH_RULE(AG_NEVER_KEYS));
TABLE(reachable, "a rule with 'reachable'", reachable_mistakes, WITH_RULE(AG_REACHABLE_KEYS));
TABLE(reaches, "a rule with 'reaches'", reaches_mistakes, WITH_RULE(AG_REACHES_KEYS));
TABLE(mirror, "a mirror", NULL, AG_MIRROR_KEYS(ROW));
TABLE(root_motion, "a root joint", NULL, AG_ROOT_MOTION_KEYS(ROW));
TABLE(layer, "a layer", layer_mistakes, WITH_NODES(AG_LAYER_KEYS));
TABLE(two_bone, "a two-bone solver", two_bone_mistakes, WITH_IK(AG_TWO_BONE_KEYS));
TABLE(aim, "an aim", aim_mistakes, WITH_IK(AG_AIM_KEYS));
TABLE(feet, "a feet solver", feet_mistakes, WITH_IK(AG_FEET_KEYS));
TABLE(leg, "a leg", NULL, AG_LEG_KEYS(ROW));
TABLE(reference, "a reference pose", NULL, AG_REFERENCE_KEYS(ROW));
TABLE(sub_graph, "a sub-graph", NULL, WITH_NODES(AG_SUB_GRAPH_KEYS));
TABLE(plain, "a node", plain_mistakes, WITH_METADATA(AG_PLAIN_KEYS));
TABLE(variable, "a variable", variable_mistakes, WITH_METADATA(AG_VARIABLE_KEYS));
TABLE(clip, "a clip", clip_mistakes, WITH_METADATA(AG_CLIP_KEYS));
TABLE(event, "an event", event_mistakes, AG_CLIP_EVENT_KEYS(ROW));
TABLE(range, "a range of frames", NULL, AG_RANGE_KEYS(ROW));
TABLE(facing, "a facing", NULL, AG_FACING_KEYS(ROW));
TABLE(sheet, "a sheet", NULL, WITH_METADATA(AG_SHEET_KEYS));
TABLE(rect, "a frame of a sheet", NULL, AG_RECT_KEYS(ROW));
TABLE(clip_motion, "a clip motion", clip_motion_mistakes, WITH_METADATA(AG_CLIP_MOTION_KEYS));
TABLE(tree, "a blend tree", tree_mistakes, WITH_METADATA(AG_TREE_KEYS));
TABLE(random, "a random motion", NULL, WITH_METADATA(AG_RANDOM_KEYS));
TABLE(tagged, "a source by tag", NULL, AG_TAGGED_KEYS(ROW));
TABLE(transition, "a transition", transition_mistakes, WITH_METADATA(AG_TRANSITION_KEYS));
const ag_key_table ag_marker_keys = {"a marker", event_rows, AG_CLIP_EVENT_VALUE, NULL};
const ag_key_table ag_clip_root_keys = {"a choice of root motion", root_motion_rows, AG_ROOT_MOTION_JOINT,
                                        clip_root_mistakes};
