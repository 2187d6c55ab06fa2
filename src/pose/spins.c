/* A blend with a spin must either go all the way round with it, or not at all. That is settled in one of two ways.
 *
 * A cross-fade goes the way that is the short one halfway through it, and keeps to that from start to end. The sample's
 * `mid_fade` says where its clip is then.
 *
 * Weights that hold still have no such moment. So as two rotations near half a turn apart, one gives up its share. */
#include "pose/spins.h"

#include "eval/mid_fade.h"
#include "model/track_groups.h"

/* The dot product of two quaternions whose rotations are 150 degrees apart. A clip that takes a joint further from its
 * centre may pass half a turn from another. */
#define FAR_FROM_CENTRE 0.26
/* With more than this share, the second of two rotations is the one that keeps it. A blend at just this share still
 * turns abruptly, so it lies between those that people choose. */
#define TIPPING_SHARE 0.65F
#define TIPPING_RANGE 0.15F
/* Under a mask with no more than this weight, the layers below always keep their share. */
#define LIGHT_MASK 0.75F

/* ---- At load ---- */

static bool spins_in_model(const ag_rig *rig, ag_joint joint) {
    const float *limits = rig->model->flip_limits;
    return limits[joint] == 0 || (rig->mirror && limits[rig->mirror->joints[joint].partner] == 0);
}

static bool goes_far(const ag_model *model, const ag_track_block *tracks, ag_joint joint) {
    const ag_track_group *group = ag_find_group(tracks, joint, AG_TRACK_ROTATION);
    if (!group || !group->timeline) return false;
    const ag_quaternion centre = ag_quaternion_of(model->joints[joint].mean_rotation);
    double least = 1, most = -1;
    for (uint32_t i = 0; i < ag_frame_count(group->timeline); i++) {
        const double dot = ag_quaternion_dot(ag_read_frame(group, ag_lane_in_group(group, joint), i), centre);
        least = ag_min(least, dot);
        most = ag_max(most, dot);
    }
    return least < FAR_FROM_CENTRE && most > -FAR_FROM_CENTRE;
}

/* Marks the clips that spin the joint, and returns whether there are any. */
static bool find_spinning_clips(ag_rig *rig, const ag_graph *graph, ag_joint joint) {
    bool found = false;
    for (ag_clip id = 0; id < graph->clips.count; id++) {
        ag_rig_clip *clip = &rig->clips[id];
        if (!clip->animation || !goes_far(rig->model, clip->track_blocks, joint)) continue;
        found = clip->spins = true;
    }
    return found;
}

void ag_bind_spins(ag_rig *rig, ag_memory *memory, const ag_graph *graph) {
    if (!rig->model->spins) return;
    ag_joint *joints = AG_TAKE(memory, &rig->arena, ag_joint, ag_joint_count(rig->model));
    uint32_t count = 0;
    bool any_clip_spins = false;
    for (ag_joint joint = 0; joints && joint < ag_joint_count(rig->model); joint++) {
        if (!spins_in_model(rig, joint)) continue;
        joints[count++] = joint;
        any_clip_spins |= find_spinning_clips(rig, graph, joint);
    }
    rig->spinning_joints = joints;
    rig->spinning_joint_count = any_clip_spins ? count : 0;
}

/* ---- Two rotations at weights that hold still ---- */

float ag_share_near_half_turn(float weight, float mask_weight, float nearness) {
    const float share = weight * mask_weight;
    if (mask_weight <= LIGHT_MASK) return share * nearness;
    /* The nearness at which giving up begins. It shrinks to 0 at the tipping share, so that crossing that is smooth. */
    const float begins = ag_min_float(fabsf(share - TIPPING_SHARE) / TIPPING_RANGE, 1);
    if (nearness >= begins) return share;
    return share < TIPPING_SHARE ? share * (nearness / begins) : 1 - (1 - share) * (nearness / begins);
}

static ag_turn on_side_of(ag_turn guide, ag_turn turn) { return ag_dot4(guide, turn) < 0 ? ag_times(turn, -1) : turn; }

/* The result is not normalised, so that further ones can be mixed in by their weights. */
static ag_turn mix(ag_turn first, ag_turn second, float weight, float mask_weight) {
    const float nearness = ag_nearness_of(ag_dot4(ag_unit_turn(first), ag_unit_turn(second)));
    return ag_lerp(first, on_side_of(first, second), ag_share_near_half_turn(weight, mask_weight, nearness));
}

/* ---- A layer ---- */

/* What is kept for each joint that spins. */
typedef struct spin_state {
    ag_turn fading; /* the weighted sum of the samples that have a `mid_fade`; in the end, the result */
    ag_turn others; /* the mean of the others */
    ag_turn guide;  /* where the last of the former is halfway through the fade; at first, the joint's centre */
    float lap_sign; /* of the sample in hand: -1 if its loop's end has the opposite sign to its start */
} spin_state;

_Static_assert(sizeof(spin_state) * AG_BLOCK_JOINTS <= AG_SPIN_POSES * sizeof(ag_joint_block), "they must fit");

static spin_state *states_of(const ag_spin_blend *blend) { return (spin_state *)(void *)blend->pose->spin_states; }

static float mask_weight(const ag_mask *mask, ag_joint joint) { return mask ? mask->joints[joint] : 1; }

static ag_turn centre_of(const ag_rig *rig, ag_joint joint) {
    return ag_quad_load(rig->model->joints[joint].mean_rotation);
}

