/* Lists an animation's joint tracks, and finds how far an error in each can move a point.
 *
 * Every chain is taken to be stretched out straight, with the longest bones and the largest scales that the animation
 * or the rest pose has. So the levers hold at any time. */
#include "model/packer.h"

/* The bound covers points this far from a joint at rest, as a fraction of the figure's size: 3 cm in 2 m. */
#define SKIN_DISTANCE 0.015
/* An attached thing, such as a sword or the mesh of a prop, is taken to reach this fraction of the figure's size. */
#define ATTACHMENT_DISTANCE 0.5
/* A spline leaves the range of two keys by at most this, times the seconds between them and the sum of its slopes. */
#define SPLINE_OVERSHOOT (4.0 / 27)

/* The lengths are upper bounds in model space. */
typedef struct joint_reach {
    double own_scale, scale; /* the joint's largest, and the product of that and its ancestors' */
    double bone;             /* from its parent */
    double reach;            /* to the farthest point that hangs on it */
    ag_packed_track *last;   /* the lowest track that moves it, or NULL */
    bool travels;            /* its translation moves */
    bool is_carried;         /* an ancestor travels */
    uint32_t chain;          /* how many tracks move it */
} joint_reach;

/* The range of each part of a track. */
typedef struct track_box {
    double low[4], high[4];
} track_box;

static track_box find_box(const ag_track_source *track) {
    const uint32_t width = ag_joint_track_width(track->kind);
    const bool is_spline = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
    track_box box = {0};
    for (uint32_t i = 0; i < width; i++) box.low[i] = box.high[i] = ag_key_value(track, width, 0)[i];
    for (uint32_t key = 1; key < track->key_count; key++) {
        const float *from = ag_key_value(track, width, key - 1), *to = ag_key_value(track, width, key);
        const double seconds = (double)track->times[key] - (double)track->times[key - 1];
        for (uint32_t i = 0; i < width; i++) {
            const double slopes = is_spline ? fabsf(from[width + i]) + fabsf((to - width)[i]) : 0;
            box.low[i] = ag_min(box.low[i], ag_min(from[i], to[i]) - SPLINE_OVERSHOOT * seconds * slopes);
            box.high[i] = ag_max(box.high[i], ag_max(from[i], to[i]) + SPLINE_OVERSHOOT * seconds * slopes);
        }
    }
    return box;
}

/* The largest magnitude of each part. */
static ag_vector far_corner(const track_box *box) {
    return (ag_vector){ag_max(-box->low[0], box->high[0]), ag_max(-box->low[1], box->high[1]),
                       ag_max(-box->low[2], box->high[2])};
}

static double largest_part(ag_vector a) { return ag_max(fabs(a.x), ag_max(fabs(a.y), fabs(a.z))); }

static double spread_of(const ag_track_source *track, const track_box *box) {
    double square = 0;
    for (size_t i = 0; i < 4; i++) square += (box->high[i] - box->low[i]) * (box->high[i] - box->low[i]);
    if (track->kind != AG_TRACK_ROTATION || square == 0) return sqrt(square);
    const ag_quaternion first = ag_quaternion_of(ag_key_value(track, 4, 0));
    const double least_length = sqrt(ag_quaternion_dot(first, first)) - sqrt(square);
    return least_length > 0 ? 2 * sqrt(square) / least_length : INFINITY;
}

/* Appends a joint's tracks to the list, and finds all of its reach that does not depend on its children. */
static void add_joint(ag_packer *packer, const ag_track_source *const *sources, ag_joint id, const joint_reach *parent,
                      joint_reach *joint) {
    const ag_transform *rest = &packer->builder->model->joints[id].rest;
    double bone = ag_length(ag_vector_of(rest->translation));
    *joint = (joint_reach){.own_scale = largest_part(ag_vector_of(rest->scale)),
                           .last = parent->last,
                           .is_carried = parent->travels || parent->is_carried,
                           .chain = parent->chain};
    for (size_t kind = 0; kind < AG_JOINT_TRACK_KINDS; kind++) {
        const ag_track_source *source = sources[ag_lane_index(id, kind)];
        if (!source) continue;
        const track_box box = find_box(source);
        if (kind == AG_TRACK_TRANSLATION) bone = ag_max(bone, ag_length(far_corner(&box)));
        if (kind == AG_TRACK_SCALE) joint->own_scale = ag_max(joint->own_scale, largest_part(far_corner(&box)));
        ag_packed_track *track = packer->lanes[ag_lane_index(id, kind)] = &packer->tracks[packer->track_count++];
        *track = (ag_packed_track){.source = source, .above = joint->last, .spread = spread_of(source, &box)};
        track->moves = ag_track_moves(source, ag_joint_track_width(source->kind));
        if (kind == AG_TRACK_TRANSLATION) joint->travels = track->moves;
        joint->last = track;
        joint->chain++;
    }
    if (joint->chain > packer->longest_chain) packer->longest_chain = joint->chain;
    const ag_figure_joint *figure = &packer->figures[id];
    joint->own_scale = ag_shown_scale(joint->own_scale);
    joint->bone = ag_levered(bone, parent->scale);
    joint->scale = ag_levered(joint->own_scale, parent->scale);
    /* A point near the joint moves away from it as the joint grows. */
    const double growth = figure->rest_scale > 0 ? joint->scale / figure->rest_scale : 1;
    joint->reach = ag_levered(SKIN_DISTANCE * figure->size, ag_max(growth, 1));
}

