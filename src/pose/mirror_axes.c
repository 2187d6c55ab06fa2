/* Finds the plane of a mirror, and how each joint's axes lie to its partner's.
 *
 * In model space a mirrored joint is M * G * C. G is its partner's transform, M the reflection in the plane, and C
 * takes the joint's axes to its partner's, as they lie in a symmetric pose. That holds for any bone axes. A local
 * transform L of the partner so becomes inverse(C of the parent) * L * C. */
#include "model/lanes.h"
#include "pose/mirror.h"

/* A partner's rest scale that is smaller than this fraction of the joint's own counts as 0. */
#define MIN_SCALE_RATIO 1e-6F

static bool is_counted_pair(const ag_mirror_builder *builder, const bool *is_counted, ag_joint joint) {
    const ag_joint partner = builder->partners[joint];
    return partner != AG_NONE && joint < partner && is_counted[joint] && is_counted[partner];
}

/* The normal is the sum of the vectors between partners, each signed to agree with the longest. */
static ag_plane plane_between_pairs(const ag_mirror_builder *builder, const ag_vector *positions,
                                    const bool *is_counted) {
    ag_vector widest = {0}, across = {0}, middle = {0};
    uint32_t pairs = 0;
    for (ag_joint joint = 0; joint < ag_joint_count(builder->model); joint++) {
        if (!is_counted_pair(builder, is_counted, joint)) continue;
        const ag_vector apart = ag_minus(positions[joint], positions[builder->partners[joint]]);
        if (ag_dot(apart, apart) > ag_dot(widest, widest)) widest = apart;
    }
    for (ag_joint joint = 0; joint < ag_joint_count(builder->model); joint++) {
        if (!is_counted_pair(builder, is_counted, joint)) continue;
        const ag_vector other = positions[builder->partners[joint]], apart = ag_minus(positions[joint], other);
        across = ag_plus_scaled(across, apart, ag_dot(apart, widest) < 0 ? -1 : 1);
        middle = ag_plus_scaled(middle, ag_plus(positions[joint], other), 0.5);
        pairs++;
    }
    return (ag_plane){.normal = ag_direction_or(across, (ag_vector){0}),
                      .point = ag_scaled(middle, pairs ? 1.0 / pairs : 0)};
}

ag_plane ag_fit_plane(const ag_mirror_builder *builder, const ag_vector *positions, const bool *is_counted) {
    ag_plane plane = plane_between_pairs(builder, positions, is_counted);
    double farthest = 0;
    for (ag_joint joint = 0; joint < ag_joint_count(builder->model); joint++) {
        if (is_counted[joint]) plane.size = ag_max(2 * ag_distance(positions[joint], plane.point), plane.size);
        if (!is_counted_pair(builder, is_counted, joint)) continue;
        const ag_vector image = ag_reflected(ag_minus(positions[joint], plane.point), plane.normal);
        const double error = ag_distance(ag_plus(plane.point, image), positions[builder->partners[joint]]);
        if (error > farthest) plane.worst = joint;
        farthest = ag_max(error, farthest);
    }
    if (!isfinite(plane.size) || !(plane.size > 0)) return (ag_plane){0};
    plane.error = farthest / plane.size;
    return plane;
}

static ag_vector bind_position(const ag_transform *inverse) {
    const ag_vector turned =
        ag_rotate(ag_conjugate(ag_quaternion_of(inverse->rotation)), ag_vector_of(inverse->translation));
    return (ag_vector){-turned.x / inverse->scale[0], -turned.y / inverse->scale[1], -turned.z / inverse->scale[2]};
}

/* Each skin may have a space of its own, so only the largest is used. */
ag_bind_pose ag_find_bind_pose(ag_mirror_builder *builder) {
    const ag_model *model = builder->model;
    const ag_skin_source *skin = NULL;
    for (ag_skin id = 0; id < ag_skin_count(model); id++)
        if (!skin || model->skins[id].joint_count > skin->joint_count) skin = &model->skins[id];
    bool *is_skinned = AG_MIRROR_SCRATCH(builder, bool, ag_joint_count(model));
    ag_transform *inverse = AG_MIRROR_SCRATCH(builder, ag_transform, ag_joint_count(model));
    ag_vector *positions = AG_MIRROR_SCRATCH(builder, ag_vector, ag_joint_count(model));
    if (!skin || builder->reporter->memory->failed) return (ag_bind_pose){0};
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const ag_joint joint = skin->joints[i];
        const float *scale = inverse[joint].scale;
        ag_decompose(&skin->inverse_binds[i], &inverse[joint]);
        is_skinned[joint] = scale[0] != 0 && scale[1] != 0 && scale[2] != 0;
        if (is_skinned[joint]) positions[joint] = bind_position(&inverse[joint]);
    }
    const ag_plane plane = ag_fit_plane(builder, positions, is_skinned);
    const bool is_symmetric = ag_length(plane.normal) > 0 && plane.error <= AG_NEARLY_SYMMETRIC;
    return (ag_bind_pose){is_symmetric ? is_skinned : NULL, inverse, plane};
}

/* ---- Axes ---- */

/* A rotation or a reflection: with a `sign` of -1, the rotated vector is also negated. */
typedef struct axes {
    ag_quaternion rotation;
    double sign;
} axes;

static axes product(axes a, axes b) { return (axes){ag_product(a.rotation, b.rotation), a.sign * b.sign}; }
static axes inverse(axes a) { return (axes){ag_conjugate(a.rotation), a.sign}; }
static axes reflection_in(ag_vector normal) { return (axes){{normal, 0}, -1}; }
static ag_vector transformed(axes a, ag_vector to) { return ag_scaled(ag_rotate(a.rotation, to), a.sign); }

