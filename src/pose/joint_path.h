/* The local transforms from the top of a skeleton down to one joint, along which points, vectors and turns are carried.
 *
 * Link n is that of the joint at depth n. "Space n" is the space in which link n is given: that of its parent. So space
 * 0 is model space, and space n + 1 is the own space of link n. A solver carries its target down into the space of the
 * joint that it turns. That needs no inverse matrix, and holds under any scale. */
#ifndef AG_POSE_JOINT_PATH_H
#define AG_POSE_JOINT_PATH_H

#include "pose/pose.h"
#include "pose/turns.h"

typedef struct ag_path_link {
    ag_turn rotation;
    ag_vec translation;
    ag_quad scale; /* with 1 in the fourth lane */
    ag_joint joint;
    /* By more than an exporter's noise. Carrying skips the rotation or the scale of a link that is not. */
    bool is_turned, is_scaled;
} ag_path_link;

typedef struct ag_joint_path {
    const ag_model *model;
    const ag_joint_block *source; /* the pose that the links are read from */
    ag_path_link *links;
    size_t known; /* so many links from the top have been read, and still are as the pose has them */
} ag_joint_path;

/* The rows are those of one part of a joint's block. */
AG_INLINE ag_quad ag_read_lane(const float (*rows)[AG_BLOCK_JOINTS], ag_joint joint, float fourth) {
    const size_t lane = joint % AG_BLOCK_JOINTS;
    return ag_quad_of(rows[0][lane], rows[1][lane], rows[2][lane], fourth);
}

AG_INLINE void ag_write_lane(float (*rows)[AG_BLOCK_JOINTS], int row_count, ag_joint joint, ag_quad value) {
    for (int row = 0; row < row_count; row++) rows[row][joint % AG_BLOCK_JOINTS] = ag_quad_lane(value, row);
}

AG_INLINE ag_turn ag_read_rotation(const ag_joint_block *pose, ag_joint joint) {
    const ag_joint_block *block = &pose[joint / AG_BLOCK_JOINTS];
    return ag_read_lane(block->rotation, joint, block->rotation[3][joint % AG_BLOCK_JOINTS]);
}

/* The next two test bits, which takes fewer steps than comparing three floats. */
AG_INLINE bool ag_is_turned(const ag_joint_block *block, size_t lane) {
    const uint32_t axis_bits = ag_bits_of(block->rotation[0][lane]) | ag_bits_of(block->rotation[1][lane]) |
                               ag_bits_of(block->rotation[2][lane]);
    return axis_bits << 1 >= ag_bits_of(0x1p-20F) << 1;
}

AG_INLINE bool ag_is_scaled(const ag_joint_block *block, size_t lane) {
    const uint32_t noise = 64, lowest = ag_bits_of(1) - noise; /* in a float's last places */
    return ((ag_bits_of(block->scale[0][lane]) - lowest) | (ag_bits_of(block->scale[1][lane]) - lowest) |
            (ag_bits_of(block->scale[2][lane]) - lowest)) >= 2 * noise;
}

AG_INLINE ag_path_link ag_read_link(const ag_joint_block *pose, ag_joint joint) {
    const ag_joint_block *block = &pose[joint / AG_BLOCK_JOINTS];
    const size_t lane = joint % AG_BLOCK_JOINTS;
    const bool is_scaled = ag_is_scaled(block, lane);
    return (ag_path_link){ag_read_rotation(pose, joint),
                          ag_read_lane(block->translation, joint, 0),
                          AG_UNLIKELY(is_scaled) ? ag_read_lane(block->scale, joint, 1) : ag_quad_all(1),
                          joint,
                          ag_is_turned(block, lane),
                          is_scaled};
}

/* Whether it has length 1. A turn that is worked out below a joint whose scale is 0 does not. */
AG_INLINE bool ag_is_usable_turn(ag_turn turn) { return AG_LIKELY(fabsf(ag_square(turn) - 1) < 1e-4F); }

/* A solver checks an earlier value and then calls this, so that nothing has to wait for a check of its last result. */
AG_INLINE void ag_write_usable_rotation(ag_joint_block *pose, ag_joint joint, ag_turn rotation) {
    ag_write_lane(pose[joint / AG_BLOCK_JOINTS].rotation, 4, joint, rotation);
}

/* These two leave the joint alone if the value is unusable. */
AG_INLINE void ag_write_rotation(ag_joint_block *pose, ag_joint joint, ag_turn rotation) {
    if (ag_is_usable_turn(rotation)) ag_write_usable_rotation(pose, joint, rotation);
}

AG_INLINE void ag_write_translation(ag_joint_block *pose, ag_joint joint, ag_vec translation) {
    /* Adding 1 rounds away an exporter's noise. Its square could be denormal, which is slow to compute. */
    if (AG_LIKELY(ag_square(ag_quad_add(translation, ag_quad_all(1))) < 1e30F))
        ag_write_lane(pose[joint / AG_BLOCK_JOINTS].translation, 3, joint, translation);
}

