/* What `run --pose` adds to each update: the joints' places, the curves and root motion. */
#ifndef CLI_RUNNING_POSER_H
#define CLI_RUNNING_POSER_H

#include "table.h"

#include <animgraph/pose.h>

/* Zeroed, it does and shows nothing. */
typedef struct poser {
    const ag_rig *rig;
    const ag_model *model;
    ag_pose *pose;
    ag_inertia *inertia;
    ag_array matrices, values; /* of every joint, and room for the widest curve */
    ag_root_motion motion;
    bool has_root;
} poser;

/* Returns false if memory runs out. It is to be freed either way. */
bool poser_start(poser *it, player *source, const ag_rig *rig, bool has_root);
void poser_free(poser *it);
/* After each of the player's updates. */
void poser_update(poser *it, const player *source);

void add_json_pose(ag_text *json, const poser *it);
void write_table_pose(const table *layout, const poser *it);

#endif