bool ag_mixes_spinning_joints(const ag_rig *rig, const ag_layer_samples *samples, const ag_mask *mask) {
    for (uint32_t i = 0; i < rig->spinning_joint_count; i++) {
        const float share = samples->weight * mask_weight(mask, rig->spinning_joints[i]);
        if (share > 0 && (share < 1 || samples->end - samples->first > 1)) return true;
    }
    return false;
}

ag_spin_blend ag_start_spin_blend(const ag_pose *pose, const ag_rig *rig, const ag_mask *mask) {
    const ag_spin_blend blend = {pose, rig, mask, 0, 0};
    for (uint32_t i = 0; i < rig->spinning_joint_count; i++)
        states_of(&blend)[i] = (spin_state){.guide = centre_of(rig, rig->spinning_joints[i])};
    return blend;
}

/* Samples the clip at a phase, into one of the two scratch poses. */
static const ag_joint_block *sample_at(const ag_pose *pose, size_t scratch, ag_clip_sample sampled, double phase) {
    sampled.time = (float)phase * sampled.clip->animation->duration;
    return ag_sample_clip(pose, ag_nth_pose(pose->model, pose->scratch, scratch), &sampled);
}

/* `laps` counts the ends of the loop that lie between the sample and the middle of its fade. */
static void find_lap_signs(const ag_spin_blend *blend, ag_clip_sample sampled, double laps) {
    const bool is_odd = fmod(laps, 2) != 0;
    const ag_joint_block *start = is_odd ? sample_at(blend->pose, 0, sampled, 0) : NULL,
                         *end = is_odd ? sample_at(blend->pose, 1, sampled, 1) : NULL;
    for (uint32_t i = 0; i < blend->rig->spinning_joint_count; i++) {
        const ag_joint joint = blend->rig->spinning_joints[i];
        const bool flips = is_odd && ag_dot4(ag_read_rotation(start, joint), ag_read_rotation(end, joint)) < 0;
        states_of(blend)[i].lap_sign = flips ? -1 : 1;
    }
}

static void add_fading(ag_spin_blend *blend, const ag_sample *sample, ag_clip_sample sampled, float weight) {
    const double phase = ag_mid_fade_phase(sample), laps = sampled.clip->loop && !sample->once ? floor(phase) : 0;
    find_lap_signs(blend, sampled, laps);
    const ag_joint_block *now = ag_sample_clip(blend->pose, blend->pose->scratch, &sampled),
                         *halfway = sample_at(blend->pose, 1, sampled, phase - laps);
    for (uint32_t i = 0; i < blend->rig->spinning_joint_count; i++) {
        const ag_joint joint = blend->rig->spinning_joints[i];
        spin_state *state = &states_of(blend)[i];
        const ag_turn then = ag_read_rotation(halfway, joint);
        const float sign = ag_dot4(state->guide, then) < 0 ? -1 : 1;
        state->fading = ag_add_times(state->fading, ag_read_rotation(now, joint), weight * sign * state->lap_sign);
        state->guide = ag_times(then, sign);
    }
    blend->fading_weight += weight;
}

static void add_other(ag_spin_blend *blend, ag_clip_sample sampled, float weight) {
    const ag_joint_block *now = ag_sample_clip(blend->pose, blend->pose->scratch, &sampled);
    const bool is_first = blend->other_weight == 0;
    blend->other_weight += weight;
    for (uint32_t i = 0; i < blend->rig->spinning_joint_count; i++) {
        const ag_turn added = ag_read_rotation(now, blend->rig->spinning_joints[i]);
        ag_turn *mean = &states_of(blend)[i].others;
        *mean = is_first ? added : mix(*mean, added, weight / blend->other_weight, 1);
    }
}

void ag_add_to_spin_blend(ag_spin_blend *blend, const ag_sample *sample, ag_clip_sample sampled, float weight) {
    if (sample->mid_fade)
        add_fading(blend, sample, sampled, weight);
    else
        add_other(blend, sampled, weight);
}

void ag_end_spin_blend(const ag_spin_blend *blend, const ag_joint_block *below, float remainder) {
    if (blend->fading_weight == 0) remainder = 0;
    const float weight = blend->fading_weight + blend->other_weight + remainder;
    for (uint32_t i = 0; i < blend->rig->spinning_joint_count; i++) {
        const ag_joint joint = blend->rig->spinning_joints[i];
        spin_state *state = &states_of(blend)[i];
        const ag_turn centre = centre_of(blend->rig, joint), lower = ag_read_rotation(below, joint);
        ag_turn sum = ag_add_times(state->fading, on_side_of(centre, state->others), blend->other_weight);
        sum = ag_add_times(sum, on_side_of(centre, lower), remainder);
        const ag_turn own = ag_quad_div(sum, ag_quad_all(weight));
        state->fading = on_side_of(centre, mix(lower, own, ag_min_float(weight, 1), mask_weight(blend->mask, joint)));
    }
}

void ag_store_spin_blend(const ag_spin_blend *blend, ag_joint_block *into) {
    for (uint32_t i = 0; i < blend->rig->spinning_joint_count; i++) {
        const ag_joint joint = blend->rig->spinning_joints[i];
        if (mask_weight(blend->mask, joint) > 0) ag_write_rotation(into, joint, ag_unit(states_of(blend)[i].fading));
    }
}
