/* The local transforms from the top of a skeleton down to one joint, along which points, vectors and turns are carried.
 *
 * "Space n" is the space in which link n is given: that of its parent. So space 0 is model space, and space n + 1 is
 * the own space of link n. A solver carries its target down into the space of the joint that it turns. That needs no
 * inverse matrix, and holds under any scale. */
#ifndef AG_POSE_JOINT_PATH_H
#define AG_POSE_JOINT_PATH_H

#include "pose/pose.h"
#include "pose/turns.h"

typedef struct ag_path_link {
    ag_turn rotation;
    vec3s translation, scale;
    ag_joint joint;
} ag_path_link;

typedef struct ag_joint_path {
    const ag_model *model;
    const ag_joint_block *source; /* the pose that the links are read from */
    ag_path_link *links;
    uint32_t count;
} ag_joint_path;

AG_INLINE vec3s ag_read_lane(const float (*rows)[AG_BLOCK_JOINTS], ag_joint joint) {
    const size_t lane = joint % AG_BLOCK_JOINTS;
    return ag_vec3(rows[0][lane], rows[1][lane], rows[2][lane]);
}

AG_INLINE void ag_write_lane(float (*rows)[AG_BLOCK_JOINTS], ag_joint joint, vec3s value) {
    for (size_t i = 0; i < 3; i++) rows[i][joint % AG_BLOCK_JOINTS] = value.raw[i];
}

AG_INLINE ag_turn ag_read_rotation(const ag_joint_block *pose, ag_joint joint) {
    const ag_joint_block *block = &pose[joint / AG_BLOCK_JOINTS];
    return (ag_turn){ag_read_lane(block->rotation, joint), block->rotation[3][joint % AG_BLOCK_JOINTS]};
}

AG_INLINE ag_path_link ag_read_link(const ag_joint_block *pose, ag_joint joint) {
    const ag_joint_block *block = &pose[joint / AG_BLOCK_JOINTS];
    return (ag_path_link){ag_read_rotation(pose, joint), ag_read_lane(block->translation, joint),
                          ag_read_lane(block->scale, joint), joint};
}

/* These two leave the joint alone if the value is unusable, as it is below a joint whose scale is 0. */
AG_INLINE void ag_write_rotation(ag_joint_block *pose, ag_joint joint, ag_turn rotation) {
    if (!(fabsf(ag_turn_dot(rotation, rotation) - 1) < 1e-3F)) return;
    ag_joint_block *block = &pose[joint / AG_BLOCK_JOINTS];
    ag_write_lane(block->rotation, joint, rotation.xyz);
    block->rotation[3][joint % AG_BLOCK_JOINTS] = rotation.w;
}

AG_INLINE void ag_write_translation(ag_joint_block *pose, ag_joint joint, vec3s translation) {
    if (glms_vec3_norm2(translation) < 1e30F)
        ag_write_lane(pose[joint / AG_BLOCK_JOINTS].translation, joint, translation);
}

/* An empty path. Its links lie in the pose's scratch memory, which has room for one more than there are joints. */
AG_INLINE ag_joint_path ag_start_path(const ag_pose *pose, const ag_joint_block *source) {
    _Static_assert((AG_BLOCK_JOINTS + 1) * sizeof(ag_path_link) <= 2 * sizeof(ag_joint_block), "the links must fit");
    return (ag_joint_path){pose->model, source, (ag_path_link *)(void *)pose->scratch, 0};
}

/* Adds the links down to `joint`, which must lie below the path's last. Returns the index of its link. */
uint32_t ag_extend_path(ag_joint_path *path, ag_joint joint);

/* ---- Carrying. Each takes a value in space `from`, and returns it in space `to`. ---- */

AG_INLINE vec3s ag_vector_up(const ag_joint_path *path, vec3s vector, uint32_t from, uint32_t to) {
    for (; from > to; from--) {
        const ag_path_link *link = &path->links[from - 1];
        vector = ag_turned(link->rotation, glms_vec3_mul(vector, link->scale));
    }
    return vector;
}

AG_INLINE vec3s ag_point_up(const ag_joint_path *path, vec3s point, uint32_t from, uint32_t to) {
    for (; from > to; from--)
        point = glms_vec3_add(ag_vector_up(path, point, from, from - 1), path->links[from - 1].translation);
    return point;
}

AG_INLINE vec3s ag_vector_down(const ag_joint_path *path, vec3s vector, uint32_t from, uint32_t to) {
    for (; from < to; from++) {
        const ag_path_link *link = &path->links[from];
        vector = glms_vec3_div(ag_turned(ag_undone(link->rotation), vector), link->scale);
    }
    return vector;
}

AG_INLINE vec3s ag_point_down(const ag_joint_path *path, vec3s point, uint32_t from, uint32_t to) {
    for (; from < to; from++)
        point = ag_vector_down(path, glms_vec3_sub(point, path->links[from].translation), from, from + 1);
    return point;
}

/* Scales of mixed signs amount to half a turn, about the axis whose sign differs from the other two. */
AG_INLINE ag_turn ag_with_turn_of_scale(ag_turn rotation, vec3s scale) {
    const bool x = scale.raw[0] < 0, y = scale.raw[1] < 0, z = scale.raw[2] < 0;
    if (AG_LIKELY(x == y && y == z)) return rotation;
    return ag_after(rotation, (ag_turn){ag_vec3(y == z, x == z, x == y), 0});
}

/* A turn is carried by its axis, on which the size of a scale has no effect. */
AG_INLINE ag_turn ag_turn_up(const ag_joint_path *path, ag_turn turn, uint32_t from, uint32_t to) {
    for (; from > to; from--) {
        const ag_path_link *link = &path->links[from - 1];
        turn.xyz = ag_turned(ag_with_turn_of_scale(link->rotation, link->scale), turn.xyz);
    }
    return turn;
}

AG_INLINE ag_turn ag_turn_down(const ag_joint_path *path, ag_turn turn, uint32_t from, uint32_t to) {
    for (; from < to; from++) {
        const ag_path_link *link = &path->links[from];
        turn.xyz = ag_turned(ag_undone(ag_with_turn_of_scale(link->rotation, link->scale)), turn.xyz);
    }
    return turn;
}

#endif
