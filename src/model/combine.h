/* Combines a body with libraries of animations, for a caller that wants the diagnostics at places in its own text. */
#ifndef AG_MODEL_COMBINE_H
#define AG_MODEL_COMBINE_H

#include "base/report.h"

#include <animgraph/pose.h>

/* The part of an ag_combination that a diagnostic is about. */
typedef enum ag_subject_kind {
    AG_SUBJECT_WHOLE,      /* no one item, as when the result is too large */
    AG_SUBJECT_LIBRARY,    /* libraries[item] */
    AG_SUBJECT_JOINT_FROM, /* libraries[item].joints[match].from */
    AG_SUBJECT_JOINT_TO,   /* libraries[item].joints[match].to */
    AG_SUBJECT_DERIVED,    /* derived[item], or its `animation` */
    AG_SUBJECT_START,      /* derived[item].start */
    AG_SUBJECT_END,        /* derived[item].end */
} ag_subject_kind;

typedef struct ag_subject {
    ag_subject_kind kind;
    uint32_t item, match;
} ag_subject;

/* `locate` returns the offset of a subject in the reporter's text, or AG_NOWHERE. */
typedef struct ag_locator {
    uint32_t (*locate)(ag_subject subject, void *user);
    void *user;
} ag_locator;

/* Does what ag_model_combine does, and adds its diagnostics to a reporter that may have errors already. The model and
 * all working memory come from the options' allocator, not the reporter's. `locator` may be NULL. The caller sets the
 * floating-point mode. */
ag_model *ag_combine_models(ag_reporter *reporter, const ag_combination *combination, const ag_model_options *options,
                            const ag_locator *locator);

#endif
