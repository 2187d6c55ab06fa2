/* Poses the player's character on demand, and composes root motion. */
#include "poser.h"

/* The index in a column-major 4x4 matrix at which the translation starts. */
enum { TRANSLATION_INDEX = 12 };
/* In the units of MOST_COST, each sample costs 1 more for this many joints. */
enum { JOINTS_PER_COST = 4 };

bool poser_start(scenario_poser *poser, scenario_player *player, const ag_rig *rig, bool wants_joints,
                 bool wants_root) {
    *poser = (scenario_poser){0};
    if (!wants_joints && !wants_root) return true;
    *poser = (scenario_poser){.model = ag_rig_model(rig), .wants_joints = wants_joints};
    return player_use_rig(player, rig, wants_joints);
}

static void count_pose(const scenario_poser *poser, scenario_player *player) {
    const uint64_t samples = player->frame.sample_count;
    player->cost += (samples + 1) * (ag_joint_count(poser->model) / JOINTS_PER_COST + 1);
}

/* The player has posed a step that has no update. */
void poser_begin_step(scenario_poser *poser, scenario_player *player) {
    poser->moved = NO_ROOT_MOTION;
    if (poser->model && !player->step->update_count) count_pose(poser, player);
}

void poser_update(scenario_poser *poser, scenario_player *player) {
    if (poser->wants_joints) count_pose(poser, player);
    if (poser->model) add_root_motion(&poser->moved, &player->frame.root_motion);
}

const ag_frame *posed_frame(scenario_player *player) {
    if (!player->frame.pose) ag_character_pose(player->character, &player->frame);
    return &player->frame;
}

const float *joint_position(scenario_player *player, ag_joint joint) {
    return posed_frame(player)->joints[joint].m + TRANSLATION_INDEX;
}
