/* Runs a graph's `ik`: binds its joints to a model at load, and gives each solver its numbers in every frame. */
#include "base/float_mode.h"
#include "base/graph_limits.h"
#include "graph/instance.h"
#include "pose/ik.h"

#define RADIANS_PER_DEGREE (AG_PI_FLOAT / 180)

void ag_bind_ik(ag_rig *rig, ag_reporter *reporter, const ag_graph *graph) {
    if (!graph->iks.count) return;
    const size_t pose_size = ag_pose_size(rig->model, NULL);
    ag_joint *joints = AG_TAKE(reporter->memory, &rig->arena, ag_joint, graph->ik_joints.count);
    float *axes = AG_TAKE(reporter->memory, &rig->arena, float, (size_t)3 * graph->iks.count);
    void *memory = joints && axes ? ag_allocate(reporter->memory, pose_size) : NULL;
    if (!memory) return;
    const ag_pose *pose = ag_pose_init(memory, pose_size, rig->model, NULL);
    for (uint32_t i = 0; i < graph->ik_joints.count; i++)
        joints[i] = ag_find_joint(rig->model, ag_graph_text(graph, ag_graph_ik_joints(graph)[i]));
    for (size_t i = 0; i < graph->iks.count; i++) {
        const ag_ik_def *def = &ag_graph_iks(graph)[i];
        if (def->type != AG_IK_AIM) continue;
        ag_store_vec3(axes + 3 * i, ag_forward_axis(pose, joints[def->joints.first + def->joints.count - 1]));
    }
    ag_release(reporter->memory, memory, pose_size);
    rig->ik_joints = joints;
    rig->forward_axes = axes;
}

/* One item of the graph's `ik`, for one instance. */
typedef struct ik_job {
    ag_pose *pose;
    ag_joint_path *path;
    const ag_rig *rig;
    const ag_cell *cells;
    const ag_ik_def *def;
    const ag_joint *joints;
} ik_job;

static void read_up(const ik_job *job, float up[3]) {
    const ag_root *root = &job->rig->root;
    ag_store_vec3(up, root->joint == AG_NONE ? ag_vec3(0, 1, 0)
                                             : ag_vec3((float)root->up.x, (float)root->up.y, (float)root->up.z));
}

static void apply_two_bone(const ik_job *job, float weight) {
    ag_two_bone_ik ik = {.joints = {job->joints[0], job->joints[1], job->joints[2]}, .has_pole = job->def->has_pole};
    ag_read_ik_vector(job->def->target, job->cells, ik.target);
    ag_read_ik_vector(job->def->pole, job->cells, ik.pole);
    ag_solve_two_bone(job->pose, job->path, &ik, weight);
}

static void apply_aim(const ik_job *job, float weight, const float forward_axis[3]) {
    ag_aim_ik ik = {.joints = job->joints,
                    .joint_count = job->def->joints.count,
                    .limit = ag_ik_value(job->def->limit, job->cells) * RADIANS_PER_DEGREE};
    ag_read_ik_vector(job->def->target, job->cells, ik.target);
    ag_read_ik_vector(job->def->axis, job->cells, ik.axis);
    if (job->def->is_level) read_up(job, ik.up);
    if (ag_is_zero(ik.axis)) memcpy(ik.axis, forward_axis, sizeof ik.axis);
    /* In a graph a limit of 0 allows no turn, while the solver would take it for no limit. */
    if (ik.limit > 0) ag_solve_aim(job->pose, job->path, &ik, weight);
}

static void apply_feet(const ik_job *job, float weight) {
    const ag_leg_def *defs = ag_graph_ik_legs(job->rig->graph) + job->def->legs.first;
    ag_leg_ik legs[AG_MAX_LEGS];
    ag_feet_ik ik = {.legs = legs, .leg_count = job->def->legs.count, .pelvis = job->joints[0]};
    for (size_t i = 0; i < ik.leg_count; i++) {
        memcpy(legs[i].joints, job->joints + 1 + 3 * i, sizeof legs[i].joints);
        legs[i].ground = ag_ik_value(defs[i].ground, job->cells);
        ag_read_ik_vector(defs[i].normal, job->cells, legs[i].normal);
    }
    ag_read_ik_vector(job->def->up, job->cells, ik.up);
    if (ag_is_zero(ik.up)) read_up(job, ik.up);
    ag_solve_feet(job->pose, job->path, &ik, weight);
}

ag_status ag_pose_apply_ik(ag_pose *pose, const ag_rig *rig, const ag_instance *instance) {
    const ag_status status = instance ? ag_check_blend(pose, rig) : AG_ERROR_ARGUMENT;
    if (status) return status;
    if (instance->of.graph != rig->graph) return AG_ERROR_WRONG_GRAPH;
    if (!rig->graph->iks.count) return AG_OK;
    const ag_float_mode host = ag_enter_float_mode();
    ag_joint_path path = ag_start_path(pose, pose->current);
    for (size_t i = 0; i < rig->graph->iks.count; i++) {
        const ag_ik_def *def = &ag_graph_iks(rig->graph)[i];
        const ik_job job = {pose, &path, rig, instance->cells, def, rig->ik_joints + def->joints.first};
        const float weight = ag_min_float(ag_ik_value(def->weight, instance->cells), 1);
        if (weight <= 0) continue;
        switch (def->type) {
        case AG_IK_TWO_BONE: apply_two_bone(&job, weight); break;
        case AG_IK_AIM: apply_aim(&job, weight, rig->forward_axes + 3 * i); break;
        case AG_IK_FEET: apply_feet(&job, weight); break;
        }
    }
    ag_leave_float_mode(host);
    return AG_OK;
}
