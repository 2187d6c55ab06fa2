/* The kernels that sample an animation, into a pose of its own or into a blend. They first sample a track block's
 * groups into packed rows, and then spread those out over the joints' lanes, on top of the rest pose. */
#ifndef AG_POSE_WIDE_CLIPS_H
#define AG_POSE_WIDE_CLIPS_H

#include "pose/wide_blend.h"
#include "pose/wide_sample.h"

/* The joint blocks that one track block covers. */
enum { SPAN = AG_TRACK_BLOCK_JOINTS / AG_BLOCK_JOINTS };

/* One track block's share of a call. */
typedef struct block_job {
    ag_joint_block *pose; /* from its first joint on */
    const ag_track_block *tracks;
    size_t first_block, block_count;
    const ag_blend_weight *blend;
    uint64_t skipped; /* the joints of the blocks that lie outside the mask */
    bool adds;        /* to the pose, and does not replace it */
} block_job;

/* The values of some of a track block's joints, side by side in rows. It is read from the first joint to the last. */
typedef struct packed_rows {
    const float *next;
    size_t row; /* floats from one row to the next */
    uint64_t joints;
} packed_rows;

/* Replaces the values of those of the next vector's joints that `from` has. */
AG_INLINE wide4 take_next(packed_rows *from, wide4 values, size_t kind) {
    const uint32_t bits = (uint32_t)from->joints & ((1U << WIDE_LANES) - 1);
    from->joints >>= WIDE_LANES;
    if (!bits) return values;
    const float *at = from->next;
    from->next += wide_count_bits(bits);
    return (wide4){wide_expand(values.x, at, bits), wide_expand(values.y, at + from->row, bits),
                   wide_expand(values.z, at + 2 * from->row, bits),
                   kind == AG_TRACK_ROTATION ? wide_expand(values.w, at + 3 * from->row, bits) : values.w};
}

AG_INLINE wide4 load_kind(const ag_joint_block *block, size_t kind, size_t lane) {
    if (kind == AG_TRACK_ROTATION) return load4(block->rotation[0] + lane);
    const wide3 vector = load3((kind == AG_TRACK_SCALE ? block->scale[0] : block->translation[0]) + lane);
    return (wide4){vector.x, vector.y, vector.z, wide_set(0)};
}

AG_INLINE float *vectors_of(ag_joint_block *block, size_t kind) {
    return kind == AG_TRACK_SCALE ? block->scale[0] : block->translation[0];
}

AG_INLINE void add_values(const block_job *job, size_t kind, wide4 values, size_t i, size_t lane) {
    if (kind == AG_TRACK_ROTATION)
        add_rotation(job->pose[i].rotation[0], values, job->blend, job->first_block + i, lane);
    else
        add3(vectors_of(&job->pose[i], kind) + lane, (wide3){values.x, values.y, values.z},
             weight_in(job->blend, job->first_block + i, lane));
}

AG_INLINE void store_values(const block_job *job, size_t kind, wide4 values, size_t i, size_t lane) {
    values = times4(values, wide_set(kind == AG_TRACK_SCALE && job->blend->keeps_scales ? 1 : job->blend->weight));
    if (kind == AG_TRACK_ROTATION)
        store4(job->pose[i].rotation[0] + lane, values);
    else
        store3(vectors_of(&job->pose[i], kind) + lane, (wide3){values.x, values.y, values.z});
}

/* Each joint gets its rest value, its constant or what was sampled for it. */
AG_INLINE void put_joints(const block_job *job, size_t kind, const float *sampled) {
    const ag_track_block *tracks = job->tracks;
    const ag_track_group *first = tracks->groups + tracks->first_groups[kind];
    const ag_joint_block *rest = tracks->rest;
    packed_rows constants = {sampled, 0, 0}, moving = {sampled, PACKED_ROW, tracks->moving[kind]};
    if (tracks->first_groups[kind] < tracks->first_groups[kind + 1] && !first->timeline)
        constants = (packed_rows){(const float *)first->data, first->count, first->joints};
    for (size_t i = 0; i < job->block_count; i++) {
        const bool is_outside = job->skipped >> i * ROW & 1;
        EACH_LANE (lane) {
            const wide4 at_rest = load_kind(rest + i, kind, lane);
            const wide4 values = take_next(&moving, take_next(&constants, at_rest, kind), kind);
            if (!job->adds)
                store_values(job, kind, is_outside ? at_rest : values, i, lane);
            else if (!is_outside)
                add_values(job, kind, values, i, lane);
        }
    }
}

