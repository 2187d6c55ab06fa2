/* The readers of a graph's parts, in the order in which a load calls them. */
#ifndef AG_LOAD_PARTS_H
#define AG_LOAD_PARTS_H

#include "load/loader.h"

/* ---- Variables and sprite sheets: variables.c and sheets.c ---- */

void ag_load_variables(ag_loader *loader, const cJSON *variables);
/* Takes any type. An error goes to the value `at`. */
uint32_t ag_use_variable(ag_loader *loader, const cJSON *at, const char *name);
/* Takes a float, or an int too if `may_be_int`. `need` starts the message for another type. */
uint32_t ag_use_number(ag_loader *loader, const cJSON *name, bool may_be_int, const char *need);
/* Takes a float, and sets `slot` unless that is NULL. Returns AG_NO_ID after an error, or if `name` is not a text. */
uint16_t ag_use_float(ag_loader *loader, const cJSON *name, const char *need, uint16_t *slot);
/* Adds a note on the variable's declaration to the last diagnostic. */
void ag_relate_type(ag_loader *loader, uint32_t variable);

void ag_load_sheets(ag_loader *loader, const cJSON *sheets);
uint32_t ag_use_sheet(ag_loader *loader, const cJSON *name);
/* The sprite of a frame, before any flip or offset. The sheet's `id` may be AG_NONE. */
ag_sprite ag_cut_sprite(const ag_loader *loader, uint32_t id, uint32_t frame);

/* ---- The model and the clips ---- */

/* A clip is first declared, as the file gives it. It gets an id once the model and the load options have been applied
 * to it. */
typedef struct ag_declared_clip {
    ag_clip_def clip;      /* the `phase` of its events and markers is still in seconds, unless they are `on_frame` */
    uint32_t object_place; /* the byte at which its value stands */
    bool has_duration;     /* even a wrong one, which has had its error */
} ag_declared_clip;

/* Whether a clip has any key that only a sprite clip may have. */
static inline bool ag_has_sprite_keys(const ag_fields *clip) { return clip->given >> AG_CLIP_FRAMES != 0; }

/* clips.c */
void ag_load_clips(ag_loader *loader, const cJSON *clips);
uint32_t ag_use_clip(ag_loader *loader, const cJSON *name);
void ag_check_replacements(ag_loader *loader);

/* clip_events.c, which treats events and markers alike. */
ag_span ag_read_clip_events(ag_loader *loader, const ag_fields *clip, const ag_flipbook *flipbook, bool markers);
ag_span ag_copy_as_phases(ag_loader *loader, ag_span events, double duration, const char *clip);
void ag_order_markers(ag_loader *loader, const ag_clip_def *clip);

/* flipbooks.c. After an error the flipbook has no frames. It is timed once the clip's duration and `loop` are final. */
void ag_read_flipbook(ag_loader *loader, const ag_fields *fields, ag_declared_clip *into);
void ag_time_flipbook(const ag_loader *loader, ag_clip_def *clip);

/* model.c. If no model was read, these find no animation and check no joint. */
void ag_load_model(ag_loader *loader, const ag_fields *root);
double ag_model_duration(const ag_loader *loader, const char *clip); /* seconds; negative if it has no such animation */
void ag_check_joint(ag_loader *loader, uint32_t place, const char *name, bool may_be_curve);

/* ---- Layers: for each, all nodes with their motions, and then the transitions between them ---- */

/* A node's `next`, which is kept until all nodes are known. */
typedef struct ag_next {
    const cJSON *value;
    uint32_t node;
} ag_next;

/* A layer or a sub-graph: one list of nodes and transitions. */
typedef struct ag_scope {
    const cJSON *transitions;
    uint32_t entry;
    uint32_t first_listed; /* its first node that is not built in, or AG_NONE */
    ag_array nexts;        /* of ag_next */
} ag_scope;

void ag_load_layers(ag_loader *loader, const ag_fields *root);

/* nodes.c. Loading a scope returns its entry. `parent` is AG_NO_ID for a layer. */
uint32_t ag_load_scope(ag_loader *loader, const ag_fields *fields, uint32_t parent, uint32_t place);
uint32_t ag_use_node(ag_loader *loader, uint32_t entry, const cJSON *name);

/* motions.c, sync_points.c and node_events.c */
void ag_load_node_motion(ag_loader *loader, uint32_t id, const cJSON *motion);
void ag_prepare_trees(ag_loader *loader);
void ag_add_node_sync_points(ag_loader *loader, ag_node_def *node, const cJSON *at);
void ag_gather_node_events(ag_loader *loader, ag_node_def *node);

/* transitions.c, conditions.c and candidates.c */
void ag_load_transitions(ag_loader *loader);
void ag_load_condition(ag_loader *loader, const cJSON *when, ag_transition_def *transition);
void ag_list_candidates(ag_loader *loader, ag_layer_def *layer, uint32_t first_transition);

#endif
