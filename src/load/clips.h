/* Reads a graph's clips, and its model. A clip is first declared, as the file gives it. It gets an id once the model
 * and the load options have been applied to it. */
#ifndef AG_LOAD_CLIPS_H
#define AG_LOAD_CLIPS_H

#include "load/loader.h"

typedef struct ag_declared_clip {
    ag_clip_def clip;      /* the `phase` of its events and markers is still in seconds, unless they are `on_frame` */
    uint32_t object_place; /* the byte at which its value stands */
    bool has_duration;     /* even a wrong one, which has had its error */
} ag_declared_clip;

/* Whether a clip has any key that only a sprite clip may have. */
static inline bool ag_has_sprite_keys(const ag_fields *clip) { return clip->given >> AG_CLIP_FRAMES != 0; }

/* clips.c */
void ag_load_clips(ag_loader *loader, const cJSON *clips);
uint32_t ag_use_clip_named(ag_loader *loader, const char *text, uint32_t place);
static inline uint32_t ag_use_clip(ag_loader *loader, const cJSON *name) {
    return ag_use_clip_named(loader, name->valuestring, ag_json_offset(name));
}
void ag_check_replacements(ag_loader *loader);
/* Gives an id to every clip that a slot can play: the model's animations, and the clips that the game lists. */
void ag_add_all_clips(ag_loader *loader, uint32_t place);

/* variants.c */
void ag_load_variants(ag_loader *loader, const cJSON *variants);

/* clip_events.c, which treats events and markers alike. */
ag_span ag_read_clip_events(ag_loader *loader, const ag_fields *clip, const ag_clip_def *def, bool markers);
ag_span ag_copy_as_phases(ag_loader *loader, ag_span events, double duration, const char *clip);
void ag_order_markers(ag_loader *loader, const ag_clip_def *clip);

/* flipbooks.c. If the clip plays the tag of its own name, `tag` then counts as given. After an error the flipbook may
 * have no frames. It is timed once the clip's duration and `loop` are final. */
void ag_read_flipbook(ag_loader *loader, const char *name, ag_fields *fields, ag_declared_clip *into);
void ag_time_flipbook(const ag_loader *loader, ag_clip_def *clip);

/* animations.c */
void ag_read_animation_files(ag_loader *loader, const cJSON *list, ag_model_request *request);
/* Returns false if it leaves out a clip whose part is written wrongly. ag_check_clip_part reports that later. */
bool ag_read_clip_parts(ag_loader *loader, const cJSON *clips, ag_model_request *request);
/* Checks a clip's `animation`, `start`, `end` and `pingPong`, once its flipbook has been read. */
void ag_check_clip_part(ag_loader *loader, const ag_fields *clip, ag_declared_clip *def);
bool ag_check_model_path(ag_loader *loader, const cJSON *path);

/* root.c. The first returns the graph's root joint, unless the game names one in its place; or else NULL. */
const cJSON *ag_load_root_motion(ag_loader *loader, const ag_fields *graph);
/* `value` is the clip's `root`, or NULL. */
ag_root_parts ag_read_clip_root(ag_loader *loader, const cJSON *value, const ag_clip_def *clip);

/* model.c. If no model was read, these find no animation and check no joint. */
void ag_load_model(ag_loader *loader, const ag_fields *root);
double ag_model_duration(const ag_loader *loader, const char *clip); /* seconds; negative if it has no such animation */
/* Returns the joint, or AG_NONE for a curve, for an unknown name and without a model. */
ag_joint ag_check_joint(ag_loader *loader, uint32_t place, const char *name, bool may_be_curve);

#endif