/* What the groups of a track block give at one time. */
typedef struct sampled_rows {
    float padding[AG_GROUP_TRACKS];
    float translation[3 * PACKED_ROW], rotation[4 * PACKED_ROW], scale[3 * PACKED_ROW];
} sampled_rows;

static void sample_groups(const ag_track_block *tracks, float time, uint64_t skipped, sampled_rows *rows) {
    cursor at = {0};
    seek(&at, tracks->timeline, time);
    const ag_track_group *const end = tracks->groups + tracks->first_groups[AG_JOINT_TRACK_KINDS];
    for (const ag_track_group *group = tracks->groups; group < end; group++) {
        if (!group->timeline || !(group->joints & ~skipped)) continue;
        if (AG_UNLIKELY(group->timeline != at.timeline)) seek(&at, group->timeline, time);
        if (group->kind == AG_TRACK_ROTATION)
            sample_group(AG_TRACK_ROTATION, group, &at, rows->rotation);
        else
            sample_group(AG_TRACK_TRANSLATION, group, &at,
                         group->kind == AG_TRACK_SCALE ? rows->scale : rows->translation);
    }
}

AG_INLINE void sample_animation(ag_joint_block *pose, const ag_track_block *tracks, float time,
                                const ag_blend_weight *blend, bool adds) {
    _Alignas(AG_POSE_ALIGNMENT) sampled_rows rows;
    for (size_t first = 0; first < blend->block_count; first += SPAN, tracks++) {
        const size_t left = blend->block_count - first;
        block_job job = {pose + first, tracks, first, left < SPAN ? left : SPAN, blend, 0, adds};
        for (size_t i = 0; blend->mask && i < job.block_count; i++)
            if (is_skipped(blend, first + i)) job.skipped |= (uint64_t)UINT16_MAX << i * ROW;
        if (tracks->timeline) sample_groups(tracks, time, job.skipped, &rows);
        if (!adds || !blend->keeps_scales) put_joints(&job, AG_TRACK_SCALE, rows.scale);
        put_joints(&job, AG_TRACK_TRANSLATION, rows.translation);
        put_joints(&job, AG_TRACK_ROTATION, rows.rotation);
    }
}

/* The calls without a mask have copies of their own, from which the compiler leaves out all tests of it. None is
 * inlined, so that only one copy's rows are on the stack. A local `blend` need not be read again after every store. */
static AG_NOINLINE void sample_with_mask(ag_joint_block *pose, const ag_track_block *track_blocks, float time,
                                         const ag_blend_weight *given, bool adds) {
    const ag_blend_weight blend = *given;
    sample_animation(pose, track_blocks, time, &blend, adds);
}

static AG_NOINLINE void store_without_mask(ag_joint_block *pose, const ag_track_block *track_blocks, float time,
                                           const ag_blend_weight *given) {
    ag_blend_weight blend = *given;
    blend.mask = NULL;
    sample_animation(pose, track_blocks, time, &blend, false);
}

static AG_NOINLINE void add_without_mask(ag_joint_block *pose, const ag_track_block *track_blocks, float time,
                                         const ag_blend_weight *given) {
    ag_blend_weight blend = *given;
    blend.mask = NULL;
    sample_animation(pose, track_blocks, time, &blend, true);
}

static void sample_track_blocks(ag_joint_block *pose, const ag_track_block *track_blocks, float time,
                                const ag_blend_weight *blend) {
    if (blend->mask)
        sample_with_mask(pose, track_blocks, time, blend, false);
    else
        store_without_mask(pose, track_blocks, time, blend);
}

static void add_track_blocks(ag_joint_block *pose, const ag_track_block *track_blocks, float time,
                             const ag_blend_weight *blend) {
    if (blend->mask)
        sample_with_mask(pose, track_blocks, time, blend, true);
    else
        add_without_mask(pose, track_blocks, time, blend);
}

#endif
