/* The public calls that create a pose, and read its joints, curves and matrices. */
#include "pose/pose.h"

#include "base/float_mode.h"
#include "blend/blend.h"
#include "model/lanes.h"

#include <string.h>

/* Where each buffer of an ag_pose starts, counted in poses. */
enum {
    CURRENT,
    PROBES,
    SCRATCH = PROBES + AG_PROBE_POSES,
    BELOW = SCRATCH + 2,
    UNMIRRORED,
    LAYER_ALONE,
    ORIENTATIONS,
    SPIN_STATES = ORIENTATIONS + 2
};
_Static_assert(sizeof(float[4]) * AG_ORIENTATION_SETS * AG_BLOCK_JOINTS <= 2 * sizeof(ag_joint_block), "they must fit");

static const ag_pose_kernels *find_kernels(ag_isa isa) {
    const ag_kernels *available = ag_find_kernels(isa);
    if (!available) return NULL;
    switch (available->isa) {
#if defined(AG_X86)
    case AG_ISA_SSE2: return &ag_sse2_pose_kernels;
    case AG_ISA_AVX2: return &ag_avx2_pose_kernels;
    case AG_ISA_AVX512: return &ag_avx512_pose_kernels;
#elif defined(AG_NEON)
    case AG_ISA_NEON: return &ag_neon_pose_kernels;
#elif defined(AG_SIMD128)
    case AG_ISA_SIMD128: return &ag_simd128_pose_kernels;
#endif
    default: return &ag_portable_pose_kernels;
    }
}

static size_t buffer_bytes(const ag_model *model) {
    return (SPIN_STATES + (model->spins ? AG_SPIN_POSES : 0U)) * model->pose_bytes;
}

size_t ag_pose_size(const ag_model *model, const ag_pose_options *options) {
    (void)options; /* no option changes it */
    return model ? ag_round_up(sizeof(ag_pose), AG_ALIGNMENT) + AG_POSE_ALIGNMENT + buffer_bytes(model) : 0;
}

ag_pose *ag_pose_init(void *memory, size_t size, const ag_model *model, const ag_pose_options *options) {
    const ag_pose_kernels *kernels = find_kernels(options ? options->isa : AG_ISA_BEST);
    if (!memory || (uintptr_t)memory % AG_ALIGNMENT || !model || size < ag_pose_size(model, options) || !kernels)
        return NULL;
    ag_pose *pose = memory;
    char *first = (char *)memory + (ag_round_up((uintptr_t)(pose + 1), AG_POSE_ALIGNMENT) - (uintptr_t)memory);
    *pose = (ag_pose){.model = model,
                      .kernels = kernels,
                      .current = ag_nth_pose(model, first, CURRENT),
                      .probes = ag_nth_pose(model, first, PROBES),
                      .scratch = ag_nth_pose(model, first, SCRATCH),
                      .below = ag_nth_pose(model, first, BELOW),
                      .unmirrored = ag_nth_pose(model, first, UNMIRRORED),
                      .layer_alone = ag_nth_pose(model, first, LAYER_ALONE),
                      .orientations = (float *)ag_nth_pose(model, first, ORIENTATIONS),
                      .spin_states = ag_nth_pose(model, first, SPIN_STATES)};
    AG_ASSERT(first + buffer_bytes(model) <= (char *)memory + size);
    memcpy(pose->current, model->rest, model->pose_bytes);
    return pose;
}

ag_pose *ag_pose_create(const ag_model *model, const ag_pose_options *options) {
    if (!model) return NULL;
    ag_memory memory = model->memory;
    void *block = ag_allocate(&memory, ag_pose_size(model, options));
    ag_pose *pose = ag_pose_init(block, ag_pose_size(model, options), model, options);
    if (!pose) ag_release(&memory, block, ag_pose_size(model, options));
    return pose;
}

void ag_pose_destroy(ag_pose *pose) {
    if (pose) ag_release(&pose->model->memory, pose, ag_pose_size(pose->model, NULL));
}

static ag_status check_capacity(const void *items, size_t capacity, size_t needed) {
    return needed && !items ? AG_ERROR_ARGUMENT : capacity < needed ? AG_ERROR_NO_ROOM : AG_OK;
}

ag_status ag_pose_transforms(const ag_pose *pose, ag_transform *transforms, size_t capacity) {
    if (!pose) return AG_ERROR_ARGUMENT;
    const uint32_t count = ag_joint_count(pose->model);
    const ag_status status = check_capacity(transforms, capacity, count);
    for (ag_joint id = 0; !status && id < count; id++) transforms[id] = ag_get_lane(pose->current, id);
    return status;
}

ag_status ag_check_pose_joint(const ag_pose *pose, ag_joint joint, const ag_transform *transform) {
    return !pose || !transform ? AG_ERROR_ARGUMENT : joint < ag_joint_count(pose->model) ? AG_OK : AG_ERROR_UNKNOWN_ID;
}

ag_status ag_pose_get_joint(const ag_pose *pose, ag_joint joint, ag_transform *transform) {
    const ag_status status = ag_check_pose_joint(pose, joint, transform);
    if (!status) *transform = ag_get_lane(pose->current, joint);
    return status;
}

ag_status ag_pose_set_joint(ag_pose *pose, ag_joint joint, const ag_transform *transform) {
    const ag_status status = ag_check_pose_joint(pose, joint, transform);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    ag_transform normalized = *transform;
    const bool is_valid = ag_transform_is_in_range(&normalized) && ag_has_length(normalized.rotation);
    if (is_valid) {
        ag_store_quaternion(normalized.rotation, ag_normalized(ag_quaternion_of(normalized.rotation)));
        ag_set_lane(pose->current, joint, &normalized);
    }
    ag_leave_float_mode(host);
    return is_valid ? AG_OK : AG_ERROR_BAD_VALUE;
}

ag_status ag_pose_curve(const ag_pose *pose, ag_curve curve, float *values, size_t capacity) {
    if (!pose) return AG_ERROR_ARGUMENT;
    if (curve >= ag_curve_count(pose->model)) return AG_ERROR_UNKNOWN_ID;
    const ag_curve_def *def = &pose->model->curves[curve];
    const ag_status status = check_capacity(values, capacity, def->width);
    if (!status && values)
        memcpy(values, ag_const_curves_of(pose->model, pose->current) + def->first, def->width * sizeof *values);
    return status;
}

ag_status ag_pose_matrices(ag_pose *pose, ag_matrix *matrices, size_t capacity) {
    const ag_status status = pose ? check_capacity(matrices, capacity, ag_joint_count(pose->model)) : AG_ERROR_ARGUMENT;
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    pose->kernels->to_model_space(pose->model, pose->current, (float *)pose->scratch, matrices);
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_pose_skin(const ag_pose *pose, ag_skin skin, const ag_matrix *matrices, ag_matrix *skinning,
                       size_t capacity) {
    if (!pose || !matrices || matrices == skinning) return AG_ERROR_ARGUMENT;
    if (skin >= ag_skin_count(pose->model)) return AG_ERROR_UNKNOWN_ID;
    const ag_status status = check_capacity(skinning, capacity, pose->model->skins[skin].joint_count);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    pose->kernels->skin(&pose->model->skins[skin], matrices, skinning);
    ag_leave_float_mode(host);
    return AG_OK;
}
