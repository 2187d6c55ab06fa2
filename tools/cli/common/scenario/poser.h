/* Follows a player with the pose of its graph's model, and adds up the root motion of each step. */
#ifndef CLI_POSER_H
#define CLI_POSER_H

#include "player.h"
#include "root_total.h"

/* A zeroed one does nothing. */
typedef struct scenario_poser {
    const ag_model *model;
    bool wants_joints;
    root_total moved; /* since the step began */
} scenario_poser;

/* If joints or root motion are wanted, the player plays a character from now on. Returns false if memory runs out. */
bool poser_start(scenario_poser *poser, scenario_player *player, const ag_rig *rig, bool wants_joints, bool wants_root);

/* Call these after player_begin_step, and after each player_update. */
void poser_begin_step(scenario_poser *poser, scenario_player *player);
void poser_update(scenario_poser *poser, scenario_player *player);

/* Returns the frame of the player's character, with its pose. */
const ag_frame *posed_frame(scenario_player *player);
/* Returns the joint's x, y and z in model space. */
const float *joint_position(scenario_player *player, ag_joint joint);

#endif
