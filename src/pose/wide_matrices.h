/* The kernels that make matrices. Local matrices are made for several joints at once. They are then multiplied one
 * joint at a time, taking each number straight from its row, so that nothing is transposed. */
#ifndef AG_POSE_WIDE_MATRICES_H
#define AG_POSE_WIDE_MATRICES_H

#include "base/quad.h"
#include "pose/wide_clips.h"

/* The rows of a block's local matrices: four columns of three numbers. */
enum { MATRIX_ROWS = 12 };

AG_INLINE void find_local_matrices(const ag_joint_block *pose, size_t lane, float *rows) {
    const wide4 q = load4(pose->rotation[0] + lane);
    const wide3 scale = load3(pose->scale[0] + lane),
                twice = {wide_add(q.x, q.x), wide_add(q.y, q.y), wide_add(q.z, q.z)};
    const wide xx = wide_mul(q.x, twice.x), yy = wide_mul(q.y, twice.y), zz = wide_mul(q.z, twice.z);
    const wide xy = wide_mul(q.x, twice.y), xz = wide_mul(q.x, twice.z), yz = wide_mul(q.y, twice.z);
    const wide3 w = times3(twice, q.w);
    const wide one = wide_set(1);
    store3(rows, times3((wide3){wide_sub(one, wide_add(yy, zz)), wide_add(xy, w.z), wide_sub(xz, w.y)}, scale.x));
    store3(rows + 3 * ROW,
           times3((wide3){wide_sub(xy, w.z), wide_sub(one, wide_add(xx, zz)), wide_add(yz, w.x)}, scale.y));
    store3(rows + 6 * ROW,
           times3((wide3){wide_add(xz, w.y), wide_sub(yz, w.x), wide_sub(one, wide_add(xx, yy))}, scale.z));
    store3(rows + 9 * ROW, load3(pose->translation[0] + lane));
}

typedef struct columns {
    ag_quad x, y, z, translation;
} columns;

AG_INLINE columns load_columns(const ag_matrix *matrix) {
    return (columns){ag_quad_load(matrix->m), ag_quad_load(matrix->m + 4), ag_quad_load(matrix->m + 8),
                     ag_quad_load(matrix->m + 12)};
}

AG_INLINE ag_quad transform_column(const columns *by, const float *column, size_t step) {
    const ag_quad sum = ag_quad_mul_add(by->y, ag_quad_all(column[step]), ag_quad_mul(by->x, ag_quad_all(column[0])));
    return ag_quad_mul_add(by->z, ag_quad_all(column[2 * step]), sum);
}

/* Multiplies `parent` by an affine matrix. Within a column of that, numbers are `step` floats apart, and its
 * columns start `stride` floats apart. */
AG_INLINE void multiply(const ag_matrix *parent, const float *local, size_t step, size_t stride, ag_matrix *product) {
    const columns by = load_columns(parent);
    ag_quad_store(product->m, transform_column(&by, local, step));
    ag_quad_store(product->m + 4, transform_column(&by, local + stride, step));
    ag_quad_store(product->m + 8, transform_column(&by, local + 2 * stride, step));
    ag_quad_store(product->m + 12, ag_quad_add(transform_column(&by, local + 3 * stride, step), by.translation));
}

/* What one joint's multiplication reads and writes. */
typedef struct joint_operands {
    const ag_matrix *parent;
    const float *local;
    ag_matrix *product;
} joint_operands;

AG_INLINE joint_operands operands_of(const ag_matrix *parent, const float *scratch, size_t joint, ag_matrix *matrices) {
    return (joint_operands){parent, scratch + joint + joint / ROW * (MATRIX_ROWS - 1) * ROW, &matrices[joint]};
}

AG_INLINE void place_joint(joint_operands joint) { multiply(joint.parent, joint.local, ROW, 3 * ROW, joint.product); }

/* Each link is read one joint ahead, so that a joint's loads need not wait for their addresses. */
AG_INLINE void place_children(const ag_joint_link *link, const ag_joint_link *end, const float *scratch,
                              ag_matrix *matrices) {
    joint_operands joint = operands_of(&matrices[link->parent], scratch, link->joint, matrices);
    while (++link < end) {
        const joint_operands next = operands_of(&matrices[link->parent], scratch, link->joint, matrices);
        place_joint(joint);
        joint = next;
    }
    place_joint(joint);
}

static void to_model_space(const ag_model *model, const ag_joint_block *pose, float *scratch, ag_matrix *matrices) {
    static const ag_matrix identity = AG_IDENTITY;
    for (size_t block = 0; block < model->block_count; block++)
        EACH_LANE (lane) find_local_matrices(pose + block, lane, scratch + block * MATRIX_ROWS * ROW + lane);
    const ag_joint_link *link = model->links, *const end = link + model->counts[AG_MODEL_JOINTS];
    for (; link < end && link->parent == AG_NONE; link++)
        place_joint(operands_of(&identity, scratch, link->joint, matrices));
    if (link < end) place_children(link, end, scratch, matrices);
}

static void skin(const ag_skin_source *given, const ag_matrix *matrices, ag_matrix *skinning) {
    const ag_skin_source copy = *given;
    for (size_t i = 0; i < copy.joint_count; i++)
        multiply(&matrices[copy.joints[i]], copy.inverse_binds[i].m, 1, 4, &skinning[i]);
}

#define ALL_POSE_KERNELS                                                                                             \
    {                                                                                                                \
        scale_down, add_track_blocks, sample_track_blocks, add_pose, add_difference, add_offset, reflect, normalize, \
            to_model_space, skin                                                                                     \
    }

#endif
