/* What the steps of ag_model_combine share. They turn the given models' animations back into tracks, fit those to the
 * body, and leave the rest to the build that every model goes through. */
#ifndef AG_MODEL_COMBINER_H
#define AG_MODEL_COMBINER_H

#include "model/build.h"
#include "model/combine.h"
#include "model/pool.h"

typedef struct ag_combiner {
    ag_reporter *reporter;
    const ag_combination *combination;
    const ag_locator *locator;
    const ag_model *body;
    ag_pool result;        /* the new model's arrays */
    ag_pool per_library;   /* what is worked out for one library */
    ag_pool per_animation; /* what is needed to fit one animation to the body */
    uint64_t joints_posed; /* by all retargeting so far */
    ag_array animations;   /* of ag_animation_source */
    ag_array accuracies;   /* of ag_accuracy: what each of those had in the model that it came from */
    ag_names names;        /* from an animation's name to its index there */
} ag_combiner;

static inline bool ag_combiner_stopped(const ag_combiner *job) { return ag_reporter_stopped(job->reporter); }

/* Reports a diagnostic at its subject's place. A message about a library starts with the library's name. */
void ag_diagnose_subject(ag_combiner *job, ag_code code, ag_subject subject, const char *format, ...) AG_PRINTF(4, 5);

/* The tracks of an animation that is being made. `tracks` has room for all that it can get. */
typedef struct ag_track_list {
    ag_track_source *tracks;
    uint32_t count;
} ag_track_list;

/* Turns a model's animation back into tracks, whose keys are in `pool` or in the model. A joint's track is linear or a
 * spline, and has one key if it is constant. The result has no tracks if the pool runs out. */
ag_animation_source ag_unpack_animation(ag_pool *pool, const ag_model *model, ag_animation animation);

/* Adds a linear track with one key, which may be a filler. */
void ag_add_constant_track(ag_pool *pool, ag_track_list *list, ag_joint joint, ag_track_kind kind, ag_quaternion value,
                           bool is_filler);

/* Adds the combination's derived animations, once all others are there. */
void ag_derive_animations(ag_combiner *job);

/* Which of a library's numbers each number of the body's curves follows. */
typedef struct ag_curve_matches {
    const ag_model *library;
    uint32_t *sources; /* for each of the body's curve values: one of the library's, or AG_NONE */
    uint32_t count;    /* of those that have a source */
    bool *is_used;     /* for each of the library's curve values: it is a source */
} ag_curve_matches;

ag_curve_matches ag_match_curves(ag_combiner *job, const ag_model *library);
/* Adds at most `matches->count` tracks. */
void ag_carry_curves(ag_combiner *job, const ag_curve_matches *matches, ag_animation animation, ag_track_list *list);

#endif
