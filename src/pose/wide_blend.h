/* The kernels that blend. Quaternions are summed and then normalised; model/rotation_signs.c explains their signs. */
#ifndef AG_POSE_WIDE_BLEND_H
#define AG_POSE_WIDE_BLEND_H

#include "pose/kernels.h"
#include "pose/wide_rows.h"

#define EACH_LANE(lane) for (size_t lane = 0; (lane) < ROW; (lane) += WIDE_LANES)

/* Only whole blocks are skipped: adding 0 can change the sign of a 0, so every SIMD width must skip the same lanes. */
AG_INLINE bool is_skipped(const ag_blend_weight *blend, size_t block) {
    return blend->mask && !blend->mask->blocks[block];
}

AG_INLINE wide weight_in(const ag_blend_weight *blend, size_t block, size_t lane) {
    const wide weight = wide_set(blend->weight);
    return blend->mask ? wide_mul(weight, wide_load(blend->mask->joints + block * ROW + lane)) : weight;
}

/* Where the mask's weight is below 1, the rest of the pose below counts too. */
AG_INLINE wide sum_in(const ag_blend_weight *blend, size_t block, size_t lane) {
    const wide sum = wide_set(blend->sum);
    if (!blend->mask) return sum;
    const wide share = wide_load(blend->mask->joints + block * ROW + lane);
    return wide_mul_add(sum, share, wide_sub(wide_set(1), share));
}

AG_INLINE void add3(float *at, wide3 a, wide weight) { store3(at, plus3(load3(at), a, weight)); }

static void scale_down(ag_joint_block *pose, const ag_joint_block *from, const ag_blend_weight *given) {
    const ag_blend_weight blend = *given;
    for (size_t block = 0; block < blend.block_count; block++, pose++, from++) {
        EACH_LANE (lane) {
            const wide remainder = wide_sub(wide_set(1), weight_in(&blend, block, lane));
            store3(pose->translation[0] + lane, times3(load3(from->translation[0] + lane), remainder));
            store4(pose->rotation[0] + lane, times4(load4(from->rotation[0] + lane), remainder));
            store3(pose->scale[0] + lane,
                   times3(load3(from->scale[0] + lane), blend.keeps_scales ? wide_set(1) : remainder));
        }
    }
}

AG_INLINE wide flip_limit_of(const ag_blend_weight *blend, size_t block, size_t lane) {
    return wide_load(blend->flip_limits + block * ROW + lane);
}

AG_INLINE void add_rotation(float *rows, wide4 added, const ag_blend_weight *blend, size_t block, size_t lane) {
    const wide4 sum = load4(rows + lane);
    const wide limit = wide_mul(flip_limit_of(blend, block, lane), sum_in(blend, block, lane));
    store4(rows + lane, plus4(sum, added, negated_below(weight_in(blend, block, lane), dot4(sum, added), limit)));
}

static void add_pose(ag_joint_block *pose, const ag_joint_block *added, const ag_blend_weight *given) {
    const ag_blend_weight blend = *given;
    for (size_t block = 0; block < blend.block_count; block++, pose++, added++) {
        if (is_skipped(&blend, block)) continue;
        EACH_LANE (lane) {
            const wide weight = weight_in(&blend, block, lane);
            add3(pose->translation[0] + lane, load3(added->translation[0] + lane), weight);
            add_rotation(pose->rotation[0], load4(added->rotation[0] + lane), &blend, block, lane);
            if (!blend.keeps_scales) add3(pose->scale[0] + lane, load3(added->scale[0] + lane), weight);
        }
    }
}

/* The rotation from `reference` to `sample` in the joint's own axes, blended with the identity by `weight`. */
AG_INLINE wide4 weighted_difference(wide4 sample, wide4 reference, wide weight, wide flip_limit) {
    reference.w = wide_sub(wide_set(0), reference.w);
    wide4 turn = product4(reference, sample);
    turn = times4(turn, negated_below(weight, turn.w, flip_limit));
    turn.w = wide_add(turn.w, wide_sub(wide_set(1), weight));
    return turn;
}

static void add_difference(ag_joint_block *pose, const ag_joint_block *sample, const ag_joint_block *reference,
                           const ag_blend_weight *given) {
    const ag_blend_weight blend = *given;
    for (size_t block = 0; block < blend.block_count; block++, pose++, sample++, reference++) {
        if (is_skipped(&blend, block)) continue;
        EACH_LANE (lane) {
            const wide weight = weight_in(&blend, block, lane);
            const wide4 turn =
                weighted_difference(load4(sample->rotation[0] + lane), load4(reference->rotation[0] + lane), weight,
                                    flip_limit_of(&blend, block, lane));
            store4(pose->rotation[0] + lane, product4(load4(pose->rotation[0] + lane), turn));
            add3(pose->translation[0] + lane,
                 minus3(load3(sample->translation[0] + lane), load3(reference->translation[0] + lane)), weight);
            add3(pose->scale[0] + lane, minus3(load3(sample->scale[0] + lane), load3(reference->scale[0] + lane)),
                 weight);
        }
    }
}

static void add_offset(ag_joint_block *pose, const ag_joint_block *offset, const ag_joint_block *velocity,
                       const float *factors, uint32_t block_count) {
    for (size_t block = 0; block < block_count; block++, pose++, offset++, velocity++, factors += ROW) {
        EACH_LANE (lane) {
            const wide offset_factor = wide_load(factors + lane),
                       velocity_factor = wide_load(factors + (size_t)block_count * ROW + lane);
            wide4 turn = plus4(times4(load4(offset->rotation[0] + lane), offset_factor),
                               load4(velocity->rotation[0] + lane), velocity_factor);
            turn.w = wide_add(turn.w, wide_set(1));
            store4(pose->rotation[0] + lane, product4(unit4(turn), load4(pose->rotation[0] + lane)));
            add3(pose->translation[0] + lane, load3(offset->translation[0] + lane), offset_factor);
            add3(pose->translation[0] + lane, load3(velocity->translation[0] + lane), velocity_factor);
            add3(pose->scale[0] + lane, load3(offset->scale[0] + lane), offset_factor);
            add3(pose->scale[0] + lane, load3(velocity->scale[0] + lane), velocity_factor);
        }
    }
}

static void reflect(ag_joint_block *pose, const ag_mirror_block *mirror, uint32_t block_count) {
    for (size_t block = 0; block < block_count; block++, pose++, mirror++) {
        EACH_LANE (lane) {
            wide3 translation = load3(mirror->offset[0] + lane);
            for (size_t axis = 0; axis < 3; axis++) {
                translation =
                    plus3(translation, load3(mirror->axes[axis][0] + lane), wide_load(pose->translation[axis] + lane));
                float *scale = pose->scale[axis] + lane;
                wide_store(scale, wide_mul(wide_load(scale), wide_load(mirror->scale[axis] + lane)));
            }
            store3(pose->translation[0] + lane, translation);
            const wide4 rotation = product4(load4(mirror->before[0] + lane), load4(pose->rotation[0] + lane));
            store4(pose->rotation[0] + lane, product4(rotation, load4(mirror->after[0] + lane)));
        }
    }
}

static void normalize(ag_joint_block *pose, uint32_t block_count) {
    for (size_t block = 0; block < block_count; block++, pose++)
        EACH_LANE (lane) store4(pose->rotation[0] + lane, unit4(load4(pose->rotation[0] + lane)));
}

#endif
