/* Two versions of a graph, and whether their parts are the same. Ids differ between the two, so parts go by names.
 *
 * A proof rests on these tests. So every field that an update, a sprite or a pose reads must be in one of them, and one
 * that is in doubt says no. */
#ifndef AG_COMPARE_PAIR_H
#define AG_COMPARE_PAIR_H

#include "base/memory.h"
#include "graph/graph.h"

#include <string.h>

enum { AG_OLD, AG_NEW, AG_VERSIONS };

// NOLINTNEXTLINE(bugprone-macro-parentheses): the macro declares a variable
#define AG_EACH_VERSION(version) for (unsigned version = AG_OLD; (version) < AG_VERSIONS; (version)++)

typedef struct ag_pair {
    const ag_graph *graphs[AG_VERSIONS];
    /* For each node or clip: the one of that name in the other graph, or AG_NONE. Layers go by their order. */
    uint32_t *other_nodes[AG_VERSIONS], *other_clips[AG_VERSIONS];
    const char **marker_names[AG_VERSIONS]; /* for each number that stands for one */
    uint8_t *clip_results;     /* for each old clip: whether it is known to be the same or to differ, or 0 */
    const bool *changed_clips; /* as in ag_compare_options */
    bool has_same_variants;    /* by their names */
    bool has_equipment;        /* either graph does */
} ag_pair;

/* The caller must check `memory->failed`. */
ag_pair ag_pair_graphs(const ag_graph *old_graph, const ag_graph *new_graph, ag_memory *memory, ag_arena *arena);

/* Either may be NULL. */
static inline bool ag_same_text(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

/* Each of these takes a part of the old graph, and then one of the new graph. */

/* pair.c. Both ids may be missing ones, such as AG_NO_ID. */
bool ag_same_variable(const ag_pair *pair, uint32_t old_id, uint32_t new_id);
/* Returns a tag that the node has in `version`, and that its counterpart lacks; or NULL. */
const char *ag_tag_only_in(const ag_pair *pair, unsigned version, const ag_node nodes[AG_VERSIONS]);

/* same_motions.c. This covers all of a node but its priority and its transitions. */
bool ag_same_node(const ag_pair *pair, ag_node old_id, ag_node new_id);

/* same_sprites.c */
bool ag_same_flipbook(const ag_pair *pair, ag_clip old_id, ag_clip new_id);
/* What is drawn and where, with the slices and the equipment. It leaves out the opacity and the weight. */
bool ag_same_picture(const ag_pair *pair, const ag_sprite *a, const ag_sprite *b);

/* same_poses.c */
/* Whether the clips move the joints and the character alike. */
bool ag_same_movement(const ag_pair *pair, ag_clip old_id, ag_clip new_id);
/* Which joints the layer moves, and whether it adds to them. */
bool ag_same_joints(const ag_pair *pair, ag_layer layer);
bool ag_same_reference(const ag_pair *pair, ag_layer layer);
/* Returns the first of the keys "ik", "root" and "mirror" that differs, or NULL. */
const char *ag_differing_pose_key(const ag_pair *pair);

#endif
