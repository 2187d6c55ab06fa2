/* The kernels that blend. Quaternions are summed, and normalised at the end. centres.c explains their signs. */
#ifndef AG_POSE_WIDE_BLEND_H
#define AG_POSE_WIDE_BLEND_H

#include "pose/kernels.h"
#include "pose/wide_sample.h"

#define EACH_LANE(lane) for (size_t lane = 0; (lane) < ROW; (lane) += WIDE_LANES)

/* Only whole blocks are skipped, since adding 0 changes the sign of a 0, and every width must agree. */
AG_INLINE bool is_skipped(const ag_share *share, size_t block) { return share->mask && !share->mask->blocks[block]; }

AG_INLINE wide weight_in(const ag_share *share, size_t block, size_t lane) {
    const wide weight = wide_set(share->weight);
    return share->mask ? wide_mul(weight, wide_load(share->mask->joints + block * ROW + lane)) : weight;
}

AG_INLINE void add3(float *at, wide3 a, wide weight) { store3(at, plus3(load3(at), a, weight)); }

static void make_room(ag_block *pose, const ag_block *from, const ag_share *given) {
    const ag_share share = *given;
    for (size_t block = 0; block < share.block_count; block++, pose++, from++) {
        EACH_LANE (lane) {
            const wide left = wide_sub(wide_set(1), weight_in(&share, block, lane));
            store3(pose->translation[0] + lane, times3(load3(from->translation[0] + lane), left));
            store4(pose->rotation[0] + lane, times4(load4(from->rotation[0] + lane), left));
            store3(pose->scale[0] + lane, times3(load3(from->scale[0] + lane), left));
        }
    }
}

AG_INLINE void add_vectors(float *rows, const ag_strip *strip, const cursor *at, const ag_share *share, size_t block) {
    EACH_LANE (lane) add3(rows + lane, read_vector(strip, at, lane), weight_in(share, block, lane));
}

AG_INLINE wide flip_limit_of(const ag_share *share, size_t block, size_t lane) {
    return wide_load(share->flip_limits + block * ROW + lane);
}

AG_INLINE void add_rotation(float *rows, wide4 added, const ag_share *share, size_t block, size_t lane) {
    const wide4 sum = load4(rows + lane);
    const wide limit = wide_mul(flip_limit_of(share, block, lane), wide_set(share->sum));
    store4(rows + lane, plus4(sum, added, negated_below(weight_in(share, block, lane), dot4(sum, added), limit)));
}

AG_INLINE void add_rotations(float *rows, const ag_strip *strip, const cursor *at, const ag_share *share,
                             size_t block) {
    EACH_LANE (lane) add_rotation(rows, read_rotation(strip, at, lane), share, block, lane);
}

static void add_strips(ag_block *pose, const ag_strip *strips, float time, const ag_share *given) {
    const ag_share share = *given; /* in locals, they need not be read again after every store */
    cursor at = {0};
    for (size_t block = 0; block < share.block_count; block++, pose++, strips += AG_BLOCK_STRIPS) {
        if (is_skipped(&share, block)) continue;
        for (size_t kind = 0; kind < AG_BLOCK_STRIPS; kind++) {
            const ag_strip strip = strips[kind];
            follow(&at, &strip, time);
            if (kind == AG_TRACK_ROTATION)
                add_rotations(pose->rotation[0], &strip, &at, &share, block);
            else
                add_vectors(kind == AG_TRACK_SCALE ? pose->scale[0] : pose->translation[0], &strip, &at, &share, block);
        }
    }
}

static void add_pose(ag_block *pose, const ag_block *added, const ag_share *given) {
    const ag_share share = *given;
    for (size_t block = 0; block < share.block_count; block++, pose++, added++) {
        if (is_skipped(&share, block)) continue;
        EACH_LANE (lane) {
            const wide weight = weight_in(&share, block, lane);
            add3(pose->translation[0] + lane, load3(added->translation[0] + lane), weight);
            add_rotation(pose->rotation[0], load4(added->rotation[0] + lane), &share, block, lane);
            add3(pose->scale[0] + lane, load3(added->scale[0] + lane), weight);
        }
    }
}

/* Part of the turn from `from` to `of`, in the joint's own axes. */
AG_INLINE wide4 part_of_turn(wide4 of, wide4 from, wide weight, wide flip_limit) {
    from.w = wide_sub(wide_set(0), from.w);
    wide4 turn = product4(from, of);
    turn = times4(turn, negated_below(weight, turn.w, flip_limit));
    turn.w = wide_add(turn.w, wide_sub(wide_set(1), weight));
    return turn;
}

static void add_difference(ag_block *pose, const ag_block *of, const ag_block *from, const ag_share *given) {
    const ag_share share = *given;
    for (size_t block = 0; block < share.block_count; block++, pose++, of++, from++) {
        if (is_skipped(&share, block)) continue;
        EACH_LANE (lane) {
            const wide weight = weight_in(&share, block, lane);
            const wide4 turn = part_of_turn(load4(of->rotation[0] + lane), load4(from->rotation[0] + lane), weight,
                                            flip_limit_of(&share, block, lane));
            store4(pose->rotation[0] + lane, product4(load4(pose->rotation[0] + lane), turn));
            add3(pose->translation[0] + lane,
                 minus3(load3(of->translation[0] + lane), load3(from->translation[0] + lane)), weight);
            add3(pose->scale[0] + lane, minus3(load3(of->scale[0] + lane), load3(from->scale[0] + lane)), weight);
        }
    }
}

static void add_offset(ag_block *pose, const ag_block *offset, const ag_block *rate, const float *factors,
                       uint32_t block_count) {
    for (size_t block = 0; block < block_count; block++, pose++, offset++, rate++, factors += ROW) {
        EACH_LANE (lane) {
            const wide of_offset = wide_load(factors + lane),
                       of_rate = wide_load(factors + (size_t)block_count * ROW + lane);
            wide4 turn =
                plus4(times4(load4(offset->rotation[0] + lane), of_offset), load4(rate->rotation[0] + lane), of_rate);
            turn.w = wide_add(turn.w, wide_set(1));
            store4(pose->rotation[0] + lane, product4(unit4(turn), load4(pose->rotation[0] + lane)));
            add3(pose->translation[0] + lane, load3(offset->translation[0] + lane), of_offset);
            add3(pose->translation[0] + lane, load3(rate->translation[0] + lane), of_rate);
            add3(pose->scale[0] + lane, load3(offset->scale[0] + lane), of_offset);
            add3(pose->scale[0] + lane, load3(rate->scale[0] + lane), of_rate);
        }
    }
}

static void reflect(ag_block *pose, const ag_mirror_block *mirror, uint32_t block_count) {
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

static void normalize(ag_block *pose, uint32_t block_count) {
    for (size_t block = 0; block < block_count; block++, pose++)
        EACH_LANE (lane) store4(pose->rotation[0] + lane, unit4(load4(pose->rotation[0] + lane)));
}

#endif
