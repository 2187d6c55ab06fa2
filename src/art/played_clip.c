/* Poses the model with one clip of a node, through the mask and the blending of the node's layer. */
#include "art/motion.h"
#include "eval/sync_points.h"

/* What a pose costs, in the solver's steps: so many, and one more for each joint and each value of a curve. */
enum { STEPS_PER_POSE = 32 };

ag_played_clip ag_clip_of_choice(const ag_motion_checker *checker, const ag_choice_def *choice, uint32_t index) {
    const ag_motion_def *motion = &ag_graph_motions(checker->graph)[choice->motions.first + index];
    const bool is_animated = motion->kind == AG_MOTION_CLIP && checker->rig->clips[motion->sample.clip].animation;
    return (ag_played_clip){choice, is_animated ? motion : NULL};
}

double ag_cycle_seconds(const ag_motion_checker *checker, ag_played_clip clip) {
    const ag_node_def *node = &checker->nodes[clip.choice->node];
    const double cycle = node->cycle > 0 ? node->cycle : clip.motion ? clip.motion->cycle : 0;
    return node->speed == 0 ? 0 : cycle / fabs((double)node->speed);
}

/* This mirrors sample_motion in eval/samples.c. */
double ag_phase_at_position(const ag_motion_checker *checker, ag_played_clip clip, double position) {
    const ag_motion_def *motion = clip.motion;
    if (!motion) return 0;
    if (motion->sync_phases != AG_NO_SYNC_PHASES) {
        const ag_sync_position at = ag_locate_in_sync_points(checker->graph, clip.choice, position);
        const double *phases = ag_graph_sync_phases(checker->graph) + motion->sync_phases + at.segment;
        const double phase = phases[0] + at.share * (phases[1] - phases[0]);
        return clip.choice->sync_points_loop ? ag_fraction(phase) : phase;
    }
    const bool loops = ag_sample_loops(checker->graph, &motion->sample);
    return loops ? ag_fraction(position + (double)motion->offset) : ag_clamp(position, 0, 1);
}

/* A layer whose weight is a variable counts in full. */
static ag_sample sample_at_phase(const ag_motion_checker *checker, ag_played_clip clip, double phase) {
    ag_sample sample = clip.motion->sample;
    sample.weight = 1;
    sample.time = (float)ag_time_at_phase(clip, phase);
    sample.layer_weight = ag_clamp_float(ag_graph_layers(checker->graph)[sample.layer].weight, 0, 1);
    return sample;
}

void ag_pose_at_phase(ag_motion_checker *checker, ag_played_clip clip, double phase) {
    const ag_model *model = checker->rig->model;
    ag_sample samples[2];
    size_t count = 0;
    if (checker->nodes[clip.choice->node].layer != AG_BASE_LAYER && checker->backdrop.motion)
        samples[count++] = sample_at_phase(checker, checker->backdrop, 0);
    if (clip.motion) samples[count++] = sample_at_phase(checker, clip, phase);
    ag_pose_blend(checker->pose, checker->rig, samples, count);
    ag_pose_matrices(checker->pose, checker->matrices, ag_joint_count(model));
    checker->steps += STEPS_PER_POSE + ag_joint_count(model) + model->curve_value_count;
}

void ag_place_joints(ag_motion_checker *checker, ag_played_clip clip, double phase, ag_vector *places) {
    ag_pose_at_phase(checker, clip, phase);
    for (uint32_t i = 0; i < checker->body.count; i++)
        places[i] = ag_position_of(&checker->matrices[checker->body.joints[i]]);
}

ag_vector ag_travel_in_pose(ag_motion_checker *checker, ag_played_clip clip) {
    const ag_matrix *carrier = &checker->matrices[checker->body.carrier];
    ag_pose_at_phase(checker, clip, 0);
    const ag_vector start = ag_position_of(carrier);
    ag_pose_at_phase(checker, clip, 1);
    return ag_along_ground(&checker->body, ag_minus(ag_position_of(carrier), start));
}
