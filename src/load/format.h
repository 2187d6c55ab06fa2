/* The keys of the graph format. Each enum follows its table's order. */
#ifndef AG_LOAD_FORMAT_H
#define AG_LOAD_FORMAT_H

#include "json/keys.h"

enum { AG_FORMAT_VERSION = 1, AG_MAX_NAME_BYTES = 255 };

/* The tables of the root and of each variable, sheet, clip, node, motion, transition and layer start with these. */
enum { AG_KEY_DESCRIPTION, AG_KEY_META, AG_KEY_ALLOW, AG_OWN_KEYS };

/* The root, a layer and a sub-graph then go on alike. */
enum { AG_KEY_NODES = AG_OWN_KEYS, AG_KEY_TRANSITIONS, AG_AFTER_NODES };

enum {
    AG_ROOT_SCHEMA = AG_AFTER_NODES,
    AG_ROOT_VERSION,
    AG_ROOT_VARIABLES,
    AG_ROOT_SHEETS,
    AG_ROOT_CLIPS,
    AG_ROOT_LAYERS,
    AG_ROOT_MODEL,
    AG_ROOT_MIRROR
};
enum { AG_MIRROR_AXIS, AG_MIRROR_JOINTS };
enum {
    AG_LAYER_NAME = AG_AFTER_NODES,
    AG_LAYER_WEIGHT,
    AG_LAYER_ADDITIVE,
    AG_LAYER_MASK,
    AG_LAYER_EXCLUDE,
    AG_LAYER_REFERENCE
};
enum { AG_SUB_GRAPH_TAGS = AG_AFTER_NODES };
enum { AG_REFERENCE_CLIP, AG_REFERENCE_TIME };

enum {
    AG_VARIABLE_TYPE = AG_OWN_KEYS,
    AG_VARIABLE_VALUE,
    AG_VARIABLE_MIN,
    AG_VARIABLE_MAX,
    AG_VARIABLE_DAMPING,
    AG_VARIABLE_LIFETIME
};

/* The keys of a sprite clip are those from AG_CLIP_FRAMES on. */
enum {
    AG_CLIP_DURATION = AG_OWN_KEYS,
    AG_CLIP_LOOP,
    AG_CLIP_EVENTS,
    AG_CLIP_MARKERS,
    AG_CLIP_FRAMES,
    AG_CLIP_SHEET,
    AG_CLIP_FRAME_DURATION,
    AG_CLIP_PING_PONG,
    AG_CLIP_FADE_IN,
    AG_CLIP_FADE_OUT,
    AG_CLIP_FLIP_X,
    AG_CLIP_FLIP_Y,
    AG_CLIP_OFFSET,
    AG_CLIP_FACINGS,
    AG_CLIP_FACING,
    AG_CLIP_STRIDE,
    AG_CLIP_FACING_LIMITS
};
enum { AG_MOMENT_TIME, AG_MOMENT_FRAME, AG_MOMENT_NAME, AG_MOMENT_VALUE };
enum { AG_RANGE_START, AG_RANGE_LENGTH, AG_RANGE_STEP, AG_RANGE_SHEET };
enum { AG_FACING_FRAMES, AG_FACING_MIRROR };

enum {
    AG_SHEET_IMAGE = AG_OWN_KEYS,
    AG_SHEET_SIZE,
    AG_SHEET_GRID,
    AG_SHEET_FRAME_SIZE,
    AG_SHEET_MARGIN,
    AG_SHEET_SPACING,
    AG_SHEET_RECTS,
    AG_SHEET_PIVOT
};
enum { AG_RECT_RECT, AG_RECT_ROTATED, AG_RECT_SOURCE_SIZE, AG_RECT_TRIM, AG_RECT_PIVOT };

enum { AG_STATE_CLIP = AG_OWN_KEYS, AG_STATE_SPEED, AG_STATE_CYCLE_OFFSET, AG_STATE_MIRROR };

enum {
    AG_TREE_MOTIONS = AG_OWN_KEYS,
    AG_TREE_ARGUMENT,
    AG_TREE_ALGORITHM,
    AG_TREE_THRESHOLDS,
    AG_TREE_NORMALIZE,
    AG_TREE_ANGLE_SCALE
};

enum {
    AG_PLAIN_MOTION = AG_OWN_KEYS,
    AG_PLAIN_SPEED,
    AG_PLAIN_MULTIPLIER,
    AG_PLAIN_CYCLE,
    AG_PLAIN_POSITION,
    AG_PLAIN_PRIORITY,
    AG_PLAIN_NEXT,
    AG_PLAIN_EVENTS,
    AG_PLAIN_TAGS
};

/* The keys of timing are those from AG_TRANSITION_EXIT_TIME on. */
enum {
    AG_TRANSITION_FROM = AG_OWN_KEYS,
    AG_TRANSITION_TO,
    AG_TRANSITION_WHEN,
    AG_TRANSITION_EXIT_TIME,
    AG_TRANSITION_EVERY_LOOP,
    AG_TRANSITION_UNTIL,
    AG_TRANSITION_DURATION,
    AG_TRANSITION_RELATIVE,
    AG_TRANSITION_CURVE,
    AG_TRANSITION_INERTIAL,
    AG_TRANSITION_OFFSET,
    AG_TRANSITION_SYNC,
    AG_TRANSITION_CANCELS,
    AG_TRANSITION_INTERRUPTIBLE,
    AG_TRANSITION_SELF
};

extern const ag_key_table ag_root_keys, ag_layer_keys, ag_sub_graph_keys, ag_plain_keys, ag_variable_keys, ag_clip_keys,
    ag_event_keys, ag_marker_keys, ag_state_keys, ag_tree_keys, ag_transition_keys, ag_sheet_keys, ag_rect_keys,
    ag_range_keys, ag_facing_keys, ag_reference_keys, ag_mirror_keys;

/* The values that have a short form beside their table, and an item of `allow`. */
extern const ag_key ag_variable_form, ag_clip_form, ag_frame_form, ag_warning_form;

/* In the order of ag_type and ag_algorithm. */
extern const char *const ag_type_words[], *const ag_algorithm_words[];

#endif