static double ratio(double length, double unit) {
    return length == 0 ? 0 : unit > 0 && isfinite(length) ? length / unit : INFINITY;
}

static void set_levers(const ag_packer *packer, const joint_reach *joints, ag_packed_track *track) {
    const ag_joint id = track->source->target, parent = packer->builder->model->joints[id].parent;
    const double size = packer->figures[id].size;
    /* A joint of the trunk that only turns, below one that travels, is a spine. */
    track->may_be_root = packer->figures[id].is_trunk && (joints[id].travels || !joints[id].is_carried);
    if (track->source->kind == AG_TRACK_TRANSLATION) {
        track->lever = ratio(parent == AG_NONE ? 1 : joints[parent].scale, size);
        return;
    }
    const double unit = track->source->kind == AG_TRACK_SCALE ? joints[id].own_scale : 1;
    track->lever = ratio(ratio(joints[id].reach, size), unit);
    track->own_lever = ratio(ATTACHMENT_DISTANCE, unit);
}

/* The first build of an animation may use half of the bound. That leaves room for combinations, which round the same
 * keys again. Each of those may use nine tenths of what is left, so the bound is never used up. */
static void find_allowance(ag_packer *packer) {
    const ag_model_builder *builder = packer->builder;
    const ag_accuracy before = builder->inherited ? builder->inherited[packer->id] : (ag_accuracy){0};
    const float bound = ag_max_float(builder->error_bound, before.bound);
    builder->model->animations[packer->id].accuracy = (ag_accuracy){bound, before.error};
    packer->keeps_keys = before.bound == bound;
    packer->allowance = ag_min(0.5 * bound, 0.9 * ((double)bound - before.error));
}

void ag_weigh_tracks(ag_packer *packer) {
    static const joint_reach origin = {.scale = 1};
    const ag_model *model = packer->builder->model;
    const ag_animation_source *animation = &packer->builder->source->animations[packer->id];
    const size_t lane_count = (size_t)ag_track_block_count(model) * AG_JOINT_TRACK_KINDS * AG_TRACK_BLOCK_JOINTS;
    typedef const ag_track_source *source_lane;
    typedef ag_packed_track *track_lane;
    source_lane *sources = AG_POOL_TAKE(&packer->pool, source_lane, lane_count);
    joint_reach *joints = AG_POOL_TAKE(&packer->pool, joint_reach, ag_joint_count(model));
    packer->lanes = AG_POOL_TAKE(&packer->pool, track_lane, lane_count);
    packer->tracks = AG_POOL_TAKE(&packer->pool, ag_packed_track, animation->track_count);
    packer->track_count = packer->longest_chain = 0;
    find_allowance(packer);
    if (ag_build_failed(packer->builder)) return;
    for (uint32_t i = 0; i < animation->track_count; i++) {
        const ag_track_source *track = &animation->tracks[i];
        if (track->kind != AG_TRACK_CURVE) sources[ag_lane_index(track->target, track->kind)] = track;
    }
    for (const ag_joint_link *link = model->links; link < model->links + ag_joint_count(model); link++)
        add_joint(packer, sources, link->joint, link->parent == AG_NONE ? &origin : &joints[link->parent],
                  &joints[link->joint]);
    for (uint32_t i = ag_joint_count(model); i--;) {
        const ag_joint_link link = model->links[i];
        if (link.parent == AG_NONE) continue;
        joints[link.parent].reach =
            ag_max(joints[link.parent].reach, joints[link.joint].bone + joints[link.joint].reach);
    }
    for (uint32_t i = 0; i < packer->track_count; i++) set_levers(packer, joints, &packer->tracks[i]);
}
