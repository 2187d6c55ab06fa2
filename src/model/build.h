/* Builds a model from the arrays of an ag_model_source. */
#ifndef AG_MODEL_BUILD_H
#define AG_MODEL_BUILD_H

#include "base/report.h"
#include "graph/common.h"
#include "model/lanes.h"
#include "model/track_groups.h"
#include "model/tracks.h"

enum {
    AG_MAX_JOINTS = 65536,
    AG_MAX_MODEL_ITEMS = 16384, /* skins, curves or animations, each */
    AG_MAX_CURVE_VALUES = 65536,
    AG_DEFAULT_MEGABYTES = 256,
    AG_MAX_MEGABYTES = 1024,
};

/* The option `max_megabytes`, in bytes. */
static inline size_t ag_model_budget(const ag_model_options *options) {
    const size_t megabytes = options->max_megabytes ? options->max_megabytes : AG_DEFAULT_MEGABYTES;
    return (megabytes < AG_MAX_MEGABYTES ? megabytes : AG_MAX_MEGABYTES) << 20;
}

static inline float ag_max_error_mm(const ag_model_options *options) {
    return options->max_error_mm == 0 ? AG_DEFAULT_ERROR_MM : options->max_error_mm;
}

void ag_report_over_budget(ag_reporter *reporter, size_t budget);

/* Sets `memory` to the options' allocator. If an option is invalid, the reporter starts with an error. */
ag_reporter ag_start_model_report(ag_memory *memory, const ag_model_options *options);
/* Copies what it needs, with the reporter's allocator. Returns NULL if it has reported an error. */
ag_model *ag_build_model(ag_reporter *reporter, const ag_model_source *source, const ag_model_options *options);
/* The same for keys that come out of other models. `inherited` has the accuracy that each animation had there. */
ag_model *ag_rebuild_model(ag_reporter *reporter, const ag_model_source *source, const ag_model_options *options,
                           const ag_accuracy *inherited);

/* ---- For the steps of the build ---- */

typedef struct ag_model_builder {
    ag_reporter *reporter;
    const ag_model_source *source;
    ag_model *model;
    size_t budget, bytes_taken;   /* of the model's arena and its track blocks */
    ag_arena scratch;             /* freed when the build ends */
    uint32_t animated_channels;   /* how many channels have a track in some animation */
    ag_quaternion *centres;       /* each lane's mean rotation */
    float error_bound;            /* a fraction of a figure's size */
    const ag_accuracy *inherited; /* for each animation, or NULL */
} ag_model_builder;

/* Zeroed memory that the model keeps. NULL if memory or the budget runs out, or after any earlier error. */
void *ag_model_take(ag_model_builder *builder, uint64_t size, size_t alignment);
void *ag_model_copy(ag_model_builder *builder, const void *from, uint64_t size, size_t alignment);
#define AG_MODEL_TAKE(builder, type, count) ((type *)ag_model_take(builder, sizeof(type) * (uint64_t)(count), 1))
#define AG_SCRATCH(builder, type, count) AG_TAKE((builder)->reporter->memory, &(builder)->scratch, type, count)
/* Reports an error if `bytes` exceeds the budget. Returns false then, and after any earlier error. */
bool ag_within_budget(ag_model_builder *builder, uint64_t bytes);

static inline bool ag_build_failed(const ag_model_builder *builder) {
    return builder->reporter->errors || ag_reporter_stopped(builder->reporter);
}

/* A channel is what at most one track of an animation may animate: a joint's translation, rotation or scale, or one
 * value of a curve. They are numbered in that order. */
static inline ag_span ag_channels_of(const ag_model_builder *builder, const ag_track_source *track) {
    const uint32_t first = (uint32_t)track->kind * builder->source->joint_count;
    if (track->kind != AG_TRACK_CURVE) return (ag_span){first + track->target, 1};
    return (ag_span){first + builder->model->curves[track->target].first + track->first_part,
                     ag_track_width(builder->source, track)};
}

/* The steps, in order. Each runs only if those before it reported no error. */
void ag_check_lists(ag_model_builder *builder);
void ag_name_items(ag_model_builder *builder);
void ag_check_items(ag_model_builder *builder);
void ag_build_skeleton(ag_model_builder *builder);
void ag_name_roles(ag_model_builder *builder);
void ag_check_tracks(ag_model_builder *builder);
void ag_find_centres(ag_model_builder *builder);
void ag_build_animations(ag_model_builder *builder);

/* Negates a track's rotations if they lie on the far side of their joint's centre. */
void ag_orient_frames(ag_model_builder *builder, ag_joint joint, ag_frame *frames, uint32_t count);

#endif
