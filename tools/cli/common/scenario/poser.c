/* Poses the player's character on demand, and composes root motion. */
#include "poser.h"

#include <math.h>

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
    poser->moved = (root_total){.rotation = {0, 0, 0, 1}};
    if (poser->model && !player->step->update_count) count_pose(poser, player);
}

/* Quaternions are x, y, z, w. `product` must be neither of the others. */
static void multiply(const double a[4], const double b[4], double product[4]) {
    product[0] = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
    product[1] = a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0];
    product[2] = a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3];
    product[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
}

/* Moves along the axes that the turns so far have left, and then turns. Doubles keep a long step from drifting. */
static void add_motion(root_total *total, const ag_root_motion *motion) {
    const double *facing = total->rotation;
    const float *travel = motion->translation, *turn = motion->rotation;
    double half_turned[4], turned[4], next[4];
    multiply(facing, (const double[]){travel[0], travel[1], travel[2], 0}, half_turned);
    multiply(half_turned, (const double[]){-facing[0], -facing[1], -facing[2], facing[3]}, turned);
    for (int axis = 0; axis < 3; axis++) total->translation[axis] += turned[axis];
    multiply(facing, (const double[]){turn[0], turn[1], turn[2], turn[3]}, next);
    const double length = sqrt(next[0] * next[0] + next[1] * next[1] + next[2] * next[2] + next[3] * next[3]);
    for (int i = 0; i < 4; i++) total->rotation[i] = next[i] / length;
    total->turn += motion->turn;
}

void poser_update(scenario_poser *poser, scenario_player *player) {
    if (poser->wants_joints) count_pose(poser, player);
    if (poser->model) add_motion(&poser->moved, &player->frame.root_motion);
}

const ag_frame *posed_frame(scenario_player *player) {
    if (!player->frame.pose) ag_character_pose(player->character, &player->frame);
    return &player->frame;
}

const float *joint_position(scenario_player *player, ag_joint joint) {
    return posed_frame(player)->joints[joint].m + TRANSLATION_INDEX;
}
