/* Poses the model after each update, with inertial transitions applied, and composes root motion. */
#include "poser.h"

#include "common/console.h"

#include <math.h>

/* The index in a column-major 4x4 matrix at which the translation starts. */
enum { TRANSLATION_INDEX = 12 };
/* In the units of MOST_COST, each sample costs 1 more for this many joints. */
enum { JOINTS_PER_COST = 4 };

bool poser_start(scenario_poser *poser, scenario_player *player, const ag_rig *rig, bool wants_joints,
                 bool wants_root) {
    const ag_model *model = ag_rig_model(rig);
    *poser = (scenario_poser){.rig = rig, .model = model};
    player->root_motion_rig = wants_root ? rig : NULL;
    if (!wants_joints) return true;
    poser->pose = ag_pose_create(model, NULL);
    poser->inertia = ag_inertia_create(model);
    poser->spare_inertia = ag_inertia_create(model);
    AG_APPEND(console_memory(), &poser->matrices, ag_matrix, ag_joint_count(model));
    if (!poser->pose || !poser->inertia || !poser->spare_inertia) console_memory()->failed = true;
    return !console_memory()->failed;
}

void poser_free(scenario_poser *poser) {
    ag_pose_destroy(poser->pose);
    ag_inertia_destroy(poser->inertia);
    ag_inertia_destroy(poser->spare_inertia);
    ag_array_free(console_memory(), &poser->matrices);
}

static void make_pose(scenario_poser *poser, scenario_player *player, double dt, ag_inertia *inertia) {
    ag_pose_inertialize(poser->pose, poser->rig, player->output, 0, (float)dt, inertia);
    poser->has_matrices = false;
    size_t samples;
    ag_samples(player->output, 0, &samples);
    player->cost += (uint64_t)(samples + 1) * (ag_joint_count(poser->model) / JOINTS_PER_COST + 1);
}

/* A step with no update is posed with a copy of the inertia, so that looking at it changes no later pose. */
void poser_begin_step(scenario_poser *poser, scenario_player *player) {
    poser->moved = (root_total){.rotation = {0, 0, 0, 1}};
    if (!poser->pose || player->step->update_count) return;
    memcpy(poser->spare_inertia, poser->inertia, ag_inertia_size(poser->model));
    make_pose(poser, player, 0, poser->spare_inertia);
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
    if (poser->pose) make_pose(poser, player, player->dt, poser->inertia);
    if (player->root_motion_rig) add_motion(&poser->moved, &player->motion);
}

const float *joint_position(scenario_poser *poser, ag_joint joint) {
    if (!poser->has_matrices) ag_pose_matrices(poser->pose, poser->matrices.items, poser->matrices.count);
    poser->has_matrices = true;
    return AG_ITEMS(poser->matrices, ag_matrix)[joint].m + TRANSLATION_INDEX;
}
