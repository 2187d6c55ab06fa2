/* The working memory of characters, and the results that a frame points to. It is this struct followed by its parts. */
#ifndef AG_CHARACTER_WORKSPACE_H
#define AG_CHARACTER_WORKSPACE_H

#include "pose/pose.h"

#include <animgraph/character.h>

struct ag_workspace {
    const ag_rig *rig;
    ag_output_options options;
    size_t size;              /* bytes of the whole block */
    const ag_workspace *home; /* where it was when the pointers below were set. A character's own moves with that */
    ag_output *output;
    /* These are NULL if the rig has no model. */
    ag_pose *pose;
    ag_matrix *joints;
    ag_matrix *skinning; /* of all skins, one after another */
    ag_skinning *skins;
    const float **curves;
    const ag_character *posed; /* whose pose it holds, or NULL */
};

/* Adds a part to a block that has `used` bytes, and returns where it starts. The caller checks in the end that `used`
 * fits in a size_t. */
static inline size_t ag_add_part(uint64_t *used, uint64_t bytes) {
    const uint64_t start = *used;
    *used += bytes;
    return (size_t)start;
}

/* Sets the pointers anew if the workspace has been moved or copied. Its results are then lost. */
void ag_settle_workspace(ag_workspace *workspace);

#endif