/* The links lie in the pose's scratch memory. */
AG_INLINE ag_joint_path ag_start_path(const ag_pose *pose, const ag_joint_block *source) {
    _Static_assert(AG_BLOCK_JOINTS * sizeof(ag_path_link) <= 2 * sizeof(ag_joint_block), "the links must fit");
    return (ag_joint_path){pose->model, source, (ag_path_link *)(void *)pose->scratch, 0};
}

AG_INLINE size_t ag_depth_of(const ag_joint_path *path, ag_joint joint) { return path->model->joints[joint].depth; }

/* Makes it the path down to `joint`, and returns the depth of that. Links that it knows are not read again. */
AG_INLINE size_t ag_read_path(ag_joint_path *path, ag_joint joint) {
    const ag_joint_def *joints = path->model->joints;
    const size_t depth = joints[joint].depth;
    const ag_path_link *first_unknown = path->links + path->known;
    for (ag_path_link *link = path->links + depth; link >= first_unknown || link->joint != joint; link--) {
        *link = ag_read_link(path->source, joint);
        if (link == path->links) break;
        joint = joints[joint].parent;
    }
    path->known = depth + 1;
    return depth;
}

/* For a change to the link at this depth, or to its joint in the pose. The links stay where they are. */
AG_INLINE void ag_forget_from(ag_joint_path *path, size_t depth) {
    if (depth < path->known) path->known = depth;
}

/* ---- Carrying. Each takes a value in space `from`, and returns it in space `to`. ---- */

AG_INLINE ag_vec ag_vector_up(const ag_joint_path *path, ag_vec vector, size_t from, size_t to) {
    for (; from > to; from--) {
        const ag_path_link *link = &path->links[from - 1];
        if (AG_UNLIKELY(link->is_scaled)) vector = ag_quad_mul(vector, link->scale);
        if (link->is_turned) vector = ag_turned(link->rotation, vector);
    }
    return vector;
}

AG_INLINE ag_vec ag_point_up(const ag_joint_path *path, ag_vec point, size_t from, size_t to) {
    for (; from > to; from--)
        point = ag_quad_add(ag_vector_up(path, point, from, from - 1), path->links[from - 1].translation);
    return point;
}

AG_INLINE ag_vec ag_vector_down(const ag_joint_path *path, ag_vec vector, size_t from, size_t to) {
    for (; from < to; from++) {
        const ag_path_link *link = &path->links[from];
        if (link->is_turned) vector = ag_turned(ag_undone(link->rotation), vector);
        if (AG_UNLIKELY(link->is_scaled)) vector = ag_quad_mul(vector, ag_quad_div(ag_quad_all(1), link->scale));
    }
    return vector;
}

AG_INLINE ag_vec ag_point_down(const ag_joint_path *path, ag_vec point, size_t from, size_t to) {
    for (; from < to; from++)
        point = ag_vector_down(path, ag_quad_sub(point, path->links[from].translation), from, from + 1);
    return point;
}

/* Scales of mixed signs amount to half a turn, about the axis whose sign differs from the other two. */
AG_INLINE ag_turn ag_with_turn_of_scale(ag_turn rotation, ag_quad scale) {
    const bool x = ag_quad_lane(scale, 0) < 0, y = ag_quad_lane(scale, 1) < 0, z = ag_quad_lane(scale, 2) < 0;
    if (AG_LIKELY(x == y && y == z)) return rotation;
    return ag_after(rotation, ag_vec3((float)(y == z), (float)(x == z), (float)(x == y)));
}

/* Takes a turn through a scale, either way. Each part of its axis is negated once for each other axis that is
 * reflected. */
AG_INLINE ag_turn ag_turn_through_scale(ag_turn turn, ag_quad scale) {
    return ag_quad_flip(turn, ag_quad_mul(ag_quad_pick(scale, 1, 2, 0, 3), ag_quad_pick(scale, 2, 0, 1, 3)));
}

AG_INLINE ag_turn ag_turn_up(const ag_joint_path *path, ag_turn turn, size_t from, size_t to) {
    for (; from > to; from--) {
        const ag_path_link *link = &path->links[from - 1];
        if (AG_UNLIKELY(link->is_scaled)) turn = ag_turn_through_scale(turn, link->scale);
        if (link->is_turned) turn = ag_turned(link->rotation, turn);
    }
    return turn;
}

AG_INLINE ag_turn ag_turn_down(const ag_joint_path *path, ag_turn turn, size_t from, size_t to) {
    for (; from < to; from++) {
        const ag_path_link *link = &path->links[from];
        if (link->is_turned) turn = ag_turned(ag_undone(link->rotation), turn);
        if (AG_UNLIKELY(link->is_scaled)) turn = ag_turn_through_scale(turn, link->scale);
    }
    return turn;
}

#endif
