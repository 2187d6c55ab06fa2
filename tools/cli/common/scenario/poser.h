/* Follows a player with the pose of its graph's model, and adds up the root motion of each step. */
#ifndef CLI_POSER_H
#define CLI_POSER_H

#include "player.h"

/* The root motion of several updates. The members are those of an ag_root_motion. */
typedef struct root_total {
    double translation[3], turn, rotation[4];
} root_total;

/* A zeroed one does nothing. */
typedef struct scenario_poser {
    const ag_rig *rig;
    const ag_model *model;
    ag_pose *pose; /* NULL unless joints are wanted */
    ag_inertia *inertia, *spare_inertia;
    ag_array matrices; /* of ag_matrix, by joint */
    bool has_matrices; /* they are those of the present pose */
    root_total moved;  /* since the step began */
} scenario_poser;

/* With `wants_root`, the player gives root motion from now on. Returns false if memory runs out. Free the poser either
 * way. */
bool poser_start(scenario_poser *poser, scenario_player *player, const ag_rig *rig, bool wants_joints, bool wants_root);
void poser_free(scenario_poser *poser);

/* Call these after player_begin_step, and after each player_update. */
void poser_begin_step(scenario_poser *poser, scenario_player *player);
void poser_update(scenario_poser *poser, scenario_player *player);

/* Returns the joint's x, y and z in model space. */
const float *joint_position(scenario_poser *poser, ag_joint joint);

#endif
