/* The diagnostic codes. docs/diagnostics.md has an entry for each. */
#ifndef AG_BASE_CODES_H
#define AG_BASE_CODES_H

#include <animgraph/animgraph.h>

#define AG_CODES(X)                                          \
    X(SYNTAX, "syntax", ERROR)                               \
    X(UNSUPPORTED_VERSION, "unsupported-version", ERROR)     \
    X(LIMIT, "limit", ERROR)                                 \
    X(UNKNOWN_KEY, "unknown-key", ERROR)                     \
    X(DUPLICATE_KEY, "duplicate-key", ERROR)                 \
    X(MISSING_KEY, "missing-key", ERROR)                     \
    X(WRONG_TYPE, "wrong-type", ERROR)                       \
    X(OUT_OF_RANGE, "out-of-range", ERROR)                   \
    X(UNKNOWN_VARIABLE, "unknown-variable", ERROR)           \
    X(UNKNOWN_CLIP, "unknown-clip", ERROR)                   \
    X(UNKNOWN_NODE, "unknown-node", ERROR)                   \
    X(UNKNOWN_SHEET, "unknown-sheet", ERROR)                 \
    X(UNKNOWN_LAYER, "unknown-layer", ERROR)                 \
    X(UNKNOWN_EVENT, "unknown-event", ERROR)                 \
    X(UNKNOWN_TAG, "unknown-tag", ERROR)                     \
    X(UNKNOWN_VARIANT, "unknown-variant", ERROR)             \
    X(UNKNOWN_JOINT, "unknown-joint", ERROR)                 \
    X(BAD_CONDITION, "bad-condition", ERROR)                 \
    X(BAD_TRANSITION, "bad-transition", ERROR)               \
    X(BAD_BLEND, "bad-blend", ERROR)                         \
    X(BAD_REFERENCE, "bad-reference", ERROR)                 \
    X(BAD_MODEL, "bad-model", ERROR)                         \
    X(DUPLICATE_ANIMATION, "duplicate-animation", ERROR)     \
    X(BAD_MIRROR, "bad-mirror", ERROR)                       \
    X(BAD_CHAIN, "bad-chain", ERROR)                         \
    X(UNSUPPORTED_EXTENSION, "unsupported-extension", ERROR) \
    X(BROKEN_RULE, "broken-rule", ERROR)                     \
    X(UNREADABLE, "unreadable", ERROR)                       \
    X(BAD_OPTION, "bad-option", ERROR)                       \
    X(OUT_OF_MEMORY, "out-of-memory", ERROR)                 \
    X(BAD_STATE, "bad-state", ERROR)                         \
    X(UNKNOWN_FORMAT, "unknown-format", ERROR)               \
    X(NO_EFFECT, "no-effect", WARNING)                       \
    X(UNUSED_VARIABLE, "unused-variable", WARNING)           \
    X(UNUSED_CLIP, "unused-clip", WARNING)                   \
    X(UNREACHABLE_NODE, "unreachable-node", WARNING)         \
    X(DEAD_END, "dead-end", WARNING)                         \
    X(NEVER_TRUE, "never-true", WARNING)                     \
    X(SHADOWED_TRANSITION, "shadowed-transition", WARNING)   \
    X(INSTANT_LOOP, "instant-loop", WARNING)                 \
    X(MISSED_TRIGGER, "missed-trigger", WARNING)             \
    X(NO_CENTRE, "no-centre", WARNING)                       \
    X(NOT_CHECKED, "not-checked", WARNING)                   \
    X(MARKER_MISMATCH, "marker-mismatch", WARNING)           \
    X(VARIANT_MISMATCH, "variant-mismatch", WARNING)         \
    X(UNMATCHED_JOINT, "unmatched-joint", WARNING)           \
    X(PAST_SHEET, "past-sheet", WARNING)                     \
    X(WRONG_UNIT, "wrong-unit", WARNING)                     \
    X(MISSING_IMAGE, "missing-image", WARNING)               \
    X(IMAGE_MISMATCH, "image-mismatch", WARNING)             \
    X(LOOP_SEAM, "loop-seam", WARNING)                       \
    X(POSE_JUMP, "pose-jump", WARNING)                       \
    X(FOOT_SLIDE, "foot-slide", WARNING)                     \
    X(NOT_IMPORTED, "not-imported", WARNING)                 \
    X(ADJUSTED, "adjusted", WARNING)                         \
    X(STATE_DROPPED, "state-dropped", WARNING)

#define AG_CODE_ENUM(id, name, severity) AG_CODE_##id,
typedef enum ag_code { AG_CODES(AG_CODE_ENUM) AG_CODE_COUNT } ag_code;

/* The names of the warnings, ending in NULL. */
extern const char *const ag_warning_words[];

const char *ag_code_name(ag_code code);
ag_severity ag_code_severity(ag_code code);
/* These return AG_CODE_COUNT if no code, or no warning, has this name. */
ag_code ag_find_code(const char *name);
ag_code ag_find_warning(const char *name, size_t length);

#endif
