/* Builds the choices of a graph's nodes: see graph/choices.h. */
#ifndef AG_LOAD_CHOICES_H
#define AG_LOAD_CHOICES_H

#include "load/loader.h"

/* choices.c. The first reads the `motion` of a node whose other keys have been read. `motion` may be NULL. */
void ag_load_node_choices(ag_loader *loader, uint32_t node, const cJSON *motion);
/* Adds those of slots and variants, once all nodes are loaded and all trees prepared. */
void ag_add_further_choices(ag_loader *loader);

/* motions.c */
bool ag_is_random_motion(const cJSON *motion);
void ag_load_choice_motion(ag_loader *loader, uint32_t id, const cJSON *motion);
void ag_prepare_trees(ag_loader *loader);
/* Makes a motion play a clip with the clip's own details. */
void ag_set_motion_clip(ag_loader *loader, uint32_t motion, uint32_t clip);

/* choice_timing.c. Works out all that follows from the choice's clips, whose motions must have been added. */
void ag_time_choice(ag_loader *loader, uint32_t id);

/* sync_points.c and node_events.c, two steps of that. */
void ag_gather_sync_points(ag_loader *loader, ag_choice_def *choice);
void ag_gather_node_events(ag_loader *loader, ag_choice_def *choice);
/* Lists every clip's windows once more, so that a restored state can close one that no node plays any longer. */
void ag_add_windows_of_clips(ag_loader *loader);

static inline bool ag_motion_loops(const ag_loader *loader, const ag_motion_def *motion) {
    return ag_loaded_clips(loader)[motion->sample.clip].loop && !motion->sample.once;
}

#endif