/* A negative scale is a reflection. */
static axes scale_reflections(const float scale[3]) {
    axes signs = {{.w = 1}, 1};
    for (size_t i = 0; i < 3; i++)
        if (scale[i] < 0) signs = product(signs, reflection_in(ag_unit_axis(i)));
    return signs;
}

static axes axes_of(const ag_transform *transform) {
    return product((axes){ag_normalized(ag_quaternion_of(transform->rotation)), 1},
                   scale_reflections(transform->scale));
}

static uint8_t main_axis_of(ag_vector a) {
    return fabs(a.x) >= fabs(a.y) && fabs(a.x) >= fabs(a.z) ? 0 : fabs(a.y) >= fabs(a.z) ? 1 : 2;
}

/* How one joint's local transform follows from its partner's. */
typedef struct reflection {
    axes before;      /* the inverse of its parent's C */
    axes own;         /* its C */
    ag_vector offset; /* is added to the translation, so that the rest pose maps to itself */
} reflection;

static void store_rows(float (*rows)[AG_BLOCK_JOINTS], uint32_t lane, ag_quaternion value, size_t count) {
    const double parts[] = {value.xyz.x, value.xyz.y, value.xyz.z, value.w};
    for (size_t i = 0; i < count; i++) rows[i][lane] = (float)parts[i];
}

static void store_reflection(const ag_model *model, ag_joint joint, ag_joint partner, reflection mapping,
                             ag_mirror *mirror) {
    const ag_transform own = ag_get_lane(model->rest, joint), other = ag_get_lane(model->rest, partner);
    ag_mirror_block *block = &mirror->blocks[joint / AG_BLOCK_JOINTS];
    const uint32_t lane = joint % AG_BLOCK_JOINTS;
    /* Negative scales stay in the scale, so their reflections are taken out of the rotation. The quaternion's sign
     * is the one that maps the partner's rest pose to the joint's own. */
    ag_quaternion after =
        product(product(scale_reflections(other.scale), mapping.own), scale_reflections(own.scale)).rotation;
    const ag_quaternion rest = ag_product(ag_product(mapping.before.rotation, ag_quaternion_of(other.rotation)), after);
    if (ag_quaternion_dot(rest, ag_quaternion_of(own.rotation)) < 0) after = ag_quaternion_scaled(after, -1);
    store_rows(block->before, lane, ag_normalized(mapping.before.rotation), 4);
    store_rows(block->after, lane, ag_normalized(after), 4);
    store_rows(block->offset, lane, (ag_quaternion){.xyz = mapping.offset}, 3);
    mirror->joints[joint].partner = partner;
    for (size_t i = 0; i < 3; i++) {
        store_rows(block->axes[i], lane, (ag_quaternion){.xyz = transformed(mapping.before, ag_unit_axis(i))}, 3);
        const uint8_t axis = mirror->joints[joint].scale_axes[i] =
            main_axis_of(transformed(mapping.own, ag_unit_axis(i)));
        const bool has_ratio = fabsf(other.scale[axis]) > MIN_SCALE_RATIO * fabsf(own.scale[i]) && own.scale[i] != 0;
        block->scale[i][lane] = has_ratio ? own.scale[i] / other.scale[axis] : 1;
    }
}

/* A joint that is not in the bind pose mirrors how it moves away from its rest pose. */
static reflection find_reflection(const ag_mirror_builder *builder, const ag_bind_pose *bind, bool is_rest_symmetric,
                                  ag_joint joint, axes parent_axes) {
    const ag_joint partner = builder->partners[joint];
    const ag_transform *own = &builder->model->joints[joint].rest, *other = &builder->model->joints[partner].rest;
    reflection mapping = {.before = inverse(parent_axes),
                          .own = product(inverse(axes_of(other)), product(parent_axes, axes_of(own)))};
    const bool is_bound = bind->is_skinned && bind->is_skinned[joint] && bind->is_skinned[partner];
    if (is_bound)
        mapping.own = product(axes_of(&bind->inverse[partner]),
                              product(reflection_in(bind->plane.normal), inverse(axes_of(&bind->inverse[joint]))));
    if (!is_bound || is_rest_symmetric)
        mapping.offset =
            ag_minus(ag_vector_of(own->translation), transformed(mapping.before, ag_vector_of(other->translation)));
    return mapping;
}

void ag_find_reflections(ag_mirror_builder *builder, const ag_bind_pose *bind, bool is_rest_symmetric,
                         ag_mirror *mirror) {
    const ag_model *model = builder->model;
    const ag_quaternion identity = {.w = 1};
    const reflection unchanged = {.before = {identity, 1}, .own = {identity, 1}};
    axes *joint_axes = AG_MIRROR_SCRATCH(builder, axes, ag_joint_count(model));
    for (ag_joint lane = 0; lane < ag_lane_count(model); lane++) store_reflection(model, lane, lane, unchanged, mirror);
    for (uint32_t i = 0; joint_axes && i < ag_joint_count(model); i++) {
        const ag_joint_link link = model->links[i];
        if (builder->roles[link.joint] == AG_ROLE_ONE_SIDED) continue;
        const axes parent_axes = link.parent == AG_NONE ? reflection_in(mirror->axis) : joint_axes[link.parent];
        const reflection mapping = find_reflection(builder, bind, is_rest_symmetric, link.joint, parent_axes);
        joint_axes[link.joint] = mapping.own;
        store_reflection(model, link.joint, builder->partners[link.joint], mapping, mirror);
    }
}
