/* From arrays to a model. */
#ifndef AG_MODEL_BUILD_H
#define AG_MODEL_BUILD_H

#include "model/geometry.h"
#include "model/model.h"

enum {
    AG_MAX_JOINTS = 65536,
    AG_MAX_MODEL_ITEMS = 16384, /* skins, curves or animations */
    AG_MAX_CURVE_VALUES = 65536,
    AG_DEFAULT_MEGABYTES = 256,
    AG_MOST_MEGABYTES = 1024,
};

static inline size_t ag_model_budget(const ag_model_options *options) {
    const size_t megabytes = options->max_megabytes ? options->max_megabytes : AG_DEFAULT_MEGABYTES;
    return (megabytes < AG_MOST_MEGABYTES ? megabytes : AG_MOST_MEGABYTES) << 20;
}

/* Sets `memory` to the options' allocator. If that will not do, the reporter has an error already. */
ag_reporter ag_start_model_report(ag_memory *memory, const ag_model_options *options);
/* Copies what it needs, with the reporter's allocator. Returns NULL if it has reported an error. */
ag_model *ag_build_model(ag_reporter *reporter, const ag_model_source *source, const ag_model_options *options);

/* The rest is for the parts of that. */
typedef struct ag_builder {
    ag_reporter *reporter;
    const ag_model_source *source;
    ag_model *model;
    size_t budget, kept; /* bytes */
    ag_arena scratch;
    ag_strip *rest_strips;  /* for what an animation has no track for */
    ag_quaternion *centres; /* of each joint's rotations */
    ag_array times, frames; /* of the strip that is being made */
} ag_builder;

/* Zeroed memory of the model's, within its budget. NULL if there is none, or if an error was reported before. */
void *ag_keep(ag_builder *builder, uint64_t size, size_t alignment);
void *ag_keep_copy(ag_builder *builder, const void *from, uint64_t size, size_t alignment);
#define AG_KEEP(builder, type, count) ((type *)ag_keep(builder, sizeof(type) * (uint64_t)(count), 1))
#define AG_SCRATCH(builder, type, count) AG_TAKE((builder)->reporter->memory, &(builder)->scratch, type, count)
bool ag_within_budget(ag_builder *builder, uint64_t bytes);

static inline bool ag_build_failed(const ag_builder *builder) {
    return builder->reporter->errors || ag_reporter_stopped(builder->reporter);
}

/* faults.c: reports the first thing that is wrong. The lists are checked before naming, and what they hold after. */
bool ag_check_lists(ag_builder *builder);
bool ag_check_items(ag_builder *builder);

/* naming.c */
void ag_name_items(ag_builder *builder);

/* skeleton.c */
void ag_build_skeleton(ag_builder *builder);

/* centres.c. The first comes before any strip is made, and the second takes the frames of each strip of rotations. */
void ag_find_centres(ag_builder *builder);
void ag_orient_frames(ag_builder *builder, uint32_t block, bool cubic);

/* animations.c */
void ag_build_animations(ag_builder *builder);

/* strips.c. Each of the block's joints has a track or NULL. `earlier` strips may lend it their timeline. */
ag_strip ag_make_strip(ag_builder *builder, uint32_t block, ag_track_kind kind, const ag_track_source *const *tracks,
                       const ag_strip *earlier, uint32_t earlier_count);

#endif
